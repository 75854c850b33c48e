"""The vocabulary worksheet's exercises. Each has a function to plan it, and one to draw it."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import Flag, auto
from functools import cached_property, partial
from math import ceil
from operator import ne
from random import Random
from typing import TypeVar

import regex

from deckmaker.drawing.geometry import circle, line, rounded_polygon
from deckmaker.drawing.glyphs import Font
from deckmaker.drawing.graphics import Art, Graphic, Shape
from deckmaker.formulas.diagrams import diagram_art
from deckmaker.formulas.tree import Diagram, as_plain_text
from deckmaker.grouping import evenly, grouped, in_batches
from deckmaker.handouts.lesson import (
    PEN,
    WIDTH,
    WRITING_HEIGHT,
    Problem,
    Script,
    blank,
    key_only,
    sample_until,
)
from deckmaker.handouts.vocabulary.entries import Entry, capital, subject_of
from deckmaker.handouts.vocabulary.word_search import (
    ANY_WAY,
    FORWARDS,
    Letters,
    WordGrid,
    hide,
    holds,
    plain,
    rude_words_from,
)
from deckmaker.items.item import Form, Formula
from deckmaker.items.lettering import EM, formula_art
from deckmaker.typeset.boxes import INK, QUIET, Box, art_box, column, row
from deckmaker.typeset.kept_fonts import lettering_cache
from deckmaker.typeset.prose import BODY, Type
from deckmaker.typeset.twemoji import letters
from deckmaker.units import POINT
from deckmaker.wording import wording

T = TypeVar("T")

_WORD_SIZE = 12 * POINT
_GUTTER = 6.0
_ANY_WIDTH = float("inf")

_PICTURE, _LARGE_PICTURE, _UNSCRAMBLE_PICTURE, _SEARCH_PICTURE = 13.0, 18.0, 12.0, 9.0
_CLOCK, _BESIDE_A_WORD = 22.0, 9.0
_LEAST_SPAN, _MOST_SPAN = 18.0, 60.0
"""The distance between the dots to be joined."""
_BY_A_DOT = 3.5
_SMALLEST_SET = 3

_WORKING, _TALLEST_WORKING = (105.0, 190.0), 62.0
"""The height of all boxes for working: beside another easier exercise, and alone on a page."""

_TRIES = 50
_PART = regex.compile(r"[\p{L}\p{M}]+")

_CELL, _WIDEST_GRID = 7.5, 90.0


class Fact(Flag):
    """What there is to know about an entry."""

    NONE = 0
    MEANING = auto()
    """Which answer goes with its clue."""
    SPELLING = auto()
    ARTICLE = auto()
    WORD = SPELLING | ARTICLE


@dataclass(frozen=True)
class Kit:
    """A worksheet's entries and settings, and ways to draw the entries."""

    entries: Sequence[Entry]
    pictures: Mapping[Form, Art]
    font: Font | None
    is_intro: bool
    rng: Random

    @cached_property
    def subject(self) -> str:
        return subject_of(self.entries)

    @cached_property
    def _has_plain_formulas(self) -> bool:
        """Whether all can be set as text. Otherwise none is, since typeset ones are bolder."""
        forms = (form for entry in self.entries for form in (*entry.clue, entry.answer))
        return all(as_plain_text(form.expression) for form in forms if form.expression)

    def text(self, text: str, width: float = _ANY_WIDTH, colour: str = INK) -> Box:
        return _text(text, width, colour, self.font)

    def form(self, form: Form, width: float, height: float, colour: str = INK) -> Box:
        """Draws a form: text on as many lines as it needs, or a picture at most `height` high."""
        content = form.content
        if not form.is_type:
            # Black, where a card would have any colour, stays legible on a photocopy.
            shown = content.shown if isinstance(content, Formula) else None
            art = diagram_art(shown, INK) if isinstance(shown, Diagram) else self.pictures[form]
            scale = min(height / art.height, min(width, 1.5 * height) / art.width)
        elif form.expression is not None:
            if self._has_plain_formulas and (plain := as_plain_text(form.expression)):
                return self.text(plain, width, colour)
            art = formula_art(form.expression, colour, self.font).bare
            scale = min(_WORD_SIZE / EM, width / art.width)
        else:
            # Among typeset formulas, 7x is as bold as they are.
            is_bold = self.subject == "sums" and not self._has_plain_formulas
            return _text(form.text, width, colour, self.font, is_bold)
        return art_box(art, scale, form.name)

    def clue(self, entry: Entry, width: float, height: float) -> Box:
        boxes: list[Box] = []
        if entry.clue[1:] and not entry.is_maths:  # The picture is only a hint.
            height = min(height, _BESIDE_A_WORD)
        for form in entry.clue:
            boxes.append(self.form(form, width - sum(box.width + 2 for box in boxes), height))
        return row(*boxes, gap=2)

    def clues(self, entries: Sequence[Entry], widest: float, height: float) -> list[Box]:
        """The entries' clues, all of one width so that what follows them lines up."""
        boxes = [self.clue(entry, widest, height) for entry in entries]
        width = max(box.width for box in boxes)
        return [
            box.sized(width, height) if entry.is_pictured else box.flush_left(width)
            for entry, box in zip(entries, boxes, strict=True)
        ]

    def answer_line(self, entry: Entry, width: float) -> Box:
        return blank(self.form(entry.answer, max(width, 90), 0, PEN), width, self._writing_height)

    @cached_property
    def _writing_height(self) -> float:
        """The height of an answer line, which stacked fractions raise."""
        formulas = (e.answer for e in self.entries if isinstance(e.answer.content, Formula))
        heights = (self.form(form, WIDTH, 0).height for form in formulas if form.is_type)
        return max([WRITING_HEIGHT, *heights])

    def room_to_write(self, entries: Sequence[Entry]) -> float:
        """The width that the longest answer takes in handwriting."""
        return 8 + 1.3 * max(self.form(entry.answer, WIDTH, 0).width for entry in entries)

    def bank(self, entries: Sequence[Entry]) -> Box:
        """A word bank: the answers in a box, on even lines, in an order that hints at nothing."""
        width = WIDTH - 5
        boxes = [self.form(entry.answer, width, 0) for entry in _deranged(entries, self.rng)]
        for count in range(1, len(boxes) + 1):
            across = ceil(len(boxes) / count)
            rows = [row(*batch, gap=8) for batch in in_batches(boxes, across)]
            if all(line.width <= width for line in rows):
                break
        return column(*rows, gap=1.5, align=0.5).sized(width).framed(2.5)


