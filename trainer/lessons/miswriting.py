"""Writes errors into clean sentences, in the kinds and at the rates that correctors found them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random

from gradecli.text.edits import KEEP
from gradecli.text.neutral import NAME
from gradecli.text.spelling.tables import FORMS, SpellingTables
from trainer.lessons.tagging import Aligned, Tagged, edit_between, known

# Errors that every teacher marks, however seldom the corpora have them. Any word of a group is written for another.
_CONFUSED = (
    "their there they're|your you're|its it's|to too|then than|was were|is are|has have|does do|doesn't don't|a an"
    "|affect effect|affects effects|accept except|lose loose|whose who's|this these|that those|know no|knew new"
    "|where were|whether weather|hear here|write right|through throw|passed past|advice advise|quite quiet|been being"
    "|many much|good well|principal principle|sense since|him he|them they|me I|us we|who which|wasn't weren't"
    "|isn't aren't|our are|of off|though thought|choose chose|break brake|whole hole|by buy"
)
_CONFUSED_RATE, _DOUBLED_RATE, _SWAPPED_RATE, _NO_CAPITAL_RATE = 0.025, 0.0005, 0.001, 0.02
_LEAST_FORM_RATE = 0.004
_PRIOR = 30  # uses added to each word's, so that one slip does not set its rate
_MOST = 0.5  # of a word's uses are miswritten


class Miswriter:
    def __init__(self, sentences: Sequence[Aligned], tables: SpellingTables) -> None:
        self.tables = tables
        uses = Counter(word for sentence in sentences for word in sentence.clean)
        changes = Counter(change for sentence in sentences for change in sentence.changes)
        # By the right word: what is written for it, which may be nothing, and what is wrongly put before it.
        self._instead: dict[str, Counter[str]] = defaultdict(Counter)
        self._extra: dict[str, Counter[str]] = defaultdict(Counter)
        forms: Counter[tuple[str, str]] = Counter()
        for (wrong, right, following), count in changes.items():
            if right and " " not in right and (" " not in wrong or wrong.replace(" ", "", 1) == right):
                self._instead[right][wrong] += count / (uses[right] + _PRIOR)  # type: ignore[assignment]
                if wrong and (pair := (self._form(right, wrong), self._form(wrong, right))) and all(pair):
                    forms[pair] += count
            elif not right and " " not in wrong:
                self._extra[following][wrong] += count / (uses[following] + _PRIOR)  # type: ignore[assignment]
        for group in map(str.split, _CONFUSED.split("|")):
            for right, wrong in ((a, b) for a in group for b in group if a != b):
                self._instead[right][wrong] += _CONFUSED_RATE / (len(group) - 1) / (1 + uses[right] / 4000)  # type: ignore[assignment]
        self._options: dict[str, tuple[float, list[tuple[str, str]], list[float]]] = {}
        chances = Counter[tuple[str, str]]()
        for word, count in uses.items():
            chances.update(dict.fromkeys(self._inflections(word).values(), count))
        self._form_rates = {pair: forms[pair] / (count + _PRIOR) for pair, count in chances.items()}

    def __call__(self, words: Sequence[str], random: Random, times: float) -> Tagged:
        """`times` multiplies every rate. Two errors never fall on one word."""
        written: list[str] = []
        edits: list[str | None] = []
        pending = KEEP  # the edit that a dropped word leaves to the next
        for at, word in enumerate(words):
            rate, options, weights = self._ways(word)
            if pending != KEEP or not word or random.random() >= min(rate * times, _MOST):
                opening = at == 0 and word.istitle() and word != NAME and random.random() < _NO_CAPITAL_RATE * times
                written.append(word.lower() if opening else word)
                edits.append(None if not word else "capital" if opening else pending)
                pending = KEEP
                continue
            ((kind, wrong),) = random.choices(options, weights)
            follows_right_word = bool(edits) and edits[-1] == KEEP
            if kind == "extra":
                written += [wrong, word]
                edits += ["delete", KEEP]
            elif kind == "swap" and follows_right_word and at > 1 and written[-1].isalpha():
                written[-1:] = word, written[-1]
                edits[-1:] = "swap", KEEP
            elif kind == "instead" and wrong:
                written += wrong.split()
                edits += ["join", KEEP] if " " in wrong else [edit_between(wrong, word, self.tables)]
            elif kind == "instead" and follows_right_word and not word[0].isalnum():
                edits[-1] = known(f"after {word}")
            elif kind == "instead" and word.isalpha() and at and words[at + 1 :][:1] and words[at + 1].isalpha():
                pending = known(f"before {word}")
            else:
                written.append(word)
                edits.append(KEEP)
        return Tagged(written, edits)

    def _ways(self, word: str) -> tuple[float, list[tuple[str, str]], list[float]]:
        if word not in self._options:
            rates: dict[tuple[str, str], float] = {}
            if word.isalpha() and word.islower():
                rates = {("extra", word): _DOUBLED_RATE, ("swap", ""): _SWAPPED_RATE}
                rates["instead", word.capitalize()] = _SWAPPED_RATE
                for wrong, pair in self._inflections(word).items():
                    rates["instead", wrong] = max(self._form_rates.get(pair, 0), _LEAST_FORM_RATE)
                if word.endswith("s") and self.tables.inflect(word, "base") == word[:-1]:
                    rates["instead", f"{word[:-1]}'s"] = _LEAST_FORM_RATE
            elif word.endswith(("'s", "s'")) and not word.startswith(NAME):
                rates["instead", word.replace("'", "")] = 0.2
            rates |= {("instead", wrong): rate for wrong, rate in self._instead.get(word, {}).items()}
            rates |= {("extra", wrong): rate for wrong, rate in self._extra.get(word, {}).items()}
            self._options[word] = sum(rates.values()), list(rates), list(rates.values())
        return self._options[word]

    def _inflections(self, word: str) -> dict[str, tuple[str, str]]:
        """Each other form of a word, with the names of the word's form and of that one."""
        others = {other for form in FORMS if (other := self.tables.inflect(word, form))}
        return {other: (self._form(word, other), self._form(other, word)) for other in sorted(others)}

    def _form(self, word: str, other: str) -> str:
        return next((form for form in FORMS if self.tables.inflect(other, form) == word), "")


def run_on(first: Tagged, second: Tagged, random: Random) -> Tagged:
    """Two sentences with only a comma between them, or nothing."""
    if first.words[-1] != "." or len(first.words) < 3 or second.edits[0] != KEEP:
        return first
    opening = second.words[0]
    words = [opening if opening.partition("'")[0] in ("I", NAME) else opening.lower(), *second.words[1:]]
    if words[0] in ("and", "but", "so", "or", "because", "yet", "which"):
        return first
    if random.random() < 0.6:
        return Tagged([*first.words[:-1], ",", *words], [*first.edits[:-1], "replace ;", *second.edits])
    return Tagged([*first.words[:-1], *words], [*first.edits[:-2], "after ;", *second.edits])
