from dataclasses import dataclass, replace

import pytest

from gradecli.core.records import Flag, FlagCode, Result, Score, Status
from gradecli.core.rubrics import BUILT_IN
from gradecli.core.run_info import RunInfo
from gradecli.core.scale import Scale
from gradecli.reports.write import write_report

OUT_OF_20 = BUILT_IN["traits"].on_scale(Scale(0, 20))


@dataclass
class Marked:
    info: RunInfo
    results: tuple

    def __iter__(self):
        return iter(self.results)

    def __len__(self):
        return len(self.results)


@pytest.fixture
def student():
    def build(id, name="", mark=16, *, flagged=False, status=Status.SCORED, stale=None, **teacher):
        score = Score(mark, mark, mark - 2, mark + 2, 0.6)
        return Result(
            id=id,
            name=name,
            text=f"The essay of {id}.",
            text_hash=id.encode().hex()[:12],
            status=status,
            scores=dict.fromkeys(("overall", "content"), score) if status is Status.SCORED else {},
            flags=(Flag(FlagCode.OFF_TOPIC, "It may be on another topic."),) * flagged,
            teacher_marks=teacher,
            stale_marks=stale or {},
        )

    return build


@pytest.fixture
def report(tmp_path):
    def write(*results, name="essays.graded.jsonl", **changes):
        info = RunInfo("0", "2025-03-03T10:00:00+00:00", ("essays.csv",), "essay", "abc", "cpu", OUT_OF_20, "teacher")
        write_report(Marked(replace(info, **changes), results), tmp_path / name)
        return tmp_path / name

    return write


@pytest.fixture
def export(tmp_path, run_grade):
    """Exports into a gradebook with these contents. The outcome has what was `written`, and all that was `said`."""

    def run(report, gradebook, *options, column="Essay 1", suffix=".csv"):
        into, output = tmp_path / f"gradebook{suffix}", tmp_path / f"upload{suffix}"
        contents = gradebook if isinstance(gradebook, bytes) else gradebook.encode()
        into.write_bytes(contents)
        outcome = run_grade("export", report, "--into", into, "--column", column, "-o", output, *options)
        assert into.read_bytes() == contents
        outcome.written = output.read_bytes() if output.exists() else None
        outcome.said = " ".join((outcome.stdout + outcome.stderr).replace("│", " ").split())
        return outcome

    return run
