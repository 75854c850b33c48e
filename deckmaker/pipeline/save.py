"""Saves a project: gathers all that it prints from, and writes that as a `.deck` file."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any, NamedTuple

from deckmaker.cards.layouts import layouts_to_records
from deckmaker.deck import Deck
from deckmaker.games.cards import Cards
from deckmaker.games.game import Game, Sources, Stored
from deckmaker.games.hamilternion import Hamilternion
from deckmaker.games.hamilternion.faces import printed_portraits
from deckmaker.games.item_game import ItemGame
from deckmaker.items.icon_sets import built_in_items
from deckmaker.items.item import Form, Item, Row
from deckmaker.items.options import Photo
from deckmaker.items.records import records_in
from deckmaker.items.sources import named_sets, photo_forms, read_items
from deckmaker.messages import DeckmakerError, about_output
from deckmaker.options import chosen, declared_options
from deckmaker.options.kinds import FilePaths, PathLike
from deckmaker.pictures import Picture, Treatment
from deckmaker.pictures.finding import PictureFile
from deckmaker.pictures.reading import picture_bytes, read_pictures
from deckmaker.pipeline.inputs import project_inputs
from deckmaker.pipeline.job import Made, make_job
from deckmaker.pipeline.request import resolve_request
from deckmaker.progress import Progress
from deckmaker.project import Project, TableRow
from deckmaker.project.archive import MANIFEST, Files, write_manifest, zipped
from deckmaker.project.comparing import loss_in_replacing
from deckmaker.project.kept_masks import NO_SUBJECT
from deckmaker.project.overriding import OF_ONE_PRINTING, for_output, source_options, without
from deckmaker.project.record import project_in, project_record
from deckmaker.project.sheets import visible_sheet, with_printed_cells
from deckmaker.project.store import Store
from deckmaker.project.tables import without_blanks
from deckmaker.safe_write import PROJECT_SUFFIX, is_same_file, save
from deckmaker.typeset.kept_fonts import Notes, noting
from deckmaker.units import photo_pixels


class Copy(NamedTuple):
    """A project as it reads back once saved, and the arguments of `save` that would write it."""

    project: Project
    sources: Sources
    """What there is to say of the user's own files."""
    was_drawn: bool
    """If not, it lacks any fonts that only drawing would bring to light."""
    files: list[tuple[Path, bytes]]
    inputs: tuple[Path, ...]
    losses: dict[Path, str]

    @property
    def notes(self) -> list[str]:
        return [about_output(f"Saved the project as {path}.") for path, _ in self.files]


def save_project(
    project: Project, path: PathLike, *, dealt: bool, force: bool, progress: Progress
) -> Path:
    target = project_path(path)
    if dealt:
        files, sources, _ = _project_files(project, progress, draws=True)
    else:
        with TemporaryDirectory() as folder:
            unfinished = _unfinished(project, Path(folder))
            files, sources = _files(unfinished, Notes(), progress), Sources()
    inputs, losses = _at_stake(project, target, files, is_revision=False)
    save([(target, zipped(files))], (*inputs, *sources.inputs), force=force, losses=losses)
    return target


def saved_copy(
    project: Project,
    target: Path | None,
    progress: Progress,
    *,
    draws: bool,
    is_revision: bool = False,
) -> Copy:
    """Nothing is written yet. Without a `target`, there is nothing to write."""
    named = replace(project, name=project.name or target.stem) if target else project
    files, sources, was_drawn = _project_files(named, progress, draws=draws)
    inputs, losses = _at_stake(project, target, files, is_revision=is_revision)
    written = [(target, zipped(files))] if target else []
    return Copy(project_in(files), sources, was_drawn, written, (*inputs, *sources.inputs), losses)


def _at_stake(
    project: Project, target: Path | None, files: Files, *, is_revision: bool
) -> tuple[list[Path], dict[Path, str]]:
    """The inputs that saving there must spare, and any reason to keep what is there now."""
    inputs = list(project_inputs(project))
    if not target:
        return inputs, {}
    if is_same_file(target, project.origin):
        return [path for path in inputs if path != project.origin], {target: ""}
    return inputs, {target: loss_in_replacing(target, files, is_revision=is_revision)}


