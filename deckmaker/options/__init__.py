"""Options are declared once, as dataclass fields; the front ends follow from the declarations."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from deckmaker.messages import DeckmakerError, flag, mention
from deckmaker.options.kinds import FilePath, FilePaths, Kind

T = TypeVar("T")

GROUPS = (
    *("Output", "Handout", "Deck", "Symbols", "Cards", "Sheets", "Backs", "A complete game"),
    *("Classes", "Variations", "Ways to play", "Your files", "Teaching", "Packing", "Cutting"),
    *("PNG cards", "Other"),
)
"""The headings under which options are listed, the commonest first."""
UNLISTED = "Unlisted"
"""The group of an option that works, but that no help, reference or form offers."""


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
    """The variable from which the front ends take a default."""

    @property
    def flag(self) -> str:
        return flag(self.name)

    @property
    def names_files(self) -> bool:
        return isinstance(self.kind, FilePath | FilePaths)

    @property
    def is_searched(self) -> bool:
        """Whether it names places to look in, for the files that something else names."""
        return isinstance(self.kind, FilePaths) and self.kind.searched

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
            raise refusal(self.name, error.message) from None

    def reads_as(self, typed: Any, value: Any) -> bool:
        try:
            return bool(self.read(typed) == value)
        except DeckmakerError:
            return False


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
        for name, reason in self.inapplicable_options().items():
            refuse(self, [name], reason)

    @classmethod
    def inapplicable_options(cls) -> dict[str, str]:
        """Shared options that these always refuse, each with why. No front end offers them."""
        return {}

    def asked_for(self) -> Collection[str]:
        """The names of the options that the user gave."""
        return chosen(self)


OptionsT = TypeVar("OptionsT", bound=Options)


def options_from(options: type[OptionsT], values: Mapping[str, Any]) -> OptionsT:
    """Options of that class, from those of the values that belong to it."""
    names = [declared.name for declared in declared_options(options)]
    return options(**{name: values[name] for name in names if name in values})


def with_defaults(
    options: type[OptionsT],
    values: Mapping[str, Any],
    defaults: Mapping[str, Any],
    unused: Callable[[OptionsT], Collection[str]] = lambda _: (),
) -> OptionsT:
    """As `options_from`. A default that would have no effect is dropped, where a value is not."""
    dropped = unused(options_from(options, {**defaults, **values})) if defaults else ()
    kept = {name: value for name, value in defaults.items() if name not in dropped}
    return options_from(options, {**kept, **values})


def environment_defaults(declared: Iterable[Option]) -> dict[str, str]:
    """What the environment sets for these options. Only the front ends ask."""
    defaults = {}
    for option in declared:
        if text := os.environ.get(option.environment or ""):
            try:
                defaults[option.name] = option.kind.show(option.kind.read(text))
            except DeckmakerError as error:
                raise DeckmakerError(f"{option.environment}: " + error.message) from None
    return defaults


def chosen(options: Options) -> dict[str, Any]:
    """The values that differ from their defaults."""
    values = ((o, getattr(options, o.name)) for o in declared_options(type(options)))
    return {declared.name: value for declared, value in values if value != declared.default}


def among_asked(options: Options, names: Iterable[str], reason: str) -> dict[str, str]:
    """Those of the named options that were asked for, each with the reason given."""
    asked = options.asked_for()
    return {name: reason for name in names if name in asked}


def refuse_unused(reasons: Mapping[str, str]) -> None:
    """Stop at the first of these options, each given with why it would have no effect."""
    for name, reason in reasons.items():
        raise refusal(name, reason)


def refuse(options: Options, names: Iterable[str], reason: str) -> None:
    """Stop if any of the named options was asked for, as it would have no effect."""
    refuse_unused(among_asked(options, names, reason))


def declared_options(options: type[Options]) -> tuple[Option, ...]:
    return _declared_in(dataclasses.fields(options))


@cache
def _declared_in(fields: tuple[dataclasses.Field[Any], ...]) -> tuple[Option, ...]:
    return tuple(
        Option(field.name, field.default, *field.metadata["option"])
        for field in fields
        if field.metadata
    )


def file_options(options: type[Options]) -> list[str]:
    """The names of those that name files."""
    return [option.name for option in declared_options(options) if option.names_files]


def refusal(name: str, reason: str) -> DeckmakerError:
    return DeckmakerError(mention(name) + ": " + reason, option=name)
