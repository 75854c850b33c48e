import random

import pytest
from bidi import get_display

from deckmaker.typeset.lettering import isolated, levels_of, shaped, visual_order
from deckmaker.typeset.prose import BODY


def displayed(text):
    return "".join(text[index] for index in visual_order(levels_of(text)))


def test_order_agrees_with_another_implementation():
    """`get_display` is Servo's code, which pairs brackets but does not give its levels."""
    chance = random.Random(1)
    for _ in range(2000):
        text = "".join(chance.choices("abאבقط12٣ ()[]!,-", k=12)).strip()
        assert displayed(text) == get_display(text), text


def test_brackets_stay_round_the_latin_in_an_arabic_title():
    assert displayed("قطة cat (n)") == "cat (n) ةطق"
    latin = shaped("cat (n)", "bold").letters.steps
    assert shaped("قطة cat (n)", "bold").letters.steps[: len(latin)] == latin


def test_brackets_are_mirrored():
    bracket = shaped("(", "bold").letters.steps
    assert shaped("(قطة)", "bold").letters.steps[: len(bracket)] == bracket


def test_an_isolated_name_leaves_its_sentence_alone():
    shown = displayed(f"{isolated('قطة cat')}, 13 cards")
    assert shown.replace("\u2068", "").replace("\u2069", "") == "cat ةطق, 13 cards"


@pytest.mark.parametrize("wording", ["{text}", "قطة قطة قطة قطة cat!"])
def test_a_last_line_of_latin_keeps_the_direction_of_its_paragraph(wording):
    width = BODY("قطة قطة قطة قطة").width + 1
    paragraph = BODY(wording, width, text="قطة قطة قطة قطة cat!")
    _, last = paragraph.graphics
    mark, word = last.graphics
    assert word.graphics[0].text == "cat"
    assert 0 < word.matrix.e - mark.matrix.e < BODY.size / 2
    assert last.matrix.e + BODY("cat!").width == pytest.approx(paragraph.width)
