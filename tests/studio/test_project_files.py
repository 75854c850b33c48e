"""Import and export of .deck files, held to what the command line builds from them."""

import subprocess
import sys
from dataclasses import replace

import pytest
from PIL import Image
from skimage import data

from deckmaker import Hamilternion, Photo, Printing, Project, SpotIt
from deckmaker.games import GAMES
from deckmaker.pipeline.build import build_project
from deckmaker.progress import unreported
from tests.reading import pixels
from tests.studio.records import download, record, upload

WORDS = ["cat", "dog", "sun", "moon", "tree", "fish", "🚀"]
TEMPLATE = """<svg xmlns="http://www.w3.org/2000/svg"
width="63mm" height="88mm" viewBox="0 0 63 88">
<rect id="picture" x="9" y="9" width="45" height="45"/><text x="9" y="70" font-size="6"
font-family="DejaVu Serif">Mine</text></svg>"""


@pytest.fixture
def photo(tmp_path):
    """With data that a project strips, so that its copy has other pixels."""
    face = Image.fromarray(data.astronaut()[:240, 110:350])
    face.save(path := tmp_path / "ada.jpg", comment="Taken at home")
    return path


def imported(client, path):
    answer = client.post(f"/api/library?name={path.name}", data=path.read_bytes()).json
    assert "error" not in answer, answer["error"]
    return client.get(f"/api/library/{answer['id']}").json["deck"]


def pdf_of(client, project):
    return download(client, project)[0]


def exported(client, project, path):
    path.write_bytes(download(client, project, "project")[0])
    return path


def built(path):
    (pdf,) = build_project(Project.load(path), path.with_suffix(".pdf"), unreported).files
    return pdf.read_bytes()


def words(tmp_path):
    (path := tmp_path / "words.txt").write_text("\n".join(WORDS), encoding="utf-8")
    return path


def pairs(tmp_path, photo):
    (path := tmp_path / "pairs.csv").write_text("".join(f"{n}/9,w{n}\n" for n in range(1, 8)))
    return SpotIt(pairs=path, maths=True, effort="draft"), Printing(paper="letter")


def photos(tmp_path, photo):
    icons = [Photo(photo, label="Ada L.", turns=1)]
    game = SpotIt(icons=icons, emoji="🍎🐱🚲🌵🎈🔑", crop="face", captions=True, effort="draft")
    return game, Printing(backs=True, back_image=photo)


def courts(tmp_path, photo):
    return Hamilternion(courts=[Photo(photo, label="QH", zoom=2)]), Printing()


def cards(tmp_path, photo):
    for folder, colour in ("a", "red"), ("b", "blue"):
        (tmp_path / folder).mkdir()
        Image.new("RGB", (90, 90), colour).save(tmp_path / folder / "x.bmp")
    (sheet := tmp_path / "cards.csv").write_text("picture\na/x.bmp\nb/x.bmp\n")
    (template := tmp_path / "front.svg").write_text(TEMPLATE)
    return GAMES["cards"](data=sheet, template=template), Printing()


def plain(name, **options):
    return pytest.param(lambda *_: (GAMES[name](**options), Printing()), id=name)


@pytest.mark.parametrize(
    "made",
    [
        *(pairs, photos, courts, cards),
        plain("proset", dots=3),
        plain("bingo", boards=2, grid=3),
        plain("dominoes", emoji="🍎🐱🚲🌵"),
        plain("memory", emoji="🍎🐱🚲🌵"),
    ],
)
def test_a_project_prints_the_same_in_the_studio_and_after_export(client, tmp_path, photo, made):
    path = Project(*made(tmp_path, photo)).save(tmp_path / "saved.deck")
    project, expected = imported(client, path), built(path)
    assert pdf_of(client, project) == expected
    assert built(exported(client, project, tmp_path / "again.deck")) == expected


def test_the_command_builds_the_studios_pdf_from_an_export_that_opens_whole(
    client, tmp_path, photo
):
    added = upload(client, "ada.jpg", photo.read_bytes())
    rows = [*WORDS, added | {"label": "Who?", "adjust": {"turns": 1}}]
    project = record(rows=rows, effort="draft", crop="face", paper="letter") | {"name": "A/B"}
    project["items"][2]["left_out"] = True
    path = exported(client, project, tmp_path / "ab.deck")
    command = [sys.executable, "-m", "deckmaker", "build", path.name, "-o", "ab.pdf"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    rebuilt, shown = (pixels(pdf, 0, 2) for pdf in (tmp_path / "ab.pdf", pdf_of(client, project)))
    assert abs(rebuilt.astype(int) - shown).max() < 40

    deck = imported(client, path)
    deck["items"][-1]["forms"][0]["file"] = added["file"]
    assert deck["items"][-1]["forms"][0].pop("framed")["crop"] == "face"
    assert deck["items"][-1]["forms"][0].pop("mask") is False
    for key in "name", "items", "options", "printing":
        assert deck[key] == project[key]


def test_an_export_holds_the_work_on_another_game(client, tmp_path, photo):
    project = record("proset", [upload(client, "ada.jpg", photo.read_bytes())], dots=3)
    project["other_games"] = {"spotit": {"options": {"gap": "4mm"}, "printing": {}}}
    deck = imported(client, exported(client, project, tmp_path / "dots.deck"))
    assert [item["forms"][0]["name"] for item in deck["items"]] == ["ada"]
    assert deck["other_games"]["spotit"]["options"] == {"gap": "4mm"}


def test_saved_places_hold_until_what_they_follow_from_changes(client, tmp_path):
    game = SpotIt(words=words(tmp_path), effort="draft")
    game = game.with_cards_of(game)
    small = [
        replace(each, places=tuple(replace(p, size=p.size / 2) for p in each.places))
        for each in game.layouts
    ]
    path = Project(game.with_layouts(small, ())).save(tmp_path / "small.deck")
    project = imported(client, path)

    def is_as_saved(**changes):
        now = project | {"options": project["options"] | changes}
        return pdf_of(client, now) != pdf_of(client, now | {"layouts": []})

    assert is_as_saved(ink="grey")
    assert not is_as_saved(rotation="0")
    for item in project["items"]:
        item["forms"][0]["name"] += "s"
    assert not is_as_saved()


def test_unfinished_work_is_exported_too(client, tmp_path):
    project = record(rows=["cat"])
    path = exported(client, project, tmp_path / "begun.deck")
    assert imported(client, path)["items"] == project["items"]


def test_a_damaged_project_is_named_and_adds_nothing(client):
    answer = client.post("/api/library?name=party.deck", data=b"PK\x03\x04")
    assert answer.json["error"].startswith("Cannot open party.deck: it is damaged")
    assert client.get("/api/library").json["decks"] == []
