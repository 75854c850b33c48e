"""Words that a child can read, judged from the printed cards."""

import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage
from scipy.spatial.distance import pdist

from deckmaker import SpotIt
from deckmaker.items.likeness import is_ambiguous
from tests.reading import filled

NOUNS = ["der Hund", "die Katze", "das Haus", "der Baum", "das Buch", "die Maus", "der Zug"]
PER_MM = 200 / 25.4


@pytest.fixture
def printed(run):
    """Prints cards, and returns the summary and each card in grey."""

    def invoke(options, words=None):
        if words:
            Path("words.txt").write_text("\n".join(words), encoding="utf-8")
            options += " --words words.txt"
        folder = f"cards{len(list(Path().glob('cards*')))}"
        summary = run(f"spotit {options} --effort draft --format png --dpi 200 -o {folder}")
        return summary, [grey(file) for file in sorted(Path(folder).glob("*.png"))]

    return invoke


def grey(file):
    card = Image.open(file).convert("RGBA")
    return np.array(Image.alpha_composite(Image.new("RGBA", card.size, "white"), card).convert("L"))


def blots(card, darker_than=160):
    """Each piece of ink, holes filled, away from the cut of a round card."""
    ys, xs = np.indices(card.shape) - len(card) / 2
    ink = (card < darker_than) & (np.hypot(xs, ys) < len(card) / 2 - 2 * PER_MM)
    labels, count = ndimage.label(filled(ink), np.ones((3, 3)))
    return [labels == n + 1 for n in range(count)]


def across(blot):
    return pdist(np.argwhere(blot & ~ndimage.binary_erosion(blot))).max() / PER_MM


def test_each_black_phrase_has_a_frame_of_its_own(printed):
    _, cards = printed("--ink outline --only 1-2", NOUNS)
    assert [len(blots(card)) for card in cards] == [3, 3]


def test_lone_digits_print_large(printed):
    _, cards = printed("--only 1-2", "1234578")
    sizes = [across(digit) for card in cards for digit in blots(card)]
    assert len(sizes) == 6
    assert 12 < min(sizes) < 25 < max(sizes)


@pytest.mark.parametrize("text", ["9", "6", "18", "6^6", "9 + 1", "d", "N"])
def test_what_turns_into_something_else_is_ambiguous_unless_upright(text):
    assert is_ambiguous(text, [])
    assert not is_ambiguous(text, [], rotation=0)


def test_a_refused_least_size_names_one_that_prints(printed, refused):
    printed("--only 1", NOUNS)
    message = refused("spotit --words words.txt --effort draft --min-size 70mm")
    size = float(re.search(r"can reach ([\d.]+)mm", message)[1])
    _, cards = printed(f"--ink outline --min-size {size - 1}mm", NOUNS)
    assert min(across(plate) for card in cards for plate in blots(card)) > size - 1.5
    _, cards = printed(f"--min-size {size}mm", NOUNS)
    _, alone = printed(f"--min-size {size}mm --only 3", NOUNS)
    assert np.array_equal(alone[0], cards[2])


def test_the_summary_gives_the_type_size_that_prints(printed):
    summary, cards = printed("--rotation 0", "EFHKLTZ")
    letters = [letter for card in cards for letter in blots(card)]
    capital = min(letter.any(axis=1).sum() for letter in letters) / PER_MM
    points = float(re.search(r"smallest type is ([\d.]+) pt", summary)[1])
    assert points == pytest.approx(capital / 0.652 * 72 / 25.4, rel=0.04)
    assert "hard to read" not in summary


def test_a_very_long_word_is_named_as_too_small(printed):
    summary, _ = printed("--size 50mm", [*NOUNS[:6], "abcdefghij" * 20])
    assert re.search(
        r"Type under 8 pt is hard to read, as on a card with 'abcdefghij\w+…'", summary
    )


def test_badges_leave_type_uncovered(printed, monkeypatch):
    options = "--icons animals --captions --numbers --symbols 6 --only 1-4"
    _, with_badges = printed(options)
    monkeypatch.setattr("deckmaker.games.spotit.faces.point_numbers", lambda *_: ())
    _, without = printed(options)
    for badged, plain in zip(with_badges, without, strict=True):
        assert (badged != plain).any()
        assert (badged[plain < 5] < 5).all()


@pytest.mark.parametrize(
    ("items", "is_upright"),
    [
        ("abdgpq6", True),
        ([f"[clock {n}:30]" for n in range(1, 8)], True),
        ("🐶🍕🚀🌈🐸🍎🦋", False),
    ],
)
def test_letters_and_clocks_stay_upright_and_fill_their_cards(tmp_path, items, is_upright):
    (path := tmp_path / "items.txt").write_text("\n".join(items), encoding="utf-8")
    game = SpotIt(words=path, effort="draft")
    faces = game.draw(game.deal().cards, game.card_shape(), lambda *_: None).faces
    placed = [graphic for face in faces.values() for graphic in face]
    assert all(abs(p.matrix.b) < 1e-6 and p.matrix.a > 0 for p in placed) == is_upright
    assert min(p.matrix.scale * max(p.art.width, p.art.height) for p in placed) > 15
