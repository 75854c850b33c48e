"""Writes files whole or not at all, and never over the user's own."""

import errno
import os
import re
import stat
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from deckmaker.messages import (
    DeckmakerError,
    Level,
    Message,
    advice,
    by_level,
    counted,
    listed,
    mention,
)
from deckmaker.options import refusal
from deckmaker.options.kinds import PathLike
from deckmaker.own_output import is_own_output

OUT = Path("out")
PROJECT_SUFFIX = ".deck"

# A PDF under one of these names would open in the wrong program.
_FILE_TYPES = re.compile(
    "avif|bmp|gif|hei[cf]|jfif|jpe?g|png|svg|tiff?|webp|ai|dxf|eps|psd|xcf"
    "|csv|tsv|txt|md|rtf|html?|json|toml|xml|ya?ml|py|apkg"
    "|doc[mx]?|xls[bmx]?|pptx?|f?od[gpst]|numbers|pages"
    "|[ot]t[cf]|woff2?|zip|7z|gz|rar|mov|mp[34]"
)
_DISK_FULL = (errno.ENOSPC, errno.EDQUOT)
_IN_USE_ON_WINDOWS = (5, 32)
"""Access denied and sharing violation: renaming over an open file gives either."""
_pending: list[Callable[[], object]] = []
"""What must be put right if the program is stopped on the spot, with no chance to unwind."""


@dataclass(frozen=True)
class Report:
    """What was written, and what to tell the user about it."""

    files: tuple[Path, ...]
    summary: str
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    inputs: tuple[Path, ...] = field(default=(), compare=False, repr=False)

    def __post_init__(self) -> None:
        for name in "notes", "warnings":
            object.__setattr__(self, name, tuple(dict.fromkeys(map(Message, getattr(self, name)))))

    def lines(self, *, verbose: bool = False) -> list[str]:
        """The notes as the command line shows them under the summary."""
        notes = by_level(self.notes)
        lines: list[str] = [Message(" ").join(notes[Level.OUTPUT]), *notes[Level.NOTABLE]]
        lines += notes[Level.ROUTINE] if verbose else []
        return list(filter(None, [*lines, *notes[Level.CHECK]]))


def format_for(output: PathLike | None, asked: str | None, formats: Collection[str]) -> str:
    """The format that was asked for, or that the output's extension names, or else pdf."""
    extension = Path(output or "").suffix.lower().removeprefix(".")
    if f".{extension}" == PROJECT_SUFFIX:
        raise DeckmakerError(f"{output} is a project's name. " + advice("Save one with --save."))
    if extension in formats and asked and not asked.startswith(extension):
        raise refusal("format", f"{asked} contradicts the name {output}. Change one of them.")
    if extension not in formats and _FILE_TYPES.fullmatch(extension):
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


def save(
    files: Iterable[tuple[Path, bytes]],
    inputs: Sequence[Path] = (),
    *,
    force: bool = False,
    losses: Mapping[Path, str] | None = None,
) -> tuple[Path, ...]:
    """Write every file under a temporary name, and rename them only when all are complete.

    None of the `inputs` is ever replaced. Without `force`, another file is replaced only if it is
    empty or deckmaker's own output. For a project, `losses` decides instead: it holds the reason
    to keep the old one, or "" if there is none.
    """
    replacement = Replacement()
    with if_stopped(replacement.tidy):
        try:
            for path, content in files:
                with _writing(path):
                    _refuse_to_replace(path, inputs)
                    if not force:
                        _refuse_to_lose(path, (losses or {}).get(path))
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


def is_same_file(path: Path, other: Path | None) -> bool:
    """Whether both exist and are one file, under whatever names or links."""
    with suppress(OSError):
        return other is not None and path.samefile(other)
    return False


@contextmanager
def naming_a_full_disk() -> Iterator[None]:
    """For work in which a library may write a cache or a temporary file."""
    try:
        yield
    except OSError as error:
        if error.errno not in _DISK_FULL:
            raise
        raise _disk_full(error.filename or "a working file") from None


def _disk_full(path: object) -> DeckmakerError:
    return DeckmakerError(f"Cannot write {path}: the disk is full. Free some space, and try again.")


def _cannot_write(path: Path, reason: str, way_on: str = "Choose") -> DeckmakerError:
    option = mention("save") if path.suffix.lower() == PROJECT_SUFFIX else "-o"
    problem = f"Cannot write {path}: {reason}. "
    return DeckmakerError(problem + way_on + " another path with " + option + ".")


