"""Turns a photo into artwork: a sticker, or a picture in a frame."""

import io
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from deckmaker.drawing.geometry import Path, at, rectangle
from deckmaker.drawing.graphics import Art, Placed, Raster, Shape, Sketch, framed
from deckmaker.drawing.pixels import encoded, on_white, pixels_of, thumbnail, with_cached_pixels
from deckmaker.parallel import cached_property
from deckmaker.pictures import Picture, Remark, Treatment, cache, content, masks
from deckmaker.pictures.adjustment import Adjustment, CutOut
from deckmaker.pictures.decoding import (
    WHOLE,
    PixelSize,
    Window,
    decode,
    in_pixels,
    part_of,
    turned_image,
    within,
)
from deckmaker.pictures.framing import (
    Scene,
    choose_framing,
    head_and_shoulders,
    needs_mask,
    outline,
    to_keep_in_view,
    turned_window,
)
from deckmaker.pictures.model import SIDE
from deckmaker.pictures.padding import padded
from deckmaker.pictures.reduced import ENCODER, Bitmap

_NO_SUBJECT = Remark("Kept whole, as no subject was found", "Draw an outline around it.")

SHARP_ENOUGH = 0.45
"""The longest side is a whole card's, and a symbol seldom spans more than this share of it."""
_HAIRLINE = 0.007
"""As a share of the longer side: 0.14 mm on a symbol of 20 mm."""
_HAIRLINE_COLOUR = "#555555"
_EDGE, _LEVELS = 128, 32
"""In a picture of depths, the level of a sticker's edge, and the levels in a pixel's depth."""
SIX_BITS = [level & 252 | level >> 6 for level in range(256)] * 3 + [*range(256)]
"""For RGBA. A photo's last two bits of colour are grain, and a third of its size as a PNG."""
_VERDICTS = "unclear", "clear"
_MOST_REMEMBERED = 133
"""The photos of the largest deck, whose masks each preview would otherwise decode again."""


@dataclass(frozen=True)
class Stencil:
    """A sticker's shape, which is sharp at any size."""

    png: bytes = field(repr=False)
    """Of how deep each pixel of the whole photo lies in the sticker."""
    window: Window
    depths: Image.Image = field(compare=False)
    """Those within the window."""

    def alpha(self, size: PixelSize) -> Image.Image:
        slope = size[0] / self.depths.width / _LEVELS / 1.5
        alphas = 255 * ((np.arange(1, 255) - _EDGE) * slope + 0.5).clip(0, 1)
        table = [0, *alphas.round().astype(int).tolist(), 255]
        return self.depths.resize(size, Image.Resampling.BILINEAR).point(table)


@dataclass(frozen=True)
class Part:
    """The part of a photo that prints. As a `Source`, it is decoded only when it is shown."""

    bitmap: Bitmap
    window: Window
    turns: int
    is_grey: bool
    stencil: Stencil | None

    def pixels(self, size: PixelSize) -> Image.Image:
        return self.finished(self.bitmap.part(self.window, _turned_size(size, self.turns)))

    def alpha(self, size: PixelSize) -> Image.Image:
        if not self.stencil:
            return Image.new("L", size, 255)
        return turned_image(self.stencil.alpha(_turned_size(size, self.turns)), self.turns)

    def finished(self, photo: Image.Image) -> Image.Image:
        """Makes it of those RGB pixels of its window."""
        photo = turned_image(photo.convert("L") if self.is_grey else photo, self.turns)
        if not self.stencil:
            return photo
        # What was cut away must not travel on, hidden, in the files.
        alpha, cut = self.alpha(photo.size), Image.new("RGB", photo.size, "white")
        cut.paste(photo, mask=alpha.point([0] + [255] * 255, "1"))
        cut.putalpha(alpha)
        return cut

    def __len__(self) -> int:
        return len(self.bitmap.copy)


