"""Chooses the games and worksheets that suit a lesson's material, and makes their pages."""

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from random import Random
from typing import Any

from deckmaker.drawing.graphics import Page
from deckmaker.drawing.ink import line_art, page_in_ink
from deckmaker.games import GAMES
from deckmaker.games.list_game.selection import listed_items
from deckmaker.handouts.lesson import Lesson, Problem, without_answers, worksheet_pages
from deckmaker.handouts.vocabulary.entries import entries_of, subject_of
from deckmaker.items.illustrating import illustrated, named_in
from deckmaker.items.item import Form, Icon, Row, Word
from deckmaker.items.options import ItemOptions
from deckmaker.items.sources import photo_forms
from deckmaker.messages import DeckmakerError, Message
from deckmaker.options.common import SCHOOL_FONT
from deckmaker.options.kinds import FilePaths
from deckmaker.pipeline.job import make_job
from deckmaker.pipeline.lesson_pack import PART_OF_GAME, PARTS, PHOTO_OPTIONS, LessonPack
from deckmaker.pipeline.lesson_pack.contents import MARGIN, Part
from deckmaker.pipeline.request import resolve_request
from deckmaker.pipeline.vocabulary import Vocabulary
from deckmaker.printing import Printing
from deckmaker.progress import Progress
from deckmaker.project import Project
from deckmaker.sheets.paper import paper_size
from deckmaker.units import Size
from deckmaker.wording import phrase, wording

_PLAYERS = {"groups": 4, "pairs": 2}
_LEVELS = {"easier": "intro", "harder": "advanced"}
_MOST_IN_A_SET = {"memory": 15, "dominoes": 18, "jigsaw": 18, "spotit": 31}
"""A longer list is shared among several sets, so that a game is quick and takes little paper."""
_MOST_SHEETS_FOR_THE_BOARD = 7
_JIGSAW_SIDES = range(95, 60, -5)
_LEAST_PICTURED = 0.25
"""If fewer of the words have a picture, it is chance, as with "ear" among spellings of sounds."""


