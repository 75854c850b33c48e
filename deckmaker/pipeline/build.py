"""A request becomes files: options, deck, faces, sheets, files."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from deckmaker.cards.faces import Artwork
from deckmaker.cards.shapes import CardShape
from deckmaker.deck import Card, Deck, Verdict
from deckmaker.errors import DeckmakerError, counted, listed, mention
from deckmaker.games import GAMES, check
from deckmaker.games.game import Game
from deckmaker.options import refuse
from deckmaker.pipeline.options import Printing
from deckmaker.pipeline.saving import (
    OUT,
    PathLike,
    Report,
    file_for,
    format_for,
    leftovers_warning,
    save,
)
from deckmaker.pipeline.sheets import USUAL_BLEED, extra_sheets, free_bleed, plan_sheets
from deckmaker.pipeline.stack import back_design, chosen_cards, stack
from deckmaker.progress import Progress, unreported
from deckmaker.sheets.compose import SheetPlan, compose
from deckmaker.sheets.paper import paper_name
from deckmaker.sheets.pieces import Stack
from deckmaker.sheets.presets import PRESETS
from deckmaker.sheets.single import one_card_a_page
from deckmaker.writers import FORMATS, Job

_USUAL_DPI = 300

Draw = Callable[[Sequence[Card], CardShape, Progress], Artwork]


def build(
    game: Game,
    output: PathLike | None = None,
    printing: Printing | None = None,
    *,
    progress: Progress = unreported,
) -> Report:
    """Deal a deck, check it, and write it to `output`, or else into out/."""
    printing = printing or Printing()
    name = format_for(output, printing.format or ("png" if printing.preset else None), FORMATS)
    job = prepare(game, printing, name, progress)
    form = FORMATS[name]
    if form.folder:
        target = Path(output or OUT / f"{game.name}-{printing.preset or name}").expanduser()
    else:
        # A reprint does not take the place of the whole deck.
        target = file_for(output, f"{game.name}{'-reprint' if printing.only else ''}.{name}")

    def files() -> Iterator[tuple[Path, bytes]]:
        yield from ((target / file, content) for file, content in form.write(job))
        if printing.cut_file:
            from deckmaker.writers.cut_paths import write

            stem = target / game.name if form.folder else target.with_suffix("")
            yield from ((stem.with_name(f"{stem.name}-{end}"), data) for end, data in write(job))

    written = save(files(), job.inputs)
    if several := written if form.folder else written[1:]:
        job.warnings.extend(leftovers_warning(several))
    summary = f"Wrote {target}: {contents(job, printing, name)}."
    return Report(written, summary, tuple(job.notes), tuple(dict.fromkeys(job.warnings)))


def prepare(
    game: Game, printing: Printing, format_name: str, progress: Progress, draw: Draw | None = None
) -> Job:
    """Everything that a format needs, short of writing it. A preview brings its own `draw`."""
    printing.refuse_unused(format_name)
    game = fitted_to_preset(game, printing)
    shape, with_backs = game.card_shape(), printing.has_backs(format_name)
    plan = None
    if printing.has_sheets(format_name):
        plan = plan_sheets(shape, printing, with_backs=with_backs)
    else:
        refuse(game, game.sheet_options, "it adds a sheet, and this output has none. Write a PDF.")

    deck = game.deal(progress)
    verdict, sources = checked(deck), game.sources()
    job = Job(
        title=f"{printing.title or game.label}, {counted(len(deck.cards), 'card')}",
        deck=deck,
        stack=Stack(shape),
        dpi=PRESETS[printing.preset].dpi if printing.preset else printing.dpi or _USUAL_DPI,
        inputs=(*sources.inputs, *([Path(printing.back_image)] if printing.back_image else [])),
        progress=progress,
        notes=[f"Checked: {verdict.checked}.", *sources.notes],
        warnings=[*sources.warnings, *verdict.remarks],
    )
    if FORMATS[format_name].needs == "deck":
        return job

    cards, design = chosen_cards(deck, printing), back_design(game, printing)
    artwork = (draw or game.draw)(cards, _safe_shape(game, printing), progress)
    job.notes.extend([*artwork.facts, *_sheet_notes(plan, printing)])
    job.warnings.extend(artwork.warnings)
    bleed = _bleed(printing, plan)
    rules = game.rule_cards(artwork.shape) if printing.rules else []
    pieces = stack(
        game, printing, cards, rules, artwork, design, bleed=bleed, with_backs=with_backs
    )
    if plan:
        extras = extra_sheets(game, printing, artwork, design, len(deck.cards), len(rules))
        sheets = compose(pieces, plan, job.title, extras)
        job.notes.extend(_extras_note(game, printing, len(extras)))
    else:
        sheets = one_card_a_page(pieces) if printing.layout == "single" else []
    return replace(job, stack=pieces, sheets=sheets)


def checked(deck: Deck) -> Verdict:
    verdict = check(deck)
    if not verdict.ok:
        raise DeckmakerError(f"The deck breaks the game's rule. {verdict.problems[0]}")
    return verdict


def fitted_to_preset(game: Game, printing: Printing) -> Game:
    if printing.preset is None:
        return game
    refuse(
        game,
        ["shape", "size", "corner_radius"],
        f"the shop settles that for a {mention('preset')}.",
    )
    preset = PRESETS[printing.preset]
    return replace(game, shape=preset.shape, size="{:.4f}x{:.4f}".format(*preset.size))


def _safe_shape(game: Game, printing: Printing) -> CardShape:
    """The shape to draw on: for a print shop, small enough that ink stays in its safe zone."""
    # A pixel to spare, as smoothing spreads an edge over two.
    safe = PRESETS[printing.preset].safe + 0.1 if printing.preset else 0
    return game.card_shape().grown(min(0, game.clear_edge - safe))


def _bleed(printing: Printing, plan: SheetPlan | None) -> float:
    if printing.preset:
        return PRESETS[printing.preset].bleed
    if printing.bleed is not None:
        return printing.bleed
    if plan:
        return free_bleed(plan)
    return USUAL_BLEED if printing.layout == "single" else 0


def _sheet_notes(plan: SheetPlan | None, printing: Printing) -> Iterator[str]:
    if plan and plan.advice:
        yield f"{plan.advice.capitalize()}."
    if plan and any(plan.back_offset):
        yield "The backs are moved by {:g},{:g} mm.".format(*plan.back_offset)
    if plan and printing.stagger and not plan.grid.staggered:
        yield "Staggering would save no paper here, so the rows are straight."


def _extras_note(game: Game, printing: Printing, count: int) -> Iterator[str]:
    names = [name for name in game.sheet_options if getattr(game, name)]
    names += ["index"] * printing.index + ["box"] * printing.box
    if names:
        sheets = "sheet is" if count == 1 else f"{count} sheets are"
        yield f"The last {sheets} for the {listed(names)}."


def contents(job: Job, printing: Printing, format_name: str) -> str:
    words = job.title
    if printing.only:
        name = printing.title or GAMES[job.deck.game].label
        words = f"{name}, {len([*printing.only])} of {len(job.deck.cards)} cards"
    if job.stack.pieces:
        words += f" ({job.stack.shape})"
    if printing.copies > 1:
        words += f", in {printing.copies} sets"
    if printing.has_sheets(format_name):
        sheets = sum(sheet.number is not None for sheet in job.sheets)
        words += f" on {counted(sheets, 'sheet')} of {paper_name(printing.paper)}"
    return words
