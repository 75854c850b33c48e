"""The shapes of CSS `clip-path` become paths."""

import math
from xml.etree.ElementTree import Element

from deckmaker.items.pictures.svg.bounds import ellipse, rounded_box
from deckmaker.items.pictures.svg.values import (
    Box,
    Ruler,
    Token,
    function,
    split,
    unsupported,
    word,
    written,
)


def clip_shape(shape: Token, box: Box, ruler: Ruler) -> Element:
    kind, path = function(shape), Element("path")
    if kind in ("circle", "ellipse"):
        path.set("d", _round(kind, shape.arguments, box, ruler))
    elif kind in ("inset", "rect", "xywh"):
        path.set("d", _rectangle(kind, shape.arguments, box, ruler))
    elif kind in ("polygon", "path"):
        groups = split(shape.arguments)
        path.set("clip-rule", word(groups.pop(0)[0]) if word(groups[0][0]) else "nonzero")
        if kind == "path":
            path.set("d", str(getattr(groups[0][0], "value", "")))
            path.set("transform", f"translate({written(*box[:2])})")
        else:
            path.set("d", f"M{' '.join(written(*ruler.position(g, box)) for g in groups)}Z")
    else:
        raise unsupported(f"the clipping shape {shape.serialize()}")
    return path


def _round(kind: str, arguments: list[Token], box: Box, ruler: Ruler) -> str:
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
        return ellipse(x, y, both, both)
    return ellipse(x, y, radius(0, across, box[2]), radius(1, down, box[3]))


def _rectangle(kind: str, arguments: list[Token], box: Box, ruler: Ruler) -> str:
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
    return rounded_box((box[0] + left, box[1] + top, across, down), radii)


def _four(tokens: list[Token]) -> list[Token]:
    """One to four values, filled up as for a margin."""
    return [*tokens, tokens[1]] if len(tokens) == 3 else (tokens * 4)[:4]
