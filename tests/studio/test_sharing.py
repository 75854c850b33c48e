"""An export prints the same cards, and holds nothing else. Magenta marks what must not be in it."""

import io
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from tests.photos import sample, tall
from tests.project.conftest import files_in
from tests.project.test_privacy import write_workbook
from tests.reading import as_array, page_sizes, pixels_of_pages
from tests.studio.records import download, record, upload, upload_file
from tests.subjects import Model

COVER = b"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63 88" width="63mm" height="88mm">
<rect id="Picture_x20_cover" x="5" y="20" width="53" height="53"/></svg>"""


def marked():
    """A wide photo of a face, with magenta at both ends."""
    photo = tall().image.crop((220, 20, 560, 430)).resize((330, 400))
    wide = sample("china").resize((900, 400))
    wide.paste(photo, (285, 0))
    for left in 0, 860:
        ImageDraw.Draw(wide).rectangle((left, 0, left + 40, 400), "magenta")
    wide.save(file := io.BytesIO(), "jpeg", quality=95)
    return file.getvalue()


def has_magenta(files):
    pictures = (c for name, c in files.items() if name.endswith((".jpg", ".png")))
    arrays = (as_array(Image.open(io.BytesIO(c)).convert("RGB"), int) for c in pictures)
    return any((abs(array - (255, 0, 255)).sum(axis=2) < 60).any() for array in arrays)


def items(client, game="memory", adjust=None, **options):
    form = upload(client, "gran.jpg", marked()) | ({"adjust": adjust} if adjust else {})
    return record(game, [form, "sun", "cat"], **options)


def custom(client, **options):
    sheet = upload_file(client, "cards.csv", b"Picture\ngran.jpg")
    pictures = [upload(client, "gran.jpg", marked())["file"]]
    return record("cards", data=sheet, pictures=pictures, **options)


PROJECTS = {
    "crop": lambda c: items(
        c, "spotit", {"zoom": 1.2}, crop="face", symbols=3, fill=True, effort="draft", ring=True
    ),
    "oval": lambda c: items(c, adjust={"shape": "oval", "zoom": 1.2, "turns": 1}, ink="grey"),
    "cut-out": lambda c: items(c, adjust={"outline": [[0.3, 0.05], [0.7, 0.95]]}),
    "no items": lambda c: items(c, "proset", {"shape": "circle"}, dots=3),
    "back": lambda c: record("proset", dots=3, back_image=upload_file(c, "b.jpg", marked())),
    "court": lambda c: record("hamilternion", courts=[upload(c, "KH.jpg", marked())["file"]]),
    "cover": lambda c: custom(c, template=upload_file(c, "front.svg", COVER)),
    "cropped cell": lambda c: custom(c, crop="circle"),
}


@pytest.mark.parametrize("kind", PROJECTS)
def test_an_export_holds_only_what_prints_of_a_photo(client, run, monkeypatch, kind):
    Model(monkeypatch)  # Without one, a crop keeps the whole photo.
    project = PROJECTS[kind](client)
    for what in "project", "shared":
        data, status = download(client, project, what)
        assert not status["notes"]
        Path(f"{what}.deck").write_bytes(data)
        assert has_magenta(files_in(f"{what}.deck")) == (what == "project")
    assert any(name.startswith("pictures/") for name in files_in("shared.deck"))
    run("build project.deck -o project.pdf")
    run("build shared.deck --save again.deck -o shared.pdf")
    whole, shared = Path("project.pdf"), Path("shared.pdf")
    assert page_sizes(whole) == page_sizes(shared)
    for page, same in zip(pixels_of_pages(whole, 2), pixels_of_pages(shared, 2), strict=True):
        assert abs(page.astype(int) - same).max() < 40


@pytest.mark.parametrize("rows", [["sun", "cat", "SECRET"], ["sun", "SECRET"]])
def test_an_export_has_no_left_out_item_or_other_game(client, rows):
    project = record("spotit", rows)
    project["items"][-1]["left_out"] = True
    project["other_games"] = {"proset": {"options": {}, "printing": {"title": "SECRET"}}}
    for what, count in ("project", 2), ("shared", 0):
        manifest = files_in(io.BytesIO(download(client, project, what)[0]))["deck.toml"]
        assert manifest.count(b"SECRET") == count
        assert b"sun" in manifest


def test_a_custom_deck_that_was_tried_keeps_no_workbook(client, tmp_path):
    write_workbook(tmp_path / "cards.xlsx", "/home/gran/a.png")
    sheet = upload_file(client, "cards.xlsx", (tmp_path / "cards.xlsx").read_bytes())
    project = record("proset", dots=3) | {"other_games": {"cards": {"options": {"data": sheet}}}}
    files = files_in(io.BytesIO(download(client, project, "project")[0]))
    assert set(files) == {"deck.toml", "cards.csv"}
    assert b"Hidden" not in files["cards.csv"]
    assert b"gran" not in files["cards.csv"]
