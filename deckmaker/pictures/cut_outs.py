"""Cuts a subject out: from a user's outline, or off a plain colour, a chequerboard or paper.

This loads OpenCV, which is large, so import it on use.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from deckmaker.drawing.pixels import on_white
from deckmaker.pictures import Remark, content, regions
from deckmaker.pictures.adjustment import CutOut, Spot
from deckmaker.pictures.content import Chequerboard, colour_distance, is_blank
from deckmaker.pictures.decoding import Levels, Mask, Window, decode, scaled_down
from deckmaker.pictures.limits import UnusableError, blank

_NO_SUBJECT = Remark(
    "Cut along the outline, as nothing stood out inside it",
    "Add a keep stroke on the subject, and a remove stroke beside it.",
)

# From an outline.
_WORKING_SIDE = 400
"""The same for every card size, so that a preview and a print are cut alike."""
_DETAIL_SIDE = 1200
"""Pixels across the outline to decode. Only a large card needs the file decoded again."""
_GRAB_CUT_ROUNDS = 8
_EDGE_BAND = 4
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

# Off a plain colour or a chequerboard.
_COLOUR_NOISE = 12
_SMEAR = 3
"""How many pixels anti-aliasing and JPEG smear the background into the subject."""

# Off paper.
_LIGHT_SIDE = 256
"""The light on paper is worked out at this size, and the next two are in its pixels."""
_WIDEST_STROKE = 6
_STEEPEST_SHADOW = 0.045
"""The most that a shadow changes the light from one pixel to the next."""
_TABLE_BAND = 0.2
"""A table shows only within this share of the picture from its edges."""
_CLEAR_INK = 0.13


@dataclass(frozen=True)
class Cut:
    image: Image.Image
    """The subject in RGBA, upright and trimmed."""
    window: Window
    """Where it lay in the picture."""
    warnings: tuple[Remark, ...]


def cut_subject(data: bytes, cut_out: CutOut, longest_side: int) -> Cut:
    """Cuts the subject out with GrabCut, from a rough outline and brush strokes."""
    extent = np.ptp(cut_out.loop, axis=0).min()
    whole = decode(data, _WORKING_SIDE, zoom=_DETAIL_SIDE / _WORKING_SIDE / extent)
    if is_blank(whole.image):
        raise blank()
    window = _surroundings(cut_out, np.array(whole.detail.size))
    small = whole.part(window, _WORKING_SIDE)
    marks = Marks(cut_out, window, small.size)
    subject, inside = _find_subject(small, marks), marks.inside()
    is_lost = subject.sum() < _LEAST_SUBJECT * inside.sum()
    side = round(longest_side * (1 + 2 * _SURROUNDINGS))
    large = whole.part(window, side)
    if max(large.size) < side and max(whole.detail.size) < max(whole.full_size):
        large = decode(data, side, window).image
    image = _with_soft_edge(
        large, inside if is_lost else subject, Marks(cut_out, window, large.size)
    )
    if not (box := image.getbbox()):
        raise UnusableError("has nothing left once it is cut out. Change its outline or strokes.")
    left, right = np.interp(box[::2], (0, image.width), window[::2]).tolist()
    top, bottom = np.interp(box[1::2], (0, image.height), window[1::2]).tolist()
    image = scaled_down(image.crop(box), longest_side)
    return Cut(image, (left, top, right, bottom), (_NO_SUBJECT,) if is_lost else ())


def without_plain_colour(image: Image.Image) -> Image.Image | None:
    """Removes a background of one colour. None if the rim has no such colour."""
    colours = np.asarray(on_white(image), np.float32)
    rim = content.rim(colours)
    ground = np.median(rim, axis=0)
    off = abs(rim - ground).max(axis=1)
    if np.mean(off <= _COLOUR_NOISE) < 0.55:
        return None
    matches = colour_distance(colours, ground) <= _COLOUR_NOISE + 2 * np.median(off)
    # An enclosed patch of the same blue is a hole. One of black or grey may well be an eye.
    is_vivid = np.ptp(ground) > 40
    clear = regions.outside(matches)
    if is_vivid:
        clear |= regions.touching(
            regions.numbered(matches, diagonal=False), regions.shrunk(matches, _SMEAR)
        )
    return _keyed(colours, np.broadcast_to(ground, colours.shape), clear)


def without_chequerboard(image: Image.Image, board: Chequerboard) -> Image.Image | None:
    colours = np.asarray(on_white(image), np.float32)
    ground = np.broadcast_to(board.levels[..., None], colours.shape)
    dark, light = np.percentile(board.levels[::3, ::3], [20, 80])
    distance = colour_distance(colours, ground)
    noise = np.percentile(content.rim(distance[2:-2, 2:-2]), 85)
    matches = distance <= np.clip(8 + 2 * noise, 10, 24)
    # Squares of both shades side by side show through a hole. Plain white is the subject's own.
    is_light = board.levels > (dark + light) / 2
    reach = max(1, min(3, max(image.size) // board.squares // 4))
    both = regions.shrunk(matches, reach) & regions.grown(is_light, 1) & regions.grown(~is_light, 1)
    holes = regions.touching(regions.numbered(matches, diagonal=False), both)
    return _keyed(colours, ground, regions.outside(matches) | holes)


def without_paper(image: Image.Image, *, drawings_only: bool) -> Image.Image | None:
    """The drawing alone, as if on evenly lit white. None if no paper surrounds one."""
    image = on_white(image)
    small = np.asarray(scaled_down(image, _LIGHT_SIDE), np.float32)
    if (light := _paper_light(small)) is None:
        return None
    evened = small / light
    ink = _darkness(evened) > _CLEAR_INK
    if (table := _table_mask(ink, evened)) is None:
        return None
    ink &= ~table
    if not ink.any() or (drawings_only and not _is_drawing(ink, evened, table)):
        return None
    if drawings_only and not _is_sheet(light, ink, evened, table):
        return None
    evened = np.asarray(image, np.float32) / regions.resized(light, image.size)
    return _drawing_on_white(evened, regions.resized(table.astype(np.float32), image.size) > 0)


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


@dataclass(frozen=True)
class Marks:
    """A cut-out's marks, drawn over the part of the picture that is in use."""

    cut_out: CutOut
    window: Window
    size: tuple[int, int]

    def inside(self) -> Mask:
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


