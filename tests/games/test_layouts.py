"""Cards with layouts of their own, measured on rendered pixels."""

import json
from dataclasses import replace

import numpy as np
import pytest
from scipy.ndimage import distance_transform_edt

from deckmaker import DeckmakerError, Project, SpotIt, build, check
from deckmaker.cards.layouts import layouts_from_records, layouts_to_records
from deckmaker.games.game import Stored
from deckmaker.progress import unreported
from tests.rendering import rendered

PIXELS_A_MM = 8


@pytest.fixture(scope="module")
def game():
    """One whose every card counts as edited by hand."""
    game = SpotIt(symbols=4, cards=3, effort="draft")
    return game.with_layouts((), game.packed_layouts())


def edited(game, position, **changes):
    first, *rest = game.stored.edits
    places = list(first.places)
    places[position] = replace(places[position], pinned=True, **changes)
    return game.with_layouts((), [replace(first, places=tuple(places)), *rest])


def drawn(game):
    return game.draw(game.deal().cards, game.card_shape(), unreported)


def warnings(game):
    return game.layout_warnings(game.deal().cards, game.card_shape())


def gap_and_margin(game):
    """On the first card, which is an 85 mm circle."""
    pieces = drawn(game).faces[1]
    inks = [rendered([piece], 100, 100, PIXELS_A_MM)[..., 3] > 127 for piece in pieces]
    later = [np.any(inks[n + 1 :], axis=0) for n in range(len(inks) - 1)]
    gap = min(
        distance_transform_edt(~ink)[rest].min() for ink, rest in zip(inks, later, strict=False)
    )
    farthest = np.hypot(*(np.argwhere(np.any(inks, axis=0)) + 0.5 - 50 * PIXELS_A_MM).T).max()
    return gap / PIXELS_A_MM, 42.5 - farthest / PIXELS_A_MM


@pytest.mark.parametrize("options", [{}, {"rotation": 0, "captions": True, "numbers": True}])
def test_recorded_layouts_print_the_same_bytes_without_packing(tmp_path, monkeypatch, options):
    game = SpotIt(symbols=3, effort="draft", **options)
    packed = build(game, tmp_path / "packed.pdf")
    records = json.loads(json.dumps(layouts_to_records(game.with_cards_of(game).layouts)))
    monkeypatch.setattr("deckmaker.packing.arrangement.finish", None)
    kept = build(
        replace(game, stored=Stored(layouts=layouts_from_records(records))), tmp_path / "kept.pdf"
    )
    assert kept.files[0].read_bytes() == packed.files[0].read_bytes()
    assert (kept.notes, kept.warnings) == (packed.notes, packed.warnings)


def test_the_warning_agrees_with_the_printed_gap_and_margin(game):
    place, verdicts = game.stored.edits[0].places[3], set()
    for scale, shift in (0.8, 0), (0.9, 0.5), (1.1, 0), (0.9, 4), (0.9, -4):
        moved = edited(game, 3, size=scale * place.size, x=place.x + shift)
        gap, margin = gap_and_margin(moved)
        is_flagged = any("Check the layout of card 1:" in w for w in warnings(moved))
        assert (gap < 2.3 or margin < 3.2) if is_flagged else (gap > 1.95 and margin > 2.95)
        verdicts.add(is_flagged)
    assert verdicts == {True, False}


def test_a_symbol_wholly_on_top_of_another_is_found(game):
    large = game.stored.edits[0].places[3]
    hidden = edited(game, 0, x=large.x, y=large.y, size=2)
    (flaw,) = hidden.placer().flaws(game.deal().cards[0])
    assert flaw.positions == (0, 3)


@pytest.mark.parametrize("fault", ["runs off the card", "overlap"])
def test_a_hidden_symbol_fails_the_check_and_prints_where_it_was_put(game, run, fault):
    large = game.stored.edits[0].places[3]
    x, y = (large.x, large.y) if fault == "overlap" else (0, 60)
    moved = edited(game, 0, x=x, y=y, size=5)
    (found,) = check(moved).faults
    assert found.startswith("On card 1, ") and found.endswith(f"{fault}.")
    Project(moved).save("moved.deck")
    assert found in run("check moved.deck", code=1)
    said = run("build moved.deck -o moved.pdf")
    assert f"Fails the check. {found}" in said and "Checked" not in said
    piece = drawn(moved).faces[1][0]
    assert piece.matrix.apply((piece.art.width / 2, piece.art.height / 2)) == pytest.approx((x, y))


def test_a_symbol_that_is_only_in_the_margin_passes_the_check(game):
    first = game.stored.edits[0]
    places = [replace(p, x=1.05 * p.x, y=1.05 * p.y) for p in first.places]
    spread = game.with_layouts((), [replace(first, places=tuple(places))])
    assert 0 < gap_and_margin(spread)[1] < 2.9
    assert check(spread).ok


def test_the_rest_pack_around_a_pin(game):
    pinned = edited(game, 0, x=0, y=0, size=30, angle=10)
    layout = pinned.placer().repacked(game.deal().cards[0], seed=1)
    assert layout.places[0] == pinned.stored.edits[0].places[0]
    assert min(place.size for place in layout.places) > 14
    gap, margin = gap_and_margin(game.with_layouts((), [layout]))
    assert gap > 1.95
    assert margin > 2.95


def test_a_pin_that_leaves_no_room_is_refused(game):
    with pytest.raises(DeckmakerError, match="no room"):
        edited(game, 0, x=0, y=0, size=400).placer().repacked(game.deal().cards[0], seed=1)


@pytest.mark.parametrize("change", [{"shape": "square"}, {"icons": "food"}])
def test_a_stale_layout_is_not_applied(game, change):
    stale = replace(game, **change)
    assert drawn(stale).faces == drawn(replace(game, stored=Stored(), **change)).faces
    assert warnings(stale)[0].startswith("Packed cards 1, 2 and 3 afresh")


def test_a_build_names_a_layout_that_has_no_card(game, tmp_path):
    report = build(replace(game, cards=2), tmp_path / "deck.pdf")
    assert "Did not use the layout of card 3, which this deck does not have." in report.warnings


def test_on_a_smaller_card_only_what_was_pinned_is_scaled(game):
    smaller = replace(edited(game, 0), size="45.5mm")
    scaled, afresh, flawed, *_ = warnings(smaller)
    assert scaled == "Scaled the layout of card 1 to fit a 45.5 mm circle."
    assert afresh.startswith("Packed cards 2 and 3 afresh")
    assert flawed.endswith("less than 2 mm apart.")
    assert (
        smaller.placer().kept(game.deal().cards[0]).places[0].x
        == game.stored.edits[0].places[0].x / 2
    )


@pytest.mark.parametrize(
    "fault", [{"x": float("nan")}, {"size": 0}, {"y": "3"}, {"pinned": 1}, {"turn": 5}]
)
def test_a_bad_record_is_refused_by_card_and_key(game, fault):
    records = layouts_to_records(game.stored.edits)
    records[1]["places"][0] |= fault
    with pytest.raises(DeckmakerError, match=f'card 2, "{next(iter(fault))}"'):
        layouts_from_records(records)
