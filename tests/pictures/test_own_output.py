import shutil
from pathlib import Path

import pytest
from PIL import Image, ImageDraw
from pypdf import PdfReader

from deckmaker.pictures.finding import find_pictures

OUTPUTS = [
    "--format png --dpi 40",
    "--format png --dpi 40 --backs --title 🐸",
    "--preset mpc-poker --only 1",
    "--format tts --dpi 40",
    "--format tts --dpi 40 --title 🐸",
    "--format svg --title 🐸",
    "--format svg-sheets",
]


def drawing(path, corners=3, **settings):
    image = Image.new("RGBA", (64, 64))
    colour = (25 * corners, 250 - 25 * corners, 90 * (corners % 3))
    ImageDraw.Draw(image).regular_polygon((32, 32, 30), corners, fill=colour)
    Path(path).parent.mkdir(exist_ok=True)
    image.save(path, **settings)


def pictures(source):
    found = find_pictures(Path(source))
    assert not found.skipped
    return [file.name for file in found.files]


@pytest.mark.parametrize("options", OUTPUTS)
def test_output_is_left_out_even_renamed_or_zipped(run, options):
    drawing("pics/mine.png")
    run(f"proset --dots 3 {options} -o pics/cards")
    for number, file in enumerate(list(Path("pics/cards").glob("*.??g"))):
        file.rename(file.with_stem(f"cat {number}"))
    assert pictures("pics") == pictures(shutil.make_archive("pics", "zip", "pics")) == ["mine"]
    assert pictures(next(Path("pics/cards").glob("cat 0.*"))) == ["cat 0"]


def test_cut_files_are_left_out(run):
    run("proset --dots 3 --cut-file -o pics/deck.pdf")
    Path("pics/deck.pdf").unlink()
    assert pictures("pics") == []


def test_pictures_that_only_resemble_output_are_kept(tmp_path):
    drawing(tmp_path / "spotit-001.png", dpi=(300, 300))
    drawing(tmp_path / "spotit-back.png", dpi=(300, 300))
    Image.new("RGB", (50, 50), "white").save(tmp_path / "spotit-002.png", dpi=(300, 300))
    (tmp_path / "a.svg").write_text('<svg><text>data-generator="deckmaker"</text></svg>')
    (tmp_path / "empty.png").touch()
    assert len(pictures(tmp_path)) == 5


def test_a_second_run_gives_the_same_cards(run):
    for corners in range(3, 10):
        drawing(f"pics/{corners}.png", corners)
    line = "spotit --icons pics --effort draft --format png --dpi 40 --title 🐸 -o pics/cards"
    assert "Left out" not in run(line)
    first = {file: file.read_bytes() for file in Path("pics/cards").iterdir()}
    summary = run(line)
    assert "Left out 7 files that deckmaker wrote" in summary and "Skipped" not in summary
    assert {file: file.read_bytes() for file in Path("pics/cards").iterdir()} == first


@pytest.mark.parametrize(
    "options", ["--format png --dpi 40", "--format tts --dpi 40", "--format svg"]
)
def test_loose_cards_carry_the_credit_inside_and_beside_them(run, options):
    assert "credit" not in run(f"proset --dots 3 {options} -o plain")
    assert not list(Path("plain").glob("*credits.txt"))
    assert "CC BY 4.0" in run(f"proset --dots 3 --backs --title 🐸 {options} -o cards")
    assert Path("cards/proset-credits.txt").exists()
    assert all(b"Twemoji" in file.read_bytes() for file in Path("cards").rglob("*.??g"))
    assert b"Twemoji" in Path("cards/proset-credits.txt").read_bytes()


def test_one_card_a_page_carries_the_credit(run):
    assert "CC BY 4.0" in run("spotit --symbols 3 --effort draft --layout single -o deck.pdf")
    assert "Twemoji" in PdfReader("deck.pdf").metadata.subject
