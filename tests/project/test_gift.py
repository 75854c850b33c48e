from pathlib import Path

import pytest

from deckmaker import Printing, Project, SpotIt, build
from deckmaker.games import GAMES
from tests.benchmarks.pictures import synthetic_photo
from tests.reading import texts

PARTS = {"ring", "captions", "legend", "backs", "box", "rules", "back_style"}
GIFT = "spotit photos --effort draft --gift Gran"


@pytest.fixture(autouse=True)
def photos(run):
    for folder, stem in ("photos", "Cousin {}"), ("camera", "IMG_411{}"):
        Path(folder).mkdir()
        for number in range(7):
            synthetic_photo(number, (90, 60)).save(f"{folder}/{stem.format(number)}.jpg")


def parts_of(path):
    project = Project.load(path)
    values = vars(project.game) | vars(project.printing)
    return {name for name in PARTS if values.get(name) not in (None, False, "pattern")}


def test_a_gift_is_its_options_spelt_out_and_python_makes_the_same(run):
    run(f"{GIFT} -o gift.pdf")
    run(
        "spotit photos --effort draft --ring --captions --legend --backs --back-style pictures "
        "--box --rules --title Gran --save long.deck -o long.pdf"
    )
    build(SpotIt("photos", effort="draft"), "python.pdf", gift="Gran")
    run("build gift.deck -o again.pdf")
    assert len({pdf.read_bytes() for pdf in Path().glob("*.pdf")}) == 1
    assert parts_of("python.deck") == PARTS


def test_a_gift_is_drawn_once_and_its_title_heads_the_legend(run, monkeypatch):
    drawn, draw = [], SpotIt.draw
    monkeypatch.setattr(SpotIt, "draw", lambda *given: drawn.append(1) or draw(*given))
    run(f"{GIFT} -o gift.pdf")
    assert len(drawn) == 1
    assert "Gran: the symbols" in "".join(texts("gift.pdf"))


@pytest.mark.parametrize(
    ("line", "missing"),
    [
        (f"{GIFT} --without box,legend", {"box", "legend"}),
        (f"{GIFT} --without backs,box", {"backs", "box", "back_style"}),
        (f"{GIFT} --back-style pattern", {"back_style"}),
        (f"{GIFT} --back-image camera/IMG_4110.jpg", {"back_style"}),
        (f"{GIFT} --layout single", {"box", "legend"}),
        ("spotit camera --effort draft --gift Gran", {"captions"}),
        ("spotit --symbols 3 --effort draft --gift Gran", {"ring", "captions", "back_style"}),
        ("flashcards photos --gift Gran", {"captions", "legend"}),
    ],
)
def test_a_part_gives_way_to_options_and_material(run, line, missing):
    run(f"{line} -o gift.pdf")
    assert parts_of("gift.deck") - {"rules"} == PARTS - missing - {"rules"}


@pytest.mark.parametrize("game", sorted(GAMES.keys() - {"spotit", "flashcards"}))
def test_every_game_makes_a_gift(run, game):
    run(f"{game} --gift Gran")
    assert parts_of(f"out/{game}.deck") >= {"backs", "box"}


def test_the_title_and_the_projects_place_can_be_overridden(run):
    run(f"{GIFT} --title Oma --save own.deck")
    assert Project.load("own.deck").printing.title == "Oma"
    build(SpotIt("photos", effort="draft"), None, Printing(), gift="Gran", without="save")
    assert list(Path().rglob("*.deck")) == [Path("own.deck")]


def test_slips_are_refused_by_name(run):
    assert "a gift has no lid" in run(f"{GIFT} --without lid", code=2)
    assert "parts of a --gift" in run("spotit photos --without box", code=2)
    assert run(f"spotit photos --gift {'a' * 81}", code=2).startswith("Error: --gift: ")
