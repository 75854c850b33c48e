"""Starting the studio, starting it again, and quitting it."""

import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from deckmaker.studio.server import first_address
from tests.studio.pages import button, shows


def test_a_second_start_opens_its_project_in_the_first_studio_until_quit(tab, run, tmp_path):
    run("proset --dots 3 --save small.deck")
    (temporary := tmp_path / "temporary").mkdir()
    command = [sys.executable, "-m", "deckmaker", "studio", "--no-browser", "--library", "decks"]
    environment = os.environ | {"TMPDIR": str(temporary)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as studio:
        try:
            first = studio.stdout.readline().split()[4]
            again = subprocess.check_output([*command, "small.deck"], text=True, timeout=60)
            assert "running already" in again
            assert again.split()[4].startswith(f"{first}&")
            with tab.context.new_page() as page:
                page.goto(first)
                expect(page.get_by_role("heading", name="My decks")).to_be_visible()
                page.goto(again.split()[4])
                shows(page, "ProSet, 7 cards")
                assert not urlsplit(page.url).query
                page.get_by_label("This deck is called").fill("Last words")
                button(page, "Quit").click()
                expect(page.get_by_role("heading")).to_have_text(["The studio has stopped"])
            assert studio.wait(30) == 0
        finally:
            studio.kill()
    assert not list(temporary.iterdir())
    (saved,) = Path("decks/decks").glob("*.json")
    assert "Last words" in saved.read_text(encoding="utf-8")


def test_only_a_running_studios_address_is_used(tmp_path):
    with first_address(tmp_path, "first"), first_address(tmp_path, "second") as address:
        assert address == "first"
        (note,) = tmp_path.glob("*.address")
    note.write_text("of a studio that was killed")
    with first_address(tmp_path, "third") as address:
        assert address == note.read_text() == "third"


def test_a_library_that_cannot_be_made_does_not_stop_the_start(tmp_path):
    (tmp_path / "file").touch()
    with first_address(tmp_path / "file/library", "own") as address:
        assert address == "own"


def test_a_project_that_cannot_be_opened_is_named(refused):
    Path("torn.deck").write_text("PK")
    for name in "torn.deck", "missing.deck":
        assert name in refused(f"studio {name} --no-browser --library decks")


def test_a_page_without_the_token_says_what_to_do(tab, address):
    with tab.context.new_page() as page:
        page.goto(address)
        expect(page.get_by_role("alert")).to_contain_text("Open the whole address")


def test_reporting_a_problem_needs_the_secret(client):
    secret = client.application.config["LIBRARY_SECRET"]
    assert client.get(f"/?token={secret}&problem=Torn").status_code == 200
    assert client.get("/?problem=Torn").location == "/"
