"""The first step: options are checked against each other, and the deck is dealt and checked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from deckmaker.cards.faces import Face
from deckmaker.cards.shapes import CardShape
from deckmaker.deck import Card, Deck, Verdict
from deckmaker.drawing.graphics import Page
from deckmaker.errors import listed
from deckmaker.games.abilities import HasRules
from deckmaker.games.game import Game
from deckmaker.options import refusal, refuse_unused
from deckmaker.options.kinds import CardNumbers
from deckmaker.pipeline.limits import refuse_huge_pngs
from deckmaker.pipeline.options import Printing
from deckmaker.pipeline.sheet_plan import plan_sheets
from deckmaker.pipeline.unused import unused_options, with_own_backs
from deckmaker.progress import Progress, unreported
from deckmaker.sheets.compose import SheetPlan
from deckmaker.sheets.paper import paper_size
from deckmaker.sheets.presets import PRESETS

_BY_TURNS = (None, "duplex", "single")
"""The layouts in which a page of backs follows each page of fronts."""


@dataclass(frozen=True)
class Request:
    """All that is settled before any card is drawn."""

    game: Game
    printing: Printing
    format: str
    plan: SheetPlan | None
    deck: Deck
    verdict: Verdict

    @property
    def with_backs(self) -> bool:
        return self.printing.has_backs(self.format)

    @cached_property
    def cards(self) -> Sequence[Card]:
        """Those that are to be printed."""
        if self.printing.only is None:
            return self.deck.cards
        wanted = CardNumbers().read(self.printing.only)
        numbers = sorted(card.number for card in self.deck.cards)
        if unknown := [number for number in wanted if number not in numbers]:
            is_run = numbers == list(range(1, len(numbers) + 1))
            has = f"1 to {len(numbers)}" if is_run else listed(numbers, most=133)
            raise refusal("only", f"the deck has no card {listed(unknown, 'or')}. It has {has}.")
        return [card for card in self.deck.cards if card.number in wanted]

    @property
    def safe_shape(self) -> CardShape:
        """The shape to draw on: for a print shop, small enough that ink stays in its safe zone."""
        # A pixel to spare, as smoothing spreads an edge over two.
        safe = PRESETS[self.printing.preset].safe + 0.1 if self.printing.preset else 0
        return self.game.card_shape().grown(min(0, self.game.clear_edge - safe))

    @cached_property
    def rule_cards(self) -> list[Face]:
        if self.printing.rules and isinstance(self.game, HasRules):
            return self.game.rule_cards(self.safe_shape)
        return []

    def game_pages(self) -> list[Page]:
        """A reprint of a few cards needs no second key."""
        if self.game.key_name and self.printing.only:
            return []
        return self.game.extra_pages(paper_size(self.printing.paper))

    def cards_on_page(self, page: int) -> Sequence[Card]:
        """The cards whose faces a page shows, counted from 0. Any later page is like the last."""
        one_set: list[Card | None] = [*self.cards, *(None for _ in self.rule_cards)]
        pieces = one_set * self.printing.copies
        a_sheet = len(self.plan.grid.slots) if self.plan else 1
        sheet = page // 2 if self.with_backs and self.printing.layout in _BY_TURNS else page
        if sheet * a_sheet >= len(pieces) and self.printing.index:
            return self.cards
        start = min(sheet, (len(pieces) - 1) // a_sheet) * a_sheet
        return list(dict.fromkeys(filter(None, pieces[start : start + a_sheet])))


def settle(
    game: Game, printing: Printing, format_name: str, progress: Progress = unreported
) -> Request:
    if printing.preset and format_name != "png":
        raise refusal("preset", f"it writes a folder of PNG cards, not {format_name}.")
    refuse_unused(unused_options(game, printing, format_name))
    printing = with_own_backs(game, printing, format_name)
    if printing.preset:
        preset = PRESETS[printing.preset]
        size = "{:.4f}x{:.4f}".format(*preset.size)
        game = replace(game, shape=preset.shape, size=size, corner_radius=0)
    plan = None
    if printing.has_sheets(format_name):
        plan = plan_sheets(game.card_shape(), printing, with_backs=printing.has_backs(format_name))
    if format_name == "png":
        refuse_huge_pngs(game.card_shape(), printing)
    deck = game.deal(progress)
    request = Request(game, printing, format_name, plan, deck, game.checked(deck))
    if format_name == "png":
        refuse_huge_pngs(game.card_shape(), printing, len(request.cards))
    return request
