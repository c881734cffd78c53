import json
from dataclasses import replace

import pytest

from gradecli.core.errors import GradeError
from gradecli.core.given_marks import GivenMarks
from gradecli.core.records import Flag, FlagCode
from gradecli.core.rubrics import BUILT_IN
from gradecli.core.scale import Scale
from gradecli.store.report import is_report, newer_reports, read_info, read_report

TRAITS = BUILT_IN["traits"]
MINE = "Overall: My mark"


def marks_in(path):
    return {result.id: result.teacher_marks for result in read_report(path) if result.teacher_marks}


@pytest.fixture
def report(make_run, written, teacher):
    return teacher(written(make_run()))


@pytest.fixture
def regraded(make_run, written, teacher):
    run = make_run().change("003", teacher_marks={"overall": 4, "content": 2}, comment="Good  start.\nGo on.")
    return teacher(written(run.change("004", stale_marks={"overall": 6})))


@pytest.mark.parametrize("name", ["report.xlsx", "report.jsonl"])
def test_a_report_gives_back_whole_results(make_run, written, name):
    run = make_run(prompt="Should school start later?", warnings=("Careful.",))
    run.change("005", text=" odd\x00_x000D_\r\n\ud83d é", annotations=(), teacher_marks={"overall": 2}, comment="=1")
    saved = read_report(written(run, name))
    assert list(saved) == list(saved) == run.results
    assert len(saved) == 24
    assert replace(saved.info, created=run.info.created) == run.info


def test_saving_without_a_change_changes_nothing(regraded):
    before = list(read_report(regraded.path))
    assert list(read_report(regraded.save())) == before


def test_marks_count_from_each_of_the_three_sheets(report):
    first = report.ids("Mark first")[0]
    report.type("Mark first", first, MINE, 5)
    report.type("Review", "002", MINE, 1)
    report.type("Marks", "004", "Word choice: My mark", "3,5")
    assert marks_in(report.save()) == {first: {"overall": 5}, "002": {"overall": 1}, "004": {"word_choice": 3.5}}
    assert {result.id: result for result in read_report(report.path)}[first].scores["overall"].teacher == 5


def test_marks_follow_their_students_through_sorting_and_a_new_column(report):
    report.type("Marks", "007", MINE, 6)
    sheet = report.book["Marks"]
    rows = list(sheet.iter_rows(min_row=2, values_only=True))
    for cells, values in zip(sheet.iter_rows(min_row=2), reversed(rows), strict=True):
        for cell, value in zip(cells, values, strict=True):
            cell.value = value
    sheet.insert_cols(1)
    sheet.insert_rows(1)
    sheet.title = "Period 3"
    assert marks_in(report.save()) == {"007": {"overall": 6}}


def test_sorting_the_ids_alone_is_refused(report):
    low, high = report.cell("Marks", "001", "ID"), report.cell("Marks", "024", "ID")
    low.value, high.value = high.value, low.value
    with pytest.raises(GradeError, match="sorted only some"):
        read_report(report.save())


def test_sorting_the_ids_of_two_copies_on_review_is_refused(make_run, written, teacher):
    run = make_run()
    for student, other in (("003", "004"), ("004", "003")):
        flags = (Flag(FlagCode.NEAR_DUPLICATE, f"Shares its wording with {other}."),)
        run.change(student, flags=flags, name="", text_hash="same", scores=run.results[2].scores)
    report = teacher(written(run))
    first, second = (report.cell("Review", student, "ID") for student in ("003", "004"))
    first.value, second.value = second.value, first.value
    with pytest.raises(GradeError, match="sorted only some"):
        read_report(report.save())


def test_two_different_marks_name_both_cells(report):
    places = [report.type("Marks", "003", MINE, 2), report.type("Review", "003", MINE, 3)]
    with pytest.raises(GradeError) as refused:
        read_report(report.save())
    assert all(place in str(refused.value) for place in places)
    report.type("Review", "003", MINE, "2")
    assert marks_in(report.save()) == {"003": {"overall": 2}}


@pytest.mark.parametrize("typed", [7, 0, "good", "4/10", "nan", True])
def test_what_is_not_a_mark_names_its_cell(report, typed):
    place = report.type("Marks", "009", MINE, typed)
    with pytest.raises(GradeError, match=f"{place}.*1 to 6"):
        read_report(report.save())


def test_a_mark_typed_over_the_final_formula_counts(report):
    report.type("Marks", "001", "Overall: Final", 5)
    assert marks_in(report.save()) == {"001": {"overall": 5}}


def test_a_mark_typed_over_the_suggestion_is_not_ignored(report):
    place = report.type("Marks", "001", "Overall: Suggested", 5)
    with pytest.raises(GradeError, match=place):
        read_report(report.save())


def test_a_mark_beside_an_unknown_id_is_not_lost_in_silence(report):
    place = report.type("Marks", "009", MINE, 3)
    report.type("Marks", "009", "ID", "somebody")
    with pytest.raises(GradeError, match=place):
        read_report(report.save())


def test_an_id_stripped_of_its_zeros_is_still_known(report):
    report.type("Marks", "007", MINE, 3)
    report.type("Marks", "007", "ID", 7)
    assert marks_in(report.save()) == {"007": {"overall": 3}}


def test_a_renamed_heading_is_refused(report):
    report.book["Marks"].cell(1, report.column("Marks", "Content: My mark")).value = "Mine"
    with pytest.raises(GradeError, match="Content: My mark"):
        read_report(report.save())


