from collections import Counter
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import font_source_sans_pro
import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from deckmaker import SpotIt
from deckmaker.drawing.pixels import rasterise
from deckmaker.items.icon_sets import icon_set, icon_set_names
from deckmaker.items.lettering import word_art
from deckmaker.typeset import fonts
from tests.reading import deck_json, pixels, svg_symbols, texts

SEVEN = ["cat", "dog", "fish", "bird", "frog", "mouse", "horse"]


def write(name, lines):
    Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")


def names(path="deck.json"):
    return deck_json(path)["points"]


def dark_pixels(art, side=200):
    rgba = np.array(rasterise(art, side))
    return (rgba[..., 3] > 128) & (rgba[..., :3].min(axis=2) < 128)


def ink_of(text, side=440):
    dark = dark_pixels(word_art(text, "#000000"), side)
    return dark[ndimage.find_objects(dark.astype(int))[0]]


@pytest.mark.parametrize("name", icon_set_names())
def test_every_set_is_large_enough_distinct_and_visible(name):
    entries = [item.forms[0] for item in icon_set(name).items]
    assert len(entries) >= (182 if name == "default" else 31)
    assert len({e.name for e in entries}) == len({e.content for e in entries}) == len(entries)
    for symbol in SpotIt(icons=name).selection().symbols():
        assert np.array(rasterise(symbol.art, 16))[..., 3].mean() > 25, symbol.name


def test_icons_lists_the_sets_and_writes_a_contact_sheet(run):
    assert "transport             31  31 cards of 6" in run("icons")
    run("icons animals")
    page = " ".join(texts("out/icons-animals.pdf")[0].split())
    assert all(item.label in page for item in icon_set("animals").items)
    assert "CC BY 4.0" in page


def test_several_sets_take_turns(run):
    run("spotit --icons shapes --icons numbers --symbols 4 -o deck.json")
    assert names()[1::2] == ["1", "2", "3", "4", "5", "6"]


def test_emoji_sequences_stay_whole(run):
    emoji = ["🐶", "🇫🇷", "🇩🇪", "👍🏽", "👨‍👩‍👧", "❤️", "1️⃣"]
    run(f"spotit --emoji '{''.join(emoji[:4])}, {' '.join(emoji[4:])}' -o deck.json")
    assert names() == emoji


@pytest.mark.parametrize(
    ("emoji", "words"),
    [("🐶\u200d🍕", "no picture"), ("🐶x", "'x' is not an emoji"), ("❤❤️", "more than once")],
)
def test_emoji_that_cannot_be_used_are_named(refused, emoji, words):
    assert words in refused(f"spotit --emoji {emoji} --fill -o deck.json")


def test_flags_that_are_alike_in_outline_are_refused(run, refused):
    run("spotit --emoji 🇫🇷🇮🇹 --fill -o deck.json")
    assert "--ink outline" in refused("spotit --emoji 🇫🇷🇮🇹 --fill --ink outline -o deck.json")


def test_the_largest_deck_is_made_and_the_rest_named(run):
    write("words.txt", [f"w{n}" for n in range(15)])
    summary = run("spotit --words words.txt --full-deck --verbose -o deck.json")
    assert names() == [f"w{n}" for n in range(13)]
    assert "w13 and w14" in summary
    assert "6 more would make 21 cards" in summary
    assert "--fill" in summary


def test_too_few_items_can_be_topped_up(run, refused):
    write("words.txt", [*SEVEN, "🍎"])
    message = refused("spotit --words words.txt --symbols 5")
    assert all(way in message for way in ("add 13 more", "--symbols 3", "--fill"))
    run("spotit --words words.txt --fill -o deck.json")
    assert names()[:8] == [*SEVEN, "🍎"]
    assert len(set(names())) == 13
    assert "apple" not in names()


def test_sources_mix_and_a_list_may_name_pictures(run, refused):
    Path("class/art").mkdir(parents=True)
    for name in "class/art/rain.png", "snow.png":
        Image.effect_noise((60, 60), 90).save(name)
    write("class/list.txt", ["art\\rain.png", "snow", "sun", "🌈"])
    run("spotit --words class/list.txt --icons snow.png --emoji 🐶🚀 -o deck.json")
    assert names() == ["snow (2)", "🐶", "🚀", "rain", "snow", "sun", "🌈"]
    write("class/list.txt", [*SEVEN, "lost.png"])
    assert "line 8" in refused("spotit --words class/list.txt")


def test_small_pictures_get_a_warning_and_photos_stay_grey_in_outline(run):
    Path("art").mkdir()
    for n in range(7):
        blobs = np.random.default_rng(n).integers(0, 200, (5, 5, 3), np.uint8)
        Image.fromarray(blobs).resize((90, 90), Image.Resampling.BICUBIC).save(f"art/{n}.jpg")
    summary = run("spotit --icons art --effort draft --ink outline")
    assert "under 150 dpi" in summary
    assert "7 photos turned grey" in summary


def test_repeated_words_are_named(run):
    write("words.txt", [*SEVEN, "dog"])
    assert "dog (line 2 of words.txt and line 8 of words.txt)" in run(
        "spotit --words words.txt -o deck.json"
    )


def test_markup_in_a_word_stays_text(run):
    hostile = '<b>&"{x}*'
    write("words.txt", [*SEVEN[:6], hostile])
    run("spotit --words words.txt --effort draft --format svg -o cards")
    assert Counter(name for card in svg_symbols("cards") for name in card)[hostile] == 3
    tags = {e.tag for file in Path("cards").iterdir() for e in ElementTree.parse(file).iter()}
    assert not any(tag.endswith("}b") for tag in tags)


