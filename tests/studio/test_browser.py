"""The studio in a real browser. Games are played from what the page shows, as a person would."""

import re
from itertools import combinations

from playwright.sync_api import expect

from tests.studio.pages import (
    button,
    hold,
    press,
    put,
    put_items,
    settled,
    shows,
    stop_previews,
    tab_to,
)


def names(locator):
    """The symbols of each card, from its description for screen readers."""
    labels = locator.evaluate_all("images => images.map((image) => image.alt)")
    return [set(label.partition(": ")[2].split(", ")) for label in labels]


def pass_time(page):
    """Longer than any pause: after typing, or while a match is shown."""
    settled(page)
    page.clock.run_for(1200)


def test_a_slow_answer_does_not_replace_a_newer_one(paused_page):
    page = paused_page
    press(page, "ProSet")
    page.evaluate("""() => {
        const summary = document.querySelector(".preview h2");
        window.seen = [];
        const observer = new MutationObserver(() => seen.push(summary.textContent));
        observer.observe(summary, {childList: true});
    }""")
    release = hold(page, "/api/preview")
    for dots in "35":
        page.get_by_label("Dots").fill(dots)
        page.clock.run_for(1000)
    release()
    shows(page, "31 cards")
    assert all("31 cards" in text for text in page.evaluate("seen"))


def test_a_click_outlasts_a_preview_that_arrives_while_the_button_is_down(paused_page):
    page = paused_page
    page.clock.run_for(1000)
    settled(page)
    page.get_by_label("Title").fill("Late")
    release = hold(page, "/api/preview")
    page.clock.run_for(1000)
    button(page, "Edit a card").hover()
    page.mouse.down()
    release()
    settled(page)
    page.mouse.up()
    expect(page.get_by_role("dialog")).to_be_visible()
    expect(page.locator(".preview h2")).to_contain_text("Late")


def test_the_keyboard_alone_downloads_and_explores(page):
    shows(page, "7 cards")
    tab_to(page, "Skip to the download")
    page.keyboard.press("Enter")
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert download.value.suggested_filename == "Spot It - A4.pdf"

    stop_previews(page)
    tab_to(page, "Hamilternion")
    page.keyboard.press("Enter")
    tab_to(page, "Check and explore")
    page.keyboard.press("Enter")
    tab_to(page, "Ace of Clubs")
    for key in "ArrowDown", "ArrowRight", "Enter":
        page.keyboard.press(key)
    settled(page)
    expect(page.locator(".verdict")).to_contain_text("second card")
    for key in "ArrowDown", "ArrowLeft", "Space":
        page.keyboard.press(key)
    for mark, product in ("first", "2♦"), ("second", "J♦"):
        expect(page.locator(f"td.{mark}-product")).to_contain_text([product] * 2)
        expect(page.locator(f".workings td.{mark}-product")).to_be_in_viewport()
    page.keyboard.press("Tab")
    expect(page.get_by_role("region", name="Cayley table")).to_be_focused()


def test_pairs_on_tall_cards_are_explored_by_pile_and_fit_the_screen(paused_page):
    page = paused_page
    page.get_by_label("Shape", exact=True).select_option("rectangle")
    put_items(page, [(f"{n} × 7", f"{n * 7}") for n in range(2, 9)], piles=True)

    def the_match(questions, answers):
        (pair,) = [(q, a) for q in questions for a in answers if int(q[0]) * 7 == int(a)]
        return pair

    press(page, "Check and explore")
    last = page.locator(".gallery").first.locator("> :last-child:is(button)")
    settled(page)
    last.click()
    settled(page)
    expect(last).to_have_attribute("aria-pressed", "true")
    pair = the_match(*names(page.locator(".pair img")))
    expect(page.locator(".verdict b")).to_have_text(" = ".join(pair))

    press(page, "Play")
    press(page, "Start")
    expect(page.locator(".hand img")).to_be_in_viewport(ratio=1)


def test_exploring_spotit_and_proset(paused_page):
    page = paused_page
    press(page, "Check and explore")
    settled(page)
    page.get_by_role("button", name="Card 6:").click()
    expect(page.locator(".pair")).to_contain_text("Card 6")
    first, second = names(page.locator(".pair img"))
    expect(page.locator(".verdict b")).to_have_text((first & second).pop())
    expect(page.locator(".lit")).to_have_count(2)
    page.get_by_label("Show point numbers").check()
    expect(page.locator(".pair")).to_contain_text("D + 5 = {5, 6, 1}")
    press(page, "Check every pair")
    expect(page.locator(".incidence .cell")).to_have_count(21)

    put(page, game="proset", options={"dots": 3})
    settled(page)
    expect(page.locator(".parity .odd")).to_have_count(2)
    page.locator(".gallery").get_by_role("button", name="Card 3:").click()
    expect(page.locator(".verdict")).to_contain_text("A set!")


def test_spotit_is_explained_and_played_to_its_end_alone_and_by_two(paused_page):
    page = paused_page
    press(page, "Play")
    page.get_by_text("How to play").click()
    rules = page.locator(".how-to-play")
    expect(rules).to_contain_text(re.compile(r"Every card shows \W?3\W? symbols"))
    expect(rules.locator("b").first).to_have_text("exactly one")
    for players, ending in (1, "6 cards in"), (2, "Player 2 wins"):
        if players == 2:
            press(page, "New game")
            press(page, "Two players")
        press(page, "Start")
        for left in range(7 - players, 0, -1):
            expect(page.locator(".figure", has_text="left")).to_have_text(f"{left}left")
            hand = page.locator(".hand").last
            (match,) = names(hand.locator("img"))[0] & names(page.locator(".middle img"))[0]
            target = hand.get_by_role("button", name=match)
            target.click() if left % 2 else target.press("Enter")
            pass_time(page)
        expect(page.locator(".ending")).to_contain_text(ending)


