"""The pieces that both lessons are set from."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from deckmaker.games.hamilternion import Hamilternion
from deckmaker.games.hamilternion.faces import face
from deckmaker.games.hamilternion.rules import PlayingCard
from deckmaker.games.hamilternion.suits import Palette
from deckmaker.games.hamilternion.tables import Notation
from deckmaker.handouts.answers import frame, writing_lines
from deckmaker.handouts.boxes import Box, card_box, column, row
from deckmaker.handouts.lesson import WIDTH, Problem
from deckmaker.handouts.prose import BODY


@dataclass(frozen=True)
class Setting:
    """A deck, and one level's wording."""

    game: Hamilternion
    words: Mapping[str, Any]

    @property
    def notation(self) -> Notation:
        return Notation(self.game, Palette(self.game.four_colour, self.game.ink))

    def cards(self, *cards: PlayingCard) -> Box:
        shape, palette = self.game.card_shape(), self.notation.palette
        faces = (face(card, shape, self.game, palette) for card in cards)
        return row(*(card_box(f, shape, 26).within(20) for f in faces), gap=2)

    def answer(self, card: PlayingCard) -> Box:
        return frame(self.notation.card(card), 15, 10)

    def equation(self, x: PlayingCard, y: PlayingCard) -> Box:
        names = self.notation.card(x), BODY("·"), self.notation.card(y), BODY("=")
        return row(*names, self.answer(self.game(x, y)), gap=1.2)

    def trick(self, x: PlayingCard, y: PlayingCard) -> Box:
        called = [self.answer(card) for card in self.game.trick(x, y)[2:]]
        unplayed = [frame("×", 15, 10)] * (2 - len(called))
        return row(self.cards(x, y), *called, *unplayed, gap=3)

    def problem(self, name: str, *figures: Box, **facts: object) -> Problem:
        """The named problem's text, its figures, and its closing question if it has one."""
        words = self.words[name]
        parts = [BODY(words["text"], WIDTH), *figures]
        if "question" in words:
            parts += [BODY(words["question"], WIDTH), writing_lines(3, WIDTH, words["reason"])]
        body = column(*parts, gap=3)
        return Problem(words["title"], body, {"kind": name, **facts}, name == "example")
