"""The one exception that deckmaker raises on purpose, and help in wording it."""

from collections.abc import Iterable


class DeckmakerError(ValueError):
    """A request that cannot be met. The message gives the cause and the way out.

    `option` names the option at fault, as Python spells it, when there is one.
    """

    def __init__(self, message: str, *, option: str | None = None) -> None:
        super().__init__(message)
        self.option = option


class NotApplicableError(DeckmakerError):
    """An option was given that would have no effect."""


def listed(items: Iterable[object], last: str = "and", *, most: int = 12) -> str:
    """Join items as a sentence would, counting those beyond the first `most`.

    >>> listed(["pdf", "svg", "png"], "or")
    'pdf, svg or png'
    >>> listed(range(1, 8), most=3)
    '1, 2, 3 and 4 more'
    """
    words = [str(item) for item in items]
    if len(words) > most:
        words[most:] = [f"{len(words) - most} more"]
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, noun: str) -> str:
    """A number with its noun.

    >>> counted(1, "card"), counted(1596, "pair")
    ('1 card', '1,596 pairs')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
