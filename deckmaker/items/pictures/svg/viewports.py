"""The size that a drawing asks for, and how its viewBox is fitted into that."""

import math
from xml.etree.ElementTree import Element

from fontTools.misc.transform import Transform

from deckmaker.drawing.svg_paths import numbers
from deckmaker.items.pictures.svg.values import Box, Ruler


def view_box(svg: Element) -> Box | None:
    found = numbers(svg.get("viewBox", ""))
    if len(found) == 4 and min(found[2:]) > 0 and math.isfinite(sum(found)):
        return found[0], found[1], found[2], found[3]
    return None


def stated_size(root: Element) -> tuple[float, float] | None:
    """In CSS pixels, unless it is a percentage or otherwise of no use."""
    sides = {k: v for k, v in root.items() if not v.endswith(("%", "vw", "vh"))}
    width, height = (Ruler().measure(sides, side) for side in ("width", "height"))
    return (width, height) if min(width, height) > 0 and width * height < math.inf else None


def natural_size(root: Element) -> tuple[float, float]:
    box = view_box(root)
    return stated_size(root) or (box[2:] if box else Ruler().view)


def to_pixels(root: Element) -> Transform:
    """From the drawing's own units to the pixels of its natural size."""
    width, height = natural_size(root)
    left, top, across, down = view_box(root) or (0, 0, width, height)
    fit = root.get("preserveAspectRatio", "")
    scales = width / across, height / down
    if "none" not in fit:
        scales = (scale := (max if "slice" in fit else min)(scales)), scale
    x, y = (0 if f"{axis}Min" in fit else 1 if f"{axis}Max" in fit else 0.5 for axis in "xY")
    shift = x * (width - across * scales[0]), y * (height - down * scales[1])
    return Transform().translate(*shift).scale(*scales).translate(-left, -top)
