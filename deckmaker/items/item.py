"""What a symbol is to be made from, before any picture is read or any word is set."""

from dataclasses import dataclass

from deckmaker.drawing.graphics import Vector
from deckmaker.items.pictures.finding import PictureFile


@dataclass(frozen=True)
class Word:
    text: str


@dataclass(frozen=True)
class Icon:
    """Twemoji's picture, or one of our own."""

    art: Vector
    credit: str = ""


@dataclass(frozen=True)
class Entry:
    name: str
    """As in JSON and messages: a word's text, an emoji, a file's stem or a built-in name."""
    content: Word | Icon | PictureFile
    place: str
    """Where the user can find it."""
