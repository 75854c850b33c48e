"""Measures a drawing and its shapes, and writes the styles that depend on those sizes.

Those are transforms, clipping shapes and non-scaling strokes.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import product
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from fontTools.misc.transform import Identity, Transform
from fontTools.pens.boundsPen import BoundsPen, ControlBoundsPen
from fontTools.pens.transformPen import TransformPen

from deckmaker.drawing.geometry import Bounds, Matrix, line
from deckmaker.drawing.svg_paths import (
    about,
    draw_path,
    numbers,
    read_transform,
    transform_function,
)
from deckmaker.svg.parsing import ById, elements_by_id, unsupported
from deckmaker.svg.values import (
    Box,
    Ruler,
    Token,
    function,
    number_list,
    quantity,
    significant,
    split,
    tokens_of,
    word,
)

_TRANSFORMS = "translate", "rotate", "scale", "transform"
TRANSFORM_PROPERTIES = (*_TRANSFORMS, "transform-origin", "transform-box")
PAINT_TRANSFORMS = dict.fromkeys(("linearGradient", "radialGradient"), "gradientTransform")
PAINT_TRANSFORMS |= {"pattern": "patternTransform"}
GROUPS = "g", "a", "switch"
CONTAINERS = {"svg", *GROUPS}
SHAPES = {"path", "rect", "circle", "ellipse", "line", "polygon", "polyline", "image"}
_USUAL_RULER = Ruler()
_ANY_BOX = (0, 0, 1, 1)
_MOVES = {*_TRANSFORMS, "transform-origin"}


def view_box(svg: Element) -> Box | None:
    found = numbers(svg.get("viewBox", ""))
    if len(found) == 4 and min(found[2:]) > 0 and math.isfinite(sum(found)):
        return found[0], found[1], found[2], found[3]
    return None


def stated_size(root: Element) -> tuple[float, float] | None:
    """The width and height in CSS pixels, unless either is missing or a percentage."""
    sides = {k: v for k, v in root.items() if not v.endswith(("%", "vw", "vh"))}
    width, height = (Ruler().measure(sides, side) for side in ("width", "height"))
    return (width, height) if min(width, height) > 0 and width * height < math.inf else None


def natural_size(root: Element) -> tuple[float, float]:
    box = view_box(root)
    return stated_size(root) or (box[2:] if box else Ruler().view)


def to_pixels(root: Element) -> Transform:
    """The transform from the drawing's own units to the pixels of its natural size."""
    width, height = natural_size(root)
    left, top, across, down = view_box(root) or (0, 0, width, height)
    fit = root.get("preserveAspectRatio", "")
    scales = width / across, height / down
    if "none" not in fit:
        scales = (scale := (max if "slice" in fit else min)(scales)), scale
    x, y = (0 if f"{axis}Min" in fit else 1 if f"{axis}Max" in fit else 0.5 for axis in "xY")
    shift = x * (width - across * scales[0]), y * (height - down * scales[1])
    return Transform().translate(*shift).scale(*scales).translate(-left, -top)


def outline(shape: Element, ruler: Ruler = _USUAL_RULER) -> str:
    """A shape as path data, leaving out a rectangle's round corners."""

    def lengths(*names: str) -> list[float]:
        return [ruler.measure(shape.attrib, name) for name in names]

    match shape.tag:
        case "path":
            return shape.get("d", "")
        case "rect" | "image":
            x, y, width, height = lengths("x", "y", "width", "height")
            return (
                f"M{number_list(x, y)}h{number_list(width)}v{number_list(height)}H{number_list(x)}Z"
            )
        case "circle":
            return _ellipse(*lengths("cx", "cy", "r", "r"))
        case "ellipse":
            x, y, across, down = lengths("cx", "cy", "rx", "ry")
            return _ellipse(x, y, across or down, down or across)
        case "line":
            return f"M{number_list(*lengths('x1', 'y1', 'x2', 'y2'))}"
        case "polygon" | "polyline" if points := numbers(shape.get("points", "")):
            return f"M{number_list(*points)}"
        case "text" | "svg" | "symbol":
            raise unsupported(f"a transform or clip that needs the size of a {shape.tag} element")
    return ""


def inner_matrix(element: Element) -> Matrix:
    """From the units of a cleaned element's contents to those of its parent."""
    matrix = Matrix(*read_transform(element.get("transform", "")))
    if element.tag in ("svg", "use"):
        x, y = (Ruler().measure(element.attrib, name) for name in "xy")
        matrix @= Matrix(e=x, f=y)
    return matrix @ Matrix(*to_pixels(element)) if view_box(element) else matrix