_Draw = Callable[[Kit, Script, Sequence[Entry]], Problem | None]


@dataclass(frozen=True, eq=False)
class Exercise:
    """A kind of problem: which entries suit it, and which facts it asks for and shows."""

    name: str
    """The name of its section in the catalogue."""
    draw: _Draw
    most: int
    suits: Callable[[Entry], object]
    asks: Fact
    shows: Fact
    clash: Callable[[Entry, Entry], bool] = lambda one, other: False
    """Whether two entries, though they mean different things, cannot both be in it."""
    may_repeat_answers: bool = False
    varies: Callable[[Entry], str] | None = None
    """What may not be the same for all of its entries."""

    def admits(self, entry: Entry, hand: Sequence[Entry]) -> bool:
        """Whether the entry can join those without being confused with any."""
        if self.varies and len(hand) == 1 and self.varies(entry) == self.varies(hand[0]):
            return False
        return entry not in hand and not any(
            self.clash(entry, held)
            or (entry.meanings & held.meanings and not self.may_repeat_answers)
            for held in hand
        )


@lettering_cache(maxsize=512)  # Puzzles are set letter by letter.
def _text(text: str, width: float, colour: str, font: Font | None, is_bold: bool = False) -> Box:
    type_ = Type(_WORD_SIZE, colour, bold=is_bold or colour == PEN, leading=1.2, font=font)
    return type_.plain(text, width)


def _instruction(script: Script, *keys: str) -> Box:
    return BODY(" ".join(script.words[key] for key in keys), WIDTH)


