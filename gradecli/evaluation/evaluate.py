"""Scores a table of marked texts, and compares."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from pathlib import Path

from gradecli.core import wording
from gradecli.core.errors import GradeError
from gradecli.core.records import Submission
from gradecli.core.run_info import RunInfo
from gradecli.core.settings import Settings
from gradecli.evaluation.figures import Evaluation, nothing_to_judge
from gradecli.evaluation.mark_columns import find_mark_columns, unused_raters
from gradecli.evaluation.request import Request
from gradecli.evaluation.sample import Sample
from gradecli.evaluation.selection import Selection, prompt_header, same_value
from gradecli.intake import read_submissions
from gradecli.pipeline.plan import Plan, make_plan
from gradecli.pipeline.run import OnProgress, mark_submissions
from gradecli.store.teacher_marks import place_marks
from gradecli.students.identity import identities_of
from gradecli.tables.columns import text_column
from gradecli.tables.table import is_table, read_table


def evaluate(path: Path, settings: Settings, request: Request, on_progress: OnProgress | None = None) -> Evaluation:
    """Every mistake in the table or the request is reported before any text is scored."""
    if path.exists() and not (path.is_file() and is_table(path.name)):
        raise GradeError(f"{path} is not a table. Give a .csv or .xlsx file with a column of texts and one of marks.")
    table, plan = read_table(path, sheet=settings.sheet), make_plan(settings)
    selection = Selection.parse(table, request.only)
    sample = Sample(
        find_mark_columns(selection.short_cells_of(table), plan.rubric, request.human),
        prompt_header(table, request.prompt_column),
        list(dict.fromkeys(table.headers[table.column(title)] for title in request.by)),
        plan.bundle.training_hashes(),
        table.headers[text_column(table, settings.text)] if plan.bundle.kind == "essay" else None,
    )
    keep = tuple(dict.fromkeys([*selection.wanted, *sample.headers]))
    intake = read_submissions(
        [path], replace(settings, keep=keep), emails=plan.bundle.kind != "essay", questions=plan.questions
    )
    chosen = (submission for submission in intake if selection.accepts(submission.columns))
    classes = _classes(chosen, sample, plan, request.skip_trained)
    if not classes:
        raise nothing_to_judge(sample.counts)
    info = _score(classes, sample, settings, on_progress)
    # The figures get passed around, so they name the files and not their folders.
    notes = (*intake.notes, *filter(None, [unused_raters(table, sample.marks)]))
    info = replace(info, inputs=(path.name,), model=Path(info.model).name, notes=notes)
    return Evaluation.of(sample, info, request.smallest_group)


def _classes(
    submissions: Iterable[Submission], sample: Sample, plan: Plan, skip_trained: bool
) -> list[list[Submission]]:
    """Each prompt's essays are a class, for the curve and the flags. A teacher's marks align the whole table."""
    is_one_class = bool(plan.marks) or plan.bundle.kind != "essay"
    classes: dict[str, list[Submission]] = {}
    submissions = list(submissions) if plan.marks else submissions
    given = place_marks(plan.marks, identities_of(submissions), plan.rubric)[0] if plan.marks else {}
    for submission in submissions:
        if submission.id not in given and skip_trained and sample.was_trained_on(submission):
            sample.counts.skipped_as_trained += 1
        elif plan.curve or plan.marks or sample.human_marks(submission.columns):
            classes.setdefault("" if is_one_class else same_value(sample.prompt_of(submission)), []).append(submission)
        else:
            sample.counts.without_human_mark += 1
    return list(classes.values())


def _score(
    classes: list[list[Submission]], sample: Sample, settings: Settings, on_progress: OnProgress | None
) -> RunInfo:
    done, total = count(1), sum(map(len, classes))
    advance = on_progress and (lambda *_: on_progress(next(done), total))
    warned: dict[str, list[str]] = {}
    for submissions in classes:
        sample.texts |= {submission.id: sample.text_of(submission) for submission in submissions}
        with mark_submissions(submissions, settings, advance) as run:
            for result in run:
                sample.add(result)
        for warning in run.info.warnings:
            warned.setdefault(warning, []).append(wording.shortened(sample.prompt_of(submissions[0]), 40))
    warnings = (
        warning if len(prompts) == len(classes) else f"{', '.join(prompts)}: {warning}"
        for warning, prompts in warned.items()
    )
    return replace(run.info, warnings=tuple(warnings))