@dataclass(frozen=True)
class Photo:
    """A photo, and all that decides how it prints."""

    bitmap: Bitmap
    treatment: Treatment
    adjustment: Adjustment
    saved_mask: bytes | None
    sharp: Callable[[Window], Image.Image]
    """Decodes a window of it, with the pixels that the treatment needs."""
    full_side: int
    image: Image.Image | None = None
    """Its pixels in the `window`. Without them, it is made from its reduced copy when shown."""
    window: Window = WHOLE

    def picture(self) -> Picture:
        """As the crop and the adjustment ask."""
        if self.adjustment.asks_for_sticker:
            return self._chosen_sticker()
        sticker = self.clear_sticker()
        return self.with_mask(sticker) if sticker else self.framed(self._keeps_background)

    def framed(self, has_edge: bool) -> Picture:
        turns, treatment, scene = self.adjustment.turns, self.treatment, self.scene
        framing = choose_framing(scene, treatment.crop, self.adjustment, treatment.shoulders)
        frame = framing.frame
        window = turned_window(frame.window(scene.size), -turns)
        photo = self._raster(window, is_square=frame.width == frame.height and not frame.is_padded)
        window = within(self.window, window)
        if frame.is_padded:
            reach = frame.reach(scene.size)
            photo, window = padded(photo, reach), turned_window(reach, -turns)
        picture = in_frame(photo, frame.shape, has_edge)
        picture = self.with_mask(picture) if self._needs_mask else picture
        if treatment.will_be_clipped:
            picture = replace(picture, faces=to_keep_in_view(scene, frame))
        return replace(picture, notes=framing.notes, framing=framing.adjustment, window=window)

    def with_mask(self, picture: Picture) -> Picture:
        """Records the mask that was consulted, or that there was none."""
        if not self._mask:
            return replace(picture, lacks_mask=True)
        if self.saved_mask and not self._mask.getbbox():  # It only says to keep the photo whole.
            return picture
        # With the verdict, a project prints the same stickers anywhere, and seeks no faces.
        verdict = {self._verdict_key: _VERDICTS[self._is_clear]} if self._may_be_sticker else {}
        return replace(picture, mask=self.saved_mask or _kept_png(self._mask, verdict))

    @cached_property
    def scene(self) -> Scene:
        turns, mask = self.adjustment.turns, self._mask if self._needs_mask else None
        mask = mask and turned_image(part_of(mask, self.window), turns)
        size = self.image.size if self.image else self.bitmap.size
        whole = max(size[0] / _share(self.window, 0), size[1] / _share(self.window, 1))
        guessed = self.image if self.adjustment.is_guessed else None
        return Scene(
            _turned_size(size, turns),
            self.full_side / whole,
            mask,
            self.face_search(turns),
            guessed and turned_image(guessed, turns),
        )

    def face_search(self, turns: int) -> Callable[[], tuple[Window, ...]]:
        """A guessed frame is worked out again, from the very pixels that first made it."""
        if self.image and (self.adjustment.is_guessed or self.window != WHOLE):
            return partial(masks.faces_among, turned_image(self.image, turns))
        return partial(masks.faces_in, self.bitmap, turns)

    @cached_property
    def _mask(self) -> Image.Image | None:
        if self.saved_mask:
            return _mask_in(self.saved_mask)
        if not self.treatment.waits_for_model:
            return masks.known_mask(self.bitmap.copy)
        return masks.subject_mask(self.bitmap.copy, self.treatment.model)

    @property
    def _keeps_background(self) -> bool:
        return self.treatment.background == "keep"

    @property
    def _needs_mask(self) -> bool:
        crop, adjustment = self.treatment.crop, self.adjustment
        is_auto = crop == "auto" and not (adjustment.sets_frame or self._keeps_background)
        is_framed = self.treatment.will_be_clipped or needs_mask(crop, adjustment)
        return is_auto or adjustment.asks_for_sticker or is_framed

    def clear_sticker(self) -> Picture | None:
        """The photo's subject, if the crop makes stickers and there is no doubt about it."""
        if not (self._may_be_sticker and self.scene.mask and self._is_clear):
            return None
        return self._sticker(turned_image(self.scene.mask, -self.adjustment.turns), None)

    @property
    def _may_be_sticker(self) -> bool:
        is_set = self.adjustment.sets_frame or self.adjustment.asks_for_sticker
        is_wanted = self.treatment.crop in ("auto", "face") and self.treatment.shoulders
        return is_wanted and not is_set and self._needs_mask

    @property
    def _verdict_key(self) -> str:
        """Faces are sought the right way up, so the verdict is for so many turns."""
        return f"subject {self.adjustment.turns}"

    @cached_property
    def _is_clear(self) -> bool:
        turns, mask = self.adjustment.turns, self.scene.mask
        assert mask and self._mask
        if verdict := self._mask.info.get(self._verdict_key):
            return bool(verdict == _VERDICTS[True])

        def judge() -> bool:
            from deckmaker.pictures.stickers import clear_subject, holds_everybody

            subject = clear_subject(mask)
            return bool(
                subject and holds_everybody(mask, subject, masks.faces_in(self.bitmap, turns))
            )

        return bool(self.bitmap.finding(f"clear-2-{zlib.crc32(mask.tobytes()):x}-{turns}", judge))

    def _chosen_sticker(self) -> Picture:
        """The sticker that the user asked for, or else the whole photo."""
        if self._mask and (sticker := self._sticker(self._mask, self.adjustment.cut_out)):
            return self.with_mask(sticker)
        whole = replace(self, adjustment=Adjustment(shape="whole", turns=self.adjustment.turns))
        picture = whole.framed(has_edge=False)
        return self.with_mask(replace(picture, warnings=(_NO_SUBJECT,) if self._mask else ()))

    def _sticker(self, mask: Image.Image, marks: CutOut | None) -> Picture | None:
        is_close = self.treatment.crop == "face" and not self.adjustment.cut_out
        part = head_and_shoulders(self.scene) if is_close else WHOLE
        part = turned_window(part, -self.adjustment.turns)
        source = cache.source_of(mask, marks, in_pixels(part, mask.size))
        if not (png := cache.kept(source, "depths-1", partial(_depths, mask, marks, part))):
            return None
        stencil = _stencil(png)
        art, window = self._raster(stencil.window, stencil), within(self.window, stencil.window)
        return Picture(art, True, window=window, is_sticker=True)

    def _raster(
        self, window: Window, stencil: Stencil | None = None, *, is_square: bool = False
    ) -> Raster:
        """Rounding would leave a square a pixel longer than it is wide."""
        side, turns, bitmap = self.treatment.longest_side, self.adjustment.turns, self.bitmap
        part = Part(bitmap, window, turns, self.treatment.ink != "colour", stencil)
        width, height = (max(1, round(bitmap.size[n] * _share(window, n))) for n in (0, 1))
        for_window = SHARP_ENOUGH * max(bitmap.size) / max(width, height)
        if not self.image and bitmap.copy_has(side * max(self.adjustment.zoom or 1, for_window)):
            size = (width, width) if is_square else _turned_size((width, height), turns)
            return Raster(part, "png" if stencil else "jpeg", *size)
        image = part.finished(on_white(self.sharp(window)))
        if stencil:
            return photo_png(image.point(SIX_BITS))
        least = min(image.size)
        return encoded(image.crop((0, 0, least, least)) if is_square else image, "jpeg")


