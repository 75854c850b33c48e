import io
import json
from pathlib import Path

import pytest
from pypdf import PdfReader

from .records import ask, checked_command, download, png, preview, record, upload


def opened(client, text, status=200):
    response = client.post("/api/decks?name=our deck.json", data=text)
    assert response.status_code == status, response.json
    return response.json


def exported(client, project):
    return download(client, project, format="json")[0]


@pytest.mark.parametrize(
    ("project", "recorded"),
    [
        (record(symbols=3, effort="draft"), {"symbols": 3, "effort": "draft"}),
        (record("proset", dots=3, ink="grey"), {"dots": 3, "ink": "grey"}),
        (record("hamilternion", four_colour=True), {"four_colour": True}),
    ],
)
def test_an_exported_deck_prints_and_plays_as_before(client, project, recorded):
    given = opened(client, exported(client, project))
    assert (given["game"], given["options"]) == (project["game"], recorded)
    assert given["deal"]["from_file"] == "our deck.json"
    assert preview(client, given)["sheet"] == preview(client, project)["sheet"]
    route, game = f"{given['game']}/play", {"seed": 1, "settings": {"players": 1}}
    assert ask(client, route, given, **game) == ask(client, route, project, **game)


def test_the_build_command_writes_the_download(client, run, typed_deck):
    rows = [{"kind": "set", "set": "default", "name": name} for name in ("cat", "dog", "sun")]
    project = opened(client, typed_deck) | {"items": record(rows=rows)["items"]}
    project["options"]["ink"] = "colour"
    assert not any("Printed as words" in note for note in preview(client, project)["notes"])
    assert checked_command(client, run, project) == "deckmaker build spotit.deck"


def test_a_download_leaves_a_given_deal_as_it_is(client, typed_deck):
    assert download(client, opened(client, typed_deck))[1]["cards"].keys() == {"layouts"}


def test_a_typed_deck_is_explored_but_has_no_worksheets(client, typed_deck):
    shown = preview(client, given := opened(client, typed_deck))
    assert any("Printed as words" in note and "“Photos”" in note for note in shown["notes"])
    assert not shown["suitsLessons"]
    assert download(client, given, "rules")[0].startswith(b"%PDF")
    assert ask(client, "spotit/match", given, numbers=[10, 20])["symbols"] == ["dog", "dog"]


def test_a_renumbered_deck_is_not_played(client):
    deck = json.loads(exported(client, record("proset", dots=3)))
    deck["cards"][0]["number"], deck["cards"][2]["number"] = 3, 1
    given = opened(client, json.dumps(deck))
    assert "not explored" in ask(client, "proset/parity", given, 400)["error"]


def test_pictures_come_from_uploads_and_never_from_this_computer(client, tmp_path, typed_deck):
    (picture := tmp_path / "cat.png").write_bytes(png(0))
    items = [{"forms": [{"name": "cat", "kind": "file", "file": str(picture)}]}]
    given = opened(client, json.dumps(json.loads(typed_deck) | {"items": items}))
    assert preview(client, given, 400)["option"] == "icons"
    given["items"] = record(rows=[upload(client, "cat.png", png(1))])["items"]
    assert len(PdfReader(io.BytesIO(download(client, given)[0])).pages[0].images) == 1


def test_a_broken_deck_is_refused_with_the_checks_message(client, refused, typed_deck):
    Path("our deck.json").write_text(broken := typed_deck.replace('"sun", "cat"', '"sun", "fox"'))
    error = opened(client, broken, 400)["error"]
    assert error.startswith("our deck.json is broken")
    assert error in refused("build 'our deck.json'")
    assert "not valid JSON" in opened(client, "{", 400)["error"]
