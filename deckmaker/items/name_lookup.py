"""Finds what the names on a given deck's cards stand for. Nothing is guessed from a name."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from deckmaker.deck import Deck
from deckmaker.items.icon_sets import DEFAULT, built_in_items, icon_set, icon_set_names
from deckmaker.items.item import Form, Formula, Icon, Item, Key, Material, Word
from deckmaker.items.merging import refuse_repeats
from deckmaker.items.options import SOURCES, ItemOptions
from deckmaker.items.records import FileFinder, Record, as_recorded, form_from_record, records_in
from deckmaker.items.sources import maths_left_as_typed, named_sets, read_items, text_form
from deckmaker.messages import (
    DeckmakerError,
    Message,
    advice,
    counted,
    listed,
    routine,
    terminal_advice,
)
from deckmaker.options import refusal
from deckmaker.pictures.adjustment import UNADJUSTED
from deckmaker.pictures.finding import PictureFile

_FEWEST_IN_ORDER = 7
"""No deck was ever dealt from fewer, and a shorter run could follow a set by chance."""
_LONGEST_NAME = 300


def identify(
    deck: Deck,
    rows: Sequence[Sequence[Key]],
    order: Sequence[str],
    options: ItemOptions,
    *,
    is_own_deal: bool,
) -> Material:
    """An item for each row of forms. `order` is the order in which the deck lists its symbols.

    The sources in the options come first, then what the deck records. A deck that records nothing
    has a built-in set's pictures if it lists them in the set's order. The rest are words.
    Notes say which it was, unless the deck was dealt from these very options.
    """
    keys = [key for row in rows for key in row]
    if overlong := [name for _, name in keys if len(name) > _LONGEST_NAME]:
        raise DeckmakerError(f"{overlong[0][:40]}… is over {_LONGEST_NAME} characters. Shorten it.")
    own = read_items(options)
    records = {key: record for item in records_in(deck) for key, record in item.items()}
    offered = [*own.items, *built_in_items(named_sets(options), own.items)]
    given = _by_key(offered, keys if options.is_paired else _one_side_each(keys, records))
    if options.has_sources and not given:
        source = next((name for name in SOURCES if getattr(options, name)), SOURCES[0])
        names = listed((name for _, name in keys), most=5)
        raise refusal(source, f"nothing in it is called as the deck's symbols are: {names}.")
    given = {key: as_recorded(form, records.get(key, {})) for key, form in given.items()}
    rest = [key for key in keys if key not in given]
    # A deck may show two parts of one file, of which the sources know only the first by name.
    moved = {
        records[key]["file"]: form.file
        for key, form in given.items()
        if form.file and records.get(key, {}).get("kind") == "file"
    }
    known = _from_records({k: records[k] for k in rest if k in records}, deck, options, moved)
    in_order = _by_key(_following_a_set(deck, order), rest) if "items" not in deck.details else {}
    forms = given | known | in_order
    maths = bool(options.maths)  # A given deck keeps its look, so nothing is recognised.
    plain = {key: text_form(key[1], _place(key), maths) for key in rest if key not in forms}
    forms |= plain
    items = tuple(Item.of(*(replace(forms[key], side=key[0]) for key in row)) for row in rows)
    refuse_repeats([form for item in items for form in item.forms])
    files = [form.file.path for form in known.values() if form.file]
    notes = (*own.notes, *_on_no_card(options.item_rows, items))
    if not is_own_deal:
        notes += tuple(_notes({} if options.item_rows else given, known, in_order, plain))
    return replace(own, items=items, notes=notes, inputs=(*own.inputs, *files))


def _on_no_card(rows: Sequence[Sequence[Form]], items: Sequence[Item]) -> Iterator[str]:
    dealt = {form.row for item in items for form in item.forms}
    shown = {(form.side, form.content) for item in items for form in item.forms}
    # A row that was merged into another may have lost its forms to equal ones.
    spare = [
        row[0]
        for row in rows
        if row[0].row not in dealt and (row[0].side, row[0].content) not in shown
    ]
    if spare:
        names = listed((form.title for form in spare), most=45)
        text = f"On no card: {counted(len(spare), 'item')}, {names}."
        yield Message(text, rows=(form.row for form in spare), mark="left_out")


def _place(key: Key) -> str:
    return f"the deck's {key[1]!r}"


def _by_key(items: Sequence[Item], wanted: Sequence[Key]) -> dict[Key, Form]:
    forms = {form.key: form for item in items for form in item.forms}
    if not any(side for side, _ in forms):
        # Single items may stand on either side of a pair.
        forms |= {(1, name): form for (_, name), form in forms.items()}
    return {key: forms[key] for key in wanted if key in forms}


def _one_side_each(keys: Sequence[Key], records: Mapping[Key, Record]) -> list[Key]:
    """Where a picture is paired with its own name, a given picture must not replace the word."""
    words_last = sorted(keys, key=lambda key: records.get(key, {}).get("kind") == "word")
    return list({key[1]: key for key in reversed(words_last)}.values())


def _from_records(
    records: Mapping[Key, Record],
    deck: Deck,
    options: ItemOptions,
    moved: Mapping[str, PictureFile],
) -> dict[Key, Form]:
    forms, lost, find = {}, [], FileFinder(deck)
    for key, record in records.items():
        if record["kind"] != "file":
            is_forced = options.maths is not None and record["kind"] in ("word", "maths")
            forced = {"kind": "maths" if options.maths else "word"} if is_forced else {}
            forms[key] = form_from_record(record | forced, _place(key))
        elif file := moved.get(record["file"]) or find(record["file"]):
            forms[key] = form_from_record(record, file.label, replace(file, adjustment=UNADJUSTED))
        else:
            lost.append(record["file"])
    if lost:
        raise DeckmakerError(
            f"Cannot find the deck's {counted(len(lost), 'picture')}: {listed(lost, most=5)}. "
            + terminal_advice("Only the deck's own folder is searched. ")
            + advice("Give them with --icons, or give the list that named them."),
            option="icons",
        )
    return forms


def _following_a_set(deck: Deck, order: Sequence[str]) -> Sequence[Item]:
    """The built-in items that the deck was dealt from, if its order shows which they were."""

    def follows(items: Sequence[Item], names: Sequence[str]) -> bool:
        return [item.id for item in items[: len(names)]] == list(names)

    if len(order) < _FEWEST_IN_ORDER:
        return ()
    for name in icon_set_names():
        if follows(icon_set(name).items, order):
            return icon_set(name).items[: len(order)]
    options = deck.details.get("options")
    if isinstance(options, dict) and options.get("fill"):
        in_default = {item.id for item in icon_set(DEFAULT).items}
        for own in (n for n, name in enumerate(order) if name in in_default):
            before = [Item.of(text_form(name, "")) for name in order[:own]]
            if follows(filling := built_in_items([], before, fill=True), order[own:]):
                return filling[: len(order) - own]
    return ()


def _notes(
    given: Mapping[Key, Form],
    known: Mapping[Key, Form],
    in_order: Mapping[Key, Form],
    plain: Mapping[Key, Form],
) -> Iterator[str]:
    if given:
        yield routine(f"From the sources given: {_kinds(given)}.")
    if known:
        yield routine(f"As the deck records: {_kinds(known)}.")
    if in_order:
        yield routine(f"As the deck's points follow a built-in set's order: {_kinds(in_order)}.")
    if words := [form.name for form in plain.values() if isinstance(form.content, Word)]:
        yield (
            f"Printed as words, as the deck does not say what they are: {listed(words, most=6)}. "
            + advice("If they are pictures, give their set or folder with --icons.")
        )
    yield from maths_left_as_typed([*known.values(), *plain.values()])
    if emoji := sum(isinstance(form.content, Icon) for form in plain.values()):
        yield routine(f"Printed as their pictures: {emoji} emoji.")


def _kinds(forms: Mapping[Key, Form]) -> str:
    counts: dict[str, int] = defaultdict(int)
    for form in forms.values():
        if form.icon_set:
            counts[f"picture{{s}} of the {form.icon_set} set"] += 1
        elif form.file:
            counts["picture file{s}"] += 1
        elif isinstance(form.content, Formula):
            counts["formula{s}"] += 1
        else:
            counts["word{s}" if isinstance(form.content, Word) else "emoji"] += 1
    return listed(f"{n} {kind.format(s='' if n == 1 else 's')}" for kind, n in counts.items())
