import io
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.console import Console

from gradecli.core.errors import GradeError
from gradecli.core.settings import Settings
from gradecli.intake import read_submissions, walking
from gradecli.reports.terminal.dry_run import print_dry_run
from gradecli.students.ids import unique_ids


@pytest.fixture(params=["folder", "zip", "zip in a zip"])
def download(request, save, make):
    def write(files):
        if request.param == "folder":
            return save("download", files)
        packed = make.zip(files)
        return save("download.zip", packed if request.param == "zip" else make.zip({"wrapper/inner.zip": packed}))

    return write


def test_canvas(download, make, read, essay):
    found = read(
        download(
            {
                "okaforada_LATE_4412_90871_My essay.docx": make.docx(essay),
                "okaforada_LATE_4412_90872_cover.txt": "Sorry this is late.",
                "núñezbo_4413_text.html": f"<title>E: 1: Bo Núñez</title><h1>E: 1: Bo Núñez</h1><div>{essay}</div>",
                "licy_4414_link.html": "<h1>E: Cy Li</h1><a href='https://example.org'>Click</a>",
                "LATE_anon_x7Kp2_90873_essay.txt": essay,
                "__MACOSX/._okaforada_4412_90871_My essay.docx": "x",
                "~$aforada.docx": "x",
                ".DS_Store": "x",
            }
        )
    )
    assert sorted(found) == ["4412", "4413", "4414", "x7Kp2"]
    assert (found["4412"].text, found["4412"].late, found["4412"].flags) == (essay, True, ())
    assert found["4412"].source.endswith("My essay.docx")
    assert "cover.txt" in found["4412"].notes[0]
    assert (found["4413"].text, found["4413"].name, found["4413"].left_out[0].kind) == (essay, "Bo Núñez", "title line")
    assert (found["4414"].status, found["x7Kp2"].late) == ("unreadable", True)


def test_moodle(download, make, read, essay):
    found = read(
        download(
            {
                "Ada Okafor_5531_assignsubmission_file/sub/essay.docx": make.docx(essay),
                "Ada Okafor_5531_assignsubmission_onlinetext/onlinetext.html": "<p>See attached.</p>",
                "Bo Li_5532_assignsubmission_onlinetext_onlinetext.html": f"<p>{essay}</p>",
                "Participant_5533_assignsubmission_file_/work.zip": make.zip({"essay.txt": essay}),
                "Cy Moss_5534_assignsubmission_file_scan.jpg": "x",
                "Cy Moss_5534_assignsubmission_onlinetext_onlinetext.html": "<p>See my photo.</p>",
            }
        )
    )
    assert {key: (work.name, work.text) for key, work in found.items()} == {
        "5531": ("Ada Okafor", essay),
        "5532": ("Bo Li", essay),
        "5533": ("", essay),
        "5534": ("Cy Moss", ""),
    }
    assert found["5534"].status == "unreadable"


def test_blackboard(download, read, essay):
    def receipt(student, typed="There is no student submission text data for this assignment.", file=""):
        return (
            f"Name: {student}\r\nAssignment: Essay_1\r\n\r\nSubmission Field:\r\n{typed}\r\n\r\n"
            f"Comments:\r\nPlease be kind.\r\n\r\nFiles:\r\n\tFilename: {file}\r\n"
        )

    found = read(
        download(
            {
                "Essay_1_aokafor_attempt_2025-03-03-21-14-09.txt": receipt("Ada Okafor (aokafor)"),
                "Essay_1_aokafor_attempt_2025-03-03-21-14-09_essay.txt": essay,
                "Essay_1_aokafor_attempt_2025-03-01-09-00-00.txt": receipt("Ada Okafor (aokafor)"),
                "Essay_1_aokafor_attempt_2025-03-01-09-00-00_essay.txt": "Old. " + essay * 2,
                "Essay_1_bo_li_attempt_2025-03-03-10-00-00.txt": receipt("Bo Li (bo_li)", f"<p>{essay}</p>"),
                "Essay_1_cy_attempt_2025-03-03-10-00-00.txt": receipt("Cy Moss (cy)", file="mangled.txt"),
                "mangled.txt": essay,
            }
        )
    )
    assert {key: work.text for key, work in found.items()} == dict.fromkeys(["aokafor", "bo_li", "cy"], essay)
    assert ["earlier attempt" in note for note in found["aokafor"].notes] == [True]


