"""Makes sure that a name on a card stands for one form of one item."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count

from deckmaker.errors import DeckmakerError, listed, tag
from deckmaker.items.item import Form, Item, picture_form
from deckmaker.items.pictures.finding import PictureFile


def distinct_items(
    rows: Sequence[Sequence[Form]], *, may_repeat: bool = False
) -> tuple[tuple[Item, ...], list[str]]:
    """An item a row, and notes. Repeats are refused, and pictures that share a name numbered."""
    rows = list(map(_without_repeats, rows))
    forms = [form for row in rows for form in row]
    if not may_repeat:
        refuse_repeats(forms)
    taken = {form.key for form in forms if not isinstance(form.content, PictureFile)}
    notes = []

    def named(form: Form, row: Sequence[Form]) -> Form:
        if isinstance(form.content, PictureFile) and form.key in taken:
            names = (f"{form.name} ({n})" for n in count(2))
            name = next(name for name in names if (form.side, name) not in taken)
            label = form.label
            # A picture beside its own name is no surprise, and that name still suits it.
            if sum(other.key == form.key for other in row) == 1:
                notes.append(f"{form.place} is called {name}, as {form.name} is taken.")
                if not form.has_own_label:
                    label = picture_form(form.content, form.place, name).label
            form = replace(form, name=name, label=label)
        taken.add(form.key)
        return form

    return tuple(Item.of(*(named(form, row) for form in row)) for row in rows), notes


def refuse_repeats(forms: Iterable[Form]) -> None:
    places: dict[object, list[Form]] = {}
    for form in forms:
        places.setdefault((form.side, form.content), []).append(form)
    if repeats := [group for group in places.values() if len(group) > 1]:
        named = (f"{group[0].name} ({listed(form.place for form in group)})" for group in repeats)
        raise DeckmakerError(
            f"Given more than once: {listed(named)}. Two cards would then match in two ways, "
            "so remove or change the repeats."
            + tag((form.row for group in repeats for form in group), "repeated")
        )


def _without_repeats(row: Sequence[Form]) -> list[Form]:
    """A word may be the same in two languages."""
    first: dict[object, Form] = {}
    for form in row:
        first.setdefault((form.side, form.content), form)
    return list(first.values())
