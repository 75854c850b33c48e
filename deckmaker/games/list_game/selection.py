"""A list game's deck, new or given, with a symbol for every name on its cards."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from deckmaker.deck import Deck
from deckmaker.games.game import Dealt
from deckmaker.games.list_game import ListGame
from deckmaker.games.list_game.pairs import Pair, pairs_of, with_frame
from deckmaker.items.icon_sets import DEFAULT, built_in_items
from deckmaker.items.item import Form, Formula, Item, Key, Material, Word, explained_by, word_form
from deckmaker.items.name_lookup import identify
from deckmaker.items.options import ItemOptions
from deckmaker.items.records import records_in, with_records
from deckmaker.items.sources import named_sets, read_items
from deckmaker.items.symbols import Symbol
from deckmaker.messages import (
    DeckmakerError,
    Message,
    advice,
    counted,
    listed,
    routine,
    terminal_advice,
)
from deckmaker.progress import Progress

MOST_ITEMS = 1000
_USUAL_ITEMS = 30
"""Of the default set, when no source is given."""


@dataclass(frozen=True)
class Selection(Dealt):
    by_item: tuple[tuple[Symbol, ...], ...]

    def symbol(self, name: str, side: int = 0) -> Symbol:
        """A question and an answer may have one name, and then `side` says which is meant."""
        return self._by_key.get((side, name)) or self._by_key[1 - side, name]

    @cached_property
    def _by_key(self) -> dict[Key, Symbol]:
        return {symbol.form.key: symbol for symbols in self.by_item for symbol in symbols}


def read_and_deal(game: ListGame) -> tuple[Deck, Material]:
    if deck := game.deck:
        is_own = bool(game.stored.dealt_from)
        return deck, identify(deck, _rows(deck, game), (), game, is_own_deal=is_own)
    return _deal(game, _material(game))


def select(game: ListGame, progress: Progress) -> Selection:
    deck, material = game.undrawn
    symbols, sources = game.symbols_of(material, progress)
    deck = with_records(deck, material.items)
    return Selection(deck, sources, symbols.by_item)


def _deal(game: ListGame, material: Material) -> tuple[Deck, Material]:
    undrawn = _without_pictures(game, material.items)
    pairs = [
        [with_frame(pair) if item in undrawn else pair for pair in pairs_of(item)]
        for item in material.items
    ]
    with explained_by(material.causes):
        deck = Deck(game.name, tuple(game.hands(pairs)))
        if not game.allow_alike:
            refuse_shared_words(game.false_matches(deck, material.items))
    if undrawn:
        text = "Each word without a picture is paired with a frame to draw one in."
        note = Message(text, rows=(item.forms[0].row for item in undrawn))
        material = replace(material, notes=(*material.notes, note))
    return deck, material


def refuse_shared_words(shared: Sequence[Pair]) -> None:
    if shared:
        words = (f"{one.name} ({one.place} and {other.place})" for one, other in shared)
        text = (
            f"{listed(words)} would be on the cards of more than one pair, so that cards which "
            "look the same would not match. Change or remove one of the rows."
        )
        rows = (form.row for pair in shared for form in pair)
        raise DeckmakerError(Message(text, rows=rows, mark="repeated"))


def _without_pictures(game: ListGame, items: Sequence[Item]) -> list[Item]:
    """The words of an illustrated list that would be paired with themselves."""
    forms = (form for item in items for form in item.forms)
    is_illustrated = game.illustrate or any(form.is_illustration for form in forms)
    # In a list of pairs, a word may be its own translation.
    if not (is_illustrated and game.has_drawing_frames) or game.pairs:
        return []
    return [item for item in items if _is_text(item) and len({f.text for f in item.forms}) == 1]


def item_finder(deck: Deck) -> Callable[[str, int], Hashable]:
    """Tells which item a name on that side stands for. One that is not recorded is its own."""
    items = {key: number for number, forms in enumerate(records_in(deck)) for key in forms}
    return lambda name, side: items.get((side, name), items.get((1 - side, name), name))


def _rows(deck: Deck, game: ListGame) -> list[list[Key]]:
    """The forms of each item that prints: together if the game matches items, or else apart."""
    names = dict.fromkeys(name for card in deck.cards for name in card.symbols if name)
    rows = [list(forms) for forms in records_in(deck)]
    if not game.prints_undealt_items:
        rows = [row for row in rows if any(name in names for _, name in row)]
    known = {name for row in rows for _, name in row}
    rows += [[(0, name)] for name in names if name not in known]
    if game.matches_items:
        return rows
    return [[key] for key in dict.fromkeys(key for row in rows for key in row)]


def listed_items(options: ItemOptions) -> Material:
    """The user's own items, and every item of the built-in sets that are named."""
    own = read_items(options)
    items = [*own.items, *built_in_items(named_sets(options), own.items)]
    if not options.has_sources:
        items = built_in_items([DEFAULT], ())[:_USUAL_ITEMS]
    return replace(own, items=tuple(items))


