import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradecli.core.records import Annotation, AnnotationKind, Status
from gradecli.core.rubrics import BUILT_IN
from gradecli.feedback.annotations import KINDS
from gradecli.reports.spreadsheet.blocks import blocks
from gradecli.reports.workbook.highlights import font, highlighted
from gradecli.reports.write import write_report
from gradecli.store.report import read_report


@pytest.fixture(scope="module")
def run(make_run):
    run = make_run(60, warnings=("These are very short.",), meaning=("A 4 is adequate.",))
    run.change(
        "006", teacher_marks={"overall": 5}, comment="Well argued.", late=True, notes=("Passed over draft.docx",)
    )
    return run.change("007", stale_marks={"overall": 6})


@pytest.fixture(scope="module")
def shown(run, teacher, tmp_path_factory):
    """The workbook as a viewer that computes nothing shows it."""
    path = tmp_path_factory.mktemp("workbook") / "essays.graded.xlsx"
    write_report(run, path)
    return teacher(path, data_only=True, rich_text=True)


def test_it_opens_on_a_summary_with_charts_and_its_limits(shown):
    assert shown.book.active.title == "Summary"
    assert shown.book["grade-data"].sheet_state == "hidden"
    assert sum("charts/chart" in name for name in zipfile.ZipFile(shown.path).namelist()) == 2
    for said in ("59 of 60", "Student 2", "These are very short.", "A 4 is adequate.", "a child is in trouble"):
        assert said in shown.text("Summary")


def test_marks_show_without_computing(shown, run):
    assert shown.values("Marks", "ID") == [result.id for result in run]
    assert shown.values("Marks", "Overall: Final") == [result.final_marks().get("overall") for result in run]
    assert [shown.cell("Marks", "006", f"Overall: {part}").value for part in ("Suggested", "My mark")] == [2, 5]


def test_a_stale_mark_is_said_and_never_final(shown):
    assert [shown.cell("Marks", "007", f"Overall: {part}").value for part in ("My mark", "Final")] == [None, 2]
    assert "you gave Overall 6" in shown.cell("Marks", "007", "Why").value


def test_a_row_says_in_words_what_its_colour_means_and_where_it_came_from(shown):
    assert shown.values("Marks", "Check")[:3] == [None, "Blank", "Review: Topic"]
    details = [shown.cell("Marks", "006", heading).value for heading in ("Late", "File used", "Notes", "Comment")]
    assert details == ["Late", "essays.csv, row 7", "Passed over draft.docx", "Well argued."]
    assert "Period 3, English" in shown.text("Essays")


def test_every_my_mark_column_is_validated(shown):
    rules = shown.book["Marks"].data_validations.dataValidation
    assert [(rule.formula1, rule.formula2) for rule in rules] == [("1", "6")] * 6


def test_mark_first_spans_the_class_and_gives_nothing_away(shown):
    chosen = [int(student) for student in shown.ids("Mark first")]
    assert len(chosen) == 12
    assert min(chosen) <= 5
    assert max(chosen) >= 58
    assert chosen not in (sorted(chosen), sorted(chosen, reverse=True))
    assert not {6, *map(int, shown.ids("Review"))} & set(chosen)
    assert [cell.value for cell in shown.header("Mark first")] == ["No.", "ID", "Essay", "Overall:\nMy mark", "Comment"]


def test_review_is_in_order_of_urgency_then_spot_checks_with_links(shown):
    assert shown.ids("Review")[:4] == ["002", "004", "003", "007"]  # the last is held back for its stale mark
    assert [why.startswith("Spot check") for why in shown.values("Review", "Why")] == [False] * 4 + [True] * 3
    for student in shown.ids("Review"):
        place = shown.cell("Review", student, "Text").hyperlink.location
        assert shown.book["Essays"][place.split("!")[1].split(":")[0]].value == student


