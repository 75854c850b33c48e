"""Hamilternion with photos on its court cards, and as an ordinary pack."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from deckmaker import Hamilternion, Photo, Printing, build
from deckmaker.pictures.faces import find_faces
from tests.photos import wide
from tests.reading import near, pixels, texts

TINTS = {"b": (250, 0, 250), "KH": (0, 250, 0), "a": (0, 250, 250), "Queen of spades": (0, 0, 250)}
NUMBERS = {"JC": 11, "QC": 12, "KC": 13, "KH": 26, "QS": 38}


def picture(path, colour=TINTS["a"]):
    """A square of one colour on a clear ground."""
    image = Image.new("RGBA", (300, 300))
    image.paste(colour, (20, 20, 280, 280))
    Path(path).parent.mkdir(exist_ok=True)
    image.save(path)


def tints_on(pdf, page):
    image = pixels(pdf, page, per_mm=2).astype(int)
    return [name for name, rgb in TINTS.items() if near(image, rgb, 9).sum() > 900]


def test_named_pictures_take_their_cards_and_others_fill_the_rest_in_order(run):
    for name, colour in TINTS.items():
        picture(f"in/{name}.png", colour)
    only = ",".join(map(str, NUMBERS.values()))
    said = run(f"hamilternion --courts in --only {only} --layout single -o out.pdf")
    found = {card: tints_on("out.pdf", page) for page, card in enumerate(NUMBERS)}
    assert found == {"JC": ["a"], "QC": ["b"], "KC": [], "KH": ["KH"], "QS": ["Queen of spades"]}
    assert "Left as drawn, for want of photos: KC, JH, QH, JS, KS, JD, QD, KD." in said


@pytest.mark.parametrize(("rank", "shape"), [("K", "rectangle"), ("Q", "circle"), ("J", "hexagon")])
def test_a_face_at_the_side_of_a_photo_comes_to_the_middle_of_the_card(
    tmp_path, monkeypatch, rank, shape
):
    (mask := Image.new("L", wide().image.size)).paste(255, wide().faces[0])
    monkeypatch.setattr("deckmaker.pictures.masks.subject_mask", lambda *_: mask)
    photo = Photo(wide().save(tmp_path / "gran.jpg"), label=f"{rank}C")
    printing = Printing(only=str(NUMBERS[f"{rank}C"]), layout="single")
    build(Hamilternion(courts=photo, shape=shape), tmp_path / "out.pdf", printing)
    ((left, top, right, bottom),) = find_faces(Image.fromarray(pixels(tmp_path / "out.pdf")))
    assert np.allclose([(left + right) / 2, (top + bottom) / 2], 0.5, atol=0.06)
    assert right - left > 0.1


def test_a_photo_of_a_file_in_the_folder_moves_it_and_leaves_no_copy(tmp_path):
    for name in "a", "b":
        picture(tmp_path / f"in/{name}.png", TINTS[name])
    game = Hamilternion(courts=[tmp_path / "in", Photo(tmp_path / "in/a.png", label="KH")])
    build(game, tmp_path / "out.pdf", Printing(only="11,12,26", layout="single"))
    assert [tints_on(tmp_path / "out.pdf", page) for page in range(3)] == [["b"], [], ["a"]]


def test_a_picture_with_no_card_is_named_and_a_reprint_asks_for_the_photos(run):
    for number in range(1, 14):
        picture(f"in/{number}.png")
    assert "1 picture found no place: in/13.png" in run("hamilternion --courts in -o deck.json")
    assert "Add them with --courts" in run("build deck.json --only 1 -o ace.pdf")
    assert "Add them" not in run("build deck.json --courts in --only 11 --layout single -o j.pdf")
    assert tints_on("j.pdf", 0) == ["a"]


def test_missing_photos_and_two_for_one_card_are_refused(refused):
    assert "there is no in" in refused("hamilternion --courts in")
    picture("in/kh.png")
    picture("in/King_of_Hearts.png")
    assert "both named for KH" in refused("hamilternion --courts in")


def test_a_plain_card_has_no_lettering_but_its_rank(run):
    for name, option in ("plain", "--plain"), ("usual", ""):
        run(f"hamilternion {option} --only 14,25 --layout single -o {name}.pdf")
    assert ["".join(text.split()) for text in texts("plain.pdf")] == ["AA", "QQ"]
    assert "12" in texts("usual.pdf")[1]
