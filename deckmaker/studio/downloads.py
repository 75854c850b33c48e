"""Builds files in the background, so that the page can show how far they have come."""

import logging
import os
import re
import secrets
import shutil
import zipfile
from collections import OrderedDict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Lock, Thread
from typing import Any

from flask import Blueprint, Response, abort, current_app, send_file

from deckmaker.errors import DeckmakerError, listed, mention
from deckmaker.games.hamilternion import Cayley
from deckmaker.options import options_from
from deckmaker.options.kinds import Choice
from deckmaker.pipeline.build import build
from deckmaker.pipeline.documents import build_cayley, build_handout, build_rules, unused_by_cayley
from deckmaker.pipeline.options import Handout
from deckmaker.pipeline.request import unused_options
from deckmaker.pipeline.saving import Report
from deckmaker.progress import Progress
from deckmaker.studio.command import named_files
from deckmaker.studio.design import Design, sent, sent_design
from deckmaker.studio.uploads import Uploads
from deckmaker.writers import FORMATS

routes = Blueprint("downloads", __name__)

_MOST_KEPT = 12


def _deck(design: Design, folder: Path, progress: Progress) -> Report:
    printing = design.printing
    fills_folder = printing.preset or FORMATS[printing.format or "pdf"].folder
    output = folder / design.kind.name if fills_folder else folder
    return build(design.game, output, printing, progress=progress)


def _handout(design: Design, folder: Path, progress: Progress) -> Report:
    return build_handout(
        design.game, folder, options_from(Handout, design.values), progress=progress
    )


def _rules(design: Design, folder: Path, progress: Progress) -> Report:
    return build_rules(design.game, folder, paper=design.printing.paper)


def _cayley(design: Design, folder: Path, progress: Progress) -> Report:
    return build_cayley(folder, options_from(Cayley, design.values))


def _inputs(design: Design, folder: Path, progress: Progress) -> Report:
    bundle = _zipped(named_files(design), folder / f"{design.kind.name}-files.zip")
    return Report((bundle,), "", ("Unzip it, and run the command in the same folder.",), ())


@dataclass(frozen=True)
class _Builder:
    build: Callable[[Design, Path, Progress], Report]
    unused: Callable[[Design], Collection[str]] = lambda design: design.kind.sheet_options
    """The options of the form that this download has no use for."""


_BUILDERS = {
    "deck": _Builder(
        _deck, lambda d: unused_options(d.game, d.printing, d.printing.format_for(None))
    ),
    "handout": _Builder(_handout),
    "rules": _Builder(_rules),
    "cayley": _Builder(_cayley, lambda d: unused_by_cayley(options_from(Cayley, d.values), None)),
    "inputs": _Builder(_inputs, lambda design: ()),
}
_CHOSEN_WITH_THE_DOWNLOAD = ("format", "preset", "dpi", "level", "versions", "large")


@dataclass
class _Download:
    folder: Path
    task: str = "Starting"
    done: float = 0
    file: Path | None = None
    error: str | None = None
    notes: list[str] = field(default_factory=list)

    def report(self, task: str, done: float) -> None:
        self.task, self.done = task, done


class Downloads:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._downloads: OrderedDict[str, _Download] = OrderedDict()
        # The PDF libraries keep global state, so builds take turns.
        self._turn = Lock()

    def start(self, builder: _Builder, design: Design, choices: dict[str, Any]) -> str:
        token = secrets.token_hex(16)
        download = self._downloads[token] = _Download(self._folder / token)
        download.folder.mkdir(parents=True)
        while len(self._downloads) > _MOST_KEPT:
            shutil.rmtree(self._downloads.popitem(last=False)[1].folder, ignore_errors=True)
        Thread(target=self._run, args=(builder, design, choices, download), daemon=True).start()
        return token

    def find(self, token: str) -> _Download:
        return self._downloads.get(token) or abort(404, "That download is gone. Ask for it again.")

    def _run(
        self, builder: _Builder, design: Design, choices: dict[str, Any], download: _Download
    ) -> None:
        try:
            chosen = replace(design, values=design.values | choices)
            if unused := [name for name in builder.unused(chosen) if name in design.values]:
                download.notes.append(
                    f"This format does not use {listed(map(mention, unused), 'or')}."
                )
            values = {name: design.values[name] for name in design.values if name not in unused}
            chosen = replace(design, values=values | choices)
            with self._turn:
                report = builder.build(chosen, download.folder, download.report)
            download.notes += [*report.notes, *report.warnings]
            contents = (choices[key] for key in ("format", "preset", "level") if key in choices)
            name = re.sub(r"[^\w-]", "", "-".join(map(str, [design.kind.name, *contents])))
            download.file = _bundled(report.files, download.folder, name)
        except DeckmakerError as error:
            download.error = str(error)
        except Exception:  # The page is waiting, and must be told whatever happened.
            logging.getLogger(__name__).exception("A download failed")
            download.error = "Something went wrong. The terminal that runs the studio says more."


def _bundled(files: tuple[Path, ...], folder: Path, name: str) -> Path:
    if len(files) == 1:
        return files[0]
    return _zipped({file.name: file for file in files}, folder / f"{name}.zip")


def _zipped(files: dict[str, Path], bundle: Path) -> Path:
    with zipfile.ZipFile(bundle, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, file in files.items():
            archive.write(file, name)
    return bundle


def _downloads() -> Downloads:
    downloads: Downloads = current_app.extensions["downloads"]
    return downloads


@routes.post("/downloads")
def start() -> dict[str, str]:
    builder = _BUILDERS[Choice(*_BUILDERS).read(sent("what", str))]
    typed = sent("choices", dict)
    choices = {name: typed[name] for name in _CHOSEN_WITH_THE_DOWNLOAD if typed.get(name)}
    return {"token": _downloads().start(builder, sent_design(), choices)}


@routes.get("/downloads/<token>")
def status(token: str) -> dict[str, Any]:
    download, plain = _downloads().find(token), Uploads.of_app().without_paths
    if download.error:
        raise DeckmakerError(download.error)
    notes = [plain(note).replace(f"{download.folder}{os.sep}", "") for note in download.notes]
    name = download.file.name if download.file else None
    return {"task": download.task, "done": download.done, "file": name, "notes": notes}


@routes.get("/downloads/<token>/file")
def file(token: str) -> Response:
    return send_file(_downloads().find(token).file or abort(404), as_attachment=True)
