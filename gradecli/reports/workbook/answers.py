"""The Answers sheet: each question's answers in groups, with one yellow cell that marks a whole group."""

from collections.abc import Sequence

from gradecli.core import wording
from gradecli.core.questions import OUTCOMES, Outcome, Point, Question
from gradecli.core.records import Result
from gradecli.core.rubrics import Criterion
from gradecli.reports.answer_groups import Group, groups_of
from gradecli.reports.overview import Overview
from gradecli.reports.spreadsheet.levels import shown
from gradecli.reports.spreadsheet.sheet import Column, Link, Runs, Sheet
from gradecli.store.workbook import layout

_COLUMNS = (
    Column(layout.GROUP, 13),
    Column("Students", 9, "header centre"),
    Column(layout.ANSWER, 58),
    Column("Suggested", 11, "header centre"),
    Column(layout.GROUP_MARK, 11, "header-typed centre"),
    Column(layout.WHY, 50),
    Column("Who", 30),
)
_MARK_COLUMN = 4
_MOST_NAMED, _MOST_MISSED, _POINT_LENGTH = 6, 3, 45
_COLOURS = {Outcome.MADE: "green", Outcome.PARTLY: "rust", Outcome.MISSED: "grey", Outcome.CONTRADICTED: "red"}
_INSTRUCTION = (
    "Answers that seem to say the same are grouped. A mark in a group's yellow cell goes to everyone in it, so read "
    "each wording, and give one that does not belong a mark in its own row. Orange rows are doubtful: mark them even "
    "where you agree, since those students get no total on a page or in the gradebook until then."
)


class AnswersSheet:
    """Written at once, so that the other sheets can link to it."""

    def __init__(self, sheet: Sheet, overview: Overview, results: Sequence[Result]) -> None:
        self._sheet, self._links = sheet, dict[str, Link]()
        sheet.set_widths([column.width for column in _COLUMNS])
        sheet.worksheet.set_landscape()
        sheet.add_line(_INSTRUCTION, "wrap middle pale")
        sheet.add_header(_COLUMNS, height=20)
        criteria = {criterion.name: criterion for criterion in overview.rubric.criteria}
        for question in overview.info.questions:
            criterion = criteria[question.name]
            self._heading(question, criterion, overview.rubric.is_quiz)
            first_row = sheet.row
            for group in groups_of(results, question.name):
                self._group(group, criterion)
            sheet.validate(criterion, _MARK_COLUMN, first_row)

    def add(self, result: Result) -> Link | None:
        """To the student's first doubtful answer, or else their first, which has been written already."""
        return self._links.get(result.id)

    def finish(self) -> None:
        self._sheet.keep_ids_as_text()

    def _heading(self, question: Question, criterion: Criterion, is_quiz: bool) -> None:
        asked = f"{question.name}. " * is_quiz + wording.shortened(question.text, 600)
        self._sheet.add_gap()
        runs: Runs = [(asked, "bold blue"), (f"  (marks: {wording.allowed_marks(criterion)})", "grey")]
        self._sheet.add_line(runs, "opening wrap middle")
        key = "\n".join(question.key_lines) or "None: the marks that you give here teach it."
        self._sheet.add_spans([(2, "Model answer", "small bold top"), (len(_COLUMNS) - 2, key, "small wrap top")])

    def _group(self, group: Group, criterion: Criterion) -> None:
        if len(group.wordings) > 1:
            answer, marks = group.results[0].answers[criterion.name], _suggested(group.results, criterion)
            style = "row bold flagged" if group.is_open else "row bold pale"
            self._sheet.add_row(
                [
                    (answer.place(criterion.name), f"text {style}"),
                    (len(group.results), f"{style} centre"),
                    (layout.SAME.format(len(group.wordings)), style),
                    (marks, f"{style} centre"),
                    (None, "row centre typed bold"),
                    (_points(answer.points), f"{style} small wrap"),
                    (None, style),
                ]
            )
        for each in group.wordings:
            self._wording(each.results, criterion, is_alone=len(group.wordings) == 1)

    def _wording(self, results: list[Result], criterion: Criterion, *, is_alone: bool) -> None:
        name, sheet = criterion.name, self._sheet
        answer = results[0].answers[name]
        doubts = {flag.message: None for result in results for flag in result.open_flags if flag.criterion == name}
        notes = [doubt.removeprefix(f"{name}: ") for doubt in doubts]
        if given := {criterion.scale.show(r.teacher_marks[name]) for r in results if name in r.teacher_marks}:
            notes.append(f"You gave {' and '.join(sorted(given))}.")
        why = _points(answer.points) if is_alone else []
        why += [("\n" * bool(why) + " ".join(notes), "small bold")] * bool(notes)
        who = "; ".join(wording.shortened(result.name or result.id, 30) for result in results[:_MOST_NAMED])
        more = f" and {len(results) - _MOST_NAMED:,} more" * (len(results) > _MOST_NAMED)
        tint = " flagged" * bool(doubts)
        for result in results:
            if result.id not in self._links or (doubts and result.open_flags[0].criterion == name):
                self._links[result.id] = Link(f"'{sheet.name}'!A{sheet.row + 1}:G{sheet.row + 1}", "Read")
        sheet.add_row(
            [
                (answer.place(name, exactly=not is_alone), f"text row{' bold' if is_alone else ' grey indent'}{tint}"),
                (len(results), f"row centre{tint}"),
                (layout.answer_shown(answer.text), f"text row wrap{'' if is_alone else ' indent'}{tint}"),
                (_suggested(results, criterion), f"row centre{' bold' if is_alone else ' grey'}{tint}"),
                (None, "row centre typed bold"),
                (why, f"row small wrap{tint}"),
                (who + more, f"text row small grey wrap{tint}"),
            ]
        )


def group_formula(result: Result, question: str, otherwise: str) -> str:
    """The mark typed for this student's wording, else for their group, else `otherwise`."""
    answer, sheet = result.answers[question], f"'{layout.ANSWERS}'"
    for place in (answer.place(question), answer.place(question, exactly=True)):
        quoted = place.replace('"', '""')
        typed = f'INDEX({sheet}!$E:$E,MATCH("{quoted}",{sheet}!$A:$A,0))'
        otherwise = f'IF(IFERROR({typed}<>"",FALSE),{typed},{otherwise})'
    return otherwise


def _suggested(results: list[Result], criterion: Criterion) -> float | str | None:
    marks = sorted({result.scores[criterion.name].mark for result in results if criterion.name in result.scores})
    if len(marks) > 1:
        return f"{criterion.scale.show(marks[0])} to {criterion.scale.show(marks[-1])}"
    return shown(marks[0], criterion.scale) if marks else None


def _points(points: Sequence[Point]) -> Runs:
    """The model answer stands just above, so it is not repeated where it is the only point."""
    if len(points) == 1:
        return [(f"{OUTCOMES[points[0].outcome]} the point.", f"small {_COLOURS[points[0].outcome]}")]
    runs: Runs = []
    named = [(f"({at}) {wording.shortened(p.text.rstrip('.'), _POINT_LENGTH)}", p) for at, p in enumerate(points, 1)]
    for outcome, title in OUTCOMES.items():
        texts = [text for text, point in named if point.outcome is outcome]
        if outcome is Outcome.MISSED and len(texts) > _MOST_MISSED:
            texts = ["the rest" if len(texts) < len(points) else "every point"]
        if texts:
            runs += [("\n" * bool(runs) + f"{title}: ", f"small bold {_COLOURS[outcome]}"), ("; ".join(texts), "small")]
    return runs
