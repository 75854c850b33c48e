"""The files for machines, against the figures in their makers' and users' documents."""

import re
from collections import Counter
from pathlib import Path

import ezdxf
import ezdxf.bbox
import numpy as np
import pypdf
import pytest
from PIL import Image
from scipy import ndimage

from deckmaker import Printing, ProSet, build
from tests.reading import deck_json, filled, page_sizes, pixels

DOTS = "proset --dots 4"


def boxes(mask, per_mm):
    """Left, top, right and bottom of each connected area."""
    found = ndimage.find_objects(ndimage.label(mask)[0])
    return np.array([(x.start, y.start, x.stop, y.stop) for y, x in found]) / per_mm


def drawn(dxf, layer, height):
    entities = ezdxf.readfile(dxf).modelspace().query(f'*[layer=="{layer}"]')
    extents = [ezdxf.bbox.extents([entity]) for entity in entities]
    return np.array(
        [(b.extmin.x, height - b.extmax.y, b.extmax.x, height - b.extmin.y) for b in extents]
    )


@pytest.mark.parametrize(
    "options",
    [
        "--backs",
        "--paper letter --backs --back-offset 1,1",
        "--shape circle --size 85 --paper letter",
        "--shape hexagon --size 44 --stagger --box",
    ],
)
def test_a_silhouette_finds_its_marks_in_bare_corners(run, options):
    run(f"{DOTS} {options} --cutter silhouette -o deck.pdf")
    steps = Path("deck-steps.txt").read_text()
    arm = int(re.search(r"Length (\d+) mm, Thickness 1 mm, and every Inset 10 mm", steps)[1])
    assert 5 <= arm <= 20
    files = re.findall(r"cut-(\d+)\.dxf: .*, ([\d.]+) mm wide and ([\d.]+) mm high", steps)
    assert len(files) == len(list(Path().glob("*.dxf"))) > 0
    for number, *stated in files:
        page = (int(number) - 1) * (2 if "--backs" in options else 1)
        width, height = page_sizes("deck.pdf")[page]
        assert [width, height] == list(map(float, stated))
        ink, reach = pixels("deck.pdf", page).min(axis=2) < 128, 100 + 10 * arm + 14
        square, angle = np.zeros((2, reach, reach), bool)
        square[95:155, 95:155] = True
        angle[95:105, 95 : 100 + 10 * arm] = angle[95 : 100 + 10 * arm, 95:105] = True
        for corner, mark in (ink, square), (ink[:, ::-1], angle), (ink[::-1], angle):
            assert not ndimage.binary_erosion(corner[:reach, :reach] ^ mark, [[1, 1]] * 2).any()
        dxf = f"deck-cut-{number}.dxf"
        assert drawn(dxf, "page", height)[0] == pytest.approx([0, 0, width, height])
        cuts = drawn(dxf, "cut", height)
        from_edges = np.minimum(cuts[:, :2], (width, height) - cuts[:, 2:])
        assert from_edges.min() > 9.99
        assert from_edges.max(axis=1).min() >= 10 + arm + 1.5


def test_a_silhouette_cuts_where_the_cards_are_printed(run):
    run(f"{DOTS} --cutter silhouette --backs --flip short -o deck.pdf")
    _, height = page_sizes("deck.pdf")[0]
    cuts = drawn("deck-cut-01.dxf", "cut", height)
    assert cuts[:, 2:] - cuts[:, :2] == pytest.approx(np.tile([63, 88], (8, 1)))
    # The backs fill their cards and 1 mm around, so they show where the block lies.
    backs = ndimage.binary_closing(pixels("deck.pdf", 1).min(axis=2) < 250, iterations=3)
    block = max(boxes(backs, 10), key=lambda box: box[3] - box[1])
    assert block == pytest.approx([*cuts[:, :2].min(0) - 1, *cuts[:, 2:].max(0) + 1], abs=0.2)
    bare = pixels("deck.pdf").min(axis=2) > 250
    for left, top, right, bottom in np.rint(10 * cuts).astype(int):
        assert bare[top - 3 : top + 3, left:right].all()
        assert not bare[top:bottom, left:right].all()


@pytest.mark.parametrize(
    ("options", "length"),
    [
        ("--cut-file", 4 * 3 * 63 + 4 * 3 * 88),
        ("--cutter silhouette --spacing 0", 3 * 4 * 63 + 5 * 2 * 88),
        ("--cutter silhouette", 8 * 2 * (63 + 88)),
    ],
)
def test_every_cut_is_made_once(run, options, length):
    run(f"{DOTS} {options} -o deck.pdf")
    lines = ezdxf.readfile("deck-cut-01.dxf").modelspace().query('*[layer=="cut"]')
    edges = [edge.dxf for line in lines for edge in line.virtual_entities()]
    assert sum(edge.start.distance(edge.end) for edge in edges) == pytest.approx(length)
    assert len({frozenset([e.start.round(3), e.end.round(3)]) for e in edges}) == len(edges)


