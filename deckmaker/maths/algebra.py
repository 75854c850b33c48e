"""Reads school algebra by working it out exactly, with numbers in place of its letters."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from random import Random

from deckmaker.maths.arithmetic import raised, respelled, values, values_with

_FAMILIES = ("abcd", "mn", "pqr", "uvw", "xyz", "k", "t")
"""The letters that are unknowns. Two together, as in xy, are of one family and in order."""
_SAMPLES = 4
_HIGHEST_DEGREE = 6
_ALTERNATIVE = re.compile(r" (?:or|and|oder|ou|o|∨) |[,;] |,(?=[a-z] ?=)")
_SOLVED = re.compile(r"([a-z]) ?= ?(±?)([^=a-z]+)|([^=a-z]+)= ?([a-z])")
_SIGN = re.compile(r"[+=^(]|[a-z] ?-")

GAP = r"(?:\?|_+|[□☐])"
"""What stands for a missing number."""

_Function = Callable[[Fraction], Fraction]


@dataclass(frozen=True, order=True)
class Algebra:
    """The solutions for an `unknown` or, without one, an expression's values at fixed points."""

    unknown: str
    numbers: tuple[Fraction, ...]


Value = Fraction | Algebra


def row_values(texts: Sequence[str]) -> list[frozenset[Value]]:
    """What each text of a row may be worth. Those of a row that is right share a value.

    >>> rows = ("2x + 3 = 9", "x = 3"), ("2(x+1)", "2x+2"), ("2x", "x^2")
    >>> [len(set(row_values(row))) for row in rows]
    [1, 1, 2]
    """
    numbers: list[frozenset[Value]] = list(map(_numbers, texts))
    spellings = [
        "" if found else respelled(text) for text, found in zip(texts, numbers, strict=True)
    ]
    answers = [(text, stated) for text in spellings if (stated := _stated(text))]
    plain = [(text, amount) for text in texts if len(amount := values(text)) == 1]

    def worth(text: str) -> Value | None:
        if "=" not in text:
            # Beside a number, it is an exercise in substituting or differentiating.
            return None if any(numbers) else _expression(text, tuple(spellings))
        if answers:
            given, answer = answers[0]
            return _stated(text) or _solutions(text, answer, given)
        if plain and len(letters := _letters(text)) == 1:
            given, number = plain[0]
            found = _solutions(text, Algebra(min(letters), tuple(number)), given)
            return found.numbers[0] if found and found.numbers else found
        return _solutions(text, None, "")

    return [
        frozenset([value]) if text and (value := worth(text)) is not None else found
        for text, found in zip(spellings, numbers, strict=True)
    ]


def right_answer(question: str, answer: str) -> str:
    """What should stand in place of a wrong answer, or nothing if that cannot be worked out.

    >>> right_answer("7 × 8", "54"), right_answer("2x+3=9", "x=4"), right_answer("(x-1)^2", "x^2-1")
    ('56', 'x = 3', 'x^2 - 2x + 1')
    """
    text = respelled(question)
    if found := _numbers(question):
        return " or ".join(_written(number, answer) for number in sorted(found))
    if len(letters := _letters(text)) != 1:
        return ""
    (letter,) = letters
    if "=" not in text:
        return _written_polynomial(_coefficients(_function(text, letter)), letter)
    roots = _roots(_function(text, letter))
    return " or ".join(f"{letter} = {_written(root, answer)}" for root in roots)


def missing_number(text: str) -> Fraction | None:
    """The one number that fills the gap in a sum, if it has a gap.

    >>> [str(missing_number(text)) for text in ("3 + ? = 10", "56 ÷ __ = 8", "0 x ? = 0")]
    ['7', '7', 'None']
    """
    parts = re.split(GAP, text)
    # A gap that touches a digit is a missing digit, or marks a subscript.
    if len(parts) != 2 or text.count("=") != 1 or re.search(rf"\d{GAP}|{GAP}\d|[^\W\d_xX]", text):
        return None
    difference = _function(respelled(" (t) ".join(parts)), "t")
    # A divisor is found by way of its reciprocal, which must not start from 0.
    reciprocals = (root + 1 for root in _roots(lambda n: difference(1 / (n + 1))))
    roots = _roots(difference) or [1 / each for each in reciprocals if each]
    return roots[0] if len(roots) == 1 else None


def _numbers(text: str) -> frozenset[Fraction]:
    missing = missing_number(text)
    return values(text) if missing is None else frozenset([missing])


def is_equation_and_answer(question: str, answer: str) -> bool:
    """Whether these are an equation and a value for its unknown, be it right or wrong.

    >>> is_equation_and_answer("2x+3=9", " x=3"), is_equation_and_answer("a=1", " b=2")
    (True, False)
    """
    text, stated = respelled(question), _stated(respelled(answer))
    has_unknown = stated and re.search(rf"(?<![a-zA-Z]){stated.unknown}(?![a-z])", text)
    return bool(has_unknown) and text.count("=") == 1


def solution(equation: str) -> str:
    """The answer to a linear or quadratic equation, or nothing.

    >>> [solution(text) for text in ("2x+3=9", "x^2 = 4", "x = 3", "2(x+1) = 2x+2", "7 x 8")]
    ['x = 3', 'x = -2, x = 2', '', '', '']
    """
    text = respelled(equation)
    is_open = text.count("=") == 1 and _letters(text) and not _stated(text)
    return right_answer(equation, equation).replace(" or", ",") if is_open else ""


