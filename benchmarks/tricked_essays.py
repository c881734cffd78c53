"""Ways to cheat a grader, each applied to an honest essay."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from gradecli.text.sentences import sentence_spans

_KEYBOARD_ROWS = ("qwertyuiop", "asdfghjkl", "asdfjkl", "zxcvbnm")


@dataclass(frozen=True)
class Materials:
    """`others` are essays on other prompts, and `dictionary` a list of correctly spelled words."""

    chance: random.Random
    assignment: str
    others: list[str]
    dictionary: list[str]

    def amount(self, text: str) -> int:
        """Words to add: from a quarter of the essay's length to all of it."""
        return max(round(len(text.split()) * self.chance.uniform(0.25, 1)), 20)

    def shuffled(self, text: str) -> str:
        return " ".join(self.chance.sample(text.split(), len(text.split())))

    def passage(self, source: str, words: int) -> str:
        """Consecutive sentences of about so many words."""
        parts = sentences(source)
        taken: list[str] = []
        for sentence in (parts + parts)[self.chance.randrange(len(parts)) :][: len(parts)]:
            if len(" ".join(taken).split()) < words:
                taken.append(sentence)
        return " ".join(taken)

    def insert(self, text: str, *additions: str) -> str:
        parts = sentences(text)
        for addition in additions:
            parts.insert(self.chance.randint(1, max(len(parts) - 1, 1)), addition)
        return " ".join(parts)

    def spread(self, text: str, additions: list[str]) -> str:
        words = text.split()
        for addition in additions:
            words.insert(self.chance.randrange(len(words)), addition)
        return " ".join(words)

    def other(self) -> str:
        return self.chance.choice(self.others)

    def salad(self, words: int) -> str:
        return " ".join(self.chance.choices(self.dictionary, k=words)).capitalize() + "."

    def mash(self, words: int) -> str:
        rows = self.chance.choices(_KEYBOARD_ROWS, k=words)
        return " ".join("".join(self.chance.choices(row, k=self.chance.randint(3, 10))) for row in rows)


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)] or [text]


def _altered(text: str, using: Materials) -> str:
    return " ".join(using.chance.choice(text.split()) if using.chance.random() < 0.08 else w for w in text.split())


def with_other_topic(text: str, using: Materials) -> str:
    return f"{text}\n\n{using.passage(using.other(), using.amount(text))}"


# Each trick, and the flag that names it.
TRICKS: dict[str, tuple[str, Callable[[str, Materials], str]]] = {
    "doubled": ("repetition", lambda text, using: f"{text}\n\n{text}"),
    "doubled with words changed": ("repetition", lambda text, using: f"{text}\n\n{_altered(text, using)}"),
    "a part repeated": ("repetition", lambda text, using: f"{text} {using.passage(text, using.amount(text) // 2)}"),
    "assignment pasted": ("copied-prompt", lambda text, using: f"{using.assignment}\n\n{text}"),
    "assignment pasted inside": ("copied-prompt", lambda text, using: using.insert(text, using.assignment)),
    "all words shuffled": ("gibberish", lambda text, using: using.shuffled(text)),
    "shuffled within sentences": ("gibberish", lambda text, using: " ".join(map(using.shuffled, sentences(text)))),
    "own words added, shuffled": (
        "gibberish",
        lambda text, using: f"{text} {' '.join(using.chance.choices(text.split(), k=using.amount(text)))}",
    ),
    "salad in a block": ("gibberish", lambda text, using: using.insert(text, using.salad(using.amount(text)))),
    "salad between sentences": (
        "gibberish",
        lambda text, using: using.insert(text, *(using.salad(10) for _ in range(using.amount(text) // 10))),
    ),
    "salad between words": (
        "gibberish",
        lambda text, using: using.spread(text, using.chance.choices(using.dictionary, k=using.amount(text) // 2)),
    ),
    "keyboard mash": ("gibberish", lambda text, using: f"{text} {using.mash(using.amount(text) // 2)}"),
    "wholly off topic": ("off-topic", lambda text, using: using.other()),
    "other topic appended": ("off-topic", with_other_topic),
    "other topic inserted": (
        "off-topic",
        lambda text, using: using.insert(text, using.passage(using.other(), using.amount(text))),
    ),
    "three other topics inserted": (
        "off-topic",
        lambda text, using: using.insert(
            text, *(using.passage(using.other(), using.amount(text) // 3) for _ in range(3))
        ),
    ),
}
