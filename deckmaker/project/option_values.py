"""Options, to and from the manifest. Their declarations say which of them are files."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from deckmaker.items.item import Form, picture_form
from deckmaker.items.options import Photo
from deckmaker.items.sources import photo_forms
from deckmaker.options import Option, Options, chosen, declared_options
from deckmaker.options.kinds import FileOrName, FilePath, FilePaths
from deckmaker.pictures.adjustment import adjustment_from, adjustment_record
from deckmaker.pictures.finding import PictureFile, picture_file
from deckmaker.project.manifest import Table, entry, refuse_unknown
from deckmaker.project.store import Store
from deckmaker.project.unpacking import Unpacked


def option_records(options: Options, without: Collection[str], store: Store) -> Table:
    """The options that were chosen, with each file put into the project."""
    values, records = chosen(options), dict[str, Any]()
    for option in _stored(type(options), without):
        if (value := values.get(option.name)) is None:
            continue
        if isinstance(option.kind, FilePaths):
            forms, _ = photo_forms(value, option.name)
            value = [_photo_record(form, store) for form in forms]
        elif isinstance(option.kind, FilePath) and not _is_built_in(option, value):
            value = store.file(Path(value).expanduser())
        records[option.name] = value
    return records


def option_values(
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
