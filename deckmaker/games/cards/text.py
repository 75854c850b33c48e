"""Sets a template's text elements, with each {Column} filled in."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import groupby
from unicodedata import bidirectional, normalize
from xml.etree.ElementTree import Element

from tinycss2.color4 import parse_color

from deckmaker.cards.slots import LEADING
from deckmaker.drawing.geometry import Bounds, Point, at, rectangle
from deckmaker.drawing.glyphs import SHARE_BEFORE_ANCHOR, Font
from deckmaker.drawing.graphics import Graphic, Group, Shape, Style, Text
from deckmaker.drawing.ink import from_channels
from deckmaker.drawing.svg_paths import NUMBER
from deckmaker.games.cards.template import Part, Template, inherited_style, name_key, read_slot_name
from deckmaker.svg.parsing import linked_elements
from deckmaker.svg.text_boxes import text_box
from deckmaker.svg.values import PIXELS_PER_UNIT
from deckmaker.typeset.fonts import font_of_family
from deckmaker.typeset.lettering import lettered, lettered_width, shaped
from deckmaker.typeset.twemoji import letters

BLANK = re.compile(r"\{([^{}]*[^{}\s][^{}]*)\}")
_FONTS_DIFFER = 0.1
_UNSUPPORTED = ("rotate", "textLength", "writing-mode", "baseline-shift", "text-decoration")
_BASELINES = {"middle": 0.25, "central": 0.33, "hanging": 0.7, "text-before-edge": 0.95}
"""How far the ordinary baseline lies below each, in ems."""


def flat_colour(paint: str, template: Template) -> str | None:
    """Turns an SVG paint into one colour for type. A gradient gives its first."""
    if paint.startswith("url(#"):
        source = template.by_id.get(paint[5:].partition(")")[0])
        sources = [] if source is None else [source, *linked_elements([source], template.by_id)]
        stops = (stop.get("stop-color", "black") for one in sources for stop in one.iter("stop"))
        paint = next(stops, "black")
    if (colour := parse_color(paint)) is None:
        return None
    return from_channels(255 * share for share in colour.to("srgb").coordinates)


@dataclass(frozen=True)
class _Pen:
    """The font and paint of a run of text."""

    size: float
    style: Style
    font: Font | None
    fill: str | None
    stroke: str | None
    stroke_width: float
    stroke_is_behind: bool
    spacing: float
    anchor: float
    drop: float
    family: str

    def scaled(self, by: float) -> "_Pen":
        sizes = {name: by * getattr(self, name) for name in ("size", "stroke_width", "spacing")}
        return replace(self, **sizes)

    def width(self, text: str) -> float:
        if self.spacing:
            return sum(self._plain_width(letter) + self.spacing for letter in letters(text))
        return self._plain_width(text)

    def _plain_width(self, text: str) -> float:
        return lettered_width(text, self.size, self.style, font=self.font)

    def within(self, box: Bounds, text: str, x: float, y: float) -> tuple[str, float] | None:
        """The part of a line that reaches into the box, and where that part starts."""
        (left, top, right, bottom), end = box, x + self.width(text)
        y += self.drop * self.size
        if end < left or x > right or not top - self.size / 3 < y < bottom + self.size:
            return None
        if left <= x <= end <= right or any(bidirectional(c) in ("R", "AL") for c in text):
            return text, x
        kept = list(letters(text))
        # Whole letters go, and only those an em clear of the edge, whose shapes touch no other's.
        while kept and end - self.width("".join(kept[1:])) < left - self.size:
            del kept[0]
        x = end - self.width("".join(kept))
        while kept and x + self.width("".join(kept[:-1])) > right + self.size:
            del kept[-1]
        return "".join(kept), x

    def write(self, text: str, x: float, y: float) -> Iterator[Graphic]:
        y += self.drop * self.size
        for piece in letters(text) if self.spacing else [text]:
            layers: list[Graphic] = []
            if self.fill:
                line = Text(piece, x, y, self.size, self.style, self.fill)
                layers.append(lettered(line, font=self.font))
            if self.stroke:
                path = shaped(piece, self.style, self.font).letters
                edge = Shape(path, None, self.stroke, self.stroke_width / self.size, rounded=True)
                layers.append(Group((edge,), at(x, y, scale=self.size)))
            yield from reversed(layers) if self.stroke_is_behind else layers
            x += self.width(piece)


@dataclass(frozen=True)
class _Letter:
    """One character, or all that fills a blank, and where the file puts it."""

    text: str
    pen: _Pen
    x: float | None = None
    y: float | None = None
    dx: float = 0
    dy: float = 0


class TextElement:
    """A text element. Editors split its words over spans at will, so it is read by the letter."""

    def __init__(self, part: Part, template: Template, edition: int = 2) -> None:
        self.part, self._template = part, template
        self.box = text_box(part.element) if edition > 1 else None
        self.missing_fonts: set[str] = set()
        self.is_plain = not part.has("opacity", "filter", "mask")
        """Whether it can be set just as it was drawn."""
        self._letters: list[_Letter] = []
        self._read(part.element, part.style, 0)
        while self._letters and self._letters[-1].text in " \n":
            self._letters.pop()
        self.text = "".join(letter.text for letter in self._letters)
        self.blanks: list[str] = BLANK.findall((self.box and self.box.wording) or self.text)
        self.least_size = min((letter.pen.size for letter in self._letters), default=0)
        if not self._letters:
            self.box = None
        elif self.box and self.box.is_laid_out and not self.blanks:
            self._letters = [one for one in self._letters if one.text != "\n"]
            self.text = self.text.replace("\n", "")
        elif self.blanks and not self.box and edition > 1:
            self._align_as_named()

    def _read(self, element: Element, style: Mapping[str, str], drop: float) -> None:
        drop = _BASELINES.get(element.get("dominant-baseline", ""), drop)
        start, pen = len(self._letters), self._pen(style, drop)
        unusual = {element.get(name) for name in _UNSUPPORTED} - {None, "none", "lr-tb", "baseline"}
        self.is_plain &= element.tag != "textPath" and unusual <= {"horizontal-tb", "0"}
        self._add(element.text, pen, style)
        for child in element:
            if child.get("display") != "none":
                self._read(child, inherited_style(style, child), drop)
            self._add(child.tail, pen, style)
        for name in "x", "y", "dx", "dy":
            found = re.findall(rf"({NUMBER.pattern})([a-z]*)", element.get(name, ""))
            for index, (number, unit) in zip(range(start, len(self._letters)), found, strict=False):
                if getattr(self._letters[index], name) is None or name[0] == "d":
                    value = float(number) * {**PIXELS_PER_UNIT, "em": pen.size}.get(unit, 1)
                    self._letters[index] = replace(self._letters[index], **{name: value})  # type: ignore[arg-type]

    def _add(self, text: str | None, pen: _Pen, style: Mapping[str, str]) -> None:
        keeps_breaks = self.box and style.get("xml:space") == "preserve"
        for character in re.sub(
            r"[\t\r]" if keeps_breaks else r"[\t\r\n]", " ", normalize("NFC", text or "")
        ):
            follows_space = not self._letters or self._letters[-1].text == " "
            if character != " " or not follows_space or style.get("xml:space") == "preserve":
                self._letters.append(_Letter(character, pen))

    def _pen(self, style: Mapping[str, str], drop: float) -> _Pen:
        named = {"normal": 400, "bold": 700, "bolder": 700}.get(style["font-weight"], 400)
        weight = int(style["font-weight"]) if style["font-weight"].isdecimal() else named
        is_italic = style["font-style"] != "normal"
        upright: Style = "black" if weight > 800 else "bold" if weight > 500 else "regular"
        slanted: Style = "bold-italic" if weight > 500 else "italic"
        font, missing = font_of_family(style["font-family"], weight, is_italic)
        self.missing_fonts.update(missing)
        paints = style["fill"], style["stroke"]
        self.is_plain &= not any(paint.startswith(("url", "rgba")) for paint in paints)
        self.is_plain &= float(style["fill-opacity"]) == 1
        is_seen = style["visibility"] == "visible" and float(style["font-size"]) > 0
        fill, stroke = (flat_colour(p, self._template) if is_seen else None for p in paints)
        return _Pen(
            float(style["font-size"]),
            slanted if is_italic else upright,
            font,
            fill,
            stroke,
            float(style["stroke-width"]),
            style["paint-order"].replace("markers", "").strip().startswith("stroke"),
            float(style["letter-spacing"].replace("normal", "0")),
            SHARE_BEFORE_ANCHOR[style["text-anchor"]],  # type: ignore[index]
            drop,
            style["font-family"],
        )

    @property
    def page(self) -> Bounds:
        """The template's page, in the element's own units."""
        return rectangle(0, 0, *self._template.size).transformed(self.part.matrix.inverse).bounds

    def runs(self) -> list[tuple[str, _Pen]]:
        """Its stretches of one pen. A blank is never split, and has the pen of its first letter."""
        pens = [letter.pen for letter in self._letters]
        for blank in BLANK.finditer(self.text):
            pens[blank.start() : blank.end()] = [pens[blank.start()]] * len(blank[0])
        stretches = groupby(zip(self.text, pens, strict=True), lambda pair: pair[1])
        return [("".join(letter for letter, _ in same), pen) for pen, same in stretches]

    def _align_as_named(self) -> None:
        """Figma exports all text as flush left, so the layer's name says how it was aligned."""
        names = [name for name in self.part.names if name_key(name) != name_key(self.text)]
        asked = [
            name for name in names if {"centre", "center", "right"} & {*name_key(name).split()}
        ]
        if not (asked and (style := read_slot_name(asked[0])[1])) or self._letters[0].pen.anchor:
            return
        lines: list[list[_Letter]] = []
        for letter in self._letters:
            if not lines or letter.y not in (None, lines[-1][0].y):
                lines.append([])
            lines[-1].append(letter)
        middle, self._letters = (self.page[0] + self.page[2]) / 2, []
        for line in lines:
            width = sum(run.dx + run.pen.width(run.text) for run in _runs(line))
            x = (line[0].x or 0) + style.across * width
            # The editor measured it in a font that may differ from the one that is used here.
            if style.across == 0.5 and abs(x - middle) < _FONTS_DIFFER * width:
                x = middle
            for letter in line:
                place = {"x": x} if letter is line[0] else {"x": None, "y": None}
                pen = replace(letter.pen, anchor=style.across)
                self._letters.append(replace(letter, pen=pen, **place))

    def set(
        self,
        cell: Callable[[str], str],
        paints: Mapping[str, str | None],
        font: Font | None,
        card: Bounds,
        scale: float = 1,
    ) -> tuple[list[Graphic], list[Point]]:
        """Its graphics and the ends of its lines, in its own units.

        `font` is for whatever has no installed font of its own. What lies off `card` is left out,
        as is fixed text outside a clip. `scale` changes the size of the type, and not its place.
        """
        graphics: list[Graphic] = []
        ends: list[Point] = []
        x = y = 0.0
        boxes = [card, *(() if self.blanks else self._template.clips_of(self.part))]
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        in_sight = max(lefts), max(tops), min(rights), min(bottoms)
        for chunk in self._chunks(cell, scale):
            first = chunk[0]
            x, y = x if first.x is None else first.x, y if first.y is None else first.y
            runs = [
                replace(run, pen=replace(run.pen, font=run.pen.font or font))
                for run in _runs(chunk)
            ]
            x -= first.pen.anchor * sum(run.dx + run.pen.width(run.text) for run in runs)
            for run in runs:
                x, y = x + run.dx, y + run.dy
                if shown := run.pen.within(in_sight, run.text, x, y):
                    graphics += replace(run.pen, **paints).write(*shown, y)  # type: ignore[arg-type]
                ends += [(x, y), (x := x + run.pen.width(run.text), y)]
        return graphics, ends

    def _chunks(self, cell: Callable[[str], str], scale: float) -> list[list[_Letter]]:
        """Splits the text, with its blanks filled, into stretches with an anchor each."""
        blanks = {match.start(): match for match in BLANK.finditer(self.text)}
        chunks: list[list[_Letter]] = []
        left = baseline = pushed = 0.0
        end, flows = 0, False
        drawn = self._letters
        drawn = drawn if scale == 1 else [replace(one, pen=one.pen.scaled(scale)) for one in drawn]
        for index, letter in enumerate(drawn):
            if index < end:
                continue
            if (
                not chunks
                or letter.y not in (None, baseline)
                or (letter.dy and letter.x is not None)
            ):
                left, flows = letter.x or 0, False
                baseline = baseline if letter.y is None else letter.y
            # What follows a blank on its line cannot stay where the blank's name left it.
            if not chunks or (not flows and (letter.x, letter.y) != (None, None)):
                chunks.append([])
                letter = replace(letter, y=None if letter.y is None else letter.y + pushed)
            if index not in blanks:
                chunks[-1].append(letter)
                continue
            end, flows = blanks[index].end(), True
            first, *others = cell(blanks[index][1]).split("\n")
            chunks[-1].append(replace(letter, text=first))
            for line in others:
                pushed += LEADING * letter.pen.size
                chunks.append([_Letter(line, letter.pen, left, dy=LEADING * letter.pen.size)])
        return chunks


def _runs(chunk: list[_Letter]) -> list[_Letter]:
    """Joins neighbouring letters of one pen, so that they are shaped together."""
    runs: list[_Letter] = []
    for _, same in groupby(chunk, lambda letter: letter.pen):
        for index, letter in enumerate(same):
            if index and not (letter.dx or letter.dy):
                runs[-1] = replace(runs[-1], text=runs[-1].text + letter.text)
            else:
                runs.append(letter)
    return runs
