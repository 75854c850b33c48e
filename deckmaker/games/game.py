"""What every game provides, and the options that all of them share."""

import json
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from random import Random
from types import ModuleType
from typing import TYPE_CHECKING, Any, ClassVar, Self, cast

from deckmaker.cards.layouts import CardLayout
from deckmaker.cards.shapes import Artwork, CardShape, Face, ShapeOptions
from deckmaker.deck import Card, Deck, Verdict, common_problems, findings
from deckmaker.drawing.graphics import Page
from deckmaker.messages import DeckmakerError, Level, Message, listed
from deckmaker.options import (
    UNLISTED,
    chosen,
    declared_options,
    environment_defaults,
    file_options,
    option,
    refuse,
)
from deckmaker.options.common import SCHOOL_FONT, InLanguage, ink_option
from deckmaker.options.kinds import Whole
from deckmaker.progress import Progress, unreported
from deckmaker.typeset.han import written_like
from deckmaker.typeset.kept_fonts import KeptFont, keeping
from deckmaker.units import Size
from deckmaker.wording import in_language, phrase, wording

if TYPE_CHECKING:
    from deckmaker.handouts.lesson import Lesson
    from deckmaker.handouts.rule_sheet import RuleSheet
    from deckmaker.items.item import Item, Row
    from deckmaker.pictures.finding import PictureFile

_MOST_FAULTS_NAMED = 5


@dataclass(frozen=True)
class Sources:
    """The user's files that a deck is made from, and what the user should know about them."""

    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    inputs: tuple[Path, ...] = ()
    admission: str = ""
    """The first of the notes, if a row is not printed or cards may seem to match twice."""
    items: "tuple[Item, ...]" = ()
    """Those that were dealt, if the game takes items."""
    named: "Mapping[str, PictureFile]" = field(default_factory=dict)
    """The pictures that its other files name, each by that name."""

    def assurance(self, verdict: Verdict) -> list[str]:
        """The check goes by the cards' names, so it promises nothing if the paper falls short."""
        if verdict.faults:
            faults = Message(" ").join(verdict.faults[:_MOST_FAULTS_NAMED])
            more = len(verdict.faults) - _MOST_FAULTS_NAMED
            line = "Fails the check. " + faults + (f" And {more:,} more." if more > 0 else "")
            return [line.at_level(Level.CHECK)]
        checked = Message(f"Checked: {verdict.checked}.").at_level(Level.CHECK)
        return [] if self.admission else [checked]

    def admitting(self, shortfalls: Sequence[str]) -> Self:
        """With these as the first notes, in place of the assurance."""
        admission = Message(" ").join(filter(None, (*shortfalls, self.admission)))
        return replace(self, notes=(*shortfalls, *self.notes), admission=admission)


@dataclass(frozen=True)
class Dealt:
    """A game's cards, and what they were made from. A game adds all that it needs to draw them."""

    deck: Deck
    sources: Sources


@dataclass(frozen=True)
class Stored:
    """What a project keeps of a game besides its options and items, so that it prints the same.

    The deal and each layout bear the `fingerprint` of what they were made from, and are used only
    while that is the same.
    """

    deal: Deck | None = field(default=None, hash=False)
    dealt_from: str | None = None
    """None for a deck that someone gave, which was made from nothing else and always holds."""
    layouts: tuple[CardLayout, ...] = ()
    edits: tuple[CardLayout, ...] = ()
    """Layouts that were made by hand, which hold while their cards have the same symbols."""
    pictures: "Mapping[str, PictureFile] | None" = field(default=None, hash=False)
    """By the names that cells give them. With these, a game looks for none on this computer."""
    fonts: tuple[KeptFont, ...] = ()
    is_preview: bool = False
    """Custom cards then wait for no model, and photos in slots have one size on any card."""


def fingerprint(*inputs: object) -> str:
    """A short hash of plain values. Projects store it, so the same inputs must always give it."""
    return sha256(json.dumps(inputs, sort_keys=True).encode()).hexdigest()[:16]


