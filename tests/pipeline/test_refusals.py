import errno
import os
import signal
import subprocess
import sys
import unicodedata
from contextlib import suppress
from pathlib import Path

import click
import pytest
from PIL import Image

from deckmaker import DeckmakerError, SpotIt
from deckmaker.cli.console import show
from deckmaker.safe_write import Report


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("spotit --symbols 13", "from 3 to 12"),
        ("spotit --order 6", "--symbols 7"),
        ("spotit --order 3 --symbols 8", "--order or --symbols alone"),
        ("spotit --cards 58", "at most 57"),
        ("spotit --size 300mm", "larger --paper"),
        ("spotit --size 3", "without a unit"),
        ("spotit --size huge", "poker"),
        ("spotit --shape circle --size poker", "--shape rectangle"),
        ("spotit --icons nowhere", "default"),
        ("spotit --gap nan", "--gap"),
        ("spotit --size 600mm --dpi 1200 --format png --icons nowhere", "--dpi 313 or less"),
        ("proset --dpi 1200 --copies 60 --format png", "limit is 10,000"),
        ("proset --dots 8", "from 3 to 7"),
        ("proset --paper b5", "letter"),
        ("proset --dpi 100", "--format png"),
        ("proset -o deck.json --paper a3", "no sheets"),
        ("proset -o deck.json --format pdf", "contradicts"),
        ("proset -o deck.jpg", "cannot write a .jpg"),
        ("cayley -o table.csv --large", "--large"),
        ("check nowhere.json", "nowhere.json"),
    ],
)
def test_one_plain_message_and_nothing_written(refused, line, words):
    message = refused(line)
    assert words in message
    assert message.count("\n") == 1
    assert not list(Path().iterdir())


def test_python_callers_get_the_same_checks():
    assert SpotIt(gap="0.1in", symbols="5") == SpotIt(gap=2.54, symbols=5)
    with pytest.raises(DeckmakerError) as caught:
        SpotIt(symbols=4.5)
    assert caught.value.option == "symbols"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ('{\n  // mine\n  "format": 1}', "line 2, column 3: '// mine'"),
        ('{"format": "1", "game": "spotit", "cards": []}', '"format" is "1"'),
        ('{"format": 1, "game": "spotit", "cards": [{"number": 1.5, "symbols": ["é"]}]}', '["é"]'),
    ],
)
def test_a_mistyped_deck_is_quoted(refused, text, cause):
    Path("deck.json").write_text(text, encoding="utf-8")
    assert cause in refused("check deck.json")


def test_a_deck_that_another_program_saved_is_not_refused(run):
    Path("pairs.txt").write_text("".join(f"é{n}\tñ{n}\n" for n in range(7)), encoding="utf-8")
    run("spotit --pairs pairs.txt -o deck.json")
    text = Path("deck.json").read_text(encoding="utf-8").replace('"number": 1,', '"number": 1.0,')
    Path("deck.json").write_text(unicodedata.normalize("NFD", text), encoding="utf-16")
    assert "is sound" in run("check deck.json")


def test_each_command_gives_a_warning_once(capsys):
    for _ in range(2):
        with click.Context(click.Command("all")):
            show(Report((), "Wrote a.pdf", warnings=("no cairo",)))
            show(Report((), "Wrote b.pdf", warnings=("no cairo", "blurred")))
        assert capsys.readouterr().err == "  Warning: no cairo\n  Warning: blurred\n"


def test_large_photos_on_huge_cards_are_refused_undecoded(refused):
    Path("photos").mkdir()
    Image.new("L", (4000, 3000)).save("photo.jpg")
    for n in range(31):
        Path(f"photos/{n}.jpg").write_bytes(Path("photo.jpg").read_bytes()[:2000])
    line = "spotit --icons photos --layout single --size"
    assert "limit of 200 megapixels" in refused(f"{line} 600mm")
    assert "megapixels" not in refused(f"{line} 400mm")


def test_a_file_in_the_way_is_named_and_kept(refused):
    Path("taken").write_text("mine")
    assert "taken is a file" in refused("proset --format svg -o taken")
    assert "taken is a file" in refused("proset -o taken/deep/deck.pdf")
    assert Path("taken").read_text() == "mine"


def test_leftover_cards_are_mentioned_and_kept(run):
    run("proset --dots 4 --format svg -o cards")
    Path("cards/notes.txt").touch()
    assert "8 files left over" in run("proset --dots 3 --format svg -o cards")
    assert len(list(Path("cards").iterdir())) == 16


def test_cards_are_not_written_among_the_pictures(refused):
    Path("art").mkdir()
    for n in range(7):
        Image.effect_noise((40, 40), 90).save(f"art/spotit-00{n}.png")
    before = {file: file.read_bytes() for file in Path("art").iterdir()}
    assert "Choose another" in refused("spotit --icons art --effort draft --format png -o art")
    assert {file: file.read_bytes() for file in Path("art").iterdir()} == before


@pytest.mark.parametrize(
    ("failure", "code"), [(OSError(errno.ENOSPC, "No space left"), 2), (KeyboardInterrupt(), 1)]
)
def test_a_failure_part_way_leaves_the_earlier_deck_whole(run, monkeypatch, failure, code):
    run("proset --dots 3 --format svg -o cards")
    before = {file: file.read_bytes() for file in Path("cards").iterdir()}
    write, calls = Path.write_bytes, []

    def failing(path, data):
        calls.append(path)
        write(path, data if len(calls) < 4 else data[:10])
        if len(calls) == 4:
            raise failure

    monkeypatch.setattr(Path, "write_bytes", failing)
    run("proset --dots 4 --format svg -o cards", code=code)
    assert {file: file.read_bytes() for file in Path("cards").iterdir()} == before


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_ctrl_c_at_the_progress_bar(tmp_path):
    (deck := tmp_path / "deck.pdf").write_text("earlier")
    screen, terminal = os.openpty()
    slow_to_pack = ["spotit", "--symbols", "12", "--effort", "best"]
    with subprocess.Popen(
        [sys.executable, "-m", "deckmaker", *slow_to_pack, "-o", deck],
        stderr=terminal,
        env=os.environ | {"TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A shell may ignore it.
    ) as build:
        os.close(terminal)
        shown = b""
        while b"Packing cards" not in shown and (more := os.read(screen, 4096)):
            shown += more
        build.send_signal(signal.SIGINT)
        with suppress(OSError):  # Linux's way of saying that the terminal has closed
            while more := os.read(screen, 4096):
                shown += more
    os.close(screen)
    assert build.returncode == 1 and b"Aborted!" in shown and b"Traceback" not in shown
    assert shown.rindex(b"\x1b[?25h") > shown.rindex(b"\x1b[?25l"), "the cursor stayed hidden"
    assert list(tmp_path.iterdir()) == [deck] and deck.read_text() == "earlier"
