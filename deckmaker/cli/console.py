"""The terminal: summaries, a progress bar, and a clean end on Ctrl-C or `kill`."""

import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache

import click

from deckmaker.messages import DeckmakerError
from deckmaker.progress import COMPILING, DOWNLOADING, Progress
from deckmaker.safe_write import Report, if_stopped, undo_pending

_CLEAR_LINE_AND_SHOW_CURSOR = b"\r\x1b[2K\x1b[?25h"
_VERBOSE, _WARNINGS_GIVEN = "deckmaker.verbose", "deckmaker.warnings"


def set_verbose(ctx: click.Context, _: click.Parameter, verbose: bool) -> None:
    ctx.meta[_VERBOSE] = verbose


def show(report: Report) -> None:
    meta = click.get_current_context().meta
    click.secho(report.summary, bold=True)
    for line in report.lines(verbose=meta.get(_VERBOSE, False)):
        click.echo(f"  {line}")
    # One command may write many files, each with the same warning.
    given: set[str] = meta.setdefault(_WARNINGS_GIVEN, set())
    for warning in report.warnings:
        if warning not in given:
            click.secho(f"  Warning: {warning}", fg="yellow", err=True)
    given.update(report.warnings)


def show_again(result: Report | DeckmakerError) -> None:
    """Shows one of many builds of a deck, with the time and with every warning that still holds."""
    click.get_current_context().meta.pop(_WARNINGS_GIVEN, None)
    click.echo(time.strftime("\n%H:%M:%S"))
    if isinstance(result, Report):
        show(result)
    else:
        click.secho(f"Error: {result}", fg="red", err=True)


def _say_if_first_run(task: str, done: float) -> None:
    if task in (COMPILING, DOWNLOADING) and not done:
        click.echo(f"{task}…", err=True)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield _say_if_first_run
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


# Ends the program cleanly on Ctrl-C, `kill` or a closed terminal.
#
# The handler tidies up and exits by itself. An exception would not do: raised in a finaliser or in
# a C library's callback, it is printed with its traceback and then ignored.

_SIGNALS = [getattr(signal, n) for n in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, n)]
_SECONDS_THAT_WINDOWS_ALLOWS = 5


def handle_signals() -> ExitStack:
    """Takes over those that are not ignored, as by nohup. Closing the result hands them back."""
    _treat_closing_as_ctrl_c()
    handlers = ExitStack()
    for number in _SIGNALS:
        if signal.getsignal(number) not in (signal.SIG_IGN, None):
            with suppress(ValueError):  # Only the main thread can be stopped.
                handlers.callback(signal.signal, number, signal.signal(number, _stop))
    return handlers


@contextmanager
def ctrl_c_raising() -> Iterator[None]:
    """For a server, whose ordinary end is a KeyboardInterrupt."""
    with ExitStack() as handlers:
        if signal.getsignal(signal.SIGINT) is _stop:
            handlers.callback(signal.signal, signal.SIGINT, _stop)
            signal.signal(signal.SIGINT, signal.default_int_handler)
        yield


@cache
def _treat_closing_as_ctrl_c() -> object:
    """Windows has no signal for a closed console. The cache keeps its callback alive."""
    callback = None
    if sys.platform == "win32":
        import ctypes

        def on_event(event: int) -> bool:
            if event != signal.CTRL_C_EVENT:
                signal.raise_signal(signal.SIGINT)
                # The program is ended when this thread returns, so the main one must finish first.
                time.sleep(_SECONDS_THAT_WINDOWS_ALLOWS)
            return False

        callback = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(on_event)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(callback, True)
    return callback


def _stop(number: int, _frame: object) -> None:
    for further in _SIGNALS:
        # Python reports a signal that was already on its way to a handler of SIG_IGN.
        signal.signal(further, lambda *_: None)
    undo_pending()
    if number == signal.SIGINT:
        with suppress(OSError):
            os.write(2, b"\nAborted!\n")
    else:
        # Whoever sent it can then tell how the program ended.
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
    os._exit(1)