def _task(kit: Kit, script: Script, key: str, entries: Sequence[Entry], bank: bool) -> list[Box]:
    """An exercise's instruction and, if it has a word bank, the box of its answers."""
    if not bank:
        return [_instruction(script, key)]
    text = " ".join([script.words[key], wording("vocabulary")["bank"]["text"]])
    return [BODY(text, WIDTH), kit.bank(entries)]


def _deranged(things: Sequence[T], rng: Random) -> list[T]:
    """Shuffles two or more things so that none stays in its place."""
    places = range(len(things))
    order = sample_until(rng, places, len(places), lambda order: all(map(ne, order, places)))
    return [things[place] for place in order]


def columns_for(width: float, most: int) -> tuple[int, float]:
    """How many cells of at least that width fit side by side, and how wide they then are."""
    across = max(1, min(most, int((WIDTH + _GUTTER) / (width + _GUTTER))))
    return across, (WIDTH + _GUTTER) / across - _GUTTER


def in_columns(cells: Sequence[Box], most: int, gap: float = 2) -> Box:
    """Cells in as many columns as the widest allows, up to `most`."""
    return in_rows(cells, *columns_for(max(cell.width for cell in cells), most), gap)


def in_rows(cells: Sequence[Box], across: int, width: float, gap: float = 2) -> Box:
    """Cells of that width, flush left."""
    padded = [cell.within(width).flush_left(width) for cell in cells]
    return column(*(row(*batch, gap=_GUTTER) for batch in in_batches(padded, across)), gap=gap)


# Exercises on what goes with what.


def join(kit: Kit) -> Exercise:
    """The harder level has it only for what cannot be written."""

    def suits(entry: Entry) -> bool:
        return bool(entry.clue) and (kit.is_intro or not entry.is_asked)

    most = {"clocks": 12, "bonds": 12, "fractions": 8}.get(kit.subject, 10)
    return Exercise("join", _join, most, suits, asks=Fact.MEANING, shows=Fact.WORD)


def _join(kit: Kit, script: Script, entries: Sequence[Entry]) -> Problem:
    widest = (WIDTH - _LEAST_SPAN) / 2 - _BY_A_DOT
    height = _PICTURE
    if kit.subject == "clocks":  # They are tall, so their words wrap to leave room for two sets.
        height, widest = _CLOCK, WIDTH / 5
    clues = {entry: kit.clue(entry, widest, height) for entry in entries}
    answers = {entry: kit.form(entry.answer, widest, _PICTURE) for entry in entries}
    sides = sum(max(box.width for box in side.values()) + _BY_A_DOT for side in (clues, answers))
    # Two short sets are easier than one long one.
    most = 2 if len(entries) >= 2 * _SMALLEST_SET else 1
    across, width = columns_for(sides + _LEAST_SPAN, most)
    span = min(_MOST_SPAN if across == 1 else 1.5 * _LEAST_SPAN, width - sides)
    sets = [entries[start::across] for start in range(across)]
    boxes = []
    for left in sets:
        right = _deranged(left, kit.rng)
        partners = [right.index(entry) for entry in left]
        boxes.append(_joined([clues[e] for e in left], [answers[e] for e in right], partners, span))
    kinds = {"sums" if e.is_sum else "pictures" if _is_label(e) else "pairs" for e in entries}
    kind = kinds.pop() if len(kinds) == 1 else "pairs"
    kind = kit.subject if kit.subject in script.words else kind
    if kind == "sums" and any("=" in entry.clue[-1].name.rstrip("= ?") for entry in entries):
        kind = "pairs"  # An equation is not equal to its solution.
    return script.problem(_instruction(script, kind), in_rows(boxes, across, width))


