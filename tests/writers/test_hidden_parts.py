"""Inputs have a word or a colour in every hidden place, and no output may hold either."""

import base64
import io
import re
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw
from pypdf import PdfReader

from deckmaker import Cards, Printing, build
from tests.reading import near, pixels
from tests.studio.records import download, new_client, record, upload, upload_file

MARK, SEEN = (255, 0, 255), (0, 150, 60)
PAGE = '<svg xmlns="http://www.w3.org/2000/svg" width="63mm" height="88mm" viewBox="0 0 63 88">{}</svg>'  # noqa: E501
FORMATS = pytest.mark.parametrize("output", ["-o out/a.pdf", "--format svg -o out"])


def photo(size, *marked, kind="jpeg"):
    noise = np.random.default_rng(1).integers(-40, 40, (size[1] // 4, size[0] // 4, 1))
    image = Image.fromarray((noise + SEEN).clip(0, 255).astype(np.uint8)).resize(size)
    for box in marked:
        ImageDraw.Draw(image).rectangle(box, MARK)
    image.save(file := io.BytesIO(), kind, comment="CANARY")
    return file.getvalue()


def cornered():
    return photo((600, 600), (0, 0, 50, 50), (550, 550, 600, 600))


def wide():
    return photo((1800, 600), (0, 0, 300, 600), (1500, 0, 1800, 600))


def contents(data):
    """The file and all that is packed in it, as bytes and as images."""
    if data.startswith((b"\x89PNG", b"\xff\xd8")):
        yield Image.open(io.BytesIO(data))
    elif data.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        for name in archive.namelist():
            yield from contents(archive.read(name))
    elif data.startswith(b"%PDF"):
        reader = PdfReader(io.BytesIO(data))
        for number in reader.xref[0]:
            if hasattr(stream := reader.get_object(number), "get_data"):
                yield from contents(stream.get_data())
                if (stream.get("/ColorSpace"), stream.get("/Filter")) == (
                    "/DeviceRGB",
                    ["/FlateDecode"],
                ):
                    size = stream["/Width"], stream["/Height"]
                    yield Image.frombytes("RGB", size, stream.get_data())
    else:
        for packed in re.findall(rb"base64,([^\"]+)", data):
            yield from contents(base64.b64decode(packed))
    yield re.sub(rb"base64,[^\"]+", b"", data)


def assert_clean(*files, has_photo=True):
    found = [part for data in files for part in contents(data)]
    images = [np.asarray(p.convert("RGB")) for p in found if not isinstance(p, bytes)]

    def count(colour):
        return sum(near(image, colour, 50).sum() for image in images)

    assert files
    assert count(MARK) == 0
    assert (count(SEEN) > 1000) == has_photo
    marks = re.compile(rb"CANARY|#ff00ff|#f0f\b|\b1 0 1 rg|1.0+ 0.0+ 1.0+ rg")
    assert [m for p in found if isinstance(p, bytes) for m in marks.findall(p)] == []


def written():
    return [file.read_bytes() for file in Path("out").iterdir()]


@pytest.fixture(autouse=True)
def subject_in_the_middle(monkeypatch):
    """Without a mask, a crop would hide nothing."""
    mask = Image.new("L", (100, 100))
    mask.paste(255, (40, 40, 60, 60))
    for name in "subject_mask", "known_mask":
        monkeypatch.setattr(f"deckmaker.pictures.masks.{name}", lambda *_: mask)


def image_tag(data, place):
    return f'<image {place} href="data:image/jpeg;base64,{base64.b64encode(data).decode()}"/>'


@FORMATS
@pytest.mark.parametrize(
    ("picture", "command"),
    [
        (wide, "memory --words w.txt --back-image p.jpg"),
        (cornered, "memory --emoji 🐶 --icons p.jpg --crop circle"),
        (cornered, "hamilternion --courts p.jpg"),
        (wide, "cards c.csv --template cover.svg"),
        (cornered, "cards c.csv --template frame.svg"),
    ],
)
def test_a_photo_is_stored_only_where_it_prints(run, output, picture, command):
    Path("p.jpg").write_bytes(picture())
    Path("w.txt").write_text("one\ntwo\n")
    Path("c.csv").write_text("Picture\np.jpg\n")
    slot = '<rect id="Picture_cover" x="5" y="5" width="50" height="50"/>'
    Path("cover.svg").write_text(PAGE.format(slot))
    Path("frame.svg").write_text(PAGE.format(slot + '<path d="M0 0H63V14H0ZM0 46H63V70H0Z"/>'))
    run(f"{command} {output}")
    assert_clean(*written())


def test_a_box_holds_only_what_it_shows_of_a_photo(run):
    Path("p.jpg").write_bytes(wide())
    run("memory --emoji 🐶🐱 --back-image p.jpg --box -o out/a.pdf")
    assert_clean(*written())


@FORMATS
def test_nothing_is_stored_under_transparency_or_after_a_png(run, output):
    image = Image.open(io.BytesIO(cornered())).convert("RGBA")
    ImageDraw.Draw(alpha := Image.new("L", image.size)).ellipse((0, 0, 599, 599), 255)
    image.putalpha(alpha)
    image.save(file := io.BytesIO(), "png")
    Path("p.png").write_bytes(file.getvalue() + b"CANARY")
    run(f"memory --emoji 🐶 --icons p.png {output}")
    assert_clean(*written())


HIDDEN = """<metadata>CANARY</metadata><!-- CANARY --><g id="CANARY" class="CANARY">CANARY
<circle cx="31" cy="44" r="25" fill="#123456" aria-label="CANARY" data-name="CANARY"/></g>
<defs><path id="unused" d="M9 9h9v9z" fill="#ff00ff"/></defs>
<path d="M9 9h9v9z" fill="#ff00ff" display="none"/><path d="M9 9h9v9z" fill="#ff00ff" opacity="0"/>
<path d="M9 9h9v9z" fill="#ff00ff" visibility="hidden"/><path d="M69 9h3v9z" fill="#ff00ff"/>"""


@FORMATS
@pytest.mark.parametrize("has_photo", [False, True])
@pytest.mark.parametrize("command", ["memory --emoji 🐶 --icons", "cards c.csv --template"])
def test_a_drawing_is_stored_without_its_hidden_parts(run, output, command, has_photo):
    clip = '<clipPath id="c"><circle cx="31" cy="44" r="20"/></clipPath>'
    photos = image_tag(cornered(), 'x="11" y="24" width="40" height="40" clip-path="url(#c)"')
    photos += image_tag(wide(), 'x="200" width="90" height="30"')
    slot = '<rect id="Name" x="5" y="72" width="50" height="10" fill="#123456"/>'
    Path("d.svg").write_text(PAGE.format(HIDDEN + (clip + photos) * has_photo + slot))
    Path("c.csv").write_text("Name\nAda\n")
    run(f"{command} d.svg {output}")
    assert_clean(*written(), has_photo=has_photo)


@pytest.mark.parametrize("format_", ["pdf", "svg"])
def test_a_template_keeps_only_the_text_on_its_page(tmp_path, monkeypatch, format_):
    monkeypatch.chdir(tmp_path)
    Path("c.csv").write_text("Name\nAda\n")
    Path("t.svg").write_text(
        PAGE.format(
            """<clipPath id="c"><rect width="63" height="9"/></clipPath><g font-size="6">
            <text x="9" y="20">{Name}</text><text x="200" y="20">CANARY</text>
            <text x="9" y="97">CANARY</text><text x="40" y="40">Seen to the edge CANARY</text>
            <text x="9" y="60" clip-path="url(#c)">CANARY</text>
            <text x="9" y="70" display="none">CANARY</text></g>"""
        )
    )
    output = "out/a.pdf" if format_ == "pdf" else "out"
    build(Cards(data="c.csv", template="t.svg"), output, Printing(format=format_))
    assert_clean(*written(), has_photo=False)
    assert any(b"Seen to" in part for data in written() for part in contents(data))


def test_a_back_still_shows_its_photo_to_the_edge_of_the_bleed(run):
    image = Image.open(io.BytesIO(wide()))
    image.paste((200, 40, 20), (560, 0, 680, 600))
    image.save("p.jpg")
    run("memory --emoji 🐶🐱 --back-image p.jpg --layout single --bleed 3 -o a.pdf")
    edge = pixels("a.pdf", page=1)[5:-5, 1]
    assert abs(edge.astype(int) - (200, 40, 20)).max() < 30


def test_the_studio_downloads_only_what_prints(tmp_path):
    client = new_client(tmp_path)
    rows = [upload(client, "p.jpg", cornered()), "cat"]
    back = upload_file(client, "back.jpg", wide())
    assert_clean(download(client, record("memory", rows, crop="circle", back_image=back))[0])
