"""Exercises on what goes with what."""

from collections.abc import Sequence
from functools import partial

from deckmaker.drawing.geometry import circle, line
from deckmaker.drawing.graphics import Graphic, Shape
from deckmaker.handouts.lesson import PEN, WIDTH, Problem, Script, blank, key_only
from deckmaker.handouts.vocabulary.dealing import Exercise, Fact
from deckmaker.handouts.vocabulary.entries import Entry
from deckmaker.handouts.vocabulary.kit import (
    Kit,
    columns_for,
    deranged,
    evenly,
    in_rows,
    instruction,
)
from deckmaker.typeset.boxes import INK, Box, column, row

_PICTURE, _LARGE_PICTURE = 13.0, 18.0
_LEAST_SPAN, _MOST_SPAN = 22.0, 60.0
"""Between the dots to be joined."""
_BY_A_DOT = 3.5
_SMALLEST_SET = 4


def join(kit: Kit) -> Exercise:
    draw = partial(_join, kit)
    return Exercise("join", draw, 10, lambda e: e.clue, asks=Fact.MEANING, shows=Fact.WORD)


def _join(kit: Kit, script: Script, entries: Sequence[Entry]) -> Problem:
    widest = (WIDTH - _LEAST_SPAN) / 2 - _BY_A_DOT
    clues = {entry: kit.clue(entry, widest, _PICTURE) for entry in entries}
    answers = {entry: kit.form(entry.answer, widest, _PICTURE) for entry in entries}
    sides = sum(max(box.width for box in side.values()) + _BY_A_DOT for side in (clues, answers))
    # Two short sets are easier than one long one.
    most = 2 if len(entries) >= 2 * _SMALLEST_SET else 1
    across, width = columns_for(sides + _LEAST_SPAN, most)
    span = min(_MOST_SPAN if across == 1 else 1.5 * _LEAST_SPAN, width - sides)
    sets = [entries[start::across] if across > 1 else entries[:8] for start in range(across)]
    boxes = []
    for left in sets:
        right = deranged(left, kit.rng)
        partners = [right.index(entry) for entry in left]
        boxes.append(_joined([clues[e] for e in left], [answers[e] for e in right], partners, span))
    kinds = {"sums" if e.is_sum else "pictures" if _is_label(e) else "pairs" for e in entries}
    kind = kinds.pop() if len(kinds) == 1 else "pairs"
    return script.problem(instruction(script, kind), in_rows(boxes, across, width))


def _joined(left: Sequence[Box], right: Sequence[Box], partners: Sequence[int], span: float) -> Box:
    pitch = max(7, *(box.height for box in (*left, *right))) + 2
    start = max(box.width for box in left) + _BY_A_DOT
    end = start + span
    graphics: list[Graphic] = []
    for place, (clue, answer, partner) in enumerate(zip(left, right, partners, strict=True)):
        y = (place + 0.5) * pitch
        link = line((start, y), (end, (partner + 0.5) * pitch))
        graphics += [
            clue.at(start - _BY_A_DOT - clue.width, y - clue.height / 2),
            answer.at(end + _BY_A_DOT, y - answer.height / 2),
            Shape(circle(start, y, 0.9) + circle(end, y, 0.9), INK),
            key_only(Shape(link, stroke=PEN, weight=0.5, rounded=True)),
        ]
    width = end + _BY_A_DOT + max(box.width for box in right)
    return Box(width, len(left) * pitch, tuple(graphics))


def label(kit: Kit) -> Exercise:
    labels = filter(_is_label, kit.entries)
    longest = max((kit.form(entry.answer, WIDTH, 0).width for entry in labels), default=0)
    across, _ = columns_for(min(longest, WIDTH / 4), 4)
    draw, most = partial(_label, kit, across), across * (2 if kit.is_intro else 3)
    return Exercise("label", draw, most, _is_label, *_asked_and_shown(has_bank=kit.is_intro))


