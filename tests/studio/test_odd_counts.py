"""What the studio deals from a number of items that makes no full deck, and what it offers."""

import json

import pytest

from deckmaker.items.icon_sets import icon_set
from tests.studio.records import ask, download, preview, record


def words(count):
    return [f"w{n}" for n in range(count)]


def theme(name):
    return [{"kind": "set", "set": name, "name": item.id} for item in icon_set(name).items]


def dealt(client, rows, **options):
    return json.loads(download(client, record(rows=rows, **options), format="json")[0])["points"]


def ways(client, rows, **options):
    return ask(client, "capacity", record(rows=rows, **options))["ways"]


def test_all_items_are_used_until_another_way_is_chosen(client):
    offered = ways(client, words(8))
    assert [(way["label"], way["isChosen"]) for way in offered] == [
        ("Use them all", True),
        ("Fill up with pictures", False),
        ("Leave some out", False),
    ]
    assert not any(offered[0]["values"].values())
    for way, count in zip(offered, (8, 13, 7), strict=True):
        options = {name: value for name, value in way["values"].items() if value}
        assert len(dealt(client, words(8), **options)) == count
        chosen = [w["label"] for w in ways(client, words(8), **options) if w["isChosen"]]
        assert chosen == [way["label"]]


def test_a_full_decks_count_leaves_nothing_to_choose(client):
    assert ways(client, words(13)) == []


def test_too_many_items_are_refused_until_some_are_left_out(client):
    error = preview(client, record(rows=words(140)), 400)["error"]
    assert "Take 7 away, or use “Leave some out” for the first 133." in error
    (way,) = ways(client, words(140))
    assert way["values"]["full_deck"] and not way["isChosen"]


@pytest.mark.parametrize(("names", "count"), [(["default"], 133), (["animals", "shapes"], 73)])
def test_whole_themes_make_a_full_deck(client, names, count):
    rows = [form for name in names for form in theme(name)]
    assert dealt(client, rows) == [form["name"] for form in rows[:count]]


def test_a_whole_theme_makes_room_for_items_added_after_it(client):
    animals = theme("animals")
    names = [form["name"] for form in animals]
    assert dealt(client, [*animals, *words(3)]) == [*words(3), *names[:54]]
    assert dealt(client, animals[:20]) == names[:20]
