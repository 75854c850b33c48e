"""What every game provides, and the options that all of them share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar, cast

from deckmaker.cards.layouts import CardLayout
from deckmaker.cards.shapes import Artwork, CardShape, Face, ShapeOptions
from deckmaker.deck import Card, Deck, Verdict, common_problems, findings
from deckmaker.drawing.graphics import Page
from deckmaker.messages import DeckmakerError, listed
from deckmaker.options import (
    chosen,
    declared_options,
    environment_defaults,
    refuse,
)
from deckmaker.options.common import InLanguage, ink_option
from deckmaker.options.kinds import PathLike
from deckmaker.progress import Progress, unreported
from deckmaker.typeset.kept_fonts import KeptFont, keeping
from deckmaker.units import Size
from deckmaker.wording import in_language, wording

if TYPE_CHECKING:
    from deckmaker.handouts.lesson import Lesson
if TYPE_CHECKING:
    from deckmaker.items.item import Item
    from deckmaker.pictures.finding import PictureFile


# What a game may have besides its cards. Each base class brings its commands with it.


class HasRules(ABC):
    """A game with rules to print."""

    @abstractmethod
    def rule_cards(self, shape: CardShape) -> list[Face]: ...

    @abstractmethod
    def rule_sheet(self, paper: Size, title: str | None = None) -> Page: ...


class HasLessons(ABC):
    """A game with worksheets."""

    @abstractmethod
    def lesson(self, level: str, rng: Random) -> "Lesson": ...


class HasStarter(ABC):
    """A game with example files for the user to edit."""

    @abstractmethod
    def write_starter(self, folder: PathLike) -> tuple[Path, ...]:
        """Write them, unless that would replace any file."""

    @abstractmethod
    def starter_arguments(self, folder: PathLike) -> list[str]:
        """What the game's command takes to print them."""


# What every game provides, and the options that all of them share.

T = TypeVar("T")


@dataclass(frozen=True)
class Sources:
    """The user's files that a deck is made from, and what the user should know about them."""

    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    inputs: tuple[Path, ...] = ()
    admission: str = ""
    """The first of the notes, if symbols that print the same were let through."""
    items: "tuple[Item, ...]" = ()
    """Those that were dealt, if the game takes items."""
    named: "Mapping[str, PictureFile]" = field(default_factory=dict)
    """The pictures that its other files name, each by that name."""

    def assurance(self, verdict: Verdict) -> list[str]:
        """The check goes by names, so it promises nothing once two of them print the same."""
        return [] if self.admission else [f"Checked: {verdict.checked}."]


