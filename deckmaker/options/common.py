"""Options that unrelated commands share, so that each takes the same values everywhere."""

from deckmaker.errors import mention
from deckmaker.options import Options, option, refuse
from deckmaker.options.kinds import Choice, Whole, Words


def ink_option(
    group: str, help: str = "Outline is black line art, for photocopying and colouring in."
) -> str:
    return option("colour", Choice("colour", "grey", "outline"), help, group)


def refuse_without_colour(options: Options, ink: str, name: str) -> None:
    if ink != "colour":
        refuse(options, [name], f"{mention('ink', ink)} has no colours. Leave one of them out.")


def seed_option(group: str, result: str) -> int:
    return option(0, Whole(0, 2**32 - 1), f"Another number gives {result}.", group)


def title_option(group: str, help: str = "Your own heading for it.") -> str | None:
    return option(None, Words(80), help, group)
