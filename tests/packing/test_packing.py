"""The packer's promises, checked on rendered pixels and never with its own geometry."""

import io
import itertools
import math
import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import Phase, given, seed, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw
from scipy import ndimage
from scipy.spatial import KDTree
from scipy.spatial.distance import pdist

from deckmaker.cards.shapes import CardShape
from deckmaker.drawing.geometry import at, circle, line, polar, polygon, rectangle
from deckmaker.drawing.graphics import (
    BLACK,
    Page,
    Placed,
    Raster,
    Shape,
    Sketch,
    Text,
    Vector,
)
from deckmaker.drawing.pixels import on_white
from deckmaker.messages import DeckmakerError
from deckmaker.packing import arrangement
from deckmaker.packing.fields import Room
from deckmaker.packing.gaps import Pose, distances
from deckmaker.packing.pack import faults, pack, printed_size, repack
from deckmaker.packing.settings import Packing
from deckmaker.packing.silhouette import silhouette_of
from deckmaker.typeset.twemoji import twemoji
from deckmaker.units import Size
from deckmaker.writers.png import to_images
from tests.benchmarks.pictures import CODES, awkward_picture
from tests.benchmarks.scoring import PALEST_INK, score
from tests.rendering import rendered


def drawn(width, height, *paths):
    return Sketch(tuple(Shape(path, BLACK) for path in paths), width, height)


def lollipop_png():
    """A disc on a hairline, far from the middle of a large picture."""
    picture = Image.new("RGBA", (900, 600))
    pen = ImageDraw.Draw(picture)
    pen.ellipse((500, 100, 680, 280), "red")
    pen.line((600, 200, 850, 420), "black", 2)
    file = io.BytesIO()
    picture.save(file, "png")
    return Raster(file.getvalue(), "png", *picture.size)


DISC = drawn(2, 2, circle(1, 1, 1))
STRIP = drawn(10, 1, rectangle(0, 0, 10, 1))
RING = Sketch((Shape(circle(10, 10, 9.5), stroke=BLACK, weight=1),), 20, 20)
HORSESHOE = Sketch((Shape(line((9, 1), (1, 1), (1, 9), (9, 9)), stroke=BLACK, weight=0.4),), 10, 10)
TWO_DOTS = drawn(10, 2, circle(1, 1, 1), circle(9, 1, 1))
SPECK = drawn(100, 60, circle(80, 15, 3))
AWKWARD = [
    DISC,
    STRIP,
    RING,
    TWO_DOTS,
    SPECK,
    drawn(4, 3, rectangle(0, 0, 4, 3)),
    drawn(1, 30, polygon((0, 0), (1, 0), (0.5, 30))),
    HORSESHOE,
    Sketch((Text("jiggling it", 0, 8, 10, "bold"),), 50, 11),
    Vector(twemoji("1f577").svg, 36, 36, foreign=True),
    lollipop_png(),
]
PICTURES = [twemoji(code) for code in CODES[:24]]
ROUND = CardShape("circle", Size(85, 85))
SHAPES = [
    ROUND,
    CardShape("circle", Size(40, 40)),
    CardShape("hexagon", Size(80, 80)),
    CardShape("hexagon", Size(200, 200), 8),
    CardShape("square", Size(60, 60)),
    CardShape("rectangle", Size(63, 88), 3),
    CardShape("rectangle", Size(120, 35), 30),
]
DRAFT = Packing(effort="draft")
PIXELS = 900


def window(graphics, shape, pixels):
    """The card's bounding box as pixels."""
    found = rendered(graphics, shape.width, shape.height, pixels / max(shape.width, shape.height))
    return Image.fromarray(found.astype(np.uint8))


