"""Jigsaws, judged by a solver that shares no code with the product, and from their pages."""

import cmath
import json
import math
from fractions import Fraction
from pathlib import Path
from random import Random

import cv2
import numpy as np
import pytest

from deckmaker import Jigsaw, Project, build, check
from deckmaker.deck import Card, Deck
from deckmaker.games.jigsaw.rules import deal
from tests.reading import deck_json, pixels, svg_symbols, texts

TABLES = [(f"{a} × {b}", f"{a * b}") for a in (2, 3, 4) for b in range(1, 7)]
FRACTIONS = [("1/2", "50%"), ("2/4", "0.5"), ("1/4", "0.25"), ("2/8", "25%"), ("3/4", "75%")]
FRACTIONS += [("1/5", "0.2"), ("1/10", "10%"), ("3/5", "0.6"), ("1/8", "0.125")]
DOUBLES = [(f"{n}", f"{2 * n}") for n in range(1, 13)]


def solutions(pieces, fits):
    """Every way to lay the pieces, as their middles. Edges are 1/2 from those, clockwise."""
    turn = cmath.exp(2j * math.pi / len(pieces[0]))

    def spot(z):
        return round(z.real, 3), round(z.imag, 3)

    def lay(piece, middle, way, loose, middles):
        loose = dict(loose)
        for n, name in enumerate(pieces[piece]):
            outwards = way * turn**n
            if met := loose.pop(spot(middle + outwards / 2), None):
                if (name or met[0]) and not (name and met[0] and fits(name, met[0])):
                    return
            else:
                loose[spot(middle + outwards / 2)] = name, middle + outwards, -outwards
        middles = {**middles, piece: middle}
        if not (wanting := [edge for edge in loose.values() if edge[0]]):
            yield middles
            return
        _, beyond, back = wanting[0]
        for other in set(range(len(pieces))) - set(middles):
            for n, name in enumerate(pieces[other]):
                if name and fits(name, wanting[0][0]):
                    yield from lay(other, beyond, back / turn**n, loose, middles)

    return [middles for middles in lay(0, 0, 1, {}, {}) if len(middles) == len(pieces)]


def as_listed(rows):
    return lambda a, b: (a, b) in rows or (b, a) in rows


def equal(a, b):
    return len({Fraction(n.strip("%")) / (100 if "%" in n else 1) for n in (a, b)}) == 1


def write(rows):
    Path("list.tsv").write_text("\n".join(map("\t".join, rows)), encoding="utf-8")


def dealt(run, rows, options=""):
    write(rows)
    run(f"jigsaw --pairs list.tsv {options} -o deck.json")
    return [card["symbols"] for card in deck_json("deck.json")["cards"]]


@pytest.mark.parametrize(
    ("sides", "usual"), [(3, {6: 6, 9: 9, 18: 16, 30: 24}), (4, {12: 9, 24: 16})]
)
def test_every_count_makes_one_compact_shape(sides, usual):
    for count in range(6, 61):
        pairs = [(frozenset({(n, 0)}), frozenset({(n, 1)})) for n in range(count)]
        pieces = [[n is not None and n + 2 for n in p] for p in deal(sides, pairs, Random(count))]
        assert sorted(n for piece in pieces for n in piece if n) == list(range(2, 2 * count + 2))
        (middles,) = solutions(pieces, lambda a, b: a ^ b == 1)
        distances = [abs(a - b) for a in middles.values() for b in middles.values()]
        assert sum(0.99 < d < 1.01 for d in distances) == 2 * count  # No blank is inside.
        assert max(distances) < (2 if sides == 3 else 1.4) * math.sqrt(len(pieces))
        # Harary and Harborth's least perimeter gives the most inner edges that n pieces have.
        fewer = len(pieces) - 1
        perimeter = math.sqrt(6 * fewer) if sides == 3 else 4 * math.sqrt(fewer)
        assert len(pieces) == usual.get(count, len(pieces))
        assert count > (sides * fewer - perimeter) // 2 - (sides == 3)


@pytest.mark.parametrize("options", ["", "--seed 1", "--shape square"])
@pytest.mark.parametrize(
    ("rows", "fits"),
    [(TABLES, as_listed(TABLES)), (FRACTIONS, equal), (DOUBLES, as_listed(DOUBLES))],
    ids=["tables", "fractions", "doubles"],
)
def test_repeated_and_equal_answers_leave_one_solution(run, rows, fits, options):
    pieces = dealt(run, rows, options)
    assert sorted(n for piece in pieces for n in piece if n) == sorted(n for r in rows for n in r)
    assert len(solutions(pieces, fits)) == 1
    assert "is sound" in run("check deck.json")


def test_thirty_sums_with_nine_answers_make_a_hexagon(run):
    sums = [(f"{a} + {b}", f"{a + b}") for a in range(1, 10) for b in range(1, 11 - a)]
    assert len(dealt(run, Random(1).sample(sums, 30))) == 24


