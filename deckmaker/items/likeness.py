"""Finds symbols that players could mistake for each other, upright or turned."""

import unicodedata
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TypeVar

import regex

from deckmaker.drawing.graphics import WHITE, Art, Graphic, Group, Placed, Shape, Sketch
from deckmaker.formulas.tree import spelled
from deckmaker.grouping import grouped
from deckmaker.items.item import Form, Formula, message_name
from deckmaker.messages import DeckmakerError, Message, advice, counted, listed, mention
from deckmaker.pictures import Finding, Likeness

T = TypeVar("T")

_TWINS = {
    # Each character, and those of Cyrillic, Greek or typography that print as it does.
    **dict(zip("ABEHKMOPTX", zip("АВЕНКМОРТХ", "ΑΒΕΗΚΜΟΡΤΧ", strict=True), strict=True)),
    **dict(zip("CJNSZacehijpsxyΓΠΦμ", "СЈΝЅΖасеһіјрѕхуГПФµ", strict=True)),
    "I": "ІӀΙ",
    "Y": "ҮΥ",
    "o": "оο",
    "-": "‐‑‒–−",
    "'": "‘’ʼ",
    '"': "“”",
    "/": "⁄∕",
    "·": "⋅∙",
}
_AS_LATIN = str.maketrans({twin: plain for plain, twins in _TWINS.items() for twin in twins})
# Joiners and tags are kept where they choose an emoji or an Arabic or Indic letter's shape.
_UNSEEN = regex.compile(r"(?![\u200c\u200d\U000e0020-\U000e007f])\p{Default_Ignorable_Code_Point}")
_SPACED_SIGN = regex.compile(r" ?([\p{Sm}*/:·-]) ?")
_TIMES = regex.compile(r"(?<=\d) ?[x×*·] ?(?=\d)")

_MOST_NAMED = 10
_WARNINGS = {
    Likeness.CASE: " differ only in capitals. Consider replacing one.",
    Likeness.NEARLY: " look nearly the same. Consider replacing one.",
    Likeness.TURNED: " look nearly the same when turned, as cards turn them. "
    + advice("Replace one, or keep symbols upright with --rotation=0."),
    Likeness.NAME: " go by the same name, so players may call them a match.",
}

_UPSIDE_DOWN = dict(zip("69bqdpnumwMW<>^", "96qbpdunwmWM><v", strict=True)) | {
    same: same for same in "018lIoOsSxXzZHN+-−=×÷:/ "
}
_ALWAYS_ON_THEIR_SIDES = frozenset("NZ")
_ON_THEIR_SIDES = ("EMW3", "CU", "HI", "+×", "L7", "8∞", "<>V")
"""Less alike, so they mislead only if the deck has the other."""

NEARLY_UPRIGHT = 45
"""Degrees. From this turn on, one symbol can lie as another does on its side."""

_WORD = regex.compile(r"\p{L}{2}")
_NO_NUMBER = regex.compile(r"(?<!\d)0\d")


@dataclass(frozen=True)
class Printed:
    """One form of an item, in the deck's ink and without any caption."""

    item: int
    form: Form
    art: Art
    in_colour: Art
    """Compared too, as a file and an emoji of one picture may differ in grey or outline."""
    is_captioned: bool

    @property
    def is_word(self) -> bool:
        """Whether it is compared by what it says. Two clocks look alike, yet players read them."""
        return not self.form.is_picture

    @property
    def text(self) -> str:
        content = self.form.content
        return spelled(content.shown) if isinstance(content, Formula) else self.form.text

    def __str__(self) -> str:
        form = self.form
        name = message_name(form)
        return name if form.place == name else f"{name} ({form.place})"


