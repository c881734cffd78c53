"""Whatever a teacher does to a class between runs, a mark or comment stays with its student, or the command says why.

Each seed is one term's worth of accidents. A pupil's secret number travels in a kept column, which no matcher sees.
"""

import random
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

import pytest

from gradecli.store.report import read_report

MINE = "Overall: My mark"
NAMES = ["Ada Okafor", "Ben Okafor", "Ada Moss", "Sam Lee", "Sam Lee", "Mia Novak", "Lee Sam", "Zoë Müller"]
CAUSES = ("not certain who", "sorted only some", "holds no ID", "None of the ids", "No student in the report")


@dataclass
class Pupil:
    secret: int
    name: str
    text: str
    mark: int | None = None
    comment: str = ""
    marked_text: str = ""


class Stopped(Exception):
    pass


class Term:
    def __init__(self, seed, classroom, teacher):
        self.random, self.room, self.teacher = random.Random(seed), classroom, teacher
        self.columns = [["id", "name"], ["id"], ["name"], []][seed % 4]
        self.numbers, self.pupils, self.report, self.texts = count(1), [], None, {}
        for _ in range(5):
            self.late_work()

    # What happens to the class.

    def late_work(self):
        pupil = Pupil(next(self.numbers), self.random.choice(NAMES), self.new_text())
        self.pupils.insert(self.random.randrange(len(self.pupils) + 1), pupil)

    def reorder(self):
        # Two that have the same name and text, and no id, could change places without anyone being able to tell.
        if "id" in self.columns or len({pupil.text for pupil in self.pupils}) == len(self.pupils):
            self.random.shuffle(self.pupils)

    def rename(self):
        pupil = self.random.choice(self.pupils)
        first, *_, last = pupil.name.split()
        if "," not in pupil.name:
            pupil.name = self.random.choice([f"{last}, {first}", f"{first} Jo {last}", pupil.name.upper()])

    def rewrite(self):
        self.random.choice(self.pupils).text = self.new_text()

    def copy(self):
        """From someone whose text has not changed since the last report, as only that shows whose it was."""
        source, copier = self.random.sample(self.pupils, 2)
        if "id" in self.columns or not self.report:
            copier.text = source.text
        elif self.texts.get(source.secret) == source.text:
            copier.text = source.text
            self.regrade()

    def new_text(self):
        return "" if self.random.random() < 0.1 else f"An essay on the matter of {self.random.getrandbits(40):x}."

    # What the teacher does.

    def type_marks(self):
        book = self.teacher(self.room.folder / self.report)
        pupils = {result.id: self.pupil_of(result) for result in read_report(book.path)}
        for sheet in ("Mark first", "Review", "Marks"):
            for student in book.ids(sheet):
                if pupils[student].mark is None and self.random.random() < 0.4:
                    pupil = pupils[student]
                    pupil.mark, pupil.comment = self.random.randint(1, 6), f"For number {pupil.secret}."
                    pupil.marked_text = self.texts[pupil.secret]
                    heading = self.random.choice([MINE, "Overall: Final"]) if sheet == "Marks" else MINE
                    book.type(sheet, student, heading, pupil.mark)
                    book.type(sheet, student, "Comment", pupil.comment)
        sheet = self.random.choice(["Mark first", "Review", "Marks"])
        # Whole rows, or now and then only the columns that say who a student is.
        self.sort(book, sheet, book.column(sheet, "ID") if self.random.random() < 0.1 else None)
        book.save()

    def sort(self, book, sheet, last_column):
        cells = list(book.book[sheet].iter_rows(min_row=book.header(sheet)[0].row + 1, max_col=last_column))
        rows = [[cell.value for cell in row] for row in cells]
        if last_column and len(set(self.texts.values())) < len(self.texts):
            return  # rows that show the same text cannot be told apart
        self.random.shuffle(rows)
        for row, values in zip(cells, rows, strict=True):
            for cell, value in zip(row, values, strict=True):
                cell.value = value

    def regrade(self):
        rows = ([*self.identity(pupil), pupil.secret, pupil.text] for pupil in self.pupils)
        self.room.table("class.csv", [*self.columns, "secret", "text"], *rows)
        marks, self.report = ["--marks", self.report] * bool(self.report), f"report-{next(self.numbers)}.xlsx"
        outcome = self.room.grade("class.csv", "--text", "text", "--keep", "secret", *marks, output=self.report)
        self.stop_if_refused(outcome)
        self.texts = {pupil.secret: pupil.text for pupil in self.pupils}
        assert len(outcome.results) == len(self.pupils)
        for result in outcome.results.values():
            pupil = self.pupil_of(result)
            if pupil.text != pupil.marked_text:
                pupil.marked_text = None
            live = ({"overall": pupil.mark} if pupil.mark else {}, pupil.comment)
            expected = (*live, {}, "") if pupil.marked_text is not None else ({}, "", *live)
            assert (result.teacher_marks, result.comment, result.stale_marks, result.stale_comment) == expected

    def export(self):
        seats = self.random.sample(self.pupils, len(self.pupils))
        rows = ([pupil.name, 100 + pupil.secret, "A", ""] for pupil in seats)
        self.room.table("gradebook.csv", "Student|ID|Section|Essay (1)", *rows)
        outcome = self.room.run("export", self.report, "--into", "gradebook.csv", "--accept-suggested", "-o", "up.csv")
        self.stop_if_refused(outcome)
        for pupil, row in zip(seats, self.room.rows("up.csv")[1:], strict=True):
            is_stale = pupil.mark and pupil.marked_text is None
            due = "" if is_stale or not (pupil.mark or pupil.text) else str(pupil.mark or 3)
            assert row[-1] == due or ("id" not in self.columns and not row[-1] and "Held back" in outcome.said)

    def identity(self, pupil):
        return [{"id": 100 + pupil.secret, "name": pupil.name}[column] for column in self.columns]

    def pupil_of(self, result):
        return next(pupil for pupil in self.pupils if str(pupil.secret) == result.columns["secret"])

    def stop_if_refused(self, outcome):
        if outcome.status:
            assert any(cause in outcome.said for cause in CAUSES), outcome.said
            # With ids nothing is in doubt, unless the teacher has parted them from their rows.
            assert "id" not in self.columns or "sorted only some" in outcome.said
            raise Stopped


@pytest.mark.parametrize("seed", range(24))
def test_marks_stay_with_their_students(seed, classroom, teacher):
    term = Term(seed, classroom, teacher)
    changes = [term.late_work, term.reorder, term.rename, term.rewrite, term.copy]
    with suppress(Stopped):
        term.random.choice(changes)()
        term.regrade()
        for _ in range(2):
            term.type_marks()
            for change in term.random.choices(changes, k=3):
                change()
            term.regrade()
        term.export()
