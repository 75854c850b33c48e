"""Chooses the part of a photo to print, so that no head is cut."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from PIL import Image

from deckmaker.drawing.geometry import Point
from deckmaker.errors import mention
from deckmaker.items.pictures.adjustment import MOST_ZOOM, Adjustment
from deckmaker.items.pictures.decoding import Window
from deckmaker.items.pictures.frames import Frame, Points, holding, placed
from deckmaker.items.pictures.heads import CLOSE_HEAD, HEAD, PORTRAIT, around
from deckmaker.items.pictures.picture import Remark
from deckmaker.items.pictures.subject import find_subject

_CHECK = f"{mention('legend')} shows every framing."
NO_FACE = Remark("No face found, so framed on the subject", _CHECK)
WIDENED = Remark("Given another shape, to keep every head whole", _CHECK)

_SHAPES = {
    "face": ("circle", "oval", "rounded"),
    "circle": ("circle", "oval", "rounded"),
    "square": ("square", "rounded"),
}
_FIXED_ASPECT = ("circle", "square", "whole")
_LONGEST_OVAL, _LONGEST_ROUNDED = 1.6, 2.0
"""Length over breadth, unless the picture is longer still and the faces need it."""
_SUBJECT_ROOM, _MOST_SUBJECT_ZOOM = 1.4, 1.8
_FEWEST_PIXELS = 240
"""An automatic zoom leaves so many of the file's pixels across the frame: 20 mm at 300 dpi."""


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

    image: Image.Image
    reduction: float = 1
    """How many times longer the file's own picture is."""

    @cached_property
    def faces(self) -> tuple[Window, ...]:
        from deckmaker.items.pictures.faces import find_faces  # OpenCV is large.

        return find_faces(self.image)

    @cached_property
    def subject(self) -> Window:
        return find_subject(self.image)

    def around_faces(self, reach: Window, margin: float = 0) -> Points:
        return np.array([around(face, self.image.size, reach, margin) for face in self.faces])


def choose_framing(
    scene: Scene, crop: str | None, adjustment: Adjustment, shoulders: bool = True
) -> Framing:
    size, turns = scene.image.size, adjustment.turns
    shapes = (adjustment.shape,) if adjustment.shape else _SHAPES.get(crop or "", ("whole",))
    notes: tuple[Remark, ...] = ()
    if shapes == ("whole",) and not adjustment.zoom:
        frame = placed("whole", size[0] / size[1], size, (0, 0))
    elif adjustment.centre and adjustment.zoom and adjustment.shape in _FIXED_ASPECT:
        # Nothing is left to choose, so the slow search for faces is spared.
        frame = placed(shapes[0], _aspects(shapes[0], 1, size[0] / size[1])[0], size, (0, 0))
    elif scene.faces:
        frame = _on_faces(scene, shapes, PORTRAIT if shoulders else HEAD, is_close=crop == "face")
        notes = (WIDENED,) if frame.shape != shapes[0] else ()
    else:
        frame = _on_subject(scene, shapes[0], is_close=crop == "face")
        notes = (NO_FACE,) if crop == "face" else ()
    if adjustment.centre or adjustment.zoom:
        frame, notes = _adjusted(frame, scene, adjustment), ()
    centre = _turned((frame.centre[0] / size[0], frame.centre[1] / size[1]), -turns)
    zoom = min(max(round(frame.zoom(size), 6), 1), MOST_ZOOM)
    return Framing(frame, replace(adjustment, centre=centre, zoom=zoom, shape=frame.shape), notes)


def _adjusted(frame: Frame, scene: Scene, adjustment: Adjustment) -> Frame:
    size = scene.image.size
    aspect, zoom = frame.width / frame.height, adjustment.zoom or frame.zoom(size)
    if adjustment.centre:
        x, y = _turned(adjustment.centre, adjustment.turns)
        centre = x * size[0], y * size[1]
    else:
        centre = _middle(_bounds(scene.around_faces(HEAD)) if scene.faces else _subject(scene))
    return placed(frame.shape, aspect, size, centre, zoom)


def _turned(point: Point, turns: int) -> Point:
    """Where a point, in shares of a picture, goes when the picture is turned clockwise."""
    x, y = point
    for _ in range(turns % 4):
        x, y = 1 - y, x
    return x, y


def turned_window(window: Window, turns: int) -> Window:
    (x0, y0), (x1, y1) = _turned(window[:2], turns), _turned(window[2:], turns)
    return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


def _on_faces(scene: Scene, shapes: Sequence[str], reach: Window, is_close: bool) -> Frame:
    size, outlines = scene.image.size, [_outlines(scene.around_faces(HEAD))]
    if len(scene.faces) == 1:
        outlines.append(_outlines(scene.around_faces(CLOSE_HEAD, margin=0.08)))
    portraits = _bounds(scene.around_faces(reach))
    width, height = (portraits[2:] - portraits[:2]).tolist()
    tried = []
    for shape in shapes:
        for aspect in _aspects(shape, width / height, size[0] / size[1]):
            wanted = _around(portraits, shape, aspect, scene, MOST_ZOOM if is_close else 1)
            tried.append(wanted)
            # A circle round a row of people is mostly sky and legs.
            is_wasteful = is_close and shape == "circle" and width > _LONGEST_ROUNDED * height
            for heads in () if is_wasteful and len(shapes) > 1 else outlines:
                if frame := holding(heads, wanted, size):
                    return frame
    if len(shapes) > 1:
        return placed("whole", size[0] / size[1], size, (0, 0))
    return placed(shapes[0], tried[-1].width / tried[-1].height, size, _middle(portraits))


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


def _outlines(heads: Points) -> Points:
    """Points round each head, on a curve a little squarer than an ellipse."""
    angles = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    ring = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    ring = np.sign(ring) * abs(ring) ** 0.9
    first, last = heads[:, None, :2], heads[:, None, 2:]
    return np.asarray((first + last) / 2 + ring * (last - first) / 2).reshape(-1, 2)


def _on_subject(scene: Scene, shape: str, is_close: bool) -> Frame:
    box = _subject(scene)
    middle = np.tile(_middle(box), 2)
    aspect = scene.image.width / scene.image.height
    roomy = middle + (box - middle) * _SUBJECT_ROOM
    most_zoom = _MOST_SUBJECT_ZOOM if is_close else 1
    frame = _around(roomy, shape, _aspects(shape, aspect, aspect)[0], scene, most_zoom)
    # Of a subject that is too tall, keep the top: that is where a head would be.
    x, y = frame.centre[0], min(frame.centre[1], float(box[1]) + 0.45 * frame.height)
    size = scene.image.size
    return placed(shape, frame.width / frame.height, size, (x, y), frame.zoom(size))


def _subject(scene: Scene) -> Points:
    return np.asarray(np.multiply(scene.subject, scene.image.size * 2))


def _around(box: Points, shape: str, aspect: float, scene: Scene, most_zoom: float) -> Frame:
    """The frame that is as large as the box, if the picture has room and pixels enough."""
    size, (width, height) = scene.image.size, (box[2:] - box[:2]).tolist()
    largest = placed(shape, aspect, size, (0, 0))
    sharp = scene.reduction * max(largest.width, largest.height) / _FEWEST_PIXELS
    zoom = min(largest.width / width, largest.height / height, sharp, most_zoom)
    return placed(shape, aspect, size, _middle(box), max(1, zoom))


def _bounds(boxes: Points) -> Points:
    return np.concatenate([boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)])


def _middle(box: Points) -> Point:
    return float(box[0] + box[2]) / 2, float(box[1] + box[3]) / 2
