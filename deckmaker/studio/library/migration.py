"""Brings a deck that an earlier release saved in the library to today's record."""

import filecmp
import io
from pathlib import Path
from typing import Any

from deckmaker.games import GAMES
from deckmaker.options import Option, declared_options
from deckmaker.options.kinds import FilePaths
from deckmaker.pictures.finding import natural_key
from deckmaker.printing import Printing
from deckmaker.project.migration import (
    FORMAT,
    format_1_encoding,
    with_format_1_defaults,
    with_format_1_pictures,
)
from deckmaker.project.record import is_file
from deckmaker.project.tables import Table
from deckmaker.studio.forms import form_options
from deckmaker.studio.games import views_of
from deckmaker.studio.library.importing import given_deck_record, imported_record
from deckmaker.studio.uploads import Uploads


def from_format_1(deck: Table, uploads: Uploads) -> Table:
    """That format had options by game, files by token, and an imported project beside the deck."""
    items: list[Table] = [
        {"id": item["id"], "forms": [_form(cell, uploads) for cell in item["forms"]]}
        | ({"left_out": True} if item.get("leftOut") else {})
        for item in deck["items"]
    ]
    record = {"format": FORMAT, "name": deck["name"], "game": deck["game"], "items": items}
    record["piles"] = bool(deck.get("piles"))
    # Spot It holds the options that games share, and was the only one with edits.
    parts = {name: _part(deck, name, uploads) for name in ("spotit", *deck["own"], deck["game"])}
    parts["spotit"]["edits"] = list(deck.get("edits", {}).values())
    if path := uploads.find(deck.get("project")):
        saved = imported_record(path, uploads)
        part = parts.setdefault(saved["game"], _part(deck, saved["game"], uploads))
        _take_from_project(saved, record, part, uploads)
    if path := uploads.find((deck.get("opened") or {}).get("token")):
        given = given_deck_record(path)
        part = parts.setdefault(given["game"], _part(deck, given["game"], uploads))
        dealing = GAMES[given["game"]].dealing_options
        # False is only an old default written out, and must not undo what the deck records.
        own = {n: v for n, v in part["options"].items() if n not in dealing and v is not False}
        if own.get("crop") == "none":
            own["crop"] = given["options"].get("crop", "none")
        part |= {"options": given["options"] | own, "deal": given["deal"], "layouts": []}
    # The table's crop is Spot It's, whichever game is chosen.
    shared = parts["spotit"]["options"]
    return with_format_1_pictures(record | parts.pop(deck["game"]) | {"other_games": parts}, shared)


def _form(cell: Table, uploads: Uploads) -> Table:
    form = {key: value for key, value in cell.items() if key not in ("text", "token")}
    if "text" in cell:
        form["name"] = cell["text"]
    if "token" in cell:
        form["file"] = uploads.name_of(cell["token"])
    if cell.get("kind") == "file" and (label := form.pop("label", "").strip()):
        form["label"] = label
    return form


def _part(deck: Table, game: str, uploads: Uploads) -> Table:
    """The options that the deck had for one game."""
    kind, own = GAMES[game], deck["own"].get(game, {})
    names = views_of(kind).shared_options()
    shared = {name: value for name, value in deck["shared"].items() if name in names}
    printing = {option.name for option in declared_options(Printing)}
    part: Table = {"options": {}, "printing": {}}
    for option in form_options(kind):
        if (value := (shared | own).get(option.name)) not in (None, "", []):
            table = "printing" if option.name in printing else "options"
            part[table][option.name] = _value(option, value, uploads)
    if sheet := uploads.find(part["options"].get("data")):
        part["options"] = format_1_encoding(sheet.name, sheet.read_bytes()) | part["options"]
    return part | {"options": with_format_1_defaults(game, part["options"], deck.get("piles"))}


def _value(option: Option, value: Any, uploads: Uploads) -> Any:
    if isinstance(option.kind, FilePaths):
        names = map(uploads.name_of, value)
        return sorted(names, key=lambda name: (natural_key(Path(name).stem), Path(name).name))
    if option.name == "font" and (path := uploads.find(value)):
        data = path.read_bytes()
        # That format printed a collection's first face, so the header now counts that one alone.
        if data.startswith(b"ttcf"):
            return uploads.add(path.name, io.BytesIO(data[:8] + (1).to_bytes(4) + data[12:]))
    return uploads.name_of(value) if is_file(option, value) else value


def _take_from_project(saved: Table, record: Table, part: Table, uploads: Uploads) -> None:
    """Adds what only the imported project held. Its fingerprints say how much of it applies."""
    part |= {key: saved[key] for key in ("deal", "layouts") if key in saved}
    record["fonts"] = saved.get("fonts", [])
    forms = {(i["id"], f["name"]): f for i in saved.get("items", []) for f in i["forms"]}
    for item in record["items"]:
        for form in item["forms"]:
            framed = forms.get((item["id"], form.get("name")), {}).get("framed")
            if framed and "file" in form:
                form["framed"] = framed
    # Its lists of pictures also knew their folders and their adjustments.
    for name in {"courts", "pictures"} & part["options"].keys() & saved["options"].keys():
        if _are_the_same(part["options"][name], saved["options"][name], uploads):
            part["options"][name] = saved["options"][name]
            record["pictures"] = saved.get("pictures", {})


def _are_the_same(names: list[str], saved: list[Any], uploads: Uploads) -> bool:
    paths = [path for name in names if (path := uploads.find(name))]
    photos = [each if isinstance(each, dict) else {"file": each} for each in saved]
    return len(paths) == len(photos) and all(
        any(
            path.stem == photo.get("label", Path(photo["file"]).stem)
            and filecmp.cmp(path, uploads.path(photo["file"]))
            for path in paths
        )
        for photo in photos
    )
