"""The shapes that a photo is cropped to, and where one must lie to hold given points."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from deckmaker.drawing.geometry import Matrix, Path, Point, circle, rectangle
from deckmaker.items.pictures.decoding import Window

Size = tuple[int, int]
Points = NDArray[np.float64]

_CORNERS = {"square": 0.1, "whole": 0.1, "rounded": 0.25}
"""Radii, as shares of the shorter side. The other shapes are ellipses."""
_SLACK = 0.015
"""The share of a frame by which a point may miss it, as the places tried are a little apart."""
_PLACES, _SIZES = 21, 10


@dataclass(frozen=True)
class Frame:
    """In the pixels of a picture, which it never leaves."""

    shape: str
    centre: Point
    width: float
    height: float

    def window(self, size: Size) -> Window:
        (x, y), across, down = self.centre, self.width / 2, self.height / 2
        left, top = max(0, x - across) / size[0], max(0, y - down) / size[1]
        return left, top, min(1, (x + across) / size[0]), min(1, (y + down) / size[1])

    def zoom(self, size: Size) -> float:
        return min(size[0] / self.width, size[1] / self.height)


def outline(shape: str, width: float, height: float, *, is_sharp: bool = False) -> Path:
    """`is_sharp` leaves a square or a whole picture its corners."""
    if shape not in _CORNERS:
        return circle(1, 1, 1).transformed(Matrix(width / 2, 0, 0, height / 2))
    corner = 0 if is_sharp and shape != "rounded" else _CORNERS[shape]
    return rectangle(0, 0, width, height, corner * min(width, height))


def placed(shape: str, aspect: float, size: Size, centre: Point, zoom: float = 1) -> Frame:
    """The frame as near to that centre as the picture's edges allow."""
    width = min(size[0], size[1] * aspect) / zoom
    height = width / aspect
    x = min(max(centre[0], width / 2), size[0] - width / 2)
    y = min(max(centre[1], height / 2), size[1] - height / 2)
    return Frame(shape, (x, y), width, height)


def holding(points: Points, wanted: Frame, size: Size) -> Frame | None:
    """The frame most like `wanted` that holds the points. It moves before it grows."""
    shape, aspect, closest = wanted.shape, wanted.width / wanted.height, wanted.zoom(size)
    for zoom in np.geomspace(closest, 1, _SIZES if closest > 1.001 else 1):
        frame = placed(shape, aspect, size, wanted.centre, float(zoom))
        if _holds(frame, np.array([frame.centre]), points)[0]:
            return frame
        half = np.array([frame.width, frame.height]) / 2
        first = np.clip(points.max(axis=0) - half, half, size - half)
        last = np.clip(points.min(axis=0) + half, half, size - half)
        centres = np.stack(np.meshgrid(*np.linspace(first, last, _PLACES).T), -1).reshape(-1, 2)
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
