"""A card on a page of its own."""

from deckmaker.cards.shapes import CardShape, Face
from deckmaker.drawing.geometry import at, rectangle
from deckmaker.drawing.graphics import WHITE, Group, Page, Shape
from deckmaker.sheets.pieces import Sheet, Stack


def card_page(face: Face, shape: CardShape, bleed: float | None = None) -> Page:
    """The card as cut out, with nothing outside it; or, with a bleed, filling the whole page."""
    width, height = (side + 2 * (bleed or 0) for side in (shape.width, shape.height))
    edge = shape.outline if bleed is None else rectangle(-width / 2, -height / 2, width, height)
    card = Group((Shape(edge, WHITE), Group(face, clip=edge)), at(width / 2, height / 2))
    return Page(width, height, (card,), bleed)


def card_pages(stack: Stack) -> dict[str, Page]:
    """A page for each card and each different back, by name."""
    faces = {piece.name: piece.front for piece in stack.pieces} | stack.backs
    return {name: card_page(face, stack.shape, stack.bleed or None) for name, face in faces.items()}


def one_card_a_page(stack: Stack) -> list[Sheet]:
    """For a print shop: each front and then its back, with bleed and no marks."""
    faces = [
        face
        for piece in stack.pieces
        for face in (piece.front, *([stack.backs[piece.back]] if piece.back else []))
    ]
    return [Sheet(card_page(face, stack.shape, stack.bleed)) for face in faces]
