"""Makes the studio's record of a `.deck` file, a deck's JSON or an earlier release's library."""

import filecmp
from functools import cache
from pathlib import Path
from typing import Any

from deckmaker.deck import Deck
from deckmaker.games import GAMES, game_of
from deckmaker.items.sources import text_form
from deckmaker.messages import DeckmakerError
from deckmaker.options import Option, chosen, declared_options
from deckmaker.options.kinds import FileOrName, FilePaths
from deckmaker.pictures.finding import PictureFile, natural_key
from deckmaker.printing import Printing
from deckmaker.project import Project
from deckmaker.project.items import given_deal_record
from deckmaker.project.migration import FORMAT
from deckmaker.project.record import project_record
from deckmaker.project.tables import Table, without_blanks
from deckmaker.studio.forms import form_options, shared_options
from deckmaker.studio.uploads import Uploads
from deckmaker.typeset.kept_fonts import KeptFont

_MOST_DECK_MB = 10


def imported_record(path: Path, uploads: Uploads) -> Table:
    """The record of a .deck file, with its files among the uploads."""
    project, copy = Project.load(path), cache(uploads.add_copy)

    def keep(file: Path | PictureFile | KeptFont) -> str:
        return copy(file if isinstance(file, Path) else Path(file.path))

    record: Table = {"name": path.stem, "options": {}} | project_record(project, keep)
    maths = record["options"].get("maths", False)
    for item, row in zip(record.get("items", []), project.items, strict=True):
        for position, (cell, form) in enumerate(zip(item["forms"], row.forms, strict=True)):
            is_typed = cell["kind"] in ("word", "maths", "emoji") and cell.keys() <= {
                "name",
                "kind",
                "answer",
            }
            # As text, it follows the options just as if it had been typed here.
            if is_typed and text_form(form.name, "", maths).content == form.content:
                item["forms"][position] = cell | {"kind": "text"}
    if found := project.game.stored.pictures:
        # The page lists the pictures that cells may name, and not those of other options.
        taken = [*record["options"].values(), *record["printing"].values()]
        named = {n: keep(f) for n, f in found.items() if n != f.label or keep(f) not in taken}
        listed = [*record["options"].get("pictures", []), *named.values()]
        record["pictures"] = named
        record["options"] |= without_blanks({"pictures": list(dict.fromkeys(listed))})
    return record


def given_deck_record(path: Path) -> Table:
    """The game, options and deal of a deck's JSON. The files that it names stay shut."""
    try:
        if path.stat().st_size > _MOST_DECK_MB * 1e6:
            raise DeckmakerError(f"it is over {_MOST_DECK_MB} MB, far more than any deck.")
        deck = Deck.from_json(path.read_bytes())
    except DeckmakerError as error:
        raise DeckmakerError(f"Cannot read {path.name}: " + error.message) from None
    game_of(deck).checked(deck, path.name)
    options = chosen(game_of(deck).from_deck(deck))
    return {"game": deck.game, "options": options, "deal": given_deal_record(deck, path.name)}


def from_library_format_1(deck: Table, uploads: Uploads) -> Table:
    """That format had options by game, files by token, and an imported project beside the deck."""
    items = [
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
        own = {name: value for name, value in part["options"].items() if name not in dealing}
        part |= {"options": given["options"] | own, "deal": given["deal"], "layouts": []}
    return record | parts.pop(deck["game"]) | {"other_games": parts}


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
    shared = {n: value for n, value in deck["shared"].items() if n in shared_options(kind)}
    printing = {option.name for option in declared_options(Printing)}
    part: Table = {"options": {}, "printing": {}}
    for option in form_options(kind):
        if (value := (shared | own).get(option.name)) not in (None, "", []):
            table = "printing" if option.name in printing else "options"
            part[table][option.name] = _value(option, value, uploads)
    return part


def _value(option: Option, value: Any, uploads: Uploads) -> Any:
    if isinstance(option.kind, FilePaths):
        names = map(uploads.name_of, value)
        return sorted(names, key=lambda name: (natural_key(Path(name).stem), Path(name).name))
    is_built_in = isinstance(option.kind, FileOrName) and value in option.kind.choices
    return uploads.name_of(value) if option.names_files and not is_built_in else value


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
