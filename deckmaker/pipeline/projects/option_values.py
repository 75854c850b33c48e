"""Options, to and from the manifest. Their declarations say which of them are files."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

from deckmaker.items.adjusting import with_photos
from deckmaker.items.item import Form, picture_form
from deckmaker.items.photo import Photo
from deckmaker.items.pictures.adjustment_records import adjustment_from, adjustment_record
from deckmaker.items.pictures.finding import PictureFile, find_pictures, picture_file
from deckmaker.options import Option, Options, chosen, declared_options
from deckmaker.options.kinds import FileOrName, FilePath, FilePaths
from deckmaker.pipeline.projects.manifest import Table, entry, refuse_unknown
from deckmaker.pipeline.projects.store import Store
from deckmaker.pipeline.projects.unpacking import Unpacked


def option_records(options: Options, without: Collection[str], store: Store) -> Table:
    """The options that were chosen, with each file put into the project."""
    values, records = chosen(options), dict[str, Any]()
    for option in _stored(type(options), without):
        if (value := values.get(option.name)) is None:
            continue
        if isinstance(option.kind, FilePaths):
            value = [_photo_record(form, store) for form in _photos(value, option.name)]
        elif isinstance(option.kind, FilePath) and not _is_built_in(option, value):
            value = store.file(Path(value).expanduser())
        records[option.name] = value
    return records


def read_options(
    kind: type[Options], without: Collection[str], records: Table, files: Unpacked
) -> Table:
    """Values for that class. No path in them leads out of the project."""
    declared, values = {option.name: option for option in _stored(kind, without)}, {}
    refuse_unknown(records, list(declared))
    for name, value in records.items():
        option = declared[name]
        if isinstance(option.kind, FilePaths):
            value = [_photo(record, files) for record in entry(records, name, list)]
        elif isinstance(option.kind, FilePath) and not _is_built_in(option, value):
            value = files.path(value)
        values[name] = option.read(value)
    return values


def _stored(kind: type[Options], without: Collection[str]) -> Iterator[Option]:
    """Of the places that are searched, a project holds only what was found there."""
    for option in declared_options(kind):
        if option.name not in without and not option.is_searched:
            yield option


def _is_built_in(option: Option, value: object) -> bool:
    return isinstance(option.kind, FileOrName) and value in option.kind.choices


def _photos(sources: Sequence[str | Photo], option: str) -> list[Form]:
    entries: list[tuple[Form, ...] | Photo] = []
    for source in sources:
        if isinstance(source, Photo):
            entries.append(source)
        else:
            files = find_pictures(Path(source).expanduser()).files
            entries += [(picture_form(file, file.label),) for file in files]
    return [form for (form,) in with_photos(entries, option)]


def _photo_record(form: Form, store: Store) -> str | Table:
    assert isinstance(form.content, PictureFile)
    path = store.picture(form.content)
    is_named_so = form.label == picture_form(picture_file(Path(path)), "").label
    more = {
        "label": None if is_named_so else form.label,
        "adjust": adjustment_record(form.content.adjustment) or None,
    }
    return {"file": path, **more} if any(v is not None for v in more.values()) else path


def _photo(record: Any, files: Unpacked) -> Photo:
    record = {"file": record} if isinstance(record, str) else record
    refuse_unknown(record, ("file", "label", "adjust"))
    path, adjustment = files.path(record.get("file")), adjustment_from(record.get("adjust", {}))
    return Photo._adjusted(path, record.get("label"), adjustment)
