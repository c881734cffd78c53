"""An essay as a reader takes it: neutral words in sentences, each tied to the characters that the student wrote."""

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from gradecli.text.cleaning import mapped_plain_text
from gradecli.text.hashed_words import MARKS, UNSPACED
from gradecli.text.lexicon import Lexicon
from gradecli.text.look_alikes import undisguised
from gradecli.text.neutral import NAME, PLACEHOLDERS, american_spelling, is_name, opens_sentence
from gradecli.text.sentences import sentence_spans
from gradecli.text.spelling.speller import Misspelling, Speller

LONGEST_SENTENCE = 60  # in words and punctuation marks; a longer one is read in pieces
_LETTERS = rf"(?:[^\W_{UNSPACED}]|[{MARKS}])"
TOKEN = re.compile(
    rf"[A-Za-z]{{2,40}}+(?=[ ,])|(?:[A-Za-z]\.){{2,4}}|\d{{1,12}}(?:[.,:]\d{{1,12}}){{1,4}}"
    rf"|{_LETTERS}{{1,40}}(?:'{_LETTERS}{{1,20}})?(?:(?<=s)'(?!\w))?|\.\.\.|\S"
)
DASH = "—"
# Greek or Cyrillic letters inside an English word are there to look like Latin ones.
_BESIDE_LATIN = re.compile("(?<=[A-Za-z])[\u0370-\u052f]+|(?<![\u0370-\u052f])[\u0370-\u052f]++(?=[A-Za-z])")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_CLAUSE_OPENERS = frozenset(("and", "but", "so", "because", "also", "however", "for", "if", "when", "then"))


@dataclass(frozen=True, eq=False)
class Prose:
    """`words` are words and punctuation marks in plain American spelling, with misspellings put right.

    `masked` is what a model reads: the same, with a stand-in for the last word of a name and nothing for the others.
    """

    text: str
    words: list[str]
    masked: list[str]
    spans: NDArray[np.int64]  # of each word in `text`
    starts: NDArray[np.int64]  # the first word of each sentence
    continues: NDArray[np.bool_]  # whether a sentence is a later piece of an overlong one
    misspellings: dict[int, Misspelling]  # by word

    def sentences(self) -> list[list[str]]:
        """As a model reads them. A piece opens with a capital, since its lack would be no fault of the student's."""
        sentences = [self.masked[first:last] for first, last in pairwise([*self.starts.tolist(), len(self.words)])]
        for piece in np.flatnonzero(self.continues).tolist():
            sentences[piece][0] = sentences[piece][0].capitalize()
        return sentences

    @property
    def sentence_spans(self) -> NDArray[np.int64]:
        return np.stack([self.spans[self.starts, 0], self.spans[np.append(self.starts[1:], 0) - 1, 1]], 1)

    @property
    def opens_paragraph(self) -> NDArray[np.bool_]:
        """For each sentence. In a text with blank lines, a single line end is only where a line was wrapped."""
        spans = self.sentence_spans.tolist()
        gaps = [self.text[end:start] for (_, end), (start, _) in pairwise(spans)]
        by_blank_line = [bool(_BLANK_LINE.search(gap)) for gap in gaps]
        return np.array([True, *(by_blank_line if any(by_blank_line) else ("\n" in gap for gap in gaps))])


class ProseReader:
    """Without a lexicon, as for other languages than English, the words are only made plain."""

    def __init__(self, lexicon: Lexicon | None, speller: Speller | None = None) -> None:
        self.lexicon, self.speller = lexicon, speller

    def __call__(self, text: str) -> Prose:
        plain = mapped_plain_text(text)
        if self.lexicon and not plain.text.isascii():
            plain = plain.sub(_BESIDE_LATIN, lambda letters: undisguised(letters[0]))
        for pattern, stand_in in PLACEHOLDERS:
            plain = plain.sub(pattern, stand_in)
        matches = list(TOKEN.finditer(plain.text))
        if not matches:
            return Prose(text, ["."], ["."], np.zeros((1, 2), np.int64), np.zeros(1, np.int64), np.zeros(1, bool), {})
        words, masked = self._neutral(matches, plain.text)
        places = np.array([match.span() for match in matches])
        misspellings = self.speller.find(masked) if self.speller else {}
        # From the end, since a word such as "alot" becomes two.
        pieces = np.ones(len(words), np.int64)
        for at in sorted(misspellings, reverse=True):
            words[at : at + 1] = masked[at : at + 1] = meant = misspellings[at].likeliest.split()
            pieces[at] = len(meant)
        places, moved = np.repeat(places, pieces, 0), np.cumsum(pieces) - pieces
        openings = [start for start, _ in sentence_spans(plain.text, paragraphs=False)[1:]]
        whole = sorted({0, *np.searchsorted(places[:, 0], openings).tolist(), len(words)})
        starts = np.array([start for first, last in pairwise(whole) for start in _pieces(masked, first, last)])
        found = {int(moved[at]): misspelling for at, misspelling in misspellings.items()}
        return Prose(text, words, masked, plain.original(places), starts, ~np.isin(starts, whole), found)

    def _neutral(self, matches: list[re.Match[str]], text: str) -> tuple[list[str], list[str]]:
        words = [match[0] for match in matches]
        if self.lexicon:
            american = self.lexicon.american
            words = [f"{american.get(w[:-2], w[:-2])}'s" if w.endswith("'s") else american.get(w, w) for w in words]
        masked, last_name = words.copy(), -3
        for at in [at for at, word in enumerate(words) if word[0].isupper() or word == "-"]:
            word, start = words[at], matches[at].start()
            if word == "-":
                words[at] = masked[at] = DASH if text[start - 1 : start + 2] == " - " else word
            elif self.lexicon and (stem := word.removesuffix("'s")).replace("'", "").isalpha():
                if stem == NAME or is_name(stem.rstrip("'"), opens_sentence(text, start), self.lexicon):
                    masked[at] = NAME + word[len(stem) :]
                    if last_name == at - 1 or (last_name == at - 2 and words[at - 1] == "-"):
                        masked[last_name:at] = [""] * (at - last_name)
                    last_name = at if word == stem else -3
                else:
                    words[at] = masked[at] = american_spelling(stem, self.lexicon) + word[len(stem) :]
        return words, masked


def _pieces(words: list[str], first: int, last: int) -> list[int]:
    """Where a sentence's pieces start: at the likeliest start of a clause near its middle."""
    counted = [at for at in range(first, last) if words[at]] if last - first > LONGEST_SENTENCE else []
    if len(counted) <= LONGEST_SENTENCE:
        return [first]

    def suitability(place: int) -> float:
        word, before = words[counted[place]], words[counted[place - 1]]
        clause = 3 * (before == ";") + (before == ",") + (word.lower() in _CLAUSE_OPENERS) + 0.5 * word.istitle()
        return clause * word[0].isalpha() - abs(place - len(counted) / 2) / 12

    middle = len(counted) // 2
    cut = counted[max(range(middle - 18, middle + 19), key=suitability)]
    return _pieces(words, first, cut) + _pieces(words, cut, last)
