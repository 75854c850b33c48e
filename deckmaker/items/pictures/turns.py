"""Gives finished artwork its quarter turns. Vectors stay vectors."""

import io
from dataclasses import replace

from PIL import Image

from deckmaker.drawing.geometry import Matrix
from deckmaker.drawing.graphics import Art, Placed, Raster, Sketch, Vector
from deckmaker.items.pictures.bitmaps import encoded
from deckmaker.items.pictures.picture import Picture


def turned(picture: Picture, turns: int) -> Picture:
    """Clockwise."""
    if not turns:
        return picture
    matrix, width, height = Matrix(), picture.art.width, picture.art.height
    for _ in range(turns):
        matrix, width, height = Matrix(0, 1, -1, 0, height, 0) @ matrix, height, width
    art: Art = picture.art
    if isinstance(art, Raster) and art.kind == "png":
        art = encoded(Image.open(io.BytesIO(art.data)).rotate(-90 * turns, expand=True), "png")
    elif isinstance(art, Vector):
        # Placed in a sketch, it would lose its text when it is drawn as pixels.
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}">'
            f'<g transform="matrix{tuple(matrix)}">{art.svg}</g></svg>'
        )
        art = replace(art, svg=svg, width=width, height=height)
    else:
        art = Sketch((Placed(art, matrix),), width, height)
    return replace(picture, art=art, frame=picture.frame and picture.frame.transformed(matrix))
