"""Each drawing prints as Chromium shows it in an <img>."""

import base64
import io

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageFilter

from deckmaker.drawing.graphics import Vector
from deckmaker.drawing.pixels import on_white, rasterise
from deckmaker.pictures.vectors import read_svg
from deckmaker.svg import serialised
from tests.pictures.test_pictures import pdf_of
from tests.reading import pixels
from tests.svg.corpus import CORPUS

SIDE = 100
COLUMNS = 10


def screenshots(browser, files):
    pictures = "".join(
        f'<img src="data:image/svg+xml;base64,{base64.b64encode(data).decode()}">' for data in files
    )
    style = f"body{{margin:0}}img{{float:left;width:{SIDE}px;height:{SIDE}px}}"
    with browser.new_page(viewport={"width": SIDE * COLUMNS, "height": SIDE}) as page:
        page.set_content(f"<!doctype html><style>{style}</style>{pictures}")
        sheet = Image.open(io.BytesIO(page.screenshot(full_page=True))).convert("RGB")
    corners = ((n % COLUMNS * SIDE, n // COLUMNS * SIDE) for n in range(len(files)))
    return [sheet.crop((x, y, x + SIDE, y + SIDE)) for x, y in corners]


def share_that_differs(one, other):
    difference = ImageChops.difference(one, other).filter(ImageFilter.MinFilter(3))
    return (np.asarray(difference).max(axis=2) > 8).mean()


def printed(data):
    """In pixels and in a PDF, on its whole page."""
    root = read_svg(data)
    root.attrib |= {"width": str(SIDE), "height": str(SIDE)}
    art = Vector(serialised(root), SIDE, SIDE, foreign=True)
    # Poppler stretches an image to whole pixels, which at this size would shift its edges.
    in_pdf = Image.fromarray(pixels(pdf_of(art), per_mm=4 * SIDE / 20)).reduce(4)
    return on_white(rasterise(art, SIDE)), in_pdf


@pytest.fixture(scope="module")
def shown(browser):
    return dict(zip(CORPUS, screenshots(browser, CORPUS.values()), strict=True))


@pytest.mark.parametrize("case", CORPUS)
def test_svg_prints_as_the_browser_draws_it(shown, case):
    assert max(share_that_differs(shown[case], ours) for ours in printed(CORPUS[case])) < 0.002
