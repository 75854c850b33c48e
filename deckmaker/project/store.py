"""Gathers the files of a project that is being saved, and names them."""

import re
from collections.abc import Callable, Hashable, Iterable
from itertools import chain, count
from pathlib import Path

from deckmaker.messages import DeckmakerError
from deckmaker.pictures.finding import SUFFIXES, PictureFile, picture_file
from deckmaker.pictures.limits import MOST_FILE_BYTES, UnusableError, check_bytes
from deckmaker.project import fonts
from deckmaker.project.archive import MANIFEST, is_safe
from deckmaker.project.pictures import stored_picture, with_plain_pictures
from deckmaker.typeset.kept_fonts import Notes

_UNPORTABLE = re.compile(r'[\0-\x1f<>:"/\\|?*]|^[. ]+')
_LONGEST_STEM = 50


class Store:
    """Each method adds a file, once, and gives its path in the project."""

    def __init__(self, card_pixels: int, lettering: Notes, texts: Iterable[str]) -> None:
        """A font that an option gives also keeps the letters of `texts`, printed or not."""
        self.files: dict[str, bytes] = {}
        self._card_pixels, self._lettering = card_pixels, lettering
        self._texts = {(text, False) for text in texts}
        self._paths: dict[Hashable, str] = {}
        self._taken = {MANIFEST}

    def file(self, path: Path) -> str:
        if not path.is_file():
            raise DeckmakerError(f"Cannot save the project: there is no file {path}.")
        if path.suffix.lower() in fonts.SUFFIXES:
            return self.font(str(path), self._texts)
        if path.suffix.lower() in SUFFIXES - {".svg"}:
            return self.picture(picture_file(path))
        return self._add(path, picture_file(path).name, "", lambda: _copied(path))

    def picture(self, file: PictureFile) -> str:
        key, stem = (file.path, file.member, file.adjustment.zoom), Path(file.label).stem
        return self._add(key, stem, "pictures/", lambda: stored_picture(file, self._card_pixels))

    def font(self, path: str, further: Iterable[tuple[str, bool]] = ()) -> str:
        runs = {*self._lettering.runs.get(path, ()), *further}
        stem = picture_file(Path(path)).name
        return self._add(path, stem, "fonts/", lambda: fonts.stored_font(path, runs))

    def _add(
        self, key: Hashable, stem: str, folder: str, read: Callable[[], tuple[str, bytes]]
    ) -> str:
        if key not in self._paths:
            try:
                suffix, content = read()
            except OSError as error:
                raise DeckmakerError(f"Cannot read {error.filename}: {error.strerror}.") from None
            stem = _UNPORTABLE.sub("_", stem)[:_LONGEST_STEM]
            stem = stem if is_safe(stem + suffix) else f"_{stem}"
            names = (
                f"{folder}{stem}{end}{suffix}" for end in chain([""], map("-{}".format, count(2)))
            )
            name = self._paths[key] = next(n for n in names if n.casefold() not in self._taken)
            self._taken.add(name.casefold())
            self.files[name] = content
        return self._paths[key]


def _copied(path: Path) -> tuple[str, bytes]:
    try:
        check_bytes(path.stat().st_size, MOST_FILE_BYTES)
    except UnusableError as problem:
        raise DeckmakerError(f"{path.name} {problem}") from None
    suffix, content = _UNPORTABLE.sub("_", path.suffix.lower()[1:]), path.read_bytes()
    if suffix == "svg":
        content = with_plain_pictures(content)
    return f".{suffix}" if suffix else "", content
