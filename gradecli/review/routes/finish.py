"""The Finish screen, and the files that it writes."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Blueprint, Response, abort, request, send_file
from werkzeug.utils import secure_filename

from gradecli.core.errors import GradeError
from gradecli.gradebook.lms import assignments_in
from gradecli.review import finishing
from gradecli.review.marking import Marking
from gradecli.review.routes.replies import regions, reply
from gradecli.review.views.roll import roll
from gradecli.store.destination import is_open_elsewhere


def finish_routes(marking: Marking) -> Blueprint:
    routes = Blueprint("finish", __name__, url_prefix="/finish")
    offered: dict[str, Path] = {}  # nothing else on the disk can be downloaded

    def screen(**more: str) -> Response:
        offered[marking.path.name] = marking.path
        state = roll(marking), is_open_elsewhere(marking.path)
        return reply(regions=regions("finish.html", "summary report", *state) | more, has_changes=marking.has_changes)

    def outcome(region: str, written: finishing.Written) -> Response:
        offered[written.path.name] = written.path
        return screen(**{region: regions("finish.html", "outcome", written)["outcome"]})

    @routes.get("")
    def summary() -> Response:
        return screen()

    @routes.post("/report")
    def report() -> Response:
        finishing.write_report(marking)
        return screen()

    @routes.post("/feedback")
    def feedback() -> Response:
        return outcome("pages", finishing.write_feedback(marking, request.form.get("form", ""), set(request.form)))

    @routes.post("/assignments")
    def assignments() -> Response:
        with _gradebook() as path:
            return reply(assignments=assignments_in(path))

    @routes.post("/gradebook")
    def gradebook() -> Response:
        with _gradebook() as path:
            written = finishing.write_gradebook(marking, path, request.form.get("column") or None, set(request.form))
        return outcome("gradebook", written)

    @routes.get("/file/<name>")
    def download(name: str) -> Response:
        return send_file(offered[name], as_attachment=True) if offered.get(name, Path()).is_file() else abort(404)

    return routes


@contextmanager
def _gradebook() -> Iterator[Path]:
    if not (chosen := request.files.get("gradebook")):
        raise GradeError("Choose the gradebook that you exported.")
    name = Path(chosen.filename or "")
    with TemporaryDirectory(prefix="grade-") as folder:
        path = Path(folder, f"{secure_filename(name.stem)[:80] or 'gradebook'}.{secure_filename(name.suffix)[:9]}")
        chosen.save(path)
        yield path