def in_frame(photo: Raster, shape: str, has_edge: bool) -> Picture:
    edge = outline(shape, photo.width, photo.height, is_sharp=has_edge)
    art = framed(photo, edge)
    if has_edge or (shape != "whole" and _is_white_along(photo, edge)):
        art = edged(art, edge)
    return Picture(art, True, frame=edge)


def edged(art: Art, edge: Path | None = None) -> Sketch:
    """The artwork on white, with a hairline that shows where that white ends."""
    width, height = art.width, art.height
    weight = _HAIRLINE * max(width, height)
    if edge:
        edge = edge.transformed(at(weight / 2, weight / 2, scale=1 - weight / min(width, height)))
    else:
        edge = rectangle(weight / 2, weight / 2, width - weight, height - weight)
    hairline = Shape(edge, stroke=_HAIRLINE_COLOUR, weight=weight)
    return Sketch((Shape(edge, fill="#ffffff"), Placed(art), hairline), width, height)


def photo_png(image: Image.Image) -> Raster:
    return with_cached_pixels(Raster(_kept_png(image, {}), "png", *image.size), image)


def _kept_png(image: Image.Image, texts: Mapping[str, str]) -> bytes:
    """For a photo or its mask, which have no repeats worth searching for."""

    def encode() -> bytes:
        notes = PngInfo()
        for key, text in texts.items():
            notes.add_text(key, text)
        image.save(file := io.BytesIO(), "png", compress_type=zlib.Z_RLE, pnginfo=notes)
        return file.getvalue()

    return cache.kept(cache.source_of(image, texts), f"png-1-{ENCODER}", encode)


def _is_white_along(photo: Raster, edge: Path) -> bool:
    image = pixels_of(photo) if isinstance(photo.source, bytes) else thumbnail(photo)
    on_image = edge.transformed(at(0, 0, scale=image.width / photo.width))
    return content.is_white_along(image.convert("RGB"), on_image)


def _share(window: Window, axis: int) -> float:
    return window[axis + 2] - window[axis]


def _turned_size(size: PixelSize, turns: int) -> PixelSize:
    return size[::-1] if turns % 2 else size


@lru_cache(maxsize=_MOST_REMEMBERED)
def _mask_in(png: bytes) -> Image.Image:
    decoded = decode(png, SIDE)
    mask = decoded.image.convert("L")
    mask.info = decoded.stored.info
    return mask


@lru_cache(maxsize=_MOST_REMEMBERED)
def _stencil(png: bytes) -> Stencil:
    depths = Image.open(io.BytesIO(png), formats=["PNG"])
    box = depths.point(lambda level: level > _EDGE - _LEVELS).getbbox() or (0, 0, *depths.size)
    return Stencil(png, tuple(np.divide(box, depths.size * 2).tolist()), depths.crop(box))


def _depths(mask: Image.Image, marks: CutOut | None, part: Window) -> bytes:
    """A PNG of how deep each pixel lies in the sticker. Nothing, if there is no subject."""
    from deckmaker.pictures.stickers import corrected_subject, sticker_depth

    if not (subject := corrected_subject(mask, marks)):
        return b""
    levels = (_EDGE + _LEVELS * sticker_depth(subject, part)).clip(0, 255)
    return encoded(Image.fromarray(levels.round().astype(np.uint8)), "png").data
