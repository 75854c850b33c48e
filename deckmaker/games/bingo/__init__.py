"""Bingo."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import cycle
from typing import TYPE_CHECKING

from deckmaker.cards.shapes import CardShape, Face
from deckmaker.deck import Card
from deckmaker.drawing.graphics import Page
from deckmaker.games.bingo.rules import FREE, GRIDS, LETTERS, check, deal_boards, deal_columns
from deckmaker.games.game import Dealt
from deckmaker.games.list_game import ListGame
from deckmaker.messages import DeckmakerError, Message, advice, counted, listed
from deckmaker.options import option, refusal, refuse
from deckmaker.options.common import seed_option
from deckmaker.options.kinds import Flag, Whole
from deckmaker.units import Size

if TYPE_CHECKING:
    from deckmaker.games.list_game.faces import Painter
    from deckmaker.games.list_game.pairs import Pair
    from deckmaker.items.item import Key

_LARGE = Size(130, 160)


@dataclass(frozen=True, kw_only=True)
class Bingo(ListGame):
    """Bingo: different boards for a whole class, and a sheet for the caller."""

    name = "bingo"
    label = "Bingo"
    piece = "board"
    colour = "#b3125e"
    usual_size = Size(99, 132)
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

    @property
    def has_drawing_frames(self) -> bool:
        return False

    @property
    def underlines(self) -> bool:
        return self.edition == 1

    def card_shape(self) -> CardShape:
        shape = super().card_shape()
        is_open = self.size is None and shape.name == "rectangle"
        return replace(shape, size=_LARGE) if is_open and self._needs_large_boards else shape

    @cached_property
    def _needs_large_boards(self) -> bool:
        from deckmaker.games.bingo.faces import is_crowded

        with suppress(DeckmakerError):  # Dealing reports it.
            return self.edition == 1 or is_crowded(self, self.usual_size)
        return False

    def hands(self, items: Sequence[Sequence[Pair]]) -> list[Card]:
        is_to_75 = sorted(pairs[0][1].name for pairs in items) == sorted(LETTERS)
        if is_to_75 and self.grid in (None, 5) and self.edition > 1:
            return [Card(*board) for board in enumerate(deal_columns(self.boards, self.seed), 1)]
        offered = [self.grid] if self.grid else GRIDS[:: 2 if self.free_centre else 1]
        if not (filled := [n for n in offered if n * n - self.free_centre <= len(items)]):
            needed = offered[0] ** 2 - self.free_centre
            raise refusal(
                "grid", f"a grid of {offered[0]} takes {needed} items, and there are {len(items)}."
            )
        boards = deal_boards(len(items), self.boards, filled[-1], self.free_centre, self.seed)
        # Equal answers, such as 0.5 and 50%, take turns.
        answers = [cycle(dict.fromkeys(answer.name for _, answer in pairs)) for pairs in items]
        return [
            Card(number, tuple(FREE if n is None else next(answers[n]) for n in board))
            for number, board in enumerate(boards, 1)
        ]

    def printed_keys(self, dealt: Dealt) -> set[Key]:
        """The caller's sheet has both forms of every row."""
        from deckmaker.games.list_game.pairs import pairs_of

        pairs = (pair for item in dealt.sources.items for pair in pairs_of(item))
        return {form.key for pair in pairs for form in pair}

    def shortfalls(self, dealt: Dealt) -> Iterator[str]:
        from deckmaker.games.list_game.selection import item_finder

        yield from super().shortfalls(dealt)
        item_of = item_finder(dealt.deck)
        on_boards = {item_of(name, 1) for card in dealt.deck.cards for name in card.symbols}
        if spare := [item for n, item in enumerate(dealt.sources.items) if n not in on_boards]:
            names = listed((item.forms[0].title for item in spare), most=45)
            text = f"On no board, though on the caller's sheet: {counted(len(spare), 'item')}, "
            text += f"{names}." + ("" if self.deck else advice(" More --boards would hold them."))
            yield Message(text, rows=(item.forms[0].row for item in spare), mark="left_out")

    def front(self, card: Card, painter: Painter) -> Face:
        from deckmaker.games.bingo.faces import board

        return board(card, painter)

    def further_rules(self) -> list[str]:
        has_free_square = any(FREE in card.symbols for card in self.selection().deck.cards)
        return ["free_rule"] if has_free_square else []

    def extra_pages(self, paper: Size, name: str) -> list[Page]:
        from deckmaker.games.bingo.faces import callers_pages

        return callers_pages(self, paper, self.seed if self.edition > 1 else None)
