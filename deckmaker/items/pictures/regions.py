"""Measures and reshapes masks, through OpenCV. It is large, so import this module on use."""

import cv2
import numpy as np
from numpy.typing import NDArray

Flags = NDArray[np.bool_]

cv2.setNumThreads(1)  # On pictures this small, more threads only burn processor time.


def numbered(mask: Flags, *, diagonal: bool) -> NDArray[np.int32]:
    """Each connected part gets its own number, from 1. Pixels off the mask get 0."""
    _, numbers = cv2.connectedComponents(mask.view(np.uint8), connectivity=8 if diagonal else 4)
    return np.asarray(numbers, np.int32)


def grown(mask: Flags, reach: int) -> Flags:
    """The pixels within `reach` of the mask, both across and down."""
    square = np.ones((2 * reach + 1, 2 * reach + 1), np.uint8)
    return cv2.dilate(mask.view(np.uint8), square).view(np.bool_)


def shrunk(mask: Flags, reach: int) -> Flags:
    return ~grown(~mask, reach)


def distance_to(mask: Flags) -> NDArray[np.float32]:
    """From each pixel to the nearest on the mask, in a straight line."""
    distance = cv2.distanceTransform((~mask).view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    return np.asarray(distance, np.float32)
