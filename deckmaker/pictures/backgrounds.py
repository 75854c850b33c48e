"""Decides what becomes of an opaque picture's background."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PIL import Image

from deckmaker.messages import mention
from deckmaker.pictures import content
from deckmaker.pictures.content import find_chequerboard, owns_its_white
from deckmaker.pictures.options import Remark

_KEEP, _REMOVE = mention("background", "keep"), mention("background", "remove")
KEPT_WHOLE = Remark("Kept whole, as flags or diagrams", f"To cut white away, use {_REMOVE}.")
PAPER_REMOVED = Remark("Paper removed from around the drawing", f"To print it, use {_KEEP}.")
_BOARD_REMOVED = Remark("Painted chequerboard removed", f"To print it, use {_KEEP}.")
_BOARD_PRINTS = Remark("A painted chequerboard will print", f"To take it away, use {_REMOVE}.")
_NOT_PLAIN = Remark("No plain background to remove", "Cut the subject out in a picture editor.")
_LEAST_SIDE = 24


@dataclass(frozen=True)
class Background:
    """With neither `cut` nor `is_kept`, the picture is left as it is."""

    cut: Image.Image | None = None
    """The picture without it."""
    remove: Callable[[Image.Image], Image.Image | None] | None = None
    """Does the same to a sharper copy of the whole picture. Plain white needs none."""
    is_kept: bool = False
    """Whether the whole rectangle prints, with a hairline edge."""
    notes: tuple[Remark, ...] = ()
    warnings: tuple[Remark, ...] = ()


def background_of(image: Image.Image, choice: str) -> Background:
    """`choice` is "auto" or "remove"."""
    is_auto = choice == "auto"
    if min(image.size) >= _LEAST_SIDE:
        if board := find_chequerboard(image):
            if is_auto and not board.is_unmistakable:
                return Background(warnings=(_BOARD_PRINTS,))
            if found := _removed(image, _without_chequerboard, _BOARD_REMOVED):
                return found
        elif content.may_be_on_paper(image):
            remove = partial(_without_paper, drawings_only=is_auto)
            if found := _removed(image, remove, PAPER_REMOVED):
                return found
    if is_auto and owns_its_white(image):
        return Background(is_kept=True, notes=(KEPT_WHOLE,))
    if content.stands_on_white(image):
        return Background(content.without_white_background(image))
    if is_auto:
        return Background()
    from deckmaker.pictures.keying import without_plain_colour

    return _removed(image, without_plain_colour) or Background(warnings=(_NOT_PLAIN,))


def _removed(
    image: Image.Image, remove: Callable[[Image.Image], Image.Image | None], *notes: Remark
) -> Background | None:
    cut = remove(image)
    return Background(cut, remove, notes=notes) if cut else None


# These load OpenCV, which is large, and most decks do without.
def _without_chequerboard(image: Image.Image) -> Image.Image | None:
    from deckmaker.pictures.keying import without_chequerboard

    board = find_chequerboard(image)
    return without_chequerboard(image, board) if board else None


def _without_paper(image: Image.Image, drawings_only: bool) -> Image.Image | None:
    from deckmaker.pictures.keying import without_paper

    return without_paper(image, drawings_only=drawings_only)
