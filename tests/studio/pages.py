"""Ways to use the studio's page, for the browser tests."""

import pytest
from playwright.sync_api import expect

expect.set_options(timeout=30_000)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def shows(page, summary):
    expect(page.locator(".preview[aria-busy=false] h2")).to_contain_text(summary)


def tab_to(page, name):
    target = page.get_by_role("button", name=name, exact=True)
    for _ in range(40):
        page.keyboard.press("Tab")
        if target.evaluate("target => target === document.activeElement"):
            return
    pytest.fail(f"Tab does not reach {name}")


def put_items(page, rows, *, piles=False):
    """Fills the table of items with text, for a test that is about something else."""
    items = [
        {"id": f"i{n}", "forms": [{"kind": "text", "text": text} for text in row]}
        for n, row in enumerate(rows)
    ]
    page.evaluate(
        """async (part) => {
            const { change } = await import("/studio/store.js");
            change((deck) => Object.assign(deck, part));
        }""",
        {"items": items, "piles": piles},
    )
