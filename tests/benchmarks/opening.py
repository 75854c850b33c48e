"""Times the studio as it opens a deck of 57 photos, and prints a table for docs/performance.md.

Give it a folder of 57 photos to use those in place of made-up ones.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.benchmarks.__main__ import DECKMAKER, print_line
from tests.benchmarks.launching import killed_afterwards
from tests.benchmarks.pictures import write_photos
from tests.conftest import BROWSERS

_STAGES = {
    "Items to edit": "document.querySelectorAll('.form img').length === 57",
    "Photos in view and cards": """[...document.querySelectorAll('.form img, .sheet img')]
        .filter((image) => image.getBoundingClientRect().top < innerHeight)
        .every((image) => image.naturalWidth) && document.querySelector('.sheet img')""",
    "Fresh preview": "document.querySelector('.preview[aria-busy=false] .sheet img')",
}


def print_stages(name, page, started):
    times = []
    for has_happened in _STAGES.values():
        page.wait_for_function(f"() => {has_happened}", polling=50)
        times.append(f"{time.perf_counter() - started:.1f} s")
    print_line([name, *times])


def new_page(browser, address):
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.set_default_timeout(600_000)
    page.goto(address)
    return page


def measure(browser, folder):
    print_line(["Opening", *_STAGES])
    print_line(["---"] * (len(_STAGES) + 1))
    with killed_afterwards(folder) as address:
        page = new_page(browser, address)
        page.get_by_role("button", name="My decks").click()
        with page.expect_response("**/library/*/preview?*"):
            started = time.perf_counter()
            page.get_by_label("Import a .deck file").set_input_files(folder / "photos.deck")
            print_stages("A `.deck` file", page, started)
        page.close()
    with killed_afterwards(folder) as address:
        page = new_page(browser, address)
        (tile := page.get_by_role("button", name="Open photos")).wait_for()
        started = time.perf_counter()
        tile.click()
        print_stages("From My decks, after a restart", page, started)


def main():
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        photos = Path(*sys.argv[1:] or (folder, "photos")).absolute()
        if not sys.argv[1:]:
            write_photos(photos)
        command = [DECKMAKER, "spotit", "--icons", photos, "--save", "photos.deck"]
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        path = next(filter(None, map(shutil.which, BROWSERS)))
        measure(playwright.chromium.launch(executable_path=path, args=["--disable-gpu"]), folder)


if __name__ == "__main__":
    main()
