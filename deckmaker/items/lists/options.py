"""The options that say how a list is read."""

from dataclasses import dataclass

from deckmaker.options import Options, option
from deckmaker.options.kinds import Choice, Words


@dataclass(frozen=True, kw_only=True)
class ListOptions(Options):
    encoding: str | None = option(
        None, Words(40), "A list's encoding, such as cp1252.", "Your files", unset="detected"
    )
    header: str = option(
        "auto", Choice("auto", "yes", "no"), "Whether a list starts with a header.", "Your files"
    )