def _joined(left: Sequence[Box], right: Sequence[Box], partners: Sequence[int], span: float) -> Box:
    pitch = max(7, *(box.height for box in (*left, *right))) + 2
    start = max(box.width for box in left) + _BY_A_DOT
    end = start + span
    graphics: list[Graphic] = []
    for place, (clue, answer, partner) in enumerate(zip(left, right, partners, strict=True)):
        y = (place + 0.5) * pitch
        link = line((start, y), (end, (partner + 0.5) * pitch))
        graphics += [
            clue.at(start - _BY_A_DOT - clue.width, y - clue.height / 2),
            answer.at(end + _BY_A_DOT, y - answer.height / 2),
            Shape(circle(start, y, 0.9) + circle(end, y, 0.9), INK),
            key_only(Shape(link, stroke=PEN, weight=0.5, rounded=True)),
        ]
    width = end + _BY_A_DOT + max(box.width for box in right)
    return Box(width, len(left) * pitch, tuple(graphics))


def label(kit: Kit) -> Exercise:
    labels = filter(_is_label, kit.entries)
    longest = max((kit.form(entry.answer, WIDTH, 0).width for entry in labels), default=0)
    across, _ = columns_for(min(longest, WIDTH / 4), 4)
    draw, most = partial(_label, across), across * (2 if kit.is_intro else 3)
    return Exercise("label", draw, most, _is_label, *_asked_and_shown(has_bank=kit.is_intro))


def _asked_and_shown(*, has_bank: bool) -> tuple[Fact, Fact]:
    return (Fact.MEANING, Fact.WORD) if has_bank else (Fact.MEANING | Fact.WORD, Fact.NONE)


def _label(most_across: int, kit: Kit, script: Script, entries: Sequence[Entry]) -> Problem:
    across, width = columns_for(0, evenly(len(entries), most_across))
    cells = []
    for entry in entries:
        picture = kit.clue(entry, width, _LARGE_PICTURE).sized(width, _LARGE_PICTURE)
        cells.append(column(picture, kit.answer_line(entry, width), gap=2))
    has_articles = all(entry.spelling.series for entry in entries)
    task = _task(kit, script, "article" if has_articles else "text", entries, kit.is_intro)
    return script.problem(*task, in_rows(cells, across, width))


def _is_label(entry: Entry) -> bool:
    return entry.is_pictured and any(map(str.isalpha, entry.answer.text))


def answer(kit: Kit) -> Exercise:
    def suits(entry: Entry) -> bool:
        return entry.is_asked and not _is_label(entry)

    asked = list(filter(suits, kit.entries))
    are_sums = all(entry.is_sum for entry in asked)
    # Only the box can say in which form a number is wanted.
    has_bank = (kit.is_intro and not are_sums) or any(entry.is_conversion for entry in asked)
    most = (12 if are_sums else 8) + (0 if kit.is_intro else 4)
    draw: _Draw = partial(_answer, has_bank)
    if are_sums and not has_bank and 2 * sum(entry.is_algebra for entry in asked) > len(asked):
        most, draw = 9 if kit.is_intro else 12, _worked
    facts = _asked_and_shown(has_bank=has_bank)
    return Exercise(
        "answer", draw, most, suits, *facts, may_repeat_answers=are_sums and not has_bank
    )


def _answer(has_bank: bool, kit: Kit, script: Script, entries: Sequence[Entry]) -> Problem:
    are_sums = all(entry.is_sum for entry in entries)
    clues = kit.clues(entries, WIDTH / 2, _LARGE_PICTURE)
    least = clues[0].width + kit.room_to_write(entries) + 7
    across, width = columns_for(least, 4)
    cells = []
    for entry, clue in zip(entries, clues, strict=True):
        needs_sign = are_sums and not any("=" in form.name for form in entry.clue)
        start = row(clue, *([kit.text("=")] if needs_sign else []), gap=2)
        cells.append(row(start, kit.answer_line(entry, width - start.width - 2), gap=2))
    task = _task(kit, script, "sums" if are_sums and not has_bank else "text", entries, has_bank)
    return script.problem(*task, in_rows(cells, across, width))


