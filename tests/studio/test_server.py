import base64
import io
import json
import os
import re
import socket
import subprocess
import sys
import zipfile
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from PIL import Image, ImageDraw
from pypdf import PdfReader

from deckmaker.own_output import MAKER, MAKER_ATTRIBUTE
from tests.studio.records import (
    WORDS,
    ask,
    checked_command,
    download,
    png,
    preview,
    record,
    upload,
    upload_file,
)


def test_foreign_hosts_and_origins_are_refused(client):
    assert client.get("/").status_code == 200
    assert client.get("/", headers={"Host": "localhost.example.test"}).status_code == 403
    for origin in "http://example.test", "http://localhost:9", "null":
        assert client.post("/api/files", headers={"Origin": origin}).status_code == 403


def test_the_preview_is_what_is_downloaded_and_what_the_command_writes(client, run):
    project = record(rows=WORDS, effort="draft", backs=True, title="Tom's <deck>")
    shown = preview(client, project, page=2)
    sheets, _ = download(client, project, format="svg-sheets")
    page = zipfile.ZipFile(io.BytesIO(sheets)).read("spotit-page-03.svg")
    previewed = base64.b64decode(shown["sheet"].partition(",")[2])
    assert previewed.partition(b"<defs")[2] == page.partition(b"<defs")[2] != b""

    checked_command(client, run, project)


@pytest.mark.parametrize(
    "project",
    [
        record(symbols=3, size="2.5in", rotation="12.5", effort="draft"),
        record(rows="🐶🍕🚀", fill=True, title="-$HOME", effort="draft"),
        record("proset", dots="3", back_colour="#123456", back_offset="-1,0.5"),
        record("hamilternion", only="1-3,52", four_colour=True, paper="letter"),
    ],
    ids=["no items", "emoji", "proset", "hamilternion"],
)
def test_the_command_writes_the_very_file_that_is_downloaded(client, run, project):
    assert checked_command(client, run, project).startswith(f"deckmaker {project['game']} ")


@pytest.mark.parametrize("last", ["Émile.png", "cat.png"], ids=["own names", "a shared name"])
def test_the_command_deals_uploaded_pictures_as_the_studio_does(client, run, last):
    names = ["pic 10.png", "pic 9.png", "cat.png", "Zoe.png", "dog.png", "fox.png", last]
    photos = [upload(client, name, png(seed)) for seed, name in enumerate(names)]
    back = upload_file(client, "our back.png", png(9))
    checked_command(
        client, run, record(rows=photos, back_image=back, captions=True, effort="draft")
    )


@pytest.mark.parametrize(("typed", "paper"), [({}, "Letter"), ({"paper": "a4"}, "A4")])
def test_defaults_settings_apply_as_on_the_command_line(client, run, monkeypatch, typed, paper):
    defaults = {"DECKMAKER_PAPER": "letter", "DECKMAKER_BACK_OFFSET": "1,1"}
    for name, value in defaults.items():
        monkeypatch.setenv(name, value)
    project = record("proset", dots="3", **typed)
    assert preview(client, project)["summary"].endswith(paper)
    checked_command(client, run, project, defaults)


@pytest.mark.parametrize(
    ("project", "line"),
    [
        (record(), ""),
        (record(rows=["sol"]), "1 item, and no deck yet."),
        (record(rows="🐶🍕🚀🌈🎸🐙⚽🌵"), "8 items make 5 cards of 3 or 4 symbols."),
        (
            record(rows=[[f"q{n}", f"a{n}"] for n in range(133)], piles=True),
            "133 items make 133 cards of 12 symbols.",
        ),
        (
            record(
                "memory",
                [["3 × 4", "12"], ["6 × 2", "12"], ["1/2", "50%"], ["2/4", "0.5"]],
                piles=True,
            ),
            "2 items (merged from 4) make 8 cards.",
        ),
    ],
)
def test_the_live_line_counts_even_when_there_is_no_deck(client, project, line):
    assert ask(client, "capacity", project)["line"] == line


