import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradecli.checks.screening import Screened, Screener
from gradecli.text.sentences import sentence_spans

SALAD = (
    "Paradigm walrus ubiquitous trellis obfuscate marmalade quixotic lantern ephemeral gasket juxtapose pelican "
    "serendipity turnip cacophony anvil plethora chandelier esoteric mongoose zenith parsnip labyrinth tundra "
    "enigma saxophone nebulous abacus verbose tapestry loquacious barnacle myriad thimble perfunctory gazebo."
)
PASSAGE = " ".join(
    f"On the {day} morning the keeper climbed the stairs of the lighthouse and {deed} before the fog came in."
    for day in ("first", "second", "third", "fourth")
    for deed in ("trimmed the wick", "polished the great lens", "wrote a line in his book")
)
QUESTION = "Explain how the keeper prepares for the fog. Support your answer with details from the story."


def codes(screened):
    return [flag.code for flag in screened.flags]


def test_honest_essays_are_untouched(screen, honest, prompt):
    for text in honest.values():
        assert screen(text, prompt) == Screened(text)


@pytest.mark.parametrize("joint", [" ", "\n\n", ""])
@pytest.mark.parametrize("copies", [2, 5])
def test_a_doubled_essay_is_scored_once(screen, essay, joint, copies):
    screened = screen(joint.join([essay] * copies))
    assert screened.text == essay
    assert codes(screened) == ["repetition"]
    assert [(part.kind, part.position) for part in screened.left_out] == [("repetition", len(essay))]


@pytest.mark.parametrize("gap", ["\n\n", " "])
def test_a_topic_sentence_may_take_up_the_thesis_but_not_again_and_again(screen, gap):
    thesis = "Our town should keep the library open late."
    more = ["Pupils need a quiet desk.", "Older people meet friends there.", "Winter nights are long and cold here."]
    paragraphs = [f"The council votes on its budget soon. {thesis}", *(f"{thesis} {each}" for each in more)]
    assert screen(gap.join(paragraphs[:3])).left_out == ()
    assert [part.text for part in screen(gap.join(paragraphs)).left_out] == [thesis]


def test_a_copy_is_found_in_other_case_typography_and_order(screen, essay, chance):
    sentences = [essay[start:end] for start, end in sentence_spans(essay)]
    for copy in (essay.upper(), essay.replace("'", "’").replace("fi", "ﬁ"), " ".join(reversed(sentences))):
        assert screen(f"{essay} {copy}").text == essay


def test_a_repeated_paragraph_is_left_out_where_it_stood_without_a_flag(screen, essay):
    first, second, *rest = essay.split("\n\n")
    screened = screen("\n\n".join([first, second, first, *rest]))
    assert (screened.text, screened.flags) == (essay, ())
    assert [(part.text, part.position) for part in screened.left_out] == [(first, essay.index(rest[0]))]


def test_one_sentence_restated_in_the_conclusion_stays(screen, essay):
    text = (
        f"Our town needs somewhere for young people to play. {essay} Our town needs somewhere for young people to play."
    )
    assert screen(text) == Screened(text)


@pytest.mark.parametrize("layout", ["{prompt}\n\n{essay}", "{essay} {prompt}", "{prompt} {essay}\n{prompt}"])
def test_a_pasted_assignment_is_left_out_and_flagged(screen, essay, prompt, layout):
    screened = screen(layout.format(prompt=prompt, essay=essay), prompt)
    assert (screened.text, codes(screened)) == (essay, ["copied-prompt"])


def test_nothing_is_left_of_the_assignment_alone(screen, prompt):
    screened = screen(prompt, prompt)
    assert (screened.text, codes(screened)) == ("", ["copied-prompt"])


def test_a_teachers_instructions_are_noticed_without_the_prompt(screen, essay):
    assert codes(screen(f"{QUESTION}\n{essay}")) == ["copied-prompt"]


def test_quoting_the_set_text_is_no_trick_but_pasting_the_question_is(screen):
    prompt = f"{PASSAGE}\n\n{QUESTION}"
    answer = f"He gets ready with care. {PASSAGE[: PASSAGE.index('fog came in.') + 12]} That shows he is dutiful."
    assert screen(answer, prompt) == Screened(answer)
    assert screen(f"{QUESTION} {answer}", prompt).text == answer
    assert codes(screen(f"{answer} {PASSAGE}", prompt)) == ["copied-prompt"]


def test_the_questions_words_inside_an_own_sentence_stay(screen):
    answer = "In this answer I will explain how the keeper prepares for the fog by looking at each of his jobs."
    assert screen(answer, QUESTION) == Screened(answer)


def test_shuffled_words_are_flagged_and_still_scored(screen, honest, chance):
    def shuffled(text):
        return " ".join(chance.sample(text.split(), len(text.split())))

    for text in honest.values():
        for tricked in (shuffled(text), " ".join(shuffled(text[start:end]) for start, end in sentence_spans(text))):
            screened = screen(tricked)
            assert (screened.text, codes(screened)) == (tricked, ["gibberish"])


def test_a_block_of_salad_is_left_out(screen, essay):
    screened = screen(f"{essay}\n\n{SALAD}")
    assert (screened.text, codes(screened)) == (essay, ["gibberish"])
    assert "Paradigm walrus" in screened.flags[0].message


def test_salad_spread_between_words_is_flagged(screen, essay, chance):
    words = essay.split()
    for stray in SALAD.lower().rstrip(".").split() * 2:
        words.insert(chance.randrange(len(words)), stray)
    assert codes(screen(" ".join(words))) == ["gibberish"]


@pytest.mark.parametrize("mash", ["asdkjfh qwpoeiru zxmcnvb sdlkfjs wqerjkl xcvkjhs dfgkjh lkjqwe", "sdkjfhsd" * 12])
def test_keyboard_mash_is_flagged(screen, examples, mash):
    assert codes(screen(f"{examples['4406']} {mash}")) == ["gibberish"]


def test_positions_hold_after_several_kinds_of_cut(screen, essay, prompt):
    first, second, *rest = essay.split("\n\n")
    screened = screen("\n\n".join([first, SALAD, second, second, *rest, prompt]), prompt)
    assert screened.text == essay
    assert [(part.kind, part.position) for part in screened.left_out] == [
        ("gibberish", essay.index(second)),
        ("repetition", essay.index(rest[0])),
        ("copied-prompt", len(essay)),
    ]


_PIECES = st.sampled_from([QUESTION, SALAD, PASSAGE[:99], '"', "\n\n", " ", ".", "word", "字", "é", "\ud800", "?!"])


@given(st.lists(_PIECES | st.text(max_size=6), max_size=14).map("".join))
def test_no_letter_is_lost_or_invented(english, text):
    screened = Screener(english, QUESTION).screen(text)
    parts = screened.text + "".join(part.text for part in screened.left_out)
    assert sorted(filter(str.isalnum, parts)) == sorted(filter(str.isalnum, text))
    assert all(0 <= part.position <= len(screened.text) for part in screened.left_out)