def edge_of_ink(art, matrix, shape):
    """The centres, in millimetres, of the pixels on the edge of a symbol rendered alone."""
    corners = np.array(
        [matrix.apply(p) for p in itertools.product((0, art.width), (0, art.height))]
    )
    limit = np.array([shape.width, shape.height])
    low, high = np.maximum(corners.min(0), -limit), np.minimum(corners.max(0), limit)
    pixel = pixel_on(shape)
    high = low + np.ceil((high - low) / pixel) * pixel
    alone = Placed(art, at(*-(low + high) / 2) @ matrix)
    ink = np.pad(rendered([alone], *(high - low), 1 / pixel)[..., 3] >= 128, 1)
    inner = ink[:-2, 1:-1] & ink[2:, 1:-1] & ink[1:-1, :-2] & ink[1:-1, 2:]
    pixels = np.argwhere(ink[1:-1, 1:-1] & ~inner)[:, ::-1]
    return low + (pixels + 0.5) * pixel


def pixel_on(shape):
    return max(shape.width, shape.height) / PIXELS


def true_distances(arts, matrices, shape):
    """The narrowest gap, the narrowest margin, and the space below the lowest ink."""
    edges = [edge_of_ink(art, matrix, shape) for art, matrix in zip(arts, matrices, strict=True)]
    pairs = itertools.combinations(edges, 2)
    gap = min((KDTree(a).query(b)[0].min() for a, b in pairs), default=math.inf)
    x, y = np.concatenate(edges).T
    margin = min(
        shape.reach(math.degrees(angle)) - (x * math.cos(angle) + y * math.sin(angle)).max()
        for angle in np.radians(range(360))
    )
    return gap, margin, shape.height / 2 - y.max()


def assert_guarantee(arts, shape, packing):
    gap, margin, below = true_distances(arts, pack({1: arts}, shape, packing)[1], shape)
    assert gap >= packing.gap
    assert margin >= packing.margin
    assert below >= packing.footer


def score_of(arts, matrices):
    return score(window(map(Placed, arts, matrices), ROUND, 510))


def deal(count, cards):
    return {n: [PICTURES[(n + 5 * rung) % 24] for rung in range(count)] for n in range(cards)}


@seed(2026)
@settings(max_examples=25, deadline=None, database=None, phases=[Phase.generate])
@given(
    arts=st.lists(st.sampled_from(AWKWARD + PICTURES[:10]), min_size=3, max_size=12),
    shape=st.sampled_from(SHAPES),
    packing=st.builds(
        Packing,
        gap=st.sampled_from([2, 0.5, 4]),
        margin=st.sampled_from([3, 0, 5]),
        size_ratio=st.sampled_from([2, 1, 3]),
        rotation=st.sampled_from([180, 0, 30]),
        effort=st.just("draft"),
        seed=st.integers(-9, 999),
        footer=st.sampled_from([0, 7]),
    ),
)
def test_rendered_symbols_keep_the_gap_the_margin_and_the_footer(arts, shape, packing):
    assert_guarantee(arts, shape, packing)


@pytest.mark.parametrize(("kind", "wrapped"), [("png", False), ("jpeg", False), ("jpeg", True)])
def test_bitmaps_keep_the_gap_and_the_margin_as_printed(kind, wrapped):
    Image.new("RGB", (400, 300), "navy").save(file := io.BytesIO(), kind)
    art = Raster(file.getvalue(), kind, 400, 300)
    if wrapped:
        art = Sketch((Placed(art, at(0, 0)),), 400, 300)
    matrices = pack({1: [art] * 12}, ROUND, Packing())[1]
    page = Page(85, 85, tuple(Placed(art, at(42.5, 42.5) @ matrix) for matrix in matrices))
    (picture,) = to_images([page], 600)
    ink = np.asarray(on_white(picture).getchannel("R")) <= PALEST_INK
    labels, count = ndimage.label(ink, np.ones((3, 3)))
    labels[ndimage.binary_erosion(ink)] = 0
    edges = [(np.argwhere(labels == n + 1) + 0.5) * 25.4 / 600 - 42.5 for n in range(count)]
    assert count == 12
    assert min(KDTree(a).query(b)[0].min() for a, b in itertools.combinations(edges, 2)) >= 2
    assert np.hypot(*np.concatenate(edges).T).max() <= 42.5 - 3


