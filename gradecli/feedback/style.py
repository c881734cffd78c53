"""Finds overlong sentences and overused words. Both take the text with its quotations blanked out."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from gradecli.core.records import Annotation, AnnotationKind
from gradecli.feedback.quotations import BLANK
from gradecli.text.cleaning import count_words

LONG_SENTENCE = 48
# Any stop, however spaced, gives the reader a rest. A list or a heading may end with its line alone.
_STRETCH = re.compile(r"(?<![^.?!;:\n])[^.?!;:\n]{150,}")
_SHORT_FORM = re.compile(
    r"\b(?:Mrs?|Ms|[Dd]r|Profs?|Gov|Sen|Rev|Capt|St|Mt|[Pp]ara?|[Pp]g|vs|e\.g|i\.e)\.|\bU\.S\.(?= [a-z])|\d[.:](?=\d)"
    r"|\b[A-Z][a-z]+ [A-HJ-Z]\.(?= [A-Z][a-z]{3})"
)
_FEWEST_USES, _USES_IN_WORDS = 6, 80

# An essay on phones must say "phone" often, so only words that carry no subject can be overused.
ALTERNATIVES = {
    "very": "one stronger word, such as “exhausted” for “very tired”",
    "really": "leaving it out, or a stronger word after it",
    "just": "leaving it out",
    "things": "naming what you mean",
    "thing": "naming what you mean",
    "stuff": "naming what you mean",
    "good": "a more exact word, such as “useful” or “fair”",
    "bad": "a more exact word, such as “harmful” or “unfair”",
    "nice": "a more exact word, such as “kind” or “calm”",
    "great": "a more exact word, such as “useful” or “large”",
    "amazing": "a detail that shows it",
    "awesome": "a detail that shows it",
    "a lot": "“many”, “often” or a number",
    "also": "“in addition”, or joining two sentences",
    "basically": "leaving it out",
    "actually": "leaving it out",
    "literally": "leaving it out",
    "maybe": "“perhaps”, or saying when it is so",
    "i think": "stating the point directly",
    "i believe": "stating the point directly",
}
_GENERAL_WORD = re.compile(rf"\b({'|'.join(ALTERNATIVES)})\b(?=\W*(\w*))", re.IGNORECASE | re.ASCII)
_QUALIFYING = ("good", "bad", "great", "nice", "just")


def without_short_forms(text: str) -> str:
    """The stop of “Dr.” ends nothing. Every offset still holds."""
    return _SHORT_FORM.sub(lambda match: match[0].replace(".", "-"), text)


def long_sentences(text: str, own: str) -> Iterator[Annotation]:
    text, own = without_short_forms(text), without_short_forms(own)
    for match in _STRETCH.finditer(own):
        # A quotation may hold the stop that ends the sentence.
        start = match.start()
        for stop in [*re.finditer(r"[.?!]+\W?(?=\s)|\n", text[start : match.end()]), None]:
            end = match.start() + stop.end() if stop else match.end() + (text[match.end() : match.end() + 1] != "\n")
            if count_words(own[start:end].replace(BLANK, " ")) >= LONG_SENTENCE:
                piece = text[start:end]
                first, last = start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())
                yield Annotation(
                    AnnotationKind.LONG_SENTENCE, first, last, f"{count_words(piece)} words in one sentence."
                )
            start = end


def overused_words(own: str) -> Iterator[Annotation]:
    uses = defaultdict(list)
    for match in _GENERAL_WORD.finditer(own):
        uses[match[1].lower()].append(match)
    fewest = max(_FEWEST_USES, len(own.split()) / _USES_IN_WORDS)
    for word, matches in uses.items():
        if word in _QUALIFYING:
            # A pair that keeps returning, such as "good grades" or "just a myth", is the essay's subject.
            following = Counter(match[2].lower() for match in matches)
            matches = [match for match in matches if following[match[2].lower()] < 3]
        if len(matches) >= fewest:
            note = f"Used {len(uses[word])} times. Try {ALTERNATIVES[word]}."
            yield from (Annotation(AnnotationKind.OVERUSED, *match.span(1), note) for match in matches)
