"""ProSet in the user's colours, read back from pixels."""

import numpy as np
import pytest
from PIL import ImageColor

from deckmaker import ProSet, build
from tests.reading import deck_json, pixels

OWN = {"teal": (0, 128, 128), "gold": (255, 215, 0), "#7a1fa2": (122, 31, 162)}
USUAL = [ImageColor.getrgb(code) for code in ("#d55e00", "#e69f00", "#f0e442")]
OPTIONS = f"--dots 3 --colours '{','.join(OWN)}'"


def shown(pdf, colours, page=0):
    image = pixels(pdf, page, per_mm=4)
    return [bool(np.all(image == colour, axis=2).sum() > 20) for colour in colours]


def test_each_dot_has_its_colour_and_the_json_reprints_it(run):
    build(ProSet(dots=3, colours=list(OWN)), "deck.json")
    assert deck_json("deck.json")["cards"][4]["symbols"] == ["red", "yellow"]
    run("build deck.json --only 5 -o five.pdf")
    assert shown("five.pdf", OWN.values()) == [True, False, True]
    run("build deck.json --only 5 --ink outline -o outline.pdf")
    assert not any(shown("outline.pdf", OWN.values()))


@pytest.mark.parametrize("command", ["proset --rules", "rules proset", "handout proset"])
def test_rules_and_worksheets_show_the_decks_colours(run, command):
    run(f"{command} {OPTIONS} -o out.pdf")
    assert shown("out.pdf", [*OWN.values(), *USUAL]) == [True] * 3 + [False] * 3


@pytest.mark.parametrize(("colour", "is_dark"), [("navy", True), ("ivory", False)])
def test_a_mark_stands_out_from_its_dot(colour, is_dark):
    _, mark = ProSet(dots=3, colours=[colour, "red", "green"]).dot(0).graphics[0].graphics
    assert (min(ImageColor.getrgb(mark.fill)) > 200) == is_dark


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--colours red,green,blue", "Give 6, with commas between them, or use --dots 3."),
        ("--dots 3 --colours red,gren,blue", "'gren' is not a colour"),
        (f"{OPTIONS} --ink grey", "--ink grey has no colours"),
    ],
)
def test_colours_that_cannot_be_printed_are_refused(run, options, said):
    assert said in run(f"proset {options}", code=2)


def test_only_colours_that_look_alike_are_warned_of(run):
    said = run("proset --dots 3 --colours navy,darkblue,gold")
    assert "navy and darkblue are hard to tell apart" in said
    assert said.count("hard to tell apart") == 1
