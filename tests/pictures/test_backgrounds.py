import io
import struct
from itertools import cycle, product

import numpy as np
import pytest
from PIL import Image, ImageDraw

from deckmaker.drawing.graphics import Vector
from deckmaker.drawing.pixels import on_white, rasterise
from deckmaker.messages import DeckmakerError, Message
from deckmaker.pictures import Treatment, remark_lines
from deckmaker.pictures.finding import find_pictures
from deckmaker.pictures.reading import read_pictures
from deckmaker.typeset.twemoji import twemoji
from tests.photos import sample
from tests.pictures import backdrops
from tests.pictures.backdrops import FLAGS, JAPAN, chequerboard, jpeg, photographed, ring_on
from tests.reading import as_array


@pytest.fixture
def read(tmp_path):
    def read_all(*contents, background="auto"):
        for number, data in enumerate(contents):
            if isinstance(data, Image.Image):
                data.save(tmp_path / f"{number}.png")
            elif isinstance(data, str):
                (tmp_path / f"{number}.svg").write_text(data)
            else:
                (tmp_path / f"{number}.jpg").write_bytes(data)
        treatment = Treatment(longest_side=600, background=background)
        return read_pictures(find_pictures(tmp_path).files, treatment)

    return read_all


def pixels(picture, side=200):
    return as_array(rasterise(picture.art, side), int)


def said(remarks):
    return Message(" ".join(remark_lines([("a", remarks)])))


def saved_as(kind, svg):
    image = on_white(rasterise(Vector(svg, 90, 90 if "0 0 90 90" in svg else 60), 300))
    return {"svg": svg, "png": image, "jpeg": jpeg(image, 60)}[kind]


def is_whole_with_an_edge(picture):
    seen = pixels(picture, 600)
    sides = seen[1], seen[-2], seen[:, 1], seen[:, -2]
    return seen[2:-2, 2:-2, 3].min() == 255 and all(side[2:-2, :3].max() < 140 for side in sides)


@pytest.mark.parametrize(
    ("name", "kind"), [*product(FLAGS, ["jpeg"]), *zip(FLAGS, cycle(["svg", "png"]), strict=False)]
)
def test_a_flag_or_diagram_keeps_its_white(read, name, kind):
    (picture,) = read(saved_as(kind, FLAGS[name]))
    assert is_whole_with_an_edge(picture) and "--background remove" in said(picture.notes)


@pytest.mark.parametrize("kind", ["svg", "jpeg"])
def test_japan_is_a_flag_among_flags_or_on_request(read, kind):
    japan, *others = (saved_as(kind, svg) for svg in (JAPAN, FLAGS["poland"], FLAGS["france"]))
    assert pixels(read(japan)[0])[5, 5, 3] == 0
    assert is_whole_with_an_edge(read(japan, background="keep")[0])
    assert is_whole_with_an_edge(read(japan, *others)[0])


@pytest.mark.parametrize("code", ["1f34e", "1f697", "1f3e0", "1f41f", "1f43c", "2795", "1f41a"])
def test_clip_art_cropped_to_fit_is_still_cut_out(read, code):
    image = rasterise(twemoji(code), 300)
    (picture,) = read(on_white(image.crop(image.getbbox())))
    assert pixels(picture)[0, 0, 3] == 0 and not picture.notes


def test_white_corners_do_not_make_a_flag_of_a_rounded_tile(read):
    assert not read(on_white(rasterise(twemoji("1f7e6"), 300)))[0].notes


@pytest.mark.parametrize("tool", ["pencil", "crayon", "felt"])
@pytest.mark.parametrize(
    ("light", "paper"),
    [("table", (235, 225, 195)), ("shadow", (200, 200, 205)), ("scanner", (244, 241, 232))],
)
def test_paper_goes_and_the_drawing_stays(read, tool, light, paper):
    (picture,) = read(jpeg(photographed(backdrops.drawing(tool), paper, light)))
    seen = pixels(picture, 360)  # The house and the sun span 360 by 310 pixels.
    assert len(seen) == pytest.approx(310, abs=8)
    assert seen[250, 300, 3] == 0 and seen[110, 100].min() > 245
    assert seen[200, :12, 2].min() < 180 and "--background keep" in said(picture.notes)


