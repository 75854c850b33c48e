"""ProSet's colours and Hamilternion's photos, in the studio."""

import pytest
from playwright.sync_api import expect

from tests.photos import sample
from tests.studio.pages import button, drop, hold, press, settled
from tests.studio.records import ask, record


@pytest.mark.parametrize(
    ("colours", "names"),
    [
        ("teal,gold,navy", ["teal", "gold", "navy"]),
        ("teal,gold,#123", ["triangle", "plus", "star"]),
    ],
)
def test_dots_are_called_what_the_player_sees(client, colours, names):
    project = record("proset", dots=3, colours=colours)
    assert ask(client, "deck", project)["cards"][6]["symbols"] == names
    assert [
        dot["name"] for dot in ask(client, "proset/parity", project, numbers=[1])["dots"]
    ] == names


def test_a_photo_is_added_moved_by_its_name_and_removed(page, tmp_path):
    sample("astronaut").save(tmp_path / "gran.jpg")
    press(page, "Hamilternion")
    release = hold(page, "/api/pictures")
    drop(page, tmp_path / "gran.jpg")
    button(page, "ProSet").click()
    release()
    expect(page.locator(".notices")).to_contain_text("add them again")
    press(page, "Hamilternion")
    drop(page, tmp_path / "gran.jpg")
    preview = page.locator(".preview")
    expect(preview).to_contain_text("JC is gran.jpg")
    page.get_by_label("Name of picture 1").fill("QH")
    page.keyboard.press("Enter")
    expect(preview).to_contain_text("QH is QH.jpg")
    press(page, "Remove QH")
    settled(page)
    expect(preview).not_to_contain_text("Court cards")
    press(page, "Undo")
    expect(page.get_by_label("Name of picture 1")).to_have_value("QH")
