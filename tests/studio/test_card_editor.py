"""Cards are edited with real input, and judged by the files that are then downloaded."""

import json
import math
import zipfile
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

from deckmaker import SpotIt
from deckmaker.cards.layouts import layouts_from_records, layouts_to_records
from tests.reading import pixels
from tests.studio.pages import (
    button,
    devtools,
    press,
    put_items,
    record,
    settled,
    stop_previews,
    tab_to,
)

WORDS = [[word] for word in ("ant", "bee", "cat", "dog", "eel", "fox", "<b>&")]


class Printed(NamedTuple):
    x: float
    y: float
    size: float
    angle: float


def poses(svg):
    """By name, where a card's SVG puts the box of each symbol."""
    root, found = ElementTree.fromstring(svg), {}
    for use in root.iterfind(".//*[@data-symbol]"):
        a, b, c, d, e, f = map(float, use.get("transform")[7:-1].split())
        box = root.find(f".//*[@id='{use.get('{http://www.w3.org/1999/xlink}href')[1:]}']/*")
        w, h = float(box.get("width")), float(box.get("height"))
        centre = (a * w + c * h) / 2 + e, (b * w + d * h) / 2 + f
        size, angle = math.hypot(a, b) * max(w, h), math.degrees(math.atan2(b, a))
        found[use.get("data-symbol")] = Printed(*centre, size, angle)
    return found


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.path()


def svg_cards(page):
    settled(page)
    page.locator(".more-downloads").evaluate("details => details.open = true")
    with zipfile.ZipFile(downloaded(page, "SVG cards")) as bundle:
        return [bundle.read(name) for name in sorted(bundle.namelist()) if name.endswith(".svg")]


def edit(page, number):
    press(page, "Edit a card")
    settled(page)
    page.get_by_role("button", name=f"Card {number}").click()
    settled(page)


def on_screen(page, x, y):
    """The pixel at that point of the card, by the size at which an 85 mm card is shown."""
    box = page.locator(".card-stage > image").bounding_box()
    return box["x"] + box["width"] * (0.5 + x / 85), box["y"] + box["height"] * (0.5 + y / 85)


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()
    settled(page)


def largest(svg):
    return max(poses(svg).items(), key=lambda entry: entry[1].size)


def assert_moved(old, new, *, x=0, y=0, scale=1, turn=0):
    assert new[:3] == pytest.approx((old.x + x, old.y + y, old.size * scale), abs=0.3)
    assert (new.angle - old.angle - turn + 180) % 360 - 180 == pytest.approx(0, abs=1)


def test_a_mouse_moves_and_turns_a_symbol_and_the_rest_repack_around_it(page):
    before = svg_cards(page)
    stop_previews(page)
    name, old = largest(before[6])
    edit(page, 7)
    drag(page, on_screen(page, old.x, old.y), on_screen(page, 0, 0))
    expect(page.locator(".soundness")).to_contain_text("less than 2 mm apart")
    box, (x, y) = page.locator(".handle .reach").bounding_box(), on_screen(page, 0, 0)
    dx, dy = box["x"] + box["width"] / 2 - x, box["y"] + box["height"] / 2 - y
    drag(page, (x + dx, y + dy), (x - 0.6 * dy, y + 0.6 * dx))
    press(page, "Repack around the pins")
    settled(page)
    expect(page.locator(".soundness")).to_have_text("The gap and the margin hold.")
    press(page, "Done")

    after = svg_cards(page)
    assert after[:6] == before[:6]
    assert_moved(old, poses(after[6])[name], x=-old.x, y=-old.y, scale=0.6, turn=90)
    assert not set(poses(after[6]).values()) & set(poses(before[6]).values())
    edits = record(page)["edits"]
    for _ in range(3):
        press(page, "Undo")
    assert svg_cards(page) == before
    for _ in range(3):
        press(page, "Redo")
    assert record(page)["edits"] == edits


def test_undo_stays_among_the_edits_and_then_says_and_shows_what_it_undid(page):
    gap = page.get_by_label("Gap", exact=True)
    gap.fill("1mm")
    page.locator("details", has=gap).locator("summary").click()
    edit(page, 1)
    dialog = page.get_by_role("dialog")
    expect(button(dialog, "Undo")).to_be_disabled()
    press(page, "Smaller")
    press(page, "Next card")
    settled(page)
    for _ in range(2):
        page.keyboard.press("Control+z")
    expect(dialog.locator(".step-note")).to_have_text("Undid editing card 1.")
    expect(dialog.locator("h2")).to_have_text("Card 1")
    assert (record(page)["edits"], record(page)["options"]["gap"]) == ([], "1mm")

    press(page, "Done")
    press(page, "Undo")
    expect(page.locator(".step-note")).to_have_text("Undid changing Gap.")
    expect(gap).to_be_in_viewport()
    expect(gap).to_have_value("")
    put_items(page, WORDS)
    press(page, "Remove <b>&")
    press(page, "Undo")
    expect(page.locator(".step-note")).to_contain_text("Undid removing “<b>&”.")
    press(page, "Undo more")
    expect(page.locator(".step-note")).to_have_text("Undid adding 7 items.")


