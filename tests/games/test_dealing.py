import hashlib
import json
from collections import Counter
from functools import reduce
from itertools import combinations
from operator import xor
from pathlib import Path

import pytest

from deckmaker import Deck, Hamilternion, ProSet, SpotIt, check, read_deck
from tests.reading import deck_json

CARDS = {3: 7, 4: 13, 5: 21, 6: 31, 7: 31, 8: 57, 9: 73, 10: 91, 11: 91, 12: 133}


@pytest.mark.parametrize("symbols", CARDS)
def test_every_size_is_playable(run, symbols):
    summary = run(f"spotit --symbols {symbols} -o deck.json")
    deck = deck_json("deck.json")
    cards = [set(card["symbols"]) for card in deck["cards"]]
    assert (deck["format"], deck["game"]) == (1, "spotit")
    assert [len(card) for card in cards] == [symbols] * CARDS[symbols]
    assert {len(a & b) for a, b in combinations(cards, 2)} == {1}
    assert "Checked" in summary
    assert ("decoy" in summary) == bool(deck["decoys"]) == (symbols in (7, 11))


def test_card_j_plus_one_is_d_plus_j(run):
    run("spotit --order 4 --cards 9 -o deck.json")
    deck = deck_json("deck.json")
    assert len(deck["cards"]) == 9
    for card in deck["cards"]:
        points = [(d + card["number"] - 1) % 21 for d in (0, 1, 4, 14, 16)]
        assert card["symbols"] == [deck["points"][point] for point in points]


def test_the_shop_deck_is_the_first_55_cards():
    assert SpotIt(cards=55).deal().cards == SpotIt().deal().cards[:55]


def test_each_symbol_takes_each_size_once_and_decoys_take_all_sizes():
    ranks = Counter((s, n) for card in SpotIt().deal().cards for n, s in enumerate(card.symbols))
    assert (len(ranks), set(ranks.values())) == (57 * 8, {1})
    deck = SpotIt(symbols=7).deal()
    decoys = deck.details["decoys"]
    decoy_ranks = Counter(n for c in deck.cards for n, s in enumerate(c.symbols) if s in decoys)
    assert sorted(decoy_ranks.values()) == [4, 4, 4, 4, 5, 5, 5]


def digest(games):
    """A lost card must be reprintable by any later release, so these digests never change."""
    deals = [[(card.number, card.symbols) for card in game.deal().cards] for game in games]
    return hashlib.sha256(json.dumps(deals).encode()).hexdigest()[:16]


def test_themed_and_pairs_decks_keep_their_deal(tmp_path):
    themes = ["animals", "food", "holidays", "home-and-school", "nature", "numbers"]
    games = [SpotIt(icons=name, symbols=8) for name in [*themes, themes]]
    games += [SpotIt(icons=name, symbols=6) for name in ("letters", "shapes", "transport")]
    (tmp_path / "pairs.csv").write_text("".join(f"{n},-{n}\n" for n in range(1, 58)))
    games += [SpotIt(pairs=tmp_path / "pairs.csv", symbols=n) for n in (3, 4, 5, 6, 8)]
    assert digest(games) == "ad2218fb9beb4096"


@pytest.mark.parametrize(
    "file", sorted(Path(__file__).parents[1].glob("decks/*.json")), ids=lambda f: f.name
)
def test_stored_decks_open_whole(file):
    deck = read_deck(file)
    assert check(deck).ok
    assert json.loads(deck.to_json()) == deck_json(file)


def test_printed_decks_keep_their_deal():
    games = [SpotIt(symbols=n) for n in CARDS] + [SpotIt(cards=n) for n in (10, 30, 40)]
    games += [ProSet(dots=7), Hamilternion()]
    assert digest(games) == "780baaa7c2615320"


@pytest.mark.parametrize("dots", range(3, 8))
def test_proset_holds_every_nonzero_vector(dots):
    cards = {frozenset(card.symbols) for card in ProSet(dots=dots).deal().cards}
    assert len(cards) == 2**dots - 1
    assert len(frozenset.union(*cards)) == dots
    assert reduce(xor, cards) == frozenset()


@pytest.mark.parametrize("game", [SpotIt(symbols=4, seed=3), ProSet(), Hamilternion(values="add")])
def test_json_round_trip_keeps_the_deck_and_its_options(game):
    deck = Deck.from_json(game.deal().to_json())
    assert deck == game.deal()
    assert type(game)(**deck.details["options"]) == game


def damaged(run, game, damage):
    run(f"{game} -o deck.json")
    assert "is sound" in run("check deck.json")
    deck = deck_json("deck.json")
    damage(deck["cards"])
    Path("deck.json").write_text(json.dumps(deck))
    return run("check deck.json", code=1)


def test_check_names_spotit_cards_that_do_not_match(run):
    report = damaged(run, "spotit --symbols 3", lambda cards: cards[0]["symbols"].pop(0))
    assert "Cards 1 and 5 share no symbol" in report
    assert "Cards 1 and 7 share no symbol" in report
    assert "2 problems" in report


def test_check_finds_a_missing_proset_card(run):
    report = damaged(run, "proset", lambda cards: cards.pop(2))
    assert "red and orange, which cards 1 and 2 need" in report


def test_check_finds_a_doubled_playing_card(run):
    report = damaged(run, "hamilternion", lambda cards: cards[1].update(symbols=["ac"]))
    assert "Cards 1 and 2 are each AC" in report
    assert "2C is missing" in report


def test_check_finds_repeated_numbers_and_symbols(run):
    def damage(cards):
        cards[1]["number"] = 1
        cards[2]["symbols"] *= 2

    report = damaged(run, "spotit --symbols 3", damage)
    assert "More than one card has the number 1" in report
    assert "Card 3 shows" in report


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_check_remarks_on_the_dull_deck_however_it_is_saved(run, encoding):
    cards = [{"number": n, "symbols": ["piñata", str(n)]} for n in (1, 2, 3)]
    text = json.dumps({"format": 1, "game": "spotit", "cards": cards}, ensure_ascii=False)
    Path("dull.json").write_text(text, encoding=encoding)
    assert "Every card shows piñata" in run("check dull.json")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "not valid JSON"),
        ("[]", "not a deck"),
        ('{"format": 2}', "Upgrade"),
        ('{"format": 1, "game": "snap", "cards": []}', "'snap'"),
        ('{"format": 1, "game": "spotit", "cards": [{"number": 1}]}', '"symbols"'),
        ('{"format": 1, "game": "spotit", "cards": [], "cards": []}', "twice"),
    ],
)
def test_unreadable_decks_are_refused(refused, text, cause):
    Path("deck.json").write_text(text)
    assert cause in refused("check deck.json")
