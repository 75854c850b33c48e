"""The ways through the page that a teacher, a giver of gifts and a designer take."""

import zipfile

from playwright.sync_api import expect

from tests.benchmarks.pictures import synthetic_photo
from tests.reading import page_sizes

from .pages import press, shows

DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def downloaded(page, label, path):
    with page.expect_download() as download:
        press(page, label)
    download.value.save_as(path)
    return path


def test_a_pasted_list_of_fractions_is_printed_for_groups_and_reprinted(page, tmp_path):
    press(page, "Memory")
    press(page, "Words")
    page.get_by_label("Words to add").fill("\n".join(f"1/{n},[pie 1/{n}]" for n in range(2, 11)))
    press(page, "Add 9 items")
    expect(page.get_by_label("Maths", exact=True)).to_have_value("")
    page.get_by_label("Title", exact=True).fill("Year 4")
    page.get_by_label("Box", exact=True).check()
    shows(page, "Year 4, 18 cards")

    page.get_by_text("Worksheets, rules and other formats").click()
    press(page, "Reprint lost cards…")
    page.keyboard.press("Control+z")
    expect(page.get_by_role("dialog")).to_have_count(0)
    press(page, "Redo")
    press(page, "Reprint lost cards…")
    press(page, "Card 5")
    assert len(page_sizes(downloaded(page, "Reprint 1 card", tmp_path / "lost.pdf"))) == 1
    expect(page.get_by_label("Box", exact=True)).to_be_checked()

    page.get_by_label("Copies").fill("6")
    press(page, "Bingo")
    expect(page.get_by_label("Boards")).to_be_visible()
    expect(page.get_by_label("Copies")).to_have_value("")
    with page.expect_response("**/thumbnail?*"):
        page.get_by_label("Boards").fill("2")
    press(page, "My decks")
    expect(page.get_by_role("button", name="Open Year 4")).to_be_visible()
    asked = page.evaluate("probe.asked")
    assert not any("undefined" in url for url in asked)


def test_one_button_makes_photos_a_gift_and_one_step_undoes_it(page, tmp_path):
    paths = [
        tmp_path / f"{stem}.jpg" for stem in ("IMG_4119", *["Al", "Bo", "Cy", "Di", "Ed", "Flo"])
    ]
    for seed, path in enumerate(paths):
        synthetic_photo(seed, (90, 60)).save(path)
    page.locator("input[type=file][multiple]").first.set_input_files(paths)
    shows(page, "7 cards")
    names = page.locator(".tiles .name").evaluate_all("all => all.map(name => name.value)")
    assert sorted(names) == ["", "Al", "Bo", "Cy", "Di", "Ed", "Flo"]
    press(page, "Make it a gift")
    expect(page.get_by_label("Title", exact=True)).to_be_focused()
    for part in "Ring", "Captions", "Backs", "Box", "Rules", "Legend":
        expect(page.get_by_label(part, exact=True)).to_be_checked()
    press(page, "Undo")
    expect(page.get_by_label("Box", exact=True)).not_to_be_checked()


def test_a_dropped_spreadsheet_makes_custom_cards_and_a_starter_is_at_hand(page, tmp_path):
    press(page, "Custom cards")
    shows(page, "9 cards")
    page.evaluate(DROP, ["mine.csv", "Who,Power,Does\nOrc,5,Hits\nElf,2,Hides"])
    shows(page, "2 cards")
    page.get_by_text("Worksheets, rules and other formats").click()
    starter = downloaded(page, "Sample sheet and template", tmp_path / "starter.zip")
    assert sorted(zipfile.ZipFile(starter).namelist()) == ["game.csv", "game.svg"]


def test_ready_made_sums_are_chosen_and_typed_ones_get_their_answers(page):
    press(page, "Memory")
    press(page, "Words")
    page.get_by_label("Ready-made sums").select_option("bonds:10")
    expect(page.get_by_label("Words to add")).to_have_value("bonds:10")
    press(page, "Add 11 items")
    page.get_by_label("Words to add").fill("7 x 8\n20 - 4")
    expect(page.locator(".as-read td")).to_have_text(["7 x 8", "56", "20 - 4", "16"])
    press(page, "Add 2 items")
    shows(page, "26 cards")


def test_a_wrong_answer_is_refused_until_the_teacher_insists(page, tmp_path):
    press(page, "Memory")
    press(page, "Words")
    page.get_by_label("Words to add").fill("2x+3=9, x=4\n3x=21, x=7\nx+1=6, x=5\n5x=10, x=2")
    press(page, "Add 4 items")
    shows(page, "8 cards")
    press(page, "Download PDF")
    expect(page.locator(".download-status .error")).to_contain_text("the answer is x = 3")
    assert page_sizes(downloaded(page, "Download anyway", tmp_path / "memory.pdf"))
