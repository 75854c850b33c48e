"""Entries become symbols: things to spot, each with its artwork."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from deckmaker.drawing.glyphs import Font
from deckmaker.drawing.graphics import BLACK, Art
from deckmaker.drawing.ink import art_in_ink, line_art
from deckmaker.errors import DeckmakerError, counted, mention
from deckmaker.items.icon_sets import short_names
from deckmaker.items.item import Entry, Icon, Word
from deckmaker.items.pictures.finding import PictureFile
from deckmaker.items.words import COLOURS, captioned, is_ambiguous, word_art
from deckmaker.progress import Progress
from deckmaker.typeset.twemoji import CREDIT, emoji_code, emoji_name, looks_like_emoji


@dataclass(frozen=True)
class Symbol:
    name: str
    art: Art
    caption: str = ""
    """What to call the symbol in print; empty if its artwork already says."""
    credit: str = ""
    """The line that sheets showing this symbol must carry."""
    is_word: bool = False


@dataclass(frozen=True)
class Look:
    """How symbols are drawn."""

    ink: str = "colour"
    crop: str | None = None
    captions: bool = False
    font: Font | None = None
    longest_side: int = 1000
    """The most pixels that any use of a picture can need."""


@dataclass
class Workshop:
    """Makes symbols in one look, and keeps what there is to say about them."""

    look: Look
    progress: Progress
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def make(
        self, entries: Sequence[Entry], all_words: Collection[str], column: int = 0
    ) -> tuple[Symbol, ...]:
        pictures = self._pictures(entries)
        return tuple(
            self._picture_symbol(entry, pictures[entry])
            if entry in pictures
            else self._word_symbol(entry, _colour(index, column), all_words)
            for index, entry in enumerate(entries)
        )

    def _pictures(self, entries: Sequence[Entry]) -> dict[Entry, Art]:
        look = self.look
        arts: dict[Entry, Art] = {
            entry: line_art(entry.content.art) if look.ink == "outline" else entry.content.art
            for entry in entries
            if isinstance(entry.content, Icon)
        }
        files = {e: e.content for e in entries if isinstance(e.content, PictureFile)}
        if files:
            arts |= zip(files, self._read(list(files.values())), strict=True)
        # The built-in sets were chosen to differ, but two flags may be alike in outline.
        if files or any(emoji_code(entry.name) for entry in arts):
            self._compare({files[e].label if e in files else e.name: arts[e] for e in arts})
        return arts

    def _read(self, files: list[PictureFile]) -> list[Art]:
        from deckmaker.items.pictures.reading import read_pictures

        crop, ink, side = self.look.crop, self.look.ink, self.look.longest_side
        read = read_pictures(files, crop=crop, ink=ink, longest_side=side, progress=self.progress)
        photos = sum(picture.is_photo for picture in read)
        if photos and ink == "outline":
            self.notes.append(f"{counted(photos, 'photo')} turned grey: a photo has no outline.")
        if crop and not photos:
            self.warnings.append(
                f"{mention('crop')} changed nothing: these are drawings, not photos."
            )
        return [picture.art for picture in read]

    def _compare(self, pictures: dict[str, Art]) -> None:
        from deckmaker.items.pictures.likeness import compare

        ink = self.look.ink
        as_printed = {label: art_in_ink(art, ink) for label, art in pictures.items()}
        try:
            self.warnings += compare(as_printed)
        except DeckmakerError as error:
            hint = (
                ""
                if ink == "colour"
                else f" They were compared as {mention('ink', ink)} prints them."
            )
            raise DeckmakerError(f"{error.message.template}{hint}") from None

    def _picture_symbol(self, entry: Entry, art: Art) -> Symbol:
        caption, credit = entry.name.replace("_", " ").strip(), ""
        if isinstance(entry.content, Icon):
            credit = entry.content.credit
            if emoji_code(entry.name):
                caption = short_names().get(entry.content) or emoji_name(entry.name)
        if self.look.captions and caption:
            art, caption = captioned(art, caption, BLACK, self.look.font), ""
        return Symbol(entry.name, art, caption, credit)

    def _word_symbol(self, entry: Entry, colour: str, all_words: Collection[str]) -> Symbol:
        text, look = entry.name, self.look
        # Hollow letters are hard to read when small, so line art keeps its words solid.
        colour = BLACK if look.ink == "outline" else colour
        try:
            art = word_art(text, colour, look.font, is_ambiguous(text, all_words))
        except DeckmakerError as error:
            raise DeckmakerError(
                f"In {entry.place}: {error.message.template}", option=error.option
            ) from None
        return Symbol(text, art, credit=CREDIT * looks_like_emoji(text), is_word=True)


def words_among(entries: Sequence[Entry]) -> set[str]:
    return {entry.name for entry in entries if isinstance(entry.content, Word)}


def credits(symbols: Sequence[Symbol]) -> str:
    return "; ".join(sorted({symbol.credit for symbol in symbols if symbol.credit}))


def _colour(index: int, column: int) -> str:
    """Answers take their colours in another order than questions, so colour gives no match away."""
    shift = column * (1 + 3 * index % (len(COLOURS) - 1))
    return COLOURS[(index + shift) % len(COLOURS)]
