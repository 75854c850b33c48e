"""Finds the faces in a photo, with the cascades that come with OpenCV.

Quick sweeps of a small copy suggest places, and a close look at each place decides.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from pathlib import Path
from threading import Lock
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from deckmaker.drawing.pixels import on_white
from deckmaker.pictures.decoding import Window

_Grey = NDArray[Any]


@dataclass(frozen=True)
class _Pose:
    cascade: str
    witness: str
    """A second cascade, which must agree."""
    smallest: float
    """The narrowest face to look for, as a share of the picture's longer side."""
    tilt: float = 0
    is_mirrored: bool = False
    votes: int = 12
    """How many windows must see the face in a close look."""


@dataclass(frozen=True)
class _Face:
    x: float
    y: float
    width: float
    votes: float = 0
    """As a multiple of those needed."""

    def overlaps(self, other: "_Face") -> bool:
        return math.dist((self.x, self.y), (other.x, other.y)) < 0.55 * max(self.width, other.width)


_FRONT = _Pose("frontalface_alt2", "frontalface_alt", 1 / 20)
_TILTED = replace(_FRONT, smallest=1 / 9, votes=14)
_PROFILE = _Pose("profileface", "profileface", 1 / 7, votes=20)
_PEOPLE = (
    *(_FRONT, replace(_TILTED, tilt=28), replace(_TILTED, tilt=-28)),
    *(_PROFILE, replace(_PROFILE, is_mirrored=True)),
)
_CAT = _Pose("frontalcatface_extended", "frontalcatface", 1 / 5, votes=8)

_SWEEP_STEP, _CLOSE_STEP = 1.22, 1.06
_LEANS = (0, 17, -17)
"""Degrees by which a close look turns the place, until it sees a face."""
_MOST_PLACES = 40
_SURE = 2.5
"""A face with so many times the votes needed is believed, whatever the others are like."""
_LOCK = Lock()


def find_faces(image: Image.Image) -> tuple[Window, ...]:
    """A box from brow to chin for each face, as shares of the picture. Cats count, if alone."""
    grey = np.asarray((on_white(image) if image.mode == "RGBA" else image).convert("L"))
    height, width = grey.shape
    with _LOCK:  # A cascade keeps the picture that it is searching.
        faces = _search(grey, _PEOPLE) or _search(grey, (_CAT,))
    return tuple(
        (
            max(0, face.x - face.width / 2) / width,
            max(0, face.y - face.width / 2) / height,
            min(width, face.x + face.width / 2) / width,
            min(height, face.y + face.width / 2) / height,
        )
        for face in sorted(_plausible(faces), key=lambda face: face.x)
    )


def _search(grey: _Grey, poses: tuple[_Pose, ...]) -> list[_Face]:
    faces: list[_Face] = []
    for pose in poses:
        for place in _candidates(grey, pose):
            if any(place.overlaps(face) and place.width < 1.5 * face.width for face in faces):
                continue
            looks = (_close_look(grey, place, replace(pose, tilt=pose.tilt + t)) for t in _LEANS)
            faces += islice((face for face in looks if face and face.votes >= 1), 1)
    return faces


def _plausible(faces: list[_Face]) -> list[_Face]:
    """Drops a doubtful face that is out of scale with the surest, or on somebody's chest."""
    kept: list[_Face] = []
    for face in sorted(faces, key=lambda face: -face.votes):
        is_odd = bool(kept) and not 0.45 < face.width / kept[0].width < 2.2
        is_on_chest = any(
            abs(face.x - other.x) < other.width
            and face.y > other.y + other.width
            and other.votes > 2 * face.votes
            for other in kept
        )
        is_believed = face.votes >= _SURE or not (is_odd or is_on_chest)
        if is_believed and not any(map(face.overlaps, kept)):
            kept.append(face)
    return kept