def test_annotations_are_highlighted_and_explained(shown):
    cells = [cell.value for row in shown.book["Essays"].iter_rows() for cell in row if isinstance(cell.value, list)]
    underlined = {run.text for cell in cells for run in cell if getattr(run, "font", None) and run.font.u}
    assert "recieve" in underlined
    assert KINDS["spelling"] in shown.text("Essays")


def test_every_kind_of_annotation_has_a_look_of_its_own():
    assert all(KINDS[kind] and font(kind) for kind in AnnotationKind)


def test_awkward_text_stays_text(make_run, written, teacher):
    long = "=SUM(1) <r><t>&amp;</t></r>\x00\ufffe " + "word " * 15_000 + "end"
    run = make_run(4).change("001", id="=1+1", name="{=A1}", text=long, columns={"=B2": "https://example.org"})
    report = teacher(written(run))
    formulas = [cell for sheet in report.book for row in sheet.iter_rows() for cell in row if cell.data_type == "f"]
    assert {str(cell.value)[:4] for cell in formulas} == {"=IF("}
    assert report.cell("Marks", "=1+1", "Name").value == "{=A1}"
    assert report.text("Essays").split().count("word") == 15_000
    assert next(iter(read_report(report.save()))).text == long


def test_labels_are_chosen_from_a_list(make_run, written, teacher):
    report = teacher(written(make_run(rubric=BUILT_IN["politeness"], confidence_threshold=0.9)), data_only=True)
    assert "Mark first" not in report.book
    assert report.book["Marks"].data_validations.dataValidation[0].formula1 == '"impolite,polite"'
    assert report.cell("Marks", "001", "Politeness: Final").value == "impolite"
    assert "The machine took 3 of 23" in report.text("Summary")


def test_a_total_waits_for_the_teachers_own_criterion(make_run, own_rubric, written, teacher):
    run = make_run(rubric=own_rubric).change("024", teacher_marks={"Accuracy about the novel": 0})
    report = teacher(written(run), data_only=True)
    assert report.values("Marks", "Total")[-2:] == [None, 75]
    assert report.values("Marks", "Band")[-2:] == [None, "B"]


def test_a_class_with_nothing_scored_still_gets_a_workbook(make_run, written, teacher):
    run = make_run(2).change("001", status=Status.UNREADABLE, scores={}, text="", reason="It is a scan.", review=True)
    report = teacher(written(run))
    assert report.ids("Review") == ["002", "001"]
    assert len(read_report(report.save())) == 2


@given(st.text("ab. \n", max_size=400), st.integers(10, 80))
def test_blocks_are_short_and_lose_nothing(text, longest):
    spans = blocks(text, longest)
    assert all(0 < end - start <= longest for start, end in spans)
    assert "".join("".join(text[start:end] for start, end in spans).split()) == "".join(text.split())


@given(st.text("ab ", min_size=30), st.lists(st.tuples(st.sampled_from(list(KINDS)), *[st.integers(0, 40)] * 2)))
def test_highlights_keep_the_text_however_they_overlap(text, spans):
    runs = highlighted(text, 3, 30, [Annotation(*span) for span in spans])
    assert "".join(run for run, _ in runs) == text[3:30]


def test_a_criterion_learned_from_the_teacher_shows_its_suggestions(make_run, own_rubric, written, teacher):
    run = make_run(3, own_rubric)
    scores = run.results[2].scores
    run.change("003", scores=scores | {"Accuracy about the novel": scores["Mechanics"]})
    report = teacher(written(run), data_only=True)
    assert report.values("Marks", "Accuracy about the novel: Suggested") == [None, None, 4]


def test_an_average_is_rounded_only_once(make_run, written, teacher):
    run = make_run(22)  # 21 are scored, and their mean of 4.048 would show as 4.1 by way of 4.05
    for result in [result for result in run if result.scores]:
        run = run.change(result.id, teacher_marks={"overall": 5 if result.id == "001" else 4})
    rows = teacher(written(run)).book["Summary"].values
    assert [row[1] for row in rows if row[0] == "Overall" and isinstance(row[1], float)] == [pytest.approx(85 / 21)]
