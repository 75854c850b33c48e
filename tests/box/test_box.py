"""The box, judged by folding up what is printed."""

from functools import cache
from itertools import pairwise

import numpy as np
import pytest

from deckmaker.box import box_pages
from deckmaker.cards.backs import Back
from deckmaker.cards.shapes import CardShape
from deckmaker.messages import DeckmakerError
from deckmaker.sheets.imposition import CAPTION_REACH
from deckmaker.sheets.paper import PAPERS
from deckmaker.units import Size
from tests.box import folding
from tests.reading import pixels, texts

ROUND = CardShape("circle", Size(85, 85))
POKER = CardShape("rectangle", Size(63, 88), 3)
TAROT = CardShape("rectangle", Size(70, 120), 3)
# The shape, its width and height, the count, the thickness and the paper.
DECKS = {
    "round": (ROUND, 85, 85, 57, 0.3, PAPERS["a4"]),
    "poker": (POKER, 63, 88, 63, 0.3, PAPERS["letter"]),
    "thin": (CardShape("hexagon", Size(40, 40)), 40, 46.19, 7, 0.1, PAPERS["a5"]),
    "tarot in parts": (TAROT, 70, 120, 56, 0.3, PAPERS["a5"]),
    "deep in parts": (ROUND, 85, 85, 133, 0.5, PAPERS["a5"]),
    "in six parts": (ROUND, 85, 85, 133, 0.5, Size(122, 125)),
}
BACK = Back("proset", "#3b3f9e")


def box(shape, count, thickness, paper, margin=5, back=BACK):
    return box_pages(shape, count, thickness, back, "zoo", "57", paper, margin)


@cache
def assembled(name):
    """The front and all the facets, folded up, and the seam that the instructions leave to last."""
    shape, _, _, *rest = DECKS[name]
    facets = folding.cut_out(box(shape, *rest))
    seams = folding.seams(facets)
    last = seams.pop("A")
    [front] = [facet for facet in facets if "57" in facet.text]
    folding.fold(facets, seams.values(), front)
    return front, facets, last


def sides_and_flaps(facets):
    flaps = [f for f in facets if len(f.joins) == 1]
    return [f for f in facets if f not in flaps], flaps


def hull(facets):
    corners = np.concatenate([facet.extent for facet in facets])
    return np.array([corners.min(axis=0), corners.max(axis=0)])


def wall_of(facet, bounds):
    """The axis that the facet faces along and the end that it lies at, with its distance inside."""
    axis = int(np.argmin(np.ptp(facet.extent, axis=0)))
    gaps = abs(bounds[:, axis] - facet.extent[0, axis])
    return (axis, int(gaps.argmin())), gaps.min()


@pytest.mark.parametrize("name", DECKS)
def test_six_sides_close_round_the_deck(name):
    _, width, height, count, thickness, _ = DECKS[name]
    front, facets, (bearer, way, other, other_way) = assembled(name)
    sides, _ = sides_and_flaps(facets)
    bounds = hull(sides)
    walls = dict(wall_of(side, bounds) for side in sides)
    assert len(sides) == len(walls) == 6
    assert max(walls.values()) < 0.7
    for side in sides:
        (axis, _), _ = wall_of(side, bounds)
        assert np.delete(abs(side.extent - bounds), axis, axis=1).max() < 1
    ends = bearer.place(bearer.edge(way)[:2, 3]), other.place(other.edge(other_way)[:2, 3])
    assert np.linalg.norm(ends[0] - ends[1]) < 0.7
    upright = next(up[1] != 0 for letter, _, up in front.letters if letter == "5")
    deck = [*((width, height) if upright else (height, width)), count * thickness]
    spare = np.ptp(bounds, axis=0) - deck
    assert (spare > 1.8).all()
    assert (spare < [3.2, 3.2, 6]).all()


