"""Draws each card: the template's art in layers, with the slots and texts filled in between."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement

from deckmaker.cards.shapes import Artwork, CardShape, Face
from deckmaker.cards.slots import LEGIBLE, Filled, Slot
from deckmaker.deck import Card
from deckmaker.drawing.geometry import Bounds, Matrix, at, rectangle
from deckmaker.drawing.graphics import Art, Graphic, Group, Placed, Vector
from deckmaker.drawing.ink import art_in_ink
from deckmaker.drawing.pixels import encoded, rasterise
from deckmaker.games.cards import SIDES, Cards, built_in
from deckmaker.games.cards.column_mapping import Piece, SlotPlace
from deckmaker.games.cards.contents import Contents, cell_colour, refuse_faults
from deckmaker.games.cards.template import Part, Template, covers_page, name_key, template_refusal
from deckmaker.games.cards.text import TextElement, flat_colour
from deckmaker.items.item import Formula
from deckmaker.items.symbols import Symbol, credits, showpieces
from deckmaker.lists.table import quoted
from deckmaker.messages import DeckmakerError, advice
from deckmaker.pictures.limits import UnusableError
from deckmaker.pictures.vectors import stays_vector, users_vector
from deckmaker.progress import Progress
from deckmaker.svg.geometry import matrix_text
from deckmaker.svg.parsing import LABEL, linked_elements
from deckmaker.svg.properties import ATTRIBUTES
from deckmaker.svg.values import number_list
from deckmaker.typeset.boxes import INK
from deckmaker.typeset.fonts import named_family
from deckmaker.typeset.twemoji import looks_like_emoji
from deckmaker.units import MM_PER_INCH, POINT, Size
from deckmaker.wording import phrase

_MOST_BLEED = 10
_MARGIN, _SHRINKING = 3, 0.95
_MOST_STRETCH = 1.03
"""Enough for the sizes that go by one name, such as 63 × 88 mm and 2.5 × 3.5 in."""
_TOO_LONG = advice("Shorten the text, give it more room, or choose a larger --size.")

_UNITS_PER_MM = 8
_DPI, _MOST_PIXELS = 600, 4000
_NEEDS_PIXELS = {"image", "filter", "mask", "pattern", "text"}

_OFF = {"", "0", "-", "no", "n", "false", "off", "hide", "hidden", "none"}
_OFF |= {"nein", "falsch", "non", "faux", "falso", "não", "nee", "onwaar"}
"""The cells that hide an element. A spreadsheet writes FALSE in its own language."""

_Paints = Mapping[str, str | None]
"""A part's new fill or stroke, or both."""


def draw(game: Cards, contents: Contents, cards: Sequence[Card], progress: Progress) -> Artwork:
    shape = game.card_shape()
    is_built_in = game.built_in_name and game.edition > 1
    badges = built_in.BADGES if is_built_in else {}
    by_choice = {
        choice: _Side(contents, index, shape, badges, is_back=choice[0] != SIDES[0])
        for index, choice in enumerate(game.templates_by_choice)
    }
    chosen = game.template_choice
    for choice, side in by_choice.items():
        side.cards = [card for card in contents.deck.cards if chosen(card, choice[0]) == choice]
    sides = list(by_choice.values())
    faces: list[dict[int, Face]] = [{}, {}]
    for done, card in enumerate(cards, 1):
        for name, drawn in zip(SIDES, faces, strict=True):
            if (choice := chosen(card, name)) in by_choice:
                drawn[card.number] = by_choice[choice].face(card)
        progress("Drawing cards", done / len(cards))
    remedy = _TOO_LONG if any(side.overflows for side in sides) else ""
    faults = [*contents.rows.faults, *(fault for side in sides for fault in side.faults)]
    refuse_faults(contents.rows, sorted(faults), contents.remedy, remedy)
    symbols = list(contents.symbols.values())
    texts = [cell for card in cards for cell in card.symbols]
    texts += (element.text for element in (*contents.binding.texts, *contents.binding.boxes))
    credit = phrase("credits", "twemoji") if any(map(looks_like_emoji, texts)) else credits(symbols)
    is_greyed = game.ink == "outline" and not is_built_in
    return Artwork(
        shape,
        faces[0],
        credit,
        facts=("A template has no outline, so it is grey.",) * is_greyed,
        warnings=(*(each for side in sides for each in side.warnings), *contents.covers.warnings()),
        pictures=showpieces(symbols),
        backs=faces[1],
        bleeds=True,
    )


