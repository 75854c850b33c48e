import json
from dataclasses import dataclass
from threading import Thread

import pytest
from werkzeug.serving import make_server

from deckmaker.cards.faces import Artwork
from deckmaker.deck import Card, Deck, Verdict
from deckmaker.drawing.graphics import Text
from deckmaker.games import GAMES
from deckmaker.games.item_game import ItemGame
from deckmaker.items.sources import read_items
from deckmaker.studio.app import create_app

PROJECTOR = {"width": 1024, "height": 768}
START_WITH_A_QUICK_DECK = """sessionStorage["deckmaker-studio-2"] ??= JSON.stringify({
    deck: {own: {spotit: {symbols: 3, effort: "draft"}}},
})"""


@dataclass(frozen=True, kw_only=True)
class Flash(ItemGame):
    """Flash: a card for each item."""

    name, label, colour = "flash", "Flash", "#336699"

    def _deal(self, progress):
        names = [item.id for item in read_items(self).items] or ["one", "two"]
        return Deck(self.name, tuple(Card(n, (name,)) for n, name in enumerate(names, 1)))

    @staticmethod
    def check(deck):
        return Verdict("there is no rule")

    def draw(self, cards, shape, progress):
        return Artwork(shape, {card.number: (Text(*card.symbols, 0, 0, 9),) for card in cards})


@pytest.fixture
def toy_game(monkeypatch):
    monkeypatch.setitem(GAMES, Flash.name, Flash)


@pytest.fixture
def client(tmp_path):
    return create_app(tmp_path / "studio").test_client()


@pytest.fixture
def typed_deck():
    """Three cards that follow no plane, with numbers of their own."""
    hands = {10: ["cat", "dog"], 20: ["dog", "sun"], 30: ["sun", "cat"]}
    cards = [{"number": number, "symbols": names} for number, names in hands.items()]
    options = {"size": "70mm", "effort": "draft", "ink": "grey"}
    return json.dumps({"format": 1, "game": "spotit", "cards": cards, "options": options})


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    app = create_app(tmp_path_factory.mktemp("studio"))
    server = make_server("127.0.0.1", 0, app, threaded=True)
    Thread(target=server.serve_forever, daemon=True).start()
    yield server
    server.shutdown()


@pytest.fixture
def address(server):
    return f"http://127.0.0.1:{server.port}/"


@pytest.fixture
def page(browser, server, address):
    errors = []
    with browser.new_context(
        reduced_motion="reduce", viewport=PROJECTOR, locale="en-GB"
    ) as context:
        context.add_init_script(START_WITH_A_QUICK_DECK)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda r: r.url.startswith((address, "data:")) or errors.append(r.url))
        page.goto(f"{address}?token={server.app.config['LIBRARY_SECRET']}")
        yield page
    assert not errors
