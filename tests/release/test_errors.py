import pytest

import deckmaker as d

from .recorded import recorded


def attempt(name, options):
    made = getattr(d, name)(**options)
    if isinstance(made, d.Game):
        made.deal()
    elif isinstance(made, d.Printing):
        d.build(d.ProSet(dots=3), "deck.pdf", made)


@pytest.mark.parametrize(("name", "options", "option"), recorded("errors"), ids=str)
def test_a_refusal_names_its_option(own_files, name, options, option):
    with pytest.raises(d.DeckmakerError) as refusal:
        attempt(name, options)
    assert refusal.value.option == option


def test_the_error_classes():
    assert issubclass(d.IllegalMoveError, d.DeckmakerError)
    assert issubclass(d.DeckmakerError, ValueError)
    assert d.DeckmakerError("no").option is None
    assert d.DeckmakerError("no", option="size").option == "size"


def test_an_illegal_move_has_its_own_error():
    play = d.SpotItPlay.start(d.SpotIt(symbols=3).deal(), players=2)
    with pytest.raises(d.IllegalMoveError):
        play.call(5, "apple")


def test_an_unreadable_deck_blames_no_option(tmp_path):
    with pytest.raises(d.DeckmakerError) as refusal:
        d.read_deck(tmp_path / "nowhere.json")
    assert refusal.value.option is None
