import compileall
import gc
import os
import shutil
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings
from playwright.sync_api import sync_playwright

from deckmaker.cli.commands import commands
from deckmaker.messages import Message
from tests.command_lines import split

# As the program does for itself. Idle threads of these libraries spin, beside other workers.
gc.set_threshold(100_000)
os.environ.update(OPENBLAS_NUM_THREADS="1", OPENCV_FOR_THREADS_NUM="1")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


MODEL_SETTINGS = ("DECKMAKER_MODEL", "DECKMAKER_CACHE")
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
# Unseen pages of the browser's own, which cost as much to draw as the studio does.
NEEDLESS = (
    "InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,"
    "SpareRendererForSitePerProcess,RenderDocument,PaintHolding"
)


def pytest_configure(config):
    """Where Python is told to write no bytecode, every program that a test starts would compile."""
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(config.rootpath / "deckmaker", quiet=1)


@pytest.fixture(autouse=True)
def messages_keep_their_data(monkeypatch):
    """An f-string would drop a message's options and rows, and the studio would show flags."""

    def checked(message, spec):
        caller = sys._getframe(1).f_globals["__name__"]
        is_library = caller.startswith("deckmaker.") and not caller.startswith("deckmaker.cli")
        assert not (is_library and (message.options or message.rows)), f"{caller}: {message!s}"
        return format(str(message), spec)

    monkeypatch.setattr(Message, "__format__", checked, raising=False)


@pytest.fixture(scope="session", autouse=True)
def no_model(tmp_path_factory):
    """Photos stay whole, also in the programs that tests start. Gives the user's own settings."""
    own = {name: os.environ.get(name, "") for name in MODEL_SETTINGS}
    with pytest.MonkeyPatch.context() as patch:
        for name in MODEL_SETTINGS:
            patch.setenv(name, str(tmp_path_factory.mktemp("empty")))
        yield own


@pytest.fixture(scope="session")
def model_settings(no_model, tmp_path_factory):
    """The environment for the real model, which is downloaded once, and for this run's masks."""
    from deckmaker.pictures import model

    cache = tmp_path_factory.mktemp("cache")
    if not (folder := no_model["DECKMAKER_MODEL"]):
        folder = tmp_path_factory.mktemp("model")
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("DECKMAKER_CACHE", no_model["DECKMAKER_CACHE"])
            (folder / model.FILE.name).write_bytes(model.downloaded())
    return {"DECKMAKER_MODEL": str(folder), "DECKMAKER_CACHE": str(cache)}


@pytest.fixture
def real_model(model_settings, monkeypatch):
    """Lets a test, and the programs that it starts, run the model. Gives the model's folder."""
    for name, value in model_settings.items():
        monkeypatch.setenv(name, value)
    return Path(model_settings["DECKMAKER_MODEL"])


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command line in an empty folder, with every note shown, and checks its exit code."""
    monkeypatch.chdir(tmp_path)

    def invoke(line, *, code=0, env=None, verbose=True):
        defaults = dict.fromkeys(["DECKMAKER_PAPER", "DECKMAKER_BACK_OFFSET", "DECKMAKER_LANGUAGE"])
        defaults["DECKMAKER_VERBOSE"] = str(verbose)
        result = CliRunner().invoke(
            commands, split(line), catch_exceptions=False, env=defaults | (env or {})
        )
        assert result.exit_code == code, result.output
        return result.output

    return invoke


@pytest.fixture
def refused(run):
    """Runs a command line that must be refused, and returns the message."""

    def invoke(line):
        message = run(line, code=2)
        assert message.startswith("Error: ")
        return message

    return invoke


@pytest.fixture(scope="session")
def browser():
    """The headless shell is Chromium without its windows, and takes a third less time."""
    path = next(filter(None, map(shutil.which, ("chromium-headless-shell", *BROWSERS))), None)
    if not path and not os.environ.get("DECKMAKER_REQUIRE_BROWSER"):
        pytest.skip(f"no browser on the PATH: looked for {', '.join(BROWSERS)}")
    with sync_playwright() as playwright:
        switches = ["--disable-gpu", f"--disable-features={NEEDLESS}"]
        yield playwright.chromium.launch(executable_path=path, args=switches)
