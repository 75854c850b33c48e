import io
import os
import shutil
import struct
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from deckmaker.drawing.geometry import at
from deckmaker.drawing.graphics import Page, centred
from deckmaker.drawing.pixels import on_white, rasterise
from deckmaker.messages import DeckmakerError
from deckmaker.pictures import Treatment, finding
from deckmaker.pictures.decoding import decode
from deckmaker.pictures.finding import find_pictures
from deckmaker.pictures.limits import UnusableError
from deckmaker.pictures.reading import read_pictures
from deckmaker.typeset.twemoji import twemoji
from deckmaker.writers.pdf import to_pdf
from tests.benchmarks.pictures import synthetic_photo
from tests.pictures.colour_profiles import ADOBE_RGB, DISPLAY_P3, profile

DISC = '<circle cx="50" cy="50" r="40" fill="#f00"/>'
HEIC = Path(__file__).with_name("turned-display-p3.heic").read_bytes()
"""Stored 64 by 32, with ORANGE left of blue, and marked to be turned a quarter clockwise."""
ORANGE = 200, 100, 50
P3_ORANGE_IN_SRGB, ADOBE_ORANGE_IN_SRGB = (215, 93, 31), (227, 100, 42)


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def svg(body, attributes='viewBox="0 0 100 100"', prologue=""):
    names = 'xmlns="http://www.w3.org/2000/svg" xmlns:xi="http://www.w3.org/2001/XInclude"'
    return f"{prologue}<svg {names} {attributes}>{body}</svg>".encode()


def pdf_of(art):
    return to_pdf([Page(20, 20, (centred(art, at(10, 10), 20),))], "")


@pytest.fixture
def read(tmp_path):
    def read_one(name, data, crop=None, ink="colour"):
        (tmp_path / name).write_bytes(data)
        files = find_pictures(tmp_path / name).files
        return read_pictures(files, Treatment(crop, ink, longest_side=300))[0]

    return read_one


def test_a_folder_and_its_zip_give_the_same_natural_order(tmp_path):
    names = ["b10.png", "B2.JPG", "e\u0301a.svg", "f/1.gif", "._x.jpg", "Thumbs.db", "notes.txt"]
    with zipfile.ZipFile(tmp_path / "p.zip", "w") as archive:
        for name in names:
            (tmp_path / "p" / name).parent.mkdir(exist_ok=True)
            (tmp_path / "p" / name).touch()
            archive.writestr(name.replace("/", "\\"), "")
    for source in "p", "p.zip":
        found = find_pictures(tmp_path / source)
        assert [file.name for file in found.files] == ["B2", "b10", "éa", "1"]
        assert found.skipped == (f"{source}/notes.txt",)


@pytest.mark.parametrize("encoding", ["utf-8", "cp850"])
def test_unflagged_names_in_a_zip(read, tmp_path, encoding):
    name = "Ángel.svg".encode(encoding)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("x" * len(name), svg(DISC))
    assert not read("a.zip", file.getvalue().replace(b"x" * len(name), name)).is_photo
    assert find_pictures(tmp_path / "a.zip").files[0].name == "Ángel"


def test_a_photo_is_upright_rounded_and_says_nothing_of_its_camera(read):
    exif = Image.Exif()
    exif.update({0x112: 6, 0x10F: "Secret"})
    picture = read("a.jpg", saved(synthetic_photo(1, (600, 400)), "jpeg", exif=exif))
    assert picture.is_photo and (picture.art.width, picture.art.height) == (400, 600)
    assert rasterise(picture.art, 300).getpixel((1, 1))[3] == 0
    assert b"Secret" not in pdf_of(picture.art)


def top_colour(picture):
    return pytest.approx(rasterise(picture.art, 64).getpixel((16, 12))[:3], abs=2)


def heic_with_codes(primaries, transfer):
    """The profile's box is overwritten in place, so that the pixels stay as they are."""
    box = b"colrnclx" + struct.pack(">3HB", primaries, transfer, 6, 0x80)
    start = HEIC.index(b"colrprof")
    return HEIC[:start] + box + HEIC[start + len(box) :]


@pytest.mark.parametrize(
    ("data", "colour"),
    [
        (HEIC, P3_ORANGE_IN_SRGB),
        (heic_with_codes(12, 13), P3_ORANGE_IN_SRGB),
        (heic_with_codes(1, 13), ORANGE),
    ],
    ids=["P3 profile", "P3 code", "sRGB code"],
)
def test_heic_is_turned_once_and_keeps_its_colours(read, data, colour):
    picture = read("a.HEIC", data)
    assert (picture.art.width, picture.art.height) == (32, 64)
    assert top_colour(picture) == colour


