import io
import zipfile

import docx
import pypdfium2
import pytest
from docx.oxml.ns import qn

from gradecli.files.file import File
from gradecli.pages.page import Note, Page, Run
from gradecli.pages.returning.pdf_page import render_pdf
from gradecli.pages.returning.word_comments import with_comments

ANA, BO = "Schools should start later, because we need sleep.", "Odd as it seems, dogs are better than cats."
CANVAS = ("ruizana_11_901_My essay.docx", "chenbo_LATE_12_902_essay.txt")
MOODLE = ("Ana Ruiz_11_assignsubmission_file/essay.docx", "Bo Chen_12_assignsubmission_file_essay.txt")
BRIGHTSPACE = ("11-77 - Ana Ruiz - Mar 3, 2025 914 PM/essay.docx", "12-77 - Bo Chen - Mar 3, 2025 915 PM - essay.txt")


def saved(document):
    document.save(buffer := io.BytesIO())
    return buffer.getvalue()


def content(name, text):
    if name.endswith(".docx"):
        (document := docx.Document()).add_paragraph(text)
        return saved(document)
    if name.endswith(".pdf"):
        return render_pdf([Page(text, "", (), "", "", "", (), {})], "")
    return text.encode()


def said_in(name, data):
    if name.endswith(".docx"):
        document = docx.Document(io.BytesIO(data))
        parts = (*document.paragraphs, *document.comments)
        return " ".join(" ".join(part.text for part in parts).split())
    if name.endswith(".pdf"):
        return " ".join(pypdfium2.PdfDocument(data)[0].get_textpage().get_text_range().split())
    return data.decode()


@pytest.fixture
def download(classroom):
    def write(texts, name="download.zip"):
        with zipfile.ZipFile(classroom.folder / name, "w") as archive:
            for entry, text in texts.items():
                archive.writestr(entry, content(entry, text))
        return name

    return write


@pytest.fixture
def returned(classroom, download):
    """Grades a download, with a mark and a comment for Ana, and gives the outcome with the zip's `files`."""

    def run(texts, later=None, output="back.zip"):
        marks = classroom.table("marks.csv", "name|overall|comment", "Ana Ruiz|5|Well argued – Ana.")
        classroom.grade(download(texts), "--marks", marks)
        source = download(later, "later.zip") if later else "download.zip"
        outcome = classroom.run("feedback", "out.jsonl", "--for-upload", source, "-o", output, "--with-marks")
        if not outcome.status and output.endswith(".zip"):
            with zipfile.ZipFile(classroom.folder / output) as archive:
                outcome.files = {name: said_in(name, archive.read(name)) for name in archive.namelist()}
        return outcome

    return run


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (CANVAS, CANVAS),
        (("ruizana_11_901_a.pdf", "chenbo_12_902_b.html"), ("ruizana_11_901_a.pdf", "chenbo_12_902_b.html")),
        (MOODLE, ("Ana Ruiz_11_assignsubmission_file/Feedback.docx", "Bo Chen_12_assignsubmission_file_Feedback.docx")),
        ([f"Essay 1/{name}" for name in BRIGHTSPACE], (BRIGHTSPACE[0], BRIGHTSPACE[1].replace(".txt", ".docx"))),
    ],
)
def test_each_student_gets_their_own_and_no_held_mark(returned, names, expected):
    files = returned(dict(zip(names, (ANA, BO), strict=True))).files
    assert set(files) == set(expected)
    ana, bo = (files[name] for name in expected)
    assert all(words in ana for words in ("Well argued – Ana.", "5 / 6", "start later"))
    assert "dogs are better" in bo
    assert not any(words in bo for words in ("Ana", "/ 6", "another topic"))


@pytest.mark.parametrize(
    ("ana", "other", "reason"),
    [
        (CANVAS[0], "chenbo_12_text.html", "only for work that was uploaded"),
        (CANVAS[0], "chenbo_12_902_photo.jpg", "as a .jpg file"),
        (MOODLE[0], "Group B_12_assignsubmission_file/essay.txt", "a group's work"),
    ],
)
def test_what_cannot_go_back_is_named(returned, ana, other, reason):
    outcome = returned({ana: ANA, other: BO})
    assert len(outcome.files) == 1
    assert reason in outcome.said


