"""Bingo in the studio: its boards are already one for each pupil."""

from deckmaker.games.bingo import Bingo
from deckmaker.studio.views import Views


class _Views(Views[Bingo]):
    up_front = ("boards", "grid")
    unshared = ("copies",)


views = _Views(Bingo)