def test_an_earlier_mark_can_be_changed_on_review_or_cleared_on_marks(regraded):
    regraded.type("Review", "003", MINE, 5)
    regraded.type("Marks", "003", "Content: My mark", None)
    assert marks_in(regraded.save()) == {"003": {"overall": 5}}


def test_deleting_a_row_keeps_its_earlier_mark(regraded):
    regraded.book["Marks"].delete_rows(regraded.cell("Marks", "003", "ID").row)
    assert marks_in(regraded.save()) == {"003": {"overall": 4, "content": 2}}


def test_a_stale_mark_stays_stale_until_it_is_typed_again(regraded, given_in):
    assert given_in(regraded.save(), TRAITS)["004"].stale_marks == {"overall": 6}
    regraded.type("Marks", "004", MINE, 6)
    given = given_in(regraded.save(), TRAITS)["004"]
    assert (given.marks, given.stale_marks) == ({"overall": 6}, {})


def test_comments_from_two_sheets_are_both_kept(regraded, given_in):
    regraded.type("Review", "003", "Comment", "See me.")
    given = given_in(regraded.save(), TRAITS)["003"]
    assert given == GivenMarks({"overall": 4, "content": 2}, "Good  start.\nGo on.\nSee me.")


def test_labels_are_read_in_any_case(make_run, written, teacher):
    report = teacher(written(make_run(rubric=BUILT_IN["politeness"], confidence_threshold=0.9)))
    report.type("Review", "003", "Politeness: My mark", " Polite ")
    assert marks_in(report.save()) == {"003": {"politeness": "polite"}}


def test_marks_are_not_carried_to_another_scale_or_rubric(regraded, given_in):
    with pytest.raises(GradeError, match=r"1 to 6.*0 to 20"):
        given_in(regraded.path, TRAITS.on_scale(Scale(0, 20)))
    with pytest.raises(GradeError, match="Content"):
        given_in(regraded.path, BUILT_IN["overall"])


def test_libreoffice_keeps_the_edits_and_computes_the_same_totals(
    make_run, own_rubric, written, teacher, libreoffice_calc
):
    run = make_run(rubric=own_rubric).change("006", comment="Two\nlines  _x0041_")
    report, accuracy = teacher(written(run)), "Accuracy about the novel: My mark"
    first = report.ids("Mark first")[0]
    report.type("Mark first", first, "Ideas: My mark", 0)
    report.type("Review", "003", "Ideas: My mark", 10)
    for number, student in enumerate(report.ids("Marks")[2:]):
        report.type("Marks", student, accuracy, number % 6)
    expected = list(read_report(report.save()))
    saved = libreoffice_calc(report.path)
    assert list(read_report(saved)) == expected
    shown = teacher(saved, data_only=True)
    totals = [own_rubric.total(result.final_marks()) for result in expected]
    assert shown.cell("Marks", first, "Ideas: Final").value == 0
    assert shown.values("Marks", "Total") == totals
    assert shown.values("Marks", "Band") == [None if t is None else own_rubric.band(t).label for t in totals]


def test_a_changed_hidden_sheet_is_refused(report):
    cell = report.book["grade-data"]["A5"]
    cell.value = cell.value[:40] + cell.value[44:]
    with pytest.raises(GradeError, match="damaged"):
        read_report(report.save())


def test_a_later_format_asks_for_an_upgrade(report):
    report.book["grade-data"]["B1"] = 3
    with pytest.raises(GradeError, match="newer version"):
        read_report(report.save())


@pytest.mark.parametrize("name", ["report.xlsx", "report.jsonl"])
def test_a_cut_off_report_is_refused(make_run, written, name):
    path = written(make_run(), name)
    path.write_bytes(path.read_bytes()[:-200])
    with pytest.raises(GradeError, match="damaged"):
        read_report(path)


def test_only_our_reports_are_recognised(make_run, written, tmp_path):
    assert all(is_report(written(make_run(), f"any name.{kind}")) for kind in ("xlsx", "csv", "jsonl"))
    for name, content in {"a.csv": "id,text\n1,Hi", "a.xlsx": "", "a.jsonl": json.dumps({"id": "1"})}.items():
        (tmp_path / name).write_text(content)
        assert not is_report(tmp_path / name)
        assert read_info(tmp_path / name) is None
    assert not is_report(tmp_path / "absent.xlsx")
    with pytest.raises(GradeError, match=r"\.xlsx"):
        read_report(tmp_path / "any name.csv")


def test_newer_reports_are_those_of_the_same_input(make_run, written, tmp_path):
    later = "2026-03-02T19:00:00+00:00"
    first, second = written(make_run(3)), written(make_run(3, created=later), "second.xlsx")
    written(make_run(3, created=later, inputs=("other.csv",)), "other.xlsx")
    (tmp_path / "broken.xlsx").write_bytes(b"PK")
    assert newer_reports(first) == [second]
    assert newer_reports(second) == []


@pytest.mark.parametrize(
    ("sound", "damaged", "field"),
    [
        ('"words": 18', '"words": 18, "teacher_marks": [4]', "teacher_marks"),
        ('"low": 1', '"low": "one"', "low"),
        ('"scale_kind": "standard"', '"scale_kind": "other"', "scale_kind"),
        ('"criteria": [', '"criteria": [], "were": [', "criteria"),
        ('"format": 2', '"format": "2"', "format"),
    ],
)
def test_a_field_of_the_wrong_kind_is_named(make_run, written, sound, damaged, field):
    path = written(make_run(1), "report.jsonl")
    path.write_text(path.read_text().replace(sound, damaged))
    with pytest.raises(GradeError, match=f"Line 1 .* damaged.*{field}"):
        read_report(path)