class Planner:
    """Reads the material once, and hands it to each part in the form that suits that part."""

    def __init__(self, pack: LessonPack) -> None:
        self._pack = pack
        self.material = listed_items(replace(pack, pictures=None, illustrate=None))
        self._collection, _ = photo_forms(FilePaths().read(pack.pictures or ()), "pictures")
        self.notes, self.warnings = [*self.material.notes], [*self.material.warnings]
        items = named_in(pack.language_of_words, self.material.items)
        self._rows = rows = [item.forms for item in items]
        self.names = list(map(_name, rows))
        subject = subject_of(entries_of(items, pack)[0])
        self._is_phonics = subject in ("letters", "phonics")
        self._are_sums = not self._is_phonics and subject != "words"
        self._are_pairs = any(sum(form.is_type for form in row) > 1 for row in rows)
        self._ink = pack.ink or (
            "grey" if _have_files([*rows, (*self._collection,)]) else "outline"
        )
        self._with_pictures, notes = self._illustrated("mixed")
        self._by_picture, _ = self._illustrated("only" if self._are_pairs else "piles")
        self.notes += notes
        self._has_every_item = False
        """Whether a part that is made already has, so that worksheets need not."""

    def parts(self, progress: Progress) -> list[Part]:
        parts: list[Part] = []
        wanted = [name for name in PARTS if name not in self._pack.without]
        for done, name in enumerate(wanted):
            progress("Making the lesson", done / len(wanted))
            asked = [game for game in self._pack.with_ if PART_OF_GAME[game] == name]
            made = [part for game in asked for part in self._first_of(name, [game])]
            taken = {*self._pack.with_, *self._pack.without, *(part.kind for part in parts)}
            parts += made or self._first_of(name, [k for k in self._kinds(name) if k not in taken])
        if not parts:
            raise DeckmakerError(Message(" ").join(self.warnings) or "No part is left to print.")
        return _with_worksheets_shared_out(parts, self._pack.pupils)

    def _kinds(self, name: str) -> list[str]:
        """What may serve as that part, the best first."""
        if name == "groups":
            return ["dominoes", "memory"] if self._are_sums else ["memory", "dominoes", "spotit"]
        if name == "pairs":
            return ["jigsaw"] * self._are_pairs + ["dominoes", "memory"]
        return ["flashcards" if name == "cards" else name]

    def _first_of(self, name: str, kinds: Sequence[str]) -> list[Part]:
        """The first that can be made, with pictures or else without. Failing all, a warning."""
        errors = []
        # Long texts may need a game's own size of card, though that takes more sheets.
        for is_frugal, kind in product((True, False), kinds):
            for rows in dict.fromkeys(map(tuple, (self._rows_for(kind), self._rows))):
                try:
                    if name in _LEVELS:
                        return [self._worksheet(name, rows)]
                    return [self._game(name, kind, rows, is_frugal)]
                except DeckmakerError as error:
                    errors.append(error.message)
        if errors:
            what = f"{name} worksheet" if name in _LEVELS else kinds[0]
            self.warnings.append(f"The lesson has no {what}. " + errors[0])
        return []

    def _rows_for(self, kind: str) -> Sequence[Row]:
        # Those who are learning to read, or a language, are to find words on their boards.
        has_picture_boards = kind == "bingo" and not (self._are_pairs or self._is_phonics)
        if kind in _LEVELS or has_picture_boards or (kind == "spotit" and not self._are_pairs):
            return self._with_pictures
        if kind in ("dominoes", "jigsaw") and self._are_pairs:
            return self._rows
        # A word whose picture is no illustration is not given a frame to draw in, but its twin.
        return [
            tuple(replace(f, has_own_label=False) if f.is_illustration else f for f in row)
            if row[1:] or not isinstance(row[0].content, Word)
            else (row[0], replace(row[0], side=1))
            for row in self._by_picture
        ]

    def _illustrated(self, mode: str) -> tuple[list[Row], list[str]]:
        """The rows, with those pictures that can be told apart in the lesson's ink."""
        pack, rows = self._pack, self._rows
        if self._are_sums:
            return rows, []
        options = ItemOptions(words="the list", illustrate=mode, **pack.shared_options)
        named = [tuple(replace(f, row=f.row or str(n)) for f in r) for n, r in enumerate(rows)]
        illustrate = partial(illustrated, named, options, collection=self._collection)
        result = illustrate()
        found = [
            []
            if any(form.is_picture for form in old)
            else [self._as_printed(form) for form in new if form.is_picture]
            for old, new in zip(rows, result.rows, strict=True)
        ]
        uses = Counter(art for arts in found for art in arts)
        if not pack.pictures and [*uses.values()].count(1) < _LEAST_PICTURED * len(rows):
            return rows, []
        alike = (r for r, arts in zip(named, found, strict=True) if any(uses[a] > 1 for a in arts))
        if settled := dict.fromkeys([*(row[0].row for row in alike), *pack.unpictured_rows], ""):
            result = illustrate(settled=settled)
        return result.rows, [*result.notes, *result.warnings]

    def _as_printed(self, form: Form) -> Hashable:
        shown = form.content
        return line_art(shown.art) if isinstance(shown, Icon) and self._ink == "outline" else shown

    def _options(self, rows: Sequence[Row]) -> dict[str, Any]:
        """Without those that would have no effect on these rows, and so be refused."""
        options = {**self._pack.shared_options, "ink": self._ink, "item_rows": tuple(rows)}
        if self._is_phonics:
            options.setdefault("font", SCHOOL_FONT)
        unused = () if _have_files(rows) else PHOTO_OPTIONS
        return {name: value for name, value in options.items() if name not in unused}

    def _worksheet(self, name: str, rows: Sequence[Row]) -> Part:
        pack, words = self._pack, Vocabulary(**self._options(rows))
        paper = paper_size(pack.paper)
        with words.language_and_fonts():
            lesson = words.lesson(_LEVELS[name], Random(f"{pack.seed} {name}"))
            lesson = replace(lesson, title=pack.title or lesson.title)
            if self._has_every_item:
                lesson = _on_one_page(lesson, paper, from_the_end=name == "harder")
            pages = worksheet_pages(lesson, paper, is_numbered=False)
            key = [page_in_ink(page, self._ink) for page in pages]
        return Part(name, phrase("lesson", name), "", without_answers(key), key=key)

    def _game(self, name: str, kind: str, rows: Sequence[Row], is_frugal: bool) -> Part:
        pack, game_class = self._pack, GAMES[kind]
        title = str(wording("names")["games"][kind])
        sets = _sets(rows, _MOST_IN_A_SET.get(kind, len(rows)), Random(pack.seed))
        pages, key, admissions = list[Page](), list[Page](), []
        for number, some in enumerate(sets, 1):
            options = self._options(some) | self._settings(kind, sets[0])
            if not is_frugal:
                options.pop("size", None)
            if "seed" in game_class.dealing_options:
                options["seed"] = pack.seed
            mark = phrase("deck", "set_mark", number=number) if sets[1:] else ""
            printing = Printing(
                paper=pack.paper, page_margin=MARGIN, title=" · ".join(filter(None, (title, mark)))
            )
            project = Project(game_class(**options), printing)
            project = _on_one_sheet(project) if kind == "jigsaw" and is_frugal else project
            made, game = make_job(project, "pdf"), project.game
            sheets = [sheet.page for sheet in made.job.sheets]
            end = len(sheets) - (0 if kind == "bingo" else made.extra_sheets)
            pages, key = pages + sheets[:end], key + sheets[end:]
            if admission := game.sources().admission:
                admissions.append(f"{game.label}: " + admission)
        self.notes += admissions
        self._has_every_item |= not admissions
        if name not in _PLAYERS:
            return Part(kind, phrase("lesson", name), "", pages)
        teams = math.ceil(pack.pupils / _PLAYERS[name])
        players = phrase("lesson", name)
        return Part(kind, title, players, pages, math.ceil(teams / len(sets)), key, len(sets))

    def _settings(self, kind: str, rows: Sequence[Row]) -> dict[str, Any]:
        """A game's own options for those rows, with cards that fill their sheets."""
        width, height = (side - 2 * MARGIN - 1 for side in paper_size(self._pack.paper))
        count = len(rows)

        def size(across: int, down: int, *, is_landscape: bool = True) -> str:
            wide, high = (height, width) if is_landscape else (width, height)
            return f"{math.floor(wide / across)}x{math.floor(high / down)}"

        if kind == "flashcards":
            sizes = {2: size(1, 2, is_landscape=False), 4: size(2, 2)}
            roomy = (sizes[n] for n in sizes if count <= n * _MOST_SHEETS_FOR_THE_BOARD)
            return {"one_sided": True, "size": next(roomy, size(2, 4, is_landscape=False))}
        if kind == "memory":
            grid = next(g for g in ((4, 3), (5, 4), (6, 4), (6, 5)) if math.prod(g) >= 2 * count)
            return {"shape": "rectangle", "size": size(*grid)}
        if kind == "dominoes":
            return {"size": size(max(3, math.ceil(count / 5)), 5)}
        if kind == "bingo":
            # A grid of five is slow to win, and cramped at this size.
            answers = len({row[-1].name for row in rows})
            squares = {"grid": 4} if answers >= 25 else {"free_centre": answers == 8}
            return {"boards": self._pack.pupils, "size": size(2, 2, is_landscape=False), **squares}
        return {}


