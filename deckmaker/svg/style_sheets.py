"""Finds the declarations that apply to each element, in the order of the cascade."""

import math
import operator
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import groupby, pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2

from deckmaker.pictures.limits import MOST_SVG_DEPTH, MOST_SVG_ELEMENTS, UnusableError
from deckmaker.svg.parsing import IMPORTS, too_complex
from deckmaker.svg.properties import ATTRIBUTES, GEOMETRY, longhands, plain_value
from deckmaker.svg.values import (
    Ruler,
    Token,
    function,
    parts,
    significant,
    split,
    text_of,
    unsupported,
    word,
)

# Answers @media and @supports as a browser does that shows the drawing in a light theme.

_SCREEN = {"prefers-color-scheme": "light", "hover": "hover", "pointer": "fine", "color": "8"}
_SCREEN |= dict.fromkeys(("prefers-reduced-motion", "prefers-contrast"), "no-preference")
_SCREEN |= dict.fromkeys(("forced-colors", "inverted-colors", "-ms-high-contrast"), "none")
_SCREEN |= {"color-gamut": "srgb", "monochrome": "0", "dynamic-range": "standard"}
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_COMPARISONS |= {"=": operator.eq, ":": operator.eq, "min:": operator.ge, "max:": operator.le}


def media_applies(tokens: list[Token], size: tuple[float, float]) -> bool:
    return any(_holds(query, lambda test: _has(test, size)) for query in split(tokens))


def is_supported(tokens: list[Token]) -> bool:
    return _holds(significant(tokens), _is_valid)


def _holds(tokens: list[Token], test: Callable[[list[Token]], bool]) -> bool:
    words = [word(token) for token in tokens]
    if words[:1] == ["not"]:
        return not _holds(tokens[1:], test)
    answers = []
    for token in tokens:
        if token.type == "() block" and (inner := significant(token.content)):
            is_group = inner[0].type == "() block" or word(inner[0]) == "not"
            answers.append(_holds(inner, test) if is_group else test(inner))
        elif word(token) not in ("and", "or", "only"):
            answers.append(word(token) in ("all", "screen") or function(token) == "selector")
    return any(answers) if "or" in words else all(answers)


def _has(test: list[Token], size: tuple[float, float]) -> bool:
    name, (width, height) = word(test[0]), size
    features = _SCREEN | {"orientation": "landscape" if width > height else "portrait"}
    if name in features:
        is_on = features[name] not in ("none", "no-preference", "0")
        return features[name] == text_of(test[2:]).lower() if test[2:] else is_on
    sides = {"width": width, "height": height}
    bound = name[:3] if name.startswith(("min-", "max-")) else ""
    values, signs = [], []
    for is_sign, group in groupby(test, lambda token: token.type == "literal"):
        if is_sign:
            signs.append(_COMPARISONS.get(bound + "".join(token.value for token in group)))
        elif (token := next(group)).type in ("number", "dimension"):
            values.append(Ruler().length(token, 0))
        elif (side := word(token).removeprefix(f"{bound}-")) in sides:
            values.append(sides[side])
        else:
            raise unsupported(f"the media query ({text_of(test)})")
    return all(sign and sign(*pair) for sign, pair in zip(signs, pairwise(values), strict=False))


def _is_valid(test: list[Token]) -> bool:
    try:
        for name in longhands(word(test[0])):
            plain_value(name, " ".join(text_of([token]) for token in test[2:]), Ruler(), "black")
    except ValueError:
        return False
    return not word(test[0]).startswith(("-moz-", "-ms-"))


# Finds the declarations that apply to each element, in the order of the cascade.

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


# Replaces var() by the values of custom properties.

Variables = Mapping[str, str | None]

_LONGEST_VALUE = 10_000
"""Variables made of variables can double in length at each step."""


def defined(own: Mapping[str, str], inherited: Variables) -> Variables:
    """The variables in force on an element. One that depends on itself has no value."""
    done: dict[str, str | None] = {}

    def value_of(name: str) -> str | None:
        if own.get(name, "inherit") in ("inherit", "unset"):
            return inherited.get(name)
        if name not in done:
            done[name] = None
            with suppress(ValueError):
                done[name] = None if own[name] == "initial" else substituted(own[name], value_of)
        return done[name]

    return {**inherited, **{name: value_of(name) for name in own}} if own else inherited


def substituted(css: str, value_of: Callable[[str], str | None]) -> str:
    def joined(tokens: list[Token]) -> str:
        pieces, length = [], 0
        for token in tokens:
            pieces.append(replaced(token))
            if (length := length + len(pieces[-1])) > _LONGEST_VALUE:
                raise too_complex("a variable that grows too long")
        return "".join(pieces)

    def replaced(token: Token) -> str:
        if token.type == "error":
            raise ValueError("unbalanced brackets or quotes")
        if function(token) == "var":
            name, *_ = significant(token.arguments)
            if (value := value_of(name.serialize())) is None:
                value = joined(token.arguments[token.arguments.index(",") + 1 :])
            return f" {value} "
        if token.type == "function":
            return f"{token.name}({joined(token.arguments)})"
        return f"({joined(token.content)})" if token.type == "() block" else str(token.serialize())

    if "var(" not in css.lower():
        return css
    return joined(tinycss2.parse_component_value_list(css)).strip()
