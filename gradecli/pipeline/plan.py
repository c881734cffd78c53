"""Resolves a run's settings, so that every mistake in them is reported before any scoring."""

from dataclasses import dataclass, replace
from pathlib import Path

from gradecli.core import wording
from gradecli.core.errors import GradeError
from gradecli.core.questions import Question
from gradecli.core.records import Genre
from gradecli.core.rubrics import ANSWER, BUILT_IN, Rubric
from gradecli.core.run_info import RunInfo
from gradecli.core.scale import Scale
from gradecli.core.settings import Settings
from gradecli.intake.documents import text_or_file
from gradecli.marking.review import Budget
from gradecli.models.bundle import Bundle, bundled_names
from gradecli.models.manifest import EssayManifest
from gradecli.pipeline import carry_over
from gradecli.pipeline.questions import answer_rubric, read_questions, wants_answers
from gradecli.store.accommodations import Listed, read_accommodations
from gradecli.store.marks_table import other_criteria
from gradecli.store.report import SavedReport, read_info, read_report
from gradecli.store.rubric_file import load_rubric
from gradecli.store.saved_scale import SavedScale, is_scale_file
from gradecli.store.teacher_marks import read_marks
from gradecli.store.typed_marks import MarksFile

DEFAULT_MODEL, DEFAULT_RUBRIC = "essay", "traits"
NO_MARKS = "has none of your marks in it"


@dataclass(frozen=True, eq=False)
class Plan:
    bundle: Bundle
    rubric: Rubric  # on the run's scale
    device: str
    prompt: str
    genre: Genre | None
    curve: bool
    annotate: bool
    budget: Budget | None
    marks: tuple[MarksFile, ...]
    saved_scale: SavedScale | None
    warnings: tuple[str, ...]
    previous: SavedReport | None = None
    accommodations: tuple[Listed, ...] = ()
    questions: tuple[Question, ...] = ()


def make_plan(settings: Settings) -> Plan:
    paths = _marks_paths(settings)
    scale_file = next(filter(is_scale_file, paths), None)
    reports = {path: info for path in paths if (info := read_info(path))}
    report = next(iter(reports.values()), None)
    saved = SavedScale.read(scale_file) if scale_file else _inherited_scale(reports)
    previous = _previous_report(settings)
    earlier = report or saved or (previous.info if previous else None)
    if previous and previous.info.fitted_scale and not saved and not settings.curve:
        saved = SavedScale.from_json(previous.info.fitted_scale, previous.path)
    bundle = Bundle.open(settings.model or _default_model(settings, earlier))
    if saved and scale_file and (obstacle := carry_over.obstacle(saved, bundle, saved.rubric)):
        raise _refusal(scale_file, obstacle)
    questions = read_questions(settings, report) if bundle.kind == ANSWER else ()
    inherited = earlier.rubric if earlier else None
    rubric = answer_rubric(questions, report) if questions else _rubric(settings, bundle, inherited)
    if settings.scale:
        rubric = rubric.on_scale(Scale.parse(settings.scale))
    _check_options(settings, bundle)
    typed_in = [path for path in paths if path != scale_file]
    for table in (path for path in typed_in if path not in reports and bundle.kind == "essay"):
        # A table's other columns of marks become criteria, which the model will try to learn.
        rubric = replace(rubric, criteria=(*rubric.criteria, *other_criteria(table, rubric, settings.sheet)))
    marks = tuple(read_marks(path, rubric, settings.sheet) for path in typed_in)
    marked = sum(len({entry.student for entry in file.entries if entry.given.marks}) for file in marks)
    warnings: tuple[str, ...] = ()
    if saved and (obstacle := carry_over.obstacle(saved, bundle, rubric)):
        if scale_file:
            raise _refusal(scale_file, obstacle)
        saved, warnings = None, (f"The scale in that report {obstacle}, so it was not used.",)
    if saved and carry_over.is_superseded(saved, bundle, marked):
        saved = None
    if report and not saved and (note := carry_over.refit_note(report, bundle)):
        warnings += (note,)
    for file in marks:
        if (len(marks) > 1 or not saved) and not any(
            entry.given.marks or entry.given.by_marker for entry in file.entries
        ):
            outcome = "" if marked or saved else ", so nothing was aligned"
            warnings += (f"{file.name} {NO_MARKS}{outcome}. Type some in, and save it.",)
    warnings += wording.to_check(rubric) if settings.rubric and not report else ()
    warnings += (wording.NOT_RIGHT_OR_WRONG,) * (rubric.name == "response" and not report)
    accommodations = tuple(read_accommodations(settings.accommodations) if settings.accommodations else ())
    if settings.accommodations and not accommodations:
        warnings += (f"{Path(settings.accommodations).name} lists nobody. Type spelling or conventions, and save it.",)
    return Plan(
        bundle=bundle,
        rubric=rubric,
        device=settings.device.lower(),
        prompt=text_or_file(settings.prompt, "--prompt") if settings.prompt else report.prompt if report else "",
        genre=_genre(settings.genre, report),
        curve=settings.curve or (report is not None and report.scale_kind == "curve"),
        annotate=settings.annotate,
        budget=None if settings.review is None else Budget.parse(settings.review),
        marks=marks,
        saved_scale=saved,
        warnings=warnings,
        previous=previous,
        accommodations=accommodations,
        questions=questions,
    )


