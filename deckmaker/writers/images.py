"""Puts pixels into a reportlab canvas, through its internals.

`drawImage` would compress them in the canvas's own thread, and decode each JPEG just to name it.
"""

import io
import zlib
from hashlib import sha256
from typing import Any

from PIL import Image
from reportlab.pdfbase.pdfdoc import PDFImageXObject

_EFFORT = 3
"""zlib's usual 6 takes over twice as long, to make a drawing a quarter smaller."""


def from_jpeg(data: bytes) -> PDFImageXObject:
    """Ready for one document, and named by what it shows. Any thread may do this."""
    image = PDFImageXObject(_name(data))
    image.loadImageFromJPEG(io.BytesIO(data))
    return image


def from_pixels(pixels: Image.Image) -> PDFImageXObject:
    """The same for an RGBA image, which is stored without loss."""
    alpha = pixels.getchannel("A")
    # Viewers blend hidden pixels into the edge, where black ones would leave a dark fringe.
    colours = Image.new("RGB", pixels.size, "white")
    colours.paste(pixels, mask=alpha.point([0] + [255] * 255, "1"))
    image = _deflated(colours, "DeviceRGB")
    image.soft_mask = _deflated(alpha, "DeviceGray")
    image.name = _name(
        f"{image.width} ".encode() + image.streamContent + image.soft_mask.streamContent
    )
    return image


def draw_image(canvas: Any, image: PDFImageXObject) -> None:
    """In the unit square. Equal images are stored once."""
    if not canvas.hasForm(image.name):
        if soft_mask := getattr(image, "soft_mask", None):
            image.smask = canvas._doc.Reference(soft_mask)
        canvas._doc.addForm(image.name, image)
    canvas.doForm(image.name)


def _deflated(pixels: Image.Image, colour_space: str) -> PDFImageXObject:
    image = PDFImageXObject("")
    image.width, image.height = pixels.size
    image.colorSpace, image.bitsPerComponent, image._filters = colour_space, 8, ("FlateDecode",)
    image.streamContent = zlib.compress(pixels.tobytes(), _EFFORT)
    return image


def _name(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]
