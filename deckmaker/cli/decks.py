"""The commands that print or check a deck."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

import click

import deckmaker
from deckmaker import Game, Printing, Project, Report
from deckmaker.cli.console import progress_bar, show, show_again
from deckmaker.cli.help import Command, GroupedOption
from deckmaker.cli.parameters import (
    given,
    output_option,
    read_options,
    with_options,
    with_output,
)
from deckmaker.deck import findings
from deckmaker.games import GAMES, game_of
from deckmaker.games.game import default_language
from deckmaker.messages import DeckmakerError, advice, listed
from deckmaker.options import (
    chosen,
    declared_options,
    environment_defaults,
    file_options,
    refusal,
    refuse_unused,
)
from deckmaker.printing import unused_for
from deckmaker.project import is_project
from deckmaker.project.overriding import OF_ONE_PRINTING, with_changes, without_options
from deckmaker.shell import command_text

_with_save = output_option(
    "--save",
    metavar="NAME.deck",
    help="Also save a project: one file with all that it takes to print the same cards again.",
)
_with_changed_since = output_option(
    "--changed-since",
    metavar="OLD.deck",
    help="Print only the cards that are new or look different, and name those to take out.",
)
_with_watch = click.option(
    "--watch",
    is_flag=True,
    help="Build again whenever the deck's sheet, list, template or a picture is saved.",
    cls=GroupedOption,
    group="Output",
)
_with_gift = output_option(
    "--gift",
    metavar="TITLE",
    help="Make a gift: backs, a box, rule cards and a saved project, and for photos also rings, "
    "names, picture backs and a legend.",
)
_with_parts_left_out = output_option(
    "--without", metavar="LIST", help="Leave out parts of a --gift, such as box,legend."
)
_with_starter = output_option(
    "--starter",
    metavar="FOLDER",
    help="Write a built-in template and its sample sheet into a folder, to edit.",
)


def deck_command(game: type[Game]) -> click.Command:
    @click.command(game.name, cls=Command, help=game.__doc__)
    @with_output(f"The file or folder to write. [default: out/{game.name}.pdf]")
    @_with_save
    @_with_changed_since
    @_with_watch
    @_with_gift
    @_with_parts_left_out
    @with_options(game, Printing, without=[game.argument], hidden=game.inapplicable_options())
    def deck(output: str | None, starter: str | None = None, **values: Any) -> None:
        if starter is None:
            _run(lambda: print_deck(read_options(game, values), output, values), values)
        else:
            _write_starter(read_options(game, values), starter, given({**values, "output": output}))

    if game.argument:
        click.argument(game.argument, required=False)(deck)
    if game is deckmaker.Cards:
        _with_starter(deck)
    return deck


def _run(build: Callable[[], Report], values: dict[str, Any]) -> None:
    """Shows a build or, with --watch, one after every change."""
    if not values["watch"]:
        show(build())
        return
    from deckmaker.pipeline.watching import builds

    typed = given(values)
    reason = advice("--watch would save every draft over the last. Leave one of them out.")
    refuse_unused({name: reason for name in ("save", "gift") if name in typed})
    options = {name for kind in (*GAMES.values(), Printing) for name in file_options(kind)}
    paths = (typed[name] for name in typed.keys() & {*options, "material", "path"})
    named = [Path(p) for each in paths for p in (each if isinstance(each, tuple) else [each])]
    if not named:
        raise refusal("watch", "this deck is made from no file of yours.")
    click.echo("Building again whenever a file is saved. Ctrl-C stops it.")
    for result in builds(build, named):
        show_again(result)


def _write_starter(game: Game, folder: str, typed: dict[str, Any]) -> None:
    assert isinstance(game, deckmaker.Cards)
    reason = advice("--starter only writes files to edit. Print them afterwards.")
    if game.argument in typed:
        raise DeckmakerError(f"Leave out {typed[game.argument]}: " + reason)
    refuse_unused({name: reason for name in typed if name != "template"})
    click.echo(f"Wrote {listed(game.write_starter(folder))}. Edit them, and then run:")
    click.echo(f"  {command_text(['deckmaker', game.name, *game.starter_arguments(folder)])}")


def print_deck(game: Game, output: Path | str | None, values: dict[str, Any]) -> Report:
    typed = given(values)
    if typed.keys() & {"gift", "without"}:
        from deckmaker.pipeline.build import planned_gift

        # A default from the environment may be for the backs that a gift adds, so all are kept.
        plain = Project(game, read_options(Printing, values))
        project, path = planned_gift(plain, values["gift"], values["without"] or "", output)
        values = values | {"save": values["save"] or path}
    else:
        project = Project(
            game, read_options(Printing, values, lambda p: unused_for(game, p, output))
        )
    return _print(project, output, values, [*chosen(game), *typed])


def _print(
    project: Project, output: Path | str | None, values: dict[str, Any], typed: Collection[str]
) -> Report:
    from deckmaker.pipeline.build import print_project

    path, since, force = values.get("save"), values.get("changed_since"), values["force"]
    with progress_bar() as progress:
        return print_project(project, path, output, typed, progress, force=force, since=since)


def _only_for_dealing() -> set[str]:
    """One game's seed deals its cards, where another's only changes their look."""
    uses = {
        (option.name, option.name in game.dealing_options)
        for game in GAMES.values()
        for option in declared_options(game)
    }
    return {name for name, _ in uses if (name, False) not in uses}


@click.command(cls=Command)
@click.argument("path", metavar="DECK")
@with_output("The file or folder to write. [default: out/GAME.pdf]")
@_with_save
@_with_changed_since
@_with_watch
@output_option(
    "--without",
    metavar="LIST",
    help="Leave out options that a project was saved with, such as box,copies.",
)
@with_options(*reversed(GAMES.values()), Printing, without=_only_for_dealing())
def build(path: str, output: str | None, without: str | None, **values: Any) -> None:
    """Print a project (NAME.deck, or its folder) or a deck's JSON."""
    _run(lambda: _build(path, output, without, values), values | {"path": path})


