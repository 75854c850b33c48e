"""A message about some items leads to their tiles."""

import pytest

from tests.studio.records import download, preview, record

PAIRS = ["Hund dog", "Katze cat", "Haus house", "Brot bread", "Milch milk", "Ei egg", "Reis rice"]
SUMS = [f"{n}×7 {n * 7}" for n in range(2, 8)]


def in_piles(game, rows, **values):
    return record(game, [row.split() for row in rows], piles=True, **values)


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
    quick = {"effort": "draft", "edition": 1} if game == "spotit" else {}
    about = preview(client, in_piles(game, rows, **quick))["about"]
    assert [found for text, found in about.items() if words in text] == [tiles]


def test_a_wrong_answer_is_downloaded_only_if_the_user_insists(client):
    project = in_piles("memory", [*SUMS, "8×7 54"])
    with pytest.raises(AssertionError, match=r"the answer is 56\)\.'.*'option': 'force'"):
        download(client, project)
    assert download(client, project, force=True)[0].startswith(b"%PDF")


def test_text_that_has_no_room_is_marked(client):
    project = in_piles("dominoes", [f"Wort {'WORD-' * 59}", *PAIRS], size="60x30mm")
    answer = preview(client, project, 400)
    assert "no room" in answer["error"]
    assert (answer["items"], answer["marks"]) == (["i1"], {"i1": ["faulty"]})
