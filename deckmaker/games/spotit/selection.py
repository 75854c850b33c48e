"""A deck, new or given, with a symbol for every name on its cards."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from deckmaker.deck import Card, Deck
from deckmaker.drawing.geometry import Matrix
from deckmaker.games.game import Dealt, Sources
from deckmaker.games.item_game import ItemGame
from deckmaker.games.spotit.dealing import deal
from deckmaker.games.spotit.options import SpotItOptions
from deckmaker.games.spotit.rules import PILES, SYMBOLS_A_CARD, Plan
from deckmaker.items.item import Form, Key
from deckmaker.items.likeness import as_read, on_both_sides
from deckmaker.items.name_lookup import identify
from deckmaker.items.records import records_in, with_records
from deckmaker.items.symbols import Symbol
from deckmaker.messages import DeckmakerError, Message, advice, counted, listed
from deckmaker.packing.settings import MOST_SYMBOLS
from deckmaker.progress import Progress

_MOST_NAMED = 10


@dataclass(frozen=True)
class Selection(Dealt):
    """Items go by their positions here, which in a plane are its points and then the decoys."""

    plane: Plan | None
    """The plan that the cards follow, with card j + 1 as D + j. A typed deck may follow none."""
    by_item: tuple[tuple[Symbol, ...], ...]
    lost_rows: Sequence[Form] = ()
    checked_layouts: dict[Hashable, list[tuple[int, ...]]] = field(
        default_factory=dict, compare=False, repr=False
    )
    """The faults found so far. They are kept here to last as long as the artwork does."""
    packed_cards: dict[Hashable, list[Matrix]] = field(
        default_factory=dict, compare=False, repr=False
    )
    """The cards packed so far, which rule sheets and worksheets show again."""

    @property
    def has_forms(self) -> bool:
        """Whether some item is printed in more than one way within a pile."""
        return any(card.printed != card.symbols for card in self.deck.cards)

    @property
    def has_piles(self) -> bool:
        return bool(self.deck.cards[0].pile)

    @property
    def all_symbols(self) -> list[Symbol]:
        return [symbol for symbols in self.by_item for symbol in symbols]

    def symbols(self, pile: str | None = None) -> tuple[Symbol, ...]:
        """Each item's first form in that pile, by which cards name it."""
        side = _side(pile)
        return tuple(next(s for s in symbols if s.form.side == side) for symbols in self.by_item)

    def points(self, card: Card) -> list[int]:
        """The positions of the items that a card holds."""
        return [self._by_key[_side(card.pile), name][0] for name in card.symbols]

    def point_number(self, position: int) -> int | None:
        """A decoy is no point of the plane."""
        return None if self.plane and position >= self.plane.cards else position

    def shown(self, card: Card) -> list[Symbol]:
        return [self._by_key[_side(card.pile), name][1] for name in card.printed]

    def shown_as(self, card: Card, position: int) -> Symbol:
        """The form in which a card shows that item."""
        return self.shown(card)[self.points(card).index(position)]

    def meeting(self, card: Card, other: Card) -> int:
        """The position of the one item that two cards share."""
        (point,) = set(self.points(card)) & set(self.points(other))
        return point

    def match(self, card: Card, other: Card) -> tuple[Symbol, Symbol]:
        """What two cards share, as each shows it."""
        point = self.meeting(card, other)
        return self.shown_as(card, point), self.shown_as(other, point)

    @cached_property
    def _by_key(self) -> dict[Key, tuple[int, Symbol]]:
        return {
            symbol.form.key: (position, symbol)
            for position, symbols in enumerate(self.by_item)
            for symbol in symbols
        }


