import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradecli.core.errors import GradeError
from gradecli.files.file import File
from gradecli.intake.documents import read_document
from gradecli.tables.table import is_table, read_tables

EDITS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 400), st.binary(max_size=4)), min_size=1, max_size=3)


@pytest.fixture(scope="module")
def samples(make, essay):
    return {
        "a.docx": make.docx(essay),
        "a.pdf": make.pdf([(72, 700, "A well-"), (72, 688, "read town")]),
        "a.rtf": rb"{\rtf1\ansi{\*\x y}\u8220?One\'94\par {\v two}}",
        "a.html": f"<html><style>.a{{display:none}}</style><p>{essay}<br><b>More</b>".encode(),
        "a.eml": b"From: Ada <a@example.org>\nContent-Type: text/plain; charset=utf-8\n\nHello\n",
        "a.csv": f'id,text\n1,"{essay}"\n2,"Two\nlines"\n'.encode(),
        "a.xlsx": make.xlsx(Sheet=[["id", "text"], [1, essay]]),
    }


@pytest.mark.parametrize("name", ["a.docx", "a.pdf", "a.rtf", "a.html", "a.eml", "a.csv", "a.xlsx"])
@given(edits=EDITS)
def test_a_damaged_file_is_read_or_refused_with_a_sentence(samples, name, edits):
    data = samples[name]
    for share, removed, inserted in edits:
        at = int(share * len(data))
        data = data[:at] + inserted + data[at + removed :]
    file = File((name,), len(data), lambda: io.BytesIO(data))
    try:
        if is_table(name):
            assert all(len(row.cells) == len(table.headers) for table in read_tables(file) for row in table.rows)
        else:
            assert isinstance(read_document(file).text, str)
    except GradeError as error:
        assert str(error).endswith(".")
