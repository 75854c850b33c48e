"""Spot It in the studio: its sizes, its matches and its play."""

from contextlib import suppress
from typing import Any

from deckmaker.cards.shapes import Face
from deckmaker.deck import Card
from deckmaker.drawing.graphics import Placed
from deckmaker.games.spotit import SpotIt
from deckmaker.games.spotit.dealing import deal
from deckmaker.games.spotit.how_to_play import rule_text
from deckmaker.games.spotit.lessons import plan_to_study
from deckmaker.games.spotit.rules import SYMBOLS_A_CARD, Plan, SpotItPlay, match
from deckmaker.handouts.rule_sheet import Section
from deckmaker.messages import DeckmakerError, counted, listed
from deckmaker.packing.pack import printed_hull
from deckmaker.studio.forms import label
from deckmaker.studio.messages import for_the_page
from deckmaker.studio.request_json import field, sent
from deckmaker.studio.views import Views, sent_cards, sent_players

_WAYS = ("use_all", "fill", "full_deck")
_SIZES = ("symbols", "order", "cards")
_CARDS_AHEAD = 6
"""How many coming cards the page is told of, so that it can fetch their pictures in time."""


class _Views(Views[SpotIt]):
    tabs = ("explore", "play")

    def schema(self) -> dict[str, Any]:
        plans = [
            {"symbols": p.symbols, "cards": p.cards, "pictures": p.pictures, "decoys": p.has_decoys}
            for p in map(Plan, SYMBOLS_A_CARD)
        ]
        return {"plans": plans}

    def rule_text(self, game: SpotIt) -> list[Section]:
        return rule_text(game)

    def made(self, game: SpotIt, count: int) -> str:
        dealt, material = deal(game)
        sizes = map(str, sorted({len(card.symbols) for card in dealt.cards}))
        line = f"{len(dealt.cards)} cards of {listed(sizes, 'or')} symbols"
        if (added := len(material.items) - count) > 0:
            return f"{line}, with {counted(added, 'built-in picture')}."
        return f"{line}, with {-added} left out." if added else f"{line}."

    def ways(self, game: SpotIt) -> list[dict[str, Any]]:
        asked = {name: getattr(game, name) for name in (*_WAYS, *_SIZES)}
        chosen, usual = (_cards_dealt(game, values) for values in (asked, {}))
        ways, seen = [], []
        for option in _WAYS:
            values = dict.fromkeys((*_WAYS, *_SIZES * (option == "use_all")), False)
            tried = {name: value for name, value in asked.items() if name not in values}
            tried[option] = True
            with suppress(DeckmakerError):
                dealt, material = deal(SpotIt(item_rows=game.item_rows, **tried))
                fills_nothing = option == "fill" and all(i.forms[0].row for i in material.items)
                if dealt.cards not in seen and not fills_nothing:
                    seen.append(dealt.cards)
                    # Unlike the default, the option would refuse a size that is chosen later.
                    values[option] = option != "use_all" or dealt.cards != usual
                    makes = f"{len(dealt.cards)} cards\nfrom {len(material.items)} items"
                    way = {"label": label(option), "makes": makes, "values": values}
                    ways.append(way | {"isChosen": dealt.cards == chosen})
        return [] if seen == [chosen] == [usual] else ways

    def about_face(self, game: SpotIt, card: Card, face: Face) -> dict[str, Any]:
        """Where each symbol lies, and which point of the plane it is."""
        selection, shift = game.selection(), card.number - 1
        placed = (graphic for graphic in face if isinstance(graphic, Placed))
        spots = [
            {
                "name": graphic.name,
                "label": symbol.caption or symbol.name,
                "point": selection.point_number(point),
                "hull": [
                    (round(x, 2), round(y, 2)) for x, y in printed_hull(graphic.art, graphic.matrix)
                ],
            }
            for graphic, point, symbol in zip(
                placed, selection.points(card), selection.shown(card), strict=True
            )
        ]
        return {"spots": spots, "line": f"D + {shift}" if selection.plane else ""}

    def suits_lessons(self, game: SpotIt) -> bool:
        return plan_to_study(game.selection()) is not None

    def is_as_dealt(self, game: SpotIt) -> bool:
        """Any sound deck will do, as matches are found from the cards themselves."""
        return True


def _cards_dealt(game: SpotIt, values: dict[str, Any]) -> tuple[Card, ...]:
    """The cards that the game's items make with only these options, or none if it is refused."""
    with suppress(DeckmakerError):
        return deal(SpotIt(item_rows=game.item_rows, **values))[0].cards
    return ()


views = _Views(SpotIt)
routes = views.routes


@routes.post("/match")
def matching() -> dict[str, Any]:
    game = views.sent_game()
    cards = sent_cards(game)
    if len(set(cards)) != 2 or len(cards) != 2:
        raise DeckmakerError("Choose two different cards.")
    return {"symbols": match(game.deal(), *cards)}


@routes.post("/check")
def checking() -> dict[str, Any]:
    game = views.sent_game()
    dealt, selection = game.deal(), game.selection()
    verdict, sources = game.verdict_on_paper(), game.sources()
    summary = [*map(for_the_page, sources.assurance(verdict) or [sources.admission])]
    return {
        "ok": verdict.ok,
        "findings": [*summary, *verdict.remarks],
        "points": [symbol.name for symbol in selection.symbols()],
        "rows": [{"number": c.number, "points": selection.points(c)} for c in dealt.cards],
    }


@routes.post("/play")
def playing() -> dict[str, Any]:
    deck = views.sent_game().deal()
    play = before = SpotItPlay.start(deck, players=sent_players(), seed=sent("seed", int))
    caller = 0
    for move in sent("moves", list):
        caller = field(move, "player", int)
        before, play = play, play.call(caller, field(move, "symbol", str))
    return {
        "middle": play.pile[0].number if play.pile else None,
        "hands": [card.number for card in play.hands],
        "coming": sorted(c.number for c in play.pile[1:_CARDS_AHEAD] + play.spare[:_CARDS_AHEAD]),
        "left": len(play.pile),
        "scores": play.scores,
        "waiting": sorted(play.waiting),
        "wrong": play.misses != before.misses,
        "taken": _taken(before, caller) if play.scores != before.scores else None,
        "penalty": play.PENALTY_SECONDS * sum(play.misses),
        "winners": play.winners,
    }


def _taken(play: SpotItPlay, winner: int) -> dict[str, Any]:
    """The table as it lay when a card was won, and the match on the winner's card and on that."""
    return {
        "winner": winner,
        "middle": play.pile[0].number,
        "hands": [card.number for card in play.hands],
        "left": len(play.pile),
        "match": match(play.deck, play.hands[winner], play.pile[0]),
    }