def _worked(kit: Kit, script: Script, entries: Sequence[Entry]) -> Problem:
    """Each question has a box, with room for the steps and a line for the answer."""
    clues = kit.clues(entries, WIDTH - 5, _LARGE_PICTURE)
    across, width = columns_for(max(clues[0].width, kit.room_to_write(entries)) + 5, 3)
    height = min(_TALLEST_WORKING, _WORKING[not kit.is_intro] / ceil(len(entries) / across))
    tallest, cells = max(clue.height for clue in clues), []
    for entry, clue in zip(entries, clues, strict=True):
        line = kit.answer_line(entry, width - 5)
        steps = Box(0, max(WRITING_HEIGHT, height - tallest - line.height - 5))
        cells.append(column(clue.sized(clue.width, tallest), steps, line).framed(2.5))
    return script.problem(_instruction(script, "sums"), in_rows(cells, across, width, gap=4))


def articles(kit: Kit) -> Exercise:
    """Asks for nouns' articles, from one set only, since no noun decides between "a" and "the"."""
    used = [entry.spelling.series for entry in kit.entries if entry.spelling.series]
    series = max(used, key=used.count, default=())
    present = set(map(_article, kit.entries))
    choices = [article for article in series if article in present]
    # Der See and die See are both right.
    by_word = grouped((entry.spelling.word, _article(entry)) for entry in kit.entries)

    def suits(entry: Entry) -> bool:
        is_decided = entry.spelling.series == series and len({*by_word[entry.spelling.word]}) == 1
        return is_decided and len(choices) > 1

    draw = partial(_articles, choices)
    return Exercise(
        "articles", draw, 8, suits, asks=Fact.ARTICLE, shows=Fact.SPELLING, varies=_article
    )


def _articles(
    choices: Sequence[str], kit: Kit, script: Script, entries: Sequence[Entry]
) -> Problem:
    cells = [
        row(blank(kit.text(spelling.article, colour=PEN), 13), kit.text(spelling.word, 70), gap=1)
        for spelling in (entry.spelling for entry in entries)
    ]
    task = row(script.say(), kit.text(" / ".join(choices)).framed(1), gap=3).within(WIDTH)
    return script.problem(task, in_columns(cells, evenly(len(cells), 4)))


def _article(entry: Entry) -> str:
    return entry.spelling.article.lower().replace("’", "'")


# Exercises on spelling.


def gaps(kit: Kit) -> Exercise:
    """Leaves letters out of words without clues, which have few other exercises."""
    words = {entry.spelling.word.lower() for entry in kit.entries}
    patterns = Counter(pattern for word in words for pattern in _with_a_gap(word).values())

    def safe_places(entry: Entry) -> list[int]:
        """Where one gap leaves no doubt which word of the list is meant."""
        gapped = _with_a_gap(entry.spelling.word.lower())
        return [place for place, pattern in gapped.items() if patterns[pattern] == 1]

    def suits(entry: Entry) -> bool:
        return entry.spelling.is_for_puzzles and not entry.clue and bool(safe_places(entry))

    draw = partial(_gaps, words, safe_places)
    return Exercise("gaps", draw, 9, suits, asks=Fact.SPELLING, shows=Fact.WORD)


def _with_a_gap(word: str) -> dict[int, str]:
    """By place, the word with that letter missing. The first always stays."""
    spelt = letters(word)
    places = (n for n, letter in enumerate(spelt) if n and letter[0].isalpha())
    return {n: "".join([*spelt[:n], "_", *spelt[n + 1 :]]) for n in places}


