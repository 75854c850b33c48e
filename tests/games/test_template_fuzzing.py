"""Whatever a template's sizes, slots and paint say, it prints or is refused with a message."""

from xml.sax.saxutils import quoteattr

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from deckmaker import Cards, DeckmakerError, build
from tests.reading import page_sizes

ODD = ["", "0", "-5", "1e9", "1e-9", "nan", "inf", "50%", "2em", "auto", "1,2"]
LABELS = ["Name left top 9pt", "Name 0pt", "Name 9999pt", "Name left right", "Name.fill", "{Name}"]
TRANSFORMS = ["rotate(30)", "scale(0)", "scale(-1 1)", "skewX(90)", "matrix(1 2)", "translate(1e9)"]
PAINTS = ["none", "url(#gone)", "currentColor", "#12", "rgb(300,0,0)", "var(--ink)"]
SOUND = {
    "root": {"width": "60mm", "height": "80mm", "viewBox": "0 0 60 80"},
    "group": {},
    "slot": {"id": "Name", "x": "5", "y": "20", "width": "50", "height": "40"},
    "text": {"x": "5", "y": "10", "font-size": "6"},
}
VALUES = dict.fromkeys(["x", "y", "width", "height", "rx", "font-size", "opacity"], ODD) | {
    "viewBox": ["", "0 0 0 0", "0 0 60", "0 0 -60 80", "a b c d", "5 5 1e9 1"],
    "id": LABELS,
    "transform": TRANSFORMS,
    "fill": PAINTS,
}
DAMAGE = st.tuples(
    st.sampled_from(list(SOUND)),
    st.sampled_from([(name, value) for name, values in VALUES.items() for value in values]),
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    (folder := tmp_path_factory.mktemp("templates")).joinpath("sheet.csv").write_text("Name\nAda\n")
    return folder


@settings(max_examples=120)
@example([])
@given(st.lists(DAMAGE, min_size=1, max_size=3))
def test_a_damaged_template_prints_or_is_refused(folder, damage):
    said = {}
    for element, sound in SOUND.items():
        attributes = sound | dict(change for where, change in damage if where == element)
        said[element] = " ".join(f"{name}={quoteattr(v)}" for name, v in attributes.items())
    (template := folder / "front.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" {root}><g {group}><rect {slot}/>'
        "<text {text}>Dear {{Name}}</text></g></svg>".format(**said)
    )
    try:
        report = build(Cards(data=folder / "sheet.csv", template=template), folder)
    except DeckmakerError as error:
        assert damage, error
    else:
        assert len(page_sizes(report.files[0])) == 1
