"""What downloads are called."""

import pytest

from tests.studio.pages import press, put
from tests.studio.records import WORDS, checked_command, download, png, record, upload


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ('4b: "Tiere"/Köln?\r\nSet-Cookie: a', "4b Tiere Köln Set-Cookie a - "),
        ("..\\..\\photo\u202efdp.exe. ", "photo fdp.exe - "),
        ("nul.1", "_nul.1 - "),
        ("🐈" * 100, "🐈" * 30 + " - "),
        ("???", "Title - "),
    ],
)
def test_any_name_gives_a_file_that_windows_can_store(client, name, stem):
    project = record("proset", dots=3, paper="letter", title="Title") | {"name": name}
    assert download(client, project, "rules")[1]["file"] == f"{stem}ProSet - rules - Letter.pdf"


def test_a_format_without_sheets_names_no_paper(client):
    assert download(client, record("proset", dots=3), format="svg")[1]["file"] == "ProSet - svg.zip"


def test_the_command_names_the_project_as_it_is_downloaded(client, run):
    project = record("memory", [upload(client, "a.png", png(1)), *WORDS], crop="none")
    assert "Class 4 b.deck" in checked_command(client, run, project | {"name": "-Class 4/b"})


def test_a_lost_board_is_reprinted_as_a_board(page):
    put(page, game="bingo", name="Tiere für 4b")
    page.get_by_text("Worksheets, rules and other formats").click()
    press(page, "Reprint lost boards…")
    press(page, "Board 2")
    with page.expect_download() as arrival:
        press(page, "Reprint 1 board")
    assert arrival.value.suggested_filename == "Tiere für 4b - Bingo - reprint - A4.pdf"
