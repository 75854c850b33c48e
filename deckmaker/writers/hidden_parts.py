"""Finds the parts of pictures that no page shows, and wipes them before a file stores them."""

import io
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from operator import mul
from typing import NamedTuple, TypeGuard
from xml.etree import ElementTree

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageStat

from deckmaker.drawing.geometry import IDENTITY, Bounds, Matrix, Path, Point, rectangle
from deckmaker.drawing.graphics import (
    Art,
    Graphic,
    Group,
    Page,
    Placed,
    Raster,
    Sketch,
    Vector,
    cached_with_art,
)
from deckmaker.drawing.pixels import pixel_size, pixels_of, rasterise

_CELLS, _MARGIN = 256, 2
"""A mask's longer side, and the cells kept beyond an edge, which viewers blend into it."""
_COVER_PIXELS = 600
_CURVE = [
    ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3)
    for t in (n / 8 for n in range(9))
]
"""The weights of a cubic's four points, at steps along it."""


class View(NamedTuple):
    """One use of a picture. Every matrix leads to the page."""

    matrix: Matrix
    clips: tuple[tuple[Path, Matrix], ...]
    """From the innermost outwards."""
    covers: tuple[Placed, ...]
    """The layers of a user's template that lie over it."""


def views_of(pages: Iterable[Page]) -> Mapping[Raster | Vector, Sequence[View]]:
    """Every use of each bitmap and of each user's drawing."""
    views: dict[Raster | Vector, list[View]] = defaultdict(list)

    def visit(graphics: Sequence[Graphic], outer: View) -> None:
        layers = [(n, g) for n, g in enumerate(graphics) if isinstance(g, Placed) and _is_layer(g)]
        for number, graphic in enumerate(graphics):
            if not _may_hold_pictures(graphic):
                continue
            above = (Placed(g.art, outer.matrix @ g.matrix) for n, g in layers if n > number)
            view = View(outer.matrix @ graphic.matrix, outer.clips, (*outer.covers, *above))
            if isinstance(graphic, Group):
                visit(graphic.graphics, _clipped(view, graphic.clip))
            elif isinstance(graphic.art, Sketch):
                visit(graphic.art.graphics, view)
            elif isinstance(graphic.art, Raster) or graphic.art.foreign:
                views[graphic.art].append(view)

    for page in pages:
        edge = rectangle(0, 0, page.width, page.height)
        visit(page.graphics, _clipped(View(IDENTITY, (), ()), edge))
    return views


def hidden_mask(art: Art, views: Iterable[View]) -> Image.Image | None:
    """A coarse mask of the parts of the artwork that none of its uses shows, if there are any."""
    size = pixel_size(art, _CELLS)
    to_cells = Matrix(a=size[0] / art.width, d=size[1] / art.height)
    shown = Image.new("L", size)
    for view in views:
        if not view.matrix.scale:
            continue
        from_page, adds = to_cells @ view.matrix.inverse, ImageChops.invert(shown)
        for clip, matrix in view.clips:
            place = Matrix(*(round(value, 6) for value in from_page @ matrix))
            adds = ImageChops.darker(adds, _inside(clip, place, size))
            if not adds.getbbox():  # As with all but the first use of a framed photo.
                break
        else:
            for cover in view.covers:
                adds.paste(0, mask=_under(cover.art, from_page @ cover.matrix, size))
            shown.paste(255, mask=adds)
            if shown.getextrema()[0]:
                return None
    hidden = ImageChops.invert(_grown(shown, _MARGIN))
    return hidden if hidden.getbbox() else None


def wiped(image: Image.Image, hidden: Image.Image | None) -> Image.Image:
    """The image with its hidden parts in the average colour of the rest, so edges look the same."""
    if not hidden:
        return image
    sample = image.resize(hidden.size, Image.Resampling.NEAREST)
    shown = ImageStat.Stat(sample, ImageChops.invert(hidden))
    colour = tuple(round(total / max(1, shown.count[0])) for total in shown.sum)
    image = image.copy()
    image.paste(colour, mask=hidden.point([0] + [255] * 255, "1").resize(image.size))
    return image


