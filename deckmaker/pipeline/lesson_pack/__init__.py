"""A whole lesson from one list: its options, and the route from its parts to one PDF."""

from dataclasses import dataclass, field
from typing import Any, Self

from deckmaker.games.game import Game
from deckmaker.items.options import ItemOptions
from deckmaker.messages import DeckmakerError, about_output, counted, raise_objections
from deckmaker.options import chosen, declared_options, option, refusal
from deckmaker.options.common import seed_option
from deckmaker.options.kinds import Choice, Choices, PathLike, Whole
from deckmaker.pictures import PictureOptions
from deckmaker.pipeline.inputs import named_files
from deckmaker.printing import Titled
from deckmaker.progress import Progress, unreported
from deckmaker.safe_write import Report, file_for, format_for, save
from deckmaker.sheets.paper import paper_name, paper_size
from deckmaker.wording import in_language

PARTS = {
    "cards": "Cards for the board",
    "groups": "A game for groups",
    "pairs": "A game for pairs",
    "bingo": "Bingo for the class",
    "easier": "An easier worksheet",
    "harder": "A harder worksheet",
}
PART_OF_GAME = {"memory": "groups", "spotit": "groups", "dominoes": "pairs", "jigsaw": "pairs"}
PHOTO_OPTIONS = tuple(each.name for each in declared_options(PictureOptions))
_OF_THE_ITEMS = (*PHOTO_OPTIONS, "font", "maths", "language", "word_language")


@dataclass(frozen=True, kw_only=True)
class LessonPack(ItemOptions, Titled):
    """A whole lesson in one PDF: cards for the board, three games and two worksheets."""

    matches_items = False

    pupils: int = option(30, Whole(1, 200), "How many pupils the class has.", "Handout")
    with_: str | tuple[str, ...] = option(
        (),
        Choices(*PART_OF_GAME),
        "Games to have: memory or spotit for groups, and dominoes or jigsaw for pairs.",
        "Handout",
        unset="what suits the material",
    )
    without: str | tuple[str, ...] = option(
        (),
        Choices(*PARTS, *PART_OF_GAME),
        f"Parts to leave out, of {', '.join(PARTS)}; or games to replace with others.",
        "Handout",
    )
    ink: str | None = option(
        None,
        Choice("colour", "grey", "outline"),
        "Outline is black line art, which photocopies best.",
        "Handout",
        unset="outline, or grey for your own pictures",
    )
    seed: int = seed_option("Handout", "other deals and problems")

    unpictured_rows: tuple[str, ...] = field(default=(), repr=False)
    """The identities of a table's rows whose pictures the user has removed."""

    def __post_init__(self) -> None:
        super().__post_init__()
        for game in self.with_:
            if both := {game, PART_OF_GAME[game]} & {*self.without}:
                raise refusal("without", f"it leaves out {min(both)}, but {game} is asked for.")
        if {*PARTS} <= {*self.without}:
            raise DeckmakerError("That leaves out every part of the lesson.", option="without")

    @classmethod
    def inapplicable_options(cls) -> dict[str, str]:
        return {
            "captions": "they would give the answers away.",
            "illustrate": "a lesson finds pictures unasked.",
        }

    @classmethod
    def of(cls, game: Game, **options: Any) -> Self:
        """On the items of that game, even if they are too few or too many for its own deck."""
        if not isinstance(game, ItemOptions):
            raise DeckmakerError(f"{game.label} has no words or pictures to practise.")
        names = {o.name for o in declared_options(ItemOptions)} - {*cls.inapplicable_options()}
        shared = {name: value for name, value in chosen(game).items() if name in names}
        return cls(item_rows=game.item_rows, **shared | options)

    @property
    def shared_options(self) -> dict[str, Any]:
        """Those that each of its games and worksheets takes."""
        return {name: value for name, value in chosen(self).items() if name in _OF_THE_ITEMS}


def lesson(
    material: Any = (),
    output: PathLike | None = None,
    *,
    force: bool = False,
    progress: Progress = unreported,
    **options: Any,
) -> Report:
    """Write a whole lesson to `output`, or else into out/. The options are those of the command."""
    return build_lesson(LessonPack(material, **options), output, force=force, progress=progress)


def build_lesson(
    pack: LessonPack, output: PathLike | None, *, force: bool, progress: Progress
) -> Report:
    from deckmaker.pipeline.lesson_pack.contents import bound
    from deckmaker.pipeline.lesson_pack.parts import Planner
    from deckmaker.writers.pdf import to_pdf

    format_for(output, None, ["pdf"])
    path, planner = file_for(output, "lesson.pdf"), Planner(pack)
    if not force:
        raise_objections(planner.material.warnings)
    with in_language(pack.language):
        parts = planner.parts(progress)
        book = bound(parts, pack.title, planner.names, pack.pupils, paper_size(pack.paper))
    pdf = to_pdf(book.pages, book.title, bookmarks=book.bookmarks)
    files = save([(path, pdf)], (*planner.material.inputs, *named_files(pack)), force=force)
    summary = (
        f"Wrote {path}: a lesson on {counted(len(planner.names), 'item')}, "
        f"on {counted(len(book.pages), 'page')} of {paper_name(pack.paper)}."
    )
    paper = (
        f"Page 1 says what to print: {counted(book.sheets, 'sheet')} "
        f"for {counted(pack.pupils, 'pupil')}."
    )
    return Report(files, summary, (about_output(paper), *planner.notes), (*planner.warnings,))
