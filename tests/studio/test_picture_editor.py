"""Editing a picture in a real browser, judged by the PDF that is downloaded afterwards."""

import base64
import io
from itertools import combinations

import numpy as np
import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from tests.reading import near, pixels
from tests.studio.conftest import new_tab_in
from tests.studio.pages import PROBE, devtools, press, put, put_items, settled, stop_previews

RED, GREEN, BLUE, PINK, GROUND = (250, 0, 0), (0, 250, 0), (0, 0, 250), (250, 0, 250), (90, 90, 0)
SIZE = 600, 400


def places(image, colour):
    """The across and down of each pixel of that colour."""
    return np.argwhere(near(image, colour, 25))[:, ::-1]


def areas(image, *colours):
    return np.array([len(places(image, colour)) for colour in colours])


def decoded(address):
    return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))


class Editor:
    """The dialog, open on the one picture of a small memory game."""

    def __init__(self, page, path):
        self.page, self.dialog = page, page.get_by_role("dialog", name="Edit a picture")
        self.stage = self.dialog.get_by_role("application")
        settled(page)
        stop_previews(page)
        put(page, game="memory", options={}, printing={"paper": "a4"})
        put_items(page, [["one"], ["two"]])
        page.locator("input[type=file][multiple]").first.set_input_files(path)
        self.open()

    def open(self):
        settled(self.page)
        self.page.get_by_role("button", name="Edit the picture").click()
        self.drawn()

    def press(self, name):
        self.dialog.get_by_role("button", name=name, exact=True).click()
        self.drawn()

    def drawn(self):
        settled(self.page)
        self.stage.locator("svg").wait_for()

    def proof(self):
        self.drawn()
        return decoded(self.dialog.get_by_alt_text("As it prints").get_attribute("src"))

    def on_screen(self, x, y):
        """Where a pixel of the picture is shown, if the picture has not been turned."""
        box = self.stage.locator("image.dimmed").bounding_box()
        return box["x"] + x / SIZE[0] * box["width"], box["y"] + y / SIZE[1] * box["height"]

    def drag(self, start, end):
        start, end = self.on_screen(*start), self.on_screen(*end)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=2)
        self.page.mouse.up()
        self.drawn()

    def touch(self, *moments):
        """Each moment has a place for every finger."""
        moments = [[self.on_screen(*place) for place in moment] for moment in moments]
        with devtools(self.page) as send:
            for number, moment in enumerate([*moments, []]):
                kind = "touchStart" if number == 0 else "touchMove" if moment else "touchEnd"
                fingers = [{"id": n, "x": x, "y": y} for n, (x, y) in enumerate(moment)]
                send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        self.drawn()

    def printed(self):
        with self.page.expect_download() as download:
            press(self.page, "Download PDF")
        return pixels(download.value.path(), per_mm=4)


def test_a_picture_prints_as_it_was_panned_zoomed_and_turned(page, tmp_path):
    quarters = Image.fromarray(np.array([[RED, GREEN], [BLUE, PINK]], np.uint8))
    quarters.resize(SIZE, Image.Resampling.NEAREST).save(path := tmp_path / "quarters.png")
    editor = Editor(page, path)
    editor.press("Square")
    editor.drag((200, 200), (450, 200))  # The frame stops at the edge, and spans 0 to 400.
    page.mouse.move(*editor.on_screen(200, 200))
    page.mouse.wheel(0, -400)  # 100 to 300
    expect(editor.dialog.get_by_label("Zoom")).to_have_attribute("aria-valuetext", "2.0 times")
    editor.drag((250, 200), (200, 200))  # 150 to 350
    page.keyboard.press("Shift+ArrowDown")
    red, blue = areas(editor.proof(), RED, BLUE)
    assert red > 1.2 * blue
    page.keyboard.press("Control+z")
    editor.press("Turn right")
    editor.press("Undo")
    editor.press("Redo")
    proof = editor.proof()
    page.keyboard.press("Escape")

    editor.open()
    editor.press("Reset")
    press(page, "Cancel")
    for image in proof, editor.printed():
        shown = areas(image, RED, GREEN, BLUE, PINK)
        assert shown / shown.sum() == pytest.approx([3 / 8, 1 / 8, 3 / 8, 1 / 8], abs=0.015)
        red, green, blue = (places(image, colour).mean(axis=0) for colour in (RED, GREEN, BLUE))
        assert red[0] > blue[0]
        assert red[1] < green[1]

    press(page, "Undo")
    editor.open()
    assert editor.proof().size == SIZE


