import errno
import os
import signal
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from deckmaker import DeckmakerError
from deckmaker import safe_write as replacing
from deckmaker.safe_write import save, undo_pending

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and permission bits")


@pytest.fixture(autouse=True)
def only_this_tests_work_is_undone(monkeypatch):
    """A real stop ends the process. This one goes on, and other tests' files must outlive it."""
    monkeypatch.setattr("deckmaker.safe_write._pending", [])


def tree(folder):
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in Path(folder).rglob("*")
    }


def test_a_read_only_key_keeps_its_worksheet_too(refused):
    for name in "w.pdf", "w-key.pdf":
        Path(name).write_bytes(b"earlier")
    Path("w-key.pdf").chmod(0o444)
    assert "w-key.pdf: it is read-only" in refused("handout proset -o w.pdf --force")
    assert tree(".") == {"w.pdf": b"earlier", "w-key.pdf": b"earlier"}


@posix
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_keeps_its_permissions(tmp_path, mode):
    (file := tmp_path / "deck.pdf").touch()
    file.chmod(mode)
    save([(file, b"new")], force=True)
    assert (tree(tmp_path), stat.S_IMODE(file.stat().st_mode)) == ({"deck.pdf": b"new"}, mode)


@pytest.mark.parametrize("has_links", [True, False])
def test_a_failed_rename_undoes_those_before_it(tmp_path, monkeypatch, has_links):
    for name in "a", "c":
        (tmp_path / name).write_bytes(b"earlier")
    before, rename = tree(tmp_path), Path.replace

    def refuse(*_):
        raise PermissionError(errno.EACCES, "In use")

    def replace(source, target):
        return (refuse if (source.suffix, target.name) == (".part", "c") else rename)(
            source, target
        )

    monkeypatch.setattr(Path, "replace", replace)
    if not has_links:
        monkeypatch.setattr(os, "link", refuse)
    with pytest.raises(DeckmakerError, match="c: In use"):
        save(((tmp_path / name, b"new") for name in ("a", "deep/er/b", "c")), force=True)
    assert tree(tmp_path) == before


@pytest.mark.parametrize("unwinds", [True, False])
def test_a_stop_at_any_line_leaves_all_or_nothing(tmp_path, unwinds):
    earlier = {"a": b"earlier", "c": b"earlier"}
    later = {"a": b"new", "deep": False, "deep/b": b"new", "c": b"new"}
    outcomes = []

    def stopped_after(lines, folder):
        def trace(frame, event, _):
            nonlocal lines
            lines -= event == "line"
            if lines == 0:
                if not unwinds:
                    undo_pending()
                    outcomes.append(tree(folder))
                raise KeyboardInterrupt
            return trace if frame.f_code.co_filename == replacing.__file__ else None

        usual = sys.gettrace()
        sys.settrace(trace)
        try:
            save(((folder / name, b"new") for name in ("a", "deep/b", "c")), force=True)
        except KeyboardInterrupt:
            outcomes.append(tree(folder))
        finally:
            sys.settrace(usual)
        return lines <= 0

    for lines in range(1, 1000):
        (folder := tmp_path / str(lines)).mkdir()
        for name, content in earlier.items():
            (folder / name).write_bytes(content)
        # An exception from a tracer can stay as the context of every later one in its thread.
        with ThreadPoolExecutor(1) as thread:
            if not thread.submit(stopped_after, lines, folder).result():
                break
    assert (outcomes[0], outcomes[-1]) == (earlier, later)
    assert all(outcome in (earlier, later) for outcome in outcomes)


MOMENTS = {
    "importing": "on('import', lambda name, *_: name == 'deckmaker.messages', stop)",
    "in a finaliser": "on('os.mkdir', lambda *_: True, type('', (), {'__del__': stop}))",
    "in a C callback": "on('os.mkdir', lambda *_: True, ctypes.CFUNCTYPE(None)(stop))",
    "writing": "on('open', lambda path, *_: str(path).endswith('.part'), stop, skip=3)",
    "renaming": "on('os.rename', lambda *_: True, stop, skip=3)",
}
PROGRAM = """
import ctypes, os, runpy, signal, sys
signal.signal({number}, {inherited})
def stop(*_):
    os.kill(os.getpid(), {number})
def on(wanted, suits, act, skip=0):
    seen = []
    def hook(event, arguments):
        if event == wanted and suits(*arguments):
            seen.append(event)
            if len(seen) == skip + 1:
                act()
    sys.addaudithook(hook)
{moment}
runpy.run_module("deckmaker", run_name="__main__")
"""


def signalled(name, moment, folder, inherited="signal.default_int_handler"):
    program = PROGRAM.format(number=f"signal.{name}", moment=moment, inherited=inherited)
    line = ["proset", "--dots", "3", "--format", "svg", "-o", folder / "new/cards"]
    return subprocess.run([sys.executable, "-B", "-c", program, *line], capture_output=True)


@posix
@pytest.mark.parametrize(
    ("name", "moment"),
    [*(("SIGINT", moment) for moment in MOMENTS), ("SIGTERM", "writing"), ("SIGHUP", "renaming")],
)
def test_a_signal_leaves_no_traceback_and_no_files(tmp_path, name, moment):
    result = signalled(name, MOMENTS[moment], tmp_path)
    expected = (1, b"Aborted!") if name == "SIGINT" else (-getattr(signal, name), b"")
    assert (result.returncode, result.stderr.strip()) == expected
    assert not tree(tmp_path)


@posix
def test_nohup_is_respected(tmp_path):
    assert signalled("SIGHUP", MOMENTS["writing"], tmp_path, "signal.SIG_IGN").returncode == 0
    assert len(list(tmp_path.glob("new/cards/*"))) == 7


def test_the_library_leaves_signals_alone(tmp_path, monkeypatch):
    from deckmaker import ProSet, build

    monkeypatch.setattr(signal, "signal", lambda *_: pytest.fail("a handler was installed"))
    assert build(ProSet(dots=3), tmp_path).files[0].exists()
