"""What comparing and packing need of a bitmap, kept so that neither has to decode it again."""

import io
import zlib
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from PIL import Image

from deckmaker.drawing.graphics import Art, Raster
from deckmaker.drawing.pixels import on_white, pixel_size, rasterise

_THUMBNAIL_SIDE = 96


@dataclass(frozen=True)
class _Digest:
    thumbnail: Image.Image
    deflated_alpha: bytes


_digests: WeakKeyDictionary[Raster, _Digest] = WeakKeyDictionary()


def digested(png: Raster, pixels: Image.Image) -> Raster:
    """The same artwork, from one who has its pixels at hand. This changes no result."""
    _digests[png] = _digest(png, pixels)
    return png


def thumbnail(art: Art) -> Image.Image:
    """As it looks on paper, in RGB."""
    if isinstance(art, Raster) and art.kind == "png":
        return _digest_of(art).thumbnail
    return on_white(rasterise(art, _THUMBNAIL_SIDE))


def alpha_of(art: Raster) -> Image.Image:
    alpha = zlib.decompress(_digest_of(art).deflated_alpha)
    return Image.frombytes("L", (art.width, art.height), alpha)


def _digest_of(art: Raster) -> _Digest:
    return _digests.get(art) or _digests.setdefault(
        art, _digest(art, Image.open(io.BytesIO(art.data)))
    )


def _digest(art: Raster, pixels: Image.Image) -> _Digest:
    pixels = pixels if pixels.mode == "RGBA" else pixels.convert("RGBA")
    size = pixel_size(art, _THUMBNAIL_SIDE)
    small = on_white(pixels).resize(size, Image.Resampling.BILINEAR, reducing_gap=2)
    return _Digest(small, zlib.compress(pixels.getchannel("A").tobytes(), 1))
