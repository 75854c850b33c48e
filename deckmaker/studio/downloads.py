"""Builds files in the background, so that the page can show how far they have come."""

import logging
import os
import secrets
import shutil
from collections import OrderedDict
from dataclasses import dataclass, field
from pathlib import Path
from threading import Thread
from typing import Any

from flask import Blueprint, Response, abort, copy_current_request_context, current_app, send_file

from deckmaker.messages import DeckmakerError
from deckmaker.options.kinds import Choice
from deckmaker.project import Project
from deckmaker.studio.builders import BUILDERS, Builder, Order, zipped
from deckmaker.studio.command import deck_stem
from deckmaker.studio.games import VIEWS
from deckmaker.studio.messages import for_the_page
from deckmaker.studio.request_json import sent, sent_project
from deckmaker.studio.scratch import naming_a_full_disk
from deckmaker.studio.uploads import portable_stem
from deckmaker.writers import FORMATS

routes = Blueprint("downloads", __name__)

_BUILDERS = BUILDERS | {name: each for views in VIEWS for name, each in views.downloads.items()}
_MOST_KEPT = 12
_CHOSEN_WITH_THE_DOWNLOAD = (
    *("format", "preset", "cutter", "dpi", "level", "versions", "only"),
    *("pupils", "with_", "without", "since", "ink"),
)
_IN_THE_NAME = ("format", "preset", "cutter", "level")
_OF_NO_GAME = ("vocabulary", "lesson", "calibration")
_NAMED_BY_THEIR_BUILDERS = ("project", "shared", "inputs")


@dataclass
class _Download:
    folder: Path
    stem: str | None
    task: str = "Starting"
    done: float = 0
    file: Path | None = None
    error: DeckmakerError | None = None
    notes: list[str] = field(default_factory=list)
    cards: dict[str, Any] | None = None
    looks: object = None
    is_ready: bool = False

    def report(self, task: str, done: float) -> None:
        self.task, self.done = task, done

    def run(self, builder: Builder, order: Order) -> None:
        try:
            with naming_a_full_disk():
                report = builder.build(order)
                self.cards, self.looks = order.cards, order.looks
                self.notes += [*report.lines(), *report.warnings]
                self.file = _bundled(report.files, self.folder) if report.files else None
                self.is_ready = True
        except DeckmakerError as error:
            shutil.rmtree(self.folder, ignore_errors=True)
            self.error = error.with_traceback(None)
        except Exception:  # The page is waiting, and must be told whatever happened.
            logging.getLogger(__name__).exception("A download failed")
            message = "Something went wrong. The terminal that runs the studio says more."
            self.error = DeckmakerError(message)

    def name_of(self, file: Path) -> str:
        return self.stem + file.suffix if self.stem else file.name


class Downloads:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._downloads: OrderedDict[str, _Download] = OrderedDict()

    @naming_a_full_disk()
    def start(self, what: str, project: Project, choices: dict[str, Any], force: bool) -> str:
        token = secrets.token_hex(16)
        stem = None if what in _NAMED_BY_THEIR_BUILDERS else _stem(what, project, choices)
        download = self._downloads[token] = _Download(self._folder / token, stem)
        download.folder.mkdir(parents=True)
        while len(self._downloads) > _MOST_KEPT:
            shutil.rmtree(self._downloads.popitem(last=False)[1].folder, ignore_errors=True)
        order = Order(project, choices, download.folder, download.report, force)
        run = copy_current_request_context(download.run)
        Thread(target=run, args=(_BUILDERS[what], order), daemon=True).start()
        return token

    def find(self, token: str) -> _Download:
        return self._downloads.get(token) or abort(404, "That download is gone. Ask for it again.")


def _stem(what: str, project: Project, choices: dict[str, Any]) -> str:
    """Names the deck, the game, what was chosen, and the paper."""
    form = FORMATS.get(str(choices.get("format", "pdf")))
    is_on_paper = form and form.needs == "sheets" and "preset" not in choices and what != "starter"
    parts = [
        deck_stem(project),
        what not in _OF_NO_GAME and project.game.label,
        {"deck": "reprint" * ("only" in choices), "handout": "worksheet"}.get(what, what),
        *(choices.get(key) for key in _IN_THE_NAME),
        is_on_paper and project.printing.paper.capitalize(),
    ]
    return " - ".join(portable_stem(str(part)) for part in parts if part)


def _bundled(files: tuple[Path, ...], folder: Path) -> Path:
    if len(files) == 1:
        return files[0]
    by_name = {file.relative_to(files[0].parent).as_posix(): file for file in files}
    return zipped(by_name, folder / "download.zip")


def _downloads() -> Downloads:
    downloads: Downloads = current_app.extensions["downloads"]
    return downloads


@routes.post("/downloads")
def start() -> dict[str, str]:
    typed = sent("choices", dict)
    what = Choice(*_BUILDERS).read(sent("what", str))
    builder = _BUILDERS[what]
    names = [*_CHOSEN_WITH_THE_DOWNLOAD, *(name for o in builder.offers for name in o.choices)]
    choices = {name: typed[name] for name in names if typed.get(name)}
    project = sent_project(whole=what in ("project", "shared"), waits_for_masks=True)
    return {"token": _downloads().start(what, project, choices, bool(typed.get("force")))}


@routes.get("/downloads/<token>")
def status(token: str) -> dict[str, Any]:
    download = _downloads().find(token)
    is_ready = download.is_ready
    if download.error:
        raise DeckmakerError(download.error.message, option=download.error.option)
    notes = [
        for_the_page(note).replace(f"{download.folder}{os.sep}", "") for note in download.notes
    ]
    name = download.file and download.name_of(download.file)
    state = {"task": download.task, "done": download.done, "file": name, "notes": notes}
    return state | {"isReady": is_ready, "cards": download.cards, "looks": download.looks}


@routes.get("/downloads/<token>/file")
def file(token: str) -> Response:
    download = _downloads().find(token)
    path = download.file or abort(404)
    return send_file(path, as_attachment=True, download_name=download.name_of(path))
