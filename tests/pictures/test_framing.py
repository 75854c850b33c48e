"""Crops of real photographs, judged by finding each face again in the printed pixels."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageDraw, ImageOps

from deckmaker.drawing.pixels import on_white, rasterise
from deckmaker.pictures import Treatment, decoding
from deckmaker.pictures.adjustment import Adjustment
from deckmaker.pictures.faces import find_faces
from deckmaker.pictures.finding import picture_file
from deckmaker.pictures.framing import NO_FACE, WIDENED
from deckmaker.pictures.reading import read_pictures
from tests import photos
from tests.photos import sample

HEAD = (150, 15, 298, 182)
"""In the astronaut's portrait, with all her hair."""
THINGS = ("chelsea", "coffee", "rocket", "china", "flower")


@pytest.fixture
def read(tmp_path):
    def read_one(photo, crop, side=400, name="photo.jpg", **adjusted):
        """Frames without the model, as projects of format 1 are framed."""
        getattr(photo, "image", photo).save(tmp_path / name, quality=92)
        file = replace(picture_file(tmp_path / name), adjustment=Adjustment(**adjusted))
        return read_pictures([file], Treatment(crop, longest_side=side, guesses_frames=True))[0]

    return read_one


def printed(picture, side=400):
    return on_white(rasterise(picture.art, side))


def whole_heads(image, widths=range(24, 300, 3)):
    """The width of each copy of the astronaut's head that is there from hair to chin."""
    grey, head = np.asarray(image.convert("L")), sample("astronaut").crop(HEAD).convert("L")
    found = []
    for width in widths:
        model = np.asarray(ImageOps.scale(head, width / head.width))
        if min(np.subtract(grey.shape, model.shape)) >= 0:
            found += photos.matches(grey, model, 0.75)
    heads = []
    for _, x, y, model in sorted(found, key=lambda match: -match[0]):
        height, width = model.shape
        if all(abs(x - left) > width / 2 or abs(y - top) > height / 2 for left, top, *_ in heads):
            oval = Image.new("1", (width, height))
            ImageDraw.Draw(oval).ellipse((0, 0, width - 1, height - 1), fill=1)
            is_lost = (grey[y : y + height, x : x + width] >= 253) & (model < 225) & np.array(oval)
            heads.append((x, y, width, is_lost.mean() < 0.003))
    return [width for _, _, width, is_whole in heads if is_whole]


def test_the_judge_sees_a_cut_head():
    portrait = sample("astronaut").crop((75, 0, 375, 300))
    assert len(whole_heads(portrait)) == 1
    ImageDraw.Draw(portrait).rectangle((0, 0, 300, 24), "white")
    assert not whole_heads(portrait)


@pytest.mark.parametrize(
    ("make", "crop"),
    [
        *((make, "face") for make in (photos.tall, photos.wide, photos.pair, photos.group)),
        (photos.tall, "circle"),
        (photos.wide, "square"),
        (photos.pair, "circle"),
        (photos.group, "square"),
    ],
)
def test_every_head_prints_whole(read, make, crop):
    photo = make()
    picture = read(photo, crop, side=700)
    assert len(whole_heads(printed(picture, 320))) == len(photo.faces)
    is_widened = make is photos.group
    assert picture.notes == ((WIDENED,) if is_widened else ())
    assert (picture.art.width == picture.art.height) != is_widened


def test_face_zooms_in_and_circle_does_not(read):
    (close,), (far,) = (whole_heads(printed(read(photos.wide(), c))) for c in ("face", "circle"))
    assert close > 200
    assert far == pytest.approx(400 * 148 / 600, abs=4)


@pytest.mark.parametrize("backdrop", [(255, 255, 255), (246, 246, 246), (228, 225, 215)])
def test_a_pale_background_is_cropped_too(read, backdrop):
    picture = read(photos.wide(backdrop=backdrop), "face")
    assert picture.framing.shape == "circle"
    assert whole_heads(printed(picture))[0] > 200


