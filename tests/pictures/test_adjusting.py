import io
import json
import math
import shutil
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps
from scipy import ndimage

from deckmaker import DeckmakerError, Photo, Printing, SpotIt, build
from deckmaker.drawing.pixels import rasterise
from deckmaker.items.sources import read_items
from deckmaker.pictures import Treatment
from deckmaker.pictures.adjustment import adjustment_from, adjustment_record
from deckmaker.pictures.bitmaps import from_bitmap
from deckmaker.pictures.finding import PictureFile
from deckmaker.pictures.reading import read_pictures
from tests.photos import sample
from tests.reading import deck_json, pixels

BOX = [(0.2, 0.1), (0.8, 0.9)]
NAMES = ["astronaut", "chelsea", "china", "coffee", "flower", "hubble_deep_field", "rocket"]


@cache
def small(name):
    return ImageOps.contain(sample(name), (160, 160))


@pytest.fixture(autouse=True)
def photos(run):
    Path("photos").mkdir()
    for name in NAMES:
        small(name).save(f"photos/{name}.jpg")


@cache
def ball(radius):
    """A red disc in the middle of a green lawn of 1500 by 1000 pixels."""
    across, down = np.meshgrid(np.arange(1500) - 749.5, np.arange(1000) - 499.5)
    cover = ((radius - np.hypot(across, down)) / 3 + 0.5).clip(0, 1)[..., None]
    grain = np.random.default_rng(0).normal(0, 4, (1000, 1500, 3))
    levels = cover * (220, 30, 30) + (1 - cover) * (30, 200, 30) + grain
    return Image.fromarray(levels.clip(0, 255).astype(np.uint8))


def save_ball(path="ball.png", radius=300, **options):
    ball(radius).save(path, compress_level=0, **options)
    return path


def read(photo, **treatment):
    file = PictureFile("it", photo.path, Path(photo.path), adjustment=photo.adjustment)
    return read_pictures([file], Treatment(**treatment))[0]


def drawn(photo, **treatment):
    art = read(photo, **treatment).art
    return np.asarray(rasterise(art, round(max(art.width, art.height)))).astype(int)


def items(*icons, **options):
    return read_items(SpotIt(icons=icons, **options)).items


def test_a_cut_out_is_smooth_and_round_with_no_halo_and_no_crop():
    ball = Photo(save_ball(), outline=BOX)
    image = np.asarray(Image.open(io.BytesIO(read(ball, crop="square").art.data)))
    assert read(ball, crop="square").frame is None
    alpha = image[..., 3]
    edge = np.argwhere((alpha > 64) & (alpha < 192))
    radii = np.hypot(*(edge - ndimage.center_of_mass(alpha)).T)
    assert len(edge) > 1000
    assert 296 < radii.min() < radii.max() < 301
    assert radii.std() < 0.5
    assert image[alpha > 0][:, 1].max() < 60
    assert image[0, 0].tolist() == [255, 255, 255, 0]


def test_strokes_are_obeyed_against_the_colours_and_beyond_the_outline():
    handle, hole = [(0.5, 0.5), (0.9, 0.5)], [(0.5, 0.5)]
    image = drawn(
        Photo(save_ball(), outline=BOX, keep=[handle], remove=[hole], brush=0.04),
        longest_side=1500,
    )
    assert image.shape[1] == pytest.approx(300 + 600 + 30, abs=4)
    assert image[:, 850, 3].sum() / 255 == pytest.approx(60, abs=2.5)
    assert image[300, 850, 1] > 180
    clear = (255 - image[200:400, 200:400, 3]).sum() / 255
    assert math.sqrt(clear / math.pi) == pytest.approx(30, abs=2)


def test_a_later_stroke_paints_over_an_earlier_one():
    strokes = [
        {kind: [[0.5, 0.5]], "width": width}
        for kind, width in [("keep", 0.25), ("remove", 0.08), ("keep", 0.02)]
    ]
    adjustment = adjustment_from({"outline": BOX, "strokes": strokes})
    art = from_bitmap(Path(save_ball()).read_bytes(), Treatment(), adjustment).art
    alpha = np.asarray(rasterise(art, 600))[..., 3]
    assert alpha[300, [300, 340, 550]].tolist() == [255, 0, 255]


