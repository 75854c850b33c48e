"""Puts pixels into a reportlab canvas, through its internals.

`drawImage` would compress them in the canvas's own thread, and decode each JPEG just to name it.
"""

from hashlib import sha256
from typing import Any

from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfdoc import PDFImageXObject


def compressed(reader: ImageReader) -> PDFImageXObject:
    """Ready for one document, and named by what it shows. Any thread may do this."""
    image = PDFImageXObject("", reader, mask="auto")
    digest = sha256(f"{image.width} {image.colorSpace}".encode() + image.streamContent)
    if soft_mask := getattr(image, "_smask", None):
        digest.update(soft_mask.streamContent)
    image.name = digest.hexdigest()[:32]
    return image


def draw_image(canvas: Any, image: PDFImageXObject) -> None:
    """In the unit square. Equal images are stored once."""
    if not canvas.hasForm(image.name):
        if soft_mask := getattr(image, "_smask", None):
            image.smask = canvas._doc.Reference(soft_mask)
        canvas._doc.addForm(image.name, image)
    canvas.doForm(image.name)
