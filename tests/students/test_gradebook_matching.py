import pytest

from gradecli.students.gradebook_entry import GradebookEntry
from gradecli.students.gradebook_matching import Student, match_students

ENTRIES = [
    GradebookEntry(row=0, name="Ada Okafor", ids=("1", "aokafor")),
    GradebookEntry(row=1, name="Lee, Sam", ids=("2", "slee")),
    GradebookEntry(row=2, name="Lee, Sam", ids=("3", "slee2")),
    GradebookEntry(row=3, name="José van der Berg", ids=("004", "jberg")),
]


def rows(*students):
    return [match.entry and match.entry.row for match in match_students([Student(*each) for each in students], ENTRIES)]


@pytest.mark.parametrize(
    ("student", "row"),
    [
        (("3", "Sam Lee"), 2),
        (("3", "Samuel Lee"), 2),
        (("SLEE", ""), 1),
        (("4", ""), 3),
        (("4.0", ""), 3),
        (("1", "okaforada"), 0),
        (("1", "Participant"), 0),
        (("99", "Okafor, ADA"), 0),
        (("99", "vanderbergjose"), 3),
        (("ada_okafor.docx", ""), 0),
        (("2", "Ada Okafor"), 0),
        (("99", "Sam Lee"), None),
        (("99", "Ada"), None),
        (("99", "Ada Okafo"), None),
        (("1", "Ben Castellano"), None),
    ],
)
def test_one_student(student, row):
    assert rows(student) == [row]


def test_two_students_with_one_name_do_not_share_a_row():
    assert rows(("98", "Ada Okafor"), ("99", "Ada Okafor")) == [None, None]
    assert rows(("1", "Ada Okafor"), ("99", "Ada Okafor")) == [0, None]


def test_a_surname_in_common_does_not_pass_for_a_match_when_the_whole_name_is_in_another_row():
    entries = [
        GradebookEntry(row=0, name="Ada Okafor", ids=("1",)),
        GradebookEntry(row=1, name="Ben Okafor", ids=("2",)),
    ]
    matches = match_students([Student("1", "Ben Okafor"), Student("2", "Ada Okafor")], entries)
    assert [match.entry.name for match in matches] == ["Ben Okafor", "Ada Okafor"]
