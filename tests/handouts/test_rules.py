"""Rule cards and rule sheets, read back from PDF."""

import re
from collections import Counter
from functools import reduce
from itertools import combinations, product
from operator import xor

import numpy as np
import pytest

from deckmaker.drawing.geometry import IDENTITY, at
from deckmaker.drawing.graphics import BLACK, Group, Page, Placed, Shape, Text, placements
from deckmaker.games.hamilternion import Hamilternion
from deckmaker.games.proset import ProSet
from deckmaker.games.proset.rules import DOTS
from deckmaker.games.spotit import SpotIt
from deckmaker.handouts.rule_sheet import HIGHLIGHT
from deckmaker.messages import DeckmakerError
from deckmaker.sheets.paper import PAPERS
from deckmaker.units import POINT
from deckmaker.writers.pdf import to_pdf
from tests.reading import depths, pixels, texts


def cards_of(game):
    return game.rule_cards(game.card_shape())


def sheet_of(game, paper="a4"):
    return game.rule_sheet(PAPERS[paper])


def pdf_of(*pages):
    return to_pdf(pages, "Rules")


def centred_page(graphics, side=130):
    return Page(side, side, (Group(tuple(graphics), at(side / 2, side / 2)),))


def words_on(*pages):
    return [" ".join(text.split()) for text in texts(pdf_of(*pages))]


def words_on_cards(game):
    return " ".join(words_on(*map(centred_page, cards_of(game))))


def walk(graphics, matrix=IDENTITY):
    for item in graphics:
        yield item, matrix
        if isinstance(item, Group):
            yield from walk(item.graphics, matrix @ item.matrix)


def drawn_cards(graphics, game):
    """The names of the symbols on each of the deck's cards that the items show."""
    edge = game.card_shape().outline
    return [
        [piece.name for piece in item.graphics if isinstance(piece, Placed)]
        for item, _ in walk(graphics)
        if isinstance(item, Group)
        and item.graphics
        and getattr(item.graphics[0], "path", None) == edge
    ]


@pytest.fixture
def pairs_game(tmp_path):
    rows = (f"*q{n}*,{{a{n}}}" for n in range(7))
    (path := tmp_path / "pairs.csv").write_text("\n".join(rows))
    return SpotIt(pairs=path, header="no", maths=False, effort="draft")


@pytest.mark.parametrize(
    "game",
    [
        SpotIt(symbols=3),
        SpotIt(symbols=3, size="50mm"),
        SpotIt(symbols=3, shape="hexagon"),
        ProSet(),
        ProSet(shape="square", size="120mm"),
        ProSet(shape="circle", size="44mm"),
        Hamilternion(size="mini"),
        Hamilternion(shape="circle", size="55mm"),
    ],
    ids=lambda game: f"{game.name} {game.card_shape()}",
)
def test_rule_cards_are_legible_numbered_and_clear_of_the_cut(game):
    faces = cards_of(game)
    pages = [centred_page(face) for face in faces]
    pdf = pdf_of(centred_page([Shape(game.card_shape().outline, BLACK)]), *pages)
    depth = depths(pixels(pdf, 0, 5).min(axis=2) < 128) / 5
    for number, (face, words) in enumerate(zip(faces, words_on(*pages), strict=True), 1):
        assert depth[pixels(pdf, number, 5).min(axis=2) < 200].min() >= 3.4
        sizes = [item.size * m.scale for item, m in walk(face) if isinstance(item, Text)]
        assert min(sizes) >= 6.49 * POINT
        assert len(faces) == 1 or words.endswith(f"{number} / {len(faces)}")


def test_every_shape_carries_the_same_words():
    shapes = [{}, {"shape": "hexagon"}, {"size": "mini"}, {"size": "50mm"}]
    said = {re.sub(r" \d+ / \d+", "", words_on_cards(SpotIt(symbols=3, **s))) for s in shapes}
    (words,) = said
    assert "Twemoji" in words


def test_no_card_ends_with_a_heading():
    headings = "Two up|Collector|Empty hands"
    for size in range(46, 90, 7):
        words = words_on_cards(SpotIt(symbols=3, size=f"{size}mm"))
        assert len(re.findall(headings, words)) == 3
        assert not re.search(rf"({headings}) \d+ / \d+", words)


