"""Worksheets for decks that use every item, in one form or several, read as they are printed."""

import pytest

from deckmaker import SpotIt
from tests.handouts.printed import numbers_in, problems_of
from tests.handouts.test_lesson_spotit import matches_in, shown, turned

DECKS = [("forms", 7), ("forms", 8), ("words", 9), ("pairs", 8), ("pairs", 12), ("forms", 25)]


@pytest.fixture(scope="module", params=DECKS, ids=str)
def deal(request, tmp_path_factory):
    source, count = request.param
    letters = {"words": "a", "pairs": "ab", "forms": "abc"}[source]
    rows = [[f"{letter}{n}" for letter in letters] for n in range(count)]
    path = tmp_path_factory.mktemp("list") / "list.csv"
    path.write_text("\n".join(map(",".join, rows)))
    return SpotIt(**{source: path}, use_all=True, effort="draft")


@pytest.fixture(scope="module")
def intro(deal):
    return problems_of(deal, "intro", 0)


def items(names):
    return {int(name[1:]) for name in names}


def test_the_matches_are_those_of_the_printed_cards(intro, deal):
    found = list(matches_in(intro["matches"]))
    printed = {frozenset(card.symbols): card.printed for card in deal.deal().cards}
    assert len(found) >= 4
    for first, second, answer in found:
        (item,) = items(first) & items(second)
        both = printed[frozenset(first)] + printed[frozenset(second)]
        assert set(answer) == {name for name in both if items([name]) == {item}}


def test_the_tally_counts_every_form(intro, deal):
    ((_, *rows),) = intro["tally"].tables
    assert len(rows) == 3
    for symbol, _, total in rows:
        count = sum(bool(shown(symbol) & set(card.printed)) for card in deal.deal().cards)
        assert total.text == f"«{count}»"


def test_the_advanced_sheet_says_when_it_studies_another_deck(deal):
    problems = problems_of(deal, "advanced", 0)
    members, size = problems["differences"].find("dealt from D = {%}, mod #")
    is_another = "Your own deck is not dealt this way" in problems["differences"].text
    assert is_another == ("difference_set" not in deal.deal().details)
    for card in problems["meeting"].cards:
        shift = problems["meeting"].under(card, 6).find("D + #")
        assert items(shown(card)) == turned(numbers_in(members), shift, size)
