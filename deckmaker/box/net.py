"""The flat shape of a tuck box, seen from the printed side.

Four walls stand in a row: back, left, front, right. The lid hangs on the back and tucks in behind
the front's thumb notch; the base hangs on the front and tucks in behind the back. Any hinge can
become a seam, where a tab on a narrow panel is glued inside a wide one.
"""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase
from typing import Literal

from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.geometry import Matrix, Path, Point, arc, at, joined, line, rectangle

BOARD = 0.4
"""The thickest card that the box allows for."""
_PLAY = 1.5
_LOOSE_STACK = 1.04
"""Cards that were cut at home never lie quite flat."""
_SHALLOWEST = 6.0
"""Two folds any closer than this are hard to make."""

_TOP, _RIGHT, _BOTTOM, _LEFT = range(4)
Edge = tuple[str, int]
Hinge = tuple[Edge, Edge]
"""The edge that has the tab if the two are parted, and the edge that the tab goes behind."""

_CLOSING_SEAM: Hinge = ("right", _RIGHT), ("back", _LEFT)
HINGES: tuple[Hinge, ...] = (
    (("left", _RIGHT), ("front", _LEFT)),
    (("left", _LEFT), ("back", _RIGHT)),
    (("right", _LEFT), ("front", _RIGHT)),
    (("base", _TOP), ("front", _BOTTOM)),
    (("lid", _BOTTOM), ("back", _TOP)),
)

Kind = Literal["plain", "fold", "joined", "tab", "seam", "dust flap", "tuck", "notch"]
_ENDS: dict[Edge, Kind] = {
    ("lid", _TOP): "tuck",
    ("base", _BOTTOM): "tuck",
    ("front", _TOP): "notch",
    **{(wall, end): "dust flap" for wall in ("left", "right") for end in (_TOP, _BOTTOM)},
}


@dataclass(frozen=True)
class Carton:
    """A box's measurements from fold to fold, and how far its flaps may reach."""

    width: float
    height: float
    depth: float
    flap: float = 15

    @classmethod
    def around(cls, shape: CardShape, stack: float) -> "Carton":
        # Half a board lies inside each fold, and a tab or a flap may lie against each wall.
        spare = _PLAY + 2 * BOARD
        depth = max(_SHALLOWEST, _LOOSE_STACK * stack + spare)
        return cls(shape.width + spare, shape.height + spare, depth)

    @property
    def tuck(self) -> float:
        return min(self.flap, self.height / 3)

    @property
    def dust_flap(self) -> float:
        return min(self.flap, self.width / 3)

    @property
    def notch(self) -> float:
        """Shallower than the tuck, so that no card shows through it."""
        return min(0.6 * self.tuck, self.width / 6)

    @property
    def tab(self) -> float:
        return min(self.flap * 2 / 3, self.width / 3, self.height / 3)


@dataclass(frozen=True)
class Panel:
    """One of the six sides of the box."""

    name: str
    left: float
    top: float
    width: float
    height: float

    @property
    def centre(self) -> Point:
        return self.left + self.width / 2, self.top + self.height / 2

    @property
    def is_wide(self) -> bool:
        return self.name in ("front", "back")

    def grown(self, by: float) -> Path:
        return rectangle(self.left - by, self.top - by, self.width + 2 * by, self.height + 2 * by)


@dataclass(frozen=True)
class Border:
    """An edge of a panel. In its frame it runs from the origin along x, with the panel below it."""

    panel: Panel
    kind: Kind
    frame: Matrix
    length: float
    cut: Path
    letter: str = ""

    @property
    def middle(self) -> Matrix:
        return self.frame @ at(self.length / 2, 0)

    @property
    def span(self) -> Path:
        return line((0, 0), (self.length, 0)).transformed(self.frame)


