"""Cards as figures on a page."""

from deckmaker.cards.faces import Face
from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.geometry import at
from deckmaker.drawing.graphics import WHITE, Group, Shape
from deckmaker.typeset.boxes import QUIET, Box


def card_box(face: Face, shape: CardShape, longer_side: float) -> Box:
    """A card in miniature, with its edge."""
    scale = longer_side / max(shape.width, shape.height)
    edge = Shape(shape.outline, WHITE, QUIET, 0.2 / scale)
    width, height = scale * shape.width, scale * shape.height
    return Box(width, height, (Group((edge, *face), at(width / 2, height / 2, scale=scale)),))
