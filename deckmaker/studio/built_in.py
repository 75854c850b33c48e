"""Routes for the pictures that come with deckmaker: the themes, and any of them by name."""

from functools import cache
from typing import Any

import regex
from flask import Blueprint, Response, abort, request

from deckmaker.items.dictionary import dictionary, dictionary_languages, picture_of, senses_of
from deckmaker.items.icon_sets import icon_set, icon_set_names, short_names
from deckmaker.items.item import Icon, Item, built_in_icon
from deckmaker.items.records import set_form
from deckmaker.items.symbols import Look, draw_symbols
from deckmaker.options.kinds import Choice
from deckmaker.studio.previews import image_response, png_of
from deckmaker.typeset.twemoji import emoji_code, twemoji
from deckmaker.wording import ENGLISH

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
def search_pictures() -> dict[str, Any]:
    """What the dictionary gives for `q`, best in `language`, then whatever has its words."""
    query, usual = request.args.get("q", "").strip(), request.args.get("language", ENGLISH)
    wanted, found = _words(query), dict[str, str]()
    for language in sorted(dictionary_languages(), key=lambda code: code != usual):
        for sense in senses_of(query, language):
            found.setdefault(sense.picture, sense.name)
    matches = sorted(
        (not words.issuperset(wanted), language != usual, len(name), name, picture)
        for picture, language, name, words in _catalogue()
        if picture == query
        or (wanted and all(any(word.startswith(part) for word in words) for part in wanted))
    )
    for is_partial, is_foreign, _, name, picture in matches:
        # The start of a word in another language is mostly a coincidence.
        if not (is_partial and is_foreign and found):
            found.setdefault(picture, name)
    best = [{"emoji": emoji, "name": name} for emoji, name in found.items()]
    return {"found": best[:_MOST_FOUND], "count": len(found)}


@routes.get("/emoji/<path:picture>.svg")
def built_in_picture(picture: str) -> Response:
    icon = built_in_icon(picture) or abort(404)
    return image_response(icon.art.svg, "svg+xml")


@cache
def _catalogue() -> list[tuple[str, str, str, frozenset[str]]]:
    """Each picture without a skin tone, with a language, its name, and the words that find it."""
    from emoji import EMOJI_DATA, STATUS

    entries = [
        (picture_of(key), language, entry.name, [entry.plural, *entry.other_words])
        for language in dictionary_languages()
        for key, entry in dictionary(language).items()
        if not key.startswith("shapes/")
    ]
    for emoji, data in EMOJI_DATA.items():
        is_plain = not regex.search(r"\p{Emoji_Modifier}", emoji)
        if is_plain and data["status"] == STATUS["fully_qualified"] and (code := emoji_code(emoji)):
            others = [*data.get("alias", []), short_names().get(Icon(twemoji(code)), "")]
            entries.append((emoji, ENGLISH, data["en"].strip(":").replace("_", " "), others))
    return [
        (picture, language, name, frozenset(_words(" ".join([name, *others]))))
        for picture, language, name, others in entries
    ]


def _words(text: str) -> list[str]:
    return list(regex.findall(r"[^\W_]+", text.casefold()))
