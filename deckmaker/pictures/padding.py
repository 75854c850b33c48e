"""Fills the part of a frame that lies outside its photo with a blur of the photo's edges."""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageFilter

from deckmaker.drawing.graphics import Raster
from deckmaker.drawing.pixels import pixels_of
from deckmaker.pictures.decoding import PixelSize, Window, in_pixels

_BLUR_SIDE, _BLUR_RADIUS = 40, 2.5
"""In pixels of a small copy, which is quick to blur."""


def padded(photo: Raster, reach: Window) -> Raster:
    """The square that reaches so far, in shares of a picture. `photo` is what lies in both."""
    corner, span = reach[:2] * 2, np.tile(np.subtract(reach[2:], reach[:2]), 2)
    place = ((np.clip(reach, 0, 1) - corner) / span).clip(0, 1).tolist()
    side = round(photo.width / (place[2] - place[0]))
    return Raster(_Padded(photo, tuple(place)), "jpeg", side, side)


@dataclass(frozen=True)
class _Padded:
    photo: Raster
    place: Window

    def pixels(self, size: PixelSize) -> Image.Image:
        left, top, right, bottom = in_pixels(self.place, size)
        inner = right - left, bottom - top
        photo = pixels_of(self.photo, max(inner)).resize(inner, Image.Resampling.BICUBIC)
        image = self._blur(photo).resize(size, Image.Resampling.BILINEAR)
        image.paste(photo, (left, top))
        return image

    def _blur(self, photo: Image.Image) -> Image.Image:
        left, top, right, bottom = in_pixels(self.place, (_BLUR_SIDE, _BLUR_SIDE))
        small = np.asarray(photo.resize((right - left, bottom - top), Image.Resampling.BOX))
        margins = (top, _BLUR_SIDE - bottom), (left, _BLUR_SIDE - right), (0, 0)
        spread = Image.fromarray(np.pad(small, margins[: small.ndim], "edge"))
        return spread.filter(ImageFilter.GaussianBlur(_BLUR_RADIUS))

    def alpha(self, size: PixelSize) -> Image.Image:
        return Image.new("L", size, 255)

    def __len__(self) -> int:
        return len(self.photo.source)
