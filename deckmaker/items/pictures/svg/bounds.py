"""The box around an element's geometry, which `fill-box` and clipping shapes refer to."""

from collections.abc import Callable, Mapping
from xml.etree.ElementTree import Element

from fontTools.misc.transform import Identity, Transform

from deckmaker.drawing.svg_paths import numbers
from deckmaker.items.pictures.svg.transforms import from_attribute
from deckmaker.items.pictures.svg.values import Box, Ruler, unsupported, written

GROUPS = "g", "a", "switch"


def rounded_box(box: Box, radii: list[tuple[float, float]]) -> str:
    """Path data. The corners' radii run clockwise from the top left."""
    left, top, right, bottom = box[0], box[1], box[0] + box[2], box[1] + box[3]
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = radii
    return (
        f"M{written(left, top + ay)}A{written(ax, ay, 0, 0, 1, left + ax, top)}"
        f"H{written(right - bx)}A{written(bx, by, 0, 0, 1, right, top + by)}"
        f"V{written(bottom - cy)}A{written(cx, cy, 0, 0, 1, right - cx, bottom)}"
        f"H{written(left + dx)}A{written(dx, dy, 0, 0, 1, left, bottom - dy)}Z"
    )


def ellipse(x: float, y: float, across: float, down: float) -> str:
    return rounded_box((x - across, y - down, 2 * across, 2 * down), [(across, down)] * 4)


def bounds(
    element: Element,
    by_id: Mapping[str | None, Element],
    ruler: Ruler,
    margin: Callable[[Element], float],
) -> Box:
    """In the element's own coordinates, with a margin around each shape for its stroke."""
    from fontTools.pens.boundsPen import BoundsPen
    from fontTools.pens.transformPen import TransformPen
    from fontTools.svgLib.path import parse_path

    xs: list[float] = []
    ys: list[float] = []

    def add(part: Element, matrix: Transform) -> None:
        children = list(part) if part.tag in GROUPS else []
        if part.tag == "use" and (target := by_id.get(part.get("href", "")[1:])) is not None:
            children = [target]
            matrix = matrix.translate(*(ruler.measure(part.attrib, axis) for axis in "xy"))
        for child in children:
            if child.get("display") != "none" and (part.tag == "use" or child.tag != "symbol"):
                add(child, matrix.transform(from_attribute(child.get("transform", ""))))
        pen = BoundsPen(None)
        try:
            parse_path(outline(part, ruler), TransformPen(pen, matrix))
        except (ValueError, IndexError, AttributeError, TypeError):
            raise unsupported("a style that needs the size of a broken path") from None
        if pen.bounds:
            left, top, right, bottom = pen.bounds
            spare = margin(part) * abs(matrix.xx * matrix.yy - matrix.xy * matrix.yx) ** 0.5
            xs.extend((left - spare, right + spare))
            ys.extend((top - spare, bottom + spare))

    add(element, Identity)
    return (min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)) if xs else (0, 0, 0, 0)


def outline(shape: Element, ruler: Ruler) -> str:
    def lengths(*names: str) -> list[float]:
        return [ruler.measure(shape.attrib, name) for name in names]

    match shape.tag:
        case "path":
            return shape.get("d", "")
        case "rect" | "image":
            x, y, width, height = lengths("x", "y", "width", "height")
            return f"M{written(x, y)}h{written(width)}v{written(height)}H{written(x)}Z"
        case "circle":
            return ellipse(*lengths("cx", "cy", "r", "r"))
        case "ellipse":
            x, y, across, down = lengths("cx", "cy", "rx", "ry")
            return ellipse(x, y, across or down, down or across)
        case "line":
            return f"M{written(*lengths('x1', 'y1', 'x2', 'y2'))}"
        case "polygon" | "polyline" if points := numbers(shape.get("points", "")):
            return f"M{written(*points)}"
        case "text" | "svg" | "symbol":
            raise unsupported(f"a transform or clip that needs the size of a {shape.tag} element")
    return ""
