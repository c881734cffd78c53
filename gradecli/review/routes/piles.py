"""Groups of short answers. They use the essays' screen and scripts, with addresses such as `g3`."""

from flask import Blueprint, Response, abort, request

from gradecli.core.errors import GradeError
from gradecli.review.edits import GiveMark
from gradecli.review.marking import Marking
from gradecli.review.routes.replies import body, regions, reply
from gradecli.review.views.pile import address_of, pile_view


def pile_routes(marking: Marking) -> Blueprint:
    routes = Blueprint("piles", __name__)

    def index_of(number: int) -> int:
        return number - 1 if 1 <= number <= len(marking.piles) else abort(404, "This report has no such group.")

    @routes.get("/work/g<int:number>")
    def pile(number: int) -> Response:
        return pile_screen(marking, index_of(number))

    @routes.post("/work/g<int:number>")
    def edit(number: int) -> Response:
        pile, edits = marking.piles[index := index_of(number)], body(list[GiveMark])
        if any(edit.criterion not in pile.rows for edit in edits):
            raise GradeError("This group has no such answer. Reload the page.")
        marking.ledger.record(change for edit in edits for change in pile.changes(edit, marking.ledger.results))
        return pile_screen(marking, marking.next_pile(index + 1) if "next" in request.args else index)

    return routes


def pile_screen(marking: Marking, index: int | None, **more: str) -> Response:
    if index is None:
        return reply(screen="finish")
    view, pile = pile_view(marking, index), marking.piles[index]
    return reply(
        screen="work",
        number=address_of(index),
        title=view.title,
        regions=regions("pile.html", "heading text advice marks following", view),
        marks={row: pile.mark(row, marking.ledger.results) for row in pile.rows},
        comment=None,
        proposals=[],
        needs_marks=True,
        is_one_key=True,
        is_fitted=True,
        is_blind=False,
        previous=address_of(index - 1) if index else None,
        next=address_of(index + 1) if index + 1 < len(marking.piles) else None,
        **more,
    )
