"""Maps a sheet's columns to the slots, blanks and named elements of its templates.

Columns are matched by name. A built-in template also takes others, by what their cells hold.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property, lru_cache
from pathlib import Path

from deckmaker.deck import Card
from deckmaker.drawing.geometry import Matrix
from deckmaker.games.cards import Cards, built_in
from deckmaker.games.cards.column_names import colour_called, meaning
from deckmaker.games.cards.rows import Rows, read_rows
from deckmaker.games.cards.template import (
    Part,
    SlotStyle,
    Template,
    is_automatic,
    name_key,
    read_slot_name,
    unit_square,
)
from deckmaker.games.cards.text import TextElement
from deckmaker.games.cards.text_boxes import BoxText, box_text
from deckmaker.items.sources import names_a_picture
from deckmaker.lists.table import quoted
from deckmaker.messages import DeckmakerError, listed
from deckmaker.options.kinds import Colour
from deckmaker.typeset.twemoji import emoji_picture, letters

FRAME = "frame.fill"
_PAINTS = ("fill", "stroke")
_USUAL_ART = {"background", "bg", "frame", "border", "bleed", "card", "panel", "banner", "band"}
_LONGEST_NUMBER, _LONGEST_NAME = 3, 24
_FIGURE = re.compile(r"[^\w\s]?\d[\d.,' /]*[^\d]{0,8}")


@dataclass(frozen=True)
class SlotPlace:
    """A rectangle that is a slot, or a text box."""

    part: Part
    square: Matrix
    """From the unit square to the template's page."""
    columns: tuple[int, ...]
    """One for a rectangle, and one for each blank of a text box."""
    style: SlotStyle
    box: BoxText | None = None

    def text(self, card: Card) -> str:
        cells = [card.symbols[column] for column in self.columns]
        return self.box.filled(cells) if self.box else cells[0]


Piece = Part | SlotPlace | TextElement


