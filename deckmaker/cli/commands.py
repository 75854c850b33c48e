"""The commands, in the order of --help. Each reads options, calls the library and reports."""

from pathlib import Path
from typing import Any

import click

import deckmaker
from deckmaker import Cayley, Handout
from deckmaker.cli import decks, documents
from deckmaker.cli.console import ctrl_c_raising, show
from deckmaker.cli.help import Command, Group
from deckmaker.cli.parameters import (
    read_options,
    with_options,
    with_output,
)
from deckmaker.games import CLASSICS, GAMES
from deckmaker.games.game import HasLessons, HasRules
from deckmaker.options.common import InLanguage
from deckmaker.printing import LEVELS
from deckmaker.safe_write import OUT
from deckmaker.sheets.paper import OnPaper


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
    from deckmaker.studio.server import imported, library_at, running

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


@click.group(
    cls=Group,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="deckmaker")
def commands() -> None:
    """Print-and-play card games, from your own words and pictures. Start with: deckmaker studio"""


@commands.command("all")
@with_output("The folder to write into. [default: out]")
@with_options(OnPaper, InLanguage)
def everything(output: str | None, **values: Any) -> None:
    """The three default decks with their rules and worksheets, and the Cayley sheet."""
    folder, paper = Path(output or OUT), read_options(OnPaper, values).paper
    language = read_options(InLanguage, values).language
    force = values["force"]
    for game in (kind(language=language) for kind in CLASSICS):
        show(decks.print_deck(game, folder / f"{game.name}.pdf", values))
        if isinstance(game, HasRules):
            show(deckmaker.build_rules(game, folder, paper=paper, force=force))
        for level in LEVELS if isinstance(game, HasLessons) else ():
            handout = Handout(level=level, paper=paper)
            show(deckmaker.build_handout(game, folder, handout, force=force))
    show(deckmaker.build_cayley(folder, Cayley(paper=paper, language=language), force=force))


for _command in (
    *map(decks.deck_command, GAMES.values()),
    documents.lesson,
    decks.build,
    documents.handout,
    documents.rules,
    documents.cayley,
    documents.icons,
    documents.calibrate,
    studio,
    documents.product,
    decks.check,
):
    commands.add_command(_command)
