"""A project file becomes one of My decks."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from deckmaker.games.item_game import ItemGame
from deckmaker.items.item import Row
from deckmaker.items.records import form_record
from deckmaker.messages import DeckmakerError, counted
from deckmaker.options import Option, chosen
from deckmaker.options.kinds import FilePaths, Flag
from deckmaker.pictures.finding import PictureFile
from deckmaker.project import Project
from deckmaker.project.items import whole_table
from deckmaker.studio.design import form_options
from deckmaker.studio.edits import edits_from_layouts
from deckmaker.studio.forms import shared_options
from deckmaker.studio.games import views_of
from deckmaker.studio.library.entry import Entry
from deckmaker.studio.library.folder import Library, new_id
from deckmaker.studio.library.imported import files_of, saved_files
from deckmaker.studio.table import MOST_FORMS, MOST_ITEMS, text_cell
from deckmaker.studio.uploads import Uploads

_Keep = Callable[[str, Path], str]
"""Stores a file under a name, and gives its token."""
_CHOSEN_WITH_A_DOWNLOAD = ("format", "preset", "dpi")


def import_project(path: Path, library: Library, uploads: Uploads) -> str:
    """Copies a .deck file into the library, and gives the new deck's identity."""

    def keep(name: str, file: Path) -> str:
        with file.open("rb") as content:
            return uploads.add(name, content)

    project = Project.load(path)
    deck = {
        "name": project.name or path.stem,
        "game": project.game.name,
        **_table(project, keep),
        **_options(project, keep),
        "edits": edits_from_layouts(
            [each for each in project.game.layouts if any(p.pinned for p in each.places)]
        ),
        "project": keep("imported.deck", path),
    }
    return library.save(new_id(), Entry(new_id(), deck), (), uploads.find)


def _table(project: Project, keep: _Keep) -> dict[str, Any]:
    rows = project.game.rows if isinstance(project.game, ItemGame) else ()
    table = whole_table(rows, project.left_out)
    if len(table) > MOST_ITEMS or any(len(row) > MOST_FORMS for row, _ in table):
        raise DeckmakerError(
            f"The studio takes {counted(MOST_ITEMS, 'item')} of {counted(MOST_FORMS, 'form')}, "
            "and this deck has more. Split it into smaller decks."
        )
    piles = any(form.side for row in rows for form in row)
    items = [
        {"id": row[0].row, "forms": list(_cells(row, keep, piles=piles))}
        | ({"leftOut": True} if is_left_out else {})
        for row, is_left_out in table
    ]
    return {"items": items, "piles": piles}


def _cells(row: Row, keep: _Keep, *, piles: bool) -> Iterator[dict[str, Any]]:
    for place, form in enumerate(row):
        cell = {k: v for k, v in form_record(form).items() if k not in ("file", "answer")}
        if isinstance(form.content, PictureFile):
            cell["token"] = keep(form.content.path.name, form.content.path)
        elif not form.icon_set:
            cell = text_cell(form)
        is_as_usual = not piles or bool(form.side) == (place > 0)
        yield cell if is_as_usual else cell | {"answer": bool(form.side)}


def _options(project: Project, keep: _Keep) -> dict[str, Any]:
    game, printing = project.game, project.printing
    given = chosen(game) | chosen(printing) | {"paper": printing.paper}
    values, names = dict[str, Any](), dict[str, str]()
    for option in form_options(type(game)):
        if files := _files(project, option):
            is_list = isinstance(option.kind, FilePaths)
            tokens = {keep(name, path): name for name, path in files}
            names |= {t: Path(name).stem if is_list else name for t, name in tokens.items()}
            values[option.name] = list(tokens) if is_list else next(iter(tokens))
        elif option.name in given and option.name not in _CHOSEN_WITH_A_DOWNLOAD:
            value = given[option.name]
            values[option.name] = (
                value if isinstance(option.kind, Flag) else option.kind.show(value)
            )
    shared = shared_options(views_of(type(game)))
    return {
        "shared": {name: value for name, value in values.items() if name in shared},
        "own": {game.name: {name: value for name, value in values.items() if name not in shared}},
        "fileNames": names,
    }


def _files(project: Project, option: Option) -> list[tuple[str, Path]]:
    if not option.names_files:
        return []
    if hasattr(project.game, option.name):
        return saved_files(project.game, option)
    return files_of(project.printing, option)
