import numpy as np
import pytest

from gradecli.checks.classmates import Classmates
from gradecli.checks.screening import Screened, Screener
from gradecli.core.errors import GradeError
from gradecli.core.records import Result, Status
from gradecli.text.counts.statistics import STATISTICS_FILE, load_statistics
from gradecli.text.hashed_words import Words
from trainer.corpora.essay_sets import read_sets
from trainer.resources.word_statistics import write_word_statistics


@pytest.mark.parametrize("texts", [[], [""], ["eins"], ["Der Hund schläft.", "Die Katze auch.", "Der Hund bellt."] * 3])
def test_from_too_little_text_the_checks_stay_quiet(tmp_path, texts, examples, honest):
    write_word_statistics(texts, tmp_path)
    screener, classmates = Screener(tmp_path, ""), Classmates(tmp_path, "")
    results = [Result(id=key, status=Status.SCORED, text=text) for key, text in examples.items()]
    for result in results:
        classmates.add(result)
    assert classmates.flags(results) == {}
    assert all(screener.screen(text) == Screened(text) for text in honest.values())


def test_what_one_text_alone_says_is_not_stored(tmp_path, honest):
    write_word_statistics([*honest.values(), "the zebra the zebra the zebra the zebra"], tmp_path)
    statistics = load_statistics(tmp_path)
    assert np.isin(Words("garden zebra").hashes, statistics.words).tolist() == [True, False]


def test_the_same_texts_give_the_same_file(tmp_path, honest):
    written = []
    for _ in range(2):
        write_word_statistics(list(honest.values()), tmp_path)
        written.append((tmp_path / STATISTICS_FILE).read_bytes())
    assert written[0] == written[1]


def test_a_newer_format_is_refused(tmp_path):
    np.savez(tmp_path / STATISTICS_FILE, format_version=99)
    with pytest.raises(GradeError, match="Upgrade"):
        Screener(tmp_path, "")


def test_a_few_hundred_portuguese_essays_tell_prose_from_shuffled_words(tmp_path, corpora, chance):
    texts = [text for essays in read_sets(corpora, "essay_br") for text in essays.texts]
    write_word_statistics(texts[:250], tmp_path)
    screener, unseen = Screener(tmp_path, ""), texts[-200:]
    assert sum(bool(screener.screen(text).flags) for text in unseen) <= 2
    assert all(screener.screen(" ".join(chance.sample(text.split(), len(text.split())))).flags for text in unseen[:20])
