import re
from pathlib import Path
from xml.etree import ElementTree

import ezdxf
import ezdxf.bbox
import numpy as np
import pypdf
import pytest
from PIL import Image
from scipy import ndimage

from tests.reading import MM, as_array, cards_on, depths, filled, page_sizes, pixels, texts

DOTS = "proset --dots 4"


def test_staggered_70_mm_circles_fit_eleven_to_a_sheet(run):
    run(f"{DOTS} --shape circle --size 70 -o plain.pdf")
    run(f"{DOTS} --shape circle --size 70 --stagger -o nested.pdf")
    centres = np.array(cards_on("nested.pdf", per_mm=10))[:, :2]
    apart = np.linalg.norm(centres[:, None] - centres[None], axis=2)
    assert (len(cards_on("plain.pdf", per_mm=10)), len(centres)) == (8, 11)
    assert np.sort(apart)[:, 1].min() == pytest.approx(72, abs=0.2)


@pytest.mark.parametrize("shape", ["circle", "hexagon", "rectangle --corner-radius 4"])
@pytest.mark.parametrize("marks", ["crop", "punch"])
def test_no_mark_falls_inside_a_card(run, shape, marks):
    deck = f"proset --dots 3 --shape {shape} --spacing 3 --page-margin 12 --paper 170x220mm"
    for style in "outline", "none", marks:
        run(f"{deck} --marks {style} -o {style}.pdf")
    outline, bare, marked = (
        pixels(f"{s}.pdf", per_mm=6).min(axis=2) for s in ("outline", "none", marks)
    )
    paper, _ = ndimage.label(outline > 240)
    large = np.flatnonzero(np.bincount(paper.flat) > 1500 * 6**2)
    cards = filled(np.isin(paper, np.setdiff1d(large, [0, paper[0, 0]])))
    from_cards = depths(~cards)[marked != bare] / 6
    assert len(from_cards) > 100
    if marks == "punch":
        assert from_cards.min() > 1
    assert not (marked != bare)[ndimage.binary_erosion(cards, iterations=3)].any()


@pytest.mark.parametrize("shape", ["circle", "hexagon", "rectangle --corner-radius 3 --spacing 2"])
def test_cut_files_coincide_with_the_cards(run, shape):
    summary = run(f"{DOTS} --shape {shape} --cut-file -o deck.pdf")
    assert "cut-02" in summary
    (width, height), _ = page_sizes("deck.pdf")[:2]
    printed = np.array([(x, y, x + w, y + h) for x, y, w, h in cards_on("deck.pdf", 1)])

    root = ElementTree.parse("deck-cut-02.svg").getroot()
    paths = [e.get("d") for e in root.iter() if e.tag.endswith("path")]
    points = [np.array(re.findall(r"-?[\d.]+", d), float).reshape(-1, 2) for d in paths]
    assert (root.get("width"), root.get("viewBox")) == (f"{width:g}mm", f"0 0 {width:g} {height:g}")
    assert np.abs([(*p.min(axis=0), *p.max(axis=0)) for p in points] - printed).max() < 0.2

    drawing = ezdxf.readfile("deck-cut-02.dxf")
    boxes = [ezdxf.bbox.extents([entity]) for entity in drawing.modelspace()]
    cut = [(b.extmin.x, height - b.extmax.y, b.extmax.x, height - b.extmin.y) for b in boxes]
    assert drawing.units == ezdxf.units.MM
    assert np.abs(cut - printed).max() < 0.2


def test_svg_sheets_keep_art_and_cuts_on_separate_layers(run):
    run(f"{DOTS} --format svg-sheets -o sheets")
    first, _ = sorted(Path("sheets").iterdir())
    layers = {g.get("id"): g for g in ElementTree.parse(first).getroot()}
    assert len(layers["art"]) == 9
    assert [e.get("fill") for e in layers["cut"]] == ["none"]


def test_single_pages_have_trim_and_bleed_boxes(run):
    run("proset --dots 3 --layout single --backs")
    pages = pypdf.PdfReader("out/proset.pdf").pages
    assert len(pages) == 14
    assert np.array(pages[0].trimbox, float) / MM == pytest.approx([3, 3, 66, 91])
    assert np.array(pages[0].bleedbox, float) / MM == pytest.approx([0, 0, 69, 94])
    front, back = (pixels("out/proset.pdf", page).min(axis=2) for page in (0, 1))
    assert front[:55].min() == front[:, :55].min() == 255
    assert max(back[1].mean(), back[:, 1].mean()) < 150


