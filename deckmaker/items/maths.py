"""Decides whether a cell is maths, and what it shows."""

from collections.abc import Iterable

import regex

from deckmaker.formulas.reading import read_typed
from deckmaker.formulas.tree import Bracketed, Clock, Diagram, Dots, Expression, Part, Pie
from deckmaker.items.item import Form, Formula, Word
from deckmaker.messages import DeckmakerError, mention

_LONGEST = 300
_MOST_SLICES, _MOST_PIES, _MOST_DOTS = 24, 4, 30
_DIAGRAM = regex.compile(r"\[\s*(clock|pie|dots)\b\s*([^\]]*?)\s*(?:\]|$)", regex.IGNORECASE)
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_MARKUP = regex.compile(r"\S/\S|[\^_*$\[]|sqrt")


def formula_form(text: str, place: str) -> Form | None:
    """None if the text has no maths in it."""
    try:
        shown = _shown(text)
    except DeckmakerError as error:
        raise bad_formula(text, place, error) from None
    return None if shown is None else Form(text, text, Formula(shown), place)


def bad_formula(text: str, place: str, cause: DeckmakerError) -> DeckmakerError:
    quoted = text if len(text) <= 60 else f"{text[:60]}…"
    reason = cause.message.rstrip(".")
    return DeckmakerError(f'In {place}: cannot typeset "{quoted}": {reason}.', option=cause.option)


def maths_left_as_typed(forms: Iterable[Form]) -> list[str]:
    """A note, if any words are written in the notation that the option reads."""
    for form in forms:
        if isinstance(form.content, Word) and _MARKUP.search(form.name):
            try:
                if _shown(form.name) is not None:
                    return [
                        f'"{form.name}" ({form.place}) looks like maths, and is printed as typed. '
                        f"To typeset it, add {mention('maths')}."
                    ]
            except DeckmakerError:
                continue
    return []


def _shown(text: str) -> Expression | Diagram | None:
    if len(text) > _LONGEST:
        if not _MARKUP.search(text):
            return None
        raise DeckmakerError(f"it is over {_LONGEST} characters long")
    if diagram := _DIAGRAM.search(text):
        if diagram[0] != text.strip() or not diagram[0].endswith("]"):
            raise DeckmakerError("a drawing stands alone in its cell, between [ and ]")
        return _diagram(diagram[1].lower(), diagram[2])
    row = read_typed(text)
    if not any(map(_is_maths, row)):
        return None
    if _RIGHT_TO_LEFT.search(text):
        raise DeckmakerError("right-to-left words cannot share a cell with maths")
    return tuple(inner for part in row for inner in _ungrouped(part))


def _is_maths(part: Part) -> bool:
    if isinstance(part, Bracketed):
        return not part.left or any(map(_is_maths, part.body))
    return not isinstance(part, str)


def _ungrouped(part: Part) -> Expression:
    return part.body if isinstance(part, Bracketed) and not part.left else (part,)


def _diagram(kind: str, value: str) -> Diagram:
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
