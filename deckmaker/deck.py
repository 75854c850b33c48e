"""A deck as pure data, its JSON form, and the result of checking it."""

from __future__ import annotations

import json
import os
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, cast

from deckmaker.messages import DeckmakerError, counted, listed

FORMAT = 1
_MOST_PROBLEMS_SHOWN = 30


@dataclass(frozen=True)
class Card:
    """A card's number, counted from 1, and the names of what it shows."""

    number: int
    symbols: tuple[str, ...]
    pile: str | None = None
    """In a pairs deck, "A" for a card of questions and "B" for a card of answers."""
    shown: tuple[str, ...] | None = None
    """Where items have several forms, the one that this card prints for each of its symbols."""

    @property
    def printed(self) -> tuple[str, ...]:
        return self.symbols if self.shown is None else self.shown


@dataclass(frozen=True)
class Deck:
    """The cards of one game. `details` holds the further keys of its JSON form."""

    game: str
    cards: tuple[Card, ...]
    details: Mapping[str, Any] = field(default_factory=dict)
    folder: Path | None = field(default=None, compare=False, repr=False)
    """Where its file lies. The pictures that it names are looked for only if there is one."""
    file: Path | None = field(default=None, compare=False, repr=False)
    """What it was read from, which no output replaces."""

    def own_path(self, name: str | Path) -> Path | None:
        """What the name leads to, if that is in the deck's folder. A deck may come from anyone."""
        if not self.folder:
            return None
        path = self.folder / name
        with suppress(OSError, ValueError):
            # First as it is written, so that a path on another computer is never even visited.
            ways = os.path.normpath, os.path.realpath
            if all(Path(way(path)).is_relative_to(way(self.folder)) for way in ways):
                return path if path.exists() else None
        return None

    def to_json(self) -> str:
        """The deck in JSON format 1, with a line to a card."""
        head = {"format": FORMAT, "game": self.game, **self.details}
        entries = {key: _compact(value) for key, value in head.items()}
        if isinstance(items := head.get("items"), list):
            entries["items"] = _one_a_line(items)
        entries["cards"] = _one_a_line(map(_card_entry, self.cards))
        lines = ",\n".join(f"  {_compact(key)}: {value}" for key, value in entries.items())
        return f"{{\n{lines}\n}}\n"

    @classmethod
    def from_json(cls, text: str | bytes) -> Deck:
        try:
            document = json.loads(text, object_pairs_hook=_read_object)
        except UnicodeDecodeError:
            raise DeckmakerError("it is not UTF-8 text. Save it again as UTF-8.") from None
        except json.JSONDecodeError as error:
            raise DeckmakerError(f"it is not valid JSON: {_syntax_fault(error)}.") from None
        except (ValueError, RecursionError) as error:
            raise DeckmakerError(f"it is not valid JSON: {error}.") from None
        match document:
            case {"format": int(version)} if version > FORMAT:
                raise DeckmakerError(f"it is in format {version}. Upgrade deckmaker to read it.")
            case {"format": 1, "game": str(game), "cards": list(cards), **details}:
                return cls(game, tuple(map(_read_card, cards)), cast(Any, details))
            case {"format": version} if version != FORMAT:
                raise DeckmakerError(f'its "format" is {_compact(version)[:80]}. Make it {FORMAT}.')
        raise DeckmakerError(
            'it is not a deck, which is an object with "format": 1, "game" and a list of "cards".'
        )


def read_deck(path: str | os.PathLike[str]) -> Deck:
    """The deck in a JSON file."""
    try:
        file = Path(path).absolute()
        return replace(Deck.from_json(file.read_bytes()), folder=file.parent, file=file)
    except OSError as error:
        raise DeckmakerError(f"Cannot read {path}: {error.strerror}.") from None
    except DeckmakerError as error:
        raise DeckmakerError(f"Cannot read {path}: {error}") from None


def _compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _one_a_line(values: Iterable[Any]) -> str:
    return "[\n" + ",\n".join(f"    {_compact(value)}" for value in values) + "\n  ]"


