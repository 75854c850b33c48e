"""The temporary folder of a studio's uploads and downloads, and what is said when it is full."""

import errno
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from filelock import FileLock

from deckmaker.messages import DeckmakerError

_PREFIX = "deckmaker-studio-"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A folder that is removed afterwards or, if this program is killed, at the next start."""
    temporary = TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True)
    with temporary as name, FileLock(Path(name, "lock")):
        (files := Path(name, "files")).mkdir()
        _remove_abandoned(files.parent)
        yield files


def _remove_abandoned(own: Path) -> None:
    """A folder has `files` only once it is locked, and the system frees a killed studio's lock."""
    for folder in set(own.parent.glob(f"{_PREFIX}*")) - {own}:
        with suppress(OSError):  # As filelock's Timeout is.
            if folder.lstat().st_uid == own.stat().st_uid and (folder / "files").exists():
                with FileLock(folder / "lock", blocking=False):
                    pass
                shutil.rmtree(folder)


@contextmanager
def naming_a_full_disk() -> Iterator[None]:
    """Also replaces a refusal that advises another path, which the page cannot choose."""
    try:
        yield
    except (OSError, DeckmakerError) as error:
        cause: BaseException | None = error
        while cause and getattr(cause, "errno", None) not in (errno.ENOSPC, errno.EDQUOT):
            cause = cause.__context__
        if not cause:
            raise
        raise DeckmakerError(
            f"The disk that holds {gettempdir()} is full. Free some space there, and try again."
        ) from None
