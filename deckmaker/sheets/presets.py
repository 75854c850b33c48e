"""Print shops' card templates, read from assets/presets.toml."""

import tomllib
from dataclasses import dataclass
from typing import Any

from deckmaker.resources import asset
from deckmaker.units import MM_PER_INCH, Size


@dataclass(frozen=True)
class Preset:
    shape: str
    size: Size
    """Of the card as cut."""
    dpi: int
    bleed: float
    safe: float
    """How far inside the cut ink must stay."""


def _preset(entry: dict[str, Any]) -> Preset:
    pixel, bleed = MM_PER_INCH / entry["dpi"], entry["bleed"]
    size = Size(*((side - 2 * bleed) * pixel for side in entry["pixels"]))
    return Preset(
        entry["shape"], size, entry["dpi"], bleed * pixel, (entry["safe"] - bleed) * pixel
    )


PRESETS = {
    name: _preset(entry)
    for name, entry in tomllib.loads(asset("presets.toml").read_text(encoding="utf-8")).items()
}
