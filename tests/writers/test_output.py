import subprocess
import sys
from itertools import combinations
from pathlib import Path

import numpy as np
import pypdf
import pytest
from PIL import Image
from scipy import ndimage

from deckmaker import Hamilternion, ProSet, build
from deckmaker.packing.settings import EFFORTS
from tests.benchmarks.pictures import write_pictures
from tests.reading import cards_on, deck_json, page_sizes, pixels, svg_symbols, texts

QUICK = "spotit --symbols 3 --effort draft"


def test_all_writes_small_vector_pdfs_with_their_fonts(run, monkeypatch):
    monkeypatch.setitem(EFFORTS, "normal", EFFORTS["draft"])
    run("all")
    sheets = {"spotit": 10, "proset": 7, "hamilternion": 6, "cayley": 2}
    for name, count in sheets.items():
        path = Path(f"out/{name}.pdf")
        reader = pypdf.PdfReader(path)
        assert len(reader.pages) == count
        assert path.stat().st_size < 1_000_000
        assert b"/Subtype /Image" not in path.read_bytes()
        assert reader.viewer_preferences.print_scaling == "/None"
        assert reader.metadata.title
        for font in reader.pages[0]["/Resources"]["/Font"].values():
            assert "/FontFile2" in font["/FontDescriptor"]
    caption = texts("out/spotit.pdf")[2]
    for words in "Spot It", "sheet 3 of 10", "A4", "print at 100%", "Twemoji", "CC BY 4.0":
        assert words in caption


@pytest.mark.parametrize(
    ("line", "count", "size", "paper"),
    [
        (QUICK, 6, (85, 85), (210, 297)),
        (f"{QUICK} --paper letter", 6, (85, 85), (215.9, 279.4)),
        (f"{QUICK} --shape hexagon --size 3in --paper a5", 2, (76.2, 88), (148, 210)),
        ("proset", 9, (63, 88), (210, 297)),
        ("hamilternion --paper letter", 9, (63, 88), (215.9, 279.4)),
        ("proset --size tarot --paper a5", 2, (70, 120), (210, 148)),
    ],
)
def test_cards_print_true_to_size(run, line, count, size, paper):
    run(f"{line} -o deck.pdf")
    cards = cards_on("deck.pdf")
    assert page_sizes("deck.pdf")[0] == paper
    assert len(cards) == count
    # What is measured is the paper inside a 0.12 mm line, in pixels of 0.05 mm.
    assert np.abs(np.array(cards)[:, 2:] + 0.15 - size).max() < 0.2


@pytest.mark.parametrize("paper", ["a4", "letter", "a5"])
def test_the_caption_keeps_5_mm_from_the_edge(run, paper):
    run(f"{QUICK} --paper {paper}")
    rows, columns = np.nonzero(pixels("out/spotit.pdf").min(axis=2) < 250)
    width, height = page_sizes("out/spotit.pdf")[0]
    assert min(rows.min(), columns.min()) >= 49
    assert min(10 * height - rows.max(), 10 * width - columns.max()) >= 49


def test_the_scale_bar_is_50_mm(run):
    run(QUICK)
    strip = pixels("out/spotit.pdf", per_mm=20)[-200:, 2400:].min(axis=2) < 128
    assert strip.sum(axis=1).max() / 20 == pytest.approx(50, abs=0.3)


def test_svg_cards_show_the_dealt_symbols(run):
    run("spotit --symbols 4 --effort draft --format svg -o cards")
    run("spotit --symbols 4 -o deck.json")
    cards = svg_symbols("cards")
    assert cards == [card["symbols"] for card in deck_json("deck.json")["cards"]]
    assert {len(set(a) & set(b)) for a, b in combinations(cards, 2)} == {1}


def test_svg_proset_cards_hold_651_sets(run):
    run("proset --format svg -o cards")
    cards = [frozenset(card) for card in svg_symbols("cards")]
    assert sum(a ^ b == c for a, b, c in combinations(cards, 3)) == 651


