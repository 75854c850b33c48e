"""Reads arithmetic as teachers type it, exactly. Anything doubtful or too large has no value."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

_LONGEST = 120
_DEEPEST = 12
_HIGHEST_EXPONENT = 100
_TOO_LARGE = 10**60

_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_SIGNS = str.maketrans("−–×·⋅∙∗⁄∕[]", "--*****//()")
_BRACES = str.maketrans("{}", "()")
_RESPELLINGS: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"\s+", " "),
    (r"^ | ?(= ?(\?|_+)? ?)?$", ""),
    (r"^\$([^$]+?)=? ?\$$|^\\\((.+?)=? ?\\\)$", r"\1\2"),
    (r"(?<=[\w)])\*\*(?=[-\d(])", "^"),
    (r"\\pm|\+/-", "±"),
    (r"\[(?:pie|dots) ([0-9 /]+)\]", r"(\1)"),
    (r"\\left|\\right|\\(?=%)|\\,", ""),
    (r"\{,\}", ","),
    (r"\\times|\\cdot|\bof\b", "*"),
    (r"\\div| : | / ", "÷"),
    (r"\\?sqrt(?= ?[({])", "√"),
    (r"(?<=\d) ?\\[dt]?frac\{(\d+)\}\{(\d+)\}", r" \1/\2"),
    (r"\\[dt]?frac", "⅟"),
    (r"(?<=\d) ?([¼-¾⅐-⅞])", lambda m: f" {unicodedata.normalize('NFKD', m[1])}"),
    (r"[¼-¾⅐-⅞]", lambda m: f"({unicodedata.normalize('NFKD', m[0])})"),
    (r"⁻?[⁰¹²³⁴-⁹]+", lambda m: f"^({m[0].translate(_RAISED)})"),
    (r"([\w)]) [xX] (?=[a-z])", r"\1*"),
    # The x of 2x - 3 or 2x(1 + 4) is an unknown.
    (r"[xX](?= ?\d)|(?<= )[xX](?= [-−–]?[\d(.√])|(?<=\))[xX](?=\()", "*"),
)
_UNWRITTEN_TIMES = re.compile(r"(?<=[\da-z)}]) ?(?=[a-z(√⅟])")
_DOUBTFUL_DIVISOR = re.compile(r"[/÷](?:[\w.]+|\([^()]*\))(?:\^\(?-?\d+\)?)? ?[a-z(]")
"""The y of x/2y may be above the line or below it."""
_COEFFICIENT = re.compile(r"(?<![\d.^])(?<!\^-)[\d.]+/[\d.]++(?!\^)")
"""A fraction of plain numbers ends there: 1/2x is half of x, and is printed so."""
_DATE = re.compile(r"\d+/\d+/\d+|\d{4}-\d\d?-\d\d?|\d\d?-\d\d?-\d{4}")
_MIXED = r"(0|[1-9]\d*) ([1-9]\d*)/([1-9]\d*)"
_TOKEN = re.compile(rf"{_MIXED}|[.,]?\d(?:[.,']?\d| \d{{3}}(?!\d))*|\S", re.ASCII)


@lru_cache(maxsize=4096)
def values(text: str) -> frozenset[Fraction]:
    """What the text may be worth: nothing, one value, or two where a point or comma is ambiguous.

    >>> [sorted(map(str, values(text))) for text in ("25% of 1½", "2,5", "1,000", "9:30")]
    [['3/8'], ['5/2'], ['1', '1000'], []]
    """
    return values_with(respelled(text), {})


@lru_cache(maxsize=4096)
def respelled(text: str) -> str:
    """The text with one spelling for each operation, or nothing if it is too long."""
    if len(text) > _LONGEST:
        return ""
    for pattern, spelling in _RESPELLINGS:
        text = re.sub(pattern, spelling, text)
    return text.translate(_SIGNS)


def values_with(text: str, letters: Mapping[str, Fraction]) -> frozenset[Fraction]:
    """What respelled text may be worth, with these numbers for its letters."""
    if _DATE.fullmatch(text) or _DOUBTFUL_DIVISOR.search(_COEFFICIENT.sub("1", text)):
        return frozenset()
    if letters:
        text = _UNWRITTEN_TIMES.sub("*", text)
    text = text.translate(_BRACES)
    tokens, found = [match[0] for match in _TOKEN.finditer(text)], set()
    for point, separator in ".,", ",.":
        with suppress(ArithmeticError):
            found.add(_Reader(tokens, point, separator, letters).whole())
    return frozenset(found)


class _Reader:
    """Recursive descent, with a method for each level of precedence."""

    def __init__(
        self, tokens: list[str], point: str, separator: str, letters: Mapping[str, Fraction]
    ) -> None:
        self.tokens, self.point, self.separator = ["", *reversed(tokens)], point, separator
        self.letters, self.last, self.depth = letters, "", 0

    def whole(self) -> Fraction:
        self.take("+")
        value = self.sum()
        _require(self.tokens == [""])
        return value

    def take(self, *wanted: str) -> bool:
        if found := self.tokens[-1] in wanted:
            self.last = self.tokens.pop()
        return found

    def sum(self) -> Fraction:
        value = self.product()
        is_percentage = self.last == "%"
        while self.take("+", "-"):
            sign = -1 if self.last == "-" else 1
            value = _bounded(value + sign * self.product())
            # 50 + 10% is 55 to a shopkeeper.
            _require(is_percentage or self.last != "%")
        return value

    def product(self) -> Fraction:
        value = self.fraction()
        while self.take("*", "÷"):
            value = _bounded(
                value / self.fraction() if self.last == "÷" else value * self.fraction()
            )
        return value

    def fraction(self) -> Fraction:
        """A slash without spaces binds closely, so that 1/2 ÷ 1/4 is 2."""
        value = self.power()
        while self.take("/"):
            value = _bounded(value / self.power())
        return value / 100 if self.take("%") else value

    def power(self) -> Fraction:
        sign = -1 if self.take("-") else 1
        value = self.atom()
        if self.take("^"):
            value = raised(value, self.nested(self.power))
        return sign * value

    def atom(self) -> Fraction:
        if self.take("("):
            value = self.nested(self.sum)
            _require(self.take(")"))
            return value
        if self.take("√"):
            return raised(self.nested(self.atom), Fraction(1, 2))
        if self.take("⅟"):
            return _bounded(self.nested(self.atom) / self.nested(self.atom))
        if self.take(*self.letters):
            return self.letters[self.last]
        self.last = self.tokens.pop()
        return _bounded(self.number(self.last))

    def nested(self, read: Callable[[], Fraction]) -> Fraction:
        self.depth += 1
        _require(self.depth <= _DEEPEST)
        value = read()
        self.depth -= 1
        return value

    def number(self, token: str) -> Fraction:
        if mixed := re.fullmatch(_MIXED, token):
            units, above, below = map(int, mixed.groups())
            _require(above < below)
            return units + Fraction(above, below)
        whole, _, decimals = token.partition(self.point)
        # A leading zero marks a code, such as 007.
        grouped = rf"0?|[1-9]\d*|[1-9]\d?\d?([ '{self.separator}]\d{{3}})+"
        _require(token and re.fullmatch(grouped, whole, re.ASCII))
        _require(token == whole or decimals.isdecimal())
        return Fraction(int(re.sub(r"\D", "", whole) + decimals), 10 ** len(decimals))


def raised(base: Fraction, exponent: Fraction) -> Fraction:
    times, degree = exponent.as_integer_ratio()
    _require(max(abs(times), degree) <= _HIGHEST_EXPONENT and (base or times))
    if degree > 1:
        base = Fraction(_root(base.numerator, degree), _root(base.denominator, degree))
    return _bounded(base**times)


def _root(number: int, degree: int) -> int:
    root = 0
    for bit in range(number.bit_length() // degree, -1, -1):
        if (root + (1 << bit)) ** degree <= number:
            root += 1 << bit
    _require(root**degree == number)
    return root


def _bounded(value: Fraction) -> Fraction:
    _require(max(abs(value.numerator), value.denominator) < _TOO_LARGE)
    return value


def _require(condition: object) -> None:
    if not condition:
        raise ArithmeticError
