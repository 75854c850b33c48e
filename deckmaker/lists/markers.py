"""Removes the numbers, letters, bullets and check boxes in front of a list's items."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from deckmaker.lists.table import Line, Table, quoted, usual_width
from deckmaker.messages import mention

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


def starts_with_marker(text: str) -> bool:
    return bool(_PREFIX.match(" ".join(text.split())))


def has_marker(line: Line) -> bool:
    first, *rest = line.filled
    return starts_with_marker(first) or bool(rest and re.fullmatch(MARKER, first))


def is_numbered(lines: Sequence[Line]) -> bool:
    """Whether every line starts with a bullet, or with the next number."""
    markers = [_prefix(line.filled[0]) for line in lines]
    return all(markers) and _are_markers(markers)


def starts_at_two(lines: Sequence[Line]) -> bool:
    """A selection in a document often leaves the first item's own number behind."""
    return bool(re.match(r"\(?(2|b|ii)[.)]", lines[0].filled[0], re.IGNORECASE))


def without_markers(table: Table, width: int, as_typed: bool) -> Table:
    """The table without a spare column of markers or, unless `as_typed`, those in its items."""
    lines = table.lines
    # In a text file, "1,5" above "2,25" may as well be two decimals.
    decimals = table.unit == "line" and all("".join(line.cells).isdigit() for line in lines)
    # Where markers have a column, a line that has lost a cell must not fill up with its marker.
    fewest = 1 if usual_width(lines) > width else width
    split = [_split(line, fewest, as_typed) for line in lines]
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
        note += f" To keep every item exactly as typed, give {mention('header', 'no')}."
    if unmarked := [line for marker, line in split if not marker]:
        note += f" With no such mark, but kept: {table.cite(unmarked)}."
    return replace(table, lines=tuple(line for _, line in split)).noting(note)


def _split(line: Line, width: int, as_typed: bool) -> tuple[str, Line]:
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
    """Bullets repeat and labels count up, unlike "▲ triangle", "o gato" and "J. Smith"."""
    labels = [m for m in markers if re.search(r"\d|[a-zA-Z][.)]", m)]
    bullets = {m for m in markers if m not in labels and m not in _PLAIN_BULLETS}
    if len(markers) < 3 or 2 * len(bullets) > len(markers) or set(markers) == {"o "}:
        return False
    if len(set(markers)) == 1 and labels:
        return False
    seen: set[tuple[str, int]] = set()
    for label in labels:
        readings = set(_readings(label))
        if seen:
            readings = {(style, n) for style, n in readings if n == 1 or (style, n - 1) in seen}
        elif re.fullmatch(_OUTLINE, label) and not label.endswith((".", ".1")):
            return False
        if not readings:
            return False
        seen |= readings
    # "1.1 kg" above "1.2 kg" has no heading 1 above it.
    return not labels or not all(re.fullmatch(r"\d+\.\d+", label) for label in labels)


def _readings(label: str) -> Iterator[tuple[str, int]]:
    """Each way of counting that the label may belong to, with its place in it."""
    *parents, last = re.findall(r"\w+", label.lower())
    if last.isdigit():
        yield ".".join(parents), int(last)
    elif len(set(last)) == 1:
        yield "letters", 26 * (len(last) - 1) + ord(last[0]) - ord("a") + 1
    if last in _ROMAN:
        yield "roman", _ROMAN.index(last)