@dataclass(frozen=True, kw_only=True)
class Game(ShapeOptions, InLanguage, ABC):
    """A deck's options. They decide everything that is on its cards.

    A game's modules import the heavy libraries only when it draws, so that `--help` is instant.
    """

    name: ClassVar[str]
    """As in commands, file names and JSON."""
    label: ClassVar[str]
    """As messages write it. Paper has its `printed_name`."""
    colour: ClassVar[str]
    """Of its backs and its box."""
    back_art: ClassVar[str] = "plain"
    """The folder in templates/ that holds its backs' pattern and emblem."""
    has_pictures_for_backs: ClassVar[bool] = False
    """Whether `draw` may give `Artwork.pictures`."""
    is_packed: ClassVar[bool] = False
    """Whether its symbols are packed, so that a card's layout can be kept and edited."""
    holds_sets: ClassVar[bool] = True
    """Whether a card is a set of symbols to compare with others, and not a row of places."""
    key_name: ClassVar[str] = ""
    """What its `extra_pages` are, if it cannot do without them."""
    argument: ClassVar[str] = ""
    """The option that its command takes without a flag, if any."""
    dealing_options: ClassVar[tuple[str, ...]] = ()
    """Those of its options that decide the deal, and so cannot change a given deck."""
    sheet_options: ClassVar[tuple[str, ...]] = ()
    """Those of its options that ask for `extra_pages`."""

    ink: str = ink_option("Cards")

    deck: Deck | None = field(default=None, hash=False, repr=False)
    """Cards to print in place of dealing any."""
    layouts: tuple[CardLayout, ...] = field(default=(), repr=False)
    """Places to use in place of packing, each only on the card that it suits."""
    enclosed: "Mapping[str, PictureFile] | None" = field(default=None, hash=False, repr=False)
    """A project's pictures by name. If it is given, the game's files can name no others."""
    kept_fonts: tuple[KeptFont, ...] = field(default=(), repr=False)
    """A project's letters, to use in place of this computer's fonts."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.deck is None:
            return
        if self.deck.game != self.name:
            raise DeckmakerError(f"The deck's game is {self.deck.game!r}, not {self.name}.")
        refuse(self, self.dealing_options, "this deck is already dealt.")
        self.checked(self.deck)

    @classmethod
    def from_deck(cls, deck: Deck, **options: Any) -> Self:
        """The game that prints this deck, with the options that it records unless overridden."""
        recorded = cls._recorded_options(deck)
        if "shape" in options and recorded.get("shape") != options["shape"]:
            recorded.pop("corner_radius", None)
        return cls(**{**recorded, **options}, deck=deck)

    @classmethod
    def _recorded_options(cls, deck: Deck) -> dict[str, Any]:
        """A deck may come from anyone, so it names no file by way of an option."""
        recorded = deck.details.get("options", {})
        if not isinstance(recorded, dict):
            raise DeckmakerError('The deck\'s "options" must be an object, such as {"seed": 1}.')
        return cls._recordable(recorded)

    @classmethod
    def _recordable(cls, values: Mapping[str, Any]) -> dict[str, Any]:
        names = [option.name for option in declared_options(cls) if not option.names_files]
        return {name: value for name, value in values.items() if name in names}

    @classmethod
    def inapplicable_options(cls) -> dict[str, str]:
        reasons = {}
        if not cls.has_pictures_for_backs:
            reasons["back_style"] = f"{cls.label} has no pictures to show."
        if not issubclass(cls, HasRules):
            reasons["rules"] = f"{cls.label} has no rules to print."
        return reasons

    def asked_for(self) -> Collection[str]:
        """What a given deck records was asked for once, and need not apply now."""
        recorded = self._recorded_options(self.deck) if self.deck else {}
        declared = {option.name: option for option in declared_options(type(self))}
        return [
            name
            for name, value in chosen(self).items()
            if name not in recorded or not declared[name].reads_as(recorded[name], value)
        ]

    def deal(self, progress: Progress = unreported) -> Deck:
        """Which symbols go on which card. The deck records its options, apart from paths."""
        deck = self._read(self.deck, progress) if self.deck else self._deal(progress)
        return replace(deck, details={**deck.details, "options": self._recordable(chosen(self))})

    @abstractmethod
    def _deal(self, progress: Progress) -> Deck:
        """A new deck."""

    def _read(self, deck: Deck, progress: Progress) -> Deck:
        """The given deck, with whatever the game has found out about it."""
        return deck

    @staticmethod
    @abstractmethod
    def check(deck: Deck) -> Verdict:
        """Test the game's own rule on any deck, whoever made it."""

    @classmethod
    def verdict(cls, deck: Deck) -> Verdict:
        """The game's check, and that for faults which break any deck."""
        verdict = cls.check(deck)
        common = common_problems(deck, cls.holds_sets)
        return replace(verdict, problems=(*common, *verdict.problems))

    @classmethod
    def checked(cls, deck: Deck, name: str = "The deck") -> Verdict:
        """The verdict on a sound deck. A broken one is refused, under that name."""
        if not (verdict := cls.verdict(deck)).ok:
            raise DeckmakerError(findings(name, deck, verdict))
        return verdict

    @abstractmethod
    def draw(self, cards: Sequence[Card], shape: CardShape, progress: Progress) -> Artwork:
        """The faces of some or all of the cards, drawn from what each holds."""

    def laid_out(self, progress: Progress = unreported) -> Self:
        """The game with every card's layout fixed, or itself if it packs nothing."""
        return self

    def with_layouts(self, layouts: Sequence[CardLayout]) -> Self:
        """Unlike `replace`, this does not read the user's files again."""
        game = copy(self)
        vars(game).update(layouts=tuple(layouts), _kept=self._kept)
        return game

    def layout_warnings(self, cards: Sequence[Card], shape: CardShape) -> list[str]:
        """Where the `layouts` of these cards are not used, or fall short of the options."""
        return []

    def extra_pages(self, paper: Size) -> list[Page]:
        """Pages to follow the sheets of cards."""
        return []

    def sources(self) -> Sources:
        return Sources(warnings=self.deck_warnings())

    def deck_warnings(self) -> tuple[str, ...]:
        """On the options that a given deck records in vain. Every game's `sources` has them."""
        recorded = self.deck.details.get("options", {}) if self.deck else {}
        usable = self._recordable(recorded)
        ignored = [name for name in recorded if name not in usable]
        warning = (
            f'Ignored {listed(ignored)} in the deck\'s "options", which hold neither files '
            "nor printing options."
        )
        return (warning,) if ignored else ()

    @contextmanager
    def in_force(self) -> Iterator[None]:
        """Whatever this thread draws meanwhile is in the deck's language and letters."""
        with keeping(self.kept_fonts), in_language(self.language):
            yield

    @property
    def printed_name(self) -> str:
        with in_language(self.language):
            return str(wording("names")["games"].get(self.name, self.label))

    def _once(self, work: Callable[[], T]) -> T:
        """The user's files are read on first use, and the result is kept."""
        if not self._kept:
            with self.in_force():
                self._kept.append(work())
        return cast(T, self._kept[0])

    @cached_property
    def _kept(self) -> list[Any]:
        return []

    @property
    def has_own_backs(self) -> bool:
        """Whether `draw` gives each card a back, which is then always printed."""
        return False

    @property
    def clear_edge(self) -> float:
        """How far inside the cut this game keeps its ink."""
        return 3


def default_language(deck: Deck | None = None) -> dict[str, str]:
    """The environment's language, as an option, unless the deck records its own."""
    if deck and "language" in Game._recorded_options(deck):
        return {}
    return environment_defaults(declared_options(InLanguage))