def _candidates(grey: _Grey, pose: _Pose) -> list[_Face]:
    """Where a face may be, likeliest first."""
    hits = list(_sweep(grey, pose))
    places: list[_Face] = []

    def is_same(one: _Face, other: _Face) -> bool:
        return one.overlaps(other) and 0.6 < one.width / other.width < 1.67

    for hit in sorted(hits, key=lambda hit: -sum(is_same(hit, other) for other in hits)):
        if not any(is_same(hit, place) for place in places):
            alike = [(other.x, other.y, other.width) for other in hits if is_same(hit, other)]
            places.append(_Face(*np.median(alike, axis=0).tolist()))
    return places[:_MOST_PLACES]


def _sweep(grey: _Grey, pose: _Pose) -> Iterator[_Face]:
    # Left to scale the picture itself, OpenCV tries four times the windows on large faces.
    cascade = _cascade(pose.cascade)
    window = cascade.getOriginalWindowSize()
    height, width = grey.shape
    face = max(window[0], pose.smallest * max(width, height))
    level = _shrunk(grey, window[0] / face)
    while face <= min(width, height):
        scale = window[0] / face
        size = round(width * scale), round(height * scale)
        level = cv2.resize(level, size, interpolation=cv2.INTER_LINEAR)
        view, back = _upright_view(level, (size[0] / 2, size[1] / 2), size, pose)
        for left, top, side, _ in cascade.detectMultiScale(view, 2, 0, 0, window, window):
            x, y = back @ (left + side / 2, top + side / 2, 1) / scale
            yield _Face(x, y, face)
        face *= _SWEEP_STEP


def _close_look(grey: _Grey, place: _Face, pose: _Pose) -> _Face | None:
    side = _cascade(pose.cascade).getOriginalWindowSize()[0]
    scale, reach = 1.55 * side / place.width, place.width
    left, top = max(0, round(place.x - reach)), max(0, round(place.y - reach))
    part = _shrunk(grey[top : round(place.y + reach), left : round(place.x + reach)], scale)
    centre = (place.x - left) * scale, (place.y - top) * scale
    view, back = _upright_view(part, centre, (round(2.4 * side),) * 2, pose)
    least = (round(1.15 * side),) * 2
    boxes, votes = _cascade(pose.cascade).detectMultiScale2(view, _CLOSE_STEP, 2, 0, least)
    if not len(boxes):
        return None
    _, seconded = _cascade(pose.witness).detectMultiScale2(view, _CLOSE_STEP, 1, 0, least)
    if not len(seconded):
        return None
    x, y, width, _ = boxes[int(np.argmax(votes))]
    x, y = back @ (x + width / 2, y + width / 2, 1) / scale + (left, top)
    return _Face(
        float(x), float(y), float(width / scale), (max(votes) + max(seconded)) / pose.votes
    )


def _shrunk(grey: _Grey, scale: float) -> _Grey:
    size = [max(1, round(side * scale)) for side in grey.shape[::-1]]
    return cv2.resize(grey, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)


def _upright_view(
    grey: _Grey, centre: tuple[float, float], size: tuple[int, int], pose: _Pose
) -> tuple[_Grey, NDArray[Any]]:
    """A view about that centre in which such a face is upright, and the matrix that leads back."""
    matrix = cv2.getRotationMatrix2D(centre, pose.tilt, 1)
    matrix[:, 2] -= np.array(centre)
    matrix[0] *= -1 if pose.is_mirrored else 1
    matrix[:, 2] += np.divide(size, 2)
    view = cv2.warpAffine(grey, matrix, size, borderMode=cv2.BORDER_REPLICATE)
    return view, cv2.invertAffineTransform(matrix)


@cache
def _cascade(name: str) -> cv2.CascadeClassifier:
    path = Path(cv2.__file__).with_name("data") / f"haarcascade_{name}.xml"
    # OpenCV cannot open a path with accents on Windows.
    text = path.read_text(encoding="utf-8", errors="replace")
    storage = cv2.FileStorage(text, cv2.FILE_STORAGE_READ | cv2.FILE_STORAGE_MEMORY)
    cascade = cv2.CascadeClassifier()
    cascade.read(storage.getFirstTopLevelNode())
    return cascade
