"""Custom cards in the studio: their files come first."""

from collections.abc import Mapping
from typing import ClassVar

from deckmaker.games.cards import Cards
from deckmaker.studio.views import Views


class CardsViews(Views[Cards]):
    up_front = ("data", "template", "back_template", "pictures")
    labels: ClassVar[Mapping[str, str]] = {"data": "Spreadsheet"}


views = CardsViews(Cards)
