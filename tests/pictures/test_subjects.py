"""Crops on a mask, judged by whether each head that was drawn lies inside the frame."""

import random
from itertools import product

import numpy as np
import pytest
from PIL import Image, ImageDraw

from deckmaker.cards.back_pictures import best_first, rows
from deckmaker.cards.backs import Back
from deckmaker.drawing.geometry import at
from deckmaker.drawing.graphics import Group, Placed, Sketch, Sticker
from deckmaker.drawing.pixels import encoded, rasterise
from deckmaker.pictures import Treatment
from deckmaker.pictures.adjustment import Adjustment
from deckmaker.pictures.bitmaps import from_bitmap
from deckmaker.pictures.framing import (
    NOT_CROPPED,
    PADDED,
    Scene,
    choose_framing,
    head_and_shoulders,
)
from deckmaker.project.migration import in_todays_format
from deckmaker.units import Size
from tests import photos

WIDTH, HEIGHT = SIZE = 1200, 900
CROPS = ["face", "circle", "square"]


def people(heads, found, alpha=255, radius=40):
    """Figures that stand on the bottom edge, of whose faces only the first few were found."""
    pen = ImageDraw.Draw(mask := Image.new("L", SIZE))
    for x, y in heads:
        pen.circle((x, y), radius, alpha)
        pen.rectangle((x - 2 * radius, y + radius - 2, x + 2 * radius, HEIGHT), alpha)
    scene, r = Scene(SIZE, mask=mask), 0.8 * radius
    vars(scene)["faces"] = tuple(
        ((x - r) / WIDTH, (y - r) / HEIGHT, (x + r) / WIDTH, (y + r) / HEIGHT)
        for x, y in heads[:found]
    )
    return scene


def shows(frame, head, radius=32):
    across = (abs(head[0] - frame.centre[0]), abs(head[1] - frame.centre[1]))
    x, y = across[0] / (frame.width / 2 - radius), across[1] / (frame.height / 2 - radius)
    return x**2 + y**2 <= 1 if frame.shape in ("circle", "oval") else max(x, y) <= 1


@pytest.mark.parametrize("crop", CROPS)
def test_a_head_is_kept_though_its_face_was_missed(crop):
    chance, cropped = random.Random(1), 0
    for _ in range(25):
        columns = chance.sample(range(150, 1100, 130), chance.randint(1, 4))
        heads = [(x, chance.randint(120, 500)) for x in columns]
        scene = people(heads, found=chance.randint(0, 2))
        frame = choose_framing(scene, crop, Adjustment()).frame
        assert all(shows(frame, head) for head in heads), heads
        cropped += frame.shape != "whole"
    assert cropped >= 8


@pytest.mark.parametrize("crop", CROPS)
@pytest.mark.parametrize("mask", ["none", "faint", "of somebody else"])
def test_in_doubt_the_photo_stays_whole(crop, mask):
    scene = people([(600, 300)], found=1)
    vars(scene)["mask"] = {
        "none": None,
        "faint": people([(600, 300)], 0, alpha=128).mask,
        "of somebody else": people([(300, 300)], 0).mask,
    }[mask]
    framing = choose_framing(scene, crop, Adjustment())
    if crop == "face":
        assert (framing.frame.width, framing.frame.height) == SIZE
        assert framing.notes == (NOT_CROPPED,)
    else:
        assert (framing.frame.shape, framing.notes) == (crop, (PADDED,))
        assert all(shows(framing.frame, corner, 0) for corner in product((0, WIDTH), (0, HEIGHT)))


@pytest.mark.parametrize("crop", ["circle", "square"])
def test_a_wide_group_keeps_the_shape_that_was_asked_for(crop):
    heads = [(100, 150), (600, 380), (1100, 400)]
    chosen = choose_framing(people(heads, found=3), crop, Adjustment())
    assert chosen.frame.shape == crop and HEIGHT < chosen.frame.height < 1.1 * WIDTH
    assert all(shows(chosen.frame, head, 40) for head in heads)
    again = choose_framing(Scene(SIZE), crop, chosen.adjustment).frame
    assert again.reach(SIZE) == pytest.approx(chosen.frame.reach(SIZE), abs=1e-4)


