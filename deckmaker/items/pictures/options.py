"""The options that say how a user's pictures are treated."""

from dataclasses import dataclass

from deckmaker.options import Options, option
from deckmaker.options.kinds import Choice


@dataclass(frozen=True, kw_only=True)
class PictureOptions(Options):
    crop: str | None = option(
        None,
        Choice("face", "circle", "square"),
        "Crop photos, keeping faces whole: face zooms in to head and shoulders.",
        "Your files",
        unset="keep them whole",
    )
    background: str = option(
        "auto",
        Choice("auto", "keep", "remove"),
        "Backgrounds of pictures: auto removes white and paper but keeps flags whole, "
        "keep prints the whole rectangle, and remove also takes away a plain colour.",
        "Your files",
    )
