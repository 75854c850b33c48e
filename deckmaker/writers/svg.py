"""One SVG file a card, at its true size."""

from deckmaker.drawing.svg import to_svg
from deckmaker.sheets.marks import outlines
from deckmaker.sheets.single import trimmed
from deckmaker.writers import Files, Job, card_file


def write(job: Job) -> Files:
    shape = job.artwork.shape
    for number, face in job.artwork.faces.items():
        page = trimmed((*face, outlines(shape, [(0, 0)])), shape)
        svg = to_svg(page, f"{job.title}, card {number}", job.artwork.credit)
        yield card_file(job, number, "svg"), svg.encode()
