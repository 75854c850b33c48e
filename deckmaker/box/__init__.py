"""Lays out a tuck box for the deck, in as few parts and on as few sheets as the paper allows."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import NamedTuple

from deckmaker.box.art import BLEED, NARROWEST_INSTRUCTIONS, instructions, part_art
from deckmaker.box.net import HINGES, Carton, Part, net
from deckmaker.cards.backs import Back
from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.geometry import Matrix, Path, at, joined
from deckmaker.drawing.graphics import Graphic, Group
from deckmaker.messages import DeckmakerError, advice
from deckmaker.sheets.imposition import CAPTION_REACH, Side
from deckmaker.units import Size

_GAP = 2.0
_SHORT_FLAP = 9.0
_WIDEST_INSTRUCTIONS = 185.0


@dataclass(frozen=True)
class BoxPage:
    """A sheet of the box. `cuts` and `folds` repeat the lines in `art`; they may be empty."""

    size: Size
    art: tuple[Graphic, ...]
    cuts: Path
    folds: Path
    caption: Side


def box_pages(
    shape: CardShape,
    count: int,
    thickness: float,
    back: Back,
    title: str,
    subtitle: str,
    paper: Size,
    margin: float,
) -> list[BoxPage]:
    """A tuck box for `count` cards, each `thickness` thick, dressed like their back."""
    carton, sheets = _best_plan(Carton.around(shape, count * thickness), paper, margin)
    return [_page(sheet, carton, replace(back, title=title), subtitle) for sheet in sheets]


class _Space(NamedTuple):
    left: float
    top: float
    width: float
    height: float


@dataclass
class _Sheet:
    """A sheet while it is being filled."""

    size: Size
    caption: Side
    spaces: list[_Space]
    parts: list[tuple[Part, Matrix]] = field(default_factory=list)
    instructions: tuple[Graphic, ...] = ()

    def take_part(self, part: Part) -> bool:
        """Put the part in the first space that holds it, upright or turned, if there is one."""
        for space in self.spaces:
            for turn in at(0, 0), at(0, 0, turn=90):
                left, top, right, bottom = part.outline.transformed(turn).bounds
                width, height = right - left + 2 * BLEED, bottom - top + 2 * BLEED
                if width <= space.width and height <= space.height:
                    move = at(space.left + BLEED - left, space.top + BLEED - top)
                    self.parts.append((part, move @ turn))
                    self._use(space, width + _GAP, height + _GAP)
                    return True
        return False

    def take_instructions(self, *, shrink: bool = False) -> bool:
        for space in sorted(self.spaces, key=lambda space: -space.width):
            width = min(max(space.width, NARROWEST_INSTRUCTIONS), _WIDEST_INSTRUCTIONS)
            block = instructions(width)
            scale = min(1, space.width / block.width, space.height / block.height)
            if scale == 1 or shrink:
                self.instructions = (Group(block.graphics, at(space.left, space.top, scale=scale)),)
                return True
        return False

    def _use(self, space: _Space, width: float, height: float) -> None:
        """Take a corner from a space, and divide the rest so as to leave one side large."""
        beside, below = space.width - width, space.height - height
        tall = beside * space.height > below * space.width
        self.spaces.remove(space)
        self.spaces += [
            _Space(space.left + width, space.top, beside, space.height if tall else height - _GAP),
            _Space(space.left, space.top + height, width - _GAP if tall else space.width, below),
        ]


def _best_plan(full: Carton, paper: Size, margin: float) -> tuple[Carton, list[_Sheet]]:
    """The fewest parts, and then the fewest sheets. Flaps are cut short only if that saves some."""
    for seam_count in range(len(HINGES) + 1):
        plans = [
            (carton, sheets)
            for carton in (full, replace(full, flap=_SHORT_FLAP))
            for seams in combinations(HINGES, seam_count)
            for blank in _blanks(paper, margin)
            if (sheets := _filled(net(carton, seams), blank))
        ]
        if plans:
            return min(plans, key=lambda plan: len(plan[1]))
    raise DeckmakerError(
        f"The box would be {Size(full.width, full.height)} and {full.depth:.0f} mm deep, and one "
        f"of its sides does not fit on {paper} paper. "
        + advice("Choose a larger --paper, or leave out --box."),
        option="box",
    )


def _blanks(paper: Size, margin: float) -> Iterator[_Sheet]:
    extra = max(0, CAPTION_REACH - margin)
    sizes = paper, Size(paper.height, paper.width)
    for size in sizes:
        width, height = size.width - 2 * margin, size.height - 2 * margin
        yield _Sheet(size, "bottom", [_Space(margin, margin, width, height - extra)])
        yield _Sheet(size, "left", [_Space(margin + extra, margin, width - extra, height)])


def _filled(parts: list[Part], blank: _Sheet) -> list[_Sheet]:
    """Copies of the blank that hold the parts and instructions; none if a part is too large."""
    sheets: list[_Sheet] = []

    def fresh() -> _Sheet:
        sheets.append(_Sheet(blank.size, blank.caption, list(blank.spaces)))
        return sheets[-1]

    for part in sorted(parts, key=lambda part: -sum(p.width * p.height for p in part.panels)):
        if not any(sheet.take_part(part) for sheet in sheets) and not fresh().take_part(part):
            return []
    if not any(sheet.take_instructions() for sheet in sheets):
        fresh().take_instructions(shrink=True)
    return sheets


def _page(sheet: _Sheet, carton: Carton, back: Back, subtitle: str) -> BoxPage:
    art = (Group(part_art(part, carton, back, subtitle), matrix) for part, matrix in sheet.parts)
    return BoxPage(
        sheet.size,
        (*art, *sheet.instructions),
        joined(part.outline.transformed(matrix) for part, matrix in sheet.parts),
        joined(part.folds.transformed(matrix) for part, matrix in sheet.parts),
        sheet.caption,
    )
