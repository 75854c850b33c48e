"""What a photo is called: by its file, unless a camera named that, or by a list of names."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from statistics import median
from typing import TYPE_CHECKING, NamedTuple

from deckmaker.grouping import grouped
from deckmaker.messages import DeckmakerError, counted, listed
from deckmaker.pictures.finding import SUFFIXES, PictureFile

if TYPE_CHECKING:
    from deckmaker.lists.options import ListOptions
    from deckmaker.lists.reading import Row

_DEVICES = (
    "img|dsc[a-z]?|dcim|pxl|mvimg|vid|mov|pano|burst|pict|[cs]img|imag|imgp|sam|sdc|gopr|dji|mg"
    "|win|wp|fb img|received|signal|snapchat|inshot|picsart|photo|foto|image|imagen|bild|pic"
    "|picture|scan|scanned image|pasted image|untitled|unnamed|download|fullsizerender"
)
_APPS = (
    "whatsapp (?:image|bild)|(?:imagen|imagem|immagine)(?: d[eo])? whatsapp|screen ?shot"
    "|bildschirmfoto|capture d.écran|captura de (?:pantalla|tela|ecrã)|schermata|photo on"
)
_DATE = r"(?:(?:19|20)\d\d[-. ]?[01]\d[-. ]?[0-3]\d|\d\d?[-. ]\d\d?[-. ](?:19|20)\d\d)"
_HASH = r"(?=[a-f-]*\d)[0-9a-f]{8}(?:-?[0-9a-f]{4,})+(?: [onc]\b)?"
_SERIAL = r"(?:p[a-c\d]|g[hx\d])\d{6}|\d[a-z\d]{2}[a-z]\d{4}|(?:1\d\d )?\d{5,}|1\d\d \d{4}|0\d{2,}"
_ADDED = (
    r"\d+|wa\d+|(?:at|am|pm|um|à|a las?|às|alle|[ocn]|ios|mp|hdr|raw|portrait|night|cover|burst\d*"
    r"|original|edit|edited|effects|scaled|copy|kopie|copie|copia|jpe?g|heic|png)\b"
)
"""What phones and file managers put after a name of theirs."""
_CAMERA_NAME = re.compile(
    rf"(?:{_APPS})(?:\W*\d.*|$)"
    rf"|(?:(?:{_DEVICES})(?:[- ]?e?\d+|(?=\W*\d*\W*$))|{_HASH}|{_SERIAL})(?>(?:\W*(?:{_ADDED}))*)"
    r"(?:\W+|$)"
    rf"|{_DATE}(?>(?:[\Wt]*(?:{_ADDED}))*)\W*$",
    re.IGNORECASE,
)
_ALSO_WORDS = re.compile(r"sam|win|signal|photo|foto|picture|bild|scan", re.IGNORECASE)
"""Without a number, these are names like any other."""
_SLUG = re.compile(r"[a-z\d_'-]+")
_HYPHEN = re.compile(r"((?<![\w'])[b-z]-|\b([a-z]+)-(?=\2\b)|(?<![a-z])-(?=\d))|-+")
"""The first group has those that belong, as in t-shirt, yo-yo and 2019-05."""
_RELATIVE = re.compile(
    r"(?:great )*(?:aunt(?:ie|y)?|uncle|cousin|grand(?:ma|pa|d?ad)|granny|nana|oma|opa)"
    r"(?: (?!(?:and|as|at|by|in|on|the|with)\b)[a-z]+\b)+"
)


def spelt_out(stem: str) -> str:
    return stem.replace("_", " ").strip()


def printed_name(stem: str) -> str:
    """A file's name, without whatever a camera, a phone or an app called it.

    >>> [printed_name(stem) for stem in ("Aunt_May", "IMG_4119", "IMG_4119 Rex")]
    ['Aunt May', '', 'Rex']
    >>> [printed_name(stem) for stem in ("aunt-mary_smith", "red-t-shirt", "Anne-Marie")]
    ['Aunt Mary Smith', 'red t-shirt', 'Anne-Marie']
    """
    name = spelt_out(stem)
    camera = None if _ALSO_WORDS.fullmatch(name) else _CAMERA_NAME.match(name)
    name = name[camera.end() :] if camera else name
    if not _SLUG.fullmatch(stem):
        return name  # Whoever types capitals, accents or spaces also means their hyphens.
    name = " ".join(_HYPHEN.sub(lambda hyphen: hyphen[1] or " ", name).split())
    relative = _RELATIVE.match(name)
    return relative[0].title() + name[relative.end() :] if relative else name


class Naming(NamedTuple):
    names: dict[PictureFile, str]
    notes: list[str]
    warnings: list[str]


def is_list_of_names(path: Path, files: Sequence[PictureFile], options: "ListOptions") -> bool:
    """Whether the list has two columns, of which one names some of these files."""
    from deckmaker.lists.reading import read_list

    try:
        rows = read_list(path, 0, options).rows
    except DeckmakerError:
        return False  # Reading it as any other list will name the fault.
    known = _by_spelling(files)
    pairs = (row.cells for row in rows if len(row.cells) == 2)
    return median(len(row.cells) for row in rows) <= 2 and any(
        _files_called(cell, known) for cells in pairs for cell in cells
    )


def read_names(path: Path, files: Sequence[PictureFile], options: "ListOptions") -> Naming:
    """The names that a list gives these files. Its two columns may be in either order."""
    from deckmaker.lists.headers_and_bullets import has_heading_word
    from deckmaker.lists.reading import read_list

    listing, known = read_list(path, 0, options), _by_spelling(files)
    rows = [row for row in options.chosen_rows(listing.rows) if len(row.cells) > 1]
    column = max((0, -1), key=lambda n: sum(_file_signs(row.cells[n], known) for row in rows))
    named: dict[PictureFile, tuple[str, Row]] = {}
    strays = []
    for row in rows:
        cells = list(row.cells)
        typed, name = cells.pop(column), ", ".join(cells)
        found = _files_called(typed, known)
        if len(found) > 1:
            raise DeckmakerError(
                f"{path.name}: {typed} ({row.place}) may be "
                f"{listed((file.label for file in found), 'or')}. Type one of those."
            )
        if not found:
            if row is not listing.rows[0] or _has_suffix(typed) or not has_heading_word(name):
                strays.append(f"{typed} ({row.place})")
        elif (earlier := named.setdefault(found[0], (name, row)))[0] != name:
            raise DeckmakerError(
                f"{path.name}: {found[0].label} is called both {earlier[0]} ({earlier[1].place}) "
                f"and {name} ({row.place}). Remove one row."
            )
    warning = (
        f"{path.name}: no photo was found for {counted(len(strays), 'row')}: {listed(strays)}."
    )
    names = {file: name for file, (name, _) in named.items()}
    note = f"{path.name} names {len(names)} of {counted(len(files), 'photo')}."
    return Naming(names, [*listing.notes, note], [warning] if strays else [])


def _by_spelling(files: Sequence[PictureFile]) -> dict[str, list[PictureFile]]:
    """The files, under each ending of their paths, with and without the suffix."""
    endings = ((ending, file) for file in dict.fromkeys(files) for ending in _endings(file.label))
    return grouped((each, file) for end, file in endings for each in (end, _without_suffix(end)))


def _files_called(typed: str, known: dict[str, list[PictureFile]]) -> list[PictureFile]:
    """The closest matches. A photo may have been moved or converted since the list was made."""
    endings = list(_endings(typed)) if _has_suffix(typed) else list(_endings(typed))[:1]
    spellings = (each for ending in endings for each in (ending, _without_suffix(ending)))
    return next((known[spelling] for spelling in spellings if spelling in known), [])


def _file_signs(cell: str, known: dict[str, list[PictureFile]]) -> int:
    return _has_suffix(cell) + bool(_files_called(cell, known))


def _endings(path: str) -> Iterator[str]:
    parts = unicodedata.normalize("NFC", path).casefold().replace("\\", "/").split("/")
    return ("/".join(parts[start:]) for start in range(len(parts)))


def _has_suffix(path: str) -> bool:
    return PurePosixPath(path).suffix.lower() in SUFFIXES


def _without_suffix(path: str) -> str:
    return path.rpartition(".")[0] if _has_suffix(path) else path
