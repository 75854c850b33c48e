"""Pictures for pasted words."""

from PIL import Image
from playwright.sync_api import expect

from tests.studio.pages import press, settled, shows

WORDS = ["der Apfel", "die Orange", "die Birne", "das Brot", "der Käse", "das Ei", "der Quark"]


def test_one_paste_and_one_choice_make_a_deck_of_pictures(page):
    press(page, "Words")
    page.get_by_label("Words to add").fill("\n".join(WORDS))
    settled(page)
    page.get_by_label("Pictures", exact=True).select_option("auto")
    expect(page.locator(".as-read img")).to_have_count(6)
    expect(page.get_by_label("Words in")).to_have_value("")
    press(page, "Add 7 items")
    shows(page, "7 cards")
    expect(page.locator(".tiles .emoji img")).to_have_count(6)
    expect(page.get_by_text("--illustrate mixed")).to_be_attached()
    press(page, "More for die Orange")
    press(page, "Remove the picture")
    expect(page.locator(".tiles .emoji img")).to_have_count(5)
    press(page, "More for die Orange")
    page.locator(".item-menu .shelf button").first.click()
    picture = page.locator(".tiles li").nth(1).locator(".emoji img")
    expect(picture).to_have_attribute("src", "/api/emoji/%F0%9F%8D%8A.svg")


def test_ones_own_pictures_are_found_by_their_names(page, tmp_path):
    for name in "quark", "unused":
        Image.new("RGB", (300, 300), "teal").save(tmp_path / f"{name}.png")
    press(page, "Words")
    page.get_by_label("Words to add").fill("\n".join(WORDS))
    settled(page)
    page.get_by_label("Pictures", exact=True).select_option("auto")
    page.get_by_label("Look in my own pictures").set_input_files(list(tmp_path.glob("*.png")))
    expect(page.locator(".as-read img")).to_have_count(7)
    expect(page.locator(".as-read img").last).to_have_attribute("alt", "quark.png")
    press(page, "Add 7 items")
    shows(page, "7 cards")
