"""What deckmaker parses itself either reads correctly or raises DeckmakerError."""

import json
from contextlib import suppress

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from deckmaker import Card, Deck, DeckmakerError, PlayingCard, Printing, check
from deckmaker.games import GAMES
from deckmaker.options import declared_options
from deckmaker.units import parse_length

OPTIONS = [
    option for options in (*GAMES.values(), Printing) for option in declared_options(options)
]
typed = st.text() | st.text('0123456789.,-+ xXmcinpt×–e_#"٣', max_size=12)
values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["A", "red", "3S", "add"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["values", "x"]), inner, max_size=2)
    ),
    max_leaves=6,
)


@pytest.mark.parametrize(
    "option", {type(o.kind): o for o in OPTIONS}.values(), ids=lambda o: o.name
)
@given(typed | values)
def test_a_value_is_refused_by_name_or_reads_back_as_itself(option, value):
    try:
        read = option.read(value)
    except DeckmakerError as error:
        assert error.option == option.name
    else:
        assert option.read(read) == read


@given(
    st.integers(0, 99_999),
    st.sampled_from(".,"),
    st.sampled_from(
        [("", 1), ("mm", 1), (" CM", 10), ("in", 25.4), ('"', 25.4), ("pt", 25.4 / 72)]
    ),
)
def test_lengths_are_millimetres(hundredths, mark, unit):
    text = f" {hundredths // 100}{mark}{hundredths % 100:02}{unit[0]} "
    assert parse_length(text) == pytest.approx(hundredths / 100 * unit[1])


def test_a_comma_that_could_mark_thousands_is_refused():
    with pytest.raises(DeckmakerError):
        parse_length("1,200")


@given(st.lists(st.tuples(st.integers(1, 140), st.integers(0, 9)), min_size=1))
def test_card_ranges(spans):
    text = ", ".join(f"{first}-{first + more}" if more else str(first) for first, more in spans)
    numbers = {first + n for first, more in spans for n in range(more + 1)}
    assert Printing(only=text).only == tuple(sorted(numbers))


@given(st.text(max_size=4) | st.text("0123AJQKajqkCHSDchsd ", max_size=4))
@example("3ſ")
def test_card_names(name):
    with suppress(DeckmakerError):
        assert str(PlayingCard.parse(name)).lower() == "".join(name.lower().split())


@given(st.binary() | st.text())
def test_arbitrary_files_are_not_decks(data):
    with pytest.raises(DeckmakerError):
        Deck.from_json(data)


names = st.lists(st.sampled_from(["red", "blue", "3S", "x", ""]), max_size=3)
cards = st.fixed_dictionaries(
    {"number": st.integers(0, 3), "symbols": names}, optional={"pile": values}
)


@given(
    st.fixed_dictionaries(
        {
            "format": st.just(1),
            "game": st.sampled_from(["spotit", "proset", "hamilternion"]),
            "cards": st.lists(cards, max_size=4) | values,
        },
        optional={"pairs": st.lists(names | values) | values, "decoys": values, "options": values},
    )
)
def test_odd_decks_get_a_verdict_or_a_message(document):
    with suppress(DeckmakerError):
        verdict = check(Deck.from_json(json.dumps(document)))
        assert not verdict.ok or len({card["number"] for card in document["cards"]}) > 1


@given(st.lists(st.text(st.characters(codec="utf-8", categories=["L", "P", "Cc", "So"]))))
def test_any_names_survive_json(symbols):
    deck = Deck.from_json(Deck("spotit", (Card(1, tuple(symbols)),)).to_json())
    assert Deck.from_json(deck.to_json().encode()) == deck
    assert len(deck.cards[0].symbols) == len(symbols)
