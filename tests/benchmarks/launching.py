"""The studio as its users run it: in a process of its own."""

import os
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def killed_afterwards(folder, port=0):
    """Gives the launch address of a studio whose library and temporary files are in `folder`."""
    command = [sys.executable, "-m", "deckmaker", "studio", "--no-browser", "--port", str(port)]
    command += ["--library", str(folder / "library")]
    environment = os.environ | {"TMPDIR": str(folder)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as studio:
        try:
            yield next(word for word in studio.stdout.readline().split() if "://" in word)
        finally:
            studio.kill()
