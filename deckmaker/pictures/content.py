"""Classifies what a bitmap shows: a photo, clip art on white, a flag or a chequerboard."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageOps

from deckmaker.drawing.geometry import Path
from deckmaker.drawing.pixels import on_white
from deckmaker.pictures import Picture
from deckmaker.pictures.decoding import Levels, Mask, Window

_Level = TypeVar("_Level", bound=np.generic)

_PAPER = 235
"""No channel of a white background is darker than this, even in a scan."""
_PAPER_NOISE = 10
_FAINTEST_INK = 250
_SAMPLE_SIDE = 128
_SNUG = 0.8

# Telling flags from clip art.
_WHITE = 240
_INK = 215
"""Darker than JPEG's ripples on white."""
_INNER_ROW = 0.025
"""How far in from a side to look again, as a share of the picture's size."""

_BOARD_CONTRASTS = (7, 130)
"""Less is noise, and more is a real chessboard."""


@dataclass(frozen=True)
class Chequerboard:
    levels: Levels
    """Its grey at every pixel, even behind the subject."""
    squares: int
    """Along the longer side."""

    @property
    def is_unmistakable(self) -> bool:
        """No board game is as pale and has as many squares."""
        return self.squares > 11 and float(self.levels.mean()) > 200


def inked_window(image: Image.Image, spare: int = 0) -> Window | None:
    """Where an RGBA image is not transparent, with that many pixels to spare."""
    if not (box := image.getbbox()):
        return None
    (left, top, right, bottom), (width, height) = box, image.size
    return (
        max(0, left - spare) / width,
        max(0, top - spare) / height,
        min(1, (right + spare) / width),
        min(1, (bottom + spare) / height),
    )


def is_snug(window: Window) -> bool:
    """Whether the border around the window is too narrow to be worth trimming."""
    left, top, right, bottom = window
    return min(right - left, bottom - top) >= _SNUG


def is_blank(image: Image.Image) -> bool:
    # Most pictures are cleared by a glance at a few of their pixels.
    glance = image.resize((16, 16), Image.Resampling.NEAREST)
    return all(np.asarray(on_white(view)).min() >= _FAINTEST_INK for view in (glance, image))


def is_opaque(image: Image.Image) -> bool:
    """Whether the picture fills its rectangle. A soft edge does not count against that."""
    if image.mode == "RGB":
        return True
    edge = 3 if min(image.size) > 24 else 0
    if np.asarray(image.getpixel((edge, edge)))[3] < 250:  # As with most drawings.
        return False
    return bool(np.asarray(ImageOps.crop(image.getchannel("A"), edge)).min() >= 250)


def stands_on_white(image: Image.Image) -> bool:
    """Whether an opaque picture is a thing on a white background, and not a scene."""
    white = float(np.mean(_rim_colours(image).min(axis=1) >= _PAPER))
    # Clip art may be cropped until it touches every side. A photo's sky may be burnt out.
    return white >= 0.9 or (white >= 0.25 and is_clip_art(image))


def is_paper_coloured(colours: Levels) -> Mask:
    """White, grey or cream, in good light or poor. The blue of a pale sky is not."""
    red, green, blue = np.moveaxis(colours, -1, 0)
    is_cream_or_grey = (blue - red < 0.09 * green) & (red - blue < 0.3 * green)
    return np.asarray((green > 110) & is_cream_or_grey & (abs(red + blue - 2 * green) < 30))


