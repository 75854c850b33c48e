"""Playing and exploring Hamilternion and ProSet in a browser."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from deckmaker.wording import wording
from tests.studio.pages import button, press, put, settled

PHONE = {"width": 360, "height": 740}
SUITS = {"♣": "Clubs", "♥": "Hearts", "♠": "Spades", "♦": "Diamonds"}
RANKS = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}


@pytest.fixture
def page(paused_page):
    return paused_page


def open_view(page, game, view, **values):
    """Goes straight there on a phone, with every game shuffled in the same way."""
    page.set_viewport_size(PHONE)
    page.evaluate("void (Math.random = () => 0.25)")
    put(page, game=game, options=values)
    press(page, view)
    settled(page)


def alts(images):
    return images.evaluate_all("images => images.map((image) => image.alt)")


def fits_the_phone(page):
    settled(page)
    return page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def unfolded_rules(page):
    page.get_by_text("How to play").click()
    return page.locator(".how-to-play")


def test_two_play_a_guided_trick_of_dihedral_cards_with_covered_hands(page, client):
    open_view(page, "hamilternion", "Play")
    rules = unfolded_rules(page)
    expect(rules).to_contain_text("stand for the quaternions")
    page.get_by_text("Other rules").click()
    page.get_by_label("Group").select_option("dihedral")
    expect(rules).to_contain_text("turns a square by a quarter")
    expect(rules).to_contain_text("remainder after dividing by 13")
    button(page, "Two players in turn").press("Enter")
    button(page, "Start").press("Enter")
    hand = page.locator(".turn .fan img")
    expect(page.locator(".guide")).to_contain_text("a row of up to four cards")
    expect(hand).to_have_count(0)

    # The second click of the two lands on an order, however slowly the server answers.
    page.evaluate("document.addEventListener('click', (click) => (window.firstClick ??= click))")
    page.get_by_role("button", name="Lead a trick").click()
    settled(page)
    orders = page.get_by_role("button", name=re.compile(" then "))
    orders.first.evaluate(
        """(order) => {
            const { clientX, clientY, timeStamp } = window.firstClick;
            const click = new MouseEvent("click", { clientX, clientY, detail: 2, bubbles: true });
            Object.defineProperty(click, "timeStamp", { value: timeStamp + 300 });
            order.dispatchEvent(click);
        }"""
    )
    page.get_by_role("button", name="Show Player 1’s hand").press("Enter")
    expect(hand).to_have_count(25)
    calls = re.findall(r"(\w+)([♣♥♠♦])\S* \((\w+)", " ".join(orders.all_inner_texts()))
    called = {f"{RANKS.get(rank, rank)} of {SUITS[suit]}": whose for rank, suit, whose in calls}
    held = called.keys() & alts(hand)
    assert held
    assert {card for card, whose in called.items() if whose == "yours"} == held
    assert set(alts(page.locator(".called img"))) == held
    assert fits_the_phone(page)

    def faces(**values):
        sent = {"project": {"game": "hamilternion", "options": values}, "numbers": [*range(14, 53)]}
        return {face["image"] for face in client.post("/api/faces", json=sent).json}

    shown = set(hand.evaluate_all("images => images.map((image) => image.src)"))
    assert shown & faces(group="dihedral")
    assert not shown & faces()

    expect(orders).to_have_count(2)
    orders.first.press("Enter")
    for made in range(2):
        settled(page)
        expect(page.locator(".calls h2")).to_have_count(made)
        page.get_by_role("button", name="Multiply").press("Enter")
    expect(page.get_by_role("button", name="Show Player 2’s hand")).to_be_visible()
    expect(hand).to_have_count(0)
    expect(page.locator(".calls")).to_contain_text(re.compile(r"\b(r|s|rs) · "))
    page.get_by_role("button", name="Lead a trick").press("Enter")
    expect(orders).to_have_count(2)
    expect(page.locator(".guide")).to_have_count(0)


def test_hamilternion_is_explored_in_its_variation_and_colours(page):
    open_view(page, "hamilternion", "Check and explore", four_colour=True, group="dihedral")
    expect(page.locator(".card-choice")).to_contain_text("Variation: dihedral suits.")
    for names in ".card-keys button", ".scroller th[scope=row]:not(.first-product)":
        colours = page.locator(names).evaluate_all(
            "names => names.map((name) => getComputedStyle(name).color)"
        )
        assert len(set(colours)) == len(set(colours[6::13])) == 4
    spilling = "all => all.filter((one) => one.scrollWidth > one.clientWidth + 1).length"
    assert not page.locator(".card-keys [aria-pressed=false], .workings td").evaluate_all(spilling)
    assert fits_the_phone(page)


def test_proset_marks_a_wrong_call_and_deals_no_more_while_there_is_a_set(page):
    open_view(page, "proset", "Play", dots=4)
    expect(unfolded_rules(page)).to_contain_text(wording("proset/rules")["idea"]["text"][1])
    press(page, "Original: sets of three")
    press(page, "Two players")
    press(page, "Start")
    cards = page.locator(".proset-table button")
    expect(cards).to_have_count(8)
    numbers = [int(re.search(r"\d+", alt)[0]) for alt in alts(cards.locator("img"))]
    sums = {three: three[0] ^ three[1] ^ three[2] for three in combinations(numbers, 3)}
    assert 0 in sums.values()
    wrong = max(sums, key=sums.get)
    for number in wrong:
        cards.nth(numbers.index(number)).click()
    page.get_by_role("button", name="Player 1: set!").dblclick()
    expect(page.locator(".notice")).to_contain_text("Not a set")
    marked = alts(page.locator(".miscalled img"))
    assert [alt.split(":")[0] for alt in marked] == [f"Card {number}" for number in wrong]

    button(page, "No set").press("Enter")
    expect(page.locator(".notice")).to_contain_text("There is a set on the table")
    expect(cards).to_have_count(8)
    expect(page.get_by_role("button", name="Player 1: set!")).to_be_disabled()
    assert fits_the_phone(page)

    page.once("dialog", lambda question: question.accept())
    press(page, "New game")
    press(page, "Sets of any size: most cards wins")
    press(page, "Start")
    expect(cards).to_have_count(5)
    expect(page.get_by_role("button", name="No set")).to_have_count(0)

    press(page, "Check and explore")
    assert fits_the_phone(page)
    assert page.locator(".stage").bounding_box()["height"] < PHONE["height"] / 3
