"""The benchmark's 57 Twemoji pictures: round, thin, spiky, hollow and in several parts."""

import numpy as np
from PIL import Image, ImageChops, ImageDraw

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


def awkward_picture(number):
    """One in three is a star, a stick, an arc or a set of spokes. The rest are lumpy blobs."""
    random = np.random.default_rng(number)
    picture = Image.new("RGBA", (1024, 1024))
    pen, colour = ImageDraw.Draw(picture), tuple(random.integers(20, 210, 3).tolist())

    def around(radii):
        angles = np.linspace(0, 2 * np.pi, len(radii), endpoint=False)
        return (512 + radii * np.array([np.cos(angles), np.sin(angles)])).T.tolist()

    if number % 3:
        angles, waves = np.linspace(0, 2 * np.pi, 200)[:, None], np.arange(2, 7)
        lumps = random.uniform(0, 0.5 / waves) * np.cos(waves * angles + random.uniform(0, 7, 5))
        pen.polygon(around(290 * (1 + lumps.sum(axis=1))), colour)
    elif (kind := number // 3 % 5) < 2:
        tips = random.uniform(380, 500, random.integers(4, 13))
        hollows = np.full_like(tips, random.uniform(50, 170))
        pen.polygon(around(np.column_stack([tips, hollows]).ravel()), colour)
    elif kind == 2:
        half = random.uniform(18, 55)
        pen.rounded_rectangle((20, 512 - half, 1000, 512 + half), half, colour)
    elif kind == 3:
        pen.arc((20, 20, 1000, 1000), 0, random.uniform(130, 280), colour, random.integers(40, 120))
    else:
        for tip in around(random.uniform(380, 480, random.integers(3, 9))):
            pen.line([(512, 512), tuple(tip)], colour, random.integers(20, 60))
    return picture.reduce(2)


def write_awkward_pictures(folder):
    folder.mkdir()
    for number in range(57):
        awkward_picture(number).save(folder / f"{number:02}.png")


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
