"""The Flask app: its guards, its pages, and how it reports a refusal."""

import re
import secrets
from pathlib import Path

from flask import Flask, Response, abort, jsonify, request, send_from_directory
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from deckmaker.drawing.glyphs import FONT_FILES
from deckmaker.messages import DeckmakerError
from deckmaker.project.archive import MOST_MANIFEST_BYTES
from deckmaker.studio import built_in, downloads, explore, lists, make, pictures, program
from deckmaker.studio.games import VIEWS, card_editor
from deckmaker.studio.library import routes as library_routes
from deckmaker.studio.library.folder import Library
from deckmaker.studio.messages import for_the_page, marks_in, rows_in
from deckmaker.studio.secret import remember_secret, require_secret
from deckmaker.studio.uploads import MOST_UPLOAD_BYTES, TOO_LARGE, Uploads

_PAGES = Path(__file__).with_name("pages")
_LOCAL_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]+)?")
_POLICY = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; form-action 'none'"
# Stated here because Windows takes them from its registry, where .js is often plain text.
_TYPES = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "svg": "image/svg+xml",
    "webp": "image/webp",
}


def create_app(folder: Path, library: Path | None = None) -> Flask:
    """The studio, keeping its uploads and downloads in `folder`, and by default its decks too."""
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MOST_UPLOAD_BYTES
    app.config["LIBRARY_SECRET"] = secrets.token_urlsafe(24)
    saved = app.extensions["library"] = Library(library or folder / "library")
    saved.sweep()
    app.extensions["uploads"] = Uploads(folder / "uploads", saved.files)
    app.extensions["downloads"] = downloads.Downloads(folder / "downloads")
    app.before_request(_refuse_other_sites)
    app.before_request(_refuse_other_users)
    app.after_request(_add_guards)
    app.after_request(remember_secret)
    app.register_error_handler(DeckmakerError, _refused)
    app.register_error_handler(HTTPException, _failed)
    app.add_url_rule("/", view_func=_page, defaults={"name": "index.html"}, endpoint="index")
    app.add_url_rule("/studio/<path:name>", view_func=_page)
    app.add_url_rule("/fonts/<style>.ttf", view_func=_font)
    for part in make, lists, built_in, pictures, downloads, explore, card_editor, program:
        app.register_blueprint(part.routes, url_prefix="/api")
    app.register_blueprint(library_routes.routes, url_prefix="/api")
    for views in VIEWS:
        app.register_blueprint(views.routes, url_prefix=f"/api/{views.kind.name}")
    return app


def _refuse_other_sites() -> None:
    """Another site may reach this port by its own name or from its own pages; neither is served."""
    if not _LOCAL_HOST.fullmatch(request.host):
        abort(403, "The studio answers only at 127.0.0.1 and localhost.")
    if request.origin not in (None, f"http://{request.host}"):
        abort(403, "The studio answers only its own pages.")
    if request.is_json:
        request.max_content_length = MOST_MANIFEST_BYTES


def _refuse_other_users() -> None:
    """Anyone on this computer can reach the port, and gets only the page's own files."""
    if request.endpoint not in ("index", _page.__name__, _font.__name__):
        require_secret()


def _add_guards(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response


def _refused(error: DeckmakerError) -> tuple[Response, int]:
    message = error.message
    about: dict[str, object] = {"items": rows_in(message), "marks": marks_in([message])}
    about["mentions"] = message.without_terminal_advice().mentions
    return jsonify(
        error=for_the_page(message), option=error.option, options=error.options, **about
    ), 400


def _failed(error: HTTPException) -> tuple[Response, int]:
    message = error.description
    if isinstance(error, RequestEntityTooLarge):
        message = "That is far more text than a deck needs." if request.is_json else TOO_LARGE
    return jsonify(error=message, option=None, options=[]), error.code or 500


def _page(name: str) -> Response:
    return send_from_directory(_PAGES, name, mimetype=_TYPES.get(name.rpartition(".")[2]))


def _font(style: str) -> Response:
    files = {str(name): path for name, path in FONT_FILES.items()}
    return Response(Path(files.get(style) or abort(404)).read_bytes(), mimetype="font/ttf")
