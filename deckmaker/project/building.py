"""Prints a project, and saves it in the same step."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from deckmaker.games.game import Game
from deckmaker.games.item_game import ItemGame
from deckmaker.messages import counted, listed
from deckmaker.options import refuse_unused
from deckmaker.options.kinds import PathLike
from deckmaker.pipeline.build import build_with
from deckmaker.printing import unused_for
from deckmaker.progress import Progress
from deckmaker.project import Project, project_path
from deckmaker.safe_write import Report


def build_project(
    project: Project,
    output: PathLike | None,
    progress: Progress,
    save_as: PathLike | None = None,
    opened: Path | None = None,
) -> Report:
    """`opened` is where the project came from, which the output must not replace."""
    game, printing = project.game, project.printing
    if save_as is None and opened is None:
        return build_with(game, output, printing, progress)
    refuse_unused(unused_for(game, printing, output))
    beside = []
    if save_as is None:
        game.deal(progress)
        sources = game.sources()
    else:
        from deckmaker.project.archive import zipped
        from deckmaker.project.loading import Contents
        from deckmaker.project.storing import stored

        target = project_path(save_as)
        files, sources = stored(replace(project, name=project.name or target.stem), progress)
        # Printed from what is saved, so that a reprint has the same bytes.
        saved = Contents(files).project()
        game, beside = saved.game, [(target, zipped(files))]
        del files  # With photos, they take as much memory as the rest of the build.
        printing = replace(printing, back_image=saved.printing.back_image)
        sources = replace(sources, notes=(*sources.notes, f"Saved the project as {target}."))
    if opened:
        inputs = () if opened.is_file() and beside else (opened,)
        notes = (*sources.notes, *_undealt(project.game))
        sources = replace(sources, notes=notes, inputs=(*sources.inputs, *inputs))
    return build_with(game, output, printing, progress, sources, beside)


def _undealt(game: Game) -> Iterator[str]:
    """An item that was added by hand joins no deal by itself."""
    if not isinstance(game, ItemGame) or not game.deck:
        return
    dealt = {form.row for item in game.sources().items for form in item.forms}
    if spare := [row[0].title for row in game.rows if row[0].row not in dealt]:
        yield (
            f"On no card: {counted(len(spare), 'item')}, {listed(spare, most=5)}. "
            "To deal again, delete [deal] and every [[layouts]] from the project's deck.toml."
        )
