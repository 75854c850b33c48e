"""Backs are checked as a person would: print, turn the sheet over, and hold it to the light."""

from pathlib import Path

import cv2
import numpy as np
import pypdf
import pytest

from tests.reading import cards_on, page_sizes, pixels, text_on, texts

PER_MM = 10
# A red square at the card's centre, and a blue one above it to show which way is up.
TARGET = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 30">
<rect x="10" y="10" width="10" height="10" fill="#f00"/>
<rect x="12" width="6" height="6" fill="#00f"/>
<path d="M12 24h6v6h-6zM0 12h6v6H0zM24 12h6v6h-6z"/></svg>"""
DECK = "proset --dots 3 --back-image target.svg --back-colour grey"


@pytest.fixture(autouse=True)
def target(run):
    Path("target.svg").write_text(TARGET)


def centres(page, channel):
    others = np.maximum(page[..., channel - 1], page[..., channel - 2])
    spots = ((page[..., channel] > 170) & (others < 70)).view(np.uint8)
    boxes = cv2.connectedComponentsWithStats(spots, connectivity=4)[2][1:]
    return (boxes[:, :2] + boxes[:, 2:4] / 2) / PER_MM


def seen_through(points, size, flip):
    """Where points on the back lie, from the front."""
    width, height = size
    about_upright_edge = (flip == "long") == (height > width)
    return np.abs(points - ((width, 0) if about_upright_edge else (0, height)))


def front_centres(pdf, page):
    return np.array([(x + w / 2, y + h / 2) for x, y, w, h in cards_on(pdf, page, per_mm=PER_MM)])


def assert_same_places(found, expected, within=0.1):
    apart = np.abs(found[:, None] - expected[None]).max(axis=2)
    assert len(found) == len(expected) > 0
    assert apart.min(axis=0).max() <= within + 1e-9


@pytest.mark.parametrize(
    ("sheets", "flip"),
    [
        ("--paper a4", "long"),
        ("--paper a4", "short"),
        ("--paper a5 --size tarot", "long"),
        ("--paper a5 --size tarot", "short"),
        ("--paper letter --shape circle --size 67", "long"),
        ("--paper legal --size tarot", "short"),
        ("--paper a3 --size 100x140", "long"),
        ("--paper a4 --shape hexagon --size 68 --stagger", "short"),
    ],
)
def test_every_back_is_behind_its_front_and_upright(run, sheets, flip):
    run(f"{DECK} {sheets} --flip {flip} -o deck.pdf")
    sizes = page_sizes("deck.pdf")
    last = len(sizes) - 2
    back = pixels("deck.pdf", last + 1, PER_MM)
    middles, tops = (seen_through(centres(back, n), sizes[last], flip) for n in (0, 2))
    assert_same_places(middles, front_centres("deck.pdf", last))
    rise = middles[:, 1].mean() - tops[:, 1].mean()
    assert rise > 3
    assert f"flip on {flip} edge" in text_on("deck.pdf", last)


@pytest.mark.parametrize("cards", ["", "--size tarot --paper a5"])
def test_an_offset_moves_the_backs_on_portrait_paper(run, cards):
    run(f"{DECK} {cards} -o deck.pdf", env={"DECKMAKER_BACK_OFFSET": "1.5,-2"})
    size = page_sizes("deck.pdf")[1]
    middles = centres(pixels("deck.pdf", 1, PER_MM), 0) - (1.5, -2)
    assert size[0] < size[1]
    assert_same_places(seen_through(middles, size, "long"), front_centres("deck.pdf", 0))


def test_defaults_settings_give_way_where_they_do_not_apply(run):
    defaults = {"DECKMAKER_BACK_OFFSET": "1,1", "DECKMAKER_PAPER": "letter"}
    assert "of Letter" in run("proset --dots 3", env=defaults)
    assert "of A5" in run("proset --dots 3 --paper a5", env=defaults)
    run("proset -o deck.json", env=defaults)
    run("cayley -o table.csv", env=defaults)
    assert "DECKMAKER_PAPER" in run("proset", env={"DECKMAKER_PAPER": "b9"}, code=2)


def test_folding_brings_each_back_onto_its_front(run):
    run(f"{DECK} --layout fold -o deck.pdf")
    width, _ = page_sizes("deck.pdf")[0]
    fronts = front_centres("deck.pdf", 0)
    backs = centres(pixels("deck.pdf", 0, PER_MM), 0)
    assert_same_places(np.abs(backs - (width, 0)), fronts[fronts[:, 0] < width / 2])


def test_separate_backs_follow_all_fronts_and_extras_keep_their_own_sheet(run):
    run("proset --dots 4 --layout separate -o deck.pdf")
    assert ["back of" in page for page in texts("deck.pdf")] == [False, False, True, True]
    run("proset --dots 3 --backs --index -o deck.pdf")
    assert [bool(page.strip()) for page in texts("deck.pdf")] == [True, True, True, False]


@pytest.mark.parametrize(("deck", "bleed"), [("--shape circle --size 85", 1), ("", 3)])
def test_backs_bleed_and_cost_no_slots(run, deck, bleed):
    run(f"proset --dots 4 {deck} -o plain.pdf")
    run(f"proset --dots 4 {deck} --backs -o deck.pdf")
    cards = cards_on("plain.pdf", per_mm=PER_MM)
    assert cards_on("deck.pdf", per_mm=PER_MM) == cards
    inked = (pixels("deck.pdf", 1, PER_MM).min(axis=2) < 200).any(axis=1)
    assert inked.argmax() / PER_MM == pytest.approx(cards[0][1] - bleed, abs=0.25)


@pytest.mark.parametrize(("flip", "error"), [("long", (2, -3)), ("short", (-4, 1))])
def test_the_calibration_scales_read_the_offset_that_cancels_an_error(run, flip, error):
    # A printer's error is played by printing the cross with that offset.
    run(f"calibrate --flip {flip} -o true.pdf")
    run(f"calibrate --flip {flip} --back-offset {error[0]},{error[1]} -o skewed.pdf")
    cross = pixels("skewed.pdf", 1, PER_MM).min(axis=2) < 128
    place = np.array([[cross.sum(axis=0).argmax(), cross.sum(axis=1).argmax()]]) / PER_MM
    ((x, y),) = seen_through(place, (210, 297), flip)

    labels = []

    def visit(text, matrix, text_matrix, font, size):
        if text.strip().lstrip("−").isdigit():
            at = np.array(text_matrix[4:]) @ np.reshape(matrix[:4], (2, 2)) + matrix[4:]
            labels.append((size, at[0] * 25.4 / 72, 297 - at[1] * 25.4 / 72, text.strip()))

    pypdf.PdfReader("true.pdf").pages[0].extract_text(visitor_text=visit)
    # A number stands just left of its upright line, or just above its level one.
    across = min(
        (x - at, n) for size, at, _, n in labels if size == 2.5 and x - at > 1.2 + (n[0] == "−")
    )
    down = min((abs(y - at - 0.3), n) for size, _, at, n in labels if size == 2.4)
    assert tuple(-int(n.replace("−", "-")) for _, n in (across, down)) == error
