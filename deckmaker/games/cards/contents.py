"""Reads all that a deck's cards hold: their cells, and the pictures and colours that those name."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from unicodedata import normalize

from deckmaker.deck import Deck
from deckmaker.formulas.recognising import maths_cells
from deckmaker.games.cards import SIDES, Cards, built_in
from deckmaker.games.cards.auto_design import slot_columns, type_colours
from deckmaker.games.cards.column_mapping import (
    FRAME,
    Binding,
    cell_shade,
    colour_column,
    filled_columns,
    is_quiz,
    likely_columns,
    read_any_sheet,
    styles_an_element,
    substitute_columns,
    substitute_notes,
)
from deckmaker.games.cards.column_names import meaning
from deckmaker.games.cards.covers import Covers
from deckmaker.games.cards.row_templates import Finder, RowTemplates, row_templates
from deckmaker.games.cards.rows import Fault, Rows, read_rows
from deckmaker.games.cards.rules_text import LIKELY_SUFFIXES, RulesText
from deckmaker.games.cards.template import name_key, read_named_template, read_template
from deckmaker.games.game import Dealt, Sources
from deckmaker.items.item import Form, Formula, Item, Word, picture_form
from deckmaker.items.records import FileFinder
from deckmaker.items.sources import names_a_picture, text_form
from deckmaker.items.symbols import Look, Symbol, draw_symbols
from deckmaker.lists.table import quoted
from deckmaker.messages import DeckmakerError, Message, advice, counted, terminal_advice
from deckmaker.options import refusal, refuse
from deckmaker.options.kinds import Colour, FilePaths
from deckmaker.pictures.finding import PictureFile, find_pictures, typed_file
from deckmaker.pictures.reading import refuse_too_many_pixels
from deckmaker.progress import Progress
from deckmaker.typeset.fonts import users_family, users_font
from deckmaker.units import photo_pixels

_MOST_FAULTS_SHOWN = 100

_PathNames = tuple[str, ...]
"""A path's names, from the file's own outwards."""


@dataclass(frozen=True)
class Contents(Dealt):
    rows: Rows
    binding: Binding
    look: Look
    symbols: dict[str, Symbol]
    """For each cell that is more than words."""
    covers: Covers
    edition: int
    remedy: str
    """What to do about the faults of `rows`, if that is not plain."""


def read_contents(game: Cards, progress: Progress) -> Contents:
    name, sheet = game.built_in_name, _sheet(game)
    rows = game.auto_rows or card_rows(game)
    chosen, (find, remedy) = game.row_templates, _template_finder(game, sheet)
    refuse_faults(rows, list(chosen.faults(rows, game.template_files, find)), remedy)
    binding, mapping_notes = _bound(game, rows)
    warnings = binding.check(rows.name)
    rules = RulesText(rows, binding, game.edition)
    forms, missing, remedy = _forms(game, rows, binding, sheet, rules)
    rows = rules.formatted_rows(forms).with_faults([*_bad_colours(game, rows, binding), *missing])
    warnings += rules.warnings()
    named = {cell: f.content for cell, f in forms.items() if isinstance(f.content, PictureFile)}
    files = list(named.values())
    pixels = photo_pixels(max(game.card_shape().size))
    if files:
        refuse_too_many_pixels(files, pixels)
    elif not missing:
        refuse(game, ["crop", "background"], "it applies to pictures, and no cell names one.")
    font = (users_family if game.edition > 1 else users_font)(str(game.font)) if game.font else None
    treatment = replace(
        game.treatment(game.ink, pixels),
        guesses_frames=game.edition == 1,
        waits_for_model=not game.stored.is_preview,
    )
    look = Look(treatment, font=font, compares=False)
    drawn = draw_symbols(list(map(Item.of, forms.values())), look, progress)
    symbols = {cell: symbol for cell, (symbol,) in zip(forms, drawn.by_item, strict=True)}
    notes = [*rows.notes, *mapping_notes, *drawn.notes]
    if sheet and not game.data:
        hint = terminal_advice(advice(" To edit them, use --starter=FOLDER."))
        notes.append("These are sample cards." + hint)
    templates = {name: file for (_, name), file in chosen.files.items()}
    files += templates.values()
    sources = Sources(
        tuple(map(Message, notes)),
        (*warnings, *drawn.warnings),
        (*filter(None, [sheet]), *game.template_files.values(), *(file.path for file in files)),
        named=named | templates,
    )
    details = {"columns": list(rows.columns), "template": name or game.templates()[0].name}
    if "template" not in game.template_files:
        del details["template"]
    if game.back_template:
        details["back_template"] = Path(game.back_template).name
    if formulas := [cell for cell, form in forms.items() if isinstance(form.content, Formula)]:
        details["formulas"] = formulas
    deck = replace(game.deck or Deck(game.name, rows.cards), details=details)
    covers = Covers(named, treatment)
    return Contents(deck, sources, rows, binding, look, symbols, covers, game.edition, remedy)


def _bound(game: Cards, rows: Rows) -> tuple[Binding, list[str]]:
    """Gives each column its place in the templates, with notes on any that was guessed."""
    name, templates, notes = game.built_in_name, game.templates(), list[str]()
    choosing, colour = [*game.row_templates.columns.values()], colour_column(rows)
    substitutes: dict[str, int | None] = {}
    if name == built_in.AUTO:
        backs, keys = _columns_of_backs(game), [*map(name_key, rows.columns)]
        choosing += (n for n, k in enumerate(keys) if k not in backs and not styles_an_element(k))
        choosing += [keys.index(FRAME)] if FRAME in keys else []
        substitutes = slot_columns(rows)
        if is_quiz(rows) and not game.back_template and "fact" not in keys:
            substitutes["fact"] = None
        if colour and all(map(_is_colour, colour.cells)):
            substitutes[FRAME] = colour.index
        return Binding(templates, rows.columns, substitutes, choosing), notes
    is_spare = colour and name_key(colour.name) not in {FRAME, *likely_columns(templates)}
    if colour and is_spare and game.edition > 1 and all(map(_is_colour, colour.cells)):
        substitutes[FRAME] = colour.index
    if name:
        words = rows.as_read() if game.edition > 1 else rows
        found = substitute_columns(name, words.without([*choosing, *substitutes.values()]))
        substitutes |= found
        notes += substitute_notes(name, rows, found)
    return Binding(templates, rows.columns, substitutes, choosing, game.edition), notes


def _columns_of_backs(game: Cards) -> set[str]:
    backs = [*map(read_named_template, game.row_templates.files.values())]
    if path := game.template_files.get("back_template"):
        backs.append(read_template(path, "back_template"))
    return likely_columns(backs)


def front_rows(game: Cards, rows: Rows) -> Rows:
    """The rows without what their backs print, such as an answer. A name may be on both sides."""
    backs = {key for key in _columns_of_backs(game) if meaning(key) not in ("name", "type")}
    on_backs = (n for n, column in enumerate(rows.columns) if name_key(column) in backs)
    return rows.without([*on_backs, *game.row_templates.columns.values()])


def card_rows(game: Cards) -> Rows:
    """The rows, with each picture's whole name. Some of a deck keep the colours they have in it."""
    rows = _rows(game, sheet := _sheet(game))
    if not sheet or game.edition == 1:
        return rows
    rows = _with_suffixes(game, rows, sheet)
    if game.rows and game.built_in_name == built_in.AUTO and not colour_column(rows):
        whole = replace(game, rows=None, template=built_in.AUTO)
        every = front_rows(whole, card_rows(whole)).as_read()
        colours = {every.places[number]: code for number, code in type_colours(every).items()}
        cards = (
            replace(c, symbols=(*c.symbols, colours[rows.places[c.number]])) for c in rows.cards
        )
        if len({*colours.values()}) > 1 and FRAME not in map(name_key, rows.columns):
            return replace(rows, columns=(*rows.columns, FRAME), cards=tuple(cards))
    return rows


