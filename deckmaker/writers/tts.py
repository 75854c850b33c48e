"""Deck sheets for Tabletop Simulator, which reads a grid of cards from one picture."""

from collections.abc import Sequence
from itertools import product

from PIL import Image

from deckmaker.cards.faces import Face
from deckmaker.sheets.pieces import Piece
from deckmaker.sheets.single import card_page
from deckmaker.units import MM_PER_INCH, Size
from deckmaker.writers import STEPS, Files, Job
from deckmaker.writers.png import to_images, to_png
from deckmaker.writers.tts_object import CardSheet, address, cached_name, saved_object, steps

_COLUMNS, _ROWS = range(2, 11), range(2, 8)
_MOST_CARDS = _COLUMNS[-1] * _ROWS[-1] - 1
"""The last cell is what other players see of a card in your hand."""
_MOST_PIXELS = 4096


def write(job: Job) -> Files:
    """Sheets for each shared back and for the cards with backs of their own, and their object."""
    stack, game = job.stack, job.deck.game
    decks: dict[str | None, list[Piece]] = {}
    for piece in stack.pieces:
        decks.setdefault(None if piece.has_own_back else piece.back, []).append(piece)
    pictures: dict[str, bytes] = {}
    sheets: list[CardSheet] = []
    entries = []
    for shared, pieces in decks.items():
        hidden = stack.backs[shared] if shared else ()
        if shared:
            pictures[back_file := f"{game}-{shared}.png"] = _picture(job, [hidden], 1, 1)
        for start in range(0, len(pieces), _MOST_CARDS):
            batch = pieces[start : start + _MOST_CARDS]
            grid, stem = _grid(len(batch), _size(job)), f"{game}-sheet-{len(sheets) + 1}"
            faces = _picture(job, [*(p.front for p in batch), hidden], *grid)
            pictures[f"{stem}.png"] = faces
            if not shared:
                backs = (stack.backs[str(piece.back)] for piece in batch)
                pictures[back_file := f"{stem}-backs.png"] = _picture(job, [*backs, hidden], *grid)
            sheets.append(CardSheet(batch, *grid, address(faces), address(pictures[back_file])))
            entries.append(
                f"Enter for {stem}.png: Width {grid[0]}, Height {grid[1]}, Number {len(batch)}, "
                f"Back {back_file}{'' if shared else ', Unique Backs'}."
            )
    yield from pictures.items()
    yield f"{game}-object.json", saved_object(job.title, stack.shape, sheets)
    yield f"{game}-{STEPS}", steps(f"{game}-object.json", stack.shape, entries).encode()
    yield from {cached_name(address(picture)): picture for picture in pictures.values()}.items()
    job.notes.append(
        f"{game}-object.json loads the whole deck, and {game}-{STEPS} says where to put it. "
        "The sheets can also be imported one by one."
    )
    job.notes.extend(entries)


def _size(job: Job) -> Size:
    return Size(job.stack.shape.width, job.stack.shape.height)


def _picture(job: Job, faces: Sequence[Face], columns: int, rows: int) -> bytes:
    """The faces in a grid, with the last in its last cell."""
    dpi = min(job.dpi, _dpi(_size(job), columns, rows))
    pages = [card_page(face, job.stack.shape, 0) for face in faces]
    sheet = _sheet(list(to_images(pages, dpi)), columns, rows)
    return to_png(sheet, dpi, job.stack.credit)


def _grid(cards: int, size: Size) -> tuple[int, int]:
    """The grid with the sharpest cards and, of those, the fewest empty cells."""
    grids = [(c, r) for c, r in product(_COLUMNS, _ROWS) if c * r > cards]
    return max(grids, key=lambda grid: (_dpi(size, *grid), -grid[0] * grid[1]))


def _dpi(size: Size, columns: int, rows: int) -> float:
    across, down = _MOST_PIXELS // columns, _MOST_PIXELS // rows
    return MM_PER_INCH * min(across / size.width, down / size.height)


def _sheet(images: list[Image.Image], columns: int, rows: int) -> Image.Image:
    width, height = images[0].size
    sheet = Image.new("RGB", (columns * width, rows * height), "white")
    for cell, image in zip([*range(len(images) - 1), columns * rows - 1], images, strict=True):
        sheet.paste(image, (cell % columns * width, cell // columns * height))
    return sheet
