"""A request becomes files: options, deck, faces, sheets, files."""

from dataclasses import replace
from pathlib import Path

from deckmaker.drawing.ink import in_ink
from deckmaker.errors import DeckmakerError, counted
from deckmaker.games import check
from deckmaker.games.game import Game
from deckmaker.layout.faces import Artwork
from deckmaker.options import refuse
from deckmaker.printing import Printing
from deckmaker.progress import Progress, unreported
from deckmaker.saving import OUT, PathLike, Report, file_for, format_for, leftovers_warning, save
from deckmaker.sheets.compose import compose, plan_sheets
from deckmaker.sheets.paper import paper_name, paper_size
from deckmaker.writers import FORMATS, Job


def build(
    game: Game,
    output: PathLike | None = None,
    printing: Printing | None = None,
    *,
    progress: Progress = unreported,
) -> Report:
    """Deal a deck, check it, and write it to `output`, or else into out/."""
    printing = printing or Printing()
    name = format_for(output, printing.format, FORMATS)
    form, shape = FORMATS[name], game.card_shape()
    if form.needs != "sheets":
        refuse(printing, ["paper"], f"{name} output has no sheets. Leave it out, or write a PDF.")
        refuse(game, game.sheet_options, f"{name} output has no sheets. Write a PDF.")
    if not form.pixels:
        refuse(printing, ["dpi"], f"{name} output has no pixels. Add --format png.")
    grid = plan_sheets(shape, printing.paper) if form.needs == "sheets" else None

    deck = game.deal(progress)
    verdict = check(deck)
    if not verdict.ok:
        raise DeckmakerError(f"The deck breaks the game's rule. {verdict.problems[0]}")
    drawn = form.needs != "deck"
    artwork = game.draw(deck.cards, shape, progress) if drawn else Artwork(shape, {})
    artwork = replace(artwork, faces={n: in_ink(f, game.ink) for n, f in artwork.faces.items()})
    title = f"{game.label}, {counted(len(deck.cards), 'card')}"
    sheets = compose(artwork, grid, printing.paper, title) if grid else []
    if grid:
        extras = game.extra_pages(paper_size(printing.paper))
        sheets += [replace(page, items=in_ink(page.items, game.ink)) for page in extras]

    sources = game.sources()
    warnings = [*sources.warnings, *verdict.remarks, *artwork.warnings]
    job = Job(title, deck, artwork, sheets, printing.dpi, progress, warnings.append)
    if form.folder:
        target = Path(output or OUT / f"{game.name}-{name}").expanduser()
    else:
        target = file_for(output, f"{game.name}.{name}")
    files = save(((target / file, data) for file, data in form.write(job)), sources.inputs)
    if form.folder:
        warnings += leftovers_warning(files)

    summary = f"Wrote {target}: {title}" + (f" ({shape})" if drawn else "")
    if sheets:
        summary += f" on {counted(len(sheets), 'sheet')} of {paper_name(printing.paper)}"
    notes = (f"Checked: {verdict.checked}.", *sources.notes, *artwork.facts)
    return Report(files, f"{summary}.", notes, tuple(dict.fromkeys(warnings)))
