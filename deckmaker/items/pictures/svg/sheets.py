"""Finds the declarations that apply to each element, in the order of the cascade."""

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2

from deckmaker.items.pictures.limits import MOST_SVG_DEPTH, MOST_SVG_ELEMENTS, UnusableError
from deckmaker.items.pictures.svg.conditions import is_supported, media_applies
from deckmaker.items.pictures.svg.parsing import IMPORTS, too_complex
from deckmaker.items.pictures.svg.properties import ATTRIBUTES, GEOMETRY, longhands
from deckmaker.items.pictures.svg.values import Token, parts, text_of, unsupported

_BARE_LENGTH = re.compile(r"[-+.\d\s]*(?:%|px|mm)?")
_UNLAYERED = (math.inf,)


class Declaration(NamedTuple):
    name: str
    value: str
    important: bool = False
    refusal: UnusableError | None = None
    """Stands in for the value where we cannot tell whether the rule applies."""


Declared = dict[str, list[Declaration]]
"""For each property, the weakest declaration first."""


class _Scope(NamedTuple):
    selector: str = ""
    layer: tuple[str, ...] = ()
    refusal: UnusableError | None = None


def declarations(root: Element, size: tuple[float, float]) -> dict[Element, Declared]:
    sheets = _Sheets(size)
    for sheet in root.iter("style"):
        if sheet.get("type", "").lower() in ("", "text/css"):
            css = "".join(sheet.itertext())
            if media_applies(parts(sheet.get("media", "")), size):
                sheets.add(tinycss2.parse_stylesheet(css, skip_comments=True), _Scope())
    if sheets.has_imports:
        root.set(IMPORTS, "")
    matched = dict(sheets.matches(root))
    return {element: _declared(element, matched.get(element, [])) for element in root.iter()}


def _declared(element: Element, matched: list[Declaration]) -> Declared:
    found = [
        Declaration(name, value.strip())
        for name, value in element.items()
        if name in ATTRIBUTES
        or (
            name != "d"
            and element.tag in GEOMETRY.get(name, ())
            and not _BARE_LENGTH.fullmatch(value)
        )
    ]
    found += matched
    if style := element.get("style"):
        found += _read(tinycss2.parse_blocks_contents(style, skip_comments=True))
    declared: Declared = {}
    for declaration in sorted(found, key=lambda declaration: declaration.important):
        is_variable = declaration.name.startswith("--")
        for name in (declaration.name,) if is_variable else longhands(declaration.name):
            if name not in GEOMETRY or element.tag in GEOMETRY[name]:
                declared.setdefault(name, []).append(declaration)
    return declared


def _read(nodes: Iterable[Token], refusal: UnusableError | None = None) -> Iterator[Declaration]:
    for node in nodes:
        if node.type == "declaration":
            name = node.name if node.name.startswith("--") else node.lower_name
            with suppress(ValueError):
                yield Declaration(name, text_of(node.value), node.important, refusal)


class _Sheets:
    def __init__(self, size: tuple[float, float]) -> None:
        self.has_imports = False
        self._size = size
        self._matcher = cssselect2.Matcher()
        self._layers: dict[tuple[str, ...], int] = {}

    def add(self, nodes: list[Token], scope: _Scope) -> None:
        if scope.selector and (own := list(_read(nodes, scope.refusal))):
            self._add_rule(scope, own)
        for node in nodes:
            with suppress(ValueError):
                if node.type == "qualified-rule":
                    selector = _nested(node.prelude, scope.selector)
                    self._add_block(node, scope._replace(selector=selector))
                elif node.type == "at-rule":
                    self._add_at_rule(node, scope)

    def matches(self, root: Element) -> Iterator[tuple[Element, list[Declaration]]]:
        if not self._matcher.order:
            return
        total = 0
        for element in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
            rules = [rule for _, _, pseudo, rule in self._matcher.match(element) if not pseudo]
            found = [(rank, declaration) for rank, own in rules for declaration in own]
            if (total := total + len(found)) > MOST_SVG_ELEMENTS * MOST_SVG_DEPTH // 4:
                raise too_complex("too many styles on too many elements")
            # Among important declarations, the earliest layer wins.
            found.sort(key=lambda pair: [-n if pair[1].important else n for n in pair[0]])
            yield element.etree_element, [declaration for _, declaration in found]

    def _add_block(self, rule: Token, scope: _Scope) -> None:
        self.add(tinycss2.parse_blocks_contents(rule.content or [], skip_comments=True), scope)

    def _add_rule(self, scope: _Scope, own: list[Declaration]) -> None:
        try:
            selectors = cssselect2.compile_selector_list(scope.selector)
        except (cssselect2.SelectorError, NotImplementedError, SyntaxError):
            return  # A browser also drops a rule whose selector it cannot read.
        rank = self._rank(scope.layer)
        for selector in selectors:
            self._matcher.add_selector(selector, (rank, own))

    def _rank(self, layer: tuple[str, ...]) -> tuple[float, ...]:
        paths = (layer[: depth + 1] for depth in range(len(layer)))
        return *(self._layers.setdefault(path, len(self._layers)) for path in paths), *_UNLAYERED

    def _add_at_rule(self, rule: Token, scope: _Scope) -> None:
        kind, prelude = rule.lower_at_keyword, rule.prelude
        if kind == "import":
            self.has_imports = True
        elif kind == "layer":
            for name in (text_of(prelude) or str(len(self._layers))).split(","):
                self._rank(layer := (*scope.layer, *name.strip().split(".")))
            self._add_block(rule, scope._replace(layer=layer))
        elif kind in ("media", "supports", "scope"):
            try:
                if kind == "scope":
                    raise unsupported("the rule @scope")
                applies = (
                    media_applies(prelude, self._size) if kind == "media" else is_supported(prelude)
                )
            except UnusableError as refusal:
                applies, scope = True, scope._replace(refusal=refusal)
            if applies:
                self._add_block(rule, scope)


def _nested(prelude: list[Token], outer: str) -> str:
    selector = text_of(prelude)
    if not outer:
        return selector
    if len(outer) * (len(selector) + 1) > MOST_SVG_ELEMENTS:
        raise too_complex("styles nested too deep")
    choices: list[list[str]] = [[]]
    for token in prelude:
        if token == ",":
            choices.append([])
        else:
            choices[-1].append(token.serialize())
    texts = ("".join(choice) for choice in choices)
    return ",".join((t if "&" in t else f"& {t}").replace("&", f":is({outer})") for t in texts)
