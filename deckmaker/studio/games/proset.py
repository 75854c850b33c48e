"""ProSet in the studio: the parity of its dots, and its play."""

from typing import Any

from deckmaker.deck import Card
from deckmaker.drawing.graphics import Page, Placed
from deckmaker.drawing.ink import in_ink
from deckmaker.games.proset import ProSet, dot_names
from deckmaker.games.proset.how_to_play import rule_text
from deckmaker.games.proset.rules import DOTS, ProSetPlay, dots_of, leftover, vector_of
from deckmaker.handouts.rule_sheet import Section
from deckmaker.messages import listed
from deckmaker.studio import previews
from deckmaker.studio.request_json import field, sent
from deckmaker.studio.views import Views, sent_cards, sent_players


class _Views(Views[ProSet]):
    tabs = ("explore", "play")
    up_front = ("dots", "colours")

    def rule_text(self, game: ProSet) -> list[Section]:
        return rule_text(game)

    def symbol_names(self, game: ProSet, card: Card) -> list[str]:
        return [_name(game, dot) for dot in card.symbols]


views = _Views(ProSet)
routes = views.routes


@routes.post("/parity")
def parity() -> dict[str, Any]:
    game = views.sent_game()
    cards = set(sent_cards(game))
    odd = leftover(vector_of(card.symbols) for card in cards)
    counts = {dot: sum(dot in card.symbols for card in cards) for dot in DOTS[: game.dots]}
    return {
        "dots": [
            {
                "name": _name(game, dot),
                "count": count,
                "odd": dot in dots_of(odd),
                "image": _dot_image(game, dot),
            }
            for dot, count in counts.items()
        ],
        "isSet": bool(cards) and not odd,
        "missing": odd or None,
        "isChosen": odd in [card.number for card in cards],
    }


def _name(game: ProSet, dot: str) -> str:
    return dot_names(game.colours)[DOTS.index(dot)]


def _dot_image(game: ProSet, name: str) -> str:
    art = game.dot(DOTS.index(name))
    return previews.page_image(Page(art.width, art.height, in_ink([Placed(art)], game.ink)))


@routes.post("/play")
def playing() -> dict[str, Any]:
    original = field(sent("settings", dict), "original", bool)
    game = views.sent_game()
    deck = game.deal()
    play = ProSetPlay.start(deck, original=original, players=sent_players(), seed=sent("seed", int))
    outcome = ""
    miscalled: list[int] = []
    for move in sent("moves", list):
        if field(move, "noSet", bool):
            miscalled = []
            outcome, play = _after_no_set(play)
        else:
            cards = [card for card in field(move, "cards", list) if isinstance(card, int)]
            outcome, miscalled = _verdict_on(game, play, cards), [] if play.is_set(cards) else cards
            play = play.call(field(move, "player", int), cards)
    return {
        "table": play.table,
        "left": len(play.stock),
        "scores": play.scores,
        "waiting": sorted(play.waiting),
        "hint": play.hint(),
        "sizes": [play.set_sizes[0], play.set_sizes[-1]],
        "outcome": outcome,
        "wrong": bool(miscalled),
        "miscalled": miscalled,
        "canDealMore": play.original and bool(play.stock),
        "winners": play.winners,
    }


def _after_no_set(play: ProSetPlay) -> tuple[str, ProSetPlay]:
    """All must agree that there is no set, and the studio, which can see one, does not."""
    if play.hint():
        return "There is a set on the table. Keep looking, or take a hint.", play
    return "Right, there was no set: three more cards are dealt.", play.no_set()


def _verdict_on(game: ProSet, play: ProSetPlay, cards: list[int]) -> str:
    if play.is_set(cards):
        return f"A set of {len(cards)}!"
    if len(cards) not in play.set_sizes:
        return f"A set has {'exactly' if play.original else 'at least'} three cards."
    odd = [_name(game, dot) for dot in dots_of(leftover(cards))]
    return f"Not a set: an odd number of {listed(odd)}."