def _with_suffixes(game: Cards, rows: Rows, sheet: Path) -> Rows:
    """Completes the names in a column of art, or in one whose every cell is a picture's stem.

    The name or the type of a card stays a word, though a picture may be called the same.
    """
    find, columns = _finder(game, sheet)[0], filled_columns(rows)

    @cache
    def completed(cell: str) -> str | None:
        if names_a_picture(cell) or "\n" in cell:
            return None
        for suffix in LIKELY_SUFFIXES:
            try:
                if find(cell + suffix):
                    return cell + suffix
            except DeckmakerError:
                return cell + suffix  # It is reported with the other faults.
        return None

    names: dict[tuple[int, str], str] = {}
    has_art = any(column.has_pictures or column.meaning == "art" for column in columns)
    for column in columns:
        words = [cell for cell in column.cells if any(map(str.isalnum, cell))]
        words = [cell for cell in words if not names_a_picture(cell)]
        if "art" in map(meaning, re.split(r"[\W_\d]+", column.name)):
            is_art = any(map(completed, words))
        else:
            is_known = column.meaning or column is columns[0] or column.has_figures
            is_known = is_known or name_key(column.name) in ("template", "back", "answer")
            is_art = not (is_known or has_art) and all(map(completed, words))
        if is_art:
            names |= {(column.index, cell): completed(cell) or f"{cell}.png" for cell in words}
    return rows.edited(lambda column, cell: names.get((column, cell), cell))


