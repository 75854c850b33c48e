"""Turns a bitmap file into artwork: a sticker, a framed photo, or trimmed clip art."""

import io
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Literal

import numpy as np
from PIL import Image

from deckmaker.drawing.geometry import Path, at, rectangle
from deckmaker.drawing.graphics import Art, Placed, Raster, Shape, Sketch, framed
from deckmaker.drawing.pixels import on_white, with_cached_pixels
from deckmaker.messages import advice, routine
from deckmaker.pictures import Picture, Remark, Treatment, cache, content, masks
from deckmaker.pictures.adjustment import UNADJUSTED, Adjustment, CutOut
from deckmaker.pictures.content import find_chequerboard, is_flag_shaped, owns_its_white
from deckmaker.pictures.decoding import (
    WHOLE,
    Decoded,
    Window,
    decode,
    in_pixels,
    scaled_down,
    turned_image,
)
from deckmaker.pictures.framing import (
    FIXED_ASPECT,
    Scene,
    choose_framing,
    head_and_shoulders,
    needs_mask,
    outline,
    to_keep_in_view,
    turned_window,
)
from deckmaker.pictures.limits import blank
from deckmaker.pictures.line_art import emboldened, line_art
from deckmaker.pictures.model import SIDE
from deckmaker.pictures.reduced import ENCODER, FROM_CAMERAS, SPARE, USUAL_SIDE, Bitmap
from deckmaker.pictures.trimmed import Trimmed

_TO_KEEP = advice("To print it, use --background=keep.")
KEPT_WHOLE = Remark(
    routine("Kept whole, as flags or diagrams"),
    advice("To cut white away, use --background=remove."),
)
_PAPER_REMOVED = Remark("Paper removed from around the drawing", _TO_KEEP)
_BOARD_REMOVED = Remark("Painted chequerboard removed", _TO_KEEP)
_BOARD_PRINTS = Remark(
    "A painted chequerboard will print", advice("To take it away, use --background=remove.")
)
_NOT_PLAIN = Remark("No plain background to remove", "Cut the subject out in a picture editor.")
_NO_SUBJECT = Remark("Kept whole, as no subject was found", "Draw an outline around it.")
_LEAST_SIDE_FOR_PATTERNS = 24

_HAIRLINE = 0.007
"""As a share of the longer side: 0.14 mm on a symbol of 20 mm."""
_HAIRLINE_COLOUR = "#555555"
_LOOK_CLOSER_BELOW = 0.7
"""A part that has less than this share of the pixels wanted gets a closer look."""
_SHARP_ENOUGH = 0.45
"""The longest side is a whole card's, and a symbol seldom spans more than this share of it."""
_FACE_DETAIL = 2
"""How many times the usual pixels to decode before it is known how small the faces are."""
_EDGE, _LEVELS = 128, 32
"""In a picture of depths, the level of a sticker's edge, and the levels in a pixel's depth."""
_SIX_BITS = [level & 252 | level >> 6 for level in range(256)] * 3 + [*range(256)]
"""For RGBA. A photo's last two bits of colour are grain, and a third of its size as a PNG."""


@dataclass(frozen=True)
class Background:
    """What to do with a background. With neither `cut` nor `is_kept`, it is left as it is."""

    cut: Image.Image | None = None
    """The picture without it."""
    remove: Callable[[Image.Image], Image.Image | None] | None = None
    """Does the same to a sharper copy of the whole picture. Plain white needs none."""
    is_kept: bool = False
    """Whether the whole rectangle prints, with a hairline edge."""
    notes: tuple[Remark, ...] = ()
    warnings: tuple[Remark, ...] = ()


def from_bitmap(
    data: bytes,
    treatment: Treatment,
    adjustment: Adjustment = UNADJUSTED,
    mask: bytes | None = None,
) -> Picture:
    """Decodes a file, and frames it or removes its background as the options ask.

    `mask` is a PNG to use in place of the model's.
    """
    if adjustment.cut_out and adjustment.cut_out.outline:
        from deckmaker.pictures.cut_outs import cut_subject

        cut = cut_subject(data, adjustment.cut_out, treatment.longest_side)
        is_photo = content.is_textured(cut.image)
        art = cut_out(cut.image.point(_SIX_BITS) if is_photo else cut.image, treatment, is_photo)
        is_sticker = is_photo and treatment.crop == "auto"
        return Picture(
            art, is_photo, warnings=cut.warnings, window=cut.window, is_sticker=is_sticker
        )
    source = _Source(Bitmap.of(data), treatment, adjustment, mask)
    view = _View(source.decoded.image)
    if content.is_blank(view.image):
        raise blank()
    if adjustment.asks_for_sticker and content.is_opaque(view.image):
        return source.chosen_sticker(view)
    if not adjustment.sets_frame and (mark := Trimmed.of(source.decoded.stored)):
        return source.as_trimmed(mark)
    if adjustment.sets_frame:
        return source.framed(view, has_edge=treatment.background == "keep")
    view = view if treatment.background == "keep" else _trimmed(view)
    background = Background() if source.is_plain_photo else source.background
    if not source.is_photo_to_crop(view, background):
        return source.uncropped(view, background)
    scene = source.scene(view)
    if sticker := source.clear_sticker(scene):
        return source.with_mask(sticker)
    if treatment.crop == "auto":
        return source.with_mask(source.uncropped(view, background))
    return source.framed(view, treatment.background == "keep", scene)


