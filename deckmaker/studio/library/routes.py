"""Routes for the saved decks."""

import json
import re
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, abort, jsonify, request

from deckmaker.messages import DeckmakerError
from deckmaker.project.migration import FORMAT
from deckmaker.studio.library.folder import Library, is_record, new_id
from deckmaker.studio.library.importing import imported_record
from deckmaker.studio.library.migration import from_format_1
from deckmaker.studio.request_json import sent
from deckmaker.studio.uploads import Uploads, received

routes = Blueprint("library", __name__)

_NOT_IN_IDS = re.compile(r"^\.|[\\/:\x00]")
_MOST_PICTURE_BYTES = 20_000_000


@routes.before_request
def _refuse_paths() -> None:
    if _NOT_IN_IDS.search((request.view_args or {}).get("deck_id", "")):
        abort(404)


@routes.get("/library")
def listing() -> dict[str, Any]:
    library = Library.of_app()
    decks, deleted = (
        [
            {"id": deck_id, "time": time, **_outline(library, deck_id, is_deleted)}
            for deck_id, time in library.saved_times(deleted=is_deleted).items()
        ]
        for is_deleted in (False, True)
    )
    # A tab that had a deleted deck open may have saved it again.
    deleted = [deck for deck in deleted if not library.path(deck["id"]).exists()]
    return {"folder": str(library.folder), "decks": decks, "deleted": deleted}


def _outline(library: Library, deck_id: str, is_deleted: bool) -> dict[str, Any]:
    try:
        _, deck = library.read(deck_id, deleted=is_deleted)
    except DeckmakerError as error:
        return {"name": library.path(deck_id).name, "problem": str(error)}
    return {
        "name": deck["name"],
        "title": _title(deck),
        "game": deck["game"],
        "count": len(deck.get("items", [])),
        "hasThumbnail": library.thumbnail(deck_id).exists(),
    }


def _title(deck: dict[str, Any]) -> str:
    match deck:
        case {"printing": {"title": str(title)}} | {"shared": {"title": str(title)}}:
            return title
    return ""


def import_project(path: Path, library: Library, uploads: Uploads) -> str:
    """Copies a .deck file into the library, and gives the new deck's identity."""
    return library.save(new_id(), new_id(), imported_record(path, uploads), (), uploads.find)


@routes.post("/library")
def add_project() -> dict[str, str]:
    uploads, token = Uploads.of_app(), received()
    try:
        return {"id": import_project(uploads.path(token), Library.of_app(), uploads)}
    finally:
        uploads.remove(token)


@routes.get("/library/<deck_id>")
def read(deck_id: str) -> Response:
    revision, deck = Library.of_app().read(deck_id)
    if deck["format"] == 1:
        deck = from_format_1(deck, Uploads.of_app())
    # Flask would sort the keys, and the page compares decks as text.
    return Response(json.dumps({"revision": revision, "deck": deck}), mimetype="application/json")


@routes.post("/library/<deck_id>")
def save(deck_id: str) -> dict[str, str]:
    revision, deck = sent("revision", str), sent("deck", dict) | {"format": FORMAT}
    if not revision or not is_record(deck):
        raise DeckmakerError("The request's deck is not in the expected form.")
    follows, find = sent("follows", list), Uploads.of_app().find
    return {"id": Library.of_app().save(deck_id, revision, deck, follows, find)}


@routes.post("/library/<deck_id>/rename")
def rename(deck_id: str) -> dict[str, str]:
    Library.of_app().rename(deck_id, sent("name", str))
    return {"id": deck_id}


@routes.post("/library/<deck_id>/duplicate")
def duplicate(deck_id: str) -> dict[str, str]:
    return {"id": Library.of_app().duplicate(deck_id, sent("name", str))}


@routes.post("/library/<deck_id>/delete")
def delete(deck_id: str) -> dict[str, str]:
    Library.of_app().delete(deck_id)
    return {"id": deck_id}


@routes.post("/library/<deck_id>/restore")
def restore(deck_id: str) -> dict[str, str]:
    Library.of_app().restore(deck_id)
    return {"id": deck_id}


@routes.route("/library/<deck_id>/thumbnail", methods=["GET", "POST"])
def thumbnail(deck_id: str) -> Response:
    return _picture(deck_id, Library.of_app().thumbnail(deck_id), "image/png")


@routes.route("/library/<deck_id>/<any(preview, download):last>", methods=["GET", "POST"])
def last_looks(deck_id: str, last: str) -> Response:
    return _picture(deck_id, Library.of_app().cache / f"{deck_id}-{last}.json", "application/json")


def _picture(deck_id: str, path: Path, mimetype: str) -> Response:
    """One that the page makes of a deck, and later asks for again."""
    if request.method != "POST":
        try:
            return Response(Library.of_app().content(path), mimetype=mimetype)
        except FileNotFoundError:
            abort(404)
    request.max_content_length = _MOST_PICTURE_BYTES
    Library.of_app().read(deck_id)
    Library.of_app().keep(path, request.get_data())
    return jsonify(id=deck_id)
