"""The folder of saved decks, and the routes that reach it."""

import io
import json
import os
import re
import shutil
from itertools import product
from pathlib import Path

import pytest
from PIL import Image

from deckmaker.project.migration import FORMAT
from tests.studio.records import WORDS, ask, download, new_client, preview, record, upload

EMPTY = record() | {"format": FORMAT, "name": "Pets"}


@pytest.fixture
def library(tmp_path):
    return tmp_path / "library"


@pytest.fixture
def start(tmp_path_factory, library):
    return lambda: new_client(tmp_path_factory.mktemp("studio"), library)


def save(client, deck_id, deck):
    answer = client.post(f"/api/library/{deck_id}", json={"deck": deck, "revision": "1"})
    return answer.json["id"]


def save_a_photo(client, deck_id):
    Image.new("RGB", (60, 60), "red").save(png := io.BytesIO(), "png")
    photo = upload(client, "cat.png", png.getvalue())
    save(client, deck_id, record(rows=[photo]))
    token = photo["file"].partition("/")[0]
    assert client.get(f"/api/pictures/{token}.png").status_code == 200
    return token


def age(library):
    for path in library.rglob("*"):
        os.utime(path, (0, 0))


def test_only_the_page_is_reached_without_the_secret(start):
    owner = start()
    token = save_a_photo(owner, "pets")
    app, stranger = owner.application, owner.application.test_client()
    values = {"deck_id": "pets", "token": token, "name": "main.js", "style": "regular"}
    values["last"] = "preview"
    reached = set()
    for rule in app.url_map.iter_rules():
        path = re.sub(r"<(?:[^:>]+:)?(\w+)>", lambda name: values.get(name[1], "1"), rule.rule)
        for method, query in product(rule.methods, ["", "?token=wrong"]):
            with stranger.open(path + query, method=method) as response:
                if response.status_code != 403:
                    reached.add(rule.rule)
    assert reached == {"/", "/studio/<path:name>", "/fonts/<style>.ttf"}
    assert start().get(f"/api/pictures/{token}.png").status_code == 200


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ('{"format": 1, "revision": "1", "de', "damaged"),
        ("", "damaged"),
        (json.dumps({"format": FORMAT}), "damaged"),
        (json.dumps({"format": FORMAT + 1}), "A newer deckmaker"),
        (json.dumps(EMPTY | {"revision": "1", "game": "go"}), "A newer"),
    ],
)
def test_an_unreadable_deck_is_named_and_keeps_its_file_and_photos(
    start, library, content, problem
):
    token = save_a_photo(start(), "pets")
    (file := library / "decks/pets.json").write_text(content)
    age(library)
    client = start()
    assert problem in client.get("/api/library").json["decks"][0]["problem"]
    assert save(client, "pets", EMPTY) != "pets"
    assert file.read_text() == content
    assert (library / "files" / token / "cat.png").exists()


def test_a_deleted_decks_photos_go_after_a_week_unless_another_deck_has_them(start, library):
    client = start()
    _, shared = save_a_photo(client, "gone"), save_a_photo(client, "copied")
    client.post("/api/library/copied/duplicate", json={"name": "Copy"})
    for deck_id in "gone", "copied":
        client.post(f"/api/library/{deck_id}/delete")
    start()
    assert len(list(library.glob("files/*/cat.png"))) == 2
    age(library)
    start()
    assert [path.name for path in library.glob("files/*")] == [shared]
    assert [path.name[:32] for path in library.glob("cache/*")] == [shared]


def test_a_save_that_fails_half_way_leaves_the_last_one(start, monkeypatch):
    def disk_is_full(_):
        raise OSError(28, "No space left on device")

    save(client := start(), "pets", EMPTY)
    monkeypatch.setattr(os, "fsync", disk_is_full)
    later = {"deck": EMPTY | {"name": "Later"}, "revision": "2", "follows": ["1"]}
    assert "No space left" in client.post("/api/library/pets", json=later).json["error"]
    assert client.get("/api/library/pets").json["deck"] == EMPTY


def test_a_kept_thumbnail_is_not_shown_for_another_treatment(start):
    token = save_a_photo(start(), "pets")
    for query, is_red in ("", True), ("?ink=grey", False), ("", True):
        image = Image.open(io.BytesIO(start().get(f"/api/pictures/{token}.png{query}").data))
        red, green, _ = image.convert("RGB").getpixel((80, 80))
        assert (red > green + 100) == is_red


def test_a_library_of_format_1_opens_and_prints(start, library):
    """Every release must pass this with the folder as it is."""
    shutil.copytree(Path(__file__).with_name("library_format_1"), library)
    client = start()
    (listed,) = client.get("/api/library").json["decks"]
    assert (listed["name"], listed["count"]) == ("Garden", 8)
    deck = client.get(f"/api/library/{listed['id']}").json["deck"]
    cards = ask(client, "deck", deck)["cards"]
    names = {name for card in cards for name in card["symbols"]}
    assert names == {"pond", "bee", "rose", "spade", "hedge", "🐌", "🌻"}
    summary = preview(client, deck)["summary"]
    assert "7 cards" in summary
    assert "letter" in summary.lower()


def test_a_deck_keeps_the_deal_and_layouts_that_were_downloaded(start, library):
    client, project = start(), record(rows=WORDS, effort="draft")
    pdf, status = download(client, project)
    save(client, "pets", project | status["cards"])

    stored = json.loads((library / "decks/pets.json").read_text(encoding="utf-8"))
    printed = json.loads(download(client, project, format="json")[0])["cards"]
    assert stored["deal"]["cards"] == printed
    places = {each["card"]: {p["symbol"] for p in each["places"]} for each in stored["layouts"]}
    assert places == {card["number"]: set(card["symbols"]) for card in printed}

    deck = (client := start()).get("/api/library/pets").json["deck"]
    assert download(client, deck)[0] == pdf
    deck["layouts"][0]["places"][0]["size"] /= 2
    assert download(client, deck)[0] != pdf
