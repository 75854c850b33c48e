"""Splits a txt file, where punctuation is part of the phrase unless a separator is needed."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations

from deckmaker.errors import listed, mention
from deckmaker.items.lists.delimited import QUOTED, usual_separator
from deckmaker.items.lists.headers import has_heading_word
from deckmaker.items.lists.markers import MARKER, starts_with_marker
from deckmaker.items.lists.pasted import WRAPPED_FROM, Numbered, unwrapped
from deckmaker.items.lists.table import Line, Table, gather, quoted, tidy

# In order of preference, so that "1/2;0,5" splits at the semicolon and "7 - 3 = 4" at the "=".
_SEPARATORS = ("\t", ";", "|", "→", "->", "=>", "=", " — ", " – ", " - ", ": ", ",")
_STRAYS = (*_SEPARATORS[:-2], " -- ", " − ", " ‐ ", " ‑ ", "—", "–", ": ", " -", "- ")
_TABBED_MARKER = re.compile(rf"\s*({MARKER}) *\t\s*(?=\S)")
_PUNCTUATION = re.compile(r"\t| - |[^\w\s\"'’.()?!¿¡]+")


def read_typed(typed: Sequence[str], wide: bool) -> Table:
    """The table in those lines. Unless it should be `wide`, only a tab starts a new column."""
    lines, notes = unwrapped(typed)
    if not wide and (items := _paragraph(lines)):
        note = f"the lines were split at their commas or semicolons, into {len(items)} items."
        return Table(gather(items), "line", (note,))
    markers, texts = _markers_apart([text for _, text in lines], wide)
    sample = [QUOTED.sub("_", text) for text in texts]
    found = usual_separator(sample, _SEPARATORS)
    one_long_line = len(sample) == 1 and sample[0].count(found or "\t") >= 3
    if wide:
        used = list(_separators([number for number, _ in lines], sample, found))
    else:
        used = [found if found and one_long_line else "\t"] * len(texts)
    all_quoted = all(
        set(text.replace(mark, "").strip()) == {"_"}
        for text, mark in zip(sample, used, strict=True)
    )
    rows = gather(
        Line(number, (*marker, *(_bare(cell, all_quoted) for cell in _split(text, mark))))
        for (number, _), marker, text, mark in zip(lines, markers, texts, used, strict=True)
    )
    split = [row for row in rows if wide and len(row.filled) > 1] or rows
    example = quoted(*split[-1].filled) if rows else ""
    if wide and (marks := [f'"{mark}"' for mark in dict.fromkeys(used) if mark != "\t"]):
        notes.append(
            f"lines were split at {listed(marks)}, as in {example}. To split elsewhere, use tabs."
        )
    elif found not in (None, "\t") and not one_long_line:
        notes.append(
            f"each line is one item, such as {example}. If they are pairs, use {mention('pairs')}."
        )
    return Table(rows, "line", tuple(notes))


def read_run_on(number: int, text: str) -> Table | None:
    """Pairs on one line, as Quizlet exports them with any two separators of the user's choice."""
    common = [mark for mark, _ in Counter(_PUNCTUATION.findall(text)).most_common(5)]
    for outer, inner in permutations(common, 2):
        pairs = [row.split(inner) for row in text.split(outer) if row.strip()]
        if len(pairs) >= 3 and all(len(pair) == 2 for pair in pairs):
            rows = gather(Line(number, tuple(map(tidy, pair)), in_prose=True) for pair in pairs)
            note = f"everything is on one line, read as {len(rows)} pairs."
            return Table(rows, "line", (note,))
    return None


def _paragraph(lines: Sequence[Numbered]) -> list[Line]:
    """The items of a list that runs across its lines: "cat, dog, hen," above "cow, pig"."""
    mark = max(",;", key="".join(text for _, text in lines).count)
    full = [text.rstrip() for _, text in lines[:-1] if mark in text]
    runs_on = all(
        text.rstrip().endswith(mark) or len(f"{text} {below.split()[0]}") > WRAPPED_FROM
        for (_, text), (_, below) in pairwise(lines)
        if mark in text
    )
    untitled = [text for _, text in lines if not text.rstrip().endswith(":")]
    if not full or not runs_on or sum(text.count(mark) for text in full) < 2 * len(untitled):
        return []
    items, start = [], ""
    for number, text in lines:
        cells = f"{start} {text}".split(mark)
        start = cells.pop() if text.rstrip() in full else ""
        items += [Line(number, (item,), in_prose=mark in text) for item in map(tidy, cells) if item]
    return items