def _name(row: Row) -> str:
    """What the first page calls an item: never the source of a diagram or of LaTeX."""
    texts = (f.label if f.is_picture else f.text for f in row if f.is_picture or f.is_type)
    return next((text for text in texts if "\\" not in text), "")


def _have_files(rows: Sequence[Row]) -> bool:
    return any(form.file for row in rows for form in row)


def _sets(rows: Sequence[Row], most: int, rng: Random) -> list[Sequence[Row]]:
    """The fewest sets of even size. Rows with the same answer go to different ones."""
    count = math.ceil(len(rows) / most)
    places = {row[-1].name: rng.random() for row in rows}
    ordered = sorted(rows, key=lambda row: places[row[-1].name])
    return [ordered[start::count] for start in range(count)] if count > 1 else [rows]


def _on_one_sheet(jigsaw: Project) -> Project:
    """With the largest pieces that one sheet holds, or else the smallest that are handy."""
    pieces = len(jigsaw.game.deal().cards)
    for side in _JIGSAW_SIDES:
        sized = replace(jigsaw, game=replace(jigsaw.game, size=str(side)))
        if (plan := resolve_request(sized, "pdf").plan) and len(plan.grid.slots) >= pieces:
            break
    return sized


def _on_one_page(lesson: Lesson, paper: Size, *, from_the_end: bool) -> Lesson:
    """With as many of its problems as fit. The later ones are the harder."""
    kept: list[Problem] = []
    for problem in lesson.problems[:: -1 if from_the_end else 1]:
        trial = replace(lesson, problems=(*kept, problem))
        if not kept or len(worksheet_pages(trial, paper)) == 1:
            kept.append(problem)
    return replace(lesson, problems=tuple(kept[:: -1 if from_the_end else 1]))


def _with_worksheets_shared_out(parts: Sequence[Part], pupils: int) -> list[Part]:
    """Each pupil has one worksheet, and the easier takes the odd one."""
    count = sum(part.kind in _LEVELS for part in parts) or 1
    copies = {"easier": math.ceil(pupils / count), "harder": max(1, pupils // count)}
    return [replace(part, copies=copies.get(part.kind, part.copies)) for part in parts]
