"""Where each card's symbols go: as its layout says, or else as the packer finds."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from deckmaker.cards.layouts import CardLayout, Place
from deckmaker.cards.shapes import CardShape
from deckmaker.deck import Card
from deckmaker.drawing.geometry import Matrix
from deckmaker.drawing.graphics import Art
from deckmaker.formulas.tree import Clock
from deckmaker.games.spotit.labels import footer_height
from deckmaker.games.spotit.options import SpotItOptions
from deckmaker.games.spotit.selection import Selection
from deckmaker.items.item import Formula
from deckmaker.items.lettering import EM, Plated
from deckmaker.items.symbols import Symbol
from deckmaker.messages import advice, listed
from deckmaker.options import refusal
from deckmaker.packing.pack import faults, pack, printed_size, repack
from deckmaker.packing.settings import Packing
from deckmaker.progress import Progress, unreported

_GAP_BETWEEN_WORDS = 3


def body(art: Art) -> Art:
    """What the packer needs to see of the artwork."""
    return art.plate if isinstance(art, Plated) else art


def rounded_down(figure: float) -> float:
    return math.floor(10 * figure) / 10


class Flaw(NamedTuple):
    """A way in which a layout falls short of the options."""

    positions: tuple[int, ...]
    """Of the symbols at fault, in the card's order."""
    text: str


@dataclass(frozen=True)
class Placer:
    """Places a deck's symbols on cards of one shape."""

    options: SpotItOptions
    selection: Selection
    shape: CardShape

    def matrices(self, cards: Sequence[Card], progress: Progress) -> dict[int, list[Matrix]]:
        """By card, the map from each symbol's artwork to the card."""
        kept = {c.number: self._matrices(c, layout) for c in cards if (layout := self.kept(c))}
        return kept | self._packed([card for card in cards if card.number not in kept], progress)

    def layouts(
        self, cards: Sequence[Card], progress: Progress = unreported
    ) -> tuple[CardLayout, ...]:
        packed = self._packed([card for card in cards if not self.kept(card)], progress)
        return tuple(self.kept(c) or self.layout(c, packed[c.number]) for c in cards)

    def layout(self, card: Card, matrices: Sequence[Matrix]) -> CardLayout:
        places = tuple(map(Place.of, card.printed, self._arts(card), matrices))
        return CardLayout(card.number, self.shape.name, self.shape.size, places)

    def kept(self, card: Card) -> CardLayout | None:
        """The card's own layout at this size, if it has one that applies."""
        return self._kept.get(card.number)

    def flaws(self, card: Card) -> list[Flaw]:
        """A card that is packed afresh has none."""
        layout = self.kept(card)
        return list(self._flaws(card, layout)) if layout else []

    def hidden_symbols(self, card: Card) -> Iterator[str]:
        """Names what the card's layout puts over the cut, or over another symbol."""
        if not (layout := self.kept(card)) or not self.flaws(card):
            return
        labels = self._labels(card)
        touching = replace(self.packing, gap=0, margin=0, footer=0)
        for fault in self._faults(card, layout, touching):
            what = "overlap" if len(fault) > 1 else "runs off the card"
            yield f"On card {card.number}, {listed(labels[n] for n in fault)} {what}."

    def shuffled(self, card: Card, seed: int) -> CardLayout:
        """Another packing of the card, with nothing pinned."""
        other = replace(self.packing, seed=seed)
        return self.layout(card, self._packed_afresh([card], unreported, other)[card.number])

    def repacked(self, card: Card, seed: int) -> CardLayout:
        """Another packing of the card, in which its pinned symbols stay."""
        layout = self.kept(card)
        pins = {n: p for n, p in enumerate(layout.places if layout else ()) if p.pinned}
        if not pins:
            return self.shuffled(card, seed)
        pinned = {n: place.matrix(self._arts(card)[n]) for n, place in pins.items()}
        other = replace(self.packing, seed=seed)
        matrices = repack(self._bodies(card), pinned, self.shape, other, self._ems([card]))
        new = self.layout(card, matrices)
        return replace(new, places=tuple(pins.get(n, place) for n, place in enumerate(new.places)))

    @cached_property
    def packing(self) -> Packing:
        options = self.options
        has_words = any(symbol.is_word for symbol in self.selection.all_symbols)
        usual_gap = _GAP_BETWEEN_WORDS if has_words else Packing.gap
        items = self.selection.by_item
        upright = sum(any(map(_is_read_upright, symbols)) for symbols in items)
        usual_rotation = 0 if 2 * upright >= len(items) else Packing.rotation
        has_footer = options.numbers or self.selection.has_piles
        return Packing(
            gap=usual_gap if options.gap is None else options.gap,
            margin=options.margin,
            size_ratio=options.size_ratio,
            rotation=usual_rotation if options.rotation is None else options.rotation,
            effort=options.effort,
            seed=options.seed,
            footer=footer_height(self.shape, options.margin) if has_footer else 0,
            min_size=options.min_size or 0,
        )

    def is_edited(self, card: Card) -> bool:
        return card.number in self._edited

    @cached_property
    def _edited(self) -> dict[int, CardLayout]:
        return self._usable(self.options.stored.edits)

    @cached_property
    def _kept(self) -> dict[int, CardLayout]:
        return self._usable(self.options.layouts) | self._edited

    def _usable(self, layouts: Sequence[CardLayout]) -> dict[int, CardLayout]:
        """One that another size would spoil is given up, unless someone has pinned a symbol."""
        cards, kept = {card.number: card for card in self.selection.deck.cards}, {}
        for layout in layouts:
            if (card := cards.get(layout.number)) and layout.suits(card, self.shape):
                fitted = layout.fitted(card, self.shape, self.options.margin)
                is_wanted = layout.size == self.shape.size or any(p.pinned for p in layout.places)
                if is_wanted or not any(self._flaws(card, fitted)):
                    kept[card.number] = fitted
        return kept

    def _labels(self, card: Card) -> list[str]:
        return [symbol.form.label or symbol.name for symbol in self.selection.shown(card)]

    def _flaws(self, card: Card, layout: CardLayout) -> Iterator[Flaw]:
        packing, matrices = self.packing, self._matrices(card, layout)
        labels = self._labels(card)
        edge = "the edge, or too near the label" if packing.footer else "the edge"
        for fault in self._faults(card, layout, packing):
            named = listed(labels[n] for n in fault)
            if len(fault) == 1:
                yield Flaw(fault, f"{named} is less than {packing.margin:g} mm inside {edge}")
            else:
                yield Flaw(fault, f"{named} are less than {packing.gap:g} mm apart")
        for n, size in enumerate(self._sizes(card, matrices) if packing.min_size else ()):
            if round(size, 6) < packing.min_size:
                yield Flaw((n,), f"{labels[n]} is less than {packing.min_size:g} mm across")

    def _faults(self, card: Card, layout: CardLayout, packing: Packing) -> list[tuple[int, ...]]:
        checked, key = self.selection.checked_layouts, (layout, self.shape, packing)
        if key not in checked:
            matrices = self._matrices(card, layout)
            checked[key] = faults(self._bodies(card), matrices, self.shape, packing)
        return checked[key]

    def _packed(self, cards: Sequence[Card], progress: Progress) -> dict[int, list[Matrix]]:
        known = self.selection.packed_cards
        keys = {c.number: (c.number, self.shape, self.packing, *self._arts(c)) for c in cards}
        new = self._packed_afresh([c for c in cards if keys[c.number] not in known], progress)
        known.update({keys[number]: matrices for number, matrices in new.items()})
        return {number: known[key] for number, key in keys.items()}

    def _packed_afresh(
        self, cards: Sequence[Card], progress: Progress, packing: Packing | None = None
    ) -> dict[int, list[Matrix]]:
        bodies, least = {card.number: self._bodies(card) for card in cards}, self.packing.min_size
        packed = pack(bodies, self.shape, packing or self.packing, progress, self._ems(cards))
        sizes = (size for card in cards for size in self._sizes(card, packed[card.number]))
        if (smallest := min(sizes, default=least)) < least:
            raise refusal(
                "min_size",
                f"these cards can reach {rounded_down(smallest):g}mm, not {least:g}mm. "
                + advice("Ask for that, a larger --size or fewer --symbols."),
            )
        return packed

    def _arts(self, card: Card) -> list[Art]:
        return [symbol.art for symbol in self.selection.shown(card)]

    def _bodies(self, card: Card) -> list[Art]:
        return [body(art) for art in self._arts(card)]

    def _ems(self, cards: Sequence[Card]) -> Mapping[Art, float]:
        """Words are sized by their type. Letters and digits alone fill a card as pictures do."""
        if all(len(s.form.text) <= 2 for s in self.selection.all_symbols if s.is_word):
            return {}
        arts = (art for card in cards for art in self._arts(card))
        return {art.plate: EM for art in arts if isinstance(art, Plated)}

    def _sizes(self, card: Card, matrices: Sequence[Matrix]) -> list[float]:
        pieces = zip(self._bodies(card), matrices, strict=True)
        return [printed_size(art, matrix, self.options.effort) for art, matrix in pieces]

    def _matrices(self, card: Card, layout: CardLayout) -> list[Matrix]:
        return list(map(Place.matrix, layout.places, self._arts(card)))


