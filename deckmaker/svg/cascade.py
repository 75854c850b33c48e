"""Works out each element's style as a browser does, and writes it as plain attributes."""

import math
import operator
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2

from deckmaker.svg.geometry import (
    TRANSFORM_PROPERTIES,
    ComputedStyle,
    Placement,
    natural_size,
    view_box,
)
from deckmaker.svg.parsing import (
    IMPORTS,
    MOST_DEPTH,
    MOST_ELEMENTS,
    SvgError,
    check_complexity,
    drawn_elements,
    elements_by_id,
    too_complex,
    unsupported,
)
from deckmaker.svg.properties import (
    ATTRIBUTES,
    GEOMETRY,
    INITIAL,
    ONLY_IN_STYLE,
    UNSUPPORTED,
    WIDE_KEYWORDS,
    longhands,
    part_of_font,
    plain_value,
)
from deckmaker.svg.values import (
    Ruler,
    Token,
    Variables,
    function,
    resolve_variables,
    significant,
    split,
    substitute_variables,
    text_of,
    tokens_of,
    word,
)

_FIRST = {"font-size": 0, "color": 1}
"""The properties that are computed first, since others are relative to them."""
_NOT_ATTRIBUTES = {*TRANSFORM_PROPERTIES, *UNSUPPORTED, *ONLY_IN_STYLE}
_NOT_ATTRIBUTES |= {"background-color", "white-space", "vector-effect"}
_PLAIN_ATTRIBUTE = re.compile(r"fill=#(?:[0-9a-fA-F]{3}){1,2}|(?:c[xy]|r[xy]?)=[-.\d]+")
_REPLACED = ATTRIBUTES | ONLY_IN_STYLE | {"style", "class"}

_SCREEN = {"prefers-color-scheme": "light", "hover": "hover", "pointer": "fine", "color": "8"}
_SCREEN |= dict.fromkeys(("prefers-reduced-motion", "prefers-contrast"), "no-preference")
_SCREEN |= dict.fromkeys(("forced-colors", "inverted-colors", "-ms-high-contrast"), "none")
_SCREEN |= {"color-gamut": "srgb", "monochrome": "0", "dynamic-range": "standard"}
"""The media features of a browser with a light theme."""
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_COMPARISONS |= {"=": operator.eq, ":": operator.eq, "min:": operator.ge, "max:": operator.le}
_BARE_LENGTH = re.compile(r"[-+.\d\s]*(?:%|px|mm)?")
_UNLAYERED = (math.inf,)


def inline_styles(root: Element) -> Element:
    """Returns a drawing that looks the same, with attributes in place of CSS."""
    if "transform" not in root.attrib and all(map(_is_plain, root.iter())):
        return root
    try:
        return _Cascade(root).result()
    except RecursionError:
        raise too_complex("styles nested too deep") from None


def _is_plain(element: Element) -> bool:
    return element.tag in ("svg", "g", "path", "circle", "ellipse") and all(
        name in ("d", "viewBox", "transform") or _PLAIN_ATTRIBUTE.fullmatch(f"{name}={value}")
        for name, value in element.items()
    )


class _Declaration(NamedTuple):
    name: str
    value: str
    important: bool = False
    refusal: SvgError | None = None
    """Stands in for the value where we cannot tell whether the rule applies."""


_Declared = dict[str, list[_Declaration]]
"""For each property, the weakest declaration first."""


@dataclass(frozen=True)
class _Context:
    """What an element hands down to its children."""

    ruler: Ruler
    inherited: dict[str, str]
    own: dict[str, str] = field(default_factory=dict)
    variables: Variables = field(default_factory=dict)
    following_colour: frozenset[str] = frozenset()
    """The paints that are `currentColor`, and so change wherever `color` does."""
    ancestors: tuple[Element, ...] = ()


