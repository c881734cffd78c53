"""One run, from submissions to finished results, in two passes over a temporary spool."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryFile

from gradecli.core.errors import GradeError
from gradecli.core.given_marks import GivenMarks
from gradecli.core.records import Result, Status, Submission
from gradecli.core.run_info import RunInfo
from gradecli.core.settings import Settings
from gradecli.core.version import __version__
from gradecli.marking import review, severity
from gradecli.models.bundle import Bundle
from gradecli.pipeline import carry_over
from gradecli.pipeline.history.history import History, find_history
from gradecli.pipeline.markers.marker import Marker
from gradecli.pipeline.plan import Plan, make_plan
from gradecli.pipeline.spool import Spool
from gradecli.store.saved_scale import SavedScale
from gradecli.store.teacher_marks import place_marks
from gradecli.students.identity import identities_of
from gradecli.text.fingerprint import text_hash

OnProgress = Callable[[int, int | None], None]
_ENOUGH_MARKS = 8  # to fit a scale without those that have gone stale


@dataclass(frozen=True, eq=False)
class Run:
    info: RunInfo
    bundle: Bundle
    _spool: Spool[Result]
    _listed: frozenset[str]

    def __iter__(self) -> Iterator[Result]:
        return (replace(result, review=True) if result.id in self._listed else result for result in self._spool)

    def __len__(self) -> int:
        return len(self._spool)


@contextmanager
def start_run(inputs: Sequence[Path], settings: Settings, on_progress: OnProgress | None = None) -> Iterator[Run]:
    """Read and mark the work in `inputs`. The results last until the block ends."""
    from gradecli.intake import read_submissions

    plan = make_plan(settings)
    intake = read_submissions(inputs, settings, emails=plan.bundle.kind != "essay", questions=plan.questions)
    report_progress = on_progress and (lambda done, _: on_progress(done, intake.expected))
    with _run(intake, plan, settings, report_progress) as run:
        if not len(run):
            raise GradeError(" ".join([f"No work was found in {', '.join(map(str, inputs))}.", *intake.notes]))
        places = tuple(str(path.absolute()) for path in inputs)
        yield replace(run, info=replace(run.info, inputs=places, notes=(*intake.notes, *run.info.notes)))


def mark_submissions(
    submissions: Iterable[Submission], settings: Settings, on_progress: OnProgress | None = None
) -> AbstractContextManager[Run]:
    """The same for work already in hand. Each id must be unique."""
    return _run(submissions, make_plan(settings), settings, on_progress)


@contextmanager
def _run(
    submissions: Iterable[Submission], plan: Plan, settings: Settings, on_progress: OnProgress | None
) -> Iterator[Run]:
    """The teacher's marks find their students first, so that any doubt is raised before the scoring."""
    # These files have no name, so students' work is not left on disk even by a crash.
    with TemporaryFile() as file:
        given: dict[str, GivenMarks] = {}
        history = History()
        if plan.marks or plan.previous or plan.accommodations:
            handed_in = Spool(file, Submission)
            for submission in submissions:
                handed_in.append(submission)
            history = find_history(plan, handed_in)
            submissions = history.added_to(handed_in)
            given, warnings = place_marks(plan.marks, identities_of(handed_in), plan.rubric)
            warnings += history.warnings
            plan = _with_earlier_scale(replace(plan, warnings=(*plan.warnings, *warnings)), given, settings)
        with _score(submissions, plan, given, settings, on_progress) as run:
            yield replace(run, info=replace(run.info, notes=(*history.notes, *run.info.notes)))


def _with_earlier_scale(plan: Plan, given: dict[str, GivenMarks], settings: Settings) -> Plan:
    """Marks that have just gone stale still show the teacher's standard, so a scale is fitted to the earlier texts."""
    report = next((file.report for file in plan.marks if file.report), None)
    entries = (entry for file in plan.marks for entry in file.entries if entry.given.marks)
    by_work = {(entry.student.shown, entry.student.text_hash): entry.given for entry in entries}
    fresh, stale = sum(bool(each.marks) for each in given.values()), any(each.stale_marks for each in given.values())
    if report is None or plan.bundle.kind != "essay" or not stale or fresh >= min(len(by_work), _ENOUGH_MARKS):
        return plan
    earlier = (
        Submission(id=result.id, text=result.text, accommodation=result.accommodation)
        for result in report
        if result.status is Status.SCORED
    )
    marks = {result.id: by_work[work] for result in report if (work := (result.id, result.text_hash)) in by_work}
    with _score(earlier, replace(plan, annotate=False), marks, settings, None) as run:
        return replace(plan, saved_scale=SavedScale.from_json(scale)) if (scale := run.info.fitted_scale) else plan


@contextmanager
def _score(
    submissions: Iterable[Submission],
    plan: Plan,
    given: dict[str, GivenMarks],
    settings: Settings,
    on_progress: OnProgress | None,
) -> Iterator[Run]:
    marker = _marker(plan, settings)
    first_device = marker.device
    hashes: dict[str, str] = {}

    def hashed() -> Iterator[Submission]:
        for submission in submissions:
            if submission.id in hashes:
                raise GradeError(f"Two submissions have the id '{submission.id}'. Give each its own.")
            hashes[submission.id] = text_hash(submission.text)
            yield submission

    with TemporaryFile() as first_file, TemporaryFile() as second_file:
        first, second = Spool(first_file, Result), Spool(second_file, Result)
        for result in marker.read(hashed()):
            first.append(result)
            if on_progress:
                on_progress(len(first), None)
        info = marker.fit_class(first, given, _info(plan, settings, marker.device))
        if marker.device != first_device:
            info = replace(info, warnings=(*info.warnings, "The GPU failed part of the way, so the CPU did the rest."))
        info = carry_over.with_origin(info, plan.saved_scale, plan.bundle)
        given, info = severity.moderate(given, info, wanted=settings.moderate)
        waiting = []
        for result in first:
            if result.status == Status.SCORED:
                result = marker.finish(result)
            result = review.with_urgency(given[result.id].applied_to(result) if result.id in given else result)
            waiting.append(review.Waiting.of(result))
            second.append(replace(result, text_hash=hashes[result.id]))
        yield Run(
            info, plan.bundle, second, review.to_review(waiting, plan.budget, info.confidence_threshold is not None)
        )


def _marker(plan: Plan, settings: Settings) -> Marker:
    if plan.bundle.kind == "essay":
        from gradecli.pipeline.markers.essay_marker import EssayMarker

        return EssayMarker(plan)
    if plan.questions:
        from gradecli.pipeline.markers.answer_marker import AnswerMarker

        return AnswerMarker(plan, settings.confidence)
    from gradecli.pipeline.markers.label_marker import LabelMarker
    from gradecli.pipeline.markers.label_scorer import LabelScorer

    return LabelMarker(LabelScorer(plan.bundle, plan.device, settings.confidence, plan.annotate))


def _info(plan: Plan, settings: Settings, device: str) -> RunInfo:
    return RunInfo(
        version=__version__,
        created=datetime.now().astimezone().isoformat(timespec="seconds"),
        inputs=(),
        model=plan.bundle.reference,
        model_checksum=plan.bundle.checksum,
        device=device,
        rubric=plan.rubric,
        prompt=plan.prompt,
        warnings=plan.warnings,
        options=settings.repeated_options(),
    )
