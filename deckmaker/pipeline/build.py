"""The whole route: options, deck, faces, sheets, files."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from deckmaker.deck import Deck
from deckmaker.drawing.ink import page_in_ink
from deckmaker.games import game_of
from deckmaker.games.game import Game, Sources
from deckmaker.options.kinds import PathLike
from deckmaker.pipeline.job import assemble, contents
from deckmaker.pipeline.request import Request, resolve_request
from deckmaker.printing import Printing
from deckmaker.progress import Progress, unreported
from deckmaker.safe_write import OUT, Report, file_for, leftovers_warning, save
from deckmaker.writers import FORMATS, Files, Job

# The pictures' credit, for cards that have no sheet to print it on.


def credit_files(request: Request, job: Job) -> Files:
    """The cards' metadata has it too, but nobody sees that, and print shops strip it."""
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


# The whole route: options, deck, faces, sheets, files.


def build(
    game: Game | Deck,
    output: PathLike | None = None,
    printing: Printing | None = None,
    *,
    progress: Progress = unreported,
) -> Report:
    """Deal a deck, or take one that is dealt; check it; and write it to `output` or into out/."""
    if isinstance(game, Deck):
        game = game_of(game).from_deck(game)
    return build_with(game, output, printing or Printing(), progress)


def build_with(
    game: Game,
    output: PathLike | None,
    printing: Printing,
    progress: Progress,
    sources: Sources | None = None,
    beside: Sequence[tuple[Path, bytes]] = (),
) -> Report:
    """`sources` stands in for the game's own. The files `beside` are written if all others are."""
    with game.in_force():
        request = resolve_request(game, printing, printing.format_for(output), progress)
        form, artwork = FORMATS[request.format], None
        if form.needs != "deck":
            artwork = request.game.draw(request.cards, request.safe_shape, progress)
        job, target = assemble(request, artwork, progress, sources), _target(request, output)
        written = save(chain(beside, _files(request, job, target)), job.inputs)[len(beside) :]
    if several := written if form.folder else written[1:]:
        job.warnings.extend(leftovers_warning(several))
    summary = f"Wrote {target}: {contents(request, job)}."
    return Report(written, summary, tuple(job.notes), tuple(job.warnings))


def _target(request: Request, output: PathLike | None) -> Path:
    name, printing = request.game.name, request.printing
    if FORMATS[request.format].folder:
        return Path(output or OUT / f"{name}-{printing.preset or request.format}").expanduser()
    # A reprint does not take the place of the whole deck.
    return file_for(output, f"{name}{'-reprint' if printing.only else ''}.{request.format}")


def _files(request: Request, job: Job, target: Path) -> Iterator[tuple[Path, bytes]]:
    form = FORMATS[request.format]
    files = chain(form.write(job), credit_files(request, job))
    yield from ((target / file, content) for file, content in files)
    stem = target / request.game.name if form.folder else target.with_suffix("")
    if request.game.key_name and job.stack.pieces and not request.plan:
        yield from _key_file(
            request, job, stem.with_name(f"{stem.name}-{request.game.key_name}.pdf")
        )
    for end, data in _cut_files(request.printing, job):
        yield stem.with_name(f"{stem.name}-{end}"), data


def _cut_files(printing: Printing, job: Job) -> Files:
    if printing.cut_file or printing.cutter == "silhouette":
        from deckmaker.writers import cut_paths

        yield from (cut_paths.write if printing.cut_file else cut_paths.write_for_silhouette)(job)


def _key_file(request: Request, job: Job, path: Path) -> Iterator[tuple[Path, bytes]]:
    """For output that has no sheets to follow."""
    from deckmaker.writers.pdf import to_pdf

    if pages := [page_in_ink(page, request.game.ink) for page in request.game_pages()]:
        job.notes.append(f"Print {path.name} too.")
        yield path, to_pdf(pages, job.title)
