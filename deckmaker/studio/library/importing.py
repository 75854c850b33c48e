"""Makes the studio's record of a `.deck` file or of a deck's JSON."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from deckmaker.deck import Deck
from deckmaker.games import game_of
from deckmaker.items.sources import text_form
from deckmaker.messages import DeckmakerError
from deckmaker.options import chosen
from deckmaker.pictures.finding import PictureFile
from deckmaker.project import Project
from deckmaker.project.items import given_deal_record, maths_in_table
from deckmaker.project.record import project_record
from deckmaker.project.tables import Table, without_blanks
from deckmaker.studio.uploads import Uploads
from deckmaker.typeset.kept_fonts import KeptFont

_MOST_DECK_MB = 10


def imported_record(path: Path, uploads: Uploads) -> Table:
    """The record of a .deck file, with its files among the uploads."""
    project, copy = Project.load(path), cache(uploads.add_copy)
    typed = (row._replace(forms=row.typed or row.forms, typed=()) for row in project.items)
    project = replace(project, items=tuple(typed))

    def keep(file: Path | PictureFile | KeptFont | bytes) -> str:
        if isinstance(file, bytes):
            return uploads.add_mask(file)
        return copy(file if isinstance(file, Path) else Path(file.path))

    record: Table = {"name": path.stem, "options": {}} | project_record(project, keep)
    maths = maths_in_table(record.get("items", []), record["options"].get("maths"))
    for item, row in zip(record.get("items", []), project.items, strict=True):
        for position, (cell, form) in enumerate(zip(item["forms"], row.forms, strict=True)):
            is_plain = cell.keys() <= {"name", "kind", "answer"}
            is_typed = is_plain and cell["kind"] in ("word", "maths", "emoji")
            # As text, it follows the options just as if it had been typed here.
            if is_typed and text_form(form.name, "", form.name in maths).content == form.content:
                item["forms"][position] = cell | {"kind": "text"}
    if found := project.game.stored.pictures:
        # The page lists the pictures that cells may name, and not those of other options.
        taken = [*record["options"].values(), *record["printing"].values()]
        named = {n: keep(f) for n, f in found.items() if n != f.label or keep(f) not in taken}
        listed = [*record["options"].get("pictures", []), *named.values()]
        record["pictures"] = {name: record["pictures"][name] for name in named}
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
