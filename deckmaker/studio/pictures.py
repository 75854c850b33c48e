"""Routes for the user's pictures: adding them, and showing them as they will print."""

import hashlib
import io
import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache, wraps
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from flask import Blueprint, Response, request

from deckmaker.drawing.graphics import Art
from deckmaker.drawing.ink import art_in_ink
from deckmaker.drawing.pixels import on_white
from deckmaker.games import GAMES
from deckmaker.games.item_game import ItemGame
from deckmaker.items.item import Form
from deckmaker.items.photo_names import printed_name, spelt_out
from deckmaker.items.symbols import own_symbol
from deckmaker.messages import DeckmakerError
from deckmaker.options import options_from
from deckmaker.pictures import Picture, Treatment
from deckmaker.pictures.adjustment import adjustment_from
from deckmaker.pictures.decoding import WHOLE, decode
from deckmaker.pictures.finding import PictureFile, find_pictures, picture_file
from deckmaker.pictures.limits import UnusableError
from deckmaker.pictures.masks import faces_in, why_no_model
from deckmaker.pictures.reading import bitmap_of, picture_bytes, read_pictures
from deckmaker.project.kept_masks import NO_SUBJECT, read_file
from deckmaker.studio.library.folder import Library
from deckmaker.studio.messages import for_the_page
from deckmaker.studio.previews import data_address, image_response, png_of
from deckmaker.studio.request_json import sent, sent_project
from deckmaker.studio.uploads import Uploads, received

routes = Blueprint("pictures", __name__)

_THUMBNAIL_PIXELS, _PROOF_PIXELS, _ORIGINAL_PIXELS = 160, 600, 2000
_MOST_PICTURES_IN_A_ZIP = 400
_TREATING = ("crop", "background", "ink")

_version = cache(version)
_Route = Callable[[str], Response]


def _kept_in_library(picture: _Route) -> _Route:
    """Caches a PNG that depends only on its address, so that a saved deck opens at once."""

    @wraps(picture)
    def route(token: str) -> Response:
        if not Uploads.of_app().find(token):
            return picture(token)
        library = Library.of_app()
        digest = hashlib.sha256(f"{_version('deckmaker')} {request.full_path}".encode()).hexdigest()
        path = library.cache / f"{token}-{digest[:16]}.png"
        with suppress(OSError):
            return image_response(library.content(path), "png")
        response = picture(token)
        with suppress(DeckmakerError):
            library.keep(path, response.get_data())
        return response

    return route


@routes.post("/pictures")
def add_pictures() -> dict[str, Any]:
    """A picture, or a zip of them. Those that cannot be used are named, and the rest are kept."""
    uploads, token = Uploads.of_app(), received()
    pictures, problems = [], []
    try:
        found = find_pictures(uploads.path(token))
        if len(found.files) > _MOST_PICTURES_IN_A_ZIP:
            raise DeckmakerError(f"A zip may hold {_MOST_PICTURES_IN_A_ZIP} pictures here.")
        problems += [f"Skipped {label}, which is not a picture." for label in found.skipped[:20]]
        problems += [f"Skipped {label}, which deckmaker wrote." for label in found.own_output[:20]]
        for file in found.files:
            try:
                name = file.name + Path(file.label).suffix
                kept = uploads.add(name, io.BytesIO(picture_bytes(file)))
                whole = replace(picture_file(uploads.path(kept)), mask=NO_SUBJECT)
                read_pictures([whole], _treatment(request.args))
                stem = uploads.path(kept).stem
                pictures.append({"file": kept, "name": stem})
                if printed_name(stem) != spelt_out(stem):
                    pictures[-1]["label"] = printed_name(stem)
            except DeckmakerError as error:
                problems.append(for_the_page(error.message).splitlines()[-1].strip())
    finally:
        with suppress(OSError):
            uploads.remove(token)
    return {"pictures": pictures, "problems": problems}


@routes.get("/pictures/<token>.png")
@_kept_in_library
def thumbnail(token: str) -> Response:
    """As it prints, with the `adjust`, the `mask` and the options that the address gives."""
    art = _picture(token, request.args).art
    return image_response(png_of(art, _THUMBNAIL_PIXELS, compress_level=1), "png")


