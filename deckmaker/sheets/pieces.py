"""What passes from drawing to the writers: cards with their backs, and sheets with their cuts."""

from dataclasses import dataclass, field

from deckmaker.cards.shapes import CardShape, Face
from deckmaker.drawing.geometry import Path
from deckmaker.drawing.graphics import Page


@dataclass(frozen=True)
class Piece:
    """One card to cut out."""

    name: str
    """What sets its file apart from the others, such as "012" or "rules-1"."""
    front: Face
    back: str | None = None
    """The name of its back."""
    has_own_back: bool = False


@dataclass(frozen=True)
class Stack:
    """Every card to be printed, in order. The backs reach `bleed` beyond the cut."""

    shape: CardShape
    pieces: tuple[Piece, ...] = ()
    backs: dict[str, Face] = field(default_factory=dict)
    bleed: float = 0
    credit: str = ""
    fronts_bleed: bool = False


@dataclass(frozen=True)
class Sheet:
    """A page, with the bare lines along which it is cut and folded."""

    page: Page
    cuts: tuple[Path, ...] = ()
    folds: tuple[Path, ...] = ()
    number: int | None = None
    """As in its caption. The back of a sheet has none."""
    picture: str = ""
    """Its name, if it is a picture for a cutter's own software to print."""
