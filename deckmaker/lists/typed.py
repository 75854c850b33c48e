"""Splits a typed or pasted list into cells.

Punctuation is part of the phrase unless a separator is needed, and what e-mail and word processors
do to a list's lines is undone.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, permutations

from deckmaker.lists.headers_and_bullets import MARKER, has_heading_word, starts_with_marker
from deckmaker.lists.table import Line, Table, gather, quoted, tidy
from deckmaker.maths.algebra import is_equation_and_answer
from deckmaker.messages import advice, listed, routine

_Numbered = tuple[int, str]
"""A line with its number in the file."""

_WRAPPED_FROM = 60
"""Mail programs wrap at 72 to 78 characters, so a shorter line was ended by its writer."""

_LONE_MARKER = re.compile(r"\s*(?:\d{1,4}[.)]|[-*•·])\s*")
_BOLD = re.compile(r"(?<![\w*])\*\*([^\W\d][^*]*)\*\*(?![\w*])")
_QUANTITY = re.compile(r"-?\d[\d.,/% ]*(?<!\.)(?:\t.*)?")
_QUOTING = re.compile(r"\s*>(?: ?>)*(?!=) ?")

QUOTED = re.compile(r'"(?>(?:[^"]|"")*)"')

# In order of preference, so that "1/2;0,5" splits at the semicolon and "7 - 3 = 4" at the "=".
_SEPARATORS = ("\t", ";", "|", "→", "->", "=>", "=", " — ", " – ", " - ", ": ", ",")
_FALLBACK_SEPARATORS = (*_SEPARATORS[:-2], " -- ", " − ", " ‐ ", " ‑ ", "—", "–", ": ", " -", "- ")
_PAIR_SIGN = re.compile(r"\||→|->|=>|(?<![<>])=")
_BEFORE_A_SOLUTION = re.compile(
    r"(?:[,:]? [-–—∴] |[,:]? [^\W\d]{2,12}:? |[,:] ?| )[(\[]?(?=[a-z] ?=)"
)
_TABBED_MARKER = re.compile(rf"\s*({MARKER}) *\t\s*(?=\S)")
# Atomic groups, as Python before 3.11.5 loses its place in a possessive one.
_PHRASE = r"(?>\S+(?: \S+)*)"
_SPACED_PAIR = re.compile(rf"^(\s*+(?>(?:{MARKER}) +|){_PHRASE}) {{2,}}({_PHRASE})\s*$")
_LETTER_GROUP = re.compile(r"[^:,]{4,}: ((?:[^\W\d][\w-]{0,2}, ?){2,}[^\W\d][\w-]{0,2})")
_PUNCTUATION = re.compile(r"\t| - |[^\w\s\"'’.()?!¿¡]+")


def read_typed(typed: Sequence[str], width: int) -> Table:
    """The table in those lines. If its `width` should be 1, only a tab starts a new column."""
    wide = width != 1
    unquoted, mail_notes = _without_mail_marks(typed)
    lines, notes = _unwrapped(unquoted)
    if not wide and (items := _grouped_letters(lines) or _paragraph_items(lines)):
        note = f"the lines were split at their commas or semicolons, into {len(items)} items."
        return Table(gather(items), "line", (note, *mail_notes))
    markers, texts = _split_off_markers([text for _, text in lines], wide)
    sample = [QUOTED.sub("_", text) for text in texts]
    if width == 2 and _has_semicolons_within_halves(sample):
        # Like quoted text, those semicolons are hidden from the search for a separator.
        sample = [text.replace(";", "_") if _PAIR_SIGN.search(text) else text for text in sample]
    found = usual_separator(sample, _SEPARATORS)
    solved = [_equation_and_answer(text) for text in texts] if found == "=" and wide else []
    if 2 * sum(map(bool, solved)) > len(sample):
        found, texts = ",", [pair or text for pair, text in zip(solved, texts, strict=True)]
        sample = ["_\t_" if pair else text for pair, text in zip(solved, sample, strict=True)]
    one_long_line = len(sample) == 1 and sample[0].count(found or "\t") >= 3
    if wide:
        used = list(_line_separators([number for number, _ in lines], sample, found))
    else:
        used = [found if found and one_long_line else "\t"] * len(texts)
    all_quoted = all(
        set(text.replace(mark, "").strip()) == {"_"}
        for text, mark in zip(sample, used, strict=True)
    )
    rows = gather(
        Line(number, (*marker, *(_unquoted_cell(cell, all_quoted) for cell in _split(text, mark))))
        for (number, _), marker, text, mark in zip(lines, markers, texts, used, strict=True)
    )
    if width == 2 and all(len(row.filled) < 2 for row in rows) and _is_lined_up(typed):
        return read_typed([_SPACED_PAIR.sub(r"\1\t\2", line) for line in typed], width)
    split = [row for row in rows if wide and len(row.filled) > 1] or rows
    example = quoted(*split[-1].filled) if rows else ""
    if wide and (marks := [f'"{mark}"' for mark in dict.fromkeys(used) if mark != "\t"]):
        note = f"lines were split at {listed(marks)}, as in {example}."
        notes.append(routine(f"{note} To split elsewhere, use tabs."))
    elif found not in (None, "\t") and not (wide or one_long_line):
        notes.append(
            f"each line is one item, such as {example}. "
            + advice("If they are pairs, use --pairs.")
        )
    return Table(rows, "line", (*notes, *mail_notes))


def read_one_line_pairs(number: int, text: str) -> Table | None:
    """Pairs on one line, as Quizlet exports them with any two separators of the user's choice."""
    common = [mark for mark, _ in Counter(_PUNCTUATION.findall(text)).most_common(5)]
    for outer, inner in permutations(common, 2):
        pairs = [row.split(inner) for row in text.split(outer) if row.strip()]
        if len(pairs) >= 3 and all(len(pair) == 2 for pair in pairs):
            rows = gather(Line(number, tuple(map(tidy, pair)), in_prose=True) for pair in pairs)
            note = f"everything is on one line, read as {len(rows)} pairs."
            return Table(rows, "line", (note,))
    return None


