"""Highlights in an essay. Each kind is precise before it is complete: a child is not shown an error that is none."""

from gradecli.core.records import Annotation, AnnotationKind, Result
from gradecli.feedback.passages import telling_passages
from gradecli.feedback.quotations import own_words
from gradecli.feedback.spelling import Speller
from gradecli.feedback.style import LONG_SENTENCE, long_sentences, overused_words
from gradecli.text.lexicon import Lexicon

# Repeated and pasted text is not in the scored text; reports show it from `Result.left_out`.
KINDS = {
    AnnotationKind.STRONG: "a sentence that helps the argument and did much for the mark",
    AnnotationKind.WEAK: "a sentence with a slip that did little for the mark",
    AnnotationKind.SPELLING: "a likely misspelling, with a suggestion",
    AnnotationKind.GRAMMAR: "a likely error of grammar",
    AnnotationKind.PUNCTUATION: "a likely error of punctuation or capitals",
    AnnotationKind.LONG_SENTENCE: f"{LONG_SENTENCE} words or more without a stop",
    AnnotationKind.OVERUSED: "a general word used many times",
    AnnotationKind.EMPTY: "a sentence that seems to say nothing, and counted for little",
    AnnotationKind.REPEATED: "repeats earlier text, and was scored only once",
    AnnotationKind.PASTED: "the assignment's own words, which were not scored",
    AnnotationKind.RAISED: "made it read as more polite",
    AnnotationKind.LOWERED: "made it read as less polite",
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
