"""Fonts are chosen by their tables. These have Windows' file names, which give nothing away."""

import io
import zipfile
from pathlib import Path

import find_system_fonts_filename
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont

from deckmaker.studio.library.migration import from_format_1
from deckmaker.studio.uploads import Uploads
from deckmaker.typeset import fonts
from deckmaker.typeset import fonts as system_fonts

KOREAN, CHINESE = 1 << 19, 1 << 18
FONTS = {
    "arial": ("ש", {}),
    "arialbd": ("ש", {"usWeightClass": 700}),
    "arialabi": ("ש", {"usWeightClass": 700, "fsSelection": 1}),
    "ariala": ("ש", {"usWidthClass": 3}),
    "malgun": ("猫한", {"ulCodePageRange1": KOREAN}),
    "malgunbd": ("猫한", {"ulCodePageRange1": KOREAN, "usWeightClass": 700}),
    "msyh": ("猫", {"ulCodePageRange1": CHINESE}),
}


def write_font(path, letters, metrics):
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((500, 700))
    pen.lineTo((900, 0))
    pen.closePath()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(names := [".notdef", "letter"])
    builder.setupCharacterMap(dict.fromkeys(map(ord, letters), "letter"))
    builder.setupGlyf(dict.fromkeys(names, pen.glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys(names, (1000, 0)))
    builder.setupHorizontalHeader()
    builder.setupNameTable({"familyName": path.stem, "styleName": "Regular"})
    builder.setupOS2(**metrics)
    builder.save(path)


@pytest.fixture
def installed(tmp_path, monkeypatch):
    for name, font in FONTS.items():
        write_font(tmp_path / f"{name}.ttf", *font)
    (tmp_path / "a-broken.ttf").write_bytes(b"no font")
    paths = set(map(str, tmp_path.iterdir()))
    monkeypatch.setattr(find_system_fonts_filename, "get_system_fonts_filename", lambda: paths)
    monkeypatch.setattr(fonts, "system_fonts", system_fonts.system_fonts.__wrapped__)
    monkeypatch.setattr(fonts, "_installed", fonts._installed.__wrapped__)


@pytest.mark.parametrize(
    ("letter", "style", "name"),
    [
        ("ש", "regular", "arial"),
        ("ש", "bold", "arialbd"),
        ("猫", "bold", "msyh"),
        ("한", "bold", "malgunbd"),
    ],
)
def test_the_best_font_for_a_letter(installed, letter, style, name):
    assert fonts.font_for(letter, style, None).path.endswith(f"{name}.ttf")


@pytest.fixture
def collection(tmp_path, monkeypatch):
    """Like Noto Sans CJK, it begins with Japanese, and each face claims Chinese too."""
    whole, path = TTCollection(), tmp_path / "all.ttc"
    for name in "JP Regular", "SC Regular", "TC Regular", "JP Bold", "SC Bold", "TC Bold":
        metrics = {"ulCodePageRange1": CHINESE, "usWeightClass": 700 if "Bold" in name else 400}
        write_font(face := tmp_path / f"{name}.ttf", "骨头頭ほ", metrics)
        whole.fonts.append(TTFont(face))
    whole.save(path)
    monkeypatch.setattr(
        find_system_fonts_filename, "get_system_fonts_filename", lambda: {str(path)}
    )
    monkeypatch.setattr(fonts, "system_fonts", system_fonts.system_fonts.__wrapped__)
    monkeypatch.setattr(fonts, "_installed", fonts._installed.__wrapped__)
    return path


@pytest.mark.parametrize("is_given", [False, True])
@pytest.mark.parametrize(
    ("word", "face"), [("头", "SC Bold"), ("頭", "TC Bold"), ("ほ", "JP Bold")]
)
def test_a_project_keeps_the_face_that_suits_its_list(run, collection, word, face, is_given):
    Path("list.txt").write_text(f"骨 = bone\n{word} = other\n", encoding="utf-8")
    font = f"--font {collection.as_posix()}" * is_given
    run(f"flashcards --pairs list.txt {font} --save a.deck -o first.pdf")
    with zipfile.ZipFile("a.deck") as project:
        kept = [
            TTFont(io.BytesIO(project.read(name)))
            for name in project.namelist()
            if "fonts/" in name
        ]
    assert [each["name"].getDebugName(1) for each in kept] == [face]


def test_an_old_library_deck_keeps_the_first_face(collection, tmp_path):
    uploads = Uploads(tmp_path / "uploads", tmp_path / "saved")
    token = uploads.add_copy(collection).partition("/")[0]
    deck = {"name": "", "game": "spotit", "items": [], "own": {}, "shared": {"font": token}}
    migrated = uploads.path(from_format_1(deck, uploads)["options"]["font"])
    assert fonts.users_font(str(collection)).face == 4
    font = fonts.users_font(str(migrated))
    assert font.face == 0 and font.has("骨")