def _find_subject(image: Image.Image, marks: Marks) -> Mask:
    keep, remove = (levels > 0.5 for levels in marks.strokes())
    labels = np.where(marks.inside(), cv2.GC_PR_FGD, cv2.GC_BGD).astype(np.uint8)
    if (labels == cv2.GC_BGD).mean() < 0.01:  # Only the rim can show what the background is like.
        labels[~regions.shrunk(np.pad(labels > 0, 1), 2)[1:-1, 1:-1]] = cv2.GC_BGD
    labels[keep] = cv2.GC_FGD
    labels[remove | (_opacity(image) < 0.5)] = cv2.GC_BGD
    subject = _grab_cut(on_white(image), labels)
    area = subject.sum()
    subject = without_specks(subject, keep, _SPECK * area)
    return ~without_specks(~subject, labels == cv2.GC_BGD, _PINHOLE * area) if area else subject


def _opacity(image: Image.Image) -> Levels:
    return np.asarray(image.convert("RGBA").getchannel("A"), np.float32) / np.float32(255)


def _grab_cut(image: Image.Image, labels: NDArray[np.uint8]) -> Mask:
    """Finds the subject at half size, and then only its edge at full size, which is far quicker."""
    rough, (ground, figure) = labels[::2, ::2].copy(), np.zeros((2, 1, 65))
    if not 5 <= _is_subject(rough).sum() <= rough.size - 5:  # Each side is modelled as 5 colours.
        return _is_subject(labels)
    cv2.setRNGSeed(0)  # Its first colours are picked at random.
    pixels = np.array(image.reduce(2))
    cv2.grabCut(
        pixels, rough, (0, 0, 0, 0), ground, figure, _GRAB_CUT_ROUNDS, cv2.GC_INIT_WITH_MASK
    )
    found = _is_subject(rough).repeat(2, axis=0).repeat(2, axis=1)[: image.height, : image.width]
    fine = np.select(
        [
            labels != cv2.GC_PR_FGD,
            regions.shrunk(found, _EDGE_BAND),
            regions.grown(found, _EDGE_BAND),
        ],
        [labels.astype(int), cv2.GC_FGD, cv2.GC_PR_FGD],
        cv2.GC_BGD,
    ).astype(np.uint8)
    cv2.grabCut(np.array(image), fine, (0, 0, 0, 0), ground, figure, 1, cv2.GC_EVAL_FREEZE_MODEL)
    return _is_subject(fine)


