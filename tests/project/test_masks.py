"""A saved deck keeps its stickers, or its whole photos, whatever becomes of the model."""

import json
from pathlib import Path

import pytest

from deckmaker import Project
from deckmaker.messages import DeckmakerError
from tests.project.conftest import files_in, write_zip
from tests.reading import pixels
from tests.subjects import Model, shows_magenta, write_photos

SPOTIT = "spotit photos --effort draft"


@pytest.fixture
def model(run, monkeypatch):
    write_photos("photos")
    Path("cards.csv").write_text("Picture\nphotos/photo0.jpg", encoding="utf-8")
    return Model(monkeypatch)


def is_whole(pdf):
    return shows_magenta(pixels(pdf, 0, 2))


@pytest.mark.parametrize("had_model", [True, False])
@pytest.mark.parametrize("command", [SPOTIT, "cards cards.csv --crop auto"])
def test_a_reprint_asks_no_model_and_is_the_same(run, model, command, had_model):
    model.is_there = had_model
    run(f"{command} --save a.deck -o first.pdf")
    model.is_there, model.runs = not had_model, 0
    run("build a.deck -o again.pdf")
    assert model.runs == 0
    assert Path("again.pdf").read_bytes() == Path("first.pdf").read_bytes()
    assert is_whole("again.pdf") != had_model


def test_a_project_of_whole_photos_can_get_stickers_and_lose_them(run, model):
    run(f"{SPOTIT} --crop none --save a.deck -o whole.pdf")
    assert model.runs == 0
    run("build a.deck --crop auto --save a.deck -o stickers.pdf")
    assert not is_whole("stickers.pdf")
    run(f"{SPOTIT} --crop none --save a.deck -o whole.pdf")


def test_a_damaged_mask_is_named(run, model):
    run(f"{SPOTIT} --save a.deck")
    files = files_in("a.deck")
    (mask,) = (name for name in files if name.startswith("masks/"))
    write_zip("b.deck", files | {mask: files[mask][:60]})
    with pytest.raises(DeckmakerError, match=f"the mask {mask} must be a PNG"):
        Project.load("b.deck")


def test_json_keeps_its_stickers_and_an_earlier_one_its_whole_photos(run, model):
    run(f"{SPOTIT} -o deck.json")
    run("build deck.json -o new.pdf")
    assert not is_whole("new.pdf")
    deck = json.loads(Path("deck.json").read_text(encoding="utf-8"))
    del deck["options"]["crop"]
    Path("deck.json").write_text(json.dumps(deck), encoding="utf-8")
    run("build deck.json -o old.pdf --save old.deck")
    assert is_whole("old.pdf")
    assert Project.load("old.deck").game.crop == "none"


def test_format_1_keeps_whole_photos(run, model):
    Path("old/pictures").mkdir(parents=True)
    manifest = 'format = 1\ngame = "spotit"\n[options]\neffort = "draft"\n'
    for path in sorted(Path("photos").iterdir()):
        path.rename(f"old/pictures/{path.name}")
        form = f'name = "{path.stem}", kind = "file", file = "pictures/{path.name}"'
        manifest += f"[[items]]\nforms = [{{{form}}}]\n"
    Path("old/deck.toml").write_text(manifest, encoding="utf-8")
    run("build old -o old.pdf")
    assert is_whole("old.pdf")
    assert model.runs == 0
