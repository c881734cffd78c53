"""Resolves a run's settings, so that every mistake in them is reported before any scoring."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from gradecli.core.errors import GradeError
from gradecli.core.given_marks import GivenMarks
from gradecli.core.rubrics import BUILT_IN, Rubric
from gradecli.core.run_info import RunInfo
from gradecli.core.scale import Scale
from gradecli.core.settings import Settings
from gradecli.marking.review import Budget
from gradecli.models.bundle import Bundle, bundled_names
from gradecli.models.manifest import EssayManifest
from gradecli.pipeline import carry_over
from gradecli.store.rubric_file import load_rubric
from gradecli.store.saved_scale import SavedScale, is_scale_file

DEFAULT_MODEL, DEFAULT_RUBRIC = "essay", "traits"
_DOCUMENTS = (".txt", ".md", ".docx", ".pdf", ".odt", ".rtf", ".html")


@dataclass(frozen=True, eq=False)
class Plan:
    bundle: Bundle
    rubric: Rubric  # on the run's scale
    device: str
    prompt: str
    curve: bool
    annotate: bool
    budget: Budget | None
    given: dict[str, GivenMarks]
    saved_scale: SavedScale | None
    warnings: tuple[str, ...]


def make_plan(settings: Settings) -> Plan:
    marks = Path(settings.marks) if settings.marks else None
    report, saved = _earlier_run(marks)
    earlier = report or saved
    bundle = Bundle.open(settings.model or _default_model(settings, earlier))
    if saved and not report and (obstacle := carry_over.obstacle(saved, bundle, saved.rubric)):
        raise _refusal(marks, obstacle)
    rubric = _rubric(settings, bundle, earlier.rubric if earlier else None)
    if settings.scale:
        rubric = rubric.on_scale(Scale.parse(settings.scale))
    _check_options(settings, bundle)
    given: dict[str, GivenMarks] = {}
    if marks and not is_scale_file(marks):
        from gradecli.store.report import read_given_marks

        rubric = rubric if report or bundle.kind != "essay" else _with_new_criteria(rubric, marks)
        given = read_given_marks(marks, rubric)
    warnings: tuple[str, ...] = ()
    if saved and (obstacle := carry_over.obstacle(saved, bundle, rubric)):
        if not report:
            raise _refusal(marks, obstacle)
        saved, warnings = None, (f"The scale in that report {obstacle}, so it was not used.",)
    if saved and carry_over.is_superseded(saved, bundle, sum(bool(entry.marks) for entry in given.values())):
        saved = None
    if report and not saved and (note := carry_over.refit_note(report, bundle)):
        warnings += (note,)
    if marks and not saved and not any(entry.marks for entry in given.values()):
        warnings += (f"{marks.name} has none of your marks in it, so nothing was aligned. Type some in, and save it.",)
    return Plan(
        bundle=bundle,
        rubric=rubric,
        device=settings.device.lower(),
        prompt=_prompt(settings.prompt) if settings.prompt else report.prompt if report else "",
        curve=settings.curve or (report is not None and report.scale_kind == "curve"),
        annotate=settings.annotate,
        budget=None if settings.review is None else Budget.parse(settings.review),
        given=given,
        saved_scale=saved,
        warnings=warnings,
    )


def _refusal(scale: Path | None, obstacle: str) -> GradeError:
    return GradeError(
        f"The scale {scale} {obstacle}. Leave out any --model and --rubric, "
        "or fit it again by giving --marks the report that holds your marks."
    )


def _earlier_run(marks: Path | None) -> tuple[RunInfo | None, SavedScale | None]:
    """What `--marks` passes on. A report passes on its scale only if that came from a file, and not from its marks."""
    if marks is None:
        return None, None
    if not marks.is_file():
        raise GradeError(f"There is no file {marks}. Give --marks an edited report, a table of marks or a saved scale.")
    if is_scale_file(marks):
        return None, SavedScale.read(marks)
    from gradecli.store.report import read_info

    report = read_info(marks)
    inherited = report.fitted_scale if report and not report.agreement else None
    return report, SavedScale.from_json(inherited, marks) if inherited else None


def _default_model(settings: Settings, earlier: RunInfo | SavedScale | None) -> str:
    if earlier:
        return earlier.model
    return "politeness" if str(settings.rubric).lower() == "politeness" else DEFAULT_MODEL


def _rubric(settings: Settings, bundle: Bundle, earlier: Rubric | None) -> Rubric:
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


def _with_new_criteria(rubric: Rubric, marks: Path) -> Rubric:
    """A table's other columns of marks become criteria, which the model will try to learn."""
    from gradecli.store.marks_table import other_criteria

    return replace(rubric, criteria=(*rubric.criteria, *other_criteria(marks, rubric)))


def _check_options(settings: Settings, bundle: Bundle) -> None:
    if bundle.kind == "essay" and settings.confidence is not None:
        raise GradeError("--confidence is for labels such as politeness. For essays, size the list with --review.")
    if bundle.kind != "essay" and (settings.scale or settings.curve):
        raise GradeError("--scale and --curve are for essays. This model gives labels, so leave them out.")


def _prompt(prompt: str | Path) -> str:
    # Unlike pathlib, os.path copes with a text that is too long to be a file's name.
    if os.path.isfile(prompt):  # noqa: PTH113
        from gradecli.intake.documents import read_text

        return read_text(Path(prompt))
    if isinstance(prompt, Path) or (len(prompt.split()) == 1 and prompt.lower().endswith(_DOCUMENTS)):
        raise GradeError(f"There is no file {prompt}. Give --prompt a file, or the assignment's words in quotes.")
    return prompt
