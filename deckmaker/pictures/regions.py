"""Measures and reshapes masks, through OpenCV. It is large, so import this module on use."""

import cv2
import numpy as np
from numpy.typing import NDArray

from deckmaker.pictures.decoding import Levels, Mask

cv2.setNumThreads(1)  # On pictures this small, more threads only burn processor time.

_UNSEEN = 0.15
"""How far, in pixels, an outline may stray to save a corner."""


def numbered(mask: Mask, *, diagonal: bool) -> NDArray[np.int32]:
    """Each connected part gets its own number, from 1. Pixels off the mask get 0."""
    _, numbers = cv2.connectedComponents(mask.view(np.uint8), connectivity=8 if diagonal else 4)
    return np.asarray(numbers, np.int32)


def grown(mask: Mask, reach: int) -> Mask:
    """The pixels within `reach` of the mask, both across and down."""
    square = np.ones((2 * reach + 1, 2 * reach + 1), np.uint8)
    return cv2.dilate(mask.view(np.uint8), square).view(np.bool_)


def shrunk(mask: Mask, reach: int) -> Mask:
    return ~grown(~mask, reach)


def distance_to(mask: Mask) -> Levels:
    """From each pixel to the nearest on the mask, in a straight line."""
    distance = cv2.distanceTransform((~mask).view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    return np.asarray(distance, np.float32)


def touching(parts: NDArray[np.int32], mask: Mask) -> Mask:
    """The numbered parts that have a pixel on the mask."""
    touches = np.bincount(parts[mask], minlength=parts.max() + 1) > 0
    touches[0] = False
    return touches[parts]


def outside(mask: Mask) -> Mask:
    """The pixels of the mask that can be reached from the picture's edge without leaving it."""
    parts = numbered(np.pad(mask, 1, constant_values=True), diagonal=False)
    return np.asarray(parts[1:-1, 1:-1] == parts[0, 0])


def highest(levels: Levels, reach: int) -> Levels:
    """The highest level within a disc around each pixel."""
    disc = np.hypot(*np.ogrid[-reach : reach + 1, -reach : reach + 1]) <= reach + 0.3
    return np.asarray(cv2.dilate(levels, disc.view(np.uint8)), np.float32)


def without_strokes(levels: Levels, reach: int) -> Levels:
    """Dark marks up to twice `reach` wide take the level that surrounds them."""
    return -highest(-highest(levels, reach), reach)


def blurred(levels: Levels, sigma: float) -> Levels:
    return np.asarray(cv2.GaussianBlur(levels, (0, 0), sigma), np.float32)


def softened(levels: NDArray[np.uint8], sigma: float) -> NDArray[np.uint8]:
    return np.asarray(cv2.GaussianBlur(levels, (0, 0), sigma), np.uint8)


def resized(levels: Levels, size: tuple[int, int]) -> Levels:
    return np.asarray(cv2.resize(levels, size, interpolation=cv2.INTER_LINEAR), np.float32)


def slope(levels: Levels) -> Levels:
    return np.asarray(np.hypot(*np.gradient(levels)), np.float32)


def continued(colours: Levels, known: Mask, smoothing: float = 0) -> Levels:
    """Every pixel that is not known takes the colour of the nearest that is."""
    if known.any():
        _, nearest = cv2.distanceTransformWithLabels(
            (~known).view(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
        )
        colours = colours[known][np.asarray(nearest, np.int32) - 1]
    return blurred(colours, smoothing) if smoothing else colours


def outlines(mask: Mask, closing: int) -> list[list[tuple[float, float]]]:
    """The outer edge of each part, once gaps narrower than twice `closing` have been bridged."""
    border = closing + 2
    padded = np.pad(mask, border)
    closed = distance_to(distance_to(padded) > closing) > closing
    found, _ = cv2.findContours(
        (closed | padded).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE
    )
    edges = []
    for contour in found:
        points = contour[:, 0] + 0.5 - border
        # Averaging neighbours takes out the pixels' steps.
        smooth = np.mean([np.roll(points, shift, axis=0) for shift in range(-3, 4)], axis=0)
        corners = cv2.approxPolyDP(smooth.astype(np.float32), _UNSEEN, closed=True)[:, 0]
        edges.append([(x, y) for x, y in corners.tolist()])
    return edges