def stroke_width(style: Mapping[str, str]) -> float:
    """Of a cleaned element with these attributes, its own and inherited. It is 0 with no stroke."""
    is_stroked = style.get("stroke", "none") != "none"
    return is_stroked * max(numbers(style.get("stroke-width", "")), default=1)


def path_bounds(path: str, matrix: Matrix, margin: float = 0) -> Bounds | None:
    """A box that encloses the path and a margin, once moved. None if it is empty or broken."""
    if not (box := _control_box(path)):
        return None
    left, top, right, bottom = box
    corners = product((left - margin, right + margin), (top - margin, bottom + margin))
    return line(*map(matrix.apply, corners)).bounds


@lru_cache(maxsize=20_000)  # A drawing is measured again each time that it is trimmed.
def _control_box(path: str) -> Bounds | None:
    try:
        draw_path(path, pen := ControlBoundsPen(None))
    except (ValueError, IndexError, AttributeError, TypeError, ArithmeticError):
        return None
    box: Bounds | None = pen.bounds
    return box


def matrix_text(matrix: Iterable[float]) -> str:
    return f"matrix({number_list(*matrix)})"


def check_transform(name: str, tokens: list[Token]) -> None:
    """Raises ValueError if the value of one of `TRANSFORM_PROPERTIES` is invalid."""
    if name in _TRANSFORMS:
        _transform_property(name, tokens, Ruler(), _ANY_BOX)
    elif name == "transform-origin":
        Ruler().position(tokens, _ANY_BOX)


class ComputedStyle(NamedTuple):
    own: dict[str, str]
    inherited: dict[str, str]
    """The value in force of every property that is inherited."""
    ruler: Ruler


class Placement:
    """Writes the styles that depend on geometry as transform attributes and clipPath elements."""

    def __init__(self, root: Element, styles: dict[Element, ComputedStyle]) -> None:
        self._root, self._styles = root, styles
        self._by_id = elements_by_id(root)
        self._parents = {child: parent for parent in root.iter() for child in parent}
        self._clips = Element("defs")

    def apply(self, drawn: list[Element]) -> None:
        inner = drawn[:0:-1]  # A group's box depends on where its children are.
        for element in inner:
            if _MOVES & self._styles[element].own.keys():
                name = PAINT_TRANSFORMS.get(element.tag, "transform")
                box = self._box(element, self._styles[element].own.get("transform-box", "view-box"))
                element.set(name, matrix_text(self._transform(element, name, box, "0 0")))
        for element in inner:
            self._clip(element)
            if self._styles[element].own.get("vector-effect") == "non-scaling-stroke":
                self._unscale_stroke(element)
        self._place_root()
        if len(self._clips):
            self._root.append(self._clips)

    def _transform(self, element: Element, attribute: str, box: Box, origin: str) -> Transform:
        own, _, ruler = self._styles[element]
        matrix = _css_transform(own, ruler, box)
        if "transform" not in own:
            matrix = matrix.transform(read_transform(element.get(attribute, "")))
        point = ruler.position(tokens_of(own.get("transform-origin", origin)), box)
        return about(matrix, *point)

    def _box(self, element: Element, kind: str) -> Box:
        ruler = self._styles[element].ruler
        if element is self._root:
            return 0, 0, *natural_size(element)
        if kind == "view-box":
            return 0, 0, *ruler.view

        def margin(shape: Element) -> float:
            style = self._styles[shape].inherited
            is_bare = (
                kind in ("fill-box", "content-box", "padding-box") or style["stroke"] == "none"
            )
            return 0 if is_bare else ruler.measure(style, "stroke-width") / 2

        return _bounds(element, self._by_id, ruler, margin)

    def _clip(self, element: Element) -> Element | None:
        """Replace a clipping shape by a link to a new clipPath."""
        css = element.get("clip-path", "none")
        if css == "none" or css.startswith("url("):
            return None
        tokens = tokens_of(css)
        box = self._box(element, next(filter(None, map(word, tokens)), "stroke-box"))
        shape = next((token for token in tokens if not word(token)), tokens_of("inset(0)")[0])
        clip = SubElement(self._clips, "clipPath", id=f"deckmaker-clip-{len(self._clips)}")
        try:
            clip.append(_clip_shape(shape, box, self._styles[element].ruler))
        except (ValueError, IndexError):
            raise unsupported(f"the clipping shape {css}") from None
        element.set("clip-path", f"url(#{clip.get('id')})")
        return clip

    def _unscale_stroke(self, shape: Element) -> None:
        """Give the stroke the width that it has when the drawing is at its natural size."""
        style = self._styles[shape].inherited
        if style["stroke"] == "none":
            return
        matrix, element = Identity, shape
        while element is not self._root:
            if element.tag in ("svg", "defs", "symbol", "marker", "pattern"):
                raise unsupported("a non-scaling stroke in a reused part")
            matrix = read_transform(element.get("transform", "")).transform(matrix)
            element = self._parents[element]
        matrix = to_pixels(self._root).transform(matrix)
        scale = math.hypot(matrix.xx, matrix.xy)
        if not scale or not math.isclose(scale, math.hypot(matrix.yx, matrix.yy), rel_tol=0.1):
            raise unsupported("a non-scaling stroke on a stretched shape")
        for name in "stroke-width", "stroke-dasharray", "stroke-dashoffset":
            if lengths := numbers(style[name]):
                shape.set(name, number_list(*(length / scale for length in lengths)))

    def _place_root(self) -> None:
        """Transforms, clips and fills the root as a browser does: in pixels, about its centre."""
        root, own = self._root, self._styles[self._root].own
        is_moved = {*_TRANSFORMS, "clip-path"} & {*own, *root.keys()}
        colour = own.get("background-color", "")
        has_background = colour and not colour.endswith(",0.0000)")
        if not is_moved and not has_background:
            return
        box, pixels = self._box(root, "view-box"), to_pixels(root)
        back = pixels.inverse()
        matrix = back.transform(self._transform(root, "transform", box, "center")).transform(pixels)
        root.attrib.pop("transform", None)
        group = Element("g", transform=matrix_text(matrix))
        if (clip := self._clip(root)) is not None:
            clip.set("transform", matrix_text(back))
            group.set("clip-path", root.attrib.pop("clip-path"))
        page = {"d": _rounded_box(box, [(0, 0)] * 4), "transform": matrix_text(back)}
        SubElement(SubElement(self._clips, "clipPath", id="deckmaker-page"), "path", page)
        SubElement(group, "g", {"clip-path": "url(#deckmaker-page)"}).extend(root)
        root[:] = [group]
        if has_background:
            root.insert(0, Element("path", page, fill=colour, stroke="none"))