def colours_in_sight(pixels: Image.Image) -> Image.Image:
    """The colours of an RGBA image, with white wherever it is transparent."""
    # Viewers blend hidden pixels into the edge, where black ones would leave a dark fringe.
    colours = Image.new("RGB", pixels.size, "white")
    colours.paste(pixels, mask=pixels.getchannel("A").point([0] + [255] * 255, "1"))
    return colours


@cached_with_art
def wiped_raster(
    art: Raster, side: int, hidden: tuple[tuple[int, int], bytes] | None
) -> Raster | None:
    """The bitmap saved afresh, given the pixels that it needs and its mask's size and bytes.

    None if there is no need.
    """
    if isinstance(art.source, bytes) and art.kind == "jpeg" and not hidden:
        return None
    image = wiped(pixels_of(art, side), Image.frombytes("L", *hidden) if hidden else None)
    if art.kind == "png":
        alpha, image = image.getchannel("A"), colours_in_sight(image)
        image.putalpha(alpha)
    image.save(file := io.BytesIO(), art.kind, quality=90, compress_level=1)
    return Raster(file.getvalue(), art.kind, *image.size)


def pruned_vector(art: Vector, hidden: Image.Image | None) -> Vector:
    """A user's drawing without names, or the parts that are hidden in it or lie out of sight."""
    mask = hidden or Image.new("L", (1, 1))
    left, top, right, bottom = ImageChops.invert(mask).getbbox() or (0, 0, 0, 0)
    across, down = art.width / mask.width, art.height / mask.height
    return _pruned(art, (left * across, top * down, right * across, bottom * down))


@cached_with_art
def _pruned(art: Vector, shown: Bounds) -> Vector:
    from deckmaker.svg.pruning import pruned  # Slow to load, and most decks do without.

    return replace(art, svg=pruned(ElementTree.fromstring(art.svg), shown))


def _may_hold_pictures(graphic: Graphic) -> TypeGuard[Group | Placed]:
    """Most of a page is type, for which no view need be worked out."""
    if isinstance(graphic, Group):
        return any(map(_may_hold_pictures, graphic.graphics))
    if isinstance(graphic, Placed) and isinstance(graphic.art, Sketch):
        return any(map(_may_hold_pictures, graphic.art.graphics))
    return isinstance(graphic, Placed)


def _is_layer(placed: Placed) -> bool:
    return placed.name is None and isinstance(placed.art, Vector) and placed.art.foreign


def _clipped(view: View, clip: Path | None) -> View:
    return view._replace(clips=((clip, view.matrix), *view.clips)) if clip else view


@lru_cache(maxsize=32)
def _inside(clip: Path, to_cells: Matrix, size: tuple[int, int]) -> Image.Image:
    mask = Image.new("L", size)
    for part in clip.transformed(to_cells).parts:
        ImageDraw.Draw(mask).polygon(_flattened(part), fill=255)
    return mask


def _flattened(path: Path) -> list[Point]:
    points: list[Point] = []
    for verb, ends in path.steps:
        if verb == "C":
            xs, ys = zip(points[-1], *ends, strict=True)
            points += ((sum(map(mul, xs, at)), sum(map(mul, ys, at))) for at in _CURVE)
        else:
            points += ends
    return [*points, points[0]]


def _grown(mask: Image.Image, by: int) -> Image.Image:
    return mask.filter(ImageFilter.BoxBlur(by)).point([0] + [255] * 255)


def _under(cover: Art, to_cells: Matrix, size: tuple[int, int]) -> Image.Image:
    """The cells that the artwork hides."""
    solid = _solid_part(cover)
    stretch = Matrix(a=solid.width / cover.width, d=solid.height / cover.height)
    a, b, c, d, e, f = stretch @ to_cells.inverse
    return solid.transform(size, Image.Transform.AFFINE, (a, c, e, b, d, f))


@cached_with_art
def _solid_part(art: Art) -> Image.Image:
    """Where it is opaque, less a pixel all round."""
    clear = rasterise(art, _COVER_PIXELS).getchannel("A").point([255] * 255 + [0])
    return ImageChops.invert(_grown(clear, 1))
