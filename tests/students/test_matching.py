import pytest

from gradecli.students.identity import Identity
from gradecli.students.matching import Matcher
from gradecli.students.names import could_be_one_person, fits, parse_name


def student(id, name="", text="", **more):
    return Identity(id, name, **{"official": bool(id), "text_hash": text} | more)


def file(name, text):
    return student(name, text=text, official=False)


def positions(sought, known):
    return [match.student and known.index(match.student) for match in Matcher(known).match_all(sought)]


GRADEBOOK = [
    student("1", "Ada Okafor", aliases=("aokafor",)),
    student("2", "Lee, Sam", aliases=("slee",)),
    student("3", "Lee, Sam", aliases=("slee2",)),
    student("004", "José van der Berg", aliases=("jberg",)),
    student("5", "Novak, Mia Rose", aliases=("mnovak",)),
]


@pytest.mark.parametrize(
    ("id", "name", "position"),
    [
        ("3", "Sam Lee", 2),
        ("3", "Samuel Lee", 2),
        ("SLEE", "", 1),
        ("4", "", 3),
        ("4.0", "", 3),
        ("#4", "", 3),
        ("1", "okaforada", 0),
        ("1", "Participant", 0),
        ("1", "Ada", 0),
        ("99", "Okafor, ADA", 0),
        ("99", "vanderbergjose", 3),
        ("ada_okafor.docx", "", 0),
        ("2", "Ada Okafor", 0),
        ("99", "Mia Novak", 4),
        ("99", "Mia R. Novak", 4),
        ("99", "Ada Grace Okafor", 0),
        ("aokafor", "Tiny Okafor", 0),
        ("99", "Mia Rose", None),
        ("99", "Mia Jane Novak", None),
        ("99", "Sam Lee", None),
        ("99", "Ada", None),
        ("Ada and Ben Okafor", "", None),
        ("99", "Ada Okafo", None),
        ("1", "Ben Castellano", None),
        ("1", "Ada Castellano", None),
        ("1", "castellanoada", None),
        ("1", "Ben Okafor", None),
    ],
)
def test_one_student(id, name, position):
    assert positions([student(id, name)], GRADEBOOK) == [position]


@pytest.mark.parametrize(
    ("first", "second", "same", "possibly"),
    [
        ("O’Neil, Zoë", "zoe oneil", True, True),
        ("Ann Smith-Jones", "Ann Smith Jones", True, True),
        ("王小明", "王 小明", True, True),
        ("Tom Ford Jr.", "Ford, Tom", True, True),
        ("Ann Smith-Jones", "Ann Jones", False, True),
        ("Bill Smith", "William Smith", False, True),
        ("Jon Smith", "John Smith", False, True),
        ("María García", "María García López", False, True),
        ("Ana García López", "María García López", False, False),
        ("Jan van Dijk", "Jan van Berg", False, False),
        ("Student 1", "Student 12", False, False),
    ],
)
def test_two_names(first, second, same, possibly):
    names = parse_name(first), parse_name(second)
    assert (fits(*names), could_be_one_person(*names)) == (same, possibly)


def test_two_pieces_of_work_do_not_share_a_student():
    assert positions([student("98", "Ada Okafor"), student("99", "Ada Okafor")], GRADEBOOK) == [None, None]
    assert positions([student("1", "Ada Okafor"), student("99", "Ada Okafor")], GRADEBOOK) == [0, None]
    assert positions([student("1"), student("1")], GRADEBOOK) == [None, None]


def test_a_whole_name_elsewhere_overrules_an_id():
    twins = [student("70001", "Ada Okafor"), student("70002", "Ben Okafor")]
    assert positions([student("70001", "Ben Okafor"), student("70002", "Ada Okafor")], twins) == [1, 0]


def test_a_namesake_with_another_id_of_the_same_system_is_someone_else():
    _, stranger = Matcher(GRADEBOOK).match_all([student("2", "Sam Lee"), student("8", "Ada Okafor")])
    assert (stranger.student, stranger.problem) == (None, "Ada Okafor has the id 1, not 8.")


def test_ids_that_differ_only_in_their_zeros_are_two_people():
    known = [student("007"), student("7"), student("09"), student("009")]
    assert positions([student("7"), student("007"), student("9")], known) == [1, 0, None]


def test_a_number_is_looked_up_in_the_column_that_has_the_classs_ids():
    known = [student("1", aliases=("2",)), student("2", aliases=("30",)), student("9", aliases=("40",))]
    assert positions([student("2"), student("30"), student("40"), student("9")], known) == [0, 1, 2, None]


def test_a_name_without_its_middle_name_waits_for_the_other_student_that_it_fits():
    known = [student("1", "Mia Novak"), student("2", "Mia Rose Novak")]
    assert positions([student("", "Mia Novak")], known) == [None]
    assert positions([student("", "Mia Novak"), student("", "Mia Rose Novak")], known) == [0, 1]


def test_a_text_tells_namesakes_apart_and_leaves_the_other():
    before = [student("", "Sam Lee", "a"), student("", "Sam Lee", "b")]
    assert positions(before, [student("", "Sam Lee", "new"), student("", "Sam Lee", "a")]) == [1, 0]
    assert positions(before, [student("", "Sam Lee", "new"), student("", "Sam Lee", "newer")]) == [None, None]


def test_a_text_never_overrules_an_id_or_a_name():
    before = [student("11", text="a"), student("12", text="b"), student("", "Ada Okafor", "c")]
    now = [student("11", text="b"), student("13", text="a"), student("", "Ben Moss", "c")]
    assert positions(before, now) == [0, None, None]


def test_a_text_follows_a_renamed_file_unless_a_classmate_had_it_too():
    assert positions([file("scan 4", "a")], [file("Ada Okafor", "a")]) == [0]
    assert positions([file("ada", "a"), file("ben", "a")], [file("ada", "a"), file("ben v2", "b")]) == [0, None]


def test_files_that_a_download_numbered_are_known_by_their_texts():
    before = [file("Essay", "a"), file("Essay (1)", "b"), file("Essay (2)", "c")]
    assert positions(before, [file("Essay", "b"), file("Essay (1)", "a"), file("Essay (2)", "new")]) == [1, 0, 2]
