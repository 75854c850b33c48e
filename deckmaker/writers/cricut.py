"""Transparent sheets for Cricut's Print Then Cut, with the size to type in for each."""

from collections import defaultdict
from dataclasses import replace

from PIL import Image

from deckmaker.drawing.graphics import Group, Page
from deckmaker.messages import listed
from deckmaker.sheets.paper import paper_name
from deckmaker.units import MM_PER_INCH
from deckmaker.writers import STEPS, Files, Job
from deckmaker.writers.pdf import to_pdf
from deckmaker.writers.png import to_images, to_png

_STEPS = """\
Cutting these cards with a Cricut

In Design Space, with the Print Then Cut page size set to {paper}:

1. Upload a sheet. Remove no background, and keep it as one flat Print Then Cut image.
2. Add it to the canvas. It arrives at the wrong size: with the proportions locked, type in
   its width from the list below, and check that the height agrees.
3. Choose Make, and print from Design Space, which adds its own marks. Leave Add Bleed on,
   and do not let the printer scale the page.
4. Put the page on the mat as Design Space shows it, and cut.

Measure a card ({shape}) from the first sheet before you print the rest.
{backs}
Width x height
{sizes}
"""
_BACKS = "The backs are cut out like the fronts. Glue each to the card that had the same place.\n"


def write(job: Job) -> Files:
    game, credit = job.deck.game, job.stack.credit
    pages = {f"{game}-{s.picture}.png": _art_alone(s.page) for s in job.sheets if s.picture}
    images = to_images(list(pages.values()), job.dpi)
    for done, (name, image) in enumerate(zip(pages, images, strict=True), 1):
        yield name, to_png(_with_hard_edges(image), job.dpi, credit)
        job.progress("Writing sheets", done / len(pages))
    yield f"{game}-{STEPS}", _steps(job, pages).encode()
    by_size = defaultdict(list)
    for name, page in pages.items():
        by_size[_size(page)].append(name)
    job.notes.append(f"{game}-{STEPS} says how to print and cut them in Design Space.")
    job.notes.extend(f"Type in {size} for {listed(by_size[size], most=2)}." for size in by_size)
    if extras := [sheet.page for sheet in job.sheets if not sheet.picture]:
        job.notes.append(f"Print {game}-extras.pdf as usual. It is not for the Cricut.")
        yield f"{game}-extras.pdf", to_pdf(extras, job.title, credit=credit)


def _art_alone(page: Page) -> Page:
    """The cut lines are for a preview."""
    art = (g for g in page.graphics if isinstance(g, Group) and g.layer == "art")
    return replace(page, graphics=tuple(art))


def _with_hard_edges(image: Image.Image) -> Image.Image:
    """Half-transparent pixels would leave it to the software where the cut lies."""
    image.putalpha(image.getchannel("A").point(lambda alpha: 255 * (alpha >= 128)))
    return image


def _size(page: Page) -> str:
    inches = f"{page.width / MM_PER_INCH:.3f} x {page.height / MM_PER_INCH:.3f} in"
    return f"{inches} ({page.width / 10:.2f} x {page.height / 10:.2f} cm)"


def _steps(job: Job, pages: dict[str, Page]) -> str:
    assert job.plan
    return _STEPS.format(
        paper=paper_name(job.plan.paper),
        shape=job.stack.shape,
        backs=_BACKS if job.stack.backs else "",
        sizes="\n".join(f"  {name}: {_size(page)}" for name, page in pages.items()),
    )
