"""The command that is shown for a table of items writes the very file that is downloaded."""

import io
import random
import zipfile

import pytest
from PIL import ExifTags, Image, PngImagePlugin

from tests.studio.records import (
    WORDS,
    checked_command,
    download,
    png,
    preview,
    record,
    upload,
    upload_file,
)


def table(rows, **values):
    return record(rows=rows, effort="draft", **values)


def photos(client):
    return [upload(client, f"pic {n}.png", png(n)) for n in range(6, 13)]


@pytest.mark.parametrize(
    ("project", "source"),
    [
        (table(WORDS), "spotit words.txt"),
        (table("🐶🍕🚀🌈🎸🐙⚽"), "spotit words.txt"),
        (table([[f"{n} × 7", f"{n * 7}"] for n in range(2, 9)], piles=True), "spotit pairs.txt"),
        (record("memory", [[word, word * 2] for word in WORDS]), "--forms"),
    ],
    ids=["words", "emoji", "pairs", "forms"],
)
def test_a_table_that_a_list_can_hold_gets_a_plain_command(client, run, project, source):
    assert source in checked_command(client, run, project)


def test_a_theme_is_named(client, run):
    names = client.get("/api/themes/food").json["names"]
    rows = [{"kind": "set", "set": "food", "name": name} for name in names]
    assert "spotit food" in checked_command(client, run, table(rows, symbols=3))


def test_photos_in_the_order_of_their_names_are_a_folder(client, run):
    project = table(photos(client), captions=True)
    assert "spotit my-pictures" in checked_command(client, run, project)


def test_the_command_stays_plain_after_a_download(client, run):
    project = table(WORDS)
    project |= download(client, project)[1]["cards"]
    assert "spotit words.txt" in checked_command(client, run, project)


@pytest.mark.parametrize(
    "arrange",
    [
        lambda rows: rows[::-1],
        lambda rows: [*rows[:6], "gato"],
        lambda rows: [*rows[:6], rows[6] | {"label": "Uncle Bob"}],
        lambda rows: [f"{n}. {word}" for n, word in enumerate(WORDS, 1)],
    ],
    ids=["reordered", "mixed", "renamed", "numbers that a list would drop"],
)
def test_any_other_table_is_built_from_its_project(client, run, arrange):
    project = table(arrange(photos(client)), captions=True)
    assert checked_command(client, run, project).startswith("deckmaker build ")


def marked_photo(seed, kind):
    """On its side and in Adobe RGB, with a marker wherever one can hide."""
    exif, tags, text = Image.Exif(), ExifTags.Base, PngImagePlugin.PngInfo()
    exif[tags.Orientation], exif[tags.Artist] = 6, "MARKER"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "MARKER"}
    exif[ExifTags.IFD.Exif] = {tags.ColorSpace: 65535, ExifTags.IFD.Interop: {1: "R03"}}
    text.add_text("Author", "MARKER")
    image = Image.frombytes("RGB", (60, 40), random.Random(seed).randbytes(7200))
    hidden = {"exif": exif, "comment": "MARKER", "xmp": b"<x>MARKER</x>", "pnginfo": text}
    image.save(file := io.BytesIO(), kind, progressive=seed % 2, **hidden)
    return file.getvalue() + b"MARKER"


def test_the_zip_holds_no_personal_data_and_prints_the_same(client, run):
    kinds = enumerate(["jpeg"] * 5 + ["png"] * 2)
    rows = [upload(client, f"{n}.{kind}", marked_photo(n, kind)) for n, kind in kinds]
    back = upload_file(client, "back.jpg", marked_photo(9, "jpeg"))
    project = table(rows, back_image=back)
    assert "spotit my-pictures" in checked_command(client, run, project)
    archive = zipfile.ZipFile(io.BytesIO(download(client, project, "inputs")[0]))
    assert [b"MARKER" in archive.read(name) for name in archive.namelist()] == [False] * 8


def test_a_photo_whose_metadata_cannot_be_taken_out_goes_in_a_project(client):
    rows = [upload(client, f"{n}.jpg", marked_photo(n, "webp")) for n in range(7)]
    assert preview(client, table(rows))["buildsProject"]
