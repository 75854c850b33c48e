from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

from deckmaker.drawing.graphics import Group, Text
from deckmaker.items.lettering import EM, word_art
from deckmaker.typeset.lettering import shaped
from deckmaker.typeset.prose import BODY, Room, Type, fit_lines, fit_text, text_block
from deckmaker.typeset.wrapping import measured_words, word_breaks
from deckmaker.units import Size

THAI = "แมวสีดำตัวเล็กนอนหลับอยู่บนเก้าอี้ไม้ในห้องครัวของคุณยายทุกวันตอนบ่าย"
GERMAN = "Donaudampfschifffahrtsgesellschaftskapitän"


def parts(text, widest):
    words = measured_words(text, lambda start, end, ending: (end - start, 1), widest)
    return [text[word.start : word.end] + word.ending for word in words]


def texts(graphics):
    for graphic in graphics:
        if isinstance(graphic, Text):
            yield graphic
        elif isinstance(graphic, Group):
            yield from texts(graphic.graphics)


@pytest.mark.parametrize(
    "marked",
    [
        "a |well-known |and/or",
        "« Qui |est-ce ? » |Moi !",
        "你|好，|世|界。|「好」|吗？",
        "ฉัน|รัก|แมว",
        "👨‍👩‍👧|🍎|👍🏽",
    ],
)
def test_breaks_between_words(marked):
    text = marked.replace("|", "")
    assert "|".join(text[a:b] for a, b in pairwise([0, *word_breaks(text)])) == marked


def test_a_long_word_breaks_at_its_hyphens_then_syllables_then_anywhere():
    assert parts("Baden-Württemberg", 12) == ["Baden-", "Württemberg"]
    assert parts("Gesellschaftsschreiber", 12) == ["Gesell-", "schafts-", "schreiber"]
    assert parts("1234", 3) == list("1234")
    assert parts(GERMAN, 50) == [GERMAN]


def test_thai_vowels_and_marks_stay_with_their_consonants():
    pieces = parts(THAI, 1)
    assert "".join(pieces) == THAI
    assert len(pieces) > 20
    assert not [p for p in pieces if p[0] in "ะัาำิีึืุู็่้๊๋์" or p[-1] in "เแโใไั"]


@pytest.mark.parametrize("text", [THAI, GERMAN, "7" * 60, "قطة" * 20, "🍎" * 20])
def test_text_without_spaces_makes_a_block(text):
    art = word_art(text, "#000000")
    assert art.width < 11 * EM
    assert art.height > 2 * EM
    paragraph = BODY("{text}", 30, text=text)
    assert 15 < paragraph.width <= 30
    assert paragraph.height >= 2 * BODY.leading * BODY.size
    room = Room(-40, 40, [30, 30], is_box=True)
    (lines,) = fit_lines([[text_block(BODY, "{text}", {"text": text}, room, 0)]], room, 1)
    assert len(lines) > 1


@pytest.mark.parametrize(
    ("height", "fits", "smallest", "largest"),
    [(50, True, 5, 5), (9, True, 2.1, 4), (2, False, 2, 2)],
)
def test_fitted_text_shrinks_only_as_far_as_it_must_and_may(height, fits, smallest, largest):
    text = "the *quick* brown {fox} jumps over the lazy dog"
    fitted = fit_text(text, Size(30, height), Type(5), least_size=2)
    lines = list(texts(fitted.box.graphics))
    assert " ".join(line.text for line in lines) == text
    assert all(smallest <= line.size <= largest for line in lines)
    assert fitted.fits == fits == (fitted.box.height <= height)
    assert fitted.box.width == 30


def test_threads_share_fonts():
    words = [f"{n} قطة แมว cat" for n in range(100)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda word: shaped(word, "black"), words))
    assert together == [shaped(word, "black") for word in words]
