"""Folders, emoji and lists become items."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import chain, count, islice
from pathlib import Path, PurePath, PurePosixPath, PureWindowsPath

from deckmaker.errors import DeckmakerError, Message, counted, listed, mention
from deckmaker.items.icon_sets import icon_set_names, short_names
from deckmaker.items.item import Form, Icon, Item, picture_form, word_form
from deckmaker.items.options import LISTS, ItemOptions
from deckmaker.items.pictures.finding import SUFFIXES, PictureFile, find_pictures, picture_file
from deckmaker.options import refusal
from deckmaker.typeset.twemoji import emoji_name, emoji_picture, letters

_BETWEEN_EMOJI = " \t\r\n,;\u200b\ufe0f"
_MOST_NEIGHBOURS = 5_000


@dataclass(frozen=True)
class Material:
    """Items, with what there is to say about their sources, and the files that they came from."""

    items: tuple[Item, ...]
    notes: tuple[str, ...] = ()
    inputs: tuple[Path, ...] = ()
    causes: tuple[str, ...] = ()
    """Those of the notes that may explain an error."""


@contextmanager
def explained_by(notes: Sequence[str]) -> Iterator[None]:
    """An error repeats these notes, as the summary that would have shown them never comes."""
    try:
        yield
    except DeckmakerError as error:
        told = "\n".join(Message(text).template for text in (error.message, *notes))
        raise DeckmakerError(told, option=error.option) from None


def read_items(options: ItemOptions) -> Material:
    """The user's own items: pictures, then emoji, then words. Printed decks depend on the order."""
    reader = _Reader(options)
    if options.pairs:
        rows = reader.rows("pairs")
    else:
        folders = [source for source in options.icon_sources if source not in icon_set_names()]
        forms = [form for folder in folders for form in reader.pictures(folder)]
        forms += _emoji_forms(options.emoji or "")
        rows = [(form,) for form in forms] + (reader.rows("words") if options.words else [])
    with explained_by(reader.notes):
        columns = [reader.distinct(column) for column in zip(*rows, strict=True)]
    return Material(tuple(map(Item.of, *columns)) if rows else (), *reader.findings())


def named_sets(options: ItemOptions) -> list[str]:
    return [source for source in options.icon_sources if source in icon_set_names()]


def typed_emoji(text: str) -> list[str]:
    return [letter for letter in letters(text) if letter.strip(_BETWEEN_EMOJI)]


def names_a_picture(cell: str) -> bool:
    return PurePath(cell).suffix.lower() in SUFFIXES


def text_form(text: str, place: str) -> Form:
    """One emoji is its picture, and anything else a word."""
    if len(letters(text)) == 1 and (picture := emoji_picture(text)):
        icon = Icon(picture)
        return Form(text, short_names().get(icon) or emoji_name(text), icon, place)
    return word_form(text, place)


def _emoji_forms(text: str) -> Iterator[Form]:
    for number, letter in enumerate(typed_emoji(text), 1):
        if emoji_picture(letter) is None:
            raise refusal(
                "emoji", f"{letter!r} is not an emoji. Words go in a {mention('words')} list."
            )
        yield text_form(letter, f"emoji {number}")


def _cell_form(cell: str, place: str, folder: Path) -> Form:
    if names_a_picture(cell):
        typed = PurePosixPath(cell.replace("\\", "/"))
        file = picture_file(folder / typed)
        # A deck records the label, so it must not tell of this computer's folders.
        is_absolute = PureWindowsPath(cell).anchor
        return picture_form(file if is_absolute else replace(file, label=str(typed)), place)
    return text_form(cell, place)


def _pictures_meant(path: Path, rows: Sequence[Sequence[str]]) -> list[str]:
    """A note, if most words of a column are the names of pictures that lie near the list."""
    folder = path.parent
    near = islice(chain(folder.glob("*"), folder.glob("*/*")), _MOST_NEIGHBOURS)
    files = {file.stem.casefold(): file for file in near if names_a_picture(file.name)}
    for column in zip(*rows, strict=True):
        words = [word for word in column if word.casefold() in files]
        if 2 * len(words) > len(column):
            file = files[words[0].casefold()].relative_to(folder).as_posix()
            return [
                f'{path.name}: "{words[0]}" and the like are printed as words, though pictures of '
                f"those names lie beside the list. To use one, type its path, such as {file}."
            ]
    return []


@dataclass
class _Reader:
    """Reads the user's files, and keeps what there is to say about them."""

    options: ItemOptions
    notes: list[str] = field(default_factory=list)
    inputs: list[Path] = field(default_factory=list)
    openings: list[str] = field(default_factory=list)

    def findings(self) -> tuple[tuple[str, ...], tuple[Path, ...], tuple[str, ...]]:
        notes = tuple(map(Message, self.notes))
        return (*notes, *self.openings), tuple(self.inputs), notes

    def pictures(self, source: str) -> list[Form]:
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
        if found.own_output:
            own = f"{counted(len(found.own_output), 'file')} that deckmaker wrote"
            self.notes.append(f"Left out {own}: {listed(found.own_output, most=3)}.")
        self.inputs += [path, *{file.path for file in found.files}]
        return [picture_form(file, file.label) for file in found.files]

    def rows(self, option: str) -> list[tuple[Form, ...]]:
        from deckmaker.items.lists.reading import read_list

        options, path = self.options, Path(getattr(self.options, option)).expanduser()
        name, of_file = (
            (mention(option), "") if options.lists_are_typed else ("", f" of {path.name}")
        )
        listing = read_list(path, LISTS[option], options, name)
        self.notes += listing.notes
        self.openings.append(listing.opening)
        if not options.lists_are_typed:
            self.notes += _pictures_meant(path, [row.cells for row in listing.rows])
        self.inputs.append(path)
        rows = [
            tuple(_cell_form(c, row.place + of_file, path.parent) for c in row.cells)
            for row in listing.rows
        ]
        files = [(f, f.content) for row in rows for f in row if isinstance(f.content, PictureFile)]
        if lost := [f"{file.path} ({f.place})" for f, file in files if not file.path.is_file()]:
            raise DeckmakerError(
                f"Cannot find {listed(lost)}. A picture's path starts from the list's own folder."
            )
        self.inputs += [file.path for _, file in files]
        return rows

    def distinct(self, forms: Sequence[Form]) -> list[Form]:
        """Refuse forms that repeat another, and number pictures that only share a name."""
        refuse_repeats(forms)
        return list(self._with_own_names(forms))

    def _with_own_names(self, forms: Sequence[Form]) -> Iterator[Form]:
        taken = {form.name for form in forms if not isinstance(form.content, PictureFile)}
        for form in forms:
            if isinstance(form.content, PictureFile) and form.name in taken:
                name = next(new for n in count(2) if (new := f"{form.name} ({n})") not in taken)
                self.notes.append(f"{form.place} is called {name}, as {form.name} is taken.")
                form = picture_form(form.content, form.place, name)
            taken.add(form.name)
            yield form


def refuse_repeats(forms: Sequence[Form]) -> None:
    places: dict[object, list[Form]] = {}
    for form in forms:
        places.setdefault(form.content, []).append(form)
    if repeats := [group for group in places.values() if len(group) > 1]:
        named = (f"{group[0].name} ({listed(form.place for form in group)})" for group in repeats)
        raise DeckmakerError(
            f"Given more than once: {listed(named)}. Two cards would then match in two ways, "
            "so remove or change the repeats."
        )