def _bounds(
    element: Element,
    by_id: ById,
    ruler: Ruler,
    margin: Callable[[Element], float],
) -> Box:
    """The box around an element in its own coordinates, with a `margin` for each stroke."""
    xs: list[float] = []
    ys: list[float] = []

    def add(part: Element, matrix: Transform) -> None:
        children = list(part) if part.tag in GROUPS else []
        if part.tag == "use" and (target := by_id.get(part.get("href", "")[1:])) is not None:
            children = [target]
            matrix = matrix.translate(*(ruler.measure(part.attrib, axis) for axis in "xy"))
        for child in children:
            if child.get("display") != "none" and (part.tag == "use" or child.tag != "symbol"):
                add(child, matrix.transform(read_transform(child.get("transform", ""))))
        pen = BoundsPen(None)
        try:
            draw_path(outline(part, ruler), TransformPen(pen, matrix))
        except (ValueError, IndexError, AttributeError, TypeError):
            raise unsupported("a style that needs the size of a broken path") from None
        if pen.bounds:
            left, top, right, bottom = pen.bounds
            spare = margin(part) * abs(matrix.xx * matrix.yy - matrix.xy * matrix.yx) ** 0.5
            xs.extend((left - spare, right + spare))
            ys.extend((top - spare, bottom + spare))

    add(element, Identity)
    return (min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)) if xs else (0, 0, 0, 0)


def _css_transform(style: Mapping[str, str], ruler: Ruler, box: Box) -> Transform:
    matrix = Identity
    for name in _TRANSFORMS:
        matrix = matrix.transform(
            _transform_property(name, tokens_of(style.get(name, "none")), ruler, box)
        )
    return matrix


def _transform_property(name: str, tokens: list[Token], ruler: Ruler, box: Box) -> Transform:
    if word(tokens[0]) == "none":
        return Identity
    if name == "rotate" and len(tokens) == 2:
        return _css_function(name + word(tokens[0]), tokens[1:], ruler, box)
    if name != "transform":
        return _css_function(name + "3d" * (len(tokens) > 2), tokens, ruler, box)
    if sum(function(token) in ("rotatex", "rotatey") for token in tokens) > 1:
        raise unsupported("a transform in three dimensions")
    matrix = Identity
    for token in tokens:
        arguments = [part for part in significant(getattr(token, "arguments", ())) if part != ","]
        matrix = matrix.transform(_css_function(function(token), arguments, ruler, box))
    return matrix