def _previous_report(settings: Settings) -> SavedReport | None:
    previous = read_report(settings.previous) if settings.previous else None
    if previous is not None and (previous.info.rubric.lead.labels or previous.info.questions):
        held = "marks short answers" if previous.info.questions else "gives labels"
        raise GradeError(f"{previous.path.name} {held}, and --previous compares essays. Give it a report on essays.")
    return previous


def _refusal(scale: Path, obstacle: str) -> GradeError:
    return GradeError(
        f"The scale {scale} {obstacle}. Leave out any --model and --rubric, "
        "or fit it again by giving --marks the report that holds your marks."
    )


def _marks_paths(settings: Settings) -> list[Path]:
    paths = settings.marks_files
    if absent := [path for path in paths if not path.is_file()]:
        raise GradeError(
            f"There is no file {absent[0]}. Give --marks an edited report, a table of marks or a saved scale."
        )
    if len(scales := [path.name for path in paths if is_scale_file(path)]) > 1:
        raise GradeError(
            f"A run has one scale, and {' and '.join(scales)} each hold one. Give --marks only one of them."
        )
    return paths


def _inherited_scale(reports: dict[Path, RunInfo]) -> SavedScale | None:
    """A report passes on its scale only if that came from elsewhere. One from its own marks is fitted again."""
    inherited = (
        (info.fitted_scale, path) for path, info in reports.items() if info.fitted_scale and not info.agreement
    )
    return next((SavedScale.from_json(scale, path) for scale, path in inherited), None)


def _default_model(settings: Settings, earlier: RunInfo | SavedScale | None) -> str:
    if wants_answers(settings) and not (earlier and earlier.rubric.marks_answers):
        return ANSWER
    if not earlier:
        return "politeness" if str(settings.rubric).lower() == "politeness" else DEFAULT_MODEL
    if earlier.model.startswith(".") and not Path(earlier.model).is_dir():
        raise GradeError(
            f"Those marks were made with the model in the folder {Path(earlier.model).name}, which is no longer "
            "where it was. Give its folder to --model."
        )
    return earlier.model


def _rubric(settings: Settings, bundle: Bundle, earlier: Rubric | None) -> Rubric:
    if wants_answers(settings):
        raise GradeError(f"The model '{bundle.reference}' does not read model answers. Leave out --model.")
    if bundle.kind != "essay":
        if settings.rubric and str(settings.rubric).lower() != "politeness":
            raise GradeError(f"The model '{bundle.reference}' gives labels, not marks. Leave out --rubric or --model.")
        from gradecli.models.classifier import stored_rubric

        return stored_rubric(bundle)
    manifest = bundle.manifest_as(EssayManifest)
    traits = manifest.traits
    if settings.rubric and not (earlier and str(settings.rubric).lower() == earlier.name and earlier.name in BUILT_IN):
        rubric = load_rubric(settings.rubric, traits)
    elif earlier:
        rubric = earlier
    elif bundle.reference in bundled_names():
        rubric = BUILT_IN[DEFAULT_RUBRIC]
    else:
        rubric = manifest.rubric
    if lacking := [
        criterion.name for criterion in rubric.criteria if criterion.trait and criterion.trait not in traits
    ]:
        raise GradeError(
            f"The model '{bundle.reference}' does not measure {', '.join(lacking)} for the rubric '{rubric.name}'. "
            f"It measures {', '.join(traits)}. Leave out --rubric or --model."
        )
    return rubric


def _check_options(settings: Settings, bundle: Bundle) -> None:
    if settings.moderate and (bundle.kind != "essay" or not settings.marks):
        raise GradeError("--moderate puts several people's marks of essays on one scale. Give those to --marks.")
    if bundle.kind == ANSWER:
        if unfit := [name for name in ("curve", "previous", "accommodations", "genre") if getattr(settings, name)]:
            raise GradeError(f"--{unfit[0]} is for essays, so leave it out. Spelling never counts in short answers.")
        return
    if bundle.kind == "essay" and settings.confidence is not None:
        raise GradeError("--confidence is for emails and short answers. For essays, size the list with --review.")
    if bundle.kind != "essay" and (settings.scale or settings.curve):
        raise GradeError("--scale and --curve are for essays. This model gives labels, so leave them out.")
    if bundle.kind != "essay" and (settings.previous or settings.accommodations):
        raise GradeError("--previous and --accommodations are for essays. This model gives labels, so leave them out.")


def _genre(given: str | None, report: RunInfo | None) -> Genre | None:
    if given and given.lower() not in set(Genre):
        raise GradeError(f"There is no genre '{given}'. Give --genre argument, narrative or other.")
    return Genre(given.lower()) if given else report.genre if report and report.genre != Genre.ARGUMENT else None
