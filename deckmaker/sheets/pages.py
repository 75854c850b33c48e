"""Cards with their backs, the pages that hold them, and turning pages for two-sided printing."""

from dataclasses import dataclass, field, replace

from deckmaker.cards.shapes import CardShape, Face
from deckmaker.drawing.geometry import Matrix, Path, Point, at, rectangle
from deckmaker.drawing.graphics import WHITE, Graphic, Group, Page, Shape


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


def card_page(face: Face, shape: CardShape, bleed: float | None = None) -> Page:
    """The card as cut out, with nothing outside it; or, with a bleed, filling the whole page."""
    width, height = (side + 2 * (bleed or 0) for side in (shape.width, shape.height))
    edge = shape.outline if bleed is None else rectangle(-width / 2, -height / 2, width, height)
    return Page(width, height, (card_on_white(face, edge, (width / 2, height / 2)),), bleed)


def card_on_white(face: Face, edge: Path, centre: Point) -> Group:
    return Group((Shape(edge, WHITE), Group(face, clip=edge)), at(*centre))


def card_pages(stack: Stack) -> dict[str, Page]:
    """A page for each card and each different back, by name."""
    faces = {piece.name: piece.front for piece in stack.pieces} | stack.backs
    return {name: card_page(face, stack.shape, stack.bleed or None) for name, face in faces.items()}


def one_card_a_page(stack: Stack) -> list[Sheet]:
    """For a print shop: each front and then its back, with bleed and no marks."""
    faces = [
        face
        for piece in stack.pieces
        for face in (piece.front, *([stack.backs[piece.back]] if piece.back else []))
    ]
    return [Sheet(card_page(face, stack.shape, stack.bleed)) for face in faces]


def flipped(back: Page, flip: str) -> Page:
    """Turns a back that is laid out as a book's left-hand page to suit the printer's flip.

    A sheet that flips about its top edge shows its back upside down, and a half turn undoes that.
    """
    turns_like_a_book = (flip == "long") == (back.height >= back.width)
    return back if turns_like_a_book else _moved(back, at(back.width, back.height, turn=180))


def shifted(back: Page, offset: Point) -> Page:
    return _moved(back, at(*offset))


def upright(sheet: Sheet) -> Sheet:
    """The sheet on portrait paper.

    Drivers turn a landscape page either way, so only on a portrait one does an offset have a
    known direction.
    """
    page = sheet.page
    if page.height >= page.width:
        return sheet
    turn = at(page.height, 0, turn=90)
    return replace(
        sheet,
        page=Page(page.height, page.width, _moved(page, turn).graphics),
        cuts=tuple(path.transformed(turn) for path in sheet.cuts),
        folds=tuple(path.transformed(turn) for path in sheet.folds),
    )


def _moved(page: Page, matrix: Matrix) -> Page:
    """Transforms a page's graphics, keeping layers at the top level where editors look for them."""

    def move(graphic: Graphic) -> Graphic:
        if isinstance(graphic, Group):
            return replace(graphic, matrix=matrix @ graphic.matrix)
        return Group((graphic,), matrix)

    return replace(page, graphics=tuple(map(move, page.graphics)))
