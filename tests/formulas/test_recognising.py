"""Which cells are typeset when nobody says."""

from pathlib import Path

import pytest

from deckmaker import Flashcards, Project
from deckmaker.items.item import Formula
from deckmaker.project.record import RecordReader
from tests.reading import deck_json

LISTS = {
    "3/4; 7 x 8; half; 12": "3/4; 7 x 8",
    "half|1/2; a third|1/3; a sixteenth|1/16": "1/2; 1/3; 1/16",
    "9-4|5; 8-6|2": "9-4; 8-6",
    "0.5; 25%; 3/4": "3/4",
    "3/4; 1/2; 2024-01-05": "3/4; 1/2",
    "cat; dog; fox; [clock 3:00]; $x^2$; 24/7": "[clock 3:00]; $x^2$",
    r"cat; dog; area \(\pi r^2\); \[x\]; owl": r"area \(\pi r^2\); \[x\]",
    "open 24/7; 9-5 job; $5; $3-$4; and/or": "",
    "Christmas|25/12; Halloween|31/10; New Year|1/1": "",
    "Great War|1914-1918; Second World War|1939–45": "",
    "a-e; i_e; o-e; -s": "",
    "Ke$ha and A$AP; $$$$$; [pie chart]; ^_^": "",
}


def typeset(game):
    forms = (form for item in game.sources().items for form in item.forms)
    return {form.name for form in forms if isinstance(form.content, Formula)}


@pytest.mark.parametrize(("listing", "expected"), LISTS.items())
def test_a_list_and_a_typed_table_follow_one_rule(tmp_path, listing, expected):
    rows = [[*row.split("|"), "⭐"][:2] for row in listing.split("; ")]
    path = tmp_path / "list.tsv"
    path.write_text("\n".join(map("\t".join, rows)), encoding="utf-8")
    items = [{"forms": [{"kind": "text", "name": cell} for cell in row]} for row in rows]
    table = RecordReader({"game": "flashcards", "piles": True, "items": items}, find=None)
    wanted = set(expected.split("; ")) - {""}
    assert typeset(Flashcards(pairs=path, header="no")) == wanted
    assert typeset(table.project().game) == wanted


@pytest.mark.parametrize(
    ("flag", "expected"),
    [("", {"[pie 1/2]"}), ("--maths", {"[pie 1/2]", "24/7"}), ("--no-maths", set())],
)
def test_either_flag_decides_and_is_saved(run, flag, expected):
    Path("list.txt").write_text("cat = dog\nhen = egg\nopen = 24/7\nhalf = [pie 1/2]")
    run(f"flashcards --pairs list.txt {flag} -o deck.json --save deck.deck")
    assert typeset(Project.load("deck.deck").game) == expected
    run("build deck.json -o again.json")
    forms = [form for item in deck_json("again.json")["items"] for form in item["forms"]]
    assert {form["name"] for form in forms if form["kind"] == "maths"} == expected


def test_custom_cards_go_by_column_and_a_given_deck_keeps_its_look(run):
    slots = (f'<rect id="{c}" x="5" y="{y}" width="30" height="30"/>' for c, y in ("a5", "b9"))
    root = '<svg xmlns="http://www.w3.org/2000/svg" width="63mm" height="88mm" viewBox="0 0 63 88">'
    Path("own.svg").write_text(f"{root}{''.join(slots)}</svg>")
    Path("own.csv").write_text("a,b\n3/4,cat\n1/2,dog\n2/3,24/7")
    run("cards own.csv --template own.svg -o new.json")
    run("cards own.csv --template own.svg --no-maths -o old.json")
    old = Path("old.json")
    old.write_text(old.read_text().replace('"maths": false', '"ink": "colour"'))
    for name, expected in ("new", ["3/4", "1/2", "2/3"]), ("old", None):
        run(f"build {name}.json -o {name}-again.json")
        assert deck_json(f"{name}-again.json").get("formulas") == expected
