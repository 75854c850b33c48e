"""Items as they pass from their sources to a game."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from deckmaker.errors import DeckmakerError, Message
from deckmaker.items.item import Form, Item

Row = tuple[Form, ...]
"""The forms that one line of a list, or of the studio's table, gives."""
ROW_ID = re.compile(r"[\w-]{1,40}")


@dataclass(frozen=True)
class Material:
    """Items, with what there is to say about their sources, and the files that they came from."""

    items: tuple[Item, ...]
    notes: tuple[str, ...] = ()
    inputs: tuple[Path, ...] = ()
    causes: tuple[str, ...] = ()
    """Those of the notes that may explain an error."""
    warnings: tuple[str, ...] = ()


@contextmanager
def explained_by(notes: Sequence[str]) -> Iterator[None]:
    """An error repeats these notes, as the summary that would have shown them never comes."""
    try:
        yield
    except DeckmakerError as error:
        told = "\n".join(Message(text).template for text in (error.message, *notes))
        raise DeckmakerError(told, option=error.option) from None
