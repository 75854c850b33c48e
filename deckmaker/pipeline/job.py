"""The route from a project to all that a writer needs: deck, faces, stack and sheets."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from deckmaker.cards.back_parts import dedication_size
from deckmaker.cards.shapes import Artwork
from deckmaker.deck import Card, Verdict
from deckmaker.drawing.graphics import Page
from deckmaker.drawing.ink import page_in_ink
from deckmaker.games.game import Dealt, HasRules
from deckmaker.messages import Message, about_output, advice, counted, listed, routine
from deckmaker.pipeline.pieces import back_design, box_sheets, index_sheets, stack_cards
from deckmaker.pipeline.request import Request, cards_to_print, resolve_request
from deckmaker.progress import Progress, unreported
from deckmaker.project import Project
from deckmaker.sheets.compose import compose
from deckmaker.sheets.pages import Sheet, Stack, one_card_a_page
from deckmaker.sheets.paper import PRESETS, paper_name, paper_size
from deckmaker.typeset.lettering import isolated
from deckmaker.units import PHOTO_DPI, POINT
from deckmaker.wording import ENGLISH, in_language, phrase
from deckmaker.writers import FORMATS, Job

Draw = Callable[[Request, Sequence[Card], int], Artwork]
"""Draws the faces of these cards, which so many rule cards follow in each set."""

_SMALLEST_DEDICATION = 5
"""In points."""


@dataclass(frozen=True)
class Made:
    """A project, ready to be written in one format."""

    request: Request
    job: Job
    contents: str
    """What the job holds, for the summary."""
    key_pages: Sequence[Page] = ()
    """Those that the game cannot do without, where there are no sheets for them to follow."""
    extra_sheets: int = 0
    """How many of the job's sheets follow the cards."""


def make_job(
    project: Project, format_name: str, progress: Progress = unreported, draw: Draw | None = None
) -> Made:
    """Takes each step once. A preview passes a `draw` that leaves most cards blank."""
    with project.game.language_and_fonts():
        request = resolve_request(project, format_name)
        game, printing = request.game, request.printing
        if is_drawn := FORMATS[format_name].needs != "deck":
            game.prepare_to_draw()
        dealt = game.dealt(progress)
        verdict = game.verdict_on_paper(request.safe_shape)
        cards, total = cards_to_print(request, dealt.deck), len(dealt.deck.cards)
        name = isolated(printing.title or game.printed_name)
        job = _job_without_artwork(request, name, dealt, verdict, progress)
        job.notes.extend(game.reprint_notes() if printing.only else [])
        if not is_drawn:
            return Made(request, job, _contents(request, job, len(cards)))

        shape = request.safe_shape
        rules = game.rule_cards(shape) if printing.rules and isinstance(game, HasRules) else []
        artwork = draw(request, cards, len(rules)) if draw else game.draw(cards, shape, progress)
        job.notes.extend(artwork.facts)
        job.warnings.extend([*game.layout_warnings(cards, shape), *artwork.warnings])

        design = back_design(request, artwork)
        stack = stack_cards(request, cards, artwork, rules, design)
        # A reprint of a few cards needs no second key.
        paper = paper_size(printing.paper)
        pages = [] if game.key_name and printing.only else game.extra_pages(paper, name)
        extras: list[Sheet] = []
        if request.plan:
            extras, pages = [*map(Sheet, pages)], []
            if printing.index:
                extras += index_sheets(request, artwork, name)
            if printing.box:
                extras += box_sheets(request, design, artwork.credit, total, len(rules))
            extras = [replace(sheet, page=page_in_ink(sheet.page, game.ink)) for sheet in extras]
            sheets = compose(stack, request.plan, job.title, extras)
            with in_language(ENGLISH):
                job.notes.extend(_sheet_notes(request, len(extras)))
        else:
            sheets = one_card_a_page(stack) if printing.layout == "single" else []
        if printing.dedication:
            job.warnings.extend(_small_dedication(stack, sheets))
        job = replace(job, stack=stack, sheets=sheets)
        key = [page_in_ink(page, game.ink) for page in pages]
        return Made(request, job, _contents(request, job, len(cards)), key, len(extras))


def _job_without_artwork(
    request: Request, name: str, dealt: Dealt, verdict: Verdict, progress: Progress
) -> Job:
    printing, sources = request.printing, dealt.sources
    cards = request.game.printed_count(len(dealt.deck.cards))
    # The check knows names alone, so the rows that its remarks mean are found here.
    forms = (form for item in sources.items for form in item.forms)
    rows = [form.row for form in forms if form.name in verdict.remarked_on]
    return Job(
        title=phrase("deck", "title", name=name, cards=cards),
        deck=dealt.deck,
        stack=Stack(request.shape),
        plan=request.plan,
        dpi=PRESETS[printing.preset].dpi if printing.preset else printing.dpi or PHOTO_DPI,
        inputs=(*sources.inputs, *([Path(printing.back_image)] if printing.back_image else [])),
        progress=progress,
        notes=[*sources.assurance(verdict), *sources.notes],
        warnings=[*sources.warnings, *(Message(remark, rows=rows) for remark in verdict.remarks)],
    )


def _contents(request: Request, job: Job, printed: int) -> str:
    printing, total = request.printing, len(job.deck.cards)
    cards = (f"{printed} of " if printing.only else "") + counted(total, request.game.piece)
    words = f"{printing.title or request.game.label}, {cards}"
    if job.stack.pieces:
        words += f" ({job.stack.shape})"
    if printing.copies > 1:
        words += f", in {printing.copies} sets"
    if request.plan:
        sheets = sum(sheet.number is not None for sheet in job.sheets)
        with in_language(ENGLISH):
            words += f" on {counted(sheets, 'sheet')} of {paper_name(printing.paper)}"
    return words


def _small_dedication(pieces: Stack, sheets: Sequence[Sheet]) -> Iterator[str]:
    drawn = [*pieces.backs.values(), *(s.page.graphics for s in sheets if s.number is None)]
    points = min(map(dedication_size, drawn), default=math.inf) / POINT
    if points < _SMALLEST_DEDICATION:
        yield (
            f"The dedication prints at {math.floor(10 * points) / 10:g} pt, which is hard to read. "
            + advice("Try fewer words or a larger --size.")
        )


def _sheet_notes(request: Request, extras: int) -> Iterator[str]:
    game, printing, plan = request.game, request.printing, request.plan
    if plan and plan.advice:
        yield about_output(f"{plan.advice.capitalize()}.")
    if plan and any(plan.back_offset):
        yield routine("The backs are moved by {:g},{:g} mm.".format(*plan.back_offset))
    if plan and printing.stagger and not plan.grid.staggered:
        yield "Staggering would save no paper here, so the rows are straight."
    names = [name for name in game.sheet_options if getattr(game, name)]
    if game.key_name and not printing.only:
        names.append(game.key_name)
    if names := names + [name for name in ("index", "box") if getattr(printing, name)]:
        sheets = "sheet is" if extras == 1 else f"{extras} sheets are"
        yield about_output(f"The last {sheets} for the {listed(names)}.")
