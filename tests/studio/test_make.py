"""The Make view shows what will print, and says what is wrong in the form's own words."""

import io
import re
import zipfile

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from deckmaker import Cayley, DeckmakerError, Printing
from tests.reading import pixels, texts
from tests.studio.pages import press, put_items, settled, shows, stop_previews

COMMAND_LINE = re.compile(r"--[a-z]|deckmaker [a-z]+|`|FOLDER|[Ww]rite a PDF")


def field(page, name):
    control = page.locator(f"#field-{name}")
    control.evaluate("control => control.closest('details')?.setAttribute('open', '')")
    return control


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.path().read_bytes()


def test_routine_notes_are_folded_away_until_they_are_asked_for(page):
    note = page.get_by_text("The backs are moved by")
    field(page, "backs").check()
    field(page, "back_offset").fill("1,2")
    expect(note).to_contain_text("1,2 mm")
    expect(note).to_be_hidden()
    expect(page.get_by_text("Print two-sided, flip on long edge.")).to_be_visible()
    page.get_by_text("More about this deck").click()
    field(page, "back_offset").fill("2,1")
    expect(note).to_contain_text("2,1 mm")
    expect(note).to_be_visible()


def test_backs_print_just_when_they_are_ticked(page):
    def has_pages(count):
        settled(page)
        expect(page.locator(".preview[aria-busy=false] figcaption")).to_contain_text(f"of {count}")

    field(page, "size").fill("50")
    field(page, "back_colour").fill("teal")
    has_pages(2)
    expect(field(page, "backs")).to_be_checked()
    field(page, "backs").uncheck()
    has_pages(1)
    expect(page.locator(".remarks > .messages")).to_contain_text("nothing uses “Back colour”")
    field(page, "box").check()
    expect(page.locator(".command code")).to_contain_text("--back-colour")
    has_pages(2)
    expect(field(page, "backs")).not_to_be_checked()


def test_a_fault_leads_to_its_field_and_locks_only_what_it_spoils(page):
    trouble, png = page.locator(".trouble"), page.get_by_role("button", name="PNG cards")
    page.locator(".more-downloads summary").click()
    field(page, "size").fill("30")
    field(page, "gap").fill("10")
    page.locator(".sizes button", has_text="57 cards").click()
    press(page, "Show me where")
    expect(field(page, "gap")).to_be_focused()
    expect(png).to_be_disabled()
    expect(mistake := page.locator("#field-gap-error")).to_be_visible()

    page.locator(".sizes button", has_text="7 pictures").first.click()
    field(page, "gap").fill("")
    field(page, "size").fill("300")
    expect(trouble).to_contain_text("does not fit")
    expect(page.locator("#download")).to_be_disabled()
    expect(page.get_by_role("button", name="SVG sheets")).to_be_disabled()
    expect(png).to_be_enabled()
    assert b'"cards"' in downloaded(page, "JSON")

    field(page, "size").fill("")
    field(page, "paper").select_option("other")
    page.get_by_label("Paper size").fill("12x18")
    expect(trouble).to_contain_text("For inches, write 12x18in.")
    page.get_by_label("Paper size").fill("US Letter")
    shows(page, "of Letter")
    expect(mistake).to_be_hidden()

    field(page, "versions").fill("30")
    press(page, "Worksheet on the game, ages 9–12")
    expect(page.locator("#field-versions-error")).to_contain_text("from 1 to 26")


@pytest.mark.parametrize(
    ("game", "options", "printing", "words"),
    [
        (
            "proset",
            {},
            {"flip": "short"},
            "“Flip” is for two-sided cards. Tick “Backs”, or leave it",
        ),
        ("spotit", {"legend": True}, {"layout": "single"}, "“Legend” is for sheets, but “Layout"),
        ("proset", {"size": "25"}, {"rules": True}, "or print the rules on a sheet."),
        ("cards", {}, {}, "These are sample cards."),
    ],
)
def test_messages_speak_of_fields_and_not_of_commands(client, game, options, printing, words):
    project = {"game": game, "options": options, "printing": printing}
    answer = client.post("/api/preview", json={"project": project, "page": 0}).json
    said = answer.get("error") or " ".join(answer["notes"])
    assert words in said
    assert not COMMAND_LINE.search(said)


def test_no_help_names_a_command(client):
    games = client.get("/api/schema").json["games"]
    helps = {option["help"] for game in games for option in game["options"]}
    assert not list(filter(COMMAND_LINE.search, helps))


def test_paper_is_known_by_its_everyday_names():
    names = ["US Letter", "us-letter", "8.5x11", "8.5 × 11", "US Legal", "DIN A4"]
    assert [Printing(paper=name).paper for name in names] == [*["letter"] * 4, "legal", "a4"]
    with pytest.raises(DeckmakerError, match=r"millimetres\.$"):
        Printing(paper="12x18mm")


