"""--changed-since and --watch."""

import shutil
from pathlib import Path

import pytest
from PIL import Image

from deckmaker import Cards, DeckmakerError, Printing, Project, build
from deckmaker.pipeline import watching
from tests.reading import pixels, texts

EVENING = "cards s.csv --template t.svg --changed-since a.deck --save a.deck"
TEMPLATE = """<svg xmlns="http://www.w3.org/2000/svg" width="63mm" height="88mm"
viewBox="0 0 63 88">
<circle cx="30" cy="80" r="3"/><rect id="Name" x="5" y="5" width="50" height="10"/>
<rect id="Art" x="5" y="20" width="50" height="50"/></svg>"""
REPRINT = Path("out/cards-reprint.pdf")


def sheet(*rows):
    Path("s.csv").write_text("\n".join(["Name,Art,count", *rows]), encoding="utf-8")


def photo(name, colour):
    Path(name).parent.mkdir(exist_ok=True)
    Image.new("RGB", (400, 300), colour).save(name, quality=70)


def printed():
    words = " ".join(texts(REPRINT.read_bytes())).split()
    return [word for word in words if word in ("Ogre", "Imp", "Elf", "Yeti")]


@pytest.fixture
def files(run, monkeypatch):
    Path("mine").mkdir()
    monkeypatch.chdir("mine")
    Path("t.svg").write_text(TEMPLATE, encoding="utf-8")
    photo("ogre.jpg", "red")
    sheet("Ogre,ogre.jpg,1", "Imp,,3", "Elf,,1")


@pytest.fixture
def saved(files, run):
    assert "5 cards" in run(EVENING)


def test_the_evening_routine_prints_each_change_once(saved, run):
    photo("ogre.jpg", "blue")
    sheet("Yeti,,1", "Elf,,2", "Imp,,1", "Ogre,ogre.jpg,1")
    assert 'Take 3 old cards out of the deck: "Ogre" and 2 × "Imp".' in run(EVENING)
    assert printed() == ["Yeti", "Elf", "Ogre"]
    assert len(Project.load("a.deck").game.deal().cards) == 5
    REPRINT.unlink()
    sheet("Elf,,2", "Imp,,1", "Ogre,ogre.jpg,1")
    assert 'deck: "Yeti".' in run(EVENING)
    assert "Take" not in run(EVENING)
    assert not REPRINT.exists()


def test_what_does_not_show_is_no_change(saved, run):
    shutil.move("ogre.jpg", "renamed.jpg")
    sheet("Imp,,1", "Elf,,1", "Ogre,renamed.jpg,1", "Imp,,2")
    Path("t.svg").write_text(TEMPLATE.replace("<circle", "<!-- a -->\n<circle id='c7'"), "utf-8")
    printing = Printing(paper="letter", spacing=4)
    report = build(Cards("s.csv", template="t.svg"), None, printing, changed_since="a.deck")
    assert (report.files, report.notes) == ((), ())
    assert "nothing to print" in run("build a.deck --changed-since a.deck")


def test_a_changed_template_or_back_changes_every_card(saved, run):
    assert "Take all 5 old" in run("build a.deck --changed-since a.deck --backs")
    Path("t.svg").write_text(TEMPLATE.replace('r="3"', 'r="3.1"'), encoding="utf-8")
    assert "Take all 5 old" in run(EVENING)
    assert printed() == ["Ogre", "Imp", "Imp", "Imp", "Elf"]


def test_other_games_are_compared_too(run):
    Path("w.txt").write_text("cat,Katze\ndog,Hund\ncow,Kuh", encoding="utf-8")
    run("flashcards w.txt --save a.deck")
    Path("w.txt").write_text("cat,Katze\ndog,Hund\ncow,Rind", encoding="utf-8")
    output = run("flashcards w.txt --changed-since a.deck")
    assert "1 of 3 cards" in output
    assert "Kuh" in output


def test_the_cards_that_are_compared_are_those_that_are_printed(files, run, monkeypatch):
    sheet("Imp,,1", "Elf,,1")
    run(EVENING)
    sheet("Imp,,1", "Elf,,1", "Yeti,,1")
    draw, counts = Cards.draw, []

    def counting(game, cards, *others):
        counts.append(len(cards))
        return draw(game, cards, *others)

    monkeypatch.setattr(Cards, "draw", counting)
    run("cards s.csv --template t.svg --changed-since a.deck")
    assert (counts, printed()) == ([2, 3], ["Yeti"])


def test_refusals_keep_the_project(saved, refused):
    before = Path("a.deck").read_bytes()
    assert "holds Custom cards" in refused("proset --changed-since a.deck --save a.deck")
    assert "chooses the cards" in refused(f"{EVENING} --only 1")
    assert "whole deal" in refused(f"{EVENING} -o a.json")
    assert "every draft" in refused(f"{EVENING} --watch")
    assert "b.deck" in refused("cards s.csv --changed-since b.deck")
    assert Path("a.deck").read_bytes() == before


def test_watching_follows_saves_and_survives_mistakes(files):
    def make():
        return build(Cards("s.csv", template="t.svg"), "o.pdf")

    def shows_green():
        return (pixels(Path("o.pdf").read_bytes(), per_mm=1) == (0, 255, 0)).all(axis=2).any()

    results = watching.builds(make, [Path("s.csv"), Path("t.svg")])
    assert "5 cards" in next(results).summary
    Path("draft").write_text("Name,Art\nYeti,../art/yeti.png", encoding="utf-8")
    Path("draft").replace("s.csv")
    assert "yeti.png" in str(next(results))
    photo("../art/yeti.png", "red")
    assert "1 card " in next(results).summary
    assert not shows_green()
    photo("../art/yeti.png", "lime")
    next(results)
    assert shows_green()
    Path("t.svg").write_text(TEMPLATE[:90], encoding="utf-8")
    assert isinstance(next(results), DeckmakerError)


def test_the_command_builds_for_a_save_and_not_for_its_own_files(files, run, monkeypatch):
    def interrupt():
        raise KeyboardInterrupt

    def wait():
        pass

    user = iter([Path("notes.txt").touch, lambda: sheet("Yeti,,2"), wait, wait, interrupt])
    monkeypatch.setattr(watching, "sleep", lambda _: next(user)())
    output = run("cards s.csv --template t.svg --format svg --watch", code=1)
    assert [line.split(", ")[1][:7] for line in output.splitlines() if "Wrote" in line] == [
        "5 cards",
        "2 cards",
    ]
