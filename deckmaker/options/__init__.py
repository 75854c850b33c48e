"""Options are declared once, as dataclass fields; the front ends follow from the declarations."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from deckmaker.errors import DeckmakerError, NotApplicableError, flag, mention
from deckmaker.options.kinds import Kind

T = TypeVar("T")

GROUPS = (
    *("Output", "Handout", "Deck", "Symbols", "Cards", "Sheets", "Backs", "A complete game"),
    *("Classes", "Variations", "Ways to play", "Your files", "Teaching", "Packing", "Cutting"),
    *("Pictures", "Other"),
)
"""The headings under which options are listed, the commonest first."""


@dataclass(frozen=True)
class Option:
    """One declared option. `unset` says what happens when the default is None."""

    name: str
    default: Any
    kind: Kind
    help: str
    group: str
    unset: str = ""
    environment: str | None = None
    """The variable from which the command line takes a standing value."""

    @property
    def flag(self) -> str:
        return flag(self.name)

    @property
    def shown_default(self) -> str:
        """What happens when the option is left out, or nothing if that goes without saying."""
        is_unset = self.default is None or self.default is False or self.default == ()
        return self.unset if is_unset else self.kind.show(self.default)

    def read(self, value: Any) -> Any:
        if value is None and self.default is None:
            return None
        try:
            return self.kind.read(value)
        except DeckmakerError as error:
            raise refusal(self.name, error.message.template) from None


def option(
    default: T, kind: Kind, help: str, group: str, unset: str = "", environment: str | None = None
) -> T:
    """Declare a field of an `Options` dataclass."""
    declaration = (kind, help, group, unset, environment)
    return dataclasses.field(default=default, metadata={"option": declaration})


@dataclass(frozen=True, kw_only=True)
class Options:
    """A frozen set of options, each checked on creation. Any may be given as typed text."""

    def __post_init__(self) -> None:
        for declared in declared_options(type(self)):
            object.__setattr__(self, declared.name, declared.read(getattr(self, declared.name)))


OptionsT = TypeVar("OptionsT", bound=Options)


def options_from(options: type[OptionsT], values: Mapping[str, Any]) -> OptionsT:
    """Options of that class, from those of the values that belong to it."""
    names = [declared.name for declared in declared_options(options)]
    return options(**{name: values[name] for name in names if name in values})


def chosen(options: Options) -> dict[str, Any]:
    """The values that differ from their defaults."""
    values = ((o, getattr(options, o.name)) for o in declared_options(type(options)))
    return {declared.name: value for declared, value in values if value != declared.default}


def refuse(options: Options, names: Iterable[str], reason: str) -> None:
    """Stop if any of the named options was chosen, as it would have no effect."""
    for name in names:
        if name in chosen(options):
            raise NotApplicableError(f"{mention(name)}: {reason}", option=name)


def declared_options(options: type[Options]) -> list[Option]:
    return [
        Option(field.name, field.default, *field.metadata["option"])
        for field in dataclasses.fields(options)
    ]


def refusal(name: str, reason: str) -> DeckmakerError:
    return DeckmakerError(f"{mention(name)}: {reason}", option=name)


def where_applicable(action: Callable[[dict[str, Any]], T], wishes: Mapping[str, Any]) -> T:
    """Run the action with those of the wished-for option values that it does not turn down."""
    try:
        return action(dict(wishes))
    except NotApplicableError as error:
        if error.option not in wishes:
            raise
        return where_applicable(action, {k: v for k, v in wishes.items() if k != error.option})