def background_of(image: Image.Image, choice: str) -> Background:
    """Decides what becomes of an opaque picture's background. `choice` is auto or remove."""
    is_auto = choice == "auto"
    if min(image.size) >= _LEAST_SIDE_FOR_PATTERNS:
        if board := find_chequerboard(image):
            if is_auto and not board.is_unmistakable:
                return Background(warnings=(_BOARD_PRINTS,))
            if found := _try_removal(image, _without_chequerboard, _BOARD_REMOVED):
                return found
        elif content.may_be_on_paper(image):
            remove = partial(_without_paper, drawings_only=is_auto)
            if found := _try_removal(image, remove, _PAPER_REMOVED):
                return found
    if is_auto and owns_its_white(image):
        return Background(is_kept=True, notes=(KEPT_WHOLE,))
    if content.stands_on_white(image):
        return Background(content.without_white_background(image))
    if is_auto:
        return Background()
    from deckmaker.pictures.cut_outs import without_plain_colour

    return _try_removal(image, without_plain_colour) or Background(warnings=(_NOT_PLAIN,))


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


def cut_out(image: Image.Image, treatment: Treatment, is_photo: bool) -> Raster:
    """Encodes an image with transparency as PNG artwork, in the deck's ink."""
    if treatment.ink == "outline" and not is_photo:
        image = scaled_down(line_art(image), max(image.size))
    elif treatment.ink != "colour":
        image = image.convert("LA")
    if is_photo:
        return with_cached_pixels(Raster(_kept_png(image), "png", *image.size), image)
    return with_cached_pixels(encoded(image, "png"), image)


def _kept_png(image: Image.Image) -> bytes:
    """For a photo or its mask, which have no repeats worth searching for."""

    def encode() -> bytes:
        image.save(file := io.BytesIO(), "png", compress_type=zlib.Z_RLE)
        return file.getvalue()

    return cache.kept(cache.source_of(image), f"png-1-{ENCODER}", encode)


def encoded(image: Image.Image, kind: Literal["png", "jpeg"], quality: int = 88) -> Raster:
    options = {"compress_level": 1} if kind == "png" else {"quality": quality}
    image.save(file := io.BytesIO(), kind, **options)
    return Raster(file.getvalue(), kind, *image.size)


@dataclass(frozen=True)
class _View:
    """The part of a file's picture that is in use."""

    image: Image.Image
    window: Window = WHOLE

    def cropped(self, part: Window) -> "_View":
        left, top, right, bottom = self.window
        xs = [left + share * (right - left) for share in part[::2]]
        ys = [top + share * (bottom - top) for share in part[1::2]]
        image = self.image if part == WHOLE else self.image.crop(in_pixels(part, self.image.size))
        return _View(image, (xs[0], ys[0], min(1, xs[1]), min(1, ys[1])))


