"""Grids as teachers lay them out. In these tables a bar parts the cells, and ~ is a line break within one."""

from dataclasses import replace

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from gradecli.core.errors import GradeError
from gradecli.core.rubrics import Band
from gradecli.core.scale import Scale
from gradecli.reports.terminal.rubrics import write_rubric
from gradecli.store.grids.proposals import propose_trait
from gradecli.store.rubric_file import load_rubric
from tests.fixtures.intake import xlsx

IDEAS, SPELLING = "Ideas|Rich ideas|Some ideas|Few ideas", "Spelling|0-1 errors|2-4 errors|5 or more errors"
HEADER = "Criteria|Secure (3)|Developing (2)|Beginning (1)"
PLAIN = f"{HEADER}\n{IDEAS}\n{SPELLING}"
CANVAS = "Rubric Name|Criteria Name|Criteria Description|Criteria Enable Range" + 3 * (
    "|Rating Name|Rating Description|Rating Points"
)
EXPECTED = {
    "Ideas": ["Beginning (1): Few ideas", "Developing (2): Some ideas", "Secure (3): Rich ideas"],
    "Spelling": ["Beginning (1): 5 or more errors", "Developing (2): 2-4 errors", "Secure (3): 0-1 errors"],
}


def cells(table):
    rows = [line.replace("~", "\n").split("|") for line in table.split("\n")]
    return [row + [""] * (max(map(len, rows)) - len(row)) for row in rows]


def levels(rubric):
    return {
        each.title: [f"{each.scale.heading(level)}: {level.descriptor}" for level in each.scale.levels]
        for each in rubric.criteria
    }


@pytest.fixture
def grid(tmp_path, write_csv):
    def read(table, *, turned=False):
        rows = list(zip(*cells(table), strict=True)) if turned else cells(table)
        return load_rubric(write_csv(tmp_path / "grid.csv", rows))

    return read


LAYOUTS = {
    "plain": PLAIN,
    "lowest first": "|1 - Beginning|2 - Developing|3 - Secure\nIdeas|Few ideas|Some ideas|Rich ideas\n"
    "Spelling|5 or more errors|2-4 errors|0-1 errors",
    "points under names": f"|Secure|Developing|Beginning\nPoints|3|2|1\n{IDEAS}\n{SPELLING}",
    "names under points": f"Category|3 pts|2 pts|1 pt\n|Secure|Developing|Beginning\n{IDEAS}\n{SPELLING}",
    "both in a cell": f"|Secure~3 points|Developing~2 points|Beginning~1 point\n{IDEAS}\n{SPELLING}",
    "a heading over the levels": f"Criteria|Performance\n|Secure 3|Developing 2|Beginning 1\n{IDEAS}\n{SPELLING}",
    "points in cells": "|Secure|Developing|Beginning\nIdeas|Rich ideas (3 pts)|Some ideas (2 pts)|Few ideas (1 pt)\n"
    "Spelling|3 points: 0-1 errors|2 points: 2-4 errors|1 point: 5 or more errors",
    "a row of points each": "|Secure|Developing|Beginning\nIdeas|3|2|1\n|Rich ideas|Some ideas|Few ideas\n"
    "Spelling|3|2|1\n|0-1 errors|2-4 errors|5 or more errors",
    "a column of points each": "Criterion|Secure|Points|Developing|Points|Beginning|Points\n"
    "Ideas|Rich ideas|3|Some ideas|2|Few ideas|1\nSpelling|0-1 errors|3|2-4 errors|2|5 or more errors|1",
    "as Canvas prints it": "Criteria|Ratings|||Pts\n"
    "Ideas|3 pts~Secure~Rich ideas|2 pts~Developing~Some ideas|1 pts~Beginning~Few ideas|3 pts\n"
    "Spelling|3 pts~Secure~0-1 errors|2 pts~Developing~2-4 errors|1 pts~Beginning~5 or more errors|3 pts",
    "a score and a total": f"{HEADER}|Score|Comments\n{IDEAS}|/3\n{SPELLING}|__ / 3\nTotal||||/6",
}
OTHERS = {
    "numbered, with standards": f"#|Standard|{HEADER}\n1|W.8.1|{IDEAS}\n2|L.8.2|{SPELLING}",
    "a title and a footer": f"Essay 2\nName: ____||Date: ____\n\n{PLAIN}\nTotal: ___/6\nComments:\nGrade|A = 6|B = 5",
    "a column of one's own": f"{HEADER}|Checked by\n{IDEAS}|Me\n{SPELLING}|Me",
    "criteria on the right": "Secure （３）|Developing (2)|Beginning (1)|Criteria\n"
    "Rich ideas|Some ideas|Few ideas|Ideas\n"
    "0-1 errors|2-4 errors|5 or more errors|Spelling",
    "lines about the class": f"Name: __|Date: 3/4|Period 2|Room 14\nGrade 7|Unit 2|Week 3|Draft 4\n{PLAIN}",
    "a header repeated": f"{HEADER}\n{IDEAS}\n{HEADER}\n{SPELLING}",
    "sections": f"{HEADER}\nPart A (3 points)\n{IDEAS}\nPart B (3 points)\n{SPELLING}",
    "strands": f"Strand|{HEADER}\nWriting|{IDEAS}\n|{SPELLING}",
    "a header each": "Ideas|Secure (3)|Developing (2)|Beginning (1)\n|Rich ideas|Some ideas|Few ideas\n"
    "Spelling|Secure (3)|Developing (2)|Beginning (1)\n|0-1 errors|2-4 errors|5 or more errors",
    "Canvas": f"{CANVAS}\nEssay|Ideas||false|Secure|Rich ideas|3|Developing|Some ideas|2,0|Beginning|Few ideas|1\n"
    "Essay|Spelling||FALSE|Secure|<p>0-1 errors</p>|3.0|Developing|2-4 errors|2|Beginning|5 or more errors|1",
}


