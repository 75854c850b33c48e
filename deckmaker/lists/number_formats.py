"""A number as a spreadsheet shows it, for the formats that people use in lists."""

import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

_TOKEN = re.compile(
    r"""
      "(?P<quoted>[^"]*)" | \\(?P<escaped>.) | \[\$(?P<currency>[^]-]*)[^]]*]
    | (?P<plain>[-+()$£€¥°% ])
    | (?P<digits>General | @ | (?:[#0]\\?\ )?[?#]+/(?:[?#]+|[1-9]\d*) | [#,]*0+(?:\.0*\#*)?)
    | [_*]. | \[(?:Red|Blue|Green|Black)]  # padding and colours print nothing
    """,
    re.VERBOSE | re.IGNORECASE,
)


def shown(value: float, number_format: str) -> str | None:
    """The number in that format, or None if the format is not one that can be followed.

    >>> shown(0.5, "0%"), shown(0.75, "# ?/?"), shown(7, "000"), shown(1.5, '"£"#,##0.00')
    ('50%', '3/4', '007', '£1.50')
    """
    sections = number_format.split(";")  # positive; negative; zero
    index = 1 if value < 0 else 2 if value == 0 else 0
    own_section = index < len(sections) and sections[index] != "@"
    section = sections[index if own_section else 0]
    tokens = list(_TOKEN.finditer(section))
    understood = "".join(token[0] for token in tokens) == section
    if not understood or sum(bool(token["digits"]) for token in tokens) != 1 or abs(value) >= 1e15:
        return None
    number = abs(Decimal(f"{value:.15g}")) * 100 ** sum(token[0] == "%" for token in tokens)
    sign = "-" if value < 0 and not own_section else ""
    return sign + "".join(_piece(token, number) for token in tokens).strip()


def _piece(token: re.Match[str], number: Decimal) -> str:
    pattern = token["digits"]
    if not pattern:
        return token[token.lastgroup] if token.lastgroup else ""
    if pattern.lower() in ("general", "@"):
        return _decimal(number, "0." + "#" * (10 - len(str(int(number)))))
    return _fraction(number, pattern) if "/" in pattern else _decimal(number, pattern)


def _decimal(number: Decimal, pattern: str) -> str:
    before, _, after = pattern.partition(".")
    steps = int(number.scaleb(len(after)).to_integral_value(ROUND_HALF_UP))
    whole, part = divmod(steps, 10 ** len(after))
    decimals = str(part).zfill(len(after)).rstrip("0").ljust(after.count("0"), "0")
    digits = format(whole, f"0{before.count('0')}{',' if ',' in before else ''}d")
    return f"{digits}.{decimals}" if decimals else digits


def _fraction(number: Decimal, pattern: str) -> str:
    below = pattern.partition("/")[2]
    if below.isdigit():
        denominator = int(below)
        numerator = int((number * denominator).to_integral_value(ROUND_HALF_UP))
    else:
        nearest = Fraction(number).limit_denominator(10 ** len(below) - 1)
        numerator, denominator = nearest.as_integer_ratio()
    whole, rest = divmod(numerator, denominator)
    if " " not in pattern:
        return f"{numerator}/{denominator}"
    if not rest:
        return str(whole)
    return (
        f"{whole} {rest}/{denominator}" if whole or pattern[0] == "0" else f"{rest}/{denominator}"
    )
