"""The page itself, the class list, and one student's work. Students are numbered from 1, in the report's order."""

from flask import Blueprint, Response, abort, render_template, request

from gradecli.core.errors import GradeError
from gradecli.pages.html_page import render_html
from gradecli.review.edits import Edit, changes_for
from gradecli.review.fields import MARK
from gradecli.review.finishing import download_of
from gradecli.review.marking import Marking
from gradecli.review.piles import WHOLE
from gradecli.review.routes.piles import pile_screen
from gradecli.review.routes.replies import body, regions, reply
from gradecli.review.views.beside import comparisons
from gradecli.review.views.roll import roll
from gradecli.review.views.work import offered, title_of, work_view
from gradecli.store.databases.journal import Action

_PAGE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'self'; sandbox allow-same-origin"


def work_routes(marking: Marking) -> Blueprint:
    routes = Blueprint("work", __name__)

    @routes.get("/")
    def page() -> str:
        return render_template("page.html", has_download=bool(download_of(marking)))

    @routes.get("/class")
    def class_list() -> Response:
        return reply(regions=regions("class.html", "roll", roll(marking)))

    @routes.get("/work")
    def resume() -> Response:
        if marking.piles:
            return pile_screen(marking, marking.next_pile(0))
        return _screen(marking, marking.resume())

    @routes.get("/work/<int:number>")
    def work(number: int) -> Response:
        return _screen(marking, _position(marking, number))

    @routes.post("/work/<int:number>")
    def edit(number: int) -> Response:
        position, edits = _position(marking, number), body(list[Edit])
        result, rubric = marking.ledger.results[position], marking.info.rubric
        was_blind = marking.is_blind
        marking.ledger.record(changes_for(edits, result, rubric, lambda: offered(marking, position)))
        if was_blind and not marking.is_blind:
            marking.refit()
        return _screen(marking, marking.after(position) if "next" in request.args else position)

    @routes.post("/<any(undo, redo):step>")
    def undo(step: str) -> Response:
        return _undone(marking, marking.ledger.undo() if step == "undo" else marking.ledger.redo(), step)

    @routes.post("/skip-first")
    def skip_first() -> Response:
        marking.ledger.skip_first()
        return _screen(marking, marking.resume())

    @routes.get("/work/<int:number>/beside")
    def beside(number: int) -> Response:
        position = _named_position(marking, number)
        found = list(comparisons(marking, position))
        return reply(regions=regions("beside.html", "beside", title_of(marking, position), found))

    @routes.get("/work/<int:number>/page")
    def preview(number: int) -> Response:
        return _preview(marking, _position(marking, number))

    return routes


def _position(marking: Marking, number: int) -> int:
    return number - 1 if 1 <= number <= len(marking) else abort(404, "This report has no such student.")


def _named_position(marking: Marking, number: int) -> int:
    position = _position(marking, number)
    return abort(404, "This essay has no name yet.") if marking.is_nameless(position) else position


def _screen(marking: Marking, position: int | None, **more: str) -> Response:
    if position is None:
        return reply(screen="finish")
    view, result, place = work_view(marking, position), marking.ledger.results[position], marking.order.index(position)
    before, after = marking.order[max(place - 1, 0) : place], marking.order[place + 1 : place + 2]
    return reply(
        screen="work",
        number=position + 1,
        title=view.title,
        regions=regions("work.html", "heading text advice marks following", view),
        marks=result.teacher_marks,
        comment=result.comment,
        proposals=[vars(each) | {"key": each.remark.key, "title": each.title} for each in view.proposals],
        needs_marks=bool(result.scores) or marking.is_nameless(position),
        is_one_key=bool(marking.info.rubric.lead.labels),
        is_fitted=marking.is_fitted or marking.is_blind,
        is_blind=marking.is_blind,
        previous=before[0] + 1 if before else None,
        next=after[0] + 1 if after else None,
        **more,
    )


def _undone(marking: Marking, action: Action | None, step: str) -> Response:
    if not action or not action.changes:
        raise GradeError(f"There is nothing to {step}.")
    first, others = action.changes[0], len({change.student for change in action.changes}) - 1
    position, what = marking.ledger.positions[first.student], first.field.partition(":")[0].replace("remark", "note")
    who = title_of(marking, position) + f" and {others} more" * bool(others)
    said = f"{step.capitalize()}ne: the {what} for {who}."
    for index, pile in enumerate(marking.piles):
        if first.field == MARK + pile.criterion.name and position in pile.rows[WHOLE]:
            return pile_screen(marking, index, said=said)
    return _screen(marking, position, said=said)


def _preview(marking: Marking, position: int) -> Response:
    if marking.is_blind or not marking.has_pages:
        abort(404, "There is no page to show yet.")
    page = marking.pages.page(marking.pages.annotated(marking.current(position)), position)
    return Response(render_html([page], page.title), headers={"Content-Security-Policy": _PAGE_POLICY})
