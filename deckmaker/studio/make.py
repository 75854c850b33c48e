"""Routes of the Make view: the options that its forms show, its uploads and its preview."""

from functools import cache
from typing import Any

from flask import Blueprint

from deckmaker.drawing.graphics import Page
from deckmaker.games import GAMES
from deckmaker.games.game import Game, HasLessons, HasRules
from deckmaker.games.item_game import ItemGame
from deckmaker.items.icon_sets import icon_set, icon_set_names
from deckmaker.items.sources import read_items
from deckmaker.items.symbols import Look, draw_symbols
from deckmaker.messages import DeckmakerError, Level, by_level, counted, listed, mention
from deckmaker.options import GROUPS, declared_options
from deckmaker.options.kinds import Choice
from deckmaker.pipeline.lesson_pack import PART_OF_GAME, PARTS, LessonPack
from deckmaker.printing import ON_SHEETS, Handout
from deckmaker.project.gift import gift_options
from deckmaker.project.migration import FORMAT
from deckmaker.sheets.paper import PRESETS
from deckmaker.studio import previews
from deckmaker.studio.builders import with_choices
from deckmaker.studio.command import matching_command
from deckmaker.studio.forms import described, with_usual_values
from deckmaker.studio.games import VIEWS, views_of
from deckmaker.studio.library.importing import given_deck_record
from deckmaker.studio.messages import for_the_page, marks_in, rows_in
from deckmaker.studio.previews import page_image
from deckmaker.studio.request_json import (
    field,
    printing_defaults,
    sent,
    sent_project,
    waiting_for_backs,
)
from deckmaker.studio.uploads import MOST_UPLOAD_BYTES, TOO_LARGE, Uploads, received
from deckmaker.typeset.boxes import picture, row
from deckmaker.units import MM_PER_INCH
from deckmaker.wording import languages, own_name

routes = Blueprint("make", __name__)


@routes.get("/schema")
def schema() -> dict[str, Any]:
    """What the page builds its forms from: the games, with their options as they are declared."""
    return {
        **{key: value for views in VIEWS for key, value in views.schema().items()},
        "format": FORMAT,
        "games": list(map(_game, GAMES.values())),
        "paper": printing_defaults().get("paper"),
        "sheetOptions": [*ON_SHEETS, "layout"],
        "languages": {code: own_name(code) for code in languages()},
        "groups": GROUPS,
        "themes": list(map(_theme, icon_set_names())),
        "handout": described(declared_options(Handout)),
        "lesson": described(o for o in declared_options(LessonPack) if o.name == "pupils"),
        "lessonParts": list(map(_lesson_part, PARTS)),
        "upload": {"mostBytes": MOST_UPLOAD_BYTES, "tooLarge": TOO_LARGE},
    }


def _lesson_part(name: str) -> dict[str, Any]:
    games = [(game, GAMES[game].label) for game, part in PART_OF_GAME.items() if part == name]
    return {"name": name, "label": PARTS[name], "choices": games}


def _game(kind: type[Game]) -> dict[str, Any]:
    views = views_of(kind)
    options = with_usual_values(kind)
    return {
        "name": kind.name,
        "label": kind.label,
        "piece": kind.piece,
        "about": str(kind.__doc__).partition(": ")[2],
        "options": described(options, views.shared_options()),
        "dealing": kind.dealing_options,
        "argument": kind.argument,
        "upFront": views.up_front,
        "takesItems": issubclass(kind, ItemGame),
        "usualCrop": getattr(kind, "usual_crop", "none"),
        "hasRules": issubclass(kind, HasRules),
        "hasLessons": issubclass(kind, HasLessons),
        "views": views.tabs,
        "downloads": [
            {"what": what, "label": offer.label, "choices": offer.choices, "heading": offer.heading}
            for what, builder in views.downloads.items()
            for offer in builder.offers
        ],
    }


