"""Removes what is not an item: titles and headers above a list, and markers in front of its rows.

A marker is a bullet, number, letter or check box. Printed decks depend on what is removed.
"""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from deckmaker.lists.table import Line, Table, quoted, usual_width
from deckmaker.messages import advice, routine
from deckmaker.resources import asset

_PLAIN_BULLETS = "-*–•·◦▪"
# Word's bullets are private-use characters of Symbol and Wingdings.
_SYMBOL = "[•·◦▪‣⁃∙■-◿☐-☒★☆♦✅✓-✘❏-❒❖➔-➿→⇒⇨⬛⬜🔹🔸\uf020-\uf0ff]\ufe0f?"
_BOX = r"(?:[-*+] )?\[[ xX✓]?\]"
_LABEL = r"\d{1,4}|[a-zA-Z]|[ivxl]{2,7}|[IVXL]{2,7}|aa|bb|cc|dd|ee|ff|gg"
_ORDINAL = rf"\(?(?:{_LABEL})(?:\.\)|[.)])|\[\d{{1,4}}\]"
_OUTLINE = r"\d{1,2}(?:\.\d{1,2})+\.?"
# Without their fonts, Word's deeper bullets show as these letters.
MARKER = rf"{_BOX}|{_OUTLINE}|{_ORDINAL}|{_SYMBOL}|[-*+–—o§Øüvq¨]"
"""A marker that has a cell, or a tab, to itself."""

# "1. cat", "1)cat" and "• cat", but not "1.5", "-ing", "- 3" or "□ + 3".
_PREFIX = re.compile(
    rf"(?:{_BOX}|{_OUTLINE}|{_ORDINAL}|[o§]) (?=.)|\(?\d{{1,4}}[.)、](?=[^\W\d])"
    rf"|[-*+–—] (?!\d+$)(?=.)|{_SYMBOL} ?+(?!{_SYMBOL}|[-+−×÷=] )(?=.)"
)
_TENS, _UNITS = "|x|xx|xxx|xl|l|lx|lxx|lxxx", "|i|ii|iii|iv|v|vi|vii|viii|ix"
_ROMAN = [ten + unit for ten in _TENS.split("|") for unit in _UNITS.split("|")]

MOST_HEADINGS = 5
_VOCABULARY = tomllib.loads(asset("headings.toml").read_text("utf-8"))
_SUBJECTS: dict[str, list[str]] = _VOCABULARY.pop("subjects")
_MEANINGS: dict[str, str] = {
    word: group for kind in _VOCABULARY.values() for group in kind for word in group.split()
}


def without_headings(table: Table, header: str) -> Table:
    """The table from its first item on, with a note on what was dropped."""
    if header == "no" or (header == "auto" and table.names is not None):
        return table
    if not (count := _count_headings(table.lines, header == "yes")):
        return table
    override = advice(" To use every row, give --header=no.") if header == "auto" else ""
    note = f"left out {table.cite(table.lines[:count])} as a title or header." + override
    last = table.lines[count - 1]
    names = last.cells if len(last.filled) >= usual_width(table.lines) else ()
    return replace(table, lines=table.lines[count:], names=names).noting(note)


def may_have_heading(table: Table) -> bool:
    """Whether the first line stands apart from the others, though too little to be left out."""
    first, *others = table.lines
    return bool(others) and not first.in_prose and _heading_signs(first, others, others[0]) > 0


def has_heading_word(text: str) -> bool:
    return any(_meaning(word) for word in _words(text) if word != "no")


def without_markers(table: Table, width: int, as_typed: bool) -> Table:
    """The table without a spare column of markers or, unless `as_typed`, those in its items."""
    lines = table.lines
    # In a text file, "1,5" above "2,25" may as well be two decimals.
    decimals = table.unit == "line" and all("".join(line.cells).isdigit() for line in lines)
    # Where markers have a column, a line that has lost a cell must not fill up with its marker.
    fewest = 1 if usual_width(lines) > width else width
    split = [_marker_and_rest(line, fewest, as_typed) for line in lines]
    markers = [marker for marker, _ in split if marker]
    if decimals or 2 * len(markers) <= len(lines):
        return table
    spare = all(len(line.filled) > width and not line.filled[0].isalnum() for line in lines)
    if not _are_markers(markers) and not (spare and all(m[-1] in ".)" for m in markers)):
        marked = [line for line in lines if re.match(r"\(?\d+[.)] ", line.filled[0])]
        if as_typed or len(marked) < 3:
            return table
        return table.noting(
            f"numbers, as on {table.cite(marked[:1])}, will be printed, because some are "
            "missing or out of order. To leave them out, number every item in turn, or none."
        )
    before, after = next((x, bare) for x, (m, bare) in zip(lines, split, strict=True) if m)
    change = f"{quoted(*before.filled)} became {quoted(*after.filled)}"
    note = f"the numbers or bullets in front of the items were left out: {change}."
    if len(before.filled) == len(after.filled):
        note += advice(" To keep every item exactly as typed, give --header=no.")
    if unmarked := [line for marker, line in split if not marker]:
        note += f" With no such mark, but kept: {table.cite(unmarked)}."
    else:
        note = routine(note)
    return replace(table, lines=tuple(line for _, line in split)).noting(note)


