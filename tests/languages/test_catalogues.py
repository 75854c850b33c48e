"""Every language says all that English does, with the same blanks."""

import tomllib
from pathlib import Path
from string import Formatter

import pytest

from deckmaker.items.dictionary import dictionary_languages
from deckmaker.resources import template
from deckmaker.wording import ENGLISH, languages


def read(code):
    folder = Path(str(template(f"wording/{code}")))
    return {
        file.relative_to(folder).as_posix(): tomllib.loads(file.read_text(encoding="utf-8"))
        for file in folder.rglob("*.toml")
    }


def is_plural(entry, forms):
    return isinstance(entry, dict) and entry.keys() - {"by"} == set(forms)


def blanks(entry, forms):
    if is_plural(entry, forms):
        return set().union(*(blanks(entry[form], forms) for form in forms))
    assert entry.count("*") % 2 == 0, f"A mark is left open: {entry}"
    return {name for _, name, _, _ in Formatter().parse(entry) if name and name.isidentifier()}


def outline(entry, forms, place=""):
    """Each text's blanks, by its place. Any text may be a table of plural forms."""
    if isinstance(entry, str) or is_plural(entry, forms):
        return {place: blanks(entry, forms)}
    if not isinstance(entry, dict | list):
        return {place: entry}
    parts = entry.items() if isinstance(entry, dict) else enumerate(entry)
    return {k: v for key, part in parts for k, v in outline(part, forms, f"{place}/{key}").items()}


def outline_of(code):
    catalogues = read(code)
    return outline(catalogues, catalogues["language.toml"].pop("plural")["forms"])


@pytest.mark.parametrize("code", languages()[1:])
def test_a_language_has_the_keys_and_blanks_of_english(code):
    own, english = outline_of(code), outline_of(ENGLISH)
    differences = {
        place: (own.get(place), english.get(place))
        for place in own | english
        if own.get(place) != english.get(place)
    }
    assert differences == {}


def test_every_language_names_the_pictures():
    assert set(languages()) <= set(dictionary_languages())
