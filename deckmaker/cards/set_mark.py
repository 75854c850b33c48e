"""The mark by which the cards of several printed sets are sorted again."""

from deckmaker.cards.faces import Face
from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.geometry import rectangle
from deckmaker.drawing.glyphs import CAP_HEIGHT
from deckmaker.drawing.graphics import WHITE, Shape, Text
from deckmaker.typeset.lettering import lettered, lettered_width
from deckmaker.wording import phrase


def set_mark(copy: int, colour: str, shape: CardShape) -> Face:
    """A tiny label in the clear edge at the foot of the card, so the face stays as it was."""
    text, size, height = phrase("deck", "set_mark", number=copy), 1.75, 1.7
    width, middle = lettered_width(text, size, "bold") + height, shape.height / 2
    while shape.depth((width / 2 - height / 2, middle)) < 1.9:
        middle -= 0.05
    pill = rectangle(-width / 2, middle - height / 2, width, height, height / 2)
    baseline = middle + CAP_HEIGHT * size / 2
    return Shape(pill, colour), lettered(Text(text, 0, baseline, size, "bold", WHITE, "middle"))
