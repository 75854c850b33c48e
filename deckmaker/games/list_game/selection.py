"""A list game's deck, new or given, with a symbol for every name on its cards."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from deckmaker.deck import Card, Deck
from deckmaker.games.game import Dealt
from deckmaker.games.list_game import ListGame
from deckmaker.items.icon_sets import DEFAULT, built_in_items
from deckmaker.items.item import Form, Formula, Item, Key, Material, Word, explained_by, word_form
from deckmaker.items.name_lookup import identify
from deckmaker.items.options import ItemOptions
from deckmaker.items.records import records_in, with_records
from deckmaker.items.sources import named_sets, read_items
from deckmaker.items.symbols import Symbol
from deckmaker.messages import DeckmakerError, Message, advice, counted, listed, routine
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


def select(game: ListGame, progress: Progress) -> Selection:
    if deck := game.deck:
        material = identify(
            deck, _rows(deck, game), (), game, is_own_deal=bool(game.stored.dealt_from)
        )
    else:
        material = _material(game)
        with explained_by(material.causes):
            hands = game.hands([_two_forms(item) for item in material.items])
        deck = Deck(game.name, tuple(Card(n, tuple(hand)) for n, hand in enumerate(hands, 1)))
    symbols, sources = game.symbols_of(material, progress)
    deck = with_records(deck, material.items)
    return Selection(deck, sources, symbols.by_item)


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
            if not game.illustrate:  # Then a word that found no picture stands in for it.
                _refuse_lone_words(game, alone)
            items = [_with_its_name(item) if len(item.forms) < 2 else item for item in items]
            if pictures := sum(not _is_text(item) for item in alone):
                notes.append(routine(f"Paired {counted(pictures, 'picture')}, each with its name."))
    return replace(own, items=tuple(items), notes=(*own.notes, *notes))


def _two_forms(item: Item) -> tuple[Form, Form]:
    first, *others = item.forms
    return first, (*item.on_side(1), *others, first)[0]


def _with_its_name(item: Item) -> Item:
    (form,) = item.forms
    name = word_form(form.label, form.place, "" if form.has_own_label else form.picture)
    return replace(item, forms=(form, replace(name, side=1)))


def _refuse_lone_words(game: ListGame, alone: Sequence[Item]) -> None:
    if words := [item.id for item in alone if _is_text(item)]:
        text = (
            f"{game.label} need two forms of each item, and there is only one of "
            f"{listed(words, most=4)}. Put each beside its answer, translation or picture, and "
        ) + advice("give that list with --pairs or --forms.")
        rows = (item.forms[0].row for item in alone if _is_text(item))
        raise DeckmakerError(Message(text, rows=rows, mark="incomplete"))


def _is_text(item: Item) -> bool:
    return isinstance(item.forms[0].content, Word | Formula)


def _unprinted(items: Sequence[Item]) -> Iterator[str]:
    if rest := [form for item in items for form in item.forms if form not in _two_forms(item)]:
        names = (form.name for form in rest)
        text = f"The cards show two forms of an item, and so not {listed(names, most=8)}. "
        text += advice("--columns chooses among a list's.")
        yield Message(text, rows=(form.row for form in rest))
