"""Stickers in the studio: their arrival, their switch, their brush, and what is kept of them."""

import json
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.project.conftest import files_in
from tests.reading import pixels
from tests.studio import pages
from tests.studio.pages import press, settled, shows
from tests.studio.records import download, new_client, preview, record, upload
from tests.studio.test_picture_editor import decoded
from tests.subjects import Model, shows_magenta, write_photos


@pytest.fixture
def model(monkeypatch):
    model = Model(monkeypatch)
    yield model
    model.may_answer.set()


@pytest.fixture
def photos(tmp_path):
    return write_photos(tmp_path / "photos")


def project_of(client, photos):
    return record(rows=[upload(client, p.name, p.read_bytes()) for p in photos], effort="draft")


def downloaded(page, tmp_path):
    with page.expect_download() as arrival:
        press(page, "Download PDF")
    arrival.value.save_as(path := tmp_path / "deck.pdf")
    return pixels(path, 0, 2)


def add(page, photos):
    settled(page)
    page.locator("input[type=file][multiple]").first.set_input_files(photos)
    expect(page.locator(".tiles .look")).to_have_count(len(photos))


def test_a_preview_waits_for_no_model_and_a_download_does(client, photos, model, run):
    project = project_of(client, photos)
    assert "--crop" not in preview(client, project)["command"]
    assert model.runs == 0
    Path("deck.pdf").write_bytes(download(client, project)[0])
    assert not shows_magenta(pixels("deck.pdf", 0, 2))


def test_an_export_holds_only_the_stickers(client, photos, model, run):
    project = project_of(client, photos)
    Path("deck.pdf").write_bytes(download(client, project)[0])
    Path("shared.deck").write_bytes(download(client, project, "shared")[0])
    pictures = {n: data for n, data in files_in("shared.deck").items() if n != "deck.toml"}
    assert [Path(name).parent.name for name in pictures] == ["pictures"] * 7
    assert not any(map(shows_magenta, pictures.values()))
    model.runs = 0
    run("build shared.deck -o shared.pdf")
    assert model.runs == 0
    difference = abs(pixels("deck.pdf", 0, 2).astype(int) - pixels("shared.pdf", 0, 2))
    assert np.mean(difference.max(axis=2) > 48) < 0.001


def test_an_imported_project_brings_its_masks_to_the_library(tmp_path, photos, model, run):
    run(f"spotit '{photos[0].parent}' --effort draft --save a.deck -o first.pdf")
    model.is_there, model.runs = False, 0
    first = new_client(tmp_path / "one", tmp_path / "library")
    deck_id = first.post("/api/library?name=a.deck", data=Path("a.deck").read_bytes()).json["id"]
    client = new_client(tmp_path / "two", tmp_path / "library")
    deck = client.get(f"/api/library/{deck_id}").json["deck"]
    preview(client, deck)
    Path("again.pdf").write_bytes(download(client, deck)[0])
    assert model.runs == 0
    assert np.array_equal(pixels("again.pdf", 0, 2), pixels("first.pdf", 0, 2))


@pytest.mark.parametrize(("shared", "crop"), [({}, "none"), ({"crop": "face"}, "face")])
def test_a_library_deck_of_format_1_gets_no_stickers(tmp_path, photos, model, run, shared, crop):
    library, items = tmp_path / "library", []
    for number, photo in enumerate(photos):
        (folder := library / "files" / f"{number:032x}").mkdir(parents=True)
        photo.rename(folder / photo.name)
        form = {"kind": "file", "name": photo.stem, "token": folder.name}
        items.append({"id": photo.stem, "forms": [form]})
    own = {"spotit": {"effort": "draft"}}
    old = {"name": "", "game": "spotit", "items": items, "shared": shared, "own": own}
    (library / "decks").mkdir()
    (library / "decks/a.json").write_text(json.dumps({"format": 1, "revision": "r", "deck": old}))
    client = new_client(tmp_path / "studio", library)
    deck = client.get("/api/library/a").json["deck"]
    download(client, deck)
    assert (deck["options"]["crop"], model.runs) == (crop, 0)


def test_the_deck_appears_before_its_stickers(page, photos, model, tmp_path):
    model.may_answer.clear()
    add(page, photos)
    expect(page.locator(".preview h2")).to_contain_text("7 cards")
    expect(page.locator(".tiles .look")).to_have_text(["Whole"] * 7)
    model.may_answer.set()
    expect(page.locator(".tiles .look")).to_have_text(["Sticker"] * 7)
    expect(page.get_by_text("Made stickers of 7 of 7")).to_be_visible()
    assert not shows_magenta(downloaded(page, tmp_path))
    press(page, "Undo")
    assert pages.record(page)["items"] == []


def test_a_deck_that_was_downloaded_without_the_model_stays_whole(page, photos, model, tmp_path):
    model.is_there = False
    add(page, photos)
    shows(page, "7 cards")
    expect(page.get_by_text("Photos were not cut out.")).to_be_visible()
    expect(page.get_by_text("Made stickers")).to_have_count(0)
    first = downloaded(page, tmp_path)
    model.is_there = True
    settled(page)
    page.reload()
    shows(page, "7 cards")
    assert shows_magenta(first)
    assert np.array_equal(downloaded(page, tmp_path), first)


def test_the_proof_of_a_frame_has_an_edge_only_beside_a_sticker(page, photos, model):
    def proof_has_white():
        page.get_by_role("button", name="Edit the picture").first.click()
        press(page, "Circle")
        settled(page)
        proof = decoded(page.get_by_alt_text("As it prints").get_attribute("src")).convert("RGB")
        press(page, "Done")
        near_the_top = [proof.getpixel((proof.width // 2, y)) for y in range(8, 20)]
        return set(near_the_top) == {(255, 255, 255)}

    pages.stop_previews(page)
    pages.put(page, options={"crop": "face"})
    add(page, photos[:2])
    items = pages.record(page)["items"]
    for shape in "circle", "sticker":
        items[1]["forms"][0]["adjust"] = {"shape": shape}
        pages.put(page, items=items)
        settled(page)
        assert proof_has_white() == (shape == "sticker")


def test_the_brush_corrects_a_sticker_and_the_switch_keeps_that(page, photos, model):
    pages.stop_previews(page)
    add(page, photos[:1])
    expect(switch := page.locator(".tiles .look")).to_have_text("Sticker")
    page.get_by_role("button", name="Edit the picture").click()
    stage = page.get_by_role("application").locator("svg image.dimmed")
    expect(pages.button(page, "Remove")).to_have_attribute("aria-pressed", "true")
    press(page, "Keep")
    box = stage.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 0.05, box["y"] + box["height"] / 2, steps=4)
    page.mouse.up()
    settled(page)
    assert shows_magenta(decoded(page.get_by_alt_text("As it prints").get_attribute("src")))
    press(page, "Done")
    expect(page.get_by_role("dialog")).to_have_count(0)

    def adjustment():
        return pages.record(page)["items"][0]["forms"][0]["adjust"]

    brushed = adjustment()
    assert list(brushed) == ["strokes"]
    for look, adjust in (
        ("Frame", {"shape": "circle"}),
        ("Whole", {"shape": "whole"}),
        ("Sticker", brushed),
    ):
        switch.click()
        expect(switch).to_have_text(look)
        assert adjustment() == adjust
