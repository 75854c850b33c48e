"""Declared options become click options, listed under their groups in --help."""

from collections.abc import Callable, Collection
from typing import Any, TypeVar

import click

from deckmaker.cli.examples import EXAMPLES
from deckmaker.errors import DeckmakerError
from deckmaker.options import (
    GROUPS,
    Option,
    Options,
    OptionsT,
    declared_options,
    environment_defaults,
    with_defaults,
)
from deckmaker.options.kinds import Choice, Flag, Whole

F = TypeVar("F", bound=Callable[..., Any])

_LONGEST_RANGE_SHOWN = 200
_MOST_USED = "Most used"
_AMERICAN = {"colour": "color", "centre": "center", "maths": "math"}


class _GroupedOption(click.Option):
    def __init__(self, *args: Any, group: str, **settings: Any) -> None:
        super().__init__(*args, **settings)
        self.group = group


class Command(click.Command):
    """A command that groups its options, and ends on one plain line when a request is refused."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except DeckmakerError as error:
            raise _Refused(str(error)) from None

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        command = _typed_name(ctx)
        examples = EXAMPLES.get(command, {})
        if examples:
            with formatter.section("Examples"):
                for purpose, arguments in examples.items():
                    formatter.write(f"  # {purpose}\n  deckmaker {command} {arguments}\n")
        groups: dict[str, list[tuple[str, str]]] = {name: [] for name in (_MOST_USED, *GROUPS)}
        by_flag = {flag: each for each in self.get_params(ctx) for flag in each.opts}
        most_used = [by_flag[w] for w in " ".join(examples.values()).split() if w in by_flag]
        for parameter in dict.fromkeys([*most_used, *by_flag.values()]):
            group = getattr(parameter, "group", GROUPS[-1])
            if record := parameter.get_help_record(ctx):
                groups[_MOST_USED if parameter in most_used else group].append(record)
        for name, records in groups.items():
            if records:
                with formatter.section(name):
                    formatter.write_dl(records, col_max=26)


def _typed_name(ctx: click.Context) -> str:
    """Such as "handout spotit"."""
    return f"{_typed_name(ctx.parent)} {ctx.info_name}".strip() if ctx.parent else ""


class _Refused(click.ClickException):
    exit_code = 2  # As for a usage error; 1 is kept for a deck that fails its check.


def with_options(
    *classes: type[Options], without: Collection[str] = (), hidden: Collection[str] = ()
) -> Callable[[F], F]:
    """Give a command these classes' options. Values arrive as typed, and None if not given."""

    def decorate(command: F) -> F:
        declared = {o.name: o for options in classes for o in declared_options(options)}
        for option in reversed(declared.values()):
            if option.name not in without:
                command = _click_option(option, option.name in hidden)(command)
        return command

    return decorate


def with_output(help: str) -> Callable[[F], F]:
    return click.option(
        "-o", "--output", metavar="PATH", help=help, cls=_GroupedOption, group="Output"
    )


def with_save(command: F) -> F:
    help = "Also save a project: one file with all that it takes to print the same cards again."
    settings = {"metavar": "NAME.deck", "help": help, "group": "Output"}
    return click.option("--save", cls=_GroupedOption, **settings)(command)


def with_without(command: F) -> F:
    help = "Leave out options that a project was saved with, such as box,copies."
    settings = {"metavar": "LIST", "help": help, "group": "Output"}
    return click.option("--without", cls=_GroupedOption, **settings)(command)


def with_starter(command: F) -> F:
    help = "Write a built-in template and its sample sheet into a folder, to edit."
    settings = {"metavar": "FOLDER", "help": help, "group": "Output"}
    return click.option("--starter", cls=_GroupedOption, **settings)(command)


def given(values: dict[str, Any]) -> dict[str, Any]:
    """The options that were typed."""
    return {name: value for name, value in values.items() if value not in (None, False, ())}


def read_options(
    options: type[OptionsT],
    values: dict[str, Any],
    unused: Callable[[OptionsT], Collection[str]] = lambda _: (),
) -> OptionsT:
    """From a command's values, over what the environment sets for those that were not typed."""
    typed = given(values)
    untyped = (o for o in declared_options(options) if o.name in values and o.name not in typed)
    return with_defaults(options, typed, environment_defaults(untyped), unused)


def _click_option(option: Option, hidden: bool) -> Callable[[F], F]:
    kind, metavar = option.kind, option.kind.metavar
    is_flag = isinstance(kind, Flag)
    if isinstance(kind, Choice):
        metavar = "|".join(kind.choices)
    elif isinstance(kind, Whole) and kind.most <= _LONGEST_RANGE_SHOWN:
        metavar = f"{kind.least}..{kind.most}"
    remarks = [f"default: {option.shown_default}"] if option.shown_default else []
    if option.environment:
        remarks.append(f"or set {option.environment}")
    spellings = (option.flag.replace(*spelling) for spelling in _AMERICAN.items())
    return click.option(
        *dict.fromkeys([option.flag, *spellings]),
        option.name,
        hidden=hidden,
        is_flag=is_flag or None,  # False would make the value optional, and -1 an option.
        multiple=kind.repeats,
        metavar=None if is_flag else metavar,
        help=f"{option.help} [{'; '.join(remarks)}]" if remarks else option.help,
        cls=_GroupedOption,
        group=option.group,
    )
