"""What every game provides, and the options that all of them share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from random import Random
from types import ModuleType
from typing import TYPE_CHECKING, Any, ClassVar

from deckmaker.cards.faces import Artwork, Face
from deckmaker.cards.shapes import CARD_SIZES, SHAPES, CardShape
from deckmaker.deck import Card, Deck, Verdict
from deckmaker.drawing.graphics import Page
from deckmaker.errors import mention
from deckmaker.options import Options, chosen, declared_options, option, refusal, refuse
from deckmaker.options.kinds import Choice, FilePath, FilePaths, Length, Measurements
from deckmaker.progress import Progress, unreported
from deckmaker.units import Size, parse_size

if TYPE_CHECKING:
    from deckmaker.handouts.lesson import Lesson


@dataclass(frozen=True)
class Sources:
    """The user's files that a deck is made from, and what the user should know about them."""

    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    inputs: tuple[Path, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Game(Options, ABC):
    """A deck's options. They decide everything that is on its cards.

    A game's modules import the heavy libraries only when it draws, so that `--help` is instant.
    """

    name: ClassVar[str]
    """As in commands, file names and JSON."""
    label: ClassVar[str]
    """As people write it."""
    colour: ClassVar[str]
    """Of its backs and its box."""
    usual_shape: ClassVar[str] = "rectangle"
    usual_width: ClassVar[float] = 70
    """The size of this game's circles, squares and hexagons."""
    sheet_options: ClassVar[tuple[str, ...]] = ()
    """Those of its options that ask for `extra_pages`."""

    shape: str | None = option(
        None,
        Choice(*SHAPES),
        "The shape of the cards.",
        "Cards",
        unset="circle for Spot It, else rectangle",
    )
    size: str | None = option(
        None,
        Measurements(CARD_SIZES, least=25, most=600),
        f"The size of the cards: 85mm, 3in, 63x88mm, {', '.join(CARD_SIZES)}.",
        "Cards",
        unset="85mm for Spot It, else poker",
    )
    corner_radius: float = option(0, Length(0, 30), "Round the cards' corners.", "Cutting")
    ink: str = option(
        "colour",
        Choice("colour", "grey", "outline"),
        "Outline is black line art, for photocopying and colouring in.",
        "Cards",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        self.card_shape()

    @abstractmethod
    def deal(self, progress: Progress = unreported) -> Deck:
        """Which symbols go on which card."""

    @staticmethod
    @abstractmethod
    def check(deck: Deck) -> Verdict:
        """Test the game's rule on any deck, whoever made it."""

    @abstractmethod
    def draw(self, cards: Sequence[Card], shape: CardShape, progress: Progress) -> Artwork:
        """The faces of some or all of the dealt cards."""

    def rule_cards(self, shape: CardShape) -> list[Face]:
        cards: list[Face] = self._part("how_to_play").rule_cards(self, shape)
        return cards

    def rule_sheet(self, paper: Size) -> Page:
        page: Page = self._part("how_to_play").rule_sheet(self, paper)
        return page

    def lesson(self, level: str, rng: Random) -> "Lesson":
        lesson: Lesson = self._part("lessons").lesson(self, level, rng)
        return lesson

    def extra_pages(self, paper: Size) -> list[Page]:
        """Pages to follow the sheets of cards."""
        return []

    def sources(self) -> Sources:
        return Sources()

    @property
    def clear_edge(self) -> float:
        """How far inside the cut this game keeps its ink."""
        return 3

    def card_shape(self) -> CardShape:
        shape = self._sharp_shape()
        if SHAPES[shape.name].fully_round:
            refuse(self, ["corner_radius"], f"a {shape.name} has no corners.")
        if self.corner_radius > shape.inradius:
            raise refusal("corner_radius", f"a {shape} allows at most {shape.inradius:g} mm.")
        return replace(shape, corner_radius=self.corner_radius)

    def _sharp_shape(self) -> CardShape:
        """The shape and size, each inferred from the other where only one is given."""
        name = self.shape or self.usual_shape
        if self.size is None:
            usual = Size(self.usual_width, self.usual_width)
            return CardShape(name, usual if SHAPES[name].regular else CARD_SIZES["poker"])
        size = parse_size(self.size, CARD_SIZES)
        if size.width == size.height:
            return CardShape(name if SHAPES[name].regular else "square", size)
        if self.shape and SHAPES[name].regular:
            raise refusal(
                "size",
                f"a {name} takes one length, such as 85mm. For {size}, use "
                f"{mention('shape', 'rectangle')}.",
            )
        return CardShape("rectangle", size)

    def _part(self, module: str) -> ModuleType:
        """One of the modules that every game's package has."""
        return import_module(f"deckmaker.games.{self.name}.{module}")

    def _deck(self, cards: Sequence[Card], **details: Any) -> Deck:
        """A deck that records the options it was made with, apart from paths on this computer."""
        paths = {
            o.name for o in declared_options(type(self)) if isinstance(o.kind, FilePath | FilePaths)
        }
        options = {name: value for name, value in chosen(self).items() if name not in paths}
        return Deck(self.name, tuple(cards), {**details, "options": options})
