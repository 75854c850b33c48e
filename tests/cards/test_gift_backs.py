"""Photos, the deck's own pictures and a dedication on backs and box, judged from the PDF."""

import shlex

import cv2
import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from tests import photos
from tests.reading import near, pixels, text_on

PER_MM = 5
WORDS = "--title 'The Whole Family' --dedication 'For Grandma, with love from all of us'"
PROSET = "proset --dots 3 --only 1 -o deck.pdf"
SPOTIT = "spotit --symbols 3 --effort draft -o deck.pdf"
COLOURS = ["#ff0000", "#00c000", "#0000ff", "#ff00ff", "#ffff00", "#ff8000", "#804000"]


def printed_heads(photo, page):
    """Each head on the page: its box, and how unlike the original its worst part is.

    All heads are one portrait, so the best matches at any size are taken and compared closely.
    """
    grey = cv2.cvtColor(page, cv2.COLOR_RGB2GRAY)
    head = photo.image.crop(photo.faces[0]).convert("L")
    matches = []
    for width in np.unique(np.geomspace(20, 170, 60).astype(int)):
        size = width, round(width * head.height / head.width)
        pattern = np.asarray(head.resize(size, Image.Resampling.LANCZOS))
        matches += photos.matches(grey, pattern, 0.85)
    found = []
    for _, x, y, pattern in sorted(matches, key=lambda match: -match[0]):
        height, width = pattern.shape
        if all(abs(x - box[0]) > width / 2 or abs(y - box[1]) > height / 2 for box, _ in found):
            error = grey[y : y + height, x : x + width].astype(float) - pattern
            worst = abs(ndimage.uniform_filter(error, width // 5)).max()
            found.append(((x, y, x + width, y + height), worst))
    return found


@pytest.mark.parametrize(
    ("scene", "shape"),
    [
        (photos.tall, "circle"),
        (photos.wide, "hexagon"),
        (photos.wide, "rectangle"),
        (photos.pair, "circle"),
        (photos.group, "circle"),
        (photos.group, "rectangle"),
        (lambda: photos.scene((700, 1000), (200, 600, 1)), "rectangle"),
        (lambda: photos.tall(backdrop=(255, 255, 255)), "square"),
    ],
)
def test_every_face_is_whole_and_uncovered_on_a_back(run, scene, shape):
    photo = scene()
    photo.save("photo.jpg")
    run(f"{PROSET} --shape {shape} --back-image photo.jpg --layout single --copies 2 {WORDS}")
    per_mm = 12 if scene is photos.group else PER_MM
    page = pixels("deck.pdf", 1, per_mm)
    found = printed_heads(photo, page)
    assert len(found) == len(photo.faces)
    middle = np.array(page.shape[1::-1]) / 2
    for (left, top, right, bottom), worst in found:
        assert worst < 35
        x, y = np.meshgrid([left, (left + right) / 2, right], [top, (top + bottom) / 2, bottom])
        from_middle = abs(np.c_[x.ravel(), y.ravel()][1::2] - middle)
        within_cut = middle - 3 * per_mm
        assert (from_middle < within_cut).all()
        if shape in ("circle", "hexagon"):
            assert np.hypot(*from_middle.T).max() < within_cut.min()


@pytest.mark.parametrize("scene", [photos.tall, photos.pair])
def test_every_face_is_whole_on_both_walls_of_the_box(run, scene):
    photo = scene()
    photo.save("photo.jpg")
    run(f"{PROSET} --box --back-image photo.jpg {WORDS}")
    page = pixels("deck.pdf", 1, 4)
    found = printed_heads(photo, page) or printed_heads(photo, np.rot90(page).copy())
    assert len(found) == 2 * len(photo.faces)
    assert max(worst for _, worst in found) < 35


def patches(page, colour):
    """The areas in pixels of the patches that have that colour."""
    labels, _ = ndimage.label(near(page, bytes.fromhex(colour[1:]), 9))
    return [area for area in np.bincount(labels.ravel())[1:] if area > 200]


@pytest.fixture
def discs(run, tmp_path):
    (tmp_path / "discs").mkdir()
    for number, colour in enumerate(COLOURS):
        (tmp_path / "discs" / f"{number}.svg").write_text(
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2">'
            f'<circle cx="1" cy="1" r="1" fill="{colour}"/></svg>'
        )
    return f"{SPOTIT} --icons discs --allow-alike --back-style pictures {WORDS}"


@pytest.mark.parametrize("shape", ["circle", "rectangle", "rectangle --size 100x60"])
def test_a_reprint_shows_all_the_pictures_uncovered_on_the_same_back(run, discs, shape):
    run(f"{discs} --shape {shape} --layout single --backs --only 2,5")
    back, other = pixels("deck.pdf", 1, PER_MM), pixels("deck.pdf", 3, PER_MM)
    assert (back == other).all()
    areas = [patches(back, colour) for colour in COLOURS]
    assert all(areas)
    assert min(map(min, areas)) > 0.95 * max(map(max, areas)) > (8 * PER_MM) ** 2


def test_the_box_has_every_picture_on_its_front_and_its_rear(run, discs):
    run(f"{discs} --box --only 1 --paper a3")
    page = pixels("deck.pdf", 1, 3)
    assert [len(patches(page, colour)) for colour in COLOURS] == [2] * 7
    assert "Grandma" in text_on("deck.pdf", 1)


def test_hamilternions_backs_show_its_court_photos(run, discs):
    run("hamilternion --courts discs --back-style pictures --layout single --only 1 -o deck.pdf")
    back = pixels("deck.pdf", 1, PER_MM)
    assert all(patches(back, colour) for colour in COLOURS)


def test_the_wreath_has_a_photos_face_whole(run, tmp_path, monkeypatch):
    sitter = Image.new("L", (140, 60))
    sitter.paste(255, (106, 12, 136, 50))
    monkeypatch.setattr("deckmaker.pictures.masks.subject_mask", lambda *_: sitter)
    (tmp_path / "in").mkdir()
    photo = photos.wide()
    photo.save("in/1.jpg")
    for name in "coffee", "rocket", "china", "flower", "chelsea", "hubble_deep_field":
        photos.sample(name).save(f"in/{name}.jpg")
    run(f"{SPOTIT} --icons in --crop face --ring --back-style pictures --layout single --only 1")
    [(_, worst)] = printed_heads(photo, pixels("deck.pdf", 1, 6))
    assert worst < 35


def test_a_box_of_icons_carries_their_credit(run):
    run(f"{SPOTIT} --back-style pictures --box --only 1 --paper a3")
    assert "Twemoji" in text_on("deck.pdf", 1)


def test_a_dedication_is_printed_as_typed(run):
    text = "*Mum* {x} <b>&"
    assert "hard to read" not in run(f"{PROSET} --backs --dedication {shlex.quote(text)}")
    assert text in text_on("deck.pdf", 1)


def test_a_dedication_that_prints_tiny_is_pointed_out(run):
    assert "dedication prints at" in run(f"{PROSET} --backs --shape circle --size 30 {WORDS}")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (f"{PROSET} --dedication Mum", "Add --backs or --box"),
        (f"{PROSET} --backs --dedication \u200b", "nothing to print"),
        (f"{PROSET} --back-style pictures", "ProSet has no pictures"),
        (f"{SPOTIT} --words words.txt --back-style pictures", "no pictures to show"),
        (f"{SPOTIT} --back-style pictures --back-image photo.jpg", "one of the two"),
    ],
)
def test_what_would_have_no_effect_is_refused(refused, tmp_path, line, reason):
    (tmp_path / "words.txt").write_text("ant\nbee\ncat\ndog\neel\nfox\ngnu")
    assert reason in refused(line)
