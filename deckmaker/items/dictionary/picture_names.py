"""Built-in pictures and emoji get their names in the language of the deck's words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from deckmaker.errors import listed, tag
from deckmaker.items.dictionary import picture_name
from deckmaker.items.item import Form, Item, Word
from deckmaker.typeset.twemoji import emoji_code, emoji_name
from deckmaker.wording import ENGLISH


def named_in(language: str, items: Sequence[Item]) -> list[Item]:
    """Only what people read changes: the names in JSON, and so the deal, stay."""
    return [replace(i, forms=tuple(_named(form, language) for form in i.forms)) for i in items]


def unlisted_names(language: str, items: Sequence[Item]) -> Iterator[str]:
    """A note, if the dictionary lacks some of the names."""
    forms = (form for item in items for form in item.forms if _takes_a_name(form))
    unlisted = {form.picture: form for form in forms if not _listed_name(form, language)}
    if unlisted and language != ENGLISH:
        names = (_named(form, language).label for form in unlisted.values())
        yield (
            f"The {language} dictionary lacks some pictures, so check these names wherever they "
            f"print: {listed(names, most=6)}." + tag(form.row for form in unlisted.values())
        )


def _takes_a_name(form: Form) -> bool:
    return bool(form.picture) and not form.has_own_label


def _listed_name(form: Form, language: str) -> str | None:
    return picture_name(emoji_code(form.picture) or form.picture, language)


def _named(form: Form, language: str) -> Form:
    if not _takes_a_name(form):
        return form
    name = _listed_name(form, language)
    if not name and language != ENGLISH:
        name = emoji_name(form.picture, language)
    if not name:
        return form
    content = Word(name) if isinstance(form.content, Word) else form.content
    return replace(form, label=name, content=content)
