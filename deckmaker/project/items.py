"""A project's table of items, to and from the manifest's records."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from deckmaker.deck import Deck, repeated
from deckmaker.games.game import Game
from deckmaker.games.item_game import ItemGame
from deckmaker.items.icon_sets import built_in_items
from deckmaker.items.item import ROW_ID, Form, Item, Row, picture_form, word_form
from deckmaker.items.records import as_recorded, checked_record, form_record, records_in, set_form
from deckmaker.items.sources import formula_form, named_sets, read_items, text_form
from deckmaker.lists.reading import MOST_CHARACTERS
from deckmaker.messages import DeckmakerError, counted
from deckmaker.pictures import Treatment
from deckmaker.pictures.adjustment import adjustment_from, adjustment_record
from deckmaker.pictures.finding import PictureFile
from deckmaker.pictures.reading import read_pictures
from deckmaker.progress import Progress
from deckmaker.project.manifest import Table, entry, refuse_unknown, within
from deckmaker.project.store import Store
from deckmaker.project.unpacking import Unpacked

LeftOut = tuple[tuple[int, Row], ...]

_MOST_ITEMS, _MOST_FORMS = 5_000, 200
_FORM_KEYS = ("name", "kind", "set", "file", "label", "adjust", "framed", "answer", "picture")


def rows_of(game: Game, dealt: Sequence[Item] | None) -> list[Row]:
    """The user's own items, dealt or not, and those of the sets that they chose."""
    if not isinstance(game, ItemGame):
        return []
    own, sets = read_items(game).items, named_sets(game)
    rows = list(game.rows or (item.forms for item in own))
    if dealt is None:
        return [*rows, *(item.forms for item in built_in_items(sets, own))]
    if game.deck and not game.rows and game.enclosed is None:
        rows = _as_dealt(game.deck, dealt)
    elif not game.deck or sets:
        offered = {item.forms[0] for item in built_in_items(sets, own)}
        rows += [item.forms[:1] for item in dealt if item.forms[0] in offered]
    treatment = game.look().treatment
    return [tuple(_with_frame(form, treatment) for form in row) for row in rows]


def _as_dealt(deck: Deck, dealt: Sequence[Item]) -> list[Row]:
    """A given deck knows which forms belong together, where its game may not care."""
    forms = {form.key: form for item in dealt for form in item.forms}
    rows = [tuple(forms.pop(k) for k in keys if k in forms) for keys in records_in(deck)]
    rows += [tuple(form for form in item.forms if form.key in forms) for item in dealt]
    return list(filter(None, rows))


def _with_frame(form: Form, treatment: Treatment) -> Form:
    """Another version might find the faces elsewhere."""
    file = form.content
    if not isinstance(file, PictureFile) or not treatment.crop:
        return form
    if file.adjustment_for(treatment.crop).sets_frame:
        return form
    (picture,) = read_pictures([file], treatment)
    framed = (treatment.crop, replace(picture.framing, turns=0)) if picture.framing else None
    return replace(form, content=replace(file, framed=framed))


def whole_table(rows: Sequence[Row], left_out: LeftOut) -> list[tuple[Row, bool]]:
    """Every row in its place, with whether it is left out."""
    table = [(row, False) for row in rows]
    for position, row in sorted(left_out, key=lambda pair: pair[0]):
        table.insert(position, (row, True))
    return [(row, is_off) for row, is_off in table if row]


def item_records(
    rows: Sequence[Row], left_out: LeftOut, store: Store, progress: Progress
) -> list[Table]:
    done, total = count(1), sum(map(len, rows)) + sum(len(row) for _, row in left_out)

    def record(form: Form) -> Table:
        progress("Saving", next(done) / total)
        if not isinstance(file := form.content, PictureFile):
            return form_record(form)
        framed = file.framed and {"crop": file.framed[0], **adjustment_record(file.framed[1])}
        return form_record(form) | {"file": store.picture(file), "framed": framed}

    table = whole_table(rows, left_out)
    return [
        {"id": identity, "left_out": is_off or None, "forms": list(map(record, row))}
        for identity, (row, is_off) in zip(
            _filled([r[0].row for r, _ in table]), table, strict=True
        )
    ]


def read_rows(records: Sequence[Any], files: Unpacked) -> tuple[tuple[Row, ...], LeftOut]:
    if len(records) > _MOST_ITEMS:
        raise DeckmakerError(f"a project holds at most {counted(_MOST_ITEMS, 'item')}.")
    table = []
    for number, record in enumerate(records, 1):
        with within(f"item {number}"):
            table.append(_row(record, f"item {number}", files))
    identities = [record.get("id", "") for record in records]
    with within("[[items]]"):
        if twice := repeated(list(filter(None, identities))):
            raise DeckmakerError(f"two items have the id {twice[0]!r}. Change or delete one id.")
    rows = [
        (tuple(replace(form, row=identity) for form in row), is_off)
        for identity, (row, is_off) in zip(_filled(identities), table, strict=True)
    ]
    used = tuple(row for row, is_off in rows if not is_off)
    if any(form.side for row in used for form in row):
        for row in (row for row in used if row[0].side or not any(form.side for form in row)):
            with within(row[0].place):
                raise DeckmakerError("other items are pairs, so give a question, then an answer.")
    return used, tuple((position, row) for position, (row, is_off) in enumerate(rows) if is_off)


def _filled(identities: Sequence[str]) -> Iterator[str]:
    """An item that has no identity of its own gets one that no other has."""
    free, wanted = set(identities) - {""}, set(identities)
    new = (name for number in count(1) if (name := f"item-{number}") not in wanted)
    for identity in identities:
        yield identity if identity in free else next(new)
        free.discard(identity)


def _row(record: Any, place: str, files: Unpacked) -> tuple[Row, bool]:
    refuse_unknown(record, ("id", "left_out", "forms"))
    if "id" in record and not ROW_ID.fullmatch(entry(record, "id", str)):
        raise DeckmakerError("an id is up to 40 letters, digits and hyphens.")
    if not 0 < len(forms := entry(record, "forms", list)) <= _MOST_FORMS:
        raise DeckmakerError(f"it needs from 1 to {_MOST_FORMS} forms.")
    for form in forms:
        refuse_unknown(form, _FORM_KEYS)
    row = (replace(_form(f, place, files), side=int(entry(f, "answer", bool))) for f in forms)
    return tuple(row), entry(record, "left_out", bool)


def _form(record: Table, place: str, files: Unpacked) -> Form:
    name, kind = checked_record(record)["name"], record["kind"]
    if not name.strip() or len(name) > MOST_CHARACTERS:
        raise DeckmakerError(f"a name has from 1 to {MOST_CHARACTERS} characters.")
    if kind == "file":
        file = files.picture(record["file"])
        if framed := dict(entry(record, "framed", dict)):
            file = replace(file, framed=(str(framed.pop("crop", "")), adjustment_from(framed)))
        return as_recorded(picture_form(file, place, name), record)
    if spare := [key for key in ("file", "framed") if key in record]:
        raise DeckmakerError(f'{name!r} has a {spare[0]}, which only kind = "file" takes.')
    if kind == "set":
        return set_form(record)
    if kind == "emoji":
        return as_recorded(text_form(name, place), record)
    word = word_form(name, place, record.get("picture", ""))
    return (kind == "maths" and formula_form(name, place)) or word
