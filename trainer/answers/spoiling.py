"""Ways to turn a right answer into one that only looks like it. Each gives None where it does not apply."""

import re
from collections.abc import Collection
from random import Random

from gradecli.models.answers.wording import TERM

_AUXILIARY = r"is|are|was|were|can|will|would|could|should|must|does|do|did"
_NEGATION = re.compile(r"\b(?:(can)(?:not|'t)|(?:does|do|did)(?: not|n't)|(\w+)(?: not|n't)|never)\s")
_NOT_VERBS = re.compile(r"(?:ss|us|is|as|ics|wards|ways|times)$")
_SUBJECTS = re.compile(
    r"\b(it|he|she|that|which|the \w+) (\w{3,}s)(?= (?:the|a|an|it|them|to|in|into|more|less|up)\b|$)"
)
_OPPOSED = (
    "more/less higher/lower high/low bigger/smaller larger/smaller faster/slower longer/shorter hotter/colder hot/cold "
    "increases/decreases increase/decrease increased/decreased rises/falls up/down before/after open/closed on/off "
    "positive/negative attract/repel attracts/repels same/different heavier/lighter stronger/weaker strong/weak "
    "gains/loses gain/lose absorbs/reflects inside/outside most/least north/south east/west left/right first/last "
    "always/never with/without harder/softer tighter/looser wet/dry melts/freezes expands/contracts above/below "
    "thicker/thinner large/small many/few fast/slow rich/poor true/false yes/no good/bad easier/harder best/worst"
)
_PAIRS = [pair.split("/") for pair in _OPPOSED.split()]
_OPPOSITES = {second: first for first, second in _PAIRS} | dict(_PAIRS)
del _OPPOSITES["on"], _OPPOSITES["no"], _OPPOSITES["right"]  # which mostly mean something else
_ASKING = re.compile(
    r"\b(?:explain|describe|state|tell|name|give|your answer|why|what|which|how|who|when|where|does|do|did)\b|\?"
)
_SHRUGS = (
    "i don't know|idk|no idea|not sure|i forgot|we didn't learn this|because it is|it just does|because of science|"
    "i guessed|because i said so|the right answer|this answer is correct|it depends|i was away|that is how it works|"
    "because the teacher told us|same as above|i think so|for many reasons|dunno|can't remember|stuff|see my notes"
)
SHRUGS = _SHRUGS.split("|")


def negated(text: str, random: Random) -> str | None:
    if found := _NEGATION.search(text):
        kept = {"wo": "will", "ca": "can"}.get(found[2] or "", found[1] or found[2])
        return f"{text[: found.start()]}{f'{kept} ' if kept else ''}{text[found.end() :]}"
    if re.search(r"\b(?:no|none|nothing|neither|without)\b", text):
        return None
    if found := re.search(rf"\b({_AUXILIARY}) ", text):
        is_short = found[1] not in ("can", "will", "must") and random.random() < 0.4
        denial = "n't" if is_short else random.choice([" not", " not", " not", " never"])
        return f"{text[: found.end(1)]}{denial}{text[found.end(1) :]}"
    if (found := _SUBJECTS.search(text)) and not _NOT_VERBS.search(found[2]):
        verb = re.sub(r"(?<=[^aeiou])ies$", "y", re.sub(r"(?<=ch|sh|ss|go)es$|(?<!ie)s$", "", found[2]))
        denial = random.choice(["does not", "doesn't"])
        return f"{text[: found.start(2)]}{denial} {verb}{text[found.end(2) :]}"
    return None


def reversed_in_sense(text: str, given: Collection[str], random: Random) -> str | None:
    """One word for its opposite, or one number for another. What the question gave is left alone."""
    terms = [term for term in TERM.finditer(text) if term[0] in _OPPOSITES or term[0].isdigit()]
    if not (terms := [term for term in terms if term[0] not in given]):
        return None
    term = random.choice(terms)
    other = _OPPOSITES.get(term[0]) or str(_another_number(int(term[0]), random))
    return f"{text[: term.start()]}{other}{text[term.end() :]}"


def _another_number(number: int, random: Random) -> int:
    others = {number + 1, abs(number - 1), number * 2, number * 10, number // 2, number + 10, int(str(number)[::-1])}
    return random.choice(sorted(others - {number}))


def keywords(text: str, stop_words: Collection[str], random: Random) -> str | None:
    """Only of a sentence: some right answers are lists."""
    terms = TERM.findall(text)
    words = list(dict.fromkeys(term for term in terms if term not in stop_words))
    if len(words) < 4 or len(terms) - len(words) < 3 or text.count(",") > 1:
        return None
    separator = random.choice([" ", " ", ", "])
    if separator == " " or random.random() < 0.6:
        random.shuffle(words)
    return separator.join(words[: random.randint(max(4, len(words) - 3), len(words))])


def echo(question: str, random: Random) -> str:
    """The question, or its end, as it stands or dressed as a statement."""
    words = question.split()[-random.choice([14, 24, 40]) :]
    if random.random() < 0.4:
        return " ".join(words)
    return random.choice(["", "", "because ", "it is because "]) + " ".join(_ASKING.sub("", " ".join(words)).split())


def misspelt(text: str, random: Random) -> str:
    def slip(term: re.Match[str]) -> str:
        word = term[0]
        if len(word) < 5 or not word.isalpha() or random.random() > 0.3:
            return word
        at = random.randrange(1, len(word) - 1)
        vowel = random.choice("aeiou") if word[at] in "aeiou" else word[at] * 2
        slips = [word[at + 1 :], word[at + 1] + word[at] + word[at + 2 :], vowel + word[at + 1 :]]
        return word[:at] + random.choice(slips)

    return TERM.sub(slip, text)
