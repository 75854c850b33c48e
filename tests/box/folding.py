"""Cuts out, glues and folds a box in three dimensions, going only by its rendered sheets."""

from dataclasses import dataclass, field

import numpy as np
import pypdfium2
from scipy import ndimage

from deckmaker.drawing.graphics import BLACK, Page, Shape
from deckmaker.writers.pdf import to_pdf
from tests.reading import MM, pixels

PER_MM = 5
_LINE = 0.4
_RIGHT, _DOWN = np.array([1, 0]), np.array([0, 1])
_WAYS = (_RIGHT, _DOWN, -_RIGHT, -_DOWN)
# A quarter turn about a hinge along x, away from the print. With y down, z points into the paper.
_FOLD = np.array([[1, 0, 0, 0], [0, 0, -1, 0], [0, 1, 0, 0], [0, 0, 0, 1]])
_ABOUT_TURN = np.diag([-1, -1, 1, 1])


@dataclass(eq=False)
class Facet:
    """An area of card with no line across it."""

    low: np.ndarray
    high: np.ndarray
    joins: list = field(default_factory=list)
    """For each fold or seam: the way to it, the facet beyond, and that facet's way back."""
    letters: list = field(default_factory=list)
    """Each letter or digit on it, with its position and the way that its top points."""
    pose: np.ndarray | None = None

    @property
    def text(self):
        return "".join(letter for letter, _, _ in self.letters)

    def edge(self, way):
        """A frame at the middle of an edge, whose y axis points out of the facet."""
        x, y = (self.low + self.high) / 2 + way * (self.high - self.low) / 2
        return np.array(
            [[way[1], way[0], 0, x], [-way[0], way[1], 0, y], [0, 0, 1, 0], [0, 0, 0, 1]]
        )

    def place(self, point):
        return (self.pose @ [*point, 0, 1])[:3]

    def direction(self, way):
        return np.round(self.pose[:3, :2] @ way)

    @property
    def extent(self):
        return np.sort([self.place(self.low), self.place(self.high)], axis=0)


def printed(pages):
    return to_pdf([Page(*page.size, page.art) for page in pages], "")


def cut_out(pages):
    pdf, facets = printed(pages), []
    for number, page in enumerate(pages):
        labels, _ = ndimage.label(_unmarked(page, page.cuts + page.folds))
        found = {
            label: Facet(
                np.array([x.start, y.start]) / PER_MM - _LINE / 2,
                np.array([x.stop, y.stop]) / PER_MM + _LINE / 2,
            )
            for label, (y, x) in enumerate(ndimage.find_objects(labels), 1)
            if x.start and min(x.stop - x.start, y.stop - y.start) > PER_MM
        }
        creased = ~_unmarked(page, page.folds)
        for facet in found.values():
            for way in _WAYS:
                middle = facet.edge(way)[:2, 3]
                beyond = found.get(_under(labels, middle + way))
                if beyond and beyond is not facet and _under(creased, middle):
                    facet.joins.append((way, beyond, -way))
        for letter in _letters(pdf, number):
            if facet := found.get(_under(labels, letter[1])):
                facet.letters.append(letter)
        facets += found.values()
    return facets


def seams(facets):
    """By letter: the facet that bears the tab and its way to it, and the same for its mate."""
    found = {}
    for tab in (facet for facet in facets if facet.text.startswith("glue")):
        [(_, bearer, way)] = tab.joins
        [(other, position)] = [
            (facet, position)
            for facet in facets
            for letter, position, _ in facet.letters
            if letter == tab.text[-1] and facet is not tab
        ]
        nearest = min(_WAYS, key=lambda w: np.linalg.norm(other.edge(w)[:2, 3] - position))
        found[tab.text[-1]] = bearer, way, other, nearest
    return found


def fold(facets, glued, first):
    """Give each facet its pose, with every fold and every glued seam at a right angle."""
    for bearer, way, other, other_way in glued:
        bearer.joins.append((way, other, other_way))
        other.joins.append((other_way, bearer, way))
    first.pose, waiting = np.eye(4), [first]
    for facet in waiting:
        for way, beyond, way_back in facet.joins:
            if beyond.pose is None:
                hinge = facet.pose @ facet.edge(way) @ _FOLD @ _ABOUT_TURN
                beyond.pose = hinge @ np.linalg.inv(beyond.edge(way_back))
                waiting.append(beyond)
    assert len(waiting) == len(facets), "a piece is left over"


def _unmarked(page, path):
    lines = Page(*page.size, (Shape(path, None, BLACK, _LINE, rounded=True),))
    return pixels(to_pdf([lines], ""), per_mm=PER_MM)[..., 0] > 140


def _under(image, point):
    return image[int(point[1] * PER_MM), int(point[0] * PER_MM)]


def _letters(pdf, number):
    with pypdfium2.PdfDocument(pdf) as document:
        page = document[number]
        text = page.get_textpage()
        for index in range(text.count_chars()):
            letter = chr(pypdfium2.raw.FPDFText_GetUnicode(text, index))
            if letter.isalnum():
                left, bottom, right, top = text.get_charbox(index)
                middle = np.array([left + right, 2 * page.get_height() - top - bottom]) / 2 / MM
                angle = pypdfium2.raw.FPDFText_GetCharAngle(text, index)
                yield letter, middle, np.round([np.sin(angle), -np.cos(angle)])
