"""Spot It, also sold as Dobble."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from deckmaker.deck import Card, Deck
from deckmaker.games.game import Game
from deckmaker.games.spotit.rules import SYMBOLS_A_CARD, Plan, check
from deckmaker.layout.faces import Artwork
from deckmaker.layout.packing.settings import EFFORTS, Packing
from deckmaker.layout.shapes import CardShape
from deckmaker.maths.difference_sets import even_shifts, singer
from deckmaker.options import Choice, FilePath, Flag, Length, Number, Whole, option, refusal
from deckmaker.progress import Progress

if TYPE_CHECKING:
    from deckmaker.games.spotit.selection import Selection

_FEWEST, _MOST = SYMBOLS_A_CARD[0], SYMBOLS_A_CARD[-1]


@dataclass(frozen=True, kw_only=True)
class SpotIt(Game):
    """Spot It: any two cards share exactly one symbol."""

    name = "spotit"
    label = "Spot It"
    usual_shape = "circle"
    usual_width = 85

    symbols: int | None = option(
        None,
        Whole(_FEWEST, _MOST),
        "Symbols on each card.",
        "Deck",
        unset="8, or the most that your own symbols allow",
    )
    order: int | None = option(
        None, Whole(_FEWEST - 1, _MOST - 1), "The plane's order n, for n + 1 symbols.", "Teaching"
    )
    cards: int | None = option(
        None, Whole(2, Plan(_MOST).cards), "Make a smaller deck, such as 55.", "Deck", unset="all"
    )
    icons: str = option(
        "default", FilePath(), "A built-in set's name, or a folder of pictures.", "Symbols"
    )
    numbers: bool = option(
        False, Flag(), "Print each symbol's point number and each card's D + j.", "Teaching"
    )
    seed: int = option(0, Whole(0, 2**32 - 1), "Another number gives another look.", "Packing")
    effort: str = option(
        Packing.effort, Choice(*EFFORTS), "How long to search for full cards.", "Packing"
    )
    gap: float = option(Packing.gap, Length(0, 20), "The least room between symbols.", "Packing")
    margin: float = option(
        Packing.margin, Length(0, 30), "The least room between the cut and any symbol.", "Packing"
    )
    size_ratio: float = option(
        Packing.size_ratio,
        Number(1, 4),
        "A card's largest symbol over its smallest; 1 makes all equal.",
        "Packing",
    )
    rotation: float = option(
        Packing.rotation,
        Number(0, 360),
        "Degrees that a symbol may turn either way; 0 keeps it upright.",
        "Packing",
    )

    check = staticmethod(check)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.order is None:
            return
        if self.symbols not in (None, self.order + 1):
            raise refusal(
                "order",
                f"order {self.order} has {self.order + 1} symbols a card, not {self.symbols}. "
                "Give --order or --symbols alone.",
            )
        if Plan(self.order + 1).has_decoys:
            raise refusal(
                "order",
                f"no projective plane of order {self.order} exists. "
                f"--symbols {self.order + 1} makes a playable deck with decoys.",
            )

    @cached_property
    def selection(self) -> Selection:
        """The plan and its symbols. The user's files are read once, on first use."""
        from deckmaker.games.spotit.selection import select

        return select(self.icons, self.order + 1 if self.order else self.symbols)

    def deal(self) -> Deck:
        plan, names = self.selection.plan, [symbol.name for symbol in self.selection.symbols]
        if (self.cards or 0) > plan.cards:
            raise refusal(
                "cards",
                f"{plan.symbols} symbols a card make at most {plan.cards} cards. "
                "Ask for fewer cards or more --symbols.",
            )
        cards = [
            Card(shift + 1, tuple(names[point] for point in plan.points(shift)))
            for shift in even_shifts(plan.order, self.cards or plan.cards)
        ]
        return self._deck(
            cards,
            order=plan.order,
            difference_set=list(singer(plan.order)),
            points=names[: plan.cards],
            decoys=names[plan.cards :],
        )

    def draw(self, cards: Sequence[Card], shape: CardShape, progress: Progress) -> Artwork:
        from deckmaker.games.spotit.faces import draw

        packing = Packing(
            gap=self.gap,
            margin=self.margin,
            size_ratio=self.size_ratio,
            rotation=self.rotation,
            effort=self.effort,
            seed=self.seed,
        )
        return draw(cards, self.selection, shape, packing, progress, numbers=self.numbers)

    def notes(self) -> tuple[str, ...]:
        return self.selection.notes

    def inputs(self) -> tuple[Path, ...]:
        return self.selection.inputs
