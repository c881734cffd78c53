import io
import zipfile
from types import SimpleNamespace

import pytest

from gradecli.intake import read_submissions
from gradecli.settings import Settings

ESSAY = (
    "Our town should keep its library open late, because many students have no quiet place to work at home. "
    "The building is warm, the tables are wide, and the people at the desk know how to find almost anything. "
    "Some say that the extra hours would cost too much, but a well-read town repays what it spends."
)
WORD_NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def docx(body, prolog="", **parts):
    if not body.startswith("<"):
        body = "".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in body.split("\n"))
    links = '<Relationships><Relationship Type="x/officeDocument" Target="word/document.xml"/></Relationships>'
    document = f"{prolog}<w:document {WORD_NAMESPACES}><w:body>{body}</w:body></w:document>"
    return zipped({"_rels/.rels": links, "word/document.xml": document, **parts})


def xlsx(**sheets):
    from openpyxl import Workbook

    workbook = Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    buffer = io.BytesIO()
    workbook.save(buffer)
    return buffer.getvalue()


def pdf(*pages):
    """Each page is a list of (x, y, text), in 10-point Courier, which is 6 points wide."""
    objects = ["<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Courier>>"]
    for lines in pages:
        stream = "\n".join(f"BT /F 10 Tf {x} {y} Td ({text}) Tj ET" for x, y, text in lines)
        objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
        resources = "/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>"
        objects.append(f"<</Type/Page/Parent 2 0 R{resources}/Contents {len(objects)} 0 R>>")
    kids = " ".join(f"{number} 0 R" for number in range(5, len(objects) + 1, 2))
    objects[1] = f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF\n".encode()


@pytest.fixture(scope="session")
def essay():
    return ESSAY


@pytest.fixture(scope="session")
def make():
    return SimpleNamespace(zip=zipped, docx=docx, xlsx=xlsx, pdf=pdf)


@pytest.fixture
def save(tmp_path):
    """Writes a file, or a folder from a dictionary of files."""

    def write(name, content):
        path = tmp_path / name
        if isinstance(content, dict):
            for inner, data in content.items():
                write(f"{name}/{inner}", data)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture(scope="session")
def read():
    """The submissions by id, and the run's notes."""

    class Found(dict):
        notes = ""

    def run(*inputs, emails=False, **options):
        intake = read_submissions(inputs, Settings(**options), emails=emails)
        works = list(intake)
        found = Found({work.id: work for work in works})
        assert len(found) == len(works) == intake.expected
        found.notes = "\n".join(intake.notes)
        return found

    return run