@pytest.mark.parametrize(
    ("layout", "turned"),
    [(name, turned) for name in LAYOUTS for turned in (False, True)] + [(name, False) for name in OTHERS],
)
def test_every_layout_gives_the_same_rubric(grid, layout, turned):
    rubric = grid((LAYOUTS | OTHERS)[layout], turned=turned)
    assert levels(rubric) == EXPECTED
    assert [(each.trait, each.weight) for each in rubric.criteria] == [("content", 3), ("conventions", 3)]
    assert (rubric.scale, rubric.total({"Ideas": 1, "Spelling": 2})) == (Scale(0, 6), 3)


MERGED = (
    f"Essay 2\nCriteria|Performance\n|Secure (3)|Developing (2)|Beginning (1)\n{IDEAS}\nSpelling|None|A few\n|at all"
)
MERGES = ((0, 0, 0, 3), (1, 0, 2, 0), (1, 1, 1, 3), (4, 0, 5, 0), (4, 2, 5, 3))
FROM_MERGED = EXPECTED | {"Spelling": ["Beginning (1): A few", "Developing (2): A few", "Secure (3): None\nat all"]}


def merged_workbook(path):
    book = Workbook()
    for row in cells(MERGED):
        book.active.append(row)
    for top, left, bottom, right in MERGES:
        book.active.merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
    book.save(path)
    return path


