from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from deckmaker import SpotIt
from deckmaker.drawing.ink import art_in_ink, line_art
from deckmaker.drawing.pixels import on_white, rasterise
from deckmaker.items.icon_sets import short_names
from deckmaker.messages import DeckmakerError
from deckmaker.pictures import Likeness
from deckmaker.pictures.likeness import alike_pictures
from deckmaker.typeset.twemoji import twemoji
from tests.benchmarks.pictures import synthetic_photo

DEAL = "spotit --fill --symbols 3 -o deck.json"
FIVE_PAIRS = "a1,b1\na2,b2\na3,b3\na4,b4\na5,b5\n"


@pytest.fixture(autouse=True)
def art_folder(run):
    Path("art").mkdir()


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")


def polygon(sides, turn=0, side=300, **style):
    image = Image.new("RGB", (side, side), "white")
    ImageDraw.Draw(image).regular_polygon((side / 2, side / 2, 0.45 * side), sides, turn, **style)
    return image


def clip_art(code):
    return on_white(rasterise(twemoji(code), 400))


@pytest.mark.parametrize(
    "words",
    [
        ("7 × 8", "7×8"),
        ("x + 1", "x+1"),
        ("7-3", "7 − 3"),
        ("cop", "сор"),
        ("TAXI", "ΤΑΧΙ"),
        ("don't", "don’t"),
        ("cat", "c\u200dat"),
    ],
)
def test_words_that_print_the_same_are_refused(refused, words):
    write("words.txt", "\n".join(["owl", *words]))
    message = refused(f"{DEAL} --words words.txt --no-maths")
    assert all(part in message for part in ("given twice", "line 2", "line 3", "--allow-alike"))


def test_words_that_a_reader_can_tell_apart_pass_in_silence():
    write("words.txt", "x²\nx2\nsi\nsí\na part\napart\nMaße\nMasse\n1 1/2\n11/2\n10\nIO\nlo")
    assert SpotIt(words="words.txt").sources().warnings == ()


@pytest.mark.parametrize(
    ("words", "warning"),
    [
        ("Gato\ngato", "only in capitals"),
        ("Кот\nкот", "only in capitals"),
        ("3 x 4\n3 × 4", "nearly the same"),
        ("Dog\n🐶", "the same name"),
    ],
)
def test_words_that_may_be_taken_for_a_match_get_a_warning(run, words, warning):
    write("words.txt", f"owl\n{words}")
    summary = run(f"{DEAL} --words words.txt --no-maths")
    assert warning in summary and "Checked" in summary


@pytest.mark.parametrize("ink", ["colour", "grey", "outline"])
@pytest.mark.parametrize(("name", "code"), [("a.jpg", "1f34e"), ("a.webp", "1f68c")])
def test_a_file_is_known_as_an_emojis_copy_in_every_ink(refused, name, code, ink):
    clip_art(code).save(f"art/{name}")
    message = refused(f"{DEAL} --icons art --emoji {chr(int(code, 16))} --ink {ink} --captions")
    assert f"art/{name} and {chr(int(code, 16))}" in message and "--ink" not in message


def test_a_file_is_known_as_a_built_in_pictures_copy(refused):
    clip_art("1f34e").save("art/a.png")
    assert "art/a.png and apple" in refused("spotit --icons art --icons food -o deck.json")


def test_a_smaller_copy_is_refused_and_a_burst_gets_a_warning(run, refused):
    scene = synthetic_photo(2, (620, 420))
    scene.crop((0, 0, 600, 400)).save("art/a.png")
    scene.crop((12, 6, 612, 406)).save("art/b.jpg")
    synthetic_photo(3, (600, 400)).save("art/c.jpg")
    summary = run(f"{DEAL} --icons art")
    assert summary.count("nearly") == 1 and "art/a.png and art/b.jpg look nearly" in summary
    Image.open("art/c.jpg").resize((240, 160)).save("art/d.webp")
    assert "art/c.jpg and art/d.webp" in refused(f"{DEAL} --icons art")


