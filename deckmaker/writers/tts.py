"""Writes a deck for Tabletop Simulator: grids of cards, and a saved object that loads them.

An object names its pictures by address, and we cannot know where a download will be unpacked.
But the game looks in its cache before it fetches anything. So each picture gets an address that
leads nowhere, and a copy under the name that the cache would give it.
"""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from PIL import Image

from deckmaker.cards.shapes import CardShape, Face
from deckmaker.grouping import in_batches
from deckmaker.messages import about_output, routine
from deckmaker.sheets.pages import Piece, card_page
from deckmaker.units import MM_PER_INCH, Size
from deckmaker.writers import STEPS, Files, Job
from deckmaker.writers.png import to_images, to_png

_CACHE_FOLDER = "Images"
_PILES_APART = 4
_WITHOUT_MARKUP = str.maketrans("[]<>", "()()")
"""The game reads [b] and the like in a name as formatting."""

_STEPS = """\
Loading this deck in Tabletop Simulator

1. Find the game's folder.
     Windows: Documents\\My Games\\Tabletop Simulator
     macOS:   ~/Library/Tabletop Simulator
     Linux:   ~/.local/share/Tabletop Simulator
2. Copy {file} into its Saves/Saved Objects.
3. Copy the pictures that are in {cache} into its Mods/Images, and keep their names.
   Mod Caching must be on in the game's settings.
4. At a table, choose Objects, Saved Objects, and the deck.

Other players see the pictures only if they do step 3 too.

To have Steam host the pictures instead, or if the cards come up blank, choose Objects,
Components, Cards, Custom Deck. Set Type to {kind}, and choose Cloud for each picture.

{entries}
"""
# In the order of the game's own numbers for them.
_KINDS = ("Rectangle (Rounded)", "Rectangle", "Hex (Rounded)", "Hex", "Circle")

_COLUMNS, _ROWS = range(2, 11), range(2, 8)
_MOST_CARDS = _COLUMNS[-1] * _ROWS[-1] - 1
"""The last cell is what other players see of a card in your hand."""
_MOST_PIXELS = 4096


@dataclass(frozen=True)
class CardSheet:
    """A grid of faces, with the addresses of its pictures."""

    pieces: Sequence[Piece]
    columns: int
    rows: int
    faces: str
    backs: str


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
        for batch in in_batches(pieces, _MOST_CARDS):
            grid, stem = _grid(len(batch), _size(job)), f"{game}-sheet-{len(sheets) + 1}"
            faces = _picture(job, [*(p.front for p in batch), hidden], *grid)
            pictures[f"{stem}.png"] = faces
            if not shared:
                backs = (stack.backs[str(piece.back)] for piece in batch)
                pictures[back_file := f"{stem}-backs.png"] = _picture(job, [*backs, hidden], *grid)
            sheets.append(CardSheet(batch, *grid, _address(faces), _address(pictures[back_file])))
            entries.append(
                f"Enter for {stem}.png: Width {grid[0]}, Height {grid[1]}, Number {len(batch)}, "
                f"Back {back_file}{'' if shared else ', Unique Backs'}."
            )
    yield from pictures.items()
    yield f"{game}-object.json", _saved_object(job.title, stack.shape, sheets)
    yield f"{game}-{STEPS}", _steps(f"{game}-object.json", stack.shape, entries).encode()
    yield from {_cached_name(_address(picture)): picture for picture in pictures.values()}.items()
    steps = f"{game}-object.json loads the whole deck, and {game}-{STEPS} says where to put it."
    job.notes.append(about_output(steps))
    job.notes.extend(map(routine, ["The sheets can also be imported one by one.", *entries]))


def _picture(job: Job, faces: Sequence[Face], columns: int, rows: int) -> bytes:
    """The faces in a grid, with the last in its last cell."""
    dpi = min(job.dpi, _dpi(_size(job), columns, rows))
    pages = [card_page(face, job.stack.shape, 0) for face in faces]
    sheet = _sheet(list(to_images(pages, dpi)), columns, rows)
    return to_png(sheet, dpi, job.stack.credit)