def _is_read_upright(symbol: Symbol) -> bool:
    """Whether it is a lone letter, a digit or a clock, which a learner cannot read turned."""
    content, text = symbol.form.content, symbol.form.text
    is_clock = isinstance(content, Formula) and isinstance(content.shown, Clock)
    return is_clock or (symbol.is_word and len(text) == 1 and text.isalnum())


def layout_warnings(placer: Placer, cards: Sequence[Card]) -> Iterator[str]:
    """Names the cards whose edits are not used as they were made, and those that are flawed."""
    edits, shape = {edit.number: edit for edit in placer.options.stored.edits}, placer.shape
    if absent := edits.keys() - {card.number for card in placer.selection.deck.cards}:
        yield f"Did not use the layout of {_named(absent)}, which this deck does not have."
    meant = [card for card in cards if card.number in edits]
    if stale := [card for card in meant if not edits[card.number].suits(card, shape)]:
        yield (
            f"Packed {_named(c.number for c in stale)} afresh: the layout was made for other "
            "symbols or another shape of card."
        )
    resized = [c for c in meant if c not in stale and edits[c.number].size != shape.size]
    if scaled := [card for card in resized if placer.is_edited(card)]:
        yield f"Scaled the layout of {_named(c.number for c in scaled)} to fit a {shape}."
    if spoilt := [card for card in resized if card not in scaled]:
        named = _named(card.number for card in spoilt)
        yield f"Packed {named} afresh: the layout is too tight on a {shape}."
    if flawed := {card: flaws for card in cards if (flaws := placer.flaws(card))}:
        card, (flaw, *_) = next(iter(flawed.items()))
        where = f"on card {card.number}, " if len(flawed) > 1 else ""
        yield f"Check the layout of {_named(c.number for c in flawed)}: {where}{flaw.text}."


def _named(numbers: Iterable[int]) -> str:
    ordered = sorted(numbers)
    return f"card{'s' * (len(ordered) > 1)} {listed(ordered, most=20)}"
