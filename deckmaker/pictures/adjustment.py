"""A user's own framing or cut-out for one picture, with its checks and its JSON record."""

import reprlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from numbers import Real
from typing import Any

from deckmaker.messages import DeckmakerError, listed

Spot = tuple[float, float]
"""Across and down, as shares of the upright picture."""

_MOST_POINTS = 10_000
_MOST_STROKES = 500
USUAL_WIDTH = 0.02
_WIDTHS = (0.001, 0.25)

_SHAPES = ("circle", "oval", "square", "rounded", "whole", "sticker")
LEAST_ZOOM, MOST_ZOOM = 0.25, 20

_FRAMING = ("centre", "zoom", "turns", "shape")


@dataclass(frozen=True)
class Stroke:
    """The path of a round brush. One point is a dab."""

    keeps: bool
    """Whether what it covers is kept, or else removed."""
    points: tuple[Spot, ...]
    width: float = USUAL_WIDTH
    """As a share of the picture's longer side."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "points", _spots(self.points, 1, _MOST_POINTS, "a stroke"))
        object.__setattr__(self, "width", _number(self.width, *_WIDTHS, "a stroke's width"))


@dataclass(frozen=True)
class CutOut:
    """A user's marks for cutting a subject out of its picture."""

    outline: tuple[Spot, ...] = ()
    """A loose loop around the subject, or two opposite corners of a box.

    Without one, the strokes correct the model's mask.
    """
    strokes: tuple[Stroke, ...] = ()
    """Each overrides the outline and the strokes before it."""

    def __post_init__(self) -> None:
        is_brushed = self.strokes and isinstance(self.outline, list | tuple) and not self.outline
        outline = () if is_brushed else _spots(self.outline, 2, _MOST_POINTS, "the outline")
        object.__setattr__(self, "outline", outline)
        if any(len(set(shares)) == 1 for shares in zip(*self.outline, strict=True)):
            raise DeckmakerError("the outline encloses nothing. Draw it around the subject.")
        if len(self.strokes) > _MOST_STROKES:
            raise invalid(f"a cut-out has at most {_MOST_STROKES} strokes", len(self.strokes))
        if (points := sum(len(stroke.points) for stroke in self.strokes)) > _MOST_POINTS:
            raise invalid(f"the strokes have at most {_MOST_POINTS:,} points in all", points)

    @property
    def loop(self) -> tuple[Spot, ...]:
        if len(self.outline) > 2:
            return self.outline
        (left, top), (right, bottom) = self.outline
        return (left, top), (right, top), (right, bottom), (left, bottom)


@dataclass(frozen=True, kw_only=True)
class Adjustment:
    """A user's choices for one picture. Whatever is None is chosen automatically."""

    centre: tuple[float, float] | None = None
    """Across and down, as shares of the upright picture, before `turns`."""
    zoom: float | None = None
    """At 1 the frame is the largest of its shape that the picture fills; at 2, half as wide.

    Below 1, a circle or a square leaves the picture, and is padded.
    """
    turns: int = 0
    """Quarter turns, clockwise."""
    shape: str | None = None
    """One of `_SHAPES`."""
    cut_out: CutOut | None = None
    is_guessed: bool = False
    """Whether to frame it without the model, as the deck that it was saved in did."""

    def __post_init__(self) -> None:
        if self.centre is not None:
            object.__setattr__(self, "centre", _spot(self.centre, "the centre"))
        if self.zoom is not None:
            object.__setattr__(self, "zoom", _number(self.zoom, LEAST_ZOOM, MOST_ZOOM, "the zoom"))
        # A limit catches degrees, of which 180 would otherwise do nothing.
        if not (turns := _number(self.turns, -4, 4, "the quarter turns")).is_integer():
            raise invalid("the quarter turns must be a whole number", self.turns)
        object.__setattr__(self, "turns", int(turns) % 4)
        if self.shape is not None and not (isinstance(self.shape, str) and self.shape in _SHAPES):
            raise invalid("the shape must be " + listed(_SHAPES, "or"), self.shape)
        if self.cut_out and self.sets_frame:
            raise DeckmakerError("a cut-out has no frame, so it takes no centre, zoom or shape.")
        if self.shape == "sticker" and self.sets_frame:
            raise DeckmakerError("a sticker has no frame, so it takes no centre or zoom.")

    @property
    def sets_frame(self) -> bool:
        return bool(self.centre or self.zoom) or self.shape not in (None, "sticker")

    @property
    def asks_for_sticker(self) -> bool:
        """Whether the model's mask is to be used, however unsure it is."""
        return not self.cut_out.outline if self.cut_out else self.shape == "sticker"


