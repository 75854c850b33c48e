"""Pixels become artwork: a photo in a frame, or a thing cut out along its own outline."""

import io
from dataclasses import dataclass
from typing import Literal

from PIL import Image

from deckmaker.drawing.geometry import circle, rectangle
from deckmaker.drawing.graphics import Group, Placed, Raster, Sketch
from deckmaker.drawing.pixels import on_white
from deckmaker.items.pictures import content
from deckmaker.items.pictures.decoding import WHOLE, Window, decode, in_pixels, scaled_down
from deckmaker.items.pictures.limits import blank
from deckmaker.items.pictures.line_art import line_art
from deckmaker.items.pictures.picture import Picture, Treatment

_CORNER = 0.1
"""The radius of a photo's corners, as a share of its shorter side."""
_LOOK_CLOSER_BELOW = 0.7
"""A part that has less than this share of the pixels wanted is decoded again, on its own."""


@dataclass(frozen=True)
class _View:
    """The part of a file's picture that is in use."""

    image: Image.Image
    window: Window = WHOLE

    def cropped(self, part: Window) -> "_View":
        left, top, right, bottom = self.window
        xs = [left + share * (right - left) for share in part[::2]]
        ys = [top + share * (bottom - top) for share in part[1::2]]
        image = self.image.crop(in_pixels(part, self.image.size))
        return _View(image, (xs[0], ys[0], min(1, xs[1]), min(1, ys[1])))


def from_bitmap(data: bytes, treatment: Treatment) -> Picture:
    side = treatment.longest_side
    whole = decode(data, side)
    if content.is_blank(whole.image):
        raise blank()

    def lacks_detail(view: _View) -> bool:
        return max(whole.full_size) > side and max(view.image.size) < _LOOK_CLOSER_BELOW * side

    view = _trimmed(_View(whole.image))
    opaque = content.is_opaque(view.image)
    on_paper = opaque and content.stands_on_white(view.image)
    fills_frame = opaque and not on_paper and not content.is_flat(view.image)
    if on_paper:
        view = _trimmed(_View(content.without_white_background(view.image), view.window))
    elif fills_frame and treatment.crop:
        view = view.cropped(_middle_square(view.image))
    image = view.image
    if lacks_detail(view):
        image = decode(data, side, view.window).image
        image = content.without_white_background(image) if on_paper else image
    if fills_frame:
        return Picture(_framed(image, treatment), is_photo=True)
    is_photo = content.is_textured(image)
    is_unchanged = treatment.ink == "colour" and not on_paper and content.is_snug(view.window)
    if whole.is_plain_png and is_unchanged:
        return Picture(Raster(data, "png", *whole.image.size), is_photo)
    return Picture(cut_out(image, treatment, is_photo), is_photo)


def cut_out(image: Image.Image, treatment: Treatment, is_photo: bool) -> Raster:
    if treatment.ink == "outline" and not is_photo:
        image = scaled_down(line_art(image), max(image.size))
    elif treatment.ink != "colour":
        image = image.convert("LA")
    return encoded(image, "png")


def encoded(image: Image.Image, kind: Literal["png", "jpeg"], quality: int = 88) -> Raster:
    options = {"compress_level": 1} if kind == "png" else {"quality": quality}
    image.save(file := io.BytesIO(), kind, **options)
    return Raster(file.getvalue(), kind, *image.size)


def _trimmed(view: _View) -> _View:
    if view.image.mode == "RGB":
        return view
    if not (window := content.inked_window(view.image)):
        raise blank()
    return view.cropped(window)


def _middle_square(image: Image.Image) -> Window:
    across, down = (min(image.size) / side / 2 for side in image.size)
    return 0.5 - across, 0.5 - down, 0.5 + across, 0.5 + down


def _framed(image: Image.Image, treatment: Treatment) -> Sketch:
    shorter = min(image.size)
    if treatment.crop:
        image = image.crop((0, 0, shorter, shorter))  # Rounding may have left a pixel over.
    photo = encoded(on_white(image).convert("RGB" if treatment.ink == "colour" else "L"), "jpeg")
    if treatment.crop == "circle":
        frame = circle(shorter / 2, shorter / 2, shorter / 2)
    else:
        frame = rectangle(0, 0, photo.width, photo.height, _CORNER * shorter)
    return Sketch((Group((Placed(photo),), clip=frame),), photo.width, photo.height)
