"""Reads users' pictures as artwork. This file has the options and the result's types."""

from __future__ import annotations

import pathlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, ClassVar

from deckmaker.drawing.geometry import Path
from deckmaker.drawing.graphics import Art
from deckmaker.messages import Message
from deckmaker.options import Options, option
from deckmaker.options.kinds import Choice, FilePath
from deckmaker.pictures.adjustment import Adjustment

if TYPE_CHECKING:  # It loads NumPy and every decoder, which a deck with no pictures does without.
    from deckmaker.pictures.decoding import Window


_MOST_NAMED = 8


@dataclass(frozen=True, kw_only=True)
class PictureOptions(Options):
    usual_crop: ClassVar[str] = "none"

    crop: str | None = option(
        None,
        Choice("auto", "none", "face", "circle", "square"),
        "Crop photos: auto cuts subjects out as stickers, none keeps photos whole, "
        "and face zooms in to head and shoulders.",
        "Your files",
        unset="auto in Spot It, otherwise none",
    )
    background: str = option(
        "auto",
        Choice("auto", "keep", "remove"),
        "Backgrounds of pictures: auto removes white and paper but keeps flags whole, "
        "keep prints the whole rectangle, and remove also takes away a plain colour.",
        "Your files",
    )
    model: str | None = option(
        None,
        FilePath(),
        "A folder with a copy of the model that cuts photos out. DECKMAKER_MODEL names one too.",
        "Your files",
        unset="download it once",
    )

    @property
    def photo_crop(self) -> str | None:
        """The crop that applies, as a `Treatment` takes it."""
        crop = self.crop or self.usual_crop
        return None if crop == "none" else crop

    def treatment(self, ink: str, longest_side: int) -> Treatment:
        model = pathlib.Path(self.model) if self.model else None
        return Treatment(self.photo_crop, ink, longest_side, self.background, model=model)


@dataclass(frozen=True)
class Treatment:
    """How to prepare a picture for one deck."""

    crop: str | None = None
    """None, "auto", "face", "circle" or "square". It applies to photos."""
    ink: str = "colour"
    longest_side: int = 1000
    """The most pixels that any use of the picture can need. None is enlarged."""
    background: str = "auto"
    shoulders: bool = True
    """Whether a frame on faces leaves room for them. Without them it makes no sticker."""
    guesses_frames: bool = False
    """Whether to frame without the model, as the project's release did."""
    waits_for_model: bool = True
    """If not, only the masks that are already known are used."""
    will_be_clipped: bool = False
    """Whether a slot will cut the photo, and so needs to know what to keep in view."""
    model: pathlib.Path | None = None
    """A folder with a copy of the model that finds subjects."""


@dataclass(frozen=True)
class Remark:
    """Something to tell the user. Pictures that have the same remark share one line."""

    finding: str
    advice: str

    def about(self, labels: Sequence[str]) -> str:
        """The remark as a line that names those pictures.

        >>> Remark("Too dark", "Add light.").about(["a.png", "b.png"])
        'Too dark: a.png, b.png. Add light.'
        """
        named = labels[:_MOST_NAMED]
        more = f" and {len(labels) - len(named)} more" if len(labels) > len(named) else ""
        return self.finding + ": " + Message(", ").join(named) + f"{more}. " + self.advice


@dataclass(frozen=True)
class Picture:
    """A picture's artwork, and what was found while preparing it."""

    art: Art
    is_photo: bool
    notes: tuple[Remark, ...] = ()
    warnings: tuple[Remark, ...] = ()
    is_flag: bool = False
    may_be_flag: float | None = None
    """If only its neighbours can tell, the whole picture's width over its height."""
    frame: Path | None = None
    """The outline of a framed photo, in its artwork's units."""
    framing: Adjustment | None = None
    """The centre, zoom, turns and shape that a framed photo was given."""
    window: Window | None = None
    """The part of the upright picture that a framed photo or a cut-out shows, with padding."""
    faces: tuple[Window, ...] = ()
    """Those that a shared photo's file tells of or, if it will be clipped, what to keep in view."""
    is_sticker: bool = False
    """Whether it is a photo's subject, cut out along a mask. Its symbol adds the edge."""
    mask: bytes | None = None
    """The model's mask for the whole upright photo, as a PNG, if one was consulted."""
    lacks_mask: bool = False
    """Whether a mask was wanted, and none could be had."""

    @property
    def is_whole_photo(self) -> bool:
        return bool(self.framing and self.framing.shape == "whole" and self.framing.zoom == 1)


class Likeness(IntEnum):
    """How alike two symbols are. A closer likeness has a greater value."""

    NAME = 1
    """A word, or a caption, names the other's picture."""
    TURNED = 2
    NEARLY = 3
    CASE = 4
    SAME = 5


Finding = tuple[int, int, Likeness]
"""Two positions, the lower first, and how alike the symbols there are."""


def remark_lines(remarks_by_label: Iterable[tuple[str, Iterable[Remark]]]) -> list[str]:
    """A line for each different remark, which names the pictures that have it."""
    labels = defaultdict(list)
    for label, remarks in remarks_by_label:
        for remark in remarks:
            labels[remark].append(label)
    return [remark.about(named) for remark, named in labels.items()]
