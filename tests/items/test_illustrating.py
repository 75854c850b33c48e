"""The picture dictionary, and the pictures that it gives to words."""

from pathlib import Path

import pytest
from PIL import Image

from deckmaker import Bingo, Dominoes, Flashcards, Memory, SpotIt
from deckmaker.items.dictionary import (
    dictionary,
    dictionary_languages,
    picture_topics,
    senses_in_list,
    senses_of,
)
from deckmaker.items.illustrating import named_in
from deckmaker.items.sources import read_items
from deckmaker.resources import asset
from deckmaker.typeset.twemoji import emoji_code, emoji_name, emoji_of
from tests.reading import deck_json, texts

FOOD = {"der Apfel": "🍎", "Bananen": "🍌", "die Orange": "🍊", "BROT": "🍞", "der Käse": "🧀"}
FOOD |= {"die Möhre, -n": "🥕"}
BOOK = "📕"
GERMAN = "--words words.txt --word-language de"


def write(words):
    Path("words.txt").write_text("\n".join(words), encoding="utf-8")


def test_every_key_is_a_real_picture():
    emoji = [key for key in picture_topics() if not key.endswith(".svg")]
    assert len(emoji) >= 500
    assert [emoji_code(emoji_of(key)) for key in emoji] == emoji
    assert all(asset(key).is_file() for key in picture_topics().keys() - emoji)


@pytest.mark.parametrize("language", dictionary_languages())
def test_each_language_names_every_picture_in_a_way_of_its_own(language):
    entries = dictionary(language)
    assert list(entries) == list(picture_topics())
    names = {key: entry.name for key, entry in entries.items() if not key.startswith("shapes/")}
    assert len(set(names.values())) == len(names)
    for key, name in names.items():
        picture = key if key.endswith(".svg") else emoji_of(key)
        assert picture in [sense.picture for sense in senses_of(name, language)], name


@pytest.mark.parametrize(
    ("word", "language", "first"),
    [
        ("L’ananas", "fr", "🍍"),
        ("la chambre", "fr", "drawings/bedroom.svg"),
        ("in treno", "it", "🚂"),
        ("le scale", "it", "drawings/stairs.svg"),
        ("la tenda", "it", ""),
        ("las papas", "es", "🥔"),
        ("la gomma", "it", "drawings/rubber.svg"),
        ("papá", "es", "👨"),
        ("della pizza", "it", "🍕"),
        ("se lever", "fr", "🧍"),
        ("se dormir", "fr", ""),
        ("der Hund, die Hunde", "de", "🐶"),
        *((f"das Buch{end}", "de", BOOK) for end in (", -ü, er", " (Sg.)", " [¨-er]", " (n, pl.)")),
        ("(das) Pferd", "de", "🐎"),
        ("(to) duck", "en", ""),
        ("bat (for baseball)", "en", ""),
        ("EL LIMON", "es", "🍋"),
        ("la arana", "es", "🕷️"),
        ("le the", "fr", "🍵"),
        ("mais", "fr", ""),
        ("der Baer", "de", "🐻"),
        ("die Bar", "de", ""),
        *((word, "en", "") for word in ("aple", "to duck", "cat, dog", "apple of my eye")),
    ],
)
def test_a_word_is_known_or_not(word, language, first):
    assert "".join(sense.picture for sense in senses_of(word, language)[:1]) == first


@pytest.mark.parametrize(
    ("words", "last", "said"),
    [
        ("red blue green orange", "🟧🟠", "Of several possible pictures, orange is"),
        ("apple pear bread orange", "🍊", "orange is 🍊"),
        ("cow pig hen chicken", "", "chicken (🐔 also fits hen)"),
        ("Apfel Birne Hund Katze", "🐱", "looked up in German"),
    ],
)
def test_the_rest_of_the_list_decides(run, words, last, said):
    write(words.split())
    assert said in run("memory --words words.txt --illustrate mixed -o deck.json")
    found = deck_json("deck.json").get("illustrations", {}).get(words.split()[-1])
    assert found in (list(last) or [None])


@pytest.mark.parametrize(
    ("others", "drawing"),
    [("regla lápiz libro", "glue"), ("pan queso leche", "cola"), ("perro gato ala", "tail")],
)
def test_the_topic_chooses_among_drawings(others, drawing):
    senses = senses_in_list([*others.split(), "la cola"], "es")["la cola"]
    assert [sense.picture for sense in senses] == [f"drawings/{drawing}.svg"]


