"""Builds the pages that go with the decks."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from string import ascii_uppercase

from deckmaker.drawing.graphics import Page
from deckmaker.drawing.ink import page_in_ink
from deckmaker.games.game import Game, HasLessons, HasRules, Sources
from deckmaker.games.hamilternion import Cayley
from deckmaker.games.hamilternion.notation import Notation, key_page, table_pages, type_size
from deckmaker.games.hamilternion.rules import PACK
from deckmaker.handouts.calibration import calibration_pages
from deckmaker.handouts.gallery import legend_pages
from deckmaker.handouts.lesson import notes_page, without_answers, worksheet_pages
from deckmaker.items.icon_sets import icon_set, icon_set_names
from deckmaker.items.symbols import Look, draw_symbols
from deckmaker.messages import DeckmakerError, about_output, advice, counted, raise_objections
from deckmaker.options import among_asked, refuse, refuse_unused
from deckmaker.options.common import InLanguage, WithWords
from deckmaker.options.kinds import Choice, PathLike
from deckmaker.pipeline.inputs import named_files
from deckmaker.pipeline.vocabulary import Vocabulary
from deckmaker.printing import Handout, Titled, TwoSided
from deckmaker.progress import Progress, unreported
from deckmaker.safe_write import Report, file_for, format_for, save
from deckmaker.sheets.paper import OnPaper, paper_name, paper_size
from deckmaker.units import POINT
from deckmaker.wording import ENGLISH, in_language, phrase, wording
from deckmaker.writers.pdf import to_pdf

_CAYLEY_FORMATS = ("pdf", "csv")
_SMALLEST_LEGIBLE_TYPE = 6 * POINT


def build_cayley(
    output: PathLike | None = None, sheet: Cayley | None = None, *, force: bool = False
) -> Report:
    """Write Hamilternion's Cayley table to `output`, or else into out/."""
    sheet = sheet or Cayley()
    name = format_for(output, sheet.format, _CAYLEY_FORMATS)
    path = file_for(output, f"cayley.{name}")
    refuse_unused(unused_by_cayley(sheet, output))
    if name == "csv":
        rows: list[list[object]] = [["", *PACK]]
        rows += [[left, *(sheet(left, right) for right in PACK)] for left in PACK]
        text = "".join(",".join(map(str, cells)) + "\r\n" for cells in rows)
        files = save([(path, text.encode())], force=force)
        return Report(files, f"Wrote {path}: the Cayley table.")
    notation = Notation.of(sheet)
    paper = paper_size(sheet.paper)
    with in_language(sheet.language):
        pages = table_pages(notation, paper, sheet.title, large=sheet.large)
        pages.append(key_page(notation, paper))
        title = sheet.title or phrase("hamilternion/cayley", "title")
    size = type_size(paper, large=sheet.large)
    too_small = f"The table's type is only {size / POINT:.1f} pt. "
    too_small += advice("Try --large or a larger --paper.")
    warnings = (too_small,) if size < _SMALLEST_LEGIBLE_TYPE else ()
    pages, what = _inked(pages, sheet.ink), "Hamilternion's Cayley table"
    return _write_pages(pages, path, what, title, sheet.paper, Sources((), warnings), force=force)


def unused_by_cayley(sheet: Cayley, output: PathLike | None) -> dict[str, str]:
    if format_for(output, sheet.format, _CAYLEY_FORMATS) != "csv":
        return {}
    reason = "a CSV file has no pages, colours or words."
    return among_asked(sheet, ["paper", "large", "four_colour", "ink", "language", "title"], reason)


def build_icon_sheet(
    name: str,
    output: PathLike | None = None,
    *,
    paper: str = "a4",
    language: str = ENGLISH,
    word_language: str | None = None,
    force: bool = False,
) -> Report:
    """Write a labelled contact sheet of a built-in set."""
    name, paper = Choice(*icon_set_names()).read(name), OnPaper(paper=paper).paper
    format_for(output, None, ["pdf"])
    spoken = WithWords(language=language, word_language=word_language)
    with in_language(spoken.language):
        title = phrase("deck", "icon_set", name=wording("names")["sets"].get(name, name))
        symbols = draw_symbols(icon_set(name).items, Look(language=spoken.language_of_words))
        pages = legend_pages(title, symbols.by_item, paper_size(paper))
    path = file_for(output, f"icons-{name}.pdf")
    return _write_pages(
        pages, path, f"The {name} set", title, paper, Sources(symbols.notes), force=force
    )