def _build(path: str, output: str | None, without: str | None, values: dict[str, Any]) -> Report:
    if is_project(path):
        project = without_options(Project.load(path), without or "")
        typed = _typed_for(type(project.game), values) | given(values)
        # The paper is the project's own, but the offset belongs to this printer.
        offset = environment_defaults(
            o for o in declared_options(Printing) if o.name in OF_ONE_PRINTING
        )
        return _print(with_changes(project, offset | typed), output, values, typed)
    if without:
        raise refusal("without", "it applies to a project, and not to a deck's JSON.")
    deck = deckmaker.read_deck(path)
    kind = game_of(deck)
    kind.checked(deck, path)
    typed = _typed_for(kind, values)
    return print_deck(kind.from_deck(deck, **default_language(deck) | typed), output, values)


def _typed_for(game: type[Game], values: dict[str, Any]) -> dict[str, Any]:
    """The game's own options, of those that were typed. Another game's are refused."""
    own, printing = ({o.name for o in declared_options(options)} for options in (game, Printing))
    typed, known = given(values), {*own, *printing, "save", "changed_since", "watch", "force"}
    refuse_unused({n: f"a {game.label} deck has no use for it." for n in typed if n not in known})
    return {name: value for name, value in typed.items() if name in own}


@click.command(cls=Command)
@click.argument("path", metavar="DECK")
def check(path: str) -> None:
    """Check a project or a deck's JSON against its game's rule. A broken deck exits with 1."""
    if is_project(path):
        from deckmaker.project.record import open_project

        with open_project(path) as reader:
            deck, verdict = reader.deck_and_verdict()
    else:
        deck = deckmaker.read_deck(path)
        verdict = deckmaker.check(deck)
    click.echo(findings(path, deck, verdict))
    if not verdict.ok:
        raise SystemExit(1)
