"""A project's table of items and its deal, to and from their records."""

import json
from collections.abc import Callable, Container, Iterable, Iterator, Sequence, Set
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

from deckmaker.deck import FORMAT, Deck, repeated
from deckmaker.formulas.recognising import maths_cells
from deckmaker.games import check
from deckmaker.games.game import Game
from deckmaker.games.item_game import ItemGame
from deckmaker.items.item import ROW_ID, Form, Key, Row
from deckmaker.items.records import checked_record, form_from_record, form_record, records_in
from deckmaker.items.sources import text_form
from deckmaker.lists.reading import MOST_CHARACTERS
from deckmaker.lists.table import tidy
from deckmaker.messages import DeckmakerError, Message, counted, listed
from deckmaker.pictures.adjustment import adjustment_from, adjustment_record
from deckmaker.project import TableRow
from deckmaker.project.kept_masks import file_record, read_file
from deckmaker.project.tables import (
    FindFile,
    KeepFile,
    Table,
    entry,
    refuse_unknown,
    without_blanks,
)

_MOST_ITEMS, _MOST_FORMS = 5_000, 200
_OF_A_FILE = ("file", "framed", "mask")
_FORM_KEYS = ("name", "kind", "set", "label", "adjust", "answer", "picture", *_OF_A_FILE)
_NOT_IN_A_DEAL = ("format", "game", "options")
"""Keys of a deck's JSON that the rest of the record holds."""


def table_record(items: Sequence[TableRow], keep: KeepFile) -> Table:
    """The keys `items` and `piles`."""
    piles = any(form.side for row in items for form in row.forms)

    def record(position: int, form: Form, piles: bool) -> Table:
        record = {key: value for key, value in form_record(form).items() if key != "answer"}
        if bool(form.side) != (piles and position > 0):
            record["answer"] = bool(form.side)
        if file := form.file:
            record |= file_record(file, keep)
            if file.framed:
                crop, frame = file.framed
                record["framed"] = {"crop": crop, **adjustment_record(frame)}
                record["framed"] |= {"guessed": True} if frame.is_guessed else {}
        return record

    identities = _filled([row.forms[0].row for row in items])
    records = [
        without_blanks(
            {
                "id": identity,
                "forms": [record(*pair, piles) for pair in enumerate(row.forms)],
                "typed": [record(*pair, piles=False) for pair in enumerate(row.typed)],
                "left_out": row.is_left_out,
                "no_picture": row.wants_no_picture,
            }
        )
        for identity, row in zip(identities, items, strict=True)
    ]
    return {"piles": piles, "items": records}


def read_table(
    record: Table,
    find: FindFile,
    within: Callable[[str], AbstractContextManager[None]],
    *,
    maths: bool | None,
) -> tuple[TableRow, ...]:
    """The rows that are not blank. `within` says where in the record a fault lies."""
    with within("[[items]]"):
        items, piles = entry(record, "items", list), entry(record, "piles", bool)
        if len(items) > _MOST_ITEMS:
            raise DeckmakerError(f"A deck holds at most {counted(_MOST_ITEMS, 'item')}.")
    identities = []
    for number, item in enumerate(items, 1):
        with within(f"item {number}"):
            refuse_unknown(item, ("id", "left_out", "no_picture", "forms", "typed"))
            if "id" in item and not ROW_ID.fullmatch(entry(item, "id", str)):
                raise DeckmakerError("an id is up to 40 letters, digits and hyphens.")
            identities.append(item.get("id", ""))
    with within("[[items]]"):
        if twice := repeated(filter(None, identities)):
            raise DeckmakerError(f"two items have the id {twice[0]!r}. Change or delete one id.")
    table, typeset = [], maths_in_table(items, maths)
    for number, (item, identity) in enumerate(zip(items, _filled(identities), strict=True), 1):
        with within(place := f"item {number}"):
            try:
                read = partial(_read_forms, row=identity, place=place, find=find, maths=typeset)
                row = tuple(read(entry(item, "forms", list), piles))
                typed = tuple(read(entry(item, "typed", list), False) if "typed" in item else ())
            except DeckmakerError as error:
                marked = Message(error.message, rows=[identity], mark="faulty")
                raise DeckmakerError(marked) from None
            is_left_out, no_picture = (entry(item, key, bool) for key in ("left_out", "no_picture"))
            table.append(TableRow(row, is_left_out, typed, no_picture))
    return tuple(row for row in table if row.forms)


def maths_in_table(items: Sequence[Table], maths: bool | None) -> set[str]:
    """The texts to read as maths. Forms that are amiss are left for their reader to refuse."""

    def texts(forms: Any) -> Iterator[str]:
        for form in forms if isinstance(forms, list) else ():
            match form:
                case {"kind": "text" | "word" | "maths", "name": str(name)}:
                    yield tidy(name[: 2 * MOST_CHARACTERS])

    return maths_cells((list(texts(item.get("forms"))) for item in items), maths)


def rows_in_use(items: Sequence[TableRow], *, piles: bool) -> tuple[Row, ...]:
    rows = tuple(row.forms for row in items if not row.is_left_out)
    halves = [row[0] for row in rows if row[0].side or not any(form.side for form in row)]
    if halves and (piles or any(form.side for row in rows for form in row)):
        text = (
            "In two piles, every item needs a question, then an answer. Add a second form to "
            f"{listed((form.label or form.name for form in halves), most=4)}."
        )
        raise DeckmakerError(Message(text, rows=(form.row for form in halves), mark="incomplete"))
    return rows