def project_path(path: PathLike) -> Path:
    """The suffix keeps a slip of the hand from replacing a list or a photo."""
    if Path(path).suffix.lower() != PROJECT_SUFFIX:
        raise DeckmakerError(
            f"Cannot save as {path}: a project's name ends in {PROJECT_SUFFIX}, "
            f"as in party{PROJECT_SUFFIX}.",
            option="save",
        )
    return Path(path).expanduser()


def shared_files(project: Project, *, dealt: bool, progress: Progress) -> Files:
    """The files of a project for others, who see no more of it than prints."""
    from deckmaker.pipeline.sharing import with_trimmed_photos, without_spares

    with TemporaryDirectory() as name:
        project, folder, lettering, made = without_spares(project), Path(name), Notes(), None
        if dealt:
            project, _, _ = _finished(project, folder, lettering, progress, draws=True)
            if project.printing.back_image or project.game.stored.pictures:
                made = _dry_run(whole_printing(without(project, ["ink"])), progress)
        else:
            project = _unfinished(project, folder)
        trimmed = with_trimmed_photos(project, made, folder)
        # They hold for the copies too, which are framed in no other way.
        layouts = [replace(layout, made_from="") for layout in project.game.layouts]
        return _files(trimmed, lettering, progress, layouts=layouts_to_records(layouts))


def _project_files(
    project: Project, progress: Progress, *, draws: bool
) -> tuple[Files, Sources, bool]:
    """The files of a project that prints, its sources, and whether it was drawn."""
    with TemporaryDirectory() as folder:
        lettering = Notes()
        project, sources, draws = _finished(project, Path(folder), lettering, progress, draws=draws)
        return _files(project, lettering, progress), sources, draws


def whole_printing(project: Project) -> Project:
    """The project as it prints when nothing else is asked for."""
    return for_output(without(project, [*OF_ONE_PRINTING, "format"]), None, ())


def _finished(
    project: Project, folder: Path, lettering: Notes, progress: Progress, *, draws: bool
) -> tuple[Project, Sources, bool]:
    """With its items, its cards and its fonts. Files that stand in for others go in `folder`.

    A deck that may have fonts or masks to keep is drawn, whatever `draws` says. The last value
    tells if it was.
    """
    run = whole_printing(project)
    # A copy reads its symbols anew, so that their letters are noted.
    run = replace(run, game=replace(run.game))
    made = resolve_request(run, run.printing.format_for(None)).game
    with noting(lettering):
        made.prepare_to_draw()
        sources = made.dealt(progress).sources
        has_own_fonts = bool(made.stored.fonts or vars(made).get("font"))
        if draws := draws or has_own_fonts or lettering.has_fonts_to_keep or bool(sources.named):
            made = _dry_run(run, progress).request.game
    named = sources.named
    if named and isinstance(made, Cards):
        treatment = made.contents().look.treatment
        named = {cell: _with_findings(file, treatment) for cell, file in named.items()}
        for cell, picture in made.contents().covers.examined.items():
            named[cell] = _with_mask(named[cell], picture)
    stored = Stored(pictures=named, fonts=tuple(sorted(lettering.fonts)))
    # Of the places that are searched for pictures, it keeps only what was found there.
    searched = [option.name for option in declared_options(type(made)) if option.is_searched]
    project = _with_table(project, _rows(made, sources.items), stored, searched)
    game = project.game.with_cards_of(made, progress)
    if isinstance(game, Cards) and isinstance(made, Cards) and game.data:
        game = with_printed_cells(game, made, folder)
    if isinstance(game, Hamilternion) and game.courts and game.edition > 1:
        game = replace(game, courts=_framed_courts(game, folder))
    return _with_other_sheet(replace(project, game=game), folder), sources, draws


def _with_other_sheet(project: Project, folder: Path) -> Project:
    """A custom deck that was tried before this game keeps no workbook either."""
    if not (part := project.other_games.get(Cards.name)):
        return project
    part = part | {"options": visible_sheet(part["options"], folder)}
    return replace(project, other_games={**project.other_games, Cards.name: part})


def _dry_run(run: Project, progress: Progress) -> Made:
    """Draws it, to see that it prints, and in what fonts."""
    return make_job(run, run.printing.format_for(None), progress)


def _unfinished(project: Project, folder: Path) -> Project:
    """Without the deal and the layouts, which can be made again."""
    stored = replace(project.game.stored, layouts=())
    if stored.dealt_from:
        stored = replace(stored, deal=None, dealt_from=None)
    if isinstance(game := project.game, Cards):
        project = replace(project, game=replace(game, **visible_sheet(chosen(game), folder)))
    return _with_other_sheet(_with_table(project, _rows(game, None), stored), folder)


