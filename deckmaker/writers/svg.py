"""Writes SVG files at true size: one a card, or one a sheet."""

from dataclasses import replace

from deckmaker.drawing.svg import to_svg
from deckmaker.sheets.marks import outlines
from deckmaker.sheets.pages import card_pages
from deckmaker.writers import Files, Job


def write(job: Job) -> Files:
    for name, page in card_pages(job.stack).items():
        cut = outlines(job.stack.shape, [(page.width / 2, page.height / 2)])
        outlined = page if page.bleed else replace(page, graphics=(*page.graphics, cut))
        svg = to_svg(outlined, f"{job.title}: {name}", job.stack.credit)
        yield f"{job.deck.game}-{name}.svg", svg.encode()


def write_sheets(job: Job) -> Files:
    """One editable file a page, with art, cut lines and other marks on separate layers."""
    digits = max(2, len(str(len(job.sheets))))
    for number, sheet in enumerate(job.sheets, 1):
        svg = to_svg(sheet.page, f"{job.title}: page {number}", job.stack.credit)
        yield f"{job.deck.game}-page-{number:0{digits}}.svg", svg.encode()
