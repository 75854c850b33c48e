import time
from pathlib import Path

import pytest

from .recorded import recorded

RELEASE = recorded("studio")
KINDS = {str: "text", bool: "flag", int: "number", float: "number", type(None): None}


def outline(value):
    """The keys and the kinds of value, without the wording. A list shows its first item."""
    if isinstance(value, dict):
        return {key: outline(item) for key, item in value.items()}
    if isinstance(value, list):
        return [outline(item) for item in value[:1]]
    return KINDS[type(value)]


def assert_fits(now, then, place="answer"):
    if isinstance(then, dict):
        for key in then:
            assert key in now, f"{place} has lost {key}"
            assert_fits(now[key], then[key], f"{place}.{key}")
    elif isinstance(then, list):
        assert isinstance(now, list), place
        if then:
            assert now, place
            assert_fits(now[0], then[0], f"{place}[0]")
    elif then:
        assert outline(now) == then, place


def send(studio, case):
    method, path = case["request"].split()
    return studio.open(path, method=method, **case["with"])


def test_every_route_keeps_its_methods(studio):
    routes = studio.application.url_map.bind("localhost")
    assert [r for r in RELEASE["routes"] if not routes.test(*reversed(r.split()))] == []


@pytest.mark.parametrize("case", RELEASE["answers"], ids=lambda c: f"{c['request']} {c['status']}")
def test_a_request_keeps_its_answer(studio, case):
    response = send(studio, case)
    assert (response.status_code, response.mimetype) == (case["status"], case["type"])
    if "keys" in case:
        assert_fits(response.json, case["keys"])
    if "option" in case:
        assert response.json["option"] == case["option"]


def test_an_uploaded_picture_is_shown_renamed_and_dealt(studio, own_files):
    data = Path("pictures/p1.png").read_bytes()
    described = {"token": "text", "name": "text"}
    assert_fits(studio.post("/api/files?name=back.png", data=data).json, described)
    added = studio.post("/api/pictures?name=cat.png", data=data).json
    assert_fits(added, {"pictures": [described], "problems": []})
    token = added["pictures"][0]["token"]
    assert studio.get(f"/api/pictures/{token}.png").mimetype == "image/png"
    assert studio.post("/api/files/lost", json={"tokens": [token, "gone"]}).json == ["gone"]
    renamed = studio.post(f"/api/pictures/{token}/rename", json={"name": "Tom"}).json
    assert renamed["name"] == "Tom"
    design = {"game": "spotit", "values": {"icons": [renamed["token"]], "fill": True}}
    assert "Tom" in studio.post("/api/deck", json={"design": design}).json["cards"][0]["symbols"]


def finished(studio, what, game, values, choices):
    request = {"what": what, "design": {"game": game, "values": values}, "choices": choices}
    address = f"/api/downloads/{studio.post('/api/downloads', json=request).json['token']}"
    deadline = time.monotonic() + 120
    while (status := studio.get(address)).status_code == 200 and not status.json["file"]:
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return address, status


@pytest.mark.parametrize(
    ("what", "game", "values", "choices", "start"),
    [
        ("deck", "spotit", {"symbols": 3}, {"format": "json"}, b"{"),
        ("deck", "proset", {"dots": 3}, {"format": "svg"}, b"PK"),
        ("deck", "hamilternion", {}, {"format": "json"}, b"{"),
        ("rules", "proset", {}, {}, b"%PDF"),
        ("handout", "proset", {}, {"level": "intro"}, b"PK"),
        ("cayley", "hamilternion", {}, {}, b"%PDF"),
        ("inputs", "spotit", {"words": "a\nb\nc\nd\ne\nf\ng"}, {}, b"PK"),
    ],
)
def test_a_download_is_started_watched_and_fetched(studio, what, game, values, choices, start):
    address, status = finished(studio, what, game, values, choices)
    assert_fits(status.json, {"task": "text", "done": "number", "file": "text", "notes": []})
    with studio.get(f"{address}/file") as file:
        assert file.data.startswith(start)
        assert file.headers["Content-Disposition"].startswith("attachment")


def test_a_failed_download_is_a_refusal(studio):
    address, status = finished(studio, "deck", "proset", {"size": "300mm"}, {})
    assert status.status_code == 400
    assert_fits(status.json, {"error": "text", "option": None})
    assert studio.get(f"{address}/file").status_code == 404
