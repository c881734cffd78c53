from dataclasses import replace

import openpyxl

from gradecli.core.records import Genre
from gradecli.feedback.genre import class_genre
from gradecli.feedback.weaknesses import common_weaknesses
from gradecli.reports.write import write_report


def titles(graded):
    return [weakness.title for section in common_weaknesses(graded) for weakness in section.commonest()]


def test_each_section_has_its_own_lessons_and_who_needs_them(argued, scored, graded, library):
    slips = "I belive it is diffrent becuase it is."
    results = [
        argued(*library.values(), id="a", name="Ana", class_name="7B"),
        argued(*library.values(), id="b", class_name="7B"),
        *(scored(text, id=id_, class_name="7A") for id_, text in (("c", slips), ("d", slips), ("e", "Fine."))),
    ]
    first, second = common_weaknesses(graded(results))
    (spelling,), (evidence,) = first.commonest(), second.commonest()
    assert (first.name, first.students, spelling.title, spelling.named) == ("7A", 3, "Spelling", ["c", "d"])
    assert "believe (2)" in spelling.advice
    assert " → " in spelling.examples[0][2]
    assert (evidence.title, evidence.named) == ("Claims with little evidence", ["Ana", "b"])
    assert evidence.examples[0][2] == f"“{library['bare'][0][1]}”"


def test_the_summary_shows_them_by_section_as_text(argued, graded, library, tmp_path):
    results = [argued(*library.values(), id=id_, name=f"={id_}+1", class_name=f"7{id_}") for id_ in "AB"]
    write_report(graded(results), tmp_path / "report.xlsx")
    cells = [cell for row in openpyxl.load_workbook(tmp_path / "report.xlsx")["Summary"] for cell in row if cell.value]
    said = [cell.value for cell in cells]
    assert said.index("What to teach next: 7A") < said.index("=A+1") < said.index("What to teach next: 7B")
    assert {cell.data_type for cell in cells if cell.value == "=B+1"} == {"s"}


def test_stories_are_not_taught_argument(argued, graded, library):
    stories = graded([argued(*library.values())])
    stories.info = replace(stories.info, genre=Genre.NARRATIVE)
    assert titles(stories) == []


def test_a_file_that_lost_its_paragraphs_is_not_the_students_fault(scored, graded, pupils):
    flat = [scored(" ".join(result.text.split()), id=result.id) for result in pupils]
    assert "No paragraphs" not in titles(graded(flat))
    assert "No paragraphs" in titles(graded(flat + pupils))


def test_one_story_is_not_an_argument_but_one_essay_without_a_position_may_be(argued, library):
    story = argued(
        [("position", "I was late. We went home. Dad said that he had lost the key, and I got cold.")], confidence=0.3
    )
    assert class_genre([story], None)[0] == Genre.OTHER
    assert class_genre([argued(library["study"])], None) == (Genre.ARGUMENT, ())


def test_a_class_that_takes_no_positions_is_not_taken_for_arguments(argued, scored, library):
    arguments, reports = [argued(*library.values())] * 8, [argued(library["study"])] * 8
    assert class_genre(arguments, None) == class_genre([scored("No parts.")], None) == (Genre.ARGUMENT, ())
    assert class_genre(reports, Genre.NARRATIVE) == (Genre.NARRATIVE, ())
    for given, taken in ((None, Genre.OTHER), (Genre.ARGUMENT, Genre.ARGUMENT)):
        genre, (warning,) = class_genre(reports, given)
        assert (genre, "--genre" in warning) == (taken, True)