def may_be_on_paper(image: Image.Image) -> bool:
    """A quick test that spares most photos and all clip art the search for paper."""
    glance = np.asarray(on_white(image.resize((64, 64), Image.Resampling.NEAREST)), np.float32)
    pale, level = is_paper_coloured(glance), glance.min(axis=2)
    if pale.mean() < 0.35 or np.mean(level[pale] >= 250) > 0.7 or np.mean(rim(level) >= 250) > 0.9:
        return False
    # Paper lies on all four sides of a drawing, and a sky on at most three.
    if min(np.rot90(pale, turns)[:13].mean(axis=1).max() for turns in range(4)) < 0.55:
        return False
    steps = abs(np.diff(level))[pale[:, 1:] & pale[:, :-1]]
    # Real paper is smooth, but never of one exact colour, or of a few beside pure white.
    counts = np.bincount(level[pale].astype(np.intp), minlength=256)
    shades = np.sort(counts[:250])
    is_pale_clip_art = np.mean(rim(level) >= 253) > 0.15 and shades[-4:].sum() > 0.5 * shades.sum()
    is_painted = is_pale_clip_art or counts.max() > 0.7 * counts.sum()
    return _share(steps <= 14) > 0.6 and not is_painted


def without_white_background(image: Image.Image) -> Image.Image:
    """The white that can be reached from the edge becomes transparent. Enclosed white stays."""
    from deckmaker.pictures import regions

    image = on_white(image)
    level = darkest_channel(image)
    edge = rim(level)
    paper = np.median(edge[edge >= _PAPER]) if edge.max() >= _PAPER else 255
    parts = regions.numbered(~regions.outside(level >= paper - _PAPER_NOISE), diagonal=True)
    # JPEG compression and scanners scatter faint specks, which would claim room on the card.
    kept = np.bincount(parts.ravel()) > level.size / 2000
    kept |= np.bincount(parts[level < paper - 4 * _PAPER_NOISE], minlength=len(kept)) > 0
    kept[0] = False
    image.putalpha(Image.fromarray(kept[parts]))
    return image


def is_white_along(image: Image.Image, edge: Path) -> bool:
    """Whether so much of an RGB picture's outline is white that it would be lost on paper."""
    points = np.array([point for _, points in edge.steps for point in points])
    xs, ys = points.clip(0, np.subtract(image.size, 1)).astype(int).T
    return _share(np.asarray(image)[ys, xs].min(axis=1) >= _PAPER) > 0.12


def has_varied_rim(image: Image.Image) -> bool:
    """Whether several colours reach the edge, as stripes do and a plain background does not."""
    edge = _rim_colours(image).astype(np.int16)
    return _share(abs(edge - edge[0]).max(axis=1) > 40) > 0.05


def is_flat(image: Image.Image, *, may_ripple: bool = False) -> bool:
    """Whether the picture is made of even colours without grain, as a flag or a logo is.

    `may_ripple` allows for what JPEG does to a small and vivid one.
    """
    colours, steps = _pixels_off_edges(image)
    if _share(steps <= 1) >= 0.9:
        return _has_few_colours(colours)
    is_even = may_ripple and _share(steps == 0) >= 0.3 and _is_vivid(colours)
    return is_even and _has_few_colours(colours) and not is_textured(subject_on_plain(image))


def subject_on_plain(image: Image.Image) -> Image.Image:
    """The part that differs from the colour around it, on white."""
    colours = np.asarray(on_white(image), np.float32)
    apart = colour_distance(colours, np.median(rim(colours), axis=0)) > 2 * _PAPER_NOISE
    subject = Image.new("RGB", image.size, "white")
    subject.paste(image, mask=(mask := Image.fromarray(apart)))
    return subject.crop(mask.getbbox())


def is_textured(image: Image.Image) -> bool:
    """Whether the picture has a photo's many shades and grain. A drawn gradient has no grain."""
    colours, steps = _pixels_off_edges(image)
    return _share(steps <= 1) < 0.5 and not _has_few_colours(colours)


def is_clip_art(image: Image.Image) -> bool:
    """Allows for JPEG's noise, except in greys: every black-and-white photo has few colours."""
    colours, steps = _pixels_off_edges(image)
    corners = darkest_channel(on_white(image))[[0, 0, -1, -1], [0, -1, 0, -1]]
    is_rounded = bool(corners.min() >= _PAPER)
    is_even = _share(steps <= 1) >= 0.7
    return _has_few_colours(colours) and (_is_vivid(colours) or is_rounded or is_even)


