"""Reads the user's folders, photos, emoji and lists into items."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path, PurePath, PurePosixPath

from deckmaker.formulas.reading import looks_like_maths, read_formula
from deckmaker.formulas.recognising import maths_cells
from deckmaker.items.dictionary import picture_name
from deckmaker.items.icon_sets import icon_set_names, short_names
from deckmaker.items.illustrating import illustrated
from deckmaker.items.item import (
    Form,
    Formula,
    Material,
    Row,
    Word,
    adjusted,
    bad_formula,
    built_in_icon,
    explained_by,
    picture_form,
    word_form,
)
from deckmaker.items.merging import distinct_items, merged
from deckmaker.items.options import LISTS, ItemOptions, Photo
from deckmaker.items.photo_names import printed_name, read_names
from deckmaker.lists.built_in import built_in_pairs, is_built_in
from deckmaker.messages import DeckmakerError, Message, Objection, advice, counted, listed, routine
from deckmaker.options import refusal, refuse
from deckmaker.pictures.finding import (
    SUFFIXES,
    PictureFile,
    find_pictures,
    picture_file,
    typed_file,
)
from deckmaker.typeset.twemoji import emoji_name, emoji_picture, letters
from deckmaker.wording import ENGLISH, in_language

_BETWEEN_EMOJI = " \t\r\n,;\u200b\ufe0f"
_MOST_NEIGHBOURS = 5_000


def read_items(options: ItemOptions) -> Material:
    """The user's own items: pictures, emoji, words, forms. Printed decks depend on the order."""
    reader = _Reader(options)
    rows: list[Row]
    if options.item_rows:
        rows = reader.merged(options.item_rows)
    elif options.pairs:
        rows = reader.illustrated(reader.merged(list(map(as_pair, reader.rows("pairs")))))
    else:
        entries: list[Row | Photo] = []
        for source in options.icon_sources:
            if isinstance(source, Photo):
                entries.append(source)
                reader.inputs.append(Path(source.path).expanduser())
            elif source not in icon_set_names():
                entries += [(form,) for form in reader.pictures(source)]
        entries += [(form,) for form in _emoji_forms(options.emoji or "")]
        lists = reader.rows("words") + reader.forms()
        others = [entry[0] for entry in entries if not isinstance(entry, Photo)]
        rows = _with_photos([*entries, *reader.illustrated(lists, others)])
    rows = reader.named(rows)
    if options.maths is None:
        reader.notes += maths_left_as_typed(form for row in rows for form in row)
    with explained_by(reader.notes):
        items, renamings = distinct_items(rows, may_repeat=not options.matches_items)
    causes = tuple(map(Message, (*reader.notes, *renamings)))
    notes = (*causes, *reader.openings)
    return Material(items, notes, tuple(reader.inputs), causes, tuple(reader.warnings))


def own_words(options: ItemOptions) -> list[str]:
    """The names of the user's own items, in all of their forms."""
    return [form.name for item in read_items(options).items for form in item.forms]


def photo_forms(sources: Sequence[str | Photo], option: str) -> tuple[list[Form], list[str]]:
    """The pictures that an option's folders, zips and photos give, and the other files' labels."""
    entries: list[Row | Photo] = []
    skipped: list[str] = []
    for source in sources:
        if isinstance(source, Photo):
            entries.append(source)
            continue
        if not (path := Path(source).expanduser()).exists():
            raise refusal(option, f"there is no {path}. Give a folder or a zip of photos.")
        found = find_pictures(path)
        if not found.files:
            raise refusal(option, f"{path} holds no pictures of your own.")
        entries += [(picture_form(file, file.label),) for file in found.files]
        skipped += [*found.skipped, *found.own_output]
    return [form for (form,) in _with_photos(entries, option)], skipped


def text_form(text: str, place: str, maths: bool = False) -> Form:
    """One emoji is its picture, and anything else a word or, with `maths`, perhaps a formula."""
    if icon := built_in_icon(text):
        label = short_names().get(icon) or emoji_name(text) or picture_name(text, ENGLISH)
        return Form(text, label or text, icon, place, picture=text)
    return (maths and formula_form(text, place)) or word_form(text, place)


def formula_form(text: str, place: str) -> Form | None:
    """None if the text has no maths in it."""
    try:
        shown = read_formula(text)
    except DeckmakerError as error:
        way_on = advice(" To print the list as typed, use --no-maths.")
        raise DeckmakerError(bad_formula(text, place, error).message + way_on) from None
    return None if shown is None else Form(text, text, Formula(shown), place)


def maths_left_as_typed(forms: Iterable[Form]) -> list[str]:
    """A note, if any words look like maths."""
    for form in forms:
        if isinstance(form.content, Word) and looks_like_maths(form.name):
            note = f'"{form.name}" ({form.place}) looks like maths, and is printed as typed. '
            return [routine(note + advice("To typeset it, add --maths."))]
    return []