def _dpi(size: Size, columns: int, rows: int) -> float:
    across, down = _MOST_PIXELS // columns, _MOST_PIXELS // rows
    return MM_PER_INCH * min(across / size.width, down / size.height)


def _size(job: Job) -> Size:
    return Size(job.stack.shape.width, job.stack.shape.height)


def _sheet(images: list[Image.Image], columns: int, rows: int) -> Image.Image:
    width, height = images[0].size
    sheet = Image.new("RGB", (columns * width, rows * height), "white")
    for cell, image in zip([*range(len(images) - 1), columns * rows - 1], images, strict=True):
        sheet.paste(image, (cell % columns * width, cell // columns * height))
    return sheet


def _grid(cards: int, size: Size) -> tuple[int, int]:
    """The grid with the sharpest cards and, of those, the fewest empty cells."""
    grids = [(c, r) for c, r in product(_COLUMNS, _ROWS) if c * r > cards]
    return max(grids, key=lambda grid: (_dpi(size, *grid), -grid[0] * grid[1]))


def _address(picture: bytes) -> str:
    """A URL made from the picture's hash, so that the cache never shows an older picture."""
    return f"https://deckmaker.invalid/{hashlib.sha256(picture).hexdigest()[:16]}"


def _saved_object(title: str, shape: CardShape, sheets: Sequence[CardSheet]) -> bytes:
    """A pile for each kind of back, and one of the rule cards, side by side and face down."""
    name, kind = title.translate(_WITHOUT_MARKUP), _KINDS.index(_kind(shape))
    piles: dict[tuple[bool, str | None], list[dict[str, Any]]] = {}
    for number, sheet in enumerate(sheets, 1):
        for cell, piece in enumerate(sheet.pieces):
            pile = piece.name.startswith("rules"), None if piece.has_own_back else piece.back
            pictures = {str(number): _pictures(sheet, kind)}
            card = {"Name": "Card", "CardID": 100 * number + cell, "CustomDeck": pictures}
            piles.setdefault(pile, []).append(card | _face_down_at(0))
    objects = [
        _pile(cards) | {"Nickname": name} | _face_down_at(_PILES_APART * place)
        for place, cards in enumerate(piles.values())
    ]
    return json.dumps({"SaveName": name, "ObjectStates": objects}, indent=1).encode()


def _kind(shape: CardShape) -> str:
    if shape.name == "circle":
        return "Circle"
    kind = "Hex" if shape.name == "hexagon" else "Rectangle"
    return kind + (" (Rounded)" if shape.radius else "")


def _pictures(sheet: CardSheet, kind: int) -> dict[str, Any]:
    return {
        "FaceURL": sheet.faces,
        "BackURL": sheet.backs,
        "NumWidth": sheet.columns,
        "NumHeight": sheet.rows,
        "BackIsHidden": False,
        "UniqueBack": sheet.pieces[0].has_own_back,
        "Type": kind,
    }


def _face_down_at(x: float) -> dict[str, Any]:
    place = {"posX": x, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180}
    return {"Transform": place | {"scaleX": 1, "scaleY": 1, "scaleZ": 1}}


def _pile(cards: list[dict[str, Any]]) -> dict[str, Any]:
    if len(cards) == 1:  # The game has no decks of one card.
        return cards[0]
    return {
        "Name": "DeckCustom",
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": {n: sheet for card in cards for n, sheet in card["CustomDeck"].items()},
        "ContainedObjects": cards,
    }


def _steps(file: str, shape: CardShape, entries: Sequence[str]) -> str:
    lines = "\n".join(entries)
    return _STEPS.format(file=file, cache=_CACHE_FOLDER, kind=_kind(shape), entries=lines)


def _cached_name(url: str) -> str:
    return f"{_CACHE_FOLDER}/{re.sub('[^A-Za-z0-9]', '', url)}.png"