def _filled(identities: Sequence[str]) -> Iterator[str]:
    """An item that has no identity of its own gets one that no other has."""
    free, wanted = set(identities) - {""}, set(identities)
    new = (name for number in count(1) if (name := f"item-{number}") not in wanted)
    for identity in identities:
        yield identity if identity in free else next(new)
        free.discard(identity)


def _read_forms(
    records: Sequence[Table], piles: bool, row: str, place: str, find: FindFile, maths: Set[str]
) -> Iterable[Form]:
    if not 0 < len(records) <= _MOST_FORMS:
        raise DeckmakerError(f"An item has from 1 to {_MOST_FORMS} forms.")
    for record in records:
        refuse_unknown(record, _FORM_KEYS)
    filled = (r for r in records if r.get("kind") != "text" or tidy(entry(r, "name", str)))
    for position, record in enumerate(filled):
        is_answer = entry(record, "answer", bool) if "answer" in record else piles and position > 0
        yield replace(read_form(record, place, find, maths=maths), side=int(is_answer), row=row)


def read_form(record: Table, place: str, find: FindFile, *, maths: Container[str] = ()) -> Form:
    """Besides the kinds of a deck's JSON there is "text", which is read as a list's cell is."""
    is_typed = record.get("kind") == "text"
    name = tidy(entry(record, "name", str)) if is_typed else checked_record(record)["name"]
    if not name.strip() or len(name) > MOST_CHARACTERS:
        raise DeckmakerError(f"A name has from 1 to {MOST_CHARACTERS} characters.")
    if record["kind"] == "file":
        file = read_file(record, find)
        if framed := dict(entry(record, "framed", dict)):
            crop, is_guessed = str(framed.pop("crop", "")), bool(framed.pop("guessed", False))
            frame = replace(adjustment_from(framed), is_guessed=is_guessed)
            file = replace(file, framed=(crop, frame))
        return form_from_record(record, place, file)
    if spare := [key for key in _OF_A_FILE if key in record]:
        raise DeckmakerError(f'{name!r} has a {spare[0]}, which only kind = "file" takes.')
    return text_form(name, place, name in maths) if is_typed else form_from_record(record, place)


def given_deal_record(deck: Deck, file_name: str) -> Table:
    """A deck that someone gave is kept as its JSON has it."""
    return {"from_file": file_name, **_deck_values(deck)}


def deal_record(game: Game) -> Table:
    """Its items say which names belong together, and describe only the forms that no row has."""
    if not (deck := game.deck):
        return {}
    if game.stored.dealt_from is None:
        return given_deal_record(deck, f"{game.name}.json")
    record = {"made_from": game.stored.dealt_from, **_deck_values(deck)}
    if isinstance(game, ItemGame):
        own = {form.key for form in game.named_forms(game.item_rows)}
        record.pop("illustrations", None)
        record["items"] = [
            [_reference(key) if key in own else form for key, form in forms.items()]
            for forms in records_in(deck)
        ]
    return record


def read_deal(record: Table, kind: type[Game], options: Table, rows: Sequence[Row]) -> Deck:
    values = {key: value for key, value in record.items() if key not in ("made_from", "from_file")}
    head = {"format": FORMAT, "game": kind.name, "options": options}
    deck = Deck.from_json(json.dumps(values | head, default=str))
    if "from_file" in record or not issubclass(kind, ItemGame):
        return deck
    own = {form.key: form_record(form) for form in kind.named_forms(rows)}
    items = [_described(forms, own) for forms in entry(dict(deck.details), "items", list)]
    deck = replace(deck, details={**deck.details, "items": items})
    names = {name for forms in records_in(deck) for _, name in forms}
    printed = (name for card in deck.cards for name in (*card.symbols, *card.printed))
    lost = [name for name in printed if name and name not in names]
    # A broken deck has a fuller account coming, from its check.
    if lost and not check(deck).problems:
        raise _unknown_names(lost)
    return deck


def _deck_values(deck: Deck) -> Table:
    return {k: v for k, v in json.loads(deck.to_json()).items() if k not in _NOT_IN_A_DEAL}


def _reference(key: Key) -> str | Table:
    side, name = key
    return {"answer": name} if side else name


def _described(references: Any, own: dict[Key, Table]) -> Table:
    """An item as a deck's JSON has it."""
    if not isinstance(references, list) or not references:
        raise DeckmakerError("each of its items is a list of names.")
    forms = [_referred_form(reference, own) for reference in references]
    return {"id": forms[0]["name"], "forms": forms}


def _referred_form(reference: Any, own: dict[Key, Table]) -> Table:
    match reference:
        case {"kind": "word" | "maths" | "emoji" | "set"}:
            return checked_record(reference)
        case str(name) | {"answer": str(name)}:
            if (key := (int(isinstance(reference, dict)), name)) not in own:
                raise _unknown_names([name])
            return own[key]
    raise DeckmakerError(f"each of its items is a list of names, unlike {str(reference)[:80]}.")


def _unknown_names(names: Sequence[str]) -> DeckmakerError:
    return DeckmakerError(
        f"it has {listed(map(repr, dict.fromkeys(names)), most=5)}, which no item in use is "
        "called. Change a name wherever it appears, or delete [deal] to deal again."
    )
