"""What the commands show: summaries, and a progress bar in a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from deckmaker.pipeline.saving import Report
from deckmaker.progress import Progress, unreported


def show(report: Report) -> None:
    click.secho(report.summary, bold=True)
    for note in report.notes:
        click.echo(f"  {note}")
    # One command may write many files, each with the same warning.
    given: set[str] = click.get_current_context().meta.setdefault(__name__, set())
    for warning in report.warnings:
        if warning not in given:
            click.secho(f"  Warning: {warning}", fg="yellow", err=True)
    given.update(report.warnings)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield unreported
        return
    import rich.console
    import rich.progress

    with rich.progress.Progress(console=rich.console.Console(stderr=True), transient=True) as bar:
        line = bar.add_task("", total=1, visible=False)

        def advance(task: str, done: float) -> None:
            # Without a reset, a bar that was once full shows no time left for every later task.
            if task != bar.tasks[0].description or done < bar.tasks[0].completed:
                bar.reset(line, description=task, completed=0, visible=True)
            bar.update(line, completed=done)

        yield advance
