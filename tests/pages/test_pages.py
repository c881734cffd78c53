import re
from dataclasses import replace

import docx
import lxml.html
import pytest

from gradecli.core.records import Flag, FlagCode, LeftOut, Result, Status
from gradecli.core.rubrics import BUILT_IN, Band
from gradecli.feedback.coach import Coach
from gradecli.pages.page import make_page
from gradecli.pages.writing import RENDERERS, file_stem
from gradecli.reports.write import write_report

RUBRIC = BUILT_IN["traits"]
HOSTILE = '<script>alert("x")</script> & <img src=x> \x1b[31m'


@pytest.fixture
def students(pupils, scored):
    marked, flagged, plain = pupils[:3]
    return [
        replace(marked, id="a", name="Ana", teacher_marks={"overall": 6}, comment=f"Well argued. {HOSTILE}"),
        replace(flagged, id="b", name="Bo", flags=(Flag(FlagCode.NEAR_DUPLICATE, "Shares its wording with Ana."),)),
        scored(f"{plain.text} {HOSTILE} We belive it.", id="c", name="Cy"),
        Result(id="d", name="Di", status=Status.MISSING),
    ]


@pytest.fixture
def report(tmp_path, graded, students):
    write_report(graded(students), path := tmp_path / "essays.graded.xlsx")
    return path


def page_text(path):
    if path.suffix == ".docx":
        return " ".join(" ".join(paragraph.text for paragraph in docx.Document(path).paragraphs).split())
    return " ".join(lxml.html.fromstring(path.read_bytes()).body.text_content().split())


@pytest.mark.parametrize("suffix", [".html", ".docx"])
def test_each_student_gets_a_page_of_their_own(run_grade, report, suffix):
    outcome = run_grade("feedback", report)
    pages = {path.stem: page_text(path) for path in (report.parent / "essays.graded.feedback").glob(f"*{suffix}")}
    assert sorted(pages) == ["Ana_a", "Bo_b", "Cy_c", "Di_d"]
    assert 'Well argued. <script>alert("x")</script>' in pages["Ana_a"]
    assert "belive [believe]" in pages["Cy_c"]
    assert "No work has been received" in pages["Di_d"]
    assert not any(secret in pages["Bo_b"] for secret in ("Ana", "Shares", "0.617", "62%", "/ 6"))
    assert outcome.stdout.splitlines()[-1].strip().startswith("grade export")


def test_a_page_loads_and_runs_nothing(run_grade, report, tmp_path):
    run_grade("feedback", report, "-o", tmp_path / "all.html")
    tree = lxml.html.fromstring((tmp_path / "all.html").read_bytes())
    assert len(tree.xpath("//article")) == 4
    assert tree.xpath("//script | //img | //link | //*[@src or @href]") == []


def test_the_teacher_is_told_what_nobody_has_read(run_grade, report):
    said = " ".join(run_grade("feedback", report).stdout.split())
    assert "read them first (1): Bo (b) Nobody has read these (1): Cy (c)" in said


@pytest.mark.parametrize("option", ["--with-marks", "--release-flagged"])
def test_marks_are_the_final_ones_and_flagged_ones_wait(run_grade, report, tmp_path, option):
    run_grade("feedback", report, option, "-o", tmp_path / "pages")
    ana, bo, cy = (page_text(tmp_path / "pages" / f"{name}.docx") for name in ("Ana_a", "Bo_b", "Cy_c"))
    assert "Overall 6 / 6" in ana
    assert "Overall 4 / 6" in cy
    assert ("Overall 4 / 6" in bo) == (option == "--release-flagged")


def test_edited_pages_are_kept_and_the_others_renewed(run_grade, report, tmp_path):
    folder = tmp_path / "pages"
    run_grade("feedback", report, "-o", folder)
    document = docx.Document(folder / "Ana_a.docx")
    document.add_paragraph("See me.")
    document.save(folder / "Ana_a.docx")
    (folder / "Cy_c.html").write_bytes((folder / "Cy_c.html").read_bytes().replace(b"Next steps", b"Targets"))
    outcome = run_grade("feedback", report, "-o", folder, "--with-marks")
    assert page_text(folder / "Ana_a.docx").endswith("See me.")
    assert "Targets" in page_text(folder / "Cy_c.html")
    assert "Overall 4 / 6" in page_text(folder / "Cy_c.docx")
    assert "Ana_a.docx; Cy_c.html" in outcome.stdout


@pytest.mark.parametrize("name", ["mine.docx", "mine.html", "mine", "essays.graded.xlsx"])
def test_another_file_is_never_replaced(run_grade, report, tmp_path, name):
    path = tmp_path / name
    if not path.exists():
        path.write_text("mine")
    before, outcome = path.read_bytes(), run_grade("feedback", report, "-o", path)
    assert (outcome.status, path.read_bytes()) == (1, before)
    assert "Give -o" in outcome.stderr