def test_the_gap_and_the_margin_are_not_wastefully_wide():
    arts = PICTURES[:8]
    gap, margin, _ = true_distances(arts, pack({1: arts}, ROUND, Packing())[1], ROUND)
    assert 2 <= gap < 2.4
    assert 3 <= margin < 3.3


def test_a_card_that_cannot_be_repaired_is_still_legal(monkeypatch):
    monkeypatch.setattr(arrangement, "_REPAIRS", 0)
    assert_guarantee(AWKWARD, SHAPES[2], DRAFT)


def test_without_a_gap_symbols_still_never_overlap():
    arts = [*AWKWARD[:7], STRIP, STRIP]
    matrices = pack({1: arts}, ROUND, Packing(gap=0, effort="draft"))[1]
    alphas = [window([p], ROUND, 400).getchannel("A") for p in map(Placed, arts, matrices)]
    assert (np.array(alphas) > 128).sum(axis=0).max() == 1


@pytest.mark.parametrize(("host", "reach"), [(RING, 10), (HORSESHOE, 4), (TWO_DOTS, 1)])
def test_nothing_nests_in_a_hole_or_between_loose_parts(host, reach):
    cards = dict.fromkeys(range(6), (DISC, DISC, DISC, host, host))
    for matrices in pack(cards, ROUND, Packing(size_ratio=5, effort="draft")).values():
        for small, large in itertools.product(matrices[:3], matrices[3:]):
            middle = large.apply((host.width / 2, host.height / 2))
            assert math.dist(small.apply((1, 1)), middle) > reach * large.scale


def test_cards_are_full_and_have_no_wide_empty_patch():
    cards = deal(8, 6)
    scores = [score_of(cards[n], m) for n, m in pack(cards, ROUND, Packing()).items()]
    assert np.mean([s.coverage for s in scores]) >= 53
    assert max(s.patch for s in scores) <= 20


def test_cards_with_thin_and_spiky_bitmaps_are_full():
    def bitmap(number):
        awkward_picture(number).save(file := io.BytesIO(), "png", compress_level=1)
        return Raster(file.getvalue(), "png", 512, 512)

    arts = list(map(bitmap, range(15)))
    cards = {n: [arts[(n + 2 * rung) % 15] for rung in range(8)] for n in range(6)}
    scores = [score_of(cards[n], m) for n, m in pack(cards, ROUND, Packing()).items()]
    assert np.mean([s.coverage for s in scores]) >= 48


def test_spikes_interlock():
    cross = drawn(20, 20, rectangle(0, 9.5, 20, 1), rectangle(9.5, 0, 1, 20))
    matrices = pack({1: [cross] * 7}, ROUND, Packing(size_ratio=1))[1]
    # As their hulls, seven squares with gaps, they could be no more than 30 mm across.
    assert 20 * matrices[0].scale > 32


@pytest.mark.parametrize("turn", [0, 40, 200])
def test_measured_gaps_and_margins_are_those_of_the_ink(turn):
    arts = [PICTURES[10], STRIP, PICTURES[22]]
    matrices = [
        at(x, y, turn=turn, scale=24 / art.width) @ at(-art.width / 2, -art.height / 2)
        for art, (x, y) in zip(arts, [(-15, -10), (13, -12), (2, 18)], strict=True)
    ]
    traced = [silhouette_of(art, 512) for art in arts]
    table = distances(traced, list(map(Pose.of, traced, matrices)), Room(ROUND, 0, 0), gap=30)
    gap, margin, _ = true_distances(arts, matrices, ROUND)
    assert gap - 0.3 < table[:, :-1].min() <= gap
    assert margin - 0.2 < table[:, -1].min() <= margin


def test_seven_equal_discs_come_close_to_the_known_best_packing():
    # Six around one: three diameters and two gaps span the 79 mm inside the margin.
    matrices = pack({1: [DISC] * 7}, ROUND, Packing(size_ratio=1))[1]
    assert all(24.4 < 2 * matrix.scale <= 25 for matrix in matrices)


