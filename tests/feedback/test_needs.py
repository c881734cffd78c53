"""That a page speaks to what this writer needs, and names a job only where it is sure."""

from dataclasses import replace

import numpy as np
import pytest

from gradecli.core.records import Accommodation, Annotation, AnnotationKind, Passage
from gradecli.core.remarks import Remark, Subject, Verdict
from gradecli.core.rubrics import BUILT_IN
from gradecli.feedback.advice import NEXT_STEPS
from gradecli.feedback.annotations import with_slips
from gradecli.feedback.coach import Coach
from gradecli.feedback.gaps import StepKind
from gradecli.feedback.goals import goals
from gradecli.feedback.mending import sentence_steps
from gradecli.feedback.outline import claims, main_line, position
from gradecli.feedback.writing import Writing
from gradecli.models.bundle import BUNDLED
from gradecli.models.essay_models import prose_reader
from gradecli.models.reading import Reading, WordReadings
from gradecli.pages.page import make_page
from gradecli.pages.returning.margin import comments
from gradecli.text.sentences import sentence_spans


def kinds(result):
    return [step.kind for step in Coach().advise(result).next_steps]


def offered(result):
    writing = Writing(result)
    return {gap.kind for gap in (*goals(writing, "argument"), *sentence_steps(writing))}


def test_every_step_has_a_wording():
    assert set(NEXT_STEPS) == set(StepKind)


def test_slips_count_grammar_but_not_commas_or_quotations(scored):
    result = scored('He go home now. She said "they goes" to me.')
    prose = prose_reader(BUNDLED / "essay")(result.text)
    edits = [{"go": "form s", "home": "after ,", "goes": "form base"}.get(word, "") for word in prose.words]
    wrong = np.full(len(edits), 0.6, np.float32)
    result = replace(result, evidence=tuple(Passage(*span, 0) for span in sentence_spans(result.text)))
    reading = Reading(np.zeros(1), {}, (), prose, WordReadings(wrong, edits, wrong, wrong))
    assert [passage.slips for passage in with_slips(result, reading).evidence] == [0.6, 0]


def test_a_writer_who_is_hard_to_follow_first_mends_a_sentence(argued, library):
    result = argued(*library.values())
    assert "evidence" in kinds(result)
    for rate, first in ((0.11, "rewrite"), (0.2, "plan")):  # a beginner cannot hear the errors
        spans = sentence_spans(result.text)
        passages = (Passage(*span, 0, slips=rate * Writing(result).words(span)) for span in spans)
        result = replace(result, evidence=tuple(passages))
        assert kinds(result)[0] == first
    assert Coach().advise(result).outline == ()


@pytest.mark.parametrize(
    ("words", "is_view"),
    [
        ("I think the library should stay open because some people feel safe there.", True),
        ("Some people think it is dear, but I think it should stay open.", True),
        ("Some people think the library should stay open.", False),
        ("The author says that the library should stay open.", False),
        ("Should the library stay open in the evening.", False),
        ("I will say if I agree with the plan or not.", False),
    ],
)
def test_a_view_is_the_writers_own(argued, words, is_view):
    assert bool(position(Writing(argued([("position", words)])))) == is_view


@pytest.mark.parametrize(
    ("words", "is_point"),
    [
        ("Second, the library is warm in winter.", True),
        ("Next I will talk about the library.", False),
        ("Secondly, some people will say that it costs too much.", False),
        ("However, the library costs a lot to heat.", False),
    ],
)
def test_a_transition_or_an_objection_is_not_a_point(argued, library, words, is_point):
    result = argued(library["opening"], [("claim", words), library["study"][1]], library["ending"])
    assert bool(claims(Writing(result))) == is_point


def test_a_dialogue_is_not_taken_for_an_argument(argued):
    story = argued(
        [("position", 'Sam asked "is it a face on the moon?" and we should look.')],
        [("claim", 'Next I replied "it is only a hill with some shadows on it."')],
        [("conclusion", "In conclusion we both go home and have some tea.")],
        confidence=0.6,
    )
    assert Coach().advise(story).outline == ()
    assert "side" not in Coach().advise(story).strength.praise


def test_a_retelling_is_asked_for_its_main_point_and_a_judgement_is_not(argued):
    retold = [("evidence", "The ship left port in May. It has many horses on board. The trip is two weeks long.")]
    assert "main-idea" in kinds(argued(retold))
    assert "main-idea" not in offered(argued([("lead", "Such trips are very useful to all of us."), *retold]))


def test_a_paragraph_with_a_real_case_is_not_asked_for_one(argued, library):
    vague = [("claim", "The library is a help to many."), ("evidence", "It helps them in all sorts of ways.")]
    assert "support" in offered(argued(library["opening"], vague, library["ending"]))
    assert "support" not in offered(argued(library["opening"], library["study"], library["ending"]))


def test_a_quotation_that_the_next_paragraph_takes_up_is_explained(argued, library):
    quoting = [("evidence", 'The mayor said, "We have never had so many young readers as we have this year."')]
    after = [("evidence", "This shows that the library is needed. It is full on most days of the week.")]
    result = argued(library["opening"], library["study"] + quoting, after, library["ending"])
    assert "explain" not in {gap.kind for gap in Coach().gaps(result)}


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("fragment", "We read. Because it is fun. We run. Because it is good. We eat. Because we must."),
        ("formal", "I wanna go there bc it is warm and u can swim."),
    ],
)
def test_a_habit_is_named_unless_conventions_must_not_count(scored, kind, text):
    assert kind in offered(scored(text))
    assert kind not in offered(replace(scored(text), accommodation=Accommodation.CONVENTIONS))