def _is_subject(labels: NDArray[np.uint8]) -> Mask:
    return np.isin(labels, (cv2.GC_FGD, cv2.GC_PR_FGD))


def without_specks(mask: Mask, wanted: Mask, least: float) -> Mask:
    parts = regions.numbered(mask, diagonal=False)
    is_large = np.bincount(parts.ravel()) >= least
    return np.asarray(mask & is_large[parts] | regions.touching(parts, wanted))


def _with_soft_edge(image: Image.Image, subject: Mask, marks: Marks) -> Image.Image:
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


def _keyed(colours: Levels, ground: Levels, clear: Mask) -> Image.Image | None:
    """Makes `clear` transparent, and takes the background's colour out of the soft edge."""
    distance = colour_distance(colours, ground)
    # JPEG scatters faint specks around the subject.
    parts = regions.numbered(~clear, diagonal=True)
    subject = regions.touching(parts, (distance > 60) | regions.shrunk(~clear, _SMEAR))
    if not subject.any():
        return None
    core = regions.shrunk(subject, _SMEAR)
    # A thin line has no core: its purest colour is where it differs most from the background.
    ridge = subject & (distance > 60) & (distance >= 0.9 * regions.highest(distance, _SMEAR))
    pure = core | (ridge & (~regions.grown(core, _SMEAR + 2) | regions.shrunk(subject, 1)))
    edge = subject & ~pure
    own = regions.continued(colours, pure)[edge]
    seen, full = colours[edge] - ground[edge], own - ground[edge]
    cover = ((seen * full).sum(axis=1) / ((full**2).sum(axis=1) + 1)).clip(0, 1)
    alpha = subject.astype(np.float32)
    alpha[edge] = np.where(cover < 0.15, 0, cover)
    colours = np.where(subject[..., None], colours, 255)
    colours[edge] = own
    keyed = Image.fromarray(np.dstack([colours, 255 * alpha]).round().astype(np.uint8))
    return None if content.is_blank(keyed) else keyed


def _paper_light(colours: Levels) -> Levels | None:
    """How bare paper would look at every pixel."""
    bare = regions.without_strokes(regions.blurred(colours, 0.8), _WIDEST_STROKE) + 1
    brightness = bare.mean(axis=2)
    tint = bare / brightness[..., None]
    if not (pale := content.is_paper_coloured(bare)).any():
        return None
    like_paper = abs(tint - np.median(tint[pale], axis=0)).max(axis=2) < 0.06
    like_paper &= brightness > 0.45 * np.median(brightness[pale])
    parts = regions.numbered(
        like_paper & (regions.slope(np.log(brightness)) < _STEEPEST_SHADOW), diagonal=False
    )
    sizes = np.bincount(parts.ravel())
    sizes[0] = 0
    # A hard shadow or a fold divides the paper. Grey that the drawing encloses is pencil.
    paper = regions.touching(parts, _border_mask(parts.shape, 0.02)) & (
        sizes[parts] > parts.size / 12
    )
    paper |= parts == sizes.argmax()
    if sizes.max() == 0 or paper.mean() < 0.3:
        return None
    light = regions.continued(bare, regions.shrunk(paper, 1))
    light = np.where(regions.grown(paper, 2)[..., None], light, regions.blurred(light, 4))
    # Wiping out the strokes kept the brightest of the grain.
    return np.asarray(np.maximum(1, light * np.median((colours / light)[paper], axis=0)))


def _border_mask(shape: tuple[int, ...], share: float) -> Mask:
    down, across = (max(1, round(share * side)) for side in shape)
    frame = np.ones(shape, np.bool_)
    frame[down:-down, across:-across] = False
    return frame


def _darkness(evened: Levels) -> Levels:
    return 1 - np.minimum(np.minimum(evened[..., 0], evened[..., 1]), evened[..., 2])


