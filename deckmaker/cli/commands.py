"""The commands. Each reads its options, calls the library and shows the result."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

import deckmaker
from deckmaker import Cayley, Game, Handout, Printing, Product, Project, TwoSided, Vocabulary
from deckmaker.cli.console import progress_bar, show
from deckmaker.cli.parameters import (
    Command,
    given,
    read_options,
    with_options,
    with_output,
    with_save,
    with_starter,
    with_without,
)
from deckmaker.cli.signals import ctrl_c_raising
from deckmaker.deck import findings
from deckmaker.errors import DeckmakerError, command_text, listed, mention
from deckmaker.games import CLASSICS, GAMES, game_of
from deckmaker.games.game import HasLessons, HasRules, HasStarter, default_language
from deckmaker.games.spotit.rules import largest_plan
from deckmaker.options import chosen, declared_options, environment_defaults, refusal, refuse_unused
from deckmaker.options.language import InLanguage, WithWords
from deckmaker.pipeline.options import LEVELS, Titled
from deckmaker.pipeline.projects import deck_in, is_project
from deckmaker.pipeline.projects.overriding import (
    default_values,
    overridden,
    with_options_changed,
    without_options,
)
from deckmaker.pipeline.request import unused_options
from deckmaker.pipeline.saving import OUT
from deckmaker.sheets.paper import OnPaper


class _Commands(click.Group):
    command_class = Command

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Click would cut each description short."""
        with formatter.section("Commands"):
            formatter.write_dl([(name, each.help or "") for name, each in self.commands.items()])


