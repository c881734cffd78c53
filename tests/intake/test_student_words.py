import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradecli.core.records import Submission
from gradecli.intake.documents import Document
from gradecli.intake.trimming.student_words import student_words

CITATION = 'Lindqvist, Maren. "Open Late." Example Review, 2019, pp. 1-9.'


def trim(text, name="", emails=False):
    return student_words(Submission(id="1", name=name), Document(text), emails=emails)


@pytest.mark.parametrize(
    "block",
    [
        "Ada Okafor\nMs. Rivera\nEnglish 10\n3 March 2025",
        "Name: Ada Okafor\nClass: 7B\nDate: 03/03/25",
        "Ada Okafor\n\nProfessor Rivera\n\nENG 101\n\nMarch 3rd, 2025",
        "Ada Okafor\nMr. Li\nCreative Nonfiction\nPeriod 3",
        "By Ada Okafor",
    ],
)
def test_the_name_block_goes_and_the_title_stays(block, essay):
    work = trim(f"{block}\nOpen Late\n{essay}")
    assert (work.text, work.name) == (f"Open Late\n{essay}", "Ada Okafor")
    assert [(part.kind, part.text, part.position) for part in work.left_out] == [("name block", block, 0)]


def test_a_bare_name_goes_only_when_it_is_known_to_be_the_students(essay):
    assert trim(f"Ada Okafor\n{essay}", "Okafor, Ada").text == essay
    assert trim(f"Ada Okafor\n{essay}", "okaforada").text == essay
    assert trim(f"Rosa Parks\n{essay}", "Ada Okafor").left_out == ()


@pytest.mark.parametrize(
    "opening",
    [
        "Dear Ms. Rivera,",
        "Mr. Rivera",
        "Teacher: Why are you late?\nStudent: The library was shut!",
        "Period 3 is the worst.",
        "On March 3, 2025, the library shut.",
        "By Monday Morning We Knew",
        "Class: it divides our town.",
    ],
)
def test_real_openings_stay(opening, essay):
    assert trim(f"{opening}\n{essay}").left_out == ()


@pytest.mark.parametrize(
    "heading",
    [
        "Works Cited",
        "REFERENCES:",
        "Sources",
        "IV. Reference List",
        "7 Literature Cited",
        "Sources and Notes",
        "Quellen",
    ],
)
def test_sources_and_the_word_count_go(heading, essay):
    work = trim(f"{essay}\nWord count: 60\n{heading}\n{CITATION}\nhttps://example.org/late")
    assert work.text == essay
    assert [(part.kind, part.position) for part in work.left_out] == [
        ("word count", len(essay)),
        ("works cited", len(essay)),
    ]


@pytest.mark.parametrize(
    "page",
    [
        "Hill Top Academy\nOpen Late\nAn argumentative essay\nby\nAda Okafor\nFall 2025",
        "Open Late\nAda Okafor\nDepartment of English, Example University\nENG 101: Composition\nDr. Li\nMay 3, 2025",
        "Open Late\nSubmitted by: Ada Okafor\nSubmitted to:\nMs. Rivera\nI declare that this is my own work.",
        "Open Late\nAda Okafor\nExample University\nDr. Li\n3 May 2025\nOpen Late",
    ],
)
def test_a_title_page_goes_and_its_title_stays(page, essay):
    work = trim(f"{page}\n{essay}")
    assert (work.text, work.name) == (f"Open Late\n{essay}", "Ada Okafor")


def test_a_page_break_shows_a_title_page_in_any_language(save, read, essay):
    page = "Open late, and why\nExempelskolan\nEngelska 6, uppsats\nHandledare: Bo Li\n\f"
    assert (
        read(save("a.txt", f"{page}Introduction\n{essay}"))["a"].text
        == f"Open late, and why\n\nIntroduction\n\n{essay}"
    )


def test_a_title_that_names_a_college_stays(essay):
    assert trim(f"Ada Okafor\nMs. Rivera\n3 May 2025\nCommunity College\n{essay}").text == f"Community College\n{essay}"


@pytest.mark.parametrize(
    "contents",
    [
        "Table of Contents\n1 Opening\t2\n2 Costs\t3\nReferences\t4",
        "Opening . . . . . 2\nThe costs.......3\nThe end……4",
        "Contents\nOpening\nCosts",
    ],
)
def test_a_contents_list_goes(contents, essay):
    body = f"Opening\n{essay}\nCosts\n{essay}"
    work = trim(f"{contents}\n{body}")
    assert (work.text, [part.kind for part in work.left_out]) == (body, ["contents list"])


def test_a_caption_goes_and_a_sentence_about_a_figure_stays(essay):
    body = f"Figure 1 shows the cost.\n{essay}"
    assert trim(f"{body}\nFigure 1. Costs by year").text == body


def test_marks_piled_on_one_letter_are_thinned():
    assert trim("x" + "\u0301" * 5000 + " cafe\u0301").text == "x" + "\u0301" * 30 + " café"


def test_prose_under_a_heading_or_after_the_sources_stays(essay):
    assert trim(f"{essay}\nSources\n{essay}").left_out == ()
    assert trim(f"{essay}\nWorks Cited\n{CITATION}\n{essay}").text == f"{essay}\n{essay}"


@pytest.mark.parametrize(
    "quoted",
    [
        "\n\nOn Mon, Mar 3, 2025 at 9:14 AM Bo Li <bo@example.org>\nwrote:\n\n> You fool.\n> Send it.",
        "\n\nOn Monday, Bo wrote:\nYou fool.",
        "\n-----Original Message-----\nFrom: Bo\nYou fool.",
        " -----Original Message----- From: Bo You fool.",
        " On Mar 3, 2025, at 9:14 AM, Bo wrote: > You fool.",
        "\n________________\nFrom: Bo\nSent: Monday\nTo: Ada\n\nYou fool.",
        "\nAm 03.03.2025 um 09:14 schrieb Bo Li:\n> You fool.",
        "\n> You fool.",
    ],
)
def test_quoted_replies_go_and_greetings_stay(quoted):
    own = "Dear Bo,\n\nHere it is.\n\nBest wishes,\nAda"
    work = trim(own + quoted, emails=True)
    assert (work.text, [part.text for part in work.left_out]) == (own, [quoted.strip()])


def test_answers_between_quotations_stay():
    assert trim("On 3/3/25, Bo wrote:\n> When?\nAt two.\n> Where?\nHere.", emails=True).text == "At two.\nHere."


@pytest.mark.parametrize(
    "text",
    ["Ms. Rivera\n3 March 2025\nPlease come.", "The trip:\nFrom: Leeds\nTo: York\nThanks", "> All of it", ">5 is fine"],
)
def test_an_emails_own_words_stay(text):
    assert trim(text, emails=True).text == text


LINES = [
    "Ada Okafor",
    "Ms. Rivera",
    "3/3/25",
    "Works Cited",
    CITATION,
    "",
    "> q",
    "On 3/3/25 Bo wrote:",
    "From: A",
    "To: B",
]


@given(st.lists(st.sampled_from([*LINES, "so it goes " * 9]) | st.text("aB .:>", max_size=9)), st.booleans())
def test_every_word_is_either_scored_or_shown_as_left_out(lines, emails):
    text = "\n".join(lines)
    work = trim(text, emails=emails)
    restored = work.text
    for part in reversed(work.left_out):
        restored = f"{restored[: part.position]} {part.text} {restored[part.position :]}"
    assert restored.split() == text.split()
