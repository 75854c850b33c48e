"""Chooses the part of a photo to print: around its faces or its subject, keeping every head."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from deckmaker.drawing.geometry import Matrix, Path, Point, circle, rectangle
from deckmaker.messages import advice, routine
from deckmaker.parallel import cached_property
from deckmaker.pictures import Remark
from deckmaker.pictures.adjustment import LEAST_ZOOM, MOST_ZOOM, Adjustment
from deckmaker.pictures.decoding import WHOLE, PixelSize, Window

# Left, top, right and bottom, in widths of the face from its middle.
HEAD: Window = (-0.82, -1.12, 0.82, 0.86)
"""With hair, ears and chin."""
_CLOSE_HEAD: Window = (-0.64, -0.92, 0.64, 0.7)
"""The same with nothing to spare, for one sitter who nearly fills the picture."""
_PORTRAIT: Window = (-1.35, -1.3, 1.35, 1.4)
"""Head and shoulders."""
_BUST: Window = (-1.9, -1.6, 1.9, 1.7)
"""The same for a cut-out, whose outline should show the shoulders' slope."""

_WHERE_HEADS_ARE: Window = (0, 0, 1, 0.6)
"""In shares of a photo whose subject is not clear."""

Points = NDArray[np.float64]

_CORNERS = {"square": 0.1, "whole": 0.1, "rounded": 0.25}
"""Radii, as shares of the shorter side. The other shapes are ellipses."""
_SLACK = 0.015
"""The share of a frame by which a point may miss it, as the places tried are a little apart."""
_PLACES_TRIED, _ZOOMS_TRIED = 21, 10

_SEE_LEGEND = advice("--legend shows every framing.")
NO_FACE = Remark("No face found, so the frame may miss the subject", _SEE_LEGEND)
WIDENED = Remark(routine("Given another shape, to hold more of the subject"), _SEE_LEGEND)
PADDED = Remark(routine("Padded, as a closer crop might lose somebody"), _SEE_LEGEND)
NOT_CROPPED = Remark(routine("Kept whole, as a crop might lose somebody"), _SEE_LEGEND)

_SHAPES_FOR_CROP = {
    "face": ("circle", "oval", "rounded"),
    "circle": ("circle", "oval", "rounded"),
    "square": ("square", "rounded"),
}
_FIXED_ASPECT = ("circle", "square", "whole")
_NORMS = {"circle": 2, "square": 12}
"""The shapes that may be padded, each with the norm in which its edge is at one distance."""
_PADDED_ROOM = 1.03
_LONGEST_OVAL, _LONGEST_ROUNDED = 1.6, 2.0
"""Length over breadth, unless the picture is longer still and the faces need it."""
_MASK_ROOM = 1.2
_SUBJECT_ROOM, _MOST_SUBJECT_ZOOM = 1.4, 1.8
_FEWEST_PIXELS = 240
"""An automatic zoom leaves so many of the file's pixels across the frame: 20 mm at 300 dpi."""


@dataclass(frozen=True)
class Frame:
    """A crop, in the pixels of a picture. It leaves the picture only if it is padded."""

    shape: str
    centre: Point
    width: float
    height: float
    is_padded: bool = False

    def reach(self, size: PixelSize) -> Window:
        """In shares of the picture."""
        (x, y), across, down = self.centre, self.width / 2, self.height / 2
        left, top = (x - across) / size[0], (y - down) / size[1]
        return left, top, (x + across) / size[0], (y + down) / size[1]

    def window(self, size: PixelSize) -> Window:
        """The part of the picture that it reaches."""
        left, top, right, bottom = self.reach(size)
        return max(0, left), max(0, top), min(1, right), min(1, bottom)

    def zoom(self, size: PixelSize) -> float:
        return min(size[0] / self.width, size[1] / self.height)


@dataclass(frozen=True)
class Framing:
    frame: Frame
    """In the pixels of the turned picture."""
    adjustment: Adjustment
    """What would choose this frame again."""
    notes: tuple[Remark, ...] = ()