class _Cascade:
    def __init__(self, root: Element) -> None:
        self._root = root
        self._declared = _declarations(root, natural_size(root))
        for name in GEOMETRY:  # A picture's size is ours to choose.
            self._declared[root].pop(name, None)
        self._by_id = elements_by_id(root)
        self._styles: dict[Element, ComputedStyle] = {}
        self._refusals: dict[Element, SvgError] = {}
        self._copies = Element("defs")
        values = {
            d.value.lower() for own in self._declared.values() for ds in own.values() for d in ds
        }
        self._copies_differ = any("var(" in value or "currentcolor" in value for value in values)

    def result(self) -> Element:
        root = self._computed(self._root, _Context(Ruler(natural_size(self._root)), INITIAL))
        check_complexity(root, self._copies)  # Style sheets can add links.
        if len(self._copies):
            root.append(self._copies)
        drawn = drawn_elements(root)
        for element in drawn:
            if element in self._refusals:
                raise self._refusals[element]
        Placement(root, self._styles).apply(drawn)
        return root

    def _computed(self, source: Element, parent: _Context, is_copy: bool = False) -> Element:
        if len(self._styles) > 2 * MOST_ELEMENTS:
            raise too_complex("copies that contain themselves")
        element = Element(source.tag, {k: v for k, v in source.items() if k not in _REPLACED})
        element.text, element.tail = source.text, source.tail
        if is_copy:
            element.attrib.pop("id", None)
        context = self._context(source, element, parent)
        self._write(element, context)
        if source.tag in ("svg", "symbol"):
            context = replace(
                context, ruler=_ruler_inside(element, context.ruler, source is self._root)
            )
        element.extend([self._computed(child, context, is_copy) for child in source])
        if source.tag == "use" and self._copies_differ:
            self._give_own_copy(element, context)
        return element

    def _give_own_copy(self, use: Element, context: _Context) -> None:
        """Copies what a `use` shows, which inherits from the `use` and not from where it stands."""
        link = use.get("href", "").strip()
        target = self._by_id.get(link[1:]) if link.startswith("#") else None
        if target is not None and target not in context.ancestors:
            copy = self._computed(target, context, is_copy=True)
            copy.set("id", name := f"deckmaker-copy-{len(self._copies)}")
            use.set("href", f"#{name}")
            self._copies.append(copy)

    def _context(self, source: Element, element: Element, parent: _Context) -> _Context:
        declared = self._declared[source]
        custom = {name: found[-1].value for name, found in declared.items() if name[:2] == "--"}
        variables = resolve_variables(custom, parent.variables)
        ruler, colour, following = parent.ruler, parent.inherited["color"], parent.following_colour
        own: dict[str, str] = {}
        for name in sorted(declared, key=lambda name: _FIRST.get(name, 2)):
            for declaration in () if name in custom else reversed(declared[name]):
                try:
                    css = _specified(name, declaration, variables)
                    if css.lower() in WIDE_KEYWORDS:
                        own |= _by_keyword(name, css.lower(), parent)
                        following -= {name} if css.lower() == "initial" else set()
                    else:
                        own[name] = plain_value(name, css, ruler, colour)
                        is_current = css.lower() == "currentcolor" and name in ("fill", "stroke")
                        following = following | {name} if is_current else following - {name}
                except SvgError as refusal:
                    self._refusals.setdefault(element, refusal)
                except (ValueError, IndexError, ArithmeticError):
                    # A variable is filled in too late for an earlier declaration to stand in.
                    if "var(" not in declaration.value:
                        continue
                break
            colour = own.get("color", colour)
            if name == "font-size" and name in own:
                ruler = replace(ruler, font_size=float(own[name]))
        if "color" in own:
            own |= dict.fromkeys(following, colour)
        inherited = parent.inherited | {name: own[name] for name in own if name in INITIAL}
        return _Context(ruler, inherited, own, variables, following, (*parent.ancestors, source))

    def _write(self, element: Element, context: _Context) -> None:
        own = context.own
        self._styles[element] = ComputedStyle(own, context.inherited, context.ruler)
        for name, value in own.items():
            if name in GEOMETRY and value == "auto":
                element.attrib.pop(name, None)
            elif name not in _NOT_ATTRIBUTES:
                element.set(name, value)
        if kept := [f"{name}:{own[name]}" for name in own if name in ONLY_IN_STYLE]:
            element.set("style", ";".join(kept))
        if own.get("white-space", "").startswith(("pre", "break")):
            element.set("xml:space", "preserve")
        if "pathLength" in element.attrib and context.inherited["stroke-dasharray"] != "none":
            self._refusals[element] = unsupported("dashes measured by pathLength")
        if element.tag in ("meshgradient", "hatch"):
            self._refusals[element] = unsupported(f"a {element.tag} fill")


def _specified(name: str, declaration: _Declaration, variables: Variables) -> str:
    if declaration.refusal:
        raise declaration.refusal
    css = substitute_variables(declaration.value, variables.get)
    if declaration.name == "font" and css.lower() not in WIDE_KEYWORDS:
        return part_of_font(name, css)
    return css


def _by_keyword(name: str, keyword: str, parent: _Context) -> dict[str, str]:
    if name in INITIAL:
        return {name: INITIAL[name]} if keyword == "initial" else {}
    return {name: parent.own[name]} if keyword == "inherit" and name in parent.own else {}


def _ruler_inside(svg: Element, ruler: Ruler, is_root: bool) -> Ruler:
    if box := view_box(svg):
        return replace(ruler, view=box[2:])
    if is_root:
        return ruler
    width, height = (
        ruler.measure(svg.attrib, side, ruler.whole(side)) for side in ("width", "height")
    )
    return replace(ruler, view=(width, height))


