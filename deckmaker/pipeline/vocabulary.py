"""The options of a vocabulary worksheet, and the way from its sources to its exercises."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from deckmaker.games.game import Game, Sources
from deckmaker.items.options import ItemOptions
from deckmaker.messages import DeckmakerError, Message, advice, counted, listed, mention, routine
from deckmaker.options.common import ink_option
from deckmaker.typeset.han import written_like
from deckmaker.wording import in_language

if TYPE_CHECKING:
    from deckmaker.drawing.graphics import Art
    from deckmaker.handouts.lesson import Lesson
    from deckmaker.handouts.vocabulary.entries import Entry
    from deckmaker.items.item import Form, Item

_LONGEST_SIDE = 400
"""Of a photo, in pixels. None prints wider than 3 cm."""
_FROM_A_GAME = ("ink", "crop", "background", "font", "maths", "language", "word_language")


class _Read(NamedTuple):
    entries: Sequence[Entry]
    pictures: Mapping[Form, Art]
    credit: str
    sources: Sources


@dataclass(frozen=True, kw_only=True)
class Vocabulary(ItemOptions):
    """A worksheet on your own words, pictures or sums, and its key as FILE-key.pdf."""

    name: ClassVar[str] = "vocabulary"
    matches_items = False

    ink: str = ink_option("Handout")

    @classmethod
    def inapplicable_options(cls) -> dict[str, str]:
        return {"captions": "they would give the answers away."}

    @classmethod
    def of(cls, game: Game) -> Self:
        """On the items of that game's deck."""
        if not (items := game.sources().items):
            raise DeckmakerError(f"{game.label} has no words or pictures to practise.")
        shared = {name: getattr(game, name) for name in _FROM_A_GAME}
        return cls(item_rows=tuple(item.forms for item in items), **shared)

    @contextmanager
    def language_and_fonts(self) -> Iterator[None]:
        from deckmaker.items.sources import own_words

        with in_language(self.language), written_like(lambda: own_words(self)):
            yield

    def lesson(self, level: str, rng: Random) -> Lesson:
        from deckmaker.handouts.vocabulary import vocabulary_lesson
        from deckmaker.handouts.vocabulary.exercises import Kit

        read = self._read
        kit = Kit(read.entries, read.pictures, self.own_font(), level == "intro", rng)
        return vocabulary_lesson(kit, read.credit)

    def sources(self) -> Sources:
        return self._read.sources

    @cached_property
    def _read(self) -> _Read:
        from deckmaker.games.list_game.selection import listed_items
        from deckmaker.handouts.vocabulary.entries import entries_of
        from deckmaker.items.illustrating import named_in
        from deckmaker.items.item import Item, Word
        from deckmaker.items.symbols import Look, credits, draw_symbols, refuse_for_pictures
        from deckmaker.typeset.twemoji import looks_like_emoji

        material, treatment = listed_items(self), self.treatment(self.ink, _LONGEST_SIDE)
        look = Look(
            treatment, font=self.own_font(), compares=False, language=self.language_of_words
        )
        entries, nameless = entries_of(named_in(look.language, material.items), self)
        if nameless and not entries:
            raise DeckmakerError(_naming_advice(nameless))
        shown = dict.fromkeys(form for e in entries for form in (*e.clue, e.answer))
        # Words are set as they are needed, but an emoji among their letters must be credited.
        forms = [f for f in shown if not isinstance(f.content, Word) or looks_like_emoji(f.text)]
        refuse_for_pictures(self, forms, look)
        drawn = draw_symbols([Item.of(form) for form in forms], look)
        symbols = [symbol for (symbol,) in drawn.by_item]
        pictures = {f: s.art for f, s in zip(forms, symbols, strict=True) if not f.is_type}
        notes = (*material.notes, *drawn.notes, *_notes(entries, nameless))
        warnings = (*material.warnings, *drawn.warnings, *_lost_colours(pictures, self.ink))
        return _Read(entries, pictures, credits(symbols), Sources(notes, warnings, material.inputs))


def _notes(entries: Sequence[Entry], nameless: Sequence[Item]) -> Iterator[str]:
    if nameless:
        yield f"Left out {counted(len(nameless), 'picture')}. " + _naming_advice(nameless)
    if asked := [e for e in entries if e.is_asked and not (e.is_pictured or e.is_maths)]:
        yield routine(
            f'Pupils are given "{asked[0].clue[-1].text}", and write "{asked[0].answer.text}". '
            + advice("To practise the other column, name its language with --word-language.")
        )


def _naming_advice(pictures: Sequence[Item]) -> str:
    text = f"There is no word to go with {listed((item.id for item in pictures), most=4)}. "
    text += advice("Call each file by its word, or put the two side by side in a --pairs list.")
    return Message(text, rows=(item.forms[0].row for item in pictures))


def _lost_colours(pictures: Mapping[Form, Art], ink: str) -> Iterator[str]:
    """A red square and a blue one cannot be labelled from their outlines."""
    from deckmaker.drawing.ink import art_in_ink
    from deckmaker.items.item import Icon
    from deckmaker.items.likeness import Printed, compare

    icons = {f.content.art: f for f in pictures if isinstance(f.content, Icon) and ink != "colour"}
    printed = [
        Printed(number, form, art_in_ink(pictures[form], ink), art, is_captioned=False)
        for number, (art, form) in enumerate(icons.items())
    ]
    if same := compare(printed, rotation=0).same:
        yield (
            "With "
            + mention("ink", ink)
            + ", pupils cannot tell these apart: "
            + Message("; ").join(same[:4])
            + ". Print in colour, or leave one of each out."
        )