class _Side:
    """One template, fitted to the card."""

    def __init__(
        self,
        contents: Contents,
        index: int,
        shape: CardShape,
        badges: dict[str, str],
        *,
        is_back: bool,
    ) -> None:
        self._contents, self._binding, self._badges = contents, contents.binding, badges
        self._template, self._shape = self._binding.templates[index], shape
        self.faults: list[tuple[int, str, str]] = []
        self.cards: Sequence[Card] = ()
        """All that have this template, printed or not."""
        self.overflows = False
        self.warnings: list[str] = []
        page, self._card = self._template.size, Size(shape.width, shape.height)
        self._turn = Matrix()
        if (page.width - page.height) * (shape.width - shape.height) < 0 and shape.is_box:
            # The back turns the other way, so that its top is at the same edge.
            self._turn = at(0, 0, turn=-90 if is_back else 90)
            self._card = Size(shape.height, shape.width)
        self._fit = self._fitted(page, self._card)
        self._shared_slot, self._filled = cache(self._with_shared_size), cache(self._fill)
        self._fixed_texts: dict[object, Graphic | None] = {}
        self._painted_by = cache(self._binding.paints_of)
        self._steps = [
            (*needs, step)
            for needs, pieces in groupby(self._binding.pieces[index], self._shown_by)
            for step in self._plan(list(pieces))
        ]

    def _shown_by(self, piece: Piece) -> tuple[list[int], set[str]]:
        """The columns that must be on for it to be printed, and the slots that must be filled."""
        part = piece if isinstance(piece, Part) else piece.part
        slots = {slot for badge, slot in self._badges.items() if badge in part.keys}
        return self._binding.shown_by[part], slots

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
        """Yields what draws each layer of a card. Neighbouring parts of art share one."""

        def kind(piece: Piece) -> bool | None:
            return _needs_pixels(piece, self._template) if isinstance(piece, Part) else None

        for _, group in groupby(pieces, kind):
            run = list(group)
            if parts := [piece for piece in run if isinstance(piece, Part)]:
                columns = {column for part in parts for column, _ in self._painted_by(part)}
                yield partial(self._art, parts, sorted(columns), {})
            for piece in run:
                if isinstance(piece, SlotPlace):
                    yield partial(self._slot, piece)
                elif isinstance(piece, TextElement):
                    yield partial(self._text if piece.blanks else self._fixed_text, piece)

    def face(self, card: Card) -> Face:
        off = {n for n, cell in enumerate(card.symbols) if cell.casefold() in _OFF}
        filled = {slot for slot, n in self._binding.index.items() if card.symbols[n]}
        steps = (step for on, slots, step in self._steps if off.isdisjoint(on) and slots <= filled)
        return tuple(filter(None, (step(card) for step in steps)))

    def _paints(self, part: Part, card: Card) -> _Paints:
        cells = ((paint, card.symbols[column]) for column, paint in self._painted_by(part))
        return {paint: cell_colour(cell) for paint, cell in cells if cell}

    def _art(
        self, parts: list[Part], columns: list[int], drawn: dict[object, Placed], card: Card
    ) -> Graphic:
        colouring = tuple(card.symbols[column] for column in columns)
        if colouring not in drawn:
            painted = [(part, self._paints(part, card)) for part in parts]
            reach = Size(*(side + 2 * _MOST_BLEED for side in self._card))
            art = _layer(self._template, painted, self._fit, reach, self._contents.look.ink)
            drawn[colouring] = Placed(art.art, self._turn @ art.matrix)
        return drawn[colouring]

    def _slot(self, place: SlotPlace, card: Card) -> Graphic | None:
        if not (cell := place.text(card)):
            return None
        name = ", ".join(self._binding.columns[n] for n in place.columns) or "a text box"
        drawn = (
            place.box.colour if place.box else flat_colour(place.part.style["fill"], self._template)
        )
        colour = self._paints(place.part, card).get("fill", drawn) or INK
        try:
            graphic, fits = self._filled(place, colour, cell)
        except DeckmakerError as error:
            self.faults.append((card.number, name, error.message))
            return None
        if not fits:
            least = min(self._shared_slot(place).type_size or LEGIBLE, LEGIBLE) / POINT
            fault = f"{quoted(' '.join(cell.split()))} does not fit, even at {least:g} pt."
            self.faults.append((card.number, name, fault))
            self.overflows = True
        return graphic

    def _empty_slot(self, place: SlotPlace) -> Slot:
        style, font = place.style, self._contents.look.font
        size, matrix = _slot_frame(self._fit @ place.square, self._turn)
        type_size = style.type_size
        if type_size and (place.box or self._template.is_physical):
            type_size = max(type_size * self._fit.scale, min(type_size, LEGIBLE))
        if style.font:
            own, missing = named_family(style.font)
            font = font if missing else own
            self.warnings += (
                f"The font {quoted(name)} is not installed, so another is used." for name in missing
            )
        inserts = None if style.plain or self._contents.edition == 1 else self._contents.symbols
        look = type_size, style.bold, style.across, style.down, font, style.italic
        return Slot(size, matrix, INK, *look, inserts, style.leading)

    def _with_shared_size(self, place: SlotPlace) -> Slot:
        """It is found from the whole deck, so that a card printed alone looks the same."""
        slot, cells = self._empty_slot(place), (place.text(c) for c in self.cards)
        words = {cell for cell in cells if cell and not self._symbol(cell)}
        with suppress(DeckmakerError):  # It is reported for the card that has it.
            return slot.shared_by(words) if self._contents.edition > 1 else slot
        return slot

    def _symbol(self, cell: str) -> Symbol | None:
        """What fills a slot, if not type. A picture in braces is only as high as a line."""
        symbol = self._contents.symbols.get(cell)
        is_formula = symbol and isinstance(symbol.form.content, Formula)
        return symbol if is_formula or cell[0] + cell[-1] != "{}" else None

    def _fill(self, place: SlotPlace, colour: str, cell: str) -> Filled:
        slot = replace(self._shared_slot(place), colour=colour)
        if not (symbol := self._symbol(cell)):
            return slot.fill_with_text(cell)
        if place.style.covers and not symbol.is_word:
            return self._contents.covers.fill(slot, cell, symbol)
        return slot.fill(symbol)

    def _fixed_text(self, element: TextElement, card: Card) -> Graphic | None:
        key = element, *self._paints(element.part, card).items()
        if key not in self._fixed_texts:
            self._fixed_texts[key] = self._text(element, card)
        return self._fixed_texts[key]

    def _text(self, element: TextElement, card: Card) -> Graphic | None:
        def cell(name: str) -> str:
            return card.symbols[self._binding.index[name_key(name)]]

        name = ", ".join(element.blanks) or quoted(element.text)
        matrix = self._turn @ self._fit @ element.part.matrix
        paints = self._paints(element.part, card)
        width, height = self._shape.width, self._shape.height
        card_box = rectangle(-width / 2, -height / 2, width, height).transformed(matrix.inverse)
        try:
            graphics, fits = self._shrunk(element, cell, paints, matrix, card_box.bounds)
        except DeckmakerError as error:
            self.faults.append((card.number, name, error.message))
            return None
        if not fits:
            shown = quoted(*(" ".join(cell(blank).split()) for blank in element.blanks))
            fault = f"{shown} runs off the card, even in small type. A text box would wrap it."
            self.faults.append((card.number, name, fault))
            self.overflows = True
        return Group(tuple(graphics), matrix)

    def _shrunk(
        self,
        element: TextElement,
        cell: Callable[[str], str],
        paints: _Paints,
        matrix: Matrix,
        card: Bounds,
    ) -> tuple[list[Graphic], bool]:
        """Sets a text, smaller if its cells bring it near the cut, and tells if it fits."""

        def attempt(cell: Callable[[str], str], scale: float) -> tuple[list[Graphic], float]:
            graphics, ends = element.set(cell, paints, self._contents.look.font, card, scale)
            return graphics, min((self._shape.depth(matrix.apply(e)) for e in ends), default=0)

        graphics, depth = attempt(cell, scale := 1.0)
        if not element.blanks or depth >= (_MARGIN if self._contents.edition > 1 else 0):
            return graphics, True
        # A design may put its text nearer to the cut.
        margin = max(0, min(_MARGIN, attempt("{{{}}}".format, 1)[1] - 0.01))
        least = LEGIBLE / max(LEGIBLE, element.least_size * matrix.scale)
        while depth < margin and scale > least:
            graphics, depth = attempt(cell, scale := max(least, scale * _SHRINKING))
        return graphics, depth >= 0


