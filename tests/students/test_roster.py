import pytest

from gradecli.core.errors import GradeError

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Essay 1 (7781)
,,,,,Manual Posting
    Points Possible,,,,,20.00
"Okafor, Ada",4412,S0091,aokafor,Period 2,
"Lee, Sam",4413,S0092,slee,Period 2,
"Lee, Sam",4414,S0093,slee2,Period 3,
"Student, Test",9,,x,Period 2,
"""


def test_the_missing_are_added_and_strangers_listed(save, read, essay):
    files = {"okaforada_4412_9001_e.txt": essay, "leesam_4414_9002_e.txt": essay, "moss_77_9003_e.txt": essay}
    found = read(save("c", files), roster=save("r.csv", CANVAS))
    assert {key: work.status for key, work in found.items()} == {
        "4414": None,
        "77": None,
        "4412": None,
        "4413": "missing",
    }
    assert (found["4412"].name, found["4412"].class_name) == ("Okafor, Ada", "Period 2")
    assert "moss_77_9003_e.txt" in found.notes
    assert "--roster" not in found.notes


def test_a_download_without_a_roster_suggests_one(save, read, essay):
    assert "--roster" in read(save("c", {"okaforada_4412_9001_e.txt": essay})).notes


def test_two_students_of_one_name_are_never_guessed_between(save, read, essay):
    found = read(save("c", {"Sam Lee - Essay.txt": essay}), roster=save("r.csv", CANVAS))
    assert "4413" in found["Sam Lee - Essay"].notes[0]
    assert all(
        found[key].status == "missing" and "Sam Lee - Essay.txt" in found[key].reason for key in ("4413", "4414")
    )


def test_two_rows_of_one_name_are_never_guessed_between(save, read, essay):
    found = read(save("t.csv", f'name,text\nAda Okafor,"{essay}"\nAda Okafor,Other\n'), roster=save("r.csv", CANVAS))
    assert found["4412"].status == "missing"
    assert found["Ada Okafor"].text == essay


@pytest.mark.parametrize(
    "name", ["Ada Okafor - Essay", "essay_okafor_ada", "AdaOkafor", "S0091", "aokafor", "4412 essay"]
)
def test_a_file_named_for_a_student_gets_the_rosters_id(save, read, essay, name):
    assert read(save("c", {f"{name}.txt": essay}), roster=save("r.csv", CANVAS))["4412"].text == essay


def test_an_id_column_of_names_matches_and_is_left_as_it_is(save, read):
    found = read(save("t.csv", "id,text\nAda Okafor,Mine\n"), roster=save("r.csv", CANVAS))
    assert list(found) == ["Ada Okafor", "4413", "4414"]


def test_the_name_at_the_top_of_the_page_can_match(save, read, essay):
    assert read(save("c", {"Essay.txt": f"Ada Okafor\n{essay}"}), roster=save("r.csv", CANVAS))["4412"].text == essay


def test_one_students_loose_files_make_one_row(save, read, essay):
    files = {"Ada Okafor/draft.txt": essay + " Old.", "Ada Okafor/final.txt": essay}
    found = read(save("c", files), roster=save("r.csv", CANVAS))
    assert (len(found), found["4412"].text) == (3, essay)


@pytest.mark.parametrize(
    ("roster", "file", "ids"),
    [
        (
            "Identifier,Full name\nParticipant 5531,Ada Okafor\nParticipant 5532,Bo Li\n",
            "Participant_5531_assignsubmission_file_e.txt",
            ["5531", "5532"],
        ),
        (
            "OrgDefinedId,Last Name,First Name,End-of-Line Indicator\n#0091,Okafor,Ada,#\n#0092,Li,Bo,#\n",
            "20417-1 - Ada Okafor - Mar 3, 2025 914 PM/e.txt",
            ["0091", "0092"],
        ),
        (
            "Last Name,First Name,Username,Student ID,E [Total Pts: 20] |664\nOkafor,Ada,aok,1,\nLi,Bo,bli,2,\n",
            "E_aok_attempt_2025-03-03-21-14-09_e.txt",
            ["aok", "bli"],
        ),
        ("Ada Okafor\nBo Li\n", "Ada Okafor.txt", ["Ada Okafor", "Bo Li"]),
        ("Okafor, Ada\nLi, Bo\n", "Ada Okafor.txt", ["Okafor, Ada", "Li, Bo"]),
        ("Name\nOkafor, Ada\nLi, Bo\n", "Ada Okafor.txt", ["Okafor, Ada", "Li, Bo"]),
    ],
)
@pytest.mark.parametrize("suffix", ["csv", "txt"])
def test_gradebooks_and_bare_lists(save, read, essay, roster, file, ids, suffix):
    found = read(save("c", {file: essay}), roster=save(f"r.{suffix}", roster))
    assert [(key, work.status) for key, work in found.items()] == list(zip(ids, [None, "missing"], strict=True))


def test_a_roster_without_students_says_what_it_needs(save, read, essay):
    with pytest.raises(GradeError, match='"id" or "name"'):
        read(save("a.txt", essay), roster=save("r.csv", "colour,size\nred,3\n"))


@pytest.mark.parametrize(
    ("file", "heading", "writer"),
    [
        ("Faith in science", "", None),
        ("Faith in science", "Omar", "Omar"),
        ("Faith", "Omar", None),
        ("Faith final essay", "", "Faith"),
        ("On Martin King", "By Omar", None),
        ("On Martin King", "", "Martin King"),
        ("essay", "Faith\nOmar", None),
    ],
)
def test_a_name_in_a_title_is_not_the_writers(save, read, essay, file, heading, writer):
    found = read(save("c", {f"{file}.txt": f"{heading}\n{essay}"}), roster=save("r.txt", "Faith\nOmar\nMartin King\n"))
    work = next(iter(found.values()))
    assert sum(other.status == "missing" for other in found.values()) == 3 - bool(writer)
    assert writer in (None, work.id)
    assert ("roster" in " ".join(work.notes)) == (writer is None)


def test_a_middle_name_may_be_left_out(save, read, essay):
    found = read(
        save("c", {"Mia Novak - Essay.txt": essay}), roster=save("r.csv", 'id,name\n31,"Novak, Mia Rose"\nTotal,1\n')
    )
    assert (list(found), found["31"].text) == (["31"], essay)


def test_work_keeps_its_name_where_the_roster_has_its_id_for_someone_else(save, read):
    roster = save("r.csv", "id,name\n05,Ada Okafor\n6,Mia Novak\n#6,Sam Lee\n")
    found = read(save("t.csv", "id,name,text\n5,Ben Moss,Mine\n6,Sam Lee,Ours\n"), roster=roster)
    assert [(work.name, work.text) for work in found.values()] == [
        ("Ben Moss", "Mine"),
        ("Sam Lee", "Ours"),
        ("Ada Okafor", ""),
        ("Mia Novak", ""),
    ]
