import codecs
import csv
import io
from dataclasses import replace

import openpyxl
import pytest

from gradecli.core.records import Status
from gradecli.core.rubrics import BUILT_IN, Criterion
from gradecli.core.scale import Scale

CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Essay 10 (7780),Essay 1 (7781),Final Score\n"
    ",,,,,,Manual Posting,\n"
    "    Points Possible,,,,,10.00,20.00,(read only)\n"
    '"Okafor, Ada",4412,S0091,aokafor,Period 2,9.50,{},95.00\n'
    '"Müller, Zoë",4413,S0092,zmuller,Period 2,EX,{},0.00\n'
)
MOODLE = (
    "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
    '"Last modified (submission)","Online text","Last modified (grade)","Feedback comments"\r\n'
    '"Participant 4412","Ada Okafor",ada@example.org,Submitted,{},20.00,Yes,"Mon, 3 Mar","One\r\n""two""",-,Good\r\n'
    '"Participant 4413","Zoë Müller",zoe@example.org,Submitted,{},20.00,Yes,"Monday, 3 March",,-,\r\n'
)
BLACKBOARD = (
    '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Essay 1 [Total Pts: 20 Score] |664001"\n'
    '"Okafor"\t"Ada"\t"aokafor"\t"4412"\t"{}"\n'
    '"Müller"\t"Zoë"\t"zmuller"\t"4413"\t"{}"'
)
BRIGHTSPACE = (
    "OrgDefinedId,Username,Essay 1 Points Grade <Numeric MaxPoints:20 Weight:10>,Essay 1 Grade Symbol,"
    "End-of-Line Indicator\r\n#004412,#aokafor,{},,#\r\n#004413,#zmuller,{},,#\r\n"
)
MOODLE_GRADES = (
    '"First name","Last name","ID number","Assignment: Essay 1 (Real)","Last downloaded from this course"\n'
    "Ada,Okafor,4412,{},1741000000\nZoë,Müller,4413,{},1741000000\n"
)
BLANK = CANVAS.format("", "")


@pytest.fixture
def pair(report, student):
    return report(student("4412", "Ada Okafor", 16), student("4413", "Zoë Müller", 9, overall=11))


