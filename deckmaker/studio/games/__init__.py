"""What each game adds to the studio. A game that is not listed here has a Make view alone."""

from collections.abc import Mapping
from typing import Any, ClassVar, cast

from deckmaker.games.bingo import Bingo
from deckmaker.games.cards import Cards
from deckmaker.games.flashcards import Flashcards
from deckmaker.games.game import Game
from deckmaker.safe_write import Report
from deckmaker.studio.builders import Builder, Offer, Order
from deckmaker.studio.games.hamilternion import views as hamilternion
from deckmaker.studio.games.proset import views as proset
from deckmaker.studio.games.spotit import views as spotit
from deckmaker.studio.views import Views


class _BingoViews(Views[Bingo]):
    up_front = ("boards", "grid")
    own_options = ("copies",)  # Its boards are already one for each pupil.


class _FlashcardsViews(Views[Flashcards]):
    up_front = ("one_sided",)


_STARTER = Offer("Sample sheet and template", {}, "To make your own design")


def _starter(order: Order) -> Report:
    game = cast(Cards, order.project.game)
    files = game.write_starter(order.folder / "starter")
    note = "Edit the sheet, and the SVG in Inkscape or Figma. Then add them here."
    return Report(files, "", (note,), ())


class _CardsViews(Views[Cards]):
    up_front = ("data", "pictures", "template", "back_template")
    downloads: ClassVar[Mapping[str, Builder]] = {"starter": Builder(_starter, offers=(_STARTER,))}


VIEWS: tuple[Views[Any], ...] = (
    spotit,
    proset,
    hamilternion,
    _BingoViews(Bingo),
    _FlashcardsViews(Flashcards),
    _CardsViews(Cards),
)


def views_of(kind: type[Game]) -> Views[Any]:
    return next((views for views in VIEWS if views.kind is kind), Views(kind))
