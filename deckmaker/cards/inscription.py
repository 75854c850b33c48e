"""The words on a back, set as one block: title, dedication, subtitle and badge."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from deckmaker.drawing.geometry import at, circle, rectangle
from deckmaker.drawing.graphics import Graphic, Placed, Shape, Sketch, Style, placements
from deckmaker.errors import DeckmakerError
from deckmaker.items.plates import EM
from deckmaker.typeset.boxes import Box, column, label, row
from deckmaker.typeset.fitting import fit_text
from deckmaker.typeset.lettering import lettered_width
from deckmaker.typeset.prose import Type
from deckmaker.units import Size

_TITLE, _DEDICATION, _SUBTITLE, _BADGE = 11, 5.4, 4, 12


class Inscription(NamedTuple):
    """From top to bottom. Any may be empty."""

    title: str = ""
    dedication: str = ""
    subtitle: str = ""
    badge: str = ""


class _Dedication(Sketch):
    """Type of `EM` units, whose printed size can be found on a finished page."""


def block(words: Inscription, ink: str, width: float) -> Box:
    """The words one under another, at most that wide, for a title of 11 units to the em."""
    parts = []
    if words.title:
        type_ = Type(_TITLE, ink, bold=True, leading=1.2, align=0.5)
        parts.append(_even_lines(words.title, type_, Size(width, 42), _TITLE / 2))
    if words.title and words.dedication:
        parts.append(_flourish(ink))
    if words.dedication:
        parts.append(_dedication(words.dedication, ink, width))
    if words.subtitle:
        parts.append(label(words.subtitle, _SUBTITLE, "bold", ink).within(width))
    if words.badge:
        parts.append(label(words.badge, _BADGE, "bold", ink))
    return column(*parts, gap=1.4, align=0.5)


def dedication_size(graphics: Iterable[Graphic]) -> float:
    """The em of the smallest dedication among the graphics; infinite if there is none."""
    found = (p.matrix.scale for p in placements(graphics) if isinstance(p.art, _Dedication))
    return EM * min(found, default=math.inf)


def _dedication(text: str, ink: str, width: float) -> Box:
    scale, type_ = _DEDICATION / EM, Type(EM, ink, leading=1.2, align=0.5)
    lines = _even_lines(text, type_, Size(width / scale, math.inf), EM)
    # Artwork is cut off at its box, and some scripts reach well beyond their lines.
    art = _Dedication((lines.at(EM, EM),), lines.width + 2 * EM, lines.height + 2 * EM)
    return Box(lines.width, lines.height, (Placed(art, at(-EM, -EM)),)).scaled(scale)


def _even_lines(text: str, type_: Type, room: Size, least_size: float) -> Box:
    """Lines of about equal length, in a box no wider than they need."""
    style: Style = "bold" if type_.bold else "regular"
    longest = max(lettered_width(word, type_.size, style) for word in text.split())
    if not longest:
        raise DeckmakerError(f"{text!r} has nothing to print. Remove it.")
    width = min(room.width, lettered_width(text, type_.size, style) + 0.1 * type_.size)
    box = fit_text(text, Size(width, room.height), type_, least_size).box
    while (width := 0.94 * width) > longest and box.height + type_.size < room.height:
        narrower = fit_text(text, Size(width, math.inf), type_, type_.size).box
        if narrower.height > box.height + 1e-6:
            break
        box = narrower
    return box


def _flourish(ink: str) -> Box:
    stroke = Box(8, 0.3, (Shape(rectangle(0, 0, 8, 0.3), ink),))
    dot = Box(1.4, 1.4, (Shape(circle(0.7, 0.7, 0.7), ink),))
    return row(stroke, dot, stroke, gap=1.2)
