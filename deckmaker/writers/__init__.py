"""The output formats. A new one is a module with a `write` function and an entry in `FORMATS`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from deckmaker.deck import Deck
from deckmaker.progress import Progress

if TYPE_CHECKING:  # These load the fonts, which --help does without.
    from deckmaker.sheets.compose import SheetPlan
    from deckmaker.sheets.pages import Sheet, Stack

STEPS = "steps.txt"
"""How the name ends of the text that says how to use an output in another program."""


@dataclass(frozen=True, kw_only=True)
class Job:
    """What a writer works from. Stages that its format does not need are left empty."""

    title: str
    deck: Deck
    stack: Stack
    sheets: Sequence[Sheet] = ()
    plan: SheetPlan | None = None
    dpi: int
    inputs: tuple[Path, ...]
    progress: Progress
    notes: list[str]
    """For the summary. A writer may add to these, and to the warnings."""
    warnings: list[str]


Files = Iterator[tuple[str, bytes]]
"""Names and contents. A format that writes a single file leaves its name empty."""


@dataclass(frozen=True)
class Format:
    writer: str
    """Its function, as "module:function" in this package or by name if it is in this file."""
    needs: Literal["deck", "faces", "sheets"]
    folder: bool = False
    pixels: bool = False
    needs_backs: bool = False

    def write(self, job: Job) -> Files:
        # Imported on use: the PDF libraries take longer to load than most commands take to run.
        module, _, function = self.writer.rpartition(":")
        files: Files = getattr(import_module(f".{module}", __name__), function)(job)
        return files


def write_json(job: Job) -> Files:
    yield "", job.deck.to_json().encode()


FORMATS = {
    "pdf": Format("pdf:write", "sheets"),
    "svg": Format("svg:write", "faces", folder=True),
    "png": Format("png:write", "faces", folder=True, pixels=True),
    "json": Format("write_json", "deck"),
    "svg-sheets": Format("svg:write_sheets", "sheets", folder=True),
    "tts": Format("tts:write", "faces", folder=True, pixels=True, needs_backs=True),
    "cricut": Format("png:write_for_cricut", "sheets", folder=True),
}
NAMED_FORMATS = [name for name in FORMATS if name != "cricut"]
"""Those to ask for by name. A Cricut's follows from the choice of cutter."""
