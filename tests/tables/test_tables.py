import csv
import gzip
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from gradecli.core.errors import GradeError
from gradecli.files.file import File
from gradecli.tables.table import parse_number, read_table, read_tables


def cells(table):
    return [row.cells for row in table.rows]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t|")
def test_separators_and_encodings(save, encoding, separator):
    text = f'id{separator}text\r\n007{separator}"Zoë’s café; small, warm\r\nand ""quiet"""\r\n'
    table = read_table(save("t.csv", text.encode(encoding)))
    assert table.headers == ["id", "text"]
    assert cells(table) == [["007", 'Zoë’s café; small, warm\r\nand "quiet"']]


@pytest.mark.parametrize("header", ["id;overall", "Nummer;Punkte"])
def test_titles_empty_rows_and_repeated_headers_are_passed_by(save, header):
    table = read_table(save("t.csv", f"sep=;\nMarks, spring term\n\n{header}\n1;3,5\n;\n{header}\n2;4\n"))
    assert [(row.number, row.cells) for row in table.rows] == [(5, ["1", "3,5"]), (8, ["2", "4"])]


def test_labels_above_the_header_are_not_the_header(save):
    assert read_table(save("t.csv", "Class,7B\nTeacher,Ms Rivera\nname,overall\nAda,3\n")).headers == [
        "name",
        "overall",
    ]


@pytest.mark.parametrize(
    ("text", "header"),
    [("Name,Ms Rivera,Class,7B\nid,text\n1,Hi\n", "id"), ("Code,Kind,Work\nA1,Essay,Hi\nA2,Essay,Ho\n", "Code")],
)
def test_usual_titles_in_other_rows_do_not_move_the_header(save, text, header):
    assert read_table(save("t.csv", text)).headers[0] == header


def test_a_table_without_a_header_keeps_its_first_row(save):
    table = read_table(save("t.csv", "1,Please send it\n2,Thank you\n"))
    assert (table.headers, len(cells(table))) == (["A", "B"], 2)


@pytest.mark.parametrize("third", ['"Quoted."', 'He said "no"', "Plain."])
def test_an_unclosed_quote_swallows_no_row(save, third):
    table = read_table(save("t.tsv", f'id\tessay\tscore\n1\t"Open\t1\n2\tTwo\t2\n3\t{third}\t3\n'))
    assert [(row.cells[0], row.cells[2], row.mended) for row in table.rows] == [
        ("1", "1", True),
        ("2", "2", False),
        ("3", "3", False),
    ]


def test_the_encoding_is_that_of_the_whole_file(save):
    data = 'id,text\n1,née\n2,"One\rnée"'.encode("cp1252")
    assert cells(read_table(save("t.csv", data))) == [["1", "née"], ["2", "One\rnée"]]


@pytest.mark.parametrize(("end", "message"), [(b"", "is empty"), (b"1,a", "limit of 5,000,000 lines")])
def test_millions_of_blank_lines_are_not_read_one_by_one(save, end, message):
    with pytest.raises(GradeError, match=message):
        read_table(save("t.csv.gz", gzip.compress(b"\n" * 6_000_000 + end, 1)))


def test_rows_merged_from_files_in_two_encodings(save, read):
    data = "id,name,text\n1,Zoë,café\n".encode() + "2,Chloé,café’s\r\n".encode("cp1252")
    found = read(save("t.csv.gz", gzip.compress(data))).values()
    assert [(work.name, work.text) for work in found] == [("Zoë", "café"), ("Chloé", "café’s")]


def test_tab_separated_text_named_xls(save):
    assert cells(read_table(save("gc.xls", '"Username"\t"Last Name"\n"ada"\t"Okafor"\n'.encode("utf-16")))) == [
        ["ada", "Okafor"]
    ]


def test_workbook_cells_read_as_they_show(tmp_path):
    workbook = Workbook()
    for row in (["Spring"], [], ["id", "text", "mark"], [7, "One_x000D_\nTwo", 3.5], [1001, "x", 4], ["008", "y"]):
        workbook.active.append(row)
    workbook.active["A4"].number_format = "000"
    workbook.save(tmp_path / "t.xlsx")
    assert [(row.number, *row.cells) for row in read_table(tmp_path / "t.xlsx").rows] == [
        (4, "007", "One\nTwo", "3.5"),
        (5, "1001", "x", "4"),
        (6, "008", "y", ""),
    ]


def test_the_sheet_with_a_table_is_found_or_named(save, make):
    path = save("t.xlsx", make.xlsx(Notes=[["Read me"]], Marks=[["id", "overall"], [1, 3]]))
    assert read_table(path).sheet == "Marks"
    assert read_table(path, sheet="notes").headers == ["Read me"]
    with pytest.raises(GradeError, match="Notes, Marks"):
        read_table(path, sheet="Other")


def test_a_stray_far_cell_is_refused_before_loading(tmp_path):
    workbook = Workbook()
    workbook.active["A1"], workbook.active["XFD1048576"] = "id", "x"
    workbook.save(tmp_path / "t.xlsx")
    with pytest.raises(GradeError, match="stray cell"):
        read_table(tmp_path / "t.xlsx")


def test_a_wrong_column_lists_the_right_ones(save):
    table = read_table(save("t.csv", "Student ID,Word_choice\n1,2\n"))
    assert table.column("word choice") == 1
    with pytest.raises(GradeError, match='"Student ID", "Word_choice"'):
        table.column("voice")


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        ("3,5", 3.5),
        (" 4.0 ", 4),
        ("-1", -1),
        ("", None),
        ("nan", None),
        ("3/4", None),
        ("1,250", 1.25),
        ("1,250.5", 1250.5),
        ("1.2.3", None),
    ],
)
def test_numbers(cell, number):
    assert parse_number(cell) == number


@given(st.lists(st.text('ab ,;\t"\n\ré', max_size=30), min_size=1, max_size=8), st.sampled_from(",;\t"))
def test_rows_in_equal_rows_out(texts, separator):
    written = io.StringIO()
    csv.writer(written, delimiter=separator).writerows([("id", "text"), *enumerate(texts)])
    data = written.getvalue().encode()
    (table,) = read_tables(File(("t.csv",), len(data), lambda: io.BytesIO(data)))
    assert cells(table) == [[str(number), text.strip()] for number, text in enumerate(texts)]


def test_asap_has_every_essay(corpora):
    scores = {row.cells[0]: row.cells[6] for row in read_table(corpora / "asap" / "training_set_rel3.tsv").rows}
    assert (len(scores), scores["10534"]) == (12_978, "1")
