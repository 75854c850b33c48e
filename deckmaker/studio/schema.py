"""What the browser builds its forms from: the options as they are declared."""

from typing import Any

from deckmaker.drawing.graphics import Page
from deckmaker.games import GAMES
from deckmaker.games.game import Game, HasLessons, HasRules
from deckmaker.games.item_game import ItemGame
from deckmaker.items.icon_sets import icon_set, icon_set_names
from deckmaker.items.symbols import Look, draw_symbols
from deckmaker.options import GROUPS, declared_options
from deckmaker.printing import ON_SHEETS, Handout
from deckmaker.studio.design import printing_defaults
from deckmaker.studio.forms import described, shared_options, with_own_defaults
from deckmaker.studio.games import VIEWS, views_of
from deckmaker.studio.previews import page_image
from deckmaker.studio.uploads import MOST_UPLOAD_BYTES, TOO_LARGE
from deckmaker.typeset.boxes import picture, row
from deckmaker.wording import languages, own_name


def schema() -> dict[str, Any]:
    return {
        **{key: value for views in VIEWS for key, value in views.schema().items()},
        "games": list(map(_game, GAMES.values())),
        "paper": printing_defaults().get("paper"),
        "sheetOptions": [*ON_SHEETS, "layout"],
        "languages": {code: own_name(code) for code in languages()},
        "groups": GROUPS,
        "themes": list(map(_theme, icon_set_names())),
        "handout": described(declared_options(Handout)),
        "upload": {"mostBytes": MOST_UPLOAD_BYTES, "tooLarge": TOO_LARGE},
    }


def _game(kind: type[Game]) -> dict[str, Any]:
    views = views_of(kind)
    options = with_own_defaults(kind())
    return {
        "name": kind.name,
        "label": kind.label,
        "about": str(kind.__doc__).partition(": ")[2],
        "options": described(options, shared_options(views)),
        "argument": kind.argument,
        "upFront": views.up_front,
        "takesItems": issubclass(kind, ItemGame),
        "hasRules": issubclass(kind, HasRules),
        "hasLessons": issubclass(kind, HasLessons),
        "views": views.tabs,
        "downloads": [
            {"what": what, "label": offer.label, "choices": offer.choices, "heading": offer.heading}
            for what, builder in views.downloads.items()
            for offer in builder.offers
        ],
    }


def _theme(name: str) -> dict[str, Any]:
    found = icon_set(name)
    symbols = [symbol for (symbol,) in draw_symbols(found.items[:3], Look()).by_item]
    strip = row(
        *(picture(symbol.art, 10 - 2 * symbol.is_word).sized(10, 10) for symbol in symbols), gap=1
    )
    return {
        "name": name,
        "about": found.description,
        "count": len(found.items),
        "image": page_image(Page(strip.width, strip.height, strip.graphics)),
    }
