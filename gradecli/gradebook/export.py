"""Writes the file to upload, or the list to copy from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from gradecli.core import wording
from gradecli.core.errors import GradeError
from gradecli.core.run_info import Graded
from gradecli.gradebook.feedback import plan_feedback, with_feedback_column
from gradecli.gradebook.lms import Gradebook
from gradecli.gradebook.plan import Permissions, Plan, plan_export
from gradecli.gradebook.roster import Roster
from gradecli.store.destination import atomic_write

_TEXT_SUFFIXES = (".csv", ".tsv", ".txt")


@dataclass(frozen=True)
class Export:
    target: Gradebook | Roster
    plan: Plan
    path: Path


def export_marks(
    report: Graded,
    into: Path,
    column: str | None,
    output: Path,
    permissions: Permissions,
    *,
    only_column: bool = False,
    feedback: Mapping[str, Sequence[str]] | None = None,
) -> Export:
    target = Gradebook.open(into, column, named=report.info.rubric.scale.named) or Roster.open(into, column)
    _check_output(output, into, target)
    plan = plan_export(report, target.entries, permissions)
    if feedback is not None:
        plan_feedback(plan, report, with_feedback_column(target, into.name), feedback, permissions)
    if isinstance(target, Gradebook):
        contents = target.filled(plan.marks, only_column=only_column, feedback=plan.feedback)
        if not only_column and (others := target.other_assignments):
            plan.warnings.append(
                f"The copy also has {wording.counted(len(others), 'other assignment')} as at the download, such as "
                f'"{others[0]}". Uploading it would undo any mark changed there since. '
                "To leave them out, add --only-column."
            )
    else:
        notes = {entry.row: "No work in the report matches." for entry in plan.without_work}
        contents = target.listed(plan.marks, notes | {held.row: held.reason for held in plan.held if held.row})
    _check_unedited(output, contents)
    for path, written in ((output, contents), (_checksum_file(output), _checksum(contents))):
        with atomic_write(path) as temporary:
            temporary.write_bytes(written)
    return Export(target, plan, output)


def _check_unedited(output: Path, contents: bytes) -> None:
    earlier, stored = output.read_bytes() if output.exists() else b"", _checksum_file(output)
    if earlier not in (b"", contents) and not (stored.is_file() and stored.read_bytes() == _checksum(earlier)):
        raise GradeError(
            f"{output} may have been edited since it was written, so it will not be replaced. "
            "Give -o another name, or delete it."
        )


def _checksum_file(output: Path) -> Path:
    """Hidden beside it, since a file that a gradebook imports has no room for a checksum."""
    return output.with_name(f".{output.name}.sha256")


def _checksum(contents: bytes) -> bytes:
    return sha256(contents).hexdigest().encode()


def _check_output(output: Path, into: Path, target: Gradebook | Roster) -> None:
    suffix = into.suffix.lower() if isinstance(target, Gradebook) else ".csv"
    if output.is_dir() or output.suffix.lower() not in (suffix, *_TEXT_SUFFIXES):
        raise GradeError(f"Give -o the name of a {suffix} file to write, such as upload{suffix}.")
    if output.exists() and output.samefile(into):
        raise GradeError(
            f"{into} is your own export, and stays as it is. Give -o another name, such as upload{suffix}."
        )
    if output.exists() and output.stat().st_size and not target.is_earlier_copy(output):
        raise GradeError(f"{output} holds something else, so it will not be replaced. Give -o another name.")
