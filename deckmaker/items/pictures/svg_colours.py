"""Rewrites the newer CSS colours of Figma, draw.io and the web, which our renderers paint black."""

from collections import defaultdict
from xml.etree.ElementTree import Element

import regex

from deckmaker.items.pictures.limits import UnusableError

_PAINTS = ("fill", "stroke", "color", "stop-color", "flood-color")
_LONGEST_VALUE = 100
_LONGEST_CHAIN = 8

_BRACKETS = r"(?(DEFINE)(?<brackets>\((?:[^()]++|(?&brackets))*+\)))"
_ARGUMENT = r"(?:[^(),]++|(?&brackets))*+"
_ARGUMENTS = r"(?:[^()]++|(?&brackets))*+"
_VARIABLE = regex.compile(rf"var\(\s*(?<name>--[\w-]+)\s*(?:,(?<or>{_ARGUMENTS}))?\){_BRACKETS}")
_DARK_THEME = regex.compile(r"@media[^{@]*scheme\s*:\s*dark[^{@]*(\{(?:[^{}]++|(?1))*+\})")
_DEFINITION = regex.compile(r"(?<![\w-])(--[\w-]++)\s*:([^;{}]*)")
_RESPELLINGS = {
    regex.compile(rf"light-dark\(\s*({_ARGUMENT}),{_ARGUMENT}\){_BRACKETS}"): r"\1",
    regex.compile(r"icc-color\([^()]*\)"): "",  # Inkscape puts it after the sRGB colour.
    regex.compile(r"(hsla?\(\s*[\d.]+)deg"): r"\1",
}
_UNKNOWN = r"\s*(?<unknown>var|color(?:-mix)?|(?:ok)?l(?:ab|ch)|hwb|(?:rgb|hsl)a?(?=\([^()]*/))\("
_PAINT = rf"(?<![\w-])(?<paint>{'|'.join(_PAINTS)})\s*:"
_WITH_FALLBACK = regex.compile(rf"({_PAINT}[^;{{}}]*);\s*(?P=paint)\s*:{_UNKNOWN}[^;{{}}]*")
_WITHOUT_FALLBACK = regex.compile(rf"(?:^|{_PAINT}){_UNKNOWN}")


def simplify_colours(root: Element) -> None:
    """Give each colour the value that it has in a light theme, or refuse the drawing."""
    sheets = list(root.iter("style"))
    for sheet in sheets:
        sheet.text = _DARK_THEME.sub("", "".join(sheet.itertext()))
        sheet[:] = []
    variables = defaultdict(set)
    for css in [sheet.text for sheet in sheets] + [e.get("style", "") for e in root.iter()]:
        for name, value in _DEFINITION.findall(css):
            variables[name].add(value.strip())
    for sheet in sheets:
        sheet.text = _simplified(sheet.text or "", variables)
    for element in root.iter():
        for key, value in element.items():
            if "(" in value and key in ("style", *_PAINTS):
                element.set(key, _simplified(value, variables))


def _simplified(css: str, variables: dict[str, set[str]]) -> str:
    css = _VARIABLE.sub(lambda use: _value_of(use, variables), css)
    for newer, older in _RESPELLINGS.items():
        css = newer.sub(older, css)
    css = _WITH_FALLBACK.sub(r"\1", css)
    if found := _WITHOUT_FALLBACK.search(css):
        raise UnusableError(
            f"has a colour in a form that would print black: {found['unknown']}(…). "
            "Export it as PNG."
        )
    return css


def _value_of(use: regex.Match[str], variables: dict[str, set[str]]) -> str:
    """What the variable stands for or, if that cannot be told, the variable again."""
    for _ in range(_LONGEST_CHAIN):
        value, *others = variables.get(use["name"]) or [(use["or"] or "inherit").strip()]
        # Several values would need the whole cascade; a link would escape the count of copies.
        if others or len(value) > _LONGEST_VALUE or "url(" in value:
            break
        if not (alias := _VARIABLE.fullmatch(value)):
            return value
        use = alias
    return f"var({use['name']})"