def test_a_real_flower_is_cut_from_its_leaves_alike_every_time():
    flower = sample("flower")
    flower.save("flower.png")
    adjustment = Photo("flower.png", outline=[(0.24, 0.17), (0.72, 0.88)]).adjustment
    data = Path("flower.png").read_bytes()
    first, second = (from_bitmap(data, Treatment(), adjustment).art for _ in range(2))
    assert first.data == second.data
    red, green, _ = np.asarray(flower, int).transpose(2, 0, 1)
    parts, _ = ndimage.label(red > green + 10)
    petals = ndimage.binary_fill_holes(parts == parts[220, 310])
    image = np.asarray(rasterise(first, max(first.width, first.height)), int)
    kept = image[image[..., 3] > 127]
    assert len(kept) == pytest.approx(petals.sum(), rel=0.04)
    assert (kept[:, 0] > kept[:, 1]).mean() > 0.999


def test_marks_are_on_the_upright_picture():
    image = Image.new("RGB", (200, 100), "green")
    ImageDraw.Draw(image).rectangle((20, 40, 79, 59), "red")
    (exif := Image.Exif())[0x0112] = 6
    image.save("sideways.png", exif=exif)
    cut = drawn(Photo("sideways.png", outline=[(0.2, 0.05), (0.8, 0.5)]))
    assert cut.shape[:2] == pytest.approx((60, 20), abs=2)


def test_a_cut_out_of_nothing_is_named():
    Image.new("RGB", (100, 80), "teal").save("wall.png")
    assert "nothing stood out" in read(Photo("wall.png", outline=BOX)).warnings[0].finding
    erased = Photo(
        "wall.png", outline=[(0.47, 0.47), (0.53, 0.53)], remove=[[(0.5, 0.5)]], brush=0.25
    )
    with pytest.raises(DeckmakerError, match=r"wall\.png has nothing left"):
        read(erased)


def test_an_outline_may_be_the_whole_picture():
    image = drawn(Photo(save_ball(), outline=[(0, 0), (1, 1)]), longest_side=1500)
    assert image.shape[:2] == pytest.approx((600, 600), abs=10)


def save_drawings():
    Path("flag.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 40">'
        '<path d="M0 0L90 5L0 40z" fill="red"/><text x="5" y="20">Hi</text></svg>'
    )
    image = Image.new("RGBA", (90, 40))
    ImageDraw.Draw(image).polygon([(0, 0), (89, 5), (0, 39)], "red")
    image.save("flag.png")


@pytest.mark.parametrize("turns", [1, 2, -1])
@pytest.mark.parametrize(
    ("path", "choices", "background"),
    [
        ("flag.svg", {}, "auto"),
        ("flag.png", {}, "auto"),
        ("flag.png", {}, "keep"),
        ("photos/coffee.jpg", {}, "auto"),
        ("photos/flower.jpg", {"outline": BOX}, "auto"),
    ],
)
def test_every_kind_of_picture_turns_clockwise(path, choices, background, turns):
    save_drawings()
    upright = drawn(Photo(path, **choices), background=background)
    turned = drawn(Photo(path, turns=turns, **choices), background=background)
    assert np.abs(np.rot90(upright, -turns) - turned).mean() < 3


def test_an_svg_is_not_framed_or_cut():
    save_drawings()
    for choices in ({"zoom": 2}, {"outline": BOX}):
        with pytest.raises(DeckmakerError, match=r"flag\.svg is an SVG"):
            read(Photo("flag.svg", **choices))


@pytest.mark.parametrize("source", ["photos", "photos.zip"])
def test_a_photo_adjusts_its_file_where_it_stands(source):
    shutil.make_archive("photos", "zip", "photos")
    found = items(Photo(Path(source, "coffee.jpg").resolve(), label="a_b?", zoom=2), source)
    assert [item.id for item in found] == NAMES
    assert [item.label for item in found][2:5] == ["china", "a_b?", "flower"]
    assert found[3].forms[0].content.adjustment.zoom == 2


def test_a_namesake_elsewhere_is_another_item_and_keeps_its_label():
    shutil.copy("photos/rocket.jpg", "coffee.jpg")
    found = items("photos", Photo("coffee.jpg", label="1/2"))
    assert [(item.id, item.label) for item in found[3::4]] == [
        ("coffee", "coffee"),
        ("coffee (2)", "1/2"),
    ]


def test_a_label_changes_no_card():
    def cards(*more):
        return SpotIt(icons=["photos", *more], symbols=3, captions=True).deal().cards

    assert cards(Photo("photos/astronaut.jpg", label="Zed, who is last")) == cards()