def test_a_drawn_face_is_not_cropped(read):
    drawing = Image.new("RGB", (600, 400), "white")
    pen = ImageDraw.Draw(drawing)
    pen.ellipse((200, 80, 400, 320), "#f0c080")
    for box in (245, 160, 280, 180), (320, 160, 355, 180), (265, 255, 335, 275):
        pen.ellipse(box, "black")
    assert read(drawing, "face", name="drawing.png").frame is None


@pytest.mark.parametrize("tilt", [-35, -20, 20, 35])
def test_a_tilted_head_is_found(tilt):
    photo = photos.scene((900, 700), (480, 60, 1.3), tilt=tilt)
    ((left, top, right, bottom),), (head,) = find_faces(photo.image), photo.faces
    assert head[0] < 900 * (left + right) / 2 < head[2]
    assert head[1] < 700 * (top + bottom) / 2 < head[3]


@pytest.mark.parametrize("name", ["coffee", "rocket", "china", "flower", "brick", "gravel"])
def test_things_have_no_faces(name):
    assert find_faces(sample(name)) == ()


@pytest.mark.parametrize("crop", ["face", "circle", "square"])
def test_without_a_face_the_frame_moves_to_the_subject(read, crop):
    picture = read(photos.thing(), crop)
    red, _, blue = printed(picture).crop((120, 120, 280, 280)).resize((1, 1)).getpixel((0, 0))
    assert red > blue + 60  # Coffee, and not the blue sky around it.
    assert picture.notes == ((NO_FACE,) if crop == "face" else ())


def test_a_zoom_is_sharp_and_decodes_the_file_once(read, monkeypatch):
    photo, decoded, start = photos.scene((4000, 3000), (2600, 500, 3.6)), [], decoding._decoded
    monkeypatch.setattr(decoding, "_decoded", lambda *a: decoded.append(a[0].size) or start(*a))
    picture = read(photo, "face", side=934)
    assert decoded.count((4000, 3000)) == 1
    assert picture.art.width >= 35 / 25.4 * 300


def test_an_adjustment_overrides_the_choice(read):
    image = photos.wide().image
    picture = read(image, "face", centre=(0.25, 0.5), zoom=2, shape="square", turns=1)
    expected = image.crop((200, 150, 500, 450)).transpose(Image.Transpose.ROTATE_270)
    difference = np.asarray(printed(picture, 300), int) - np.asarray(expected)
    assert abs(difference[20:-20, 20:-20]).mean() < 4


@pytest.mark.parametrize("make", [photos.wide, photos.group, photos.thing])
def test_the_framing_that_is_reported_gives_the_same_picture(read, make):
    sideways = make().image.transpose(Image.Transpose.ROTATE_90)
    chosen = read(sideways, "face", turns=1)
    again = read(sideways, None, **vars(chosen.framing))
    one, other = (np.asarray(printed(picture).reduce(8), int) for picture in (chosen, again))
    assert abs(one - other).mean() < 3
    assert len(whole_heads(printed(chosen))) == len(make().faces)


def test_an_uncropped_photo_has_a_frame(read):
    picture = read(sample("coffee"), None)
    assert picture.frame.bounds == pytest.approx((0, 0, picture.art.width, picture.art.height))


def test_without_the_model_the_summary_and_the_legend_show_whole_photos(run):
    Path("pics").mkdir()
    for name in THINGS:
        sample(name).save(f"pics/{name}.jpg")
    photos.tall().save("pics/tall.jpg")
    photos.pair().save("pics/pair.jpg")
    deck = "spotit --icons pics --symbols 3 --effort draft -o deck.pdf"
    summary = run(f"{deck} --crop face --legend")
    (line,) = (line for line in summary.splitlines() if "Kept whole, as a crop" in line)
    assert all(name in line for name in (*THINGS, "tall", "pair"))
    *_, last = pypdfium2.PdfDocument(Path("deck.pdf").read_bytes())
    legend = last.render(scale=2).to_pil()
    assert len(whole_heads(legend.crop((0, 0, legend.width, 1000)), range(20, 40))) == 3
