"""One saved deck, as its file holds it."""

import json
import re
from dataclasses import asdict, dataclass
from typing import Any

from deckmaker.games import GAMES
from deckmaker.messages import DeckmakerError

FORMAT = 1
_PARTS = {"name": str, "game": str, "shared": dict, "own": dict, "items": list}
_TOKEN = re.compile(rb'"([0-9a-f]{32})"')
_NEWER = "A newer deckmaker saved this deck. Upgrade to open it."
_DAMAGED = "This deck's file is damaged, so it cannot be opened."


@dataclass(frozen=True)
class Entry:
    revision: str
    """Changes with every save, so a page can tell whether another has saved since."""
    deck: dict[str, Any]
    """As pages/store.js describes it. It need not be one that can be built."""

    def to_bytes(self) -> bytes:
        return json.dumps({"format": FORMAT, **asdict(self)}, indent=1).encode()

    @classmethod
    def from_bytes(cls, content: bytes) -> "Entry":
        try:
            data = json.loads(content)
        except (ValueError, RecursionError):
            raise DeckmakerError(_DAMAGED) from None
        match data:
            case {"format": int(number)} if number > FORMAT:
                raise DeckmakerError(_NEWER)
            case {"format": 1, "revision": str(revision), "deck": deck} if is_deck(deck):
                if deck["game"] not in GAMES:
                    raise DeckmakerError(_NEWER)
                return cls(revision, deck)
        raise DeckmakerError(_DAMAGED)


def is_deck(deck: Any) -> bool:
    return (
        isinstance(deck, dict)
        and all(isinstance(deck.get(name), kind) for name, kind in _PARTS.items())
        and all(map(_is_item, deck["items"]))
    )


def _is_item(item: Any) -> bool:
    match item:
        case {"id": str(), "forms": list(forms)}:
            return all(isinstance(form, dict) for form in forms)
    return False


def tokens_in(content: bytes) -> set[str]:
    """Whatever may name an upload, wherever in the deck it stands."""
    return {token.decode() for token in _TOKEN.findall(content)}
