from pathlib import Path
from random import Random

import pytest

from deckmaker.maths.algebra import right_answer, row_values

RIGHT = [
    *("2x + 3 = 9|x = 3", "2x+3=9|3", "x = 1/2|x = 0,5", "3 = x|x/3 = 1", "3x = 1|x = 0.33"),
    *("x² = 9|x = ±3", "x^2 = 9|x = 3", "x^2-5x+6=0|x = 2 or x = 3", "x^2 = 2|x = 1.41"),
    *("2(x+1)|2x+2", "(a+b)^2|a² + 2ab + b²", "(x+1)(x-1)|x^2 - 1", "x + x|2x", "1/2x|x/2"),
    *(r"$\frac{x}{2} = 4$|\(x = 8\)", r"$\frac{1}{2}x^{2}$|0.5x^2", "6/x = 2|x = 3", "x^3/x^2|x"),
    *("x**2|x*x", "3 x a|3a", "a x a x a|a^3", "2ab x b|2ab^2", "x x x x x|x^3", "3/4x^2|0.75x^2"),
]
WRONG = {
    "2x + 3 = 9|x = 4": "x = 3",
    "2x + 3 = 9|4": "x = 3",
    "2y = 1|y = 0.4": "y = 0.5",
    "x^2 = 9|x = 4": "x = -3 or x = 3",
    "x^3 = 8|x = 3": "",
    "3(x-2)|3x-2": "3x - 6",
    "(a+b)^2|a^2+b^2": "",
    "1/2 + 1/4|2/6": "3/4",
}
UNCHECKED = [
    *("x-ray|t-shirt", "5m|500cm", "a|b", "2x+3|7", "f(x) = 2x|x = 3", "y = 2x|x = 3", "i^3|-i"),
    *("x/2y|x/(2y)", "2x > 6|x > 3", "x^x^x^x|x", "__import__('os')|x", "am|an", "H2O|water"),
    *("12y^3/4y|3y^2", "6/xy|6/(xy)", "x/x^2y|1/(xy)", "1/(x+1)(x-1)|1/(x^2-1)", "x^-1/2x|x"),
]


@pytest.mark.parametrize("row", RIGHT)
def test_a_right_row_has_one_value(row):
    one, other = row_values(row.split("|"))
    assert one & other


@pytest.mark.parametrize("row", WRONG)
def test_a_wrong_row_has_two_values_and_a_right_answer(row):
    one, other = row_values(row.split("|"))
    assert one and other and not one & other
    assert right_answer(*row.split("|")) == WRONG[row]


@pytest.mark.parametrize("row", UNCHECKED)
def test_anything_doubtful_is_not_compared(row):
    assert not all(row_values(row.split("|")))


def test_products_equal_their_expansions_and_no_others():
    rng = Random(0)
    for _ in range(30):
        a, b, c = (rng.randint(2, 12) for _ in range(3))
        right, wrong = (f"{a}x^2 + {a * c + b}x + {b * c + slip}" for slip in (0, 1))
        product, *expansions = row_values([f"({a}x+{b})(x+{c})", right, wrong])
        assert [product == each for each in expansions] == [True, False]
        assert right_answer(f"({a}x+{b})(x+{c})", wrong) == right


EQUATIONS = "2x+3=9, x={}\n4x=2, x=1/2\n2x=1, x=0.5\nx+1=6, x=5\n3x=21, x=7\nx-2=6, x=8\n"


def test_equal_answers_are_one_item(run):
    Path("list.txt").write_text(EQUATIONS.format(3))
    assert "5 items in all" in run("memory --pairs list.txt -o deck.json")


@pytest.mark.parametrize(
    "command", ["memory", "flashcards", "memory --save a.deck", "handout vocabulary"]
)
def test_a_wrong_answer_is_refused(refused, command):
    Path("list.txt").write_text(EQUATIONS.format(4))
    message = refused(f"{command} --pairs list.txt -o a.pdf")
    assert "2x+3=9 with x=4 (line 1 of list.txt; the answer is x = 3)" in message
    assert "--force" in message and not list(Path().glob("a*"))


def test_a_forced_deck_reprints(run):
    Path("list.txt").write_text(EQUATIONS.format(4))
    run("memory --pairs list.txt --force --save a.deck -o a.json")
    for saved in "a.deck", "a.json":
        run(f"build {saved} -o again.json")
        assert "x=4" in Path("again.json").read_text()