@pytest.mark.parametrize(
    ("data", "cause"),
    [(heic_with_codes(9, 16), "HDR"), (HEIC[:-40], "damaged")],
    ids=["PQ", "cut short"],
)
def test_heic_that_would_print_wrongly_is_refused(read, data, cause):
    with pytest.raises(DeckmakerError, match=cause):
        read("a.heic", data)


@pytest.mark.parametrize(("signal", "grey"), [(0, 0), (0.38, 118), (0.75, 247), (1, 255)])
@pytest.mark.parametrize("kind", ["HEIF", "AVIF"])
def test_hlg_is_converted(kind, signal, grey):
    """ITU-R BT.2408 puts an 18% grey card, which is 118 in sRGB, at 38%, and white paper at 75%."""
    Image.new("RGB", (16, 16), (round(255 * signal),) * 3).save(file := io.BytesIO(), kind)
    data = file.getvalue()
    start = data.index(b"colrnclx") + 8
    data = data[:start] + struct.pack(">2H", 9, 18) + data[start + 4 :]
    assert decode(data, 16).image.getpixel((8, 8)) == pytest.approx((grey,) * 3, abs=2)


def heic_of_noise(**options):
    noise = np.random.default_rng(0).integers(0, 255, (12, 16, 3), np.uint8)
    Image.fromarray(noise).resize((192, 128)).save(file := io.BytesIO(), "HEIF", **options)
    return file.getvalue()


@pytest.mark.parametrize("options", [{}, {"tile_size": 64}], ids=["whole", "tiled, as by phones"])
def test_heic_is_refused_wherever_it_is_cut(options):
    data = heic_of_noise(quality=10, **options)
    assert decode(data, 500).image.size == (192, 128)
    for length in range(len(data)):
        with pytest.raises(UnusableError, match="damaged"):
            decode(data[:length], 500)


def test_heic_may_have_a_phones_own_notes_at_its_end():
    data = heic_of_noise(tile_size=64)
    assert decode(data + b"MotionPhoto_Data" * 9, 500).image == decode(data, 500).image


@pytest.mark.parametrize("kind", ["jpeg", "png", "tiff", "webp"])
@pytest.mark.parametrize(
    ("icc", "colour"),
    [
        (profile(DISPLAY_P3), P3_ORANGE_IN_SRGB),
        (profile(ADOBE_RGB, gamma=2.2), ADOBE_ORANGE_IN_SRGB),
        (b"broken", ORANGE),
    ],
    ids=["P3", "Adobe", "broken"],
)
def test_profile_and_orientation_are_followed(read, kind, icc, colour):
    image, exif = Image.new("RGB", (64, 32), "blue"), Image.Exif()
    image.paste(ORANGE, (0, 0, 32, 32))
    exif[0x112] = 6
    picture = read(f"a.{kind}", saved(image, kind, icc_profile=icc, exif=exif, lossless=True))
    assert (picture.art.width, picture.art.height) == (32, 64)
    assert top_colour(picture) == colour


@pytest.mark.parametrize(
    ("space", "index", "colour"),
    [(0xFFFF, "R03", ADOBE_ORANGE_IN_SRGB), (0xFFFF, "R98", ORANGE), (1, "R03", ORANGE)],
)
def test_a_camera_marks_adobe_rgb_without_a_profile(read, space, index, colour):
    exif = Image.Exif()
    exif[0x8769] = {0xA001: space, 0xA005: {1: index}}
    data = saved(Image.new("RGB", (64, 64), ORANGE), "jpeg", exif=exif)
    assert top_colour(read("a.jpg", data)) == colour


UPSIDE_DOWN = struct.pack(">HHIHH", 0x112, 3, 1, 3, 0)
RESOLUTION_AS_TEXT = struct.pack(">HHI4s", 0x11A, 2, 3, b"72")


