"""Carries a teacher's scale from one version of a model to another.

A scale starts from the traits' standard scales, which the versions of a model share, so its numbers apply unchanged.
"""

from dataclasses import replace
from pathlib import PureWindowsPath

from msgspec import structs

from gradecli.core.rubrics import Rubric
from gradecli.core.run_info import RunInfo
from gradecli.models.bundle import Bundle
from gradecli.models.manifest import EssayManifest
from gradecli.store.saved_scale import SavedScale

_FRESH_MARKS = 8  # fewer fix a scale less well than one that was carried over


def obstacle(saved: SavedScale, bundle: Bundle, rubric: Rubric) -> str:
    """Why the scale cannot be used with this model and rubric, to follow its name. Empty where it can."""
    name = saved.model_name or _name_of(saved.model)
    if saved.model_checksum != bundle.checksum and not _is_version_of(name, bundle):
        return f"was fitted to the model '{name}', and '{bundle.reference}' is not a version of that one"
    traits = bundle.manifest.traits if isinstance(bundle.manifest, EssayManifest) else {}
    used = {trait for conversion in saved.conversions.values() for trait in conversion.weights}
    if lacking := sorted(used - set(traits)):
        return f"needs {', '.join(lacking)}, which version {bundle.manifest.version} of '{name}' does not measure"
    now, then = ([(criterion.name, criterion.trait) for criterion in r.criteria] for r in (rubric, saved.rubric))
    return "" if now == then else f"was fitted to the rubric '{saved.rubric.name}', which has other criteria"


def is_superseded(saved: SavedScale, bundle: Bundle, marks: int) -> bool:
    """A scale from another version gives way to fewer of the teacher's marks than it rests on."""
    return saved.model_checksum != bundle.checksum and marks >= _marks_to_refit(saved)


def refit_note(report: RunInfo, bundle: Bundle) -> str:
    """What to say where the marks come from a report that another version made."""
    if report.model_checksum == bundle.checksum or not _is_version_of(_name_of(report.model), bundle):
        return ""
    return (
        f"That report was made with another version of the model '{bundle.manifest.name}'. Your own marks carry over "
        f"unchanged. The suggested ones are made again with version {bundle.manifest.version}, and may differ a little."
    )


def with_origin(info: RunInfo, saved: SavedScale | None, bundle: Bundle) -> RunInfo:
    """Records which version the run's scale was fitted to, and says so where that is not the one in use."""
    if info.fitted_scale is None:
        return info
    scale = SavedScale.from_json(info.fitted_scale)
    scale = structs.replace(scale, model_name=bundle.manifest.name, model_version=bundle.manifest.version)
    if saved is None or info.agreement or saved.model_checksum == bundle.checksum:
        return replace(info, fitted_scale=scale.to_json())
    # It keeps its first checksum, so that the note comes with it until it is fitted again.
    scale = structs.replace(scale, model_checksum=saved.model_checksum, model_version=saved.model_version)
    return replace(info, fitted_scale=scale.to_json(), warnings=(*info.warnings, carried_note(saved, bundle)))


def carried_note(saved: SavedScale, bundle: Bundle) -> str:
    now, then = bundle.manifest.version, saved.model_version
    before, after = ("other weights", "these") if now == then else (f"version {then}", f"version {now}")
    return (
        f"Your scale was fitted to {before} of the model '{bundle.manifest.name}', and has been carried over to "
        f"{after} through the standard scale. It may sit a little high or low. A few fresh marks fit it again: mark "
        f"{_marks_to_refit(saved)} or more of these essays, and give this report to --marks."
    )


def _marks_to_refit(saved: SavedScale) -> int:
    return min(saved.marks, _FRESH_MARKS)


def _is_version_of(name: str, bundle: Bundle) -> bool:
    return name in (bundle.manifest.name, bundle.folder.name)


def _name_of(reference: str) -> str:
    """Training names a model after its folder. A Windows path is split at either kind of slash."""
    return PureWindowsPath(reference).name
