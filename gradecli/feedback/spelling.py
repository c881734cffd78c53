"""Finds misspelled words and what was probably meant. A word with no likely correction is left alone."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cached_property, lru_cache

from gradecli.core.records import Annotation, AnnotationKind
from gradecli.text.lexicon import Lexicon

_WORD = re.compile(r"(?<![\w'’`´\0\u00ad-])[A-Za-z]+(?:['’][A-Za-z]+)?(?![\w'’`´\0\u00ad\u0300-\u036f-])")
_CAPITALISED = re.compile(r"(?<=[\w,] )[A-Z][a-z]+")
_LETTERS, _VOWELS = "abcdefghijklmnopqrstuvwxyz", "aeiouy"
_SOUNDS = [("ph", "f"), ("ght", "t"), ("[cst]+i(?=[aou])|sh", "S"), ("s?c(?=[eiy])|z", "s"), ("[cq]", "k"), ("x", "ks")]
_LIKE_SOUNDING = {frozenset(pair) for pair in ("cs", "ck", "sz", "gj", "mn", "dt", "st", "fv", "bp", "cq")}
_DERIVED = re.compile(r"(\w{4,})(?:ers?|less|ness|able)|(?:un|non|re|pre|anti|multi)(\w{4,})")
_LONGEST = 24
_LEAST_LIKELY = -4.0  # on the scale of `_candidates`
_RIVAL = 1.5
_USED_ELSEWHERE = 3
_ENDINGS = {"ys": "ies", "yed": "ied", "ieing": "ying", "fs": "ves", "fes": "ves", "dn": "dn't", "sn": "sn't"}
_FIXED = {
    "alot": "a lot", "cant": "can't", "wont": "won't", "im": "I'm", "ive": "I've", "noone": "no one",
    "atleast": "at least", "aswell": "as well", "eachother": "each other", "everytime": "every time",
    "highschool": "high school", "incase": "in case", "infront": "in front", "thier": "their", "didnt": "didn't",
    "childs": "children / child's", "ther": "there / their", "nowdays": "nowadays", "everyones": "everyone's",
    "someones": "someone's", "todays": "today's", "elses": "else's", "whats": "what's", "thats": "that's",
    "theres": "there's", "shes": "she's", "hes": "he's", "dont": "don't", "theirself": "themselves",
    "theirselves": "themselves", "hisself": "himself", "differents": "different", "exersize": "exercise",
    # Irregular verbs made regular lie close to other words, as "seeked" does to "seemed".
    "seeked": "sought", "teached": "taught", "catched": "caught", "buyed": "bought", "thinked": "thought",
    "bringed": "brought", "choosed": "chose / chosen", "hurted": "hurt", "knowed": "knew / known", "maked": "made",
    "taked": "took / taken", "speaked": "spoke / spoken", "drived": "drove / driven", "feeled": "felt",
    "finded": "found", "growed": "grew / grown", "losed": "lost", "runned": "ran / run", "sleeped": "slept",
}  # fmt: skip
# Good words that the lists lack, or informal ones that were typed as meant.
_MEANT = (
    "texting texted texter app emoji selfie vape vaping meme vlog ebook pixelated "
    "online offline uber lyft covid tiktok snapchat instagram facebook youtube netflix iphone ipad xbox "
    "tv pc gps gpa etc vs mph mins secs hrs yrs lbs kinda sorta gonna wanna gotta y'all haha lol ugh hmm umm themself"
)


class Speller:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._meant = {word.removesuffix("s") for word in _MEANT.split()}
        self._candidates = lru_cache(maxsize=4_000)(self._find_candidates)

    def misspellings(self, text: str) -> Iterator[Annotation]:
        """Each note is the suggestion, or two of them where the choice is close."""
        lexicon = self._lexicon
        written = set(_WORD.findall(text))
        doubtful = {word for word in written if word not in lexicon.words or word in _FIXED}
        names = {name.lower() for name in _CAPITALISED.findall(text)}
        names |= {word.lower() for word in doubtful if word.istitle() and self._may_be_name(word.lower())}
        used = {word.lower() for word in written}
        british = len(used & lexicon.american.keys()) >= 2
        notes = {word: self._suggest(word, used, british) for word in doubtful if word.lower() not in names}
        if any(notes.values()):
            yield from (
                Annotation(AnnotationKind.SPELLING, *m.span(), note)
                for m in _WORD.finditer(text)
                if (note := notes.get(m[0]))
            )

    def _suggest(self, word: str, used: set[str], british: bool) -> str:
        lower = word.lower().replace("’", "'")
        if not word[1:].islower():
            return ""
        if lower in _FIXED:
            suggestions = [_FIXED[lower]]
        elif not 3 <= len(lower) <= _LONGEST or self._is_word(lower):
            return ""
        else:
            # A word that the student spells right elsewhere in the essay is the likelier to be meant.
            ranked = sorted(
                (
                    (odds + _USED_ELSEWHERE * (s in used and s not in self._lexicon.stop_words), s)
                    for s, odds in self._candidates(lower).items()
                ),
                reverse=True,
            )
            best = [s for odds, s in ranked[:2] if odds >= max(ranked[0][0] - _RIVAL, _LEAST_LIKELY)]
            suggestions = list(dict.fromkeys(self._british.get(s, s) if british else s for s in best))
        return " / ".join(s[0].upper() + s[1:] if word[0].isupper() else s for s in suggestions)

    def _may_be_name(self, lower: str) -> bool:
        """A capitalised word is corrected only if students often make the same slip in lower case."""
        return lower.title() in self._lexicon.proper or self._lexicon.counts.get(lower, 0) < 10

    def _is_word(self, lower: str) -> bool:
        lexicon = self._lexicon
        if lower.removesuffix("s") in self._meant or lexicon.is_spelled_right(lower) or lower.upper() in lexicon.proper:
            return True
        # English makes such words freely: a tasker, unteachable, phoneless.
        if (made := _DERIVED.fullmatch(lower)) and made[made.lastindex or 0] in lexicon.words:
            return max(self._candidates(lower).values(), default=-math.inf) < 0
        stem, apostrophe, ending = lower.partition("'")
        return bool(apostrophe) and ending in ("d", "ll", "ve", "re") and lexicon.is_spelled_right(stem)

    def _find_candidates(self, word: str) -> dict[str, float]:
        """Corrections with their log odds: how often students write each, less how unlikely the slip is."""
        words, costs = self._lexicon.words, dict[str, float]()
        for candidate, cost in _edits(word, words):
            # Very short words have too many neighbours to choose from, but for the likeliest slips.
            if candidate in words and (len(word) > 3 or cost <= 4):
                costs[candidate] = min(cost, costs.get(candidate, cost))
        if len(word) >= 5:
            for candidate in self._by_sound.get(_sound(word), ()):
                if candidate not in costs and (alike := SequenceMatcher(None, word, candidate).ratio()) >= 0.66:
                    costs[candidate] = 5.5 + 14 * (1 - alike)
        found = {s: self._familiarity(s) - cost for s, cost in costs.items() if self._is_suitable(s)}
        for cut in range(2, len(word) - 1):
            halves = word[:cut], word[cut:]
            if words.issuperset(halves) and (rarer := min(self._lexicon.counts.get(h, 0) for h in halves)) >= 500:
                found[" ".join(halves)] = 0.7 * math.log(rarer) - 9
        return found

    def _familiarity(self, word: str) -> float:
        """Long words are rarer, but have fewer neighbours to be mistaken for."""
        counts = self._lexicon.counts
        return 0.7 * math.log(counts.get(self._lexicon.american.get(word, word), 0) + 0.3) + 0.3 * min(len(word) - 6, 4)

    def _is_suitable(self, word: str) -> bool:
        """A child is never offered an obscenity or a slur."""
        return self._lexicon.valence.get(word, 0) > -2 or self._lexicon.counts.get(word, 0) >= 15 or len(word) > 8

    @cached_property
    def _by_sound(self) -> dict[str, list[str]]:
        familiar = [word for word, count in self._lexicon.counts.items() if count >= 3 and word in self._lexicon.words]
        index = defaultdict(list)
        for word, sound in zip(familiar, _sound(" ".join(familiar)).split(" "), strict=True):
            index[sound].append(word)
        return index

    @cached_property
    def _british(self) -> dict[str, str]:
        regular = re.compile(r"our|is[eia]|yse|tre|ence")
        return {us: gb for gb, us in self._lexicon.american.items() if regular.search(gb) and len(us) > 4}


def _sound(word: str) -> str:
    """The consonants as they sound. Weak spellers get these right far more often than vowels and doubling."""
    for spelling, sound in _SOUNDS:
        word = re.sub(spelling, sound, word)
    return re.sub(r"(.)\1+", r"\1", re.sub(r"\B[aeiouyh]", "", re.sub(r"\b[aeiou]", "a", word)))


def _edits(word: str, words: frozenset[str]) -> Iterator[tuple[str, float]]:
    """What is one slip away, with the slip's cost. First letters are seldom wrong. `words` prunes the many letters."""
    yield from ((word.removesuffix(wrong) + right, 0) for wrong, right in _ENDINGS.items() if word.endswith(wrong))
    for place in range(len(word) + 1):
        before, here, after = word[:place], word[place : place + 1], word[place + 1 :]
        first = 2.5 * (place == 0)
        yield before + "'" + here + after, 1
        for letter in _LETTERS:
            if (inserted := f"{before}{letter}{here}{after}") in words:
                yield inserted, 2 if letter in (before[-1:], here) else first + 4.5 - (letter in _VOWELS)
            if here and (replaced := f"{before}{letter}{after}") in words:
                near = (letter in _VOWELS and here in _VOWELS) or frozenset((letter, here)) in _LIKE_SOUNDING
                yield replaced, first + (4 if near else 6.5)
        if here:
            yield before + after, 2.5 if here in (before[-1:], "'") else first + 5.5 - (here in _VOWELS)
            yield before + after[:1] + here + after[1:], first + 3
        if here and here == before[-1:]:  # the wrong letter doubled, as in "carrer"
            yield before + after[:1] + after, 3
