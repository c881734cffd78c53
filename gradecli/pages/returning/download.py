"""Finds, in a download, the very file that each student of a report was graded on."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from gradecli.core.errors import GradeError
from gradecli.core.records import Status
from gradecli.core.run_info import Graded
from gradecli.core.settings import Settings
from gradecli.files.file import File
from gradecli.intake import read_submissions
from gradecli.intake.lms.hand_ins import claim_listed_uploads
from gradecli.intake.lms.layouts import Placed, place_files
from gradecli.intake.walking import Walker
from gradecli.students.identity import identities_of
from gradecli.students.matching import Matcher
from gradecli.tables.table import is_table

_CHANGED = "the work in the download is not the work that was graded; grade the download again"


@dataclass(frozen=True)
class Download:
    files: dict[str, Placed | File]  # by the student's id in the report
    problems: dict[str, str]  # the same, for those who have none
    ungraded: list[str]  # students of the download


@contextmanager
def open_download(path: Path, report: Graded) -> Iterator[Download]:
    """A student must be the same by the matcher, and have the same text: a wrong download then returns nothing."""
    if is_table(path.name):
        raise GradeError(f"{path.name} is a table. Give --for-upload the zip or folder of the students' files.")
    options = dict(zip(report.info.options[::2], report.info.options[1::2], strict=False))
    works = list(read_submissions([path], Settings(assignment=options.get("--assignment"))))
    sources, handed_in = {work.id: work.source for work in works}, identities_of(works)
    graded = [who for who, result in zip(identities_of(report), report, strict=True) if result.status != Status.MISSING]
    with closing(Walker()) as walker:
        placed = claim_listed_uploads(place_files(walker.files(path))[0])
        by_label = {file_of(item).label: item for item in placed}
        files, problems, known = {}, {}, set()
        for student, match in zip(graded, Matcher(handed_in).match_all(graded), strict=True):
            known |= {match.student, *match.candidates}
            if match.student is None or sources[match.student.shown] not in by_label:
                doubt = "it is not certain which work in the download is theirs"
                problems[student.shown] = doubt if match.problem else "the download has no work of theirs"
            elif match.student.text_hash != student.text_hash:
                problems[student.shown] = _CHANGED
            else:
                files[student.shown] = by_label[sources[match.student.shown]]
        if not files:
            raise GradeError(
                f"None of the work in {path.name} is the work in the report. Give --for-upload the download that you "
                "graded, or grade this one with --marks and the report."
            )
        yield Download(files, problems, [student.who for student in handed_in if student not in known])


def file_of(item: Placed | File) -> File:
    return item.file if isinstance(item, Placed) else item