@pytest.mark.parametrize(
    ("options", "card", "area", "sheets"),
    [
        ("--backs --paper letter", (63, 88), (6.75, 9.25), 4),
        ("--shape circle --size 85", (85, 85), (7.2 - 0.67, 9.25), 2),
        ("--shape hexagon --size 60", (60, 69.28), (7.2 - 0.67, 9.25), 1),
    ],
)
def test_cricut_sheets_give_true_cards_at_the_stated_size(run, options, card, area, sheets):
    run(f"proset --dots 3 {options} --cutter cricut -o cut")
    sizes = re.findall(r"(\S+\.png): (\S+) x (\S+) in", Path("cut/proset-steps.txt").read_text())
    assert len(sizes) == len(list(Path("cut").glob("*.png"))) == sheets
    cards = []
    for name, *stated in sizes:
        width, height = map(float, stated)
        image = Image.open(f"cut/{name}")
        alpha = np.array(image.getchannel("A"))
        assert {value for _, value in image.getchannel("A").getcolors()} == {0, 255}
        assert width <= area[0] and height <= area[1]
        left, top, right, bottom = image.getchannel("A").getbbox()
        per_mm = (right - left) / width / 25.4
        assert (bottom - top) / per_mm == pytest.approx(height * 25.4, abs=0.2)
        assert (filled(alpha > 0) == (alpha > 0)).all()
        cards += [sorted(box[2:] - box[:2]) for box in boxes(alpha, per_mm)]
    assert len(cards) == (14 if "--backs" in options else 7)
    assert np.abs(np.array(cards) - card).max() < 0.2


def test_what_a_cricut_does_not_cut_comes_beside_its_sheets(tmp_path):
    printing = Printing(cutter="cricut", only=[1], box=True, title="🐸")
    report = build(ProSet(dots=3), tmp_path, printing)
    ends = [file.name.removeprefix("proset-") for file in report.files]
    assert ends == ["sheet-01.png", "steps.txt", "extras.pdf", "credits.txt"]


@pytest.mark.parametrize(("paper", "mat"), [("a4", 12), ("12x12in", 12), ("legal", 24), ("a3", 24)])
def test_the_steps_name_a_mat_that_holds_the_paper(run, paper, mat):
    run(f"proset --dots 3 --paper {paper} --cutter silhouette -o deck.pdf")
    assert f"mat to 12 x {mat} in" in Path("deck-steps.txt").read_text()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("cricut -o deck.pdf", "PNG sheets, not pdf"),
        ("cricut --spacing 0", "as one"),
        ("cricut --paper a5", "letter or a4"),
        ("cricut --shape circle --size 170", "does not fit"),
        ("cricut --backs --flip short", "glue"),
        ("cricut --layout single", "no sheets"),
        ("silhouette --page-margin 5", "within its marks"),
        ("silhouette --paper 13x19in", "12 × 24 in"),
        ("silhouette --paper 12x25in", "12 × 24 in"),
        ("silhouette --layout fold", "hide the marks"),
        ("silhouette --marks crop", "no lines"),
        ("silhouette --format png", "no sheets"),
    ],
)
def test_what_a_cutter_cannot_do(refused, options, words):
    assert words in refused(f"proset --cutter {options}")


@pytest.mark.parametrize(
    ("shape", "kind"),
    [
        ("rectangle --corner-radius 3", 0),
        ("square", 1),
        ("hexagon --corner-radius 3", 2),
        ("hexagon", 3),
        ("circle", 4),
    ],
)
def test_a_saved_object_has_the_cards_shape(run, shape, kind):
    run(f"{DOTS} --shape {shape} --only 2 --title '[b]Mine' --format tts --dpi 30 -o table")
    (card,) = deck_json("table/proset-object.json")["ObjectStates"]
    assert (card["Name"], card["CustomDeck"]["1"]["Type"]) == ("Card", kind)
    assert card["Nickname"].startswith("(b)Mine")


def test_a_saved_object_finds_every_card_and_its_back(run):
    def picture(url):
        return Path("table/Images", re.sub(r"[\W_]", "", url) + ".png").read_bytes()

    run("proset --dots 7 --rules --format tts --dpi 30 -o table")
    deck, rules = deck_json("table/proset-object.json")["ObjectStates"]
    assert deck["DeckIDs"] == [*range(100, 169), *range(200, 258)]
    assert deck["DeckIDs"] == [card["CardID"] for card in deck["ContainedObjects"]]
    assert rules.get("DeckIDs", [rules.get("CardID")])[0] == 258
    on_sheets = Counter(str(card // 100) for card in deck["DeckIDs"])
    for number, sheet in deck["CustomDeck"].items():
        faces = Path(f"table/proset-sheet-{number}.png")
        assert picture(sheet["FaceURL"]) == faces.read_bytes()
        assert picture(sheet["BackURL"]) == Path("table/proset-back.png").read_bytes()
        grid = np.array([sheet["NumWidth"], sheet["NumHeight"]])
        assert tuple(Image.open("table/proset-back.png").size * grid) == Image.open(faces).size
        assert grid.prod() > on_sheets[number] and not sheet["UniqueBack"]


def test_cards_with_their_own_backs_keep_them_on_the_table(run):
    Path("words.csv").write_text("cat,gato\ndog,perro\n")
    run("flashcards --pairs words.csv --format tts --dpi 30 -o table")
    (deck,) = deck_json("table/flashcards-object.json")["ObjectStates"]
    assert deck["CustomDeck"]["1"]["UniqueBack"]


@pytest.mark.parametrize(
    ("line", "preference"),
    [
        ("proset --dots 3 --backs", "/DuplexFlipLongEdge"),
        ("proset --dots 3 --backs --flip short", "/DuplexFlipShortEdge"),
        ("calibrate --flip short", "/DuplexFlipShortEdge"),
        ("proset --dots 3 --layout separate", None),
        ("proset --dots 3", None),
    ],
)
def test_two_sided_pdfs_tell_the_print_dialog(run, line, preference):
    run(f"{line} -o deck.pdf")
    assert (
        pypdf.PdfReader("deck.pdf").root_object["/ViewerPreferences"].get("/Duplex") == preference
    )
