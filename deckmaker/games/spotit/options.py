"""Spot It's options, and the combinations that make no sense."""

from dataclasses import dataclass

from deckmaker.games.item_game import ItemGame
from deckmaker.games.spotit.rules import SYMBOLS_A_CARD, Plan
from deckmaker.messages import advice, mention
from deckmaker.options import option, refusal, refuse
from deckmaker.options.common import seed_option
from deckmaker.options.kinds import Choice, Flag, Length, Number, Whole
from deckmaker.packing.settings import EFFORTS, Packing

_FEWEST, _MOST = SYMBOLS_A_CARD[0], SYMBOLS_A_CARD[-1]
_FOR_A_FULL_DECK = ("symbols", "order", "cards", "fill", "full_deck")


@dataclass(frozen=True, kw_only=True)
class SpotItOptions(ItemGame):
    symbols: int | None = option(
        None,
        Whole(_FEWEST, _MOST),
        "Symbols on each card.",
        "Deck",
        unset="to suit your items, or 8",
    )
    cards: int | None = option(
        None, Whole(2, Plan(_MOST).cards), "Make a smaller deck, such as 55.", "Deck", unset="all"
    )

    use_all: bool = option(
        False, Flag(), "Use all 7 to 133 items, even those of built-in sets.", "Symbols"
    )
    full_deck: bool = option(
        False, Flag(), "Leave out your last items, for the largest full deck.", "Symbols"
    )
    fill: bool = option(False, Flag(), "Top up too few symbols from the default set.", "Symbols")
    legend: bool = option(False, Flag(), "Add a sheet of all symbols with their names.", "Symbols")

    order: int | None = option(
        None, Whole(_FEWEST - 1, _MOST - 1), "The plane's order n, for n + 1 symbols.", "Teaching"
    )
    numbers: bool = option(
        False, Flag(), "Print each symbol's point number and each card's D + j.", "Teaching"
    )

    seed: int = seed_option("Packing", "another look")
    effort: str = option(
        Packing.effort, Choice(*EFFORTS), "How long to search for full cards.", "Packing"
    )
    gap: float | None = option(
        None, Length(0, 20), "The least room between symbols.", "Packing", unset="2mm; words 3mm"
    )
    margin: float = option(
        Packing.margin, Length(0, 30), "The least room between the cut and any symbol.", "Packing"
    )
    size_ratio: float = option(
        Packing.size_ratio,
        Number(1, 4),
        "A card's largest symbol over its smallest; 1 makes all equal.",
        "Packing",
    )
    min_size: float | None = option(
        None, Length(0, 200), "The least that a symbol may measure across.", "Packing", unset="any"
    )
    rotation: float | None = option(
        None,
        Number(0, 360),
        "Degrees that a symbol may turn either way; 0 keeps it upright.",
        "Packing",
        unset="180; 0 for lone letters, digits and clocks",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.is_paired:
            self.refuse_beside_pairs("fill")
        if self.use_all:
            reason = advice("--use-all sets the deck's size itself. Give one or the other.")
            refuse(self, _FOR_A_FULL_DECK, reason)
        if self.order is None:
            return
        if self.symbols not in (None, self.order + 1):
            raise refusal(
                "order",
                f"order {self.order} has {self.order + 1} symbols a card, not {self.symbols}. "
                + advice("Give --order or --symbols alone."),
            )
        if Plan(self.order + 1).has_decoys:
            raise refusal(
                "order",
                f"no projective plane of order {self.order} exists. "
                + mention("symbols", self.order + 1)
                + " makes a playable deck with decoys.",
            )

    @property
    def clear_edge(self) -> float:
        return self.margin

    @property
    def symbol_rotation(self) -> float:
        """Even upright, b keeps its underline unless asked: a card may lie either way up."""
        return Packing.rotation if self.rotation is None else self.rotation

    @property
    def wants_full_deck(self) -> bool:
        """Whether a plane was asked for, even if it leaves out some of the user's items."""
        return any(getattr(self, name) for name in _FOR_A_FULL_DECK)

    @property
    def symbols_a_card(self) -> int | None:
        return self.order + 1 if self.order else self.symbols
