"""The library's messages, as the page shows them."""

from functools import partial

from deckmaker.errors import Message
from deckmaker.studio.forms import label
from deckmaker.studio.games import VIEWS
from deckmaker.studio.uploads import Uploads

_LABELS = {
    **{name: text for views in VIEWS for name, text in views.labels.items()},
    "forms": "Several forms",
    "use_all": "Use them all",
    "fill": "Fill up with pictures",
}


def for_the_page(message: str, **labels: str) -> str:
    """With options called as the form calls them, and uploads by their plain names.

    `labels` are for options that go by another name where this message is shown.
    """
    worded = Message(message).worded(partial(_control, _LABELS | labels))
    return Uploads.of_app().without_paths(worded)


def _control(labels: dict[str, str], option: str, value: str) -> str:
    if option == "icons":
        return f"“Theme: {value}”" if value else "“Photos” or “Theme”"
    name = label(option, labels)
    return f"“{name}: {value}”" if value else f"“{name}”"
