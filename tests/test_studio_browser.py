"""The studio in a real browser. Games are played from what the page shows, as a person would."""

import os
import re
import shutil
from itertools import combinations
from threading import Thread

import pytest
from PIL import Image, ImageColor, ImageDraw
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import make_server

from deckmaker.web.app import create_app
from tests.reading import cards_on, pixels

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
COLOURS = ["#ff0000", "#00a000", "#0000ff", "#ff00ff", "#00c0c0", "#ff8000", "#604020"]

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not path and not os.environ.get("DECKMAKER_REQUIRE_BROWSER"):
        pytest.skip(f"no browser on the PATH: looked for {', '.join(BROWSERS)}")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    server = make_server(
        "127.0.0.1", 0, create_app(tmp_path_factory.mktemp("studio")), threaded=True
    )
    Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.port}/"
    server.shutdown()


@pytest.fixture
def page(browser, address):
    errors = []
    with browser.new_context(reduced_motion="reduce") as context:
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda r: r.url.startswith((address, "data:")) or errors.append(r.url))
        page.goto(address)
        yield page
    assert not errors


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def shows(page, summary):
    expect(page.locator(".preview[aria-busy=false] h2")).to_contain_text(summary)


def names(locator):
    """The symbols of each card, from its description for screen readers."""
    labels = locator.evaluate_all("images => images.map((image) => image.alt)")
    return [set(label.partition(": ")[2].split(", ")) for label in labels]


def test_pictures_become_a_downloaded_deck(page, tmp_path):
    for n, colour in enumerate([*COLOURS, "#000000"]):
        picture = Image.new("RGBA", (300, 300))
        ImageDraw.Draw(picture).regular_polygon((150, 150, 140), 3 + n, fill=colour)
        picture.save(tmp_path / f"shape {n}.png")
    press(page, "Photos")
    page.locator(".drop input").set_input_files(sorted(tmp_path.glob("*.png")))
    expect(page.locator(".capacity")).to_have_text(re.compile("8 items.*Add 5 for 13 cards"))
    page.get_by_label("Name of picture 8").fill("z <img src=x>")
    page.keyboard.press("Enter")
    expect(page.locator(".remarks")).to_contain_text("Left out 1 picture: z _img src=x_")
    page.get_by_role("button", name="Remove z").click()
    page.reload()
    expect(page.locator(".capacity")).to_contain_text("7 items")
    expect(page.locator("code")).to_have_text("deckmaker spotit --icons my-pictures")

    with page.expect_download() as download:
        press(page, "Download PDF")
    download.value.save_as(pdf := tmp_path / "deck.pdf")
    printed = pixels(pdf, per_mm=3).astype(int)
    areas = [
        (abs(printed - ImageColor.getrgb(c)).max(axis=2) < 6).sum() for c in [*COLOURS, "black"]
    ]
    assert [area > 1500 for area in areas] == [True] * 7 + [False]
    assert len(cards_on(pdf, per_mm=10)) == 6


def test_a_mistake_shows_beside_its_field_and_tabs_keep_apart(page, address):
    press(page, "ProSet")
    page.get_by_label("Title").fill("Class 4")
    page.get_by_label("Dots").fill("9")
    expect(page.locator("#field-dots-error")).to_contain_text("from 3 to 7")
    other = page.context.new_page()
    other.goto(address)
    press(other, "ProSet")
    shows(other, "ProSet, 63 cards")
    page.get_by_label("Dots").fill("4")
    shows(page, "Class 4, 15 cards")
    expect(page.locator("#field-dots-error")).to_be_hidden()


def test_a_slow_answer_does_not_replace_a_newer_one(page):
    press(page, "ProSet")
    shows(page, "63 cards")
    held = []
    page.route("**/api/preview", lambda route: held.append(route), times=1)
    page.evaluate("""() => {
        const summary = document.querySelector(".preview h2");
        window.seen = [];
        const observer = new MutationObserver(() => seen.push(summary.textContent));
        observer.observe(summary, {childList: true});
    }""")
    with page.expect_request("**/api/preview"):
        page.get_by_label("Dots").fill("3")
    page.get_by_label("Dots").fill("5")
    page.wait_for_timeout(400)
    held[0].continue_()
    shows(page, "31 cards")
    assert all("31 cards" in text for text in page.evaluate("seen"))


