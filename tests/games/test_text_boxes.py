"""Text in templates that wraps, shrinks or is centred. Inkscape 1.2 saved inkscape-boxes.svg."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from tests.reading import near, texts

from .test_cards import BLUE, CYAN, FILES, RED, box, faces, template, write

LONG = "Carry two crates across the river and then draw one card for each crate that is still dry."
BOXES = "cards boxes.csv --template inkscape-boxes.svg"
OWN = "cards own.csv --template own.svg"


@pytest.fixture(autouse=True)
def files(run):
    shutil.copy(FILES / "inkscape-boxes.svg", ".")
    write("boxes.csv", f"Name,Rules,Flavour\nOx,Go.,Moo\n{LONG[:40]},{LONG} {LONG},{LONG}\n")


def line_tops(face, colour):
    rows = near(face, colour, 90).any(axis=1)
    return np.flatnonzero(rows[1:] & ~rows[:-1]) / 10


def test_inkscapes_boxes_wrap_and_shrink_with_their_own_alignment(run):
    short, long = faces(run, BOXES)
    for colour, (left, top, right, bottom) in (RED, (10, 20, 50, 45)), (BLUE, (10, 50, 50, 70)):
        for x0, y0, x1, y1 in box(short, colour), box(long, colour):
            assert left <= x0 < x1 <= right + 0.3
            assert top <= y0 < top + 2.5 < y1 <= bottom
    assert box(short, RED)[0] == pytest.approx(10, abs=0.5)
    assert box(short, BLUE)[2] == pytest.approx(50, abs=0.5)
    assert np.diff(line_tops(short, RED)) == pytest.approx([6], abs=0.3)
    assert len(line_tops(long, RED)) > 4
    left, _, right, baseline = box(short, CYAN)
    assert ((left + right) / 2, baseline) == pytest.approx((30, 8), abs=0.3)
    assert len(line_tops(long, CYAN)) == 2


def test_a_box_keeps_its_own_words_reads_markup_and_is_saved(run):
    write("boxes.csv", "Name,Rules,Flavour\nOx,Draw **two**.,Moo\n")
    assert "arning" not in run(f"{BOXES} --save a.deck")
    run("build a.deck -o a.pdf")
    assert "When played: Draw two. Then pass." in " ".join(texts(Path("a.pdf"))[0].split())


def test_a_drawio_label_wraps_about_the_middle_of_its_shape(run):
    template(
        '<rect x="10" y="20" width="40" height="30" fill="none"/><switch><foreignObject>'
        '<div xmlns="http://www.w3.org/1999/xhtml" style="align-items: unsafe center; width: 38px;'
        ' padding-top: 35px; margin-left: 11px;"><div style="text-align: center;">Do this:<br/>'
        '<b>{Rules}</b></div></div></foreignObject><text x="30" y="36" font-size="6px" fill="red"'
        ' text-anchor="middle">Do this:...</text></switch>'
    )
    write("own.csv", f"Rules\n{LONG}\n")
    left, top, right, bottom = box(*faces(run, OWN), RED)
    assert (left + right, top + bottom) == pytest.approx((60, 70), abs=1.2)
    assert 11 <= left < 15
    assert 20 <= top < 25


def test_a_blank_shrinks_before_it_is_refused(run, refused):
    template('<text x="5" y="20" font-size="8" fill="red">{Name}</text>')
    write("own.csv", "Name\nHELL\nTHE HELL THAT THE ELF FELT\n")
    short, long = (box(face, RED) for face in faces(run, OWN))
    assert short[3] - short[1] == pytest.approx(8 * 0.656, abs=0.2)
    assert 53 < long[2] <= 57
    write("own.csv", f"Name\n{LONG}\n")
    assert "runs off the card" in refused(OWN)


@pytest.mark.parametrize("x", [5, 22])
def test_a_layers_name_centres_a_blank_where_it_was_drawn(run, x):
    text = (
        f'<text id="Name centre" font-size="5" fill="red"><tspan x="{x}" y="20">%s</tspan></text>'
    )
    template(text % "{Name}")
    write("own.csv", "Name\nOx\nRed Dragon\n{Name}\n")
    drawn = faces(run, f"{OWN} --edition 1")[2]
    middles = [sum(box(face, RED)[::2]) / 2 for face in (drawn, *faces(run, OWN))]
    assert middles == pytest.approx([middles[0]] * 4, abs=0.6)
