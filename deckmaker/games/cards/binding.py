"""Matches a sheet's columns with the slots, blanks and named elements of its templates."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from deckmaker.drawing.geometry import Matrix
from deckmaker.games.cards.names import Setting, is_automatic, key, read_name
from deckmaker.games.cards.template import Part, Template, unit_square
from deckmaker.games.cards.text import Lettering
from deckmaker.lists.table import quoted
from deckmaker.messages import DeckmakerError, listed

PAINTS = ("fill", "stroke")
_USUAL_ART = {"background", "bg", "frame", "border", "bleed", "card", "panel", "banner", "band"}


@dataclass(frozen=True)
class Place:
    """A rectangle that is a slot."""

    part: Part
    square: Matrix
    """From the unit square to the template's page."""
    column: int
    setting: Setting


Piece = Part | Place | Lettering


def likely_columns(templates: Sequence[Template]) -> set[str]:
    """The keys of the columns that the templates' rectangles and blanks could be asking for."""
    columns = set()
    for template in templates:
        for part in template.parts:
            if part.element.tag == "text":
                columns |= set(map(key, Lettering(part, template).blanks))
            elif not all(map(is_automatic, part.names)) and unit_square(part.element):
                columns |= {read_name(name)[0] for name in part.names}
    return columns


class Binding:
    """Each template's pieces, from the bottom up, and what each column is for.

    `stand_ins` gives a slot the number of a column with another name, or None to leave it empty.
    """

    def __init__(
        self,
        templates: Sequence[Template],
        columns: Sequence[str],
        stand_ins: Mapping[str, int | None],
    ) -> None:
        self.templates, self.columns = templates, columns
        self.index = {key(name): number for number, name in enumerate(columns)}
        self.index |= {key(slot): n for slot, n in stand_ins.items() if n is not None}
        empty = {key(slot) for slot in stand_ins} - self.index.keys()
        self._lacking: list[str] = []
        self._spare: dict[str, str] = {}
        """The rectangles that have names and no columns."""
        self.pieces = [
            [self._piece(part, one) for part in one.parts if empty.isdisjoint(map(key, part.names))]
            for one in templates
        ]
        pieces = [piece for side in self.pieces for piece in side]
        self.letterings = [piece for piece in pieces if isinstance(piece, Lettering)]
        self.in_slots = {piece.column for piece in pieces if isinstance(piece, Place)}
        named = {name for one in templates for part in one.parts for name in part.keys}
        named |= {read_name(name)[0] for name in named}
        self.paints: dict[int, tuple[str, str]] = {}
        """For a column such as frame.fill, the element's name and the paint."""
        for name, number in self.index.items():
            target, _, paint = name.rpartition(".")
            if paint in PAINTS and target in named:
                self.paints[number] = target, paint

    def _piece(self, part: Part, template: Template) -> Piece:
        if part.element.tag == "text":
            lettering = Lettering(part, template)
            lacking = (name for name in lettering.blanks if key(name) not in self.index)
            self._lacking += (f"{{{name}}} in {template.name}" for name in lacking)
            return lettering if lettering.blanks or lettering.is_plain else part
        readings = [(name, *read_name(name, self.index)) for name in part.names]
        wanted = [r for r in readings if r[1] in self.index or not is_automatic(r[0])]
        if not wanted or not (square := unit_square(part.element)):
            return part
        for _, column, setting in wanted:
            if column in self.index:
                return Place(part, part.matrix @ square, self.index[column], setting or Setting())
        name, column, setting = wanted[0]
        if setting and (setting.type_size or setting.bold or setting.covers):
            self._lacking.append(f"the slot {quoted(name)} in {template.name}")
        else:
            self._spare[column] = name
        return part

    def paints_of(self, part: Part) -> list[tuple[int, str]]:
        """The columns that colour a part, each with its paint. The last has the last word."""
        own = [name for label in part.names for name in (key(label), read_name(label)[0])]
        return [
            (number, paint)
            for name in (*part.keys, *own)
            for number, (target, paint) in self.paints.items()
            # Colouring a group does not fill in its outlines.
            if name == target and (name in own or part.style[paint] != "none")
        ]

    def review(self, sheet: str) -> list[str]:
        """Refuse what must be a mistake, and warn of what may be."""
        blanks = {self.index.get(key(name)) for one in self.letterings for name in one.blanks}
        used = self.in_slots | blanks | self.paints.keys()
        unknown = [name for number, name in enumerate(self.columns) if number not in used]
        painted = {target for target, _ in self.paints.values()}
        spare = {k: name for k, name in self._spare.items() if k not in painted | _USUAL_ART}
        files = listed(template.name for template in self.templates)
        lacking = list(self._lacking)
        for column, name in spare.items():
            is_misspelt = get_close_matches(column, list(map(key, unknown)), cutoff=0.75)
            if is_misspelt:
                lacking.append(f"the slot {quoted(name)}")
        has = f"Its columns are {listed(map(quoted, self.columns), most=20)}."
        if lacking:
            raise DeckmakerError(
                f"{sheet} has no column for {listed(dict.fromkeys(lacking))}. {has} "
                "Make the names agree, or add a column, which may be empty."
            )
        if not used - {None}:
            raise DeckmakerError(
                f"Nothing in {files} is named after a column of {sheet}. {has} Give a rectangle "
                "a column's name as its label or id, or type {Name} in a text."
            )
        warnings = []
        if unknown:
            warnings.append(
                f"{sheet}: no rectangle, {{blank}} or element in {files} goes with the column "
                f"{listed(map(quoted, unknown), 'or')}, so it is not printed."
            )
        if spare:
            warnings.append(
                f"{sheet} has no column for the rectangle "
                f"{listed(map(quoted, spare.values()), 'or')}, so it is printed as drawn. "
                "If it is art, take its name off, or give that to a group around it."
            )
        return warnings + self._text_warnings()

    def _text_warnings(self) -> list[str]:
        warnings = []
        if fonts := sorted({name for one in self.letterings for name in one.missing_fonts}):
            warnings.append(
                f"The font {listed(map(quoted, fonts), 'or')} is not installed, so another is used."
            )
        if fancy := [quoted(one.text) for one in self.letterings if not one.is_plain]:
            warnings.append(
                f"Text with a blank is set straight and in one solid colour: {listed(fancy)}."
            )
        return warnings
