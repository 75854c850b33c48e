"""The command line. Only the front ends print or exit."""

import io
import os
import sys

from deckmaker.cli.console import handle_signals


def main() -> None:
    with handle_signals():
        # Imported only now, so that Ctrl-C is already in hand while it loads.
        from deckmaker.cli.commands import commands

        # Nothing here multiplies large matrices, and idle BLAS threads burn processor time.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # Not every terminal can show every name.
        # On Windows, click would take a title such as "Who?" or "$$" for a pattern or a variable.
        commands(prog_name="deckmaker", windows_expand_args=False)
