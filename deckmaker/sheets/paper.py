"""Sizes of paper, and print shops' card templates from assets/presets.toml."""

import tomllib
from dataclasses import dataclass
from typing import Any

from deckmaker.options import Options, option
from deckmaker.options.kinds import Measurements
from deckmaker.resources import asset
from deckmaker.units import MM_PER_INCH, Size, parse_size
from deckmaker.wording import phrase, wording

PAPERS = {
    "a4": Size(210, 297),
    "letter": Size(215.9, 279.4),
    "legal": Size(215.9, 355.6),
    "a3": Size(297, 420),
    "a5": Size(148, 210),
}
# No paper is 8.5 mm wide, so these sizes need no unit.
_ALIASES = {
    **{prefix + name: name for name in ("a3", "a4", "a5") for prefix in ("", "din", "iso")},
    **dict.fromkeys(("usletter", "8.5x11", "11x8.5"), "letter"),
    **dict.fromkeys(("uslegal", "8.5x14", "14x8.5"), "legal"),
}


@dataclass(frozen=True, kw_only=True)
class OnPaper(Options):
    """The paper option, which everything that is printed has."""

    paper: str = option(
        "a4",
        Measurements(PAPERS, least=70, most=2000, aliases=_ALIASES),
        f"The paper: {', '.join(PAPERS)}, or a size such as 12x18in.",
        "Sheets",
        environment="DECKMAKER_PAPER",
    )


def paper_size(paper: str) -> Size:
    """The paper's size, upright."""
    return Size(*sorted(parse_size(paper, PAPERS)))


def paper_name(paper: str) -> str:
    if paper in PAPERS:
        return str(wording("sheets")["papers"][paper])
    width, height = paper_size(paper)
    return phrase("sheets", "paper_size", width=round(width, 1), height=round(height, 1))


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
