"""A message about some items leads to their tiles."""

import pytest

PAIRS = ["Hund dog", "Katze cat", "Haus house", "Brot bread", "Milch milk", "Ei egg", "Reis rice"]
SUMS = [f"{n}×7 {n * 7}" for n in range(2, 8)]


def preview(client, game, rows, **values):
    items = [
        {"id": f"i{n}", "forms": [{"kind": "text", "text": text} for text in row.split()]}
        for n, row in enumerate(rows, 1)
    ]
    values["effort"] = "draft"
    design = {"game": game, "values": values, "items": items, "piles": True}
    return client.post("/api/preview", json={"design": design}).json


@pytest.mark.parametrize(
    ("game", "rows", "words", "tiles"),
    [
        ("spotit", PAIRS, "Haus = house never will", ["i3"]),
        ("spotit", [*SUMS, "8×7 54"], "Check the arithmetic", ["i7"]),
        ("spotit", [*SUMS, "8×7 56", "3×14 42"], "Merged 2 rows", ["i5", "i8"]),
        ("memory", [*PAIRS[:2], "Haus house home"], "and so not home", ["i3"]),
    ],
)
def test_a_remark_leads_to_its_tiles(client, game, rows, words, tiles):
    about = preview(client, game, rows)["about"]
    assert [found for text, found in about.items() if words in text] == [tiles]


def test_text_that_has_no_room_is_marked(client):
    answer = preview(client, "dominoes", [f"Wort {'WORD-' * 59}", *PAIRS], size="60x30mm")
    assert "no room" in answer["error"]
    assert (answer["items"], answer["marks"]) == (["i1"], {"i1": ["faulty"]})
