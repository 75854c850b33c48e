"""Reads maths as people type it, such as 1 1/2, x^2 and sqrt(49), and the words around it."""

import unicodedata
from collections.abc import Sequence

import regex

from deckmaker.errors import DeckmakerError
from deckmaker.items.formulas.latex import read_latex
from deckmaker.items.formulas.tree import (
    Bracketed,
    Fraction,
    Part,
    Root,
    Row,
    Scripts,
    Sign,
    check_depth,
    with_script,
)

_NUMBER = r"[0-9]+(?:[.,][0-9]+)*"
# Prices are not LaTeX: their dollar signs follow a digit or a space, or come before a digit.
_LATEX = (
    r"\$\$.+?\$\$|(?<![0-9\\])\$(?:(?=[^$]*\\[a-z])|(?! )(?![^$]* \$))(?:\\.|[^$\\])+\$(?![0-9])"
)
_TOKEN = regex.compile(rf"{_LATEX}|\\[a-zA-Z]+|{_NUMBER}|[\p{{L}}\p{{M}}]+|[<>!]=|\+/-|->|__+|\X")
_SIGNS = {sign: sign for sign in "+−×÷·=<>≤≥≠≈±"} | {
    "-": "−",
    "–": "−",
    "*": "×",
    "<=": "≤",
    ">=": "≥",
    "!=": "≠",
    "+/-": "±",
    "->": "→",
}
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_ROOTS: dict[str, Row] = {"sqrt": (), "√": (), "cbrt": ("3",), "∛": ("3",)}
_SMALL = regex.compile(r"[⁰¹²³⁴-⁹⁺⁻ⁿ]+|[₀-₉]+|[¼-¾⅐-⅞]")
_VARIABLES = ("abc", "xyz", "pq")
"""Letters that make a fraction together. Others, such as m/s, are more likely units."""


def read_typed(text: str) -> Row:
    text = _SMALL.sub(_in_ascii, " ".join(text.split()))
    return _row(_TOKEN.findall(text.strip())[::-1], "", 0)


def _in_ascii(small: regex.Match) -> str:
    plain = unicodedata.normalize("NFKC", small[0])
    before = small.string[: small.start()][-1:]
    if "⁄" in plain:
        return (" " if before.isdigit() else "") + plain.replace("⁄", "/")
    if not before.strip():
        return str(small[0])
    return f"{'_' if '₀' <= small[0][0] <= '₉' else '^'}({plain})"


def _row(waiting: list[str], closing: str, depth: int) -> Row:
    check_depth(depth)
    parts: list[Part] = []
    while waiting and waiting[-1] != closing:
        token = waiting.pop()
        if token == "^" or (token == "_" and _is_subscript(parts, waiting)):
            if parts[-1:] == [" "]:
                parts.pop()
            if not parts:
                raise DeckmakerError("^ needs something before it, as in x^2")
            parts.append(with_script(parts.pop(), token, _script(token, waiting, depth + 1)))
        else:
            parts += _parts(token, waiting, depth + 1)
    return _signed(_stacked(parts))


def _parts(token: str, waiting: list[str], depth: int) -> Row:
    check_depth(depth - 1)
    if token in _CLOSING and _CLOSING[token] in waiting:
        body = _row(waiting, _CLOSING[token], depth)
        return (Bracketed(token, body, waiting.pop()),) if waiting else (token, *body)
    if token in _ROOTS and (waiting[-1:] == ["("] or (waiting and not token.isalpha())):
        return (Root(_operand(token, waiting, depth), _ROOTS[token]),)
    if token.startswith("$") and token.endswith("$") and len(token) > 2:
        source = token[2:-2] if token.startswith("$$") else token[1:-1]
        return (Bracketed("", read_latex(source), ""),)
    if regex.match(r"\\[a-zA-Z]", token):
        raise DeckmakerError(f"{token} must stand between two dollar signs, as LaTeX")
    return (token,)


def _is_subscript(parts: Sequence[Part], waiting: Sequence[str]) -> bool:
    """An underscore may also be a blank to fill in, or join two words."""
    if not parts or not waiting or (isinstance(parts[-1], str) and not parts[-1].isalnum()):
        return False
    return waiting[-1] in ("(", "{") or _is_operand(waiting[-1])


def _script(mark: str, waiting: list[str], depth: int) -> Row:
    check_depth(depth)
    if waiting[-1:] == [" "]:
        waiting.pop()
    sign = (_SIGNS[waiting.pop()],) if waiting and waiting[-1] in ("+", "-", "−") else ()
    if sign and waiting[-1:] in ([], [" "]):
        return sign
    script = _operand(mark, waiting, depth)
    if mark == "^" and waiting[-1:] == ["^"]:
        script = (Scripts(Bracketed("", script, ""), _script(waiting.pop(), waiting, depth + 1)),)
    return (*sign, *script)