def darkest_channel(image: Image.Image) -> NDArray[np.uint8]:
    red, green, blue = image.split()
    return np.asarray(ImageChops.darker(ImageChops.darker(red, green), blue))


def colour_distance(colours: Levels, ground: Levels) -> Levels:
    red, green, blue = np.moveaxis(abs(colours - ground), 2, 0)
    return np.asarray(np.maximum(np.maximum(red, green), blue))


def rim(levels: NDArray[_Level]) -> NDArray[_Level]:
    """The outermost rows and columns of an array, end to end."""
    return np.concatenate([levels[0], levels[-1], levels[:, 0], levels[:, -1]])


def is_flag_shaped(width: float, height: float) -> bool:
    return 1.15 <= width / height <= 2.7


def owns_its_white(image: Image.Image) -> bool:
    """Whether the white at a drawing's edge is part of its design, as in a flag."""
    edge = _rim_colours(image).min(axis=1)
    inked_rim = np.mean(edge < _INK)
    if not inked_rim or np.mean(edge >= _WHITE) < 0.02:
        return False
    level = darkest_channel(on_white(image))
    ink = level < _INK
    if np.mean(level >= _WHITE) < 0.04 or not is_clip_art(image):
        return False
    fills_a_corner = ink[[0, 0, -1, -1], [0, -1, 0, -1]].any()
    if _is_striped(ink) or (fills_a_corner and not stands_on_white(image)):
        return True
    # Clip art that was cropped to fit only grazes some side.
    sides = [
        side for side in (ink, ink[::-1], ink.T, ink.T[::-1]) if _between_corners(side[0]).any()
    ]
    if len(sides) < 2 or not all(map(_runs_off, sides)):
        return False
    is_square = abs(image.width / image.height - 1) < 0.02
    return is_flag_shaped(*image.size) or (is_square and bool(fills_a_corner or inked_rim < 0.1))


def among_flags(pictures: Sequence[Picture]) -> list[int]:
    """The positions of the pictures that their neighbours show to be flags, as Japan's is."""
    flags = [p.art.width / p.art.height for p in pictures if p.is_flag]
    doubtful = {index: p.may_be_flag for index, p in enumerate(pictures) if p.may_be_flag}
    if len(flags) < max(2, len(doubtful)):
        return []
    is_flag_deck = len(flags) >= 0.7 * len(pictures)
    return [
        index
        for index, aspect in doubtful.items()
        if is_flag_deck or any(abs(aspect / other - 1) < 0.02 for other in flags)
    ]


