"""Reads the LaTeX of school maths, so that it can be set in the same type as words."""

import unicodedata

import regex

from deckmaker.formulas.operators import SIGNS
from deckmaker.formulas.tree import (
    Bracketed,
    Expression,
    Fraction,
    Latex,
    Part,
    Root,
    Sign,
    check_depth,
    with_script,
)
from deckmaker.messages import DeckmakerError

THIN_SPACE = "\u2009"
_TEXT = r"\\(?:text|textbf|textrm|mbox)\s*\{([^{}\\]*)\}"
_TOKEN = regex.compile(rf"{_TEXT}|\^\s*(?:\\circ\b|\{{\\circ\}})|\\[a-zA-Z]+|\\.|\S")
_SIGNS = SIGNS | {
    **dict(zip((r"\times", r"\div", r"\cdot", r"\pm", r"\approx", r"\to"), "×÷·±≈→", strict=True)),
    **dict(zip((r"\le", r"\leq", r"\ge", r"\geq", r"\ne", r"\neq"), "≤≤≥≥≠≠", strict=True)),
    r"\lt": "<",
    r"\gt": ">",
    r"\rightarrow": "→",
}
_GREEK = "alpha beta gamma delta theta lambda mu pi rho sigma tau phi omega"
_FUNCTIONS = regex.compile(r"\\((?:arc)?(?:sin|cos|tan)h?|cot|sec|csc|log|ln|exp)")
_CHARACTERS = {
    **{
        f"\\{name}": unicodedata.lookup(f"GREEK {case} LETTER {name.replace('mbd', 'md')}")
        for names, case in ((_GREEK, "SMALL"), (_GREEK.title(), "CAPITAL"))
        for name in names.split()
    },
    **{f"\\{character}": character for character in "%$#&{}_"},
    **dict.fromkeys((r"\ ", r"\;", r"\quad", "~"), " "),
    r"\,": THIN_SPACE,
    r"\infty": "∞",
    r"\degree": "°",
    r"\ldots": "…",
    r"\dots": "…",
    "'": "′",
}
_STYLES = (r"\mathrm", r"\mathbf", r"\mathsf", r"\boldsymbol", r"\displaystyle", r"\!")
_CLOSING = {"(": ")", "[": "]"}


class _UncommonError(Exception):
    """The source is beyond this reader."""


def read_latex(source: str) -> Expression:
    tokens = [found[0] for found in _TOKEN.finditer(source)]
    if not tokens:
        raise DeckmakerError("there is nothing between its dollar signs")
    if tokens.count("{") != tokens.count("}"):
        raise DeckmakerError("its { and } do not pair up")
    try:
        return _Reader(tokens).row("", 0)
    except _UncommonError:
        return (Latex(source.strip()),)


class _Reader:
    def __init__(self, tokens: list[str]) -> None:
        self._waiting = tokens[::-1]

    def row(self, closing: str, depth: int) -> Expression:
        check_depth(depth)
        parts: list[Part] = []
        while (token := self._next()) != closing:
            if token in ("^", "_"):
                base = parts.pop() if parts else ""
                parts.append(with_script(base, token, self._argument(token, depth)))
            else:
                parts += self._parts(token, depth)
        return tuple(parts)

    def _next(self) -> str:
        return self._waiting.pop() if self._waiting else ""

    def _argument(self, command: str, depth: int) -> Expression:
        check_depth(depth)
        token = self._next()
        if token in ("", "}", "^", "_") or not (parts := self._parts(token, depth)):
            raise DeckmakerError(f"something is missing after {command}")
        return parts

    def _parts(self, token: str, depth: int) -> Expression:
        depth += 1
        if token == "{":
            return self.row("}", depth)
        if token in (r"\frac", r"\dfrac", r"\tfrac"):
            return (Fraction(self._argument(token, depth), self._argument(token, depth)),)
        if token == r"\sqrt":
            has_index = self._waiting[-1:] == ["["] and self._next()
            index = self.row("]", depth) if has_index else ()
            return (Root(self._argument(token, depth), index),)
        if token in _CLOSING:
            return (Bracketed(token, self.row(_CLOSING[token], depth), _CLOSING[token]),)
        if token == r"\left":
            left, body, right = self._next(), self.row(r"\right", depth), self._next()
            if not {left, right} <= set("()[]|"):
                raise _UncommonError
            return (Bracketed(left, body, right),)
        return _plain(token, self._waiting[-1] if self._waiting else "")


def _plain(token: str, following: str) -> Expression:
    if token in _STYLES:
        return ()
    if token in _SIGNS:
        return (Sign(_SIGNS[token]),)
    if token in _CHARACTERS:
        return (_CHARACTERS[token],)
    if text := regex.fullmatch(_TEXT, token):
        return tuple(regex.findall(r" |[^ ]+", text[1]))
    if function := _FUNCTIONS.fullmatch(token):
        is_tight = following in ("(", "^", "_", r"\left")
        return (function[1],) if is_tight else (function[1], THIN_SPACE)
    if token.startswith("^"):
        return ("°",)
    if token in ("", "}", "&") or token.startswith("\\"):
        raise _UncommonError
    return (token,)
