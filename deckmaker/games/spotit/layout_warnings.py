"""What the user should know about cards that have layouts of their own."""

from collections.abc import Iterable, Iterator, Sequence

from deckmaker.deck import Card
from deckmaker.errors import listed
from deckmaker.games.spotit.placing import Placer


def layout_warnings(placer: Placer, cards: Sequence[Card]) -> Iterator[str]:
    layouts, shape = {layout.number: layout for layout in placer.options.layouts}, placer.shape
    if absent := layouts.keys() - {card.number for card in placer.selection.deck.cards}:
        yield f"Did not use the layout of {_named(absent)}, which this deck does not have."
    meant = [card for card in cards if card.number in layouts]
    if stale := [card for card in meant if not layouts[card.number].suits(card, shape)]:
        yield (
            f"Packed {_named(c.number for c in stale)} afresh: the layout was made for other "
            "symbols or another shape of card."
        )
    resized = [c for c in meant if c not in stale and layouts[c.number].size != shape.size]
    if scaled := [card for card in resized if placer.kept(card)]:
        yield f"Scaled the layout of {_named(c.number for c in scaled)} to fit a {shape}."
    if spoilt := [card for card in resized if card not in scaled]:
        named = _named(card.number for card in spoilt)
        yield f"Packed {named} afresh: the layout is too tight on a {shape}."
    if flawed := {card: flaws for card in meant if (flaws := placer.flaws(card))}:
        card, (flaw, *_) = next(iter(flawed.items()))
        where = f"on card {card.number}, " if len(flawed) > 1 else ""
        yield f"Check the layout of {_named(c.number for c in flawed)}: {where}{flaw.text}."


def _named(numbers: Iterable[int]) -> str:
    ordered = sorted(numbers)
    return f"card{'s' * (len(ordered) > 1)} {listed(ordered, most=20)}"
