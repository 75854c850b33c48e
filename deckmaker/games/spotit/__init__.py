"""Spot It, also sold as Dobble."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, cast

from deckmaker.cards.layouts import CardLayout
from deckmaker.cards.shapes import Artwork, CardShape
from deckmaker.deck import Card, Deck, Verdict
from deckmaker.drawing.graphics import Page
from deckmaker.games.game import Dealt, HasLessons, HasRules
from deckmaker.games.spotit.options import SpotItOptions
from deckmaker.games.spotit.rules import check
from deckmaker.progress import Progress, unreported
from deckmaker.units import Size
from deckmaker.wording import phrase

if TYPE_CHECKING:
    from deckmaker.games.spotit.placing import Placer
    from deckmaker.games.spotit.selection import Selection
    from deckmaker.items.item import Form


@dataclass(frozen=True, kw_only=True)
class SpotIt(SpotItOptions, HasRules, HasLessons):
    """Spot It: any two cards share exactly one symbol."""

    name = "spotit"
    label = "Spot It"
    colour = "#0f7b8a"
    back_art = "spotit"
    usual_shape = "circle"
    usual_width = 85
    usual_crop = "auto"
    dealing_options = ("symbols", "cards", "order", "fill", "use_all", "full_deck")
    layout_options = (
        *("seed", "effort", "gap", "margin", "size_ratio", "min_size", "rotation", "numbers"),
        *("crop", "background", "ring"),
    )
    sheet_options = ("legend",)
    room_advice = (
        "To print them, move them to a second list, or leave the deck's size and order unset."
    )

    @staticmethod
    def check(deck: Deck) -> Verdict:
        verdict = check(deck)
        if verdict.problems or "pairs" not in deck.details:
            return verdict
        from deckmaker.games.spotit.selection import crossed_words

        return replace(verdict, faults=tuple(crossed_words(deck)))

    def _deal(self, progress: Progress) -> Selection:
        from deckmaker.games.spotit.selection import select

        return select(self, progress)

    def dealt_cards(self) -> tuple[Card, ...]:
        from deckmaker.games.spotit.dealing import deal

        with self.language_and_fonts():
            return (self.deck or deal(self)[0]).cards

    def selection(self, progress: Progress = unreported) -> Selection:
        """The deck and its symbols."""
        return cast("Selection", self.dealt(progress))

    def lost_rows(self, dealt: Dealt) -> Sequence[Form]:
        return cast("Selection", dealt).lost_rows

    def draw(self, cards: Sequence[Card], shape: CardShape, progress: Progress) -> Artwork:
        from deckmaker.games.spotit.faces import draw

        return draw(self, self.selection(progress), cards, shape, progress)

    def placer(self, progress: Progress = unreported) -> Placer:
        from deckmaker.games.spotit.placing import Placer

        return Placer(self, self.selection(progress), self.card_shape())

    def prepare_to_draw(self) -> None:
        from deckmaker.packing.loading import load_search

        if not self.layouts and not self.stored.edits and not self._may_run_model():
            load_search()

    def _may_run_model(self) -> bool:
        """The search then loads afterwards, as both at once would take 100 MB more."""
        from deckmaker.items.sources import read_items
        from deckmaker.pictures.finding import PictureFile

        items = read_items(self).items if self.photo_crop and self.icon_sources else ()
        files = (f.content for i in items for f in i.forms if isinstance(f.content, PictureFile))
        return any(file.label.lower().endswith((".jpg", ".jpeg", ".heic")) for file in files)

    def packed_layouts(self, progress: Progress = unreported) -> tuple[CardLayout, ...]:
        placer = self.placer(progress)
        cards = [card for card in placer.selection.deck.cards if not placer.is_edited(card)]
        return placer.layouts(cards, progress)

    def layout_warnings(self, cards: Sequence[Card], shape: CardShape) -> list[str]:
        from deckmaker.games.spotit.placing import layout_warnings

        return list(layout_warnings(replace(self.placer(), shape=shape), cards))

    def layout_faults(self, cards: Sequence[Card], shape: CardShape) -> list[str]:
        placer = replace(self.placer(), shape=shape)
        return [fault for card in cards for fault in placer.hidden_symbols(card)]

    def reprint_notes(self) -> list[str]:
        from deckmaker.games.spotit.dealing import reprint_note

        selection = self.selection()
        return [reprint_note(self, selection.deck, len(selection.by_item))]

    def extra_pages(self, paper: Size, name: str) -> list[Page]:
        from deckmaker.handouts.gallery import legend_pages

        if not self.legend:
            return []
        selection = self.selection()
        title = phrase("deck", "legend", name=name)
        return legend_pages(title, selection.by_item, paper, self.numbers)
