"""ProSet, or Projective Set."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random
from typing import TYPE_CHECKING, Any

from deckmaker.cards.shapes import Artwork, CardShape, Face
from deckmaker.deck import Card, Deck
from deckmaker.drawing.graphics import Page, Sketch
from deckmaker.games.game import Game, HasLessons, HasRules, Sources
from deckmaker.games.proset.rules import DOTS, check, dots_of, vector_of
from deckmaker.messages import counted, mention
from deckmaker.options import option, refusal
from deckmaker.options.common import refuse_without_colour
from deckmaker.options.kinds import Colour, Colours, Whole
from deckmaker.progress import Progress
from deckmaker.units import Size

if TYPE_CHECKING:
    from deckmaker.handouts.lesson import Lesson


_USUAL_COLOURS = ("#d55e00", "#e69f00", "#f0e442", "#009e73", "#0072b2", "#cc79a7", "#1d1d24")
"""Okabe and Ito's, which stay apart under the common kinds of colour blindness."""

_MARK_NAMES = ("triangle", "plus", "star", "square", "moon", "ring", "stripes")
_LEAST_DIFFERENCE = 25
"""In CIELAB. The closest two of the usual colours are 33 apart."""

_FEWEST_DOTS = 3


@dataclass(frozen=True, kw_only=True)
class ProSet(Game, HasRules, HasLessons):
    """ProSet: find cards on which every dot appears an even number of times."""

    name = "proset"
    label = "ProSet"
    colour = "#3b3f9e"
    back_art = "proset"
    dealing_options = ("dots",)

    dots: int = option(6, Whole(_FEWEST_DOTS, len(DOTS)), "Kinds of dot; 6 make 63 cards.", "Deck")
    colours: Sequence[str] = option(
        (),
        Colours(),
        "A colour for each kind of dot, by name or code, such as teal,gold,#1f4e8c.",
        "Deck",
        unset="ones that suit colour-blind players",
    )

    check = staticmethod(check)

    def __post_init__(self) -> None:
        super().__post_init__()
        refuse_without_colour(self, self.ink, "colours")
        if (given := len(self.colours)) not in (0, self.dots):
            could_deal = self.deck is None and _FEWEST_DOTS <= given <= len(DOTS)
            instead = ", or use " + mention("dots", given) if could_deal else ""
            raise refusal(
                "colours",
                f"the deck has {self.dots} kinds of dot, and this is {counted(given, 'colour')}. "
                f"Give {self.dots}, with commas between them" + instead + ".",
            )

    @classmethod
    def _recorded_options(cls, deck: Deck) -> dict[str, Any]:
        """Adds `dots`, which counts up to the last kind of dot that the deck shows."""
        shown = {name for card in deck.cards for name in card.symbols}
        needed = max(_FEWEST_DOTS, vector_of(shown.intersection(DOTS)).bit_length())
        named = deck.details.get("dots")
        places = min(len(named), len(DOTS)) if isinstance(named, list) else 0
        return super()._recorded_options(deck) | {"dots": max(needed, places)}

    def _deal(self, progress: Progress) -> Deck:
        cards = tuple(Card(vector, dots_of(vector)) for vector in range(1, 2**self.dots))
        return Deck(self.name, cards, {"dots": list(DOTS[: self.dots])})

    def draw(self, cards: Sequence[Card], shape: CardShape, progress: Progress) -> Artwork:
        from deckmaker.games.proset.faces import face

        return Artwork(shape, {c.number: face(vector_of(c.symbols), self, shape) for c in cards})

    def dot(self, bit: int) -> Sketch:
        """One kind of dot, as this deck prints it."""
        from deckmaker.games.proset.faces import dot

        colour = Colour().read((self.colours or _USUAL_COLOURS)[bit])
        return dot(bit, colour, hollow=self.ink == "outline")

    def sources(self) -> Sources:
        alike = _lookalike_warnings(self.colours) if self.ink == "colour" else ()
        return Sources(warnings=(*self.deck_warnings(), *alike))

    def rule_cards(self, shape: CardShape) -> list[Face]:
        from deckmaker.games.proset.how_to_play import rule_cards

        return rule_cards(self, shape)

    def rule_sheet(self, paper: Size, title: str | None = None) -> Page:
        from deckmaker.games.proset.how_to_play import rule_sheet

        return rule_sheet(self, paper, title)

    def lesson(self, level: str, rng: Random) -> "Lesson":
        from deckmaker.games.proset.lessons import lesson

        return lesson(self, level, rng)


def dot_names(colours: Sequence[str]) -> tuple[str, ...]:
    """What to call each dot: by its colour if all have names of their own, or else by its mark.

    >>> dot_names(["teal", "gold", "navy"]), dot_names(["teal", "gold", "#102030"])
    (('teal', 'gold', 'navy'), ('triangle', 'plus', 'star'))
    """
    if not colours:
        return DOTS
    are_names = all(map(str.isalpha, colours)) and len(set(colours)) == len(colours)
    return tuple(colours) if are_names else _MARK_NAMES[: len(colours)]


def _lookalike_warnings(colours: Sequence[str]) -> list[str]:
    """A warning for every two colours that look alike."""
    return [
        mention("colours") + f": {first} and {second} are hard to tell apart, so players must go "
        "by the dots' marks. Make one lighter or darker."
        for first, second in combinations(colours, 2)
        if math.dist(_cielab(first), _cielab(second)) < _LEAST_DIFFERENCE
    ]


def _cielab(colour: str) -> tuple[float, float, float]:
    from PIL import Image

    swatch = Image.new("RGB", (1, 1), Colour().read(colour)).convert("LAB")
    light, red, yellow = (band.tobytes()[0] for band in swatch.split())
    return light / 2.55, red - 128, yellow - 128
