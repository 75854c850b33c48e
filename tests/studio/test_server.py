import base64
import io
import os
import re
import socket
import subprocess
import sys
import time
import zipfile
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from PIL import Image
from pypdf import PdfReader

from deckmaker.drawing.svg import MAKER, MAKER_ATTRIBUTE

WORDS = "gato\nperro\ncasa\nsol\nluna\npez\n<b>&'\""


def design(game="spotit", deck="", **values):
    return {"game": game, "deck": deck, "values": values}


def preview(client, status=200, page=0, **values):
    response = client.post("/api/preview", json={"design": design(**values), "page": page})
    assert response.status_code == status, response.json
    return response.json


def download(client, what, choices, **values):
    return downloaded(client, design(**values), what, choices)


def downloaded(client, deck, what, choices=None):
    request = {"design": deck, "what": what, "choices": choices or {}}
    address = f"/api/downloads/{client.post('/api/downloads', json=request).json['token']}"
    while not (status := client.get(address).json).get("file"):
        assert "error" not in status, status
        time.sleep(0.02)
    with client.get(f"{address}/file") as response:
        return response.data, status


def upload(client, name, data):
    (picture,) = client.post(f"/api/pictures?name={name}", data=data).json["pictures"]
    return picture["token"]


def run_shown_command(client, run, env=None, **values):
    """The PDF that the command line writes, in a folder with the files that the studio offers."""
    shown = preview(client, **values)
    if shown["namesFiles"]:
        zipfile.ZipFile(io.BytesIO(download(client, "inputs", {}, **values)[0])).extractall()
    run(shown["command"].removeprefix("deckmaker "), env=env)
    (pdf,) = Path("out").glob("*.pdf")
    return pdf.read_bytes()


def png(seed):
    Image.effect_noise((40, 40), 80 + seed).save(data := io.BytesIO(), "png")
    return data.getvalue()


def test_foreign_hosts_and_origins_are_refused(client):
    assert client.get("/").status_code == 200
    assert client.get("/", headers={"Host": "localhost.example.test"}).status_code == 403
    for origin in "http://example.test", "http://localhost:9", "null":
        assert client.post("/api/files", headers={"Origin": origin}).status_code == 403


def test_the_preview_is_what_is_downloaded_and_what_the_command_writes(client, run):
    values = {"words": WORDS, "effort": "draft", "backs": True, "title": "Tom's <deck>"}
    shown = preview(client, page=2, **values)
    sheets, _ = download(client, "deck", {"format": "svg-sheets"}, **values)
    page = zipfile.ZipFile(io.BytesIO(sheets)).read("spotit-page-03.svg")
    previewed = base64.b64decode(shown["sheet"].partition(",")[2])
    assert previewed.partition(b"<defs")[2] == page.partition(b"<defs")[2] != b""

    assert download(client, "deck", {}, **values)[0] == run_shown_command(client, run, **values)


@pytest.mark.parametrize(
    "values",
    [
        {"icons": "food", "symbols": 3, "size": "2.5in", "rotation": "12.5", "effort": "draft"},
        {"emoji": "🐶 🍕\n🚀", "fill": True, "title": "-$HOME", "effort": "draft"},
        {"pairs": "a\tb\nc\td\ne\tf\ng\th\ni = j\nk = l\nm = n", "effort": "draft"},
        {"game": "proset", "dots": "3", "back_colour": "#123456", "back_offset": "-1,0.5"},
        {"game": "hamilternion", "only": "1-3,52", "four_colour": True, "paper": "letter"},
    ],
    ids=["theme", "emoji", "pairs", "proset", "hamilternion"],
)
def test_the_command_writes_the_very_file_that_is_downloaded(client, run, values):
    assert download(client, "deck", {}, **values)[0] == run_shown_command(client, run, **values)


@pytest.mark.parametrize("last", ["Émile.png", "cat.png"], ids=["own names", "a shared name"])
def test_the_command_deals_uploaded_pictures_as_the_studio_does(client, run, last):
    names = ["pic 10.png", "pic 9.png", "cat.png", "Zoe.png", "dog.png", "fox.png", last]
    tokens = [upload(client, name, png(seed)) for seed, name in enumerate(names)]
    tokens[4] = client.post(f"/api/pictures/{tokens[4]}/rename", json={"name": "yak"}).json["token"]
    back = client.post("/api/files?name=our back.png", data=png(9)).json["token"]
    values = {"icons": tokens, "back_image": back, "captions": True, "effort": "draft"}
    assert download(client, "deck", {}, **values)[0] == run_shown_command(client, run, **values)


@pytest.mark.parametrize(("typed", "paper"), [({}, "Letter"), ({"paper": "a4"}, "A4")])
def test_defaults_settings_apply_as_on_the_command_line(client, run, monkeypatch, typed, paper):
    defaults = {"DECKMAKER_PAPER": "letter", "DECKMAKER_BACK_OFFSET": "1,1"}
    for name, value in defaults.items():
        monkeypatch.setenv(name, value)
    values = {"game": "proset", "dots": "3", **typed}
    assert preview(client, **values)["summary"].endswith(paper)
    written = run_shown_command(client, run, defaults, **values)
    assert download(client, "deck", {}, **values)[0] == written


