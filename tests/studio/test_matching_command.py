"""The command that is shown for a table of items writes the very file that is downloaded."""

import pytest

from tests.studio.records import WORDS, checked_command, download, png, record, upload


def table(rows, **values):
    return record(rows=rows, effort="draft", **values)


def photos(client):
    return [upload(client, f"pic {n}.png", png(n)) for n in range(6, 13)]


@pytest.mark.parametrize(
    ("project", "source"),
    [
        (table(WORDS), "--words words.txt"),
        (table("🐶🍕🚀🌈🎸🐙⚽"), "--words words.txt"),
        (table([[f"{n} × 7", f"{n * 7}"] for n in range(2, 9)], piles=True), "--pairs"),
        (record("memory", [[word, word * 2] for word in WORDS]), "--forms"),
    ],
    ids=["words", "emoji", "pairs", "forms"],
)
def test_a_table_that_a_list_can_hold_gets_a_plain_command(client, run, project, source):
    assert source in checked_command(client, run, project)


def test_a_theme_is_named(client, run):
    names = client.get("/api/themes/food").json["names"]
    rows = [{"kind": "set", "set": "food", "name": name} for name in names]
    assert "--icons food" in checked_command(client, run, table(rows, symbols=3))


def test_photos_in_the_order_of_their_names_are_a_folder(client, run):
    project = table(photos(client), captions=True)
    assert "--icons my-pictures" in checked_command(client, run, project)


def test_the_command_stays_plain_after_a_download(client, run):
    project = table(WORDS)
    project |= download(client, project)[1]["cards"]
    assert "--words words.txt" in checked_command(client, run, project)


@pytest.mark.parametrize(
    "arrange",
    [
        lambda rows: rows[::-1],
        lambda rows: [*rows[:6], "gato"],
        lambda rows: [*rows[:6], rows[6] | {"label": "Uncle Bob"}],
        lambda rows: [f"{n}. {word}" for n, word in enumerate(WORDS, 1)],
    ],
    ids=["reordered", "mixed", "renamed", "numbers that a list would drop"],
)
def test_any_other_table_is_built_from_its_project(client, run, arrange):
    project = table(arrange(photos(client)), captions=True)
    assert checked_command(client, run, project).startswith("deckmaker build ")
