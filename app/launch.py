"""The app's program. It has no terminal, so whatever it has to say is said in the page."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import click

from deckmaker.messages import DeckmakerError
from deckmaker.studio.server import imported, library_at, running


@click.command()
@click.argument("projects", nargs=-1, type=Path)
@click.option("--no-browser", is_flag=True)
@click.option("--library", type=Path)
def launch(projects: tuple[Path, ...], no_browser: bool, library: Path | None) -> None:
    folder, deck, problems = library_at(library), "", []
    for project in projects:
        try:
            deck = imported(project, folder)
        except DeckmakerError as error:
            problems.append(str(error))
    licences = Path(__file__).with_name("LICENCES.txt")
    with suppress(KeyboardInterrupt), running(None, folder, licences) as server:
        address = server.showing(deck, problem=" ".join(problems))
        click.echo(address)
        if not no_browser:
            click.launch(address)
        if server.serve:
            server.serve()


if __name__ == "__main__":
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("DECKMAKER_MODEL", str(Path(__file__).with_name("model")))
    if sys.platform == "linux":
        # PyInstaller points this at the app's libraries, which the browser must not load.
        os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    launch(windows_expand_args=False)
