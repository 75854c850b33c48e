"""Deck sheets for Tabletop Simulator, which reads a grid of cards from one picture."""

from itertools import product

from PIL import Image

from deckmaker.sheets.single import card_page
from deckmaker.units import MM_PER_INCH, Size
from deckmaker.writers import Files, Job
from deckmaker.writers.png import to_images, to_png

_COLUMNS, _ROWS = range(2, 11), range(2, 8)
_MOST_CARDS = _COLUMNS[-1] * _ROWS[-1] - 1
"""The last cell is what other players see of a card in your hand."""
_MOST_PIXELS = 4096


def write(job: Job) -> Files:
    stack, number = job.stack, 0
    size = Size(stack.shape.width, stack.shape.height)
    for back_name, back in stack.backs.items():
        back_file, hidden = f"{job.deck.game}-{back_name}.png", card_page(back, stack.shape, 0)
        (image,) = to_images([hidden], min(job.dpi, _dpi(size, 1, 1)), job.warnings.append)
        yield back_file, to_png(image.convert("RGB"), job.dpi, stack.credit)

        pages = [card_page(p.front, stack.shape, 0) for p in stack.pieces if p.back == back_name]
        for start in range(0, len(pages), _MOST_CARDS):
            cards, number = pages[start : start + _MOST_CARDS], number + 1
            columns, rows = _grid(len(cards), size)
            dpi = min(job.dpi, _dpi(size, columns, rows))
            sheet = _sheet(
                list(to_images([*cards, hidden], dpi, job.warnings.append)), columns, rows
            )
            file = f"{job.deck.game}-sheet-{number}.png"
            job.notes.append(
                f"Enter for {file}: Width {columns}, Height {rows}, Number {len(cards)}, "
                f"Back {back_file}."
            )
            yield file, to_png(sheet, dpi, stack.credit)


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