@pytest.mark.parametrize("template", [CANVAS, MOODLE, BLACKBOARD, BRIGHTSPACE, MOODLE_GRADES])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (b"", "cp1252"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_only_the_marks_change(pair, export, template, mark, encoding):
    outcome = export(pair, mark + template.format("", "").encode(encoding))
    assert outcome.written == mark + template.format(16, 11).encode(encoding)


def test_blackboards_xls_is_text_and_its_placeholder_is_not_a_mark(pair, export):
    outcome = export(pair, BLACKBOARD.format("Needs Grading", "").encode("utf-16"), suffix=".xls")
    assert outcome.written == BLACKBOARD.format(16, 11).encode("utf-16")


def test_a_translated_blackboard_export_is_still_known(pair, export):
    german = BLACKBOARD.replace("Username", "Benutzername").replace("Student ID", "Matrikel")
    german = german.replace("Total Pts: 20 Score", "Gesamtpunktzahl: 20 Punkte")
    assert export(pair, german.format("", "")).written == german.format(16, 11).encode()


def test_a_translated_moodle_worksheet_is_known_by_its_ids(pair, export):
    german = (
        "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Bewertung kann geändert werden\n"
        'Teilnehmer/in4412,Ada Okafor,Abgegeben,{},"10,00",Ja\nTeilnehmer/in4413,Zoë Müller,Abgegeben,{},"10,00",Ja\n'
    )
    outcome = export(pair, german.format("", ""), "--rescale", column="Bewertung")
    assert outcome.written == german.format(8, '"5,5"').encode()
    assert "by name" not in outcome.said


@pytest.mark.parametrize(
    ("gradebook", "narrowed"),
    [
        (
            "Student,ID,Section,Notes,Quiz (1),Essay 1 (2),Final Score\r\n    Points Possible,,,,5.00,20.00,\r\n"
            '"Okafor, Ada",4412,A,kind,4.00,,80\r\n',
            'Student,ID,Section,Essay 1 (2)\r\n    Points Possible,,,20.00\r\n"Okafor, Ada",4412,A,16\r\n',
        ),
        (
            "OrgDefinedId,Quiz Points Grade,Essay 1 Points Grade,End-of-Line Indicator\n#4412,4,,#",
            "OrgDefinedId,Essay 1 Points Grade,End-of-Line Indicator\n#4412,16,#",
        ),
    ],
)
def test_an_upload_need_not_repeat_other_assignments(pair, export, gradebook, narrowed):
    assert "--only-column" in export(pair, gradebook).said
    for _ in range(2):  # each replaces the copy before it
        outcome = export(pair, gradebook, "--only-column")
        assert (outcome.status, outcome.written, "Warning" in outcome.said) == (0, narrowed.encode(), False)


@pytest.mark.parametrize(
    "template",
    [
        'Student,ID,Section,Essay 1 (7)\n    Points Possible,,,"2,000.00"\n"Okafor, Ada",4412,A,{}\n',
        "Student;ID;Section;Essay 1 (7)\n    Points Possible;;;2.000,00\nOkafor, Ada;4412;A;{}\n",
        "Student;ID;Section;Essay 1 (7)\n    Points Possible;;;2\u202f000,00\nOkafor, Ada;4412;A;{}\n",
        'Last Name,First Name,Username,Student ID,"Essay 1 [Total Pts: 2,000 Score] |6"\nOkafor,Ada,ao,4412,{}\n',
    ],
)
def test_a_maximum_in_the_thousands(pair, export, template):
    assert export(pair, template.format(""), "--rescale").written == template.format(1600).encode()


@pytest.mark.parametrize(
    "template",
    [
        "Prénom;Nom;Numéro;Courriel;Devoir : Essay 1 (Brut);Téléchargé le\nAda;Okafor;4412;a@b.fr;{};1741000000\n",
        "Student;ID;Section;Essay 1 (7)\n    Points Possible;;;20.00\nOkafor, Ada;4412;9,1;{}\n",
        "Code,Achternaam,Voornaam,Essay 1 Punten <Numeriek MaxPunten:20>,Regeleinde\n#4412,Okafor,Ada,{},#\n",
    ],
)
def test_a_half_mark_in_other_languages(report, student, export, template):
    path = report(student("4412", "Ada Okafor", overall=12.5))
    assert export(path, template.format("")).written == template.format(12.5).encode()


def test_moodles_lock_is_found_past_the_workflow_state_in_any_language(pair, export):
    swedish = (
        "ID,Namn,Läge,Betyg,Högsta betyg,Arbetsflöde,Kan ändras,Ändrad (inlämning),Ändrad (betyg)\n"
        'Deltagare 4412,Ada Okafor,Inlämnad,{},"20,00",Klar,Nej,-,-\n'
        'Deltagare 4413,Zoë Müller,Inlämnad,{},"20,00",Pågår,Ja,-,-\n'
    )
    outcome = export(pair, swedish.format("", ""))
    assert (outcome.written, "locked" in outcome.said) == (swedish.format("", 11).encode(), True)


def test_a_moodle_groups_mark_goes_to_its_members_whatever_their_ids(report, student, export):
    rows = [(1, "Owls", 9), (2, "Foxes", 16), (3, "Owls", 9)]
    header = "Identifier,Status,Group,Grade,Maximum Grade,Grade can be changed\n"
    blank, filled = (
        header
        + "".join(
            f"Participant {id},Submitted,{group},{mark if marked else ''},20.00,Yes\n" for id, group, mark in rows
        )
        for marked in (False, True)
    )
    assert export(report(student("1", "Foxes", 16), student("2", "Owls", 9)), blank).written == filled.encode()


def test_a_canvas_groups_mark_goes_to_the_one_member_it_names_with_a_warning(report, student, export):
    outcome = export(report(replace(student("4412", "owls"), source="owls_4412_901_essay.txt")), BLANK)
    assert (outcome.written, "other members" in outcome.said) == (CANVAS.format(16, "").encode(), True)


def test_semicolons_and_decimal_commas_are_kept(pair, export):
    template = (
        "Student;ID;Section;Essay 1 (7781)\n    Points Possible;;;30,00\nOkafor, Ada;4412;A;{}\nMüller, Zoë;4413;A{}\n"
    )
    assert export(pair, template.format("", ""), "--rescale").written == template.format("24", ";16,5").encode()


def test_flagged_and_unscored_work_is_held_back_and_never_zero(report, student, export):
    path = report(student("4412", "Ada Okafor", flagged=True), student("4413", status=Status.BLANK))
    outcome = export(path, BLANK)
    assert (outcome.status, outcome.written) == (0, BLANK.encode())
    assert "Ada Okafor (4412) Flagged (topic)" in outcome.said
    assert "4413 Blank, so there is no mark" in outcome.said
    assert export(path, BLANK, "--release-flagged").written == CANVAS.format(16, "").encode()


def test_the_teachers_mark_releases_flagged_and_unscored_work(report, student, export):
    path = report(student("4412", flagged=True, overall=12.5), student("4413", status=Status.BLANK, overall=0))
    assert export(path, BLANK).written == CANVAS.format(12.5, 0).encode()


def test_a_stale_mark_or_one_outside_the_total_releases_nothing(report, student, export):
    path = report(student("4412", flagged=True, content=3), student("4413", stale={"overall": 5}))
    assert export(path, BLANK).written == BLANK.encode()


def test_a_criterion_left_for_the_teacher_holds_the_total_back(report, student, export):
    rubric = BUILT_IN["overall"].on_scale(Scale(0, 20))
    rubric = replace(rubric, criteria=(*rubric.criteria, Criterion("accuracy", None, Scale(0, 10), 1)))
    outcome = export(report(student("4412", accuracy=5), student("4413"), rubric=rubric), BLANK)
    assert outcome.written == CANVAS.format(13, "").encode()
    assert "needs your mark for Accuracy" in outcome.said


def test_a_report_that_was_not_aligned_needs_permission(report, student, export):
    path = report(student("4412"), student("4413", overall=11), scale_kind="standard")
    outcome = export(path, BLANK)
    assert (outcome.status, outcome.written) == (1, None)
    assert "--accept-suggested" in outcome.said
    assert export(path, BLANK, "--accept-suggested").written == CANVAS.format(16, 11).encode()


def test_a_report_that_the_teacher_marked_throughout_needs_none(report, student, export):
    path = report(student("4412", overall=3), scale_kind="standard")
    assert export(path, BLANK).written == CANVAS.format(3, "").encode()


def test_existing_marks_stay_unless_asked_and_an_excuse_stays_always(pair, export):
    gradebook = CANVAS.format("14.00", "EX")
    outcome = export(pair, gradebook)
    assert outcome.written == gradebook.encode()
    assert "--overwrite" in outcome.said
    assert export(pair, gradebook, "--overwrite").written == CANVAS.format(16, "EX").encode()


def test_a_locked_moodle_grade_is_left(pair, export):
    locked = MOODLE.replace("Yes", "No", 1)
    assert export(pair, locked.format("", ""), column="Grade").written == locked.format("", 11).encode()


@pytest.mark.parametrize("template", [CANVAS, MOODLE, BLACKBOARD, BRIGHTSPACE])
def test_another_maximum_is_refused_or_rescaled(pair, export, template):
    template = template.replace("20", "15")
    outcome = export(pair, template.format("", ""))
    assert (outcome.status, outcome.written) == (1, None)
    assert "out of 15, but the report's marks are out of 20. Add --rescale" in outcome.said
    assert export(pair, template.format("", ""), "--rescale").written == template.format(12, 8.25).encode()


def test_letters_go_into_a_column_of_letters_and_never_become_points(report, student, export, tmp_path):
    rubric = BUILT_IN["traits"].on_scale(Scale.parse("A-F"))
    path = report(
        student("4412", "Ada Okafor", mark=2), student("4413", "Zoë Müller", mark=2, overall=4), rubric=rubric
    )
    assert "takes points" in export(path, BLACKBOARD.format("", ""), "--rescale").said
    with_scale = MOODLE.replace("Maximum Grade", "Scale").replace("20.00", '"c\nb"')
    for gradebook, before, after in (
        (CANVAS, ("c", ""), ("c", "A")),
        (BLACKBOARD.replace("Score", "Letter"), ("", ""), ("C", "A")),
        (BRIGHTSPACE.replace("{},,", ",{},"), ("", ""), ("C", "A")),
        (with_scale, ("", ""), ("c", "")),
    ):
        assert export(path, gradebook.format(*before)).written == gradebook.format(*after).encode()
        (tmp_path / "upload.csv").unlink()


def test_the_lowest_mark_of_a_scale_from_one_does_not_rescale_to_zero(report, student, export):
    path = report(student("4412", mark=1), student("4413", mark=6), rubric=BUILT_IN["traits"])
    assert export(path, BLANK, "--rescale").written == CANVAS.format(3.33, 20).encode()


@pytest.mark.parametrize(
    ("gradebook", "column", "message"),
    [
        (BLANK, "Essay", 'no assignment "Essay". Give --column one of "Essay 10", "Essay 1"'),
        (BLANK, "Final Score", "no assignment"),
        (BLANK.replace("Essay 10", "Essay 1"), "Essay 1", 'one of "Essay 1 (7780)", "Essay 1 (7781)"'),
        (BLANK.replace("20.00", "0.00"), "Essay 1", "Give the assignment its points"),
        (BLANK.replace("441", "9").replace("Ada", "Al").replace("Zoë", "Bo"), "Essay 1", "No student in the report"),
        (BLACKBOARD.replace("Score", "Letter"), "Essay 1", "does not take points"),
        (MOODLE.replace("Maximum Grade", "Scale"), "Grade", "does not take points"),
        ("colour,size\nred,4\n", "Essay 1", "is not a gradebook"),
        ("", "Essay 1", "is empty"),
    ],
)
def test_a_gradebook_that_cannot_be_filled_is_refused_with_the_cause(pair, export, gradebook, column, message):
    outcome = export(pair, gradebook, column=column)
    assert (outcome.status, outcome.written) == (1, None)
    assert message in outcome.said


@pytest.mark.parametrize("column", ["essay 1", " Essay  1", "Essay 1 (7781)"])
def test_the_title_can_be_typed_loosely(pair, export, column):
    assert export(pair, BLANK, column=column).written == CANVAS.format(16, 11).encode()


def test_only_an_unedited_earlier_export_is_replaced(pair, export, run_grade, tmp_path):
    assert export(pair, CANVAS.format(1, 2)).written == CANVAS.format(1, 2).encode()
    assert export(pair, BLANK).written == CANVAS.format(16, 11).encode()
    (tmp_path / "upload.csv").write_text(CANVAS.format(16, 12), encoding="utf-8", newline="")
    refused = export(pair, BLANK)
    assert (refused.written, "edited" in refused.said) == (CANVAS.format(16, 12).encode(), True)
    (tmp_path / "upload.csv").write_bytes(b"id,text\n1,An essay")
    assert export(pair, BLANK).written == b"id,text\n1,An essay"
    into = tmp_path / "gradebook.csv"
    outcome = run_grade("export", pair, "--into", into, "--column", "Essay 1", "-o", into)
    assert (outcome.status, into.read_bytes()) == (1, BLANK.encode())


def test_a_workbooks_typed_mark_wins_and_a_newer_report_is_named(report, student, export):
    path = report(student("4412", flagged=True), student("4413", mark=9), name="essays.graded.xlsx")
    report(student("4412"), name="essays.graded-2.xlsx", created="2025-03-04T10:00:00+00:00")
    workbook = openpyxl.load_workbook(path)
    cells = [cell for row in workbook["Marks"].iter_rows() for cell in row if isinstance(cell.value, str)]
    header = next(cell for cell in cells if "Overall" in cell.value and "my mark" in cell.value.lower())
    workbook["Marks"].cell(header.row + 1, header.column).value = 18
    workbook.save(path)
    outcome = export(path, BLANK)
    assert outcome.written == CANVAS.format(18, 9).encode()
    assert "essays.graded-2.xlsx is a newer report" in outcome.stderr


def test_a_class_list_gives_a_row_for_everyone_in_its_order(report, student, export):
    classroom = (
        "Last Name,First Name,Email Address,Essay 1\nDate,,,3 Mar\nPoints,,,20\n"
        "Müller,Zoë,zoe@example.org,\nLee,=Sam,sam@example.org,\nNg,Al,al@example.org,\nOkafor,Ada,ada@example.org,\n"
    )
    path = report(student("Ada Okafor.docx"), student("ZOE@example.org", mark=9), student("7", "Al Ng", flagged=True))
    assert list(csv.reader(io.StringIO(export(path, classroom).written.decode("utf-8-sig")))) == [
        ["Student", "ID", "Mark", "Note"],
        ["Zoë Müller", "zoe@example.org", "9", ""],
        ["'=Sam Lee", "sam@example.org", "", "No work in the report matches."],
        ["Al Ng", "al@example.org", "", "Flagged (topic), with no mark of yours."],
        ["Ada Okafor", "ada@example.org", "16", ""],
    ]
    assert "Add --rescale" in export(path, classroom.replace(",20", ",100")).said


def test_row_numbers_are_not_taken_for_ids(report, student, export):
    path = report(replace(student("4412"), source="essays.csv, row 4412"))
    assert "No student in the report matches" in export(path, BLANK).said


def test_labels_are_not_points(report, student, export):
    path = report(student("4412", status=Status.BLANK), rubric=BUILT_IN["politeness"])
    assert "a gradebook takes points" in export(path, BLANK).said
