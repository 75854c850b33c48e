"""Pictures for the words of a list that is being added, and the others that a word could have."""

from collections.abc import Sequence
from typing import Any

from flask import Blueprint, request

from deckmaker.items.dictionary import dictionary_languages, likeliest_language, senses_of
from deckmaker.items.illustrating import illustrated
from deckmaker.items.options import ILLUSTRATING
from deckmaker.items.sources import as_pair, text_form
from deckmaker.options.kinds import Choice
from deckmaker.studio.messages import for_the_page
from deckmaker.studio.sent import sent
from deckmaker.studio.table import sent_form, text_cell
from deckmaker.wording import ENGLISH

routes = Blueprint("illustrating", __name__)


@routes.get("/senses")
def word_senses() -> dict[str, Any]:
    """In the given language or, if that does not know the word, in any."""
    word, language = request.args.get("word", ""), request.args.get("language") or ENGLISH
    senses = senses_of(word, language) or [
        sense for other in dictionary_languages() for sense in senses_of(word, other)
    ]
    names = {sense.emoji: sense.name for sense in senses}
    return {"found": [{"emoji": emoji, "name": name} for emoji, name in names.items()]}


def with_pictures(cells: Sequence[Sequence[str]], *, paired: bool) -> dict[str, Any]:
    """The rows as forms for the table. Unless a `language` was sent, the words decide it."""
    mode = Choice(*ILLUSTRATING).read(sent("illustrate", str))
    rows = [tuple(text_form(cell, "Your list") for cell in row) for row in cells]
    language = sent("language", str) or likeliest_language(
        [row[0].name for row in rows], sent("usualLanguage", str) or ENGLISH
    )
    others = [sent_form(cell, "the table") for cell in sent("pictures", list)]
    result = illustrated(list(map(as_pair, rows)) if paired else rows, mode, language, others)
    piles = paired or mode == "piles"
    return {
        "language": language,
        "piles": piles,
        "forms": [
            [
                text_cell(form) | ({"answer": False} if piles and at and not form.side else {})
                for at, form in enumerate(row)
            ]
            for row in result.rows
        ],
        "remarks": list(map(for_the_page, (*result.warnings, *result.notes))),
    }