@pytest.mark.parametrize(
    ("preset", "size", "safe"),
    [
        ("mpc-poker", (822, 1122), 72),
        ("mpc-bridge", (747, 1122), 72),
        ("tgc-poker", (825, 1125), 75),
        ("tgc-circle", (1125, 1125), 75),
    ],
)
@pytest.mark.parametrize("game", ["hamilternion", "spotit --symbols 4 --effort draft --margin 1"])
def test_presets_keep_ink_in_the_safe_zone(run, game, preset, size, safe):
    run(f"{game} --preset {preset} --only 10 -o shop")
    front, back = map(Image.open, sorted(Path("shop").glob("*.png")))
    assert front.size == back.size == size
    assert front.info["dpi"] == pytest.approx((300, 300), abs=0.1)
    assert np.array(back)[:2, :40].mean() < 200
    rows, columns = np.nonzero(as_array(front).min(axis=2) < 245)
    if preset == "tgc-circle":
        assert np.hypot(rows - 562, columns - 562).max() <= 562.5 - safe
    else:
        edges = rows.min(), columns.min(), size[1] - 1 - rows.max(), size[0] - 1 - columns.max()
        assert min(edges) >= safe


def test_tabletop_sheets_are_split_and_end_in_the_hidden_face(run):
    summary = run("proset --dots 7 --format tts -o table")
    grids = re.findall(r"for (\S+): Width (\d+), Height (\d+), Number (\d+)", summary)
    assert [int(grid[3]) for grid in grids] == [69, 58]
    back = Image.open("table/proset-back.png")
    for file, columns, rows, _ in grids:
        sheet = Image.open(f"table/{file}")
        width, height = sheet.width / int(columns), sheet.height / int(rows)
        assert (sheet.mode, width % 1, height % 1) == ("RGB", 0, 0)
        assert 4000 < max(sheet.size) <= 4096
        hidden = sheet.crop((sheet.width - width, sheet.height - height, *sheet.size))
        small = [
            np.array(image.resize((8, 8), Image.Resampling.BOX), int) for image in (hidden, back)
        ]
        assert np.abs(small[0] - small[1]).max() < 12


def test_a_reprinted_card_is_identical_to_the_original(run):
    run("spotit --symbols 4 --effort draft --format svg -o all")
    run("spotit --symbols 4 --effort draft --format svg --only 3,11-12 -o some")
    reprints = {file.name: file.read_bytes() for file in Path("some").glob("*.svg")}
    assert sorted(reprints) == ["spotit-003.svg", "spotit-011.svg", "spotit-012.svg"]
    assert all(Path("all", name).read_bytes() == data for name, data in reprints.items())


def test_a_reprint_leaves_the_whole_deck_in_place(run):
    run("proset")
    assert "2 of 63 cards" in run("proset --only 3,5")
    assert (len(texts("out/proset.pdf")), len(texts("out/proset-reprint.pdf"))) == (7, 1)


def test_copies_run_on_with_their_own_marks_and_backs(run):
    run("proset --dots 3 --copies 5 --backs")
    pages = texts("out/proset.pdf")
    assert len(pages) == 2 * 4
    assert re.findall(r"set (\d)", " ".join(pages[::2])) == sorted("12345" * 7)
    run("proset --dots 3 --copies 5 --backs --only 1 --format png --dpi 30 -o sets")
    colours = [np.array(Image.open(f))[:20].mean(axis=(0, 1)) for f in Path("sets").glob("*back*")]
    apart = np.linalg.norm(np.array(colours)[:, None] - colours, axis=2)
    assert len(colours) == 5
    assert np.sort(apart)[:, 1].min() > 20


def test_the_piles_of_a_pairs_deck_have_different_backs(run):
    Path("pairs.csv").write_text("".join(f"{n} + {n},{2 * n}\n" for n in range(13)))
    run("spotit --pairs pairs.csv --effort draft --backs --format png --dpi 30 -o cards")
    first, second = (np.array(Image.open(file), int) for file in Path("cards").glob("*back*"))
    assert np.abs(first - second).mean() > 10


def test_the_index_numbers_every_card(run):
    run("proset --index")
    assert re.findall(r"\d+", texts("out/proset.pdf")[-1]) == [str(n) for n in range(1, 64)]


def test_rule_cards_and_a_box_complete_the_game(run):
    run("proset --dots 3 --rules --box --title 'Tom & <Co>'")
    pages = texts("out/proset.pdf")
    assert "even" in pages[0] + pages[1]
    assert "Tom & <Co> · box, sheet 1" in " ".join(pages)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--flip long", "Add --backs"),
        ("--layout fold --flip short", "one side"),
        ("--layout single --marks crop", "no sheets"),
        ("--thickness 0.4", "Add --box"),
        ("--stagger", "does not nest"),
        ("--shape circle --stagger --marks crop", "straight rows"),
        ("--shape circle --corner-radius 2", "no corners"),
        ("--marks punch --spacing 1", "needs 3 mm"),
        ("--only 64", "no card 64"),
        ("--only 9-3", "like 12,30-33"),
        ("--preset mpc-poker --size tarot", "the shop settles"),
        ("--preset mpc-poker -o deck.pdf", "contradicts"),
        ("--format png --box", "no sheets"),
        ("--format json --backs", "no artwork"),
        ("--back-colour plaid", "not a colour"),
        ("--back-image lost.jpg", "lost.jpg"),
        ("--backs --back-offset 1,5,2", "two lengths"),
        ("--layout fold --size 150", "beside its back"),
    ],
)
def test_options_that_do_not_go_together(refused, options, words):
    assert words in refused(f"proset {options}")