@pytest.mark.parametrize(
    "tags", [b"\0\x09cut", b"\0\x02" + UPSIDE_DOWN + RESOLUTION_AS_TEXT + bytes(4)]
)
@pytest.mark.filterwarnings("error")
def test_garbled_camera_data_does_not_spoil_a_photo(read, tags):
    exif = b"Exif\0\0MM\0*\0\0\0\x08" + tags
    data = saved(Image.new("RGB", (64, 64), ORANGE), "jpeg", exif=exif)
    assert top_colour(read("a.jpg", data)) == ORANGE


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("jpeg", "CMYK"), ("gif", "P"), ("bmp", "RGB"), ("webp", "RGB"), ("avif", "RGB")],
)
def test_clip_art_on_white_is_cut_out(read, kind, mode):
    image = on_white(rasterise(twemoji("1f34e"), 400)).convert(mode, dither=Image.Dither.NONE)
    picture = read(f"a.{kind}", saved(image, kind))
    assert not picture.is_photo and rasterise(picture.art, 50).getpixel((1, 1))[3] == 0


def test_sixteen_bit_grey_keeps_its_shade(read):
    art = read("a.png", saved(Image.fromarray(np.full((40, 40), 0x4040, np.uint16)), "png")).art
    assert rasterise(art, 10).getpixel((5, 5)) == (64, 64, 64, 255)


def test_one_message_names_every_problem(read):
    copies = "".join(f'<g id="a{n}">' + f'<use href="#a{n + 1}"/>' * 10 + "</g>" for n in range(9))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("a.jpg", saved(synthetic_photo(1, (200, 200)), "jpeg")[:1500])
        archive.writestr("b.png", saved(Image.new("RGB", (9, 9), "white"), "png"))
        archive.writestr("c.svg", svg(copies))
        archive.writestr("d.png", saved(Image.new("1", (9000, 9000)), "png"))
    problems = "(?s)a.jpg is damaged.*b.png is blank.*c.svg is too complex.*d.png is over the limit"
    with pytest.raises(DeckmakerError, match=problems):
        read("p.zip", file.getvalue())


def zipped(names, method=zipfile.ZIP_STORED, **claims):
    """A zip of discs. `claims` replace what its directory says of each, such as its size."""
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name in names:
            archive.writestr(name, svg(DISC))
        for member in archive.infolist():
            for field, value in claims.items():
                setattr(member, field, value)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped(["a.svg"], file_size=200_000_001), "a.svg is over the limit of 200 MB"),
        (zipped(["a.svg", "b.svg"], file_size=10**10 + 1), "more than 20 GB"),
        (zipped(["a.svg"], zipfile.ZIP_DEFLATED, file_size=20), "a.svg is damaged"),
        (zipped(["a.svg"], flag_bits=1), "a.svg is locked with a password"),
        (zipped(["a.svg"], zipfile.ZIP_BZIP2), "a.svg is zipped in an unusual way"),
        (zipped(["a.svg"])[:-30], "p.zip is damaged"),
    ],
    ids=["large file", "large total", "understated", "locked", "bzip2", "cut short"],
)
def test_zips_that_will_not_do(read, data, cause):
    with pytest.raises(DeckmakerError, match=cause):
        read("p.zip", data)


def test_a_zip_is_never_unpacked_to_disk(read, tmp_path):
    (tmp_path / "in").mkdir()
    read("in/p.zip", zipped(["../a.svg"]))
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["in", "p.zip"]


@pytest.mark.parametrize("source", ["p", "p.zip"])
def test_the_limit_on_files_does_not_count_the_systems(tmp_path, monkeypatch, source):
    names = ["a.svg", "b.svg", "notes.txt", ".DS_Store"]
    (tmp_path / "p.zip").write_bytes(zipped(names))
    shutil.unpack_archive(tmp_path / "p.zip", tmp_path / "p")
    monkeypatch.setattr(finding, "MOST_FILES", 3)
    assert len(find_pictures(tmp_path / source).files) == 2
    monkeypatch.setattr(finding, "MOST_FILES", 2)
    with pytest.raises(DeckmakerError, match="more than 2 files"):
        find_pictures(tmp_path / source)


@pytest.mark.parametrize(("name", "megabytes"), [("a.jpg", 200), ("a.svg", 30)])
def test_the_limit_on_a_files_size(refused, name, megabytes):
    Path(name).touch()
    os.truncate(name, megabytes * 10**6 + 1)
    message = refused(f"spotit --icons {name} --fill --symbols 3")
    assert f"{name} is over the limit of {megabytes} MB" in message


def test_outline_is_a_black_line_around_white(read):
    row = np.array(on_white(rasterise(read("a.svg", svg(DISC), ink="outline").art, 200)))[100]
    assert row[:40].min(axis=0).max() < 40 and row[50:150].min() == 255
