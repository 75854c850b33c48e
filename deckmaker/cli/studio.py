"""The command that runs the studio."""

from pathlib import Path

import click

from deckmaker.cli.help import Command
from deckmaker.cli.signals import ctrl_c_raising


@click.command(cls=Command)
@click.argument("project", metavar="[NAME.deck]", required=False, type=Path)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The port to listen on. [default: 8157, or any free one]",
)
@click.option("--no-browser", is_flag=True, help="Print the address, but do not open it.")
@click.option(
    "--library",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="PATH",
    help="The folder that decks are saved in. [default: deckmaker, in your data folder]",
)
def studio(project: Path | None, port: int | None, no_browser: bool, library: Path | None) -> None:
    """Make, check and play decks in the browser. A project is added to your decks and opened."""
    from deckmaker.studio.launch import imported, library_at
    from deckmaker.studio.server import running

    library = library_at(library)
    deck = imported(project, library) if project else ""
    with ctrl_c_raising(), running(port, library) as server:
        address = server.showing(deck)
        remark = "Ctrl-C stops it" if server.serve else "it was running already"
        click.echo(f"The studio is at {address}  ({remark})")
        if not no_browser:
            click.launch(address)
        if server.serve:
            server.serve()