@cache
def _theme(name: str) -> dict[str, Any]:
    found = icon_set(name)
    symbols = [symbol for (symbol,) in draw_symbols(found.items[:3], Look()).by_item]
    strip = row(
        *(picture(symbol.art, 10 - 2 * symbol.is_word).sized(10, 10) for symbol in symbols), gap=1
    )
    return {
        "name": name,
        "about": found.description,
        "count": len(found.items),
        "image": page_image(Page(strip.width, strip.height, strip.graphics)),
    }


@routes.post("/preview")
def preview() -> dict[str, Any]:
    project = sent_project()
    game, shown = project.game, previews.preview(project, sent("page", int))
    job, page, stack = shown.job, shown.page, shown.job.stack
    found = project.illustrations
    warnings = [*found.warnings, *job.warnings]
    marks = marks_in(messages := [*job.notes, *warnings])
    command = matching_command(project)
    notes = by_level([*found.notes, *job.notes, *_waiting_notes()])
    folded = notes.pop(Level.ROUTINE)
    return {
        "summary": shown.summary,
        "notes": [for_the_page(note) for level in notes.values() for note in level],
        "routineNotes": list(map(for_the_page, folded)),
        "warnings": list(map(for_the_page, warnings)),
        "about": {for_the_page(text): rows_in(text) for text in messages if rows_in(text)},
        "marks": marks,
        "leftOut": sum("left out" in kinds for kinds in marks.values()),
        "command": command.line,
        "namesFiles": bool(command.files),
        "buildsProject": command.builds_project,
        "suitsLessons": views_of(type(game)).suits_lessons(game),
        "cutter": project.printing.cutter,
        "hasBacks": shown.has_backs,
        "hasOwnBacks": game.has_own_backs,
        "cards": [previews.card_image(face, stack.shape) for face in shown.samples],
        "numbers": shown.sample_numbers,
        "sheet": previews.page_image(job.sheets[page].page),
        "page": page,
        "pages": len(job.sheets),
    }


@routes.post("/gift")
def gift() -> dict[str, Any]:
    """The options that would make the deck a gift."""
    return gift_options(sent_project())


def _waiting_notes() -> list[str]:
    waiting = waiting_for_backs(field(sent("project", dict), "printing", dict))
    names = listed(map(mention, waiting), "or")
    return ["Without " + mention("backs") + ", nothing uses " + names + "."] if waiting else []


@routes.post("/preview/shop")
def shop_preview() -> dict[str, Any]:
    """Sample cards as a print shop will cut them, in its own shape and size."""
    name = Choice(*PRESETS).read(sent("preset", str))
    shown = previews.preview(with_choices(sent_project(), {"preset": name}), 0)
    preset = PRESETS[name]
    pixels = (round((side + 2 * preset.bleed) / MM_PER_INCH * preset.dpi) for side in preset.size)
    return {
        "summary": shown.summary,
        "pixels": list(pixels),
        "warnings": list(map(for_the_page, shown.job.warnings)),
        "cards": [previews.card_image(face, shown.job.stack.shape) for face in shown.samples],
    }


@routes.post("/capacity")
def live_line() -> dict[str, Any]:
    """What the table's items make. The deck is really dealt, so it is just what will print."""
    game = sent_project().game
    if not isinstance(game, ItemGame) or not game.item_rows or game.given_deck:
        return {"line": "", "ways": []}
    views, rows = views_of(type(game)), len(game.item_rows)
    try:
        count = len(read_items(game).items)
        merging = f" (merged from {rows})" if count < rows else ""
        verb = "makes" if count == 1 else "make"
        line = f"{counted(count, 'item')}{merging} {verb} {views.made(game, count)}"
    except DeckmakerError:
        line = f"{counted(rows, 'item')}, and no deck yet."
    return {"line": line, "ways": views.ways(game)}


@routes.post("/files")
def add_file() -> dict[str, Any]:
    """A list, a font, or a picture for the backs."""
    return {"file": received()}


@routes.post("/decks")
def open_deck() -> dict[str, Any]:
    return given_deck_record(Uploads.of_app().path(received()))
