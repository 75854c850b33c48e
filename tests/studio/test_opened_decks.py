import json
from pathlib import Path

import pytest

from .test_server import design, download, png, preview, run_shown_command, upload


def opened(client, text, status=200):
    response = client.post("/api/decks?name=our deck.json", data=text)
    assert response.status_code == status, response.json
    return response.json


def exported(client, **values):
    return download(client, "deck", {"format": "json"}, **values)[0]


@pytest.mark.parametrize(
    ("values", "recorded"),
    [
        ({"game": "spotit", "symbols": 3, "effort": "draft"}, ["effort"]),
        ({"game": "proset", "dots": 3, "ink": "grey"}, ["ink"]),
        ({"game": "hamilternion", "four_colour": True}, ["four_colour"]),
    ],
)
def test_an_exported_deck_prints_and_plays_as_before(client, values, recorded):
    deck = opened(client, exported(client, **values))
    assert (deck["game"], deck["recorded"]) == (values["game"], recorded)
    assert not {"symbols", "dots"} & {option["name"] for option in deck["options"]}
    given = {"game": deck["game"], "deck": deck["token"]}
    assert preview(client, **given)["sheet"] == preview(client, **values)["sheet"]
    game, path = {"seed": 1, "settings": {"players": 1}}, f"/api/{deck['game']}/play"
    now, before = (client.post(path, json={"design": design(**v), **game}) for v in (given, values))
    assert (now.status_code, now.json) == (200, before.json)


def test_the_build_command_writes_the_download(client, run, typed_deck):
    values = {"deck": opened(client, typed_deck)["token"], "ink": "colour", "icons": "default"}
    shown = preview(client, **values)
    assert shown["command"].startswith("deckmaker build 'our deck.json' ")
    assert any("of the default set" in note for note in shown["notes"])
    assert download(client, "deck", {}, **values)[0] == run_shown_command(client, run, **values)


def test_a_typed_deck_is_explored_but_has_no_worksheets(client, typed_deck):
    token = opened(client, typed_deck)["token"]
    shown = preview(client, deck=token)
    assert any("Printed as words" in note and "“Photos”" in note for note in shown["notes"])
    assert not shown["suitsLessons"]
    assert download(client, "rules", {}, deck=token)[0].startswith(b"%PDF")
    asked = {"design": design(deck=token), "numbers": [10, 20]}
    assert client.post("/api/spotit/match", json=asked).json["symbols"] == ["dog", "dog"]


def test_a_renumbered_deck_is_not_played(client):
    deck = json.loads(exported(client, game="proset", dots=3))
    deck["cards"][0]["number"], deck["cards"][2]["number"] = 3, 1
    given = design("proset", opened(client, json.dumps(deck))["token"])
    assert "not explored" in client.post("/api/proset/parity", json={"design": given}).json["error"]


def test_pictures_come_from_uploads_and_never_from_this_computer(client, tmp_path, typed_deck):
    (picture := tmp_path / "cat.png").write_bytes(png(0))
    items = [{"forms": [{"name": "cat", "kind": "file", "file": str(picture)}]}]
    token = opened(client, json.dumps(json.loads(typed_deck) | {"items": items}))["token"]
    assert preview(client, 400, deck=token)["option"] == "icons"
    shown = preview(client, deck=token, icons=[upload(client, "cat.png", png(1))])
    assert "From the sources given: 1 picture file." in shown["notes"]


def test_a_broken_deck_is_refused_with_the_checks_message(client, refused, typed_deck):
    Path("our deck.json").write_text(broken := typed_deck.replace('"sun", "cat"', '"sun", "fox"'))
    error = opened(client, broken, 400)["error"]
    assert error.startswith("our deck.json is broken")
    assert error in refused("build 'our deck.json'")
    assert "not valid JSON" in opened(client, "{", 400)["error"]
