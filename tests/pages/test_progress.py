from dataclasses import replace

import pytest

from gradecli.core.records import (
    Accommodation,
    Annotation,
    AnnotationKind,
    Earlier,
    EarlierStep,
    Flag,
    FlagCode,
    Part,
    PartKind,
    Result,
    Score,
    Status,
)
from gradecli.pages.writing import PageWriter

POINT = "Sleep helps students to learn."
BODY = (
    f"Schools should start later in the day, and I belive that we all know why.\n\n{POINT} We are tired in the morning."
    "\n\nThe roads are also quieter at nine than they are at half past seven."
)
MORE = "One study in Seattle found that grades rose by five percent when the first bell moved back an hour."
ENDING = "For these reasons, our school ought to move its first bell to nine."


def span(text, words):
    return text.index(words), text.index(words) + len(words)


def scores(mark):
    return dict.fromkeys(("overall", "conventions"), Score(mark, mark, mark - 1, mark + 1, 0.6, error=0.5))


@pytest.fixture
def said(make_run):
    """What the page says of progress from a mark of 2."""

    def lines(text=f"{BODY} Truly.", mark=2, with_marks=True, earlier=(), **changes):
        before = Earlier(
            text=BODY, text_hash="first", fractions=dict.fromkeys(scores(2), 0.2), scores=scores(2), **dict(earlier)
        )
        run = make_run(0)
        run.results = [
            replace(Result(id="1", status=Status.SCORED, text=text, scores=scores(mark), earlier=before), **changes)
        ]
        [(_, page)] = PageWriter(run, with_marks=with_marks).pages()
        return " ".join(page.progress)

    return lines


def test_a_real_change_is_told_without_the_earlier_mark(said):
    assert said(mark=4) == "Stronger than last time: overall, conventions."
    assert said(mark=1) == "Not as strong as last time: overall, conventions."
    assert said(mark=2.5) == said(mark=1, with_marks=False) == ""
    assert said(mark=4, text_hash="first") == "This is the same text as last time."


def test_nothing_is_told_of_a_mark_that_is_held_back(said):
    assert said(mark=4, earlier={"held_back": True}) == ""
    assert said(mark=4, flags=(Flag(FlagCode.NEAR_DUPLICATE, "Like another."),)) == ""


def test_only_what_the_teacher_marked_and_what_counts_is_compared(said):
    assert said(mark=4, teacher_marks={"overall": 4}) == "Stronger than last time: overall."
    assert said(mark=4, accommodation=Accommodation.SPELLING) == "Stronger than last time: overall."


def test_an_ending_counts_only_if_it_is_new(said):
    earlier, text = {"next_steps": (EarlierStep("conclusion", 0, 0),)}, f"{BODY}\n\n{ENDING}"
    new, old = ((Part(PartKind.CONCLUSION, *span(text, words), 0.95),) for words in (ENDING, BODY.split("\n")[-1]))
    assert said(text, earlier=earlier, parts=new).endswith("You now close with an ending.")
    assert said(earlier=earlier, parts=old) == ""
    assert said(earlier=earlier, missing_parts=(PartKind.CONCLUSION,)).endswith("This still needs work.")


def test_support_counts_only_where_it_was_asked_for(said):
    earlier = {"next_steps": (EarlierStep("support", *span(BODY, POINT)),)}
    assert said(BODY.replace(POINT, f"{POINT} {MORE}"), earlier=earlier).endswith("You have added to that part.")
    assert said(f"{BODY} {MORE}", earlier=earlier) == ""


def test_a_mistake_is_fixed_only_by_its_correction(said):
    earlier = {"mistakes": (Annotation(AnnotationKind.SPELLING, *span(BODY, "belive"), suggestion="believe"),)}
    fixed = BODY.replace("belive", "believe")
    assert said(fixed, earlier=earlier) == "You fixed 1 of the mistakes that were marked last time."
    assert said(BODY.replace("belive", "beleive"), earlier=earlier) == ""
    assert said(fixed, earlier=earlier, accommodation=Accommodation.SPELLING) == ""