def as_pair(row: Sequence[Form]) -> Row:
    question, answer = row
    return question, replace(answer, side=1)


def named_sets(options: ItemOptions) -> list[str]:
    return [s for s in options.icon_sources if isinstance(s, str) and s in icon_set_names()]


def typed_emoji(text: str) -> list[str]:
    return [letter for letter in letters(text) if letter.strip(_BETWEEN_EMOJI)]


def names_a_picture(cell: str) -> bool:
    return PurePath(cell).suffix.lower() in SUFFIXES


def holds_pictures(path: Path) -> bool:
    return os.path.isdir(path) or path.suffix.lower() == ".zip"  # noqa: PTH112


@dataclass
class _Reader:
    """Reads the user's files, and keeps what there is to say about them."""

    options: ItemOptions
    notes: list[str] = field(default_factory=list)
    inputs: list[Path] = field(default_factory=list)
    openings: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def pictures(self, source: str) -> list[Form]:
        path = Path(source).expanduser()
        if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on an overlong name)
            sets = listed(icon_set_names(), "or")
            raise refusal(
                "icons", f"{source} is neither a folder, a zip nor a built-in set ({sets})."
            )
        return [picture_form(file, file.label) for file in self._files(path)]

    def forms(self) -> list[Row]:
        rows = self.rows("forms")
        return rows if all(map(holds_pictures, self._paths("forms"))) else self.merged(rows)

    def merged(self, rows: Sequence[Row]) -> list[Row]:
        groups = [rows] if self.options.matches_items else [[row] for row in rows]
        results = list(map(merged, groups))
        self.notes += (note for result in results for note in result.notes)
        if self.options.matches_items:
            self.warnings += results[0].warnings
        else:  # Only the whole list tells a wrong answer from a rule such as doubling.
            self.warnings += (w for w in merged(rows).warnings if isinstance(w, Objection))
        return [row for result in results for row in result.rows]

    def illustrated(self, rows: list[Row], others: Sequence[Form] = ()) -> list[Row]:
        if not self.options.illustrate:
            return rows
        collection, _ = photo_forms(list(map(str, self._paths("pictures"))), "pictures")
        result = illustrated(rows, self.options, others, collection)
        self.inputs += self._paths("pictures")
        self.notes += result.notes
        self.warnings += result.warnings
        return result.rows

    def named(self, rows: list[Row]) -> list[Row]:
        """The rows, with the names that lists give their photos. A `Photo` keeps its own label."""
        files = [form.file for row in rows for form in row if form.file]
        names: dict[object, str] = {}
        for path in self._paths("names"):
            naming = read_names(path, files, self.options)
            names.update(naming.names.items())
            self.notes += naming.notes
            self.warnings += naming.warnings
            self.inputs.append(path)

        def with_name(form: Form) -> Form:
            name = None if form.has_own_label else names.get(form.content)
            return replace(form, label=name, has_own_label=True) if name else form

        return [tuple(map(with_name, row)) for row in rows] if names else rows

    def _files(self, path: Path) -> Sequence[PictureFile]:
        found = find_pictures(path)
        if found.skipped:
            others = counted(len(found.skipped), "file")
            self.notes.append(f"Skipped {others} of other kinds: {listed(found.skipped)}.")
        if found.own_output:
            own = f"{counted(len(found.own_output), 'file')} that deckmaker wrote"
            self.notes.append(f"Left out {own}: {listed(found.own_output, most=3)}.")
        self.inputs += [path, *{file.path for file in found.files}]
        return found.files

    def _paths(self, option: str) -> list[Path]:
        return [Path(source).expanduser() for source in getattr(self.options, option) or ()]

    def rows(self, option: str) -> list[Row]:
        """The chosen rows of that option's lists, counted on from one list to the next."""
        rows = [row for path in self._paths(option) for row in self._rows_of(path, option)]
        return rows and self.options.chosen_rows(rows)

    def _built_in_rows(self, name: str, width: int) -> list[Row]:
        options = self.options
        refuse(options, ["encoding", "sheet", "header", "columns"], f"{name} is not a file.")
        with in_language(options.language_of_words):
            pairs = built_in_pairs(name)
        maths = maths_cells(pairs, options.maths)
        return [
            tuple(text_form(c, f"row {number} of {name}", c in maths) for c in pair[: width or 2])
            for number, pair in enumerate(pairs, 1)
        ]

    def _rows_of(self, path: Path, option: str) -> list[Row]:
        from deckmaker.lists.reading import read_list

        if option == "forms" and holds_pictures(path):
            return _by_subfolder(self._files(path))
        options = self.options
        if is_built_in(str(path)):
            return self._built_in_rows(str(path), LISTS[option])
        of_file = f" of {path.name}"
        with in_language(options.language):
            listing = read_list(path, LISTS[option], options)
        self.notes += listing.notes
        self.notes += _picture_name_notes(path, [row.cells for row in listing.rows])
        self.openings += listing.openings
        self.inputs.append(path)
        texts = ([c for c in row.cells if not names_a_picture(c)] for row in listing.rows)
        maths = maths_cells(texts, options.maths)
        rows = [
            tuple(_cell_form(c, row.place + of_file, path.parent, c in maths) for c in row.cells)
            for row in listing.rows
        ]
        files = [(form, form.file) for row in rows for form in row if form.file]
        if lost := [f"{file.path} ({f.place})" for f, file in files if not file.path.is_file()]:
            raise DeckmakerError(
                f"Cannot find {listed(lost)}. A picture's path starts from the list's own folder."
            )
        self.inputs += [file.path for _, file in files]
        return rows