def find_row_templates(game: Cards) -> RowTemplates:
    if game.edition == 1 or not (game.data or game.deck):
        return RowTemplates()
    own = ((side, getattr(game, side)) for side in SIDES)
    printed = likely_columns(
        [read_template(Path(p).expanduser(), s) for s, p in own if p and p not in built_in.NAMES]
    )
    if not (sheet := _sheet(game)):
        rows = _rows(game, sheet)
    else:
        rows = read_rows(sheet, game, printed) if printed else read_any_sheet(sheet, game)
    return row_templates(rows, printed, _template_finder(game, sheet)[0])


def _template_finder(game: Cards, sheet: Path | None) -> tuple[Finder, str]:
    """As for pictures, but a template is also found beside the sheet when they lie elsewhere."""
    find = cache(lambda: _finder(game, sheet)[0])
    remedy = "Keep templates beside the sheet" + advice(", or add them to --pictures") + "."
    if sheet and game.stored.pictures is None:
        return lambda name: _in_folder(sheet.parent, name) or find()(name), remedy
    return lambda name: find()(name), remedy


def cell_texts(game: Cards) -> list[str]:
    return [cell for card in _rows(game, _sheet(game)).cards for cell in card.printed]


def refuse_faults(rows: Rows, faults: Sequence[Fault], *remedies: str) -> None:
    """Raises one error for all the faults, each a card's number, a column and what is wrong."""
    lines = [*dict.fromkeys(f"{rows.places[n]}, {name}: " + what for n, name, what in faults)]
    if not lines:
        return
    heading = f"{rows.name} has {counted(len(lines), 'cell')} that cannot be printed:"
    if (more := len(lines) - _MOST_FAULTS_SHOWN) > 0:
        lines[_MOST_FAULTS_SHOWN:] = [f"… and {more:,} more."]
    raise DeckmakerError(Message("\n  ").join(filter(None, [heading, *lines, *remedies])))


def cell_colour(cell: str) -> str | None:
    return None if cell.lower() == "none" else Colour().read(cell)


def _sheet(game: Cards) -> Path | None:
    if game.deck:
        return None
    if game.data:
        return Path(game.data).expanduser()
    if not game.built_in_name:
        raise DeckmakerError("Give a spreadsheet too, with a row for each card.", option="data")
    return built_in.sample(game.built_in_name)


def _rows(game: Cards, sheet: Path | None) -> Rows:
    name = game.built_in_name if sheet else None
    if sheet and (name == built_in.AUTO or (name and not game.back_template)):
        return read_any_sheet(sheet, game)
    if sheet:
        return read_rows(sheet, game, likely_columns(game.templates()))
    assert game.deck
    for side in SIDES:
        made_with = game.deck.details.get(side)
        is_the_sample = (side, made_with) == ("template", built_in.NAMES[0])
        if made_with and not (getattr(game, side) or is_the_sample):
            raise refusal(side, f"this deck was made with {quoted(str(made_with))}. Give it again.")
    places = {card.number: f"card {card.number}" for card in game.deck.cards}
    return Rows("The deck", tuple(game.deck.details["columns"]), game.deck.cards, places)


def _is_colour(cell: str) -> bool:
    try:
        cell_colour(cell)
    except DeckmakerError:
        return False
    return True


def _bad_colours(game: Cards, rows: Rows, binding: Binding) -> Iterator[Fault]:
    own = colour_column(rows) if game.auto_rows else None
    unprinted = [own.index] if own and own.index not in binding.in_slots else []
    for card in rows.cards:
        for column in *binding.paints, *(n for n in unprinted if not cell_shade(card.symbols[n])):
            try:
                cell_colour(card.symbols[column] or "none")
            except DeckmakerError as error:
                yield card.number, rows.columns[column], error.message


