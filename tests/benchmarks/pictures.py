"""The benchmark's 57 Twemoji pictures: round, thin, spiky, hollow and in several parts."""

import numpy as np
from PIL import Image, ImageChops

from deckmaker.drawing.pixels import rasterise
from deckmaker.typeset.twemoji import twemoji

_CODE_POINTS = """
    1f34e 1f34a 1f3c0 1f600 1f30d 1f369 1f36a 262f 1f4a3 1f41e 2764 1f431 1f438 1f383 1f381
    1f33b 1f353 23f0 1f354 270f 1f955 1f511 1f3b8 1f34c 1f336 1f56f 1f321 1f956 1f527 26a1 1f944
    2757 1f576 1f697 1f3ba 1f528 1f37e 1f388 2693 2702 1f577 1f335 2744 2b50 1f319 1f42c 1f992
    1f3b5 2602 1f6b2 2708 1f341 1f340 1f422 1f525 1f419 1f332
"""
CODES = _CODE_POINTS.split()


def write_pictures(folder, kind):
    """Fill a new folder with the pictures, as SVG or as 512 px PNG."""
    folder.mkdir()
    for number, code in enumerate(CODES):
        file = folder / f"{number:02}-{code}.{kind}"
        if kind == "svg":
            file.write_text(twemoji(code).svg, encoding="utf-8")
        else:
            rasterise(twemoji(code), 512).save(file)


def synthetic_photo(seed, size):
    """Detail at every scale and a sensor's grain, so that it compresses as a real photo does."""
    random = np.random.default_rng(seed)
    photo = Image.fromarray(random.integers(30, 225, (3, 4, 3), np.uint8))
    for shrink, strength in (64, 30), (16, 20), (4, 12), (1, 7):
        width, height = (max(4, side // shrink) for side in size)
        detail = random.integers(128 - strength, 128 + strength, (height, width), np.uint8)
        photo = photo.resize((width, height), Image.Resampling.BILINEAR)
        photo = ImageChops.add(photo, Image.fromarray(detail).convert("RGB"), offset=-128)
    return photo


def write_photos(folder):
    """Fill a new folder with 57 JPEG photos of 12 megapixels."""
    folder.mkdir()
    for number in range(57):
        synthetic_photo(number, (4000, 3000)).save(folder / f"IMG_{number}.jpg", quality=92)