@routes.post("/pictures/<token>/mask")
def find_mask(token: str) -> dict[str, Any]:
    """Waits for the model, if the picture needs a mask with that `adjust` and those options."""
    file = replace(_file(token, request.args), mask=None)
    (picture,) = read_pictures([file], _treatment(request.args))
    if picture.lacks_mask:
        return {"mask": False, "problem": for_the_page(why_no_model())}
    if picture.mask:  # While the page waits anyway: another crop would stop to seek them.
        faces_in(bitmap_of(file), file.adjustment.turns)
    return {"mask": picture.mask and Uploads.of_app().add_mask(picture.mask)}


@routes.post("/pictures/stickers")
def stickers() -> dict[str, list[bool]]:
    """Whether each prints as a sticker. They are given by the addresses of their thumbnails."""

    def is_sticker(address: object) -> bool:
        path, _, query = str(address).partition("?")
        try:
            return _picture(Path(path).stem, dict(parse_qsl(query))).is_sticker
        except DeckmakerError:  # Whatever is wrong with the picture, the preview says.
            return False

    return {"stickers": list(map(is_sticker, sent("pictures", list)))}


@routes.get("/pictures/<token>/original")
def original(token: str) -> Response:
    """All of it, upright and in a form that every browser can show."""
    file = picture_file(Uploads.of_app().path(token))
    try:
        image = decode(picture_bytes(file), _ORIGINAL_PIXELS).image
    except UnusableError as problem:
        raise DeckmakerError(f"{file.label} {problem}") from None
    on_white(image).save(jpeg := io.BytesIO(), "jpeg", quality=90)
    return image_response(jpeg.getvalue(), "jpeg")


@routes.post("/pictures/printed")
def printed() -> dict[str, Any]:
    """The one picture of a project as its game draws it, and which part of the file that shows."""
    match sent_project().game:
        case ItemGame(item_rows=((Form(content=PictureFile() as file) as form,),)) as game:
            look = game.look()
        case _:
            raise DeckmakerError("The request's project must have one picture.")
    picture = read_pictures([file], look.treatment)[0]
    symbol = own_symbol(form, picture, sent("place", int), look, sent("hasStickers", bool))
    return {
        "symbol": _proof(art_in_ink(symbol.art, look.ink)),
        "subject": _proof(picture.art) if file.adjustment.cut_out or picture.is_sticker else None,
        "isSticker": picture.is_sticker,
        "window": picture.window or WHOLE,
        "shape": picture.framing and picture.framing.shape,
        "turns": file.adjustment.turns,
        "hasPixels": not file.is_svg,
        "remarks": [f"{remark.finding}." for remark in (*picture.warnings, *picture.notes)],
    }


@routes.post("/pictures/<token>/rename")
def rename(token: str) -> dict[str, Any]:
    """A copy under the new name: another tab may still be using the old one."""
    uploads = Uploads.of_app()
    path, name = uploads.path(token), sent("name", str).replace("/", "_").replace("\\", "_")
    with path.open("rb") as content:
        return {"file": uploads.add(name + path.suffix, content)}


def _proof(art: Art) -> str:
    return data_address(png_of(art, _PROOF_PIXELS, compress_level=0), "png")


def _picture(token: str, query: Mapping[str, str]) -> Picture:
    return read_pictures([_file(token, query)], _treatment(query))[0]


def _file(token: str, query: Mapping[str, str]) -> PictureFile:
    try:
        record = json.loads(query.get("adjust", "{}"))
    except ValueError:
        raise DeckmakerError("The request's adjust is not in the expected form.") from None
    file = read_file({"file": token, "mask": query.get("mask", False)}, Uploads.of_app().file)
    return replace(file, adjustment=adjustment_from(record))


def _treatment(query: Mapping[str, str]) -> Treatment:
    """As on the usual card, so that the preview finds the picture ready."""
    return _treatment_for(**{name: query[name] for name in _TREATING if name in query})


@lru_cache(maxsize=16)
def _treatment_for(**options: str) -> Treatment:
    kind = next(kind for kind in GAMES.values() if issubclass(kind, ItemGame))
    return options_from(kind, options).look().treatment