def usual_separator(sample: Sequence[str], candidates: Iterable[str]) -> str | None:
    """The first candidate that is on more than half of the lines."""
    common = (c for c in candidates if 2 * sum(c in line for line in sample) > len(sample))
    return next((c for c in common if c != ";" or not _has_semicolons_within_cells(sample)), None)


def _has_semicolons_within_cells(lines: Sequence[str]) -> bool:
    """Whether commas part the cells, as in "grande,big; large", and not as in "1/2; 0,5"."""
    if not all(re.search(r"(?<!\d),|,(?!\d)", line) for line in lines):
        return False
    are_spaced = not any(re.search(r";\S", line) for line in lines)
    commas_are_tight = all(re.search(r",\S", line) for line in lines)
    return (are_spaced or ";" not in lines[0]) and (
        commas_are_tight or (are_spaced and not all(";" in line for line in lines))
    )


def _without_mail_marks(lines: Sequence[str]) -> tuple[list[str], list[str]]:
    """The lines without a reply's ">", a signature or Markdown's bold, and notes on that."""
    lines, notes = list(lines), list[str]()
    marked = [_QUOTING.sub("", line, 1) for line in lines if _QUOTING.match(line)]
    compares = all(_QUANTITY.fullmatch(rest) for rest in marked if rest)  # "> 5", not "> 5."
    if 2 * len(marked) > sum(bool(line.strip()) for line in lines) and not compares:
        lines = [_QUOTING.sub("", line, 1) if _QUOTING.match(line) else line for line in lines]
        notes.append(routine('the ">" in front of quoted lines was left out.'))
    if "-- " in lines[3:]:
        lines = lines[: lines.index("-- ", 3)]
        notes.append(f"the signature from line {len(lines) + 1} on was left out.")
    if sum(bool(_BOLD.search(line)) for line in lines) > 1:
        lines = [_BOLD.sub(r"\1", line) for line in lines]
        notes.append(routine('the "**" around bold words was left out.'))
    return lines, notes


def _unwrapped(lines: Sequence[str]) -> tuple[list[_Numbered], list[str]]:
    """The filled lines, with an item that runs on made one line, and a note if any was."""
    filled = [(n, part) for n, line in enumerate(lines, 1) for part in line.split("\v")]
    filled = [(number, text) for number, text in filled if text.strip()]
    filled = _with_lone_markers_joined(filled)
    is_marked = sum(starts_with_marker(text) for _, text in filled) >= 3
    whole: list[_Numbered] = []
    joined = []
    for (last, above), (number, text) in zip([(-1, ""), *filled], filled, strict=False):
        if starts_with_marker(text) or not whole:
            runs_on = False
        elif is_marked and starts_with_marker(whole[-1][1]):
            hangs = _indent(text) > _indent(whole[-1][1]) or len(above) >= _WRAPPED_FROM
            runs_on = number == last or (number == last + 1 and hangs)
        else:
            # One soft break wraps an item, unless it parts two pairs. More of them part items.
            two_pairs = all(re.search(r"\t|=| [-–—] ", part) for part in (above, text))
            runs_on = number == last and lines[number - 1].count("\v") == 1 and not two_pairs
        if runs_on:
            whole[-1] = (whole[-1][0], f"{whole[-1][1].rstrip()} {text.strip()}")
            joined.append(whole[-1])
        else:
            whole.append((number, text))
    note = "an item that runs on was read as one, as on line {} ({})."
    return whole, [note.format(number, quoted(tidy(text))) for number, text in joined[:1]]


def _with_lone_markers_joined(lines: list[_Numbered]) -> list[_Numbered]:
    """Mail turns a list from Google Docs into a marker on one line and its item on the next."""
    lone = {i for i, (_, text) in enumerate(lines[:-1]) if _LONE_MARKER.fullmatch(text)}
    if len(lone) < 3 or any(i + 1 in lone for i in lone):
        return lines
    return [
        (number, f"{lines[i - 1][1].rstrip()} {text.strip()}" if i - 1 in lone else text)
        for i, (number, text) in enumerate(lines)
        if i not in lone
    ]


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())


