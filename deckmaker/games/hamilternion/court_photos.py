"""The user's photos for the court cards, and which card each goes on."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast

from deckmaker.games.game import Sources
from deckmaker.games.hamilternion.rules import COURT_RANKS, PACK, SUIT_NAMES, PlayingCard
from deckmaker.items.options import Photo
from deckmaker.items.sources import photo_forms
from deckmaker.messages import counted, listed, mention
from deckmaker.options import refusal
from deckmaker.pictures.finding import PictureFile
from deckmaker.pictures.options import Picture, Remark, Treatment, gathered
from deckmaker.pictures.reading import read_pictures
from deckmaker.progress import Progress

_COURTS = [card for card in PACK if card.rank in COURT_RANKS]
_BY_FILE_NAME = {
    name.lower(): card
    for card in _COURTS
    for name in (str(card), f"{COURT_RANKS[card.rank]}of{SUIT_NAMES[card.suit]}")
}


def portraits(
    sources: Sequence[str | Photo], treatment: Treatment, progress: Progress
) -> tuple[dict[PlayingCard, Picture], Sources]:
    """The framed photo for each court card that has one, and what the user should know."""
    files, skipped = _found(sources)
    seats, spare = _seated(files)
    used = list(seats.values())
    pictures = dict(zip(seats, read_pictures(used, treatment, progress), strict=True))
    read = [(seats[card].label, picture) for card, picture in pictures.items()]
    notes = [
        *_seating_notes(seats, skipped),
        *gathered((label, map(_without_legend, picture.notes)) for label, picture in read),
    ]
    warnings = gathered((label, map(_without_legend, picture.warnings)) for label, picture in read)
    if spare:
        warnings.append(
            f"There are {len(_COURTS)} court cards, so {counted(len(spare), 'picture')} found no "
            f"place: {listed([file.label for file in spare])}."
        )
    inputs = {*(_path(source) for source in sources), *(file.path for file in files)}
    return pictures, Sources(tuple(notes), tuple(warnings), tuple(sorted(inputs)))


def _path(source: str | Photo) -> Path:
    return Path(source.path if isinstance(source, Photo) else source).expanduser()


def _found(sources: Sequence[str | Photo]) -> tuple[list[PictureFile], list[str]]:
    """The pictures in order, each named by its label, and the labels of the other files."""
    forms, skipped = photo_forms(sources, "courts")
    return [replace(cast(PictureFile, form.content), name=form.label) for form in forms], skipped


def _seated(
    files: Sequence[PictureFile],
) -> tuple[dict[PlayingCard, PictureFile], list[PictureFile]]:
    """Those named for a card take it, the others fill the rest, and some may be left over."""
    seats: dict[PlayingCard, PictureFile] = {}
    others = []
    for file in files:
        card = _BY_FILE_NAME.get(re.sub(r"[\s_-]", "", file.name.lower()))
        if card is None:
            others.append(file)
        elif card in seats:
            both = f"{seats[card].label} and {file.label}"
            raise refusal("courts", f"{both} are both named for {card}. Rename one.")
        else:
            seats[card] = file
    free = [card for card in _COURTS if card not in seats]
    seats.update(zip(free, others, strict=False))
    return {card: seats[card] for card in _COURTS if card in seats}, others[len(free) :]


def _seating_notes(seats: Mapping[PlayingCard, PictureFile], skipped: Sequence[str]) -> list[str]:
    placed = ", ".join(f"{card} is {Path(file.label).name}" for card, file in seats.items())
    notes = [f"Court cards: {placed}."]
    if drawn := [str(card) for card in _COURTS if card not in seats]:
        notes.append(f"Left as drawn, for want of photos: {', '.join(drawn)}.")
    if skipped:
        notes.append(f"Skipped {counted(len(skipped), 'file')} of other kinds: {listed(skipped)}.")
    return notes


def _without_legend(remark: Remark) -> Remark:
    """This deck has no legend to send the user to."""
    is_about_legend = mention("legend") in remark.advice
    return (
        replace(remark, advice="Check the cards before you print.") if is_about_legend else remark
    )