@pytest.mark.parametrize("name", DECKS)
def test_flaps_lie_flat_inside_the_box(name):
    _, facets, _ = assembled(name)
    sides, flaps = sides_and_flaps(facets)
    bounds = hull(sides)
    for flap in flaps:
        assert wall_of(flap, bounds)[1] < 1
        assert (flap.extent[0] > bounds[0] - 0.4).all()
        assert (flap.extent[1] < bounds[1] + 0.4).all()
        assert min(flap.high - flap.low) > 5
    unglued = [wall_of(flap, bounds)[0] for flap in flaps if not flap.text]
    # A tuck behind the front and one behind the back; two dust flaps under each end.
    assert sorted(unglued.count(wall) for wall in set(unglued)) == [1, 1, 2, 2]
    assert {(2, 0), (2, 1)} <= set(unglued)


@pytest.mark.parametrize("name", DECKS)
def test_the_lid_opens_at_the_top_and_reads_from_the_front(name):
    front, facets, _ = assembled(name)
    sides, flaps = sides_and_flaps(facets)

    def top_of_lettering(side):
        return side.direction(next(up for letter, _, up in side.letters if letter in "z5"))

    up = top_of_lettering(front)
    lid = max(sides, key=lambda side: side.extent.mean(axis=0) @ up)
    assert list(top_of_lettering(lid)) == [0, 0, 1]
    [tuck] = [beyond for _, beyond, _ in lid.joins if beyond in flaps and not beyond.text]
    assert wall_of(tuck, hull(sides))[0] == (2, 0)
    assert sum("zoo" in side.text for side in sides) == 4


@pytest.mark.parametrize(
    ("name", "parts"), [("round", 1), ("poker", 1), ("tarot in parts", 2), ("in six parts", 6)]
)
def test_parts_are_as_few_as_the_paper_allows(name, parts):
    shape, _, _, *rest = DECKS[name]
    assert sum(verb == "M" for page in box(shape, *rest) for verb, _ in page.cuts.steps) == parts


def test_cuts_are_printed_solid_and_folds_dashed():
    [page] = box(POKER, 63, 0.3, PAPERS["a4"], back=Back("proset", "#000000", light=True))
    dark = pixels(folding.printed([page]), per_mm=15).max(axis=2) < 128

    def inked_shares(path):
        for (_, before), (verb, points) in pairwise(path.steps):
            if verb == "L" and np.linalg.norm(np.subtract(before[-1], points[0])) > 8:
                x, y = (np.linspace(before[-1], points[0], 200) * 15).astype(int).T
                yield dark[y, x].mean()

    assert min(inked_shares(page.cuts)) == 1
    assert [0.45 < share < 0.7 for share in inked_shares(page.folds)] == [True] * 12


@pytest.mark.parametrize(("paper", "margin"), [("a4", 5), ("letter", 14), ("a5", 5)])
@pytest.mark.parametrize(
    "deck", [(ROUND, 57, 0.3), (POKER, 63, 0.3), (TAROT, 133, 0.5)], ids=["round", "poker", "tarot"]
)
def test_ink_keeps_off_the_margins_and_the_caption(deck, paper, margin):
    pages = box(*deck, PAPERS[paper], margin)
    pdf = folding.printed(pages)
    assert "".join(texts(pdf)).count("To make the box") == 1
    for number, page in enumerate(pages):
        assert sorted(page.size) == sorted(PAPERS[paper])
        ys, xs = np.nonzero(pixels(pdf, number, per_mm=2).min(axis=2) < 200)
        clear = {
            "left": xs.min() / 2,
            "top": ys.min() / 2,
            "right": page.size.width - xs.max() / 2,
            "bottom": page.size.height - ys.max() / 2,
        }
        assert min(clear.values()) >= margin - 0.5
        assert clear[page.caption] >= CAPTION_REACH - 0.5


def test_a_side_larger_than_the_paper_is_refused():
    with pytest.raises(DeckmakerError, match="larger --paper"):
        box(CardShape("square", Size(140, 140)), 57, 0.3, PAPERS["a5"])