@click.group(
    cls=_Commands,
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
        _build(game, folder / f"{game.name}.pdf", values)
        if isinstance(game, HasRules):
            show(deckmaker.build_rules(game, folder, paper=paper))
        for level in LEVELS if isinstance(game, HasLessons) else ():
            show(deckmaker.build_handout(game, folder, Handout(level=level, paper=paper)))
    show(deckmaker.build_cayley(folder, Cayley(paper=paper, language=language)))


def _add_deck_command(game: type[Game]) -> None:
    @commands.command(game.name, help=game.__doc__)
    @with_output(f"The file or folder to write. [default: out/{game.name}.pdf]")
    @with_save
    @with_options(game, Printing, without=[game.argument], hidden=game.inapplicable_options())
    def deck(output: str | None, starter: str | None = None, **values: Any) -> None:
        options = read_options(game, values)
        if starter is None:
            _build(options, output, values)
        else:
            _write_starter(options, starter, given({**values, "output": output}))

    if game.argument:
        click.argument(game.argument, required=False)(deck)
    if issubclass(game, HasStarter):
        with_starter(deck)


def _write_starter(game: Game, folder: str, typed: dict[str, Any]) -> None:
    assert isinstance(game, HasStarter)
    reason = f"{mention('starter')} only writes files to edit. Print them afterwards."
    if game.argument in typed:
        raise DeckmakerError(f"Leave out {typed[game.argument]}: {reason}")
    refuse_unused({name: reason for name in typed if name != "template"})
    click.echo(f"Wrote {listed(game.write_starter(folder))}. Edit them, and then run:")
    click.echo(f"  {command_text(['deckmaker', game.name, *game.starter_arguments(folder)])}")


def _build(game: Game, output: Path | str | None, values: dict[str, Any]) -> None:
    printing = read_options(
        Printing, values, lambda p: unused_options(game, p, p.format_for(output))
    )
    _print(Project(game, printing), output, values)


def _print(
    project: Project, output: Path | str | None, values: dict[str, Any], opened: Path | None = None
) -> None:
    from deckmaker.pipeline.projects.building import build_project

    with progress_bar() as progress:
        report = build_project(project, output, progress, values.get("save"), opened)
    show(report)


for _game in GAMES.values():
    _add_deck_command(_game)


def _only_for_dealing() -> set[str]:
    """One game's seed deals its cards, where another's only changes their look."""
    uses = {
        (option.name, option.name in game.dealing_options)
        for game in GAMES.values()
        for option in declared_options(game)
    }
    return {name for name, _ in uses if (name, False) not in uses}


@commands.command()
@click.argument("path", metavar="DECK")
@with_output("The file or folder to write. [default: out/GAME.pdf]")
@with_save
@with_without
@with_options(
    *reversed(GAMES.values()),
    Printing,
    without=_only_for_dealing(),
)
def build(path: str, output: str | None, without: str | None, **values: Any) -> None:
    """Print a project (NAME.deck, or its folder) or a deck's JSON."""
    if is_project(path):
        project = without_options(Project.load(path), without or "")
        game = with_options_changed(project.game, _typed_for(type(project.game), values))
        defaults = environment_defaults(declared_options(Printing))
        printing = overridden(game, project.printing, given(values), output, defaults)
        idle = unused_options(game, printing, printing.format_for(output)).keys() - given(values)
        game = with_options_changed(game, default_values(game, idle))
        _print(replace(project, game=game, printing=printing), output, values, Path(path))
        return
    if without:
        raise refusal("without", "it applies to a project, and not to a deck's JSON.")
    deck = deckmaker.read_deck(path)
    kind, verdict = game_of(deck), deckmaker.check(deck)
    if not verdict.ok:
        raise DeckmakerError(findings(path, deck, verdict))
    typed = _typed_for(kind, values)
    _build(kind.from_deck(deck, **default_language(deck) | typed), output, values)


def _typed_for(game: type[Game], values: dict[str, Any]) -> dict[str, Any]:
    """The game's own options, of those that were typed. Another game's are refused."""
    own, printing = ({o.name for o in declared_options(options)} for options in (game, Printing))
    typed, known = given(values), {*own, *printing, "save"}
    refuse_unused({n: f"a {game.label} deck has no use for it." for n in typed if n not in known})
    return {name: value for name, value in typed.items() if name in own}


@commands.group(cls=_Commands)
def handout() -> None:
    """A worksheet on a game or on your own words, and the teacher's answer key."""


@commands.group(cls=_Commands)
def rules() -> None:
    """A game's rules on one illustrated page."""


def _add_handout_command(
    game: type[Game | Vocabulary], help: str, without: Collection[str]
) -> None:
    @handout.command(game.name, help=help)
    @with_output(f"The file to write. [default: out/{game.name}-handout-LEVEL.pdf]")
    @with_options(game, Handout, without=without)
    def worksheet(output: str | None, **values: Any) -> None:
        options, lesson = read_options(game, values), read_options(Handout, values)
        with progress_bar() as progress:
            report = deckmaker.build_handout(options, output, lesson, progress=progress)
        show(report)


def _add_rules_command(game: type[Game]) -> None:
    @rules.command(game.name, help=f"The rules of {game.label}, on one page.")
    @with_output(f"The file to write. [default: out/{game.name}-rules.pdf]")
    @with_options(game, Titled, without=game.sheet_options, hidden=game.inapplicable_options())
    def rule_sheet(output: str | None, **values: Any) -> None:
        options, sheet = read_options(game, values), read_options(Titled, values)
        show(deckmaker.build_rules(options, output, paper=sheet.paper, title=sheet.title))


for _game in GAMES.values():
    if issubclass(_game, HasLessons):
        _help = f"A {_game.label} worksheet, and its key as FILE-key.pdf."
        _add_handout_command(_game, _help, _game.sheet_options)
    if issubclass(_game, HasRules):
        _add_rules_command(_game)
_add_handout_command(Vocabulary, str(Vocabulary.__doc__), ["captions"])


@commands.command(help=Cayley.__doc__)
@with_output("The file to write. [default: out/cayley.pdf]")
@with_options(Cayley)
def cayley(output: str | None, **values: Any) -> None:
    from deckmaker.pipeline.documents import unused_by_cayley

    sheet = read_options(Cayley, values, lambda sheet: unused_by_cayley(sheet, output))
    show(deckmaker.build_cayley(output, sheet))


@commands.command()
@click.argument("name", required=False)
@with_output("The file to write. [default: out/icons-NAME.pdf]")
@with_options(OnPaper, WithWords)
def icons(name: str | None, output: str | None, **values: Any) -> None:
    """List the built-in symbol sets, or write a contact sheet of one."""
    from deckmaker.items.icon_sets import icon_set, icon_set_names

    if name:
        paper, languages = read_options(OnPaper, values).paper, read_options(WithWords, values)
        show(deckmaker.build_icon_sheet(name, output, paper=paper, **chosen(languages)))
        return
    if output:
        raise DeckmakerError("Name the set to write, as in: deckmaker icons animals")
    click.secho(f"{'Set':17}{'Symbols':9}{'Largest deck':17}About", bold=True)
    for found in map(icon_set, icon_set_names()):
        plan = largest_plan(len(found.items))
        deck = f"{plan.cards} cards of {plan.symbols}" if plan else ""
        click.echo(f"{found.name:17}{len(found.items):7}  {deck:17}{found.description}")


@commands.command()
@with_output("The file to write. [default: out/calibration.pdf]")
@with_options(TwoSided, InLanguage)
def calibrate(output: str | None, **values: Any) -> None:
    """A two-sided sheet that measures your printer."""
    printer, language = read_options(TwoSided, values), read_options(InLanguage, values).language
    show(deckmaker.build_calibration(output, printer, language=language))


@commands.command()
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


@commands.command()
@click.argument("left")
@click.argument("right")
@with_options(Product)
def product(left: str, right: str, **values: Any) -> None:
    """Multiply two Hamilternion cards, such as 3S 7D."""
    click.echo(Product(**given(values))(left, right))


@commands.command()
@click.argument("path", metavar="DECK")
def check(path: str) -> None:
    """Check a project or a deck's JSON against its game's rule. A broken deck exits with 1."""
    deck = deck_in(path) if is_project(path) else deckmaker.read_deck(path)
    verdict = deckmaker.check(deck)
    click.echo(findings(path, deck, verdict))
    if not verdict.ok:
        raise SystemExit(1)