def _table_mask(ink: Mask, evened: Levels) -> Mask | None:
    """What shows beyond the paper's edge. None if that reaches far in, as shoulders or hills do."""
    red, green, blue = np.moveaxis(evened, 2, 0)
    is_grass_or_sky = (np.maximum(green, blue) - red > 0.3) & _border_mask(ink.shape, 1 / 3)
    beyond = np.pad(ink & ~is_grass_or_sky, 8, constant_values=True)
    solid = regions.grown(regions.shrunk(beyond, 3), 3)[8:-8, 8:-8]
    table = regions.touching(regions.numbered(solid, diagonal=False), _border_mask(ink.shape, 0))
    if (table & ~_border_mask(ink.shape, _TABLE_BAND)).mean() > 0.002:
        return None
    return regions.grown(table, 3)


def _is_drawing(ink: Mask, evened: Levels, table: Mask) -> bool:
    """Whether the ink is strokes and even colouring, and not a photo of something in the round."""
    parts = regions.numbered(ink, diagonal=True)
    stands_on_ground = regions.touching(parts, regions.grown(table, 1)).sum() > 0.6 * ink.sum()
    solid = regions.shrunk(ink, 4)
    strokes = (ink & ~regions.grown(solid, 7)).sum() / ink.sum()
    if strokes > 0.55 or not solid.any():
        return not (stands_on_ground and table.mean() > 0.08)
    if stands_on_ground:
        return False
    # The grain of crayon averages out, while a photo's shading does not.
    colours = regions.continued(evened, regions.shrunk(ink, 1), smoothing=2.5)
    shading = np.max([regions.slope(colours[..., band]) for band in range(3)], axis=0)[solid]
    is_vivid = np.ptp(colours[solid], axis=1) > 0.3
    is_crayon = is_vivid & (colours[solid].max(axis=1) > 0.8) & (shading < 0.015)
    return bool(np.mean((shading < 0.004) | is_crayon) > 0.5 - 3 * min(strokes, 0.1))


def _is_sheet(light: Levels, ink: Mask, evened: Levels, table: Mask) -> bool:
    """Whether the pale ground is a sheet of paper, and not a sky, a wall or the moon."""
    middle, darkness = ~_border_mask(ink.shape, _TABLE_BAND), _darkness(evened)
    bare = darkness[~regions.grown(ink | table, 2)]
    skyline = regions.grown(table, 3) & ~table
    return bool(
        np.percentile(light[..., 1], 75) > 140
        and bare.size > 0.2 * ink.size
        and np.mean(abs(bare) > 0.06) < 0.06
        # Nothing drawn is brighter than its paper.
        and np.mean(light[middle, 1] > 1.2 * np.percentile(light[~middle, 1], 95)) < 0.02
        and np.mean(darkness[middle] < -0.2) < 0.02
        and ink[middle].sum() > 0.15 * ink.sum()
        and ink[skyline].sum() <= 0.12 * skyline.sum()
    )


def _drawing_on_white(evened: Levels, table: Mask) -> Image.Image | None:
    """Clears the paper's grain and dust, and makes it transparent around the drawing."""
    side = max(table.shape)
    darkness = regions.blurred(_darkness(evened), max(0.6, side / 1000))
    sample = darkness[::4, ::4][~table[::4, ::4]]
    low, middle = np.percentile(sample[sample < _CLEAR_INK], [10, 50])
    grain = float(np.clip(middle + 3.5 * (middle - low), 0.04, 0.11))
    parts = regions.numbered((darkness > grain) & ~table, diagonal=True)
    clear: NDArray[np.intp] = np.bincount(parts[darkness > 1.6 * grain], minlength=parts.max() + 1)
    # Specks of dust, and the paper's own edge, would claim room on the card.
    kept = clear > (side / 200) ** 2
    inside = np.bincount(
        parts[~_border_mask(table.shape, 0.04) & ~regions.grown(table, side // 40)]
    )
    kept[len(inside) :] = False
    kept[: len(inside)] &= inside > 0
    kept[0] = False
    if not kept.any():
        return None
    drawn = regions.grown(kept[parts], max(1, side // 500))
    colours = np.where(drawn[..., None], evened / (1 - grain / 2), 1).clip(0, 1)
    lifted = Image.fromarray((255 * colours).round().astype(np.uint8))
    lifted.putalpha(Image.fromarray(~regions.outside(~drawn)))
    return lifted
