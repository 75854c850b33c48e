"""Designs cards for a sheet that has no template, with a place for every column.

Each card gets an SVG template, which those with the same colour and the same cells filled share.
"""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from itertools import cycle
from textwrap import wrap

from deckmaker.deck import Card
from deckmaker.drawing.graphics import BLACK, WHITE
from deckmaker.drawing.ink import ink_on, lightness, mixed
from deckmaker.games.cards.built_in import SIZE
from deckmaker.games.cards.column_mapping import (
    Column,
    cell_shade,
    colour_column,
    filled_columns,
)
from deckmaker.games.cards.rows import Rows
from deckmaker.games.cards.template import name_key
from deckmaker.grouping import evenly, in_batches
from deckmaker.messages import DeckmakerError, advice

_PALETTE = ["#23629e", "#b5432e", "#36784a", "#65449b", "#b9770e", "#1f7a8c", "#b03a72"]
_PALETTE += ["#55606e", "#7a5436", "#6f7f1e", "#2b3577", "#7d2335"]
_DARK, _PAPER, _GOLD = "#1c1a24", "#fdf9ef", "#f6d77a"
_PHOTO = re.compile(r"\.(jpe?g|jfif|hei[cf])$", re.IGNORECASE)

_WIDTH, _HEIGHT = SIZE
_LEFT, _INNER, _BOTTOM = 6.5, 50.5, 83.0
_MIDDLE = _WIDTH / 2
_ART, _LEAST_ART, _ART_STEP = 34, 14, 5
_TYPE, _ICONS, _BADGE, _LABEL = 6.4, 9, 11.5, 3
_BADGES_IN_A_ROW, _LONGEST_LABEL, _FEWEST_TRUMPS, _LONGEST_TABLE = 5, 12, 4, 7
_LINE, _LETTERS_IN_A_LINE = 3.9, 33
_SMALL, _LETTER = 2.15, 0.55
"""The size of a label, and the width of its letters as a share of that."""


@dataclass(frozen=True)
class _Roles:
    """Where each column goes. The first three hold one column at most."""

    name: list[Column]
    cost: list[Column]
    type: list[Column]
    pictures: list[Column]
    badges: list[Column]
    table: list[Column]
    texts: list[Column]

    def filled_on(self, card: Card) -> "_Roles":
        return _Roles(*([c for c in role if card.symbols[c.index]] for role in vars(self).values()))


def _roles(rows: Rows) -> _Roles:
    colour = colour_column(rows)
    # A colour's name is worth reading, above all in black ink. Its code is not.
    free = [c for c in filled_columns(rows) if c != colour or c.mostly(str.isalpha)]

    def take(columns: Iterable[Column], most: int | None = None) -> list[Column]:
        taken = [*dict.fromkeys(columns)][:most]
        free[:] = (column for column in free if column not in taken)
        return taken

    def called(*meanings: str) -> list[Column]:
        return [column for meaning in meanings for column in free if column.meaning == meaning]

    def short_words() -> list[Column]:
        others = called("rules", "flavour", "colour", "cost")
        return [c for c in free if not (c.has_prose or c.has_figures or c in others)]

    pictures = take(c for c in (*called("art"), *free) if c.has_pictures)
    asked = take(c for c in free if name_key(c.name) == "question")
    name = take(called("name"), 1)
    kind = take(called("type"), 1)
    name = name or take(short_words(), 0 if asked else 1)
    kind = kind or take([*called("colour"), *(c for c in short_words() if _repeats(c))], 1)
    texts = take([*called("rules"), *(c for c in free if c.has_prose), *called("flavour")])
    texts.sort(key=lambda column: (column.meaning == "flavour", column.index))
    texts = asked + texts
    costs = [column for column in called("cost") if column.has_numbers]
    if pictures and not costs and sum(c.has_figures for c in free) >= _FEWEST_TRUMPS:
        return _Roles(name, [], kind, pictures, [], free, texts)
    cost = take(costs, 1)
    numbers = [column for column in free if column.has_numbers]
    short = [column for column in numbers if len(column.name) <= _LONGEST_LABEL]
    # If most numbers need the table, the others stay with them.
    badges = take(short if 2 * len(short) >= len(numbers) else [], 2 * _BADGES_IN_A_ROW)
    return _Roles(name, cost, kind, pictures, badges, free, texts)


def _repeats(column: Column) -> bool:
    return 2 * len({*column.cells}) <= len(column.cells) and len({*column.cells}) <= len(_PALETTE)


def type_colours(rows: Rows) -> dict[int, str]:
    """Each card's colour by its number: the sheet's own, or else one for each type."""
    kinds, own = _roles(rows).type, colour_column(rows)
    types = [card.symbols[kinds[0].index] if kinds else "" for card in rows.cards]
    # "Creature - Elf" is a creature.
    types = [re.split(r" [-–—] |[:,(]", name)[0].strip().casefold() for name in types]
    usual = dict(zip(dict.fromkeys(types), cycle(_PALETTE)))
    return {
        card.number: (own and cell_shade(card.symbols[own.index])) or usual[name]
        for card, name in zip(rows.cards, types, strict=True)
    }


