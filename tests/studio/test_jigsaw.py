"""A jigsaw in the studio."""

from playwright.sync_api import expect

from tests.reading import texts
from tests.studio.pages import button, drop, press, settled


def test_a_list_becomes_a_jigsaw_of_either_shape(page, tmp_path):
    (tmp_path / "sums.csv").write_text("".join(f"{n} + 20,{n + 20}\n" for n in range(1, 13)))
    press(page, "Jigsaw")
    drop(page, tmp_path / "sums.csv")
    press(page, "Add 12 items")
    expect(page.locator(".preview")).to_contain_text("11 pieces (100 mm triangle)")
    page.locator("#field-shape").select_option("square")
    expect(page.locator(".preview")).to_contain_text("9 pieces (85 mm square)")
    settled(page)
    with page.expect_download() as download:
        button(page, "Download PDF").click()
    *sheets, key = texts(download.value.path())
    assert len(sheets) == 2 and "the solution" in key
