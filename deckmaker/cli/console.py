"""What the commands show: summaries, and a progress bar in a terminal."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from deckmaker.progress import Progress, unreported
from deckmaker.safe_write import Report, if_stopped

_CLEAR_LINE_AND_SHOW_CURSOR = b"\r\x1b[2K\x1b[?25h"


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

    console = rich.console.Console(stderr=True)

    def restore_terminal() -> None:
        # Not through rich, which may have been stopped while holding its locks.
        if console.is_interactive and not console.legacy_windows:
            os.write(2, _CLEAR_LINE_AND_SHOW_CURSOR)

    with (
        if_stopped(restore_terminal),
        rich.progress.Progress(console=console, transient=True) as bar,
    ):
        line = bar.add_task("", total=1, visible=False)

        def advance(task: str, done: float) -> None:
            # Without a reset, a bar that was once full shows no time left for every later task.
            if task != bar.tasks[0].description or done < bar.tasks[0].completed:
                bar.reset(line, description=task, completed=0, visible=True)
            bar.update(line, completed=done)

        yield advance
