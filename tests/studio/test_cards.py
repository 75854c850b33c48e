"""Custom cards in the studio, where every file is an upload."""

import io
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.reading import pixels, texts

from .pages import button, press, settled, shows
from .records import checked_command, download, preview, record, upload, upload_file

FILES = Path(__file__).parents[1] / "games/templates"


def red_png():
    Image.new("RGB", (400, 200), "red").save(data := io.BytesIO(), "png")
    return data.getvalue()


def uploaded(client, name):
    return upload_file(client, name, (FILES / name).read_bytes())


@pytest.mark.parametrize("sheet", ["sheet.csv", "sheet.xlsx"])
def test_uploads_make_what_the_shown_command_does(client, run, sheet):
    project = record(
        "cards",
        data=uploaded(client, sheet),
        template=uploaded(client, "inkscape.svg"),
        back_template=uploaded(client, "figma.svg"),
        pictures=[upload(client, "red.png", red_png())["file"]],
    )
    pdf, _ = download(client, project)
    assert ["The Ogre" in page for page in texts(pdf)] == [True, True]
    assert (pixels(pdf, per_mm=2) == (255, 0, 0)).all(axis=2).any()
    # An SVG or a workbook may hide personal data, so it is not handed out as it came.
    assert checked_command(client, run, project) == "deckmaker build cards.deck"


@pytest.mark.parametrize("option", ["data", "template", "back_template", "pictures", "font"])
def test_no_option_takes_a_path(client, option):
    path = FILES / ("sheet.csv" if option == "data" else "inkscape.svg")
    assert preview(client, record("cards", **{option: str(path)}), 400)["option"] == option


def test_a_cell_opens_no_file(client, tmp_path):
    (picture := tmp_path / "red.png").write_bytes(red_png())
    sheet = upload_file(client, "mine.csv", f"Title,Picture\nRed,{picture}".encode())
    assert "there is no picture" in preview(client, record("cards", data=sheet), 400)["error"]


def test_an_uploaded_picture_stands_in_rules_text(client, run):
    sheet = upload_file(client, "mine.csv", b"Name,Rules\nMine,**Gain** 2 {red} now.")
    project = record("cards", data=sheet, pictures=[upload(client, "red.png", red_png())["file"]])
    pdf, _ = download(client, project)
    assert not {"{", "*"} & set(texts(pdf)[0])
    assert (pixels(pdf, per_mm=2) == (255, 0, 0)).all(axis=2).any()
    checked_command(client, run, project)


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


def test_rows_name_uploaded_templates(client, run):
    page = '<svg xmlns="http://www.w3.org/2000/svg" width="60mm" height="80mm">%s</svg>'
    designs = {f"{n}.svg": page % f'<text x="20" y="50">{n} {{Name}}</text>' for n in "AB"}
    project = record(
        "cards",
        data=upload_file(client, "rows.csv", b"Name,template,back\nOx,A,B.svg\n"),
        pictures=[upload(client, name, svg.encode())["file"] for name, svg in designs.items()],
    )
    front, back = texts(download(client, project)[0])
    assert ("A Ox" in front, "B Ox" in back) == (True, True)
    assert checked_command(client, run, project) == "deckmaker build cards.deck"


def give(page, label, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.get_by_label(label, exact=True).set_input_files(file)
    settled(page)


def downloaded(page, name):
    with page.expect_download() as started:
        press(page, name)
    return Path(started.value.path()).read_bytes()


def test_a_picture_added_again_is_the_only_change_to_download(page):
    press(page, "Custom cards")
    give(page, "Pictures", "art.png", red_png())
    give(page, "Spreadsheet", "s.csv", b"Title,Picture\nOgre,art.png\nImp,\nElf,")
    shows(page, "3 cards")
    expect(button(page, "Download only what changed")).to_be_hidden()
    downloaded(page, "Download PDF")
    page.reload()
    shows(page, "3 cards")
    Image.new("RGB", (400, 200), "lime").save(green := io.BytesIO(), "png")
    give(page, "Pictures", "art.png", green.getvalue())
    expect(page.locator(".picture-list li")).to_have_count(1)
    pdf = downloaded(page, "Download only what changed")
    assert [name in texts(pdf)[0] for name in ("Ogre", "Imp", "Elf")] == [True, False, False]
    assert (pixels(pdf, per_mm=2) == (0, 255, 0)).all(axis=2).any()
    expect(page.locator(".download-status")).to_contain_text('out of the deck: "Ogre".')
    press(page, "Download only what changed")
    expect(page.locator(".download-status")).to_contain_text("nothing to print")


def test_a_refused_deck_shows_no_notes_of_the_last(page):
    press(page, "Custom cards")
    shows(page, "9 cards")
    expect(page.locator(".preview")).to_contain_text("These are sample cards")
    give(page, "Spreadsheet", "s.csv", b"Title,Picture\nOgre,art.png")
    shows(page, "No deck yet")
    expect(page.locator(".preview")).not_to_contain_text("These are sample cards")
