import json
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Thread

import pytest
from flask import request
from werkzeug.serving import make_server

from deckmaker.cards.shapes import Artwork
from deckmaker.deck import Card, Deck, Verdict
from deckmaker.drawing.graphics import Text
from deckmaker.games import GAMES
from deckmaker.games.game import Dealt, Sources
from deckmaker.games.item_game import ItemGame
from deckmaker.items.sources import read_items
from deckmaker.studio.app import create_app
from tests.studio.pages import PROJECTOR, new_window
from tests.studio.records import new_client

# Only a test's first address has the token, so a reload keeps the deck.
START_WITH_A_QUICK_DECK = """if (location.search.includes("token"))
    sessionStorage["deckmaker-studio-3"] = JSON.stringify({
        deck: {options: {symbols: 3, effort: "draft"}},
    })"""


@dataclass(frozen=True, kw_only=True)
class Flash(ItemGame):
    """Flash: a card for each item."""

    name, label, colour = "flash", "Flash", "#336699"

    def _deal(self, progress):
        names = [item.id for item in read_items(self).items] or ["one", "two"]
        cards = tuple(Card(n, (name,)) for n, name in enumerate(names, 1))
        return Dealt(Deck(self.name, cards), Sources())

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
    return new_client(tmp_path / "studio")


@pytest.fixture
def typed_deck():
    """Three cards that follow no plane, with numbers of their own."""
    hands = {10: ["cat", "dog"], 20: ["dog", "sun"], 30: ["sun", "cat"]}
    cards = [{"number": number, "symbols": names} for number, names in hands.items()]
    options = {"size": "70mm", "effort": "draft", "ink": "grey"}
    return json.dumps({"format": 1, "game": "spotit", "cards": cards, "options": options})


@pytest.fixture(scope="session")
def listener():
    server = make_server("127.0.0.1", 0, app=None, threaded=True)
    Thread(target=server.serve_forever, daemon=True).start()
    yield server
    server.shutdown()


def let_scripts_be_cached(response):
    if request.path.startswith(("/studio/", "/fonts/")):
        response.headers["Cache-Control"] = "max-age=3600"
    return response


@pytest.fixture
def address(listener, tmp_path):
    """Of a studio that is this test's alone. Its library is `tmp_path / "library"`."""
    listener.app = create_app(tmp_path / "studio", tmp_path / "library")
    listener.app.after_request(let_scripts_be_cached)
    return f"http://127.0.0.1:{listener.port}/"


@pytest.fixture
def launch_address(listener, address):
    return f"{address}?token={listener.app.config['LIBRARY_SECRET']}"


def new_tab_in(window):
    tab = window.new_page()
    tab.add_init_script(START_WITH_A_QUICK_DECK)
    return tab


@pytest.fixture(scope="session")
def tab(browser):
    """Tests take turns in one tab, as a new one costs three times as much as a reload."""
    with new_window(browser) as window:
        yield new_tab_in(window)


@pytest.fixture(scope="session")
def paused_tab(browser):
    with new_window(browser) as window:
        window.clock.install(time=0)
        window.clock.pause_at(3600)
        yield new_tab_in(window)


@contextmanager
def borrowed(tab, launch_address):
    window, errors = tab.context, []

    def note(error):
        errors.append(error.error)

    tab.set_viewport_size(PROJECTOR)
    tab.mouse.move(0, 0)
    tab.goto(launch_address)
    window.on("weberror", note)
    try:
        tab.evaluate("probe.started()")
        yield tab
    finally:
        window.remove_listener("weberror", note)
        tab.unroute_all(behavior="ignoreErrors")
        for each in window.pages:
            each.evaluate("probe.stop()")
        for other in set(window.pages) - {tab}:
            other.close()
    assert not errors


@pytest.fixture
def page(tab, launch_address):
    """The Make view, with a small Spot It. The tab lives on, so leave no listener on it."""
    with borrowed(tab, launch_address) as page:
        yield page


@pytest.fixture
def paused_page(paused_tab, launch_address):
    """The same, but its clock moves only when told to, and until then nothing is previewed."""
    with borrowed(paused_tab, launch_address) as page:
        yield page
