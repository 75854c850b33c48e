"""Stickers, cut along masks that are drawn here, and along the model's for real photographs."""

import io
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from deckmaker.drawing.graphics import Backed
from deckmaker.drawing.pixels import on_white, rasterise
from deckmaker.items.item import Form, Item, picture_form
from deckmaker.items.symbols import Look, draw_symbols, own_symbol
from deckmaker.pictures import Treatment, masks
from deckmaker.pictures.adjustment import Adjustment, adjustment_from, adjustment_record
from deckmaker.pictures.bitmaps import from_bitmap
from deckmaker.pictures.finding import picture_file
from deckmaker.pictures.reading import read_pictures
from deckmaker.project.kept_masks import NO_SUBJECT
from tests.photos import sample
from tests.subjects import write_photos

AUTO = Treatment("auto", longest_side=512)
SITTER = (100, 5, 400, 480)
FORM = Form("Eileen", "Eileen", picture_file(Path("Eileen.jpg")), "")


def contents(image, kind="png"):
    image.save(file := io.BytesIO(), kind)
    return file.getvalue()


def mask_of(*boxes, holes=(), level=255):
    mask = Image.new("L", (512, 512))
    for box in boxes:
        ImageDraw.Draw(mask).rectangle(box, level)
    for box in holes:
        ImageDraw.Draw(mask).rectangle(box, 0)
    return mask


def cut(mask, treatment=AUTO, **record):
    photo = contents(sample("astronaut"), "jpeg")
    return from_bitmap(photo, treatment, adjustment_from(record), contents(mask))


def alpha(picture):
    return np.asarray(Image.open(io.BytesIO(picture.art.data)).getchannel("A"))


def test_specks_and_small_holes_go_and_a_large_hole_stays():
    holes = (120, 300, 130, 310), (250, 300, 350, 400)
    picture = cut(mask_of(SITTER, (470, 20, 485, 35), holes=holes))
    assert np.multiply(picture.window, 512) == pytest.approx(SITTER, abs=2)
    assert (alpha(picture)[300, 25], alpha(picture)[345, 200]) == (255, 0)


def test_corners_are_rounded_only_where_the_subject_leaves_the_photo():
    levels = alpha(cut(mask_of((100, 10, 400, 512))))
    assert (levels[6, 6], levels[-4, 150]) == (255, 255)
    assert (levels[-20, 6], levels[-20, -6]) == (0, 0)


@pytest.mark.parametrize(
    "mask",
    [
        mask_of(),
        mask_of(SITTER, level=170),
        mask_of(SITTER).filter(ImageFilter.GaussianBlur(40)),
        mask_of((5, 5, 507, 507)),
        mask_of((100, 200, 400, 480)),
    ],
    ids=["empty", "faint", "blurred", "nearly all", "without the face"],
)
def test_a_photo_in_doubt_stays_whole(mask):
    assert cut(mask).is_whole_photo


def test_a_faint_figure_beside_a_face_keeps_the_photo_whole():
    mask = mask_of((410, 5, 512, 512), level=90)
    mask.paste(255, SITTER)
    assert cut(mask).is_whole_photo


def test_one_photo_may_be_a_sticker_or_whole_whatever_the_crop():
    assert cut(mask_of(SITTER, level=170), Treatment(), shape="sticker").is_sticker
    assert cut(mask_of(SITTER), shape="whole").is_whole_photo
    assert cut(mask_of(), shape="sticker").is_whole_photo


def test_strokes_correct_the_mask():
    strokes = [{"keep": [[0.7, 0.5], [0.9, 0.5]], "width": 0.1}, {"remove": [[0.4, 0.8]]}]
    picture = cut(mask_of(SITTER), strokes=strokes)
    assert picture.window[2] == pytest.approx(0.95, abs=0.01)
    assert alpha(picture)[405, 105] == 0
    adjustment = adjustment_from({"strokes": strokes})
    assert adjustment_from(adjustment_record(adjustment)) == adjustment


def test_what_was_cut_away_is_not_in_the_file():
    picture = cut(mask_of(SITTER, holes=[(250, 300, 350, 400)]))
    pixels = np.asarray(Image.open(io.BytesIO(picture.art.data)))
    assert (pixels[300:390, 155:245, :3] == 255).all()


@pytest.mark.parametrize("mask", [mask_of(SITTER), mask_of()], ids=["sticker", "whole"])
def test_the_edge_is_white_within_a_grey_line(mask):
    symbol = own_symbol(FORM, cut(mask), 0, Look(AUTO))
    row = np.asarray(on_white(rasterise(symbol.art, 600)).convert("L"))[300]
    assert 90 < row[3] < 130
    assert row[15] == 255


