"""Where symbols lie on cards, as plain figures that outlast any change to the packer."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from deckmaker.cards.shapes import SHAPES, CardShape
from deckmaker.deck import Card, repeated
from deckmaker.drawing.geometry import Matrix, at
from deckmaker.drawing.graphics import Art
from deckmaker.messages import DeckmakerError, listed
from deckmaker.units import Size

_RANGES = {
    "x": (-2000, 2000),
    "y": (-2000, 2000),
    "size": (0.01, 20000),
    "angle": (-360, 360),
    "width": (1, 1000),
    "height": (1, 1000),
}


@dataclass(frozen=True)
class Place:
    """Where the box of a symbol's artwork lies, in millimetres from the centre of the card."""

    symbol: str
    """The name of what is printed."""
    x: float
    y: float
    """The box's centre lies x to the right, and y down."""
    size: float
    """The box's longer side."""
    angle: float = 0
    """Degrees clockwise."""
    pinned: bool = False
    """Whether it stays when the rest of the card is packed again."""

    @classmethod
    def of(cls, symbol: str, art: Art, matrix: Matrix) -> Place:
        """The inverse of `matrix`."""
        x, y = matrix.apply((art.width / 2, art.height / 2))
        angle = math.degrees(math.atan2(matrix.b, matrix.a))
        return cls(symbol, x, y, matrix.scale * max(art.width, art.height), angle)

    def matrix(self, art: Art) -> Matrix:
        """The map from the artwork's box to the card."""
        pose = at(self.x, self.y, turn=self.angle, scale=self.size / max(art.width, art.height))
        return pose @ at(-art.width / 2, -art.height / 2)


@dataclass(frozen=True)
class CardLayout:
    """The places on the card of that number, and the card that they were chosen for."""

    number: int
    shape: str
    size: Size
    places: tuple[Place, ...]
    made_from: str = ""
    """The fingerprint of what the packer was given, if this is stored."""

    def suits(self, card: Card, shape: CardShape) -> bool:
        """Whether it is for these symbols and this kind of shape. A size can be adapted to."""
        names = sorted(place.symbol for place in self.places)
        return (self.number, self.shape, names) == (card.number, shape.name, sorted(card.printed))

    def fitted(self, card: Card, shape: CardShape, margin: float) -> CardLayout:
        """In the card's order, and scaled about the centre so that the margin stays."""
        factor = min(
            max(new - 2 * margin, 1) / max(old - 2 * margin, 1)
            for new, old in zip(shape.size, self.size, strict=True)
        )
        places = (
            replace(place, x=factor * place.x, y=factor * place.y, size=factor * place.size)
            for place in sorted(self.places, key=lambda place: card.printed.index(place.symbol))
        )
        return replace(self, size=shape.size, places=tuple(places))


def layouts_to_records(layouts: Sequence[CardLayout]) -> list[dict[str, Any]]:
    """Plain values, for JSON or TOML. They are not rounded, so that a reprint is exact."""
    return [
        {
            "card": layout.number,
            "shape": layout.shape,
            "width": layout.size.width,
            "height": layout.size.height,
            "places": [asdict(place) for place in layout.places],
        }
        | ({"made_from": layout.made_from} if layout.made_from else {})
        for layout in layouts
    ]


def layouts_from_records(records: object) -> tuple[CardLayout, ...]:
    """The inverse of `layouts_to_records`, for records from anyone."""
    if not isinstance(records, list):
        raise DeckmakerError("The layouts must be a list, with an entry for each card.")
    layouts = tuple(map(_read_layout, records))
    if twice := repeated([layout.number for layout in layouts]):
        raise DeckmakerError(f"Card {twice[0]} has more than one layout.")
    return layouts


def _read_layout(record: object) -> CardLayout:
    if not isinstance(record, Mapping) or type(number := record.get("card")) is not int:
        raise DeckmakerError('Each layout needs the whole number of its "card".')
    try:
        _refuse_unknown(record, ["card", "shape", "width", "height", "places", "made_from"])
        if record.get("shape") not in list(SHAPES):
            raise DeckmakerError(f'"shape" must be {listed(SHAPES, "or")}.')
        if not isinstance(record.get("places"), list):
            raise DeckmakerError('"places" must be a list, with an entry for each symbol.')
        size = Size(_figure(record, "width"), _figure(record, "height"))
        places = tuple(map(_read_place, record["places"]))
        return CardLayout(number, record["shape"], size, places, str(record.get("made_from", "")))
    except DeckmakerError as error:
        raise DeckmakerError(f"In the layout of card {number}, {error}") from None


def _read_place(record: object) -> Place:
    if not isinstance(record, Mapping) or not isinstance(record.get("symbol"), str):
        raise DeckmakerError('each place needs the name of its "symbol", in quotes.')
    _refuse_unknown(record, [field.name for field in fields(Place)])
    given: dict[str, Any] = {"angle": 0, "pinned": False, **record}
    if not isinstance(given["pinned"], bool):
        raise DeckmakerError('"pinned" must be true or false.')
    x, y, size, angle = (_figure(given, k) for k in ("x", "y", "size", "angle"))
    return Place(given["symbol"], x, y, size, angle, given["pinned"])


def _figure(record: Mapping[str, Any], key: str) -> float:
    value, (least, most) = record.get(key), _RANGES[key]
    if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= most:
        raise DeckmakerError(f'"{key}" must be a number from {least} to {most}.')
    return float(value)


def _refuse_unknown(record: Mapping[str, Any], known: Sequence[str]) -> None:
    if unknown := [key for key in record if key not in known]:
        raise DeckmakerError(f'"{unknown[0][:40]}" means nothing. Use {listed(known, "or")}.')