def _slot_frame(square: Matrix, turn: Matrix) -> tuple[Size, Matrix]:
    """A slot's size, and the matrix that turns it and moves its middle into place."""
    a, b, c, d, _, _ = square
    width, signed_area = math.hypot(a, b), a * d - b * c
    if signed_area < 0 and a < 0:
        a, b = -a, -b
    place = at(*square.apply((0.5, 0.5)), turn=math.degrees(math.atan2(b, a)))
    return Size(width, abs(signed_area) / width), turn @ place


def _needs_pixels(part: Part, template: Template) -> bool:
    """Whether a part is stored as pixels. It then gets its own layer, so others stay vectors."""
    own = [*(Element("g", group.attrib) for group in part.groups), part.element]
    used = (*own, *linked_elements(own, template.by_id))
    return any(inner.tag in _NEEDS_PIXELS for element in used for inner in element.iter())


def _layer(
    template: Template, parts: Sequence[tuple[Part, _Paints]], fit: Matrix, reach: Size, ink: str
) -> Placed:
    """Draws the parts as one artwork, placed by `fit`, in a box of `reach` about the middle."""
    width, height = (side * _UNITS_PER_MM for side in reach)
    to_art = Matrix(_UNITS_PER_MM, 0, 0, _UNITS_PER_MM, width / 2, height / 2)
    root = Element("svg", width=f"{width:g}", height=f"{height:g}")
    root.set("viewBox", f"0 0 {width:g} {height:g}")
    defs = SubElement(root, "defs")
    page = SubElement(root, "g", {k: v for k, v in template.root.items() if k in ATTRIBUTES})
    page.set("transform", matrix_text(to_art @ fit @ template.matrix))
    copies: dict[Element, Element] = {}
    for part, paints in parts:
        parent = page
        for group in part.groups:
            if group not in copies:
                copies[group] = SubElement(parent, "g", _without_names(group))
            parent = copies[group]
        copy = SubElement(parent, part.element.tag, _without_names(part.element))
        copy.text, copy[:] = part.element.text, part.element
        copy.attrib |= {name: colour or "none" for name, colour in paints.items()}
        if _is_background(part, template):
            _grow(copy, max(reach) / (fit @ part.matrix).scale)
    defs.extend(linked_elements([page], template.by_id))
    try:
        art = _in_ink(users_vector(root, width, height), ink, template)
    except UnusableError as problem:
        raise template_refusal("template", template.name, problem) from None
    across, down = reach.width / art.width, reach.height / art.height
    return Placed(art, Matrix(across, 0, 0, down, -reach.width / 2, -reach.height / 2))


