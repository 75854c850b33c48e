import csv
import re
from itertools import product
from pathlib import Path

import numpy as np
import pypdf
import pypdfium2
import pytest

from deckmaker import PlayingCard, Product
from tests.reading import page_sizes, texts

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
NAMES = [rank + suit for suit in "CHSD" for rank in RANKS]
I, J, TURN, FLIP = (  # noqa: E741
    np.array(matrix)
    for matrix in ([[1j, 0], [0, -1j]], [[0, 1], [-1, 0]], [[0, -1], [1, 0]], [[1, 0], [0, -1]])
)
MATRICES = {
    "quaternion": dict(zip("CHSD", [np.eye(2), I, J, I @ J], strict=True)),
    "dihedral": dict(zip("CHSD", [np.eye(2), TURN, FLIP, TURN @ FLIP], strict=True)),
}


def by_matrices(left, right, values="multiply", sign="negate", group="quaternion"):
    units = MATRICES[group]
    matrix = units[left[-1]] @ units[right[-1]]
    suit, s = next((u, s) for u in units for s in (1, -1) if (matrix == s * units[u]).all())
    a, b = (RANKS.index(card[:-1]) + 1 for card in (left, right))
    value = (a * b if values == "multiply" else a + b) % 13
    if s < 0 and value:
        value = 13 - value if sign == "negate" else pow(value, -1, 13)
    return RANKS[value - 1] + suit


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("3S 7D", "8H"),
        ("7d 3s", "5H"),
        ("7D 8H", "4S"),
        ("KC 9c", "KC"),
        ("3♠ 7♦️", "8H"),
        ("3S 7D --values add", "10H"),
        ("7D 3S --values add", "3H"),
        ("2H AH --sign invert", "7C"),
        ("3S 7D --group dihedral", "5H"),
    ],
)
def test_worked_products(run, line, answer):
    assert run(f"product {line}") == f"{answer}\n"


def test_a_bad_card_is_named(refused):
    assert "'1S' is not a card" in refused("product 1S 7D")


def test_1840_ordered_pairs_commute():
    times = Product()
    assert sum(times(x, y) == times(y, x) for x, y in product(NAMES, repeat=2)) == 1840


def test_values_are_residues():
    assert [PlayingCard.parse(name).value for name in ("AC", "JC", "QC", "KC")] == [1, 11, 12, 0]


@pytest.mark.parametrize(
    ("values", "sign", "group"), list(product(["multiply", "add"], ["negate", "invert"], MATRICES))
)
def test_csv_table_agrees_with_matrix_multiplication(run, values, sign, group):
    run(f"cayley -o table.csv --values {values} --sign {sign} --group {group}")
    header, *rows = csv.reader(Path("table.csv").read_text("utf-8").splitlines())
    assert header[1:] == NAMES
    assert rows == [[x, *(by_matrices(x, y, values, sign, group) for y in NAMES)] for x in NAMES]


def test_printed_table_holds_every_rank_in_legible_type(run):
    run("cayley")
    page = pypdf.PdfReader("out/cayley.pdf").pages[0]
    with pypdfium2.PdfDocument("out/cayley.pdf") as document:
        words = document[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT])
        sizes = [each.get_font_size() * abs(each.get_matrix().a) for each in words]
    ranks = re.findall(r"\((10|[2-9AJQK])\) Tj", page.get_contents().get_data().decode("latin-1"))
    rows = [[x, *(by_matrices(x, y) for y in NAMES), x] for x in NAMES]
    assert " ".join(card[:-1] for row in rows for card in row) in " ".join(ranks)
    assert 5.99 <= min(sizes) < 12
    assert page_sizes("out/cayley.pdf") == [(297, 210), (210, 297)]


def test_large_table_takes_four_pages_and_the_key_follows_the_variation(run):
    run("cayley --large --values add --paper letter")
    pages = texts("out/cayley.pdf")
    assert [f"Part {n} of 4" in pages[n - 1] for n in range(1, 5)] == [True] * 4
    assert "3 + 7 = 10" in pages[4]


def test_small_paper_gets_a_warning(run):
    assert "--large" in run("cayley --paper a5")


def test_the_cayley_sheet_takes_a_title_as_typed(run):
    run("cayley --title 'Class {4}'")
    assert "Class {4}" in texts("out/cayley.pdf")[0]
