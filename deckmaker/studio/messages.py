"""The library's messages, as the page shows them."""

from deckmaker.errors import Message
from deckmaker.studio.forms import label
from deckmaker.studio.games import VIEWS
from deckmaker.studio.uploads import Uploads

_LABELS = {name: text for views in VIEWS for name, text in views.labels.items()}


def for_the_page(message: str) -> str:
    """With options called as the form calls them, and uploads by their plain names."""
    return Uploads.of_app().without_paths(Message(message).worded(_control))


def _control(option: str, value: str) -> str:
    if option == "icons":
        return f"“Theme: {value}”" if value else "“Photos” or “Theme”"
    name = label(option, _LABELS)
    return f"“{name}: {value}”" if value else f"“{name}”"