def _gaps(
    words: set[str],
    safe_places: Callable[[Entry], list[int]],
    kit: Kit,
    script: Script,
    entries: Sequence[Entry],
) -> Problem:
    cells = []
    for entry in entries:
        spelling, first = entry.spelling, kit.rng.choice(safe_places(entry))
        spelt = letters(spelling.word)
        places = [place for place in _with_a_gap(spelling.word) if place != first]
        count = max(1, len(spelt) // (4 if kit.is_intro else 2))
        hidden = [first, *kit.rng.sample(places, len(places))][:count]
        others = [letters(word) for word in words - {spelling.word.lower()}]
        while any(_fits(other, spelt, hidden) for other in others):
            hidden.pop()
        boxes = [
            blank(kit.text(letter, colour=PEN), 6) if n in hidden else _letter(kit, letter)
            for n, letter in enumerate(spelt)
        ]
        cells.append(row(*_lead_boxes(kit, spelling.lead), *boxes, gap=0.5))
    return script.problem(script.say(), in_columns(cells, 3, gap=3))


def _fits(word: list[str], spelt: list[str], hidden: Collection[int]) -> bool:
    shown = (n for n in range(len(spelt)) if n not in hidden)
    return len(word) == len(spelt) and all(word[n] == spelt[n].lower() for n in shown)


def unscramble(kit: Kit) -> Exercise:
    words = {entry.spelling.capitals for entry in kit.entries}
    anagrams = Counter(tuple(sorted(word)) for word in words)

    def suits(entry: Entry) -> bool:
        is_alone = anagrams[tuple(sorted(entry.spelling.capitals))] == 1
        # Three letters make too many words for a pupil to guess which is meant.
        is_plain = is_alone and kit.subject != "phonics"
        return entry.spelling.is_for_puzzles and (is_plain or bool(entry.clue))

    has_bank = kit.is_intro and not all(entry.clue for entry in filter(suits, kit.entries))
    draw = partial(_unscramble, words, has_bank)
    if has_bank:
        return Exercise("unscramble", draw, 6, suits, Fact.NONE, Fact.MEANING | Fact.WORD)
    return Exercise("unscramble", draw, 6, suits, Fact.SPELLING, Fact.MEANING | Fact.ARTICLE)


def _unscramble(
    words: Collection[Letters], has_bank: bool, kit: Kit, script: Script, entries: Sequence[Entry]
) -> Problem:
    clues = kit.clues(entries, WIDTH / 2, _UNSCRAMBLE_PICTURE)
    puzzles = [_spaced(kit, _scrambled(e.spelling.word, words, kit.rng)) for e in entries]
    room = max(kit.room_to_write(entries), *(puzzle.width for puzzle in puzzles))
    indent = clues[0].width and clues[0].width + 3
    across, width = columns_for(indent + room, evenly(len(entries), 3))
    cells = []
    for entry, clue, puzzle in zip(entries, clues, puzzles, strict=True):
        article = row(*_lead_boxes(kit, entry.spelling.lead))
        line = blank(kit.text(entry.spelling.word, colour=PEN), width - indent - article.width)
        work = column(puzzle, row(article, line), gap=1)
        cells.append(row(clue.flush_left(indent), work))
    task = _task(kit, script, "text", entries, has_bank)
    return script.problem(*task, in_rows(cells, across, width, gap=3))


def _scrambled(word: str, words: Collection[Letters], rng: Random) -> list[str]:
    """Shuffles each part of a word, moving most letters and spelling no rude or listed word."""
    spelt = letters(word)
    risks = rude_words_from({plain(capital(letter)) for letter in spelt})

    def mixed(part: regex.Match[str]) -> str:
        own = letters(part[0])
        return "".join(rng.sample(own, len(own)))

    def likeness(attempt: list[str]) -> tuple[bool, bool, int]:
        capitals = tuple(capital(letter) for letter in attempt if letter[0].isalpha())
        text = "".join(map(plain, capitals))
        is_rude = any(rude in text for rude in risks)
        return is_rude, capitals in words, sum(a == b for a, b in zip(attempt, spelt, strict=True))

    return min((letters(_PART.sub(mixed, word)) for _ in range(_TRIES)), key=likeness)


def _spaced(kit: Kit, spelt: list[str]) -> Box:
    """Spaces the letters out. Beginners keep their case, which shows where a word starts."""
    shown = spelt if kit.is_intro else map(capital, spelt)
    return row(*(_letter(kit, letter) for letter in shown), gap=1.4)


def _letter(kit: Kit, letter: str) -> Box:
    return Box(3, 0) if letter == " " else kit.text(letter)


def _lead_boxes(kit: Kit, lead: str) -> list[Box]:
    return [kit.text(lead.strip(), colour=QUIET), Box(1.2 * lead.endswith(" "), 0)] if lead else []


def search(kit: Kit) -> Exercise:
    clued = sum(bool(entry.clue) for entry in kit.entries)
    has_clues = not kit.is_intro and 2 * clued > len(kit.entries)
    return Exercise(
        "search",
        partial(_search, has_clues),
        8 if kit.is_intro else 10,
        lambda entry: entry.spelling.is_for_puzzles and (entry.clue or not has_clues),
        asks=Fact.MEANING | Fact.WORD if has_clues else Fact.NONE,
        shows=Fact.NONE if has_clues else Fact.SPELLING,
        clash=lambda one, other: holds(one.spelling.capitals, other.spelling.capitals),
    )


def _search(has_clues: bool, kit: Kit, script: Script, entries: Sequence[Entry]) -> Problem | None:
    words = [entry.spelling.capitals for entry in entries]
    steps, side = (FORWARDS, 10) if kit.is_intro else (ANY_WAY, 12)
    if kit.subject == "phonics":  # Early readers know small letters best.
        words, side = [tuple(map(str.lower, word)) for word in words], side - 4
    if not (grid := hide(words, steps, side, kit.rng)):
        return None
    square = _square(grid, kit).within(_WIDEST_GRID)
    room = WIDTH - square.width - 8
    if has_clues:
        clues = kit.clues(entries, room / 2, _SEARCH_PICTURE)
        lines = [
            row(clue, kit.answer_line(entry, room - clue.width - 2), gap=2)
            for entry, clue in zip(entries, clues, strict=True)
        ]
    else:
        lines = [kit.text(entry.spelling.word, room) for entry in entries]
    spare = square.height - column(*lines).height
    beside = in_rows(lines, 1, room, gap=min(4, max(0.8, spare / len(lines))))
    sentences = {
        "clues" if has_clues else "words": True,
        "forwards" if kit.is_intro else "any_way": True,
        "no_articles": has_clues and any(entry.spelling.series for entry in entries),
        "no_spaces": any(set(entry.spelling.word) & set(" -'’") for entry in entries),
    }
    said = (key for key, applies in sentences.items() if applies)
    return script.problem(_instruction(script, *said), row(square, beside, gap=8, align=0))


def _square(grid: WordGrid, kit: Kit) -> Box:
    def middle(cell: tuple[int, int]) -> tuple[float, float]:
        return (cell[0] + 0.5) * _CELL, (cell[1] + 0.5) * _CELL

    in_reading_order = sorted(grid.letters, key=lambda cell: cell[::-1])
    letters = [kit.text(grid.letters[cell]).centred_at(*middle(cell)) for cell in in_reading_order]
    rings = [
        Shape(rounded_polygon([middle(c[0]), middle(c[-1])], 0.38 * _CELL), stroke=PEN, weight=0.45)
        for c in grid.places.values()
    ]
    return Box(grid.side * _CELL, grid.side * _CELL, (*letters, key_only(*rings))).framed(1)


def copy() -> Exercise:
    """Takes whatever no other exercise can, such as a word of two letters."""
    return Exercise("copy", _copy, 8, lambda entry: True, Fact.NONE, Fact.MEANING | Fact.WORD)


def _copy(kit: Kit, script: Script, entries: Sequence[Entry]) -> Problem:
    clues = kit.clues(entries, WIDTH / 4, _UNSCRAMBLE_PICTURE)
    models = [kit.form(entry.answer, WIDTH / 3, _UNSCRAMBLE_PICTURE) for entry in entries]
    indent, widest = clues[0].width and clues[0].width + 3, max(box.width for box in models) + 3
    across, width = columns_for(indent + widest + 8 + 1.3 * widest, 4)
    line = blank(Box(0, 0), width - indent - widest)
    cells = [
        row(clue.flush_left(indent), model.flush_left(widest), line)
        for clue, model in zip(clues, models, strict=True)
    ]
    return script.problem(script.say(), in_rows(cells, across, width))