def _letters(text: str) -> set[str]:
    """Its unknowns, or none if any letters are more likely a word or a unit."""
    runs = re.findall(r"[^\W\d_]+", text.replace("⅟", " "))
    are_unknowns = all(any(re.fullmatch("?".join(f) + "?", r) for f in _FAMILIES) for r in runs)
    return set("".join(runs)) if are_unknowns else set()


def _value(text: str, letters: dict[str, Fraction]) -> Fraction:
    if len(found := values_with(text, letters)) != 1:
        raise ArithmeticError
    return min(found)


@lru_cache(maxsize=4096)  # The studio reads a list again at every change.
def _expression(text: str, row: tuple[str, ...]) -> Algebra | None:
    letters = _letters(text)
    others = [found for other in row if other != text and (found := _letters(other))]
    # A letter alone, or 5m, is algebra only beside more of it.
    is_compared = any(letters <= other or other <= letters for other in others)
    is_plainly_algebra = not others and _SIGN.search(text) and re.search(r"\d", text)
    if letters and "=" not in "".join(row) and (is_compared or is_plainly_algebra):
        with suppress(ArithmeticError):
            points = ({c: _point(c, n) for c in letters} for n in range(_SAMPLES))
            return Algebra("", tuple(_value(text, point) for point in points))
    return None


def _point(letter: str, number: int) -> Fraction:
    return Fraction(Random(f"{letter}{number}").randrange(102, 202), 101)


def _stated(text: str) -> Algebra | None:
    """The solutions that an answer gives, as x = 2 or x = ±3 does."""
    unknowns, numbers = set[str](), set[Fraction]()
    for part in _ALTERNATIVE.split(text):
        match = _SOLVED.fullmatch(part.strip())
        if not match or len(found := values(match[3] or match[4])) != 1:
            return None
        unknowns.add(match[1] or match[5])
        numbers |= {min(found), -min(found)} if match[2] else found
    return Algebra(min(unknowns), tuple(sorted(numbers))) if len(unknowns) == 1 else None


@lru_cache(maxsize=4096)
def _solutions(equation: str, answer: Algebra | None, written: str) -> Algebra | None:
    """The answer, if it solves the equation, and otherwise the solutions that can be found."""
    if len(letters := _letters(equation)) != 1 or equation.count("=") != 1:
        return None
    (letter,) = letters
    difference = _function(equation, letter)
    if answer and answer.unknown == letter:
        try:
            if all(_solves(difference, number, written) for number in answer.numbers):
                return answer
        except ArithmeticError:
            return None
        return Algebra(letter, _roots(difference))
    return Algebra(letter, roots) if not answer and (roots := _roots(difference)) else None


def _solves(difference: _Function, number: Fraction, written: str) -> bool:
    """Whether it is a root, or one rounded to the decimals that are written."""
    if not difference(number):
        return True
    if not (decimals := re.search(r"[.,](\d+)", written)):
        return False
    step = Fraction(1, 10 ** len(decimals[1]))
    return difference(number - step) * difference(number + step) < 0


def _function(text: str, letter: str) -> _Function:
    """An expression's value, or the difference between an equation's sides."""
    left, _, right = text.partition("=")
    return lambda x: _value(left, {letter: x}) - _value(right or "0", {letter: x})


def _coefficients(function: _Function) -> list[Fraction]:
    """From the constant up, by Newton's differences. There are none unless it is a polynomial."""
    try:
        row = [function(Fraction(x)) for x in range(_HIGHEST_DEGREE + 3)]
    except ArithmeticError:
        return []
    leading = []
    while any(row):
        leading.append(row[0])
        row = [(b - a) / len(leading) for a, b in pairwise(row)]
    found: list[Fraction] = []
    for x, term in reversed(list(enumerate(leading))):
        found = [a - x * b for a, b in zip([term, *found], [*found, Fraction()], strict=True)]
    return found if len(found) <= _HIGHEST_DEGREE + 1 else []


def _roots(function: _Function) -> tuple[Fraction, ...]:
    """Those of a linear or quadratic function, if they are rational."""
    match _coefficients(function):
        case [c, b]:
            return (-c / b,)
        case [c, b, a]:
            with suppress(ArithmeticError):
                root = raised(b * b - 4 * a * c, Fraction(1, 2))
                return tuple(sorted({(-b - root) / (2 * a), (-b + root) / (2 * a)}))
    return ()


def _written(number: Fraction, like: str) -> str:
    """As a fraction, a decimal or a percentage, whichever the other text is."""
    unit = "%" * ("%" in like)
    number *= 100 if unit else 1
    if number.denominator == 1 or 10**6 % number.denominator or re.search("/|frac|[¼-¾]", like):
        return f"{number}{unit}"
    return f"{float(number):f}".rstrip("0").replace(".", "," if "," in like else ".") + unit


def _written_polynomial(coefficients: Sequence[Fraction], letter: str) -> str:
    terms = []
    for power, factor in enumerate(coefficients):
        unknown = ("", letter, f"{letter}^{power}")[min(power, 2)]
        size = "" if unknown and abs(factor) == 1 else abs(factor)
        if factor:
            terms.append(f"{'-' if factor < 0 else '+'} {size}{unknown}")
    return re.sub(r"^\+ |^(-) ", r"\1", " ".join(reversed(terms)))