def test_png_cards_are_trimmed_and_transparent_outside(run):
    run(f"{QUICK} --format png --dpi 150 -o deep/cards")
    files = sorted(Path("deep/cards").glob("*.png"))
    card = Image.open(files[0])
    alpha = np.array(card.getchannel("A"))
    assert (len(files), card.size) == (7, (502, 502))
    assert card.info["dpi"] == pytest.approx((150, 150), abs=0.1)
    assert alpha[0, 0] == 0
    assert alpha.mean() / 255 == pytest.approx(np.pi / 4, abs=0.005)
    assert (np.array(card.convert("RGB")).min(axis=2) < 200).mean() > 0.2


def test_proset_dots_differ_in_grey_and_the_card_has_a_top(tmp_path):
    build(ProSet(dots=7), tmp_path / "deck.pdf")
    left, top, width, height = (round(5 * n) for n in cards_on(tmp_path / "deck.pdf", 14)[0])
    grey = pixels(tmp_path / "deck.pdf", 14, 5).mean(axis=2)[
        top : top + height, left : left + width
    ]
    assert grey[15:40, width // 2 - 5 : width // 2 + 5].min() < 60
    assert grey[-40:-15, width // 2 - 5 : width // 2 + 5].min() > 200


def test_numbers_are_printed(run):
    run(f"{QUICK} --numbers")
    assert "D + 6" in texts("out/spotit.pdf")[1]
    assert sorted(set(texts("out/spotit.pdf")[1].split("Spot It")[0].split()) - {"D", "+"}) == [
        "0",
        "2",
        "6",
    ]


def in_new_process(code, *arguments):
    program = f"import sys\n{code}\nfrom deckmaker.cli import main\nmain()"
    command = [sys.executable, "-c", program, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True)


def test_the_same_command_gives_the_same_bytes_and_a_seed_another_look(run):
    run(f"{QUICK} -o first.pdf")
    run(f"{QUICK} --seed 1 -o other.pdf")
    in_new_process("", *QUICK.split(), "-o", "second.pdf")
    assert Path("first.pdf").read_bytes() == Path("second.pdf").read_bytes()
    assert (pixels("first.pdf", per_mm=1) != pixels("other.pdf", per_mm=1)).mean() > 0.1


def test_without_cairo_the_sheet_looks_the_same(run):
    write_pictures(Path("own"), "svg")
    for spare in sorted(Path("own").iterdir())[7:]:
        spare.unlink()
    for file in Path("own").iterdir():  # Plain shapes would need no cairo.
        svg = file.read_text(encoding="utf-8").replace("<path ", '<path stroke="none" ')
        file.write_text(svg, encoding="utf-8")
    line = f"{QUICK} --icons own --only 1-2 --paper 200x110mm"
    run(f"{line} -o vector.pdf")
    no_library = "import cffi\ndef fail(*_): raise OSError('no cairo')\ncffi.FFI.dlopen = fail"
    result = in_new_process(no_library, *line.split(), "-o", "raster.pdf")
    vector, raster = (
        pixels(name, per_mm=20).astype(np.int16) for name in ("vector.pdf", "raster.pdf")
    )
    assert result.stderr == ""
    assert b"/Subtype /Image" in Path("raster.pdf").read_bytes()
    differs = np.abs(vector - raster).max(axis=2) > 60
    # pdfium draws a turned image up to three pixels out of place.
    assert not ndimage.binary_erosion(differs, np.ones((6, 6))).any()


@pytest.mark.parametrize(
    ("line", "unwanted"),
    [
        ("product 3S 7D", "numpy PIL reportlab jinja2 rich flask regex uharfbuzz"),
        ("proset --dots 3", "numpy jinja2"),
        ("hamilternion", "numpy cairosvg pypdf"),
    ],
)
def test_a_command_loads_no_heavy_library_that_it_can_do_without(run, line, unwanted):
    at_exit = "import atexit\natexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    loaded = set(in_new_process(at_exit, *line.split()).stderr.split())
    assert "click" in loaded
    assert not loaded & set(unwanted.split())


def test_build_reports_what_it_wrote(tmp_path):
    report = build(Hamilternion(), tmp_path)
    assert report.files == (tmp_path / "hamilternion.pdf",)
    assert "52 cards" in report.summary