def starts_with_marker(text: str) -> bool:
    return bool(_PREFIX.match(" ".join(text.split())))


def _count_headings(lines: Sequence[Line], expected: bool) -> int:
    if len(lines) < 2:
        return sum(expected or _names_columns(line) for line in lines)
    for index, line in enumerate(lines[:-1][:MOST_HEADINGS]):
        below = lines[index + 1 :]
        if not expected and (line.in_prose or (_has_marker(line) and _has_marker(below[0]))):
            return index
        if _is_header(line, below):
            return index + 1
        # A title is compared with the items, not with the header that stands between them.
        above_header = len(below) > 1 and _is_header(below[0], below[1:])
        signs = _heading_signs(line, below[above_header:], below[0])
        if signs + (above_header and _is_typed_as_title(line)) < 2:
            return index + (expected and bool(signs or above_header or not index))
    return index + 1


def _is_header(line: Line, items: Sequence[Line]) -> bool:
    """Whether the line names the items' columns. Being a word such as "Name" is not enough."""
    if len(line.filled) < usual_width(items):
        return False
    if _names_a_subject(line, "certain"):
        return True
    if _names_columns(line):
        return sum(_names_columns(item) for item in items[:20] if item.cells != line.cells) < 2
    return len(_meanings(line.text)) == 1 and _heading_signs(line, items, items[0]) > 1


def _names_columns(line: Line) -> bool:
    """Whether its cells name different things: "Word, Meaning", but not "English, Englisch"."""
    meanings = set(map(_meanings, line.filled))
    return len(meanings) > 1 and all(meanings) and has_heading_word(line.text)


def _names_a_subject(line: Line, kind: str) -> bool:
    """Whether one cell names a subject and the others what is told of it: "Country, Capital"."""
    cells = [{name, name.removesuffix("s")} for name in map(str.lower, line.filled)]
    for entry in _SUBJECTS[kind]:
        subjects, facts = (part.split(", ") for part in entry.split(": "))
        others = [cell for cell in cells if cell.isdisjoint(subjects)]
        if len(others) == len(cells) - 1 > 0 and not any(c.isdisjoint(facts) for c in others):
            return True
    return False


def _meanings(text: str) -> frozenset[str]:
    """What a text of heading words and numbers says. It is empty for any other text."""
    found = frozenset(
        part if part.isdigit() else _meaning(part)
        for part in re.findall(r"\d+|[^\W\d_]+", text.lower().replace("#", " no "))
    )
    return frozenset() if "" in found or all(map(str.isdigit, found)) else found


def _meaning(word: str) -> str:
    return _MEANINGS.get(word) or _MEANINGS.get(word.removesuffix("s"), "")


def _is_worded_as_heading(line: Line) -> bool:
    """Whether it has a heading word, and is not just "Week", "Latin" or "Frage, question"."""
    meanings = _meanings(line.text)
    if len(meanings) == 1:
        return len(line.filled) == 1 and meanings <= {*_VOCABULARY["columns"]}
    if len(line.filled) > 1 and any(cell.islower() for cell in line.filled):
        return False  # "Name, nombre" is a pair with a stray capital.
    bare_titles = _VOCABULARY["titles"]
    return any(has_heading_word(c) and _meaning(c.lower()) not in bare_titles for c in line.filled)


