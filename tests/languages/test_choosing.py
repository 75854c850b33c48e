"""The language reaches the paper from wherever it is chosen, and changes no deal."""

import json
from pathlib import Path

import pytest
from pypdf import PdfReader

from deckmaker import Flashcards, SpotIt

LEGEND = "spotit --icons animals --symbols 3 --effort draft --legend"


def printed(path="deck.pdf"):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


def words(game):
    return [[symbol.form.text for symbol in item] for item in game.selection().by_item]


def test_words_may_have_another_language_than_the_rules(run):
    run(f"{LEGEND} --word-language fr -o deck.pdf")
    assert "the symbols" in printed()
    assert "grenouille" in printed()
    assert "frog" not in printed()


def test_messages_stay_english(run):
    told = run("dominoes --emoji 🍎🐸🚗 --backs --language fr --paper 200.5x300mm -o deck.pdf")
    assert "200,5 × 300" in printed()
    for english in "Dominoes, 3 cards", "200.5 × 300 mm", "Print two-sided":
        assert english in told


def test_the_environment_gives_way_to_the_option(run):
    french = {"DECKMAKER_LANGUAGE": "fr"}
    run(f"{LEGEND} -o deck.pdf", env=french)
    assert "grenouille" in printed()
    run(f"{LEGEND} --language en -o deck.pdf", env=french)
    assert "frog" in printed()
    run("cayley -o table.csv", env=french)
    assert "DECKMAKER_LANGUAGE: 'xx'" in run(LEGEND, code=2, env={"DECKMAKER_LANGUAGE": "xx"})


@pytest.mark.parametrize(
    "game", ["spotit --symbols 3", "memory", "flashcards", "dominoes", "bingo"]
)
def test_the_json_differs_only_in_its_options(run, game):
    decks = []
    for code in "en", "fr":
        run(f"{game} --language {code} -o deck.json")
        decks.append(json.loads(Path("deck.json").read_text(encoding="utf-8")) | {"options": {}})
    assert decks[0] == decks[1]


@pytest.mark.parametrize("saved", ["-o saved.json", "--save saved.deck"])
def test_a_saved_deck_keeps_its_language_and_takes_another(run, saved):
    run(f"flashcards --emoji 🐸🍎 --language fr {saved}")
    path = saved.split()[1]
    run("flashcards --emoji 🐸🍎 --language fr -o french.pdf")
    run(f"build {path} -o deck.pdf", env={"DECKMAKER_LANGUAGE": "en"})
    assert Path("deck.pdf").read_bytes() == Path("french.pdf").read_bytes()
    run("flashcards --emoji 🐸🍎 -o english.pdf")
    run(f"build {path} --language en -o deck.pdf")
    assert Path("deck.pdf").read_bytes() == Path("english.pdf").read_bytes()


def test_a_picture_is_paired_with_its_name_in_the_language():
    game = Flashcards(emoji="🐸🍎🧮🇯🇵", language="fr")
    assert [name for _, name in words(game)][:2] == ["grenouille", "pomme"]
    assert "japon" in words(game)[-1][1]
    assert any("dictionary lacks" in note and "japon" in note for note in game.sources().notes)


def test_the_animals_bird_keeps_its_identifier():
    symbols = SpotIt(icons="animals", symbols=8).selection().all_symbols
    labels = {symbol.name: symbol.caption for symbol in symbols}
    assert labels["bird"] != "bird"
    assert len(set(labels.values())) == len(labels)
