"""The comment bank."""

import re

from flask import Blueprint, Response

from gradecli.review.edits import cleaned
from gradecli.review.marking import Marking
from gradecli.review.routes.replies import body, reply
from gradecli.store.databases.comment_bank import CommentBank

_SHORTEST_NAME = 2


def bank_routes(marking: Marking, bank: CommentBank) -> Blueprint:
    routes = Blueprint("bank", __name__, url_prefix="/bank")

    @routes.get("")
    def comments() -> Response:
        return reply(comments=bank.comments())

    @routes.post("/add/<int:number>")
    def add(number: int) -> Response:
        """The bank outlives the class, so a line that names this student stays out of it."""
        names = [name for result in marking.ledger.results[number - 1 : number] for name in _words(result.name)]
        lines = filter(None, map(cleaned, body(list[str])))
        bank.add(line for line in lines if not {name for name in names if len(name) >= _SHORTEST_NAME} & _words(line))
        return comments()

    @routes.post("/remove")
    def remove() -> Response:
        bank.remove(body(str))
        return comments()

    return routes


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))