def _finder(game: Cards, sheet: Path | None) -> tuple[Finder, str]:
    """Gives a way to find the picture that a cell names, and what to say if there is none."""
    if game.stored.pictures is not None or game.pictures is not None:
        kept, sources = game.stored.pictures or {}, FilePaths().read(game.pictures or ())
        given = _GivenPictures(Path(path).expanduser() for path in sources)
        remedy: str = advice("Add what is missing to --pictures.")
        return lambda cell: kept.get(cell) or given(cell), remedy
    if sheet:
        remedy = "A picture's path starts from the folder of the sheet"
        folders = [sheet.parent, *_picture_folders(sheet.parent)]

        def in_first_folder(cell: str) -> PictureFile | None:
            return next(filter(None, (_in_folder(folder, cell) for folder in folders)), None)

        return in_first_folder, remedy + advice(", or else use --pictures.")
    assert game.deck
    deck, recorded = game.deck, FileFinder(game.deck)

    def beside_template(cell: str) -> PictureFile | None:
        """Its sheet often lay there."""
        if not game.template:
            return None
        file = typed_file(cell, Path(game.template).expanduser().absolute().parent)
        return file if deck.own_path(file.path) and file.path.is_file() else None

    remedy = "Only the deck's own folder is searched." + advice(" Give others with --pictures.")
    return lambda cell: recorded(cell) or beside_template(cell), remedy


def _maths(game: Cards, rows: Rows, binding: Binding, rules: RulesText) -> Container[str]:
    """The cells to read as maths, judged column by column. A given deck says which they were."""
    if game.deck and game.maths is None:
        recorded = game.deck.details.get("formulas")
        return recorded if isinstance(recorded, list) else ()
    columns = ({card.symbols[column] for card in rows.cards} for column in binding.in_slots)
    texts = (
        [[cell] for cell in cells - rules.cells if not names_a_picture(cell)] for cells in columns
    )
    return {cell for column in texts for cell in maths_cells(column, game.maths)}


def _forms(
    game: Cards, rows: Rows, binding: Binding, sheet: Path | None, rules: RulesText
) -> tuple[dict[str, Form], list[Fault], str]:
    """What each cell is that is more than words; the pictures not found; and what to do then."""
    (find, remedy), forms, faults = _finder(game, sheet), dict[str, Form](), list[Fault]()
    rules.read(find, game.maths)
    faults += rules.faults
    forms |= rules.inserts
    maths = _maths(game, rows, binding, rules)
    for card in rows.cards:
        for column in sorted(binding.in_slots):
            cell, name = card.symbols[column], rows.columns[column]
            if not cell or cell in forms:
                continue
            place = f"{rows.places[card.number]}, {name}"
            if "\n" in cell or not names_a_picture(cell):
                forms[cell] = text_form(cell, place, cell in maths and "\n" not in cell)
                continue
            try:
                if not (file := find(cell)):
                    raise DeckmakerError(f"there is no picture {quoted(cell)}.")
                forms[cell] = picture_form(file, place)
            except DeckmakerError as error:
                faults.append((card.number, name, error.message))
    forms = {cell: form for cell, form in forms.items() if not isinstance(form.content, Word)}
    return forms, faults, remedy if faults else ""


def _picture_folders(folder: Path) -> list[Path]:
    """Those in it that are named for pictures, as art and Images are."""
    return sorted(
        p for p in folder.glob("*/") if meaning(re.sub("(?i)(?:s|er)$", "", p.name)) == "art"
    )


def _in_folder(folder: Path, cell: str) -> PictureFile | None:
    file = typed_file(cell, folder)
    try:
        return file if file.path.is_file() else None
    except OSError:
        return None


class _GivenPictures:
    """Finds pictures by how their paths end, since they may have been moved from their folders."""

    def __init__(self, sources: Iterable[Path]) -> None:
        self._by_name = defaultdict[str, dict[PictureFile, _PathNames]](dict)
        self._taken: dict[PictureFile, str] = {}
        for file in (file for source in sources for file in find_pictures(source).files):
            names = _path_names(file.label)
            # The last is what the folder or zip happens to be called.
            self._by_name[names[0]][file] = names[:-1] or names

    def __call__(self, cell: str) -> PictureFile | None:
        wanted = _path_names(cell)
        misfits = {
            file: abs(len(names) - len(wanted))
            for file, names in self._by_name[wanted[0]].items()
            if _end_alike(names, wanted)
        }
        best = [file for file, misfit in misfits.items() if misfit == min(misfits.values())]
        if not best:
            return None
        if len(best) > 1:
            raise DeckmakerError(f"{len(best)} pictures are called {quoted(cell)}. Rename one.")
        other = self._taken.setdefault(best[0], cell)
        if not _end_alike(_path_names(other), wanted):
            raise DeckmakerError(
                f"{quoted(cell)} and {quoted(other)} would be the same picture. Rename one."
            )
        return best[0]


def _path_names(path: str) -> _PathNames:
    names = normalize("NFC", path).casefold().replace("\\", "/").split("/")
    return tuple(name for name in reversed(names) if name not in ("", ".", ".."))


def _end_alike(one: _PathNames, other: _PathNames) -> bool:
    return all(a == b for a, b in zip(one, other, strict=False))