def _with_photos(entries: Sequence[Row | Photo], option: str = "icons") -> list[Row]:
    """Turns each `Photo` into a form, among the other rows.

    One whose file is in some row adjusts it there, so that the deal stays as it was. Any other is a
    row of its own, as is a second one of the same file.
    """
    rows = [[] if isinstance(entry, Photo) else list(entry) for entry in entries]
    by_name = defaultdict(list)
    for row in rows:
        for column, form in enumerate(row):
            if form.file:
                by_name[form.file.name.casefold()].append((row, column, form, form.file))
    for own_row, photo in zip(rows, entries, strict=True):
        if not isinstance(photo, Photo):
            continue
        path = Path(photo.path).expanduser()
        namesakes = by_name[picture_file(path).name.casefold()]
        found = [(row, column, form) for row, column, form, file in namesakes if _is_at(file, path)]
        untouched = [(row, column, form) for row, column, form in found if row[column] is form]
        for row, column, form in untouched:
            row[column] = adjusted(form, photo.label, photo.adjustment)
        if not untouched:
            form = found[0][2] if found else _loose_form(path, option)
            own_row.append(adjusted(form, photo.label, photo.adjustment))
    return [tuple(row) for row in rows if row]


def _is_at(file: PictureFile, path: Path) -> bool:
    """Whether the path names the file. It may lead into a zip, as if that were a folder."""
    inside = () if file.member is None else PurePosixPath(file.label).parts[1:]
    with suppress(OSError, ValueError):
        outer = Path(*path.parts[: len(path.parts) - len(inside)])
        return outer.joinpath(*inside) == path and outer.samefile(file.path)
    return False


def _loose_form(path: Path, option: str) -> Form:
    if not os.path.isfile(path):  # noqa: PTH113 (is_file raises on an odd name)
        raise refusal(option, f"there is no file {path}. A Photo names one picture file.")
    if path.suffix.lower() not in SUFFIXES:
        raise refusal(option, f"{path} is not a picture. A Photo names one picture file.")
    file = typed_file(str(path), Path())
    return picture_form(file, file.label)


def _emoji_forms(text: str) -> Iterator[Form]:
    for number, letter in enumerate(typed_emoji(text), 1):
        if emoji_picture(letter) is None:
            raise refusal(
                "emoji", f"{letter!r} is not an emoji. " + advice("Words go in a --words list.")
            )
        yield text_form(letter, f"emoji {number}")


def _cell_form(cell: str, place: str, folder: Path, maths: bool) -> Form:
    if names_a_picture(cell):
        return picture_form(typed_file(cell, folder), place)
    return text_form(cell, place, maths)


def _by_subfolder(files: Sequence[PictureFile]) -> list[Row]:
    """An item for each subfolder, called by its name, and one for each picture that lies loose."""
    paths = [PurePosixPath(file.label) for file in files]
    # A zip often holds everything in one more folder.
    top = len(PurePath(os.path.commonpath([path.parent for path in paths])).parts) if paths else 0
    stems = Counter(file.name for file in files)
    rows: dict[object, list[Form]] = {}
    for file, path in zip(files, paths, strict=True):
        if len(path.parts) == top + 1:
            rows[file] = [picture_form(file, file.label)]
            continue
        folder = path.parts[top]
        name = file.name if stems[file.name] == 1 else f"{folder}/{file.name}"
        form = replace(picture_form(file, file.label, name), label=printed_name(folder))
        rows.setdefault(folder, []).append(form)
    return list(map(tuple, rows.values()))


def _picture_name_notes(path: Path, rows: Sequence[Sequence[str]]) -> list[str]:
    """A note, if most words of a column are the names of pictures that lie near the list."""
    folder = path.parent
    near = islice(chain(folder.glob("*"), folder.glob("*/*")), _MOST_NEIGHBOURS)
    files = {file.stem.casefold(): file for file in near if names_a_picture(file.name)}
    for column in zip(*rows, strict=False):
        words = [word for word in column if word.casefold() in files]
        if 2 * len(words) > len(column):
            file = files[words[0].casefold()].relative_to(folder).as_posix()
            return [
                f'{path.name}: "{words[0]}" and the like are printed as words, though pictures of '
                f"those names lie beside the list. To use one, type its path, such as {file}."
            ]
    return []
