"""Photos whose subjects are known, and a stand-in for the model that finds them."""

import io
from pathlib import Path
from threading import Event

import numpy as np
from PIL import Image, ImageDraw

from deckmaker.pictures import masks
from tests.benchmarks.pictures import synthetic_photo

SIZE, SUBJECT = (300, 200), (90, 30, 210, 170)


def write_photos(folder, count=7):
    """Each has magenta down both sides, which a sticker leaves out."""
    Path(folder).mkdir()
    paths = [Path(folder, f"photo{number}.jpg") for number in range(count)]
    for number, path in enumerate(paths):
        photo = synthetic_photo(number, SIZE)
        for left in 0, 260:
            ImageDraw.Draw(photo).rectangle((left, 0, left + 40, 200), "magenta")
        photo.save(path, quality=95)
    return paths


def shows_magenta(image):
    if isinstance(image, bytes):
        image = Image.open(io.BytesIO(image)).convert("RGB")
    return bool((abs(np.asarray(image, int)[..., :3] - (255, 0, 255)).sum(axis=2) < 30).any())


class Model:
    """Finds an oval in every photo. It counts its runs, and can be taken away or held up."""

    def __init__(self, monkeypatch):
        self.runs, self.is_there, self.may_answer = 0, True, Event()
        self.may_answer.set()
        monkeypatch.setattr(masks, "subject_mask", self.subject_mask)

    def subject_mask(self, data, model=None):
        self.runs += 1
        self.may_answer.wait(30)
        mask = Image.new("L", SIZE)
        ImageDraw.Draw(mask).ellipse(SUBJECT, 255)
        return mask if self.is_there else None
