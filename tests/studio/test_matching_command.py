"""The command that is shown for a table of items writes the very file that is downloaded."""

import io
import zipfile
from pathlib import Path

import pytest

from tests.studio.test_server import design, downloaded, png, upload

WORDS = ["gato", "perro", "casa", "sol", "luna", "pez", "<b>&'\""]


def text(*cells):
    return [{"kind": "text", "text": cell} for cell in cells]


def table(rows, game="spotit", *, piles=False, **values):
    items = [{"id": f"i{n}", "forms": forms} for n, forms in enumerate(rows)]
    return design(game, effort="draft", **values) | {"items": items, "piles": piles}


def photos(client):
    names = [f"pic {n}" for n in range(6, 13)]
    return [
        [{"kind": "file", "token": upload(client, f"{name}.png", png(seed)), "name": name}]
        for seed, name in enumerate(names)
    ]


def command_for(client, run, deck):
    shown = client.post("/api/preview", json={"design": deck, "page": 0}).json
    assert "error" not in shown
    if shown["buildsProject"]:
        project, status = downloaded(client, deck, "project")
        Path(status["file"]).write_bytes(project)
    elif shown["namesFiles"]:
        zipfile.ZipFile(io.BytesIO(downloaded(client, deck, "inputs")[0])).extractall()
    run(shown["command"].removeprefix("deckmaker "))
    (pdf,) = Path("out").glob("*.pdf")
    assert pdf.read_bytes() == downloaded(client, deck, "deck")[0]
    return shown["command"]


@pytest.mark.parametrize(
    ("deck", "source"),
    [
        (table([text(word) for word in WORDS]), "--words words.txt"),
        (table([text(emoji) for emoji in "🐶🍕🚀🌈🎸🐙⚽"]), "--words words.txt"),
        (table([text(f"{n} × 7", f"{n * 7}") for n in range(2, 9)], piles=True), "--pairs"),
        (table([text(word, word * 2) for word in WORDS], "memory"), "--forms"),
    ],
    ids=["words", "emoji", "pairs", "forms"],
)
def test_a_table_that_a_list_can_hold_gets_a_plain_command(client, run, deck, source):
    assert source in command_for(client, run, deck)


def test_photos_in_the_order_of_their_names_are_a_folder(client, run):
    assert "--icons my-pictures" in command_for(client, run, table(photos(client), captions=True))


@pytest.mark.parametrize(
    "arrange",
    [
        lambda rows: rows[::-1],
        lambda rows: [*rows[:6], text("gato")],
        lambda rows: [*rows[:6], [rows[6][0] | {"label": "Uncle Bob"}]],
        lambda rows: [text(f"{n}. {word}") for n, word in enumerate(WORDS, 1)],
    ],
    ids=["reordered", "mixed", "renamed", "numbers that a list would drop"],
)
def test_any_other_table_is_built_from_its_project(client, run, arrange):
    deck = table(arrange(photos(client)), captions=True)
    assert command_for(client, run, deck).startswith("deckmaker build ")
