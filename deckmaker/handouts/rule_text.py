"""A game's rules before they are laid out, on cards or on a sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from deckmaker.typeset.boxes import Box
from deckmaker.wording import Wording, inflected, with_numerals

HIGHLIGHT = "#ffd95a"
"""Behind whatever an illustration points out. A dark line goes round it, for grey printers."""


@dataclass(frozen=True)
class Paragraph:
    """Wording from templates/, and what fills its blanks."""

    wording: str
    blanks: Mapping[str, object] = field(default_factory=dict)
    small_print: bool = False

    @classmethod
    def of(
        cls, entry: Wording, blanks: Mapping[str, object], *, small_print: bool = False
    ) -> "Paragraph":
        """For wording with numbers in its blanks, which may have plural forms."""
        return cls(inflected(entry, blanks), with_numerals(blanks), small_print)


@dataclass(frozen=True)
class Section:
    heading: Paragraph | None
    blocks: tuple[Paragraph | Box, ...]

    def opened_by(self, figure: Box) -> "Section":
        return Section(self.heading, (figure, *self.blocks))

    def followed_by(self, *blocks: Paragraph | Box) -> "Section":
        return Section(self.heading, (*self.blocks, *blocks))


def section(words: Mapping[str, Any], /, **blanks: object) -> Section:
    """A section from a TOML table with a `heading` and a list of paragraphs, `text`."""
    paragraphs = tuple(Paragraph.of(text, blanks) for text in words.get("text", ()))
    return Section(Paragraph.of(words["heading"], blanks), paragraphs)
