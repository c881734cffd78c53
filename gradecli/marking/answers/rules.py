"""What is settled without the network, and what is passed to a person however sure the network is."""

import re

from gradecli.marking.answers.literal import numbers_and_rest, same_words
from gradecli.models.answers.pairs import Pairer, Verdict
from gradecli.models.answers.wording import TERM, content_stems, stem, uncased

_SHORT = 2  # words, of which each one decides the mark
_ECHOED = 0.7  # of the question's words
_FILLERS = {"because", "it", "is", "the", "a", "of", "they", "are", "that"}
_QUALIFIED = re.compile(r"\b(?:no|not|never|without|lack|less|little|too|except|but|instead|or|neither)\b|n't")


class Rules:
    def __init__(self, pairer: Pairer, question: str) -> None:
        self._pairer, self._lexicon, self._question = pairer, pairer.lexicon, question
        self._asked = content_stems(uncased(question), self._lexicon)

    def verdict(self, reference: str, answer: str, *, is_point: bool) -> Verdict | None:
        mended = self._pairer.mended(self._question, reference, answer)
        if same_words(mended) == same_words(reference) or (is_point and self._names(reference, mended)):
            return Verdict.RIGHT
        (wanted, unit), (given, rest) = numbers_and_rest(reference), numbers_and_rest(mended)
        if len(wanted) == 1 and len(unit.split()) <= _SHORT and len(given) == 1:
            if given == wanted and rest.replace(" ", "") in ("", unit.replace(" ", "")):
                return Verdict.RIGHT
            # With another unit, another number may be the same quantity.
            if given != wanted and rest in ("", unit):
                return Verdict.CONTRADICTS
        return Verdict.WRONG if self._is_echo(reference, mended) else None

    def is_word_list(self, reference: str, answer: str) -> bool:
        """A sentence's key words, bare and out of order. Where the model answer is a list, order does not matter."""
        said, wanted = (TERM.findall(uncased(text)) for text in (answer, reference))
        stop_words = self._lexicon.stop_words
        if len(said) <= _SHORT or stop_words & set(said) or "," in reference or {"and", "or"} & set(wanted):
            return False
        in_order = map(stem, wanted)
        is_bare = set(map(stem, said)) <= {*map(stem, wanted), *self._asked}
        return is_bare and bool(stop_words & set(wanted)) and not all(stem(word) in in_order for word in said)

    def doubt(self, reference: str, answer: str) -> str:
        """About an answer that seems right."""
        (wanted, unit), (given, rest) = numbers_and_rest(reference), numbers_and_rest(answer)
        asked, is_short = numbers_and_rest(self._question)[0] | {1}, len(reference.split()) <= _SHORT
        if wanted - asked - given and (given - asked - wanted or is_short):  # "one" is seldom a number
            return "Its numbers are not those of the model answer."
        if given and unit and not rest:
            return f'It gives the number without "{unit}".'
        if not is_short:
            return ""
        typed, american = TERM.findall(uncased(answer)), self._lexicon.american
        for word, meant in zip(typed, TERM.findall(self._pairer.mended("", reference, answer)), strict=False):
            if american.get(word, word) != american.get(meant, meant):
                return f'"{word}" was read as "{meant}".'
        # CO is not Co, and Tt is not tt.
        symbol = reference.rstrip(".")
        if re.fullmatch("(?!no)[a-z]{2}", symbol.lower()) and symbol.lower() in typed and symbol not in answer:
            return "Its capitals are not those of the model answer."
        return "It offers more than one answer." if "or" in typed and "or" not in reference.split() else ""

    def _names(self, point: str, answer: str) -> bool:
        """A point of a word or two is made by naming it."""
        words = same_words(point)
        is_short = len(words.split()) <= _SHORT and not content_stems(words, self._lexicon) <= self._asked
        return is_short and f" {words} " in f" {same_words(answer)} " and not _QUALIFIED.search(answer)

    def _is_echo(self, reference: str, answer: str) -> bool:
        """The question's own words can answer it by their choice or order, or with a small word such as "not"."""
        if same_words(answer).rstrip("?") == same_words(self._question).rstrip("?"):
            return True
        said, needed = (content_stems(uncased(text), self._lexicon) for text in (answer, reference))
        added = set(TERM.findall(answer)) - set(TERM.findall(uncased(self._question)))
        is_open = " or " not in self._question and len(needed - self._asked) > 1
        is_most = len(said) > 1 and said <= self._asked and len(said) >= _ECHOED * len(self._asked)
        return is_open and is_most and added & self._lexicon.stop_words <= _FILLERS
