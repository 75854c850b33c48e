"""The lists that need no file: times tables, number bonds, clocks and fractions."""

import re
from fractions import Fraction

from deckmaker.messages import DeckmakerError, listed
from deckmaker.units import parse_span
from deckmaker.wording import times_sign, wording

Pairs = list[tuple[str, str]]

_NAME = re.compile(r"(tables|bonds|clocks) ?:(.*)|fractions", re.IGNORECASE)
_HIGHEST_TABLE, _HIGHEST_BOND = 100, 100
_MOST_BONDS = 21
_MINUTES = {"hours": 60, "half-hours": 30, "quarters": 15, "five-minutes": 5}
_DENOMINATORS = 2, 3, 4, 5, 6, 8, 10
EXAMPLES = "tables:6,7,8", "bonds:10", "clocks:half-hours", "fractions"


def is_built_in(name: str) -> bool:
    return bool(_NAME.fullmatch(name))


def built_in_pairs(name: str) -> Pairs:
    """The questions and answers, as they would be typed in the language in force.

    >>> built_in_pairs("tables:6-8")[13], built_in_pairs("clocks:half-hours")[1]
    (('2 × 7', '14'), ('[clock 1:30]', 'half past one'))
    """
    kind, _, choice = (part.strip() for part in name.lower().partition(":"))
    if kind == "tables":
        factors = range(1, int(wording("sums")["table_ends_at"]) + 1)
        tables = _numbers(name, choice, _HIGHEST_TABLE, "tables:6,7,8 or tables:2-10")
        return [(f"{n} {times_sign()} {t}", str(n * t)) for t in tables for n in factors]
    if kind == "bonds":
        totals = _numbers(name, choice, _HIGHEST_BOND, "bonds:10 or bonds:5-10")
        return [(f"{n} + ? = {total}", str(total - n)) for total in totals for n in _parts(total)]
    if kind == "clocks":
        return [(f"[clock {h}:{m:02}]", _in_words(h, m)) for h, m in _times(name, choice)]
    fractions = dict.fromkeys(Fraction(n, d) for d in _DENOMINATORS for n in range(1, d))
    return [(f"[pie {fraction}]", str(fraction)) for fraction in fractions]


def _numbers(name: str, choice: str, highest: int, example: str) -> list[int]:
    spans = list(map(parse_span, re.split(r"[, ]+", choice.strip(", "))))
    if not all(span and span[-1] <= highest for span in spans):
        raise DeckmakerError(f"{name[:60]} needs numbers from 1 to {highest}, as in {example}.")
    return list(dict.fromkeys(number for span in spans for number in span))


def _parts(total: int) -> range:
    """Bonds to a larger round number go in fives."""
    return range(0, total + 1, 5 if total > _MOST_BONDS and not total % 5 else 1)


def _times(name: str, choice: str) -> list[tuple[int, int]]:
    """Every hour twice at most, with each step of the minute hand as often as any other."""
    if not (step := _MINUTES.get(re.sub("[ _]", "-", choice))):
        known = listed((f"clocks:{each}" for each in _MINUTES), "or")
        raise DeckmakerError(f"There is no list called {name[:60]}. Choose {known}.")
    # Stepping by 5 keeps the minute hand from following the hour hand.
    return sorted({(1 + n % 12, (5 * n + 3 * (n // 12)) * step % 60) for n in range(24)})


def _in_words(hour: int, minute: int) -> str:
    words = wording("sums")["clock"]
    named = hour + (minute >= int(words["next_hour_from"]))
    text: str = words["minutes"][minute // 5].format(hour=words["hours"][(named - 1) % 12])
    for exception in filter(None, words["exceptions"].split("; ")):
        regular, said = exception.split(" = ")
        text = text.replace(regular, said)
    return text