@pytest.mark.parametrize(
    ("name", "part"),
    [
        *((name, None) for name in ("astronaut", "camera", "clock", "moon")),
        ("china", None),
        ("china", (300, 0, 640, 260)),
        ("camera", (0, 0, 512, 180)),
    ],
)
def test_photos_stay_whole(read, name, part):
    (picture,) = read(sample(name).crop(part))
    assert pixels(picture)[8:-8, 8:-8, 3].min() == 255
    assert not picture.notes and not picture.warnings


@pytest.mark.parametrize("top", [100, 260])
@pytest.mark.parametrize("name", ["astronaut", "chelsea", "coffee"])
def test_a_studio_backdrop_is_not_paper(read, name, top):
    studio = photographed(np.ones((600, 800, 3)), (215, 212, 208), "lamp")
    ImageDraw.Draw(oval := Image.new("L", (360, 400))).ellipse((0, 0, 360, 400), 255)
    studio.paste(sample(name).resize(oval.size), (220, top), oval)
    (picture,) = read(jpeg(studio))
    assert picture.is_photo and not picture.notes and not picture.warnings


def assert_is_a_clean_ring(picture, tolerance):
    seen = pixels(picture)
    radius = np.hypot(*(np.mgrid[: len(seen), : seen.shape[1]] - 99.5))
    assert seen[(radius > 58) & (radius < 92), 3].min() == 255
    assert seen[(radius < 46) | (radius > 105), 3].max() < 60
    assert np.percentile(abs(seen[seen[..., 3] > 100, :3] - (224, 32, 32)), 99) <= tolerance


@pytest.mark.parametrize(
    ("cell", "greys", "side"),
    [(4, (255, 204), 400), (13, (255, 230), 531), (50, (255, 204), 400), (10, (102, 153), 290)],
)
def test_a_chequerboard_is_removed_or_warned_of(read, cell, greys, side):
    data = jpeg(ring_on(chequerboard(cell, greys, phase=3)).resize((side, side)), 80)
    assert_is_a_clean_ring(read(data, background="remove")[0], tolerance=30)
    (picture,) = read(data)
    assert pixels(picture)[5, 5, 3] == 0 or "--background remove" in said(picture.warnings)


@pytest.mark.parametrize("colour", ["#00b140", "#2050d0", "yellow"])
def test_a_plain_colour_goes_on_request_and_leaves_a_soft_edge_with_no_halo(read, colour):
    image = ring_on(Image.new("RGB", (400, 400), colour))
    assert pixels(read(image)[0])[..., 3].min() == 255
    (picture,) = read(image, background="remove")
    assert_is_a_clean_ring(picture, tolerance=3)
    assert len(np.unique(np.asarray(Image.open(io.BytesIO(picture.art.data)))[..., 3])) > 8


def test_remove_says_when_it_finds_nothing_plain(read):
    (picture,) = read(sample("chelsea"), background="remove")
    assert picture.is_photo and "No plain background" in said(picture.warnings)


@pytest.mark.parametrize("kind", ["png", "svg"])
def test_fine_lines_show_in_print(read, kind):
    ImageDraw.Draw(png := Image.new("L", (1600, 1600), 255)).rectangle(
        (99, 99, 1500, 1500), width=2, outline=0
    )
    svg = backdrops.flag(
        '<path d="M9 9h72v72H9z" fill="none" stroke="#000" stroke-width=".1"/>', 90
    )
    row = on_white(rasterise(read({"png": png, "svg": svg}[kind])[0].art, 200))
    # At 20 mm, two sides of at least 0.15 mm each.
    assert (1 - np.asarray(row)[100, :, 0] / 255).sum() >= 3


def twelve_bit_tiff(channels):
    data = b"\x80\x08\x00" * 8 * channels
    tags = {256: 4, 257: 4, 258: 12, 259: 1, 262: 1 if channels == 1 else 2, 273: 122}
    tags |= {277: channels, 278: 4, 279: len(data)}
    entries = b"".join(struct.pack("<HHII", tag, 3, 1, value) for tag, value in tags.items())
    return b"II*\0" + struct.pack("<IH", 8, len(tags)) + entries + bytes(4) + data


def test_a_rare_tiff_is_unsupported_and_a_broken_one_damaged(read):
    assert pixels(read(twelve_bit_tiff(1))[0])[9, 9, 0] == pytest.approx(128, abs=1)
    with pytest.raises(DeckmakerError, match="unsupported form"):
        read(twelve_bit_tiff(3))
    with pytest.raises(DeckmakerError, match="damaged"):
        read(twelve_bit_tiff(3)[:-20])