def test_the_cayley_sheet_follows_the_ink(page):
    stop_previews(page)
    press(page, "Hamilternion")
    page.get_by_label("Black and white").check()
    page.locator(".more-downloads summary").click()
    sheet = downloaded(page, "Cayley sheet")
    assert [np.ptp(pixels(sheet, n, per_mm=2), axis=2).max() for n in (0, 1)] == [0, 0]
    with pytest.raises(DeckmakerError, match="no colours"):
        Cayley(ink="grey", four_colour=True)


def test_a_shops_cards_are_shown_first_and_a_double_click_downloads_once(page):
    def started():
        asked = page.evaluate("probe.asked")
        return asked.count("/api/downloads")

    page.locator(".more-downloads summary").click()
    press(page, "MakePlayingCards, poker")
    expect(page.locator(".shop")).to_contain_text(re.compile("rectangle.*822 × 1122 pixels"))
    assert started() == 0
    with page.expect_download() as download:
        page.get_by_role("button", name="Download for").dblclick()
    assert started() == 1
    with zipfile.ZipFile(download.value.path()) as cards:
        first = next(name for name in cards.namelist() if name.endswith(".png"))
        assert Image.open(io.BytesIO(cards.read(first))).size == (822, 1122)


def test_a_cutter_has_a_download_of_its_own(page):
    field(page, "cutter").select_option("cricut")
    bundle = downloaded(page, "Download for Cricut")
    expect(page.locator(".download-status")).to_contain_text("Type in")
    with zipfile.ZipFile(io.BytesIO(bundle)) as sheets:
        assert Image.open(io.BytesIO(sheets.read(sheets.namelist()[0]))).mode == "RGBA"


def test_back_returns_to_the_last_view(paused_page):
    page = paused_page
    press(page, "Check and explore")
    press(page, "My decks")
    for move, view in (
        (page.go_back, "explore"),
        (page.go_back, "make"),
        (page.go_forward, "explore"),
    ):
        move()
        expect(page.locator(f".view.{view}")).to_be_visible()
    assert "token" not in page.url


MISFITS = """(root) => {
    const controls = [...root.querySelectorAll("button, select, input[type=text], h2")]
        .filter((control) => control.checkVisibility() && !control.matches(".skip"))
        .map((each) => [each.ariaLabel ?? each.textContent, each.getBoundingClientRect()]);
    const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]) > 1;
    const overlap = (a, b) => shared(a, b, "left", "right") && shared(a, b, "top", "bottom");
    const isMisfit = ([, box]) => box.left < 0 || box.right > innerWidth || box.width < 12
        || controls.some(([, other]) => other !== box && overlap(box, other));
    return controls.filter(isMisfit).map(([name]) => name);
}"""


def misfits(page, selector):
    settled(page)
    return page.locator(selector).evaluate(MISFITS)


def test_everything_fits_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 844})
    shows(page, "7 cards")
    page.locator(".more-downloads summary").click()
    assert misfits(page, "body") == []
    assert page.locator(".top").bounding_box()["height"] < 844 / 6

    page.locator(".samples img").first.click()
    expect(page.get_by_role("button", name="Shuffle")).to_be_visible()
    assert misfits(page, "dialog[open]") == []
    press(page, "Done")

    Image.effect_noise((400, 400), 60).save(photo := io.BytesIO(), "jpeg")
    file = {"name": "Grandma.jpg", "mimeType": "image/jpeg", "buffer": photo.getvalue()}
    page.locator("input[type=file][multiple]").first.set_input_files(file)
    settled(page)
    page.locator(".tiles img").click()
    expect(page.get_by_role("button", name="Cut out")).to_be_visible()
    assert misfits(page, "dialog[open]") == []
    press(page, "Cancel")

    press(page, "My decks")
    expect(page.locator(".open-deck").first).to_be_visible()
    assert misfits(page, "body") == []


def test_a_lesson_has_the_pupils_and_the_parts_that_are_chosen(page):
    stop_previews(page)
    press(page, "Bingo")
    put_items(page, [["sol"], ["luna"], ["gato"], ["perro"]])  # Too few for bingo itself.
    page.get_by_text("A whole lesson from this list").click()
    field(page, "pupils").fill("26")
    for part in "A game for groups", "Bingo for the class", "A harder worksheet":
        page.get_by_label(part, exact=True).uncheck()
    page.get_by_label("The game for pairs").select_option("Dominoes")
    first = texts(downloaded(page, "Download the lesson"))[0]
    assert all(text in first for text in ("26 pupils", "Dominoes", "× 13", "× 26"))
    assert not any(text in first for text in ("Memory", "Bingo", "Harder"))