@pytest.mark.parametrize("turns", [0, 1])
def test_padding_continues_each_edge_of_the_photo(turns):
    photo = photos.sample("coffee").resize((600, 300))
    photo.paste("red", (0, 0, 600, 60))
    photo.paste("blue", (0, 240, 600, 300))
    frame = Adjustment(centre=(0.5, 0.4), zoom=0.5, shape="circle", turns=turns)
    picture = from_bitmap(encoded(photo, "jpeg").data, Treatment(), frame)
    printed = rasterise(picture.art, 600).rotate(90 * turns)
    assert picture.window == pytest.approx((0, -0.6, 1, 1.4))
    assert printed.getpixel((300, 20)) == pytest.approx((255, 0, 0, 255), abs=12)
    assert printed.getpixel((300, 580)) == pytest.approx((0, 0, 255, 255), abs=12)
    middle = np.asarray(printed.convert("RGB").crop((100, 250, 500, 410)), int)
    assert abs(middle - np.asarray(photo.crop((100, 70, 500, 230)))).mean() < 5


def test_a_panorama_is_not_lost_in_its_padding():
    assert choose_framing(Scene((3000, 500)), "circle", Adjustment()).notes == (NOT_CROPPED,)


def test_a_stored_frame_needs_no_mask():
    heads = [(200, 400), (600, 380), (1000, 400)]
    chosen = choose_framing(people(heads, found=3), "face", Adjustment())
    vars(bare := people(heads, found=3))["mask"] = None
    again = choose_framing(bare, "face", chosen.adjustment).frame
    assert again.shape == "oval"
    assert again.window(SIZE) == pytest.approx(chosen.frame.window(SIZE), abs=1e-4)


def test_head_and_shoulders_leave_out_legs_but_no_companion():
    _, top, right, bottom = head_and_shoulders(people([(400, 200)], found=1))
    assert top < 160 / HEIGHT and right < 0.5 and 260 / HEIGHT < bottom < 0.5
    _, _, right, bottom = head_and_shoulders(people([(400, 200), (540, 500)], found=1))
    assert right > 580 / WIDTH and bottom > 540 / HEIGHT


def test_the_model_moves_a_circle_to_a_person(real_model):
    photo = photos.scene((900, 512), (560, 208, 0.8), backdrop=(90, 140, 170))
    picture = from_bitmap(encoded(photo.image, "jpeg").data, Treatment("circle"))
    assert picture.framing.shape == "circle"
    assert picture.window[0] < 500 / 900 and picture.window[2] > 800 / 900


def test_backs_take_portraits_first_and_the_closest_before_others():
    things = [encoded(photos.sample("coffee").reduce(n), "jpeg") for n in range(2, 11)]
    far, close = (
        encoded(photos.sample("astronaut").crop(box), "jpeg") for box in (None, (75, 0, 375, 300))
    )
    assert best_first([*things, far, close]) == (close, far, *things)


def test_a_sticker_on_a_back_has_a_rim_and_no_disc():
    pen = ImageDraw.Draw(cross := Image.new("RGBA", (100, 100)))
    pen.rectangle((40, 0, 59, 99), "red")
    pen.rectangle((0, 40, 99, 59), "red")
    graphics = (Placed(encoded(cross, "png")),)

    def covered(art):
        laid = Group(rows(Size(60, 60), Back("rings", "#008080", "").tones, [art]), at(30, 30))
        return np.asarray(rasterise(Sketch((laid,), 60, 60), 200).getchannel("A")).mean()

    assert 0 < covered(Sticker(graphics, 100, 100)) < 0.8 * covered(Sketch(graphics, 100, 100))


def test_an_earlier_project_keeps_its_backs_and_its_frames():
    stored = {"crop": "face", "centre": [0.5, 0.5], "zoom": 2, "shape": "circle"}
    forms = [{"file": "a.jpg"}, {"file": "b.jpg", "framed": stored}]
    old = {"format": 1, "game": "memory", "options": {"crop": "face"}, "items": [{"forms": forms}]}
    record = in_todays_format(old | {"printing": {"back_style": "pictures"}}, {})
    assert (record["printing"], record["options"]["edition"]) == ({"back_style": "pictures"}, 1)
    assert [form["framed"] for form in record["items"][0]["forms"]] == [{"crop": "face"}, stored]