def test_different_thin_line_drawings_pass_in_silence():
    for sides in range(3, 10):
        polygon(sides, side=1000, outline="black", width=2).save(f"art/{sides}.png")
    assert not any("same" in warning for warning in SpotIt(icons="art").sources().warnings)


def test_a_thin_line_drawings_smaller_copy_is_refused(refused):
    (drawing := polygon(5, side=1600, outline="black", width=3)).save("art/a.png")
    drawing.resize((400, 400), Image.Resampling.LANCZOS).save("art/b.jpg", quality=85)
    assert "art/a.png and art/b.jpg" in refused(f"{DEAL} --icons art")


@pytest.mark.parametrize(("rotation", "warns"), [(180, True), (23, True), (15, False), (0, False)])
def test_a_square_is_a_diamond_only_if_the_two_can_turn_that_far(run, rotation, warns):
    polygon(4, fill="blue").save("art/square.png")
    polygon(4, 45, fill="blue").save("art/diamond.png")
    summary = run(f"{DEAL} --icons art --rotation {rotation}")
    assert ("nearly the same" in summary) == ("--rotation 0" in summary) == warns


def test_clocks_and_coloured_discs_are_told_apart():
    codes = [f"{code:x}" for code in (*range(0x1F550, 0x1F55C), 0x1F534, 0x1F7E0, 0x1F7E4)]
    assert not list(alike_pictures(list(map(twemoji, codes)), 0))


@pytest.mark.parametrize("ink", ["colour", "grey", "outline"])
def test_no_two_built_in_pictures_are_the_same(ink):
    arts = [line_art(icon.art) if ink == "outline" else icon.art for icon in short_names()]
    found = alike_pictures([art_in_ink(art, ink) for art in arts], 0)
    assert Likeness.SAME not in {likeness for *_, likeness in found}


def test_a_built_in_set_gets_no_warning_for_its_own_capitals():
    assert SpotIt(icons="letters").sources().warnings == ()


def test_a_pairs_deck_is_compared_within_and_across_its_piles(run, refused):
    for name in "a.png", "b.jpg":
        clip_art("1f34e").save(name)
    deal = "spotit --pairs pairs.csv -o deck.json"
    write("pairs.csv", f"{FIVE_PAIRS}a.png,b.jpg\nQ,q")
    assert not any(words in run(deal) for words in ("itself", "same", "capitals"))
    write("pairs.csv", f"{FIVE_PAIRS}a.png,one\ntwo,b.jpg")
    assert "question in line 6 of pairs.csv and an answer in line 7" in refused(deal)
    write("pairs.csv", f"{FIVE_PAIRS}one,a.png\ntwo,b.jpg")
    assert "given twice" in refused(deal)


def test_allow_alike_takes_the_place_of_checked_only_if_it_was_needed(run):
    write("words.txt", "owl\n7 × 8\n7 × 9")
    summary = run(f"{DEAL} --words words.txt --allow-alike")
    assert "Checked" in summary and "--allow-alike" not in summary
    write("words.txt", "owl\n7 × 8\n7×8")
    for line in (
        f"{DEAL} --words words.txt --no-maths --allow-alike",
        "build deck.json -o again.json",
    ):
        summary = run(line)
        assert "Checked" not in summary and "--allow-alike let through" in summary
    with pytest.raises(DeckmakerError, match="given twice"):
        SpotIt.from_deck(
            SpotIt(words="words.txt", fill=True, maths=False, allow_alike=True).deal(),
            allow_alike=False,
        ).deal()


def test_the_blur_warning_names_the_worst_picture_first(run):
    for number in range(13):
        side = 32 if number == 12 else 100
        synthetic_photo(number, (200, 200)).resize((side, side)).save(f"art/p{number}.png")
    assert "blurred: p12 (" in run("spotit --icons art --effort draft")
