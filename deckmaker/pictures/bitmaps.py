"""Tells a photo from a drawing in a bitmap file, and takes away a drawing's background."""

import io
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from PIL import Image

from deckmaker.drawing.geometry import Matrix
from deckmaker.drawing.graphics import Art, Placed, Raster, Sketch, Vector
from deckmaker.drawing.pixels import encoded, on_white, with_cached_pixels
from deckmaker.messages import advice, routine
from deckmaker.parallel import cached_property
from deckmaker.pictures import Picture, Remark, Treatment, content
from deckmaker.pictures.adjustment import UNADJUSTED, Adjustment
from deckmaker.pictures.content import find_chequerboard, is_flag_shaped, owns_its_white
from deckmaker.pictures.decoding import (
    WHOLE,
    Decoded,
    Window,
    part_of,
    scaled_down,
    turned_image,
    within,
)
from deckmaker.pictures.limits import blank
from deckmaker.pictures.line_art import emboldened, line_art
from deckmaker.pictures.photos import SHARP_ENOUGH, SIX_BITS, Photo, edged, in_frame, photo_png
from deckmaker.pictures.reduced import SPARE, USUAL_SIDE, Bitmap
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
_LEAST_SIDE_FOR_PATTERNS = 24

_LOOK_CLOSER_BELOW = 0.7
"""A part that has less than this share of the pixels wanted gets a closer look."""
_FACE_DETAIL = 2
"""How many times the usual pixels to decode before it is known how small the faces are."""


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
    file: Bitmap | bytes,
    treatment: Treatment,
    adjustment: Adjustment = UNADJUSTED,
    mask: bytes | None = None,
) -> Picture:
    """Decodes a file, and frames it or removes its background as the options ask.

    `mask` is a PNG to use in place of the model's.
    """
    bitmap = Bitmap.of(file) if isinstance(file, bytes) else file
    if adjustment.cut_out and adjustment.cut_out.outline:
        from deckmaker.pictures.cut_outs import cut_subject

        cut = cut_subject(bitmap.original(), adjustment.cut_out, treatment.longest_side)
        is_photo = content.is_textured(cut.image)
        art = cut_out(cut.image.point(SIX_BITS) if is_photo else cut.image, treatment, is_photo)
        is_sticker = is_photo and treatment.crop == "auto"
        picture = Picture(
            art, is_photo, warnings=cut.warnings, window=cut.window, is_sticker=is_sticker
        )
        return turned(picture, adjustment.turns)
    source = _Source(bitmap, treatment, adjustment, mask)
    if source.is_plain_photo:
        return source.photo().picture()
    view = _View(source.decoded.image)
    if content.is_blank(view.image):
        raise blank()
    if adjustment.asks_for_sticker and content.is_opaque(view.image):
        return source.photo(view).picture()
    if adjustment.sets_frame:
        return source.photo(view).framed(has_edge=treatment.background == "keep")
    if mark := Trimmed.of(source.decoded.stored):
        return source.as_trimmed(mark)
    view = view if treatment.background == "keep" else source.inked
    if not source.is_photo_to_crop(view):
        return source.uncropped(view)
    photo = source.photo(view)
    if treatment.crop == "auto":
        return photo.with_mask(photo.clear_sticker() or source.uncropped(view))
    return photo.picture()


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


def cut_out(image: Image.Image, treatment: Treatment, is_photo: bool) -> Raster:
    """Encodes an image with transparency as PNG artwork, in the deck's ink."""
    if treatment.ink == "outline" and not is_photo:
        image = scaled_down(line_art(image), max(image.size))
    elif treatment.ink != "colour":
        image = image.convert("LA")
    return photo_png(image) if is_photo else with_cached_pixels(encoded(image, "png"), image)


def turned(picture: Picture, turns: int) -> Picture:
    """Gives finished artwork its quarter turns, clockwise. Vectors stay vectors."""
    if not turns:
        return picture
    matrix, width, height = Matrix(), picture.art.width, picture.art.height
    for _ in range(turns):
        matrix, width, height = Matrix(0, 1, -1, 0, height, 0) @ matrix, height, width
    art: Art = picture.art
    if isinstance(art, Raster) and art.kind == "png":
        art = encoded(turned_image(Image.open(io.BytesIO(art.data)), turns), "png")
    elif isinstance(art, Vector):
        # Placed in a sketch, it would lose its text when it is drawn as pixels.
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}">'
            f'<g transform="matrix{tuple(matrix)}">{art.svg}</g></svg>'
        )
        art = replace(art, svg=svg, width=width, height=height)
    else:
        art = Sketch((Placed(art, matrix),), width, height)
    return replace(picture, art=art, frame=picture.frame and picture.frame.transformed(matrix))


