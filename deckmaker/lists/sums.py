"""Recognises a list of sums that have no answers, and works them out."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from deckmaker.lists.table import Table, quoted
from deckmaker.maths.algebra import GAP, missing_number, solution
from deckmaker.maths.arithmetic import values
from deckmaker.messages import DeckmakerError, advice, counted, routine
from deckmaker.wording import wording

_SOLVE = re.compile(r"^(?:solve(?: for [a-z])?|löse|résous|resuelve|risolvi|resolva) ?:? ", re.I)
_OPERATION = re.compile(r"[\d)%¼-¾] ?[-+−–×xX*·÷^] ?[-−\d(.¼-¾]|\d (?:[:/]|of) \d|% of|sqrt|[√²³]")
_ASKING = re.compile(rf" ?= ?(?:{GAP})?$")
_SPAN = re.compile(r"\d{4} ?[-–] ?\d{2,4}")
_HALVES = re.compile(r"(.+) [-–:] (.+)")
_SHARE = 0.75
"""Of a list's rows, how many must be sums for the rest to be slips, and not other items."""


def worked_out(text: str) -> tuple[str, str] | None:
    """A sum and its answer, written as the sum's own numbers are.

    >>> [worked_out(text) for text in ("7 x 8 =", "1/2 + 1/4", "0,5 + 2", "3 + __ = 10", "3/4")]
    [('7 x 8', '56'), ('1/2 + 1/4', '3/4'), ('0,5 + 2', '2,5'), ('3 + ? = 10', '7'), None]
    """
    question = _ASKING.sub("", text)
    if (missing := missing_number(question)) is not None:
        return re.sub(GAP, "?", question), _written(missing, question)
    if _OPERATION.search(question) and len(found := values(question)) == 1:
        return question, _written(min(found), question)
    return (question, answer) if (answer := solution(_SOLVE.sub("", question))) else None


def are_sums(texts: Sequence[str]) -> bool:
    """Whether these are sums to work out, unlike years, scores, or pairs such as "1/2 - 0.5"."""
    texts = texts[_has_title(texts) :]
    sums = [(text, found[1]) for text in texts if (found := worked_out(text))]
    are_answered = any("=" in _ASKING.sub("", text) and not worked_out(text) for text in texts)
    # Equations with one solution give values: 5k = 5000, or 3x = 12 where x is 4.
    are_answered |= len({answer for _, answer in sums}) == 1 and "=" in sums[0][1]
    certain = sum(not _may_be_no_sum(text, answer) for text, answer in sums)
    return len(sums) >= _SHARE * len(texts) and 2 * certain >= len(texts) > 0 and not are_answered


def with_answers(table: Table, *, are_all_sums: bool = False) -> Table:
    """A table of pairs, in which each sum that lacked its answer has it."""
    found = {x.filled: pair for x in table.lines if (pair := _completed(x.filled))}
    if not are_all_sums:
        found = {c: pair for c, pair in found.items() if c[1:] or not _may_be_no_sum(*pair)}
    if not found:
        return table
    lines = (replace(line, cells=found.get(line.filled, line.cells)) for line in table.lines)
    note = f"worked out {counted(len(found), 'sum')}, such as {quoted(*found[min(found)])}."
    return replace(table, lines=tuple(lines)).noting(routine(note))


def as_sums(items: Table) -> Table:
    """A table of single sums, as one of pairs."""
    if _has_title([line.text for line in items.lines]):
        note = f"left out {items.cite(items.lines[:1])} as a title."
        items = replace(items, lines=items.lines[1:]).noting(note)
    # One such note says that the lines were not split.
    notes = tuple(note for note in items.notes if "--pairs" not in note)
    pairs = with_answers(replace(items, notes=notes), are_all_sums=True)
    if unsolved := [line for line in pairs.lines if len(line.cells) < 2]:
        raise DeckmakerError(
            f'cannot work out {pairs.cite(unsolved)}. Correct it, or type its answer after "=".'
            + advice(" To print the list with no answers, use --words.")
        )
    if all(_HALVES.fullmatch(line.text) for line in items.lines):
        return pairs.noting(
            'the lines were worked out as sums. If they are pairs, separate them with ";".'
        )
    return pairs


def _completed(cells: Sequence[str]) -> tuple[str, str] | None:
    """A line may have been split at its "=", as in 7 × 8 | ? and 3 + ? | 10."""
    if len(cells) == 1:
        return worked_out(cells[0])
    is_split = len(cells) == 2 and re.search(GAP, "".join(cells)) and "=" not in "".join(cells)
    return worked_out(" = ".join(cells)) if is_split else None


def _has_title(texts: Sequence[str]) -> bool:
    return bool(
        texts and re.search(r"[^\W\d]{4}|^[A-Z][a-zA-Z]{2}", texts[0]) and not worked_out(texts[0])
    )


def _may_be_no_sum(text: str, answer: str) -> bool:
    if _SPAN.fullmatch(text) or re.fullmatch(r"\d+[-–]\d+", text):
        return True
    halves = _HALVES.fullmatch(text)
    rises = answer.startswith("−") and bool(re.fullmatch(r"\d+ [-–] \d+", text))
    return rises or bool(halves and values(halves[1]) & values(halves[2]))


def _written(number: Fraction, question: str) -> str:
    sign, size = "−" * (number < 0), abs(number)
    whole, part = divmod(size, 1)
    if not part:
        return f"{sign}{whole}"
    if 10**12 % size.denominator or re.search(r"\d/\d|frac|[¼-¾]", question):
        is_mixed = whole and re.search(r"\d \d+/|\d ?[¼-¾]", question)
        return f"{sign}{whole} {part}" if is_mixed else f"{sign}{size}"
    typed = re.search(r"[.,](?=\d)", question)
    point = typed[0] if typed else wording("language")["numbers"]["decimal"]
    return f"{sign}{whole}{point}{int(part * 10**12):012}".rstrip("0")
