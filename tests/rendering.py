"""Artwork as pixels, by way of a PDF. That is how it prints, and it is far quicker than resvg."""

import numpy as np
import pypdfium2

from deckmaker.drawing.geometry import at
from deckmaker.drawing.graphics import Group, Page
from deckmaker.writers.pdf import to_pdf
from tests.reading import MM, as_array


def rendered(graphics, width, height, per_mm):
    """RGBA pixels of a clear page of that size, whose middle is the graphics' origin."""
    page = Page(width, height, (Group(tuple(graphics), at(width / 2, height / 2)),))
    with pypdfium2.PdfDocument(to_pdf([page], "")) as document:
        bitmap = document[0].render(scale=per_mm / MM * (1 - 1e-6), fill_color=(0, 0, 0, 0))
        return as_array(bitmap.to_pil(), np.int16)
