"""Playing Spot It in a browser, and keeping any game. The page's clock moves only when told to."""

import pytest
from PIL import Image
from playwright.sync_api import expect
from skimage import data

from tests.studio.pages import button, devtools, hold, press, put, put_items, settled

PHONE = {"width": 360, "height": 640}
WORDS = ["elephant", "giraffe", "kangaroo", "penguin", "squirrel", "tortoise", "dolphin"]
LONGEST_PAUSE_MS = 1200


@pytest.fixture
def page(paused_page):
    return paused_page


def start(page, *, players=1, keys=False):
    press(page, "Play")
    if players == 2:
        press(page, "Two players")
    page.get_by_label("Show a key").set_checked(keys)
    press(page, "Start")
    settled(page)


def symbols(card):
    return set(card.locator("img").get_attribute("alt").split(": ")[1].split(", "))


def target(page, player=0, *, right=True):
    hand = page.locator(".hand").nth(player)
    own, middle = symbols(hand), symbols(page.locator(".middle"))
    return hand.get_by_role("button", name=min(own & middle if right else own - middle), exact=True)


def centre(element):
    box = element.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def figures(page, *texts):
    settled(page)
    expect(page.locator(".figure b")).to_have_text(list(map(str, texts)))


def after_the_pause(page):
    settled(page)
    expect(page.locator(".lit")).to_have_count(2)
    page.clock.run_for(LONGEST_PAUSE_MS)


@pytest.fixture
def touch_screen(page):
    with devtools(page) as send:
        send("Emulation.setTouchEmulationEnabled", {"enabled": True, "maxTouchPoints": 2})
        yield send


@pytest.mark.parametrize("device", ["touch", "keys"])
def test_two_players_call_at_nearly_the_same_time(page, touch_screen, device):
    send, fingers = touch_screen, []
    page.set_viewport_size(PHONE)
    start(page, players=2, keys=device == "keys")

    def aim(player, right=True):
        symbol = target(page, player, right=right)
        return symbol.get_attribute("data-hotkey") or {**centre(symbol), "id": player}

    def call(aimed):
        if device == "keys":
            # As on a Russian keyboard, the letter is not the one that the key is named after.
            send("Input.dispatchKeyEvent", {"type": "keyDown", "code": aimed, "key": "ж"})
            return
        fingers.append(aimed)
        send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
        if len(fingers) == 2:
            send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
            fingers.clear()

    def both_before_any_answer(first, second):
        release = hold(page, "/play")
        call(first)
        call(second)
        release()

    both_before_any_answer(aim(0), aim(1))
    after_the_pause(page)
    figures(page, 1, 0, 4)
    for gap, winner, scores in [(100, 1, (1, 1, 3)), (500, 0, (2, 1, 2))]:
        first, second = aim(winner), aim(1 - winner)
        call(first)
        expect(page.locator(".winner")).to_have_text(f"Player {winner + 1} got it!")
        page.clock.run_for(gap)
        call(second)
        after_the_pause(page)
        figures(page, *scores)
        expect(page.locator(".waiting")).to_have_count(0)

    both_before_any_answer(aim(0, right=False), aim(1))
    after_the_pause(page)
    figures(page, 2, 2, 1)
    for part in page.locator(".spotit-table figure, .scoreboard").all():
        expect(part).to_be_in_viewport(ratio=0.99)


def test_alone_a_double_click_is_one_call_and_only_time_in_view_counts(page):
    start(page)
    target(page, right=False).click(button="right")
    page.mouse.dblclick(**centre(target(page)), delay=60)
    expect(page.locator(".lit")).to_have_count(2)
    page.clock.run_for(650)
    figures(page, 1, 5, "0:00")
    page.mouse.dblclick(**centre(target(page, right=False)), delay=60)
    figures(page, 1, 5, "0:03")
    page.clock.run_for(2200)
    figures(page, 1, 5, "0:05")

    page.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    page.clock.run_for(3000)
    page.evaluate("delete document.hidden")
    press(page, "Make")
    page.clock.fast_forward(60_000)
    press(page, "Play")
    figures(page, 1, 5, "0:05")