@dataclass(frozen=True)
class Part:
    """Panels that are cut out in one piece."""

    panels: tuple[Panel, ...]
    borders: tuple[Border, ...]

    @cached_property
    def outline(self) -> Path:
        """One closed path, so that a cutting machine never lifts its blade."""
        cuts = [border.cut for border in self.borders if border.cut.steps]
        steps = list(cuts.pop().steps)
        while cuts:
            end = steps[-1][1][-1]
            cuts.sort(key=lambda cut: -math.dist(cut.steps[0][1][0], end))
            steps += cuts.pop().steps[1:]
        return Path((*steps, ("Z", ())))

    @property
    def folds(self) -> Path:
        return joined(border.span for border in self.borders_of("fold", "tab", "dust flap", "tuck"))

    def borders_of(self, *kinds: Kind) -> list[Border]:
        return [border for border in self.borders if border.kind in kinds]


def net(carton: Carton, seams: Collection[Hinge] = ()) -> list[Part]:
    """The box in one piece, or in one more for each of `HINGES` that is to be a seam."""
    kinds, letters = dict(_ENDS), {}
    for letter, (tab, under) in zip(ascii_uppercase, (_CLOSING_SEAM, *seams), strict=False):
        kinds[tab], kinds[under] = "tab", "seam"
        letters[tab] = letters[under] = letter
    groups: dict[str, tuple[Panel, ...]] = {panel.name: (panel,) for panel in _panels(carton)}
    for first, second in (hinge for hinge in HINGES if hinge not in seams):
        kinds[first], kinds[second] = "fold", "joined"
        merged = groups[first[0]] + groups[second[0]]
        groups |= {panel.name: merged for panel in merged}
    return [
        Part(panels, tuple(b for p in panels for b in _borders(p, carton, kinds, letters)))
        for panels in dict.fromkeys(groups.values())
    ]


def _panels(carton: Carton) -> list[Panel]:
    width, height, depth = carton.width, carton.height, carton.depth
    # The ends stop a board short, which brings their tucks down inside the wall.
    end = depth - BOARD
    return [
        Panel("back", 0, 0, width, height),
        Panel("left", width, 0, depth, height),
        Panel("front", width + depth, 0, width, height),
        Panel("right", 2 * width + depth, 0, depth, height),
        Panel("lid", 0, -end, width, end),
        Panel("base", width + depth, height, width, end),
    ]


def _borders(
    panel: Panel, carton: Carton, kinds: dict[Edge, Kind], letters: dict[Edge, str]
) -> Iterator[Border]:
    x, y = panel.left, panel.top
    for side, length in enumerate((panel.width, panel.height) * 2):
        edge, frame = (panel.name, side), at(x, y, turn=90 * side)
        kind = kinds.get(edge, "plain")
        cut = _profile(kind, length, carton).transformed(frame)
        yield Border(panel, kind, frame, length, cut, letters.get(edge, ""))
        x, y = frame.apply((length, 0))


def _profile(kind: Kind, length: float, carton: Carton) -> Path:
    """The cut along a border, in the border's frame."""
    match kind:
        case "fold" | "joined":
            return Path()
        case "tab":
            # Mitred, since two tabs may meet in a corner of the same wall.
            return _tapered(length, carton.tab, taper=carton.tab)
        case "dust flap":
            return _tapered(length, carton.dust_flap, taper=min(3, length / 5))
        case "tuck":
            # Its straight shoulders, a board in from each wall, are what grip.
            corner = 0.6 * min(carton.tuck, length / 3)
            inset, y = BOARD + corner, corner - carton.tuck
            return _through(
                line((0, 0), (BOARD, -1)),
                arc((inset, y), corner, 180, 270),
                arc((length - inset, y), corner, 270, 360),
                line((length - BOARD, -1), (length, 0)),
            )
        case "notch":
            notch = arc((length / 2, 0), carton.notch, 180, 0)
            return _through(line((0, 0)), notch, line((length, 0)))
    return line((0, 0), (length, 0))


def _tapered(length: float, reach: float, taper: float) -> Path:
    return line((0, 0), (taper, -reach), (length - taper, -reach), (length, 0))


def _through(first: Path, *rest: Path) -> Path:
    """The paths as one, with a straight line from each to the next."""
    return first + joined(Path((("L", path.steps[0][1]), *path.steps[1:])) for path in rest)
