"""Keeps out everyone but the teacher: other machines, other users of this one, and other sites in their browser."""

import secrets

from flask import Flask, Response, request

LOOPBACK = "127.0.0.1"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; frame-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_NO_TOKEN = "Open the whole address that grade review printed when it last started, in a new tab."


def guard(app: Flask, port: int, token: str) -> None:
    hosts = {f"{name}:{port}" for name in (LOOPBACK, "localhost")}
    # A browser keeps one jar of cookies for all of a host's ports.
    cookie = f"grade-{port}"

    def is_token(given: str | None) -> bool:
        return secrets.compare_digest((given or "").encode(errors="replace"), token.encode())

    def is_elsewhere() -> bool:
        host, origin = request.headers.get("Host"), request.headers.get("Origin")
        return host not in hosts or origin not in (None, f"http://{host}")

    @app.before_request
    def refuse_strangers() -> Response | None:
        # Another port of this host counts as the same site, so the cookie alone does not show who is asking.
        is_ours = request.headers.get("Sec-Fetch-Site") in (None, "none", "same-origin")
        is_ours &= request.method in ("GET", "HEAD") or "Origin" in request.headers
        is_known = is_token(request.args.get("token")) or (is_ours and is_token(request.cookies.get(cookie)))
        return None if is_known and not is_elsewhere() else Response(_NO_TOKEN, 403, mimetype="text/plain")

    @app.after_request
    def add_headers(response: Response) -> Response:
        if is_token(request.args.get("token")) and not is_elsewhere():
            response.set_cookie(cookie, token, httponly=True, samesite="Strict")
        own_policy = response.headers.get("Content-Security-Policy", _POLICY)
        response.headers.update(_HEADERS | {"Content-Security-Policy": own_policy})
        return response
