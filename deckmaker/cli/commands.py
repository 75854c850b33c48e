"""The commands, in the order of --help. Each reads options, calls the library and reports."""

from pathlib import Path
from typing import Any

import click

import deckmaker
from deckmaker import Cayley, Handout
from deckmaker.cli import decks, documents
from deckmaker.cli.console import show
from deckmaker.cli.help import Group
from deckmaker.cli.parameters import (
    read_options,
    with_options,
    with_output,
)
from deckmaker.cli.studio import studio
from deckmaker.games import CLASSICS, GAMES
from deckmaker.games.abilities import HasLessons, HasRules
from deckmaker.options.language import InLanguage
from deckmaker.pipeline.options import LEVELS
from deckmaker.pipeline.saving import OUT
from deckmaker.sheets.paper import OnPaper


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
    for game in (kind(language=language) for kind in CLASSICS):
        decks.print_deck(game, folder / f"{game.name}.pdf", values)
        if isinstance(game, HasRules):
            show(deckmaker.build_rules(game, folder, paper=paper))
        for level in LEVELS if isinstance(game, HasLessons) else ():
            show(deckmaker.build_handout(game, folder, Handout(level=level, paper=paper)))
    show(deckmaker.build_cayley(folder, Cayley(paper=paper, language=language)))


for _command in (
    *map(decks.deck_command, GAMES.values()),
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