def build_calibration(
    output: PathLike | None = None,
    printer: TwoSided | None = None,
    *,
    language: str = ENGLISH,
    force: bool = False,
) -> Report:
    """Write the two-sided sheet that measures a printer's scale and back offset."""
    printer = printer or TwoSided()
    format_for(output, None, ["pdf"])
    flip = printer.flip or "long"
    with in_language(InLanguage(language=language).language):
        pages = calibration_pages(paper_size(printer.paper), flip, printer.offset)
        title = phrase("calibration", "title")
    path = file_for(output, "calibration.pdf")
    return _write_pages(
        pages, path, "Printer calibration", title, printer.paper, Sources(), flip, force=force
    )


def build_rules(
    game: Game,
    output: PathLike | None = None,
    *,
    paper: str = "a4",
    title: str | None = None,
    force: bool = False,
) -> Report:
    """Write a game's one-page rule sheet, illustrated with this deck's cards."""
    if not isinstance(game, HasRules):
        raise DeckmakerError(f"{game.label} has no rules to print.")
    sheet, path = Titled(paper=paper, title=title), _pdf_for(game, output, "rules")
    with game.language_and_fonts():
        pages = _inked([game.rule_sheet(paper_size(sheet.paper), sheet.title)], game.ink)
        title = phrase("deck", "rules", name=sheet.title or game.printed_name)
    what = f"{sheet.title or game.label}: the rules"
    return _write_pages(pages, path, what, title, sheet.paper, _sources(game), force=force)


def build_handout(
    game: Game | Vocabulary,
    output: PathLike | None = None,
    handout: Handout | None = None,
    *,
    force: bool = False,
    progress: Progress = unreported,
) -> Report:
    """Write the pupils' worksheet to `output`, and the teacher's copy beside it as NAME-key.pdf."""
    if not isinstance(game, HasLessons | Vocabulary):
        raise DeckmakerError(f"{game.label} has no worksheets.")
    handout = handout or Handout()
    path = _pdf_for(game, output, f"handout-{handout.level}", progress)
    key_path, paper = path.with_stem(f"{path.stem}-key"), paper_size(handout.paper)
    key: list[Page] = []
    with game.language_and_fonts():
        for done, letter in enumerate(ascii_uppercase[: handout.versions]):
            progress("Setting problems", done / handout.versions)
            lesson = game.lesson(handout.level, Random(f"{handout.seed} {letter}"))
            lesson = replace(lesson, title=handout.title or lesson.title)
            key += worksheet_pages(lesson, paper, letter if handout.versions > 1 else "")
        progress("Setting problems", 1)
        worksheet = without_answers(key)
        if lesson.notes:
            key.append(notes_page(lesson, handout.level, paper))
        key_title = phrase("deck", "key", title=lesson.title)

    sources = _sources(game)
    if isinstance(game, Vocabulary) and not force:
        raise_objections(sources.warnings)
    files = [
        (path, to_pdf(_inked(worksheet, game.ink), lesson.title)),
        (key_path, to_pdf(_inked(key, game.ink), key_title)),
    ]
    pages = f"{counted(len(worksheet), 'page')} of {paper_name(handout.paper)}"
    in_the_key = "The answers and the teacher's notes" if lesson.notes else "The answers"
    return Report(
        save(files, sources.inputs, force=force),
        f"Wrote {path}: {lesson.title}, on {pages}.",
        (about_output(f"{in_the_key} are in {key_path}."), *sources.notes),
        tuple(sources.warnings),
    )


def _pdf_for(
    game: Game | Vocabulary, output: PathLike | None, name: str, progress: Progress = unreported
) -> Path:
    """The path for a document about a deck, once the deck has passed its check."""
    format_for(output, None, ["pdf"])
    if isinstance(game, Game):
        refuse(game, game.sheet_options, "it adds a sheet to the deck itself.")
        game.checked(game.deal(progress))
    return file_for(output, f"{game.name}-{name}.pdf")


def _sources(game: Game | Vocabulary) -> Sources:
    sources = game.sources()
    return replace(sources, inputs=(*sources.inputs, *named_files(game)))


def _inked(pages: Sequence[Page], ink: str) -> list[Page]:
    return [page_in_ink(page, ink) for page in pages]


def _write_pages(
    pages: Sequence[Page],
    path: Path,
    what: str,
    title: str,
    paper: str,
    sources: Sources,
    flip: str | None = None,
    *,
    force: bool,
) -> Report:
    """The summary calls them `what`, in English, and the file has the `title`."""
    files = save([(path, to_pdf(pages, title, flip=flip))], sources.inputs, force=force)
    summary = f"Wrote {path}: {what}, on {counted(len(pages), 'page')} of {paper_name(paper)}."
    return Report(files, summary, sources.notes, tuple(sources.warnings))
