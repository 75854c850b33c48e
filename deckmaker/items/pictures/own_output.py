"""Tells the files that deckmaker wrote from the user's pictures, by their first bytes.

Version 0.1 left no mark. Its files are known by what they have in common, and any doubt is
settled in favour of keeping a picture.
"""

import io
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from pathlib import PurePosixPath

from deckmaker.drawing.svg import MAKER, MAKER_ATTRIBUTE

Reader = Callable[[PurePosixPath, int], bytes]
"""Gives up to so many bytes from the start of a file, or none if it cannot be read."""

_HEAD = 4096
_MOST_CARD_BYTES, _MOST_CARD_PIXELS = 30_000_000, 30_000_000
_PNG = rb"\x89PNG\r\n\x1a\n\0\0\0\rIHDR.{17}"
_SIGNS = (
    _PNG + rb".*?tEXtSoftware\0" + MAKER.encode(),
    rb"(?:[^<]|<[?!])*<svg\s[^>]*" + f'{MAKER_ATTRIBUTE}="{MAKER}"'.encode(),
    _PNG + rb"\0\0\0NtEXtCopyright\0Pictures: Twemoji, \xa9 Twitter, Inc\. and other contributors",
    rb'<svg xmlns="[^"]+" xmlns:xlink="[^"]+" xmlns:inkscape="[^"]+" width="([\d.]+)mm" '
    rb'height="([\d.]+)mm" viewBox="0 0 \1 \2"><title>[^<]*, [\d,]+ cards?: [^<]+</title><de',
)
_BARE_PNG = re.compile(_PNG + rb"\0\0\0\tpHYs.{13}(?=.{4}IDAT)", re.DOTALL)
_CARD_NAME = re.compile(
    r"(?:spotit|proset|hamilternion)-(?:set\d\d-)?"
    r"(?:\d{3}|rules-\d+|(?P<back>back(?:-[AB])?)|(?P<sheet>sheet-\d+))\.png"
)


def own_pictures(places: Collection[PurePosixPath], read: Reader) -> set[PurePosixPath]:
    own = set()
    unmarked: dict[PurePosixPath, dict[PurePosixPath, bytes]] = defaultdict(dict)
    for place in places:
        head = read(place, _HEAD)
        if any(re.match(sign, head, re.DOTALL) for sign in _SIGNS):
            own.add(place)
        elif _CARD_NAME.fullmatch(place.name) and (header := _BARE_PNG.match(head)):
            unmarked[place.parent][place] = header[0]
    marked_sheets = [place for place in own if _is_named(place, "sheet")]
    for folder, headers in unmarked.items():
        own.update(_unmarked_cards(headers, read))
        sheets = [
            p for p in (*marked_sheets, *headers) if p.parent == folder and _is_named(p, "sheet")
        ]
        if sheets and (backs := [place for place in headers if _is_named(place, "back")]):
            own.update(sheets, backs)  # Tabletop Simulator's
    return own


def is_companion(place: PurePosixPath, own: Collection[PurePosixPath]) -> bool:
    """Whether a file that is no picture was written along with some of these."""
    if place.name.endswith(("-credits.txt", "-steps.txt", "-object.json")):
        return any(picture.parent == place.parent for picture in own)
    return place.suffix == ".dxf" and place.with_suffix(".svg") in own


def _is_named(place: PurePosixPath, kind: str) -> bool:
    name = _CARD_NAME.fullmatch(place.name)
    return bool(name and name[kind])


def _unmarked_cards(headers: dict[PurePosixPath, bytes], read: Reader) -> Iterator[PurePosixPath]:
    """A deck's cards are all of one size and resolution, so only the first is looked at."""
    decks: dict[bytes, list[PurePosixPath]] = defaultdict(list)
    for place in sorted(headers):
        decks[headers[place]].append(place)
    for deck in decks.values():
        has_back = any(_is_named(place, "back") for place in deck[1:])
        if _shows_a_card(read(deck[0], _MOST_CARD_BYTES), may_be_flat=has_back):
            yield from deck


def _shows_a_card(png: bytes, *, may_be_flat: bool) -> bool:
    """A card reaches all four sides of its picture, and is white there."""
    from PIL import PngImagePlugin

    try:
        with PngImagePlugin.PngImageFile(io.BytesIO(png)) as image:
            (width, height), inset = image.size, 3
            if width * height > _MOST_CARD_PIXELS or not (image.mode == "RGBA" or may_be_flat):
                return False
            rim = [(x, height // 2) for x in (inset, width - 1 - inset)]
            rim += [(width // 2, y) for y in (inset, height - 1 - inset)]
            return all(image.getpixel(point) in ((255,) * 3, (255,) * 4) for point in rim)
    except (OSError, SyntaxError, ValueError, IndexError):  # Reading it will name the fault.
        return False