def test_proset_is_played_to_its_end_by_both_rules(paused_page):
    page = paused_page
    put(page, game="proset", options={"dots": 4})
    press(page, "Play")
    for original in False, True:
        if original:
            press(page, "New game")
            press(page, "Original: sets of three")
        press(page, "Start")
        settled(page)
        taken = 0
        while table := names(page.locator(".proset-table img")):
            dots = set().union(*table)
            sets = [
                places
                for size in ([3] if original else [3, 4, 5])
                for places in combinations(range(len(table)), size)
                if all(sum(dot in table[n] for n in places) % 2 == 0 for dot in dots)
            ]
            for place in sets[0] if sets else ():
                page.locator(".proset-table button").nth(place).press("Enter")
            # A second click so soon after the last would count as half of a double one.
            button(page, "Set!" if sets else "No set").press("Enter")
            settled(page)
            taken += bool(sets)
        ending = page.locator(".ending h2").inner_text()
        assert ending.startswith(f"You took {taken if original else 15}")


SKIP_TO_THE_LAST_MOVES = """async () => {
    const [{ post }, { tab }] = await Promise.all(
        ["/studio/api.js", "/studio/store.js"].map((path) => import(path)));
    const { project, settings, seed, moves } = tab.plays.hamilternion;
    const position = () => post("hamilternion/play", { project, settings, seed, moves });
    for (let now; !(now = await position()).winners.length; ) moves.push(now.computerMove ?? 0);
    moves.splice(-3);
}"""


def test_hamilternion_is_played_to_its_end_against_the_computer(paused_page):
    page = paused_page
    press(page, "Hamilternion")
    page.set_viewport_size({"width": 800, "height": 200})  # Painting cards is most of the cost.
    press(page, "Play")
    page.get_by_text("Other rules").click()
    page.get_by_label("Show first").check()
    press(page, "Start")
    choices = page.locator(".actions button, .fan button")

    def play_until(goal):
        settled(page)
        while not goal.count():
            choices.first.press("Enter") if choices.count() else page.clock.fast_forward(2500)
            settled(page)

    play_until(page.locator(".calls p", has_text="mod 13"))
    play_until(page.locator(".calls p", has_text="You had it"))
    press(page, "Make")
    page.evaluate(SKIP_TO_THE_LAST_MOVES)
    press(page, "Play")
    play_until(page.locator(".ending"))
    assert re.search("You win|The computer wins|draw", page.locator(".ending").inner_text())
    assert re.search(r"\b0\b", page.locator(".ending p").inner_text())


def test_a_deck_is_opened_printed_and_closed(page, tmp_path, typed_deck):
    (file := tmp_path / "pets.json").write_text(typed_deck.replace('"sun", "cat"', '"sun", "fox"'))
    press(page, "ProSet")
    page.get_by_label("Open a deck").set_input_files(file)
    expect(page.locator(".notices")).to_contain_text("pets.json is broken")
    file.write_text(typed_deck)
    page.get_by_label("Open a deck").set_input_files(file)
    shows(page, "Spot It, 3 cards")
    expect(page.locator(".opened")).to_contain_text("pets.json")
    expect(page.get_by_label("Black and white")).to_be_checked()
    expect(page.locator(".sizes, #field-cards")).to_have_count(0)
    expect(page.locator(".remarks")).to_contain_text("Printed as words")
    press(page, "Theme")
    page.get_by_role("button", name="Animals").click()
    press(page, "cat")
    settled(page)
    expect(page.locator(".remarks li", has_text="Printed as words")).not_to_contain_text("cat")
    press(page, "Undo")
    press(page, "Play")
    expect(page.get_by_role("button", name="Start")).to_be_visible()
    press(page, "Make")
    press(page, "Deal again")
    shows(page, "Spot It, 57 cards (70 mm circle)")


def test_a_game_without_views_has_a_make_view(toy_game, page):
    press(page, "Flash")
    expect(page.locator("#views button")).to_have_text(["Make"])
    put_items(page, [["sol"], ["luna"], ["mar"]])
    shows(page, "Flash, 3 cards")
    expect(page.locator(".capacity")).to_have_text("3 items make 3 cards.")
    expect(page.locator(".more-downloads")).not_to_contain_text("Rule sheet")


def test_every_item_in_several_forms_is_explored_and_played(paused_page):
    page = paused_page
    rows = [(f"{n}/10", f"0.{n}", f"{n}0%") for n in range(1, 9)]
    stop_previews(page)
    page.get_by_role("button", name="Auto").click()
    put_items(page, rows)
    pass_time(page)
    settled(page)
    page.get_by_role("button", name="Use them all").click()
    pass_time(page)
    expect(page.locator(".capacity")).to_contain_text("8 items make 5 cards")

    def shared(first, second):
        (row,) = (set(row) for row in rows if first & set(row) and second & set(row))
        return (first & row).pop(), (second & row).pop()

    press(page, "Check and explore")
    expect(page.locator(".lit")).to_have_count(2)
    found = shared(*names(page.locator(".pair img")))
    expect(page.locator(".verdict b")).to_have_text(" = ".join(dict.fromkeys(found)))
    press(page, "Play")
    press(page, "Start")
    for left in range(4, 0, -1):
        expect(page.locator(".figure", has_text="left")).to_have_text(f"{left}left")
        own, _ = shared(*names(page.locator(".hand img, .middle img")))
        page.locator(".hand").get_by_role("button", name=own, exact=True).press("Enter")
        pass_time(page)
    expect(page.locator(".ending")).to_contain_text("No wrong calls")