def test_keys_stand_clear_of_the_words(page):
    put_items(page, [[word] for word in WORDS])
    start(page, players=2, keys=True)
    expect(page.locator(".badge")).to_have_text(list("QWEUIO"))
    covered = page.locator(".badge rect").evaluate_all(
        """(circles) => circles.filter((circle) => {
            const { x, y, width } = circle.getBoundingClientRect();
            const steps = [0.15, 0.5, 0.85].map((share) => share * width);
            const under = (dx, dy) => document.elementFromPoint(x + dx, y + dy).matches(".target");
            return steps.some((dx) => steps.some((dy) => under(dx, dy)));
        }).length"""
    )
    assert covered == 0


@pytest.mark.parametrize("kind", ["pairs", "photos"])
def test_a_card_is_won_on_a_phone(page, tmp_path, kind):
    rows = [[word, f"{word.upper()}!"] for word in WORDS]
    if kind == "photos":
        for n, word in enumerate(WORDS):
            Image.fromarray(data.coffee()[::4, n * 70 :: 4][:, :40]).save(tmp_path / f"{word}.png")
        page.get_by_label("Choose photos").set_input_files(sorted(tmp_path.glob("*.png")))
        expect(page.locator(".tiles li")).to_have_count(7)
    else:
        put_items(page, rows, piles=True)
    page.set_viewport_size(PHONE)
    start(page)
    own, middle = symbols(page.locator(".hand")), symbols(page.locator(".middle"))
    (row,) = (set(row) for row in rows if own & set(row) and middle & set(row))
    (mine,), (theirs,) = own & row, middle & row
    page.locator(".hand").get_by_role("button", name=mine, exact=True).click()
    match = " = ".join(dict.fromkeys([mine, theirs]))
    expect(page.locator(".notice")).to_have_text(f"Yes! The match: {match}")
    page.evaluate("scrollTo(0, 0)")
    for part in page.locator(".spotit-table figure, .scoreboard, .notice").all():
        expect(part).to_be_in_viewport(ratio=0.99)


def set_values(page, **values):
    press(page, "Make")
    page.evaluate("async (to) => (await import('/studio/store.js')).setValues(to)", values)
    press(page, "Play")


@pytest.mark.parametrize(
    ("game", "other_deck"),
    [("spotit", {"symbols": 4}), ("proset", {"dots": 3}), ("hamilternion", {"group": "dihedral"})],
)
def test_a_game_ends_only_when_its_players_say_so(page, game, other_deck):
    page.set_viewport_size({"width": 1024, "height": 300})  # Painting cards is most of the cost.
    small = {"spotit": {"symbols": 3, "effort": "draft"}, "proset": {"dots": 4}}
    put(page, game=game, options=small.get(game, {}))
    press(page, "Play")
    if game != "proset":
        page.get_by_role("button", name="Two players").click()
    press(page, "Start")
    settled(page)
    if game == "spotit":
        target(page, right=False).click()
    elif game == "proset":
        page.locator(".proset-table button").first.press("Enter")
        button(page, "Set!").press("Enter")
    else:
        page.locator(".actions button").first.press("Enter")

    def position():
        settled(page)
        expect(page.locator(".scoreboard")).to_be_visible()
        return page.locator(".board").first.aria_snapshot()

    played = position()
    page.reload()
    assert position() == played

    release = hold(page, "/play")
    set_values(page, paper="a3")
    release(fails=True)
    press(page, "Try again")
    page.once("dialog", lambda dialog: dialog.dismiss())
    press(page, "New game")
    assert position() == played

    set_values(page, **other_deck)
    press(page, "Go on with that game")
    assert position() == played
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "New game")
    expect(page.get_by_role("button", name="Start", exact=True)).to_be_visible()
