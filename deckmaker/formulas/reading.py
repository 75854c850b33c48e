"""Reads maths as people type it, such as 1 1/2, x^2 and sqrt(49), and the words around it."""

import unicodedata
from collections.abc import Sequence

import regex

from deckmaker.formulas.latex import read_latex
from deckmaker.formulas.operators import NUMBER, SIGNS, is_operand, signed, stacked, unwrapped
from deckmaker.formulas.tree import (
    Bracketed,
    Expression,
    Fraction,
    Part,
    Root,
    Scripts,
    check_depth,
    with_script,
)
from deckmaker.messages import DeckmakerError

# Prices are not LaTeX: their dollar signs follow a digit or a space, or come before a digit.
_LATEX = (
    r"\$\$.+?\$\$|(?<![0-9\\])\$(?:(?=[^$]*\\[a-z])|(?! )(?![^$]* \$))(?:\\.|[^$\\])+\$(?![0-9])"
)
_SMALL_FRACTION = "[¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+[⁄/][₀-₉]+"
_TOKEN = regex.compile(
    rf"{_LATEX}|\\[a-zA-Z]+|{NUMBER}|{_SMALL_FRACTION}|[\p{{L}}\p{{M}}]+|[<>!]=|\+/-|->|__+|\X"
)
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_ROOTS: dict[str, Expression] = {"sqrt": (), "√": (), "cbrt": ("3",), "∛": ("3",)}
_SMALL = regex.compile(rf"(?P<kept>{_LATEX}|{_SMALL_FRACTION})|[⁰¹²³⁴-⁹⁺⁻ⁿ]+|[₀-₉]+")


def read_typed(text: str) -> Expression:
    text = _SMALL.sub(_in_ascii, " ".join(text.split()))
    return _row(_TOKEN.findall(text.strip())[::-1], "", 0)


def _in_ascii(small: regex.Match) -> str:
    """A raised or lowered run becomes a power or a subscript, if it has something to go with."""
    plain = unicodedata.normalize("NFKC", small[0])
    before = small.string[: small.start()][-1:]
    if small["kept"] or not (before.isalnum() or before in _CLOSING.values()):
        return str(small[0])
    return f"{'_' if '₀' <= small[0][0] <= '₉' else '^'}({plain})"


def _row(waiting: list[str], closing: str, depth: int) -> Expression:
    check_depth(depth)
    parts: list[Part] = []
    while waiting and waiting[-1] != closing:
        token = waiting.pop()
        if token == "^" or (token == "_" and _is_subscript(parts, waiting)):
            if parts[-1:] == [" "]:
                parts.pop()
            if not parts:
                raise DeckmakerError("^ needs something before it, as in x^2")
            if isinstance(parts[-1], Fraction):  # Bare, ¾² would seem to square only the 3.
                parts[-1] = Bracketed("(", (parts[-1],), ")")
            parts.append(with_script(parts.pop(), token, _script(token, waiting, depth + 1)))
        else:
            parts += _parts(token, waiting, depth + 1)
    return signed(stacked(parts))


def _parts(token: str, waiting: list[str], depth: int) -> Expression:
    check_depth(depth - 1)
    if token in _CLOSING and _CLOSING[token] in waiting:
        body = _row(waiting, _CLOSING[token], depth)
        return (Bracketed(token, body, waiting.pop()),) if waiting else (token, *body)
    if token in _ROOTS and (waiting[-1:] == ["("] or (waiting and not token.isalpha())):
        return (Root(_operand(token, waiting, depth), _ROOTS[token]),)
    if token.startswith("$") and token.endswith("$") and len(token) > 2:
        source = token[2:-2] if token.startswith("$$") else token[1:-1]
        return (Bracketed("", read_latex(source), ""),)
    if regex.fullmatch(_SMALL_FRACTION, token):
        top, bottom = regex.split("[⁄/]", unicodedata.normalize("NFKC", token))
        return (Fraction((top,), (bottom,)),)
    if regex.match(r"\\[a-zA-Z]", token):
        raise DeckmakerError(f"{token} must stand between two dollar signs, as LaTeX")
    return (token,)


def _is_subscript(parts: Sequence[Part], waiting: Sequence[str]) -> bool:
    """An underscore may also be a blank to fill in, or join two words."""
    if not parts or not waiting or (isinstance(parts[-1], str) and not parts[-1].isalnum()):
        return False
    return waiting[-1] in ("(", "{") or is_operand(waiting[-1])


def _script(mark: str, waiting: list[str], depth: int) -> Expression:
    check_depth(depth)
    if waiting[-1:] == [" "]:
        waiting.pop()
    sign = (SIGNS[waiting.pop()],) if waiting and waiting[-1] in ("+", "-", "−") else ()
    if sign and waiting[-1:] in ([], [" "]):
        return sign
    script = _operand(mark, waiting, depth)
    if mark == "^" and waiting[-1:] == ["^"]:
        script = (Scripts(Bracketed("", script, ""), _script(waiting.pop(), waiting, depth + 1)),)
    return (*sign, *script)


def _operand(mark: str, waiting: list[str], depth: int) -> Expression:
    first, *rest = _parts(waiting.pop(), waiting, depth + 1) if waiting else ("",)
    if first in _CLOSING:
        raise DeckmakerError(f"the {first} after {mark} is never closed")
    if rest or (isinstance(first, str) and not first[:1].isalnum()) or not unwrapped(first):
        raise DeckmakerError(f"{mark} needs a number, a letter or something in brackets after it")
    return unwrapped(first)