def add_table(document, table):
    rows = cells(table)
    added = document.add_table(len(rows), len(rows[0]))
    for row, texts in zip(added.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    document.add_paragraph()
    return added


def test_merged_cells_in_a_workbook_and_a_document(tmp_path):
    document = docx.Document()
    add_table(document, "Name|Date")
    table = add_table(document, MERGED)
    for top, left, bottom, right in MERGES:
        table.cell(top, left).merge(table.cell(bottom, right))
    document.save(tmp_path / "grid.docx")
    for path in (merged_workbook(tmp_path / "grid.xlsx"), tmp_path / "grid.docx"):
        assert (load_rubric(path).name, levels(load_rubric(path))) == ("Essay 2", FROM_MERGED)


def test_merged_cells_saved_by_libreoffice(tmp_path, libreoffice_calc):
    assert levels(load_rubric(libreoffice_calc(merged_workbook(tmp_path / "grid.xlsx"), "ods"))) == FROM_MERGED


def test_a_table_for_each_criterion_is_named_by_the_line_above_it(tmp_path):
    document = docx.Document()
    for name, *descriptors in (row.split("|") for row in (IDEAS, SPELLING)):
        document.add_heading(f"{name} (3 points)")
        add_table(document, "Level|Criteria\nSecure (3)|{}\nDeveloping (2)|{}\nBeginning (1)|{}".format(*descriptors))
    document.save(tmp_path / "grid.docx")
    assert levels(load_rubric(tmp_path / "grid.docx")) == EXPECTED


def test_a_list_of_criteria_and_their_points_needs_no_levels(grid):
    rubric = grid("Element|Weight|Description\nMain idea|70%|Is it clear?\nMechanics|30%|Is it correct?")
    assert [(each.trait, each.scale) for each in rubric.criteria] == [
        ("content", Scale(0, 70)),
        ("conventions", Scale(0, 30)),
    ]
    assert rubric.total({"Main idea": 50, "Mechanics": 21}) == 71


def test_a_table_goes_on_after_a_page_break(tmp_path):
    document = docx.Document()
    for table in (f"{HEADER}\n{IDEAS}", SPELLING, "Grade|Total\nA|6\nB|5\nC|4"):
        add_table(document, table)
    document.save(tmp_path / "grid.docx")
    assert levels(load_rubric(tmp_path / "grid.docx")) == EXPECTED


@pytest.mark.parametrize(
    ("table", "out_of", "total"),
    [
        (f"{HEADER}|Weight\n{IDEAS}|2\n{SPELLING}|x1", 9, 7),
        (f"{HEADER}|Weight\n{IDEAS}|70%\n{SPELLING}|30%", 100, 80),
        (f"{HEADER}|Points\n{IDEAS}|15\n{SPELLING}|6", 21, 17),
        (f"{HEADER}|Max points\n{IDEAS}|15\n{SPELLING}|5", 20, 16.67),
        (PLAIN.replace("Ideas|", "1. Ideas (x2)|"), 9, 7),
        (PLAIN.replace("Ideas|", "Ideas (70%)~What you say|").replace("Spelling|", "Spelling - 30%|"), 100, 80),
        (PLAIN.replace("Ideas|", "Ideas~12 points|").replace("Spelling|", "Spelling /6|"), 18, 14),
    ],
)
def test_weights(grid, table, out_of, total):
    rubric = grid(table)
    assert (levels(rubric), rubric.notes) == (EXPECTED, ())
    assert (rubric.scale.high, rubric.total({"Ideas": 3, "Spelling": 1})) == (out_of, total)


@pytest.mark.parametrize(
    ("header", "headings"),
    [
        ("|A (9-10)|B (6-8)|C (0-5)", ["C (0-5)", "B (6-8)", "A (9-10)"]),
        ("|10 to >8 pts|8 to >5 pts|5 to >0 pts", ["0-5", "6-8", "9-10"]),
        ("|8-10|6-8|0-6", ["0-5", "6-7", "8-10"]),
        ("|Top 90-100%|Middle 60–89%|Weak below 60%", ["Weak (0-59)", "Middle (60-89)", "Top (90-100)"]),
        ("|10|7,5|0", ["0", "7.5", "10"]),
        ("|Level 3|Level 2|Level 1", ["Level 1 (1)", "Level 2 (2)", "Level 3 (3)"]),
        ("|Level 3~10 marks|Level 2~6 marks|Level 1~2 marks", ["Level 1 (2)", "Level 2 (6)", "Level 3 (10)"]),
        ("|Exceeds|Meets|Does not meet", ["Does not meet", "Meets", "Exceeds"]),
        ("|Excellent (A)|Good (B)|Poor (F)", ["Poor (F)", "Good (B)", "Excellent (A)"]),
        ("|3 - Exceeds (9-10)|2 - Meets (6-8)|1 - Below (0-5)", ["Below (0-5)", "Meets (6-8)", "Exceeds (9-10)"]),
        ("|Score of 3|Score of 2|Score of 1", ["1", "2", "3"]),
        ("|A+|A|B-", ["B-", "A", "A+"]),
    ],
)
def test_headings(grid, header, headings):
    found = levels(grid(f"{header}\n{IDEAS}\n{SPELLING}"))["Ideas"]
    assert found == [f"{name}: {text}" for name, text in zip(headings, IDEAS.split("|")[:0:-1], strict=True)]


def test_numbers_in_descriptors_are_not_points(grid):
    rows = "Reasons|Makes 3 points|Makes 2 points|Makes 1 point\nSources|Many (6)|Some (4)|Few (2)\n"
    rubric = grid(f"|10|5|1\n{rows}Errors|Few (0-2)|Some (3-5)|Many (6-9)")
    assert [each.scale.marks for each in rubric.criteria] == [[1, 5, 10]] * 3
    assert rubric.criteria[1].scale.levels[0].descriptor == "Few (2)"


@pytest.mark.parametrize("turned", [False, True])
def test_a_criterion_may_be_called_as_a_column_is(grid, turned):
    names = ["Focus", "Details", "Commentary", "Range", "Criterion B"]
    rows = [f"{name}|Sharp|Clear|Vague" for name in names]
    rows[3] = "Range|Uses a wide range of words|Some|Few"
    assert list(levels(grid("\n".join(["|3|2|1", *rows]), turned=turned))) == names


def test_a_grid_with_no_headings_keeps_its_first_row(grid):
    rubric = grid("Ideas|They are rich. (5)|They are few. (1)\nSpelling|It is right. (3)|It is wrong. (0)")
    assert [each.scale.marks for each in rubric.criteria] == [[1, 5], [0, 3]]


def test_a_level_over_two_columns_of_points_is_a_range(grid):
    rubric = grid("|Good||Poor|\n|4|3|2|1\nIdeas|Rich ideas||Few ideas|")
    assert levels(rubric) == {"Ideas": ["Poor (1-2): Few ideas", "Good (3-4): Rich ideas"]}


def test_a_row_may_skip_a_descriptor_or_stop_short(grid):
    rubric = grid("|0|1|2|3\nThesis|None|Defensible\nEvidence|None||Some|Full\nStyle|Flat|N/A|N/A|Vivid")
    assert [each.scale.marks for each in rubric.criteria] == [[0, 1], [0, 1, 2, 3], [0, 3]]
    assert grid("|3|2|1\nIdeas||Some|Few\nStyle||Fair|Flat").scale.high == 6
    assert [each.trait for each in rubric.criteria] == [None, "content", None]  # all or nothing is the teacher's


def test_a_holistic_rubric_is_one_overall_mark(grid):
    rubric = grid("Score|Description\n3|A convincing essay.\n2|An uneven essay.\n1|An unclear essay.")
    assert (rubric.lead.name, rubric.lead.trait, rubric.scale.marks) == ("overall", "overall", [1, 2, 3])
    assert [rubric.on_scale(Scale.parse("A-F")).band(mark).label for mark in (1, 2, 3)] == ["F", "C", "A"]


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize(
    "headings", ["Secure (3)|Developing (2)|Beginning (1)", "Exceeds|Meets|Below", "3 pts|2 pts|1 pt"]
)
def test_a_holistic_rubric_with_no_column_of_criteria_keeps_its_first_level(grid, headings, turned):
    [whole] = grid(f"{headings}\nIt convinces.|It is uneven.|It is unclear.", turned=turned).criteria
    assert whole.name == "overall"
    assert [level.descriptor for level in whole.scale.levels] == ["It is unclear.", "It is uneven.", "It convinces."]


@pytest.mark.parametrize("corner", ["Essay (6 points)", "6 points", "Advanced English (6)", "Writing skills"])
def test_a_title_in_the_corner_is_no_level(grid, corner):
    assert levels(grid(PLAIN.replace("Criteria", corner))) == EXPECTED
    assert list(levels(grid(f"{corner}|Meets|Approaching|Below\n{IDEAS}\n{SPELLING}"))) == ["Ideas", "Spelling"]


def test_a_weight_whose_formula_failed_is_refused(tmp_path):
    (tmp_path / "grid.xlsx").write_bytes(xlsx(Grid=cells(f"{HEADER}|Weight\n{IDEAS}|#REF!\n{SPELLING}|1")))
    with pytest.raises(GradeError, match=r'E2: a weight is a number, .* not "#REF!"'):
        load_rubric(tmp_path / "grid.xlsx")


def test_levels_without_points_give_a_level_as_the_total(grid):
    rubric = grid(f"|Exceeds|Meets|Below\n{IDEAS}\n{SPELLING}")
    assert rubric.scale.show(rubric.total({"Ideas": 2, "Spelling": 0})) == "Meets"


def test_canvas_ranges_and_rows_of_unequal_length(grid):
    rows = "E|Thesis|Be bold.|true|Full|All|10|Part|Some|6|None|Nothing|0\nE|On time||false|Yes||2|No||0"
    rubric = grid(f"{CANVAS}\n{rows}\nE|Notes||false|Seen||0")
    assert levels(rubric) == {
        "Thesis": ["None (0): Nothing", "Part (1-6): Some", "Full (7-10): All"],
        "On time": ["No (0): ", "Yes (2): "],
    }
    assert (rubric.name, rubric.lead.description, len(rubric.notes)) == ("E", "Be bold.", 1)


def test_a_row_with_only_points_is_kept_and_a_wrong_total_is_noticed(grid):
    rubric = grid(f"{HEADER}|Score\n{IDEAS}|/3\nTitle page||||/2\nEffort\nTotal||||/10")
    assert [(each.name, each.trait, str(each.scale)) for each in rubric.criteria[1:]] == [("Title page", None, "0-2")]
    assert "Effort" in rubric.notes[0] and "total of 10, but its criteria add up to 5" in rubric.notes[1]


def test_a_column_of_traits_confirms_them(grid):
    rubric = grid(f"{HEADER}|Trait\n{IDEAS}|\n{SPELLING}|Word choice")
    assert [(each.trait, each.is_proposed) for each in rubric.criteria] == [(None, False), ("word_choice", False)]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (f"Criteria|Eagle|Owl|Wren\n{IDEAS}", "cell A2.*which level is best"),
        (f"|1 Excellent|2 Good|3 Poor\n{IDEAS}", "fewest points"),
        (f"Criteria|Good (5)|Fair (5)|Poor (1)\n{IDEAS}", "two of its levels can earn 5"),
        (f"Criteria|2026-05-06|2026-03-04|2026-01-02\n{IDEAS}", "cell B1.*date"),
        (f"{HEADER}|Weight\n{IDEAS}|70%\n{SPELLING}|", "cell A3.*percentage"),
        (f"{HEADER}|Weight\n{IDEAS}|heavy", "cell E2.*weight"),
        (f"{PLAIN}\n{IDEAS}", "cell A4.*already a criterion"),
        (f"{CANVAS}\nOne|Ideas||false|Good||2|Poor||1\nTwo|Ideas||false|Good||3|Poor||1", "2 rubrics: One; Two"),
        (f"{CANVAS}\nOne|Ideas||false|Good||lots|Poor||1", "cell G2.*number"),
        ("id|name|text\n1|Ann|An essay.\n2|Bo|Another.\n3|Cy|A third.", "not a rubric"),
        ("id|overall|content\n1|4|3\n2|5|4\n3|3|2", "not a rubric"),
    ],
)
def test_what_is_in_doubt_is_refused_with_its_cause(grid, table, message):
    with pytest.raises(GradeError, match=message):
        grid(table)


