"""The commands for what goes with the decks: worksheets, rules and reference sheets."""

from collections.abc import Collection
from typing import Any

import click

import deckmaker
from deckmaker import Cayley, Game, Handout, Product, TwoSided, Vocabulary
from deckmaker.cli.console import progress_bar, show
from deckmaker.cli.help import Command, Group
from deckmaker.cli.parameters import (
    given,
    read_options,
    with_options,
    with_output,
)
from deckmaker.games import GAMES
from deckmaker.games.game import HasLessons, HasRules
from deckmaker.games.spotit.rules import largest_plan
from deckmaker.messages import DeckmakerError
from deckmaker.options import chosen
from deckmaker.options.common import InLanguage, WithWords
from deckmaker.pipeline.lesson_pack import LessonPack, build_lesson
from deckmaker.printing import Titled
from deckmaker.sheets.paper import OnPaper


@click.group(cls=Group)
def handout() -> None:
    """A worksheet on a game or on your own words, and the teacher's answer key."""


@click.group(cls=Group)
def rules() -> None:
    """A game's rules on one illustrated page."""


def _add_handout_command(
    game: type[Game | Vocabulary], help: str, without: Collection[str] = ()
) -> None:
    @handout.command(game.name, help=help)
    @with_output(f"The file to write. [default: out/{game.name}-handout-LEVEL.pdf]")
    @with_options(game, Handout, without=without, hidden=game.inapplicable_options())
    def worksheet(output: str | None, force: bool, **values: Any) -> None:
        options, lesson = read_options(game, values), read_options(Handout, values)
        with progress_bar() as progress:
            report = deckmaker.build_handout(
                options, output, lesson, force=force, progress=progress
            )
        show(report)


def _add_rules_command(game: type[Game]) -> None:
    @rules.command(game.name, help=f"The rules of {game.label}, on one page.")
    @with_output(f"The file to write. [default: out/{game.name}-rules.pdf]")
    @with_options(game, Titled, without=game.sheet_options, hidden=game.inapplicable_options())
    def rule_sheet(output: str | None, force: bool, **values: Any) -> None:
        options, sheet = read_options(game, values), read_options(Titled, values)
        show(
            deckmaker.build_rules(
                options, output, paper=sheet.paper, title=sheet.title, force=force
            )
        )


for _game in GAMES.values():
    if issubclass(_game, HasLessons):
        _help = (
            f"A maths worksheet on {_game.label}, and its key as FILE-key.pdf.\n\n"
            "The intro level is for ages 9 to 12, and the advanced for 15 and up."
        )
        _add_handout_command(_game, _help, _game.sheet_options)
    if issubclass(_game, HasRules):
        _add_rules_command(_game)
_add_handout_command(Vocabulary, str(Vocabulary.__doc__))


@click.command(cls=Command, help=LessonPack.__doc__)
@with_output("The file to write. [default: out/lesson.pdf]")
@with_options(LessonPack, hidden=LessonPack.inapplicable_options())
def lesson(output: str | None, force: bool, **values: Any) -> None:
    pack = read_options(LessonPack, values)
    with progress_bar() as progress:
        report = build_lesson(pack, output, force=force, progress=progress)
    show(report)


@click.command(cls=Command, help=Cayley.__doc__)
@with_output("The file to write. [default: out/cayley.pdf]")
@with_options(Cayley)
def cayley(output: str | None, force: bool, **values: Any) -> None:
    from deckmaker.pipeline.documents import unused_by_cayley

    sheet = read_options(Cayley, values, lambda sheet: unused_by_cayley(sheet, output))
    show(deckmaker.build_cayley(output, sheet, force=force))


@click.command(cls=Command)
@click.argument("name", required=False)
@with_output("The file to write. [default: out/icons-NAME.pdf]")
@with_options(OnPaper, WithWords)
def icons(name: str | None, output: str | None, force: bool, **values: Any) -> None:
    """List the built-in symbol sets, or write a contact sheet of one."""
    from deckmaker.items.icon_sets import icon_set, icon_set_names

    if name:
        paper, languages = read_options(OnPaper, values).paper, read_options(WithWords, values)
        show(
            deckmaker.build_icon_sheet(name, output, paper=paper, force=force, **chosen(languages))
        )
        return
    if output:
        raise DeckmakerError("Name the set to write, as in: deckmaker icons animals")
    click.secho(f"{'Set':17}{'Symbols':9}{'Largest deck':17}About", bold=True)
    for found in map(icon_set, icon_set_names()):
        plan = largest_plan(len(found.items))
        deck = f"{plan.cards} cards of {plan.symbols}" if plan else ""
        click.echo(f"{found.name:17}{len(found.items):7}  {deck:17}{found.description}")


@click.command(cls=Command)
@with_output("The file to write. [default: out/calibration.pdf]")
@with_options(TwoSided, InLanguage)
def calibrate(output: str | None, force: bool, **values: Any) -> None:
    """A two-sided sheet that measures your printer."""
    printer, language = read_options(TwoSided, values), read_options(InLanguage, values).language
    show(deckmaker.build_calibration(output, printer, language=language, force=force))


@click.command(cls=Command)
@click.argument("left")
@click.argument("right")
@with_options(Product)
def product(left: str, right: str, **values: Any) -> None:
    """Multiply two Hamilternion cards, such as 3S 7D."""
    click.echo(Product(**given(values))(left, right))
