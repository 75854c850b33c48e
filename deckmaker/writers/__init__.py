"""The output formats. A new one is a module with a `write` function and an entry in `FORMATS`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Literal

from deckmaker.deck import Deck
from deckmaker.drawing.items import Page
from deckmaker.layout.faces import Artwork
from deckmaker.progress import Progress


@dataclass(frozen=True)
class Job:
    """What a writer works from. Stages that its format does not need are left empty."""

    title: str
    deck: Deck
    artwork: Artwork
    sheets: Sequence[Page]
    dpi: int
    progress: Progress
    warn: Callable[[str], None]


Files = Iterator[tuple[str, bytes]]
"""Names and contents. A format that writes a single file leaves its name empty."""


@dataclass(frozen=True)
class Format:
    module: str
    needs: Literal["deck", "faces", "sheets"]
    folder: bool = False
    pixels: bool = False

    def write(self, job: Job) -> Files:
        # Imported on use: the PDF libraries take longer to load than most commands take to run.
        files: Files = import_module(f"{__name__}.{self.module}").write(job)
        return files


FORMATS = {
    "pdf": Format("pdf", "sheets"),
    "svg": Format("svg", "faces", folder=True),
    "png": Format("png", "faces", folder=True, pixels=True),
    "json": Format("json", "deck"),
}


def card_file(job: Job, number: int, suffix: str) -> str:
    return f"{job.deck.game}-{number:03}.{suffix}"
