"""Spells out what a browser makes of loose links and broken paths, where renderers differ."""

import re
from collections.abc import Mapping
from xml.etree.ElementTree import Element

from deckmaker.items.pictures.limits import MOST_SVG_DEPTH
from deckmaker.items.pictures.svg.parsing import LOCAL_URL
from deckmaker.items.pictures.svg.transforms import PAINT_TRANSFORMS

_EFFECTS = {"filter": "filter", "mask": "mask", "clip-path": "clipPath"}
_NUMBER = r"[\s,]*[-+]?(?:\d*\.\d+|\d+(?!\.))(?!\d)(?:[eE][-+]?\d+(?!\d))?"
_ARGUMENTS = {"hv": _NUMBER, "mlt": _NUMBER * 2, "sq": _NUMBER * 4, "c": _NUMBER * 6}
_ARGUMENTS["a"] = _NUMBER * 3 + r"[\s,]*[01]" * 2 + _NUMBER * 2
_COMMANDS = "|".join(f"[{letters}](?:{numbers})+" for letters, numbers in _ARGUMENTS.items())
_SOUND_PATH = re.compile(rf"(?:[\s,]*(?:z|{_COMMANDS}))*", re.IGNORECASE)


def repair(root: Element) -> None:
    by_id = {element.get("id"): element for element in root.iter()}
    for element in root.iter():
        _drop_dead_effects(element, by_id)
        if element.tag in PAINT_TRANSFORMS:
            _inherit(PAINT_TRANSFORMS[element.tag], element, by_id)
        elif element.tag == "path" and (sound := _SOUND_PATH.match(element.get("d", ""))):
            element.set("d", sound[0])  # A browser stops at the first mistake, even at "5.".


def _drop_dead_effects(element: Element, by_id: Mapping[str | None, Element]) -> None:
    """A browser draws the element without an effect that is missing, where resvg may hide it."""
    for name, tag in _EFFECTS.items():
        links = LOCAL_URL.findall(element.get(name, ""))
        if links and not any(link in by_id and by_id[link].tag == tag for link in links):
            del element.attrib[name]


def _inherit(name: str, paint: Element, by_id: Mapping[str | None, Element]) -> None:
    """From the gradient or pattern that it links to. resvg hands down all but the transform."""
    source = paint
    for _ in range(MOST_SVG_DEPTH):
        if name in source.attrib:
            paint.set(name, source.attrib[name])
            return
        if (link := source.get("href", "").strip()[1:]) not in by_id:
            return
        source = by_id[link]