def test_a_photo_becomes_a_sticker_once_its_mask_is_known(tmp_path, monkeypatch):
    sample("astronaut").save(tmp_path / "a.jpg")
    files = [picture_file(tmp_path / "a.jpg")]
    monkeypatch.setattr(masks, "subject_mask", lambda *_: None)
    assert read_pictures(files, AUTO)[0].is_whole_photo
    monkeypatch.setattr(masks, "subject_mask", lambda *_: mask_of(SITTER))
    assert read_pictures(files, AUTO)[0].is_sticker


def test_clip_art_is_not_cut_along_a_mask():
    drawing = Image.new("RGB", (512, 512), "white")
    ImageDraw.Draw(drawing).ellipse((50, 50, 450, 450), "red")
    data, mask = contents(drawing), contents(mask_of(SITTER))
    as_ever = from_bitmap(data, replace(AUTO, crop=None))
    assert from_bitmap(data, AUTO, Adjustment(), mask).art.data == as_ever.art.data


@pytest.mark.parametrize("ground", ["black", "#2a7"])
def test_a_photo_on_a_plain_colour_is_cut_out_and_an_emblem_is_not(ground):
    photo, flag = Image.new("RGB", (1024, 1024), ground), Image.new("RGB", (1024, 1024), ground)
    photo.paste(sample("coffee").resize((300, 200)), (360, 400))
    ImageDraw.Draw(flag).regular_polygon((512, 500, 120), 5, fill="gold")
    mask = contents(mask_of((180, 200, 330, 300)))
    pictures = [from_bitmap(contents(i, "jpeg"), AUTO, Adjustment(), mask) for i in (photo, flag)]
    assert [picture.is_sticker for picture in pictures] == [True, False]


def test_a_small_flag_keeps_its_field():
    flag = Image.new("RGB", (1000, 624), "#0099ff")
    ImageDraw.Draw(flag).circle((450, 312), 187, "yellow")
    flag.reduce(4).save(file := io.BytesIO(), "jpeg", quality=85)
    disc = contents(mask_of((135, 100, 325, 410)))
    picture = from_bitmap(file.getvalue(), AUTO, Adjustment(), disc)
    assert (picture.is_photo, picture.art.width, picture.art.height) == (False, 250, 156)


def test_the_model_makes_a_sticker_of_a_portrait(real_model):
    data = contents(sample("astronaut"), "jpeg")
    whole = from_bitmap(data, replace(AUTO, model=real_model))
    close = from_bitmap(data, replace(AUTO, model=real_model, crop="face"))
    assert whole.is_sticker
    assert close.is_sticker
    assert max(whole.window[1], close.window[1]) < 25 / 512  # The top of her hair.
    assert 182 / 512 < close.window[3] < whole.window[3]  # Below her chin.


def test_a_thin_picture_is_named_with_its_size(run):
    Path("own").mkdir()
    pencil = Image.new("RGBA", (1000, 1000))
    ImageDraw.Draw(pencil).line((50, 50, 950, 950), "red", 40)
    pencil.save("own/pencil.png")
    sample("coffee").save("own/coffee.jpg")
    line = re.search(r"3 mm across.*?Use", run("spotit own --fill --symbols 4"), re.DOTALL)[0]
    length, breadth = re.search(r"pencil\s+\((\d+)\s+×\s+([\d.]+)\s+mm", line).groups()
    assert float(length) / float(breadth) == pytest.approx(1273 / 40, rel=0.25)
    assert "coffee" not in line


@pytest.mark.parametrize("given", [(None, None), (mask_of(SITTER), None)])
def test_a_photo_that_stays_whole_has_the_edge_only_beside_stickers(tmp_path, given):
    paths = write_photos(tmp_path / "photos", 2)
    pngs = (contents(mask) if mask else NO_SUBJECT for mask in given)
    files = [replace(picture_file(path), mask=png) for path, png in zip(paths, pngs, strict=True)]
    items = [Item.of(picture_form(file, "")) for file in files]
    _, (whole,) = draw_symbols(items, Look(Treatment("face"), compares=False)).by_item
    assert isinstance(whole.art, Backed) == any(given)
    notes = draw_symbols(items, Look(AUTO, compares=False)).notes
    assert any("Made stickers" in note for note in notes) == any(given)