def _markers_apart(texts: list[str], wide: bool) -> tuple[list[tuple[str, ...]], list[str]]:
    """The tab after a marker parts no pair, unless nothing else does: "1.", "first"."""
    matches = [_TABBED_MARKER.match(text) for text in texts]
    rests = [text[m.end() if m else 0 :] for m, text in zip(matches, texts, strict=True)]
    if wide and 2 * sum(m is not None and not m[1][-1].isdigit() for m in matches) > len(texts):
        has_bullets = any(m and not re.search(r"\d", m[1]) for m in matches)
        parted = sum(any(mark in rest for mark in (*_STRAYS, ", ")) for rest in rests)
        if 2 * parted > len(texts) or (has_bullets and _own_separator(rests)):
            return [(m[1],) if m else ("",) for m in matches], rests
    # A tab in front of a marker only indents it.
    indented = [text.lstrip() if starts_with_marker(text) else text for text in texts]
    if wide and not any("\t" in text.strip() for text in texts):
        indented = [text.lstrip() for text in texts]
    return [()] * len(texts), indented


def _separators(numbers: Sequence[int], texts: Sequence[str], found: str | None) -> Iterator[str]:
    """Each line's separator: the list's usual one or, failing that, another that it has."""
    strays = [next((mark for mark in _STRAYS if mark in text.strip()), "") for text in texts]
    if found in (",", ": ") and all(s.strip() in ("-", "–", "—") for s in strays):
        found = found if len(set(strays)) == 1 else None
    if not found and 2 * sum(map(bool, strays)) <= len(texts):
        found, strays = _own_separator(texts), [""] * len(texts)
    unusual = [s for s, text in zip(strays, texts, strict=True) if found and found not in text]
    gaps = [below - above for above, below in pairwise(numbers)]
    spacing, begun = max(1, min(gaps, default=1)), False
    for gap, text, stray in zip([*gaps, 0], texts, strays, strict=False):
        if found and found in text:
            begun = True
            yield found
            continue
        set_apart = gap > spacing or (stray == ": " and strays.count(stray) == 1)
        parts_others = bool(found and stray) and unusual.count(stray) > 1
        is_title = not (begun or text.islower() or starts_with_marker(text) or parts_others) and (
            has_heading_word(text) or (bool(found) and set_apart)
        )
        begun = begun or bool(stray and not is_title)
        yield stray if stray and not is_title else found or "\t"


def _own_separator(texts: Sequence[str]) -> str | None:
    """Punctuation such as "##" that is on every line just once, unless it is that of "1/2"."""
    if not texts or not all(re.search(r"[^\W\d_]", text) for text in texts):
        return None
    marks = _PUNCTUATION.findall(texts[-1])
    return next((mark for mark in marks if all(text.count(mark) == 1 for text in texts)), None)


def _split(text: str, separator: str) -> list[str]:
    """The cells, with a separator between quotation marks kept as text."""
    has_decimals = separator == "," and ", " in text  # "1/2, 0,5"
    plain = re.split(r"(?<!\d),|,(?!\d)", text) if has_decimals else text.split(separator)
    cells = [""]
    for piece in plain:
        cells[-1] += piece
        if cells[-1].lstrip().startswith('"') and cells[-1].count('"') % 2:
            cells[-1] += separator
        else:
            cells.append("")
    return plain if cells[-1] else cells[:-1]


def _bare(cell: str, all_quoted: bool) -> str:
    """Excel's text export wraps a cell in quotation marks if it holds one, or a comma."""
    cell = tidy(cell)
    if QUOTED.fullmatch(cell) and (all_quoted or re.search('[,;"]', cell[1:-1])):
        return tidy(cell[1:-1].replace('""', '"'))
    return cell