@dataclass(frozen=True)
class Comparison:
    same: tuple[str, ...]
    """The pairs of symbols that break the game."""
    crossed: tuple[str, ...]
    """The warnings of each question that prints as another item's answer does."""
    is_caused_by_ink: bool
    warnings: tuple[str, ...]

    def refusal(self, ink: str) -> DeckmakerError:
        heading = "These print the same, so they are given twice, which breaks the game:"
        pairs = Message("\n  ").join([heading, *_first_few(self.same, "And {}.")])
        cause = "They were compared as " + mention("ink", ink) + " prints them. "
        remedy = advice("Replace one of each, or print them anyway with --allow-alike.")
        return DeckmakerError(pairs + "\n" + (cause if self.is_caused_by_ink else "") + remedy)

    def admission(self) -> str:
        """What a deck that was made anyway says in place of "Checked"."""
        start = advice("--allow-alike let through symbols that print the same, so some cards may ")
        pairs = Message("; ").join(_first_few(self.same, "{}"))
        return start + "seem to match twice: " + pairs + "."


def compare(symbols: Sequence[Printed], rotation: float) -> Comparison:
    in_colour = _alike_pictures(symbols, [symbol.in_colour for symbol in symbols], rotation)
    findings = [*_alike_words(symbols), *_shared_names(symbols)]
    if all(symbol.art is symbol.in_colour for symbol in symbols):
        findings += in_colour
    else:
        findings += _alike_pictures(symbols, [symbol.art for symbol in symbols], rotation)
        findings += (finding for finding in in_colour if finding[2] is Likeness.SAME)
    closest = {(one, other): likeness for one, other, likeness in sorted(findings)}
    same, crossed, alike, is_caused_by_ink = [], [], [], False
    for (one, other), likeness in closest.items():
        first, second = symbols[one], symbols[other]
        if first.item == second.item:
            continue
        if likeness is not Likeness.SAME:
            if not (first.form.icon_set and second.form.icon_set):
                alike.append((likeness, _pair_names(first, second, "alike") + _WARNINGS[likeness]))
        elif first.form.side != second.form.side:
            crossed.append(_false_match(first, second))
        else:
            same.append(_pair_names(first, second, "repeated"))
            is_caused_by_ink |= not first.is_word and (one, other, likeness) not in in_colour
    warnings = [text for _, text in sorted(alike, key=lambda found: -found[0])]
    rest = "Also alike: {} of symbols."
    return Comparison(
        tuple(same), tuple(crossed), is_caused_by_ink, tuple(_first_few(warnings, rest))
    )


def is_ambiguous(text: str, others: Collection[str], rotation: float = 180) -> bool:
    """Whether the text, turned, reads as another number, sum or letter, or one of the others.

    >>> [text for text in ("9", "19", "8", "69", "10", "d", "up", "mom") if is_ambiguous(text, [])]
    ['9', '19', 'd']
    >>> is_ambiguous("mom", ["wow"]), is_ambiguous("9", ["6"], rotation=20)
    (True, False)
    """
    if rotation < NEARLY_UPRIGHT:
        return False
    if text in _ALWAYS_ON_THEIR_SIDES:
        return True
    readings = {c for group in _ON_THEIR_SIDES if len(text) == 1 and text in group for c in group}
    if all(c in _UPSIDE_DOWN for c in text):
        turned = "".join(_UPSIDE_DOWN[c] for c in reversed(text))
        if turned != text and not _WORD.search(turned) and not _NO_NUMBER.search(turned):
            return True
        readings.add(turned)
    return any(reading != text and reading in others for reading in readings)


def as_read(text: str) -> str:
    """The text without the differences that a reader would not see.

    >>> as_read("x  −\\u200b 1"), as_read("x²")
    ('x-1', 'x²')
    """
    letters = unicodedata.normalize("NFD", _UNSEEN.sub("", text)).translate(_AS_LATIN)
    return str(_SPACED_SIGN.sub(r"\1", " ".join(letters.split())))


def on_both_sides(
    questions: Iterable[tuple[Hashable, object, T]], answers: Iterable[tuple[Hashable, object, T]]
) -> Iterator[tuple[T, T]]:
    """Finds each question that reads as another item's answer, before anything is drawn.

    Each is given as how it reads, its item, and what to report of it.

    >>> list(on_both_sides([("egg", 1, "Q1"), ("hen", 2, "Q2")], [("hen", 1, "A1")]))
    [('Q2', 'A1')]
    """
    by_reading = grouped((reading, (item, answer)) for reading, item, answer in answers)
    for reading, item, question in questions:
        others = [answer for owner, answer in by_reading.get(reading, ()) if owner != item]
        if others:
            yield question, others[0]


