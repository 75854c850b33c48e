"""Cards of the user's own design."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from deckmaker.cards.shapes import Artwork, CardShape
from deckmaker.deck import Card, Deck, Verdict
from deckmaker.games.cards import built_in
from deckmaker.games.game import Game
from deckmaker.lists.options import TableOptions
from deckmaker.lists.table import CONTROL_CHARACTER, quoted
from deckmaker.messages import counted
from deckmaker.options import option
from deckmaker.options.common import SCHOOL_FONT
from deckmaker.options.kinds import FileOrName, FilePath, FilePaths, PathLike, Switch
from deckmaker.pictures import PictureOptions
from deckmaker.progress import Progress, unreported

if TYPE_CHECKING:
    from deckmaker.games.cards.contents import Contents
    from deckmaker.games.cards.row_templates import RowTemplates
    from deckmaker.games.cards.rows import Rows
    from deckmaker.games.cards.template import Template

SIDES = ("template", "back_template")


@dataclass(frozen=True)
class Cards(TableOptions, PictureOptions, Game):
    """Your own design: a card for each row of a spreadsheet, on an SVG template."""

    name = "cards"
    label = "Custom cards"
    colour = "#3d4a7a"
    holds_sets = False
    argument = "data"
    dealing_options = ("data", "sheet", "encoding", "rows")

    data: PathLike | None = option(
        None,
        FilePath(),
        "A csv, xlsx or ods file with a header, and a row for each card.",
        "Deck",
        unset="a sample",
    )
    _: KW_ONLY
    template: PathLike | None = option(
        None,
        FileOrName(*built_in.NAMES),
        f"The front's design: an SVG file, or one of {', '.join(built_in.NAMES)}.",
        "Deck",
        unset="one to suit the sheet",
    )
    back_template: PathLike | None = option(
        None, FilePath(), "An SVG design for each card's own back.", "Deck"
    )
    pictures: PathLike | Sequence[PathLike] | None = option(
        None,
        FilePaths(searched=True),
        "The pictures and templates that cells name, as in dragon.png.",
        "Deck",
        unset="beside the sheet",
    )
    maths: bool | None = option(
        None,
        Switch(),
        "Typeset cells such as 3/4, x^2 and $LaTeX$, and draw [pie 3/4].",
        "Deck",
        unset="where it is recognised",
    )
    font: PathLike | None = option(
        None,
        FileOrName(SCHOOL_FONT),
        "The font of slots, and of text with none: school, or a .ttf or .otf file.",
        "Your files",
    )

    @classmethod
    def _recorded_options(cls, deck: Deck) -> dict[str, Any]:
        """Its templates are looked for where its pictures are: in its own folder."""
        recorded = super()._recorded_options(deck)
        for side in SIDES:
            name = Path(str(deck.details.get(side, ""))).name
            if side == "template" and name in built_in.NAMES:
                recorded[side] = name
            elif (found := deck.own_path(name)) and found.is_file():
                recorded[side] = found
        return recorded

    def _words(self) -> list[str]:
        from deckmaker.games.cards.contents import cell_texts

        return cell_texts(self)

    @cached_property
    def row_templates(self) -> RowTemplates:
        from deckmaker.games.cards.contents import find_row_templates

        return find_row_templates(self)

    @cached_property
    def built_in_name(self) -> str | None:
        if not self.template and any(side == "template" for side, _ in self.row_templates.files):
            return None
        if self.data and not (self.template or self.deck):
            from deckmaker.games.cards.column_mapping import read_any_sheet, suited_template

            if self.back_template:
                return built_in.AUTO if self.edition > 1 else built_in.NAMES[0]
            return suited_template(read_any_sheet(Path(self.data).expanduser(), self), self.edition)
        name = str(self.template or built_in.NAMES[0])
        return name if name in built_in.NAMES else None

    @cached_property
    def auto_rows(self) -> Rows | None:
        """The rows, if the cards are designed to suit them."""
        from deckmaker.games.cards.contents import card_rows

        return card_rows(self) if self.built_in_name == built_in.AUTO else None

    @cached_property
    def auto_designs(self) -> dict[int, str]:
        from deckmaker.games.cards.auto_design import designs
        from deckmaker.games.cards.contents import front_rows

        rows = self.auto_rows
        return designs(front_rows(self, rows).as_read(), self.ink == "outline") if rows else {}

    @property
    def template_files(self) -> dict[str, Path]:
        """The front's and any back's, by the option that gives each."""
        from deckmaker.games.cards.column_mapping import is_quiz

        name = self.built_in_name
        front = built_in.front(name) if name else self.template
        name = "quiz" if self.auto_rows and is_quiz(self.auto_rows) else name
        back = self.back_template or (name and built_in.back(name))
        files = zip(SIDES, (front, back), strict=True)
        return {key: Path(file).expanduser() for key, file in files if file}

    @property
    def has_own_backs(self) -> bool:
        return "back_template" in (*self.template_files, *self.row_templates.columns)

    def template_choice(self, card: Card, side: str) -> tuple[str, str]:
        """The key of the card's template on that side, in `templates_by_choice`."""
        if side == "template" and self.auto_designs:
            return side, self.auto_designs[card.number]
        return self.row_templates.choice(card, side)

    @cached_property
    def templates_by_choice(self) -> dict[tuple[str, str], Template]:
        """By side, and by the name that rows give, which is empty for the usual. Fronts first."""
        from deckmaker.games.cards.template import (
            parse_template,
            read_named_template,
            read_template,
        )

        found = {(side, ""): read_template(p, side) for side, p in self.template_files.items()}
        for side, path in self.template_files.items():
            is_ours = path.parent == built_in.front("game").parent
            if is_ours and self.ink == "outline" and self.edition > 1:
                lines = built_in.outlined(path.read_text("utf-8"))
                found[side, ""] = parse_template(path.name, lines.encode())
        if self.auto_designs:
            del found["template", ""]
            for svg in dict.fromkeys(self.auto_designs.values()):
                found["template", svg] = parse_template("auto.svg", svg.encode())
        found |= {key: read_named_template(f) for key, f in self.row_templates.files.items()}
        return dict(sorted(found.items(), key=lambda pair: SIDES.index(pair[0][0])))

    def templates(self) -> list[Template]:
        return list(self.templates_by_choice.values())

    def contents(self, progress: Progress = unreported) -> Contents:
        return cast("Contents", self.dealt(progress))

    def _sharp_shape(self) -> CardShape:
        if self.size:
            return super()._sharp_shape()
        if self.built_in_name:
            return self._shape_of(built_in.SIZE)
        return self._shape_of(self.templates()[0].card_size())

    def _deal(self, progress: Progress) -> Contents:
        from deckmaker.games.cards.contents import read_contents

        contents = read_contents(self, progress)
        if contents.rows.faults:
            from deckmaker.games.cards.faces import draw

            draw(self, contents, contents.rows.cards, progress)  # It refuses them, with its own.
        return contents

    @staticmethod
    def check(deck: Deck) -> Verdict:
        checked, columns = "each card has a cell for each column", deck.details.get("columns")
        if not isinstance(columns, list) or not all(isinstance(name, str) for name in columns):
            return Verdict(checked, ('The deck needs "columns", a list of its cells\' names.',))
        problems = (
            f"Card {card.number} has {counted(len(card.symbols), 'cell')} for "
            f"{counted(len(columns), 'column')}."
            for card in deck.cards
            if len(card.symbols) != len(columns)
        )
        cells = {"The header": columns, **{f"Card {c.number}": c.symbols for c in deck.cards}}
        spoilt = (
            f"{place} has control characters, in {quoted(cell)}."
            for place, texts in cells.items()
            for cell in texts
            if CONTROL_CHARACTER.search(" ".join(cell.split()))
        )
        return Verdict(checked, (*problems, *spoilt))

    def draw(self, cards: Sequence[Card], shape: CardShape, progress: Progress) -> Artwork:
        """A design reaches the cut, so it is not drawn smaller for a print shop's safe zone."""
        from deckmaker.games.cards.faces import draw

        return draw(self, self.contents(progress), cards, progress)

    def write_starter(self, folder: PathLike) -> tuple[Path, ...]:
        """Writes a built-in template and its sample to edit, unless that would replace a file."""
        return built_in.write_starter(self.built_in_name, Path(folder).expanduser())

    def starter_arguments(self, folder: PathLike) -> list[str]:
        return built_in.arguments(str(self.built_in_name), Path(folder))
