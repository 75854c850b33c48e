"""Undoes what e-mail and word processors do to the lines of a list. Each keeps its number."""

import re
from collections.abc import Sequence

from deckmaker.items.lists.markers import starts_with_marker
from deckmaker.items.lists.table import quoted, tidy

Numbered = tuple[int, str]

WRAPPED_FROM = 60
"""Mail programs wrap at 72 to 78 characters, so a shorter line was ended by its writer."""

_LONE_MARKER = re.compile(r"\s*(?:\d{1,4}[.)]|[-*•·])\s*")
_BOLD = re.compile(r"(?<![\w*])\*\*([^\W\d][^*]*)\*\*(?![\w*])")
_QUANTITY = re.compile(r"-?\d[\d.,/% ]*(?<!\.)(?:\t.*)?")
_QUOTING = re.compile(r"\s*>(?: ?>)*(?!=) ?")


def unquoted(lines: Sequence[str]) -> tuple[list[str], list[str]]:
    """The lines without a reply's ">", a signature or Markdown's bold, and notes on that."""
    lines, notes = list(lines), []
    marked = [_QUOTING.sub("", line, 1) for line in lines if _QUOTING.match(line)]
    compares = all(_QUANTITY.fullmatch(rest) for rest in marked if rest)  # "> 5", not "> 5."
    if 2 * len(marked) > sum(bool(line.strip()) for line in lines) and not compares:
        lines = [_QUOTING.sub("", line, 1) if _QUOTING.match(line) else line for line in lines]
        notes.append('the ">" in front of quoted lines was left out.')
    if "-- " in lines[3:]:
        lines = lines[: lines.index("-- ", 3)]
        notes.append(f"the signature from line {len(lines) + 1} on was left out.")
    if sum(bool(_BOLD.search(line)) for line in lines) > 1:
        lines = [_BOLD.sub(r"\1", line) for line in lines]
        notes.append('the "**" around bold words was left out.')
    return lines, notes


def unwrapped(lines: Sequence[str]) -> tuple[list[Numbered], list[str]]:
    """The filled lines, with an item that runs on made one line, and a note if any was."""
    filled = [(n, part) for n, line in enumerate(lines, 1) for part in line.split("\v")]
    filled = [(number, text) for number, text in filled if text.strip()]
    filled = _with_lone_markers_joined(filled)
    is_marked = sum(starts_with_marker(text) for _, text in filled) >= 3
    whole: list[Numbered] = []
    joined = []
    for (last, above), (number, text) in zip([(-1, ""), *filled], filled, strict=False):
        if starts_with_marker(text) or not whole:
            runs_on = False
        elif is_marked and starts_with_marker(whole[-1][1]):
            hangs = _indent(text) > _indent(whole[-1][1]) or len(above) >= WRAPPED_FROM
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


def _with_lone_markers_joined(lines: list[Numbered]) -> list[Numbered]:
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