PIECES = [
    "",
    "",
    "Criteria",
    "Weight",
    "Total",
    "Ratings",
    "Good",
    "Poor",
    "4",
    "0",
    "3-4",
    "<1",
    "x2",
    "0%",
    "2 pts\nSo",
]


@given(st.lists(st.lists(st.sampled_from(PIECES), min_size=4, max_size=4), min_size=1, max_size=5))
def test_any_table_is_a_rubric_or_is_refused(tmp_path_factory, write_csv, rows):
    try:
        rubric = load_rubric(write_csv(tmp_path_factory.getbasetemp() / "any.csv", rows))
    except GradeError:
        return
    assert rubric.total({each.name: each.scale.high for each in rubric.criteria}) == rubric.scale.high


@pytest.mark.parametrize(
    "table",
    [PLAIN, f"|Exceeds|Meets|Below\n{IDEAS}", f"|9-10|6-8|0-5|Weight\n{IDEAS}|70%\n{SPELLING}|30%\nTitle||||0%"],
)
def test_writing_a_grid_out_confirms_it_and_loses_nothing(grid, tmp_path, table):
    rubric = grid(table)
    write_rubric(rubric, tmp_path / "mine.xlsx")
    again = load_rubric(tmp_path / "mine.xlsx")
    confirmed = tuple(replace(each, is_proposed=False) for each in rubric.criteria)
    assert (again, levels(again)) == (replace(rubric, criteria=confirmed, notes=()), levels(rubric))


