"""A game's printed rules, as text for the page."""

from typing import Any

from deckmaker.handouts.rule_sheet import Paragraph, Section
from deckmaker.typeset.prose import styled_text


def described_section(section: Section) -> dict[str, Any]:
    """Each line is a list of texts and their styles, so that the page reads no markup."""
    paragraphs = [block for block in section.blocks if isinstance(block, Paragraph)]
    return {
        "heading": section.heading and styled_text(section.heading.wording, section.heading.blanks),
        "paragraphs": [
            {"line": styled_text(text.wording, text.blanks), "isSmall": text.small_print}
            for text in paragraphs
        ],
    }