def test_a_misspelling_without_a_sure_correction_is_still_shown(scored):
    note = Annotation(AnnotationKind.SPELLING, 5, 9, pattern="spelling", confidence=0.4)
    result = replace(scored("They wnet home."), annotations=(note,))
    (mistake,) = make_page(result, BUILT_IN["overall"], Coach().advise(result), with_marks=False).mistakes
    assert "Check how to spell “wnet”" in mistake.practice


@pytest.mark.parametrize(
    ("second", "is_opposed"),
    [
        ("The library should not stay open at night, as it wastes money.", True),
        ("Some people say that the library should not stay open at night.", False),
        ("The library should not close before nine at night.", False),
        ("I do not see why the library should not stay open at night.", False),
    ],
)
def test_a_view_and_its_opposite_are_set_side_by_side(argued, library, second, is_opposed):
    opening = [("position", "The library should stay open in the evening.")]
    steps = Coach().advise(argued(opening, [("claim", second)], library["study"])).next_steps
    assert [step.quotation for step in steps if opening[0][1] in step.advice] == [second] * is_opposed


def test_a_view_that_comes_only_at_the_end_is_wanted_at_the_start(argued, library):
    lead = [("lead", "The council meets next week. It has a lot to decide. The hall will be full.")]
    assert "late-view" in offered(argued(lead, library["study"], library["ending"]))
    assert "late-view" not in offered(argued(library["opening"], library["study"], library["ending"]))


def test_a_short_view_beats_a_longer_line_that_takes_no_side(argued, library):
    opening = [("position", "The town should keep it."), ("position", "The hall is cold now and has dust in it.")]
    writing = Writing(argued(opening, library["study"], library["ending"], confidence=0.5))
    assert main_line(writing) == writing.sentences[0]


def test_a_concession_is_not_the_view(argued):
    assert not position(Writing(argued([("position", "I think it should help some pupils. But most will not come.")])))


def test_planning_labels_and_a_rude_misspelling_are_named(argued, scored, library):
    labelled = argued([("lead", "Thesis:")], library["opening"], [("lead", "Body paragraph 1")], library["study"])
    assert "labels" in kinds(labelled)
    assert "rude-word" in kinds(scored("In summer we swim at the bitch all day. It is hot and sunny there."))


def test_a_line_break_within_a_sentence_ends_nothing(scored):
    writing = Writing(scored("I believe that the\nLibrary should stay open, for it is the best place in town."))
    assert writing.sentences == writing.paragraphs == [(0, len(writing.text))]


def test_work_that_stops_in_mid_sentence_is_to_be_finished(argued, library):
    cut = [("evidence", "Late hours would also be a great help to the")]
    assert "unfinished" in kinds(argued(library["opening"], library["study"], cut))
    assert "unfinished" not in kinds(argued(*library.values()))


@pytest.mark.parametrize("last", ["We need the light, and that is why", "A warm room is what it is for"])
def test_a_whole_last_sentence_without_its_stop_is_not_unfinished(argued, library, last):
    assert "unfinished" not in kinds(argued(library["opening"], library["study"], [("conclusion", last)]))


def test_the_last_words_take_in_a_short_sentence_and_no_signature(scored):
    writing = Writing(scored("Please keep the old hall open for us. We need it. Thank you.\nSam"))
    assert writing.said(writing.last_words) == "Please keep the old hall open for us. We need it."


def test_an_initial_ends_no_sentence(scored):
    assert len(Writing(scored("We sailed on the Mary K. Holt for a week. It was cold.")).sentences) == 2


def test_work_in_capitals_is_asked_to_leave_them_unless_conventions_do_not_count(scored):
    result = scored("DOGS ARE THE BEST PETS OF ALL. THEY COME WHEN YOU CALL THEM.")
    assert "shouting" in kinds(result)
    assert "shouting" not in kinds(replace(result, accommodation=Accommodation.CONVENTIONS))


def test_more_sentences_to_mend_are_numbered_on_the_page_and_in_the_margin(scored):
    text = "The dogs was run in the big park. My aunt have two cat at her home. We likes to goes there by bus."
    passages = tuple(Passage(start, end, 0, slips=2) for start, end in Writing(scored(text)).sentences)
    result = replace(scored(text), evidence=passages)
    page = make_page(result, BUILT_IN["overall"], Coach().advise(result), with_marks=False)
    assert page.next_steps[0].text.endswith("where you see 1a.")  # the third sentence is the other step's
    assert sorted(run.before for run in page.paragraphs[0] if run.before) == ["1", "1a", "2"]
    assert ("Next step 1a: Do the same here.",) in [comment.lines for comment in comments(page)]


def test_an_opening_that_may_hold_the_view_is_not_told_that_it_lacks_one(argued, library):
    plain = [("claim", "Libraries close far too early in this town.")]
    result = argued(plain, library["study"], library["bare"], confidence=0.3)
    assert not {"sharpen", "main-idea"} & offered(result)
    weak = replace(result, parts=tuple(replace(part, effectiveness=-0.6) for part in result.parts))
    assert {"sharpen", "main-idea"} & offered(weak) == {"sharpen"}


def test_many_sentences_with_one_start_are_counted(scored):
    text = "We swam in the lake. We ate our lunch there. " * 3 + "The bus took us home at six."
    (gap,) = (gap for gap in sentence_steps(Writing(scored(text))) if gap.kind == "same-start")
    assert gap.details == {"count": 6, "word": "We"}


def test_a_stored_step_of_an_unknown_kind_is_kept(scored):
    remark = Remark(Subject.STEP, 0, 4, "Dogs", Verdict.ACCEPTED, "Draw it.", "picture", "Add a picture")
    assert "picture" in kinds(scored("Dogs are the best pets of all.", remarks=(remark,)))