def _refuse_to_replace(path: Path, inputs: Sequence[Path]) -> None:
    if path.exists() and not path.is_file():
        raise _cannot_write(path, "it is not a file")
    for source in inputs:
        if is_same_file(path, source):
            raise _cannot_write(path, "it is one of the deck's inputs")
        if path.suffix in (".png", ".svg") and path.parent.resolve() == source.resolve():
            raise DeckmakerError(
                f"{source} holds the deck's pictures, and cards written there would be mixed up "
                "with them. Choose another folder with -o."
            )
    # A rename takes no notice of a file's permissions, and neither does root.
    if path.exists() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        raise _cannot_write(path, "it is read-only", "Make it writable, or choose")


def _refuse_to_lose(path: Path, loss: str | None) -> None:
    if not path.exists() or not path.stat().st_size:
        return
    if loss is None and not is_own_output(path):
        loss = "a file of that name exists, which another program wrote or changed"
    if loss:
        raise _cannot_write(path, loss, advice("Replace it with --force, or choose"))


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except (FileExistsError, NotADirectoryError):
        blocker = next((parent for parent in path.parents if parent.exists()), path.parent)
        raise _cannot_write(path, f"{blocker} is a file, not a folder") from None
    except OSError as error:
        if error.errno in _DISK_FULL:
            raise _disk_full(path) from None
        if getattr(error, "winerror", None) in _IN_USE_ON_WINDOWS and path.is_file():
            way_on = "Close it in your viewer and try again, or choose"
            raise _cannot_write(path, "it seems to be open in another program", way_on) from None
        raise _cannot_write(path, str(error.strerror or error)) from None


@dataclass
class _Change:
    target: Path
    part: Path
    """Holds the new content until it takes the target's place."""
    is_new: bool = False

    @property
    def earlier(self) -> Path:
        return self.part.with_suffix(".old")


class Replacement:
    """Each step is recorded before it is taken, so that `tidy` is right at any moment."""

    def __init__(self) -> None:
        self._changes: dict[Path, _Change] = {}
        self._new_folders: list[Path] = []
        self._is_complete = False

    @property
    def paths(self) -> tuple[Path, ...]:
        return tuple(self._changes)

    def stage(self, path: Path, content: bytes) -> None:
        missing = list(takewhile(lambda folder: not os.path.lexists(folder), path.parents))
        self._new_folders += reversed(missing)
        path.parent.mkdir(parents=True, exist_ok=True)
        # A link may lead to another disk, and a rename cannot.
        target = Path(os.path.realpath(path))
        part = target.with_name(f".deckmaker-{os.urandom(6).hex()}.part")
        self._changes[path] = _Change(target, part)
        if target.exists():
            _create_like(part, target.stat())
        part.write_bytes(content)

    def put_in_place(self, path: Path) -> None:
        change = self._changes[path]
        change.is_new = not change.target.exists()
        if not change.is_new:
            _set_aside(change)
        change.part.replace(change.target)

    def complete(self) -> None:
        self._is_complete = True
        self.tidy()

    def tidy(self) -> None:
        """Remove the working files and, unless it is complete, put everything back as it was."""
        for change in reversed(self._changes.values()):
            with suppress(OSError):
                change.part.unlink()
            # An earlier file that cannot be put back is left under its working name.
            with suppress(OSError):
                if not self._is_complete and change.is_new:
                    change.target.unlink()
                elif not self._is_complete:
                    change.earlier.replace(change.target)
                change.earlier.unlink()
        for folder in () if self._is_complete else reversed(self._new_folders):
            with suppress(OSError):
                folder.rmdir()


def _set_aside(change: _Change) -> None:
    # Windows could not remove a second link to a file that is open in a viewer.
    if os.name != "nt":
        with suppress(OSError):  # A memory stick has no links.
            # With a second link, the name is never without a file, even after a power cut.
            os.link(change.target, change.earlier)
            return
    change.target.replace(change.earlier)


def _create_like(path: Path, model: os.stat_result) -> None:
    """An empty file with the model's owner and permissions, as far as the disk allows."""
    path.touch(0o600)
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(path, -1, model.st_gid)
            os.chown(path, model.st_uid, -1)
    with suppress(OSError):
        path.chmod(stat.S_IMODE(model.st_mode))


@contextmanager
def if_stopped(undo: Callable[[], object]) -> Iterator[None]:
    """`undo` may be called between any two steps of the block, so it must suit all of them."""
    _pending.append(undo)
    try:
        yield
    finally:
        _pending.remove(undo)


def undo_pending() -> None:
    for undo in _pending[::-1]:
        with suppress(OSError):
            undo()
