"""A user's picture files become symbols."""

import io
import re
import unicodedata
from pathlib import Path
from xml.etree.ElementTree import ParseError, tostring

from defusedxml import ElementTree
from natsort import natsorted, ns
from PIL import Image, ImageOps

from deckmaker.deck import repeated
from deckmaker.drawing.items import Raster, Vector
from deckmaker.errors import DeckmakerError, listed
from deckmaker.options import refusal
from deckmaker.symbols.icon_sets import icon_set_names
from deckmaker.symbols.symbol import Symbol

_SUFFIXES = {".svg", ".png", ".jpg", ".jpeg"}
_LONGEST_SIDE = 1000


def picture_files(folder: Path) -> list[Path]:
    if not folder.is_dir():
        sets = listed(icon_set_names(), "or")
        raise refusal("icons", f"{folder} is neither a folder nor a built-in set ({sets}).")
    files = [f for f in folder.iterdir() if f.suffix.lower() in _SUFFIXES and f.name[0] != "."]
    if twice := repeated([_name(file) for file in files]):
        raise refusal("icons", f"more than one picture is called {listed(twice)}. Rename them.")
    return natsorted(files, key=_name, alg=ns.IGNORECASE)


def read_picture(file: Path) -> Symbol:
    try:
        return Symbol(
            _name(file), _vector(file) if file.suffix.lower() == ".svg" else _raster(file)
        )
    except (OSError, ValueError, ParseError) as error:
        raise DeckmakerError(f"Cannot read {file}: {error}. Replace or remove it.") from None


def _name(file: Path) -> str:
    return unicodedata.normalize("NFC", file.stem)


def _raster(file: Path) -> Raster:
    with Image.open(file) as image:
        picture = ImageOps.exif_transpose(image).convert("RGBA")
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    picture.save(png := io.BytesIO(), "png", compress_level=1)
    return Raster(png.getvalue(), "png", *picture.size)


def _vector(file: Path) -> Vector:
    root = ElementTree.fromstring(file.read_bytes())
    for element in root.iter():
        for key, link in element.items():
            if key.endswith("href") and not link.startswith(("#", "data:")):
                raise ValueError("it refers to another file")
    _, _, width, height = map(float, re.split(r"[\s,]+", root.get("viewBox", "").strip()))
    root.attrib |= {"width": str(width), "height": str(height)}
    return Vector(tostring(root, encoding="unicode"), width, height, foreign=True)