def _card_entry(card: Card) -> dict[str, Any]:
    pile = {"pile": card.pile} if card.pile else {}
    shown = {} if card.shown is None else {"shown": card.shown}
    return {"number": card.number, **pile, "symbols": card.symbols, **shown}


def _syntax_fault(error: json.JSONDecodeError) -> str:
    if not error.doc.strip():
        return "the file is empty"
    found = error.doc[error.pos :].partition("\n")[0].strip()[:30]
    place = f"line {error.lineno}, column {error.colno}"
    return f"{error.msg} ({place}: {found!r})" if found else f"{error.msg} ({place})"


def _read_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if twice := repeated([key for key, _ in pairs]):
        raise ValueError(f'the key "{twice[0]}" is given twice in one object')
    return {key: _composed(value) for key, value in pairs}


def _composed(value: Any) -> Any:
    """Names in one spelling, since é may be typed as one character or as two."""
    if isinstance(value, list):
        return [_composed(item) for item in value]
    return unicodedata.normalize("NFC", value) if isinstance(value, str) else value


def _read_card(entry: Any) -> Card:
    match entry:
        case {"number": int(number) | float(number), "symbols": list(names)} if (
            number % 1 == 0 and all(isinstance(name, str) for name in names)
        ):
            pile = str(entry["pile"]) if entry.get("pile") else None
            return Card(int(number), tuple(names), pile, _read_shown(entry))
    raise DeckmakerError(
        'each card needs a whole "number" without quotes and a list of quoted names as '
        f'"symbols", unlike {_compact(entry)[:80]}.'
    )


def _read_shown(entry: dict[str, Any]) -> tuple[str, ...] | None:
    match entry.get("shown"):
        case list(names) if all(isinstance(name, str) for name in names):
            return tuple(names)
    # The first release read any further key on a card, so nothing is refused here.
    return None


@dataclass(frozen=True)
class Verdict:
    """What a check found: `problems` and `faults` break the game, and `remarks` do not."""

    checked: str
    """What was tested, worded as the fact that holds when there are no problems."""
    problems: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    remarked_on: tuple[str, ...] = ()
    """The symbols that the remarks are about."""
    faults: tuple[str, ...] = ()
    """What misleads a player though the deal is sound. A deck with these still prints."""
    piece: str = "card"
    """What the game calls one of its cards."""

    @property
    def ok(self) -> bool:
        return not (self.problems or self.faults)


def findings(name: str, deck: Deck, verdict: Verdict) -> str:
    """A verdict in full, on the deck of that name."""
    problems = (*verdict.problems, *verdict.faults)
    if verdict.ok:
        heading = f"{name} is sound: {counted(len(deck.cards), verdict.piece)}; {verdict.checked}."
    else:
        heading = f"{name} is broken, with {counted(len(problems), 'problem')}:"
    lines = [heading, *problems[:_MOST_PROBLEMS_SHOWN], *verdict.remarks]
    if (more := len(problems) - _MOST_PROBLEMS_SHOWN) > 0:
        lines.append(f"… and {more:,} more.")
    return "\n  ".join(lines)


def common_problems(deck: Deck, holds_sets: bool) -> Iterator[str]:
    """Faults that break a deck of any game."""
    if len(deck.cards) < 1 + holds_sets:
        yield f"A deck needs at least {'two cards' if holds_sets else 'one card'}."
    for number in repeated([card.number for card in deck.cards]):
        yield f"More than one card has the number {number}."
    for card in deck.cards:
        if not card.symbols:
            yield f"Card {card.number} is empty."
        if len(card.printed) != len(card.symbols):
            yield f'Card {card.number} needs one name in "shown" for each of its "symbols".'
        if holds_sets and (twice := repeated(card.symbols)):
            yield f"Card {card.number} shows {listed(twice)} more than once."


def repeated(items: Iterable[Any]) -> list[Any]:
    return [item for item, count in Counter(items).items() if count > 1]
