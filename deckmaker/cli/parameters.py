"""Declared options become click options, listed under their groups in --help."""

import os
from collections.abc import Callable, Collection
from typing import Any, TypeVar

import click

from deckmaker.errors import DeckmakerError
from deckmaker.options import GROUPS, Option, Options, declared_options, where_applicable
from deckmaker.options.kinds import Choice, Flag, Whole

F = TypeVar("F", bound=Callable[..., Any])

_LONGEST_RANGE_SHOWN = 200


class _GroupedOption(click.Option):
    def __init__(
        self, *args: Any, group: str, declared: Option | None = None, **settings: Any
    ) -> None:
        super().__init__(*args, **settings)
        self.group, self.declared = group, declared


class Command(click.Command):
    """A command that groups its options, and ends on one plain line when a request is refused."""

    def invoke(self, ctx: click.Context) -> Any:
        typed, invoke = ctx.params, super().invoke

        def with_settings(standing: dict[str, Any]) -> Any:
            ctx.params = typed | standing
            return invoke(ctx)

        try:
            # A standing setting is dropped where it does not apply; a typed one is refused.
            return where_applicable(with_settings, self._standing_values(ctx))
        except DeckmakerError as error:
            raise _Refused(str(error)) from None

    def _standing_values(self, ctx: click.Context) -> dict[str, str]:
        """Settings from the environment, for options that were not typed."""
        standing = {}
        for option in (p.declared for p in self.params if isinstance(p, _GroupedOption)):
            text = os.environ.get(option.environment or "") if option else None
            if option and text and ctx.params[option.name] is None:
                try:
                    standing[option.name] = option.kind.show(option.kind.read(text))
                except DeckmakerError as error:
                    raise DeckmakerError(f"{option.environment}: {error}") from None
        return standing

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        groups: dict[str, list[tuple[str, str]]] = {name: [] for name in GROUPS}
        for parameter in self.get_params(ctx):
            if record := parameter.get_help_record(ctx):
                groups[getattr(parameter, "group", GROUPS[-1])].append(record)
        for name, records in groups.items():
            if records:
                with formatter.section(name):
                    formatter.write_dl(records, col_max=26)


class _Refused(click.ClickException):
    exit_code = 2  # As for a usage error; 1 is kept for a deck that fails its check.


def with_options(
    *classes: type[Options], only: Collection[str] = (), without: Collection[str] = ()
) -> Callable[[F], F]:
    """Give a command these classes' options. Values arrive as typed, and None if not given."""

    def decorate(command: F) -> F:
        declared = {o.name: o for options in classes for o in declared_options(options)}
        for option in reversed(declared.values()):
            if option.name in (only or declared) and option.name not in without:
                command = _click_option(option)(command)
        return command

    return decorate


def with_output(help: str) -> Callable[[F], F]:
    return click.option(
        "-o", "--output", metavar="PATH", help=help, cls=_GroupedOption, group="Output"
    )


def given(values: dict[str, Any]) -> dict[str, Any]:
    """The options that were typed."""
    return {name: value for name, value in values.items() if value not in (None, False, ())}


def _click_option(option: Option) -> Callable[[F], F]:
    kind, metavar = option.kind, option.kind.metavar
    is_flag = isinstance(kind, Flag)
    if isinstance(kind, Choice):
        metavar = "|".join(kind.choices)
    elif isinstance(kind, Whole) and kind.most <= _LONGEST_RANGE_SHOWN:
        metavar = f"{kind.least}..{kind.most}"
    remarks = [f"default: {option.shown_default}"] * bool(option.shown_default)
    remarks += [f"or set {option.environment}"] * bool(option.environment)
    return click.option(
        option.flag,
        *([option.flag.replace("colour", "color")] if "colour" in option.flag else []),
        option.name,
        is_flag=is_flag or None,  # False would make the value optional, and -1 an option.
        multiple=kind.repeats,
        metavar=None if is_flag else metavar,
        help=f"{option.help} [{'; '.join(remarks)}]" if remarks else option.help,
        cls=_GroupedOption,
        group=option.group,
        declared=option,
    )