def test_exploring_each_game(page):
    page.locator("[data-key='Symbols a card-3']").click()
    press(page, "Check and explore")
    page.get_by_role("button", name="Card 6:").click()
    expect(page.locator(".pair")).to_contain_text("Card 6")
    first, second = names(page.locator(".pair img"))
    expect(page.locator(".verdict b")).to_have_text((first & second).pop())
    expect(page.locator(".lit")).to_have_count(2)
    page.get_by_label("Show point numbers").check()
    expect(page.locator(".pair")).to_contain_text("D + 5 = {5, 6, 1}")
    press(page, "Check every pair")
    expect(page.locator(".incidence rect")).to_have_count(21)

    press(page, "ProSet")
    expect(page.locator(".parity .odd")).to_have_count(2)
    page.locator(".gallery").get_by_role("button", name="Card 3:").click()
    expect(page.locator(".verdict")).to_contain_text("A set!")

    press(page, "Hamilternion")
    press(page, "2 of Hearts")
    press(page, "Ace of Spades")
    expect(page.locator("td.first-product")).to_contain_text("2♦")
    expect(page.locator("td.second-product")).to_contain_text("J♦")


@pytest.mark.parametrize("players", [1, 2])
def test_spotit_is_played_to_its_end(page, players):
    page.locator("[data-key='Symbols a card-3']").click()
    press(page, "Play")
    if players == 2:
        press(page, "Two players")
    press(page, "Start")
    for left in range(7 - players, 0, -1):
        expect(page.locator(".figure", has_text="left")).to_have_text(f"{left}left")
        hand = page.locator(".hand").last
        (match,) = names(hand.locator("img"))[0] & names(page.locator(".middle img"))[0]
        target = hand.get_by_role("button", name=match)
        target.click() if left % 2 else target.press("Enter")
    expect(page.locator(".ending")).to_contain_text(
        "6 cards in" if players == 1 else "Player 2 wins"
    )


@pytest.mark.parametrize("original", [False, True])
def test_proset_is_played_to_its_end(page, original):
    press(page, "ProSet")
    page.get_by_label("Dots").fill("4")
    press(page, "Play")
    if original:
        press(page, "Original: sets of three")
    press(page, "Start")
    page.wait_for_selector(".proset-table")
    taken = 0
    while not page.locator(".ending").count():
        table = names(page.locator(".proset-table img"))
        sets = [
            places
            for size in ([3] if original else [3, 4, 5])
            for places in combinations(range(len(table)), size)
            if all(sum(dot in table[n] for n in places) % 2 == 0 for dot in set().union(*table))
        ]
        for place in sets[0] if sets else ():
            page.locator(".proset-table button").nth(place).click()
        shown = page.query_selector(".proset-table")
        press(page, "Set!" if sets else "No set")
        shown.wait_for_element_state("hidden")
        taken += bool(sets)
    assert (
        page.locator(".ending h2").inner_text().startswith(f"You took {taken if original else 15}")
    )


def test_hamilternion_is_played_to_its_end_against_the_computer(page):
    page.clock.install()
    press(page, "Hamilternion")
    press(page, "Play")
    page.get_by_label("Show first").check()
    press(page, "Start")
    page.wait_for_selector(".trick", state="attached")
    explanations = set()
    while not page.locator(".ending").count():
        shown = page.query_selector(".scoreboard")
        choice = page.query_selector(".actions button, .fan button")
        choice.press("Enter") if choice else page.clock.fast_forward(2500)
        page.wait_for_function("shown => !shown.isConnected", arg=shown, polling=20)
        explanations.update(page.locator(".calls p").all_inner_texts())
    assert re.search("You win|The computer wins|draw", page.locator(".ending").inner_text())
    assert re.search(r"\b0\b", page.locator(".ending p").inner_text())
    assert any("mod 13" in text for text in explanations)
