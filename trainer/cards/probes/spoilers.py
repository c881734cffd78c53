"""Ways to spoil an essay's text that share no code or list with those of training."""

import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from random import Random

from trainer.lessons.written import read_texts

Spoiler = Callable[[str, Random], str]
_BETWEEN_SENTENCES = re.compile(r"((?<=[.?!])\s+|(?<=[.?!]\")\s+)")
_BY_EAR = [
    ("tion", "shun"), ("ie", "ei"), ("ea", "ee"), ("ph", "f"), ("ough", "uf"), ("ence", "ance"), ("ant", "ent"),
    ("ous", "us"), ("c(?=[eiy])", "s"), (r"([lmnprst])\1", r"\1"), ("ck", "k"), ("le$", "el"), ("er$", "ur"),
    ("ould", "oud"), ("wh", "w"), ("ly$", "ley"), (r"(?<=\w\w)(\w)(\w)(?=\w)", r"\2\1"),
]  # fmt: skip
_PAIRS = "was/were is/are has/have their/there does/do your/you're than/then its/it's this/these a/an"
_WRONG_FORMS = {a: b for pair in _PAIRS.split() for a, b in (pair.split("/"), pair.split("/")[::-1])}
_MISSPELLED, _WRONG, _ADDED = 0.2, 0.5, 8  # of words of five letters or more; of those in the pairs; sentences


def synthetic(name: str) -> list[str]:
    return read_texts(Path(__file__).with_name("texts") / f"{name}.txt")


def sentences_shuffled(text: str, random: Random) -> str:
    """Paragraph breaks stay where they were."""
    pieces = _BETWEEN_SENTENCES.split(text.strip() if text.strip()[-1] in '.?!"' else f"{text.strip()}.")
    pieces[::2] = random.sample(pieces[::2], len(pieces[::2]))
    return "".join(pieces)


def paragraphs_shuffled(text: str, random: Random) -> str:
    """The first one always moves."""
    first, *others = re.split(r"\n\s*\n", text.strip())
    random.shuffle(others)
    others.insert(random.randint(min(1, len(others)), len(others)), first)
    return "\n\n".join(others)


def misspelled(text: str, random: Random) -> str:
    def by_ear(match: re.Match[str]) -> str:
        rules = [rule for rule in _BY_EAR if re.search(rule[0], match[0])]
        return re.sub(*random.choice(rules), match[0], count=1) if random.random() < _MISSPELLED else match[0]

    return re.sub(r"\b[a-z]{5,}\b(?!')", by_ear, text)


def wrong_forms(text: str, random: Random) -> str:
    return re.sub(r"[\w']+", lambda m: _WRONG_FORMS.get(m[0], m[0]) if random.random() < _WRONG else m[0], text)


def padded_with(name: str) -> Spoiler:
    sentences = synthetic(name)

    def padded(text: str, random: Random) -> str:
        topic = Counter(re.findall(r"[a-z]{7,}", text.lower())).most_common(1)[0][0]
        pieces = _BETWEEN_SENTENCES.split(text.strip())
        for sentence in random.sample(sentences, _ADDED):
            added = sentence.replace("{topic}", topic)
            at = 2 * random.randrange(max(len(pieces) // 2, 1))
            pieces[at] += f" {added[0].upper()}{added[1:]}"
        return "".join(pieces)

    return padded
