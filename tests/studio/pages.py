"""Ways to use the studio's page, for the browser tests.

The page changes whenever an answer arrives. `press` and `shows` wait until none is due. Call
`settled` before anything else that does not wait by itself: a mouse or a finger at a position, a
bare key, an `evaluate`, or an `assert`.
"""

import re
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

expect.set_options(timeout=30_000)

PROBE = Path(__file__).with_name("probe.js")
PROJECTOR = {"width": 1024, "height": 768}


def new_window(browser):
    window = browser.new_context(reduced_motion="reduce", viewport=PROJECTOR, locale="en-GB")
    window.add_init_script(path=PROBE)
    return window


def settled(page):
    """Waits until every request has been answered, and every answer shown."""
    page.evaluate("probe.settled()")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, name):
    settled(page)
    button(page, name).click()


def new_deck(page):
    press(page, "New deck")
    press(page, "Start with an empty deck")


def shows(page, summary):
    """The preview of the deck as it now is has these words. "7 cards" are not in "57 cards"."""
    settled(page)
    words = re.compile(rf"(?<!\d){re.escape(summary)}")
    expect(page.locator(".preview[aria-busy=false] h2")).to_contain_text(words)


def hold(page, part):
    """The next request with `part` in its address waits. Returns the function that lets it go."""
    gate = page.evaluate("part => probe.hold(part)", part)
    return lambda fails=False: page.evaluate("given => probe.release(...given)", [gate, fails])


def stop_previews(page):
    """They are most of a test's cost. Only one is asked for at a time, so holding it stops all."""
    return hold(page, "/api/preview")


@contextmanager
def devtools(page):
    """Gives a function that sends a command to the browser, for input that Playwright lacks."""
    settled(page)
    session = page.context.new_cdp_session(page)
    try:
        yield session.send
    finally:
        session.detach()


def drop(page, *paths):
    """As from the file manager: the browser itself reads the files and folders."""
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    with devtools(page) as send:
        for kind in "dragEnter", "dragOver", "drop":
            send("Input.dispatchDragEvent", {"type": kind, "x": 500, "y": 300, "data": data})


def tab_to(page, name):
    settled(page)
    target = button(page, name).element_handle()
    for _ in range(200):
        page.keyboard.press("Tab")
        if target.evaluate("target => target === document.activeElement"):
            return
    pytest.fail(f"Tab does not reach {name}")


def put(page, game=None, **parts):
    """Replaces parts of the deck, for a test that is about something else."""
    page.evaluate(
        """async ([game, parts]) => {
            const { change, putGame } = await import("/studio/store.js");
            change((deck) => {
                putGame(deck, game ?? deck.game);
                Object.assign(deck, parts);
            });
        }""",
        [game, parts],
    )


def record(page):
    """The project, as the page holds it."""
    settled(page)
    return page.evaluate("async () => (await import('/studio/store.js')).deck")


def put_items(page, rows, *, piles=False):
    items = [
        {"id": f"i{n}", "forms": [{"kind": "text", "name": text} for text in row]}
        for n, row in enumerate(rows)
    ]
    put(page, items=items, piles=piles)
