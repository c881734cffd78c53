import re
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradecli.core.records import Annotation, AnnotationKind, Flag, FlagCode, Genre, Part, PartKind
from gradecli.feedback.coach import Coach


def steps(result, genre=Genre.ARGUMENT):
    return {step.kind: step.quotation for step in Coach(genre).advise(result).next_steps}


def test_the_outline_has_each_claim_with_its_evidence(argued, library):
    outline = Coach().advise(argued(*library.values())).outline
    assert [(entry.kind, entry.quotation[:20]) for entry in outline] == [
        ("position", "Our town should keep"),
        ("claim", "The library gives pu"),
        ("detail", "Last year 300 pupils"),
        ("claim", "The library also bri"),
        ("counterclaim", "Some people say that"),
        ("conclusion", "The library should s"),
    ]


def test_a_part_that_the_model_doubts_is_named_only_by_its_place(argued, library):
    outline = Coach().advise(argued(*library.values(), confidence=0.3)).outline
    assert [entry.kind for entry in outline] == ["position", "next", "last"]  # "should" vouches for the first


def test_a_claim_without_evidence_comes_first(argued, library):
    assert next(iter(steps(argued(*library.values())).items())) == ("evidence", library["bare"][0][1])


def test_a_reason_announced_in_the_opening_needs_no_evidence_there(argued, library):
    assert "evidence" not in steps(argued(library["opening"] + library["bare"], library["study"], library["ending"]))


@pytest.mark.parametrize(
    ("kind", "paragraphs"),
    [
        ("counterclaim", "opening study study ending"),
        ("conclusion", "opening study"),
        ("position", "study ending"),
        ("rebuttal", "opening study against ending"),
    ],
)
def test_a_part_is_asked_for_only_where_it_is_surely_missing_from_an_argument(argued, library, kind, paragraphs):
    own = [library[name] for name in paragraphs.split()]
    assert kind in steps(argued(*own, missing=[kind]))
    assert kind not in steps(argued(*own))
    for genre in (Genre.NARRATIVE, Genre.OTHER):
        assert kind not in steps(argued(*own, missing=[kind]), genre)
        assert Coach(genre).advise(argued(*own)).outline == ()


def test_the_students_wording_overrules_a_missing_part(argued, library):
    unseen = [("evidence", "Some people say that it costs too much. In conclusion, it is worth the money.")]
    found = steps(argued(library["opening"], library["study"], unseen, missing=["counterclaim", "conclusion"]))
    assert found.keys().isdisjoint({"counterclaim", "conclusion"})


def test_a_paragraph_that_ends_on_a_quotation_is_to_be_explained(argued, library):
    quoting = 'The mayor said, "We have never had so many young readers as this year. They fill every seat."'
    result = argued(library["opening"], [*library["study"], ("evidence", quoting)], library["ending"])
    assert steps(result)["explain"] == quoting


def test_an_ending_may_restate_the_view_but_not_copy_the_opening(argued, library):
    opening, study = library["opening"], library["study"]
    restating = [("conclusion", f"{opening[1][1]} {library['ending'][0][1]}")]
    assert "echo" not in {gap.kind for gap in Coach().gaps(argued(opening, study, restating))}
    copying = [("conclusion", words) for _, words in opening]
    assert "echo" in {gap.kind for gap in Coach().gaps(argued(opening, study, copying))}


def test_a_paragraph_whose_job_is_not_sure_keeps_its_place_in_the_outline(argued, library):
    unsure = [("evidence", "There are books on every wall of the reading room.")]
    outline = Coach().advise(argued(library["opening"], unsure, library["study"], library["ending"])).outline
    assert [entry.kind for entry in outline] == ["position", "next", "claim", "detail", "conclusion"]


def test_a_long_paragraph_with_a_second_point_is_to_be_split(argued, library):
    turn = "Another reason is that the library is warm."
    result = argued(library["opening"], [*library["study"] * 2, ("claim", turn), *library["study"] * 2])
    assert steps(result)["long-paragraph"] == library["study"][0][1]


def test_one_story_among_arguments_is_not_asked_for_the_other_side(argued):
    story = [("position", "I think I was late that day. We went home. Dad said he had lost the key, and I got cold.")]
    assert steps(argued(story, missing=["counterclaim", "conclusion"], confidence=0.3)).keys() == {"develop", "ending"}


def test_a_quotation_is_asked_for_only_of_work_on_a_text_that_has_none(argued, library):
    def asked(*sentences):
        added = [("evidence", sentence) for sentence in sentences]
        return steps(argued(library["opening"], library["study"] + added, library["study"], library["ending"]))

    assert asked("The article says that it is full.")["quote"] == "The article says that it is full."
    assert asked().keys().isdisjoint({"quote", "cite"})
    quoting = 'The article says "we have never had so many young readers as this year" and I agree.'
    assert asked(quoting).keys().isdisjoint({"quote", "cite"})


