"""The secret in the launch address, without which the studio serves only its empty page."""

import secrets

from flask import Response, abort, current_app, request


def _cookie_name() -> str:
    """A browser shares cookies between ports, and two studios may be running."""
    return f"deckmaker-{request.host.partition(':')[2]}"


def is_secret(text: str | None) -> bool:
    secret: str = current_app.config["LIBRARY_SECRET"]
    return secrets.compare_digest((text or "").encode(errors="replace"), secret.encode())


def require_secret() -> None:
    if not any(map(is_secret, [request.args.get("token"), request.cookies.get(_cookie_name())])):
        abort(
            403,
            "To keep your decks private, the studio opens only from its own link. Open the whole "
            "address that “deckmaker studio” printed, with its token, or start deckmaker again.",
        )


def remember_secret(response: Response) -> Response:
    """A cookie serves pictures too, and lets a tab that outlived a restart save again."""
    if is_secret(token := request.args.get("token", "")):
        response.set_cookie(_cookie_name(), token, httponly=True, samesite="Strict")
    return response
