"""Tells fraction bars and signs from the slashes and hyphens of ordinary text."""

from collections.abc import Sequence

import regex

from deckmaker.formulas.tree import Bracketed, Expression, Fraction, Part, Root, Scripts, Sign

NUMBER = r"[0-9]+(?:[.,][0-9]+)*"
SIGNS = {sign: sign for sign in "+−×÷·=<>≤≥≠≈±"} | {
    "-": "−",
    "–": "−",
    "*": "×",
    "<=": "≤",
    ">=": "≥",
    "!=": "≠",
    "+/-": "±",
    "->": "→",
}
_VARIABLES = ("abc", "xyz", "pq")
"""Letters that make a fraction together. Others, such as m/s, are more likely units."""


def unwrapped(part: Part) -> Expression:
    return part.body if isinstance(part, Bracketed) else (part,)


def _base(part: Part) -> Part:
    return part.base if isinstance(part, Scripts) else part


def _is_number(part: Part) -> bool:
    return isinstance(part, str) and bool(regex.fullmatch(NUMBER, part))


def _is_numeric(part: Part) -> bool:
    base = _base(part)
    return _is_number(base) or (isinstance(base, Fraction | Root | Bracketed) and is_operand(base))


def is_operand(part: Part) -> bool:
    if isinstance(part, str):
        return _is_number(part) or bool(regex.fullmatch(r"[a-zA-Zα-ω]", part))
    if isinstance(part, Bracketed):
        return not part.left or any(map(is_operand, part.body))
    return not isinstance(part, Sign)


def _is_fraction(before: Sequence[Part], after: Sequence[Part]) -> bool:
    """Whether a slash is a fraction's, and not that of and/or, km/h, $5/h or a date."""
    if not before or not after or "/" in (*before[-2:-1], *after[1:2]) or "!" in after[1:2]:
        return False
    top, bottom = _base(before[-1]), _base(after[0])
    if not (is_operand(top) and is_operand(bottom)) or bottom in tuple("hsglLm"):
        return False
    if isinstance(top, str) and isinstance(bottom, str) and (top + bottom).isalpha():
        return any(top in letters and bottom in letters for letters in _VARIABLES)
    return True


def stacked(parts: Sequence[Part]) -> list[Part]:
    done: list[Part] = []
    waiting = list(parts)
    while waiting:
        part = waiting.pop(0)
        if part == "/" and _is_fraction(done, waiting):
            part = _take_fraction(done, waiting)
        if isinstance(part, Fraction) and done[-1:] == [" "] and done[1:] and _is_number(done[-2]):
            done.pop()  # A mixed number.
        done.append(part)
    return done


def _take_fraction(before: list[Part], after: list[Part]) -> Fraction:
    top, bottom = [before.pop()], [after.pop(0)]
    while before and _is_factor(before[-1]) and not _ends_in_times(before, top[0]):
        top.insert(0, before.pop())
    # 6x/2y and 1/f(x) divide by all that follows, but 1/2x is half of x.
    if not (_is_number(top[-1]) and _is_number(bottom[0])):
        while after and _is_factor(after[0]):
            bottom.append(after.pop(0))
    return Fraction(_term(top), _term(bottom))


def _ends_in_times(parts: Sequence[Part], following: Part) -> bool:
    """As 1/2x does before 3/4."""
    is_between = len(parts) > 1 and _is_numeric(parts[-2]) and _is_number(following)
    return is_between and parts[-1] in ("x", "X")


def _is_factor(part: Part) -> bool:
    return is_operand(part) or (isinstance(part, str) and part.isalpha())


def _term(parts: Sequence[Part]) -> Expression:
    return signed(parts) if parts[1:] else unwrapped(parts[0])


def signed(parts: Sequence[Part]) -> Expression:
    """Real signs in place of typed ones. Beside words alone they are punctuation."""
    solid = [n for n, part in enumerate(parts) if part != " "]
    padded = ["", *(parts[n] for n in solid), ""]
    has_maths = any(_is_number(part) or isinstance(part, Fraction | Scripts) for part in parts)
    signs: dict[int, Part] = {}
    for n, before, part, after in zip(solid, padded, padded[1:], padded[2:], strict=False):
        is_spaced = n > 0 and parts[n - 1] == " " and " " in parts[n + 1 : n + 2]
        is_between = is_operand(before) and (is_operand(after) or after in ("-", "−"))
        if part in ("x", "X"):
            is_plain = is_spaced or _is_number(after) or isinstance(after, Fraction)
            numeric = _is_numeric(before) and _is_numeric(after) and is_plain
            is_open = after in ("?", "_", "__", "___", "□")
            if numeric or (is_spaced and is_open and is_operand(before)):
                signs[n] = Sign("×")
        elif part == "-" and not is_spaced and _is_number(before) and str(after).isupper():
            continue  # A hyphen, as in 3-D.
        elif part == "/" and is_spaced and is_between:
            signs[n] = Sign("÷")
        elif isinstance(part, str) and part in SIGNS:
            is_leading = is_operand(after) and (before == "" or before in SIGNS)
            is_beside = SIGNS[part] != "−" and (is_operand(before) or is_operand(after))
            if is_between or is_leading or (has_maths and (is_beside or is_spaced)):
                signs[n] = Sign(SIGNS[part])
    return tuple(
        signs.get(n, part)
        for n, part in enumerate(parts)
        if part != " " or not (n - 1 in signs or n + 1 in signs)
    )
