import base64
import io
from pathlib import Path

import pytest
import resvg_py
from PIL import Image

from deckmaker.drawing.pixels import rasterise
from deckmaker.messages import DeckmakerError
from deckmaker.pictures import Treatment
from deckmaker.pictures.finding import find_pictures
from deckmaker.pictures.reading import read_pictures
from deckmaker.pictures.vectors import read_svg
from deckmaker.svg.parsing import LABEL
from tests.pictures.test_pictures import DISC, pdf_of, saved, svg
from tests.reading import deck_json, pixels


@pytest.fixture
def read(tmp_path):
    def read_one(name, data):
        (tmp_path / name).write_bytes(data)
        return read_pictures(find_pictures(tmp_path / name).files, Treatment(longest_side=300))[0]

    return read_one


def embedded(kind, data):
    link = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
    return f'<image width="100" height="100" href="{link}"/>'


def styled(css):
    return DISC.replace("/>", f' style="{css}"/>')


RED_DISCS = {
    "no size": svg(DISC, ""),
    "millimetres": svg(
        '<circle cx="20mm" cy="1in" r="30pt" fill="red"/>', 'width="21cm" height="297mm"'
    ),
    "class": svg('<style>.a{fill:red}</style><circle class="a" cx="50%" cy="50%" r="9%"/>'),
    "entity": svg(DISC.replace("#f00", "&c;"), prologue='<!DOCTYPE svg [<!ENTITY c "red">]>'),
    "white page": svg(f'<rect width="100%" height="100%" fill="#fff"/>{DISC}'),
    "mask": svg(
        f'<mask id="m">{DISC.replace("f00", "fff")}</mask>'
        '<rect width="100" height="100" fill="red" mask="url(#m)"/>'
    ),
    "Figma's wide colour": svg(
        styled("fill:#f00;fill:color(display-p3 0.9175 0.2003 0.1386);opacity:1")
    ),
    "draw.io's themes": svg(styled("fill: light-dark(rgb(255, 0, 0), var(--d, rgb(9, 9, 9)))")),
    "Inkscape's profile": svg(styled("fill:#f00 icc-color(Press, 0, 1, 1, 0)")),
    "degrees": svg(styled("fill:hsl(0deg 100% 50%)")),
    "variables": svg(
        "<style>:root{--a:var(--b);--b:red}"
        "@media (prefers-color-scheme: dark){:root{--b:blue}}</style>" + styled("fill:var(--a)")
    ),
    "variable's default": svg(DISC.replace("#f00", "var(--a, rgb(255 0 0))")),
    "drawing inside": svg(embedded("svg+xml", svg(DISC))),
    "bitmap inside": svg(
        f'<clipPath id="c">{DISC}</clipPath><g clip-path="url(#c)">'
        f"{embedded('png', saved(Image.new('RGB', (9, 9), 'red'), 'png'))}</g>"
    ),
}


@pytest.mark.parametrize("case", RED_DISCS)
def test_svg_prints_as_drawn_without_its_page(read, case):
    art = read("a.svg", RED_DISCS[case]).art
    red = (pixels(pdf_of(art)) == (255, 0, 0)).all(axis=2)
    assert red[100, 100] and not red[25, 25] and 0.48 < red.mean() < 0.79
    assert rasterise(art, 50).getpixel((2, 2))[3] == 0


@pytest.mark.parametrize(
    ("css", "cause"),
    [
        ("fill:rgb(from red r g b)", "the colour rgb"),
        ("transform:perspective(9px) rotateY(9deg)", "three dimensions"),
        ("offset-path:circle(9px)", "offset-path"),
        ("mask:linear-gradient(red,transparent)", "the mask linear-gradient"),
        ("--a:url(b.svg#a);fill:var(--a)", "needs another file"),
        (
            "--a0:x;" + "".join(f"--a{n + 1}:var(--a{n}) var(--a{n});" for n in range(40)),
            "too long",
        ),
        ("fill:" + "(" * 5000, "too deep"),
    ],
    ids=lambda text: text[:20],
)
def test_a_style_that_would_print_wrongly_is_refused_by_name(read, css, cause):
    with pytest.raises(DeckmakerError, match=cause):
        read("a.svg", svg(styled(css)))


def test_words_beside_a_tooltip_are_kept():
    (text,) = read_svg(svg("<text><title>tip</title>Go <tspan>on</tspan><desc/> now</text>"))
    assert "".join(text.itertext()) == "Go on now"


