"""Turns clip art into black lines on white, and makes lines bolder if too fine to print."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from deckmaker.drawing.pixels import on_white
from deckmaker.pictures import content
from deckmaker.pictures.decoding import Mask, scaled_down

LINE_ART_SIDE = 700
_LINE_WIDTH = 0.018
"""The width of a line, as a share of the picture's longer side."""
_WIDEST_STROKE = 0.05
"""Black that is narrower is a line already. Anything wider is an area, and is hollowed out."""
_BLACK = 80
_LEAST_STEP = 14
"""The change of colour over two pixels that makes an edge."""

_FINE_LINE = 0.007
"""As a share of the picture's longer side: 0.14 mm on a symbol of 20 mm."""
_BOLD_LINE = 0.013
_MOST_COVER = 0.16
"""Lines that would cover more of the picture than this run together."""


def line_art(image: Image.Image) -> Image.Image:
    """Lines along the picture's edges and between its colours, in mode LA."""
    from deckmaker.pictures import regions

    image = scaled_down(image.convert("RGBA"), LINE_ART_SIDE)
    side = max(image.size)
    radius = max(0.5, _LINE_WIDTH * side / 2)
    image = ImageOps.expand(image, round(radius) + 2)
    colours = on_white(image)
    black = np.maximum.reduce([np.asarray(band) for band in colours.split()]) < _BLACK
    reach = max(2, round(_WIDEST_STROKE * side / 2))
    areas = regions.grown(regions.shrunk(black, reach), 2 * reach)
    strokes = black & ~areas
    # A blurred rim changes too slowly to count as an edge, so it is sharpened into one.
    alpha = np.asarray(image.getchannel("A"))
    colours.putalpha(Image.fromarray(regions.softened(alpha, 1) >= 128))
    edges = _edges(colours) & ~regions.grown(strokes, 3)
    pieces = regions.numbered(edges, diagonal=True)
    edges &= (np.bincount(pieces.ravel()) > 2 * radius)[pieces]
    lines = strokes.astype(np.float32)
    if edges.any():
        lines = np.maximum(lines, (radius + 0.5 - regions.distance_to(edges)).clip(0, 1))
    ink = regions.softened((255 * lines).astype(np.uint8), 0.6)
    return Image.merge("LA", [Image.fromarray(255 - ink), Image.fromarray(np.maximum(ink, alpha))])


def is_sparse(image: Image.Image) -> bool:
    """Whether there is so little ink that it could all be fine lines."""
    glance = image.resize((64, 64), Image.Resampling.NEAREST)
    return bool(content.darkest_channel(on_white(glance)).mean() > 255 * (1 - _MOST_COVER / 2))


def emboldened(image: Image.Image) -> Image.Image | None:
    """Thickens a drawing that is only fine lines. None if its lines will do as they are."""
    if not is_sparse(image):
        return None
    darkness = 1 - content.darkest_channel(on_white(image)).astype(np.float32) / 255
    # A line has two edges, so its width is its ink over half of all the steps in darkness.
    steps = np.hypot(np.diff(darkness, axis=0)[:, 1:], np.diff(darkness, axis=1)[1:]).sum()
    if not steps or not (inked := darkness[darkness > 0.08]).size:
        return None
    width, side = 2 * darkness.sum() / steps, max(image.size)
    wanted = min(_BOLD_LINE * side, width * _MOST_COVER * darkness.size / inked.size)
    reach = round((wanted - width) / 2)
    if width >= _FINE_LINE * side or reach < 1:
        return None
    from deckmaker.pictures import regions

    image = ImageOps.expand(image.convert("RGBA"), reach)
    ink = regions.highest(255 - np.asarray(on_white(image), np.float32), reach)
    # Scaling down has paled the finest lines, and pencil was pale to begin with.
    ink *= np.clip(0.85 / np.percentile(inked, 90), 1, 4)
    bold = Image.fromarray((255 - regions.blurred(ink, 0.7)).clip(0, 255).astype(np.uint8))
    alpha = regions.highest(np.asarray(image.getchannel("A"), np.float32), reach)
    bold.putalpha(Image.fromarray(np.where(alpha > 20, 255, 0).astype(np.uint8)))
    return bold


def _edges(image: Image.Image) -> Mask:
    """The pixels at which some channel changes fastest, across or down."""
    from deckmaker.pictures import regions

    smooth = [regions.softened(np.asarray(band), 0.8) for band in image.split()]
    levels = np.array(smooth, np.int16)
    across = np.pad(abs(levels[..., 2:] - levels[..., :-2]).max(axis=0), ((0, 0), (1, 1)))
    down = np.pad(abs(levels[:, 2:] - levels[:, :-2]).max(axis=0), ((1, 1), (0, 0)))
    edges: Mask = (_peaks(across, 1) & (across >= down)) | (_peaks(down, 0) & (down >= across))
    return edges


def _peaks(steps: NDArray[np.int16], axis: int) -> Mask:
    neighbours = np.maximum(np.roll(steps, 1, axis), np.roll(steps, -1, axis))
    peaks: Mask = (steps >= _LEAST_STEP) & (steps >= neighbours)
    return peaks
