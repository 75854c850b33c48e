"""A deck is an input: exported, edited, typed, or written by the first release."""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from deckmaker import (
    Card,
    Deck,
    DeckmakerError,
    Game,
    Printing,
    ProSet,
    SpotIt,
    Verdict,
    build,
    build_handout,
    read_deck,
)
from deckmaker.cards.shapes import Artwork
from deckmaker.drawing.graphics import Text
from deckmaker.games.game import Dealt, Sources
from tests.reading import deck_json, pixels, svg_symbols, texts

WORDS = ["cat", "dog", "star", "apple", "frog", "moon", "horse"]
QUICK = "--effort draft"
TRIANGLE = [["cat", "star"], ["star", "zebra"], ["zebra", "cat"]]


def write_pictures(folder):
    Path(folder).mkdir()
    for n, name in enumerate(WORDS):
        image = Image.new("RGBA", (200, 200))
        colour = f"hsl({50 * n}, 90%, 40%)"
        ImageDraw.Draw(image).regular_polygon((100, 100, 95), 3 + n, fill=colour)
        image.save(f"{folder}/{name}.png")


def write_deck(cards, game="spotit", first=1, **more):
    cards = [{"number": n, "symbols": symbols} for n, symbols in enumerate(cards, first)]
    Path("deck.json").write_text(json.dumps({"format": 1, "game": game, **more, "cards": cards}))


def edit(change):
    document = deck_json("deck.json")
    change(document)
    Path("deck.json").write_text(json.dumps(document))


def same_bytes(one="dealt.pdf", other="built.pdf"):
    return Path(one).read_bytes() == Path(other).read_bytes()


@pytest.fixture
def material(run):
    write_pictures("pics")
    shutil.make_archive("zipped", "zip", "pics")
    Path("words.txt").write_text("\n".join(WORDS))
    Path("few.txt").write_text("Oma\nOpa\nUte")
    Path("pairs.csv").write_text("\n".join(f"pics/{word}.png,{word}" for word in WORDS))


@pytest.mark.parametrize(
    "line",
    [
        f"spotit --symbols 3 --seed 5 --shape hexagon --numbers {QUICK}",
        f"spotit --icons shapes --icons nature --symbols 4 --cards 5 --captions {QUICK}",
        f"spotit --emoji 🐶🐱🐭🐹🐰🦊🐻 {QUICK}",
        f"spotit --words words.txt --header no {QUICK}",
        f"spotit --words few.txt --fill {QUICK}",
        f"spotit --icons pics {QUICK}",
        f"spotit --icons zipped.zip {QUICK}",
        f"spotit --pairs pairs.csv {QUICK}",
        "proset --dots 4 --ink outline",
        "hamilternion --four-colour --group dihedral --size mini",
    ],
)
def test_an_exported_deck_prints_the_same_file(run, material, line):
    # Rule cards are slow to set, and do not depend on where the pictures came from.
    has_own_rules = not any(option in line for option in ("--icons", "--emoji", "--words"))
    printing = "--backs --paper letter --only 1-3" + " --rules" * has_own_rules
    run(f"{line} {printing} -o dealt.pdf")
    run(f"{line} -o deck.json")
    run(f"build deck.json {printing} -o built.pdf")
    assert same_bytes()
    run("build deck.json -o again.json")
    assert deck_json("again.json")["cards"] == deck_json("deck.json")["cards"]
    assert deck_json("again.json").get("items") == deck_json("deck.json").get("items")


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--symbols 3", "7 pictures of the default set"),
        ("--icons shapes --symbols 3", "7 pictures of the shapes set"),
        ("--words few.txt --fill", "4 pictures of the default set"),
        ("--words words.txt", "Printed as words"),
        ("--emoji 🐶🐱🐭🐹🐰🦊🐻", "7 emoji"),
    ],
)
def test_a_deck_that_records_no_items_goes_by_the_order_of_its_points(run, material, options, said):
    run(f"spotit {options} {QUICK} -o dealt.pdf")
    run(f"spotit {options} {QUICK} -o deck.json")
    edit(lambda document: document.pop("items"))
    assert said in run("build deck.json -o built.pdf")
    assert same_bytes()


@pytest.mark.parametrize("file", sorted(Path(__file__).parents[1].glob("decks/*.json")), ids=str)
def test_python_builds_the_first_releases_decks(file, tmp_path):
    deck = read_deck(file)
    report = build(deck, tmp_path / "cards", Printing(format="svg"))
    assert sum(file.suffix == ".svg" for file in report.files) == len(deck.cards)
    if deck.game != "hamilternion":
        assert svg_symbols(tmp_path / "cards") == [list(card.symbols) for card in deck.cards]