def test_photos_are_shown_lighter_than_they_are_printed(client):
    photos = []
    for seed in range(7):
        Image.open(io.BytesIO(png(seed))).resize((1000, 750)).save(photo := io.BytesIO(), "jpeg")
        photos.append(upload(client, f"{seed}.jpg", photo.getvalue()))
    project = record(rows=photos, effort="draft")

    def widths(svg):
        found = re.findall(rb'data:image/jpeg;base64,([^"]+)', svg)
        return [Image.open(io.BytesIO(base64.b64decode(photo))).width for photo in found]

    shown = widths(base64.b64decode(preview(client, project)["sheet"].partition(",")[2]))
    sheets = zipfile.ZipFile(io.BytesIO(download(client, project, format="svg-sheets")[0]))
    printed = widths(sheets.read("spotit-page-01.svg"))
    assert len(shown) == len(printed) == 7
    assert max(shown) < 600 < 900 < min(printed)


def test_a_cut_out_is_shown_lighter_with_the_same_edge(client):
    disc = Image.new("RGBA", (900, 900))
    ImageDraw.Draw(disc).ellipse((0, 0, 899, 899), "#c02040")
    disc.save(file := io.BytesIO(), "png")
    project = record("memory", [upload(client, "disc.png", file.getvalue()), "sol"], size="40")
    answer = preview(client, project)
    for side, addresses in (250, [answer["sheet"]]), (500, answer["cards"]):
        svg = b"".join(base64.b64decode(address.partition(",")[2]) for address in addresses)
        (found,) = set(re.findall(rb'data:image/\w+;base64,([^"]+)', svg))
        shown = Image.open(io.BytesIO(base64.b64decode(found)))
        assert (shown.size, shown.getpixel((20, 20))[3]) == ((side, side), 0)
        assert shown.getpixel((side / 2, side / 2)) == pytest.approx((0xC0, 0x20, 0x40, 255), abs=4)


def test_a_download_says_which_options_its_format_leaves_out(client):
    data, status = download(client, record("proset", paper="a3", dots="3"), format="json")
    assert data.count(b'"number"') == 7
    assert "does not use “Paper”" in status["notes"][0]


def test_a_deck_with_items_has_a_vocabulary_worksheet(client):
    data, status = download(client, record("memory", WORDS), "vocabulary", level="intro")
    assert status["file"] == "vocabulary - intro - A4.zip"
    worksheet = zipfile.ZipFile(io.BytesIO(data)).read("vocabulary-handout-intro.pdf")
    assert "Word search" in PdfReader(io.BytesIO(worksheet)).pages[0].extract_text()


@pytest.mark.parametrize(
    ("choices", "folder_or_file"),
    [({"cutter": "silhouette"}, "proset-cut-01.dxf"), ({"format": "tts"}, "Images/")],
)
def test_a_machines_files_come_with_their_steps(client, choices, folder_or_file):
    data, _ = download(client, record("proset", dots="3", marks="crop"), **choices)
    names = zipfile.ZipFile(io.BytesIO(data)).namelist()
    assert "proset-steps.txt" in names
    assert any(name.startswith(folder_or_file) for name in names)


def test_a_worksheet_comes_with_its_key(client):
    data, status = download(client, record("proset"), "handout", level="advanced")
    assert status["file"] == "ProSet - worksheet - advanced - A4.zip"
    names = zipfile.ZipFile(io.BytesIO(data)).namelist()
    assert names == ["proset-handout-advanced.pdf", "proset-handout-advanced-key.pdf"]


@pytest.fixture
def paths(tmp_path):
    """Ways to name a picture that is on this computer, and is no upload."""
    (picture := tmp_path / "private.png").write_bytes(png(0))
    return [str(picture), "../../private.png", f"{'0' * 32}/../../../private.png"]


@pytest.mark.parametrize(
    ("game", "option"), [("spotit", "back_image"), ("spotit", "font"), ("hamilternion", "courts")]
)
def test_a_field_cannot_name_a_path(client, paths, game, option):
    for value in [*paths, paths[:1], [{"file": paths[0]}]]:
        assert preview(client, record(game, **{option: value}), 400)["option"] == option


def test_a_record_cannot_name_a_path(client, paths):
    for path in paths:
        for project in (
            record(rows=[*WORDS, {"kind": "file", "name": "private", "file": path}]),
            record("cards") | {"pictures": {"private.png": path}},
            record() | {"fonts": [{"file": path, "weight": 400}]},
        ):
            assert "not in the studio" in preview(client, project, 400)["error"]


@pytest.mark.parametrize("option", ["icons", "words", "pairs", "forms"])
def test_a_record_has_no_option_that_reads_items(client, paths, option):
    assert option in preview(client, record(fill=True, **{option: paths[0]}), 400)["error"]