@pytest.mark.parametrize("count", [3, 4])
def test_cards_with_few_symbols_are_balanced(count):
    cards = deal(count, 8)
    for number, matrices in pack(cards, ROUND, Packing()).items():
        alpha = np.asarray(window(map(Placed, cards[number], matrices), ROUND, 85))[..., 3]
        centre_of_ink = np.argwhere(alpha > 128).mean(axis=0)
        assert math.dist(centre_of_ink, (42, 42)) < 8


@pytest.mark.parametrize("ratio", [1, 2, 3.5])
def test_sizes_climb_the_ladder_to_the_ratio(ratio):
    cards = dict.fromkeys(range(4), (DISC,) * 8)
    for matrices in pack(cards, ROUND, Packing(size_ratio=ratio, effort="draft")).values():
        sizes = np.array([matrix.scale for matrix in matrices]) / matrices[0].scale
        assert sizes[-1] == pytest.approx(ratio, rel=1e-4)
        assert np.diff(sizes).min() > -1e-4
        assert sizes == pytest.approx(np.geomspace(1, ratio, 8), rel=0.25)


def test_thin_symbols_give_way_only_on_a_card_that_would_be_bare():
    def sizes(arts):
        (matrices,) = pack({1: arts}, ROUND, Packing(effort="draft")).values()
        return [printed_size(art, m) for art, m in zip(arts, matrices, strict=True)]

    *discs, _ = sizes([DISC] * 7 + [STRIP])
    assert discs == pytest.approx(sorted(discs))
    spokes = tuple(
        Shape(line((50, 50), at(50, 50).apply(polar(48, 72 * n))), None, BLACK, 5) for n in range(5)
    )
    star = Sketch(spokes, 100, 100)
    assert max(sizes([DISC] * 4 + [star] * 4)[:4]) > 1.2 * max(sizes([DISC] * 8)[:4])


def test_a_transparent_border_does_not_shrink_a_symbol():
    disc, _, speck = pack({1: [DISC, DISC, SPECK]}, ROUND, Packing(size_ratio=1))[1]
    assert 3 * speck.scale == pytest.approx(disc.scale, rel=0.02)


def test_blank_artwork_is_packed_as_its_box():
    blank, _, strip = pack({1: [drawn(10, 1), DISC, STRIP]}, ROUND, Packing(size_ratio=1))[1]
    assert blank.scale == pytest.approx(strip.scale, rel=0.01)


@pytest.mark.parametrize(("rotation", "at_least"), [(0, 0), (25, 15), (180, 120)])
def test_symbols_turn_as_far_as_allowed_and_are_never_distorted(rotation, at_least):
    packed = pack(dict.fromkeys(range(3), PICTURES[:8]), ROUND, Packing(rotation=rotation))
    matrices = [matrix for card in packed.values() for matrix in card]
    widest = max(abs(math.degrees(math.atan2(m.b, m.a))) for m in matrices)
    assert at_least <= widest <= rotation + 1e-4
    assert all((m.a, m.b) == pytest.approx((m.d, -m.c), rel=0.03) for m in matrices)


@pytest.mark.parametrize("count", [3, 8, 12])
def test_a_card_is_the_same_in_any_company(count):
    cards = deal(count, 9)
    together = pack(cards, ROUND, DRAFT)
    assert list(together) == list(cards)
    for numbers in [4], [8, 2, 5]:
        alone = pack({n: cards[n] for n in numbers}, ROUND, DRAFT)
        assert alone == {n: together[n] for n in numbers}


def test_the_seed_and_the_card_number_each_change_the_layout():
    cards = dict.fromkeys([1, 2], PICTURES[:5])
    first, second = (pack(cards, ROUND, Packing(effort="draft", seed=n)) for n in (1, 2))
    assert len({tuple(card) for packed in (first, second) for card in packed.values()}) == 4