def test_another_scale_changes_a_grids_total_and_not_its_levels(grid):
    rubric, marks = grid(PLAIN), {"Ideas": 3, "Spelling": 2}
    out_of_100, lettered = (rubric.on_scale(Scale.parse(scale)) for scale in ("0-100", "A-F"))
    assert (levels(out_of_100), out_of_100.total(marks), lettered.total(marks)) == (EXPECTED, 83, 5)
    assert lettered.bands == (Band("A", 5.5), Band("B", 4.5), Band("C", 3.5), Band("D", 2.5), Band("F", 0))


@pytest.mark.parametrize(
    ("name", "descriptors", "trait"),
    [
        ("Thesis / Claim", "", "content"),
        ("Organisation and structure", "", "organization"),
        ("Sentence Structure", "", "sentence_fluency"),
        ("Grammar & Mechanics", "", "conventions"),
        ("Technical accuracy", "", "conventions"),
        ("Language", "Vivid words.", "word_choice"),
        ("Language", "No errors in grammar or spelling.", "conventions"),
        ("Polish", "No errors. Spelling and punctuation are right.", "conventions"),
        ("Content", "The facts are accurate, and show knowledge.", None),
        ("Evidence from the text", "Detail and support for each claim.", None),
        ("MLA format", "No errors.", None),
        ("Voice", "", None),
        ("Teamwork", "Shares ideas.", None),
    ],
)
def test_proposed_traits(name, descriptors, trait):
    assert propose_trait(name, descriptors) == trait
