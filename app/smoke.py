"""Uses a built app as a person would: `python app/smoke.py dist/deckmaker/deckmaker`.

The arguments are the command that starts it, so `wine` may come first. Its PDF and a picture of
its page are left in build/smoke/. The browser is the `chromium` on the PATH, or else Playwright's.
"""

import io
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import openpyxl
import pillow_heif
from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright
from pypdf import PdfReader
from skimage import data

from deckmaker.writers import NAMED_FORMATS

FOLDER = Path("build/smoke").absolute()
COMMAND = [str(Path(word).absolute()) if Path(word).is_file() else word for word in sys.argv[1:]]
PHOTOS = "astronaut.heic", "chelsea.jpg", "coffee.png", "rocket.webp"
# Each script and the emoji need files that no import statement names.
WORDS = "Grandma's", "niño", "кошка", "γάτα", "قطة", "बिल्ली", "แมวน้อย", "sol", "🐙"
# Their pictures are our own drawings, and not emoji.
CLOTHES = "skirt", "cardigan", "jacket", "tights", "belt", "slippers", "pyjamas", "apron"
PATIENCE_SECONDS = 120
# An empty cache has no masks and no model, so only the app's own copy can make a sticker.
NO_OTHER_MODEL = {"DECKMAKER_CACHE": str(FOLDER / "cache"), "HF_HUB_OFFLINE": "1"}


def start(*files: str) -> tuple[subprocess.Popen[str], str]:
    command = [*COMMAND, "--no-browser", "--library", "Zoë's decks", *files]
    app = subprocess.Popen(
        command,
        cwd=FOLDER,
        env=os.environ | NO_OTHER_MODEL,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        text=True,
    )
    return app, app.stdout.readline().strip()


def start_again(first: str, *files: str) -> str:
    app, address = start(*files)
    assert app.wait(PATIENCE_SECONDS) == 0
    assert address.partition("&")[0] == first, "it started a second studio"
    return address


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).click()


def shows_the_deck(page: Page) -> None:
    expect(page.locator(".preview[aria-busy=false] h2")).to_contain_text("13 cards")


def download(page: Page, button: str, name: str) -> Path:
    with page.expect_download() as downloading:
        page.get_by_role("button", name=button).click()
    downloading.value.save_as(FOLDER / name)
    return FOLDER / name


def make_a_pdf(page: Page) -> None:
    pillow_heif.register_heif_opener()
    for name in PHOTOS:
        Image.fromarray(getattr(data, Path(name).stem)()).save(FOLDER / name)
    page.get_by_label("Choose photos").set_input_files([FOLDER / name for name in PHOTOS])
    expect(page.locator(".tiles img")).to_have_count(len(PHOTOS))
    press(page, "Words")
    page.get_by_label("Words to add").fill("\n".join(WORDS))
    press(page, f"Add {len(WORDS)} items")
    shows_the_deck(page)
    pages = PdfReader(download(page, "Download PDF", "deck.pdf")).pages
    assert "13 cards" in pages[0].extract_text()
    assert len({image.data for each in pages for image in each.images}) >= len(PHOTOS)
    expect(page.get_by_text(re.compile("Made stickers of [1-9]")).first).to_be_attached()
    page.screenshot(path=FOLDER / "studio.png")


def load_the_other_libraries(page: Page) -> None:
    """Most are imported only when they are needed, so a missing one would not show before."""

    def ask(path: str, body: object = None) -> dict:
        response = page.request.fetch(
            f"{page.url}api/{path}", method="POST" if body else "GET", data=body
        )
        assert response.ok, f"{path}: {response.text()}"
        return response.json()

    workbook = openpyxl.Workbook()
    workbook.active.append(["niño"])
    workbook.save(saved := io.BytesIO())
    for name, content in ("a.xlsx", saved.getvalue()), ("a.txt", "el niño".encode("cp1252")):
        assert "niño" in ask("rows", ask(f"files?name={name}", content))["rows"][0][0]
    formulas = [{"forms": [{"kind": "text", "name": f"$x^{n}$"}]} for n in range(7)]
    options = {"maths": True, "effort": "draft"}
    ask("preview", {"project": {"game": "spotit", "options": options, "items": formulas}})
    sheet = ask("files?name=a.csv", b"Name,Rules\nOgre,**Hits** hard.")["file"]
    ask("preview", {"project": {"game": "cards", "options": {"data": sheet}}})
    proset = {"game": "proset", "options": {"dots": "3"}}
    wanted = [(proset, "deck", {"format": name}) for name in NAMED_FORMATS]
    items = [{"forms": [{"kind": "text", "name": word}]} for word in CLOTHES]
    jigsaw = {"game": "jigsaw", "options": {"font": "school"}, "items": items, "illustrate": "auto"}
    wanted += [(proset, "handout", {}), (jigsaw, "deck", {}), (jigsaw, "lesson", {"pupils": 2})]
    for project, what, choices in wanted:
        token = ask("downloads", {"project": project, "what": what, "choices": choices})["token"]
        while not (status := ask(f"downloads/{token}")).get("file"):
            assert "error" not in status, (what, choices, status)
            time.sleep(0.2)


def open_projects(page: Page, address: str) -> None:
    press(page, "My decks")
    download(page, "Export", "Zoë.deck")
    page.goto(start_again(address, "Zoë.deck"))
    shows_the_deck(page)
    page.goto(start_again(address, "deck.pdf"))
    expect(page.locator("#notices")).to_contain_text("deck.pdf")


def read_the_licences(page: Page) -> None:
    link = page.get_by_role("link", name="its licences").get_attribute("href")
    text = page.request.get(page.url + link.lstrip("/")).text()
    assert "as a whole is under the GNU General Public License" in text
    assert all(part in text for part in ("TERMS AND CONDITIONS", "x265", "SIL OPEN FONT LICENSE"))
    assert "Apache License" in text.partition("The model, ")[2][:300]


def main() -> None:
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir(parents=True)
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    app, address = start()
    try:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(locale="en-GB")
            page.set_default_timeout(PATIENCE_SECONDS * 1000)
            page.goto(address)
            press(page, "Start with an empty deck")
            make_a_pdf(page)
            load_the_other_libraries(page)
            read_the_licences(page)
            open_projects(page, address)
            press(page, "Quit")
            expect(page.get_by_role("heading", name="The studio has stopped")).to_be_visible()
        assert app.wait(PATIENCE_SECONDS) == 0
    finally:
        app.terminate()
    print(f"The app works. See {FOLDER}")


if __name__ == "__main__":
    main()
