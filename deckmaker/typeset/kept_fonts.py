"""Records which of this computer's fonts a deck uses, and prefers a project's copies of them."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar

from deckmaker.typeset.han import han_script

P = ParamSpec("P")
T = TypeVar("T")


class KeptFont(NamedTuple):
    path: str
    weight: int
    family: str = ""
    """As a template asks for it. A font without one supplies the letters that ours lack."""
    italic: bool = False
    face: int = 0
    """Its place in a collection. A project's copy has that face alone."""


class Notes:
    """Records the fonts that are used, and the text that each sets."""

    def __init__(self) -> None:
        self.fonts: set[KeptFont] = set()
        self.runs: dict[tuple[str, int], set[tuple[str, bool]]] = {}
        """By a font's path and face, each stretch that it set, and whether that reads backwards."""

    @property
    def has_fonts_to_keep(self) -> bool:
        from deckmaker.drawing.glyphs import FONT_FILES

        return bool(self.fonts or {path for path, _ in self.runs} - {*FONT_FILES.values()})


_KEPT = ContextVar[tuple[KeptFont, ...]]("kept", default=())
_NOTES = ContextVar[Notes | None]("notes", default=None)
kept = _KEPT.get


def note_font(font: KeptFont) -> None:
    if notes := _NOTES.get():
        notes.fonts.add(font)


def note_run(path: str, face: int, text: str, backwards: bool) -> None:
    if notes := _NOTES.get():
        notes.runs.setdefault((path, face), set()).add((text, backwards))


def keeping(fonts: tuple[KeptFont, ...]) -> AbstractContextManager[None]:
    """Within the context, these fonts come before the computer's."""
    return _setting(_KEPT, fonts)


def noting(notes: Notes) -> AbstractContextManager[None]:
    """Within the context, every use of a font is recorded in `notes`."""
    return _setting(_NOTES, notes)


def lettering_cache(maxsize: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """An `lru_cache` that is separate for each set of kept fonts, recording and Han script.

    Any text that the script may bear on is the first argument.
    """

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @lru_cache(maxsize)
        def cached(_scope: object, *args: Any, **keywords: Any) -> T:
            return function(*args, **keywords)

        @wraps(function)
        def scoped(*args: P.args, **keywords: P.kwargs) -> T:
            scope = kept(), _NOTES.get(), han_script(args[0] if isinstance(args[0], str) else "")
            return cached(scope, *args, **keywords)  # type: ignore[arg-type]

        return scoped

    return decorate


@contextmanager
def _setting(variable: ContextVar[T], value: T) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)