@dataclass(frozen=True)
class _View:
    """The part of a file's picture that is in use."""

    image: Image.Image
    window: Window = WHOLE

    def cropped(self, part: Window) -> "_View":
        return _View(part_of(self.image, part), within(self.window, part))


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
        needs = side * max(self.adjustment.zoom or 1, 1)
        return self.bitmap.decode(side, needs, zoom=self._zoom, spare=SPARE)

    @property
    def _zoom(self) -> float:
        usual = _FACE_DETAIL if self.treatment.crop == "face" else 1
        return max(self.adjustment.zoom or usual, 1)

    @cached_property
    def inked(self) -> _View:
        return _trimmed(_View(self.decoded.image))

    @cached_property
    def background(self) -> Background:
        if self.treatment.background == "keep":
            return Background(is_kept=True)
        image = self.inked.image
        is_opaque = content.is_opaque(image)
        return background_of(image, self.treatment.background) if is_opaque else Background()

    @property
    def is_plain_photo(self) -> bool:
        """Whether it is a camera's photo with no background to remove, on any card."""

        def judge() -> bool:
            usual = _Source(self.bitmap, Treatment(longest_side=USUAL_SIDE), UNADJUSTED, None)
            self.bitmap.small_copy(image := usual.decoded.image)
            is_plain = not content.is_blank(image) and usual.background == Background()
            return is_plain and not content.is_flat(image, may_ripple=True)

        is_asked = self.treatment.background == "auto" and not self.adjustment.is_guessed
        has_copy = self.bitmap.copy_has(0)
        return is_asked and has_copy and self.bitmap.finding("plain-3", judge)

    def photo(self, view: _View | None = None) -> Photo:
        """Without a view, it is decoded only if its reduced copy has too few pixels."""

        def sharp(window: Window) -> Image.Image:
            return self._sharp((view or _View(self.decoded.image)).cropped(window))

        choices = self.bitmap, self.treatment, self.adjustment, self.saved_mask, sharp
        if not view:
            return Photo(*choices, max(self.bitmap.full_size))
        return Photo(*choices, max(self.decoded.full_size), view.image, view.window)

    def uncropped(self, view: _View) -> Picture:
        background = self.background
        picture = self.without(background, view) if background.cut else self.whole(view, background)
        # A framed photo was turned first, so that its faces could be found.
        picture = picture if picture.framing else turned(picture, self.adjustment.turns)
        notes = (*background.notes, *picture.notes)
        return replace(picture, notes=notes, warnings=background.warnings)

    def is_photo_to_crop(self, view: _View) -> bool:
        """Whether a crop was asked for, and this is a photo that could pass for a drawing."""
        if not self.treatment.crop or not content.is_opaque(view.image):
            return False
        background = self.background
        if background.cut and self.treatment.background == "remove":
            return False
        if not background.cut and not self._is_flat(view):
            return not background.is_kept and not background.warnings
        if background.cut and not background.remove and content.is_textured(background.cut):
            return True
        if self.treatment.crop == "auto":
            if self.decoded.stored.format in ("PNG", "GIF"):
                return False  # No camera writes these, and clip art is spared the search for faces.
            is_plain = background == Background()
            if is_plain and content.is_textured(content.subject_on_plain(view.image)):
                return True
        # A plain wall outweighs the sitter, and looks like paper. Drawn faces have no grain.
        faces = self.photo(view).face_search(turns=0)()
        return any(content.is_textured(part_of(view.image, face)) for face in faces)

    def as_trimmed(self, mark: Trimmed) -> Picture:
        image, turns = self.decoded.image, self.adjustment.turns
        if mark.shape in ("sticker", "cut-out"):
            is_sticker = mark.shape == "sticker"
            is_photo = is_sticker or content.is_textured(image)
            art = cut_out(image, self.treatment, is_photo)
            return turned(Picture(art, is_photo, is_sticker=is_sticker), turns)
        image = turned_image(on_white(image), turns)
        photo = encoded(image if self.treatment.ink == "colour" else image.convert("L"), "jpeg")
        picture = in_frame(photo, mark.shape, has_edge=self.treatment.background == "keep")
        framing = Adjustment(centre=(0.5, 0.5), zoom=1, turns=turns, shape=mark.shape)
        return replace(picture, framing=framing, faces=mark.faces)

    def whole(self, view: _View, background: Background) -> Picture:
        treatment, opaque = self.treatment, content.is_opaque(view.image)
        is_flat = opaque and self._is_flat(view)
        if background.is_kept and not is_flat:
            is_flat = content.is_clip_art(view.image)
        if opaque and not is_flat:
            return self.photo(view).framed(has_edge=background.is_kept)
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
            raster = with_cached_pixels(Raster(self.bitmap.copy, "png", *pixels.size), pixels)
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

    def _is_flat(self, view: _View) -> bool:
        """Stickers need the wider test, or a flag's emblem would be cut from its field."""
        return content.is_flat(view.image, may_ripple=self.treatment.crop == "auto")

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
        if has_all or max(image.size) >= SHARP_ENOUGH * side:
            return image
        needs = SHARP_ENOUGH * side * max(decoded.detail.size) / max(image.size)
        return self.bitmap.decode(side, needs, view.window).image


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
