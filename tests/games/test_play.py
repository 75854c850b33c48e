"""Thousands of seeded games, refereed by code that knows the rules independently."""

from dataclasses import replace
from itertools import combinations, product
from random import Random

import pytest

from deckmaker import (
    HamilternionPlay,
    HamilternionRules,
    IllegalMoveError,
    Move,
    PlayingCard,
    ProSet,
    ProSetPlay,
    SpotIt,
    SpotItPlay,
    computer_move,
)


@pytest.mark.parametrize("kind", ["plain", "decoys", "pairs"])
def test_spotit_games_keep_their_cards_and_end(kind, tmp_path):
    (tmp_path / "p.csv").write_text("".join(f"{n},-{n}\n" for n in range(1, 14)))
    options = {"plain": {"symbols": 4}, "decoys": {"symbols": 7, "cards": 9}}
    deck = SpotIt(**options.get(kind, {"pairs": tmp_path / "p.csv"})).deal()
    for seed in range(350):
        rng, players = Random(seed), 1 + seed % 2
        play = SpotItPlay.start(deck, players=players, seed=seed)
        prizes = len(play.pile)
        while not play.is_over:
            player = rng.choice(sorted(set(range(players)) - play.waiting))
            symbol = rng.choice(play.hands[player].symbols)
            is_right = symbol.lstrip("-") in play.pile[0].symbols
            before, play = play, play.call(player, symbol)
            assert play.scores[player] - before.scores[player] == is_right
            assert play.misses[player] - before.misses[player] != is_right
            assert play.waiting == ({player} if players == 2 and not is_right else set())
        won = [card for cards in play.won for card in cards]
        assert len(set(won)) == len(won) == prizes
        if kind == "pairs":
            assert sorted(c.number for c in (*won, *play.hands, *play.spare)) == list(range(1, 14))
        else:
            assert prizes == len(deck.cards) - players


def test_spotit_refuses_calls_out_of_turn():
    play = SpotItPlay.start(SpotIt(symbols=3).deal(), players=2)
    wrong = next(s for s in play.hands[0].symbols if s not in play.pile[0].symbols)
    with pytest.raises(IllegalMoveError, match="wait"):
        play.call(0, wrong).call(0, play.answer(0))
    with pytest.raises(IllegalMoveError, match="not on"):
        play.call(0, "unicorn")


def is_even(cards):
    return all(sum(card >> bit & 1 for card in cards) % 2 == 0 for bit in range(7))


@pytest.mark.parametrize("original", [True, False])
def test_proset_games_keep_their_cards_and_end(original):
    decks = {dots: ProSet(dots=dots).deal() for dots in range(3, 8)}
    for seed in range(500):
        rng, dots = Random(seed), 3 + seed % 5
        play = ProSetPlay.start(decks[dots], original=original, players=2, seed=seed)
        while not play.is_over:
            assert len(play.table) >= (2 * dots if original else dots + 1) or not play.stock
            cards = rng.sample(play.table, 3) if rng.random() < 0.3 else play.hint()
            if not cards:
                assert original
                assert not any(map(is_even, combinations(play.table, 3)))
                play = play.no_set()
                continue
            player = rng.choice(sorted({0, 1} - play.waiting))
            before, play = play, play.call(player, cards)
            gain = is_even(cards) * (1 if original else len(cards))
            assert play.scores[player] - before.scores[player] == gain
        taken = [card for sets in play.won for cards in sets for card in cards]
        assert sorted([*taken, *play.table]) == list(range(1, 2**dots))
        assert not any(map(is_even, combinations(play.table, 3))) if original else not play.table


