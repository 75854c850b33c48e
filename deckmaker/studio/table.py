"""The page's table of items becomes rows of forms."""

from dataclasses import replace
from typing import Any

from deckmaker.items.icon_sets import icon_set_names
from deckmaker.items.item import ROW_ID, Form, Row, picture_form
from deckmaker.items.records import as_recorded, set_form
from deckmaker.items.sources import text_form
from deckmaker.lists.reading import MOST_CHARACTERS
from deckmaker.lists.table import tidy
from deckmaker.messages import DeckmakerError, listed, tag
from deckmaker.options.kinds import Choice
from deckmaker.pictures.finding import picture_file
from deckmaker.studio.sent import field
from deckmaker.studio.uploads import Uploads

Rows = tuple[Row, ...]

MOST_ITEMS, MOST_FORMS = 2000, 40


def table_rows(items: list[Any], *, piles: bool, maths: bool) -> Rows:
    """Those that are not left out or blank. With `piles`, a first form asks and the rest answer.

    pages/store.js describes an item.
    """
    if len(items) > MOST_ITEMS:
        raise DeckmakerError(f"A deck takes at most {MOST_ITEMS:,} items.")
    used = (pair for pair in enumerate(items, 1) if not field(pair[1], "leftOut", bool))
    rows = [row for n, item in used if (row := _row(item, n, piles=piles, maths=maths))]
    halves = [row[0] for row in rows if row[0].side or not any(form.side for form in row)]
    if piles and halves:
        raise DeckmakerError(
            "In two piles, every item needs a question and an answer. Add a second form to "
            f"{listed((form.label for form in halves), most=4)}."
            + tag((form.row for form in halves), "incomplete")
        )
    return tuple(rows)


def left_out_rows(items: list[Any], *, piles: bool, maths: bool) -> tuple[tuple[int, Row], ...]:
    """Each after its position among the rows that are not blank."""
    filled = (item for item in items if not all(map(_is_blank, field(item, "forms", list))))
    return tuple(
        (position, _row(item, position + 1, piles=piles, maths=maths))
        for position, item in enumerate(filled)
        if field(item, "leftOut", bool)
    )


def _row(item: Any, number: int, *, piles: bool, maths: bool) -> Row:
    if not ROW_ID.fullmatch(row := field(item, "id", str)):
        raise DeckmakerError(f"Item {number} has no identity.")
    cells = [cell for cell in field(item, "forms", list)[:MOST_FORMS] if not _is_blank(cell)]
    sides = [piles and cell.get("answer", at > 0) for at, cell in enumerate(cells)]
    forms = (sent_form(cell, f"item {number}", row, maths) for cell in cells)
    return tuple(replace(f, side=int(bool(s))) for f, s in zip(forms, sides, strict=True))


def sent_form(cell: Any, place: str, row: str = "", maths: bool = False) -> Form:
    """No path is taken from the browser: text is never a file's name."""
    try:
        return replace(_form(cell, place, maths), row=row)
    except DeckmakerError as error:
        raise DeckmakerError(error.message + tag([row], "faulty")) from None


def text_cell(form: Form) -> dict[str, Any]:
    """A word, a formula or an emoji, as the page keeps it."""
    if form.is_illustration:
        return {"kind": "emoji", "name": form.name, "label": form.label}
    return {"kind": "text", "text": form.name}


def _is_blank(cell: Any) -> bool:
    return field(cell, "kind", str) == "text" and not tidy(field(cell, "text", str))


def _form(cell: Any, place: str, maths: bool) -> Form:
    kind, name = (
        Choice("text", "emoji", "set", "file").read(field(cell, "kind", str)),
        field(cell, "name", str),
    )
    if kind == "set":
        return set_form({"name": name, "set": Choice(*icon_set_names()).read(cell.get("set"))})
    if kind == "emoji":
        label = tidy(field(cell, "label", str)) or None
        return as_recorded(text_form(name[:MOST_CHARACTERS], place), {**cell, "label": label})
    if kind == "file":
        file = picture_file(Uploads.of_app().path(cell.get("token")))
        record = {**cell, "label": field(cell, "label", str).strip() or None}
        return as_recorded(picture_form(file, place, name), record)
    if len(text := tidy(field(cell, "text", str))) > MOST_CHARACTERS:
        raise DeckmakerError(f"{place.capitalize()} is over {MOST_CHARACTERS} characters long.")
    return text_form(text, place, maths)
