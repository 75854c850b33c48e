"""A card on a page of its own."""

from deckmaker.drawing.geometry import at
from deckmaker.drawing.items import WHITE, Group, Page, Shape
from deckmaker.layout.faces import Face
from deckmaker.layout.shapes import CardShape


def trimmed(face: Face, shape: CardShape) -> Page:
    """The card as cut out: white inside, and nothing outside."""
    card = Group((Shape(shape.outline, WHITE), *face), at(shape.width / 2, shape.height / 2))
    return Page(shape.width, shape.height, (card,))