def _grouped_letters(lines: Sequence[_Numbered]) -> list[Line]:
    """The items of a phonics list whose every line is like "Digraphs: ch, sh, th"."""
    groups = [(number, _LETTER_GROUP.fullmatch(tidy(text))) for number, text in lines]
    return [
        Line(number, (item.strip(),), in_prose=True)
        for number, group in (groups if all(group for _, group in groups) else ())
        if group
        for item in group[1].split(",")
    ]


def _paragraph_items(lines: Sequence[_Numbered]) -> list[Line]:
    """The items of a list that runs across its lines: "cat, dog, hen," above "cow, pig"."""
    mark = max(",;", key="".join(text for _, text in lines).count)
    full = [text.rstrip() for _, text in lines[:-1] if mark in text]
    runs_on = all(
        text.rstrip().endswith(mark) or len(f"{text} {below.split()[0]}") > _WRAPPED_FROM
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


def _split_off_markers(texts: list[str], wide: bool) -> tuple[list[tuple[str, ...]], list[str]]:
    """The markers, and the rest. A tab after a marker parts a pair only if nothing else does."""
    matches = [_TABBED_MARKER.match(text) for text in texts]
    rests = [text[m.end() if m else 0 :] for m, text in zip(matches, texts, strict=True)]
    if wide and 2 * sum(m is not None and not m[1][-1].isdigit() for m in matches) > len(texts):
        has_bullets = any(m and not re.search(r"\d", m[1]) for m in matches)
        parted = sum(any(mark in rest for mark in (*_FALLBACK_SEPARATORS, ", ")) for rest in rests)
        if 2 * parted > len(texts) or (has_bullets and _unusual_separator(rests)):
            return [(m[1],) if m else ("",) for m in matches], rests
    # A tab in front of a marker only indents it.
    indented = [text.lstrip() if starts_with_marker(text) else text for text in texts]
    if wide and not any("\t" in text.strip() for text in texts):
        indented = [text.lstrip() for text in texts]
    return [()] * len(texts), indented


def _has_semicolons_within_halves(texts: Sequence[str]) -> bool:
    """Whether the pairs are like "go = went; gone", and not like "x + 1 = 3; 2"."""
    untabbed = [text for text in texts if "\t" not in text]
    signed = [text for text in untabbed if len(_PAIR_SIGN.findall(text)) == 1]
    doubtful = [text for text in signed if ";" in text]
    are_equations = 2 * sum(map(_is_equation, doubtful)) >= len(doubtful)
    return len(signed) >= sum(";" in text for text in untabbed) and not are_equations


def _is_equation(text: str) -> bool:
    """Whether a number or an unknown is before its one sign, and a number or a blank after it."""
    left, right = _PAIR_SIGN.split(text)
    return bool(re.search(r"\d|\b[a-zA-Z]\b", left) and re.search(r"\d|^\W*$", right.split(";")[0]))


def _equation_and_answer(text: str) -> str:
    """Both with a tab between, if it is like "2x+3=9, x=3" or "2x+3=9 (x=3)", or else nothing."""
    text = tidy(text)
    for joint in _BEFORE_A_SOLUTION.finditer(text):
        equation, answer = text[: joint.start()], text[joint.end() :]
        answer = answer[:-1] if joint[0].endswith(("(", "[")) else answer
        if is_equation_and_answer(equation, answer):
            return f"{equation}\t{answer}"
    return ""


def _line_separators(
    numbers: Sequence[int], texts: Sequence[str], found: str | None
) -> Iterator[str]:
    """Each line's separator: the list's usual one or, failing that, another that it has."""
    strays = [
        next((mark for mark in _FALLBACK_SEPARATORS if mark in text.strip()), "") for text in texts
    ]
    if found in (",", ": ") and all(s.strip() in ("-", "–", "—") for s in strays):
        found = found if len(set(strays)) == 1 else None
    if not found and 2 * sum(map(bool, strays)) <= len(texts):
        found, strays = _unusual_separator(texts), [""] * len(texts)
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


def _unusual_separator(texts: Sequence[str]) -> str | None:
    """Punctuation such as "##" that is on every line just once, unless it is that of "1/2"."""
    if not texts or not all(re.search(r"[^\W\d_]", text) for text in texts):
        return None
    marks = _PUNCTUATION.findall(texts[-1])
    return next((mark for mark in marks if all(text.count(mark) == 1 for text in texts)), None)


def _is_lined_up(lines: Sequence[str]) -> bool:
    """Whether most of the filled lines are two columns with a run of spaces between them."""
    filled = [line for line in lines if line.strip()]
    return 2 * sum(bool(_SPACED_PAIR.match(line)) for line in filled) > len(filled)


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


def _unquoted_cell(cell: str, all_quoted: bool) -> str:
    """Removes the quotation marks that Excel puts round a cell that holds one, or a comma."""
    cell = tidy(cell)
    if QUOTED.fullmatch(cell) and (all_quoted or re.search('[,;"]', cell[1:-1])):
        return tidy(cell[1:-1].replace('""', '"'))
    return cell
