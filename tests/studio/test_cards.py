"""Custom cards in the studio, where every file is an upload."""

import io
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.reading import pixels, texts

from .pages import press, shows
from .test_server import download, preview, run_shown_command, upload

FILES = Path(__file__).parents[1] / "games/templates"


def red_png():
    Image.new("RGB", (400, 200), "red").save(data := io.BytesIO(), "png")
    return data.getvalue()


def token(client, name, data=None):
    data = data or (FILES / name).read_bytes()
    return client.post(f"/api/files?name={name}", data=data).json["token"]


@pytest.mark.parametrize("sheet", ["sheet.csv", "sheet.xlsx"])
def test_uploads_make_what_the_shown_command_does(client, run, sheet):
    values = {
        "game": "cards",
        "data": token(client, sheet),
        "template": token(client, "inkscape.svg"),
        "back_template": token(client, "figma.svg"),
        "pictures": [upload(client, "red.png", red_png())],
    }
    pdf, _ = download(client, "deck", {}, **values)
    assert ["The Ogre" in page for page in texts(pdf)] == [True, True]
    assert (pixels(pdf, per_mm=2) == (255, 0, 0)).all(axis=2).any()
    assert run_shown_command(client, run, **values) == pdf


@pytest.mark.parametrize("option", ["data", "template", "back_template", "pictures", "font"])
def test_no_option_takes_a_path(client, option):
    path = FILES / ("sheet.csv" if option == "data" else "inkscape.svg")
    assert preview(client, 400, game="cards", **{option: str(path)})["option"] == option


def test_a_cell_opens_no_file(client, tmp_path):
    (picture := tmp_path / "red.png").write_bytes(red_png())
    sheet = token(client, "mine.csv", f"Title,Picture\nRed,{picture}".encode())
    assert "there is no picture" in preview(client, 400, game="cards", data=sheet)["error"]


def test_the_page_asks_for_what_is_missing(page):
    press(page, "Custom cards")
    shows(page, "9 cards")
    page.get_by_label("Template: your own file").set_input_files(FILES / "inkscape.svg")
    page.get_by_label("Spreadsheet", exact=True).set_input_files(FILES / "sheet.csv")
    expect(page.get_by_text('there is no picture "red.png"').first).to_be_visible()
    picture = {"name": "red.png", "mimeType": "image/png", "buffer": red_png()}
    page.get_by_label("Pictures", exact=True).set_input_files(picture)
    shows(page, "4 cards")
    press(page, "Remove red")
    expect(page.get_by_text('there is no picture "red.png"').first).to_be_visible()
