"""Listens on the loopback address until it is stopped."""

import logging
import secrets
import socket
from contextlib import suppress

from waitress.server import create_server

from gradecli.core.errors import GradeError
from gradecli.review.app import create_app
from gradecli.review.guards import LOOPBACK
from gradecli.review.marking import Marking
from gradecli.store.databases.comment_bank import CommentBank

USUAL_PORT = 8471
LARGEST_REQUEST = 101 << 20  # a gradebook at its limit


class Server:
    def __init__(self, marking: Marking, port: int | None = None, bank: CommentBank | None = None) -> None:
        listener = _listen(port)
        port, token = listener.getsockname()[1], secrets.token_urlsafe(24)
        self.address = f"http://{LOOPBACK}:{port}/?token={token}"
        app = create_app(marking, bank or CommentBank(), port, token)
        # With one thread, requests take turns, so that nothing needs a lock. Waitress warns of every wait.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._server = create_server(app, sockets=[listener], threads=1, max_request_body_size=LARGEST_REQUEST)

    def run(self) -> None:
        """Returns on Ctrl-C."""
        self._server.run()


def _listen(port: int | None) -> socket.socket:
    if port is None:
        # On the same port as last time, a tab that was left open can go on saving.
        with suppress(OSError):
            return socket.create_server((LOOPBACK, USUAL_PORT))
    try:
        return socket.create_server((LOOPBACK, port or 0))
    except OSError as error:
        raise GradeError(f"Port {port} is in use or not allowed. Give --port another, or leave it out.") from error
