"""Cuts a subject out of its picture with GrabCut, from a rough outline and brush strokes."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from deckmaker.drawing.pixels import on_white
from deckmaker.pictures import regions
from deckmaker.pictures.adjustment import CutOut, Spot
from deckmaker.pictures.content import is_blank
from deckmaker.pictures.decoding import Window, decode, scaled_down
from deckmaker.pictures.limits import UnusableError, blank
from deckmaker.pictures.options import Remark
from deckmaker.pictures.regions import Flags, Levels

NO_SUBJECT = Remark(
    "Cut along the outline, as nothing stood out inside it",
    "Add a keep stroke on the subject, and a remove stroke beside it.",
)
_WORKING_SIDE = 400
"""The same for every card size, so that a preview and a print are cut alike."""
_DETAIL_SIDE = 1200
"""Pixels across the outline to decode. Only a large card needs the file decoded again."""
_ROUNDS = 8
_BAND = 4
"""How far the edge may move, in working pixels, from where it was found at half size."""
_SURROUNDINGS = 0.1
"""How far around the marks to learn the background's colours, as a share of their extent."""
_LEAST_SUBJECT = 0.05
"""As a share of the outline's area."""
_SPECK, _PINHOLE = 0.03, 0.004
"""As shares of the subject's area."""
_SMOOTHING, _INSET, _FRINGE = 1.6, 0.7, 2
"""In working pixels. The edge is drawn a little inside, and the fringe within it recoloured."""
_SUBPIXEL_BITS = 4


@dataclass(frozen=True)
class _Marks:
    """A cut-out's marks, drawn over the part of the picture that is in use."""

    cut_out: CutOut
    window: Window
    size: tuple[int, int]

    def inside(self) -> Flags:
        canvas = np.zeros(self.size[::-1], np.uint8)
        loop = [self._in_pixels(self.cut_out.loop)]
        cv2.fillPoly(canvas, loop, (1,), shift=_SUBPIXEL_BITS)
        # A loop that goes round twice would otherwise leave its middle out.
        return ~regions.outside(canvas == 0)

    def strokes(self) -> tuple[Levels, Levels]:
        """How much of each pixel is brushed to be kept, and how much to be removed."""
        canvas = np.zeros((*self.size[::-1], 3), np.uint8)
        longer_side = float(self._scale.max())
        for stroke in self.cut_out.strokes:
            path = [self._in_pixels((stroke.points[0], *stroke.points))]
            colour = (255, 0, 0) if stroke.keeps else (0, 255, 0)
            width = max(1, round(stroke.width * longer_side) - 2)  # Smoothing adds two pixels.
            cv2.polylines(canvas, path, False, colour, width, cv2.LINE_AA, _SUBPIXEL_BITS)
        levels = np.asarray(canvas / 255, np.float32)
        return levels[..., 0], levels[..., 1]

    @property
    def _scale(self) -> NDArray[np.float64]:
        """The whole picture's size in these pixels."""
        return np.asarray(np.divide(self.size, np.subtract(self.window[2:], self.window[:2])))

    def _in_pixels(self, points: Sequence[Spot]) -> NDArray[np.int32]:
        places = np.subtract(points, self.window[:2]) * self._scale - 0.5
        return np.asarray(np.round(places * 2**_SUBPIXEL_BITS), np.int32)


@dataclass(frozen=True)
class Cut:
    image: Image.Image
    """The subject in RGBA, upright and trimmed."""
    window: Window
    """Where it lay in the picture."""
    warnings: tuple[Remark, ...]


def cut_subject(data: bytes, cut_out: CutOut, longest_side: int) -> Cut:
    extent = np.ptp(cut_out.loop, axis=0).min()
    whole = decode(data, _WORKING_SIDE, zoom=_DETAIL_SIDE / _WORKING_SIDE / extent)
    if is_blank(whole.image):
        raise blank()
    window = _surroundings(cut_out, np.array(whole.detail.size))
    small = whole.part(window, _WORKING_SIDE)
    marks = _Marks(cut_out, window, small.size)
    subject, inside = _subject(small, marks), marks.inside()
    is_lost = subject.sum() < _LEAST_SUBJECT * inside.sum()
    side = round(longest_side * (1 + 2 * _SURROUNDINGS))
    large = whole.part(window, side)
    if max(large.size) < side and max(whole.detail.size) < max(whole.full_size):
        large = decode(data, side, window).image
    image = _matted(large, inside if is_lost else subject, _Marks(cut_out, window, large.size))
    if not (box := image.getbbox()):
        raise UnusableError("has nothing left once it is cut out. Change its outline or strokes.")
    left, right = np.interp(box[::2], (0, image.width), window[::2]).tolist()
    top, bottom = np.interp(box[1::2], (0, image.height), window[1::2]).tolist()
    image = scaled_down(image.crop(box), longest_side)
    return Cut(image, (left, top, right, bottom), (NO_SUBJECT,) if is_lost else ())