@pytest.mark.parametrize("art", [DISC, STRIP, TWO_DOTS, SPECK, AWKWARD[-1]])
def test_printed_size_is_the_span_of_the_ink(art):
    # For each of these, two opposite points fix the enclosing circle.
    matrix = pack({1: [DISC, DISC, art]}, ROUND, Packing())[1][-1]
    span = pdist(edge_of_ink(art, matrix, ROUND)[::8]).max()
    assert printed_size(art, matrix) == pytest.approx(span, rel=0.03)


@pytest.mark.parametrize("packing", [Packing(gap=15), Packing(margin=10), Packing(footer=19)])
def test_a_card_without_room_is_refused(packing):
    with pytest.raises(DeckmakerError, match=r"20 mm circle card has no room for 8 .* or a larger"):
        pack({1: PICTURES[:8]}, CardShape("circle", Size(20, 20)), packing)


def test_a_layout_on_a_card_without_room_is_all_outside():
    places = [at(-5, 0), at(5, 0)]
    assert faults([DISC, DISC], places, ROUND, Packing(margin=50)) == [(0,), (1,)]
    with pytest.raises(DeckmakerError, match="has no room for 2 symbols"):
        repack([DISC, DISC], {0: places[0]}, ROUND, Packing(margin=50), {})


def test_a_draft_keeps_a_faint_hairline_on_the_card():
    picture = Image.new("RGBA", (1000, 1000))
    pen = ImageDraw.Draw(picture)
    pen.ellipse((0, 0, 200, 200), "red")
    pen.line((100, 100, 990, 100), (0, 0, 0, 60))
    picture.save(file := io.BytesIO(), "png")
    art = Raster(file.getvalue(), "png", 1000, 1000)
    matrix = pack({1: [DISC, DISC, art]}, ROUND, DRAFT)[1][-1]
    assert math.hypot(*matrix.apply((990, 100))) <= 39.5


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces this limit.")
def test_packing_needs_no_great_address_space(tmp_path):
    script = (
        "import resource; resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30));"
        "import deckmaker; deckmaker.build(deckmaker.SpotIt(symbols=3), 'deck.pdf')"
    )
    one_thread = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=one_thread, check=True)
    assert (tmp_path / "deck.pdf").stat().st_size


def test_a_cramped_card_is_packed():
    assert_guarantee(PICTURES[:12], CardShape("circle", Size(20, 20)), DRAFT)


def test_progress_climbs_from_nothing_to_done():
    shares = []
    pack(deal(4, 2), ROUND, DRAFT, lambda task, done: shares.append(done))
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)


def test_settings_load_without_numpy():
    check = "import sys, deckmaker.packing.settings; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_cards_may_have_different_numbers_of_symbols():
    cards = {n: PICTURES[:count] for n, count in enumerate([4, 1, 20, 2, 4])}
    together = pack(cards, ROUND, DRAFT)
    assert list(together) == list(cards)
    for number, arts in cards.items():
        assert together[number] == pack({number: arts}, ROUND, DRAFT)[number]
        gap, margin, _ = true_distances(arts, together[number], ROUND)
        assert gap >= DRAFT.gap
        assert margin >= DRAFT.margin


@pytest.mark.parametrize("effort", ["draft", "normal"])
def test_a_lone_symbol_fills_its_card(effort):
    (matrix,) = pack({1: [DISC]}, ROUND, Packing(effort=effort))[1]
    assert 75 < 2 * matrix.scale <= 79


@pytest.mark.parametrize("pixels", [160, 161, 162, 163])
def test_joining_loose_parts_does_not_swell_them(pixels):
    """A saved layout would otherwise be found too tight."""

    def size(*widths):
        parts = (Shape(rectangle(x, 7.3, width, 80.4), BLACK) for x, width in widths)
        return silhouette_of(Sketch(tuple(parts), 100, 100), pixels).from_art.scale

    assert size((5.2, 40), (50, 42.9)) == pytest.approx(size((5.2, 87.7)), rel=1e-4)
