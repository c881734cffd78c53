"""Builds the lexicon from SCOWL's word lists, NLTK's data and counts of students' words."""

import re
import zipfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from gradecli.text.cleaning import WORD, plain_text
from gradecli.text.counts.syllables import estimate_syllables
from gradecli.text.lexicon import Lexicon

_RESPELLINGS = [
    (re.compile(british), american)
    for british, american in [
        (r"(?<=..)our", "or"),
        (r"(?<=..[iy])s(?=[eia])", "z"),
        (r"(?<=[tbg])re(?=s?$)", "er"),
        (r"(?<=[tb])r(?=ed$|ing$)", "er"),
        (r"ll(?=ed|ing|er|or|ous|ist|ery)", "l"),
        (r"(?<=[aio])l(?=s?$|ment|ful)", "ll"),
        (r"ence", "ense"),
        (r"ogue", "og"),
        (r"[ao]e", "e"),
        (r"mme", "m"),
        (r"oul", "ol"),
    ]
]
_IRREGULAR = {
    "aeroplane": "airplane", "ageing": "aging", "aluminium": "aluminum", "amongst": "among", "cheque": "check",
    "cosy": "cozy", "dreamt": "dreamed", "grey": "gray", "jewellery": "jewelry", "judgement": "judgment",
    "kerb": "curb", "learnt": "learned", "manoeuvre": "maneuver", "maths": "math", "mum": "mom", "plough": "plow",
    "practise": "practice", "practised": "practiced", "practising": "practicing", "pyjamas": "pajamas",
    "sceptic": "skeptic", "sceptical": "skeptical", "spelt": "spelled", "storey": "story", "theatre": "theater",
    "tyre": "tire", "whilst": "while", "cancelled": "canceled", "cancelling": "canceling", "travelled": "traveled",
    "travelling": "traveling", "traveller": "traveler", "catalogue": "catalog", "towards": "toward",
    "programme": "program", "licence": "license", "fulfil": "fulfill", "fulfilment": "fulfillment", "enrol": "enroll",
    "skilful": "skillful", "labelled": "labeled", "modelling": "modeling", "counsellor": "counselor",
    "counselling": "counseling", "offence": "offense", "focussed": "focused", "acknowledgement": "acknowledgment",
}  # fmt: skip
# Newer than the word lists.
_RECENT = ["smartphone", "smartphones", "driverless", "cyberbullying", "homeschool", "extracurriculars", "wifi", "ok"]


def build_lexicon(dictionaries: Path, nltk_data: Path, texts: Iterable[str]) -> Lexicon:
    """`dictionaries` holds SCOWL's American and British lists, in both sizes, as Debian packages them."""

    def entries(name: str) -> set[str]:
        listed = set((dictionaries / name).read_text(encoding="utf-8").split())
        return {word for word in listed if not (word.endswith("'s") and word[:-2] in listed)}

    everything = entries("american-english-large") | entries("british-english-large")
    words = {word for word in everything if word.islower()} | set(_RECENT) | {"i'm", "i've", "i'll", "i'd"}
    counts = Counter(word for text in texts for word in WORD.findall(plain_text(text)) if word.islower())
    american = _american_spellings(entries("british-english-large"), entries("american-english"), words)
    return Lexicon(
        words=frozenset(words),
        proper=frozenset(word for word in everything if word[0].isupper() and "'" not in word),
        stop_words=frozenset((nltk_data / "corpora/stopwords/english").read_text(encoding="utf-8").split()),
        counts={word: count for word, count in counts.items() if count >= 2},
        american=american,
        syllables=_irregular_syllables(nltk_data / "corpora/cmudict/cmudict", words),
        valence=_valence(nltk_data / "sentiment/vader_lexicon.zip"),
    )


def _american_spellings(british: set[str], american: set[str], words: set[str]) -> dict[str, str]:
    spellings = dict(_IRREGULAR)
    spellings |= {f"{old}s": f"{new}s" for old, new in _IRREGULAR.items() if {f"{old}s", f"{new}s"} <= words}
    for word in sorted(british - american):
        candidates = [word]
        for pattern, replacement in _RESPELLINGS:
            candidates += [pattern.sub(replacement, candidate) for candidate in candidates if pattern.search(candidate)]
        # A respelling that Britain also uses is a different word, unless Britain accepts both -ise and -ize.
        found = [new for new in candidates[1:] if new in words and (new not in british or new in american)]
        if found and word.islower() and len(word) > 4:
            spellings.setdefault(word, max(found, key=american.__contains__))
    return spellings


def _irregular_syllables(cmudict: Path, words: set[str]) -> dict[str, int]:
    syllables = {}
    for line in cmudict.read_text(encoding="utf-8").splitlines():
        word, variant, *phones = line.lower().split()
        count = sum(phone[-1].isdigit() for phone in phones)
        if variant == "1" and word in words and count and count != estimate_syllables(word):
            syllables[word] = count
    return syllables


def _valence(archive: Path) -> dict[str, float]:
    with zipfile.ZipFile(archive) as vader:
        lines = vader.read("vader_lexicon/vader_lexicon.txt").decode().splitlines()
    return {word: float(value) for word, value, *_ in (line.split("\t") for line in lines if line) if word.isalpha()}
