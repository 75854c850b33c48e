import base64
import io
import zipfile

import numpy as np
import pytest
from PIL import Image

from deckmaker.drawing.geometry import at
from deckmaker.drawing.items import Page, centred
from deckmaker.drawing.pixels import on_white, rasterise
from deckmaker.errors import DeckmakerError
from deckmaker.progress import unreported
from deckmaker.symbols.pictures.finding import find_pictures
from deckmaker.symbols.pictures.likeness import compare
from deckmaker.symbols.pictures.reading import read_pictures
from deckmaker.symbols.twemoji import twemoji
from deckmaker.writers.pdf import to_pdf
from tests.benchmarks.pictures import CODES, synthetic_photo
from tests.reading import pixels

DISC = '<circle cx="50" cy="50" r="40" fill="#f00"/>'


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def svg(body, attributes='viewBox="0 0 100 100"', prologue=""):
    names = 'xmlns="http://www.w3.org/2000/svg" xmlns:xi="http://www.w3.org/2001/XInclude"'
    return f"{prologue}<svg {names} {attributes}>{body}</svg>".encode()


def embedded(kind, data):
    link = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
    return f'<image width="100" height="100" href="{link}"/>'


def pdf_of(art):
    return to_pdf([Page(20, 20, (centred(art, at(10, 10), 20),))], "", pytest.fail)


@pytest.fixture
def read(tmp_path):
    def read_one(name, data, crop=None, ink="colour"):
        (tmp_path / name).write_bytes(data)
        files = find_pictures(tmp_path / name).files
        return read_pictures(files, crop=crop, ink=ink, longest_side=300, progress=unreported)[0]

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
    assert picture.is_photo and (picture.art.width, picture.art.height) == (200, 300)
    assert rasterise(picture.art, 300).getpixel((1, 1))[3] == 0
    assert b"Secret" not in pdf_of(picture.art)


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("jpeg", "CMYK"), ("gif", "P"), ("bmp", "RGB"), ("webp", "RGB"), ("avif", "RGB")],
)
def test_clip_art_on_white_is_cut_out_and_known_as_a_copy(read, kind, mode):
    image = on_white(rasterise(twemoji("1f34e"), 400)).convert(mode, dither=Image.Dither.NONE)
    picture = read(f"a.{kind}", saved(image, kind))
    assert not picture.is_photo and rasterise(picture.art, 50).getpixel((1, 1))[3] == 0
    if mode != "P":
        with pytest.raises(DeckmakerError, match="one and other"):
            compare({"one": picture.art, "other": twemoji("1f34e")})


def test_sixteen_bit_grey_keeps_its_shade(read):
    art = read("a.png", saved(Image.fromarray(np.full((40, 40), 0x4040, np.uint16)), "png")).art
    assert rasterise(art, 10).getpixel((5, 5)) == (64, 64, 64, 255)


RED_DISCS = {
    "no size": svg(DISC, ""),
    "millimetres": svg(
        '<circle cx="20mm" cy="1in" r="30pt" fill="red"/>', 'width="21cm" height="297mm"'
    ),
    "class": svg('<style>.a{fill:red}</style><circle class="a" cx="50%" cy="50%" r="9%"/>'),
    "entity": svg(DISC.replace("#f00", "&c;"), prologue='<!DOCTYPE svg [<!ENTITY c "red">]>'),
    "white page": svg(f'<rect width="100%" height="100%" fill="#fff"/>{DISC}'),
    "mask": svg(
        f'<mask id="m">{DISC.replace("f00", "fff")}</mask>'
        '<rect width="100" height="100" fill="red" mask="url(#m)"/>'
    ),
    "drawing inside": svg(embedded("svg+xml", svg(DISC))),
    "bitmap inside": svg(
        f'<clipPath id="c">{DISC}</clipPath><g clip-path="url(#c)">'
        f"{embedded('png', saved(Image.new('RGB', (9, 9), 'red'), 'png'))}</g>"
    ),
}


@pytest.mark.parametrize("case", RED_DISCS)
def test_svg_prints_as_drawn_without_its_page(read, case):
    art = read("a.svg", RED_DISCS[case]).art
    red = (pixels(pdf_of(art)) == (255, 0, 0)).all(axis=2)
    assert red[100, 100] and not red[25, 25] and 0.48 < red.mean() < 0.79
    assert rasterise(art, 50).getpixel((2, 2))[3] == 0


@pytest.mark.parametrize(
    "data",
    [
        svg('<image href="b.png"/>'),
        svg("<style>@import 'b.css';</style>"),
        svg(r'<path style="fill:U\52 L(b.svg#a)"/>'),
        svg('<xi:include href="b.svg"/>'),
        svg(embedded("svg+xml", svg('<use href="b.svg#a"/>'))),
        svg("&b;", prologue='<!DOCTYPE svg [<!ENTITY b SYSTEM "b.txt">]>'),
    ],
)
def test_links_are_refused(read, data):
    with pytest.raises(DeckmakerError, match="needs another file"):
        read("a.svg", data)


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


def test_outline_is_a_black_line_around_white(read):
    row = np.array(on_white(rasterise(read("a.svg", svg(DISC), ink="outline").art, 200)))[100]
    assert row[:40].min(axis=0).max() < 40 and row[50:150].min() == 255


def test_bursts_and_turned_copies_get_a_warning_and_nothing_else_does(read):
    scene = synthetic_photo(2, (620, 420))
    photos = {"a": scene.crop((0, 0, 600, 400)), "b": scene.crop((12, 6, 612, 406))}
    photos |= {"c": synthetic_photo(3, (600, 400))}
    arts = {name: read(f"{name}.jpg", saved(image, "jpeg")).art for name, image in photos.items()}
    arts |= {code: twemoji(code) for code in [*CODES, "1f534", "1f7e0", "1f7e4"]}
    arts["key"] = read("key.png", saved(rasterise(twemoji("1f511"), 200).rotate(90), "png")).art
    assert [text.split(" look")[0] for text in compare(arts)] == ["a and b", "1f511 and key"]


def test_text_in_an_unknown_font_is_drawn_at_its_size_in_points(read):
    letter = '<text x="40" y="80" font-size="48pt" font-family="Unknown" fill="red">H</text>'
    art = read("a.svg", svg(f'<path d="M0 0H4V100H0zM96 0h4V100H96z"/>{letter}')).art
    rows = (pixels(pdf_of(art)) == (255, 0, 0)).all(axis=2).any(axis=1)
    assert rows.mean() == pytest.approx(0.64 * 0.656, abs=0.03)
