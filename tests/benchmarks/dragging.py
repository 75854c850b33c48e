"""Drags a symbol in the studio's card editor, and prints how long frames and answers take."""

import re
import shutil
import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from tests.benchmarks.launching import killed_afterwards
from tests.benchmarks.pictures import write_photos
from tests.conftest import BROWSERS

MOVES = 60
SETTLED = "dialog > section > div:not([aria-busy]) .soundness:not(.packing)"
USE_PHOTOS = """async (forms) => {
    const { change } = await import("/studio/store.js");
    change((deck) => (deck.items = forms.map((form, n) => ({ id: `i${n}`, forms: [form] }))));
}"""
COUNT_FRAMES = """() => {
    window.frameTimes = [];
    const tick = (time) => frameTimes.push(time) && requestAnimationFrame(tick);
    requestAnimationFrame(tick);
}"""


def use_photos(page, folder):
    write_photos(folder)
    forms = []
    for file in sorted(folder.iterdir()):
        sent = page.request.post(
            f"{page.url.partition('?')[0]}api/files?name={file.name}", data=file.read_bytes()
        )
        stored = sent.json()["file"]
        # Without a mask, no model runs while the frames are timed.
        forms.append({"kind": "file", "name": file.stem, "mask": False, "file": stored})
    page.evaluate(USE_PHOTOS, forms)


def wait_after(page, act):
    started = time.perf_counter()
    act()
    page.wait_for_selector(SETTLED)
    return f"{time.perf_counter() - started:.2f} s"


def page_cpu(session):
    metrics = session.send("Performance.getMetrics")["metrics"]
    return next(metric["value"] for metric in metrics if metric["name"] == "ProcessTime")


def measure(page):
    page.wait_for_selector(".preview[aria-busy=false]", timeout=300_000)
    opening = wait_after(page, page.get_by_title("Edit card").first.click)
    box = page.locator(".symbol polygon").last.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable")
    started = page_cpu(session)
    page.evaluate(COUNT_FRAMES)
    for turn in np.linspace(0, 3.8 * np.pi, MOVES):
        page.mouse.move(x + 80 * np.sin(turn), y + 80 * (np.cos(turn) - 1))
    frames = np.diff(page.evaluate("frameTimes"))
    cpu = 1000 * (page_cpu(session) - started) / MOVES
    checking = wait_after(page, page.mouse.up)
    packing = wait_after(page, page.get_by_role("button", name="Repack around").click)
    times = " / ".join(f"{ms:.0f}" for ms in np.percentile(frames, [50, 95, 100]))
    return [f"{times} ms", f"{cpu:.1f} ms", opening, checking, packing]


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        killed_afterwards(Path(folder)) as address,
        sync_playwright() as playwright,
    ):
        path = next(filter(None, map(shutil.which, BROWSERS)))
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        print("| Card of 8 | Frame, median / 95% / worst | CPU a move | Open | Check | Repack |")
        print("|---|---|---|---|---|---|")
        for name in "Default set", "Photos":
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(address)
            page.get_by_role("button", name=re.compile("empty deck|Back to the deck")).click()
            if name == "Photos":
                use_photos(page, Path(folder, "photos"))
            print("|", " | ".join([name, *measure(page)]), "|", flush=True)
            page.close()


if __name__ == "__main__":
    main()
