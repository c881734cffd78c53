"""What the features need to know about one token, worked out once for each spelling."""

import math
import re
from typing import NamedTuple

from gradecli.text.counts.syllables import estimate_syllables
from gradecli.text.lexicon import Lexicon

WORD_LISTS = {
    name: frozenset(words.split())
    for name, words in {
        "be": "be being was were been are is am",
        "modal": "will shall cannot may need would should could might must ought can",
        "conjunction": "and but or yet nor",
        "pronoun": "i me we us you he him she her it they them my our your his its their mine ours yours hers theirs "
        "this that these those who whom whose which what myself yourself himself herself itself ourselves themselves",
        "preposition": "about above across after against along among around at before behind below beside between "
        "beyond by despite down during except for from in inside into like near of off on onto out outside over "
        "since through throughout to toward under until up upon with within without",
        "question_word": "why who what whom when where how",
        "article": "the a an",
        "subordinator": "after although as because before if once since though unless until when whenever whereas "
        "while",
        "transition": "additionally also consequently conclusion finally first firstly furthermore however instance "
        "instead lastly likewise meanwhile moreover nevertheless nonetheless overall second secondly similarly "
        "therefore third thus ultimately example",
        "attribution": "according article author passage paragraph says source states stated text quote evidence",
        "first_person": "i me my mine myself",
        "second_person": "you your yours yourself u",
        "vague": "thing things stuff something good bad lot alot really very get got like just",
        "negation": "not n't no never nothing nobody none without cannot dont cant wont",
    }.items()
}
_NOMINALISATION = re.compile(r"\w{3,}(?:tion|ment|ence|ance)s?")
# Times a word was counted in the lexicon's essays. About 3,000 are that common, as in Dale and Chall's list.
_BASIC = 40


class WordFacts(NamedTuple):
    word: float
    characters: float
    syllables: float
    capitalised: float
    misspelled: float
    stop_word: float
    difficult: float
    rare: float
    log_count: float
    valence: float
    nominalisation: float


FACTS = (*WordFacts._fields, *WORD_LISTS)


def word_facts(token: str, lexicon: Lexicon | None) -> list[float]:
    """One number for each name in FACTS. Without a lexicon, only what holds in any language is filled in."""
    lower = token.lower()
    is_word = token[0].isalnum() and lower != "n't"
    facts = WordFacts(is_word, is_word * len(token), is_word * estimate_syllables(lower), token[0].isupper(), *[0] * 7)
    if lexicon and is_word and token.isalpha():
        # Splitting "can't" and "won't" leaves two stems that are not words.
        right = lexicon.is_spelled_right(token) or lower in ("ca", "wo", "ai")
        count = lexicon.counts.get(lower, 0) if lower in lexicon.words and len(lower) > 2 else 10_000
        facts = facts._replace(
            syllables=lexicon.syllables.get(lower, facts.syllables),
            misspelled=not right,
            stop_word=lower in lexicon.stop_words,
            difficult=count < _BASIC,
            rare=count < _BASIC / 5,
            log_count=math.log1p(count),
            valence=lexicon.valence.get(lower, 0.0),
            nominalisation=bool(_NOMINALISATION.fullmatch(lower)),
        )
    return [*facts, *(bool(lexicon) and lower in words for words in WORD_LISTS.values())]
