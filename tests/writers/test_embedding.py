"""What a long-running program with several threads relies on."""

import gc
import subprocess
import sys
import weakref
from pathlib import Path

import ezdxf
from openpyxl import Workbook

from deckmaker import Printing, ProSet, build
from deckmaker.cards.backs import Back, back_art
from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.geometry import circle
from deckmaker.drawing.graphics import BLACK, Page, Placed, Shape, Sketch, Vector
from deckmaker.drawing.ink import in_ink
from deckmaker.drawing.pixels import encoded, on_white, rasterise
from deckmaker.packing import silhouette
from deckmaker.packing.pack import pack, printed_hull, printed_size
from deckmaker.packing.settings import Packing
from deckmaker.pictures.likeness import alike_pictures
from deckmaker.typeset.twemoji import twemoji
from deckmaker.units import Size
from deckmaker.writers.pdf import to_pdf
from tests.benchmarks.pictures import CODES
from tests.writers import concurrent_builds

CARD = CardShape("circle", Size(85, 85))
DRAFT = Packing(effort="draft")


def built_with(threads, folder):
    program = Path(__file__).with_name("concurrent_builds.py")
    command = [sys.executable, program, str(threads), folder, folder / f"out-{threads}"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout.splitlines()


def test_builds_in_four_threads_give_the_same_files_as_builds_in_one(tmp_path, capsys):
    (tmp_path / "pictures").mkdir()
    workbook = Workbook()
    for code in CODES[:7]:
        on_white(rasterise(twemoji(code), 200)).save(tmp_path / f"pictures/{code}.png")
        workbook.active.append([f"word {code}"])
    workbook.save(tmp_path / "words.xlsx")
    concurrent_builds.main(1, tmp_path, tmp_path / "out-1")
    in_turn = capsys.readouterr().out.splitlines()
    assert len(in_turn) > 50
    assert built_with(4, tmp_path) == in_turn


def disc(radius=1):
    return Sketch((Shape(circle(radius, radius, radius), BLACK),), 2 * radius, 2 * radius)


def test_a_file_is_the_same_whether_or_not_its_artwork_came_from_a_cache():
    def pdf(*arts):
        return to_pdf([Page(50, 50, tuple(map(Placed, arts)))], "")

    assert pdf(disc(), disc()) == pdf(*[disc()] * 2)


def test_measures_of_a_symbol_do_not_depend_on_what_was_packed_since():
    art = twemoji(CODES[0])
    (matrix,) = pack({1: [art]}, CARD, Packing())[1]
    measures = printed_size(art, matrix), printed_hull(art, matrix)
    pack({1: [art]}, CARD, DRAFT)
    assert (printed_size(art, matrix), printed_hull(art, matrix)) == measures


def test_pictures_that_nobody_holds_are_freed():
    photo = encoded(rasterise(twemoji(CODES[0]), 77), "png")
    drawing = Vector(twemoji(CODES[1]).svg, 36, 36, foreign=True)
    arts = [photo, drawing, Sketch((Placed(photo),), 77, 77)]
    list(alike_pictures([photo, drawing], 180))
    graphics = in_ink(map(Placed, arts, pack({1: arts}, CARD, DRAFT)[1]), "grey")
    back = back_art(Back("spotit", "#336699", picture=photo), CARD, 0)
    to_pdf([Page(85, 85, (*graphics, *back))], "")
    held = [weakref.ref(art) for art in arts]
    del photo, drawing, arts, graphics, back
    gc.collect()
    assert [art() for art in held] == [None] * 3


def test_only_recent_silhouettes_are_kept_of_artwork_that_lives_on(monkeypatch):
    monkeypatch.setattr(silhouette, "_MOST_KEPT", 2)
    arts = [disc(radius) for radius in range(11, 16)]
    traced = [weakref.ref(silhouette.silhouettes_of([art], 32)[art]) for art in arts]
    assert [kept() is not None for kept in traced] == [False, False, False, True, True]


def test_cut_files_leave_the_programs_own_drawings_their_dates(tmp_path):
    build(ProSet(dots=3), tmp_path / "deck.pdf", Printing(cut_file=True))
    assert list(tmp_path.rglob("*.dxf"))
    assert not ezdxf.options.write_fixed_meta_data_for_testing
