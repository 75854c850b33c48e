import re
from pathlib import Path

import pytest

import deckmaker.studio
from deckmaker.games import GAMES

from .records import WORDS, ask, download, preview, record

SOURCES = (".py", ".js", ".css", ".html")


def test_no_shared_file_names_a_game():
    folder = Path(deckmaker.studio.__file__).parent
    words = {word for game in GAMES.values() for word in (game.name, game.label)} - {"cards"}
    names = re.compile("|".join(words), re.I)
    files = [
        f.relative_to(folder) for f in folder.rglob("*") if f.is_file() and f.suffix in SOURCES
    ]
    naming = [file for file in files if names.search((folder / file).read_text("utf-8"))]
    assert naming
    # What an earlier release stored is tied to the games that it had.
    assert [file for file in naming if "games" not in file.parts] == [Path("library/migration.py")]


def test_a_game_without_views_is_made_from_the_users_items(client, toy_game):
    game = client.get("/api/schema").json["games"][-1]
    abilities = [game[key] for key in ("name", "takesItems", "hasRules", "hasLessons", "views")]
    assert abilities == ["flash", True, False, False, []]
    project = record("flash", ["sol", "luna", "mar"])
    assert ask(client, "capacity", project)["line"] == "3 items make 3 cards."
    assert preview(client, project)["command"] == "deckmaker flash words.txt"
    assert b'["luna"]' in download(client, project, format="json")[0]


def test_a_refusal_carries_its_options_and_calls_them_as_the_form_does(client):
    answer = preview(client, record(order="6"), 400)
    assert (answer["option"], answer["options"]) == ("order", ["order", "symbols"])
    assert "“Symbols on each card: 7” makes" in answer["error"]


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        (["sol", "mar", "sol"], "sol (item 1 and item 3)"),
        (["a", "--fill", "words.txt", "--fill"], "--fill (item 2 and item 4)"),
    ],
)
def test_a_refusal_quotes_items_as_typed(client, rows, said):
    assert said in preview(client, record(rows=rows), 400)["error"]


def test_a_typed_list_is_never_called_a_file(client):
    def read(text, kind):
        return client.post("/api/rows", json={"text": text, "kind": kind}).json

    problem = read("a\nb\nc", "pairs")["problem"]
    assert "Your list: it has one column, and pairs need two. Use “Single items”" in problem
    numbered = "\n".join(f"{n}. {word}" for n, word in enumerate(WORDS, 1))
    assert any(note.startswith("Your list: ") for note in read(numbered, "words")["notes"])


def test_a_failed_download_keeps_its_option(client):
    token = ask(client, "downloads", record("proset", only="99"), what="deck")["token"]
    address = f"/api/downloads/{token}"
    while (status := client.get(address)).status_code == 200:
        assert not status.json["file"]
    assert (status.json["option"], status.json["error"][:7]) == ("only", "“Only”:")


def test_a_row_of_forms_that_was_not_split_is_named(client):
    rows = [f"a{n}\tb{n}" for n in range(6)] + ["1/2, 0,5, 50 %"]
    read = client.post("/api/rows", json={"text": "\n".join(rows), "kind": "forms"}).json
    assert any("a single form on line 7" in note for note in read["notes"])
