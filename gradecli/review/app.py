"""The Flask application: its guards, its routes, and how a failure reaches the page."""

from flask import Flask, Response, jsonify, request
from jinja2 import StrictUndefined
from msgspec import DecodeError
from werkzeug.exceptions import Conflict, HTTPException

from gradecli.core import wording
from gradecli.core.errors import GradeError
from gradecli.core.printable import printable
from gradecli.review import finishing
from gradecli.review.guards import guard
from gradecli.review.marking import Marking
from gradecli.review.routes.bank import bank_routes
from gradecli.review.routes.finish import finish_routes
from gradecli.review.routes.piles import pile_routes
from gradecli.review.routes.work import work_routes
from gradecli.store.databases.comment_bank import CommentBank
from gradecli.store.databases.database import StorageError

_OURS = "grade review has met a fault of its own. The terminal has the details, and earlier changes are safe."


def create_app(marking: Marking, bank: CommentBank, port: int, token: str) -> Flask:
    app = Flask("gradecli.review")
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.globals.update(marking=marking, wording=wording, options=finishing.OPTIONS)
    app.jinja_env.filters.update(in_the_pages_words=finishing.in_the_pages_words)
    app.jinja_env.finalize = lambda value: printable(value) if type(value) is str else value
    guard(app, port, token)

    @app.before_request
    def keep_up() -> None:
        if request.endpoint != "static":
            marking.refresh()
            if request.endpoint != "work.edit" and request.blueprint != "bank":
                marking.refit()
        if request.headers.get("X-Work", marking.ledger.work) != marking.ledger.work:
            raise Conflict("grade review now has another report open. Start it on this one again, or reload the page.")

    @app.after_request
    def type_scripts(response: Response) -> Response:
        if request.path.endswith(".js") and response.status_code == 200:
            response.mimetype = "text/javascript"  # Windows' registry often says text/plain, which no browser runs
        return response

    for blueprint in (work_routes(marking), pile_routes(marking), finish_routes(marking), bank_routes(marking, bank)):
        app.register_blueprint(blueprint)
    for kind in (GradeError, OSError, DecodeError, HTTPException):
        app.register_error_handler(kind, _failure)
    return app


def _failure(error: Exception) -> tuple[Response, int]:
    """The page tries again after 503, since the disk may recover. It does not after 400."""
    if isinstance(error, HTTPException):
        return jsonify(error=_OURS if error.code == 500 else error.description), error.code or 500
    status = 503 if isinstance(error, StorageError | OSError) else 400
    return jsonify(error=finishing.in_the_pages_words(str(error))), status
