"""How long work tells a front end how far it has come."""

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Called with what is being done and the share of it that is finished, from 0 to 1."""
COMPILING = "Compiling the packer, which only the first run does"
"""A task that takes some seconds, and never gets further than 0."""
DOWNLOADING = "Downloading a model, once. Photos stay on this computer"


def unreported(task: str, done: float) -> None:
    """The progress callback for when nobody is watching."""
