"""What can be drawn. Card faces and pages are both tuples of these graphics.

Artwork fills the box from (0, 0) to (width, height), in units of its own, and is cut off at that
box. A file stores each piece once, however often it is placed. Pieces compare by content, so no
file depends on what a cache happened to hold.
"""

from __future__ import annotations

import io
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeVar, cast
from weakref import WeakKeyDictionary

from deckmaker.drawing.geometry import IDENTITY, Matrix, Path, at

if TYPE_CHECKING:
    from PIL.Image import Image

BLACK = "#000000"
WHITE = "#ffffff"

Style = Literal["regular", "bold", "italic", "bold-italic", "black"]
Anchor = Literal["start", "middle", "end"]


@dataclass(frozen=True)
class Vector:
    """An SVG document as artwork. `foreign` marks one from a user, which may use any feature."""

    svg: str
    width: float
    height: float
    foreign: bool = False
    most_pixels: int | None = None
    """The longest side at which it can be drawn in good time."""


class Source(Protocol):
    """Makes a photo's pixels at the size that shows them. Equal sources make equal pixels."""

    def pixels(self, size: tuple[int, int]) -> Image: ...

    def alpha(self, size: tuple[int, int]) -> Image: ...

    def __len__(self) -> int:
        """The bytes that it holds."""


@dataclass(frozen=True)
class Raster:
    """A PNG or JPEG file as artwork, or a source of such files, measured in pixels."""

    source: bytes | Source
    kind: Literal["png", "jpeg", "webp"]
    """The last is only for the studio's previews."""
    width: int
    height: int

    @property
    def data(self) -> bytes:
        """The file. A source is slow to make one with all of its pixels."""
        if isinstance(self.source, bytes):
            return self.source
        image = self.source.pixels((self.width, self.height))
        image.save(file := io.BytesIO(), self.kind, quality=90, compress_level=1)
        return file.getvalue()


@dataclass(frozen=True)
class Sketch:
    """Other graphics as artwork."""

    graphics: tuple[Graphic, ...]
    width: float
    height: float

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.graphics, self.width, self.height))


@dataclass(frozen=True, eq=False)
class Backed(Sketch):
    """A sketch that lies wholly on a backing, as a sticker does on its border."""

    backing: Sketch


@dataclass(frozen=True, eq=False)
class Sticker(Sketch):
    """Artwork with an edge of its own, which needs nothing behind it on a coloured ground."""

    face_share: Callable[[], float] = float
    """Gives the width of its largest face, as a share of its photo's."""


Art = Vector | Raster | Sketch


@dataclass(frozen=True)
class Placed:
    """Artwork at a position. `name` says which symbol of the game it shows, if any."""

    art: Art
    matrix: Matrix = IDENTITY
    name: str | None = None


@dataclass(frozen=True)
class Shape:
    """A path, filled, stroked or both. Colours are written #rrggbb."""

    path: Path
    fill: str | None = None
    stroke: str | None = None
    weight: float = 0.2
    dash: tuple[float, ...] = ()
    rounded: bool = False
    """Whether the stroke's ends and corners are round."""


@dataclass(frozen=True)
class Text:
    """One line of plain text, with its baseline at y. `size` is the em, in the units of x and y."""

    text: str
    x: float
    y: float
    size: float
    style: Style = "regular"
    colour: str = BLACK
    anchor: Anchor = "start"


@dataclass(frozen=True)
class Group:
    """Graphics moved together, and cut off at `clip`, which is in the graphics' own coordinates."""

    graphics: tuple[Graphic, ...]
    matrix: Matrix = IDENTITY
    clip: Path | None = None
    layer: str | None = None
    """The name under which a drawing program lists the group."""


Graphic = Placed | Shape | Text | Group


@dataclass(frozen=True)
class Page:
    """Graphics on a surface measured in millimetres from its top left corner."""

    width: float
    height: float
    graphics: tuple[Graphic, ...]
    bleed: float | None = None
    """How much a print shop is to trim from each side, if the page is for one."""


def centred(art: Art, matrix: Matrix, size: float, name: str | None = None) -> Placed:
    """Artwork with its middle at the matrix's origin and its longer side `size` long."""
    scale = size / max(art.width, art.height)
    fit = at(-scale * art.width / 2, -scale * art.height / 2, scale=scale)
    return Placed(art, matrix @ fit, name)


def framed(photo: Raster, frame: Path) -> Sketch:
    """The photo, cut off at an outline in its own units."""
    return Sketch((Group((Placed(photo),), clip=frame),), photo.width, photo.height)


def placements(graphics: Iterable[Graphic], matrix: Matrix = IDENTITY) -> Iterator[Placed]:
    """Every piece of artwork with its full matrix. A sketch follows the pieces inside it."""
    for graphic in graphics:
        if isinstance(graphic, Group):
            yield from placements(graphic.graphics, matrix @ graphic.matrix)
        elif isinstance(graphic, Placed):
            full = matrix @ graphic.matrix
            if isinstance(graphic.art, Sketch):
                yield from placements(graphic.art.graphics, full)
            yield Placed(graphic.art, full, graphic.name)


_Function = TypeVar("_Function", bound=Callable[..., Any])


def cached_with_art(function: _Function) -> _Function:
    """Keep results for as long as the first argument lives. They must not refer to it."""
    kept: WeakKeyDictionary[Art, dict[Hashable, Any]] = WeakKeyDictionary()

    @wraps(function)
    def cached(art: Art, *arguments: Hashable) -> Any:
        results = kept.setdefault(art, {})
        if arguments not in results:
            results[arguments] = function(art, *arguments)
        return results[arguments]

    return cast(_Function, cached)