def select(options: SpotItOptions, progress: Progress) -> Selection:
    if deck := options.deck:
        if (most := max(len(card.symbols) for card in deck.cards)) > MOST_SYMBOLS:
            raise DeckmakerError(f"A card holds up to {MOST_SYMBOLS} symbols, not {most}.")
        rows, is_own = _with_further_forms(deck, _rows(deck)), bool(options.stored.dealt_from)
        material = identify(deck, rows, _listed_names(deck), options, is_own_deal=is_own)
    else:
        deck, material = deal(options)
    symbols, sources = options.symbols_of(material, progress)
    lost = ItemGame.lost_rows(options, dealt := Dealt(deck, sources))
    if options.has_sources:
        sources = _with_unprinted_forms(options, dealt, lost)
    if symbols.crossed:
        sources = _with_crossed(options, sources, symbols.crossed)
    deck = with_records(deck, material.items)
    return Selection(deck, sources, _plane(deck, _rows(deck)), symbols.by_item, lost)


def _with_unprinted_forms(options: SpotItOptions, dealt: Dealt, lost: Sequence[Form]) -> Sources:
    """Names first the forms that found no card. Whole rows that are lost have their own note."""
    sources, known = dealt.sources, {*options.printed_keys(dealt), *(form.key for form in lost)}
    further = (f for item in sources.items for side in (0, 1) for f in item.on_side(side)[1:])
    if not (rest := [form for form in further if form.key not in known]):
        return sources
    note = Message(
        f"No room for {counted(len(rest), 'form')}, as an item shows one on each of its cards: "
        f"{listed((form.name for form in rest), most=133)}. To print them, move them to a second "
        "list, each beside a form that it matches.",
        rows=(form.row for form in rest),
    )
    # In two piles, each is a question or an answer in its own right.
    if dealt.deck.cards[0].pile:
        return sources.admitting([note])
    return replace(sources, notes=(note, *sources.notes))


def _with_crossed(options: SpotItOptions, sources: Sources, crossed: Sequence[str]) -> Sources:
    """Every question meets every answer, so no deal can keep two that print the same apart."""
    if not (options.deck or options.allow_alike):
        remedy = advice(
            "Two cards would then match in two ways, however they were dealt. Change or remove "
            "one of the rows, or print them anyway with --allow-alike."
        )
        raise DeckmakerError(Message("\n").join([*crossed[:_MOST_NAMED], remedy]))
    note = "A question prints as another pair's answer does, so some cards may seem to match twice."
    warnings = (*sources.warnings, *crossed[:_MOST_NAMED])
    return replace(sources, warnings=warnings).admitting([note])


def crossed_words(deck: Deck) -> Iterator[str]:
    """Reports each word that is one pair's question and another's answer, as those cards meet."""
    pairs = deck.details["pairs"]
    records = (entry for item in records_in(deck) for entry in item.items())
    files = {key for key, record in records if record.get("kind") == "file"}

    def words_in(pile: str) -> Iterator[tuple[str, object, tuple[int, str, str]]]:
        side, firsts = _side(pile), dict[str, tuple[int, list[str]]]()
        pair_of = {pair[side]: pair for pair in reversed(pairs)}
        for card in (card for card in deck.cards if card.pile == pile):
            for name, form in zip(card.symbols, card.printed, strict=False):
                if name in pair_of and (side, form) not in files:
                    firsts.setdefault(as_read(form), (card.number, pair_of[name]))
        return ((word, pair, (n, word, " = ".join(pair))) for word, (n, pair) in firsts.items())

    for (card, word, pair), (other, _, other_pair) in on_both_sides(*map(words_in, PILES)):
        yield f"Cards {card} and {other} both show {word}, for {pair} and for {other_pair}."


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


def _with_further_forms(deck: Deck, rows: Sequence[Sequence[str]]) -> list[list[Key]]:
    """Each item's first forms, then those that it records or that cards show in their place."""
    items = {key: number for number, row in enumerate(rows) for key in enumerate(row)}
    shown = {
        (_side(card.pile), form): items[_side(card.pile), name]
        for card in deck.cards
        for name, form in zip(card.symbols, card.printed, strict=True)
    }
    if any(card.shown for card in deck.cards):
        for keys in map(list, records_in(deck)):
            if keys and keys[0] in items:
                items |= {key: items[keys[0]] for key in keys if key not in items}
    forms = [list(enumerate(row)) for row in rows]
    for key, number in (items | shown).items():
        if key not in forms[number]:
            forms[number].append(key)
    return forms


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