def test_a_jsonl_report_is_annotated_on_the_way(run_grade, graded, students, tmp_path):
    write_report(graded(replace(result, annotations=()) for result in students), tmp_path / "marks.jsonl")
    run_grade("feedback", tmp_path / "marks.jsonl")
    assert "belive [believe]" in page_text(tmp_path / "marks.feedback" / "Cy_c.html")


@pytest.mark.parametrize("words", [3, 30])
def test_what_was_left_out_goes_back_in_its_place_and_a_long_repeat_is_struck_out(scored, words):
    repeat = " ".join(["One."] * words)
    left_out = (LeftOut("name block", "Ana", 0), LeftOut("copied-prompt", "Why?", 0), LeftOut("repetition", repeat, 5))
    result = scored("One. It is becuase.", left_out=left_out)
    coaching = Coach().advise(result)
    page = make_page(result, RUBRIC, replace(coaching, next_steps=()), False)
    assert [[(run.text, run.kinds) for run in runs if run.kinds] for runs in page.paragraphs] == [
        [("Why?", ("pasted",))],
        [*[(repeat, ("repeated",))] * (words == 30), ("becuase", ("error",))],
    ]
    assert "".join(run.text for run in page.paragraphs[1]) == f"One. {repeat} It is becuase."
    assert any(step.kind == "repeated" for step in coaching.next_steps) == (words == 30)
    numbers = {run.before for runs in make_page(result, RUBRIC, coaching, False).paragraphs for run in runs}
    assert numbers == {"", *(str(n + 1) for n in range(len(coaching.next_steps)))}


def test_the_teachers_overall_mark_stands_without_the_models_traits(scored):
    def marks(rubric=RUBRIC, **given):
        return dict(make_page(scored("Words.", teacher_marks=given), rubric, None, True).marks)

    assert marks(overall=2) == {"Overall": "2 / 6"}
    assert marks(overall=2, content=3) == {"Overall": "2 / 6", "Content": "3 / 6"}
    assert {"Overall (computer's mark)": "4 / 6", "Content": "3 / 6"}.items() <= marks(content=3).items()
    assert len(marks()) == len(RUBRIC.criteria)
    weighted = replace(RUBRIC, criteria=tuple(replace(criterion, weight=1) for criterion in RUBRIC.criteria))
    assert {"Total", "Overall", "Content (computer's mark)"} <= marks(weighted, overall=2).keys()


@pytest.mark.parametrize("suffix", [".html", ".docx"])
def test_the_advice_is_tied_to_the_essay_by_number_and_letter(argued, library, tmp_path, suffix):
    slips = [("conclusion", "I belive it, <b>and</b> so do all of my freinds.")]
    result = argued(library["opening"], library["study"], library["bare"], slips)
    page = replace(make_page(result, RUBRIC, Coach().advise(result), False), progress=("You added <i>facts</i>.",))
    (path := tmp_path / f"page{suffix}").write_bytes(RENDERERS[suffix]([page], "Feedback"))
    advice, _, essay = page_text(path).partition("Your writing")
    assert "Since last time" in advice
    assert "You added <i>facts</i>." in advice
    assert "Your view “Our town should keep the library open in the evening.”" in advice
    assert "Back up this point “The library also brings older people together in winter.”" in advice
    assert "Then check the other one marked A and look for any more like it." in advice
    assert re.search(r"1(\) )?The library also brings", essay)
    assert "<b>and</b>" in essay
    assert essay.count("]A") == 1


def test_a_band_is_shown_with_the_marks(scored):
    rubric = replace(RUBRIC, bands=(Band("B", 4, "Secure"), Band("A", 5)))
    assert make_page(scored("Words."), rubric, None, True).band == "B: Secure"


def test_file_names_are_safe_and_never_shared():
    taken = set()
    ids = ["../x", "X", "CON", "é" * 200, "???", "", "a.docx"]
    stems = [file_stem(Result(id=id_, status=Status.BLANK), taken) for id_ in ids]
    assert stems == ["x", "X~2", "CON_", "é" * 50, "student", "student~2", "a-docx"]


def test_an_earlier_runs_pages_are_removed_or_listed(classroom):
    essays, own = classroom.table("class.csv", "id|text", "1|Plant trees."), classroom.folder / "class.graded.feedback"
    for options in ([], ["--roster", classroom.table("roster.csv", "id|name", "1|Ada Moss")]):
        classroom.run(essays, *options)
        said = [classroom.run("feedback", "class.graded.xlsx", *more).said for more in ([], ["-o", "all"])]
        (own / "1.html").write_text("Edited.")
    assert sorted(path.name for path in own.iterdir()) == ["1.html", "Ada-Moss_1.docx", "Ada-Moss_1.html"]
    assert "check them (1): 1.html" in said[0]
    assert "check them (2): 1.docx; 1.html" in said[1]