@dataclass(frozen=True, kw_only=True)
class Game(ShapeOptions, InLanguage, ABC):
    """A deck's options. They decide everything that is on its cards.

    A game's modules import the heavy libraries only when it draws, so that `--help` is instant.
    """

    name: ClassVar[str]
    """As in commands, file names and JSON."""
    label: ClassVar[str]
    """As messages write it. Paper has its `printed_name`."""
    piece: ClassVar[str] = "card"
    """What one of its cards is called. The catalogue `deck` has it under its plural."""
    colour: ClassVar[str]
    """Of its backs and its box."""
    back_art: ClassVar[str] = "plain"
    """The folder in templates/ that holds its backs' pattern and emblem."""
    has_pictures_for_backs: ClassVar[bool] = False
    """Whether `draw` may give `Artwork.pictures`."""
    layout_options: ClassVar[tuple[str, ...]] = ()
    """Those of its options that decide where symbols lie, if it packs them."""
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
    edition: int = option(2, Whole(1, 2), "1 deals and draws as the first release did.", UNLISTED)

    stored: Stored = field(default=Stored(), repr=False)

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
        return cls(**{"stored": Stored(deck), **recorded, **options})

    @classmethod
    def _recorded_options(cls, deck: Deck) -> dict[str, Any]:
        """A deck may come from anyone, so it names no file by way of an option."""
        recorded = deck.details.get("options", {})
        if not isinstance(recorded, dict):
            raise DeckmakerError('The deck\'s "options" must be an object, such as {"seed": 1}.')
        # The first release recorded options, and no edition among them.
        return ({"edition": 1} if "options" in deck.details else {}) | cls._recordable(recorded)

    def _options_to_record(self, deck: Deck) -> dict[str, Any]:
        return {"edition": self.edition} | self._recordable(chosen(self))

    @classmethod
    def _recordable(cls, values: Mapping[str, Any]) -> dict[str, Any]:
        names = [option.name for option in declared_options(cls) if not option.names_files]
        if values.get("font") == SCHOOL_FONT and hasattr(cls, "font"):
            names.append("font")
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

    @cached_property
    def deck(self) -> Deck | None:
        """The stored deal, if it still holds."""
        made_from = self.stored.dealt_from
        return self.stored.deal if made_from in (None, self._deal_fingerprint) else None

    @property
    def given_deck(self) -> Deck | None:
        """The stored deal, if someone gave it, and it was not made from the items."""
        return None if self.stored.dealt_from else self.deck

    @cached_property
    def layouts(self) -> tuple[CardLayout, ...]:
        """The stored layouts that still hold."""
        return tuple(layout for layout in self.stored.layouts if layout == self.stamped(layout))

    @classmethod
    def deal_fingerprint(cls, options: Mapping[str, Any], rows: "Sequence[Row]" = ()) -> str:
        """Of all that decides which symbols go on which card."""
        return fingerprint(cls.name, cls._deciding(options, cls.dealing_options), cls._names(rows))

    @property
    def _deal_fingerprint(self) -> str:
        return self.deal_fingerprint(vars(self), vars(self).get("item_rows", ()))

    def stamped(self, layout: CardLayout) -> CardLayout:
        """With the fingerprint of all that decides its places, but for the card's own size."""
        names = sorted(place.symbol for place in layout.places)
        options = self._deciding(vars(self), self.layout_options)
        return replace(layout, made_from=fingerprint(names, options, self._looks(names)))

    @classmethod
    def _deciding(cls, options: Mapping[str, Any], names: Collection[str]) -> dict[str, Any]:
        """Options that are unset do not count, so a new one changes no fingerprint."""
        declared = (o for o in declared_options(cls) if o.name in names and not o.names_files)
        values = {o.name: o.read(options.get(o.name, o.default)) for o in declared}
        return {name: v for name, v in values.items() if v is not None and v is not False}

    @staticmethod
    def _names(rows: "Sequence[Row]") -> object:
        """Whatever of its items the deal depends on, as plain values."""
        return None

    def _looks(self, names: Sequence[str]) -> object:
        """Whatever else the outlines of these symbols depend on, as plain values."""
        return None

    def with_cards_of(self, made: "Game", progress: Progress = unreported) -> Self:
        """The game with the deal and the layouts of one that prints the same cards."""
        deck = made.deal(progress)
        # A spreadsheet is its own deal, and editing it changes the cards.
        if any(vars(self)[n] for n in file_options(type(self)) if n in self.dealing_options):
            return self
        stored = replace(self.stored, deal=deck, dealt_from=self._deal_fingerprint)
        layouts = tuple(map(self.stamped, made.packed_layouts(progress)))
        return replace(self, stored=replace(stored, layouts=layouts, edits=made.stored.edits))

    def with_layouts(self, layouts: Iterable[CardLayout], edits: Iterable[CardLayout]) -> Self:
        """The game with these stored. Unlike `replace`, it does not read the user's files again."""
        game, stored = copy(self), replace(self.stored, layouts=(*layouts,), edits=(*edits,))
        vars(game).update(stored=stored, _dealt=self._dealt)
        vars(game).pop("layouts", None)
        return game

    def deal(self, progress: Progress = unreported) -> Deck:
        """Which symbols go on which card. The deck records its options, apart from paths."""
        return self.dealt(progress).deck

    def dealt_cards(self) -> tuple[Card, ...]:
        """Those of `deal`, for which a game may not need to read its pictures."""
        return self.deal().cards

    def sources(self) -> Sources:
        return self.dealt().sources

    def dealt(self, progress: Progress = unreported) -> Dealt:
        """Reads the user's files and deals the cards, the first time that it is asked."""
        if not self._dealt:
            with self.language_and_fonts():
                dealt = self._deal(progress)
            shortfalls = [*self.shortfalls(dealt)]
            details = {**dealt.deck.details, "options": self._options_to_record(dealt.deck)}
            warnings = (*self._deal_warnings(), *dealt.sources.warnings)
            sources = replace(dealt.sources, warnings=warnings).admitting(shortfalls)
            deck = replace(dealt.deck, details=details)
            self._dealt[:] = [replace(dealt, deck=deck, sources=sources)]
        return self._dealt[0]

    @cached_property
    def _dealt(self) -> list[Dealt]:
        """A list, so that the copies which `with_layouts` makes can share it."""
        return []

    @abstractmethod
    def _deal(self, progress: Progress) -> Dealt:
        """The cards of `deck` if there is one, or else new ones."""

    def shortfalls(self, dealt: Dealt) -> Iterator[str]:
        """Where the paper falls short of the material or the rule, though `check` passes."""
        return iter(())

    @staticmethod
    @abstractmethod
    def check(deck: Deck) -> Verdict:
        """Test the game's own rule on any deck, whoever made it."""

    @classmethod
    def verdict(cls, deck: Deck) -> Verdict:
        """The game's check, and that for faults which break any deck."""
        verdict = cls.check(deck)
        common = common_problems(deck, cls.holds_sets)
        return replace(verdict, problems=(*common, *verdict.problems), piece=cls.piece)

    @classmethod
    def checked(cls, deck: Deck, name: str = "The deck") -> Verdict:
        """The verdict on a deck that can be printed. Any other is refused, under that name."""
        if (verdict := cls.verdict(deck)).problems:
            raise DeckmakerError(findings(name, deck, verdict))
        return verdict

    def verdict_on_paper(self, shape: CardShape | None = None) -> Verdict:
        """The verdict on its deal, with the faults of its layouts on that shape or its own."""
        deck = self.deal()
        verdict = self.checked(deck)
        with self.language_and_fonts():
            faults = self.layout_faults(deck.cards, shape or self.card_shape())
        return replace(verdict, faults=(*verdict.faults, *faults))

    @abstractmethod
    def draw(self, cards: Sequence[Card], shape: CardShape, progress: Progress) -> Artwork:
        """The faces of some or all of the cards, drawn from what each holds."""

    def prepare_to_draw(self) -> None:
        """Begins whatever can load while the user's files are being read."""

    def packed_layouts(self, progress: Progress = unreported) -> tuple[CardLayout, ...]:
        """A layout for each card that has not been edited, if the game packs its symbols."""
        return ()

    def layout_warnings(self, cards: Sequence[Card], shape: CardShape) -> list[str]:
        """Where the edits of these cards are not used, or fall short of the options."""
        return []

    def layout_faults(self, cards: Sequence[Card], shape: CardShape) -> list[str]:
        """Where the layouts of these cards hide a symbol from the players."""
        return []

    def reprint_notes(self) -> list[str]:
        """What to say when only some cards are printed, if they could be of the wrong deck."""
        return []

    def extra_pages(self, paper: Size, name: str) -> list[Page]:
        """Pages to follow the sheets of cards. `name` is the deck's title, or else the game's."""
        return []

    def _deal_warnings(self) -> Iterator[str]:
        if self.stored.dealt_from and not self.deck:
            yield (
                "The cards are dealt again, as the items or the size of the deck have changed. "
                "They may not fit any that were printed before."
            )
        recorded = self.deck.details.get("options", {}) if self.deck else {}
        if ignored := [name for name in recorded if name not in self._recordable(recorded)]:
            yield (
                f'Ignored {listed(ignored)} in the deck\'s "options", which hold neither files '
                "nor printing options."
            )

    @contextmanager
    def language_and_fonts(self) -> Iterator[None]:
        """Whatever this thread draws meanwhile is in the deck's language and letters."""
        with keeping(self.stored.fonts), in_language(self.language), written_like(self._words):
            yield

    def _words(self) -> list[str]:
        """The user's own text, from which to tell Chinese from Japanese."""
        return [name for card in self.deck.cards for name in card.printed] if self.deck else []

    @property
    def printed_name(self) -> str:
        with in_language(self.language):
            return str(wording("names")["games"].get(self.name, self.label))

    def printed_count(self, count: int) -> str:
        """So many of its cards, as paper has it."""
        return phrase("deck", f"{self.piece}s", count=count)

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


class HasRules:
    """A game with rules to print, from `card_sections` and `rule_sheet` in its `how_to_play`."""

    name: ClassVar[str]

    def rule_cards(self, shape: CardShape) -> list[Face]:
        from deckmaker.handouts.rule_cards import lay_out_cards

        return lay_out_cards(self._how_to_play().card_sections(self, shape), shape)

    def rule_sheet(self, paper: Size, title: str | None = None) -> Page:
        sheet: RuleSheet = self._how_to_play().rule_sheet(self)
        return replace(sheet, title=title or sheet.title).page(paper)

    def _how_to_play(self) -> ModuleType:
        return import_module(f"deckmaker.games.{self.name}.how_to_play")


class HasLessons:
    """A game with worksheets, from `lesson` in its module `lessons`."""

    name: ClassVar[str]

    def lesson(self, level: str, rng: Random) -> "Lesson":
        lessons = import_module(f"deckmaker.games.{self.name}.lessons")
        return cast("Lesson", lessons.lesson(self, level, rng))
