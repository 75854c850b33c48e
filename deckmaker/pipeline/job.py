"""A request and its drawn cards become all that a writer needs."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from deckmaker.cards.faces import Artwork
from deckmaker.cards.inscription import dedication_size
from deckmaker.deck import Verdict
from deckmaker.errors import Message, counted, listed, mention, tag
from deckmaker.games.game import Sources
from deckmaker.pipeline.back_design import back_design
from deckmaker.pipeline.extra_sheets import extra_sheets
from deckmaker.pipeline.request import Request
from deckmaker.pipeline.stack import stack
from deckmaker.progress import Progress, unreported
from deckmaker.sheets.compose import compose
from deckmaker.sheets.paper import paper_name
from deckmaker.sheets.pieces import Sheet, Stack
from deckmaker.sheets.presets import PRESETS
from deckmaker.sheets.single import one_card_a_page
from deckmaker.typeset.direction import isolated
from deckmaker.units import POINT
from deckmaker.wording import ENGLISH, in_language, phrase
from deckmaker.writers import Job

_USUAL_DPI = 300
_SMALLEST_DEDICATION = 5
"""In points."""


def assemble(
    request: Request,
    artwork: Artwork | None,
    progress: Progress = unreported,
    sources: Sources | None = None,
) -> Job:
    """Cards are stacked with their backs and put on sheets. A format of data has no artwork."""
    game, printing, sources = request.game, request.printing, sources or request.game.sources()
    cards = phrase("deck", "cards", count=len(request.deck.cards))
    name = isolated(printing.title or game.printed_name)
    job = Job(
        title=phrase("deck", "title", name=name, cards=cards),
        deck=request.deck,
        stack=Stack(game.card_shape()),
        plan=request.plan,
        dpi=PRESETS[printing.preset].dpi if printing.preset else printing.dpi or _USUAL_DPI,
        inputs=(*sources.inputs, *([Path(printing.back_image)] if printing.back_image else [])),
        progress=progress,
        notes=[*sources.assurance(request.verdict), *sources.notes],
        warnings=[*sources.warnings, *_remarks(request.verdict, sources)],
    )
    if artwork is None:
        return job
    job.notes.extend(artwork.facts)
    job.warnings.extend(game.layout_warnings(request.cards, request.safe_shape))
    job.warnings.extend(artwork.warnings)
    design = back_design(game, printing, artwork)
    pieces = stack(request, artwork, design)
    if request.plan:
        extras = extra_sheets(request, artwork, design)
        sheets = compose(pieces, request.plan, job.title, extras)
        with in_language(ENGLISH):
            job.notes.extend(_sheet_notes(request, len(extras)))
    else:
        sheets = one_card_a_page(pieces) if printing.layout == "single" else []
    if printing.dedication:
        job.warnings.extend(_small_dedication(pieces, sheets))
    return replace(job, stack=pieces, sheets=sheets)


def contents(request: Request, job: Job) -> str:
    """What the job holds, for the summary."""
    printing, total = request.printing, len(request.deck.cards)
    cards = f"{len(request.cards)} of {total} cards" if printing.only else counted(total, "card")
    words = f"{printing.title or request.game.label}, {cards}"
    if job.stack.pieces:
        words += f" ({job.stack.shape})"
    if printing.copies > 1:
        words += f", in {printing.copies} sets"
    if request.plan:
        sheets = sum(sheet.number is not None for sheet in job.sheets)
        words += f" on {counted(sheets, 'sheet')} of {paper_name(printing.paper)}"
    return words


def _small_dedication(pieces: Stack, sheets: Sequence[Sheet]) -> Iterator[str]:
    drawn = [*pieces.backs.values(), *(s.page.graphics for s in sheets if s.number is None)]
    points = min(map(dedication_size, drawn), default=math.inf) / POINT
    if points < _SMALLEST_DEDICATION:
        yield (
            f"The dedication prints at {math.floor(10 * points) / 10:g} pt, which is hard to read. "
            f"Try fewer words or a larger {mention('size')}."
        )


def _remarks(verdict: Verdict, sources: Sources) -> list[str]:
    """The check knows names alone, so the rows that it means are found here."""
    forms = (form for item in sources.items for form in item.forms)
    tags = tag(form.row for form in forms if form.name in verdict.remarked_on)
    return [Message(remark + tags) for remark in verdict.remarks]


def _sheet_notes(request: Request, extras: int) -> Iterator[str]:
    game, printing, plan = request.game, request.printing, request.plan
    if plan and plan.advice:
        yield f"{plan.advice.capitalize()}."
    if plan and any(plan.back_offset):
        yield "The backs are moved by {:g},{:g} mm.".format(*plan.back_offset)
    if plan and printing.stagger and not plan.grid.staggered:
        yield "Staggering would save no paper here, so the rows are straight."
    names = [name for name in game.sheet_options if getattr(game, name)]
    if game.key_name and not printing.only:
        names.append(game.key_name)
    if names := names + [name for name in ("index", "box") if getattr(printing, name)]:
        sheets = "sheet is" if extras == 1 else f"{extras} sheets are"
        yield f"The last {sheets} for the {listed(names)}."
