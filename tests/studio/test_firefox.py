"""The main flows in Firefox. Playwright drives only a build of its own, so this uses Marionette."""

import os
import shutil

import pytest
from marionette_driver import By, Wait, errors
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette
from PIL import Image, ImageColor

from tests.reading import pixels
from tests.studio.conftest import START_WITH_A_QUICK_DECK
from tests.studio.pages import PROBE

COLOURS = ["#ff0000", "#00a000", "#0000ff", "#ff00ff"]
NOT_YET = (errors.NoSuchElementException, errors.StaleElementException, FileNotFoundError)

# Headless Firefox has no drag service, so these make the event. Firefox itself reads the folder.
PICK_UP = """
const [path, done] = arguments;
const { classes, interfaces } = Components;
const folder = classes["@mozilla.org/file/local;1"].createInstance(interfaces.nsIFile);
folder.initWithPath(path);
window.File.createFromNsIFile(folder, { existenceCheck: false })
  .then((file) => void (window.wrappedJSObject.dragged = file))
  .then(done);
"""
LET_GO = """
const dataTransfer = new DataTransfer();
dataTransfer.items.add(window.dragged);
document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
"""


class Window:
    def __init__(self, firefox):
        self.firefox = firefox

    def open(self, address):
        self.firefox.navigate(address)
        self.firefox.execute_script(PROBE.read_text("utf-8"), sandbox=None)

    def settled(self):
        self.firefox.execute_async_script("window.probe.settled().then(arguments[0])", sandbox=None)

    def until(self, condition, message=""):
        wait = Wait(self.firefox, timeout=60, interval=0.1, ignored_exceptions=NOT_YET)
        return wait.until(condition, message=message)

    def find(self, selector):
        self.settled()
        return self.until(lambda firefox: firefox.find_element(By.CSS_SELECTOR, selector))

    def press(self, name):
        self.settled()
        named = f"starts-with(normalize-space(), '{name}') or @aria-label='{name}'"
        button = f"//button[not(@disabled)][{named}]"
        self.until(lambda firefox: firefox.find_elements(By.XPATH, button)[-1:])[0].click()

    def shows(self, selector, text):
        self.settled()
        self.until(lambda f: text in f.find_element(By.CSS_SELECTOR, selector).text, message=text)

    def drop(self, path):
        self.settled()
        self.firefox.execute_async_script(PICK_UP, [str(path)], sandbox="system")
        self.firefox.execute_script(LET_GO, sandbox=None)

    def drag(self, element, onto):
        mouse = self.firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(0, 0, origin=element).pointer_down()
        mouse.pointer_move(0, 0, origin=onto, duration=50).pointer_up().perform()


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def firefox(downloads):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if not path and not os.environ.get("DECKMAKER_REQUIRE_BROWSER"):
        pytest.skip("Firefox is not on the PATH")
    settings = {
        "browser.download.folderList": 2,
        "browser.download.dir": str(downloads),
        "browser.download.alwaysOpenPanel": False,
        "pdfjs.disabled": True,
        # A real drop would let the page read its folder.
        "dom.file.createInChild": True,
        "dom.filesystem.pathcheck.disabled": True,
    }
    log = str(downloads / "firefox.log")
    firefox = Marionette(
        bin=path,
        app="fxdesktop",
        headless=True,
        port=0,
        gecko_log=log,
        prefs=settings,
        app_args=["-remote-allow-system-access"],
    )
    try:
        firefox.start_session()
        firefox.set_window_rect(width=1366, height=900)
        firefox.timeout.script = 120
        yield firefox
    finally:
        firefox.cleanup()


@pytest.fixture
def window(firefox):
    yield Window(firefox)
    firefox.execute_async_script("window.probe.stop().then(arguments[0])", sandbox=None)
    firefox.execute_script("sessionStorage.clear(); localStorage.clear()")
    firefox.navigate("about:blank")


def test_a_dropped_folder_adds_its_photos_in_order_and_no_clutter(window, launch_address, tmp_path):
    (tmp_path / "Class 4/more").mkdir(parents=True)
    for name, colour in zip(["a2", "a10", "more/Zoë", ".hidden"], COLOURS, strict=True):
        Image.new("RGB", (400, 300), colour).save(tmp_path / f"Class 4/{name}.png")
    (tmp_path / "Class 4/Thumbs.db").write_bytes(b"clutter")
    window.open(launch_address)
    window.find("#view > * > *")
    window.drop(tmp_path / "Class 4")
    window.find(".tiles li:nth-child(3)")
    window.settled()
    names = window.firefox.find_elements(By.CSS_SELECTOR, ".tiles .name")
    assert [name.get_property("value") for name in names] == ["a2", "a10", "Zoë"]
    assert "Thumbs" not in window.find("body").text


def test_a_deck_is_made_edited_printed_reopened_and_played(
    window, launch_address, tmp_path, downloads
):
    window.firefox.navigate(launch_address.replace("?", "studio/logo.svg?"))
    window.firefox.execute_script(START_WITH_A_QUICK_DECK, sandbox=None)
    window.open(launch_address)
    photos = [tmp_path / f"{colour[1:]}.png" for colour in COLOURS]
    for photo, colour in zip(photos, COLOURS, strict=True):
        Image.new("RGB", (400, 300), colour).save(photo)
    window.find(".drop input[multiple]").send_keys("\n".join(map(str, photos)))
    window.find(".tiles li:nth-child(4)")
    window.press("Words")
    window.find("[aria-label='Words to add']").send_keys(Keys.RETURN.join(["sol", "luna", "mar"]))
    window.press("Add 3 items")
    window.shows(".preview[aria-busy=false] h2", "7 cards")
    window.find("[aria-label='This deck is called']").send_keys("Fox")

    window.press("Edit the picture ff0000")
    window.find(".outcome figure[aria-busy=false]")
    window.find(".surface > *")
    window.find(".surface").send_keys("+")
    window.press("Done")
    window.shows(".preview[aria-busy=false] .command", "deckmaker build")

    window.press("Edit a card")
    window.press("Card 1")
    window.find(symbols := ".card-stage .symbol polygon")
    window.drag(*window.firefox.find_elements(By.CSS_SELECTOR, symbols)[:2])
    window.shows(".soundness", "less than")
    window.press("Done")
    window.shows(".preview[aria-busy=false] .warnings", "ard 1")
    window.press("Undo")
    window.until(lambda _: "ard 1" not in window.find(".warnings").text)

    window.press("Download PDF")
    pdf = window.until(lambda _: [f for f in downloads.glob("*.pdf") if f.stat().st_size])[0]
    printed = pixels(pdf, per_mm=3).reshape(-1, 3).astype(int)
    for colour in COLOURS:
        assert (abs(printed - ImageColor.getrgb(colour)).max(axis=1) < 9).sum() > 100

    window.shows("#saved", "Saved")
    window.firefox.execute_script("sessionStorage.clear()")
    window.open(launch_address)
    window.press("Open Fox")
    window.shows(".preview[aria-busy=false] h2", "7 cards")
    window.press("Play")
    window.press("Start")
    window.find(".hand .target")
