from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckmaker.maths.arithmetic import values

WORTH = {
    "12": [
        "3 × 4",
        "3x4",
        "3 x 4 =",
        "3*4 = ?",
        "3·4",
        "24 : 2",
        "2 + 2 × 5",
        "(1 + 2) × 4",
        "+12",
    ],
    "2": ["1/2 ÷ 1/4", "1/2 / 1/4", "25% of 8", "8^(1/3)", "√4", "sqrt(4)", "10-5-3", "8 ÷ 2 ÷ 2"],
    "3/2": ["1 1/2", "1½", "1 ½", "1,5", "1.50", "150 %", r"$1\frac{1}{2}$", r"$\dfrac{2+1}{2}$"],
    "3/4": ["¾", ".75", "0,750", "[pie 3/4]", r"$75\%$", r"$\sqrt{9} \div 2^{2}$", "50% + 25%"],
    "-9": ["−3²", "-3^2", "3 x -3", "1 – 10"],
    "512": ["2^3^2", "2⁹", r"$2 \times \left(255 + 1\right) =$"],
    "1/100": ["10⁻²", "10^-2"],
    "1/3": ["33 1/3%", "⅓"],
    "7": ["[dots 7]"],
    "1000000": ["1,000,000", "1.000.000", "1 000 000", "1\u202f000\u202f000", "1'000'000"],
    "2469/2": ["1,234.5", "1.234,5"],
}
WORDS = [
    *("", "x", "-", "dog", "9:30", "[clock 9:30]", "007", "5.", "$5", "3 4", "1,2,3", "3 r 1"),
    *("25/12/2020", "2020-12-25", "25.12.2020", "2x-3", "2x + 3", "2x", "50 + 10%", "1 = 1"),
    *("1/0", "0^0", "0^-1", "√2", "√(-4)", "(1", "1)", "1 +", "__import__('os')", "1e9"),
    *("9^9^9", "10^99", "9" * 70, "(" * 20 + "1" + ")" * 20, "1+" * 100 + "1", "√" * 100 + "1"),
]


@pytest.mark.parametrize("worth", WORTH)
def test_what_teachers_type_is_read_exactly(worth):
    read = {text: values(text) for text in WORTH[worth]}
    assert read == {text: {Fraction(worth)} for text in read}


def test_anything_else_has_no_value():
    assert [text for text in WORDS if values(text)] == []


@pytest.mark.parametrize("text", ["1,000", "1.000"])
def test_an_ambiguous_separator_gives_both_values(text):
    assert values(text) == {1, 1000}


def combined(parts):
    """Text, value and precedence of an operation, with only the brackets that it needs."""
    (left, a, left_level), sign, (right, b, right_level) = parts
    level = 0 if sign in "+-−" else 1
    value = {"+": a + b, "-": a - b, "−": a - b}.get(sign, a * b)
    if sign in "÷:/":
        value = a / b
    left = f"({left})" if left_level < level else left
    right = f"({right})" if right_level <= level else right
    return f"{left} {sign} {right}", value, level


small = st.integers(1, 99)
numbers = st.one_of(
    small.map(lambda n: (str(n), Fraction(n), 2)),
    small.map(lambda n: (f"{n}²", Fraction(n * n), 2)),
    small.map(lambda n: (f"√{n * n}", Fraction(n), 2)),
    small.map(lambda n: (f"{n // 10},{n % 10}", Fraction(n, 10), 2)),
    small.map(lambda n: (f"{n} 2/3", n + Fraction(2, 3), 2)),
    st.tuples(small, small).map(lambda p: (f"{p[0]}/{p[1]}", Fraction(*p), 2)),
)


def operations(parts):
    divisors = parts.filter(lambda part: part[1])
    return st.tuples(parts, st.sampled_from("+-−×x*·÷:/"), divisors).map(combined)


@given(st.recursive(numbers, operations, max_leaves=7))
def test_an_expression_is_worth_what_its_tree_is(expression):
    text, value, _ = expression
    assert values(text) == {value}


@given(st.text("0129 .,'+-x*/÷:^()%√½²٣$\\{}=", max_size=12) | st.text())
def test_no_text_raises(text):
    assert len(values(text)) <= 2
