"""Longer words must not push text off a page, or onto other text. Nothing is rendered."""

import shlex
from itertools import cycle, islice
from typing import NamedTuple

import pytest

from deckmaker.drawing.geometry import IDENTITY, rectangle
from deckmaker.drawing.glyphs import CAP_HEIGHT, SHARE_BEFORE_ANCHOR
from deckmaker.drawing.graphics import Group, Page, Placed, Sketch, Text
from deckmaker.typeset.boxes import label
from deckmaker.typeset.lettering import lettered_width
from deckmaker.wording import languages

UNPRINTABLE = 3
TOLERANCE = 0.1

SMALL = "--symbols 3 --effort draft"
PAIRS = f"--pairs pairs.csv {SMALL}"
VARIED = "--values add --sign invert --group dihedral"
LISTED = "--emoji 🍎🐸🚗🦋🐢🌈🎈🐙🍓"
COMMANDS = [
    f"spotit {SMALL} --only 1 --rules --box --index --legend --copies 2 --backs",
    "proset --dots 3 --rules --layout separate",
    f"hamilternion {VARIED} --only 1 --rules --layout fold",
    f"dominoes {LISTED} --rules",
    f"flashcards {LISTED} --rules",
    "bingo --rules",
    f"rules spotit {SMALL}",
    f"rules spotit {PAIRS}",
    "rules proset",
    "rules hamilternion",
    *(f"rules {game} {LISTED}" for game in ("memory", "dominoes", "flashcards")),
    "rules bingo",
    f"rules jigsaw {LISTED}",
    f"handout spotit {SMALL}",
    f"handout spotit {PAIRS}",
    f"handout spotit {SMALL} --level advanced",
    "handout proset --versions 2",
    "handout proset --level advanced",
    "handout hamilternion",
    "handout hamilternion --level advanced",
    "handout vocabulary --icons food",
    "handout vocabulary --pairs pairs.csv --level advanced",
    f"lesson {LISTED} --pupils 4",
    "cayley --large",
    "calibrate",
    "icons shapes",
]


class Line(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    text: str


def lines(graphics, matrix=IDENTITY):
    """From baseline to the top of the capitals. Slanting text is left out."""
    for graphic in graphics:
        if isinstance(graphic, Group):
            yield from lines(graphic.graphics, matrix @ graphic.matrix)
        elif isinstance(graphic, Placed) and isinstance(graphic.art, Sketch):
            yield from lines(graphic.art.graphics, matrix @ graphic.matrix)
        elif isinstance(graphic, Text) and abs(matrix.a * matrix.b) < 1e-9 and graphic.text.strip():
            width = lettered_width(graphic.text, graphic.size, graphic.style)
            left = graphic.x - SHARE_BEFORE_ANCHOR[graphic.anchor] * width
            height = CAP_HEIGHT * graphic.size
            box = rectangle(left, graphic.y - height, width, height)
            yield Line(*box.transformed(matrix).bounds, graphic.text)


def faults(page):
    # A face that bleeds is drawn twice in the same place.
    found = sorted(set(lines(page.graphics)), key=lambda line: line.top)
    for index, line in enumerate(found):
        if (
            min(line.left, line.top, page.width - line.right, page.height - line.bottom)
            < UNPRINTABLE
        ):
            yield f"{line.text!r} is cut off"
        for other in found[index + 1 :]:
            if other.top > line.bottom - TOLERANCE:
                break
            if min(line.right, other.right) - max(line.left, other.left) > TOLERANCE:
                yield f"{line.text!r} is on {other.text!r}"


@pytest.fixture
def pages_of(run, tmp_path, monkeypatch):
    """The pages that a command would have put into its PDFs."""
    (tmp_path / "pairs.csv").write_text("\n".join(f"{n} + {n},{2 * n}" for n in range(1, 8)))
    pages = []

    def keep(more, *_, **__):
        pages.extend(more)
        return b""

    for module in "writers.pdf", "pipeline.documents":
        monkeypatch.setattr(f"deckmaker.{module}.to_pdf", keep)

    def lay_out(command):
        pages.clear()
        run(command)
        assert pages
        return pages

    return lay_out


@pytest.mark.parametrize(("turn", "code"), list(enumerate(languages())))
def test_no_text_is_cut_off_or_overlaps(pages_of, turn, code):
    """Each command meets every language, and each paper in half of them."""
    found = [
        f"{command} on {paper}: {fault}"
        for command, paper in zip(
            COMMANDS, islice(cycle(["a4", "letter"]), turn, None), strict=False
        )
        for page in pages_of(f"{command} --language {code} --paper {paper}")
        for fault in faults(page)
    ]
    assert not found, "\n".join(dict.fromkeys(found))


@pytest.mark.parametrize("command", ["rules proset", "handout proset --versions 2"])
def test_the_longest_title_is_printed_as_typed_and_fits(pages_of, command):
    title = "*Class* {4B} " + "W" * 67
    first, *others = pages_of(f"{command} --title {shlex.quote(title)}")
    assert title in " ".join(line.text for line in lines(first.graphics))
    assert [fault for page in (first, *others) for fault in faults(page)] == []


def test_faults_are_noticed():
    word = label("Wort", 5)
    page = Page(100, 100, (word.at(20, 20), word.at(28, 21), word.at(90, 50), word.at(20, 70)))
    assert list(faults(page)) == ["'Wort' is on 'Wort'", "'Wort' is cut off"]


@pytest.mark.parametrize("setting", ["--paper a4", "--paper letter --language de"])
def test_hamilternions_first_worksheet_fills_three_pages(pages_of, setting):
    pages = pages_of(f"handout hamilternion {setting}")
    assert len(pages) == 3 + 4
    for page in pages[:3]:
        above_footer = [x.bottom for x in lines(page.graphics) if x.bottom < page.height - 18]
        assert max(above_footer) > 0.7 * page.height
