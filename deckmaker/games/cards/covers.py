"""Places a photo that covers a slot, so that the slot's edges cut nobody off."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from deckmaker.cards.slots import Filled, Slot
from deckmaker.drawing.graphics import Group, Sketch
from deckmaker.drawing.pixels import on_white, rasterise
from deckmaker.items.symbols import Symbol
from deckmaker.pictures import Picture, Treatment
from deckmaker.pictures.content import is_textured
from deckmaker.pictures.decoding import Window, in_pixels
from deckmaker.pictures.finding import PictureFile
from deckmaker.pictures.reading import read_pictures, why_no_masks

_NEARLY_ALL = 0.85
"""A slot that shows this share of a picture is not worth the model's time."""
_TOP: Window = (0.5, 0, 0.5, 0)
_MIDDLE: Window = (0.3, 0.3, 0.7, 0.7)
_GRAIN_SIDE = 400


@dataclass(frozen=True)
class Covers:
    files: Mapping[str, PictureFile]
    """By the cells that name them."""
    treatment: Treatment
    examined: dict[str, Picture] = field(default_factory=dict, compare=False)
    """The photos whose subjects were sought while the cards were drawn."""

    def fill(self, slot: Slot, cell: str, symbol: Symbol) -> Filled:
        """Covers the slot or, if that would lose somebody, shows the whole photo in it."""
        whole, symbol = symbol, symbol if self.treatment.guesses_frames else _unrounded(symbol)
        ratio = slot.size.width * symbol.art.height / (slot.size.height * symbol.art.width)
        shown, is_tall = min(ratio, 1 / ratio), ratio > 1
        is_free = (slot.down if is_tall else slot.across) == 0.5
        if shown >= _NEARLY_ALL or not is_free or self.treatment.guesses_frames:
            return slot.cover_with(symbol)
        if not (picture := symbol.picture) or not picture.is_photo:
            return slot.cover_with(symbol)
        start = None if picture.is_sticker else _start(self._to_keep(cell, picture), shown, is_tall)
        if start is None:
            return slot.fill(whole)
        share = start / (1 - shown)
        return replace(slot, across=share, down=share).cover_with(symbol)

    def warnings(self) -> list[str]:
        is_lacking = any(picture.lacks_mask for picture in self.examined.values())
        return [why_no_masks("placed", self.treatment)] if is_lacking else []

    def _to_keep(self, cell: str, picture: Picture) -> Sequence[Window]:
        if cell not in self.examined and not picture.faces and _has_grain(picture):
            treatment = replace(self.treatment, will_be_clipped=True)
            self.examined[cell] = read_pictures([self.files[cell]], treatment)[0]
        return self.examined.get(cell, picture).faces or [_TOP]


def _unrounded(symbol: Symbol) -> Symbol:
    """A whole photo without its round corners, which would be gaps in the slot."""
    match symbol.art:
        case Sketch((Group() as photo,)) as art if symbol.picture and symbol.picture.is_whole_photo:
            return replace(symbol, art=replace(art, graphics=(replace(photo, clip=None),)))
    return symbol


def _has_grain(picture: Picture) -> bool:
    """Tells a photo from a shaded drawing. Its middle counts too, as a wall may have none."""
    image = on_white(rasterise(picture.art, _GRAIN_SIDE))
    return is_textured(image) or is_textured(image.crop(in_pixels(_MIDDLE, image.size)))


def _start(boxes: Sequence[Window], shown: float, is_tall: bool) -> float | None:
    """Where the part that shows begins. None if it cannot hold the heads, or a wide subject.

    The boxes are the subject's and then the heads'. A subject that is too tall keeps its top.
    """
    (first, last), *heads = (box[is_tall::2] for box in boxes)
    earliest = max([0, *(end - shown for _, end in heads)])
    latest = min([1 - shown, *(start for start, _ in heads)])
    if earliest > latest or (last - first > shown and not is_tall):
        return None
    return min(max(min((first + last - shown) / 2, first), earliest), latest)