def test_ids_and_inkscape_labels_are_kept():
    names = 'xmlns:i="http://www.inkscape.org/namespaces/inkscape"'
    (layer,) = read_svg(svg(f'<g id="a" i:label="Title">{DISC}</g>', names))
    assert layer.attrib == {"id": "a", LABEL: "Title"}


@pytest.mark.parametrize("kind", ["png", "svg"])
def test_drawings_that_share_ids_and_classes_keep_their_own_colours(run, kind):
    colours = [(r, g, b) for r in (0, 200) for g in (0, 200) for b in (60, 255)][:7]
    Path("art").mkdir()
    for number, colour in enumerate(colours):
        paint = f"<style>.a{{fill:rgb{colour}}}</style>"
        paint += '<defs><circle id="a" class="a" r="40"/></defs>'
        Path(f"art/{number}.svg").write_bytes(svg(f'{paint}<use href="#a" x="50" y="50"/>'))
    run("spotit --icons art -o deck.json")
    run(f"spotit --icons art --effort draft --format {kind} -o cards")
    files = sorted(Path("cards").iterdir())
    for card, file in zip(deck_json("deck.json")["cards"], files, strict=True):
        if kind == "svg":
            file = io.BytesIO(resvg_py.svg_to_bytes(file.read_text("utf-8"), width=100, dpi=96))
        shown = Image.open(file).convert("RGB").resize((100, 100), Image.Resampling.NEAREST)
        areas = {colour for count, colour in shown.getcolors(10_000) if count > 150}
        assert areas & set(colours) == {colours[int(name)] for name in card["symbols"]}


@pytest.mark.parametrize(
    "data",
    [
        svg('<image href="b.png"/>'),
        svg(r'<path style="fill:U\52 L(b.svg#a)"/>'),
        svg('<xi:include href="b.svg"/>'),
        svg(embedded("svg+xml", svg('<use href="b.svg#a"/>'))),
        svg("&b;", prologue='<!DOCTYPE svg [<!ENTITY b SYSTEM "b.txt">]>'),
    ],
)
def test_links_are_refused(read, data):
    with pytest.raises(DeckmakerError, match="needs another file"):
        read("a.svg", data)


@pytest.mark.parametrize("address", ["'b.css'", "url(fonts.css)"])
def test_an_import_is_left_unread_with_a_warning(read, tmp_path, address):
    (tmp_path / address.strip("url()'")).write_text("circle{fill:blue}")
    plain = read("a.svg", svg(f"<style>/* @import {address}; */</style>{DISC}"))
    importing = read("b.svg", svg(f"<style>@import {address};</style>{DISC}"))
    assert importing.art.svg == plain.art.svg
    assert not plain.warnings
    assert ["imports" in warning.finding for warning in importing.warnings] == [True]


def test_a_blend_mode_that_browsers_ignore_leaves_the_drawing_vector(read):
    pytest.importorskip("cairosvg", exc_type=OSError)
    art = read("a.svg", svg(DISC.replace("/>", ' mix-blend-mode="normal"/>'))).art
    assert b"/Subtype /Image" not in pdf_of(art)


def test_text_in_an_unknown_font_is_drawn_at_its_size_in_points(read):
    letter = '<text x="40" y="80" font-size="48pt" font-family="Unknown" fill="red">H</text>'
    art = read("a.svg", svg(f'<path d="M0 0H4V100H0zM96 0h4V100H96z"/>{letter}')).art
    rows = (pixels(pdf_of(art)) == (255, 0, 0)).all(axis=2).any(axis=1)
    assert rows.mean() == pytest.approx(0.64 * 0.656, abs=0.03)


def test_a_style_sheet_for_two_themes_gives_the_light_one():
    """In the manner of draw.io's theme, a favicon's dark mode and Illustrator's classes."""
    css = (
        "@supports (color: light-dark(#000, #fff)) {svg {--bg: light-dark(#0f0, #121212)}}"
        ".st0 {fill: var(--bg, red)} @media (prefers-color-scheme: dark) {.st0 {fill: blue}}"
    )
    (disc,) = read_svg(svg(f'<style>{css}</style><circle class="st0" r="9"/>'))
    assert disc.attrib == {"r": "9", "fill": "#00ff00"}
