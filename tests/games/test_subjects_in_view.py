"""Court cards and `cover` slots keep a photo's subject, and reprint so without the model."""

from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from deckmaker.pictures import masks
from tests.benchmarks.pictures import synthetic_photo
from tests.reading import pixels
from tests.studio.records import download, new_client, preview, record, upload, upload_file
from tests.subjects import Model, shows_magenta

TEMPLATE = """<svg xmlns="http://www.w3.org/2000/svg" width="60mm" height="60mm"
viewBox="0 0 60 60"><rect id="Art cover" x="5" y="5" width="50" height="50"/></svg>"""
CARDS = "cards c.csv --template t.svg --layout single"
COURTS = "hamilternion --courts KC.jpg --only 13 --layout single"


@pytest.fixture
def model(monkeypatch, run):
    Path("t.svg").write_text(TEMPLATE)
    Path("c.csv").write_text("Art\nKC.jpg")
    return Model(monkeypatch)


def write_photo(model, monkeypatch, size, *heads):
    """Each head is a magenta disc, which is all that the model finds."""
    photo, mask = synthetic_photo(1, size), Image.new("L", size)
    for head in heads:
        ImageDraw.Draw(photo).circle(head, 35, "magenta")
        ImageDraw.Draw(mask).circle(head, 45, 255)
    photo.save("KC.jpg", quality=95)
    find = model.subject_mask
    monkeypatch.setattr(masks, "subject_mask", lambda *given: find(*given) and mask)


def shaded_drawing():
    sky = ImageOps.colorize(Image.linear_gradient("L").resize((300, 700)), "#3060a0", "#90b0d0")
    ImageDraw.Draw(sky).circle((150, 200), 50, "gold")
    return sky


def heads_in(pdf):
    """How many whole, round discs print."""
    is_head = abs(pixels(pdf, 0, 8).astype(int) - (255, 0, 255)).sum(axis=2) < 60
    _, _, parts, _ = cv2.connectedComponentsWithStats(is_head.astype(np.uint8))
    return sum(area > 50 and abs(width - height) <= 2 for _, _, width, height, area in parts[1:])


@pytest.mark.parametrize(
    ("command", "size", "heads"),
    [
        (CARDS, (300, 700), [(150, 620)]),
        (CARDS, (700, 300), [(90, 150)]),
        (CARDS, (700, 300), [(90, 150), (610, 150)]),
        (COURTS, (700, 300), [(110, 150)]),
    ],
)
def test_every_head_prints_and_a_reprint_needs_no_model(
    run, model, monkeypatch, command, size, heads
):
    write_photo(model, monkeypatch, size, *heads)
    run(f"{command} --save a.deck -o a.pdf")
    assert heads_in("a.pdf") == len(heads)
    model.runs = 0
    run("build a.deck -o b.pdf" + " --only 13" * (command == COURTS))
    assert model.runs == 0
    assert np.array_equal(pixels("a.pdf"), pixels("b.pdf"))


@pytest.mark.parametrize("command", [CARDS, COURTS])
def test_without_the_model_the_top_is_kept(run, model, monkeypatch, command):
    write_photo(model, monkeypatch, (400, 600), (200, 60))
    model.is_there = False
    assert "Photos were not" in run(f"{command} -o a.pdf")
    assert heads_in("a.pdf") == 1


@pytest.mark.parametrize("picture", [synthetic_photo(1, (300, 330)), shaded_drawing()])
def test_a_near_fit_or_a_drawing_is_spared_the_model(run, model, picture):
    picture.save("KC.jpg", quality=95)
    run(f"{CARDS} -o a.pdf")
    assert model.runs == 0


def test_the_studio_runs_the_model_for_a_custom_deck_only_on_download(model, monkeypatch, tmp_path):
    write_photo(model, monkeypatch, (300, 700), (150, 620))
    client = new_client(tmp_path / "library")
    files = {"data": "c.csv", "template": "t.svg"}
    options = {key: upload_file(client, n, Path(n).read_bytes()) for key, n in files.items()}
    photo = upload(client, "KC.jpg", Path("KC.jpg").read_bytes())["file"]
    project = record("cards", pictures=[photo], **options)
    assert "when you download" in str(preview(client, project))
    assert model.runs == 0
    Path("a.pdf").write_bytes(download(client, project)[0])
    assert any(shows_magenta(pixels("a.pdf", page)) for page in (0, -1))


def test_a_photo_covers_its_slot_into_the_corners(run, model):
    synthetic_photo(1, (300, 310)).point(lambda level: level // 2).save("KC.jpg", quality=95)
    run(f"{CARDS} -o a.pdf")
    is_photo = pixels("a.pdf", 0, 4).max(axis=2) < 200
    assert is_photo.sum() / 4**2 > 49**2
    ys, xs = np.nonzero(is_photo)
    assert is_photo[ys.min() + 1 : ys.max(), xs.min() + 1 : xs.max()].all()