def adjustment_record(adjustment: Adjustment) -> dict[str, Any]:
    """The adjustment as plain values for JSON or TOML, without those left automatic.

    >>> adjustment_record(Adjustment(centre=(0.5, 0.25), turns=-1))
    {'centre': [0.5, 0.25], 'turns': 3}
    """
    record = {key: getattr(adjustment, key) for key in _FRAMING}
    record["centre"] = list(adjustment.centre or ())
    if cut_out := adjustment.cut_out:
        record["outline"] = list(map(list, cut_out.outline))
        record["strokes"] = [
            {"keep" if s.keeps else "remove": list(map(list, s.points)), "width": s.width}
            for s in cut_out.strokes
        ]
    return {key: value for key, value in record.items() if value}


def adjustment_from(record: Any) -> Adjustment:
    """The inverse of `adjustment_record`. Anything that it does not know is refused."""
    _check_keys(record, (*_FRAMING, "outline", "strokes"), "an adjustment")
    strokes = tuple(map(_stroke, sequence(record.get("strokes", ()), "strokes must be a list")))
    outline = record.get("outline")
    is_marked = outline is not None or strokes
    cut_out = CutOut(() if outline is None else outline, strokes) if is_marked else None
    return Adjustment(**{key: record[key] for key in _FRAMING if key in record}, cut_out=cut_out)


@contextmanager
def about(picture: str) -> Iterator[None]:
    """Names the picture in any complaint about its values."""
    try:
        yield
    except DeckmakerError as error:
        raise DeckmakerError(picture + ": " + error.message) from None


def invalid(rule: str, value: Any) -> DeckmakerError:
    """The error for a value that breaks a rule."""
    return DeckmakerError(rule + f", not {reprlib.repr(value)}.")


def _number(value: Any, least: float, most: float, name: str) -> float:
    if not _is_between(value, least, most):
        raise invalid(f"{name} must be a number from {least:g} to {most:g}", value)
    return float(value)


def sequence(value: Any, rule: str) -> Sequence[Any]:
    """Checks that the value is a list, a tuple or a NumPy array, and returns its items."""
    items = value.tolist() if hasattr(value, "tolist") else value
    if not isinstance(items, list | tuple):
        raise invalid(rule, value)
    return items


def _check_keys(record: Any, known: Sequence[str], name: str) -> None:
    if not isinstance(record, dict):
        raise invalid(f"{name} must be an object with " + listed(known, "or"), record)
    for key in record:
        if key not in known:
            raise invalid(f"{name} may have " + listed(known), key)


def _stroke(record: Any) -> Stroke:
    _check_keys(record, ("keep", "remove", "width"), "a stroke")
    if (keeps := "keep" in record) == ("remove" in record):
        raise invalid('a stroke must have either "keep" or "remove"', record)
    return Stroke(keeps, record["keep" if keeps else "remove"], record.get("width", USUAL_WIDTH))


def _is_between(value: Any, least: float, most: float) -> bool:
    is_number: bool = isinstance(value, Real) and not isinstance(value, bool)
    return is_number and bool(least <= value <= most)


def _spots(value: Any, fewest: int, most: int, name: str) -> tuple[Spot, ...]:
    rule = f"{name} must be a list of {fewest} to {most:,} points"
    if not fewest <= len(points := sequence(value, rule)) <= most:
        raise invalid(rule, len(points))
    return tuple(_spot(point, f"each point of {name}") for point in points)


def _spot(value: Any, name: str) -> Spot:
    rule = f"{name} must be two numbers from 0 to 1, across and down"
    shares = sequence(value, rule)
    if len(shares) != 2 or not all(_is_between(share, 0, 1) for share in shares):
        raise invalid(rule, value)
    return float(shares[0]), float(shares[1])


UNADJUSTED = Adjustment()
