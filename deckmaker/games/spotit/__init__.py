"""Spot It, also sold as Dobble."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from deckmaker.cards.faces import Artwork
from deckmaker.cards.shapes import CardShape
from deckmaker.deck import Card, Deck
from deckmaker.drawing.graphics import Page
from deckmaker.errors import mention
from deckmaker.games.game import Sources
from deckmaker.games.spotit.options import SpotItOptions
from deckmaker.games.spotit.rules import check, piles
from deckmaker.maths.difference_sets import even_shifts, singer
from deckmaker.options import refusal
from deckmaker.progress import Progress, unreported
from deckmaker.units import Size

if TYPE_CHECKING:
    from deckmaker.games.spotit.selection import Selection


@dataclass(frozen=True, kw_only=True)
class SpotIt(SpotItOptions):
    """Spot It: any two cards share exactly one symbol."""

    name = "spotit"
    label = "Spot It"
    colour = "#0f7b8a"
    usual_shape = "circle"
    usual_width = 85
    sheet_options = ("legend",)

    check = staticmethod(check)

    def selection(self, progress: Progress = unreported) -> Selection:
        """The plan and its symbols. The user's files are read once, on first use."""
        from deckmaker.games.spotit.selection import select

        if "_selection" not in vars(self):
            vars(self)["_selection"] = select(self, progress)
        selection: Selection = vars(self)["_selection"]
        return selection

    def deal(self, progress: Progress = unreported) -> Deck:
        selection = self.selection(progress)
        plan = selection.plan
        if (self.cards or 0) > plan.cards:
            raise refusal(
                "cards",
                f"{plan.symbols} symbols a card make at most {plan.cards} cards. "
                f"Ask for fewer cards or more {mention('symbols')}.",
            )
        shifts = even_shifts(plan.order, self.cards or plan.cards)
        pile_of = piles(plan.order, shifts) if self.pairs else {}
        cards = []
        for shift in shifts:
            symbols = selection.symbols(pile_of.get(shift))
            names = tuple(symbols[point].name for point in plan.points(shift))
            cards.append(Card(shift + 1, names, pile_of.get(shift)))
        columns = [[symbol.name for symbol in column] for column in selection.columns]
        details: dict[str, Any] = {
            "order": plan.order,
            "difference_set": list(singer(plan.order)),
            "points": columns[0][: plan.cards],
            "decoys": columns[0][plan.cards :],
        }
        if self.pairs:
            details["pairs"] = [list(pair) for pair in zip(*columns, strict=True)]
        return self._deck(cards, **details)

    def draw(self, cards: Sequence[Card], shape: CardShape, progress: Progress) -> Artwork:
        from deckmaker.games.spotit.faces import draw

        return draw(self, self.selection(progress), cards, shape, progress)

    def extra_pages(self, paper: Size) -> list[Page]:
        from deckmaker.games.spotit.legend import legend_pages

        if not self.legend:
            return []
        selection = self.selection()
        return legend_pages(f"{self.label}: the symbols", selection.columns, paper, self.numbers)

    def sources(self) -> Sources:
        return self.selection().sources
