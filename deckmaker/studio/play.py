"""Routes for playing. The browser keeps the seed and the moves, and each request replays them."""

from typing import Any

from flask import Blueprint

from deckmaker.errors import listed
from deckmaker.games.hamilternion import Hamilternion
from deckmaker.games.hamilternion.play import (
    Call,
    HamilternionPlay,
    HamilternionRules,
    Move,
    computer_move,
)
from deckmaker.games.hamilternion.rules import PACK, PlayingCard
from deckmaker.games.proset import ProSet
from deckmaker.games.proset.play import ProSetPlay
from deckmaker.games.proset.rules import dots_of, leftover
from deckmaker.games.spotit import SpotIt
from deckmaker.games.spotit.play import SpotItPlay
from deckmaker.games.turns import IllegalMoveError
from deckmaker.options import options_from
from deckmaker.options.kinds import Whole
from deckmaker.studio.design import field, sent
from deckmaker.studio.explore import explained, sent_game, written

routes = Blueprint("play", __name__)

_COMPUTER = 1
_CARDS_AHEAD = 6
"""How many coming cards the page is told of, so that it can fetch their pictures in time."""


def _players() -> int:
    return int(Whole(1, 2).read(field(sent("settings", dict), "players", int)))


@routes.post("/spotit/play")
def spotit() -> dict[str, Any]:
    deck = sent_game(SpotIt).deal()
    play = before = SpotItPlay.start(deck, players=_players(), seed=sent("seed", int))
    for move in sent("moves", list):
        before, play = play, play.call(field(move, "player", int), field(move, "symbol", str))
    return {
        "middle": play.pile[0].number if play.pile else None,
        "hands": [card.number for card in play.hands],
        "coming": sorted(c.number for c in play.pile[1:_CARDS_AHEAD] + play.spare[:_CARDS_AHEAD]),
        "left": len(play.pile),
        "scores": play.scores,
        "waiting": sorted(play.waiting),
        "wrong": play.misses != before.misses,
        "penalty": play.PENALTY_SECONDS * sum(play.misses),
        "winners": play.winners,
    }


@routes.post("/proset/play")
def proset() -> dict[str, Any]:
    original = field(sent("settings", dict), "original", bool)
    deck = sent_game(ProSet).deal()
    play = ProSetPlay.start(deck, original=original, players=_players(), seed=sent("seed", int))
    outcome, wrong = "", False
    for move in sent("moves", list):
        if field(move, "noSet", bool):
            truth = "There was a set, but" if play.hint() else "Right, there was no set:"
            outcome, wrong, play = f"{truth} three more cards are dealt.", False, play.no_set()
        else:
            cards = [card for card in field(move, "cards", list) if isinstance(card, int)]
            outcome, wrong = _verdict_on(play, cards), not play.is_set(cards)
            play = play.call(field(move, "player", int), cards)
    return {
        "table": play.table,
        "left": len(play.stock),
        "scores": play.scores,
        "waiting": sorted(play.waiting),
        "hint": play.hint(),
        "sizes": [play.set_sizes[0], play.set_sizes[-1]],
        "outcome": outcome,
        "wrong": wrong,
        "winners": play.winners,
    }


def _verdict_on(play: ProSetPlay, cards: list[int]) -> str:
    if play.is_set(cards):
        return f"A set of {len(cards)}!"
    if len(cards) not in play.set_sizes:
        return f"A set has {'exactly' if play.original else 'at least'} three cards."
    return f"Not a set: an odd number of {listed(dots_of(leftover(cards)))}."


@routes.post("/hamilternion/play")
def hamilternion() -> dict[str, Any]:
    """A move is its place in the list of legal moves."""
    rules = options_from(HamilternionRules, vars(sent_game(Hamilternion)) | sent("settings", dict))
    play = HamilternionPlay.start(rules, seed=sent("seed", int))
    for place in sent("moves", list):
        if not isinstance(place, int) or place not in range(len(play.moves())):
            raise IllegalMoveError("That move is not open to the leader now.")
        play = play.play(play.moves()[place])
    alone = _players() == 1
    computers_turn = alone and play.leader == _COMPUTER and not play.is_over
    return {
        "leader": play.leader,
        "trickLeader": play.leader if play.trick else 1 - play.leader,
        "hand": _numbers(sorted(play.hands[0 if alone else play.leader], key=PACK.index)),
        "held": [len(hand) for hand in play.hands],
        "piles": [_numbers(sorted(pile, key=PACK.index)) for pile in play.piles],
        "trick": _numbers(play.trick or play.last_trick),
        "gathered": not play.trick,
        "calls": list(map(_described_call, play.calls)),
        "moves": [] if computers_turn else [_described_move(play, move) for move in play.moves()],
        "computerMove": play.moves().index(computer_move(play)) if computers_turn else None,
        "scores": play.scores,
        "winners": play.winners,
    }


def _numbers(cards: list[PlayingCard] | tuple[PlayingCard, ...]) -> list[int]:
    return [PACK.index(card) + 1 for card in cards]


def _described_call(call: Call) -> dict[str, Any]:
    return {**explained(call.product, call.left, call.right), "source": call.source}


def _outlook(play: HamilternionPlay, move: Move) -> list[str]:
    """The cards that an order or an operation would call for, up to the leader's next choice."""
    if move.action in ("lead", "pick"):
        return []
    after = play.play(move)
    while move.action == "first" and after.trick and len(after.moves()) == 1:
        after = after.play(after.moves()[0])
    is_a_choice = len(play.moves()) > 1
    return [written(call.card) for call in after.calls[len(play.calls) :] if is_a_choice]


def _described_move(play: HamilternionPlay, move: Move) -> dict[str, Any]:
    order = sorted(play.trick[-2:], key=lambda card: card != move.card)
    return {
        "action": move.action,
        "card": _numbers([move.card])[0] if move.card else None,
        "cards": list(map(written, order)),
        "callsFor": _outlook(play, move),
    }