@pytest.mark.parametrize(
    ("words", "language", "last"),
    [
        ("lit table chaise bibliothèque", "fr", "drawings/bookcase.svg"),
        ("gare parc poste bibliothèque", "fr", "drawings/library.svg"),
        ("gare parc poste café", "fr", "drawings/cafe.svg"),
        ("Zaun Garten Rasen Bank", "de", "drawings/bench.svg"),
        ("Post Kino Park Bank", "de", "🏦"),
        ("toalla jabón espejo regadera", "es", "🚿"),
    ],
)
def test_a_word_of_both_house_and_town_follows_its_list(words, language, last):
    *_, senses = senses_in_list(words.split(), language).values()
    assert [sense.picture for sense in senses] == [last]


def test_a_stated_language_wins(run):
    write(FOOD)
    said = run("memory --illustrate --words words.txt --word-language es -o deck.json")
    assert "--word-language de" in said
    assert "illustrations" not in deck_json("deck.json")


@pytest.mark.parametrize("step", [1, -1])
def test_pictures_replace_the_known_language_whichever_column_is_first(tmp_path, step):
    pairs = ["le chat=cat", "le pain=bread", "la pomme=apple", "le cheval=horse", "le chien=dog"]
    path = tmp_path / "list.txt"
    path.write_text("\n".join("\t".join(p.split("=")[::step]) for p in pairs), encoding="utf-8")
    items = Flashcards(pairs=path, illustrate=True).sources().items
    shown = {answer.name: picture.name for picture, answer in (item.forms for item in items)}
    assert shown == dict(zip((p.split("=")[0] for p in pairs), "🐱🍞🍎🐎🐶", strict=True))


@pytest.mark.parametrize("game", [SpotIt, Memory, Bingo, Dominoes, Flashcards])
@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("stated", [None, "de"])
def test_the_word_being_taught_stays(tmp_path, game, step, stated):
    english = ["apple", "bananas", "orange", "bread", "cheese", "carrot"]
    pairs = [*zip(FOOD, english, strict=True), ("die Katze", "cat"), ("die Kuh", "cow")]
    pairs += [("das Pferd", "horse"), ("der Hund", "dog")]
    path = tmp_path / "list.txt"
    path.write_text("\n".join("\t".join(pair[::step]) for pair in pairs), encoding="utf-8")
    items = read_items(game(pairs=path, illustrate="only", word_language=stated)).items
    shown = {answer.name: picture.name for picture, answer in (item.forms for item in items)}
    assert shown == FOOD | {"die Katze": "🐱", "die Kuh": "🐄", "das Pferd": "🐎", "der Hund": "🐶"}


def pictures_for(folder, lines, source="words", game=Memory, **options):
    (path := folder / "list.txt").write_text("\n".join(lines), encoding="utf-8")
    items = read_items(game(**{source: path}, illustrate=True, **options)).items
    return {form.label: form.name for item in items for form in item.forms if form.is_picture}


@pytest.mark.parametrize("stated", [None, "de"])
def test_no_picture_contradicts_the_translation(tmp_path, stated):
    pairs = [
        "das Schild=sign",
        "der Bogen=sheet of paper",
        "die Birne=light bulb",
        "fliegen=to fly",
    ]
    pairs += ["grillen=to barbecue", "der Schläger=bat", "die Katze=cat", "der Apfel=apple"]
    lines = [pair.replace("=", "\t") for pair in pairs]
    assert pictures_for(tmp_path, lines, "pairs", word_language=stated) == {
        "cat": "🐱",
        "apple": "🍎",
    }


def test_no_other_word_of_the_list_names_a_picture(tmp_path):
    found = pictures_for(tmp_path, ["shoe", "trainer", "mum", "woman", "cat"])
    assert found == {"shoe": "👞", "cat": "🐱"}


def test_a_flash_card_keeps_a_picture_that_is_its_own(tmp_path):
    assert pictures_for(tmp_path, ["home", "house"], game=Flashcards) == {"house": "🏠"}


def test_german_names_of_emoji_have_their_capitals():
    names = [emoji_name(emoji, "de") for emoji in ("🇩🇪", "✅", "👐🏽", "♂️")]
    assert names == ["Flagge: Deutschland", "weißes Häkchen", "offene Hände", "Männersymbol"]