def _surroundings(cut_out: CutOut, size: NDArray[np.int64]) -> Window:
    """All that may be kept and some of what lies around it, in whole pixels."""
    kept = [(s.points, s.width * size.max() / 2) for s in cut_out.strokes if s.keeps]
    marks = [(np.multiply(points, size), reach) for points, reach in [(cut_out.loop, 0), *kept]]
    low = np.min([points.min(axis=0) - reach for points, reach in marks], axis=0)
    high = np.max([points.max(axis=0) + reach for points, reach in marks], axis=0)
    spare = max(4, _SURROUNDINGS * (high - low).max())
    left, top = np.maximum(np.floor(low - spare) / size, 0).tolist()
    right, bottom = np.minimum(np.ceil(high + spare) / size, 1).tolist()
    return left, top, right, bottom


def _subject(image: Image.Image, marks: _Marks) -> Flags:
    keep, remove = (levels > 0.5 for levels in marks.strokes())
    labels = np.where(marks.inside(), cv2.GC_PR_FGD, cv2.GC_BGD).astype(np.uint8)
    if (labels == cv2.GC_BGD).mean() < 0.01:  # Only the rim can show what the background is like.
        labels[~regions.shrunk(np.pad(labels > 0, 1), 2)[1:-1, 1:-1]] = cv2.GC_BGD
    labels[keep] = cv2.GC_FGD
    labels[remove | (_opacity(image) < 0.5)] = cv2.GC_BGD
    subject = _grabbed(on_white(image), labels)
    area = subject.sum()
    subject = _without_specks(subject, keep, _SPECK * area)
    return ~_without_specks(~subject, labels == cv2.GC_BGD, _PINHOLE * area) if area else subject


def _grabbed(image: Image.Image, labels: NDArray[np.uint8]) -> Flags:
    """Finds the subject at half size, and then only its edge at full size, which is far quicker."""
    rough, (ground, figure) = labels[::2, ::2].copy(), np.zeros((2, 1, 65))
    if not 5 <= _is_subject(rough).sum() <= rough.size - 5:  # Each side is modelled as 5 colours.
        return _is_subject(labels)
    cv2.setRNGSeed(0)  # Its first colours are picked at random.
    pixels = np.array(image.reduce(2))
    cv2.grabCut(pixels, rough, (0, 0, 0, 0), ground, figure, _ROUNDS, cv2.GC_INIT_WITH_MASK)
    found = _is_subject(rough).repeat(2, axis=0).repeat(2, axis=1)[: image.height, : image.width]
    fine = np.select(
        [labels != cv2.GC_PR_FGD, regions.shrunk(found, _BAND), regions.grown(found, _BAND)],
        [labels.astype(int), cv2.GC_FGD, cv2.GC_PR_FGD],
        cv2.GC_BGD,
    ).astype(np.uint8)
    cv2.grabCut(np.array(image), fine, (0, 0, 0, 0), ground, figure, 1, cv2.GC_EVAL_FREEZE_MODEL)
    return _is_subject(fine)


def _is_subject(labels: NDArray[np.uint8]) -> Flags:
    return np.isin(labels, (cv2.GC_FGD, cv2.GC_PR_FGD))


def _without_specks(mask: Flags, wanted: Flags, least: float) -> Flags:
    parts = regions.numbered(mask, diagonal=False)
    is_large = np.bincount(parts.ravel()) >= least
    return np.asarray(mask & is_large[parts] | regions.touching(parts, wanted))


def _matted(image: Image.Image, subject: Flags, marks: _Marks) -> Image.Image:
    """The picture with a smooth edge that has none of the background's colour in it."""
    scale = image.width / subject.shape[1]
    # Distances can be smoothed and enlarged without the steps that a mask would show.
    inward, outward = (regions.distance_to(mask).clip(0.5, 20) for mask in (~subject, subject))
    depth = regions.resized(regions.blurred(inward - outward, _SMOOTHING), image.size) - _INSET
    keep, remove = marks.strokes()
    alpha = (depth * scale / 1.5 + 0.5).clip(0, 1)
    alpha = (alpha * (1 - keep - remove) + keep).clip(0, 1) * _opacity(image)
    colours = np.asarray(image.convert("RGB"), np.float32)
    is_pure = ((depth > _FRINGE) & (alpha > 0.5)) | (keep > 0.5)
    # A thin part has no inside to take its colour from, so it keeps its own.
    is_pure |= (alpha > 0.5) & (regions.distance_to(is_pure) > 2 * _FRINGE * scale + 1)
    colours = np.where(is_pure[..., None], colours, regions.continued(colours, is_pure, scale / 2))
    # What was cut away must not travel on, hidden, in the files.
    colours[~regions.grown(alpha > 0, 3) | ~is_pure.any()] = 255
    return Image.fromarray(np.dstack([colours, alpha * 255]).round().astype(np.uint8))


def _opacity(image: Image.Image) -> Levels:
    return np.asarray(image.convert("RGBA").getchannel("A"), np.float32) / np.float32(255)
