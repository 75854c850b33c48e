"""Artwork in a PDF, as pdfium draws it, against the same artwork as resvg draws it."""

import io

import numpy as np
import pypdf
import pypdfium2
import pytest
from PIL import Image, ImageDraw
from scipy import ndimage

from deckmaker.drawing.geometry import at, circle, rectangle
from deckmaker.drawing.graphics import (
    BLACK,
    Group,
    Page,
    Placed,
    Shape,
    Sketch,
    Text,
    Vector,
    framed,
)
from deckmaker.drawing.ink import line_art
from deckmaker.drawing.pdf_shapes import coverage, plain_shapes
from deckmaker.drawing.pixels import (
    alpha_of,
    encoded,
    on_white,
    rasterise,
    thumbnail,
    with_cached_pixels,
)
from deckmaker.pictures import Treatment
from deckmaker.pictures.decoding import scaled_down
from deckmaker.pictures.vectors import from_svg
from deckmaker.typeset.twemoji import twemoji
from deckmaker.writers.pdf import to_pdf
from tests.photos import sample


def drawing(body, box="0 0 36 36"):
    return Vector(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{body}</svg>', 36, 36)


def users(body, root=""):
    file = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 36 36" {root}>{body}</svg>'
    return from_svg(file.encode(), Treatment()).art


PLAIN = {
    "a user's icon": users('<g fill="#c00"><path d="M9 9l19 .5.5 9a4,4 0 01-9 0z"/></g>'),
    "a user's broken path": users('<path d="M2 2L30 4 20 30 9zM1 20L9 30 2 34z"/>'),
    "a user's leading zeros": users('<path d="M02 005h030l-05 020a09,09 0 0104 08L0.5 30z"/>'),
    "an arc of no length": drawing('<path d="M3 3a9.1 7.3 20 0 1 9.7 9.9a8 8 0 1 0 0 0L3 30z"/>'),
    "lines": drawing('<path d="m2 2 9 1h9v9L9 2e1zl7 23V32H2z" fill="#c00"/>'),
    "curves": drawing('<path d="M2 9c3-9 6 9 9 0s6-9 9 0Q25 0 28 12t5 9T9 30S2 9 2 20"/>'),
    "arcs": drawing(
        '<path d="M9 12a6 3 30 103 3zM22 9A5 5 0 1 1 27 9zM4 28a1 2 0 0112 0zM22 22a9 9 0 0 0 9 9'
        'a0 3 0 0 0 3-9z" fill="navy"/>'
    ),
    "shapes": drawing(
        '<rect x="2" y="2" width="15" height="8" rx="5"/><ellipse cx="26" cy="9" rx="8" ry="4"/>'
        '<polygon points="3,20 15,22 8,34"/><circle cx="26" cy="26" r="7" opacity=".5"/>'
    ),
    "strokes": drawing(
        '<g stroke="#080" stroke-width="3" fill="none"><path d="M3 20L6 8 9 20"/>'
        '<path d="M15 20L22 8 30 20" stroke-linecap="square" stroke-linejoin="bevel"/>'
        '<path d="M5 30H30" stroke-linecap="round"/><path d="M5 25H30" stroke-width="0"/></g>'
    ),
    "holes": drawing('<path fill-rule="evenodd" d="M2 2H34L30 34H2zM9 9H25L20 25H9z"/>'),
    "clips": drawing(
        '<clipPath id="a"><circle r="9"/></clipPath>'
        '<g transform="translate(1) rotate(20 3 1) scale(2 1)" clip-path="url(#a)">'
        '<path d="M-20 3H20L0-20z"/></g>',
        box="-20 -15 40 30",
    ),
    "emoji": twemoji("1f3af"),
    "line art": line_art(twemoji("1f431")),
}
NOT_PLAIN = {
    "a user's half ellipse": users('<ellipse cx="18" cy="18" rx="9"/>'),
    "a user's stretched icon": users(
        '<circle cx="18" cy="18" r="9"/>', 'width="9" height="4" preserveAspectRatio="none"'
    ),
    "a group's opacity": drawing('<g opacity=".5"><circle r="20"/><circle r="30"/></g>'),
    "dashes": drawing('<path d="M0 9H36" stroke="red" stroke-width="5" stroke-dasharray="6"/>'),
    "a gradient": drawing(
        '<defs><linearGradient id="a"><stop stop-color="red"/><stop offset="1"/></linearGradient>'
        '</defs><circle r="30" fill="url(#a)"/>'
    ),
}


@pytest.mark.parametrize("name", PLAIN | NOT_PLAIN)
def test_a_drawing_prints_as_it_is_drawn(name):
    art = (PLAIN | NOT_PLAIN)[name]
    assert bool(plain_shapes(art)) == (name in PLAIN)
    placed = Placed(art, at(0, 0, scale=(scale := 36 / art.width)))
    page = pypdfium2.PdfDocument(to_pdf([Page(36, scale * art.height, (placed,))], ""))[0]
    printed = page.render(scale=359.99 / page.get_width()).to_pil().convert("RGB")
    differs = np.abs(np.asarray(printed, int) - on_white(rasterise(art, 360))).max(axis=2) > 20
    assert not ndimage.binary_erosion(differs, np.ones((3, 3))).any()


SKETCH = Sketch(
    (
        Shape(rectangle(1.2, 1.2, 5.05, 4.1), BLACK),
        Group((Text("Ag", 0, 8, 12),), at(9, 2, turn=10), clip=circle(5, 5, 5)),
        Placed(drawing('<circle r="50"/>'), at(24.1, 3.1, scale=0.3)),
    ),
    40,
    17,
)


@pytest.mark.parametrize("art", [*PLAIN.values(), *NOT_PLAIN.values(), SKETCH])
def test_coverage_misses_no_ink_and_adds_little(art):
    found, drawn = np.asarray(coverage(art, 150), int), np.asarray(rasterise(art, 150), int)[..., 3]
    assert (drawn - found).max() < 80  # resvg takes only four samples down a pixel.
    assert not (found > 8)[~ndimage.binary_dilation(drawn, np.ones((3, 3)))].any()


@pytest.mark.parametrize("kind", ["png", "jpeg"])
@pytest.mark.parametrize("turn", [0, 90, 25])
def test_coverage_finds_a_bitmaps_ink_inside_a_sketch(kind, turn):
    image = Image.new("RGBA", (700, 420))
    ImageDraw.Draw(image).polygon([(30, 20), (500, 60), (90, 300)], "#ffffff20")
    ImageDraw.Draw(image).line([(0, 410), (699, 380)], "black", 2)
    bitmap = encoded(image if kind == "png" else image.convert("RGB"), kind)
    art = Sketch((Placed(bitmap, at(50, 5, turn=turn, scale=0.1)),), 130, 90)
    found, drawn = np.asarray(coverage(art, 350)) >= 8, np.asarray(rasterise(art, 350))[..., 3] >= 8
    assert drawn.sum() > 3000
    assert not (drawn & ~ndimage.binary_dilation(found)).any()
    assert not (found & ~ndimage.binary_dilation(drawn, iterations=2)).any()


@pytest.mark.parametrize("kind", ["png", "jpeg"])
def test_a_bitmap_keeps_300_dpi_and_not_much_more(kind):
    art = encoded(sample("astronaut").convert("RGB").resize((600, 450)), kind)
    for inches in 0.3, 0.55, 0.9, 1.1, 1.5, 1.9:
        placed = Placed(art, at(0, 0, scale=inches * 25.4 / art.width))
        (stored,) = (
            pypdf.PdfReader(io.BytesIO(to_pdf([Page(60, 60, (placed,))], ""))).pages[0].images
        )
        assert 300 <= stored.image.width / inches <= 455


@pytest.mark.parametrize("turn", [0, 30])
def test_a_framed_photo_is_rasterised_as_it_prints(turn):
    art = framed(encoded(sample("astronaut"), "jpeg"), circle(256, 200, 190))
    if turn:
        art = Sketch((Placed(art, at(300, -50, turn=turn, scale=0.9)),), 640, 640)
    page = pypdfium2.PdfDocument(to_pdf([Page(art.width, art.height, (Placed(art),))], ""))[0]
    printed = page.render(scale=639.99 / page.get_width()).to_pil().convert("RGB").reduce(8)
    assert np.abs(np.asarray(printed, int) - on_white(rasterise(art, 80))).mean() < 4


def test_a_photo_that_is_scaled_in_bands_has_no_seams():
    photo = sample("astronaut").resize((2500, 1700), Image.Resampling.NEAREST)
    whole = photo.resize((2000, 1360), Image.Resampling.HAMMING)
    assert np.abs(np.asarray(scaled_down(photo, 2000), int) - whole).max() <= 1


@pytest.mark.parametrize("mode", ["RGBA", "RGB", "LA"])
def test_a_bitmaps_digest_is_the_same_from_its_pixels_as_from_its_file(mode):
    def seen(art):
        return thumbnail(art).tobytes(), alpha_of(art).tobytes()

    image = rasterise(twemoji("1f511"), 211).convert(mode)
    from_file = seen(encoded(image, "png"))
    assert from_file == seen(with_cached_pixels(encoded(image, "png"), image))
    assert from_file[1] == image.convert("RGBA").getchannel("A").tobytes()
