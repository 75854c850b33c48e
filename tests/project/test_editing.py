"""Printing a project in another way, and editing its folder."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deckmaker import DeckmakerError, Project
from deckmaker.project.archive import read_manifest, write_manifest
from tests.project.conftest import files_in, write_zip
from tests.reading import cards_on, page_sizes, svg_symbols

LETTER, A4 = (215.9, 279.4), (210.0, 297.0)


def test_typed_options_win_over_saved_ones_and_those_over_the_environment(run, saved):
    run(f"build {saved} -o all.pdf", env={"DECKMAKER_PAPER": "a3"})
    assert page_sizes("all.pdf") == [LETTER] * 4
    run(f"build {saved} --paper a4 --only 2,5 --size 60mm -o two.pdf")
    assert page_sizes("two.pdf") == [A4] * 2
    assert [round(width) for _, _, width, _ in cards_on("two.pdf", per_mm=10)] == [60, 60]
    run(f"build {saved} --without backs -o fronts.pdf")
    assert page_sizes("fronts.pdf") == [LETTER] * 2
    run(f"build {saved} -o deck.json")
    assert "is sound" in run("check deck.json")


def test_a_saved_option_gives_way_where_a_typed_one_is_refused(run, refused, edit):
    edit("[options]", "[options]\nlegend = true")
    run("build words --only 1 --format svg -o cards")
    assert "--index" in refused("build words --index --format svg -o cards")
    assert "Choose from backs, effort, legend or paper" in refused("build words --without box")


def test_a_folder_prints_as_its_zip_does_and_so_does_a_zip_of_the_folder(run, saved, edit):
    write_zip("again.zip", {f"words/{name}": data for name, data in files_in(saved).items()})
    printed = set()
    for source in (saved, "words", "words/deck.toml", "again.zip"):
        run(f"build {source} --only 1 -o deck.pdf")
        printed.add(Path("deck.pdf").read_bytes())
    assert len(printed) == 1


def test_a_symbol_prints_where_the_manifest_puts_it(run, edit):
    text = Path("words/deck.toml").read_text(encoding="utf-8")
    edit(re.search(r"x = [^}]*pinned", text)[0], "x = 1, y = 2, size = 9, angle = 0, pinned", 1)
    (place, *_) = Project.load("words").game.layouts[0].places
    assert (place.x, place.y, place.size) == (1, 2, 9)
    run("build words --only 1 -o edited.pdf")
    edit("x = 1, y = 2", "x = 1, y = 3")
    run("build words --only 1 -o moved.pdf")
    assert Path("edited.pdf").read_bytes() != Path("moved.pdf").read_bytes()


def printed_cards(run):
    report = run("build words --format svg --without backs -o cards")
    return report, svg_symbols("cards")


def test_a_corrected_word_packs_only_its_own_cards_again(run, edit):
    (_, before), layouts = printed_cards(run), Project.load("words").game.layouts
    edit('"moon"', '"luna"')
    report, after = printed_cards(run)
    assert "dealt again" in report
    assert [{"moon" if s == "luna" else s for s in card} for card in after] == [*map(set, before)]
    without_it = [each for each in layouts if all(p.symbol != "moon" for p in each.places)]
    assert list(Project.load("words").game.layouts) == without_it
    assert len(without_it) == 4


def test_a_deal_without_a_fingerprint_holds_for_the_items_beside_it(run, refused, edit):
    text = Path("words/deck.toml").read_text(encoding="utf-8")
    edit(re.search(r"\[deal\]\nmade_from = .*", text)[0], "[deal]")
    edit('"moon"', '"luna"', 1)
    assert "'moon', which no item in use is called" in refused("build words")
    edit('"moon"', '"luna"')
    report, cards = printed_cards(run)
    assert "dealt again" not in report
    assert sum("luna" in card for card in cards) == 3


@pytest.mark.parametrize(
    ("option", "layouts"),
    [("gap = 5", 0), ("seed = 1", 0), ('ink = "grey"', 7), ("legend = true", 7)],
)
def test_layouts_hold_until_what_they_were_made_from_changes(edit, option, layouts):
    edit("[options]", f"[options]\n{option}")
    game = Project.load("words").game
    assert game.deck
    assert len(game.layouts) == layouts


def test_check_names_the_cards_that_an_edit_broke(run, edit):
    edit('number = 1, symbols = ["sun"', 'number = 1, symbols = ["cake"')
    assert re.search(r"[Cc]ards 1 and \d", run("check words", code=1))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 2", "format = 3", "a newer deckmaker saved it"),
        ("format = 2", "", "must start with the line: format = 2"),
        ("format = 2", "format = 2 2", "not valid TOML"),
        ('"spotit"', '"chess"', "game is 'chess'"),
        ("paper =", "papper =", "Did you mean paper?"),
        ("backs = true", 'backs = "maybe"', "[printing]"),
        ("[options]", '[options]\nwords = "words.txt"', "'words' is not known"),
        ("[options]", '[options]\nfont = "../words/deck.toml"', "not a path inside the project"),
        ("[printing]", '[printing]\nback_image = "/a.png"', "not a path inside the project"),
        ("[printing]", "[printing]\nback_image = 'C:\\a.png'", "not a path inside the project"),
        ("[printing]", '[printing]\nback_image = "~/a.png"', "the project has no file ~/a.png"),
        ('"sun", kind = "word"', '"sun", kind = "file", file = "a.png"', "has no file a.png"),
    ],
)
def test_a_faulty_manifest_is_explained(refused, edit, old, new, message):
    edit(old, new)
    assert message in refused("build words")


TEXT = st.text("a1 .=#,[]{}'\"\\\n\r\t\0\x1b\x7f\x85\u2028\ufeffñש🐸", max_size=6)
PLAIN = TEXT | st.booleans() | st.integers(-99, 99) | st.floats(allow_nan=False)


@settings(max_examples=60)
@given(
    st.dictionaries(TEXT, PLAIN | st.lists(st.dictionaries(TEXT, PLAIN, max_size=2)), min_size=1)
)
def test_any_text_or_number_survives_the_manifest(table):
    assert read_manifest(write_manifest({"pictures": table}))["pictures"] == table


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("mangled")


VALUES = ["0", "-1", "1e99", "nan", "true", '""', '"x"', "[]", "[[]]", "[1]", "{}", "2020-01-01"]


@settings(max_examples=150)
@given(st.data())
def test_any_wrong_value_opens_or_gets_a_message(saved, scratch, data):
    text = files_in(saved)["deck.toml"].decode().partition("[[layouts]]\ncard = 2")[0]
    values = list(re.finditer(r'(?<== )(?:"[^"]*"|[\w.-]+|\[.*\]$|\{.*\}$)', text, re.MULTILINE))
    start, end = data.draw(st.sampled_from([value.span() for value in values]))
    mangled = text[:start] + data.draw(st.sampled_from(VALUES)) + text[end:]
    (scratch / "deck.toml").write_text(mangled, encoding="utf-8")
    try:
        deck = Project.load(scratch).game.deal()
    except DeckmakerError as error:
        assert "deck.toml" in str(error)
    else:
        assert len(deck.cards) == 7


@pytest.mark.parametrize(
    ("saving", "asked", "pages"), [("--rules", "", 1), ("--backs", "", 2), ("", "--box", 2)]
)
def test_a_reprint_has_only_the_extras_that_are_asked_for_again(run, saving, asked, pages):
    extras = "--box --back-colour red --index --legend"
    run(f"spotit --symbols 3 --effort draft {extras} {saving} --save gift.deck -o all.pdf")
    run("build gift.deck --only 1 --save gift.deck -o again.pdf")
    assert Project.load("gift.deck").printing.box
    run(f"build gift.deck --only 5 {asked} -o lost.pdf")
    assert len(page_sizes("lost.pdf")) == pages
    assert len(cards_on("lost.pdf", per_mm=4)) == 1


@given(st.data())
def test_a_damaged_file_opens_unchanged_or_gets_a_message(saved, scratch, data):
    content = bytearray(saved.read_bytes())
    # A zip's headers lie at its two ends, and a checksum guards what is between them.
    places = st.integers(0, 60) | st.integers(-120, -1) | st.integers(0, len(content) - 1)
    for place in data.draw(st.lists(places, min_size=1, max_size=3)):
        content[place] = data.draw(st.integers(0, 255))
    (damaged := scratch / "damaged.deck").write_bytes(content[: data.draw(st.none() | places)])
    try:
        game = Project.load(damaged).game
    except DeckmakerError as error:
        assert "damaged.deck" in str(error)
    else:
        assert game.layouts == Project.load(saved).game.layouts
