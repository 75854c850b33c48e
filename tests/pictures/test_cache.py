"""The cache of photos saves time, and changes nothing."""

import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngInfo

from deckmaker.cards.back_pictures import photo_in
from deckmaker.drawing.pixels import encoded, pixels_of
from deckmaker.pictures import Treatment, faces, masks, stickers
from deckmaker.pictures.bitmaps import from_bitmap
from deckmaker.pictures.finding import picture_file
from deckmaker.project.store import Store
from deckmaker.typeset.kept_fonts import Notes
from tests.photos import sample

SIZE = 3600, 2400
STICKER = Treatment("auto", longest_side=934)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("DECKMAKER_CACHE", str(tmp_path))
    return tmp_path / "photos"


@pytest.fixture(scope="module")
def photo():
    sample("coffee").resize(SIZE).save(file := io.BytesIO(), "jpeg", comment="Private")
    return file.getvalue()


def oval():
    mask = Image.new("L", (300, 200))
    ImageDraw.Draw(mask).ellipse((60, 20, 240, 180), 255)
    return mask


def made(photo, treatment):
    return from_bitmap(photo, treatment, mask=encoded(oval(), "png").data)


def test_a_sticker_is_the_same_from_an_empty_a_full_and_a_damaged_cache(folder, photo):
    cold = made(photo, STICKER)
    kept = {path: path.read_bytes() for path in folder.iterdir()}
    assert cold.is_sticker
    assert not any(b"Private" in contents for contents in kept.values())
    assert made(photo, STICKER).art.data == cold.art.data
    for path, contents in kept.items():
        damaged = bytearray(contents)
        damaged[len(damaged) // 3] ^= 1
        path.write_bytes(damaged)
    assert made(photo, STICKER).art.data == cold.art.data
    assert {path: path.read_bytes() for path in folder.iterdir()} == kept


def test_another_size_crop_or_ink_or_saving_needs_no_file_and_no_search(folder, photo, monkeypatch):
    made(photo, STICKER)
    decoded, load = [], JpegImageFile.load
    monkeypatch.setattr(JpegImageFile, "load", lambda i: decoded.append(i.size) or load(i))
    monkeypatch.delattr(faces, "find_faces")
    for change in {"longest_side": 1300}, {"crop": "square"}, {"crop": None}, {"ink": "grey"}:
        assert made(photo, replace(STICKER, **change)).is_photo
    assert max(decoded) < (1000, 1000)
    (path := folder.with_name("photo.jpg")).write_bytes(photo)
    store = Store(1004, Notes(), ())
    stored = store.files[store.add(picture_file(path))]
    assert made(stored, STICKER).art.data == made(photo, STICKER).art.data
    assert max(decoded) == (1800, 1200)


def test_a_card_that_needs_more_pixels_than_the_copy_has_gets_them(folder, photo):
    assert made(photo, Treatment(longest_side=3000)).art.width >= 3000


def test_a_saved_mask_holds_the_verdict_so_no_other_computer_judges_again(
    folder, photo, monkeypatch
):
    monkeypatch.setattr(masks, "subject_mask", lambda *_: oval())
    first = from_bitmap(photo, STICKER)
    assert first.is_sticker
    monkeypatch.setenv("DECKMAKER_CACHE", str(folder / "elsewhere"))
    monkeypatch.delattr(faces, "find_faces")
    monkeypatch.delattr(stickers, "clear_subject")
    assert from_bitmap(photo, STICKER, mask=first.mask).art.data == first.art.data
    (unclear := PngInfo()).add_text("subject 0", "unclear")
    oval().save(file := io.BytesIO(), "png", pnginfo=unclear)
    assert not from_bitmap(photo, STICKER, mask=file.getvalue()).is_sticker


@pytest.mark.parametrize("side", [120, 500, 934, 1700])
def test_a_photo_has_its_originals_pixels_at_whatever_size_it_is_shown(folder, photo, side):
    shown = pixels_of(photo_in(from_bitmap(photo, Treatment(longest_side=934)).art).art, side)
    original = Image.open(io.BytesIO(photo)).resize(shown.size, Image.Resampling.LANCZOS)
    assert shown.width == side
    errors = [np.abs(np.asarray(shown, int) - np.roll(original, n, 1)).mean() for n in (0, 1, -1)]
    assert errors[0] < min(4, *errors[1:])
