"""What a formula is made of, however it was typed."""

from __future__ import annotations

from dataclasses import dataclass

from deckmaker.messages import DeckmakerError

THIN_SPACE = "\u2009"
_DEEPEST = 8
"""Levels of nesting. Parts that lie deeper would be too small to read."""


@dataclass(frozen=True)
class Sign:
    """An operation or a relation, with room on either side."""

    text: str


@dataclass(frozen=True)
class Fraction:
    top: Expression
    bottom: Expression


@dataclass(frozen=True)
class Scripts:
    base: Part
    above: Expression = ()
    below: Expression = ()


@dataclass(frozen=True)
class Root:
    body: Expression
    index: Expression = ()


@dataclass(frozen=True)
class Bracketed:
    left: str
    body: Expression
    right: str


@dataclass(frozen=True)
class Latex:
    """LaTeX that needs more than the other parts can show."""

    source: str


Part = str | Sign | Fraction | Scripts | Root | Bracketed | Latex
Expression = tuple[Part, ...]


@dataclass(frozen=True)
class Clock:
    hour: int
    """From 0 to 11."""
    minute: int


@dataclass(frozen=True)
class Pie:
    shaded: int
    slices: int


@dataclass(frozen=True)
class Dots:
    count: int


Diagram = Clock | Pie | Dots


def with_script(base: Part, mark: str, script: Expression) -> Scripts:
    """`base` with a power (for the mark ^) or a subscript (for _)."""
    old = base if isinstance(base, Scripts) else Scripts(base)
    if old.above if mark == "^" else old.below:
        raise DeckmakerError(f"it has two {mark} in a row. Use brackets to say which comes first")
    if mark == "^":
        return Scripts(old.base, script, old.below)
    return Scripts(old.base, old.above, script)


def check_depth(depth: int) -> None:
    if depth > _DEEPEST:
        raise DeckmakerError(f"it is nested over {_DEEPEST} deep. Simplify it")


def as_plain_text(shown: Expression) -> str | None:
    """The formula as ordinary text, if it has nothing stacked, raised or bracketed.

    >>> as_plain_text((Sign("−"), "7", Sign("×"), "8"))
    '−7 × 8'
    """
    if not all(isinstance(part, str | Sign) for part in shown):
        return None
    return "".join(
        f" {part.text} " if isinstance(part, Sign) and isinstance(before, str) else spelled(part)
        for before, part in zip((None, *shown), shown, strict=False)
    ).strip()


def spelled(shown: Part | Expression | Diagram) -> str:
    """One line of text, which is equal for formulas that print alike."""
    match shown:
        case str():
            return shown
        case tuple():
            return "".join(map(spelled, shown))
        case Sign(text) | Latex(text):
            return text
        case Fraction(top, bottom):
            return f"{{{spelled(top)}⁄{spelled(bottom)}}}"
        case Scripts(base, above, below):
            return f"{spelled(base)}_{{{spelled(below)}}}^{{{spelled(above)}}}"
        case Root(body, index):
            return f"√[{spelled(index)}]{{{spelled(body)}}}"
        case Bracketed(left, body, right):
            return left + spelled(body) + right
    return repr(shown)
