"""An Anki export gives the cards that Anki shows."""

import pytest
from PIL import Image

from deckmaker import SpotIt
from deckmaker.items.sources import read_items
from deckmaker.lists.options import ListOptions
from deckmaker.lists.reading import read_list
from deckmaker.messages import DeckmakerError


@pytest.fixture
def export(tmp_path):
    def export(notes):
        (path := tmp_path / "export.txt").write_text(f"#separator:tab\n#html:true\n{notes}")
        return path

    return export


@pytest.mark.parametrize(
    ("note", "cards"),
    [
        ("10<sup><b>-3</b></sup>\tH<SUB>2</SUB>O", [("10⁻³", "H₂O")]),
        ("1<sup>st</sup>\t&lt;sup&gt;", [("1st", "<sup>")]),
        ("sun\tsun<hr id=answer>sol", [("sun", "sol")]),
        ('sun\t"sun<hr id=""answer"">sol"', [("sun", "sol")]),
        ("[$]x^2[/$]\t<anki-mathjax>a&lt;b</anki-mathjax>", [(r"\(x^2\)", r"\(a<b\)")]),
        ("{{c1::Paris}} is big\tFrance", [("[…] is big", "Paris (France)")]),
        ("{{c1::Rome::city}}, {{c2::Italy}}", [("[city], Italy", "Rome"), ("Rome, […]", "Italy")]),
        ("{{c1::up}} and {{c1::down}}", [("[…] and […]", "up, down")]),
        ("<img src=a%20b.png> [sound:a.mp3]\tcat <img src=c.png>", [("a b.png", "cat")]),
    ],
)
def test_fields_read_as_shown(export, note, cards):
    assert [row.cells for row in read_list(export(note), 2, ListOptions()).rows] == cards


def test_a_picture_comes_from_the_lists_folder(export, tmp_path):
    Image.new("RGB", (9, 9), "red").save(tmp_path / "red.png")
    (item,) = read_items(SpotIt(pairs=export('"<img alt=""a"" src=""red.png"">"\trot'))).items
    assert (item.forms[0].content.path, item.forms[1].name) == (tmp_path / "red.png", "rot")


@pytest.mark.parametrize(
    "field", ["<img src=../a.png>", "<img src=..%2Fa.png>", "<img src=C:a.png>", "/a.png"]
)
def test_a_picture_elsewhere_is_refused(export, field):
    with pytest.raises(DeckmakerError, match=r"line 3 .* own folder"):
        read_list(export(f"{field}\tcat"), 2, ListOptions())
