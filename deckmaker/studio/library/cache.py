"""Pictures that are slow to make, kept so that a saved deck opens at once. None is needed."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from importlib.metadata import version

from flask import Response, request

from deckmaker.messages import DeckmakerError
from deckmaker.studio.images import image_response
from deckmaker.studio.library.folder import Library
from deckmaker.studio.library.secret import has_secret
from deckmaker.studio.uploads import Uploads

_Route = Callable[[str], Response]


def kept_in_library(picture: _Route) -> _Route:
    """For a route whose PNG depends only on an upload's token and the rest of its address."""

    @wraps(picture)
    def route(token: str) -> Response:
        if not (has_secret() and Uploads.of_app().has(token)):
            return picture(token)
        library = Library.of_app()
        digest = hashlib.sha256(f"{_version()} {request.full_path}".encode()).hexdigest()
        path = library.cache / f"{token}-{digest[:16]}.png"
        with suppress(OSError):
            return image_response(path.read_bytes(), "png")
        response = picture(token)
        with suppress(DeckmakerError):
            library.keep(path, response.get_data())
        return response

    return route


@cache
def _version() -> str:
    return version("deckmaker")
