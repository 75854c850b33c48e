"""Reads the maths in a cell, and the words around it.

It may be typed, as 1 1/2, x^2 and sqrt(49), be LaTeX between its delimiters, or name a drawing.
"""

import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

import regex

from deckmaker.formulas.tree import (
    THIN_SPACE,
    Bracketed,
    Clock,
    Diagram,
    Dots,
    Expression,
    Fraction,
    Latex,
    Part,
    Pie,
    Root,
    Scripts,
    Sign,
    check_depth,
    with_script,
)
from deckmaker.messages import DeckmakerError

_NUMBER = regex.compile(r"[0-9]+(?:[.,][0-9]+)*")
_LETTER = regex.compile(r"[a-zA-Zα-ω]")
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
_VARIABLES = ("abc", "xyz", "pq")
"""Letters that make a fraction together. Others, such as m/s, are more likely units."""

_LATEX_TEXT = r"\\(?:text|textbf|textrm|mbox)\s*\{([^{}\\]*)\}"
_LATEX_TOKEN = regex.compile(rf"{_LATEX_TEXT}|\^\s*(?:\\circ\b|\{{\\circ\}})|\\[a-zA-Z]+|\\.|\S")
_LATEX_SIGNS = _SIGNS | {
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
_NEGATED = {"=": r"\neq ", "<": r"\nless ", ">": r"\ngtr "}
_LATEX_CLOSING = {"(": ")", "[": "]"}

# Prices are not LaTeX: their dollar signs follow a digit or a space, or come before a digit.
LATEX = (
    r"\\\(.+?\\\)|\\\[.+?\\\]|"
    r"\$\$.+?\$\$|(?<![0-9\\])\$(?:(?=[^$]*\\[a-z])|(?! )(?![^$]* \$))(?:\\.|[^$\\])+\$(?![0-9])"
)
_SMALL_FRACTION = regex.compile("[¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+[⁄/][₀-₉]+")
_COMMAND = regex.compile(r"\\[a-zA-Z]+")
_TOKEN = regex.compile(
    rf"{LATEX}|{_COMMAND.pattern}|{_NUMBER.pattern}|{_SMALL_FRACTION.pattern}"
    r"|[\p{L}\p{M}]+|[<>!]=|\+/-|->|__+|\X"
)
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_ROOTS: dict[str, Expression] = {"sqrt": (), "√": (), "cbrt": ("3",), "∛": ("3",)}
_SMALL = regex.compile(rf"(?P<kept>{LATEX}|{_SMALL_FRACTION.pattern})|[⁰¹²³⁴-⁹⁺⁻ⁿ]+|[₀-₉]+")
_STARRED_POWER = regex.compile(r"(?<=[\w)])\*\*(?=[-0-9(])")

_LONGEST = 300
_MOST_SLICES, _MOST_PIES, _MOST_DOTS = 24, 4, 30
_DIAGRAM = regex.compile(r"\[\s*(clock|pie|dots)\b\s*([^\]]*?)\s*(?:\]|$)", regex.IGNORECASE)
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_MARKUP = regex.compile(r"\S/\S|[\^_*$\[]|sqrt")


@lru_cache(maxsize=4096)
def read_formula(text: str) -> Expression | Diagram | None:
    """What the text shows, or None if it has no maths in it."""
    if len(text) > _LONGEST:
        if not _MARKUP.search(text):
            return None
        raise DeckmakerError(f"it is over {_LONGEST} characters long")
    if diagram := _DIAGRAM.search(text):
        if diagram[0] != text.strip() or not diagram[0].endswith("]"):
            raise DeckmakerError("a drawing stands alone in its cell, between [ and ]")
        return _read_diagram(diagram[1].lower(), diagram[2])
    row = _read_typed(text)
    if not any(map(_is_maths, row)):
        return None
    if _RIGHT_TO_LEFT.search(text):
        raise DeckmakerError("right-to-left words cannot share a cell with maths")
    return tuple(inner for part in row for inner in _ungrouped(part))


def can_be_typeset(text: str) -> bool:
    """Whether the text is short enough to share a cell with maths, and reads from left to right."""
    return len(text) <= _LONGEST and not _RIGHT_TO_LEFT.search(text)


def looks_like_maths(text: str) -> bool:
    """Whether the text uses notation that is of little use unless it is typeset."""
    with suppress(DeckmakerError):
        return bool(_MARKUP.search(text)) and read_formula(text) is not None
    return False


def _is_maths(part: Part) -> bool:
    if isinstance(part, Bracketed):
        return not part.left or any(map(_is_maths, part.body))
    return not isinstance(part, str)


def _ungrouped(part: Part) -> Expression:
    return part.body if isinstance(part, Bracketed) and not part.left else (part,)


def _read_diagram(kind: str, value: str) -> Diagram:
    if kind == "clock":
        time = regex.fullmatch(r"(?i)([01]?[0-9]|2[0-4])(?:[:.]([0-5][0-9]))? ?(?:[ap]m)?", value)
        if not time:
            raise DeckmakerError("a clock needs a time of day, as in [clock 9:30]")
        return Clock(int(time[1]) % 12, int(time[2] or 0))
    if kind == "dots":
        if not regex.fullmatch("[0-9]+", value) or int(value) > _MOST_DOTS:
            raise DeckmakerError(f"dots need a number from 0 to {_MOST_DOTS}, as in [dots 7]")
        return Dots(int(value))
    share = regex.fullmatch(r"(?:([0-9]+) +)?([0-9]+)(?: ?/ ?([0-9]+))?", value)
    if not share or (share[1] and not share[3]):
        raise DeckmakerError("a pie needs a fraction, as in [pie 3/4]")
    slices = int(share[3] or 1)
    shaded = int(share[1] or 0) * slices + int(share[2])
    if not 1 <= slices <= _MOST_SLICES or shaded > _MOST_PIES * slices:
        raise DeckmakerError(
            f"a pie has 1 to {_MOST_SLICES} slices, and {_MOST_PIES} wholes at most"
        )
    return Pie(shaded, slices)


# Typed maths


def _read_typed(text: str) -> Expression:
    text = _STARRED_POWER.sub("^", _SMALL.sub(_in_ascii, " ".join(text.split())))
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
    return _with_signs(_with_fractions(parts))


def _parts(token: str, waiting: list[str], depth: int) -> Expression:
    check_depth(depth - 1)
    if token in _CLOSING and _CLOSING[token] in waiting:
        body = _row(waiting, _CLOSING[token], depth)
        return (Bracketed(token, body, waiting.pop()),) if waiting else (token, *body)
    if token in _ROOTS and (waiting[-1:] == ["("] or (waiting and not token.isalpha())):
        return (Root(_operand(token, waiting, depth), _ROOTS[token]),)
    if token.startswith(("$", "\\(", "\\[")) and len(token) > 2 and token[-1] in "$)]":
        source = token[2:-2] if token.startswith(("$$", "\\")) else token[1:-1]
        return (Bracketed("", _read_latex(source), ""),)
    if _SMALL_FRACTION.fullmatch(token):
        top, bottom = regex.split("[⁄/]", unicodedata.normalize("NFKC", token))
        return (Fraction((top,), (bottom,)),)
    if _COMMAND.match(token):
        raise DeckmakerError(f"{token} must stand between two dollar signs, as LaTeX")
    return (token,)


def _is_subscript(parts: Sequence[Part], waiting: Sequence[str]) -> bool:
    """An underscore may also be a blank to fill in, or join two words."""
    if not parts or not waiting or (isinstance(parts[-1], str) and not parts[-1].isalnum()):
        return False
    return waiting[-1] in ("(", "{") or _is_operand(waiting[-1])


def _script(mark: str, waiting: list[str], depth: int) -> Expression:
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


def _operand(mark: str, waiting: list[str], depth: int) -> Expression:
    first, *rest = _parts(waiting.pop(), waiting, depth + 1) if waiting else ("",)
    if first in _CLOSING:
        raise DeckmakerError(f"the {first} after {mark} is never closed")
    if rest or (isinstance(first, str) and not first[:1].isalnum()) or not _without_brackets(first):
        raise DeckmakerError(f"{mark} needs a number, a letter or something in brackets after it")
    return _without_brackets(first)


# Fraction bars and signs, as against the slashes and hyphens of ordinary text


def _with_fractions(parts: Sequence[Part]) -> list[Part]:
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


def _take_fraction(before: list[Part], after: list[Part]) -> Fraction:
    top, bottom = [before.pop()], [after.pop(0)]
    while before and _is_factor(before[-1]) and not _ends_in_times(before, top[0]):
        top.insert(0, before.pop())
    # 6x/2y and 1/f(x) divide by all that follows, but 1/2x is half of x.
    if not (_is_number(top[-1]) and _is_number(bottom[0])):
        while after and _is_factor(after[0]):
            bottom.append(after.pop(0))
    return Fraction(_term(top), _term(bottom))


def _with_signs(parts: Sequence[Part]) -> Expression:
    """Puts real signs in place of typed ones, except where they are the punctuation of words."""
    solid = [n for n, part in enumerate(parts) if part != " "]
    padded = ["", *(parts[n] for n in solid), ""]
    has_maths = any(_is_number(part) or isinstance(part, Fraction | Scripts) for part in parts)
    signs: dict[int, Part] = {}
    for n, before, part, after in zip(solid, padded, padded[1:], padded[2:], strict=False):
        is_spaced = n > 0 and parts[n - 1] == " " and " " in parts[n + 1 : n + 2]
        is_between = _is_operand(before) and (_is_operand(after) or after in ("-", "−"))
        if part in ("x", "X"):
            is_plain = is_spaced or _is_number(after) or isinstance(after, Fraction)
            numeric = _is_numeric(before) and _is_numeric(after) and is_plain
            is_open = after in ("?", "_", "__", "___", "□")
            has_terms = _is_term(before) and (is_open or _is_term(after))
            if numeric or (is_spaced and has_terms and n - 2 not in signs):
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


def _ends_in_times(parts: Sequence[Part], following: Part) -> bool:
    """Whether the last part is an x that means "times", as in 1/2x3/4."""
    is_between = len(parts) > 1 and _is_numeric(parts[-2]) and _is_number(following)
    return is_between and parts[-1] in ("x", "X")


def _is_factor(part: Part) -> bool:
    return _is_operand(part) or (isinstance(part, str) and part.isalpha())


def _is_term(part: Part) -> bool:
    """Whether it is an operand, or unknowns that stand together, as in 2ab."""
    is_run = isinstance(part, str) and any(set() < {*part} <= {*each} for each in _VARIABLES)
    return is_run or _is_operand(part)


def _term(parts: Sequence[Part]) -> Expression:
    return _with_signs(parts) if parts[1:] else _without_brackets(parts[0])


def _without_brackets(part: Part) -> Expression:
    return part.body if isinstance(part, Bracketed) else (part,)


def _base(part: Part) -> Part:
    return part.base if isinstance(part, Scripts) else part


def _is_number(part: Part) -> bool:
    return isinstance(part, str) and bool(_NUMBER.fullmatch(part))


def _is_numeric(part: Part) -> bool:
    base = _base(part)
    return _is_number(base) or (isinstance(base, Fraction | Root | Bracketed) and _is_operand(base))


def _is_operand(part: Part) -> bool:
    if isinstance(part, str):
        return _is_number(part) or bool(_LETTER.fullmatch(part))
    if isinstance(part, Bracketed):
        return not part.left or any(map(_is_operand, part.body))
    return not isinstance(part, Sign)


# LaTeX


class _UncommonLatexError(Exception):
    """The LaTeX is beyond this reader, and is left to ziamath."""


def _read_latex(source: str) -> Expression:
    source = regex.sub(r"\\not\s*([=<>])\s*", lambda found: _NEGATED[found[1]], source)
    tokens = [found[0] for found in _LATEX_TOKEN.finditer(source)]
    if not tokens:
        raise DeckmakerError("there is nothing between its dollar signs")
    if tokens.count("{") != tokens.count("}"):
        raise DeckmakerError("its { and } do not pair up")
    try:
        return _LatexReader(tokens).row("", 0)
    except _UncommonLatexError:
        return (Latex(source.strip()),)


class _LatexReader:
    """Reads the LaTeX of school maths, so that it can be set in the same type as words."""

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
                following = self._parts(token, depth)
                if parts and following and _needs_space(parts[-1], following[0]):
                    parts.append(THIN_SPACE)
                parts += following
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
        if token in _LATEX_CLOSING:
            return (
                Bracketed(token, self.row(_LATEX_CLOSING[token], depth), _LATEX_CLOSING[token]),
            )
        if token == r"\left":
            left, body, right = self._next(), self.row(r"\right", depth), self._next()
            if not {left, right} <= set("()[]|"):
                raise _UncommonLatexError
            return (Bracketed(left, body, right),)
        return _latex_token(token)


def _needs_space(before: Part, after: Part) -> bool:
    """Whether a function's name would run into its neighbour, as in x ln x."""
    if any(isinstance(part, Sign) or part in (" ", THIN_SPACE) for part in (before, after)):
        return False
    return _is_function(after) or (_is_function(_base(before)) and not isinstance(after, Bracketed))


def _is_function(part: Part) -> bool:
    return isinstance(part, str) and bool(_FUNCTIONS.fullmatch(f"\\{part}"))


def _latex_token(token: str) -> Expression:
    if token in _STYLES:
        return ()
    if token in _LATEX_SIGNS:
        return (Sign(_LATEX_SIGNS[token]),)
    if token in _CHARACTERS:
        return (_CHARACTERS[token],)
    if text := regex.fullmatch(_LATEX_TEXT, token):
        return tuple(regex.findall(r" |[^ ]+", text[1]))
    if function := _FUNCTIONS.fullmatch(token):
        return (function[1],)
    if token.startswith("^"):
        return ("°",)
    if token in ("", "}", "&") or token.startswith("\\"):
        raise _UncommonLatexError
    return (token,)
