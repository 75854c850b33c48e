"""Pictures in the studio's answers."""

import base64
import io

from flask import Response

from deckmaker.drawing.graphics import Art
from deckmaker.drawing.pixels import rasterise


def image_response(content: bytes | str, kind: str) -> Response:
    """For an address that always gives the same picture, so that the browser may keep it."""
    headers = {"Cache-Control": "private, max-age=86400"}
    return Response(content, mimetype=f"image/{kind}", headers=headers)


def data_address(content: bytes, kind: str) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def png_of(art: Art, longer_side: int, compress_level: int = 6) -> bytes:
    rasterise(art, longer_side).save(png := io.BytesIO(), "png", compress_level=compress_level)
    return png.getvalue()
