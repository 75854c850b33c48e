import re
from pathlib import Path

import pytest

import deckmaker.studio
from deckmaker.games import GAMES

from .test_server import WORDS, design, download, preview


def test_no_shared_file_names_a_game():
    folder = Path(deckmaker.studio.__file__).parent
    words = {word for game in GAMES.values() for word in (game.name, game.label)} - {"cards"}
    names = re.compile("|".join(words), re.I)
    files = [f.relative_to(folder) for f in folder.rglob("*") if f.is_file() and f.suffix != ".pyc"]
    naming = [file for file in files if names.search((folder / file).read_text("utf-8"))]
    assert naming
    assert [file for file in naming if "games" not in file.parts] == []


def test_a_game_without_views_is_made_from_the_users_items(client, toy_game):
    game = client.get("/api/schema").json["games"][-1]
    abilities = [game[key] for key in ("name", "takesItems", "hasRules", "hasLessons", "views")]
    assert abilities == ["flash", True, False, False, []]
    values = {"game": "flash", "words": "sol\nluna\nmar"}
    assert (
        client.post("/api/capacity", json={"design": design(**values)}).json["line"] == "3 words."
    )
    assert preview(client, **values)["command"] == "deckmaker flash --words words.txt"
    assert b'["luna"]' in download(client, "deck", {"format": "json"}, **values)[0]


def test_a_refusal_carries_its_options_and_calls_them_as_the_form_does(client):
    answer = preview(client, 400, order="6")
    assert (answer["option"], answer["options"]) == ("order", ["order", "symbols"])
    assert "“Symbols on each card: 7” makes" in answer["error"]


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ({"pairs": "a\nb\nc"}, "“Pairs” has one column, and pairs need two. Use “Words”"),
        ({"words": f"{WORDS}\nsol"}, "sol (line 4 and line 8)"),
        ({"words": "a\n--fill\nwords.txt\n--fill"}, "--fill (line 2 and line 4)"),
    ],
)
def test_a_typed_list_is_no_file_and_its_text_stays_as_typed(client, values, said):
    assert said in preview(client, 400, **values)["error"]


def test_notes_call_a_typed_list_by_its_label(client):
    numbered = "\n".join(f"{n}. {word}" for n, word in enumerate(WORDS.split(), 1))
    values = {"words": numbered, "effort": "draft"}
    _, status = download(client, "deck", {"format": "json"}, **values)
    for notes in preview(client, **values)["notes"], status["notes"]:
        assert any(note.startswith("“Words”: ") for note in notes), notes


def test_a_failed_download_keeps_its_option(client):
    request = {"design": design("proset", only="99"), "what": "deck", "choices": {}}
    address = f"/api/downloads/{client.post('/api/downloads', json=request).json['token']}"
    while (status := client.get(address)).status_code == 200:
        assert not status.json["file"]
    assert (status.json["option"], status.json["error"][:7]) == ("only", "“Only”:")


def test_typed_forms_join_those_from_a_spreadsheet(client):
    rows = [f"a{n}\tb{n}" for n in range(6)] + ["1/2, 0,5, 50 %"]
    asked = {"design": {"game": "spotit", "values": {"forms": "\n".join(rows)}}}
    cards = client.post("/api/deck", json=asked).json["cards"]
    assert {name for card in cards for name in card["symbols"]} > {"1/2", "0,5", "50 %"}
