"""Bingo."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from deckmaker.cards.shapes import Face
from deckmaker.deck import Card
from deckmaker.drawing.graphics import Page
from deckmaker.games.bingo.rules import FREE, GRIDS, check, deal_boards
from deckmaker.games.list_game import ListGame
from deckmaker.options import option, refusal, refuse
from deckmaker.options.common import seed_option
from deckmaker.options.kinds import Flag, Whole
from deckmaker.units import Size

if TYPE_CHECKING:
    from deckmaker.games.list_game.faces import Painter
    from deckmaker.items.item import Form


@dataclass(frozen=True, kw_only=True)
class Bingo(ListGame):
    """Bingo: different boards for a whole class, and a sheet for the caller."""

    name = "bingo"
    label = "Bingo"
    colour = "#b3125e"
    usual_size = Size(130, 160)
    dealing_options = ("boards", "grid", "free_centre", "seed")
    key_name = "calls"
    fewest_items = 8
    prints_undealt_items = True

    boards: int = option(30, Whole(1, 500), "How many different boards to make.", "Deck")
    grid: int | None = option(
        None,
        Whole(GRIDS[0], GRIDS[-1]),
        "Squares along each side of a board.",
        "Deck",
        unset="the most that the items fill",
    )
    free_centre: bool = option(False, Flag(), "Give every board a free middle square.", "Deck")
    seed: int = seed_option("Deck", "another deal")

    check = staticmethod(check)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.grid == 4:
            refuse(self, ["free_centre"], "a grid of 4 has no middle square. Choose 3 or 5.")

    def hands(self, pairs: Sequence[tuple[Form, Form]]) -> list[list[str]]:
        offered = [self.grid] if self.grid else GRIDS[:: 2 if self.free_centre else 1]
        if not (filled := [n for n in offered if n * n - self.free_centre <= len(pairs)]):
            needed = offered[0] ** 2 - self.free_centre
            raise refusal(
                "grid", f"a grid of {offered[0]} takes {needed} items, and there are {len(pairs)}."
            )
        boards = deal_boards(len(pairs), self.boards, filled[-1], self.free_centre, self.seed)
        return [[FREE if n is None else pairs[n][1].name for n in board] for board in boards]

    def front(self, card: Card, painter: Painter) -> Face:
        from deckmaker.games.bingo.faces import board

        return board(card, painter)

    def further_rules(self) -> list[str]:
        has_free_square = any(FREE in card.symbols for card in self.selection().deck.cards)
        return ["free_rule"] if has_free_square else []

    def extra_pages(self, paper: Size) -> list[Page]:
        from deckmaker.games.bingo.faces import callers_pages

        return callers_pages(self, paper)
