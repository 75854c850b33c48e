"""Routes about the program itself: quitting it, and the app's licences."""

import signal
from _thread import interrupt_main

from flask import Blueprint, Response, abort, current_app, jsonify, redirect, request, send_file
from werkzeug import Response as AnyResponse

from deckmaker.studio.secret import is_secret

routes = Blueprint("program", __name__)


@routes.before_app_request
def _drop_forged_problem() -> AnyResponse | None:
    """The page shows the problem that its address names, so another site must not name one."""
    is_forged = "problem" in request.args and not is_secret(request.args.get("token"))
    return redirect("/") if is_forged else None


@routes.get("/program")
def about() -> dict[str, bool]:
    return {"isApp": bool(current_app.config.get("LICENCES"))}


@routes.get("/program/licences")
def licences() -> Response:
    return send_file(current_app.config.get("LICENCES") or abort(404), "text/plain")


@routes.post("/program/quit")
def quit_studio() -> Response:
    response = jsonify()
    # Not SIGINT, which a program that was started in the background ignores.
    response.call_on_close(lambda: interrupt_main(signal.SIGTERM))
    return response
