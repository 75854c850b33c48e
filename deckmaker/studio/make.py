"""Routes for making a deck: its form, its uploads and its preview."""

from contextlib import suppress
from typing import Any

from flask import Blueprint, request

from deckmaker.games import game_of
from deckmaker.items.options import LISTS
from deckmaker.lists.options import ListOptions
from deckmaker.lists.reading import read_list
from deckmaker.messages import DeckmakerError, listed, mention
from deckmaker.options import chosen, options_from
from deckmaker.options.kinds import Choice
from deckmaker.sheets.paper import PRESETS
from deckmaker.studio import previews
from deckmaker.studio.builders import BUILDERS
from deckmaker.studio.capacity import capacity
from deckmaker.studio.command import matching_command
from deckmaker.studio.design import uploaded_deck
from deckmaker.studio.forms import described, shared_options, with_own_defaults
from deckmaker.studio.games import views_of
from deckmaker.studio.marks import marks_in, rows_in
from deckmaker.studio.messages import for_the_page
from deckmaker.studio.schema import schema
from deckmaker.studio.sent import field, sent
from deckmaker.studio.sent_design import sent_design, waiting_for_backs
from deckmaker.studio.uploads import Uploads, described_upload, received
from deckmaker.units import MM_PER_INCH

routes = Blueprint("make", __name__)
routes.add_url_rule("/schema", view_func=schema)


@routes.post("/preview")
def preview() -> dict[str, Any]:
    design = sent_design()
    shown = previews.preview(design.game, design.printing, sent("page", int))
    job, page, stack = shown.job, shown.page, shown.job.stack
    marks = marks_in(messages := [*job.notes, *job.warnings])
    command = matching_command(design)
    return {
        "summary": shown.summary,
        "notes": list(map(for_the_page, [*job.notes, *_waiting_notes()])),
        "warnings": list(map(for_the_page, job.warnings)),
        "about": {for_the_page(text): rows_in(text) for text in messages if rows_in(text)},
        "marks": marks,
        "leftOut": sum("left out" in kinds for kinds in marks.values()),
        "command": command.line,
        "namesFiles": bool(command.files),
        "buildsProject": command.builds_project,
        "suitsLessons": views_of(design.kind).suits_lessons(design.game),
        "cutter": design.printing.cutter,
        "hasBacks": shown.has_backs,
        "hasOwnBacks": design.game.has_own_backs,
        "cards": [previews.card_image(face, stack.shape) for face in shown.samples],
        "numbers": shown.sample_numbers,
        "sheet": previews.page_image(job.sheets[page].page),
        "page": page,
        "pages": len(job.sheets),
    }


def _waiting_notes() -> list[str]:
    waiting = waiting_for_backs(field(sent("design", dict), "values", dict))
    note = f"Without {mention('backs')}, nothing uses {listed(map(mention, waiting), 'or')}."
    return [note] if waiting else []


@routes.post("/preview/shop")
def shop_preview() -> dict[str, Any]:
    """Sample cards as a print shop will cut them, in its own shape and size."""
    name = Choice(*PRESETS).read(sent("preset", str))
    design, _ = BUILDERS["deck"].prepared(sent_design(), {"preset": name})
    shown, preset = previews.preview(design.game, design.printing, 0), PRESETS[name]
    pixels = (round((side + 2 * preset.bleed) / MM_PER_INCH * preset.dpi) for side in preset.size)
    return {
        "summary": shown.summary,
        "pixels": list(pixels),
        "warnings": list(map(for_the_page, shown.job.warnings)),
        "cards": [previews.card_image(face, shown.job.stack.shape) for face in shown.samples],
    }


@routes.post("/capacity")
def live_line() -> dict[str, Any]:
    design = sent_design()
    return {"line": capacity(design), "ways": views_of(design.kind).ways(design)}


@routes.post("/files/lost")
def lost_files() -> list[Any]:
    """Those of these tokens that name no file."""
    return [token for token in sent("tokens", list) if not Uploads.of_app().has(token)]


@routes.post("/files")
def add_file() -> dict[str, Any]:
    """A font, or a picture for the backs."""
    return described_upload(received())


@routes.post("/decks")
def open_deck() -> dict[str, Any]:
    """A deck's game, and the options that can still change it, with what it records as defaults."""
    token = received()
    path = Uploads.of_app().path(token)
    deck = uploaded_deck(path)
    kind = game_of(deck)
    game, views = kind.from_deck(deck), views_of(kind)
    options = [o for o in with_own_defaults(game) if o.name not in kind.dealing_options]
    return {
        "token": token,
        "name": path.name,
        "game": kind.name,
        "options": described(options, shared_options(views)),
        "recorded": [option.name for option in options if option.name in chosen(game)],
    }


@routes.post("/lists/<option>")
def add_list(option: str) -> dict[str, Any]:
    """A list file's items, as text to edit, and the header choice that keeps all of that text."""
    uploads, width = Uploads.of_app(), LISTS[Choice(*LISTS).read(option)]
    options = options_from(ListOptions, {name: text for name, text in request.args.items() if text})
    listing = read_list(uploads.path(received()), width, options)
    rows = [row.cells for row in listing.rows]
    text, header = "\n".join(map("\t".join, rows)), "no"
    with suppress(DeckmakerError):
        again = read_list(uploads.add_text(f"{option}.txt", text), width, ListOptions())
        header = "" if [row.cells for row in again.rows] == rows else "no"
    return {"text": text, "notes": list(map(for_the_page, listing.notes)), "header": header}
