"""The options that name the user's material. Any game that takes items has them all."""

import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar

from deckmaker.lists.options import ListOptions
from deckmaker.messages import advice, mention
from deckmaker.options import declared_options, option, refuse
from deckmaker.options.common import SCHOOL_FONT, WithWords
from deckmaker.options.kinds import (
    FileOrName,
    FilePath,
    FilePaths,
    Flag,
    OptionalChoice,
    PathLike,
    Switch,
    Words,
)
from deckmaker.pictures import PictureOptions
from deckmaker.pictures.adjustment import (
    USUAL_WIDTH,
    Adjustment,
    about,
    adjustment_from,
    invalid,
    sequence,
)

if TYPE_CHECKING:
    from deckmaker.drawing.glyphs import Font
    from deckmaker.items.item import Form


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


SOURCES = ("icons", "emoji", "words", "pairs", "forms", "names", "material")
LISTS = {"words": 1, "pairs": 2, "forms": 0}
"""The sources that are lists, each with its number of columns; 0 is any."""
READING = (*(declared.name for declared in declared_options(ListOptions)), "illustrate", "pictures")
"""The options that say how a list becomes items, and so have no more to do once it has."""
ILLUSTRATING = ("auto", "mixed", "piles", "only")


@dataclass(frozen=True)
class ItemOptions(ListOptions, PictureOptions, WithWords):
    matches_items: ClassVar[bool] = True
    """Whether players match items, so that no two may mean or print the same."""
    usual_illustrating: ClassVar[tuple[str, str]] = ("mixed", "mixed")
    """What suits a list of single words, and what suits one of several columns."""

    material: PathLike | Photo | Sequence[PathLike | Photo] = option(
        (),
        FilePaths(Photo),
        "Folders, zips, pictures, lists, built-in sets, emoji, or sums such as tables:6,7,8.",
        "Symbols",
    )
    """On creation, each part moves to the option below that reads it."""
    _: KW_ONLY
    icons: PathLike | Photo | Sequence[PathLike | Photo] = option(
        (),
        FilePaths(Photo),
        "A built-in set's name, or a folder or zip of pictures. May be repeated.",
        "Symbols",
        unset="the default set",
    )
    emoji: str | None = option(None, Words(5000), "Emoji to use as symbols.", "Symbols")
    words: PathLike | Sequence[PathLike] | None = option(
        None, FilePaths(), "A text or spreadsheet list: a word, emoji or picture a row.", "Symbols"
    )
    pairs: PathLike | Sequence[PathLike] | None = option(
        None, FilePaths(), "A list of two columns, for two piles whose cards pair up.", "Symbols"
    )
    forms: PathLike | Sequence[PathLike] | None = option(
        None,
        FilePaths(),
        "A list with a row for each item and a cell for each way to show it, such as 1/2, 0.5, "
        "50%; or a folder with a subfolder of pictures for each.",
        "Symbols",
    )
    names: PathLike | Sequence[PathLike] | None = option(
        None, FilePaths(), "A list of two columns: a photo's file, and its name.", "Symbols"
    )
    illustrate: str | None = option(
        None,
        OptionalChoice(*ILLUSTRATING),
        "Find a picture for each word of a list: as suits the game, or else mixed in with the "
        "words, as two piles, or in their place.",
        "Symbols",
    )
    pictures: PathLike | Sequence[PathLike] | None = option(
        None,
        FilePaths(),
        "A folder or zip of pictures that are named by their words, to illustrate a list from.",
        "Symbols",
    )
    maths: bool | None = option(
        None,
        Switch(),
        "Typeset 3/4, x^2, sqrt(49) and $LaTeX$, and draw [clock 9:30], [pie 3/4] and [dots 7].",
        "Symbols",
        unset="where it is recognised",
    )
    captions: bool = option(False, Flag(), "Print each picture's name under it.", "Symbols")
    font: PathLike | None = option(
        None,
        FileOrName(SCHOOL_FONT),
        "The font of words and captions: school, for early readers, or a .ttf or .otf file.",
        "Your files",
    )

    item_rows: "tuple[tuple[Form, ...], ...]" = field(default=(), repr=False)
    """Items that are read already, as from the studio's table or a project."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.material:
            self._sort_material()
        if self.pictures and not self.illustrate:
            object.__setattr__(self, "illustrate", "auto")
        if self.pairs:
            self.refuse_beside_pairs("icons", "emoji", "words", "forms")
        elif self.illustrate == "piles":
            self.refuse_beside_pairs("icons", "emoji")
        if self.words and self.forms:
            refuse(self, ["rows"], "it counts through lists of one kind, and these are of two.")
        if not (self.icons or self.forms or self.words or self.pairs):
            refuse(self, ["names"], "it names your own photos, and this deck has none.")
        if not any(getattr(self, name) for name in LISTS):
            unread = ["pictures", "illustrate"] if self.names else READING
            refuse(self, unread, advice("it applies to a --words, --pairs or --forms list."))

    def own_font(self) -> "Font | None":
        from deckmaker.typeset.fonts import users_font

        return users_font(str(self.font)) if self.font else None

    def _sort_material(self) -> None:
        from deckmaker.items.arguments import sorted_material

        declared = {option.name: option for option in declared_options(ItemOptions)}
        material = FilePaths(Photo).read(self.material)
        folders = [*self.icon_sources, *FilePaths().read(self.forms or ())]
        for name, sources in sorted_material(material, self, folders).items():
            given = getattr(self, name) or ()
            value = " ".join([*sources, given or ""]) if name == "emoji" else [*sources, *given]
            object.__setattr__(self, name, declared[name].read(value))
        object.__setattr__(self, "material", ())

    def refuse_beside_pairs(self, *names: str) -> None:
        source = next((name for name in LISTS if self.illustrate and getattr(self, name)), "pairs")
        refuse(
            self,
            names,
            "a pairs deck takes all of its symbols from the " + mention(source) + " list.",
        )

    @property
    def icon_sources(self) -> tuple[str | Photo, ...]:
        return FilePaths(Photo).read(self.icons)

    @property
    def has_sources(self) -> bool:
        return bool(self.item_rows) or any(getattr(self, name) for name in SOURCES)

    @property
    def is_paired(self) -> bool:
        """Whether the items are questions with answers."""
        has_answers = any(form.side for row in self.item_rows for form in row)
        return has_answers or bool(self.pairs) or self.illustrate == "piles"