@dataclass(frozen=True)
class _Source:
    """A file's pixels, which can be decoded again for a closer look."""

    bitmap: Bitmap
    treatment: Treatment
    adjustment: Adjustment
    saved_mask: bytes | None

    @cached_property
    def decoded(self) -> Decoded:
        side = self.treatment.longest_side
        needs = side * (self.adjustment.zoom or 1)
        return self.bitmap.decode(side, needs, zoom=self._zoom, spare=SPARE)

    @property
    def _zoom(self) -> float:
        return self.adjustment.zoom or (_FACE_DETAIL if self.treatment.crop == "face" else 1)

    @cached_property
    def background(self) -> Background:
        if self.treatment.background == "keep":
            return Background(is_kept=True)
        image = _trimmed(_View(self.decoded.image)).image
        is_opaque = content.is_opaque(image)
        return background_of(image, self.treatment.background) if is_opaque else Background()

    @cached_property
    def is_plain_photo(self) -> bool:
        """Whether it is a camera's photo with no background to remove, on any card."""

        def judge() -> bool:
            side, usual = self.treatment.longest_side, self
            is_small = max(self.decoded.full_size) <= min(side, USUAL_SIDE)
            if not is_small and (side, self._zoom) != (USUAL_SIDE, 1):
                usual = _Source(self.bitmap, Treatment(longest_side=USUAL_SIDE), UNADJUSTED, None)
            return usual.background == Background() and not content.is_flat(usual.decoded.image)

        decoded = self.decoded
        may_be = decoded.stored.format in FROM_CAMERAS and decoded.image.mode == "RGB"
        is_asked = self.treatment.background == "auto" and not self.adjustment.is_guessed
        return may_be and is_asked and cache.kept_json(self.bitmap.copy, "plain-1", judge)

    @cached_property
    def mask(self) -> Image.Image | None:
        if self.saved_mask:
            return decode(self.saved_mask, SIDE).image.convert("L")
        if not self.treatment.waits_for_model:
            return masks.known_mask(self.bitmap.copy)
        return masks.subject_mask(self.bitmap.copy, self.treatment.model)

    def with_mask(self, picture: Picture) -> Picture:
        """Records the mask that was consulted, or that there was none."""
        if not self.mask:
            return replace(picture, lacks_mask=True)
        if self.saved_mask and not self.mask.getbbox():  # It only says to keep the photo whole.
            return picture
        return replace(picture, mask=self.saved_mask or _kept_png(self.mask))

    def scene(self, view: _View) -> Scene:
        turns, mask = self.adjustment.turns, self.mask if self._needs_mask else None
        mask = mask and turned_image(_View(mask).cropped(view.window).image, turns)
        reduction = max(self.decoded.full_size) / max(self.decoded.image.size)
        return Scene(
            turned_image(view.image, turns), reduction, mask, self._usual_faces(view, turns)
        )

    def _usual_faces(self, view: _View, turns: int) -> Callable[[], tuple[Window, ...]] | None:
        """None for a frame that is worked out again, which needs the faces that first made it."""
        adjustment = self.adjustment
        if view.window != WHOLE or adjustment.is_guessed or adjustment.centre or adjustment.zoom:
            return None
        return partial(masks.faces_in, self.bitmap.copy, turns)

    @property
    def _needs_mask(self) -> bool:
        crop, adjustment = self.treatment.crop, self.adjustment
        is_auto = crop == "auto" and not adjustment.sets_frame
        may_be_sticker = is_auto and self.treatment.background != "keep"
        is_framed = self.treatment.will_be_clipped or needs_mask(crop, adjustment)
        return may_be_sticker or adjustment.asks_for_sticker or is_framed

    def clear_sticker(self, scene: Scene) -> Picture | None:
        """The photo's subject, if the crop makes stickers and there is no doubt about it."""
        if self.treatment.crop not in ("auto", "face") or not scene.mask:
            return None
        if not self.treatment.shoulders:
            return None
        mask, turns, copy = scene.mask, self.adjustment.turns, self.bitmap.copy

        def is_clear() -> bool:
            from deckmaker.pictures.stickers import clear_subject, holds_everybody

            subject = clear_subject(mask)
            return bool(subject and holds_everybody(mask, subject, masks.faces_in(copy, turns)))

        if not cache.kept_json(copy + cache.source_of(mask, turns), "clear-1", is_clear):
            return None
        return self._sticker(turned_image(mask, -turns), None, scene)

    def chosen_sticker(self, view: _View) -> Picture:
        """The sticker that the user asked for, or else the whole photo."""
        marks = self.adjustment.cut_out
        if self.mask and (sticker := self._sticker(self.mask, marks, self.scene(view))):
            return self.with_mask(sticker)
        whole = replace(self, adjustment=Adjustment(shape="whole", turns=self.adjustment.turns))
        picture = whole.framed(view, has_edge=False)
        return self.with_mask(replace(picture, warnings=(_NO_SUBJECT,) if self.mask else ()))

    def _sticker(self, mask: Image.Image, marks: CutOut | None, scene: Scene) -> Picture | None:
        is_close = self.treatment.crop == "face" and not self.adjustment.cut_out
        part = head_and_shoulders(scene) if is_close else WHOLE
        part = turned_window(part, -self.adjustment.turns)
        source = cache.source_of(mask, marks, in_pixels(part, mask.size))
        if not (png := cache.kept(source, "depths-1", partial(_depths, mask, marks, part))):
            return None
        depths = Image.open(io.BytesIO(png), formats=["PNG"])
        box = depths.point(lambda level: level > _EDGE - _LEVELS).getbbox() or (0, 0, *mask.size)
        window = tuple(np.divide(box, mask.size * 2).tolist())
        photo = on_white(self._sharp(_View(self.decoded.image).cropped(window)))
        cut = _cut_along(photo, depths.crop(box)).point(_SIX_BITS)
        return Picture(cut_out(cut, self.treatment, True), True, window=window, is_sticker=True)

    def uncropped(self, view: _View, background: Background) -> Picture:
        picture = self.without(background, view) if background.cut else self.whole(view, background)
        notes = (*background.notes, *picture.notes)
        return replace(picture, notes=notes, warnings=background.warnings)

    def is_photo_to_crop(self, view: _View, background: Background) -> bool:
        """Whether a crop was asked for, and this is a photo that could pass for a drawing."""
        if not self.treatment.crop or not content.is_opaque(view.image):
            return False
        if self.is_plain_photo:
            return True
        if background.cut and self.treatment.background == "remove":
            return False
        if not background.cut and not content.is_flat(view.image):
            return not background.is_kept and not background.warnings
        if background.cut and not background.remove and content.is_textured(background.cut):
            return True
        if self.treatment.crop == "auto" and self.decoded.stored.format in ("PNG", "GIF"):
            return False  # No camera writes these, and clip art is spared the search for faces.
        # A plain wall outweighs the sitter, and looks like paper. Drawn faces have no grain.
        faces = Scene(view.image, usual_faces=self._usual_faces(view, 0)).faces
        return any(content.is_textured(view.cropped(face).image) for face in faces)

    def framed(self, view: _View, has_edge: bool, scene: Scene | None = None) -> Picture:
        turns, treatment, scene = self.adjustment.turns, self.treatment, scene or self.scene(view)
        framing = choose_framing(scene, treatment.crop, self.adjustment, treatment.shoulders)
        if framing.frame.shape not in FIXED_ASPECT:  # A project works its aspect out again.
            scene = replace(scene, usual_faces=None)
            framing = choose_framing(scene, treatment.crop, self.adjustment, treatment.shoulders)
        frame = framing.frame
        part = view.cropped(turned_window(frame.window(scene.image.size), -turns))
        image = turned_image(on_white(self._sharp(part)), turns)
        if frame.width == frame.height:  # Rounding may have left a pixel over.
            image = image.crop((0, 0, min(image.size), min(image.size)))
        picture = self._in_frame(image, frame.shape, has_edge)
        picture = self.with_mask(picture) if self._needs_mask else picture
        if treatment.will_be_clipped:
            picture = replace(picture, faces=to_keep_in_view(scene, frame))
        return replace(picture, notes=framing.notes, framing=framing.adjustment, window=part.window)

    def as_trimmed(self, mark: Trimmed) -> Picture:
        image, turns = self.decoded.image, self.adjustment.turns
        if mark.shape == "sticker":
            return Picture(cut_out(image, self.treatment, is_photo=True), True, is_sticker=True)
        if mark.shape == "cut-out":
            is_photo = content.is_textured(image)
            return Picture(cut_out(image, self.treatment, is_photo), is_photo)
        has_edge = self.treatment.background == "keep"
        picture = self._in_frame(turned_image(on_white(image), turns), mark.shape, has_edge)
        framing = Adjustment(centre=(0.5, 0.5), zoom=1, turns=turns, shape=mark.shape)
        return replace(picture, framing=framing, faces=mark.faces)

    def _in_frame(self, image: Image.Image, shape: str, has_edge: bool) -> Picture:
        photo = encoded(image if self.treatment.ink == "colour" else image.convert("L"), "jpeg")
        edge = outline(shape, *image.size, is_sharp=has_edge)
        art = framed(photo, edge)
        if has_edge or (shape != "whole" and content.is_white_along(image, edge)):
            art = edged(art, edge)
        return Picture(art, True, frame=edge)

    def whole(self, view: _View, background: Background) -> Picture:
        treatment, opaque = self.treatment, content.is_opaque(view.image)
        is_flat = opaque and not self.is_plain_photo and content.is_flat(view.image)
        if background.is_kept and not is_flat:
            is_flat = content.is_clip_art(view.image)
        if opaque and not is_flat:
            return self.framed(view, has_edge=background.is_kept)
        image = self._sharp(view)
        is_flag_like = is_flat and is_flag_shaped(*image.size)
        if background.is_kept:
            is_photo = not is_flat and content.is_textured(image)
            art = edged(cut_out(image, treatment, is_photo))
            return Picture(art, is_photo, is_flag=is_flag_like)
        is_photo = content.is_textured(image)
        if not opaque and (bold := emboldened(image)):
            return Picture(cut_out(bold, treatment, is_photo=False), is_photo=False)
        if self.decoded.is_plain_png and treatment.ink == "colour" and content.is_snug(view.window):
            pixels = self.decoded.image
            raster = with_cached_pixels(Raster(self.bitmap.original, "png", *pixels.size), pixels)
        else:
            raster = cut_out(image, treatment, is_photo)
        return Picture(raster, is_photo, is_flag=is_flag_like and content.has_varied_rim(image))

    def without(self, background: Background, view: _View) -> Picture:
        """The picture with its background removed, decoded again if it is too small."""
        assert background.cut
        subject = _trimmed(_View(background.cut, view.window))
        image, side = subject.image, self.treatment.longest_side
        if self._lacks_detail(subject) and background.remove:
            # The background can only be told again from all of it.
            closer = round(side * min(2, side / max(image.size)))
            sharper = background.remove(self.bitmap.decode(closer, closer, view.window).image)
            image = scaled_down(_trimmed(_View(sharper)).image, side) if sharper else image
        elif self._lacks_detail(subject):
            image = content.without_white_background(self._sharp(subject))
        is_photo = content.is_textured(image) and _PAPER_REMOVED not in background.notes
        art = cut_out(emboldened(image) or image, self.treatment, is_photo)
        width, height = view.image.size
        is_doubtful = not background.remove and not is_photo and is_flag_shaped(width, height)
        return Picture(art, is_photo, may_be_flag=width / height if is_doubtful else None)

    def _lacks_detail(self, view: _View) -> bool:
        side = self.treatment.longest_side
        is_larger = max(self.decoded.full_size) > side
        return is_larger and max(view.image.size) < _LOOK_CLOSER_BELOW * side

    def _sharp(self, view: _View) -> Image.Image:
        if not self._lacks_detail(view):
            return view.image
        decoded, side = self.decoded, self.treatment.longest_side
        image = decoded.part(view.window, side)
        has_all = max(decoded.detail.size) == max(decoded.full_size)
        if has_all or max(image.size) >= _SHARP_ENOUGH * side:
            return image
        needs = _SHARP_ENOUGH * side * max(decoded.detail.size) / max(image.size)
        return self.bitmap.decode(side, needs, view.window).image