@dataclass(frozen=True)
class Scene:
    """A photo that is the right way up, and what is in it."""

    size: PixelSize
    reduction: float = 1
    """How many times longer the file's own picture is."""
    mask: Image.Image | None = None
    """The model's alpha for the same view, at any size. None if there is no model."""
    find_faces: Callable[[], tuple[Window, ...]] = tuple
    image: Image.Image | None = None
    """Its pixels, if its subject is to be guessed from them."""

    @cached_property
    def faces(self) -> tuple[Window, ...]:
        return self.find_faces()

    @cached_property
    def vital_points(self) -> Points:
        """What a crop must hold of the subject. Nothing, unless the model is sure of it."""
        from deckmaker.pictures.subjects import vital_points

        if self.mask is None:
            return np.empty((0, 2))
        return np.asarray(vital_points(self.mask, self.faces) * self.size)

    def around_faces(self, reach: Window, margin: float = 0) -> Points:
        return np.array([around_face(face, self.size, reach, margin) for face in self.faces])


def needs_mask(crop: str | None, adjustment: Adjustment) -> bool:
    """Whether the model has a say in the frame.

    It has none in one that is partly set by hand, which a project works out again.
    """
    if adjustment.centre or adjustment.zoom or adjustment.is_guessed:
        return False
    return adjustment.shape != "whole" and bool(adjustment.sets_frame or crop in _SHAPES_FOR_CROP)


def choose_framing(
    scene: Scene, crop: str | None, adjustment: Adjustment, shoulders: bool = True
) -> Framing:
    """Frames a photo as `crop` asks, with the user's adjustment taking precedence."""
    size, turns, is_close = scene.size, adjustment.turns, crop == "face"
    reach = _PORTRAIT if shoulders else HEAD
    shapes = (
        (adjustment.shape,) if adjustment.shape else _SHAPES_FOR_CROP.get(crop or "", ("whole",))
    )
    notes: tuple[Remark, ...] = ()
    if shapes == ("whole",) and not adjustment.zoom:
        frame = _frame_at("whole", size[0] / size[1], size, (0, 0))
    elif adjustment.centre and adjustment.zoom and adjustment.shape in _FIXED_ASPECT:
        # Nothing is left to choose, so the slow search for faces is spared.
        frame = _frame_at(shapes[0], _aspects(shapes[0], 1, size[0] / size[1])[0], size, (0, 0))
    elif needs_mask(crop, adjustment) and (found := _on_mask(scene, shapes, reach, is_close)):
        frame = found
        if frame.shape != shapes[0]:
            notes = (NOT_CROPPED if frame.shape == "whole" else WIDENED,)
        elif frame.is_padded:
            notes = (PADDED,)
    elif scene.faces:
        frame = _on_faces(scene, shapes, reach, is_close)
        notes = (WIDENED,) if frame.shape != shapes[0] else ()
    else:
        frame = _on_box(scene, _subject_box(scene), shapes[0], is_close)
        notes = (NO_FACE,) if crop == "face" else ()
    if adjustment.centre or adjustment.zoom:
        frame, notes = _adjusted(frame, scene, adjustment), ()
    centre = _turned_point((frame.centre[0] / size[0], frame.centre[1] / size[1]), -turns)
    zoom = min(max(round(frame.zoom(size), 6), LEAST_ZOOM), MOST_ZOOM)
    chosen = replace(adjustment, centre=centre, zoom=zoom, shape=frame.shape, is_guessed=False)
    return Framing(frame, chosen, notes)


def head_and_shoulders(scene: Scene) -> Window:
    """The part of a cut-out that `face` shows, in shares of the scene: all, if in doubt."""
    if not scene.faces or not len(tops := scene.vital_points):
        return WHOLE
    box = _bounds(np.vstack([scene.around_faces(_BUST), np.tile(tops, 2)]))
    left, top, right, bottom = (box / (scene.size * 2)).clip(0, 1).tolist()
    return left, top, right, bottom


