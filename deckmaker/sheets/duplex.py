"""Puts the back of a sheet behind its front, however the printer turns the paper."""

from dataclasses import replace

from deckmaker.drawing.geometry import Matrix, Point, at
from deckmaker.drawing.graphics import Graphic, Group, Page
from deckmaker.sheets.pieces import Sheet


def flipped(back: Page, flip: str) -> Page:
    """From a back laid out as a book's left-hand page, the page to send to the printer.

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
    """Layers stay at the top level, where drawing programs look for them."""

    def move(graphic: Graphic) -> Graphic:
        if isinstance(graphic, Group):
            return replace(graphic, matrix=matrix @ graphic.matrix)
        return Group((graphic,), matrix)

    return replace(page, graphics=tuple(map(move, page.graphics)))
