"""One picture with the user's choices for it, as a Python program gives them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from deckmaker.items.pictures.adjustment import Adjustment
from deckmaker.items.pictures.adjustment_records import adjustment_from
from deckmaker.items.pictures.cut_outs import USUAL_WIDTH
from deckmaker.items.pictures.values import about, invalid, sequence
from deckmaker.options.kinds import FilePath, PathLike

_LONGEST_LABEL = 300
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff]")
_Points = Sequence[Sequence[float]]


@dataclass(frozen=True, init=False)
class Photo:
    """A picture file for `icons` or `courts`, with its label, and its framing or cut-out.

    A point is (across, down), from (0, 0) at the upright picture's top left to (1, 1).
    `keep` and `remove` are lists of strokes, each a list of points, and `brush` is their width.

    >>> Photo("gran.jpg", label="Who?", centre=(0.3, 0.4), zoom=2).label
    'Who?'
    """

    path: str
    label: str | None
    adjustment: Adjustment

    def __init__(
        self,
        path: PathLike,
        *,
        label: str | None = None,
        centre: Sequence[float] | None = None,
        zoom: float | None = None,
        turns: int = 0,
        shape: str | None = None,
        outline: _Points | None = None,
        keep: Sequence[_Points] = (),
        remove: Sequence[_Points] = (),
        brush: float = USUAL_WIDTH,
    ) -> None:
        object.__setattr__(self, "path", FilePath().read(path))
        with about(self.path):
            strokes = [
                {kind: points, "width": brush}
                for kind, paths in (("keep", keep), ("remove", remove))
                for points in sequence(paths, f"{kind} must be a list of strokes")
            ]
            framing = {"centre": centre, "zoom": zoom, "turns": turns, "shape": shape}
            adjustment = adjustment_from(framing | {"outline": outline, "strokes": strokes})
            object.__setattr__(self, "adjustment", adjustment)
            object.__setattr__(self, "label", checked_label(label))

    @classmethod
    def _adjusted(cls, path: PathLike, label: str | None, adjustment: Adjustment) -> "Photo":
        photo = cls(path, label=label)
        object.__setattr__(photo, "adjustment", adjustment)
        return photo


def checked_label(label: Any) -> str | None:
    if label is None or (
        isinstance(label, str) and len(label) <= _LONGEST_LABEL and not _UNPRINTABLE.search(label)
    ):
        return label
    raise invalid(
        f"the label must be one line of text, of up to {_LONGEST_LABEL} characters", label
    )
