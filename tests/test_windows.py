"""What differs on Windows. `.ci/windows` runs these under Wine."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from deckmaker.shell import powershell_text
from tests.pipeline.test_replacing import tree
from tests.reading import texts

windows = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")

PLAIN = ["--title", "Grandma's", "#0f7b8a", "Tom&Jerry", "$5", "it’s $5", "“a b”", "`n", "a;b|c"]
PLAIN += [
    "@x",
    "(1)",
    "{1}",
    "1,2",
    "-1.5,2",
    "-x.y",
    "1.50",
    "007",
    "1kb",
    "a\nb",
    "C:\\a\\",
    "猫",
]
AWKWARD = ["", '3" of snow', 'say "hi" now', '"', 'a\\"b', "C:\\my pictures\\"]


@pytest.mark.parametrize("shell", ["pwsh", "powershell"])
def test_powershell_hands_on_every_word_as_it_is(shell, tmp_path):
    # The powershell.exe of Wine does nothing.
    if not (program := shutil.which(shell)) or "WINEPREFIX" in os.environ:
        pytest.skip(f"needs {shell}")
    (tmp_path / "echo.py").write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    commands = [PLAIN, AWKWARD + PLAIN]
    lines = [powershell_text(["python", "echo.py", *words]) for words in commands]
    script = "\n".join([f"Set-Alias python '{sys.executable}'", *lines])
    (tmp_path / "typed.ps1").write_text(script, encoding="utf-8-sig")
    line = [program, "-NoProfile", "-ExecutionPolicy", "Bypass", "-File", "typed.ps1"]
    printed = subprocess.check_output(line, cwd=tmp_path, text=True)
    assert list(map(json.loads, printed.splitlines())) == commands


@windows
def test_a_title_is_no_pattern_and_no_variable(tmp_path):
    line = ["proset", "--dots", "3", "--title", "Win $$ %OS%", "-o", tmp_path / "a.pdf"]
    subprocess.run([sys.executable, "-m", "deckmaker", *line], check=True, capture_output=True)
    assert "Win $$ %OS%" in texts(tmp_path / "a.pdf")[0]


@windows
def test_a_key_that_is_open_in_a_viewer_keeps_its_worksheet_too(refused):
    for name in "w.pdf", "w-key.pdf":
        Path(name).write_bytes(b"earlier")
    with Path("w-key.pdf").open("rb"):
        assert "w-key.pdf: it seems to be open" in refused("handout proset -o w.pdf")
    assert tree(".") == {"w.pdf": b"earlier", "w-key.pdf": b"earlier"}


# Windows tells of a closed console by starting a thread at CtrlRoutine, with the event's number.
CLOSED_DURING = """
import ctypes, pathlib, runpy, threading, time, waitress.server
def close(*_):
    threading.Thread(target=ctypes.windll.kernelbase.CtrlRoutine, args=[2], daemon=True).start()
    time.sleep(30)
{} = close
runpy.run_module("deckmaker", run_name="__main__")
"""


@windows
@pytest.mark.parametrize(
    ("line", "step"),
    [
        ("proset --dots 3 --format svg -o new/cards", "pathlib.Path.write_bytes"),
        ("studio --no-browser --port 0 --library ../decks", "waitress.server.BaseWSGIServer.run"),
    ],
    ids=["writing", "studio"],
)
def test_closing_the_console_leaves_no_files(tmp_path, line, step):
    (folder := tmp_path / "work").mkdir()
    result = subprocess.run(
        [sys.executable, "-B", "-c", CLOSED_DURING.format(step), *line.split()],
        cwd=folder,
        env=os.environ | {"TMPDIR": str(folder)},
        capture_output=True,
    )
    assert result.stderr.strip() == b"Aborted!"
    assert not tree(folder)
