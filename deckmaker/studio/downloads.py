"""Builds files in the background, so that the page can show how far they have come."""

import logging
import os
import re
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
from deckmaker.studio.games import VIEWS
from deckmaker.studio.messages import for_the_page
from deckmaker.studio.request_json import sent, sent_project
from deckmaker.studio.scratch import naming_a_full_disk

routes = Blueprint("downloads", __name__)

_MOST_KEPT = 12
_CHOSEN_WITH_THE_DOWNLOAD = (
    *("format", "preset", "cutter", "dpi", "level", "versions", "only"),
    *("pupils", "with_", "without", "since", "ink"),
)
_IN_THE_NAME = ("format", "preset", "cutter", "level")


@dataclass
class _Download:
    folder: Path
    force: bool = False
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


class Downloads:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._downloads: OrderedDict[str, _Download] = OrderedDict()

    @naming_a_full_disk()
    def start(
        self, builder: Builder, project: Project, choices: dict[str, Any], force: bool = False
    ) -> str:
        token = secrets.token_hex(16)
        download = self._downloads[token] = _Download(self._folder / token, force)
        download.folder.mkdir(parents=True)
        while len(self._downloads) > _MOST_KEPT:
            shutil.rmtree(self._downloads.popitem(last=False)[1].folder, ignore_errors=True)
        run = copy_current_request_context(self._run)
        Thread(target=run, args=(builder, project, choices, download), daemon=True).start()
        return token

    def find(self, token: str) -> _Download:
        return self._downloads.get(token) or abort(404, "That download is gone. Ask for it again.")

    def _run(
        self, builder: Builder, project: Project, choices: dict[str, Any], download: _Download
    ) -> None:
        try:
            with naming_a_full_disk():
                order = Order(project, choices, download.folder, download.report, download.force)
                report = builder.build(order)
                download.cards, download.looks = order.cards, order.looks
                download.notes += [*report.lines(), *report.warnings]
                contents = (choices[key] for key in _IN_THE_NAME if key in choices)
                subject = "vocabulary" if builder is BUILDERS["vocabulary"] else project.game.name
                name = re.sub(r"[^\w-]", "", "-".join(map(str, [subject, *contents])))
                if report.files:
                    download.file = _bundled(report.files, download.folder, name)
                download.is_ready = True
        except DeckmakerError as error:
            shutil.rmtree(download.folder, ignore_errors=True)
            download.error = error.with_traceback(None)
        except Exception:  # The page is waiting, and must be told whatever happened.
            logging.getLogger(__name__).exception("A download failed")
            download.error = DeckmakerError(
                "Something went wrong. The terminal that runs the studio says more."
            )


def _bundled(files: tuple[Path, ...], folder: Path, name: str) -> Path:
    if len(files) == 1:
        return files[0]
    top = files[0].parent
    return zipped(
        {file.relative_to(top).as_posix(): file for file in files}, folder / f"{name}.zip"
    )


def _downloads() -> Downloads:
    downloads: Downloads = current_app.extensions["downloads"]
    return downloads


@routes.post("/downloads")
def start() -> dict[str, str]:
    typed = sent("choices", dict)
    builders = BUILDERS | {name: b for views in VIEWS for name, b in views.downloads.items()}
    builder = builders[Choice(*builders).read(sent("what", str))]
    names = [*_CHOSEN_WITH_THE_DOWNLOAD, *(name for o in builder.offers for name in o.choices)]
    choices = {name: typed[name] for name in names if typed.get(name)}
    whole = builder in (BUILDERS["project"], BUILDERS["shared"])
    project = sent_project(whole=whole, waits_for_masks=True)
    return {"token": _downloads().start(builder, project, choices, bool(typed.get("force")))}


@routes.get("/downloads/<token>")
def status(token: str) -> dict[str, Any]:
    download = _downloads().find(token)
    is_ready = download.is_ready
    if download.error:
        raise DeckmakerError(download.error.message, option=download.error.option)
    notes = [
        for_the_page(note).replace(f"{download.folder}{os.sep}", "") for note in download.notes
    ]
    name = download.file.name if download.file else None
    state = {"task": download.task, "done": download.done, "file": name, "notes": notes}
    return state | {"isReady": is_ready, "cards": download.cards, "looks": download.looks}


@routes.get("/downloads/<token>/file")
def file(token: str) -> Response:
    return send_file(_downloads().find(token).file or abort(404), as_attachment=True)
