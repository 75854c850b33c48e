"""Reads the assets and templates that ship with the package."""

from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import jinja2


def asset(path: str) -> Traversable:
    """A file or folder under assets/."""
    return files("deckmaker.assets").joinpath(path)


def template(path: str) -> Traversable:
    """A file or folder under templates/."""
    return files("deckmaker.templates").joinpath(path)


def template_text(path: str) -> str:
    """A file under templates/, as written."""
    return template(path).read_text(encoding="utf-8")


def fill_template(path: str, **values: object) -> str:
    """A Jinja template under templates/, filled in. Values are escaped, so text stays text."""
    return _templates().get_template(path).render(values)


@cache
def _templates() -> "jinja2.Environment":
    import jinja2  # Slow to load, and many commands fill no template.

    return jinja2.Environment(
        loader=jinja2.FunctionLoader(template_text),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
