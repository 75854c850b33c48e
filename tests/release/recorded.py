"""Reads the recorded values, and compares in a way that allows additions."""

import json
from pathlib import Path

HERE = Path(__file__).parent


def recorded(name):
    return json.loads((HERE / f"{name}.json").read_text(encoding="utf-8"))


def plain(value):
    """As JSON would hold it, so that a tuple equals its recorded list."""
    return json.loads(json.dumps(value, default=repr))


def assert_holds(now, then, place="top"):
    """Objects may have gained keys, at any depth. All else is as it was."""
    if isinstance(then, dict):
        assert isinstance(now, dict), place
        for key, value in then.items():
            assert key in now, f"{place} has lost {key}"
            assert_holds(now[key], value, f"{place}.{key}")
    elif isinstance(then, list):
        assert isinstance(now, list), place
        assert len(now) == len(then), place
        for index, pair in enumerate(zip(now, then, strict=True)):
            assert_holds(*pair, f"{place}[{index}]")
    else:
        assert now == then, place
