"""Works out each element's style as a browser does, and writes it as plain attributes."""

import re
from dataclasses import dataclass, field, replace
from xml.etree.ElementTree import Element

from deckmaker.pictures.limits import MOST_SVG_ELEMENTS, UnusableError
from deckmaker.svg import geometry as transforms
from deckmaker.svg import properties
from deckmaker.svg.geometry import Placement, Style, natural_size, view_box
from deckmaker.svg.parsing import check_work, drawn_elements, too_complex
from deckmaker.svg.properties import GEOMETRY, INITIAL, WIDE_KEYWORDS, plain_value
from deckmaker.svg.style_sheets import Declaration, Variables, declarations, defined, substituted
from deckmaker.svg.values import Ruler, unsupported

_FIRST = {"font-size": 0, "color": 1}
"""Other values are relative to these."""
_NOT_ATTRIBUTES = {*transforms.PROPERTIES, *properties.UNSUPPORTED, *properties.ONLY_IN_STYLE}
_NOT_ATTRIBUTES |= {"background-color", "white-space", "vector-effect"}
_PLAIN_ATTRIBUTE = re.compile(r"fill=#(?:[0-9a-fA-F]{3}){1,2}|(?:c[xy]|r[xy]?)=[-.\d]+")
_REPLACED = properties.ATTRIBUTES | properties.ONLY_IN_STYLE | {"style", "class"}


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


def without_css(root: Element) -> Element:
    """A drawing that looks the same, with no style sheets. Elements keep their ids."""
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


class _Cascade:
    def __init__(self, root: Element) -> None:
        self._root = root
        self._declared = declarations(root, natural_size(root))
        for name in GEOMETRY:  # A picture's size is ours to choose.
            self._declared[root].pop(name, None)
        self._by_id = {element.get("id"): element for element in root.iter()}
        self._styles: dict[Element, Style] = {}
        self._refusals: dict[Element, UnusableError] = {}
        self._copies = Element("defs")
        values = {
            d.value.lower() for own in self._declared.values() for ds in own.values() for d in ds
        }
        self._copies_differ = any("var(" in value or "currentcolor" in value for value in values)

    def result(self) -> Element:
        root = self._computed(self._root, _Context(Ruler(natural_size(self._root)), INITIAL))
        check_work(root, self._copies)  # Style sheets can add links.
        if len(self._copies):
            root.append(self._copies)
        drawn = drawn_elements(root)
        for element in drawn:
            if element in self._refusals:
                raise self._refusals[element]
        Placement(root, self._styles).apply(drawn)
        return root

    def _computed(self, source: Element, parent: _Context, is_copy: bool = False) -> Element:
        if len(self._styles) > 2 * MOST_SVG_ELEMENTS:
            raise too_complex("copies that contain themselves")
        element = Element(source.tag, {k: v for k, v in source.items() if k not in _REPLACED})
        element.text, element.tail = source.text, source.tail
        if is_copy:
            element.attrib.pop("id", None)
        context = self._context(source, element, parent)
        self._write(element, context)
        if source.tag in ("svg", "symbol"):
            context = replace(context, ruler=_inside(element, context.ruler, source is self._root))
        element.extend([self._computed(child, context, is_copy) for child in source])
        if source.tag == "use" and self._copies_differ:
            self._give_own_copy(element, context)
        return element

    def _give_own_copy(self, use: Element, context: _Context) -> None:
        """What a `use` shows inherits from it, and not from where it was defined."""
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
        variables = defined(custom, parent.variables)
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
                except UnusableError as refusal:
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
        self._styles[element] = Style(own, context.inherited, context.ruler)
        for name, value in own.items():
            if name in GEOMETRY and value == "auto":
                element.attrib.pop(name, None)
            elif name not in _NOT_ATTRIBUTES:
                element.set(name, value)
        if kept := [f"{name}:{own[name]}" for name in own if name in properties.ONLY_IN_STYLE]:
            element.set("style", ";".join(kept))
        if own.get("white-space", "").startswith(("pre", "break")):
            element.set("xml:space", "preserve")
        if "pathLength" in element.attrib and context.inherited["stroke-dasharray"] != "none":
            self._refusals[element] = unsupported("dashes measured by pathLength")
        if element.tag in ("meshgradient", "hatch"):
            self._refusals[element] = unsupported(f"a {element.tag} fill")


def _specified(name: str, declaration: Declaration, variables: Variables) -> str:
    if declaration.refusal:
        raise declaration.refusal
    css = substituted(declaration.value, variables.get)
    if declaration.name == "font" and css.lower() not in WIDE_KEYWORDS:
        return properties.part_of_font(name, css)
    return css


def _by_keyword(name: str, keyword: str, parent: _Context) -> dict[str, str]:
    if name in INITIAL:
        return {name: INITIAL[name]} if keyword == "initial" else {}
    return {name: parent.own[name]} if keyword == "inherit" and name in parent.own else {}


def _inside(svg: Element, ruler: Ruler, is_root: bool) -> Ruler:
    if box := view_box(svg):
        return replace(ruler, view=box[2:])
    if is_root:
        return ruler
    width, height = (
        ruler.measure(svg.attrib, side, ruler.whole(side)) for side in ("width", "height")
    )
    return replace(ruler, view=(width, height))