def to_keep_in_view(scene: Scene, frame: Frame) -> tuple[Window, ...]:
    """The subject, and then each place where a head is or may be, in shares of the frame."""
    points, size = scene.vital_points, (frame.width, frame.height)
    corner = np.tile(np.subtract(frame.centre, np.divide(size, 2)), 2)
    top = corner + np.multiply(_WHERE_HEADS_ARE, size * 2)
    subject = [_bounds(np.tile(points, 2))] if len(points) else [top, top]
    boxes = (np.vstack([*subject, *scene.around_faces(_CLOSE_HEAD)]) - corner) / (size * 2)
    return tuple(map(tuple, boxes.clip(0, 1).round(4).tolist()))


def around_face(
    face: Window, size: tuple[float, float], reach: Window, margin: float = 0
) -> Window:
    """The box that reaches that far from a face, kept `margin` faces inside the picture.

    >>> around_face((0.25, 0.25, 0.5, 0.75), (400, 200), (-1, -2, 1, 0.5))
    (50.0, 0.0, 250.0, 150.0)
    """
    width = (face[2] - face[0]) * size[0]
    middle = (face[0] + face[2]) / 2 * size[0], (face[1] + face[3]) / 2 * size[1]
    spare = float(margin * width)
    left, top, right, bottom = (
        min(max(centre + width * way, spare), side - spare)
        for centre, way, side in zip(middle * 2, reach, size * 2, strict=True)
    )
    return left, top, right, bottom


def outline(shape: str, width: float, height: float, *, is_sharp: bool = False) -> Path:
    """The edge of a frame. `is_sharp` leaves the corners of a square or whole picture unrounded."""
    if shape not in _CORNERS:
        return circle(1, 1, 1).transformed(Matrix(width / 2, 0, 0, height / 2))
    corner = 0 if is_sharp and shape != "rounded" else _CORNERS[shape]
    return rectangle(0, 0, width, height, corner * min(width, height))


def turned_window(window: Window, turns: int) -> Window:
    (x0, y0), (x1, y1) = _turned_point(window[:2], turns), _turned_point(window[2:], turns)
    return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


def _frame_at(shape: str, aspect: float, size: PixelSize, centre: Point, zoom: float = 1) -> Frame:
    """The frame as near to that centre as the picture's edges allow."""
    width = min(size[0], size[1] * aspect) / zoom
    height = width / aspect
    x = min(max(centre[0], width / 2), size[0] - width / 2)
    y = min(max(centre[1], height / 2), size[1] - height / 2)
    return Frame(shape, (x, y), width, height)


def _aspects(shape: str, group: float, picture: float) -> list[float]:
    """Widths over heights to try for a shape, best first."""
    if shape in ("circle", "square"):
        return [1]
    if shape == "whole":
        return [picture]
    longest = _LONGEST_OVAL if shape == "oval" else _LONGEST_ROUNDED
    snug = min(max(group, 1 / longest), longest)
    if shape == "oval":
        # An oval that is nearly round looks like a mistake. One sitter's stands upright.
        return [max(snug, 1.25) if snug > 1.2 else min(snug, 0.8)]
    return [snug, (snug * picture) ** 0.5, picture]


def _on_mask(scene: Scene, shapes: Sequence[str], reach: Window, is_close: bool) -> Frame | None:
    """The first shape that holds all that matters, or else the whole photo.

    A circle or a square that the crop names is padded instead, and a shape that the user chose
    for this photo is never given up. None if the mask is no help in placing it.
    """
    size, points = scene.size, scene.vital_points
    whole = _frame_at("whole", size[0] / size[1], size, (0, 0))
    may_pad = len(shapes) > 1 and not is_close
    if not len(points):
        if may_pad:
            return _padded_around(np.multiply([(0, 0), (1, 1)], size), shapes[0], size) or whole
        return whole if len(shapes) > 1 else None
    box = _bounds(np.tile(points, 2))
    if scene.faces:
        box = _bounds(np.vstack([box, scene.around_faces(reach)]))
        heads = scene.around_faces(_CLOSE_HEAD if len(scene.faces) == 1 else HEAD, margin=0.08)
        points = np.vstack([points, _head_outlines(heads)])
    else:
        box = _grown(box, _MASK_ROOM)
    # A subject that needs a rectangle is spread out, and may have members that the model missed.
    for shape in shapes[:-1] or shapes:
        aspect = _aspect_without_mask(scene, shape, reach, is_close)
        wanted = _frame_around(box, shape, aspect, scene, MOST_ZOOM if is_close else 1)
        if frame := _frame_holding(points, wanted, size):
            return frame
        if may_pad:
            return _padded_around(points, shape, size) or whole
    if len(shapes) > 1:
        return whole
    return None if scene.faces else _with_top(wanted, box, size)