def test_a_tiny_card_is_refused():
    with pytest.raises(DeckmakerError, match=r"25 mm circle is too small.*--size"):
        cards_of(Hamilternion(shape="circle", size="25mm"))


def test_rule_cards_follow_the_options(pairs_game):
    assert "decoy" in words_on_cards(SpotIt(symbols=7))
    assert "decoy" not in words_on_cards(SpotIt(symbols=6))
    assert "pile A and pile B" in words_on_cards(pairs_game)
    assert re.search("lay 7 cards.*lay 12 cards", words_on_cards(ProSet()))
    assert re.search("lay 5 cards.*lay 8 cards.*ruling", words_on_cards(ProSet(dots=4)))
    assert re.search("Plaxco.*Chesley.*3 × 7 = 21", words_on_cards(Hamilternion()))
    assert "3 + 7 = 10" in words_on_cards(Hamilternion(values="add"))


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(
    "game", [SpotIt(symbols=3, effort="draft"), ProSet(), Hamilternion()], ids=lambda g: g.name
)
def test_a_sheet_fills_its_page_inside_the_margins(game, paper):
    ink = pixels(pdf_of(sheet_of(game, paper)), per_mm=2).min(axis=2) < 230
    for axis, side in enumerate(PAPERS[paper]):
        inked = np.flatnonzero(ink.any(axis=axis)) / 2
        assert 10 < inked[0] < 22
        assert 10 < side - inked[-1] < 22
        assert np.diff(inked).max() < 16


@pytest.mark.parametrize("cards", [2, 3, 13])
def test_the_spot_it_sheet_names_the_true_matches(cards):
    game = SpotIt(symbols=4, cards=cards, effort="draft")
    page = sheet_of(game)
    shown = drawn_cards(page.graphics, game)[: min(3, cards)]
    dealt = [list(card.symbols) for card in game.deal().cards]
    assert all(card in dealt for card in shown)
    named = Counter(piece.name for piece in placements(page.graphics) if piece.name)
    in_text = named - Counter(name for card in drawn_cards(page.graphics, game) for name in card)
    assert set(in_text) == {n for other in shown[::2] for n in other if n in shown[1]}


def test_a_pairs_sheet_names_true_pairs_as_plain_text(pairs_game):
    (words,) = words_on(sheet_of(pairs_game))
    assert len(re.findall(r"\*q(\d)\* goes with \{a\1\}", words)) == 2


@pytest.mark.parametrize("dots", range(3, 8))
def test_the_proset_examples_are_what_they_claim(dots):
    game = ProSet(dots=dots)
    page = sheet_of(game)

    def vectors(graphics):
        return [sum(1 << DOTS.index(name) for name in card) for card in drawn_cards(graphics, game)]

    shown = vectors(page.graphics)
    assert len(shown) == 6 + (dots + 1) + 2 * dots
    assert reduce(xor, shown[:3]) == 0
    assert reduce(xor, shown[3:6]).bit_count() == 1
    assert all(a != b for cards in (shown[:3], shown[3:6]) for a, b in combinations(cards, 2))
    marked = [
        vector
        for item, _ in walk(page.graphics)
        if isinstance(item, Group)
        and item.graphics
        and getattr(item.graphics[0], "fill", 0) == HIGHLIGHT
        for vector in vectors(item.graphics)
    ]
    assert (len(marked), reduce(xor, marked[:4]), reduce(xor, marked[4:])) == (7, 0, 0)


@pytest.mark.parametrize(
    ("values", "sign", "group"),
    list(product(["multiply", "add"], ["negate", "invert"], ["quaternion", "dihedral"])),
)
def test_the_hamilternion_sheet_gives_every_variation_and_marks_its_own(values, sign, group):
    (words,) = words_on(sheet_of(Hamilternion(values=values, sign=sign, group=group)))
    own = {name.lower() for name in re.findall(r"(\w+) \(this deck\)", words)}
    assert own == {values, sign, group} & {"add", "invert", "dihedral"}
    for phrase in "Leader’s choice", "Show first", "Two piles", "Dead ends", "Plaxco", "1843":
        assert phrase in words
    assert re.search("Finding a product.*Variations.*Leader’s choice.*Dihedral", words)
    # Suits are pictures, which leaves the ranks of 3S·7D = 10H, 2H·AH = 7C and 3S·7D = 5H.
    assert re.search("3·7=10and7·3=3.*2·A=7.*3·7=5", words.replace(" ", ""))
