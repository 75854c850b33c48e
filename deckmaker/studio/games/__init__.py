"""What each game adds to the studio. A game that is not listed here has a Make view alone."""

from typing import Any

from deckmaker.games.game import Game
from deckmaker.studio.games.bingo import views as bingo
from deckmaker.studio.games.cards import views as cards
from deckmaker.studio.games.hamilternion import views as hamilternion
from deckmaker.studio.games.proset import views as proset
from deckmaker.studio.games.spotit import views as spotit
from deckmaker.studio.views import Views

VIEWS: tuple[Views[Any], ...] = (spotit, proset, hamilternion, bingo, cards)


def views_of(kind: type[Game]) -> Views[Any]:
    return next((views for views in VIEWS if views.kind is kind), Views(kind))
