"""A Hamilternion deck is sound when it holds each of the 52 cards once."""

from collections import defaultdict
from itertools import product

from deckmaker.deck import Deck, Verdict
from deckmaker.errors import DeckmakerError, counted, listed
from deckmaker.games.hamilternion.rules import PACK, PlayingCard, Product
from deckmaker.options import options_from


def check(deck: Deck) -> Verdict:
    problems = []
    numbers: dict[PlayingCard, list[int]] = defaultdict(list)
    for card in deck.cards:
        try:
            numbers[PlayingCard.parse(", ".join(card.symbols))].append(card.number)
        except DeckmakerError as error:
            problems.append(f"Card {card.number}: {error}")
    problems += [f"Cards {listed(n)} are each {card}." for card, n in numbers.items() if len(n) > 1]

    options = deck.details.get("options")
    rule = options_from(Product, options if isinstance(options, dict) else {})
    calls = {rule.working(*pair).result: pair for pair in product(numbers, repeat=2)}
    for missing in (card for card in PACK if card not in numbers):
        call = ", and {}·{} calls for it".format(*calls[missing]) if missing in calls else ""
        problems.append(f"{missing} is missing{call}.")
    products = counted(len(numbers) ** 2, "product")
    return Verdict(f"every card is there once, and all {products} are in the deck", (*problems,))