def _operand(mark: str, waiting: list[str], depth: int) -> Row:
    first, *rest = _parts(waiting.pop(), waiting, depth + 1) if waiting else ("",)
    if first in _CLOSING:
        raise DeckmakerError(f"the {first} after {mark} is never closed")
    if rest or (isinstance(first, str) and not first[:1].isalnum()) or not _unwrapped(first):
        raise DeckmakerError(f"{mark} needs a number, a letter or something in brackets after it")
    return _unwrapped(first)


def _unwrapped(part: Part) -> Row:
    return part.body if isinstance(part, Bracketed) else (part,)


def _base(part: Part) -> Part:
    return part.base if isinstance(part, Scripts) else part


def _is_number(part: Part) -> bool:
    return isinstance(part, str) and bool(regex.fullmatch(_NUMBER, part))


def _is_numeric(part: Part) -> bool:
    base = _base(part)
    return _is_number(base) or (isinstance(base, Fraction | Root | Bracketed) and _is_operand(base))


def _is_operand(part: Part) -> bool:
    if isinstance(part, str):
        return _is_number(part) or bool(regex.fullmatch(r"[a-zA-Zα-ω]", part))
    if isinstance(part, Bracketed):
        return not part.left or any(map(_is_operand, part.body))
    return not isinstance(part, Sign)


def _is_fraction(before: Sequence[Part], after: Sequence[Part]) -> bool:
    """Whether a slash is a fraction's, and not that of and/or, km/h, $5/h or a date."""
    if not before or not after or "/" in (*before[-2:-1], *after[1:2]) or "!" in after[1:2]:
        return False
    top, bottom = _base(before[-1]), _base(after[0])
    if not (_is_operand(top) and _is_operand(bottom)) or bottom in tuple("hsglLm"):
        return False
    if isinstance(top, str) and isinstance(bottom, str) and (top + bottom).isalpha():
        return any(top in letters and bottom in letters for letters in _VARIABLES)
    return True


def _stacked(parts: Sequence[Part]) -> list[Part]:
    done: list[Part] = []
    waiting = list(parts)
    while waiting:
        part = waiting.pop(0)
        if part != "/" or not _is_fraction(done, waiting):
            done.append(part)
            continue
        top, bottom = [done.pop()], [waiting.pop(0)]
        while done and _is_factor(done[-1]):
            top.insert(0, done.pop())
        # 6x/2y and 1/f(x) divide by all that follows, but 1/2x is half of x.
        if not (_is_number(top[-1]) and _is_number(bottom[0])):
            while waiting and _is_factor(waiting[0]):
                bottom.append(waiting.pop(0))
        if done[-1:] == [" "] and done[1:] and _is_number(done[-2]):
            done.pop()  # A mixed number.
        done.append(Fraction(_term(top), _term(bottom)))
    return done


def _is_factor(part: Part) -> bool:
    return _is_operand(part) or (isinstance(part, str) and part.isalpha())


def _term(parts: Sequence[Part]) -> Row:
    return _signed(parts) if parts[1:] else _unwrapped(parts[0])


def _signed(parts: Sequence[Part]) -> Row:
    """Real signs in place of typed ones. Beside words alone they are punctuation."""
    solid = [n for n, part in enumerate(parts) if part != " "]
    padded = ["", *(parts[n] for n in solid), ""]
    has_maths = any(_is_number(part) or isinstance(part, Fraction | Scripts) for part in parts)
    signs: dict[int, Part] = {}
    for n, before, part, after in zip(solid, padded, padded[1:], padded[2:], strict=False):
        is_spaced = n > 0 and parts[n - 1] == " " and " " in parts[n + 1 : n + 2]
        is_between = _is_operand(before) and (_is_operand(after) or after in ("-", "−"))
        if part in ("x", "X"):
            numeric = (
                _is_numeric(before) and _is_numeric(after) and (is_spaced or _is_number(after))
            )
            is_open = after in ("?", "_", "__", "___", "□")
            if numeric or (is_spaced and is_open and _is_operand(before)):
                signs[n] = Sign("×")
        elif part == "-" and not is_spaced and _is_number(before) and str(after).isupper():
            continue  # A hyphen, as in 3-D.
        elif part == "/" and is_spaced and is_between:
            signs[n] = Sign("÷")
        elif isinstance(part, str) and part in _SIGNS:
            is_leading = _is_operand(after) and (before == "" or before in _SIGNS)
            is_beside = _SIGNS[part] != "−" and (_is_operand(before) or _is_operand(after))
            if is_between or is_leading or (has_maths and (is_beside or is_spaced)):
                signs[n] = Sign(_SIGNS[part])
    return tuple(
        signs.get(n, part)
        for n, part in enumerate(parts)
        if part != " " or not (n - 1 in signs or n + 1 in signs)
    )
