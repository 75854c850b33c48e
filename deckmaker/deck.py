"""A deck as pure data, its JSON form, and the result of checking it."""

from __future__ import annotations

import json
import os
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, cast

from deckmaker.errors import DeckmakerError, listed

FORMAT = 1


@dataclass(frozen=True)
class Card:
    """A card's number, counted from 1, and the names of what it shows."""

    number: int
    symbols: tuple[str, ...]
    pile: str | None = None
    """In a pairs deck, "A" for a card of questions and "B" for a card of answers."""


@dataclass(frozen=True)
class Deck:
    """The cards of one game. `details` holds the further keys of its JSON form."""

    game: str
    cards: tuple[Card, ...]
    details: Mapping[str, Any] = field(default_factory=dict)

    def to_json(self) -> str:
        """The deck in JSON format 1, with a line to a card."""
        head = {"format": FORMAT, "game": self.game, **self.details}
        entries = [f"  {_compact(key)}: {_compact(value)},\n" for key, value in head.items()]
        cards = ",\n".join(f"    {_compact(_card_entry(card))}" for card in self.cards)
        return f'{{\n{"".join(entries)}  "cards": [\n{cards}\n  ]\n}}\n'

    @classmethod
    def from_json(cls, text: str | bytes) -> Deck:
        try:
            document = json.loads(text, object_pairs_hook=_without_repeats)
        except UnicodeDecodeError:
            raise DeckmakerError("it is not UTF-8 text. Save it again as UTF-8.") from None
        except (ValueError, RecursionError) as error:
            raise DeckmakerError(f"it is not valid JSON: {error}.") from None
        match document:
            case {"format": int(version)} if version > FORMAT:
                raise DeckmakerError(f"it is in format {version}. Upgrade deckmaker to read it.")
            case {"format": 1, "game": str(game), "cards": list(cards), **details}:
                return cls(game, tuple(map(_read_card, cards)), cast(Any, details))
        raise DeckmakerError(
            'it is not a deck, which is an object with "format": 1, "game" and a list of "cards".'
        )


def read_deck(path: str | os.PathLike[str]) -> Deck:
    """The deck in a JSON file."""
    try:
        return Deck.from_json(Path(path).read_bytes())
    except OSError as error:
        raise DeckmakerError(f"Cannot read {path}: {error.strerror}.") from None
    except DeckmakerError as error:
        raise DeckmakerError(f"Cannot read {path}: {error}") from None


def _compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _card_entry(card: Card) -> dict[str, Any]:
    pile = {"pile": card.pile} if card.pile else {}
    return {"number": card.number, **pile, "symbols": card.symbols}


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if twice := repeated([key for key, _ in pairs]):
        raise ValueError(f'the key "{twice[0]}" is given twice in one object')
    return dict(pairs)


def _read_card(entry: Any) -> Card:
    match entry:
        case {"number": int(number), "symbols": list(names)} if all(
            isinstance(name, str) for name in names
        ):
            symbols = tuple(unicodedata.normalize("NFC", name) for name in names)
            return Card(number, symbols, str(entry["pile"]) if entry.get("pile") else None)
    raise DeckmakerError(
        f'each card needs a whole "number" and a list of names as "symbols", '
        f"unlike {json.dumps(entry)[:80]}."
    )


@dataclass(frozen=True)
class Verdict:
    """What a check found: `problems` break the game, and `remarks` do not."""

    checked: str
    """What was tested, worded as the fact that holds when there are no problems."""
    problems: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        return not self.problems


def common_problems(deck: Deck) -> Iterator[str]:
    """Faults that break a deck of any game."""
    if len(deck.cards) < 2:
        yield "A deck needs at least two cards."
    for number in repeated([card.number for card in deck.cards]):
        yield f"More than one card has the number {number}."
    for card in deck.cards:
        if not card.symbols:
            yield f"Card {card.number} is empty."
        if twice := repeated(card.symbols):
            yield f"Card {card.number} shows {listed(twice)} more than once."


def repeated(items: list[Any] | tuple[Any, ...]) -> list[Any]:
    return [item for item, count in Counter(items).items() if count > 1]
