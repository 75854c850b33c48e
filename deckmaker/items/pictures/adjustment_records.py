"""An adjustment as plain values, which JSON and TOML can both hold."""

from collections.abc import Sequence
from typing import Any

from deckmaker.errors import DeckmakerError, listed
from deckmaker.items.pictures.adjustment import Adjustment
from deckmaker.items.pictures.cut_outs import USUAL_WIDTH, CutOut, Stroke
from deckmaker.items.pictures.values import invalid, sequence

_FRAMING = ("centre", "zoom", "turns", "shape")


def adjustment_record(adjustment: Adjustment) -> dict[str, Any]:
    """Only what the user chose.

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
    if record.get("outline") is None and strokes:
        raise DeckmakerError("strokes need an outline around the subject too.")
    cut_out = None if record.get("outline") is None else CutOut(record["outline"], strokes)
    return Adjustment(**{key: record[key] for key in _FRAMING if key in record}, cut_out=cut_out)


def _stroke(record: Any) -> Stroke:
    _check_keys(record, ("keep", "remove", "width"), "a stroke")
    if (keeps := "keep" in record) == ("remove" in record):
        raise invalid('a stroke must have either "keep" or "remove"', record)
    return Stroke(keeps, record["keep" if keeps else "remove"], record.get("width", USUAL_WIDTH))


def _check_keys(record: Any, known: Sequence[str], name: str) -> None:
    if not isinstance(record, dict):
        raise invalid(f"{name} must be an object with {listed(known, 'or')}", record)
    for key in record:
        if key not in known:
            raise invalid(f"{name} may have {listed(known)}", key)