def test_sources_that_are_given_win_over_the_record(run, material):
    run(f"spotit --icons pics {QUICK} -o dealt.pdf")
    Path("words.txt").write_text("\n".join(sorted(WORDS)))
    run(f"spotit --words words.txt {QUICK} -o deck.json")
    assert "7 picture files" in run("build deck.json --icons pics -o built.pdf")
    assert same_bytes()


def test_given_pictures_leave_the_words_that_they_are_paired_with(run, material):
    Path("pairs.csv").write_text("\n".join(f"{word},pics/{word}.png" for word in WORDS))
    run(f"spotit --pairs pairs.csv {QUICK} -o dealt.pdf")
    run(f"spotit --pairs pairs.csv {QUICK} -o deck.json")
    Path("pics").rename("moved")
    run("build deck.json --icons moved -o built.pdf")
    assert same_bytes()


def test_a_typed_name_is_a_word_until_a_source_is_given(run):
    write_deck(TRIANGLE)
    assert "Printed as words" in run(f"build deck.json {QUICK} -o words.pdf")
    assert "Twemoji" not in texts("words.pdf")[0]
    said = run(f"build deck.json --icons animals {QUICK} -o animals.pdf")
    assert "2 pictures of the animals set" in said and "what they are: star." in said
    assert "Twemoji" in texts("animals.pdf")[0]


def test_lost_pictures_are_named_and_can_be_given(run, refused, material):
    run(f"spotit --icons pics {QUICK} -o deck.json")
    Path("pics").rename("moved")
    message = refused("build deck.json")
    assert "pics/apple.png" in message and "--icons" in message
    run("build deck.json --icons moved")


def test_a_deck_in_another_folder_prints_the_same_from_the_pictures_given(run, refused, material):
    run(f"spotit --icons pics {QUICK} -o dealt.pdf")
    run(f"spotit --icons pics {QUICK} -o out/deck.json")
    assert "--icons" in refused("build out/deck.json")
    run("build out/deck.json --icons pics -o built.pdf")
    assert same_bytes()


@pytest.fixture(
    params=["../pics/cat.png", "{}/pics/cat.png", "link.png", "linked/cat.png", "own/cat.png"]
)
def way_out(request, material):
    """A name that leads from the folder `sent` to a picture outside it."""
    Path("sent/own").mkdir(parents=True)
    links = {"link.png": "pics/cat.png", "own/cat.png": "pics/cat.png", "linked": "pics"}
    for link, target in links.items():
        Path("sent", link).symlink_to(Path(target).absolute(), link == "linked")
    name = request.param.format(Path.cwd())
    assert Path("sent", name).is_file()
    return name


def test_a_picture_is_not_followed_out_of_the_decks_folder(refused, way_out):
    form = {"name": "cat", "kind": "file", "file": way_out}
    write_deck(TRIANGLE, items=[{"id": "cat", "forms": [form]}])
    shutil.move("deck.json", "sent")
    assert "--icons" in refused("build sent/deck.json --save kept.deck")
    with pytest.raises(DeckmakerError, match="own folder"):
        build(read_deck("sent/deck.json"))


def test_a_cell_or_template_is_not_followed_out_of_the_decks_folder(run, refused, way_out):
    Path("front.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="60mm" height="90mm" viewBox="0 0 60 90">'
        '<rect id="art" x="10" y="10" width="40" height="40"/></svg>'
    )
    write_deck([[way_out]], "cards", columns=["art"], template="front.svg")
    shutil.move("deck.json", "sent")
    assert "--template" in refused("build sent/deck.json")
    Path("sent/front.svg").symlink_to(Path("front.svg").absolute())
    assert "--template" in refused("build sent/deck.json")
    assert "--pictures" in refused("build sent/deck.json --template front.svg")
    Path("sent/front.svg").unlink()
    shutil.copy("front.svg", "sent")
    assert "--pictures" in refused("build sent/deck.json")
    if way_out.endswith("cat.png"):
        run("build sent/deck.json --pictures pics/cat.png")


def test_a_deck_from_text_opens_no_file(run, material):
    run(f"spotit --icons pics {QUICK} -o deck.json")
    with pytest.raises(DeckmakerError, match="Cannot find"):
        build(Deck.from_json(Path("deck.json").read_text("utf-8")))


