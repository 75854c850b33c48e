"""Seeded choices of cards for the problems."""

from collections.abc import Callable, Iterator
from itertools import permutations
from random import Random

from deckmaker.games.hamilternion.rules import PACK, TRICK_LENGTH, PlayingCard, Product

Cards = tuple[PlayingCard, ...]
_PLAIN = [card for card in PACK if card.value > 1]


def drawn(chance: Random, count: int, suitable: Callable[..., bool]) -> Cards:
    """Different cards that pass a test. Aces and Kings would make the arithmetic too easy."""
    while not suitable(*(cards := chance.sample(_PLAIN, count))):
        pass
    return tuple(cards)


def pair(product: Product, chance: Random, *, commuting: bool) -> Cards:
    return drawn(chance, 2, lambda x, y: (product(x, y) == product(y, x)) == commuting)


def lively_opening(product: Product, chance: Random) -> Cards:
    """Two cards that make a full trick, and call for a different third card when swapped."""

    def suitable(x: PlayingCard, y: PlayingCard) -> bool:
        trick = product.trick(x, y)
        return len(trick) == TRICK_LENGTH and product(y, x) not in trick

    return drawn(chance, 2, suitable)


def opening(product: Product, chance: Random) -> Cards:
    """Two cards whose two orders make full tricks and call for four different cards.

    Some variations have no such pair, so this is for the standard product.
    """
    return drawn(
        chance,
        2,
        lambda x, y: len({*product.trick(x, y), *product.trick(y, x)}) == 2 * TRICK_LENGTH - 2,
    )


def hand_for(product: Product, chance: Random, best: Cards) -> Cards:
    """Five cards, with one that the best order calls for and none that the other order does."""
    called = {card for order in permutations(best) for card in product.trick(*order)}
    hand = chance.sample([card for card in PACK if card not in called], 4)
    return tuple(sorted([*hand, chance.choice(product.trick(*best)[2:])], key=PACK.index))


def signed_units() -> Iterator[PlayingCard]:
    """The quaternion group as cards: an Ace is a unit, and a Queen is its negative."""
    return (PlayingCard(rank, suit) for rank in "AQ" for suit in "CHSD")


def unit_name(card: PlayingCard) -> str:
    return "−" * (card.rank == "Q") + Product().unit(card.suit)
