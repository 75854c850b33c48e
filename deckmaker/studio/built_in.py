"""Routes for the pictures that come with deckmaker: the themes, and the emoji by name."""

from functools import cache
from typing import Any

import regex
from flask import Blueprint, Response, abort, request

from deckmaker.items.icon_sets import icon_set, icon_set_names, short_names
from deckmaker.items.item import Icon, Item, built_in_icon
from deckmaker.items.records import set_form
from deckmaker.items.symbols import Look, draw_symbols
from deckmaker.options.kinds import Choice
from deckmaker.studio.previews import image_response, png_of
from deckmaker.typeset.twemoji import emoji_code, twemoji

routes = Blueprint("built_in", __name__)

_MOST_FOUND = 60
_THUMBNAIL_PIXELS = 120


@routes.get("/themes/<theme>")
def theme_items(theme: str) -> dict[str, Any]:
    return {"names": [item.id for item in icon_set(Choice(*icon_set_names()).read(theme)).items]}


@routes.get("/themes/<theme>/picture")
def theme_picture(theme: str) -> Response:
    record = {"set": Choice(*icon_set_names()).read(theme), "name": request.args.get("name", "")}
    form = set_form(record)
    if isinstance(form.content, Icon):
        return image_response(form.content.art.svg, "svg+xml")
    ((symbol,),) = draw_symbols([Item.of(form)], Look()).by_item
    return image_response(png_of(symbol.art, _THUMBNAIL_PIXELS), "png")


@routes.get("/emoji")
def search_emoji() -> dict[str, Any]:
    """Those with a word that starts with each word of `q`. Whole words and short names lead."""
    query = request.args.get("q", "").strip()
    wanted = _words(query)
    found = [
        (not words.issuperset(wanted), len(name), name, emoji)
        for emoji, name, words in _catalogue()
        if emoji == query
        or (wanted and all(any(word.startswith(part) for word in words) for part in wanted))
    ]
    best = [{"emoji": emoji, "name": name} for *_, name, emoji in sorted(found)[:_MOST_FOUND]]
    return {"found": best, "count": len(found)}


@routes.get("/emoji/<path:picture>.svg")
def built_in_picture(picture: str) -> Response:
    icon = built_in_icon(picture) or abort(404)
    return image_response(icon.art.svg, "svg+xml")


@cache
def _catalogue() -> list[tuple[str, str, frozenset[str]]]:
    """Each emoji that has a picture and no skin tone, its name, and the words that find it."""
    from emoji import EMOJI_DATA, STATUS

    entries = []
    for emoji, data in EMOJI_DATA.items():
        is_plain = not regex.search(r"\p{Emoji_Modifier}", emoji)
        if is_plain and data["status"] == STATUS["fully_qualified"] and (code := emoji_code(emoji)):
            name = data["en"].strip(":").replace("_", " ")
            others = [*data.get("alias", []), short_names().get(Icon(twemoji(code)), "")]
            entries.append((emoji, name, frozenset(_words(" ".join([name, *others])))))
    return entries


def _words(text: str) -> list[str]:
    return list(regex.findall(r"[^\W_]+", text.casefold()))
