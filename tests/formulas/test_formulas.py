import json
import math
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

from deckmaker.drawing.graphics import Shape
from deckmaker.formulas.layout import set_latex, set_row
from deckmaker.formulas.reading import read_formula
from deckmaker.formulas.tree import Bracketed, Fraction, Root, Scripts, Sign
from deckmaker.items.item import Item, Word
from deckmaker.items.lettering import _formula_lines, needs_underline
from deckmaker.items.sources import text_form
from deckmaker.items.symbols import Look, draw_symbols
from deckmaker.messages import DeckmakerError

HALF = Fraction(("1",), ("2",))
EXAMPLES = Path(__file__).parents[2] / "docs/examples"


def shown(cell):
    return text_form(cell, "line 1", maths=True).content.shown


def drawn(*cells):
    forms = (text_form(cell, f"line {n}", maths=True) for n, cell in enumerate(cells, 1))
    return draw_symbols([Item.of(form) for form in forms], Look(rotation=180))


def shapes(cell):
    (group,) = drawn(cell).by_item[0][0].art.graphics
    return [graphic for graphic in group.graphics if isinstance(graphic, Shape)]


@pytest.mark.parametrize(
    ("cell", "parts"),
    [
        ("1 1/2", ("1", HALF)),
        ("half of 1/2", ("half", " ", "of", " ", HALF)),
        ("area = x^2", ("area", Sign("="), Scripts("x", ("2",)))),
        ("H_2O", (Scripts("H", below=("2",)), "O")),
        ("10^-2", (Scripts("10", ("−", "2")),)),
        ("sqrt(49)", (Root(("49",)),)),
        ("3x4", ("3", Sign("×"), "4")),
        (r"$5\text{m²}$", ("5", "m²")),
        ("24 / 6", ("24", Sign("÷"), "6")),
        ("2x-1", ("2", "x", Sign("−"), "1")),
        ("2 x + 1", ("2", " ", "x", Sign("+"), "1")),
        ("(a+b)/2", (Fraction(("a", Sign("+"), "b"), ("2",)),)),
        ("(1/2)^3", (Scripts(Bracketed("(", (HALF,), ")"), ("3",)),)),
        ("6x/2y", (Fraction(("6", "x"), ("2", "y")),)),
        ("1/2x", (HALF, "x")),
        ("sin(x)/2", (Fraction(("sin", Bracketed("(", ("x",), ")")), ("2",)),)),
        ("3 x (1/2)", ("3", Sign("×"), Bracketed("(", (HALF,), ")"))),
        ("m/s^2", ("m", "/", Scripts("s", ("2",)))),
        ("1/2 1/2", (HALF, " ", HALF)),
        ("2^3 1/2", (Scripts("2", ("3",)), " ", HALF)),
        ("$5 + $3", ("$", "5", Sign("+"), "$", "3")),
    ],
)
def test_typed_maths_is_read_as_meant(cell, parts):
    assert shown(cell) == parts


@pytest.mark.parametrize(
    "cell",
    [
        *("dog", "42", "0.5", "50%", "and/or", "km/h", "m/s", "$5", "$5 or $6", "$5/h", "9:30"),
        *("1/2/2030", "T-shirt", "x-ray", "COVID-19", "snake_case", "C++", "(to) go", "3-D"),
    ],
)
def test_plain_text_stays_a_word(cell):
    assert text_form(cell, "", maths=True).content == Word(cell)


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (r"$\frac{1}{2$", "do not pair up"),
        (r"$\frac{1}$", r"missing after \frac"),
        (r"$\fraq{1}{2}$", r"\fraq is not a LaTeX command"),
        (r"$\text{a\oops}$", r"\oops is not a LaTeX command"),
        (r"\frac{1}{2}", "between two dollar signs"),
        ("x^", "needs a number"),
        ("sqrt(49", "never closed"),
        ("(" * 40 + "1/2" + ")" * 40, "nested"),
        (r"$\sum" + "{" * 40 + "x" + "}" * 40 + "$", "nested"),
        (r"$\left(\rule{1em}{99999999em}\right)$", "too large"),
        ("[clock 9:75]", "time of day"),
        ("[pie 3/0]", "slices"),
        ("[dots 99]", "0 to 30"),
        ("at [clock 9]", "stands alone"),
    ],
)
def test_a_bad_formula_is_refused_by_its_line(cell, cause):
    with pytest.raises(DeckmakerError, match="In line 2: ") as error:
        drawn("fine", cell)
    assert cause in str(error.value)


@pytest.mark.parametrize(
    "cells",
    [
        ("1/2", r"$\frac{1}{2}$"),
        ("1 1/2", "1½"),
        ("x^2", "x²"),
        ("x^(1/2)", "x^½"),
        ("sqrt(1/4)", "√¼"),
        ("3 1/2", "3¹⁄₂"),
        ("(3/4)^2", "¾²"),
        ("1/2 * 3/4", "1/2x3/4"),
        ("2ab * 3b", "2ab x 3b"),
        ("x**2", "x^2"),
        ("x*x*x", "x x x x x"),
        ("7*8", r"$7\times8$"),
        ("12", "$12$"),
        ("[clock 9:30]", "[clock 21:30]"),
        ("[pie 3/2]", "[pie 1 1/2]"),
    ],
)
def test_formulas_that_print_alike_are_refused(cells):
    with pytest.raises(DeckmakerError, match="print the same"):
        drawn(*cells)