def find_chequerboard(image: Image.Image) -> Chequerboard | None:
    """Finds the grey squares that stand for transparency, if they were saved as pixels."""
    rim = _rim_colours(image)
    greys = rim[np.ptp(rim, axis=1) <= 14, 1]
    if len(greys) < 0.6 * len(rim):
        return None
    dark, light = np.percentile(greys, [20, 80])
    if not _BOARD_CONTRASTS[0] <= light - dark <= _BOARD_CONTRASTS[1]:
        return None
    middle, swing = float(dark + light) / 2, float(light - dark) / 2
    if (
        np.count_nonzero(np.diff(greys > middle)) < 6
        or np.mean(abs(greys - middle) < swing / 3) > 0.4
    ):
        return None
    red, green, blue = np.moveaxis(np.asarray(on_white(image), np.float32), 2, 0)
    wave = (green - middle) / swing
    known = (abs(wave) < 1.5 + 6 / swing) & (abs(red - green) + abs(blue - green) <= 20)
    # The middle counts for little, as the subject may have greys of its own.
    band = max(2, min(wave.shape) // 12)
    weights = known.astype(np.float32)
    weights[band:-band, band:-band] *= 0.01
    across, down = _fit_waves(wave, weights)
    model = np.outer(down, across)
    if (weights * (wave - model) ** 2).sum() > 0.3 * (weights * wave**2).sum():
        return None
    wide, tall = _square_side(across), _square_side(down)
    if not wide or not tall or abs(wide - tall) > 1 + wide / 5:
        return None
    return Chequerboard(middle + swing * model, round(max(image.width / wide, image.height / tall)))


def _rim_colours(image: Image.Image) -> NDArray[np.uint8]:
    """The outermost pixels, without the cost of converting all the others."""
    right, low = image.size
    sides = (0, 0, right, 1), (0, low - 1, right, low), (0, 0, 1, low), (right - 1, 0, right, low)
    return np.concatenate([np.asarray(on_white(image.crop(box))).reshape(-1, 3) for box in sides])


def _share(flags: Mask) -> float:
    return float(flags.mean()) if flags.size else 1


def _pixels_off_edges(image: Image.Image) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    """The colours of inked pixels away from edges, and how far each is from its neighbours'."""
    sample = on_white(image).reduce(max(1, round(max(image.size) / _SAMPLE_SIDE)))
    levels = np.asarray(sample).transpose(2, 0, 1).astype(np.int16, order="C")
    here = levels[:, 1:, 1:]
    steps = np.maximum(abs(here - levels[:, :-1, 1:]), abs(here - levels[:, 1:, :-1])).max(axis=0)
    calm = (steps <= 12) & (here.min(axis=0) < 245)
    return here[:, calm].T, steps[calm]


def _is_vivid(colours: NDArray[np.int16]) -> bool:
    return _share(np.ptp(colours, axis=1) > 40) >= 0.3


def _has_few_colours(colours: NDArray[np.int16]) -> bool:
    """Whether six colours, give or take a little, account for nearly all of these."""
    rest = colours
    for _ in range(6):
        if len(rest) <= 0.15 * len(colours):
            break
        cells = (rest >> 3) @ (1024, 32, 1)
        commonest = rest[cells == np.bincount(cells).argmax()].mean(axis=0)
        rest = rest[abs(rest - commonest).max(axis=1) > 10]
    return len(rest) <= 0.15 * len(colours)


def _is_striped(ink: Mask) -> bool:
    return bool(min((ink != ink[:1]).mean(), (ink != ink[:, :1]).mean()) < 0.005)


def _between_corners(edge: Mask) -> Mask:
    corner = len(edge) // 50
    return edge[corner : len(edge) - corner]


def _runs_off(ink: Mask) -> bool:
    """Whether the ink in the first row is cut off there, and does not taper or curve away."""
    edge, inner = ink[0], ink[min(len(ink) - 1, max(2, round(_INNER_ROW * len(ink))))]
    is_steady = abs(edge.mean() - inner.mean()) <= min(0.04, 0.25 * edge.mean())
    return bool(is_steady or edge[0] or edge[-1])


def _fit_waves(wave: Levels, weights: Levels) -> tuple[Levels, Levels]:
    """A wave across and a wave down whose product fits best, whatever their size and phase."""
    weighted = weights * wave
    across = weighted[(weighted * wave).sum(axis=1).argmax()]
    for _ in range(4):
        down = weighted @ across / (weights @ across**2 + 1e-6)
        across = down @ weighted / (down**2 @ weights + 1e-6)
    return across, down


def _square_side(wave: Levels) -> float:
    """The distance between the wave's swings, or 0 if they are uneven, or gradual as shading is."""
    widths = np.diff(np.flatnonzero(np.diff(wave > 0)))
    if not len(widths):
        return 0
    usual, height = float(np.median(widths)), np.percentile(abs(wave), 90)
    if usual < 2 or (len(widths) + 2) * usual < 0.75 * len(wave):
        return 0
    if usual > 24 and np.mean(abs(wave) > 0.7 * height) < 0.8:
        return 0
    return usual if np.mean(abs(widths - usual) <= 1 + usual / 8) >= 0.8 else 0