def _declarations(root: Element, size: tuple[float, float]) -> dict[Element, _Declared]:
    """Finds the declarations that apply to each element, in the order of the cascade."""
    sheets = _Sheets(size)
    for sheet in root.iter("style"):
        if sheet.get("type", "").lower() in ("", "text/css"):
            css = "".join(sheet.itertext())
            if _media_applies(tokens_of(sheet.get("media", "")), size):
                sheets.add(tinycss2.parse_stylesheet(css, skip_comments=True), _Scope())
    if sheets.has_imports:
        root.set(IMPORTS, "")
    matched = dict(sheets.matches(root))
    return {element: _declared(element, matched.get(element, [])) for element in root.iter()}


def _declared(element: Element, matched: list[_Declaration]) -> _Declared:
    found = [
        _Declaration(name, value.strip())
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
        found += _read_declarations(tinycss2.parse_blocks_contents(style, skip_comments=True))
    declared: _Declared = {}
    for declaration in sorted(found, key=lambda declaration: declaration.important):
        is_variable = declaration.name.startswith("--")
        for name in (declaration.name,) if is_variable else longhands(declaration.name):
            if name not in GEOMETRY or element.tag in GEOMETRY[name]:
                declared.setdefault(name, []).append(declaration)
    return declared


def _read_declarations(
    nodes: Iterable[Token], refusal: SvgError | None = None
) -> Iterator[_Declaration]:
    for node in nodes:
        if node.type == "declaration":
            name = node.name if node.name.startswith("--") else node.lower_name
            with suppress(ValueError):
                yield _Declaration(name, text_of(node.value), node.important, refusal)


class _Scope(NamedTuple):
    selector: str = ""
    layer: tuple[str, ...] = ()
    refusal: SvgError | None = None


class _Sheets:
    """The rules of a drawing's style sheets."""

    def __init__(self, size: tuple[float, float]) -> None:
        self.has_imports = False
        self._size = size
        self._matcher = cssselect2.Matcher()
        self._layers: dict[tuple[str, ...], int] = {}

    def add(self, nodes: list[Token], scope: _Scope) -> None:
        if scope.selector and (own := list(_read_declarations(nodes, scope.refusal))):
            self._add_rule(scope, own)
        for node in nodes:
            with suppress(ValueError):
                if node.type == "qualified-rule":
                    selector = _nested_selector(node.prelude, scope.selector)
                    self._add_block(node, scope._replace(selector=selector))
                elif node.type == "at-rule":
                    self._add_at_rule(node, scope)

    def matches(self, root: Element) -> Iterator[tuple[Element, list[_Declaration]]]:
        if not self._matcher.order:
            return
        total = 0
        for element in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
            rules = [rule for _, _, pseudo, rule in self._matcher.match(element) if not pseudo]
            found = [(rank, declaration) for rank, own in rules for declaration in own]
            if (total := total + len(found)) > MOST_ELEMENTS * MOST_DEPTH // 4:
                raise too_complex("too many styles on too many elements")
            # Among important _declarations, the earliest layer wins.
            found.sort(key=lambda pair: [-n if pair[1].important else n for n in pair[0]])
            yield element.etree_element, [declaration for _, declaration in found]

    def _add_block(self, rule: Token, scope: _Scope) -> None:
        self.add(tinycss2.parse_blocks_contents(rule.content or [], skip_comments=True), scope)

    def _add_rule(self, scope: _Scope, own: list[_Declaration]) -> None:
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
                    _media_applies(prelude, self._size)
                    if kind == "media"
                    else _is_supported(prelude)
                )
            except SvgError as refusal:
                applies, scope = True, scope._replace(refusal=refusal)
            if applies:
                self._add_block(rule, scope)


def _nested_selector(prelude: list[Token], outer: str) -> str:
    selector = text_of(prelude)
    if not outer:
        return selector
    if len(outer) * (len(selector) + 1) > MOST_ELEMENTS:
        raise too_complex("styles nested too deep")
    choices: list[list[str]] = [[]]
    for token in prelude:
        if token == ",":
            choices.append([])
        else:
            choices[-1].append(token.serialize())
    texts = ("".join(choice) for choice in choices)
    return ",".join((t if "&" in t else f"& {t}").replace("&", f":is({outer})") for t in texts)


def _media_applies(tokens: list[Token], size: tuple[float, float]) -> bool:
    return any(_holds(query, lambda test: _has_feature(test, size)) for query in split(tokens))


def _is_supported(tokens: list[Token]) -> bool:
    return _holds(significant(tokens), _is_valid)


def _holds(tokens: list[Token], test: Callable[[list[Token]], bool]) -> bool:
    """Evaluates a condition of @media or @supports, with `test` for each part in brackets."""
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


def _has_feature(test: list[Token], size: tuple[float, float]) -> bool:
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