def _asked_and_shown(*, has_bank: bool) -> tuple[Fact, Fact]:
    return (Fact.MEANING, Fact.WORD) if has_bank else (Fact.MEANING | Fact.WORD, Fact.NONE)


def _label(kit: Kit, most_across: int, script: Script, entries: Sequence[Entry]) -> Problem:
    across, width = columns_for(0, evenly(len(entries), most_across))
    cells = [
        column(
            kit.clue(entry, width, _LARGE_PICTURE).sized(width, _LARGE_PICTURE),
            kit.answer_line(entry, width),
            gap=2,
        )
        for entry in entries
    ]
    has_articles = all(entry.spelling.series for entry in entries)
    return script.problem(
        instruction(script, "article" if has_articles else "text", has_bank=kit.is_intro),
        *([kit.bank(entries)] if kit.is_intro else []),
        in_rows(cells, across, width),
    )


def _is_label(entry: Entry) -> bool:
    return entry.is_pictured and any(map(str.isalpha, entry.answer.text))


def answer(kit: Kit) -> Exercise:
    def suits(entry: Entry) -> bool:
        return entry.is_asked and not _is_label(entry)

    asked = list(filter(suits, kit.entries))
    are_sums = all(entry.is_sum for entry in asked)
    # Only the box can say in which form a number is wanted.
    has_bank = (kit.is_intro and not are_sums) or any(entry.is_conversion for entry in asked)
    most = (12 if are_sums else 8) + (0 if kit.is_intro else 4)
    draw = partial(_answer, kit, has_bank)
    return Exercise("answer", draw, most, suits, *_asked_and_shown(has_bank=has_bank))


def _answer(kit: Kit, has_bank: bool, script: Script, entries: Sequence[Entry]) -> Problem:
    are_sums = all(entry.is_sum for entry in entries)
    clues = kit.clues(entries, WIDTH / 2, _LARGE_PICTURE)
    least = clues[0].width + kit.room_to_write(entries) + 7
    across, width = columns_for(least, 4)
    cells = []
    for entry, clue in zip(entries, clues, strict=True):
        needs_sign = are_sums and not any("=" in form.name for form in entry.clue)
        start = row(clue, *([kit.text("=")] if needs_sign else []), gap=2)
        cells.append(row(start, kit.answer_line(entry, width - start.width - 2), gap=2))
    return script.problem(
        instruction(script, "sums" if are_sums and not has_bank else "text", has_bank=has_bank),
        *([kit.bank(entries)] if has_bank else []),
        in_rows(cells, across, width),
    )


def articles(kit: Kit) -> Exercise:
    """On one set of articles, since no noun decides between "a" and "the"."""
    used = [entry.spelling.series for entry in kit.entries if entry.spelling.series]
    series = max(used, key=used.count, default=())
    present = set(map(_article, kit.entries))
    choices = [article for article in series if article in present]
    # Der See and die See are both right.
    by_word: dict[str, set[str]] = {}
    for entry in kit.entries:
        by_word.setdefault(entry.spelling.word, set()).add(_article(entry))

    def suits(entry: Entry) -> bool:
        is_decided = entry.spelling.series == series and len(by_word[entry.spelling.word]) == 1
        return is_decided and len(choices) > 1

    draw = partial(_articles, kit, choices)
    return Exercise("articles", draw, 8, suits, asks=Fact.ARTICLE, shows=Fact.SPELLING)


def _articles(
    kit: Kit, choices: Sequence[str], script: Script, entries: Sequence[Entry]
) -> Problem:
    cells = [
        row(
            blank(kit.text(e.spelling.article, colour=PEN), 13),
            kit.text(e.spelling.word, 70),
            gap=1,
        )
        for e in entries
    ]
    across, width = columns_for(max(cell.width for cell in cells), evenly(len(cells), 4))
    return script.problem(
        row(script.say(), kit.text(" / ".join(choices)).framed(1), gap=3).within(WIDTH),
        in_rows(cells, across, width),
    )


def _article(entry: Entry) -> str:
    return entry.spelling.article.lower().replace("’", "'")