def _heading_signs(line: Line, items: Sequence[Line], following: Line) -> int:
    """How strongly a line stands apart from the items. Two signs make a heading."""
    titled, is_item = _is_typed_as_title(line), _starts_at_two(items)
    odd = [_stands_out(cell, items, column) for column, cell in enumerate(line.cells)]
    strong = (
        titled and len(line.filled) < usual_width(items) and not is_item,
        line.bold and not items[-1].bold,
        line.text.endswith(":") and not items[-1].text.endswith(":"),
        line.text.startswith("# ") and not items[-1].text.startswith("#"),
        _is_numbered(items) and not (is_item or _is_numbered([line, *items])) and _words(line.text),
        len(odd) > 2 and all(odd),  # "Fraction, Decimal, Percent"
    )
    unbroken = items[-1].number - items[0].number < len(items)
    is_dated = _has_digit([line]) and {*map(_meaning, _words(line.text))} & {*_VOCABULARY["titles"]}
    weak = (
        _is_worded_as_heading(line) or _names_a_subject(line, "doubtful"),
        len(line.filled) == 1 and len(_meanings(line.text)) > 1 and not _meanings(items[-1].text),
        bool(is_dated) and not _has_digit(items),
        titled and unbroken and following.number > line.number + 1,
        any(odd),
    )
    return 2 * any(strong) + sum(weak)


def _stands_out(cell: str, items: Sequence[Line], column: int) -> bool:
    """Whether it has a capital above a column with few, or is a word above numbers or emoji."""
    others = [item.cell(column) for item in items if item.cell(column)]
    if cell[:1].isupper():
        return 4 * sum(other[0].isupper() for other in others) < len(others)
    return cell.isalpha() and len(others) > 2 and not any(other[0].isalpha() for other in others)


def _has_digit(lines: Sequence[Line]) -> bool:
    return any(re.search(r"\d", line.text) for line in lines)


def _is_typed_as_title(line: Line) -> bool:
    """Whether it has words and a capital. A lone "dog" or "7 × 8" is more likely half a pair."""
    return bool(_words(line.text)) and not line.text.islower()


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]{2,}", text.lower())


def _has_marker(line: Line) -> bool:
    first, *rest = line.filled
    return starts_with_marker(first) or bool(rest and re.fullmatch(MARKER, first))


def _is_numbered(lines: Sequence[Line]) -> bool:
    """Whether every line starts with a bullet, or with the next number."""
    markers = [_prefix(line.filled[0]) for line in lines]
    return all(markers) and _are_markers(markers)


def _starts_at_two(lines: Sequence[Line]) -> bool:
    """Whether the numbers start at 2, as copying from a document often leaves the 1 behind."""
    return bool(re.match(r"\(?(2|b|ii)[.)]", lines[0].filled[0], re.IGNORECASE))


def _marker_and_rest(line: Line, width: int, as_typed: bool) -> tuple[str, Line]:
    """The line's marker, if it may have one, and the line without it."""
    first, *rest = line.filled
    if len(rest) >= width and re.fullmatch(rf"{MARKER}|\d{{1,4}}", first):
        marker, bare = first, rest
    elif not as_typed and (marker := _prefix(first)):
        bare = [first.removeprefix(marker).lstrip(), *rest]
    else:
        return "", line
    if not as_typed:
        bare[0] = re.sub(rf"^(?:{_BOX}|[☐-☒]) (?=.)", "", bare[0])
    return marker, replace(line, cells=tuple(bare))


def _prefix(text: str) -> str:
    match = _PREFIX.match(text)
    if not match or re.match(r"[-*+–—] \d+ ?[-+]", text):  # "- 3 + 5" is a sum
        return ""
    return match[0].rstrip() + " " * (match[0] == "o ")


def _are_markers(markers: Sequence[str]) -> bool:
    """Whether bullets repeat and labels count up, unlike in "▲ triangle" and "J. Smith"."""
    labels = [m for m in markers if re.search(r"\d|[a-zA-Z][.)]", m)]
    bullets = {m for m in markers if m not in labels and m not in _PLAIN_BULLETS}
    if len(markers) < 3 or 2 * len(bullets) > len(markers) or set(markers) == {"o "}:
        return False
    if len(set(markers)) == 1 and labels:
        return False
    seen: set[tuple[str, int]] = set()
    for label in labels:
        readings = set(_label_positions(label))
        if seen:
            readings = {(style, n) for style, n in readings if n == 1 or (style, n - 1) in seen}
        elif re.fullmatch(_OUTLINE, label) and not label.endswith((".", ".1")):
            return False
        if not readings:
            return False
        seen |= readings
    # "1.1 kg" above "1.2 kg" has no heading 1 above it.
    return not labels or not all(re.fullmatch(r"\d+\.\d+", label) for label in labels)


def _label_positions(label: str) -> Iterator[tuple[str, int]]:
    """Each way of counting that the label may belong to, with its place in it."""
    *parents, last = re.findall(r"\w+", label.lower())
    if last.isdigit():
        yield ".".join(parents), int(last)
    elif len(set(last)) == 1:
        yield "letters", 26 * (len(last) - 1) + ord(last[0]) - ord("a") + 1
    if last in _ROMAN:
        yield "roman", _ROMAN.index(last)
