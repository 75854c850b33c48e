"""Sets a line of a user's text, in any script and direction, with emoji as pictures.

Direction follows the Unicode bidirectional algorithm (UAX 9). A character's level is odd if it
reads from right to left. Levels are found for a paragraph, and each line is ordered by its share.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import accumulate, groupby
from operator import itemgetter
from typing import Any
from unicodedata import bidirectional, category

import regex

from deckmaker.drawing.geometry import Path, at, joined
from deckmaker.drawing.glyphs import (
    CAP_HEIGHT,
    SHARE_BEFORE_ANCHOR,
    Font,
    Glyph,
    house_font,
    placed_glyphs,
    text_width,
)
from deckmaker.drawing.graphics import Graphic, Group, Placed, Shape, Style, Text, Vector, centred
from deckmaker.typeset.fonts import Family, draws, font_for
from deckmaker.typeset.han import han_script
from deckmaker.typeset.kept_fonts import lettering_cache, note_run
from deckmaker.typeset.twemoji import emoji_picture, letters, looks_like_emoji

Levels = tuple[int, ...]

_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_ISOLATE = regex.compile("\u2068([^\u2068\u2069]*)\u2069")
_CONTROLS = {"", "B", "S", "BN", "LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_STRONG_DIRECTIONS = {"L": "L", "R": "R", "EN": "R", "AN": "R"}

_EMOJI_SIZE, _EMOJI_ADVANCE = 1.0, 1.1
_ONE_GLYPH_EACH = regex.compile(r"[^\p{M}\p{C}]*")
_BLANK = regex.compile(r"[\s\p{Cc}]")
_UNSEEN = regex.compile(r"[\p{Bidi_Control}\p{Bidi_Class=BN}]")


@dataclass(frozen=True, eq=False)
class Line:
    """Shaped text, in ems from the left end of its baseline."""

    glyphs: tuple[Glyph, ...]
    emoji: tuple[Placed, ...]
    width: float

    @cached_property
    def letters(self) -> Path:
        return joined(glyph.outline for glyph in self.glyphs)

    def graphics(self, colour: str) -> tuple[Graphic, ...]:
        return (Shape(self.letters, colour), *self.emoji)


def lettered(text: Text, level: int | None = None, font: Font | None = None) -> Graphic:
    """Any text, ready to draw: as it is if the house font can set it, and else as outlines.

    `level` gives the direction of a stretch that was cut from a paragraph.
    """
    if not font and _is_simple(text.text, text.style, level):
        return text
    line = shaped(text.text, text.style, font, _uniform_levels(level, text.text))
    if isinstance(font, Family):  # It sets whole paragraphs, which as outlines would be large.
        graphics: tuple[Graphic, ...] = (*placed_glyphs(line.glyphs, text.colour), *line.emoji)
    else:
        graphics = line.graphics(text.colour)
    left = text.x - SHARE_BEFORE_ANCHOR[text.anchor] * line.width * text.size
    return Group(graphics, at(left, text.y, scale=text.size))


def lettered_width(
    text: str,
    size: float,
    style: Style = "regular",
    level: int | None = None,
    font: Font | None = None,
) -> float:
    if not font and _is_simple(text, style, level):
        return text_width(text, size, style)
    return shaped(text, style, font, _uniform_levels(level, text)).width * size


@lettering_cache(maxsize=2048)
def shaped(
    text: str, style: Style, preferred: Font | None = None, levels: Levels | None = None
) -> Line:
    """Shapes one line. If it is part of a paragraph, `levels` are those that it has there."""
    placed, emoji, x = list[Glyph](), [], 0.0
    for source, run, level in _runs(text, style, preferred, levels):
        if isinstance(source, Font):
            glyphs = source.shape(run, backwards=level % 2 == 1)
            placed += source.in_line(glyphs, x)
            x += source.width(glyphs)
        else:
            emoji.append(centred(source, at(x + _EMOJI_ADVANCE / 2, -CAP_HEIGHT / 2), _EMOJI_SIZE))
            x += _EMOJI_ADVANCE
    return Line(tuple(placed), tuple(emoji), x)


def isolated(text: str) -> str:
    """A user's text, marked so that it cannot reorder the sentence that it is put into."""
    return f"\u2068{text}\u2069" if _RIGHT_TO_LEFT.search(text) else text


def base_level(text: str) -> int:
    """1 if the first letter that has a direction reads from right to left, and else 0."""
    kinds = (kind for kind in map(bidirectional, text) if kind in ("L", "R", "AL"))
    return int(next(kinds, "L") != "L")


def levels_of(text: str, base: int | None = None) -> Levels:
    """A level for each character of a paragraph. Embedding and override controls are ignored."""
    if not base and not _RIGHT_TO_LEFT.search(text):
        return (0,) * len(text)
    levels = list(_plain_levels(_ISOLATE.sub(lambda match: "*" * len(match[0]), text), base))
    for match in _ISOLATE.finditer(text):
        inner = _plain_levels(match[0], None)
        levels[match.start() : match.end()] = (level + 2 for level in inner)
    return tuple(levels)


