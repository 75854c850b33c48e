"""Writes files whole or not at all, and never over the user's own."""

import os
import re
import stat
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from deckmaker.errors import DeckmakerError, Message, counted, listed, mention
from deckmaker.options import refusal
from deckmaker.options.kinds import PathLike
from deckmaker.pipeline.replacing import Replacement
from deckmaker.pipeline.undoing import if_stopped

OUT = Path("out")
PROJECT_SUFFIX = ".deck"

# A PDF under one of these names would open in the wrong program.
_FILE_TYPES = {"csv", "docx", "gif", "jpeg", "jpg", "json", "png", "svg", "webp", "xlsx", "zip"}
_IN_USE_ON_WINDOWS = (5, 32)
"""Access denied and sharing violation: renaming over an open file gives either."""


@dataclass(frozen=True)
class Report:
    """What was written, and what to tell the user about it."""

    files: tuple[Path, ...]
    summary: str
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name in "notes", "warnings":
            object.__setattr__(self, name, tuple(dict.fromkeys(map(Message, getattr(self, name)))))


def format_for(output: PathLike | None, asked: str | None, formats: Collection[str]) -> str:
    """The format that was asked for, or that the output's extension names, or else pdf."""
    extension = Path(output or "").suffix.lower().removeprefix(".")
    if f".{extension}" == PROJECT_SUFFIX:
        raise DeckmakerError(f"{output} is a project's name. Save one with {mention('save')}.")
    if extension in formats and asked and not asked.startswith(extension):
        raise refusal("format", f"{asked} contradicts the name {output}. Change one of them.")
    if extension not in formats and extension in _FILE_TYPES:
        raise DeckmakerError(
            f"This command cannot write a .{extension} file. It writes {listed(formats, 'or')}."
        )
    return asked or (extension if extension in formats else "pdf")


def file_for(output: PathLike | None, usual_name: str) -> Path:
    """Where a single file goes: at the path given, or inside it if that is a folder."""
    if output is None:
        return OUT / usual_name
    path = Path(output).expanduser()
    is_folder = os.fspath(output).endswith(("/", os.sep)) or os.path.isdir(path)  # noqa: PTH112
    return path / usual_name if is_folder else path


def save(files: Iterable[tuple[Path, bytes]], inputs: Sequence[Path] = ()) -> tuple[Path, ...]:
    """Write every file under a temporary name, and rename them only when all are complete."""
    replacement = Replacement()
    with if_stopped(replacement.tidy):
        try:
            for path, content in files:
                with _writing(path):
                    _refuse_to_replace(path, inputs)
                    replacement.stage(path, content)
            for path in replacement.paths:
                with _writing(path):
                    replacement.put_in_place(path)
            replacement.complete()
        except BaseException:
            replacement.tidy()
            raise
    return replacement.paths


def leftovers_warning(written: Sequence[Path]) -> tuple[str, ...]:
    """Names the files in the same folder that look like part of this output but are not."""

    def pattern(path: Path) -> str:
        return re.sub(r"\d+", "0", path.name)

    folder, ours = written[0].parent, set(map(pattern, written))
    older = sorted(p.name for p in folder.iterdir() if pattern(p) in ours and p not in written)
    warning = (
        f"{folder} also holds {counted(len(older), 'file')} left over from another deck: "
        f"{listed(older, most=4)}. Remove them before you print the folder."
    )
    return (warning,) if older else ()


def _flag(path: Path) -> str:
    """What chose the path."""
    return mention("save") if path.suffix.lower() == PROJECT_SUFFIX else "-o"


def _refuse_to_replace(path: Path, inputs: Sequence[Path]) -> None:
    if path.exists() and not path.is_file():
        raise DeckmakerError(
            f"Cannot write {path}: it is not a file. Choose another path with {_flag(path)}."
        )
    for source in inputs:
        if path.exists() and path.samefile(source):
            raise DeckmakerError(
                f"{path} is one of the deck's inputs. Choose another path with {_flag(path)}."
            )
        if path.suffix in (".png", ".svg") and path.parent.resolve() == source.resolve():
            raise DeckmakerError(
                f"{source} holds the deck's pictures, and cards written there would be mixed up "
                "with them. Choose another folder with -o."
            )
    # A rename takes no notice of a file's permissions, and neither does root.
    if path.exists() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        raise DeckmakerError(
            f"Cannot write {path}: it is read-only. Make it writable, or choose another path "
            f"with {_flag(path)}."
        )


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except (FileExistsError, NotADirectoryError):
        blocker = next((parent for parent in path.parents if parent.exists()), path.parent)
        raise DeckmakerError(
            f"Cannot write {path}: {blocker} is a file, not a folder. "
            f"Choose another path with {_flag(path)}."
        ) from None
    except OSError as error:
        if getattr(error, "winerror", None) in _IN_USE_ON_WINDOWS and path.is_file():
            raise DeckmakerError(
                f"Cannot write {path}: it seems to be open in another program. Close it in your "
                f"viewer and try again, or choose another path with {_flag(path)}."
            ) from None
        raise DeckmakerError(
            f"Cannot write {path}: {error.strerror or error}. "
            f"Choose another path with {_flag(path)}."
        ) from None