def _css_function(name: str, arguments: list[Token], ruler: Ruler, box: Box) -> Transform:
    if name in ("perspective", "matrix3d", "rotate3d"):
        raise unsupported(f"a transform in three dimensions, {name}()")
    needs_units = name.startswith(("translate", "rotate", "skew"))
    if needs_units and any(token.type == "number" and token.value for token in arguments):
        raise ValueError("no unit")
    if name.startswith("translate"):
        sides = (box[3],) if name == "translatey" else (*box[2:], 0)
        return transform_function(
            name, [ruler.length(*pair) for pair in zip(arguments, sides, strict=False)]
        )
    if name == "rotate" and len(arguments) > 1:
        raise ValueError("only the attribute takes a centre")
    return transform_function(name, [quantity(token) for token in arguments])


def _clip_shape(shape: Token, box: Box, ruler: Ruler) -> Element:
    """Turns a shape of CSS `clip-path` into a path."""
    kind, path = function(shape), Element("path")
    if kind in ("circle", "ellipse"):
        path.set("d", _round_clip(kind, shape.arguments, box, ruler))
    elif kind in ("inset", "rect", "xywh"):
        path.set("d", _rectangular_clip(kind, shape.arguments, box, ruler))
    elif kind in ("polygon", "path"):
        groups = split(shape.arguments)
        path.set("clip-rule", word(groups.pop(0)[0]) if word(groups[0][0]) else "nonzero")
        if kind == "path":
            path.set("d", str(getattr(groups[0][0], "value", "")))
            path.set("transform", f"translate({number_list(*box[:2])})")
        else:
            path.set("d", f"M{' '.join(number_list(*ruler.position(g, box)) for g in groups)}Z")
    else:
        raise unsupported(f"the clipping shape {shape.serialize()}")
    return path


def _round_clip(kind: str, arguments: list[Token], box: Box, ruler: Ruler) -> str:
    radii, centre, *_ = *split(arguments, "at"), []
    x, y = ruler.position(centre, box)
    across = abs(x - box[0]), abs(box[0] + box[2] - x)
    down = abs(y - box[1]), abs(box[1] + box[3] - y)

    def radius(index: int, to_sides: tuple[float, ...], whole: float) -> float:
        if not radii or word(radii[index]) == "closest-side":
            return min(to_sides)
        is_farthest = word(radii[index]) == "farthest-side"
        return max(to_sides) if is_farthest else ruler.length(radii[index], whole)

    if kind == "circle":
        both = radius(0, across + down, math.hypot(*box[2:]) / math.sqrt(2))
        return _ellipse(x, y, both, both)
    return _ellipse(x, y, radius(0, across, box[2]), radius(1, down, box[3]))


def _rectangular_clip(kind: str, arguments: list[Token], box: Box, ruler: Ruler) -> str:
    edges, rounding, *_ = *split(arguments, "round"), []
    width, height = box[2:]
    if kind == "xywh":
        left, top, across, down = map(ruler.length, _four(edges), (width, height) * 2)
    else:
        top, right, bottom, left = map(ruler.length, _four(edges), (height, width) * 2)
        if kind == "inset":
            right, bottom = width - right, height - bottom
        across, down = max(right - left, 0), max(bottom - top, 0)
    xs, ys = [0.0] * 4, [0.0] * 4
    if rounding:
        halves = split(rounding, "/")
        xs = [ruler.length(token, width) for token in _four(halves[0])]
        ys = [ruler.length(token, height) for token in _four(halves[-1])]
    # Corners that would overlap shrink together.
    sides = (
        (across, xs[0] + xs[1]),
        (across, xs[2] + xs[3]),
        (down, ys[0] + ys[3]),
        (down, ys[1] + ys[2]),
    )
    scale = min([1, *(side / both for side, both in sides if both)])
    radii = [(x * scale, y * scale) for x, y in zip(xs, ys, strict=True)]
    return _rounded_box((box[0] + left, box[1] + top, across, down), radii)


def _four(tokens: list[Token]) -> list[Token]:
    """Expands one to four values to four, as CSS does for a margin."""
    return [*tokens, tokens[1]] if len(tokens) == 3 else (tokens * 4)[:4]


def _rounded_box(box: Box, radii: list[tuple[float, float]]) -> str:
    """Path data for a box, with the radii of its corners clockwise from the top left."""
    left, top, right, bottom = box[0], box[1], box[0] + box[2], box[1] + box[3]
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = radii
    return (
        f"M{number_list(left, top + ay)}A{number_list(ax, ay, 0, 0, 1, left + ax, top)}"
        f"H{number_list(right - bx)}A{number_list(bx, by, 0, 0, 1, right, top + by)}"
        f"V{number_list(bottom - cy)}A{number_list(cx, cy, 0, 0, 1, right - cx, bottom)}"
        f"H{number_list(left + dx)}A{number_list(dx, dy, 0, 0, 1, left, bottom - dy)}Z"
    )


def _ellipse(x: float, y: float, across: float, down: float) -> str:
    return _rounded_box((x - across, y - down, 2 * across, 2 * down), [(across, down)] * 4)