@pytest.mark.parametrize("sides", [3, 4])
def test_the_check_agrees_with_the_solver_on_typed_decks(sides):
    rng, counts = Random(sides), set()
    pairs = [(frozenset({(n, 0)}), frozenset({(n, 1)})) for n in range(7)]
    for _ in range(30):
        names = [name for row in rng.sample(FRACTIONS, 7) for name in row]
        if rng.random() < 0.3:
            names[0], names[2] = names[2], names[0]
        pieces = [["" if n is None else names[n] for n in p] for p in deal(sides, pairs, rng)]
        deck = Deck("jigsaw", tuple(Card(n, tuple(p)) for n, p in enumerate(pieces, 1)))
        counts.add(count := min(2, len(solutions(pieces, equal))))
        assert check(deck).ok == (count == 1), pieces
    assert counts == {0, 1, 2}


@pytest.mark.parametrize(
    ("pieces", "problem"),
    [
        (["a--", "a---"], "three symbols, or every piece four"),
        (["ab-", "a--"], "Nothing on another card matches b on card 1"),
        (["a--", "a--", "b--", "b--"], "do not join up"),
        (["ab-", "ab-"], "cannot all be laid"),
        (["abc", "a--", "bd-", "cd-"], "cannot all be laid"),
        (["aab", "a--", "a--", "b--"], "more than one solution: cards 1, 2 and 3"),
    ],
)
def test_the_check_names_what_is_wrong(run, pieces, problem):
    cards = [{"number": n, "symbols": [c.strip("-") for c in p]} for n, p in enumerate(pieces, 1)]
    Path("deck.json").write_text(json.dumps({"format": 1, "game": "jigsaw", "cards": cards}))
    assert problem in run("check deck.json", code=1)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (TABLES[:5], "6 to 60 pairs, and the list has 5"),
        ([(f"q{n}", f"a{n}") for n in range(61)], "6 to 60 pairs, and the list has 61"),
        ([(f"word {n}", "le") for n in range(7)], "le (7 rows)"),
        ([*TABLES[:6], ("long " * 58, "short")], "There is no room for"),
    ],
)
def test_a_list_that_makes_no_jigsaw_is_refused(run, refused, rows, message):
    write(rows)
    assert message in refused("jigsaw --pairs list.tsv")


def test_triangles_share_their_cuts_and_ink_keeps_clear_of_them(run):
    rows = [(f"what is the word number {n}", f"Donaudampfschiff{n}") for n in range(9)]
    write(rows)
    run("jigsaw --pairs list.tsv --paper letter -o jigsaw.pdf")
    *sheets, key = texts("jigsaw.pdf")
    assert len(sheets) == 1 and "the solution" in key
    grey = pixels("jigsaw.pdf", per_mm=12).min(axis=2)
    _, areas, stats, _ = cv2.connectedComponentsWithStats(np.uint8(grey > 215), connectivity=4)
    triangles = [n for n in range(2, len(stats)) if stats[n, 4] > 12**2 * 1000]
    assert len(triangles) == 9
    corners, ink = [], np.float32(cv2.findNonZero(np.uint8(grey < 60)))[::40].reshape(-1, 2)
    for n in triangles:
        _, found = cv2.minEnclosingTriangle(np.float32(cv2.findNonZero(np.uint8(areas == n))))
        found = found.reshape(3, 2)
        assert np.linalg.norm(found - np.roll(found, 1, 0), axis=1) / 12 == pytest.approx(
            100, abs=1
        )
        corners += [complex(*corner) / 12 for corner in found]
        depths = [cv2.pointPolygonTest(found, tuple(map(float, p)), True) / 12 for p in ink]
        assert 2.8 < min(depth for depth in depths if depth > 0) < 6
    # Nine triangles that share their cuts in three rows have ten corners between them.
    assert sum(all(abs(a - b) > 1.5 for b in corners[:n]) for n, a in enumerate(corners)) == 10


def test_a_picture_faces_its_name_and_a_saved_jigsaw_reprints(run):
    run("jigsaw shapes --shape square --seed 3 --format svg -o a --save kept.deck")
    pieces = [card.symbols for card in Project.load("kept.deck").game.deal().cards]
    pictures = [name for names in svg_symbols("a") for name in names]
    assert len(set(pictures)) == len(pictures) == sum(bool(n) for p in pieces for n in p) // 2
    run("jigsaw shapes --shape square --seed 3 -o deck.json")
    for saved in "kept.deck", "deck.json":
        run(f"build {saved} --format svg -o again")
        assert [f.read_bytes() for f in sorted(Path("again").glob("*.svg"))] == [
            f.read_bytes() for f in sorted(Path("a").glob("*.svg"))
        ]


def test_the_key_has_each_answer_beside_its_question(run):
    colours = {"🟥": (221, 46, 68), "🟦": (85, 172, 238), "🟩": (120, 177, 89)}
    answers = {"🟨": (253, 203, 88), "🟪": (170, 142, 214), "🟧": (244, 144, 12)}
    write([*zip(colours, answers, strict=True), *TABLES[:9]])
    build(Jigsaw(pairs="list.tsv"), "jigsaw.pdf")
    key = pixels("jigsaw.pdf", len(texts("jigsaw.pdf")) - 1, per_mm=2).astype(int)
    middles = {
        name: np.argwhere(np.abs(key - colour).max(axis=2) < 4).mean(axis=0) / 2
        for name, colour in (colours | answers).items()
    }
    side = math.sqrt((np.abs(key - colours["🟥"]).max(axis=2) < 4).sum()) / 2
    for question, answer in zip(colours, answers, strict=True):
        assert math.dist(middles[question], middles[answer]) == pytest.approx(1.4 * side, rel=0.15)