def test_a_cut_out_prints_as_it_was_outlined_and_brushed(page, tmp_path):
    grain = np.random.default_rng(0).integers(0, 12, (*SIZE[::-1], 3))
    picture = Image.fromarray((GROUND + grain).astype(np.uint8))
    discs = {RED: (150, 200, 70), BLUE: (300, 200, 20), GREEN: (480, 120, 40), PINK: (480, 300, 40)}
    for colour, (x, y, radius) in discs.items():
        ImageDraw.Draw(picture).circle((x, y), radius, colour)
    picture.save(path := tmp_path / "discs.png")
    editor = Editor(page, path)
    editor.press("Cut out")
    editor.touch([(50, 100)], [(350, 100)], [(350, 300)], [(50, 300)])
    assert (areas(editor.proof(), RED, BLUE, GREEN, PINK) > 0).tolist() == [
        True,
        True,
        False,
        False,
    ]

    editor.dialog.get_by_label("Brush").fill("80")
    editor.stage.press("Space")  # The pen starts in the middle, with the brush that removes.
    editor.stage.press("ArrowRight")
    editor.stage.press("Space")
    editor.press("Keep")
    editor.touch([(480, 300), (380, 300)], [(485, 300), (375, 300)])  # A pinch draws nothing.
    expect(editor.dialog.get_by_label("Zoom")).to_have_attribute("aria-valuetext", "1.1 times")
    editor.touch([(480, 120)])  # Beyond the outline, just what the brush covers is kept.
    brush_radius = 40 / (editor.on_screen(1, 0)[0] - editor.on_screen(0, 0)[0])
    press(page, "Done")

    red, green, blue, pink, ground = areas(editor.printed(), RED, GREEN, BLUE, PINK, GROUND)
    assert green / red == pytest.approx((brush_radius / 70) ** 2, rel=0.1)
    assert blue == pink == 0
    assert ground < 0.01 * red


@pytest.mark.parametrize(("width", "height"), [(360, 640), (740, 360)])
def test_on_a_phone_fingers_pinch_and_brush_and_no_controls_overlap(
    browser, launch_address, tmp_path, width, height
):
    picture = Image.new("RGB", SIZE, GROUND)
    for colour, x in (RED, 230), (BLUE, 370):
        ImageDraw.Draw(picture).circle((x, 200), 40, colour)
    picture.save(path := tmp_path / "discs.png")
    screen = {"width": width, "height": height}
    with browser.new_context(viewport=screen, is_mobile=True, has_touch=True) as phone:
        phone.add_init_script(path=PROBE)
        (page := new_tab_in(phone)).goto(launch_address)
        page.evaluate("probe.started()")
        editor = Editor(page, path)
        editor.press("Cut out")
        editor.touch([(150, 100)], [(450, 100)], [(450, 300)], [(150, 300)])
        editor.touch([(250, 200), (350, 200)], [(200, 200), (400, 200)])
        expect(editor.dialog.get_by_label("Zoom")).to_have_attribute("aria-valuetext", "2.0 times")
        assert page.evaluate("visualViewport.scale") == 1
        assert areas(editor.proof(), RED, BLUE).all()
        editor.dialog.get_by_label("Brush").fill("80")
        editor.touch([(370, 150)], [(370, 200)], [(370, 250)])
        assert (areas(editor.proof(), RED, BLUE) > 0).tolist() == [True, False]

        parts = "button, input, figure, .surface"
        for group in f"aside :is({parts})", "> *":
            boxes = [
                (box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"])
                for each in editor.dialog.locator(group).all()
                if (box := each.bounding_box())
            ]
            assert all(box[0] >= 0 and box[2] <= width for box in boxes)
            for one, other in combinations(boxes, 2):
                assert (np.minimum(one[2:], other[2:]) - np.maximum(one[:2], other[:2])).min() < 1
        for control in editor.dialog.get_by_role("button", disabled=False).all():
            control.tap(trial=True)


def ask_for_proof(client, name, content, adjust, **values):
    form = client.post(f"/api/pictures?name={name}", data=content).json["pictures"][0]
    items = [{"id": "one", "forms": [{"kind": "file", **form, "adjust": adjust}]}]
    project = {"game": "spotit", "options": values, "items": items}
    return client.post("/api/pictures/printed", json={"project": project})


def test_a_proof_has_the_decks_ring_and_ink(client):
    Image.new("RGB", SIZE, RED).save(png := io.BytesIO(), "png")

    def proof(**values):
        answer = ask_for_proof(client, "a.png", png.getvalue(), {"shape": "circle"}, **values)
        return decoded(answer.json["symbol"])

    assert areas(proof(ring=True), RED) < 0.8 * areas(proof(crop="none"), RED)
    grey = np.asarray(proof(ring=True, ink="grey"))[..., :3]
    assert np.ptp(grey, axis=2).max() <= 2


def test_a_drawing_can_only_be_turned(client):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 3"><path d="M0 0H9V3H0"/></svg>'
    answer = ask_for_proof(client, "bar.svg", svg, {"turns": 1}).json
    width, height = decoded(answer["symbol"]).size
    assert (answer["hasPixels"], height / width) == (False, pytest.approx(3, abs=0.1))
    assert "only be turned" in ask_for_proof(client, "bar.svg", svg, {"zoom": 2}).json["error"]