def test_fingers_drag_and_pinch(page):
    name, old = largest(svg_cards(page)[0])
    stop_previews(page)
    edit(page, 1)

    def touch(kind, *offsets):
        spots = (on_screen(page, old.x + x, old.y + y) for x, y in offsets)
        fingers = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(spots)]
        send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})

    with devtools(page) as send:
        touch("Start", (0, 0))
        touch("Move", (-9, 9))
        touch("Cancel")
        touch("Start", (0, 0))
        touch("Move", (-6, 0))
        touch("Start", (-6, 0), (14, 0))
        touch("Move", (4, -5), (4, 5))
        touch("End")
    press(page, "Done")
    assert_moved(old, poses(svg_cards(page)[0])[name], x=-6, scale=0.5, turn=90)


def test_keys_alone_edit_a_card_and_a_broken_margin_is_marked(page):
    name, old = next(iter(poses(svg_cards(page)[1]).items()))
    tab_to(page, "Edit a card")
    page.keyboard.press("Enter")
    settled(page)
    expect(page.get_by_role("button", name="Card 1")).to_be_focused()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator(".symbol").first).to_be_focused()
    for key in "Shift+ArrowRight", "ArrowUp", "r", "Shift+R", "l", "-", *"+" * 13:
        page.keyboard.press(key)
    settled(page)
    expect(page.locator(".soundness")).to_contain_text("less than 3 mm inside the edge")
    expect(page.locator(".card-stage .fault").first).to_be_visible()
    press(page, "All cards")
    expect(page.get_by_role("button", name="Card 2")).to_contain_text("Check it")
    page.keyboard.press("Escape")
    expect(page.locator(".warnings")).to_contain_text("Check the layout of card 2")
    assert_moved(old, poses(svg_cards(page)[1])[name], x=2.5, y=-0.5, scale=1.05**12, turn=15)
    expect(page.locator(".download-status")).to_contain_text("Check the layout of card 2")


def test_a_shuffled_card_waits_while_its_symbols_are_changed(page):
    put_items(page, WORDS)
    before = pixels(downloaded(page, "Download PDF"), per_mm=2)
    page.get_by_title("Edit card 1").click()
    press(page, "Shuffle")
    expect(page.locator(".soundness")).to_have_text("The gap and the margin hold.")
    press(page, "Done")
    shuffled = pixels(downloaded(page, "Download PDF"), per_mm=2)
    assert 40 < np.ptp(np.argwhere((shuffled != before).any(axis=2)), axis=0).max() / 2 < 85

    put_items(page, [[f"{word}s"] for (word,) in WORDS])
    expect(page.locator(".warnings")).to_contain_text("Packed card 1 afresh")
    edit(page, 1)
    expect(page.locator(".soundness")).to_contain_text("edit is not used")
    press(page, "Done")
    put_items(page, WORDS)
    page.reload()
    assert (pixels(downloaded(page, "Download PDF"), per_mm=2) == shuffled).all()


def test_layouts_come_back_from_edits_and_warn_from_any_page(client):
    options = {"symbols": 4, "effort": "draft"}
    game = SpotIt(**options)
    layouts = game.placer().layouts(game.deal().cards[9:10])
    edits = json.loads(json.dumps(layouts_to_records(layouts)))
    assert layouts_from_records(edits) == layouts
    edits[0]["places"][0]["x"] = 42
    project = {"game": "spotit", "options": options, "edits": edits}
    answer = client.post("/api/preview", json={"project": project}).json
    assert 10 not in answer["numbers"]
    assert answer["warnings"][0].startswith("Check the layout of card 10:")
    checked = client.post("/api/spotit/check", json={"project": project}).json
    assert not checked["ok"]
    assert checked["findings"][0].startswith("Fails the check. On card 10, ")
    assert checked["findings"][0] in json.dumps(answer, ensure_ascii=False)
    refusal = client.post("/api/editor/layout", json={"project": project, "number": 14})
    assert refusal.json["error"] == "The deck has no card 14."
