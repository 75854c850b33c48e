"""Scales pictures down, and never up."""

import math

from PIL import Image

from deckmaker.parallel import in_parallel

_MANY_PIXELS = 2_500_000
_BAND_ROWS = 200


def scaled_down(image: Image.Image, longest_side: int) -> Image.Image:
    scale = longest_side / max(image.size)
    if scale >= 1:
        return image
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    if image.mode == "RGB" and math.prod(size) > _MANY_PIXELS and scale > 0.5:
        return _scaled_in_bands(image, size)
    return image.resize(size, Image.Resampling.BICUBIC, reducing_gap=2)


def _scaled_in_bands(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Two threads share one large picture, as two such pictures would take too much memory."""
    (width, height), scaled = size, Image.new("RGB", size)

    def band(top: int) -> Image.Image:
        rows, step = min(_BAND_ROWS, height - top), image.height / height
        box = 0, top * step, image.width, min((top + rows) * step, image.height)
        return image.resize((width, rows), Image.Resampling.HAMMING, box)

    with in_parallel(band, tops := range(0, height, _BAND_ROWS)) as bands:
        for top, part in zip(tops, bands, strict=True):
            scaled.paste(part, (0, top))
    return scaled


def quickly_scaled(image: Image.Image, longest_side: int) -> Image.Image:
    """As sharp as `scaled_down` in half the time, and a little less smooth."""
    scale = min(1, longest_side / max(image.size))
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    return image.resize(size, Image.Resampling.HAMMING, reducing_gap=1)
