"""Ranks, suits, variations and arithmetic, as the language in force prints them."""

from deckmaker.wording import phrase, series, wording

_CATALOGUE = "hamilternion/cards"


def rank_name(rank: str) -> str:
    """The letter of an Ace or a court card, or any other card's number."""
    return str(wording(_CATALOGUE)["ranks"].get(rank, rank))


def suit_name(suit: str) -> str:
    return str(wording(_CATALOGUE)["suits"][suit])


def variation_name(choices: tuple[str, ...]) -> str:
    """Those of a product's choices that are not standard, in a few words."""
    names = wording(_CATALOGUE)["variations"]
    return series(names[choice] for choice in choices if choice in names)


def worked_sum(left: int, operator: str, right: int, whole: int, modulus: int) -> str:
    equation = f"{left} {operator} {right} = {whole}"
    if whole < modulus:
        return equation
    return phrase(
        _CATALOGUE, "reduced", equation=equation, residue=whole % modulus, modulus=modulus
    )