def _padded_around(points: Points, shape: str, size: PixelSize) -> Frame | None:
    """A frame that holds the points by leaving the photo. None if it would be nearly empty."""
    box = _bounds(np.tile(points, 2))
    side = max(min(size), *(box[2:] - box[:2]).tolist())
    # It leaves the photo on no more sides than it must.
    limits = np.sort([(side / 2, side / 2), np.subtract(size, side / 2)], axis=0)
    centre = np.clip(_middle(box), *limits.clip(0, size))
    reach = np.linalg.norm(points - centre, _NORMS[shape], axis=1).max()
    side = _PADDED_ROOM * max(side, 2 * float(reach))
    frame = Frame(shape, tuple(centre.tolist()), side, side, is_padded=True)
    return frame if frame.zoom(size) >= LEAST_ZOOM else None


def _aspect_without_mask(scene: Scene, shape: str, reach: Window, is_close: bool) -> float:
    """A stored frame has no aspect, so the same one must follow from the photo alone."""
    if scene.faces and shape not in _FIXED_ASPECT:
        frame = _on_faces(scene, (shape,), reach, is_close)
        return frame.width / frame.height
    aspect = scene.size[0] / scene.size[1]
    return _aspects(shape, aspect, aspect)[0]


def _on_faces(scene: Scene, shapes: Sequence[str], reach: Window, is_close: bool) -> Frame:
    size, outlines = scene.size, [_head_outlines(scene.around_faces(HEAD))]
    if len(scene.faces) == 1:
        outlines.append(_head_outlines(scene.around_faces(_CLOSE_HEAD, margin=0.08)))
    portraits = _bounds(scene.around_faces(reach))
    width, height = (portraits[2:] - portraits[:2]).tolist()
    tried = []
    for shape in shapes:
        for aspect in _aspects(shape, width / height, size[0] / size[1]):
            wanted = _frame_around(portraits, shape, aspect, scene, MOST_ZOOM if is_close else 1)
            tried.append(wanted)
            # A circle round a row of people is mostly sky and legs.
            is_wasteful = is_close and shape == "circle" and width > _LONGEST_ROUNDED * height
            for heads in () if is_wasteful and len(shapes) > 1 else outlines:
                if frame := _frame_holding(heads, wanted, size):
                    return frame
    if len(shapes) > 1:
        return _frame_at("whole", size[0] / size[1], size, (0, 0))
    return _frame_at(shapes[0], tried[-1].width / tried[-1].height, size, _middle(portraits))


def _head_outlines(heads: Points) -> Points:
    """Points round each head, on a curve a little squarer than an ellipse."""
    angles = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    ring = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    ring = np.sign(ring) * abs(ring) ** 0.9
    first, last = heads[:, None, :2], heads[:, None, 2:]
    return np.asarray((first + last) / 2 + ring * (last - first) / 2).reshape(-1, 2)


def _bounds(boxes: Points) -> Points:
    return np.concatenate([boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)])


def _frame_around(box: Points, shape: str, aspect: float, scene: Scene, most_zoom: float) -> Frame:
    """The frame that is as large as the box, if the picture has room and pixels enough."""
    size, (width, height) = scene.size, (box[2:] - box[:2]).tolist()
    largest = _frame_at(shape, aspect, size, (0, 0))
    sharp = scene.reduction * max(largest.width, largest.height) / _FEWEST_PIXELS
    zoom = min(largest.width / width, largest.height / height, sharp, most_zoom)
    return _frame_at(shape, aspect, size, _middle(box), max(1, zoom))


