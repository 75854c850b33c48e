"""Brings the record of a project that an earlier release saved to today's format."""

from deckmaker.games import GAMES
from deckmaker.messages import DeckmakerError
from deckmaker.options import declared_options
from deckmaker.project.archive import MANIFEST, Files
from deckmaker.project.tables import Table

FORMAT = 2


def in_todays_format(record: Table, files: Files) -> Table:
    if type(version := record.get("format")) is not int or version < 1:
        raise DeckmakerError(f"{MANIFEST} must start with the line: format = {FORMAT}")
    if version > FORMAT:
        raise DeckmakerError(
            f"a newer deckmaker saved it, in format {version}. Upgrade deckmaker to open it."
        )
    return _from_format_1(dict(record), files) if version == 1 else record


def with_format_1_defaults(game: object, options: Table, has_piles: object) -> Table:
    """A game's options, with those written out whose defaults have changed since."""
    then: Table = {"maths": False} if hasattr(GAMES.get(str(game)), "maths") else {}
    if game == "spotit":
        then |= {"crop": "none", "rotation": 180}
        then |= {"edition": 1} if options.get("use_all") else {"full_deck": True}
        then |= {"edition": 1} if options.get("ring") and options.get("captions") else {}
        # A question that was also an answer got only a warning.
        then |= {"allow_alike": True} if has_piles else {}
    # A deck that prints the same in today's edition gains what is new when it is edited.
    elif game not in ("proset", "hamilternion") or options.get("courts"):
        then["edition"] = 1
    return then | options


def with_format_1_pictures(record: Table, options: object) -> Table:
    """Its photos are framed without the model, and its backs show the first of them."""
    crop = options.get("crop", "none") if isinstance(options, dict) else "none"
    for form in _forms(record):
        adjust = form.get("adjust")
        is_shaped = isinstance(adjust, dict) and adjust.keys() & {"shape", "zoom"}
        if "file" in form and (is_shaped or (crop != "none" and not form.get("framed"))):
            form["framed"] = {"crop": crop}
        elif isinstance(framed := form.get("framed"), dict):
            # An oval's aspect and a pale photo's hairline follow from the pixels, as then read.
            framed["guessed"] = True
    others = record.get("other_games")
    for part in record, *(others.values() if isinstance(others, dict) else ()):
        match part:
            case {"printing": {"back_style": "pictures"}, "options": dict(own)}:
                part["options"] = own | {"edition": 1}
    return record


def format_1_encoding(name: str, data: bytes) -> Table:
    """The option that reads a sheet as that format did, for which all but Unicode was Western."""
    is_text = name.lower().endswith((".csv", ".tsv", ".txt")) and b"\0" not in data
    is_utf8 = data.decode(errors="ignore").encode() == data
    return {"encoding": "cp1252"} if is_text and not is_utf8 else {}


def _from_format_1(record: Table, files: Files) -> Table:
    """It had no fingerprints, and told a hand edit from a packed layout only by its pins.

    Whatever is not as that format had it is left for the reader to refuse.
    """
    layouts, changed = record.get("layouts"), _changed_since_dealing(record)
    if isinstance(layouts, list):
        record["edits"] = list(filter(_has_pins, layouts))
        record["layouts"] = [] if changed else [each for each in layouts if not _has_pins(each)]
    if isinstance(deal := record.get("deal"), dict):
        record["deal"] = {key: value for key, value in deal.items() if key != "made_with"}
        if changed and changed & set(GAMES[record["game"]].dealing_options):
            record["deal"]["made_from"] = "other options"
    if isinstance(options := record.get("options", {}), dict):
        if (sheet := str(options.get("data"))) in files:
            options = format_1_encoding(sheet, files[sheet]) | options
        has_piles = any(form.get("answer") for form in _forms(record))
        record["options"] = with_format_1_defaults(record.get("game"), options, has_piles)
    return with_format_1_pictures(record, options) | {"format": 2}


def _changed_since_dealing(record: Table) -> set[str]:
    """The options of dealing and packing that were edited by hand after the cards were made."""
    match {"options": {}} | record:
        case {"game": str(name), "options": dict(options), "deal": dict(deal)} if name in GAMES:
            made_with, kind = deal.get("made_with", {}), GAMES[name]
            return {
                o.name
                for o in declared_options(kind)
                if (o.name in kind.dealing_options or o.group == "Packing")
                and isinstance(made_with, dict)
                and made_with.get(o.name, o.default) != options.get(o.name, o.default)
            }
    return set()


def _forms(record: Table) -> list[Table]:
    return [form for item in _tables(record, "items") for form in _tables(item, "forms")]


def _has_pins(layout: object) -> bool:
    return any(place.get("pinned") for place in _tables(layout, "places"))


def _tables(parent: object, key: str) -> list[Table]:
    values = parent.get(key) if isinstance(parent, dict) else None
    return [each for each in values if isinstance(each, dict)] if isinstance(values, list) else []
