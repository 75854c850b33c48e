"""Matches the symbols at hand to a size of deck."""

from dataclasses import dataclass
from pathlib import Path

from deckmaker.errors import counted, listed
from deckmaker.games.spotit.rules import FULL_PLANS, Plan
from deckmaker.options import refusal
from deckmaker.symbols.icon_sets import icon_set, icon_set_names
from deckmaker.symbols.pictures import picture_files, read_picture
from deckmaker.symbols.symbol import Symbol

_USUAL_SYMBOLS = 8


@dataclass(frozen=True)
class Selection:
    """A plan, and a symbol for each of its points and decoys."""

    plan: Plan
    symbols: tuple[Symbol, ...]
    notes: tuple[str, ...]
    inputs: tuple[Path, ...]


def select(icons: str, symbols_a_card: int | None) -> Selection:
    if icons in icon_set_names():
        plan = Plan(symbols_a_card or _USUAL_SYMBOLS)
        return Selection(plan, icon_set(icons)[: plan.pictures], _decoy_note(plan), ())
    files = picture_files(Path(icons))
    possible = [plan for plan in FULL_PLANS if plan.pictures <= len(files)]
    plan = Plan(symbols_a_card) if symbols_a_card else (possible or FULL_PLANS[:1])[-1]
    if len(files) < plan.pictures:
        instead = f", or use --symbols {possible[-1].symbols}" if possible else ""
        raise refusal(
            "icons",
            f"{plan.symbols} symbols a card need {plan.pictures} pictures, and {icons} has "
            f"{len(files)}. Add {plan.pictures - len(files)} more{instead}.",
        )
    notes = _decoy_note(plan)
    if spare := [file.stem for file in files[plan.pictures :]]:
        notes += (f"Left out {counted(len(spare), 'picture')}: {listed(spare)}.",)
    symbols = tuple(map(read_picture, files[: plan.pictures]))
    return Selection(plan, symbols, notes, (Path(icons), *files))


def _decoy_note(plan: Plan) -> tuple[str, ...]:
    note = (
        f"No full deck has {plan.symbols} symbols a card, so each of these {plan.cards} cards has "
        f"{plan.symbols - 1} that can match and one decoy that is on no other card."
    )
    return (note,) if plan.has_decoys else ()
