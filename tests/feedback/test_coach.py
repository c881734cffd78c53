import re
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from gradecli.core.rubrics import BUILT_IN
from gradecli.feedback.coach import Coach
from gradecli.feedback.traits import trait_profile

RUBRIC = BUILT_IN["traits"]


def test_every_point_quotes_the_students_own_words(pupils):
    coach = Coach(RUBRIC)
    for result in pupils:
        coaching, text = coach.advise(result), " ".join(result.text.split())
        assert len(set(coaching.next_steps)) == 2
        for point in (coaching.strength, *coaching.next_steps):
            assert any(len(quoted.split()) > 3 and quoted.strip("…") in text for quoted in re.findall("“(.*?)”", point))


def test_no_wording_is_on_more_than_a_third_of_the_pages_even_of_one_essay(pupils):
    for essays in (pupils, pupils[:1] * 12):
        coach = Coach(RUBRIC)
        wordings = Counter(re.sub(r"“.*?”|\d+", "", step) for r in essays for step in coach.advise(r).next_steps)
        assert max(wordings.values()) <= len(essays) / 3


def test_a_trait_is_weak_only_beyond_its_error(scored, pupils):
    text = pupils[0].text
    assert trait_profile(scored(text, {"organization": 3.45}), RUBRIC).weakest is None
    assert "Organization" not in " ".join(Coach(RUBRIC).advise(scored(text, {"organization": 3.45})).next_steps)
    assert (
        Coach(RUBRIC).advise(scored(text, {"organization": 3.3})).next_steps[0].startswith("Organization is the area")
    )


def test_the_teachers_mark_decides_whether_a_trait_is_weak(scored):
    result = scored("Words.", {"organization": 2.0}, teacher_marks={"organization": 4, "content": 6})
    profile = trait_profile(result, RUBRIC)
    assert (profile.strongest.name, profile.weakest) == ("content", None)


def test_a_clear_fault_comes_before_a_general_goal(scored, pupils):
    steps = Coach(RUBRIC).advise(scored(f"{pupils[0].text} We will recieve the seeds in March.")).next_steps
    assert "“recieve” to “receive”" in steps[0]


@given(
    st.text(min_size=1) | st.lists(st.sampled_from(["i am {0}. ", "Dear sir,\n", '"', "the end", "? "])).map("".join)
)
def test_any_text_gets_two_steps(scored, text):
    assert len(Coach(RUBRIC).advise(scored(text)).next_steps) == 2


def test_a_quotation_ends_without_the_space_before_its_full_stop(scored, pupils):
    coach = Coach(RUBRIC)
    steps = [step for result in pupils for step in coach.advise(scored(result.text.replace(".", " ."))).next_steps]
    assert not [step for step in steps if " ”" in step]
