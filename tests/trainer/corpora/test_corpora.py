from collections import Counter
from pathlib import Path

import pytest

from gradecli.core.errors import GradeError
from gradecli.core.scale import Scale
from trainer.corpora import read_essays
from trainer.corpora.splits import folds, split_essays
from trainer.request import Request

TEXT = "The school should build a garden because students would learn a great deal from it."


def read(*paths, **options):
    return read_essays(Request(paths, Path("unused"), **options))


def test_prompt_8_takes_the_raters_sum_or_twice_the_third(asap_folder):
    essays = {essay.id: essay for essay in read(asap_folder)}
    assert essays["800"].marks["content"] == 12
    assert essays["801"].marks["content"] == 2
    assert "voice" not in essays["801"].marks
    assert essays["300"].short_answer


def test_real_asap_has_the_papers_essays_and_cells(corpora):
    essays = read(corpora / "asap")
    assert list(Counter(essay.prompt for essay in essays).values()) == [1783, 1800, 1726, 1772, 1805, 1800, 1569, 723]
    assert len({(essay.prompt, trait) for essay in essays for trait in essay.marks}) == 42
    assert [list(essay.marks) for essay in essays if essay.id in ("4355", "4365")] == [["overall"]] * 2


def test_no_essay_or_prompt_is_on_both_sides_of_a_real_split(corpora):
    split = split_essays(read(corpora / "persuade", corpora / "ellipse"))
    trained = {essay.prompt for essay in split.training}
    assert not trained & {essay.prompt for essay in (*split.development, *split.test)}
    assert (len(split.training), len(split.development), len(split.test)) == (12061, 2710, 2764)


def test_raters_are_averaged_and_other_numbers_are_not_marks(marked_table):
    essays = read(marked_table)
    assert list(essays[0].marks) == ["ideas", "style"]
    assert any(essay.marks["ideas"] % 1 == 0.5 for essay in essays)
    assert list(folds(essays)) == ["A", "B", "C"]


def test_options_name_the_columns_and_ranges(tmp_path, write_csv):
    rows = [["Answer", "Task", "Ann", "Bo"], [TEXT, "x", "3,5", 4], [TEXT + " Yes.", "x", 2, "N/A"], ["", "x", 1, 1]]
    table = write_csv(tmp_path / "marks.csv", rows, delimiter=";")
    essays = read(table, text="answer", prompt="task", marks=("Total=Ann,Bo",), ranges=("0-5",))
    assert [essay.marks for essay in essays] == [{"total": 3.75}, {"total": 2}]
    assert essays[0].scales == {"total": Scale(0, 5, 0.5)}


def test_prompts_may_have_ranges_of_their_own(tmp_path, write_csv):
    rows = [["text", "prompt", "score"], *([TEXT, prompt, mark] for prompt in ("short", "long") for mark in (1, 2))]
    essays = read(write_csv(tmp_path / "marks.csv", rows), ranges=("short=0-3", "long=0-30"))
    assert [essay.scales["score"].high for essay in essays] == [3, 3, 30, 30]
    assert not essays[0].corpus.one_rubric


def test_a_mark_that_is_not_a_number_is_named(tmp_path, write_csv):
    table = write_csv(tmp_path / "marks.csv", [["text", "overall"], [TEXT, 3], [TEXT, "B+"]])
    with pytest.raises(GradeError, match=r'Row 3 of marks\.csv has "B\+" under "overall"'):
        read(table, marks=("overall",))