def _without_names(element: Element) -> dict[str, str]:
    """The attributes for a copy. Links must lead to the original, among the definitions."""
    return {name: value for name, value in element.items() if name not in ("id", LABEL, "display")}


def _is_background(part: Part, template: Template) -> bool:
    """Whether it is a plain rectangle over the whole page, which can grow into the bleed."""
    is_plain = part.style["stroke"] == "none" and not part.style["fill"].startswith("url")
    return is_plain and covers_page(part.element, part.matrix, template.size)


def _grow(rectangle: Element, by: float) -> None:
    for name, change in ("x", -by), ("y", -by), ("width", 2 * by), ("height", 2 * by):
        rectangle.set(name, number_list(float(rectangle.get(name, 0)) + change))


def _in_ink(art: Vector, ink: str, template: Template) -> Art:
    if stays_vector(art, ink):
        repainted = art_in_ink(replace(art, foreign=False), ink)
        assert isinstance(repainted, Vector)
        return replace(repainted, foreign=True)
    inches = max(art.width, art.height) / _UNITS_PER_MM / MM_PER_INCH
    try:
        image = rasterise(art, min(math.ceil(inches * _DPI), _MOST_PIXELS))
    except ValueError as error:
        raise DeckmakerError(f"{template.name} cannot be drawn: {error}.") from None
    return encoded(image if ink == "colour" else image.convert("LA").convert("RGBA"), "png")