def _with_table(
    project: Project, rows: Sequence[Row], stored: Stored, dropped: Sequence[str] = ()
) -> Project:
    """The project with these rows in place of the options that named their files."""
    game, table = project.game, project.items
    dropped = [*dropped, *source_options(type(game))]
    values: dict[str, Any] = {
        o.name: o.default for o in declared_options(type(game)) if o.name in dropped
    }
    if isinstance(game, ItemGame):
        values["item_rows"], rest = tuple(rows), iter(rows)
        table = tuple(row if row.is_left_out else row._replace(forms=next(rest)) for row in table)
        table += tuple(map(TableRow, rest))
    return replace(project, game=replace(game, **values, stored=stored), items=table)


def _files(project: Project, lettering: Notes, progress: Progress, **instead: Any) -> Files:
    forms = [form for row in project.items for form in row.forms]
    pixels = photo_pixels(max(project.game.card_shape().size))
    store = Store(pixels, lettering, (text for form in forms for text in (form.name, form.label)))
    pictures = sum(bool(form.file) for form in forms)

    def keep(file: Any) -> str:
        progress("Saving", min(1, len(store.files) / max(pictures, 1)))
        return store.add(file)

    record = without_blanks(project_record(project, keep) | instead)
    return {MANIFEST: write_manifest(record), **store.files}


def _rows(game: Game, dealt: Sequence[Item] | None) -> list[Row]:
    """The user's own items, dealt or not, and those of the sets that they chose."""
    if not isinstance(game, ItemGame):
        return []
    own, sets = () if game.item_rows else read_items(game).items, named_sets(game)
    rows = list(game.item_rows or (item.forms for item in own))
    if dealt is None:
        return [*rows, *(item.forms for item in built_in_items(sets, own))]
    if game.given_deck and not game.item_rows:
        rows = _rows_as_dealt(game.given_deck, dealt)
    else:
        offered = {item.forms[0] for item in built_in_items(sets, own)}
        rows += [item.forms[:1] for item in dealt if item.forms[0] in offered]
    treatment = game.look().treatment

    def as_printed(form: Form) -> Form:
        return replace(form, content=_with_findings(form.file, treatment)) if form.file else form

    return [tuple(map(as_printed, row)) for row in rows]


def _rows_as_dealt(deck: Deck, dealt: Sequence[Item]) -> list[Row]:
    """A given deck knows which forms belong together, where its game may not care."""
    forms = {form.key: form for item in dealt for form in item.forms}
    rows = [tuple(forms.pop(k) for k in keys if k in forms) for keys in records_in(deck)]
    rows += [tuple(form for form in item.forms if form.key in forms) for item in dealt]
    return list(filter(None, rows))


def _with_mask(file: PictureFile, picture: Picture) -> PictureFile:
    return replace(file, mask=NO_SUBJECT if picture.lacks_mask else file.mask or picture.mask)


def _framed_courts(game: Hamilternion, folder: Path) -> list[Photo]:
    """Each photo with the frame that it was given, so that a reprint needs no model."""
    sources, photos = FilePaths(Photo).read(game.courts), []
    printed, treatment = printed_portraits(sources), game.court_treatment
    for form in photo_forms(sources, "courts")[0]:
        file = form.file
        assert file
        if replace(file, name=form.label) in printed:
            file = _with_findings(file, treatment)
        if file.member is not None:
            path = Path(mkdtemp(dir=folder), Path(file.label).name)
            path.write_bytes(picture_bytes(file))
            file = replace(file, path=path)
        photos.append(Photo._adjusted(file.path, form.label, file.adjustment_for(treatment.crop)))
    return photos


def _with_findings(file: PictureFile, treatment: Treatment) -> PictureFile:
    """With its mask and the frame that a crop chose, as another release might find others."""
    adjustment = file.adjustment_for(treatment.crop)
    if file.is_svg or adjustment.sets_frame or not (treatment.crop or adjustment.asks_for_sticker):
        return file
    (picture,) = read_pictures([file], treatment)
    file = _with_mask(file, picture)
    if not treatment.crop or treatment.crop == "auto":
        return file
    chosen_frame = picture.window and picture.framing  # A shared photo has its frame in its file.
    framed = (treatment.crop, replace(chosen_frame, turns=0)) if chosen_frame else None
    return replace(file, framed=framed)