def _material(game: ListGame) -> Material:
    own = listed_items(game)
    items = list(own.items)
    notes = list(_unprinted(items))
    with explained_by(own.causes):
        if not game.fewest_items <= len(items) <= MOST_ITEMS:
            raise DeckmakerError(
                f"{game.label} takes {game.fewest_items} to {MOST_ITEMS:,} items, "
                f"and there {'is' if len(items) == 1 else 'are'} {len(items):,}."
            )
        if game.needs_two_forms and (alone := [item for item in items if len(item.forms) < 2]):
            undrawn = _without_pictures(game, items)
            words = [item for item in alone if _is_text(item) and item not in undrawn]
            if not game.takes_lone_words(are_all_alone=len(words) == len(items)):
                _refuse_lone_words(game, words)
            alone = [item for item in alone if item not in words]
            _refuse_nameless(game, [item.forms[0] for item in alone if not item.label])
            items = [_with_its_name(item) if item in alone else item for item in items]
            if pictures := sum(not _is_text(item) for item in alone):
                notes.append(routine(f"Paired {counted(pictures, 'picture')}, each with its name."))
    return replace(own, items=tuple(items), notes=(*own.notes, *notes))


def _with_its_name(item: Item) -> Item:
    (form,) = item.forms
    name = word_form(form.label, form.place, "" if form.has_own_label else form.picture)
    return replace(item, forms=(form, replace(name, side=1)))


def _refuse_lone_words(game: ListGame, alone: Sequence[Item]) -> None:
    if words := [item.id for item in alone]:
        text = (
            f"Each item needs two forms for {game.label}, and there is only one of "
            f"{listed(words, most=4)}. Put each beside its answer, translation or picture"
        ) + terminal_advice(", in a list of two columns")
        text += "." if game.illustrate else advice(". Or find pictures with --illustrate.")
        rows = (item.forms[0].row for item in alone)
        raise DeckmakerError(Message(text, rows=rows, mark="incomplete"))


def _refuse_nameless(game: ListGame, photos: Sequence[Form]) -> None:
    if photos:
        text = (
            f"{game.label} pair each photo with its name, and there is none for "
            f"{listed((photo.name for photo in photos), most=4)}. Name each photo"
        ) + terminal_advice(", by renaming its file or in a list of file and name")
        raise DeckmakerError(Message(text + ".", rows=(p.row for p in photos), mark="incomplete"))


def _is_text(item: Item) -> bool:
    return isinstance(item.forms[0].content, Word | Formula)


def _unprinted(items: Sequence[Item]) -> Iterator[str]:
    shown = {form for item in items for pair in pairs_of(item) for form in pair}
    if rest := [form for item in items for form in item.forms if form not in shown]:
        names = (form.name for form in rest)
        text = f"The cards show two forms of an item, and so not {listed(names, most=8)}. "
        text += advice("--columns chooses among a list's.")
        yield Message(text, rows=(form.row for form in rest))