def test_padding_is_quoted_and_not_praised_for_its_ideas(argued, library):
    result = argued(*library.values(), flags=(Flag(FlagCode.PADDING, ""),))
    lead = result.parts[0]
    result = replace(result, annotations=(Annotation(AnnotationKind.EMPTY, lead.start, lead.end),))
    assert steps(result)["empty"] == library["opening"][0][1]
    assert Coach().advise(result).strength.span is None


def test_a_strength_names_the_job_of_its_sentence(argued, library):
    result = argued(*library.values())
    stand = result.parts[1]
    result = replace(result, annotations=(Annotation(AnnotationKind.STRONG, stand.start, stand.end),))
    strength = Coach().advise(result).strength
    assert strength.praise.endswith("just where you stand:")
    assert strength.quotation == library["opening"][1][1]
    assert Coach().advise(replace(result, flags=(Flag(FlagCode.OFF_TOPIC, ""),))).strength.span is None
    # As in a report of version 1, whose model could not see errors.
    assert Coach().advise(replace(result, parts=())).strength.span is None


def with_errors(result, *errors):
    notes = [
        Annotation(AnnotationKind.GRAMMAR, *match.span(), "", right, pattern, confidence)
        for word, right, pattern, confidence in errors
        for match in re.finditer(rf"\b{word}\b", result.text)
    ]
    return replace(result, annotations=tuple(notes))


def test_only_the_commonest_sure_patterns_are_named_and_few_of_each_marked(scored):
    result = with_errors(
        scored("They was here. " * 9 + "So i left. " * 3 + "We ate a egg. " * 2 + "Two cat sat. " + "It goed on. " * 8),
        ("was", "were", "agreement", 0.98),
        ("i", "I", "capital", 0.99),
        ("a", "an", "article", 0.97),
        ("cat", "cats", "number", 0.97),
        ("goed", "went", "verb-form", 0.5),
        ("on", None, "preposition", 0.95),
    )
    found = [(each.name, each.example.suggestion, len(each.others)) for each in Coach().advise(result).patterns]
    assert found == [("agreement", "were", 4), ("capital", "I", 2), ("article", "an", 1)]


def test_a_run_on_is_mended_with_a_full_stop(scored):
    result = with_errors(scored("It was late we went home."), ("late we", "late. We", "run-on", 0.95))
    (pattern,) = Coach().advise(result).patterns
    assert (result.text[pattern.example.start : pattern.example.end], pattern.example.suggestion) == (
        "late we",
        "late. We",
    )


def test_a_comma_is_marked_only_where_the_rule_explains_it(scored):
    text = "If it rains we stay in. We read old books that we like but they are long."
    errors = [(word, f"{word},", "comma", 0.99) for word in ("rains", "books", "like")]
    (pattern,) = Coach().advise(with_errors(scored(text), *errors)).patterns
    assert {error.suggestion for error in (pattern.example, *pattern.others)} == {"rains,", "like,"}


def test_a_misspelling_of_version_1_is_corrected_only_where_it_had_one_correction(scored):
    notes = [Annotation(AnnotationKind.SPELLING, 0, 4, "form / from"), Annotation(AnnotationKind.SPELLING, 5, 8, "the")]
    (pattern,) = Coach().advise(replace(scored("frmo teh shop."), annotations=tuple(notes))).patterns
    assert (pattern.example.suggestion, len(pattern.others)) == ("the", 1)


def test_every_step_quotes_the_student_also_without_parts(pupils):
    for result in pupils:
        found = steps(result)
        assert len(found) == 2
        assert all(quotation.strip("…") in " ".join(result.text.split()) for quotation in found.values())


def test_neighbours_do_not_get_the_same_wording(pupils):
    coach = Coach()
    wordings = Counter(step.advice for result in pupils[:1] * 12 for step in coach.advise(result).next_steps)
    assert max(wordings.values()) <= 6


@given(
    st.text(min_size=1) | st.lists(st.sampled_from(["i am {0}. ", "Dear sir,\n", '"', "the end", "? "])).map("".join),
    st.sampled_from(PartKind),
    st.sampled_from(Genre),
)
def test_any_text_gets_a_step_or_two(scored, text, kind, genre):
    parts = (Part(kind, 0, len(text)),) if text else ()
    assert len(steps(scored(text, parts=parts, missing_parts=tuple(set(PartKind) - {kind})), genre)) in (1, 2)
