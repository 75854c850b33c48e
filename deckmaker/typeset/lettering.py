"""Sets a line of a user's text, in any script and direction, with emoji as pictures."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

import regex
from bidi import algorithm as bidi

from deckmaker.drawing.geometry import Path, at, joined
from deckmaker.drawing.glyphs import CAP_HEIGHT, SHARE_BEFORE_ANCHOR, Font, house_font, text_width
from deckmaker.drawing.graphics import Graphic, Group, Placed, Shape, Style, Text, Vector, centred
from deckmaker.typeset.fonts import draws, font_for
from deckmaker.typeset.twemoji import emoji_picture, letters, looks_like_emoji

_EMOJI_SIZE, _EMOJI_ADVANCE = 1.0, 1.1
_ONE_GLYPH_EACH = regex.compile(r"[^\p{M}\p{C}]*")
_DIRECTION_CONTROLS = {"BN", "LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


@dataclass(frozen=True)
class Line:
    """Shaped text, in ems from the left end of its baseline."""

    letters: Path
    emoji: tuple[Placed, ...]
    width: float

    def graphics(self, colour: str) -> tuple[Graphic, ...]:
        return (Shape(self.letters, colour), *self.emoji)


def lettered(text: Text) -> Graphic:
    """Any text, ready to draw: as it is if the house font can set it, and else as outlines."""
    if _is_simple(text.text, text.style):
        return text
    line = shaped(text.text, text.style)
    left = text.x - SHARE_BEFORE_ANCHOR[text.anchor] * line.width * text.size
    return Group(line.graphics(text.colour), at(left, text.y, scale=text.size))


def lettered_width(text: str, size: float, style: Style = "regular") -> float:
    if _is_simple(text, style):
        return text_width(text, size, style)
    return shaped(text, style).width * size


@lru_cache(maxsize=4096)
def _is_simple(text: str, style: Style) -> bool:
    plain = _ONE_GLYPH_EACH.fullmatch(text) and not looks_like_emoji(text)
    return bool(plain) and draws(house_font(style), text)


@lru_cache(maxsize=1024)
def shaped(text: str, style: Style, preferred: Font | None = None) -> Line:
    paths, emoji, x = [], [], 0.0
    for (backwards, source), run in groupby(_visual_order(text, style, preferred), lambda e: e[:2]):
        run_letters = [letter for *_, letter in run]
        if isinstance(source, Font):
            logical = "".join(reversed(run_letters) if backwards else run_letters)
            glyphs = source.shape(logical, backwards=backwards)
            paths.append(source.outlines(glyphs).transformed(at(x, 0)))
            x += source.width(glyphs)
            continue
        for _ in run_letters:
            emoji.append(centred(source, at(x + _EMOJI_ADVANCE / 2, -CAP_HEIGHT / 2), _EMOJI_SIZE))
            x += _EMOJI_ADVANCE
    return Line(joined(paths), tuple(emoji), x)


def _visual_order(
    text: str, style: Style, preferred: Font | None
) -> list[tuple[bool, Font | Vector, str]]:
    """Letters from left to right, each with whether it reads backwards and what draws it."""
    visible = [
        letter
        for letter in letters(regex.sub(r"[\s\p{Cc}]", " ", text))
        if unicodedata.bidirectional(letter[0]) not in _DIRECTION_CONTROLS
    ]
    sources = [_source(letter, style, preferred) for letter in visible]
    # The algorithm sees a letter's first character, so that accents and joiners travel with it.
    bases = "".join(c[0] if unicodedata.bidirectional(c[0]) else "*" for c in visible)
    storage = bidi.get_empty_storage()
    storage["base_level"] = bidi.get_base_level(bases)
    storage["base_dir"] = "LR"[storage["base_level"]]
    bidi.get_embedding_levels(bases, storage)
    for index, entry in enumerate(storage["chars"]):
        entry["index"] = index
    bidi.explicit_embed_and_overrides(storage)
    bidi.resolve_weak_types(storage)
    bidi.resolve_neutral_types(storage, False)
    bidi.resolve_implicit_levels(storage, False)
    bidi.reorder_resolved_levels(storage, False)
    return [
        (e["level"] % 2 == 1, sources[e["index"]], visible[e["index"]]) for e in storage["chars"]
    ]


def _source(letter: str, style: Style, preferred: Font | None) -> Font | Vector:
    if looks_like_emoji(letter) or not draws(house_font(style), letter):
        picture = emoji_picture(letter)
        if picture:
            return picture
    return font_for(letter, style, preferred)
