"""Scores a picture of a round card from its pixels alone."""

from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

DIAMETER = 85
PIXELS_PER_MM = 12
PALEST_INK = 244
CUT_LINE = 0.45
"""The rim, in millimetres, where a cut line may be drawn. It does not count as ink."""


class Score(NamedTuple):
    coverage: float
    """The percentage of the card under symbols, counting their holes."""
    margin: float
    patch: float
    """The diameter of the widest circle that holds no ink."""


def score(picture):
    """The card's edge must touch all four sides of the picture."""
    side = DIAMETER * PIXELS_PER_MM
    paper = Image.new("RGB", picture.size, "white")
    paper.paste(picture, mask=picture.convert("RGBA"))
    darkest = np.asarray(paper.resize((side, side), Image.Resampling.BOX)).min(axis=-1)
    offsets = (np.indices(darkest.shape) + 0.5) / PIXELS_PER_MM - DIAMETER / 2
    depth = DIAMETER / 2 - np.hypot(*offsets)
    card = depth >= 0
    symbols = ndimage.binary_fill_holes((darkest <= PALEST_INK) & (depth > CUT_LINE))
    space = ndimage.distance_transform_edt(np.pad(card & ~symbols, 1), 1 / PIXELS_PER_MM)
    return Score(100 * symbols[card].mean(), depth[symbols].min(), 2 * space.max())