def test_an_answer_in_the_same_language_lends_no_picture(tmp_path):
    (path := tmp_path / "list.txt").write_text("cow = milk\nhen = egg\nbee = honey\nrind = cheese")
    items = Memory(pairs=path, illustrate=True).sources().items
    assert [item.forms[0].name for item in items] == ["🐄", "🐔", "🐝", "rind"]


@pytest.mark.parametrize("game", ["spotit", "flashcards"])
@pytest.mark.parametrize("mode", ["mixed", "piles", "only"])
def test_a_deck_keeps_its_pictures_without_the_dictionary(run, monkeypatch, game, mode):
    write([*FOOD, "der Quark"])
    said = run(f"{game} {GERMAN} --illustrate {mode} -o deck.json --save deck.deck")
    assert "No picture was found for der Quark." in said
    deck = deck_json("deck.json")
    assert deck["illustrations"] == FOOD
    printed = {name for card in deck["cards"] for name in card.get("shown", card["symbols"])}
    assert {"🍎", "der Quark"} <= printed
    assert ("der Apfel" in printed) == (mode != "only" or game == "flashcards")
    monkeypatch.setattr("deckmaker.items.dictionary._index", lambda language: {})
    for saved in "deck.json", "deck.deck":
        run(f"build {saved} -o again.json")
        again = deck_json("again.json")
        assert (again["illustrations"], again["cards"]) == (FOOD, deck["cards"])


def test_the_legend_has_her_words_and_a_lone_edit_is_refused(run, refused):
    write([*FOOD, "die Birne"])
    run(f"spotit {GERMAN} --illustrate only --effort draft -o deck.json")
    run("build deck.json --legend -o deck.pdf")
    assert all(word in texts("deck.pdf")[-1] for word in FOOD)
    text = Path("deck.json").read_text(encoding="utf-8")
    Path("deck.json").write_text(text.replace('Apfel": "🍎', 'Apfel": "🍏'), encoding="utf-8")
    assert "throughout the file" in refused("build deck.json -o deck.pdf")


def test_the_legend_says_a_word_once_beside_its_picture(run):
    write([*FOOD, "die Birne"])
    run(f"spotit {GERMAN} --illustrate mixed --effort draft --legend -o deck.pdf")
    assert texts("deck.pdf")[-1].count("Birne") <= 1


def test_pairs_and_forms_gain_a_picture_unless_they_have_one(run):
    write(["apple\tpomme", "dog\tchien"])
    run("flashcards --pairs words.txt --header no --illustrate only -o deck.json")
    assert deck_json("deck.json")["cards"][0]["symbols"] == ["🍎", "pomme"]
    write(["apple\t🍏", "dog\thound"])
    run("memory --forms words.txt --header no --illustrate mixed -o deck.json")
    assert deck_json("deck.json")["illustrations"] == {"apple": "🍏", "dog": "🐶"}


def test_the_users_own_pictures_come_before_the_dictionarys(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine").mkdir()
    for name in "Pomme", "school_bag", "unused":
        Image.new("RGB", (40, 40), "red").save(f"mine/{name}.png")
    write(["la pomme = apple", "le cartable = school bag", "le chien = dog", "le chat = cat"])
    items = read_items(SpotIt(pairs="words.txt", pictures="mine")).items
    shown = {form.label: form.name for item in items for form in item.forms if form.is_picture}
    assert shown == {
        "la pomme": "mine/Pomme.png",
        "le cartable": "mine/school_bag.png",
        "le chien": "🐶",
        "le chat": "🐱",
    }


def test_a_doubtful_word_has_its_picture_only_on_its_topic():
    assert not senses_in_list(["gold", "iron", "wood", "copper"], "en")["iron"]
    assert senses_in_list(["fridge", "iron", "kettle", "toaster", "mop"], "en")["iron"]


def test_an_emoji_that_joined_the_dictionary_keeps_the_name_that_saved_decks_print():
    items = read_items(SpotIt(emoji="💅")).items
    assert [named_in(code, items)[0].label for code in ("en", "de")] == ["nail polish", "Nagellack"]
    assert [sense.picture for sense in senses_of("fingernail", "en")] == ["💅"]