class Binding:
    """Each template's pieces, from the bottom up, and what each column is for.

    `substitutes` gives a slot the number of a column with another name, or None to leave it empty.
    The `choosing` columns name templates, and so fill no slot.
    """

    def __init__(
        self,
        templates: Sequence[Template],
        columns: Sequence[str],
        substitutes: Mapping[str, int | None],
        choosing: Collection[int] = (),
        edition: int = 2,
    ) -> None:
        self.columns, self._choosing, self._edition = columns, {*choosing}, edition
        self.index = {name_key(name): n for n, name in enumerate(columns) if n not in choosing}
        shows = {key[:-5]: n for key, n in self.index.items() if key.endswith(".show")}
        shows = shows if edition > 1 else {}
        self.templates = templates = [one.revealing(shows) if shows else one for one in templates]
        self.shown_by = {
            part: [number for key, number in shows.items() if part.goes_by(key)]
            for one in templates
            for part in one.parts
        }
        """The columns, such as shield.show, that must all be on for a part to be printed."""
        self.index |= {name_key(slot): n for slot, n in substitutes.items() if n is not None}
        empty = {name_key(slot) for slot in substitutes} - self.index.keys()
        self._missing: list[str] = []
        self.boxes: list[TextElement] = []
        self._spare: dict[str, str] = {}
        """The rectangles that have names and no columns."""
        self.pieces = [
            [
                self._piece(part, one)
                for part in one.parts
                if empty.isdisjoint(map(name_key, part.names))
            ]
            for one in templates
        ]
        pieces = [piece for side in self.pieces for piece in side]
        self.texts = [piece for piece in pieces if isinstance(piece, TextElement)]
        self.in_slots = {
            n for piece in pieces if isinstance(piece, SlotPlace) for n in piece.columns
        }
        named = {name for one in templates for part in one.parts for name in part.keys}
        named |= {read_slot_name(name)[0] for name in named}
        self.paints: dict[int, tuple[str, str]] = {}
        """For a column such as frame.fill, the element's name and the paint."""
        for name, number in self.index.items():
            target, _, paint = name.rpartition(".")
            if paint in _PAINTS and target in named:
                self.paints[number] = target, paint

    def _piece(self, part: Part, template: Template) -> Piece:
        if part.element.tag == "text":
            text = TextElement(part, template, self._edition)
            missing = [name for name in text.blanks if name_key(name) not in self.index]
            self._missing += (f"{{{name}}} in {template.name}" for name in missing)
            if text.box and not missing and (text.blanks or not text.box.is_laid_out):
                self.boxes.append(text)
                box = box_text(text, text.box)
                text.is_plain &= box.is_as_drawn
                columns = tuple(self.index[name_key(name)] for name in text.blanks)
                return SlotPlace(part, box.square, columns, box.style, box)
            return text if text.blanks or text.is_plain else part
        readings = [(name, *read_slot_name(name, self.index)) for name in part.names]
        wanted = [r for r in readings if r[1] in self.index or not is_automatic(r[0])]
        if not wanted or not (square := unit_square(part.element)):
            return part
        for _, column, style in wanted:
            if column in self.index:
                return SlotPlace(
                    part, part.matrix @ square, (self.index[column],), style or SlotStyle()
                )
        name, column, style = wanted[0]
        if style and (style.type_size or style.bold or style.covers):
            self._missing.append(f"the slot {quoted(name)} in {template.name}")
        else:
            self._spare[column] = name
        return part

    def paints_of(self, part: Part) -> list[tuple[int, str]]:
        """Lists the columns that colour a part, each with its paint. A later one overrides."""
        own = [name for label in part.names for name in (name_key(label), read_slot_name(label)[0])]
        return [
            (number, paint)
            for name in (*part.keys, *own)
            for number, (target, paint) in self.paints.items()
            # Colouring a group does not fill in its outlines.
            if name == target and (name in own or part.style[paint] != "none")
        ]

    @property
    def printed_columns(self) -> set[int]:
        blanks = (self.index.get(name_key(name)) for one in self.texts for name in one.blanks)
        others = self._choosing.union(self.paints, *self.shown_by.values())
        return self.in_slots | {n for n in blanks if n is not None} | others

    def check(self, sheet: str) -> list[str]:
        """Refuses what must be a mistake, and returns warnings of what may be."""
        used = self.printed_columns
        unknown = [name for number, name in enumerate(self.columns) if number not in used]
        painted = {target for target, _ in self.paints.values()}
        painted |= {key for part, by in self.shown_by.items() if by for key in part.keys}
        spare = {k: name for k, name in self._spare.items() if k not in painted | _USUAL_ART}
        files = listed(template.name for template in self.templates)
        missing = list(self._missing)
        for column, name in spare.items():
            is_misspelt = get_close_matches(column, list(map(name_key, unknown)), cutoff=0.75)
            if is_misspelt:
                missing.append(f"the slot {quoted(name)}")
        has = f"Its columns are {listed(map(quoted, self.columns), most=20)}."
        if missing:
            raise DeckmakerError(
                f"{sheet} has no column for {listed(dict.fromkeys(missing))}. {has} "
                "Make the names agree, or add a column, which may be empty."
            )
        if not used:
            raise DeckmakerError(
                f"Nothing in {files} is named after a column of {sheet}. {has} Give a rectangle "
                "a column's name as its label or id, or type {Name} in a text."
            )
        warnings = []
        if unknown:
            warnings.append(
                f"{sheet}: no rectangle, {{blank}} or element in {files} goes with the column "
                f"{listed(map(quoted, unknown), 'or')}, so it is not printed."
            )
        if spare:
            warnings.append(
                f"{sheet} has no column for the rectangle "
                f"{listed(map(quoted, spare.values()), 'or')}, so it is printed as drawn. "
                "If it is art, take its name off, or give that to a group around it."
            )
        return warnings + self._text_warnings()

    def _text_warnings(self) -> list[str]:
        warnings, texts = [], (*self.texts, *self.boxes)
        if fonts := sorted({name for one in texts for name in one.missing_fonts}):
            warnings.append(
                f"The font {listed(map(quoted, fonts), 'or')} is not installed, so another is used."
            )
        if fancy := [quoted(one.text) for one in self.texts if not one.is_plain]:
            warnings.append(
                f"Text with a blank is set straight and in one solid colour: {listed(fancy)}."
            )
        if mixed := [quoted(" ".join(one.text.split())) for one in self.boxes if not one.is_plain]:
            warnings.append(
                "A text box is set in one font, size and solid colour, with no outline or "
                f"letter spacing: {listed(mixed)}."
            )
        return warnings