def designs(rows: Rows, is_outline: bool) -> dict[int, str]:
    """The SVG of each card, by its number."""
    roles, colours = _roles(rows), type_colours(rows)
    return {
        card.number: _Design(card, roles.filled_on(card), colours[card.number], is_outline).svg()
        for card in rows.cards
    }


def slot_columns(rows: Rows) -> dict[str, int | None]:
    """The column of each slot. Slots go by number, since a column's name may be anything."""
    return {f"column{n}": n for n in range(len(rows.columns))}


class _Design:
    """One card, laid out from the top down, in millimetres."""

    def __init__(self, card: Card, roles: _Roles, colour: str, is_outline: bool) -> None:
        self._card, self._roles, self._is_outline = card, roles, is_outline
        self._colour = colour
        self._deep = mixed(colour, _DARK, 0.65 if lightness(colour) > 0.55 else 0.4)
        self._pale = mixed(colour, WHITE, 0.8)
        self._shapes: list[str] = []
        self._words: list[str] = []

    def svg(self) -> str:
        if not self._is_outline:
            self._box(-3, -3, _WIDTH + 6, _HEIGHT + 6, 0, self._deep)
        self._box(2.6, 2.6, _WIDTH - 5.2, _HEIGHT - 5.2, 2.8, self._colour)
        roles = self._roles
        is_bare = not (roles.pictures or roles.texts or roles.table)
        top = 15.0 if roles.cost or (roles.name and not is_bare) else 4.5
        self._box(4.5, top, _WIDTH - 9, _HEIGHT - 4.5 - top, 1.6, _PAPER)
        if is_bare and roles.name:
            self._slot(roles.name[0], _LEFT, 28, _INNER, 28, "22pt bold", self._deep)
        elif roles.name:
            left, ink = 17.5 if roles.cost else _LEFT, ink_on(self._colour)
            self._slot(roles.name[0], left, 4.2, _LEFT + _INNER - left, 9.4, "13pt bold", ink)
        self._body(top + 2)
        for column in roles.cost:
            self._box(4.5, 3.7, 11.4, 10.2, 2.4, _GOLD)
            self._slot(column, 5.2, 3.8, 10, 7.4, "16pt bold", _DARK)
            self._label(column, 10.2, 12.8, 10, _SMALL)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}mm" height="{_HEIGHT}mm" '
            f'viewBox="0 0 {_WIDTH} {_HEIGHT}">{"".join(self._shapes + self._words)}</svg>'
        )

    def _body(self, y: float) -> None:
        """The art gives way to the text, and whichever is alone takes all the room."""
        roles = self._roles
        art, icons = roles.pictures[:1], roles.pictures[1:]
        label = _SMALL * _LETTER * max((len(column.name) for column in roles.badges), default=0)
        badges = _in_rows(roles.badges, min(_BADGES_IN_A_ROW, int((_INNER + 1) / (label + 2))))
        table = _in_rows(roles.table, 1 if len(roles.table) <= _LONGEST_TABLE else 2)
        room = _BOTTOM - y - _TYPE * len(roles.type) - _ICONS * bool(icons) - _BADGE * len(badges)
        needs = [self._height_of(column) for column in roles.texts]
        spare = room - sum(needs) - _LEAST_ART * len(art)
        row = min(max(spare / max(len(table), 1), 3.8), 5.2 if needs else 6.4)
        room -= row * len(table)
        if room < _LEAST_ART * len(art) - 0.01:
            raise DeckmakerError(
                "The sheet has more columns than a card has room for. Hide or delete some, or "
                + advice("give a --template of your own.")
            )
        if art:
            steps = max(0, math.ceil((_ART + sum(needs) + 1 - room) / _ART_STEP))
            height = max(_ART - _ART_STEP * steps if needs else room - 1, _LEAST_ART)
            self._art(art[0], y, height)
            y, room = y + height + 1, room - height - 1
        for column in roles.type:
            self._box(_LEFT, y, _INNER, _TYPE - 1.2, 1.2, self._deep)
            self._slot(column, _LEFT + 1, y + 0.2, _INNER - 2, _TYPE - 1.6, "8.5pt bold", WHITE)
            y += _TYPE
        for number, column in enumerate(icons):
            width = _INNER / len(icons)
            self._slot(column, _LEFT + number * width, y, width - 0.5, _ICONS - 1, "9pt", _DARK)
        y += _ICONS * bool(icons)
        size = "9pt" if art else "12pt"
        for column, need in zip(roles.texts, needs, strict=True):
            height = max(room * need / sum(needs), 1)
            self._text(column, y, height, size)
            y += height
        for columns in table:
            self._table_row(columns, y + 0.7, row)
            y += row
        for number, columns in enumerate(badges):
            self._badges(columns, _BOTTOM - _BADGE * (len(badges) - number) + 1)

    def _height_of(self, text: Column) -> float:
        """A guess at the room that a text needs. If it is too little, the type shrinks."""
        paragraphs = self._card.symbols[text.index].split("\n")
        lines = sum(len(wrap(each, _LETTERS_IN_A_LINE)) or 1 for each in paragraphs)
        return _LINE * lines + 1 + _LABEL * self._is_labelled(text)

    def _is_labelled(self, text: Column) -> bool:
        return text.meaning not in ("rules", "flavour") and len(self._roles.texts) > 1

    def _text(self, column: Column, y: float, height: float, size: str) -> None:
        style, ink = ("8pt italic", self._deep) if column.meaning == "flavour" else (size, _DARK)
        if self._is_labelled(column):
            self._label(column, _MIDDLE, y + _LABEL - 0.3, _INNER, _SMALL)
            y, height, style = y + _LABEL, max(height - _LABEL, 1), f"{style} top"
        self._slot(column, _LEFT + 0.5, y, _INNER - 1, height, style, ink)

    def _art(self, column: Column, y: float, height: float) -> None:
        if _PHOTO.search(self._card.symbols[column.index]):
            self._slot(column, _LEFT, y, _INNER, height, "cover", _DARK)
            return
        self._box(_LEFT, y, _INNER, height, 1.2, self._pale)
        side = min(height, _INNER)
        for share, white in () if self._is_outline else ((0.94, 0.35), (0.76, 0.7)):
            across, glow = share * side, mixed(self._pale, WHITE, white)
            self._box(_MIDDLE - across / 2, y + (height - across) / 2, across, across, side, glow)
        margin = 1 if "." in self._card.symbols[column.index] else 0.14 * side
        inside = (_LEFT + margin, y + margin, _INNER - 2 * margin, height - 2 * margin)
        self._slot(column, *inside, "bold", _DARK)

    def _table_row(self, columns: Sequence[Column], y: float, height: float) -> None:
        width, height = (_INNER + 1) / len(columns) - 1, height - 0.7
        for number, column in enumerate(columns):
            x = _LEFT + number * (width + 1)
            label = min(2.6 * _LETTER * len(column.name) + 3, 0.62 * width)
            self._box(x, y, width, height, 1.2, self._pale)
            self._label(column, x + 1.5, y + height / 2 + 0.9, label - 2, 2.6, "start")
            self._slot(column, x + label, y, width - label - 1.5, height, "10pt bold right", _DARK)

    def _badges(self, columns: Sequence[Column], y: float) -> None:
        pitch = min((_INNER + 1) / len(columns), 17)
        for number, column in enumerate(columns):
            x, width = _MIDDLE + (number - (len(columns) - 1) / 2) * pitch, pitch - 1
            self._box(x - width / 2, y, width, 10.2, 1.8, self._pale)
            self._slot(column, x - width / 2 + 0.5, y + 0.2, width - 1, 7, "15pt bold", self._deep)
            self._label(column, x, y + 9, width - 1, _SMALL)

    def _box(self, x: float, y: float, width: float, height: float, bend: float, fill: str) -> None:
        pen = f'fill="{WHITE}" stroke="{BLACK}" stroke-width="0.25"'
        paint = pen if self._is_outline else f'fill="{fill}"'
        self._shapes.append(f'<rect {_place(x, y, width, height)} rx="{bend:.2f}" {paint}/>')

    def _slot(
        self, column: Column, x: float, y: float, width: float, height: float, style: str, ink: str
    ) -> None:
        self._words.append(
            f'<rect id="column{column.index} {style}" {_place(x, y, width, height)} '
            f'fill="{BLACK if self._is_outline else ink}"/>'
        )

    def _label(
        self, column: Column, x: float, y: float, room: float, size: float, anchor: str = "middle"
    ) -> None:
        # Braces would make a blank of it.
        words = " ".join(re.sub("[_{}]", " ", column.name).split())
        words = words[:1].upper() + words[1:]
        size = min(size, room / (_LETTER * len(words) + 0.1))
        self._words.append(
            f'<text x="{x:.2f}" y="{y:.2f}" font-size="{size:.2f}" font-weight="bold" '
            f'text-anchor="{anchor}" fill="{BLACK if self._is_outline else self._deep}">'
            f"{escape(words)}</text>"
        )


def _place(x: float, y: float, width: float, height: float) -> str:
    return f'x="{x:.2f}" y="{y:.2f}" width="{width:.2f}" height="{height:.2f}"'


def _in_rows(columns: Sequence[Column], most: int) -> list[Sequence[Column]]:
    """Splits them into as few rows as will do, of much the same length."""
    return in_batches(columns, evenly(len(columns), most))
