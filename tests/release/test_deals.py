"""A lost card must be reprintable, and a saved deck readable, by any later release."""

import hashlib
import json
from pathlib import Path

import pytest

import deckmaker as d

from .recorded import HERE, assert_holds, plain, recorded

FILES = recorded("files")
UNCHANGED = [
    then
    for then in recorded("deals")
    if then["game"] == "SpotIt"
    and (
        then["options"].keys() & {"symbols", "order", "cards", "fill"}
        or then["options"].get("icons", "pictures") != "pictures"
    )
]


def summary(deck):
    cards = [[card.number, card.pile, card.symbols] for card in deck.cards]
    digest = hashlib.sha256(json.dumps(cards).encode()).hexdigest()[:12]
    return {"cards": len(cards), "digest": digest, "last": plain(cards[-1])}


@pytest.mark.parametrize("then", recorded("deals"), ids=lambda t: f"{t['game']} {t['options']}")
def test_the_deal_is_unchanged(own_files, then):
    upgrade = {"full_deck": True} if then["game"] == "SpotIt" else {}  # As CHANGELOG.md says.
    assert summary(getattr(d, then["game"])(**then["options"], **upgrade).deal()) == then["deal"]


@pytest.mark.parametrize("then", UNCHANGED, ids=lambda then: str(then["options"]))
def test_built_in_sets_and_chosen_sizes_need_no_upgrade(own_files, then):
    assert summary(d.SpotIt(**then["options"]).deal()) == then["deal"]


@pytest.mark.parametrize("line", FILES)
def test_json_keeps_every_key_and_value(command_line, own_files, line):
    upgrade = "--full-deck" if line.startswith("spotit") else ""
    assert command_line(f"{line} {upgrade} -o deck.json") == 0
    assert_holds(json.loads(Path("deck.json").read_bytes()), recorded(f"decks/{FILES[line]}"))


@pytest.mark.parametrize("name", FILES.values())
def test_the_releases_files_open_whole(command_line, name):
    path, then = HERE / "decks" / f"{name}.json", recorded(f"decks/{name}")
    deck = d.read_deck(path)
    assert d.check(deck).ok
    assert command_line(f"check '{path}'") == 0
    assert_holds(json.loads(deck.to_json()), then)
    assert deck.game == then["game"]
    assert set(deck.details) >= set(then) - {"format", "game", "cards"}