def test_a_list_cannot_name_a_path(client, paths):
    answer = client.post("/api/rows", json={"text": "\n".join([*WORDS[:6], paths[0]])}).json
    assert any("will be printed as words" in note for note in answer["notes"])
    data, _ = download(client, record(rows=answer["rows"]), format="json")
    kinds = {f["name"]: f["kind"] for item in json.loads(data)["items"] for f in item["forms"]}
    assert kinds[paths[0]] == "word"
    assert "not in the studio" in client.post("/api/rows", json={"file": paths[0]}).json["error"]


def test_a_zip_is_unpacked_inside_the_studio_and_its_problems_are_named(client, tmp_path):
    with zipfile.ZipFile(bundle := io.BytesIO(), "w") as archive:
        archive.writestr("../../../out/sun.png", png(1))
        archive.writestr("torn.png", png(2)[:60])
        archive.writestr("notes.txt", "hello")
    answer = client.post("/api/pictures?name=../art.zip", data=bundle.getvalue()).json
    assert [picture["name"] for picture in answer["pictures"]] == ["sun"]
    assert [("notes.txt" in p, "torn.png" in p) for p in answer["problems"]] == [(1, 0), (0, 1)]
    assert str(tmp_path) not in str(answer)
    assert [path.name for path in tmp_path.iterdir()] == ["studio"]


def test_cards_in_a_zip_are_named_as_deckmakers_own(client):
    with zipfile.ZipFile(bundle := io.BytesIO(), "w") as archive:
        archive.writestr("sun.png", png(1))
        archive.writestr("card.svg", f'<svg {MAKER_ATTRIBUTE}="{MAKER}"/>')
    answer = client.post("/api/pictures?name=art.zip", data=bundle.getvalue()).json
    assert [picture["name"] for picture in answer["pictures"]] == ["sun"]
    assert ["card.svg, which deckmaker wrote" in p for p in answer["problems"]] == [True]


def test_an_uploaded_drawing_is_only_ever_served_as_pixels(client):
    drawing = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">
        <script>alert(1)</script><circle cx="4" cy="4" r="4"/></svg>"""
    (picture,) = client.post("/api/pictures?name=dot.svg", data=drawing).json["pictures"]
    response = client.get(f"/api/pictures/{picture['file'][:32]}.png")
    assert Image.open(io.BytesIO(response.data)).format == "PNG"
    assert "default-src 'self'" in response.headers["Content-Security-Policy"]


def test_an_upload_that_is_too_large_is_refused_in_words(client):
    client.application.config["MAX_CONTENT_LENGTH"] = 100
    response = client.post("/api/pictures?name=big.png", data=bytes(101))
    assert (response.status_code, "at most" in response.json["error"]) == (413, True)


def test_a_list_file_becomes_rows(client):
    saved = "Question;Answer\r\nniño;boy\r\n1/2;0,5\r\n".encode("cp1252")
    sent = {"file": upload_file(client, "week.csv", saved), "kind": "pairs"}
    answer = client.post("/api/rows", json=sent).json
    assert answer["rows"] == [["niño", "boy"], ["1/2", "0,5"]]
    assert any("header" in note for note in answer["notes"])


@pytest.mark.parametrize("path", ["preview", "faces", "proset/play", "hamilternion/play"])
@pytest.mark.parametrize(
    "body", [[], {"project": 3}, {"project": {"game": "proset", "options": []}}]
)
def test_a_malformed_request_gets_a_message(client, path, body):
    assert client.post(f"/api/{path}", json=body).status_code == 400


def test_a_busy_port_is_named(refused):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "in use" in refused(f"studio --no-browser --port {taken.getsockname()[1]}")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM to catch")
def test_uploads_are_removed_on_exit(tmp_path):
    command = [sys.executable, "-m", "deckmaker", "studio", "--no-browser", "--port", "0"]
    command += ["--library", str(tmp_path / "library")]
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as studio:
        try:
            address = next(word for word in studio.stdout.readline().split() if "://" in word)
            headers = {"Content-Type": "application/octet-stream"}
            upload = Request(address.replace("?", "api/files?name=sun.png&"), png(0), headers)
            build_opener(ProxyHandler({})).open(upload).close()
            assert len(list(tmp_path.rglob("sun.png"))) == 1
        finally:
            studio.terminate()
    assert not list(tmp_path.iterdir())