def visual_order(levels: Sequence[int]) -> list[int]:
    """The indices of a line's parts from left to right.

    >>> visual_order([0, 1, 2, 2, 1])
    [0, 4, 2, 3, 1]
    """
    order = list(range(len(levels)))
    for level in range(max(levels, default=0), 0, -1):
        runs = groupby(order, lambda index: levels[index] >= level)  # noqa: B023
        order = [index for turned, run in runs for index in list(run)[:: -1 if turned else 1]]
    return order


@lru_cache(maxsize=2048)
def _is_simple(text: str, style: Style, level: int | None) -> bool:
    if (level and level % 2) or looks_like_emoji(text):
        return False
    return bool(_ONE_GLYPH_EACH.fullmatch(text)) and draws(house_font(style), text)


def _uniform_levels(level: int | None, text: str) -> Levels | None:
    return None if level is None else (level,) * len(text)


def _runs(
    text: str, style: Style, preferred: Font | None, levels: Levels | None
) -> list[tuple[Font | Vector, str, int]]:
    """From left to right: a font or one emoji, what it draws, and at which level."""
    text = _BLANK.sub(" ", text)
    levels = levels or levels_of(text)
    source_of, spelt = _sources(style, preferred, han_script(text)), letters(text)
    level_of = map(levels.__getitem__, accumulate(map(len, spelt), initial=0))
    visible = filter(itemgetter(1), zip(spelt, map(source_of, spelt), level_of, strict=False))
    runs: list[tuple[Font | Vector, str, int]] = []
    for (source, level), group in groupby(visible, itemgetter(1, 2)):
        run = [letter for letter, _, _ in group]
        if isinstance(source, Font):
            run = ["".join(run)]
            note_run(source.path, source.face, run[0], level % 2 == 1)
        runs += ((source, stretch, level) for stretch in run)
    return [runs[n] for n in visual_order([level for _, _, level in runs])]


@lettering_cache(maxsize=32)
def _sources(
    style: Style, preferred: Font | None, _script: str
) -> Callable[[str], Font | Vector | None]:
    """Gives what draws a letter, and remembers it, as a deck has few different ones."""
    return lru_cache(maxsize=512)(partial(_font_or_emoji, style, preferred))


def _font_or_emoji(style: Style, preferred: Font | None, letter: str) -> Font | Vector | None:
    if _UNSEEN.match(letter):
        return None
    if looks_like_emoji(letter) or not draws(house_font(style), letter):
        picture = emoji_picture(letter)
        if picture:
            return picture
    return font_for(letter, style, preferred)


def _plain_levels(text: str, base: int | None) -> Levels:
    from bidi import algorithm as bidi

    base = base_level(text) if base is None else base
    # The algorithm sees a letter's first character, so that accents and joiners travel with it.
    clusters = letters(text)
    firsts = "".join("*" if bidirectional(c[0]) in _CONTROLS else c[0] for c in clusters)
    storage = bidi.get_empty_storage() | {"base_level": base, "base_dir": "LR"[base]}
    bidi.get_embedding_levels(firsts, storage)
    bidi.explicit_embed_and_overrides(storage)
    bidi.resolve_weak_types(storage)
    _resolve_brackets(storage["chars"], firsts, storage["base_dir"])
    bidi.resolve_neutral_types(storage, False)
    bidi.resolve_implicit_levels(storage, False)
    resolved = zip(storage["chars"], clusters, strict=True)
    return tuple(entry["level"] for entry, cluster in resolved for _ in cluster)


def _resolve_brackets(entries: list[dict[str, Any]], text: str, base: str) -> None:
    """Give both brackets of a pair one direction: rule N0, which `bidi.algorithm` lacks."""

    def sides(stretch: list[dict[str, Any]]) -> list[str]:
        return [
            _STRONG_DIRECTIONS[entry["type"]]
            for entry in stretch
            if entry["type"] in _STRONG_DIRECTIONS
        ]

    for opening, closing in sorted(_bracket_pairs(text)):
        if inside := sides(entries[opening + 1 : closing]):
            before = [base, *sides(entries[:opening])][-1]
            entries[opening]["type"] = entries[closing]["type"] = base if base in inside else before


def _bracket_pairs(text: str) -> Iterator[tuple[int, int]]:
    from bidi.mirror import MIRRORED

    unclosed: list[tuple[str, int]] = []
    for index, character in enumerate(text):
        if category(character) == "Ps" and character in MIRRORED:
            unclosed.append((MIRRORED[character], index))
        elif any(closer == character for closer, _ in unclosed):
            closer, opening = unclosed.pop()
            while closer != character:
                closer, opening = unclosed.pop()
            yield opening, index