def test_a_moodle_group_that_the_roster_shows_gets_no_file(classroom, download):
    roster = classroom.table(
        "worksheet.csv",
        "Identifier|Full name|Group|Grade|Maximum Grade|Grade can be changed",
        "Participant 11|Ana Ruiz|Owls||6|Yes",
        "Participant 12|Bo Chen|Foxes||6|Yes",
    )
    classroom.grade(download({"Owls_12_assignsubmission_file/essay.txt": ANA}), "--roster", roster)
    outcome = classroom.run("feedback", "out.jsonl", "--for-upload", "download.zip")
    assert "Nothing can go back in a zip, because it looks like a group's work" in outcome.said


def test_a_rosters_ids_and_absent_students_do_not_get_in_the_way(classroom, download):
    roster = classroom.table("roster.csv", "id|name", "12|Ana Ruiz", "11|Bo Chen", "13|Cy Dunn")
    classroom.grade(download(dict(zip(BRIGHTSPACE, (ANA, BO), strict=True))), "--roster", roster)
    classroom.run("feedback", "out.jsonl", "--for-upload", "download.zip")
    with zipfile.ZipFile(classroom.folder / "out.feedback.zip") as archive:
        ana, bo = (said_in(name, archive.read(name)) for name in sorted(archive.namelist()))
    assert "start later" in ana
    assert "Feedback for Bo Chen" in bo


def test_work_that_has_changed_gets_no_old_feedback(returned):
    outcome = returned({MOODLE[0]: ANA, MOODLE[1]: BO}, {MOODLE[0]: ANA, MOODLE[1]: "A new essay."})
    assert len(outcome.files) == 1
    assert "not the work that was graded" in outcome.said


def test_another_download_is_refused(returned):
    outcome = returned({CANVAS[0]: ANA}, {CANVAS[0]: BO})
    assert "None of the work in later.zip is the work in the report" in outcome.said


def test_only_an_earlier_zip_is_replaced(returned, download):
    assert [returned({CANVAS[0]: ANA}).status for _ in range(2)] == [0, 0]
    assert "stays as it is" in returned({CANVAS[0]: ANA}, output="download.zip").said
    assert "was not written by grade feedback" in returned({CANVAS[0]: ANA}, output=download({"a": ""}, "my.zip")).said


def test_other_downloads_go_to_a_folder(returned, classroom):
    assert "Give -o a folder" in returned({"Ana Ruiz.docx": ANA}).said
    returned({"Ana Ruiz.docx": ANA}, output="back")
    assert "Well argued" in said_in(".docx", (classroom.folder / "back" / "Ana-Ruiz.docx").read_bytes())


def looks(document):
    runs = (run for paragraph in document.paragraphs for run in paragraph.runs)
    return [(letter, run.bold, run.italic, run.font.name) for run in runs for letter in run.text]


def commented_words(document):
    words, open_ids = {}, set()
    for element in document.element.body.iter():
        if element.tag in (qn("w:commentRangeStart"), qn("w:commentRangeEnd")):
            open_ids ^= {int(element.get(qn("w:id")))}
        for id in open_ids if element.tag == qn("w:t") else ():
            words[id] = words.get(id, "") + element.text
    return {comment.text: words[comment.comment_id] for comment in document.comments}


def test_comments_stand_beside_their_words_and_the_look_stays(tmp_path):
    document = docx.Document()
    document.add_comment(document.add_paragraph("Ana Ruiz, We belive club").runs, "My own note.", "Ana")
    paragraph = document.add_paragraph("\tWe bel")
    paragraph.add_run("ive in\tsleep. It").bold = True
    paragraph.add_run(" helps  us. So do naps.").font.name = "Georgia"
    document.save(path := tmp_path / "essay.docx")
    runs = (
        *(Run("We "), Run("belive", ("error",), "believe", after="A"), Run(" in sleep. ")),
        *(Run("It helps us.", ("step",), before="1"), Run(" So do naps.")),
    )
    steps = (Note("1", "Back it up", "It helps us.", "Add a fact."), Note("2", "Say it once", "Cut words", "Once."))
    mistakes = (Note("A", "Spelling", text="Look it up."),)
    page = Page("", "", (), "", "<b>Good</b>", "", (runs,), {}, next_steps=steps, mistakes=mistakes)
    commented = docx.Document(io.BytesIO(with_comments(File.on_disk(path), page)))
    assert looks(commented) == looks(document)
    assert {
        "My own note.": "Ana Ruiz, We belive club",
        "From your teacher:\n<b>Good</b>": "We",
        "“Cut words”\nNext step 2: Say it once\nOnce.": "We",
        "Spelling. Write “believe”. Look it up.": "belive",
        "Next step 1: Back it up\nAdd a fact.": "It helps  us.",
    }.items() <= commented_words(commented).items()
