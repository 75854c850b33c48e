"""A deck, new or given, with a symbol for every name on its cards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from deckmaker.deck import Card, Deck
from deckmaker.errors import DeckmakerError
from deckmaker.games.game import Sources
from deckmaker.games.spotit.dealing import deal
from deckmaker.games.spotit.options import SpotItOptions
from deckmaker.games.spotit.rules import PILES, SYMBOLS_A_CARD, Plan
from deckmaker.items.identifying import identify
from deckmaker.items.records import recorded
from deckmaker.items.symbols import Symbol
from deckmaker.progress import Progress

_MOST_SYMBOLS_A_CARD = 20


@dataclass(frozen=True)
class Selection:
    """Items go by their positions here, which in a plane are its points and then the decoys."""

    deck: Deck
    plane: Plan | None
    """The plan that the cards follow, with card j + 1 as D + j. A typed deck may follow none."""
    by_item: tuple[tuple[Symbol, ...], ...]
    sources: Sources

    @property
    def plan(self) -> Plan:
        if self.plane is None:
            raise DeckmakerError("This needs a deck whose cards are the lines of a plane.")
        return self.plane

    @property
    def has_piles(self) -> bool:
        return bool(self.deck.cards[0].pile)

    @property
    def all_symbols(self) -> list[Symbol]:
        return [symbol for symbols in self.by_item for symbol in symbols]

    def symbols(self, pile: str | None = None) -> tuple[Symbol, ...]:
        """Each item as that pile shows it."""
        return tuple(symbols[_side(pile)] for symbols in self.by_item)

    def points(self, card: Card) -> list[int]:
        """The positions of the items that a card holds."""
        return [self._positions[_side(card.pile), name] for name in card.symbols]

    def point_number(self, position: int) -> int | None:
        """A decoy is no point of the plane."""
        return None if self.plane and position >= self.plane.cards else position

    def shown(self, card: Card) -> list[Symbol]:
        return [self.by_item[point][_side(card.pile)] for point in self.points(card)]

    def meeting(self, card: Card, other: Card) -> int:
        """The position of the one item that two cards share."""
        (point,) = set(self.points(card)) & set(self.points(other))
        return point

    @cached_property
    def _positions(self) -> dict[tuple[int, str], int]:
        return {
            (side, symbol.name): position
            for position, symbols in enumerate(self.by_item)
            for side, symbol in enumerate(symbols)
        }


def select(options: SpotItOptions, progress: Progress) -> Selection:
    if deck := options.deck:
        if (most := max(len(card.symbols) for card in deck.cards)) > _MOST_SYMBOLS_A_CARD:
            raise DeckmakerError(f"A card holds up to {_MOST_SYMBOLS_A_CARD} symbols, not {most}.")
        material = identify(deck, _rows(deck), _listed_names(deck), options)
    else:
        deck, material = deal(options)
    symbols, sources = options.symbols_of(material, progress, has_piles=bool(deck.cards[0].pile))
    deck = replace(deck, details={**deck.details, "items": recorded(material.items)})
    return Selection(deck, _plane(deck, _rows(deck)), symbols.by_item, sources)


def _side(pile: str | None) -> int:
    return PILES.index(pile) if pile else 0


def _listed_names(deck: Deck) -> list[str]:
    lists = (deck.details.get(key) for key in ("points", "decoys"))
    return [str(name) for names in lists if isinstance(names, list) for name in names]


def _rows(deck: Deck) -> list[tuple[str, ...]]:
    """Each item's names. Those on no card count only while the deck is still part of a plane."""
    used = {(_side(card.pile), name): None for card in deck.cards for name in card.symbols}
    rows: list[tuple[str, ...]]
    if pairs := deck.details.get("pairs"):
        rows = [(str(question), str(answer)) for question, answer in pairs]
    else:
        rows = [(name,) for name in dict.fromkeys([*_listed_names(deck), *(n for _, n in used)])]
    if _plane(deck, rows):
        return rows
    return [row for row in rows if any(key in used for key in enumerate(row))]


def _plane(deck: Deck, rows: Sequence[Sequence[str]]) -> Plan | None:
    def follows(plan: Plan, card: Card) -> bool:
        names = {rows[point][_side(card.pile)] for point in plan.points(card.number - 1)}
        return names == set(card.symbols)

    size = len(deck.cards[0].symbols)
    if size not in SYMBOLS_A_CARD or (plan := Plan(size)).pictures != len(rows):
        return None
    if all(0 < card.number <= plan.cards and follows(plan, card) for card in deck.cards):
        return plan
    return None