def test_different_formulas_and_drawings_give_no_warning():
    cells = [f"[clock {hour}:{minute}]" for hour in range(12) for minute in ("00", "05")]
    cells += [f"[pie {n}/8]" for n in range(12)] + [f"[dots {n}]" for n in range(21)]
    symbols = drawn(*cells, "x^2", "x_2", "1/2", "2/1", "12")
    assert symbols.warnings == ()
    assert [symbol.is_word for (symbol,) in symbols.by_item] == [False] * len(cells) + [True] * 5


def test_the_hour_hand_moves_with_the_minutes():
    tips = [shape.path.steps[-1][1][0] for shape in shapes("[clock 9:30]") if shape.rounded]
    assert [math.degrees(math.atan2(x, -y)) % 360 for x, y in tips] == pytest.approx([285, 180])


@pytest.mark.parametrize("count", range(31))
def test_there_are_as_many_dots_as_asked(count):
    assert sum(not shape.stroke for shape in shapes(f"[dots {count}]")) == count


def test_formulas_that_turn_into_others_are_underlined():
    turning, safe = ["6/9", "1/6", "5/6", "x^9", "6*8"], ["3/4", "1/2", "x^2", "6*7", "sqrt(9)"]
    assert [cell for cell in turning + safe if needs_underline(shown(cell), ())] == turning


@pytest.mark.parametrize(
    ("cell", "lines"),
    [
        ("Gradient of y = 5x - 2", ["Gradient of", "y = 5x - 2"]),
        ("Solve 5x - 2 = 3x + 10", ["Solve", "5x - 2 = 3x + 10"]),
        ("(x+1)(x+5) = x^2+6x+5", ["(x+1)(x+5)", "= x^2+6x+5"]),
    ],
)
def test_an_equation_breaks_only_if_it_is_too_long_alone(cell, lines):
    def width(text):
        return set_row(read_formula(text) or (text,), None).width

    found = _formula_lines(shown(cell), None)
    assert [line.width for line in found] == pytest.approx([*map(width, lines)])


def test_a_binomial_has_no_bar():
    assert len(set_latex(r"\binom{1}{2}")[0].parts) == 4


def test_threads_set_latex_as_one_does():
    sources = [rf"\sum_{{n=1}}^{{{n}}} n" for n in range(8)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(set_latex, sources)) == list(map(set_latex.__wrapped__, sources))


PIECES = r"""0 12 x H a . / ^ _ ( ) [ ] { } $ $ - + = * & ² ½ √ 🍎 sqrt [pie [clock [dots 9:30
    \frac \sqrt \left \right \sum \text \hat \\ \ \, \begin{matrix} \end{matrix}"""
CELLS = st.lists(st.sampled_from([*PIECES.split(), " "]), min_size=1, max_size=10).map("".join)


@settings(max_examples=500)
@given(CELLS | CELLS.map("${}$".format) | st.text(st.characters(max_codepoint=0x17F), min_size=1))
def test_any_cell_is_typeset_or_refused(cell):
    try:
        ((symbol,),) = drawn(cell).by_item
    except DeckmakerError as error:
        assert "line 1" in str(error)
    else:
        assert 0 < symbol.art.width < math.inf
        assert 0 < symbol.art.height < math.inf


def test_a_deck_remembers_its_maths_and_no_sheet_shows_the_source(run):
    run(f"spotit --forms '{EXAMPLES}/fractions.csv' --maths -o deck.json")
    deck = json.loads(Path("deck.json").read_text(encoding="utf-8"))
    assert [form["kind"] for form in deck["items"][0]["forms"]] == ["maths", "maths", "word"]
    assert deck["options"]["maths"] is True
    assert "formulas" in run("build deck.json --effort draft --only 1-2 --rules --legend -o a.pdf")
    text = "".join(page.extract_text() for page in PdfReader("a.pdf").pages)
    assert text and "[pie" not in text and "1/" not in text


def test_maths_among_words_gets_one_note(run):
    Path("words.txt").write_text("x^2\nx^3\ncat\ndog\nhen\nfox\nowl")
    assert run("spotit --words words.txt --verbose -o deck.json").count("--maths") == 1


@pytest.mark.parametrize(
    ("latex", "same"),
    [
        (r"a\not=b", r"a\neq b"),
        (r"a \not< b", r"a \nless b"),
        (r"x\ln x", r"x\,\text{ln}\,x"),
        (r"\sin x\cos x", r"\text{sin}\,x\,\text{cos}\,x"),
        (r"\log_2 8", r"\text{log}_2\,8"),
    ],
)
def test_latex_reads_as_its_longer_spelling(latex, same):
    assert read_formula(f"${latex}$") == read_formula(f"${same}$")


@pytest.mark.parametrize("name", ["lim", "min", "det", "bmod", "operatorname{lcm}"])
def test_a_name_does_not_run_into_its_argument(name):
    apart, together = (set_latex(f"\\{name}{gap} x")[1] for gap in ("", r"\hspace{0em}"))
    assert 1 / 6 < apart - together < 1 / 3  # From a thin space to that between words.


def test_a_stroke_that_would_stand_beside_its_sign_is_refused():
    with pytest.raises(DeckmakerError, match="cannot strike out"):
        set_latex(r"a \not+ b")
