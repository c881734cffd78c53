"""Reads an answer literally: its words, its numbers, and whether it is an answer at all."""

import re
from fractions import Fraction

from gradecli.models.answers.wording import uncased

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: value for value, word in enumerate(_SMALL.split())} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}
_SPELT = re.compile(rf"\b(?:({_TENS.replace(' ', '|')})[ -])?({'|'.join(NUMBER_WORDS)})\b")
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:[, ]\d{3})+(?![\d,])")
# Not the 2 of H2O or of m2, and not the hyphen of 1914-1918.
_NUMBER = re.compile(r"(?<![\w.^])-?(?:\d{1,15}/[1-9]\d{0,14}|\d{1,15}(?:[.,]\d{1,15})?|\.\d{1,15})(?!\d)")
_IDLE = re.compile(r"""^(?:(?:it is|it's|its|the answer is|a|an|the) )+|[,;:!"]+(?= |$)|"|\.+(?= |$)""")
_SHRUG = re.compile(
    r"(?:sorry )?(?:i |i'm |im |i am )?(?:really |have )?(?:do(?:n't| not) (?:know|remember|understand|get it)|idk"
    r"|dunno|no (?:idea|clue|answer)|not sure|unsure|forg[oe]t|can'?t remember|n/a)"
    r"(?: (?:sorry|this|this one|the answer))?|[\s?.\-_]*"
)


def same_words(text: str) -> str:
    """Without what cannot change the sense. Signs and symbols stay."""
    return " ".join(_IDLE.sub("", uncased(text)).split()) or text.strip()


def is_no_answer(text: str) -> bool:
    return bool(_SHRUG.fullmatch(same_words(text).rstrip("?")))


def numbers_and_rest(text: str) -> tuple[set[Fraction], str]:
    """However they are written: 1/2 is .5, and twelve is 12."""
    written = _SPELT.sub(lambda found: str(sum(NUMBER_WORDS.get(part, 0) for part in found.groups())), same_words(text))
    written = _THOUSANDS.sub(lambda found: re.sub("[, ]", "", found[0]), written.replace("−", "-").replace("⁄", "/"))
    numbers = {Fraction(number.replace(",", ".")) for number in _NUMBER.findall(written)}
    return numbers, " ".join(_NUMBER.sub(" ", written).split())