def test_faces_follow_the_cards_and_not_their_numbers(run):
    run(f"spotit --symbols 3 {QUICK} -o deck.json")

    def renumber_and_rename(document):
        old = document["points"][0]
        for card in document["cards"]:
            card["number"] = 10 * (7 - card["number"])
            card["symbols"] = ["Oma" if name == old else name for name in card["symbols"]]

    edit(renumber_and_rename)
    assert "what they are: Oma." in run("build deck.json --format svg --numbers -o cards")
    assert svg_symbols("cards") == [c["symbols"] for c in deck_json("deck.json")["cards"]][::-1]


def test_uneven_cards_print(run):
    cards = [["a", "b", "c", "d"], ["a", "e"], ["b", "e", "f"]]
    write_deck(cards, first=-1)
    run(f"build deck.json {QUICK} --format svg -o cards")
    assert svg_symbols("cards") == cards


def test_proset_and_hamilternion_cards_show_what_they_hold(run):
    dots = [["blue"], ["red", "blue"], ["red"]]
    write_deck(dots, "proset")
    run("build deck.json --format svg -o cards")
    assert svg_symbols("cards") == dots
    run("hamilternion -o deck.json --force")
    edit(lambda d: [c.update(number=53 - c["number"]) for c in d["cards"]])
    run("hamilternion --only 52 -o dealt.pdf")
    run("build deck.json --only 1 -o built.pdf")
    assert (pixels("dealt.pdf", per_mm=2) == pixels("built.pdf", per_mm=2)).all()


def test_a_broken_deck_is_refused_with_the_checks_message(run, refused):
    write_deck([["a", "b"], ["a", "b"], ["c", "d"]])
    assert refused("build deck.json") == "Error: " + run("check deck.json", code=1)
    with pytest.raises(DeckmakerError, match=r"Cards 1 and 2 share a and b\."):
        build(read_deck("deck.json"))
    assert not Path("out").exists()


def test_given_options_override_recorded_ones(run):
    run(f"spotit --symbols 3 --shape square --corner-radius 5 --size 60 {QUICK} -o deck.json")
    assert "60 mm circle" in run("build deck.json --shape circle")
    run("build deck.json --preset tgc-poker --only 1")


@pytest.mark.parametrize(
    ("more", "options", "cause"),
    [
        ({}, "--four-colour", "--four-colour: a Spot It deck has no use"),
        ({}, "--icons letters", "--icons: nothing in it is called"),
        ({}, "--crop circle", "--crop"),
        ({"options": {"size": "huge"}}, "", "--size"),
        ({"options": []}, "", '"options" must be'),
        ({"items": 3}, "", '"items" must be'),
        ({"items": [{"forms": [{"name": "cat", "kind": "photo"}]}]}, "", '"kind"'),
        ({"items": [{"forms": [{"name": "cat", "kind": "set", "set": "food"}]}]}, "", "no 'cat'"),
    ],
)
def test_refusals(refused, more, options, cause):
    write_deck(TRIANGLE, **more)
    assert cause in refused(f"build deck.json {options}")


def test_recorded_options_name_no_files(run):
    write_deck(TRIANGLE, options={"icons": "animals", "effort": "draft", "seed": 3.0})
    said = run("build deck.json")
    assert "Ignored icons" in said and "Printed as words" in said


def test_a_given_deck_is_not_dealt_again_or_by_another_game(run):
    deck = SpotIt(symbols=3).deal()
    with pytest.raises(DeckmakerError, match="already dealt"):
        SpotIt.from_deck(deck, symbols=4)
    with pytest.raises(DeckmakerError, match="not proset"):
        ProSet.from_deck(deck)


@dataclass(frozen=True, kw_only=True)
class Counting(Game):
    name, label, colour = "counting", "Counting", "#336699"

    def _deal(self, progress):
        return Dealt(Deck(self.name, (Card(1, ("one",)), Card(2, ("two",)))), Sources())

    @staticmethod
    def check(deck):
        return Verdict("there is no rule")

    def draw(self, cards, shape, progress):
        return Artwork(shape, {card.number: (Text(*card.symbols, 0, 0, 9),) for card in cards})


def test_a_game_needs_only_to_deal_check_and_draw(run):
    build(Counting(), "deck.pdf", Printing(backs=True, box=True))
    assert "one" in texts("deck.pdf")[0]
    with pytest.raises(DeckmakerError, match="no rules"):
        build(Counting(), printing=Printing(rules=True))
    with pytest.raises(DeckmakerError, match="no worksheets"):
        build_handout(Counting())
