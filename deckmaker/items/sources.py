"""Folders, emoji and lists become entries."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path, PurePath

from deckmaker.errors import DeckmakerError, counted, listed, mention
from deckmaker.items.icon_sets import icon_set_names
from deckmaker.items.item import Entry, Icon, Word
from deckmaker.items.pictures.finding import SUFFIXES, PictureFile, find_pictures, picture_file
from deckmaker.options import refusal
from deckmaker.typeset.twemoji import CREDIT, emoji_picture, letters

_BETWEEN_EMOJI = " \t\r\n,;\u200b\ufe0f"


@dataclass
class Reader:
    """Reads the user's sources, and keeps what there is to say about them."""

    encoding: str | None = None
    header: str = "auto"
    notes: list[str] = field(default_factory=list)
    inputs: list[Path] = field(default_factory=list)

    def pictures(self, source: str) -> list[Entry]:
        path = Path(source).expanduser()
        if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on an overlong name)
            sets = listed(icon_set_names(), "or")
            raise refusal(
                "icons", f"{source} is neither a folder, a zip nor a built-in set ({sets})."
            )
        found = find_pictures(path)
        if found.skipped:
            others = counted(len(found.skipped), "file")
            self.notes.append(f"Skipped {others} of other kinds: {listed(found.skipped)}.")
        self.inputs += [path, *{file.path for file in found.files}]
        return [Entry(file.name, file, file.label) for file in found.files]

    def emoji(self, text: str) -> list[Entry]:
        entries: list[Entry] = []
        for letter in typed_emoji(text):
            picture = emoji_picture(letter)
            if picture is None:
                raise refusal(
                    "emoji", f"{letter!r} is not an emoji. Words go in a {mention('words')} list."
                )
            entries.append(Entry(letter, Icon(picture, CREDIT), f"emoji {len(entries) + 1}"))
        return entries

    def rows(self, source: str, columns: int) -> list[tuple[Entry, ...]]:
        from deckmaker.items.lists.reading import read_list

        path = Path(source).expanduser()
        listing = read_list(path, columns=columns, encoding=self.encoding, header=self.header)
        self.notes += listing.notes
        self.inputs.append(path)
        rows = [
            tuple(_entry(cell, f"{row.place} of {path.name}", path.parent) for cell in row.cells)
            for row in listing.rows
        ]
        files = [(e, e.content) for row in rows for e in row if isinstance(e.content, PictureFile)]
        if lost := [f"{file.path} ({e.place})" for e, file in files if not file.path.is_file()]:
            raise DeckmakerError(
                f"Cannot find {listed(lost)}. A picture's path starts from the list's own folder."
            )
        self.inputs += [file.path for _, file in files]
        return rows

    def distinct(self, entries: Sequence[Entry]) -> list[Entry]:
        """Refuse entries that repeat another, and number pictures that only share a name."""
        places: dict[object, list[Entry]] = {}
        for entry in entries:
            places.setdefault(entry.content, []).append(entry)
        if repeats := [group for group in places.values() if len(group) > 1]:
            named = (f"{g[0].name} ({listed(entry.place for entry in g)})" for g in repeats)
            raise DeckmakerError(
                f"Given more than once: {listed(named)}. Two cards would then match in two ways, "
                "so remove or change the repeats."
            )
        return list(self._with_own_names(entries))

    def _with_own_names(self, entries: Sequence[Entry]) -> Iterator[Entry]:
        taken = {entry.name for entry in entries if not isinstance(entry.content, PictureFile)}
        for entry in entries:
            if isinstance(entry.content, PictureFile) and entry.name in taken:
                name = next(new for n in count(2) if (new := f"{entry.name} ({n})") not in taken)
                self.notes.append(f"{entry.place} is called {name}, as {entry.name} is taken.")
                entry = replace(entry, name=name)
            taken.add(entry.name)
            yield entry


def typed_emoji(text: str) -> list[str]:
    return [letter for letter in letters(text) if letter.strip(_BETWEEN_EMOJI)]


def names_a_picture(cell: str) -> bool:
    return PurePath(cell).suffix.lower() in SUFFIXES


def _entry(cell: str, place: str, folder: Path) -> Entry:
    if names_a_picture(cell):
        file = picture_file(folder / cell.replace("\\", "/"))
        return Entry(file.name, file, place)
    if len(letters(cell)) == 1 and (picture := emoji_picture(cell)):
        return Entry(cell, Icon(picture, CREDIT), place)
    return Entry(cell, Word(cell), place)