def _depths(mask: Image.Image, marks: CutOut | None, part: Window) -> bytes:
    """A PNG of how deep each pixel lies in the sticker. Nothing, if there is no subject."""
    from deckmaker.pictures.stickers import corrected_subject, sticker_depth

    if not (subject := corrected_subject(mask, marks)):
        return b""
    levels = (_EDGE + _LEVELS * sticker_depth(subject, part)).clip(0, 255)
    return encoded(Image.fromarray(levels.round().astype(np.uint8)), "png").data


def _cut_along(photo: Image.Image, depths: Image.Image) -> Image.Image:
    """The photo in RGBA, clear outside the sticker's edge."""
    slope = photo.width / depths.width / _LEVELS / 1.5
    alphas = [round(255 * min(max((level - _EDGE) * slope + 0.5, 0), 1)) for level in range(256)]
    alpha = depths.resize(photo.size, Image.Resampling.BILINEAR).point([0, *alphas[1:-1], 255])
    # What was cut away must not travel on, hidden, in the files.
    cut = Image.new("RGB", photo.size, "white")
    cut.paste(photo, mask=alpha.point(lambda level: 255 * (level > 0)))
    cut.putalpha(alpha)
    return cut


def _trimmed(view: _View) -> _View:
    if view.image.mode == "RGB":
        return view
    if not (window := content.inked_window(view.image)):
        raise blank()
    return view.cropped(window)


def _try_removal(
    image: Image.Image, remove: Callable[[Image.Image], Image.Image | None], *notes: Remark
) -> Background | None:
    cut = remove(image)
    return Background(cut, remove, notes=notes) if cut else None


# This and the next load OpenCV, which is large, and most decks do without.
def _without_chequerboard(image: Image.Image) -> Image.Image | None:
    from deckmaker.pictures.cut_outs import without_chequerboard

    board = find_chequerboard(image)
    return without_chequerboard(image, board) if board else None


def _without_paper(image: Image.Image, drawings_only: bool) -> Image.Image | None:
    from deckmaker.pictures.cut_outs import without_paper

    return without_paper(image, drawings_only=drawings_only)
