"""Finds the faces in a photo, with the cascades that come with OpenCV."""

from functools import cache
from pathlib import Path
from threading import Lock

import cv2
import numpy as np
from PIL import Image

from deckmaker.drawing.pixels import on_white
from deckmaker.items.pictures.decoding import Window, scaled_down

_LOCK = Lock()


def find_faces(image: Image.Image) -> tuple[Window, ...]:
    """A box from brow to chin for each face, as shares of the picture."""
    grey = cv2.equalizeHist(np.asarray(on_white(scaled_down(image, 640)).convert("L")))
    height, width = grey.shape
    least = max(grey.shape) // 18
    with _LOCK:
        boxes = _cascade().detectMultiScale(grey, 1.12, 5, minSize=(least, least))
    return tuple((x / width, y / height, (x + w) / width, (y + h) / height) for x, y, w, h in boxes)


@cache
def _cascade() -> cv2.CascadeClassifier:
    path = Path(cv2.__file__).with_name("data") / "haarcascade_frontalface_alt2.xml"
    return cv2.CascadeClassifier(str(path))
