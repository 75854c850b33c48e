"""Prints a project: makes its job, and writes that as files."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from deckmaker.deck import Deck
from deckmaker.games import game_of
from deckmaker.games.game import Game
from deckmaker.messages import about_output, advice, raise_objections
from deckmaker.options import chosen, refusal, refuse_unused
from deckmaker.options.kinds import PathLike
from deckmaker.pipeline.inputs import project_inputs
from deckmaker.pipeline.job import Draw, Made, make_job
from deckmaker.pipeline.request import Request
from deckmaker.printing import Printing, unused_for
from deckmaker.progress import Progress, unreported
from deckmaker.project import Project
from deckmaker.project.gift import as_gift, left_out_parts
from deckmaker.project.overriding import OF_ONE_PRINTING, for_output, without
from deckmaker.safe_write import OUT, PROJECT_SUFFIX, Report, file_for, leftovers_warning, save
from deckmaker.typeset.kept_fonts import Notes, noting
from deckmaker.writers import FORMATS, Files, Job

if TYPE_CHECKING:
    from deckmaker.pipeline.save import Copy


def build(
    game: Game | Deck,
    output: PathLike | None = None,
    printing: Printing | None = None,
    *,
    gift: str | None = None,
    without: str = "",
    changed_since: PathLike | None = None,
    force: bool = False,
    progress: Progress = unreported,
) -> Report:
    """Deal a deck, or take one that is dealt; check it; and write it to `output` or into out/.

    `gift` is a title. It adds all the parts of a gift, but for those listed in `without`.
    `changed_since` is a saved project, whose cards are not printed again.
    """
    if isinstance(game, Deck):
        game = game_of(game).from_deck(game)
    project = Project(game, printing or Printing())
    typed, path = [*chosen(game), *chosen(project.printing)], None
    if gift is not None or without:
        project, path = planned_gift(project, gift, without, output)
    return print_project(project, path, output, typed, progress, force=force, since=changed_since)


def planned_gift(
    project: Project, title: str | None, without: str, output: PathLike | None
) -> tuple[Project, Path | None]:
    """The project as a gift, and where to save it: beside the output, unless that is left out."""
    if title is None:
        raise refusal(
            "without", advice("it leaves out parts of a --gift. Add that, or leave it out.")
        )
    left_out = left_out_parts(without)
    project = as_gift(project, title, left_out, output)
    target = _target(project.game, project.printing, project.printing.format_for(output), output)
    if "save" in left_out or project.printing.only:
        return project, None
    return project, (target if target.stem else target / "gift").with_suffix(PROJECT_SUFFIX)


def print_project(
    project: Project,
    path: PathLike | None,
    output: PathLike | None,
    typed: Collection[str],
    progress: Progress,
    *,
    force: bool = False,
    since: PathLike | None = None,
) -> Report:
    """Prints the project with the options that suit the output, and saves it if given a `path`.

    With `since`, it prints only the cards that the project saved there lacks.
    """
    run = _Run(output, typed, progress, force)
    if since is not None:
        return run.print_changes(project, Path(since).expanduser(), path)
    if path is not None:
        return run.save_and_print(project, path)
    return build_project(for_output(project, output, typed), output, progress, force=force)


def build_project(
    project: Project,
    output: PathLike | None,
    progress: Progress,
    *,
    force: bool = False,
    draw: Draw | None = None,
) -> Report:
    made = make_job(project, project.printing.format_for(output), progress, draw)
    _heed_objections(project, made.job.warnings, force)
    return _write(made, output, project_inputs(project), force)


@dataclass(frozen=True)
class _Run:
    """A run that prints a project as it reads back once saved, so a reprint has the same bytes."""

    output: PathLike | None
    typed: Collection[str]
    progress: Progress
    force: bool

    def save_and_print(self, project: Project, path: PathLike) -> Report:
        from deckmaker.pipeline.save import project_path, saved_copy, whole_printing

        target, run, whole = project_path(path), self._checked(project), whole_printing(project)
        is_usual_format = run.printing.format_for(self.output) == whole.printing.format_for(None)
        is_whole = is_usual_format and whole == without(run, ["back_offset", "format"])
        # Printing all of it shows that it prints, so it is drawn beforehand only to find its fonts.
        for draws in not is_whole, True:
            copy = saved_copy(project, target, self.progress, draws=draws)
            _heed_objections(project, copy.sources.warnings, self.force)
            with noting(lettering := Notes()):
                made = self._job(copy.project, project.printing)
            if copy.was_drawn or not lettering.has_fonts_to_keep:
                break
        return self._write(made, copy)

    def print_changes(self, project: Project, since: Path, path: PathLike | None) -> Report:
        from deckmaker.pipeline.changes import card_looks, changes_between, drawing_once
        from deckmaker.pipeline.save import project_path, saved_copy

        game, printing, progress = project.game, project.printing, self.progress
        if printing.only:
            reason = advice("--changed-since chooses the cards. Leave one of them out.")
            raise refusal("only", reason)
        if FORMATS[printing.format_for(self.output)].needs == "deck":
            raise refusal("changed_since", "json output holds the whole deal. Write a PDF.")
        self._checked(project)
        target = project_path(path) if path else None
        is_revision = target is not None and target.resolve() == since.resolve()
        if path and is_revision and not since.exists():
            report = self.save_and_print(project, path)
            note = f"{since} is new, so every card is printed."
            return replace(report, notes=(*report.notes, note))
        old = Project.load(since)
        if old.game.name != game.name:
            raise refusal("changed_since", f"{since} holds {old.game.label}, not {game.label}.")
        # Saving reduces photos and tidies drawings, so like is compared with like.
        copy = saved_copy(project, target, progress, draws=bool(target), is_revision=is_revision)
        before, draw = card_looks(old, progress), drawing_once(progress)
        changes = changes_between(before, card_looks(copy.project, progress, draw))
        if not changes.to_print:
            save(copy.files, copy.inputs, force=self.force, losses=copy.losses)
            summary, notes = changes.nothing_to_print(str(since)), (*changes.removal, *copy.notes)
            return Report((), summary, notes, copy.sources.warnings, copy.inputs)
        _heed_objections(project, copy.sources.warnings, self.force)
        made = self._job(copy.project, replace(printing, only=changes.to_print), draw)
        report = self._write(made, copy)
        return replace(report, notes=(*report.notes, *changes.removal))

    def _checked(self, project: Project) -> Project:
        run = for_output(project, self.output, self.typed)
        refuse_unused(unused_for(run.game, run.printing, self.output))
        return run

    def _job(self, saved: Project, asked: Printing, draw: Draw | None = None) -> Made:
        """With those of the options `asked` for that a project does not hold."""
        once = {name: getattr(asked, name) for name in OF_ONE_PRINTING}
        run = replace(saved, printing=replace(saved.printing, **once))
        run = for_output(run, self.output, self.typed)
        return make_job(run, run.printing.format_for(self.output), self.progress, draw)

    def _write(self, made: Made, copy: "Copy") -> Report:
        report = _write(made, self.output, copy.inputs, self.force, copy.files, copy.losses)
        # What there is to say of the user's own files takes the place of the same about copies.
        own, of_copies = copy.sources, made.request.game.sources()
        notes = [note for note in report.notes if note not in of_copies.notes]
        notes[1:1] = [*own.notes, *copy.notes]
        warnings = (*own.warnings, *(w for w in report.warnings if w not in of_copies.warnings))
        return replace(report, notes=tuple(notes), warnings=warnings)


def _write(
    made: Made,
    output: PathLike | None,
    inputs: Iterable[Path],
    force: bool,
    beside: Sequence[tuple[Path, bytes]] = (),
    losses: Mapping[Path, str] | None = None,
) -> Report:
    """The files `beside` are written if all others are. The rest is as for `save`."""
    job, request = made.job, made.request
    target = _target(request.game, request.printing, request.format, output)
    inputs = (*job.inputs, *inputs)
    with request.game.language_and_fonts():
        files = chain(beside, _files(made, target))
        written = save(files, inputs, force=force, losses=losses)[len(beside) :]
    if several := written if FORMATS[request.format].folder else written[1:]:
        job.warnings.extend(leftovers_warning(several))
    summary = f"Wrote {target}: {made.contents}."
    return Report(written, summary, (*job.notes,), (*job.warnings,), inputs)


def _heed_objections(project: Project, warnings: Iterable[str], force: bool) -> None:
    is_reprint = project.game.deck or (project.origin and project.items)
    if not (force or is_reprint):
        raise_objections(warnings)


def _target(game: Game, printing: Printing, format_name: str, output: PathLike | None) -> Path:
    name = game.name
    if FORMATS[format_name].folder:
        return Path(output or OUT / f"{name}-{printing.preset or format_name}").expanduser()
    # A reprint does not take the place of the whole deck.
    return file_for(output, f"{name}{'-reprint' if printing.only else ''}.{format_name}")


def _files(made: Made, target: Path) -> Iterator[tuple[Path, bytes]]:
    request, job, form = made.request, made.job, FORMATS[made.request.format]
    files = chain(form.write(job), _credit_files(request, job))
    yield from ((target / file, content) for file, content in files)
    stem = target / request.game.name if form.folder else target.with_suffix("")
    if made.key_pages:
        from deckmaker.writers.pdf import to_pdf

        path = stem.with_name(f"{stem.name}-{request.game.key_name}.pdf")
        job.notes.append(about_output(f"Print {path.name} too."))
        yield path, to_pdf(made.key_pages, job.title)
    for end, data in _cut_files(request.printing, job):
        yield stem.with_name(f"{stem.name}-{end}"), data


def _cut_files(printing: Printing, job: Job) -> Files:
    if printing.cut_file or printing.cutter == "silhouette":
        from deckmaker.writers import cut_paths

        yield from (cut_paths.write if printing.cut_file else cut_paths.write_for_silhouette)(job)


def _credit_files(request: Request, job: Job) -> Files:
    """The pictures' credit, for cards with no sheet to print it on. Print shops strip metadata."""
    has_captions = request.plan and request.plan.cutter != "cricut"
    if has_captions or not job.stack.credit:
        return
    where = "the file's properties"
    if FORMATS[request.format].folder:
        where = f"{request.game.name}-credits.txt"
        # With a byte order mark, every editor shows the copyright sign.
        yield where, f"{job.stack.credit}\n".encode("utf-8-sig")
    job.notes.append(
        f"The picture credit is in {where}, not on the cards. If you share or sell them, "
        f'put it on the box or the shop\'s page: "{job.stack.credit}".'
    )
