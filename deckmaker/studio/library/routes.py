"""Routes for the saved decks. Every one of them needs the secret."""

import re
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, abort, jsonify, request

from deckmaker.messages import DeckmakerError
from deckmaker.studio.library.entry import Entry, is_deck
from deckmaker.studio.library.folder import Library
from deckmaker.studio.library.opening import import_project
from deckmaker.studio.library.secret import require_secret
from deckmaker.studio.sent import sent
from deckmaker.studio.uploads import Uploads, received

routes = Blueprint("library", __name__)

_NOT_IN_IDS = re.compile(r"^\.|[\\/:\x00]")
_MOST_PICTURE_BYTES = 20_000_000


@routes.before_request
def _guard() -> None:
    require_secret()
    if _NOT_IN_IDS.search((request.view_args or {}).get("deck_id", "")):
        abort(404)


@routes.get("/library")
def listing() -> dict[str, Any]:
    library = Library.of_app()
    decks = [
        {"id": deck_id, "time": time, **_outline(library, deck_id)}
        for deck_id, time in library.saved_times().items()
    ]
    return {"folder": str(library.folder), "decks": decks}


def _outline(library: Library, deck_id: str) -> dict[str, Any]:
    try:
        deck = library.read(deck_id).deck
    except DeckmakerError as error:
        return {"name": library.path(deck_id).name, "problem": str(error)}
    return {
        "name": deck["name"],
        "title": _title(deck),
        "game": deck["game"],
        "count": len(deck["items"]),
        "hasThumbnail": library.thumbnail(deck_id).exists(),
    }


def _title(deck: dict[str, Any]) -> str:
    match deck:
        case {"shared": {"title": str(title)}}:
            return title
    return ""


@routes.post("/library")
def add_project() -> dict[str, str]:
    uploads, token = Uploads.of_app(), received()
    try:
        return {"id": import_project(uploads.path(token), Library.of_app(), uploads)}
    finally:
        uploads.remove(token)


@routes.get("/library/<deck_id>")
def read(deck_id: str) -> Response:
    # Flask would sort the keys, and the page compares decks as text.
    return Response(Library.of_app().read(deck_id).to_bytes(), mimetype="application/json")


@routes.post("/library/<deck_id>")
def save(deck_id: str) -> dict[str, str]:
    entry = Entry(sent("revision", str), sent("deck", dict))
    if not entry.revision or not is_deck(entry.deck):
        raise DeckmakerError("The request's deck is not in the expected form.")
    return {
        "id": Library.of_app().save(deck_id, entry, sent("follows", list), Uploads.of_app().find)
    }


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


@routes.route("/library/<deck_id>/preview", methods=["GET", "POST"])
def last_preview(deck_id: str) -> Response:
    return _picture(deck_id, Library.of_app().last_preview(deck_id), "application/json")


def _picture(deck_id: str, path: Path, mimetype: str) -> Response:
    """One that the page makes of a deck, and later asks for again."""
    if request.method != "POST":
        return Response(path.read_bytes() if path.exists() else abort(404), mimetype=mimetype)
    request.max_content_length = _MOST_PICTURE_BYTES
    Library.of_app().read(deck_id)
    Library.of_app().keep(path, request.get_data())
    return jsonify(id=deck_id)
