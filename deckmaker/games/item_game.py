"""What the games that are made from the user's material have in common."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from deckmaker.deck import Deck
from deckmaker.games.game import Dealt, Game, Sources
from deckmaker.items.options import READING, SOURCES, ItemOptions
from deckmaker.messages import Message, counted, listed
from deckmaker.options import option, refuse
from deckmaker.options.kinds import Flag
from deckmaker.progress import Progress
from deckmaker.units import photo_pixels

if TYPE_CHECKING:
    from deckmaker.items.item import Form, Item, Key, Material, Row
    from deckmaker.items.symbols import Look, Symbols

_MOST_NAMED = 133


@dataclass(frozen=True, kw_only=True)
class ItemGame(ItemOptions, Game):
    """A game that takes items. It has their options, and knows nothing of files."""

    has_pictures_for_backs = True
    room_advice: ClassVar[str] = ""
    """Follows the names of rows that are on no card, and says how to print them."""

    ring: bool = option(
        False,
        Flag(),
        "Give each of your pictures a bold border in a colour of its own.",
        "Your files",
    )
    allow_alike: bool = option(
        False, Flag(), "Make the deck even if two of its symbols print the same.", "Symbols"
    )

    @property
    def symbol_rotation(self) -> float:
        """Degrees that this game's cards may turn a symbol either way."""
        return 0

    @classmethod
    def _recorded_options(cls, deck: Deck) -> dict[str, Any]:
        # The deck's symbols were read long ago, so how they were read no longer matters.
        reading = [*SOURCES, *READING]
        recorded = super()._recorded_options(deck)
        if cls.usual_crop != "none" and _has_files(deck):
            recorded.setdefault("crop", "none")  # Earlier releases left that default out.
        return {name: value for name, value in recorded.items() if name not in reading}

    def _options_to_record(self, deck: Deck) -> dict[str, Any]:
        options = super()._options_to_record(deck)
        if self.usual_crop != "none" and _has_files(deck):
            options["crop"] = options.pop("crop", self.usual_crop)  # Last, whether given or not.
        return options

    @classmethod
    def named_forms(cls, rows: Sequence[Row]) -> list[Form]:
        """The forms of these rows, under the names that its cards give them."""
        from deckmaker.items.merging import distinct_items, merged

        items, _ = distinct_items(merged(rows).rows if cls.matches_items else rows, may_repeat=True)
        return [form for item in items for form in item.forms]

    def _words(self) -> list[str]:
        from deckmaker.items.sources import own_words

        return own_words(self) or super()._words()

    @cached_property
    def _forms(self) -> list[Form]:
        return self.named_forms(self.item_rows)

    @staticmethod
    def _names(rows: Sequence[Row]) -> object:
        from deckmaker.items.records import form_kind

        return [[(*form.key, form_kind(form), form.icon_set) for form in row] for row in rows]

    def _looks(self, names: Sequence[str]) -> object:
        from deckmaker.items.records import form_record

        forms = [form for form in self._forms if form.name in names]
        # A project keeps a font's letters, under a file name that any system can store.
        font = re.sub(r"[\W_]", "", Path(self.font or "").stem)[:30]
        captions = self.captions and [self.language_of_words, *(form.label for form in forms)]
        looks = [(record["kind"], record.get("adjust")) for record in map(form_record, forms)]
        return looks, font, captions

    def printed_keys(self, dealt: Dealt) -> Collection[Key]:
        """The forms that are in play. Outside two piles, a name may be of either side."""
        sides: dict[str | None, list[int]] = {"A": [0], "B": [1]}
        return {
            (side, name)
            for card in dealt.deck.cards
            for side in sides.get(card.pile, (0, 1))
            for name in card.printed
        }

    def lost_rows(self, dealt: Dealt) -> Sequence[Form]:
        # A deck that is given by itself has no rows but its cards.
        items = dealt.sources.items if self.has_sources else ()
        return unprinted_rows(items, self.printed_keys(dealt))

    def shortfalls(self, dealt: Dealt) -> Iterator[str]:
        if lost := self.lost_rows(dealt):
            names = listed((form.title for form in lost), most=_MOST_NAMED)
            text = f"No card shows {counted(len(lost), 'row')}: {names}."
            note = Message(" ").join(filter(None, (text, self.room_advice)))
            yield Message(note, rows=(form.row for form in lost), mark="left_out")

    def look(self) -> Look:
        from deckmaker.items.symbols import Look
        from deckmaker.pictures.reduced import USUAL_SIDE

        room = max(self.card_shape().size) - 2 * self.clear_edge
        longest_side = USUAL_SIDE if self.stored.is_preview else photo_pixels(max(room, 25))
        return Look(
            treatment=self.treatment(self.ink, longest_side),
            captions=self.captions,
            ring=self.ring,
            font=self.own_font(),
            rotation=self.symbol_rotation,
            allow_alike=self.allow_alike,
            compares=self.matches_items,
            language=self.language_of_words,
            edition=self.edition,
        )

    def symbols_of(self, material: Material, progress: Progress) -> tuple[Symbols, Sources]:
        """The items drawn in this deck's look, and all that there is to say about them."""
        from deckmaker.items.item import Formula, Word
        from deckmaker.items.symbols import draw_symbols, refuse_for_pictures

        forms = [form for item in material.items for form in item.forms]
        kinds = {type(form.content) for form in forms}
        refuse_for_pictures(self, forms, self.look())
        if kinds.isdisjoint({Word, Formula}) and not self.captions:
            refuse(self, ["font"], "it sets words and captions, and this deck has neither.")
        symbols = draw_symbols(material.items, self.look(), progress)
        warnings = (*material.warnings, *symbols.warnings)
        notes = filter(None, (symbols.admission, *material.notes, *symbols.notes))
        return symbols, Sources(
            tuple(notes), warnings, material.inputs, symbols.admission, material.items
        )


def _has_files(deck: Deck) -> bool:
    from deckmaker.items.records import records_in

    return any(form["kind"] == "file" for forms in records_in(deck) for form in forms.values())


def rows_of(item: Item) -> list[Row]:
    """The item's forms, by the rows that were merged into it. Later rows lack what they repeat."""
    rows = [[item.forms[0]]]
    for before, form in pairwise(item.forms):
        # A project keeps merged rows as one, in which each question starts another.
        is_question = item.on_side(1) and not (form.side or form.is_illustration)
        if _source(form) != _source(before) or form.side < before.side or is_question:
            rows.append([])
        rows[-1].append(form)
    # The pictures of a subfolder each have a place of their own.
    if len(rows) == len(item.forms) and not item.on_side(1):
        return [item.forms]
    return list(map(tuple, rows))


def unprinted_rows(items: Sequence[Item], printed: Collection[Key]) -> list[Form]:
    """A form for each of the user's rows whose question or answer is not printed in any form."""
    rows: dict[tuple[str, int], list[Form]] = {}
    # A given deck's flash cards have an item for each form, so rows are gathered across items.
    for item in items:
        for number, row in enumerate(rows_of(item)):
            if not row[0].icon_set:
                rows.setdefault((_source(row[0]), number), []).extend(row)
    lost = []
    for forms in rows.values():
        sides = {form.side for form in forms if form.key in printed}
        lost += [form for form in forms if form.side not in sides][:1]
    return lost


def _source(form: Form) -> str:
    return form.row or form.place