def test_brightspace_orders_attempts_by_the_clock(download, read, essay):
    times = {"914 AM": "Early", "1101 AM": "Later", "111 PM": "Last", "1230 PM": "Noon"}
    files = {f"20417-118203 - Ada - Okafor - Mar 3, 2025 {at}/e.txt": f"{word} {essay}" for at, word in times.items()}
    (work,) = read(download(files | {"index.html": essay})).values()
    assert (work.id, work.name, work.text.split()[0], len(work.notes)) == ("20417", "Ada - Okafor", "Last", 3)


def test_teams_needs_an_assignment_and_takes_the_highest_version(download, read, essay):
    ada = "7B - Student Work/Submitted files/Okafor, Ada"
    path = download(
        {
            f"{ada}/Essay 1/Version 9/e.txt": "Old",
            f"{ada}/Essay 1/Version 10/e.txt": essay,
            f"{ada}/Poem/p.txt": "Roses",
            "7B - Student Work/Working files/Li, Bo/Essay 1/e.txt": "Draft",
        }
    )
    with pytest.raises(GradeError, match=r'"Essay 1", "Poem".*--assignment'):
        read(path)
    assert {key: work.text for key, work in read(path, assignment="essay 1").items()} == {"Okafor, Ada": essay}


def test_sakai_edx_and_turnitin(save, read, essay):
    ada = "Essay/Okafor, Ada(aok)"
    sakai = {f"{ada}/{name}": "x " * 99 for name in ("timestamp.txt", "comments.txt", "Feedback Attachment(s)/f.txt")}
    sakai |= {f"{ada}/Submission attachment(s)/e.txt": essay, "Essay/grades.csv": "id,grade"}
    edx = {"[1]A, [1]B, [1]C/[1] - u77 - prompt_0.txt": essay, "submissions.csv": "course_id,name"}
    turnitin = {"2012345678 - Ada.txt": essay, "manifest.txt": "x"}
    found = read(save("sakai", sakai), save("edx", edx), save("turnitin", turnitin))
    assert {key: work.text for key, work in found.items()} == dict.fromkeys(["aok", "u77", "2012345678"], essay)


def test_classroom_never_merges_files_that_only_share_a_name(download, read, essay):
    names = ["Ada Okafor - Library", "Bo Li - Library", "Essay", "Essay(1)"]
    found = read(download({f"{name}.txt": essay for name in names}))
    assert {key: work.name for key, work in found.items()} == dict(
        zip(names, ["Ada Okafor", "Bo Li", "", ""], strict=True)
    )


@pytest.mark.parametrize(
    "names", [("smith_2024_10_05", "jones_2024_10_05"), ("essay_2024_1_smith", "essay_2024_2_jones")]
)
def test_ordinary_names_are_not_taken_for_canvas(save, read, essay, names):
    assert set(read(save("class", {f"{name}.txt": essay for name in names}))) == set(names)


def test_the_pictures_saved_with_a_web_page_are_no_students(save, read, essay):
    assert list(read(save("class", {"ada.html": essay, "ada_files/image.png": "x"}))) == ["ada"]


def test_a_folder_for_each_student(save, read, essay):
    assert list(read(save("class", {"Ada/essay.txt": essay, "Bo/essay.txt": essay}))) == ["Ada", "Bo"]


def test_two_full_essays_from_one_student_are_flagged(save, read, essay):
    work = read(save("c", {"li_41_9001_final.txt": essay, "li_41_9002_draft.txt": essay + " More."}))["41"]
    assert (work.text, work.flags[0].code) == (essay, "extraction")


