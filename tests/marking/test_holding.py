"""Export, the Review sheet and the feedback pages agree on who is held back."""

import re


def test_whoever_export_holds_back_is_on_review_and_has_no_mark_on_a_page(classroom, teacher):
    texts = ["Plant trees.", "Odd one.", "Odd two.", "Odd three.", "", "Build a pool.", "Mend roads.", "Paint it."]

    def hand_in():
        return classroom.table("class.csv", "id|text", *([f"s{at}", text] for at, text in enumerate(texts)))

    marks = classroom.table("marks.csv", "id|overall|content|comment", "s0|5||", "s2|4||", "s3||2|", "s5|6||Old words.")
    classroom.run(hand_in(), "--marks", marks, "-o", "first.xlsx")
    texts[5] = "Build a rink."
    classroom.run(hand_in(), "--marks", "first.xlsx", "--review", "0", "-o", "report.xlsx")
    classroom.table("book.csv", "Student|ID|Section|Essay (1)", *(f"|s{at}|A|" for at in range(len(texts))))
    classroom.run("export", "report.xlsx", "--into", "book.csv", "-o", "upload.csv")
    classroom.run("feedback", "report.xlsx", "--with-marks", "-o", "pages")

    review = teacher(classroom.folder / "report.xlsx")
    pages = {path.stem: path.read_text("utf-8") for path in (classroom.folder / "pages").glob("*.html")}
    held = {"s1", "s3", "s4", "s5"}
    assert {row[1] for row in classroom.rows("upload.csv")[1:] if not row[-1]} == held
    assert {id for id in review.ids("Review") if "Spot check" not in review.cell("Review", id, "Why").value} == held
    assert {id for id, page in pages.items() if not re.search(r"\d / 6", page)} == held
    assert "Old words." not in pages["s5"]
    assert "Old words." in review.cell("Review", "s5", "Why").value


def test_two_pieces_of_work_with_one_id_and_name_are_both_flagged(classroom):
    essays = classroom.table("class.csv", "id|name|text", "1|Ada Moss|One.", "1|Ada Moss|Two.", "1|Ben Vance|Three.")
    assert [bool(result.flags) for result in classroom.grade(essays).results.values()] == [True, True, False]