def _middle(box: Points) -> Point:
    return float(box[0] + box[2]) / 2, float(box[1] + box[3]) / 2


def _frame_holding(points: Points, wanted: Frame, size: PixelSize) -> Frame | None:
    """The frame most like `wanted` that holds the points. It moves before it grows."""
    shape, aspect, closest = wanted.shape, wanted.width / wanted.height, wanted.zoom(size)
    for zoom in np.geomspace(closest, 1, _ZOOMS_TRIED if closest > 1.001 else 1):
        frame = _frame_at(shape, aspect, size, wanted.centre, float(zoom))
        if _holds(frame, np.array([frame.centre]), points)[0]:
            return frame
        half = np.array([frame.width, frame.height]) / 2
        first = np.clip(points.max(axis=0) - half, half, size - half)
        last = np.clip(points.min(axis=0) + half, half, size - half)
        centres = np.stack(np.meshgrid(*np.linspace(first, last, _PLACES_TRIED).T), -1).reshape(
            -1, 2
        )
        if len(good := centres[_holds(frame, centres, points)]):
            x, y = good[np.hypot(*(good - wanted.centre).T).argmin()].tolist()
            return Frame(shape, (x, y), frame.width, frame.height)
    return None


def _holds(frame: Frame, centres: Points, points: Points) -> NDArray[np.bool_]:
    """For each centre, whether the frame would hold every point if it lay there."""
    half = np.array([frame.width, frame.height]) / 2
    radii = 2 * _CORNERS[frame.shape] * half.min() if frame.shape in _CORNERS else half
    into_corner = (abs(points - centres[:, None]) / (1 + _SLACK) - (half - radii)).clip(0) / radii
    return np.asarray((into_corner**2).sum(axis=2).max(axis=1) <= 1)


def _on_box(scene: Scene, box: Points, shape: str, is_close: bool) -> Frame:
    roomy, aspect = _grown(box, _SUBJECT_ROOM), _aspect_without_mask(scene, shape, HEAD, is_close)
    most_zoom = _MOST_SUBJECT_ZOOM if is_close else 1
    return _with_top(_frame_around(roomy, shape, aspect, scene, most_zoom), box, scene.size)


def _grown(box: Points, times: float) -> Points:
    middle = np.tile(_middle(box), 2)
    return np.asarray(middle + (box - middle) * times)


def _with_top(frame: Frame, box: Points, size: PixelSize) -> Frame:
    """Moves a frame up to the top of a subject that is too tall: there a head would be."""
    x, y = frame.centre[0], min(frame.centre[1], float(box[1]) + 0.45 * frame.height)
    return _frame_at(frame.shape, frame.width / frame.height, size, (x, y), frame.zoom(size))


def _subject_box(scene: Scene) -> Points:
    """All of the photo, except in a project that was saved with a guess."""
    from deckmaker.pictures.subjects import guess_subject

    window = guess_subject(scene.image) if scene.image else WHOLE
    return np.asarray(np.multiply(window, scene.size * 2))


def _adjusted(frame: Frame, scene: Scene, adjustment: Adjustment) -> Frame:
    size = scene.size
    aspect, zoom = frame.width / frame.height, adjustment.zoom or frame.zoom(size)
    if adjustment.centre:
        x, y = _turned_point(adjustment.centre, adjustment.turns)
        centre = x * size[0], y * size[1]
    elif scene.faces:
        centre = _middle(_bounds(scene.around_faces(HEAD)))
    else:
        centre = _middle(_subject_box(scene))
    if zoom < 1 and frame.shape in _NORMS:
        return Frame(frame.shape, centre, min(size) / zoom, min(size) / zoom, is_padded=True)
    return _frame_at(frame.shape, aspect, size, centre, max(zoom, 1))


def _turned_point(point: Point, turns: int) -> Point:
    """Where a point, in shares of a picture, goes when the picture is turned clockwise."""
    x, y = point
    for _ in range(turns % 4):
        x, y = 1 - y, x
    return x, y
