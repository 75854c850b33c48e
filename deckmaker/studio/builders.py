"""The downloads that any game may have."""

import zipfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from deckmaker.games.cards import Cards
from deckmaker.messages import DeckmakerError, listed, mention
from deckmaker.options import chosen, options_from
from deckmaker.pipeline.build import build_project
from deckmaker.pipeline.changes import CardLook, card_looks, changes_between, drawing_once
from deckmaker.pipeline.documents import build_calibration, build_handout, build_rules
from deckmaker.pipeline.job import Draw
from deckmaker.pipeline.lesson_pack import LessonPack, build_lesson
from deckmaker.pipeline.save import shared_files
from deckmaker.pipeline.vocabulary import Vocabulary
from deckmaker.printing import Handout, TwoSided
from deckmaker.progress import Progress
from deckmaker.project import Project
from deckmaker.project.archive import zipped as project_zip
from deckmaker.project.illustrations import illustrations_record
from deckmaker.project.overriding import OF_ONE_PRINTING, for_output, with_changes, without
from deckmaker.project.record import cards_record
from deckmaker.project.tables import Table
from deckmaker.safe_write import Report, save
from deckmaker.studio.command import matching_command, project_file_name, shared_content
from deckmaker.studio.request_json import printing_defaults
from deckmaker.writers import FORMATS


@dataclass
class Order:
    """What the page asked to download, and what the builder has to tell it besides the report."""

    project: Project
    choices: Mapping[str, Any]
    folder: Path
    progress: Progress
    force: bool = False
    cards: Table | None = None
    """The deal and the layouts that were printed, for the project to keep."""
    looks: list[CardLook] | None = None
    """Of a custom deck's cards, for the page to send back when it asks for the changes."""

    @property
    def values(self) -> dict[str, Any]:
        """The options of the game and of printing, with this download's own."""
        return {**chosen(self.project.game), **chosen(self.project.printing), **self.choices}

    @property
    def without_sheets(self) -> Project:
        return without(self.project, self.project.game.sheet_options)


@dataclass(frozen=True)
class Offer:
    """A button that starts a download with these choices."""

    label: str
    choices: Mapping[str, Any]
    heading: str = "For the classroom"


@dataclass(frozen=True)
class Builder:
    build: Callable[[Order], Report]
    offers: tuple[Offer, ...] = ()


def with_choices(project: Project, choices: Mapping[str, Any]) -> Project:
    return for_output(with_changes(project, choices), None, choices)


def unused_note(names: list[str]) -> tuple[str, ...]:
    return ("This format does not use " + listed(map(mention, names), "or") + ".",) * bool(names)


def _deck(order: Order, draw: Draw | None = None) -> Report:
    run, draw = with_choices(order.project, order.choices), draw or drawing_once(order.progress)
    game, form = order.project.game, FORMATS[run.printing.format_for(None)]
    output = order.folder / game.name if form.folder else order.folder
    report = build_project(run, output, order.progress, force=order.force, draw=draw)
    # A custom deck's cards follow from its sheet, and a print shop's have another shape.
    if form.needs != "deck" and not run.printing.preset and not isinstance(game, Cards):
        order.cards = cards_record(game.with_cards_of(run.game, order.progress))
        if found := illustrations_record(order.project.illustrations):
            order.cards["illustrations"] = found
        if game.given_deck:
            del order.cards["deal"]  # It stays the one that was given.
    if form.needs != "deck" and not run.printing.only and isinstance(game, Cards):
        order.looks = card_looks(order.project, order.progress, draw)
    used = {*chosen(run.game), *chosen(run.printing), *order.choices}
    unused = [] if run.printing.only else [name for name in order.values if name not in used]
    return replace(report, notes=(*unused_note(unused), *report.notes))


def _changes(order: Order) -> Report:
    try:
        old = [CardLook(int(n), str(name), str(look)) for n, name, look in order.choices["since"]]
    except (KeyError, TypeError, ValueError):
        raise DeckmakerError("The last download is not known. Download the whole deck.") from None
    draw = drawing_once(order.progress)
    order.looks = card_looks(order.project, order.progress, draw)
    changes = changes_between(old, order.looks)
    if not changes.to_print:
        return Report((), "", (changes.nothing_to_print("the last download"), *changes.removal))
    report = _deck(replace(order, choices={"only": changes.to_print}), draw)
    return replace(report, notes=(*changes.removal, *report.notes))


def _project(order: Order, *, is_shared: bool = False) -> Report:
    path = order.folder / project_file_name(order.project)

    def write(dealt: bool) -> None:
        if is_shared:
            files = shared_files(order.project, dealt=dealt, progress=order.progress)
            save([(path, project_zip(files))])
        else:
            order.project.save(path, dealt=dealt, progress=order.progress)

    notes: list[str] = [
        "A project does not hold " + mention(option) + ". Give it when you print."
        for option in OF_ONE_PRINTING
        if option in order.values
    ]
    try:
        write(dealt=True)
    except DeckmakerError as error:
        write(dealt=False)
        notes.append("It is unfinished, so it holds no cards yet. " + error.message)
    return Report((path,), "", tuple(notes))


def _handout(order: Order) -> Report:
    game, handout = order.without_sheets.game, options_from(Handout, order.values)
    return build_handout(game, order.folder, handout, progress=order.progress)


def _vocabulary(order: Order) -> Report:
    words, handout = Vocabulary.of(order.project.game), options_from(Handout, order.values)
    return build_handout(words, order.folder, handout, force=order.force, progress=order.progress)


def _lesson(order: Order) -> Report:
    printing = order.project.printing
    options = {"paper": printing.paper, "title": printing.title, **order.choices}
    rows = [row for row in order.project.items if not row.is_left_out]
    unpictured = tuple(row.forms[0].row for row in rows if row.wants_no_picture)
    pack = LessonPack.of(order.project.game, unpictured_rows=unpictured, **options)
    if any(row.typed for row in rows):  # A lesson arranges pictures for itself.
        pack = replace(pack, item_rows=tuple(row.typed or row.forms for row in rows))
    return build_lesson(pack, order.folder, force=order.force, progress=order.progress)


def _rules(order: Order) -> Report:
    game, printing = order.without_sheets.game, order.project.printing
    return build_rules(game, order.folder, paper=printing.paper, title=printing.title)


def _calibration(order: Order) -> Report:
    printer = options_from(TwoSided, printing_defaults() | order.values)
    return build_calibration(order.folder, printer, language=order.project.game.language)


def _inputs(order: Order) -> Report:
    files, name = matching_command(order.project).files, f"{order.project.game.name}-files.zip"
    note = "Unzip it, and run the command in the same folder."
    return Report((zipped(files, order.folder / name, shared_content),), "", (note,))


BUILDERS = {
    "deck": Builder(_deck),
    "changes": Builder(_changes),
    "project": Builder(_project),
    "shared": Builder(partial(_project, is_shared=True)),
    "handout": Builder(_handout),
    "vocabulary": Builder(_vocabulary),
    "lesson": Builder(_lesson),
    "rules": Builder(_rules),
    "calibration": Builder(_calibration),
    "inputs": Builder(_inputs),
}


def zipped(
    files: dict[str, Path], bundle: Path, read: Callable[[Path], bytes] = Path.read_bytes
) -> Path:
    with zipfile.ZipFile(bundle, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, file in files.items():
            archive.writestr(name, read(file))
    return bundle
