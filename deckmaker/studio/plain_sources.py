"""Says a table of items with the command line's own sources, where one of them says all of it."""

from dataclasses import replace
from typing import Any

from deckmaker.games.game import Game
from deckmaker.items.options import ItemOptions
from deckmaker.items.sources import names_a_picture, read_items
from deckmaker.messages import DeckmakerError
from deckmaker.pictures.finding import PictureFile
from deckmaker.studio.design import Design, in_dealing_order
from deckmaker.studio.table import Rows
from deckmaker.studio.uploads import Uploads


def with_plain_sources(design: Design) -> Design | None:
    """The same deck without a table or edits. None if only a project can hold it."""
    game = design.game
    if game.layouts or design.project or (design.rows and design.deck_file):
        return None
    if not design.rows:
        return design
    if not (source := _source(design.rows)):
        return None
    plain = replace(design, rows=(), values=design.values | source)
    try:
        return plain if _outline(plain.game, source) == _outline(game, source) else None
    except DeckmakerError:
        return None


def _source(rows: Rows) -> dict[str, Any]:
    """The likeliest option. Whether it reads back as these rows is for the caller to see."""
    forms = [form for row in rows for form in row]
    are_single = len(forms) == len(rows)
    if themes := {form.icon_set for form in forms if form.icon_set}:
        is_one_theme = are_single and all(form.icon_set for form in forms) and len(themes) == 1
        return {"icons": themes.pop()} if is_one_theme else {}
    if files := [form.content.path for form in forms if isinstance(form.content, PictureFile)]:
        return {"icons": in_dealing_order(files)} if are_single and len(files) == len(forms) else {}
    if any(names_a_picture(form.name) for form in forms):
        return {}
    if any(form.is_illustration for form in forms):
        return _illustrated_words(rows)
    name = "words" if are_single else "pairs" if any(form.side for form in forms) else "forms"
    text = "".join("\t".join(form.name for form in row) + "\n" for row in rows)
    return {name: Uploads.of_app().add_text(f"{name}.txt", text)}


def _illustrated_words(rows: Rows) -> dict[str, Any]:
    forms = [form for row in rows for form in row]
    mode = "piles" if any(f.side for f in forms) else "mixed" if len(forms) > len(rows) else "only"
    text = "".join(f"{row[0].label}\n" for row in rows)
    return {"words": Uploads.of_app().add_text("words.txt", text), "illustrate": mode}


def _outline(game: Game, source: dict[str, Any]) -> object:
    """All of the items that shows in print."""
    assert isinstance(game, ItemOptions)
    if isinstance(source.get("icons"), str):
        deck = game.deal()
        return deck.cards, deck.details.get("items")
    items = read_items(game).items
    return [[(form.key, form.label, form.content) for form in item.forms] for item in items]