def test_an_unreadable_latest_attempt_does_not_fall_back(save, read, essay):
    files = {"Submitted files/Ada/E/Version 1/e.txt": essay, "Submitted files/Ada/E/Version 2/e.pages": "x"}
    assert read(save("c", files))["Ada"].status == "unreadable"


def test_earlier_reports_and_the_runs_own_files_are_ignored(save, make, read, essay):
    report = make.xlsx(**{"Essays": [["id", "text"], [1, essay]], "grade-data": [["x"]]})
    others = {"c.graded-2.csv": f"id,text\n1,{essay}", "c.feedback/ada.html": essay, "renamed.xlsx": report}
    folder = save("c", {"ada.txt": essay, "task.txt": "Write.", "marks.csv": "id,overall\nada,3"} | others)
    assert list(read(folder, prompt=str(folder / "task.txt"))) == ["ada"]
    with pytest.raises(GradeError, match="--marks"):
        read(folder / "renamed.xlsx")


@pytest.mark.skipif(os.name == "nt", reason="links need privileges")
def test_link_loops_are_not_followed(save, read, essay):
    folder = save("c", {"sub/ada.txt": essay})
    for name, target in {"up": folder.parent, "back": folder, "self.txt": folder / "sub" / "self.txt"}.items():
        (folder / "sub" / name).symlink_to(target)
    assert {key: work.status for key, work in read(folder).items()} == {"ada": None, "self": "unreadable"}


def test_an_archives_paths_are_only_names(save, make, read, essay, tmp_path):
    path = save("deep/c.zip", make.zip({"../ada.txt": essay, "sub\\bo.txt": essay}))
    assert list(read(path)) == ["ada", "bo"]
    assert [file.name for file in tmp_path.rglob("*.*")] == ["c.zip"]


def test_archives_past_a_limit_are_refused_alone(save, make, read, essay, monkeypatch):
    nested = make.zip({"e.txt": essay})
    for _ in range(4):
        nested = make.zip({"deep.zip": nested})
    allowance = walking._Allowance
    monkeypatch.setattr(walking, "_Allowance", lambda: allowance(size=5000, entries=10))
    many = make.zip({f"{number}.txt": "x" for number in range(11)})
    found = read(
        save("c", {"a.zip": nested, "big.zip": make.zip({"e.txt": "x" * 5001}), "many.zip": many, "ok.txt": "x"})
    )
    assert {key: "limit" in work.reason for key, work in found.items()} == {
        "deep": True,
        "big": True,
        "many": True,
        "ok": False,
    }


def test_many_students_archives_are_each_reopened(save, make, read):
    files = {f"s{n}_{n}_900{n}_work.zip": make.zip({"e.txt": f"Text {n}"}) for n in range(1, 21)}
    assert [work.text for work in read(save("c.zip", make.zip(files))).values()] == [f"Text {n}" for n in range(1, 21)]


def test_nothing_to_grade_is_an_error(tmp_path, read):
    with pytest.raises(GradeError, match="no work"):
        read(tmp_path)
    with pytest.raises(GradeError, match="no file or folder"):
        read(tmp_path / "gone")


def test_the_dry_run_shows_students_text_as_text(save):
    folder = save("c", {"[red]ada.txt": "Name: Ada Okafor\n[bold]Hi\x1b[2J there", "bo.pages": "x"})
    shown = io.StringIO()
    print_dry_run(read_submissions([folder], Settings()), Console(file=shown, width=120))
    for part in ("[red]ada", "[bold]Hi", "Left out: name block", "Apple Pages", "2 students: 1 read, 1 unreadable"):
        assert part in shown.getvalue()
    assert "\x1b" not in shown.getvalue()


@given(st.lists(st.sampled_from(["a", "a (2)", "a (3)", "a (2) (2)", "b"])))
def test_ids_become_unique_and_the_first_keeps_its_own(wanted):
    ids = unique_ids(wanted)
    assert len(set(ids)) == len(wanted)
    assert all(ids[wanted.index(identifier)] == identifier for identifier in wanted)
