import inspect
from pathlib import Path

import pytest

import deckmaker as d

from .recorded import plain, recorded

RELEASE = recorded("python")
# Only what docs/python.md names is promised.
MEMBERS = {
    "Deck": "game cards details to_json from_json",
    "Card": "number symbols pile",
    "Verdict": "ok checked problems remarks",
    "PlayingCard": "rank suit value parse",
    "Move": "action card",
    "SpotItPlay": "is_over scores winners pile hands won misses waiting answer call",
    "ProSetPlay": "is_over scores winners table stock won waiting hint call no_set",
    "HamilternionPlay": "is_over scores winners hands piles leader trick last_trick play moves",
}


def parameters(name):
    found = d
    for part in name.split("."):
        found = getattr(found, part)
    return [p for p in inspect.signature(found).parameters.values() if p.name != "self"]


def written(parameter):
    if parameter.default is parameter.empty:
        return parameter.name
    # Any callable will do as the default that reports no progress.
    shown = "..." if parameter.name == "progress" else repr(parameter.default)
    return f"{parameter.name}={shown}"


def test_every_name_is_still_exported():
    assert set(RELEASE["names"]) <= {name for name in d.__all__ if hasattr(d, name)}
    assert all(issubclass(game, d.Game) for game in (d.SpotIt, d.ProSet, d.Hamilternion))


@pytest.mark.parametrize("name", RELEASE["signatures"])
def test_arguments_keep_their_names_order_and_defaults(name):
    then, now = RELEASE["signatures"][name], parameters(name)
    for place, text in enumerate(then["positional"]):
        assert now[place].kind is now[place].POSITIONAL_OR_KEYWORD
        assert text in (written(now[place]), now[place].name)
    for text in then["keyword"]:
        assert any(text in (written(p), p.name) for p in now), text
    old = {text.partition("=")[0] for text in then["positional"] + then["keyword"]}
    for added in (p for p in now if p.name not in old):
        is_open = added.kind in (added.VAR_POSITIONAL, added.VAR_KEYWORD)
        assert is_open or added.default is not added.empty, added.name


@pytest.mark.parametrize("name", RELEASE["accepted"])
def test_options_accept_their_choices_and_limits(name):
    for options in RELEASE["accepted"][name]:
        made = getattr(d, name)(**options)
        assert made == getattr(d, name)(**options)
        for option in options:
            getattr(made, option)
            with pytest.raises(AttributeError):
                setattr(made, option, None)


def test_returned_objects_keep_their_members():
    deck = d.SpotIt(symbols=3).deal()
    play = d.HamilternionPlay.start(d.HamilternionRules(), seed=1)
    found = {
        "Deck": deck,
        "Card": deck.cards[0],
        "Verdict": d.check(deck),
        "PlayingCard": d.Product()("3S", "7D"),
        "Move": d.computer_move(play),
        "SpotItPlay": d.SpotItPlay.start(deck, players=2, seed=1),
        "ProSetPlay": d.ProSetPlay.start(d.ProSet().deal(), players=2, seed=1),
        "HamilternionPlay": play,
    }
    for name, members in MEMBERS.items():
        assert isinstance(found[name], getattr(d, name))
        assert [m for m in members.split() if not hasattr(found[name], m)] == []


def played():
    spotit = d.SpotItPlay.start(d.SpotIt(symbols=4).deal(), players=2, seed=1)
    spotit = spotit.call(1, spotit.answer(1))
    proset = d.ProSetPlay.start(d.ProSet().deal(), players=2, seed=1)
    proset = proset.call(0, proset.hint())
    tricks = d.HamilternionPlay.start(d.HamilternionRules(dead_ends=True), seed=1)
    card = d.PlayingCard.parse("QS")
    return {
        "spotit": [spotit.scores, [card.number for card in spotit.hands], spotit.is_over],
        "proset": [proset.scores, proset.table, proset.is_over],
        "hamilternion": [[sorted(map(str, hand)) for hand in tricks.hands], tricks.leader],
        "card": [card.rank, card.suit, card.value],
    }


def test_a_seed_starts_the_same_game():
    assert plain(played()) == RELEASE["played"]


BUILDS = {
    "out/proset.pdf": lambda: d.build(d.ProSet(dots=3), progress=lambda task, share: None),
    "out/proset-handout-intro.pdf": lambda: d.build_handout(d.ProSet()),
    "out/proset-rules.pdf": lambda: d.build_rules(d.ProSet(), paper="letter"),
    "out/cayley.csv": lambda: d.build_cayley(sheet=d.Cayley(format="csv")),
    "out/calibration.pdf": lambda: d.build_calibration(),
    "out/icons-shapes.pdf": lambda: d.build_icon_sheet("shapes"),
}


@pytest.mark.parametrize("file", BUILDS)
def test_builders_write_into_out_and_report(tmp_path, monkeypatch, file):
    monkeypatch.chdir(tmp_path)
    report = BUILDS[file]()
    assert isinstance(report, d.Report)
    assert Path(file).resolve() in [path.resolve() for path in report.files]
    assert all(path.stat().st_size for path in report.files)
    assert all(isinstance(text, str) for text in (report.summary, *report.notes, *report.warnings))