def test_arabic_letters_join_and_run_from_the_right():
    assert ndimage.label(ink_of("محمل"))[1] == 1
    # Alef is the tallest letter here, and comes first.
    assert ink_of("اسس")[:10].nonzero()[1].min() > 300
    latin_first = ink_of("o اسس")
    assert latin_first[:10].nonzero()[1].min() > 300


def test_devanagari_puts_the_short_i_before_its_consonant():
    hook = ink_of("कि")[:30].nonzero()[1]
    assert hook.mean() < ink_of("कि").shape[1] / 2


def test_a_character_that_no_font_has_is_named(refused, monkeypatch):
    monkeypatch.setattr(fonts, "_installed", lambda weight, script: [])
    write("words.txt", [*SEVEN[:6], "猫"])
    message = refused("spotit --words words.txt")
    assert all(words in message for words in ("line 7", "U+732B", "--font"))


def test_the_users_font_is_used(tmp_path):
    write(tmp_path / "words.txt", SEVEN)
    light = font_source_sans_pro.font_files_ttf["SourceSansProExtraLight"]
    arts = [
        SpotIt(words=tmp_path / "words.txt", font=font).selection().symbols()[0].art
        for font in (None, light)
    ]
    bold, thin = (dark_pixels(art).mean() for art in arts)
    assert thin < bold / 2


def test_long_phrases_wrap_and_sums_do_not():
    def lines(text):
        return ndimage.label(ink_of(text).any(axis=1))[1]

    assert lines("one man can see seven new cars soon") in (3, 4)
    assert lines("12 × 12") == 1


def test_only_items_that_turn_into_something_else_are_underlined(tmp_path):
    write(tmp_path / "words.txt", ["6", "9", "b", "q", "8", "d", "16"])
    symbols = SpotIt(words=tmp_path / "words.txt").selection().symbols()
    masks = [dark_pixels(symbol.art) for symbol in symbols]
    assert [ndimage.label(mask.any(axis=1))[1] for mask in masks] == [2, 2, 2, 2, 1, 2, 2]


@pytest.mark.parametrize("count", [13, 21, 31, 57, 133])
def test_two_piles_meet_in_exactly_one_pair_and_every_pair_comes_up(run, count):
    write("sums.csv", [f"{n} × 1000,{1000 * n}" for n in range(1, count + 1)])
    run("spotit --pairs sums.csv -o deck.json")
    cards = deck_json("deck.json")["cards"]
    questions = [
        {1000 * int(s.split()[0]) for s in c["symbols"]} for c in cards if c["pile"] == "A"
    ]
    answers = [set(map(int, c["symbols"])) for c in cards if c["pile"] == "B"]
    matches = [left & right for left, right in product(questions, answers)]
    assert {len(match) for match in matches} == {1}
    assert len(set.union(*matches)) == count
    assert abs(len(questions) - len(answers)) == 1
    assert "is sound" in run("check deck.json")


def test_seven_pairs_name_the_one_that_cannot_come_up_and_mark_the_piles(run):
    write("pairs.csv", [f"{word},{word.upper()}!" for word in SEVEN])
    summary = run("spotit --pairs pairs.csv --effort draft --full-deck")
    assert sum(f"{word} = " in summary for word in SEVEN) == 1
    marks = [word for page in texts("out/spotit.pdf") for word in page.split("Spot It")[0].split()]
    assert sorted(marks) == list("AAAABBB")


def test_check_finds_a_card_in_the_wrong_pile(run):
    write("pairs.csv", [f"{word},{word.upper()}!" for word in SEVEN])
    run("spotit --pairs pairs.csv -o deck.json")
    Path("deck.json").write_text(
        Path("deck.json").read_text("utf-8").replace('"A"', '"B"', 1), "utf-8"
    )
    assert "in no pair" in run("check deck.json", code=1)


def test_a_refusal_for_too_few_pairs_names_the_merged_rows(refused):
    write("sums.csv", ["2 × 6,12", "3 × 4,12", *(f"{n} × 1,{n}" for n in range(5))])
    message = refused("spotit --pairs sums.csv")
    assert "there are 6" in message
    assert "12 (2 rows)" in message


@pytest.mark.parametrize("game", ["spotit --symbols 3 --effort draft", "proset", "hamilternion"])
def test_grey_has_no_colour_and_outline_uses_less_ink(run, game):
    darkness = {}
    for ink in "grey", "outline":
        run(f"{game} --ink {ink} -o deck.pdf")
        page = pixels("deck.pdf", page=1, per_mm=3).astype(int)
        assert np.ptp(page, axis=2).max() <= 1
        darkness[ink] = (255 - page).mean()
    assert 0.2 < darkness["outline"] < 0.8 * darkness["grey"]


def test_the_legend_names_every_symbol(run):
    run("spotit --emoji 🐶🍕🚀🇫🇷🧲🦩👍🏽 --legend --effort draft")
    legend = " ".join(texts("out/spotit.pdf")[-1].split())
    assert all(name in legend for name in ("dog", "pizza", "France", "thumbs up"))


def test_a_caption_lies_under_its_picture():
    plain, captioned = (
        SpotIt(symbols=3, captions=captions).selection().symbols()[0].art
        for captions in (False, True)
    )
    rows = dark_pixels(captioned).any(axis=1)
    assert captioned.height / captioned.width > 1.1 * plain.height / plain.width
    assert ndimage.label(rows)[1] == 2
