"""What the user should know about cards that have layouts of their own."""

from collections.abc import Iterator, Sequence

from deckmaker.deck import Card
from deckmaker.errors import listed
from deckmaker.games.spotit.placing import Placer


def layout_warnings(placer: Placer, cards: Sequence[Card]) -> Iterator[str]:
    layouts, shape = {layout.number: layout for layout in placer.options.layouts}, placer.shape
    meant = [card for card in cards if card.number in layouts]
    if stale := [card for card in meant if not layouts[card.number].suits(card, shape)]:
        yield (
            f"Packed {_named(stale)} afresh: the layout was made for other symbols or another "
            "shape of card."
        )
    resized = [c for c in meant if c not in stale and layouts[c.number].size != shape.size]
    if scaled := [card for card in resized if placer.kept(card)]:
        yield f"Scaled the layout of {_named(scaled)} to fit a {shape}."
    if spoilt := [card for card in resized if card not in scaled]:
        yield f"Packed {_named(spoilt)} afresh: the layout is too tight on a {shape}."
    if flawed := {card: flaws for card in meant if (flaws := placer.flaws(card))}:
        card, (flaw, *_) = next(iter(flawed.items()))
        where = f"on card {card.number}, " if len(flawed) > 1 else ""
        yield f"Check the layout of {_named(list(flawed))}: {where}{flaw.text}."


def _named(cards: Sequence[Card]) -> str:
    return f"card{'s' * (len(cards) > 1)} {listed(sorted(card.number for card in cards), most=20)}"