def test_the_exported_deck_prints_the_same_cards_even_from_a_moved_folder(run):
    icons = [
        Photo("photos/astronaut.jpg", label="Who?", centre=(0.45, 0.2), zoom=3, shape="circle"),
        Photo("photos/astronaut.jpg", label="1/2_b", centre=(0.7, 0.8), zoom=2, turns=1),
        Photo("photos/flower.jpg", outline=BOX, keep=[[(0.5, 0.5)]], remove=[[(0.3, 0.3)]]),
    ]
    Path("photos/rocket.jpg").unlink()
    game = SpotIt(icons=["photos", *icons], symbols=3, captions=True, effort="draft")
    build(game, "deck.json")
    build(game, "first.pdf", Printing(only="1-3"))
    form = deck_json("deck.json")["items"][0]["forms"][0]
    assert form["label"] == "Who?"
    assert form["adjust"] == {"centre": [0.45, 0.2], "zoom": 3, "shape": "circle"}
    run("build deck.json --only 1-3 -o again.pdf")
    Path("photos").rename("moved")
    run("build deck.json --icons moved --only 1-3 -o moved.pdf")
    run("build deck.json --icons moved -o again.json")
    assert Path("again.json").read_text("utf-8") == Path("deck.json").read_text("utf-8").replace(
        "photos/", "moved/"
    )
    for name in ("again.pdf", "moved.pdf"):
        assert np.array_equal(pixels(name, per_mm=3), pixels("first.pdf", per_mm=3))


def test_a_record_survives_json():
    photo = Photo("a.jpg", turns=2, outline=np.array(BOX), remove=[[(1 / 3, 0)]], brush=0.1)
    text = json.dumps(adjustment_record(photo.adjustment))
    assert adjustment_from(json.loads(text)) == photo.adjustment


@pytest.mark.parametrize(
    ("choices", "complaint"),
    [
        ({"centre": (math.nan, 0)}, "centre must be two numbers"),
        ({"centre": (300, 200)}, "from 0 to 1"),
        ({"centre": "ab"}, "centre must be"),
        ({"zoom": True}, "zoom must be"),
        ({"zoom": 10**400}, "zoom must be"),
        ({"turns": 180}, "quarter turns"),
        ({"turns": 0.5}, "whole number"),
        ({"shape": ["circle"]}, "shape must be circle"),
        ({"label": 7}, "label must be"),
        ({"label": "a\0b"}, "label must be"),
        ({"outline": [(0, 0)] * 10_001}, "10,000 points, not 10001"),
        ({"outline": [(0, 0), (0, 1)]}, "encloses nothing"),
        ({"outline": BOX, "zoom": 2}, "no frame"),
        ({"shape": "sticker", "zoom": 2}, "no frame"),
        ({"outline": BOX, "keep": [(0.5, 0.5)]}, "each point of a stroke"),
        ({"outline": BOX, "keep": [[(0, 0)]] * 501}, "500 strokes"),
        ({"outline": BOX, "keep": [[(0, 0)] * 6000] * 2}, "points in all"),
        ({"outline": BOX, "keep": [[(0, 0)]], "brush": 20}, "width must be"),
    ],
)
def test_bad_values_are_refused_with_the_files_name(choices, complaint):
    with pytest.raises(DeckmakerError, match=rf"^a\.jpg: .*{complaint}"):
        Photo("a.jpg", **choices)


@pytest.mark.parametrize("path", ["photos", "photos/nobody.jpg", "a" * 5000])
def test_a_photo_names_one_file(path):
    with pytest.raises(DeckmakerError, match="names one picture file"):
        items("photos", Photo(path))


@pytest.mark.parametrize(
    ("edit", "complaint"),
    [
        ({"adjust": {"center": [0, 0]}}, "not 'center'"),
        ({"adjust": [1]}, "must be an object"),
        ({"adjust": {"outline": BOX, "strokes": [{"width": 0.1}]}}, 'either "keep" or "remove"'),
        ({"label": ["a"]}, "label must be"),
        ({"kind": "word", "adjust": {}}, "no picture file"),
        ({"kind": "word", "label": "Who?"}, 'takes no "label"'),
        ({"kind": "set", "set": "animals", "label": "Who?"}, 'takes no "label"'),
    ],
)
def test_a_bad_edit_of_a_deck_is_refused(run, refused, edit, complaint):
    run("spotit --icons photos --symbols 3 -o deck.json")
    deck = deck_json("deck.json")
    deck["items"][0]["forms"][0] |= edit
    Path("deck.json").write_text(json.dumps(deck))
    message = refused("build deck.json -o deck.pdf")
    assert "'astronaut'" in message
    assert complaint in message