def test_no_set_deals_three_and_the_table_then_shrinks_back():
    deck = ProSet().deal()
    play = ProSetPlay.start(deck, original=True).no_set()
    assert (len(play.table), len(play.call(0, play.hint()).table)) == (15, 12)
    for_two = ProSetPlay.start(deck, original=True, players=2)
    assert for_two.call(0, for_two.table[:2]).no_set().waiting == {0}
    with pytest.raises(IllegalMoveError, match="always a set"):
        ProSetPlay.start(deck).no_set()
    with pytest.raises(IllegalMoveError, match="on the table"):
        play.call(0, [play.table[0]] * 2)


def cards(names):
    return tuple(map(PlayingCard.parse, names.split()))


def played_out(play, first):
    play = play.play(Move("lead"))
    if not play.is_over:
        play = play.play(Move("first", *cards(first)))
    while play.trick:
        play = play.play(play.moves()[0])
    return play


def test_the_worked_trick_takes_cards_from_the_discards_and_a_hand():
    start = HamilternionPlay(
        HamilternionRules(), (cards("3S 2C"), cards("7D 4S 9C")), (cards("8H"), ())
    )
    play = played_out(start, "3S")
    assert play.last_trick == cards("3S 7D 8H 4S")
    assert [call.source for call in play.calls] == ["discards", "other"]
    assert (play.hands, play.leader) == ((cards("2C"), cards("9C")), 1)
    stopped = played_out(replace(start, rules=HamilternionRules(dead_ends=True)), "3S")
    assert stopped.last_trick == cards("3S 7D")


@pytest.mark.parametrize(
    ("hands", "two_piles", "winners"),
    [
        (("3S", "7D"), False, (0, 1)),
        (("3S", "7D 2C"), False, (0,)),
        (("3S 2C 4S", "7D 8H"), False, (1,)),
        (("3S 2C 4S", "7D 8H"), True, (0, 1)),
    ],
)
def test_endings(hands, two_piles, winners):
    start = HamilternionPlay(HamilternionRules(two_piles=two_piles), tuple(map(cards, hands)))
    assert played_out(start, "3S").winners == winners


def test_hamilternion_games_keep_their_cards_and_end_under_every_variation():
    names = ["values", "sign", "group", "leaders_choice", "show_first", "two_piles", "dead_ends"]
    settings = [("multiply", "add"), ("negate", "invert"), ("quaternion", "dihedral")]
    variations = list(product(*settings, *[(False, True)] * 4))
    for seed in range(2 * len(variations)):
        rules = HamilternionRules(**dict(zip(names, variations[seed % 128], strict=True)))
        play, rng = HamilternionPlay.start(rules, seed=seed), Random(seed)
        for _ in range(26 * 5):
            if play.is_over:
                break
            play = play.play(rng.choice(play.moves()))
            assert sum(map(len, (*play.hands, *play.piles, play.trick))) == 52
            assert len(play.trick) < 4
        assert play.is_over
        assert len({card for place in (*play.hands, *play.piles) for card in place}) == 52
    with pytest.raises(IllegalMoveError):
        play.play(Move("lead"))


@pytest.mark.parametrize(("rules", "games"), [({}, 150), ({"show_first": True}, 12)])
def test_the_computer_clearly_beats_random_choices(rules, games):
    wins = losses = 0
    for seed in range(games):
        play, rng = HamilternionPlay.start(HamilternionRules(**rules), seed=seed), Random(seed)
        computer = seed % 2
        while not play.is_over:
            its_turn = play.leader == computer
            play = play.play(computer_move(play) if its_turn else rng.choice(play.moves()))
        wins += play.winners == (computer,)
        losses += play.winners == (1 - computer,)
    assert wins > 3 * losses


def test_the_computer_cannot_see_the_shuffle():
    for seed in range(10):
        rules = HamilternionRules(show_first=seed % 2 == 0, leaders_choice=seed % 3 == 0)
        play = HamilternionPlay.start(rules, seed=seed)
        while not play.is_over:
            reshuffled = replace(play, hands=tuple(hand[::-1] for hand in play.hands))
            move = computer_move(play)
            assert computer_move(reshuffled) == move
            play = play.play(move)
