import csv
import io

from hypothesis import given
from hypothesis import strategies as st

from gradecli.gradebook.export_file import ExportFile

CELLS = st.text('ab ,;\t"\r\né', max_size=6).map(str.strip)
ROWS = st.lists(st.lists(CELLS, min_size=3, max_size=3), min_size=1, max_size=5)
DIALECTS = st.fixed_dictionaries(
    {"delimiter": st.sampled_from(",;\t"), "quoting": st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])}
)


def written(rows, dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


@given(ROWS, DIALECTS)
def test_cells_are_read_as_the_csv_module_wrote_them(rows, dialect):
    file = ExportFile(written(rows, dialect), "utf-8", dialect["delimiter"])
    assert [[field.value for field in record] for record in file.records()][: len(rows)] == rows


@given(ROWS, DIALECTS, st.integers(0, 2))
def test_filling_a_cell_changes_nothing_else(rows, dialect, column):
    rows[-1][column] = ""
    file = ExportFile(written(rows, dialect), "utf-8", dialect["delimiter"])
    rows[-1][column] = "7,5"
    assert file.with_cells(column, {len(rows) - 1: "7,5"}).text == written(rows, dialect)