@pytest.mark.parametrize(
    ("values", "line"),
    [
        ({"icons": "food"}, ""),
        ({"emoji": "🐶\u200b🍕"}, "2 emoji so far. Add 5 more for the smallest deck, 7 cards."),
        ({"words": "sol"}, "1 word so far. Add 6 more for the smallest deck, 7 cards."),
        (
            {"emoji": "🐶🍕🚀, 🌈 🎸\n🐙 ⚽ 👩‍🚀", "symbols": 8},
            "8 emoji make 7 cards of 3 symbols, with 1 left over. Add 5 more for 13 cards of 4.",
        ),
        (
            {"pairs": "\n".join(f"q{n} = a{n}" for n in range(133))},
            "133 pairs make 133 cards of 12 symbols.",
        ),
        (
            {"pairs": "3 × 4 = 12\n6 × 2 = 12\n1/2 = 50%\n2/4 = 0.5"},
            "2 pairs (merged from 4 rows) so far. Add 5 more for the smallest deck, 7 cards.",
        ),
    ],
)
def test_the_live_line_counts_even_when_there_is_no_deck(client, values, line):
    assert client.post("/api/capacity", json={"design": design(**values)}).json["line"] == line


def test_photos_are_shown_lighter_than_they_are_printed(client):
    tokens = []
    for seed in range(7):
        Image.open(io.BytesIO(png(seed))).resize((1000, 750)).save(photo := io.BytesIO(), "jpeg")
        tokens.append(upload(client, f"{seed}.jpg", photo.getvalue()))
    values = {"icons": tokens, "effort": "draft"}

    def widths(svg):
        photos = re.findall(rb'data:image/jpeg;base64,([^"]+)', svg)
        return [Image.open(io.BytesIO(base64.b64decode(photo))).width for photo in photos]

    shown = widths(base64.b64decode(preview(client, **values)["sheet"].partition(",")[2]))
    sheets = zipfile.ZipFile(
        io.BytesIO(download(client, "deck", {"format": "svg-sheets"}, **values)[0])
    )
    printed = widths(sheets.read("spotit-page-01.svg"))
    assert len(shown) == len(printed) == 7
    assert max(shown) < 600 < 900 < min(printed)


def test_a_download_says_which_options_its_format_leaves_out(client):
    data, status = download(client, "deck", {"format": "json"}, game="proset", paper="a3", dots="3")
    assert data.count(b'"number"') == 7
    assert "does not use “Paper”" in status["notes"][0]


def test_a_deck_with_items_has_a_vocabulary_worksheet(client):
    data, status = download(client, "vocabulary", {"level": "intro"}, game="memory", words=WORDS)
    assert status["file"] == "vocabulary-intro.zip"
    worksheet = zipfile.ZipFile(io.BytesIO(data)).read("vocabulary-handout-intro.pdf")
    assert "Word search" in PdfReader(io.BytesIO(worksheet)).pages[0].extract_text()


@pytest.mark.parametrize(
    ("choices", "folder_or_file"),
    [({"cutter": "silhouette"}, "proset-cut-01.dxf"), ({"format": "tts"}, "Images/")],
)
def test_a_machines_files_come_with_their_steps(client, choices, folder_or_file):
    data, _ = download(client, "deck", choices, game="proset", dots="3", marks="crop")
    names = zipfile.ZipFile(io.BytesIO(data)).namelist()
    assert "proset-steps.txt" in names
    assert any(name.startswith(folder_or_file) for name in names)


def test_a_worksheet_comes_with_its_key(client):
    data, status = download(client, "handout", {"level": "advanced"}, game="proset")
    assert status["file"] == "proset-advanced.zip"
    names = zipfile.ZipFile(io.BytesIO(data)).namelist()
    assert names == ["proset-handout-advanced.pdf", "proset-handout-advanced-key.pdf"]


@pytest.mark.parametrize("option", ["icons", "back_image", "font"])
def test_a_field_cannot_name_a_path(client, tmp_path, option):
    (secret := tmp_path / "secret.png").write_bytes(png(0))
    for value in str(secret), [str(secret)], "../../secret.png":
        assert preview(client, 400, **{option: value, "fill": True})["option"] == option


def test_a_list_cannot_name_a_path(client, tmp_path):
    (secret := tmp_path / "secret.png").write_bytes(png(0))
    for values in {"words": f"{WORDS}\n{secret}"}, {"pairs": f"a = b\nc = {secret}"}:
        assert "opens no file" in preview(client, 400, **values)["error"]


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
    response = client.get(f"/api/pictures/{picture['token']}.png")
    assert Image.open(io.BytesIO(response.data)).format == "PNG"
    assert "default-src 'self'" in response.headers["Content-Security-Policy"]


def test_an_upload_that_is_too_large_is_refused_in_words(client):
    client.application.config["MAX_CONTENT_LENGTH"] = 100
    response = client.post("/api/pictures?name=big.png", data=bytes(101))
    assert (response.status_code, "at most" in response.json["error"]) == (413, True)


def test_a_list_file_becomes_text_to_edit(client):
    saved = "Question;Answer\r\nniño;boy\r\n1/2;0,5\r\n".encode("cp1252")
    answer = client.post("/api/lists/pairs?name=week.csv", data=saved).json
    assert answer["text"] == "niño\tboy\n1/2\t0,5"
    assert any("header" in note for note in answer["notes"])


@pytest.mark.parametrize("path", ["preview", "faces", "proset/play", "hamilternion/play"])
@pytest.mark.parametrize("body", [[], {"design": 3}, {"design": {"game": "proset", "values": []}}])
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
            upload = Request(urljoin(address, "api/files?name=sun.png"), png(0), headers)
            build_opener(ProxyHandler({})).open(upload).close()
            assert len(list(tmp_path.rglob("sun.png"))) == 1
        finally:
            studio.terminate()
    assert not list(tmp_path.iterdir())
