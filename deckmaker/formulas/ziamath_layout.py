"""Sets the rest of LaTeX with ziamath, in the bold sans-serif letters of its font."""

import threading
from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase, digits
from xml.etree import ElementTree

import regex
import ziamath
from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path
from latex2mathml.converter import convert

from deckmaker.drawing.geometry import Path, Point, Step, at, joined, rectangle
from deckmaker.formulas.tree import check_depth
from deckmaker.messages import DeckmakerError

_SIZE = 100
_LARGEST = 30
"""In ems, either way."""
_GREAT_LENGTH = regex.compile(r"(?<![.\d])\d{3,}[.\d]*\s*[a-z]{2}$")
_WRAPPERS = 3
"""Levels of MathML around even a single letter."""
_BOLD_SANS = {
    ord(character): first + n
    for first, characters in ((0x1D5D4, ascii_uppercase + ascii_lowercase), (0x1D7EC, digits))
    for n, character in enumerate(characters)
}
_ONE_AT_A_TIME = threading.Lock()
"""ziamath's settings and font are shared by the whole process."""


@lru_cache(maxsize=128)
def set_latex(source: str) -> tuple[Path, float]:
    """The outlines and their width, in ems."""
    with _ONE_AT_A_TIME:
        try:
            svg = _svg(source)
        except DeckmakerError:
            raise
        except Exception:  # Neither library has an error of its own for bad input.
            raise DeckmakerError("its LaTeX is incomplete or out of order") from None
    ink = joined(map(_outline, svg.iter())).transformed(at(0, 0, scale=1 / _SIZE))
    if not ink.steps:
        raise DeckmakerError("it has nothing to print")
    left, top, right, bottom = ink.bounds
    if max(right - left, bottom - top) > _LARGEST:
        raise DeckmakerError("it is too large for a card")
    return ink.transformed(at(0.05 - left, -0.07)), right - left + 0.1


def _svg(source: str) -> ElementTree.Element:
    if macro := regex.search(r"\\(?:(?:re)?new[a-z]+|def|let)\b", source):
        raise DeckmakerError(f"{macro[0]} cannot be used in a cell")
    mathml = ElementTree.fromstring(regex.sub(r" xmlns=\S+", "", convert(source, display="block")))
    # ziamath's work doubles with each level, and it builds tall brackets piece by piece.
    check_depth(_depth(mathml) - _WRAPPERS)
    for element in mathml.iter():
        if any(_GREAT_LENGTH.search(value) for value in element.attrib.values()):
            raise DeckmakerError("it is too large for a card")
        text = element.text or ""
        if unknown := regex.search(r"\\[a-zA-Z]+|\\\S", text):
            raise DeckmakerError(f"{unknown[0]} is not a LaTeX command that deckmaker knows")
        if element.tag == "msub" and element[0].text == "lim":
            element.tag = "munder"
        if "mathvariant" not in element.attrib:
            element.text = element.text and text.translate(_BOLD_SANS)
    ziamath.config.svg2 = False
    formula = ziamath.Math(ElementTree.tostring(mathml, encoding="unicode"), size=_SIZE)
    for character in "".join(mathml.itertext()):
        if character.isprintable() and not formula.font.glyphindex(character):
            raise DeckmakerError(f"the font for such LaTeX has no {character!r}")
    return ElementTree.fromstring(formula.svg())


def _depth(element: ElementTree.Element) -> int:
    return 1 + max(map(_depth, element), default=0)


def _outline(element: ElementTree.Element) -> Path:
    if element.get("stroke", "none") != "none":
        raise DeckmakerError("boxes, strokes and ruled tables cannot be drawn")
    if element.tag.endswith("rect"):
        x, y, width, height = (float(element.get(n, 0)) for n in ("x", "y", "width", "height"))
        # A binomial has a bar of no height, which thickening would bring to light.
        return rectangle(x, y, width, height) if height else Path()
    pen = RecordingPen()
    parse_path(element.get("d", ""), pen)
    steps: list[Step] = []
    for verb, points in pen.value:
        if verb == "qCurveTo":
            start, (control, end) = steps[-1][1][-1], points
            steps.append(("C", (_towards(start, control), _towards(end, control), end)))
        elif points:
            steps.append(("M" if verb == "moveTo" else "L" if verb == "lineTo" else "C", points))
        else:
            steps.append(("Z", ()))
    return Path(tuple(steps))


def _towards(end: Point, control: Point) -> Point:
    return (end[0] + 2 * control[0]) / 3, (end[1] + 2 * control[1]) / 3