def likely_columns(templates: Sequence[Template]) -> set[str]:
    """Lists the keys of the columns that the templates' rectangles and blanks may ask for."""
    columns = set()
    for template in templates:
        for part in template.parts:
            if part.element.tag == "text":
                columns |= set(map(name_key, TextElement(part, template).blanks))
            elif not all(map(is_automatic, part.names)) and unit_square(part.element):
                columns |= {read_slot_name(name)[0] for name in part.names}
    return columns


def read_any_sheet(path: Path, game: Cards) -> Rows:
    """Reads a sheet for a built-in template."""
    wanted = {name_key(slot) for slots in _SLOTS.values() for slot in slots}
    return read_rows(path, game, wanted, is_any=True)


def suited_template(rows: Rows, edition: int) -> str:
    """Chooses the built-in template that suits the columns."""
    columns = filled_columns(rows)
    is_small = len(columns) <= len(_SLOTS["picture"]) and not any(c.has_prose for c in columns)
    if edition == 1:
        return "quiz" if is_quiz(rows) else "picture" if is_small else "game"
    if is_quiz(rows):
        placed = {*substitute_columns("quiz", rows).values()}
        slots = {*map(name_key, _SLOTS["quiz"])}
        fits = all(c.index in placed or name_key(c.name) in slots for c in columns)
        return "quiz" if fits and not any(c.meaning == "colour" for c in columns) else built_in.AUTO
    is_titled = all(c.meaning in (None, "name") and not c.has_figures for c in _words(columns))
    has_room = is_small and len(_pictures(columns)) == 1 and not _numbers(columns)
    return "picture" if has_room and is_titled and not colour_column(rows) else built_in.AUTO


def is_quiz(rows: Rows) -> bool:
    return {"question", "answer"} <= {name_key(column.name) for column in filled_columns(rows)}


def substitute_columns(template: str, rows: Rows) -> dict[str, int | None]:
    """Chooses a column, or None, for each built-in slot that has no column of its name."""
    slots = _SLOTS[template]
    free = [
        column
        for column in filled_columns(rows)
        if name_key(column.name) not in map(name_key, slots)
    ]
    found: dict[str, int | None] = {}
    for slot, preferred in slots.items():
        if name_key(slot) not in map(name_key, rows.columns):
            column = next(iter(preferred(free)), None)
            found[slot] = column.index if column else None
            free = [other for other in free if other is not column]
    return found


def substitute_notes(template: str, rows: Rows, found: Mapping[str, int | None]) -> Iterator[str]:
    """Tells the user which columns were chosen, and which slots stay empty."""
    filled = [f"{quoted(rows.columns[n])} as {slot}" for slot, n in found.items() if n is not None]
    if filled:
        yield (
            f"The {template} template prints {listed(filled)}. "
            "To choose otherwise, call a column by its slot's name."
        )
    if empty := [slot for slot, index in found.items() if index is None]:
        yield f"No column suits the {template} template's {listed(empty, 'or')}."


