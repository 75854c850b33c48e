"""The templates that come with deckmaker, each with a sample sheet."""

import re
from contextlib import suppress
from pathlib import Path

from deckmaker.messages import DeckmakerError, advice, flag, listed
from deckmaker.options import refusal
from deckmaker.resources import template
from deckmaker.units import Size

AUTO = "auto"
"""It is designed for the sheet. Its sample and its starter are those of the game template."""
NAMES = ("picture", "game", "quiz", AUTO)
SIZE = Size(63.5, 88.9)
BADGES = {"medal": "picture", "topic-plate": "topic", "coin": "cost", "coin-face": "cost"}
"""The parts that are printed only with something in them, each with its slot."""


def front(name: str) -> Path:
    return Path(str(template(f"cards/{'game' if name == AUTO else name}.svg")))


def outlined(svg: str) -> str:
    """A built-in template as black lines and black words, with none of its tints."""
    art, _, slots = svg.partition('<g id="slots"')
    art = re.sub(r'<g id="glow".*?</g>', "", art, flags=re.DOTALL)
    art = re.sub(r"<(rect|path) [^>]*-opacity=[^>]*>", "", art)
    art = re.sub(r'stroke="#\w+"', 'stroke="#000"', re.sub(r'fill="#\w+"', 'fill="#fff"', art))
    # A column may still colour the frame, which then has nothing to fill.
    art = re.sub(
        r'<rect id="frame"([^>]*)fill="#fff"/>', r'<g id="frame"><rect\1fill="none"/></g>', art
    )
    art = art.replace('<g id="artwork"', '<g stroke="#000" stroke-width="0.25" id="artwork"')
    return art + '<g id="slots"' + re.sub(r'fill="#\w+"', 'fill="#000"', slots)


def back(name: str) -> Path | None:
    path = front(f"{name}-back")
    return path if path.is_file() else None


def sample(name: str) -> Path:
    return front(name).with_suffix(".csv")


def write_starter(name: str | None, folder: Path) -> tuple[Path, ...]:
    if name is None:
        raise refusal("template", f"a starter is a built-in template: {listed(NAMES, 'or')}.")
    originals = filter(None, (sample(name), front(name), back(name)))
    copies = {folder / original.name: original.read_bytes() for original in originals}
    try:
        if taken := [path.name for path in copies if path.exists() or path.is_symlink()]:
            raise DeckmakerError(
                f"{folder} already has {listed(taken)}, so nothing was written. "
                + advice("Give --starter another folder.")
            )
        folder.mkdir(parents=True, exist_ok=True)
        for path, content in copies.items():
            with path.open("xb") as file:
                file.write(content)
    except OSError as error:
        for path in () if isinstance(error, FileExistsError) else copies:
            with suppress(OSError):
                path.unlink()
        raise DeckmakerError(f"Cannot write into {folder}: {error.strerror}.") from None
    return tuple(copies)


def arguments(name: str, folder: Path) -> list[str]:
    """What follows `deckmaker cards` to print the starter in that folder."""
    words = [folder / sample(name).name, flag("template"), folder / front(name).name]
    if reverse := back(name):
        words += [flag("back_template"), folder / reverse.name]
    return list(map(str, words))
