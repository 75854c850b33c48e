"""Real photographs, placed off-centre in larger pictures, with the places of their faces."""

from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageFilter, ImageOps
from skimage import data

_HEAD = (165, 45, 285, 180)
"""In scikit-image's astronaut, from the hairline to the chin and from ear to ear."""
_PORTRAIT = (75, 0, 375, 380)


@dataclass(frozen=True)
class Photo:
    image: Image.Image
    faces: tuple[tuple[int, int, int, int], ...] = ()
    """Left, top, right and bottom, in pixels."""

    def save(self, path):
        self.image.save(path, quality=92)
        return path


@cache
def sample(name):
    """ "china" and "flower" are scikit-learn's. Any other name is scikit-image's."""
    if name in ("china", "flower"):
        # Importing scikit-learn would take a second.
        folder = Path(find_spec("sklearn").origin).parent / "datasets/images"
        return Image.open(folder / f"{name}.jpg").convert("RGB")
    return Image.fromarray(getattr(data, name)()).convert("RGB")


@cache
def scene(size, *people, backdrop="china", tilt=0):
    """Each person is (left, top, scale), of a portrait of 300 by 380 pixels at scale 1.

    `backdrop` is a sample's name, or a colour as a tuple.
    """
    if isinstance(backdrop, tuple):
        image = Image.new("RGB", size, backdrop)
    else:
        image = ImageOps.fit(sample(backdrop), size).filter(ImageFilter.GaussianBlur(2))
    middle = (_HEAD[0] + _HEAD[2]) / 2, (_HEAD[1] + _HEAD[3]) / 2
    portrait = sample("astronaut").rotate(tilt, Image.Resampling.BICUBIC, center=middle)
    faces = []
    for left, top, scale in people:
        image.paste(ImageOps.scale(portrait.crop(_PORTRAIT), scale), (left, top))
        edges = zip(_HEAD, _PORTRAIT[:2] * 2, (left, top) * 2, strict=True)
        faces.append(tuple(round(at + (edge - origin) * scale) for edge, origin, at in edges))
    return Photo(image, tuple(faces))


def matches(grey, pattern, least):
    """The score, left, top and pattern of each place whose correlation is over `least`.

    A lenient look at smaller copies says where to look closely.
    """
    step = max(1, min(pattern.shape) // 10)
    small = (np.asarray(Image.fromarray(image).reduce(step)) for image in (grey, pattern))
    likely = cv2.matchTemplate(*small, cv2.TM_CCOEFF_NORMED) > least - 0.25
    if not likely.any():
        return []
    x, y, width, height = (step * n for n in cv2.boundingRect(likely.view(np.uint8)))
    left, top = max(0, x - 2 * step), max(0, y - 2 * step)
    bottom, right = np.add((y + height, x + width), pattern.shape) + 2 * step
    scores = cv2.matchTemplate(grey[top:bottom, left:right], pattern, cv2.TM_CCOEFF_NORMED)
    return [(scores[y, x], left + x, top + y, pattern) for y, x in np.argwhere(scores > least)]


def tall(**options):
    return scene((600, 1300), (240, 40, 1), **options)


def wide(**options):
    return scene((1400, 600), (1060, 120, 1), **options)


def pair(**options):
    return scene((1400, 800), (80, 200, 0.9), (350, 240, 0.9), **options)


def group(**options):
    """Four in a row, whom no circle or square within the picture can hold."""
    people = (40, 120, 1), (380, 160, 0.9), (700, 100, 1), (1050, 150, 0.95)
    return scene((1400, 700), *people, **options)


@cache
def thing(name="coffee"):
    """No face: a sharp subject at the right of a wide, soft picture."""
    image = ImageOps.fit(sample("rocket"), (1400, 500)).filter(ImageFilter.GaussianBlur(25))
    image.paste(ImageOps.fit(sample(name), (360, 360)), (980, 70))
    return Photo(image)
