"""When the compiled search is loaded, and what happens if it is in no cache."""

import subprocess
import sys

import pytest

PROGRAM = """
import atexit, sys
atexit.register(lambda: print("numba" in sys.modules))
from deckmaker.__main__ import run
run()
"""


def in_new_process(line, before=""):
    command = [sys.executable, "-c", before + PROGRAM, *line.split()]
    return subprocess.run(command, capture_output=True, text=True, check=True)


@pytest.mark.parametrize(
    ("line", "packs"),
    [
        ("build a.deck", False),
        ("spotit -o a.json", False),
        ("memory", False),
        ("build a.deck --gap 3", True),
    ],
)
def test_only_a_command_that_packs_imports_numba(run, line, packs):
    run("spotit --symbols 3 --effort draft --save a.deck")
    assert in_new_process(line).stdout.split()[-1] == str(packs)


def test_with_nowhere_to_cache_it_says_that_it_compiles_and_makes_the_same_deck(run, tmp_path):
    run("spotit --symbols 3 -o cached.pdf")
    no_folder = "import numba.core.caching as caching; caching.CacheImpl._locator_classes.clear()"
    result = in_new_process("spotit --symbols 3 -o compiled.pdf", no_folder)
    assert "Compiling the packer" in result.stderr
    assert (tmp_path / "compiled.pdf").read_bytes() == (tmp_path / "cached.pdf").read_bytes()
