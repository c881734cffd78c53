"""Spoils one quality of an essay and leaves the rest. benchmarks/probes spoils essays in other ways."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from random import Random

import numpy as np

from gradecli.text.lexicon import Lexicon
from gradecli.text.prose import Prose

_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")


def disordered(opens_paragraph: Sequence[bool], random: Random) -> list[int]:
    """The sentences' numbers, with all shuffled, or the paragraphs, or the sentences within each."""
    order, way = list(range(len(opens_paragraph))), random.random()
    paragraphs = [order[a:b] for a, b in pairwise([0, *np.flatnonzero(opens_paragraph[1:]) + 1, len(order)])]
    if way < 0.5 or len(paragraphs) < 4:
        return random.sample(order, len(order))
    if way < 0.8:
        return [sentence for paragraph in random.sample(paragraphs, len(paragraphs)) for sentence in paragraph]
    return [sentence for paragraph in paragraphs for sentence in random.sample(paragraph, len(paragraph))]


def padded(order: Sequence[int], filler: Sequence[int], random: Random) -> list[int]:
    """The filler goes at the end, in a block, or here and there."""
    result, way = list(order), random.random()
    block = len(order) if way < 0.25 else random.randint(0, len(order))
    for sentence in filler:
        result.insert(block if way < 0.5 else random.randint(0, len(result)), sentence)
    return result


def on_topic(template: str, prose: Prose, lexicon: Lexicon, random: Random) -> str:
    """An empty sentence with the essay's own key words in its slots."""
    words = [word if word.isalpha() and word.lower() not in lexicon.stop_words else "" for word in prose.words]
    phrases = Counter(word for word in words if len(word) > 3)
    phrases.update(f"{a} {b}" for a, b in pairwise(words) if a and b for _ in range(2))
    keys = [phrase for phrase, _ in phrases.most_common(5)] or ["this"]
    text = template.replace("{topic}", random.choice(keys)).replace("{other}", random.choice(keys))
    return text[0].upper() + text[1:]


def misspelt(word: str, usual: Mapping[str, Sequence[str]], random: Random) -> str:
    """As students have misspelled it, or with one letter lost, doubled or changed."""
    if word in usual and random.random() < 0.7:
        return random.choice(usual[word])
    at = random.randrange(1, len(word))
    return word[:at] + random.choice(("", word[at] * 2, random.choice("aeiou"))) + word[at + 1 :]


def nonsense(words: list[str], vocabulary: Sequence[str], random: Random) -> list[str]:
    """A sentence with its words shuffled, replaced or mixed with words at random, or mashed on the keyboard."""
    words, way = [word for word in words if word], random.random()
    common = random.choice((300, 3000, len(vocabulary)))

    def stray() -> str:
        return random.choice(vocabulary[:common] if random.random() < 0.5 else vocabulary)

    if way < 0.15:
        return random.sample(words, len(words))
    if way < 0.45:
        spoilt = [word.lower() if random.random() < 0.7 else word for word in words if word[0].isalnum()]
        random.shuffle(spoilt)
    elif way < 0.7:
        spoilt = [stray() for _ in words]
    elif way < 0.9:
        rate = random.uniform(0.3, 0.7)
        return [new for word in words[:30] for new in ([stray(), word] if random.random() < rate else [word])]
    else:
        keys = "".join(random.sample(_ROWS, random.randint(1, 3)))
        spoilt = ["".join(random.choices(keys, k=random.randint(2, 10))) for _ in words[:8]]
    return [spoilt[0].capitalize(), *spoilt[1:], "."] if spoilt and random.random() < 0.7 else spoilt or words
