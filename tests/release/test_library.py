"""The studio's library of release 03f7885 must open whole, and print the cards that it did then."""

import json
import shutil

import pytest

from deckmaker.games import GAMES
from deckmaker.options import declared_options
from deckmaker.project import Project
from deckmaker.project.record import RecordReader
from tests.release.recorded import plain, recorded
from tests.release.test_stored import STORED, assert_same_cards, assert_same_pages
from tests.studio.records import ask, download, new_client, preview

FIXED = [
    *("ProSet tab", "Court photos", "Custom cards", "Font and back", "Imported as is"),
    *("Imported and edited", "Imported courts", "Imported custom"),
]
PACKED_AFRESH = ["Edited photos", "Nine words", "Maths piles", "Illustrated words", "Opened JSON"]
SAVED = {
    deck["name"]: (path.stem, deck)
    for path in STORED.glob("library/decks/*.json")
    for deck in [json.loads(path.read_text(encoding="utf-8"))["deck"]]
}
DEFAULTS = recorded("stored/defaults")


@pytest.fixture
def client(tmp_path):
    shutil.copytree(STORED / "library", tmp_path / "library", copy_function=shutil.copy)
    return new_client(tmp_path / "studio", tmp_path / "library")


def opened(client, name):
    return client.get(f"/api/library/{SAVED[name][0]}").json["deck"]


def assert_prints_as_recorded(client, project, name, folder, *, is_fixed):
    record = f"library/{name.lower().replace(' ', '-')}"
    (cards := folder / "deck.json").write_bytes(download(client, project, format="json")[0])
    assert_same_cards(cards, record)
    pdf, _ = download(client, project)
    if is_fixed:
        assert_same_pages(pdf, record)


def test_every_deck_is_listed(client):
    listed = client.get("/api/library").json["decks"]
    assert sorted(deck["name"] for deck in listed) == sorted([*FIXED, *PACKED_AFRESH, "Unfinished"])


@pytest.mark.parametrize("name", [*FIXED, *PACKED_AFRESH])
def test_a_deck_opens_whole_and_prints_the_same_cards(client, tmp_path, name):
    project, (_, then) = opened(client, name), SAVED[name]
    assert [(i["id"], len(i["forms"]), i.get("left_out", False)) for i in project["items"]] == [
        (i["id"], len(i["forms"]), i.get("leftOut", False)) for i in then["items"]
    ]
    assert not any("dealt again" in text for text in preview(client, project)["warnings"])
    assert_prints_as_recorded(client, project, name, tmp_path, is_fixed=name in FIXED)


def test_a_game_that_was_not_chosen_keeps_its_options(client, tmp_path):
    project = opened(client, "ProSet tab")
    project |= project["other_games"].pop("spotit") | {"game": "spotit"}
    assert (project["options"]["gap"], project["options"]["shape"]) == ("4mm", "square")
    assert_prints_as_recorded(client, project, "ProSet tab as spotit", tmp_path, is_fixed=False)


def test_edited_cards_stay_as_they_were_left(client):
    project, (_, then) = opened(client, "Edited photos"), SAVED["Edited photos"]
    assert then["edits"].keys() == {"1", "2"}
    for number, edit in then["edits"].items():
        now = ask(client, "editor/layout", project, number=int(number))
        assert (now["state"], now["layout"]) == ("edited", edit)


def test_unfinished_work_opens_as_it_was_typed(client):
    project = opened(client, "Unfinished")
    assert [item["forms"][0]["name"] for item in project["items"]] == ["sun", "", "tree"]
    assert project["options"]["size"] == "huge"
    assert preview(client, project, 400)["option"] == "size"


def test_a_deleted_deck_is_brought_back_with_its_pictures(client):
    (path,) = STORED.glob("library/deleted/*.json")
    client.post(f"/api/library/{path.stem}/restore")
    project = client.get(f"/api/library/{path.stem}").json["deck"]
    assert "6 cards" in preview(client, project)["summary"]


def assert_has_that_releases_defaults(project):
    """If this fails for a changed default, write the old one out in both migrations."""
    for options in project.game, project.printing:
        declared = {option.name: option for option in declared_options(type(options))}
        for name, then in DEFAULTS[type(options).__name__].items():
            now = getattr(options, name)
            assert plain(now) == then or declared[name].reads_as(then, now), name


GAMES_THEN = [name for name, kind in GAMES.items() if kind.__name__ in DEFAULTS]


@pytest.mark.parametrize("game", GAMES_THEN)
def test_what_a_project_left_unset_keeps_its_value(tmp_path, game):
    (tmp_path / "deck.toml").write_text(f'format = 1\ngame = "{game}"\n')
    assert_has_that_releases_defaults(Project.load(tmp_path))


@pytest.mark.parametrize("game", GAMES_THEN)
@pytest.mark.parametrize("is_chosen", [True, False], ids=["chosen", "visited"])
def test_what_a_library_deck_left_unset_keeps_its_value(client, tmp_path, game, is_chosen):
    other = "memory" if game == "proset" else "proset"
    deck = {"name": "", "game": game if is_chosen else other, "shared": {}, "own": {game: {}}}
    stored = {"format": 1, "revision": "1", "deck": deck | {"items": []}}
    (tmp_path / "library/decks/bare.json").write_text(json.dumps(stored))
    record = client.get("/api/library/bare").json["deck"]
    if not is_chosen:
        record |= record["other_games"].pop(game) | {"game": game}
    assert_has_that_releases_defaults(RecordReader(record, find=None).project())


NINE_WORDS = [f"w{n}" for n in range(9)]


def names_on_cards(project):
    return {name for card in project.game.deal().cards for name in card.symbols}


@pytest.mark.parametrize(("options", "used"), [("", 7), ("[options]\nuse_all = true", 9)])
def test_an_unfinished_project_uses_the_items_that_it_did(tmp_path, options, used):
    items = "".join(f'[[items]]\nforms = [{{name = "{w}", kind = "word"}}]\n' for w in NINE_WORDS)
    (folder := tmp_path / "old").mkdir()
    (folder / "deck.toml").write_text(f'format = 1\ngame = "spotit"\n{items}{options}')
    assert names_on_cards(Project.load(folder)) == set(NINE_WORDS[:used])


@pytest.mark.parametrize(("own", "used"), [({}, 7), ({"use_all": True}, 9)])
def test_a_library_deck_uses_the_items_that_it_did(client, tmp_path, own, used):
    items = [{"id": word, "forms": [{"kind": "text", "text": word}]} for word in NINE_WORDS]
    deck = {"name": "", "game": "spotit", "shared": {}, "own": {"spotit": own}, "items": items}
    stored = {"format": 1, "revision": "1", "deck": deck}
    (tmp_path / "library/decks/nine.json").write_text(json.dumps(stored))
    record = client.get("/api/library/nine").json["deck"]
    assert names_on_cards(RecordReader(record, find=None).project()) == set(NINE_WORDS[:used])
