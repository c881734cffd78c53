"""Highlights in an essay. Each kind is precise before it is complete: a child is not shown an error that is none."""

from gradecli.core.records import Annotation, Result
from gradecli.feedback.passages import telling_passages
from gradecli.feedback.quotations import own_words
from gradecli.feedback.spelling import Speller
from gradecli.feedback.style import LONG_SENTENCE, long_sentences, overused_words
from gradecli.text.lexicon import Lexicon

# Repeated and pasted text is not in the scored text; reports show it from `Result.left_out`.
KINDS = {
    "strong": "a sentence that helps the argument and did much for the mark",
    "weak": "a sentence with a slip that did little for the mark",
    "spelling": "a likely misspelling, with a suggestion",
    "long-sentence": f"{LONG_SENTENCE} words or more without a stop",
    "overused": "a general word used many times",
    "repeated": "repeats earlier text, and was scored only once",
    "pasted": "the assignment's own words, which were not scored",
    "raised": "made it read as more polite",
    "lowered": "made it read as less polite",
}
MOST_ANNOTATIONS = 200


class Annotator:
    """Without a lexicon, as for other languages than English, only overlong sentences are marked."""

    def __init__(self, lexicon: Lexicon | None) -> None:
        self._speller = Speller(lexicon) if lexicon else None

    def annotate(self, result: Result, *, polished: bool = False) -> tuple[Annotation, ...]:
        own = own_words(result.text)
        found = list(long_sentences(result.text, own))
        if self._speller:
            found += [*self._speller.misspellings(own), *overused_words(own)]
            found = [*telling_passages(result, own, found, polished=polished), *found]
        return tuple(sorted(found[:MOST_ANNOTATIONS], key=lambda annotation: (annotation.start, -annotation.end)))
