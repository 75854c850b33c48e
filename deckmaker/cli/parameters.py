"""Declared options become click options, and their values become options again."""

from collections.abc import Callable, Collection
from functools import wraps
from typing import Any, TypeVar, cast

import click

from deckmaker.cli.console import set_verbose
from deckmaker.cli.help import GroupedOption
from deckmaker.messages import DeckmakerError, flag
from deckmaker.options import (
    UNLISTED,
    Option,
    Options,
    OptionsT,
    declared_options,
    environment_defaults,
    with_defaults,
)
from deckmaker.options.kinds import Choice, Flag, OptionalChoice, Switch, Whole
from deckmaker.shell import command_text

F = TypeVar("F", bound=Callable[..., Any])

_LONGEST_RANGE_SHOWN = 200
_AMERICAN = {"colour": "color", "centre": "center", "maths": "math"}


def with_options(
    *classes: type[Options], without: Collection[str] = (), hidden: Collection[str] = ()
) -> Callable[[F], F]:
    """Give a command these classes' options. Values arrive as typed, and None if not given."""

    def decorate(command: F) -> F:
        declared = {o.name: o for options in classes for o in declared_options(options)}
        for option in reversed(declared.values()):
            if option.name == "material":
                command = _with_material(command)
            elif option.name not in without:
                command = _click_option(option, option.name in hidden)(command)
        return command

    return decorate


def _with_material(command: F) -> F:
    """Material has no flag, so a refusal names it as it was typed."""

    @wraps(command)
    def run(**values: Any) -> None:
        from deckmaker.lists.guessing import AmbiguousTableError

        def as_typed(option: str, value: str) -> str:
            return " ".join(values[option]) if option == "material" else flag(option, value)

        try:
            command(**values)
        except AmbiguousTableError as error:
            words = [*_typed_words(click.get_current_context()), "--columns", error.columns]
            raise DeckmakerError(error.message + f"\n  {command_text(words)}") from None
        except DeckmakerError as error:
            if error.option != "material":
                raise
            raise DeckmakerError(error.message.worded(as_typed)) from None

    return cast(F, click.argument("material", nargs=-1)(run))


def _typed_words(context: click.Context) -> list[str]:
    """The command that is running, with its arguments before its options."""
    if not context.parent:
        return ["deckmaker"]
    words, typed = [*_typed_words(context.parent), str(context.info_name)], given(context.params)
    for parameter in sorted(context.command.params, key=lambda p: isinstance(p, click.Option)):
        value = typed.get(str(parameter.name), ())
        for each in value if isinstance(value, tuple) else [value]:
            words += parameter.opts[:1] if isinstance(parameter, click.Option) else []
            words += [] if each is True else [str(each)]
    return words


def with_output(help: str) -> Callable[[F], F]:
    """Gives a command -o, and the --force and --verbose that go with it."""
    output = output_option("-o", "--output", metavar="PATH", help=help)
    force = click.option(
        "--force",
        is_flag=True,
        help="Go ahead despite a refusal that names this option, as for replacing a file.",
        cls=GroupedOption,
        group="Output",
    )
    verbose = click.option(
        "-v",
        "--verbose",
        is_flag=True,
        envvar="DECKMAKER_VERBOSE",
        expose_value=False,
        callback=set_verbose,
        help="Also show the routine notes, as on how a list was read. [or set DECKMAKER_VERBOSE]",
        cls=GroupedOption,
        group="Output",
    )
    return lambda command: output(force(verbose(command)))


def output_option(*flags: str, metavar: str, help: str) -> Callable[[F], F]:
    """One that only the command line has, as Python has a function or an argument for it."""
    return click.option(*flags, metavar=metavar, help=help, cls=GroupedOption, group="Output")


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
    flags, settings = list(dict.fromkeys([option.flag, *spellings])), dict[str, Any]()
    if isinstance(kind, Switch):
        flags = [f"{flag}/--no-{flag.removeprefix('--')}" for flag in flags]
        # As text, "no" is not mistaken for a flag that was left out.
        settings = {
            "default": None,
            "callback": lambda _, __, on: None if on is None else kind.show(on),
        }
    elif isinstance(kind, OptionalChoice):
        metavar, settings = f"[{metavar}]", {"optional_values": kind.choices}
    return click.option(
        *flags,
        option.name,
        hidden=hidden or option.group == UNLISTED,
        is_flag=is_flag or None,  # False would make the value optional, and -1 an option.
        multiple=kind.repeats,
        metavar=None if is_flag else metavar,
        help=f"{option.help} [{'; '.join(remarks)}]" if remarks else option.help,
        cls=GroupedOption,
        group=option.group,
        **settings,
    )
