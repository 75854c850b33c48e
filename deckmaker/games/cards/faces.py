"""Draws each card from its cells."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import groupby

from deckmaker.cards.shapes import Artwork, CardShape, Face
from deckmaker.cards.slots import LEGIBLE, Filled, Slot
from deckmaker.deck import Card
from deckmaker.drawing.geometry import Matrix, at
from deckmaker.drawing.graphics import Graphic, Group, Placed
from deckmaker.games.cards import Cards
from deckmaker.games.cards.binding import Piece, Place
from deckmaker.games.cards.contents import Contents, cell_colour, refuse_faults
from deckmaker.games.cards.names import key
from deckmaker.games.cards.template import Paints, Part, frame, layer, needs_pixels
from deckmaker.games.cards.text import Lettering, flat_colour
from deckmaker.items.symbols import credits, showpieces
from deckmaker.lists.table import quoted
from deckmaker.messages import DeckmakerError, mention
from deckmaker.progress import Progress
from deckmaker.typeset.boxes import INK
from deckmaker.typeset.twemoji import looks_like_emoji
from deckmaker.units import POINT, Size
from deckmaker.wording import phrase

_MOST_BLEED = 10
_MOST_STRETCH = 1.03
"""Enough for the sizes that go by one name, such as 63 × 88 mm and 2.5 × 3.5 in."""


def draw(game: Cards, cards: Sequence[Card], progress: Progress) -> Artwork:
    contents, shape = game.contents(progress), game.card_shape()
    sides = [_Side(contents, index, shape) for index in range(len(contents.binding.templates))]
    faces: list[dict[int, Face]] = [{}, {}]
    for done, card in enumerate(cards, 1):
        for side, drawn in zip(sides, faces, strict=False):
            drawn[card.number] = side.face(card)
        progress("Drawing cards", done / len(cards))
    advice = f"Shorten the text, give it more room, or choose a larger {mention('size')}."
    advice = advice if any(side.overflows for side in sides) else ""
    refuse_faults(contents.rows, sorted(f for side in sides for f in side.faults), advice)
    symbols = list(contents.symbols.values())
    texts = [cell for card in cards for cell in card.symbols]
    texts += (lettering.text for lettering in contents.binding.letterings)
    credit = phrase("credits", "twemoji") if any(map(looks_like_emoji, texts)) else credits(symbols)
    return Artwork(
        shape,
        faces[0],
        credit,
        facts=("A template has no outline, so it is grey.",) * (game.ink == "outline"),
        warnings=tuple(warning for side in sides for warning in side.warnings),
        pictures=showpieces(symbols),
        backs=faces[1],
        bleeds=True,
    )


class _Side:
    """One template, fitted to the card."""

    def __init__(self, contents: Contents, index: int, shape: CardShape) -> None:
        self._contents, self._binding = contents, contents.binding
        self._template, self._shape = self._binding.templates[index], shape
        self.faults: list[tuple[int, str, str]] = []
        self.overflows = False
        self.warnings: list[str] = []
        page, self._card = self._template.size, Size(shape.width, shape.height)
        self._turn = Matrix()
        if (page.width - page.height) * (shape.width - shape.height) < 0 and shape.is_box:
            # The back turns the other way, so that its top is at the same edge.
            self._turn = at(0, 0, turn=-90 if index else 90)
            self._card = Size(shape.height, shape.width)
        self._fit = self._fitted(page, self._card)
        self._painted_by = cache(self._binding.paints_of)
        self._steps = list(self._plan(self._binding.pieces[index]))

    def _fitted(self, page: Size, card: Size) -> Matrix:
        across, down = card.width / page.width, card.height / page.height
        if max(across / down, down / across) > _MOST_STRETCH:
            across = down = min(across, down)
            self.warnings.append(
                f"{self._template.name} has other proportions than the card, so it is centred "
                f"at {Size(page.width * across, page.height * down)}."
            )
        return Matrix(across, 0, 0, down, -page.width * across / 2, -page.height * down / 2)

    def _plan(self, pieces: Sequence[Piece]) -> Iterator[Callable[[Card], Graphic | None]]:
        def kind(piece: Piece) -> bool | None:
            return needs_pixels(piece, self._template) if isinstance(piece, Part) else None

        for _, group in groupby(pieces, kind):
            run = list(group)
            if parts := [piece for piece in run if isinstance(piece, Part)]:
                columns = {column for part in parts for column, _ in self._painted_by(part)}
                yield partial(self._art, parts, sorted(columns), {})
            for piece in run:
                if isinstance(piece, Place):
                    yield partial(self._slot, piece)
                elif isinstance(piece, Lettering):
                    yield partial(self._text, piece)

    def face(self, card: Card) -> Face:
        return tuple(filter(None, (step(card) for step in self._steps)))

    def _paints(self, part: Part, card: Card) -> Paints:
        cells = ((paint, card.symbols[column]) for column, paint in self._painted_by(part))
        return {paint: cell_colour(cell) for paint, cell in cells if cell}

    def _art(
        self, parts: list[Part], columns: list[int], drawn: dict[object, Placed], card: Card
    ) -> Graphic:
        colouring = tuple(card.symbols[column] for column in columns)
        if colouring not in drawn:
            painted = [(part, self._paints(part, card)) for part in parts]
            reach = Size(*(side + 2 * _MOST_BLEED for side in self._card))
            art = layer(self._template, painted, self._fit, reach, self._contents.look.ink)
            drawn[colouring] = Placed(art.art, self._turn @ art.matrix)
        return drawn[colouring]

    def _slot(self, place: Place, card: Card) -> Graphic | None:
        if not (cell := card.symbols[place.column]):
            return None
        setting, name = place.setting, self._binding.columns[place.column]
        size, matrix = frame(self._fit @ place.square, self._turn)
        drawn = flat_colour(place.part.style["fill"], self._template)
        colour = self._paints(place.part, card).get("fill", drawn) or INK
        type_size = setting.type_size
        if type_size and self._template.is_physical:
            type_size = max(type_size * self._fit.scale, min(type_size, LEGIBLE))
        font = self._contents.look.font
        slot = Slot(
            size, matrix, colour, type_size, setting.bold, setting.across, setting.down, font
        )
        try:
            graphic, fits = self._filled(slot, cell, setting.covers)
        except DeckmakerError as error:
            self.faults.append((card.number, name, error.message))
            return None
        if not fits:
            least = min(type_size or LEGIBLE, LEGIBLE) / POINT
            fault = f"{quoted(' '.join(cell.split()))} does not fit, even at {least:g} pt."
            self.faults.append((card.number, name, fault))
            self.overflows = True
        return graphic

    def _filled(self, slot: Slot, cell: str, covers: bool) -> Filled:
        if not (symbol := self._contents.symbols.get(cell)):
            return slot.fill_with_text(cell)
        return slot.cover_with(symbol) if covers and not symbol.is_word else slot.fill(symbol)

    def _text(self, lettering: Lettering, card: Card) -> Graphic | None:
        def cell(name: str) -> str:
            return card.symbols[self._binding.index[key(name)]]

        name = ", ".join(lettering.blanks) or quoted(lettering.text)
        matrix = self._turn @ self._fit @ lettering.part.matrix
        paints = self._paints(lettering.part, card)
        try:
            graphics, ends = lettering.set(cell, paints, self._contents.look.font)
        except DeckmakerError as error:
            self.faults.append((card.number, name, error.message))
            return None
        if lettering.blanks and any(self._shape.depth(matrix.apply(end)) < 0 for end in ends):
            shown = quoted(*(" ".join(cell(blank).split()) for blank in lettering.blanks))
            fault = f"{shown} runs off the card. A slot would wrap and shrink it."
            self.faults.append((card.number, name, fault))
            self.overflows = True
        return Group(tuple(graphics), matrix)