@dataclass(frozen=True)
class Column:
    index: int
    name: str
    cells: Sequence[str] = field(compare=False)
    """Those that are filled."""

    def mostly(self, holds: Callable[[str], object]) -> bool:
        return 2 * sum(map(bool, map(holds, self.cells))) > len(self.cells)

    @property
    def meaning(self) -> str | None:
        return meaning(self.name)

    @cached_property
    def has_pictures(self) -> bool:
        return self.mostly(_is_picture)

    @property
    def has_prose(self) -> bool:
        return self.mostly(_is_prose)

    @property
    def has_numbers(self) -> bool:
        """Whether all are short enough for a badge, as 12, +1, 2/3 and X are."""
        is_short = all(len(cell) <= _LONGEST_NUMBER + 1 for cell in self.cells)
        return is_short and (self.meaning == "cost" or any(map(_is_number, self.cells)))

    @property
    def has_figures(self) -> bool:
        """Whether they are numbers of any length, perhaps with a unit."""
        return self.has_numbers or self.mostly(_FIGURE.fullmatch)


def _columns(rows: Rows) -> Iterator[Column]:
    for index, name in enumerate(rows.columns):
        if cells := [card.symbols[index] for card in rows.cards if card.symbols[index]]:
            yield Column(index, name, cells)


def filled_columns(rows: Rows) -> list[Column]:
    return [column for column in _columns(rows) if not styles_an_element(column.name)]


def styles_an_element(column: str) -> bool:
    return name_key(column).endswith(tuple(f".{what}" for what in (*_PAINTS, "show")))


def colour_column(rows: Rows) -> Column | None:
    """The column that gives each card its colour."""
    columns = list(_columns(rows))
    frames = [column for column in columns if name_key(column.name) == FRAME]
    named = (c for c in columns if c.meaning == "colour" and c.mostly(cell_shade))
    return next(iter([*frames, *named]), None)


def cell_shade(cell: str) -> str | None:
    with suppress(DeckmakerError):
        return colour_called(cell) or Colour().read(cell)
    return None


@lru_cache(maxsize=4096)
def _is_picture(cell: str) -> bool:
    return names_a_picture(cell) or (len(letters(cell)) == 1 and emoji_picture(cell) is not None)


def _is_number(cell: str) -> bool:
    return len(cell) <= _LONGEST_NUMBER and any(map(str.isdecimal, cell))


def _is_prose(cell: str) -> bool:
    return len(cell) > _LONGEST_NAME


def _is_row_numbers(column: Column) -> bool:
    cells = list(dict.fromkeys(column.cells))
    return column.index == 0 and cells == [str(n + 1) for n in range(len(cells))]


def _pictures(columns: Sequence[Column]) -> list[Column]:
    return [column for column in columns if column.has_pictures]


def _numbers(columns: Sequence[Column]) -> list[Column]:
    return sorted((column for column in columns if column.mostly(_is_number)), key=_is_row_numbers)


def _words(columns: Sequence[Column]) -> list[Column]:
    others = _pictures(columns) + _numbers(columns)
    return [column for column in columns if column not in others]


def _longest(columns: Sequence[Column]) -> list[Column]:
    return sorted(_words(columns), key=lambda column: -sum(map(len, column.cells)))


def _short(columns: Sequence[Column]) -> list[Column]:
    return [column for column in _words(columns) if not column.has_prose]


def _names(columns: Sequence[Column]) -> list[Column]:
    return [*_short(columns), *_words(columns)]


def _any(columns: Sequence[Column]) -> list[Column]:
    return [*_words(columns), *columns]


def _art(columns: Sequence[Column]) -> list[Column]:
    return [*_pictures(columns), *reversed(columns)]


_SLOTS: Mapping[str, Mapping[str, Callable[[Sequence[Column]], list[Column]]]] = {
    "picture": {"Picture": _art, "Title": _any},
    "game": {"Art": _pictures, "Cost": _numbers, "Name": _names, "Rules": _longest, "Type": _short},
    "quiz": {
        "Picture": _pictures,
        "Question": _longest,
        "Answer": _any,
        "Topic": _short,
        "Fact": _longest,
    },
}
"""Each template's slots, in the order in which they choose, with the columns that each prefers."""
