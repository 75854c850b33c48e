"""A project's deal: the deck's JSON, without what the rest of the manifest says."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from deckmaker.cards.layouts import CardLayout
from deckmaker.deck import FORMAT, Deck
from deckmaker.games import check
from deckmaker.games.game import Game
from deckmaker.games.item_game import ItemGame
from deckmaker.items.item import Key, Row
from deckmaker.items.merging import distinct_items, merged
from deckmaker.items.records import checked_record, form_record, records_in
from deckmaker.messages import DeckmakerError, listed
from deckmaker.options import Option, chosen, declared_options
from deckmaker.project.manifest import Table, entry

_ELSEWHERE = ("format", "game", "options", "illustrations")
_TO_DEAL_AGAIN = "delete [deal] and every [[layouts]] to deal again"


def deal_record(game: Game, rows: Sequence[Row]) -> Table:
    """Its items say which names belong together, and describe only the forms that no row has."""
    deck, values = game.deal(), chosen(game)
    record = {k: v for k, v in json.loads(deck.to_json()).items() if k not in _ELSEWHERE}
    if isinstance(game, ItemGame):
        own = _records(type(game), rows)
        record["items"] = [
            [_reference(key) if key in own else form for key, form in forms.items()]
            for forms in records_in(deck)
        ]
    made_with = {o.name: values[o.name] for o in _deciding(type(game)) if o.name in values}
    return {"made_with": made_with or None, **record}


def read_deal(record: Table, kind: type[Game], options: Table, rows: Sequence[Row]) -> Deck:
    record = {key: value for key, value in record.items() if key != "made_with"}
    head = {"format": FORMAT, "game": kind.name, "options": options}
    deck = Deck.from_json(json.dumps(record | head, default=str))
    if not issubclass(kind, ItemGame):
        return deck
    own = _records(kind, rows)
    items = [_described(forms, own) for forms in entry(dict(deck.details), "items", list)]
    deck = replace(deck, details={**deck.details, "items": items})
    names = {name for forms in records_in(deck) for _, name in forms}
    printed = (name for card in deck.cards for name in (*card.symbols, *card.printed))
    # A broken deck has a fuller account coming, from its check.
    if (lost := [name for name in printed if name and name not in names]) and check(deck).ok:
        raise _lost(lost)
    return deck


def refuse_stale(record: Table, kind: type[Game], options: Table, has_layouts: bool) -> None:
    """An option that was edited after the cards were made would otherwise do nothing."""
    made_with = entry(record, "made_with", dict)
    for option in _deciding(kind):
        was, now = (
            made_with.get(option.name, option.default),
            options.get(option.name, option.default),
        )
        if option.reads_as(was, now):
            continue
        if option.name in kind.dealing_options:
            advice = _TO_DEAL_AGAIN
        elif has_layouts:
            advice = "delete every [[layouts]] to pack the cards again"
        else:
            continue
        raise DeckmakerError(
            f"{option.name} has changed since the cards were made. Change it back, or {advice}."
        )


def refuse_unsuited(layouts: Sequence[CardLayout], deck: Deck) -> None:
    """Such a card would be packed again without a word."""
    printed = {card.number: sorted(card.printed) for card in deck.cards}
    for layout in layouts:
        names = sorted(place.symbol for place in layout.places)
        if printed.get(layout.number, names) != names:
            raise DeckmakerError(
                f"card {layout.number} shows {listed(printed[layout.number])}, but its layout has "
                f"{listed(names)}. Make them agree, or delete that layout to pack the card again."
            )


def _deciding(kind: type[Game]) -> list[Option]:
    """The options that the deal or the places follow from."""
    plain = (option for option in declared_options(kind) if not option.names_files)
    return [o for o in plain if o.name in kind.dealing_options or o.group == "Packing"]


def _records(kind: type[ItemGame], rows: Sequence[Row]) -> dict[Key, Table]:
    """The rows' forms, under the names that the game gives them."""
    items, _ = distinct_items(merged(rows).rows if kind.matches_items else rows, may_repeat=True)
    return {form.key: form_record(form) for item in items for form in item.forms}


def _reference(key: Key) -> str | Table:
    side, name = key
    return {"answer": name} if side else name


def _described(references: Any, own: dict[Key, Table]) -> Table:
    """An item as a deck's JSON has it."""
    if not isinstance(references, list) or not references:
        raise DeckmakerError("each of its items is a list of names.")
    forms = [_form(reference, own) for reference in references]
    return {"id": forms[0]["name"], "forms": forms}


def _form(reference: Any, own: dict[Key, Table]) -> Table:
    match reference:
        case {"kind": "word" | "set"}:
            return checked_record(reference)
        case str(name) | {"answer": str(name)}:
            if (key := (int(isinstance(reference, dict)), name)) not in own:
                raise _lost([name])
            return own[key]
    raise DeckmakerError(f"each of its items is a list of names, unlike {str(reference)[:80]}.")


def _lost(names: Sequence[str]) -> DeckmakerError:
    return DeckmakerError(
        f"it has {listed(map(repr, dict.fromkeys(names)), most=5)}, which no item in use is "
        f"called. Change a name wherever it appears, or {_TO_DEAL_AGAIN}."
    )
