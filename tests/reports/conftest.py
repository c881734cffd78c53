"""Made-up runs, so that reports are tested without a model, and a teacher's hand on a workbook."""

from dataclasses import dataclass, replace

import pytest

from gradecli.marking.rubrics import BUILT_IN, Band, Criterion, Rubric
from gradecli.records import Annotation, Flag, FlagCode, LeftOut, Passage, Result, Score, Status
from gradecli.reports.write import write_report
from gradecli.run_info import RunInfo
from gradecli.scale import Scale
from gradecli.text.fingerprint import text_hash

TEXT = "Schools should start later. Students recieve too little sleep.\n\nFor that reason, essay {} asks for a change."


@dataclass
class MadeUpRun:
    info: RunInfo
    results: list

    def __iter__(self):
        return iter(self.results)

    def __len__(self):
        return len(self.results)

    def change(self, student, /, **changes):
        """Change one student's Result, keeping `Score.teacher` in step as the pipeline does."""
        index = [result.id for result in self.results].index(student)
        result = replace(self.results[index], **changes)
        scores = {name: replace(score, teacher=result.teacher_marks.get(name)) for name, score in result.scores.items()}
        self.results[index] = replace(result, scores=scores)
        return self


def made_up_score(criterion, share):
    scale, raw = criterion.scale, round(criterion.scale.at(share), 3)
    if criterion.labels:
        return Score(
            criterion.label_of(raw), raw, scale.clip(raw - 0.5), scale.clip(raw + 0.5), 0.5 + abs(share - 0.4) * 0.8
        )
    return Score(scale.nearest(raw), raw, scale.nearest(raw - 1), scale.nearest(raw + 1), 0.6, error=0.5)


def made_up_result(number, students, rubric):
    """Quality rises with the number. Student 002 is blank, and 003 and 004 need a look."""
    text = TEXT.format(number)
    work = {"id": f"{number:03}", "name": f"Student {number}", "source": f"essays.csv, row {number + 1}"}
    if number == 2:
        return Result(**work, status=Status.BLANK, reason="Nothing was written.", review=True, urgency=5)
    return Result(
        **work,
        status=Status.SCORED,
        text=text,
        words=len(text.split()),
        text_hash=text_hash(text),
        scores={each.name: made_up_score(each, number / students) for each in rubric.criteria if each.trait},
        flags=(Flag(FlagCode.OFF_TOPIC, "It may be about something else."),) if number in (3, 4) else (),
        review=number in (3, 4),
        urgency=number if number in (3, 4) else 0,
        left_out=(LeftOut("name block", "Period 3, English", 0),) if number == 5 else (),
        evidence=(Passage(0, 27, 0.2),),
        annotations=(Annotation("strong", 0, 27), Annotation("spelling", 37, 44, "receive")),
    )


@pytest.fixture(scope="session")
def make_run():
    def make(students=24, rubric=BUILT_IN["traits"], **info):
        about = {"version": "0.1.0", "created": "2026-03-02T18:30:00+00:00", "inputs": ("essays.csv",)}
        about |= {"model": "essay", "model_checksum": "0123abcd", "device": "cpu", "rubric": rubric}
        results = [made_up_result(number, students, rubric) for number in range(1, students + 1)]
        return MadeUpRun(RunInfo(**about | info), results)

    return make


@pytest.fixture(scope="session")
def own_rubric():
    criteria = (
        Criterion("Ideas", "content", Scale(0, 10), 2),
        Criterion("Mechanics", "conventions", Scale(1, 4, 0.5), 1),
        Criterion("Accuracy about the novel", None, Scale(0, 5), 1),
    )
    return Rubric("novel", criteria, Scale(0, 100), (Band("A", 80), Band("B", 50, "Secure."), Band("F", 0)))


@pytest.fixture
def written(tmp_path):
    def write(run, name="essays.graded.xlsx"):
        write_report(run, tmp_path / name)
        return tmp_path / name

    return write