def caseless(text: str) -> str:
    return as_read(text.lower())


def _alike_pictures(
    symbols: Sequence[Printed], arts: Sequence[Art], rotation: float
) -> set[Finding]:
    positions = [n for n, symbol in enumerate(symbols) if not symbol.is_word]
    # The built-in pictures were chosen to differ, and the tests hold them to it.
    if all(symbols[n].form.icon_set for n in positions):
        return set()
    from deckmaker.pictures.likeness import alike_pictures

    return set(_at(positions, alike_pictures([arts[n] for n in positions], rotation)))


def _alike_words(symbols: Sequence[Printed]) -> Iterator[Finding]:
    positions = [n for n, symbol in enumerate(symbols) if symbol.is_word]
    texts, arts = [symbols[n].text for n in positions], [symbols[n].art for n in positions]
    return _at(positions, _word_findings(texts, arts))


def _word_findings(texts: Sequence[str], arts: Sequence[Art]) -> Iterator[Finding]:
    yield from _sharing(map(as_read, texts), Likeness.SAME)
    # A font may draw different characters alike, as one of capitals does.
    yield from _sharing((tuple(_outlines([Placed(art)])) for art in arts), Likeness.SAME)
    yield from _sharing(map(caseless, texts), Likeness.CASE)
    yield from _sharing((_TIMES.sub("×", caseless(text)) for text in texts), Likeness.NEARLY)


def _outlines(graphics: Iterable[Graphic]) -> Iterator[Hashable]:
    """A word's letters and emoji, without its colour or the paper behind it."""
    for graphic in graphics:
        match graphic:
            case Group(graphics=inner) | Placed(art=Sketch(graphics=inner)):
                yield from _outlines(inner)
            case Shape(fill=fill) if fill != WHITE:
                yield graphic.path
            case Placed():
                yield graphic


def _shared_names(symbols: Sequence[Printed]) -> Iterator[Finding]:
    """Finds printed names that are also a picture's, other than the numbers of numbered files."""
    for one, other, likeness in _sharing((caseless(s.form.label) for s in symbols), Likeness.NAME):
        pair = symbols[one], symbols[other]
        is_name = sum(map(str.isalpha, pair[0].form.label)) > 1
        if all(s.is_captioned for s in pair) or (is_name and any(s.is_word for s in pair)):
            yield one, other, likeness


def _at(positions: Sequence[int], findings: Iterable[Finding]) -> Iterator[Finding]:
    return ((positions[one], positions[other], likeness) for one, other, likeness in findings)


def _pair_names(first: Printed, second: Printed, mark: str) -> str:
    names = f"two pictures called {first}" if str(first) == str(second) else listed([first, second])
    return Message(names, rows=[first.form.row, second.form.row], mark=mark)


def _false_match(*pair: Printed) -> str:
    """Names a question that is also an answer, as in egg to chick and chick to hen."""
    question, answer = (symbol.form for symbol in sorted(pair, key=lambda symbol: symbol.form.side))
    return (
        f"{answer.name} is a question in {question.place} and an answer in {answer.place}, "
        "so it will seem to match itself." + Message(rows=[question.row, answer.row], mark="alike")
    )


def _first_few(pairs: Sequence[str], rest: str) -> list[str]:
    more = len(pairs) - _MOST_NAMED
    return [*pairs[:_MOST_NAMED], rest.format(counted(more, "more pair"))] if more > 0 else [*pairs]


def _sharing(keys: Iterable[Hashable], likeness: Likeness) -> Iterator[Finding]:
    """A finding for every two equal keys."""
    for group in grouped((key, position) for position, key in enumerate(keys)).values():
        yield from ((one, other, likeness) for one, other in combinations(group, 2))
