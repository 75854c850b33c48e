"""One editable SVG file a page, with art, cut lines and other marks on separate layers."""

from deckmaker.drawing.svg import to_svg
from deckmaker.writers import Files, Job


def write(job: Job) -> Files:
    digits = max(2, len(str(len(job.sheets))))
    for number, sheet in enumerate(job.sheets, 1):
        svg = to_svg(sheet.page, f"{job.title}: page {number}", job.stack.credit)
        yield f"{job.deck.game}-page-{number:0{digits}}.svg", svg.encode()
