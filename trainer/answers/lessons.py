"""What the network is shown in one epoch: marked answers, and others made from them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from gradecli.models.answers.pairs import Verdict
from gradecli.models.answers.wording import TERM, content_stems, uncased
from gradecli.text.lexicon import Lexicon
from gradecli.text.sentences import sentence_spans
from trainer.answers import spoiling
from trainer.answers.corpora import BEETLE, CONTRADICTS, MOHLER, PARTLY, RIGHT, SYNTHETIC, WRONG, Question

# Beetle has a hundred much alike answers to each question, and Mohler's labels say little.
_MOST_ANSWERS = {BEETLE: 12, MOHLER: 7}
_MISSPELT, _WITHOUT_QUESTION = 0.1, 0.05
_MADE_FROM_SYNTHETIC, _MADE_FROM_REAL = 3, 6  # lessons a question


@dataclass(frozen=True)
class Lesson:
    question: str
    reference: str
    answer: str
    verdicts: frozenset[Verdict]


def lessons(questions: Sequence[Question], lexicon: Lexicon, random: Random) -> list[Lesson]:
    found: list[Lesson] = []
    for index, question in enumerate(questions):
        most = _MOST_ANSWERS.get(question.corpus, len(question.answers))
        for answer in random.sample(question.answers, min(most, len(question.answers))):
            reference = _nearest(question.references, answer.text, lexicon, random)
            found.append(Lesson(question.text, reference, answer.text, answer.verdicts))
        # Neighbours are on the same subject, and one a few places away does not ask the same thing.
        other = questions[(index + random.choice([-6, -5, -4, 4, 5, 6])) % len(questions)]
        made = [lesson for lesson in _made(question, other, lexicon, random) if lesson.answer and lesson.reference]
        count = _MADE_FROM_SYNTHETIC if question.corpus == SYNTHETIC else _MADE_FROM_REAL
        found += random.sample(made, min(count, len(made)))
    return [_varied(lesson, random) for lesson in found]


def _nearest(references: list[str], answer: str, lexicon: Lexicon, random: Random) -> str:
    """An answer that is right by one model answer need not be right by another."""
    said = content_stems(uncased(answer), lexicon)

    def overlap(reference: str) -> float:
        wanted = content_stems(uncased(reference), lexicon)
        return len(said & wanted) / (len(wanted) + 2) + random.random() / 100

    return max(references, key=overlap)


def _made(question: Question, other: Question, lexicon: Lexicon, random: Random) -> Iterator[Lesson]:
    asked, reference = uncased(question.text), uncased(question.references[0])
    right = uncased(random.choice([a.text for a in question.answers if a.verdicts == RIGHT] or [reference]))
    sentences = [reference[start:end] for start, end in sentence_spans(reference)]
    denied = CONTRADICTS if len(sentences) == 1 else CONTRADICTS | PARTLY
    elsewhere = uncased(other.references[0])

    def lesson(answer: str | None, verdicts: frozenset[Verdict], against: str | None = reference) -> Lesson:
        return Lesson(asked, against or "", answer or "", verdicts)

    yield lesson(random.choice([reference, spoiling.misspelt(reference, random)]), RIGHT)
    yield lesson(spoiling.negated(reference, random), denied)
    yield lesson(spoiling.negated(right, random), CONTRADICTS | PARTLY | WRONG)
    yield lesson(spoiling.reversed_in_sense(reference, TERM.findall(asked), random), denied)
    yield lesson(spoiling.keywords(reference, lexicon.stop_words, random), WRONG)
    yield lesson(spoiling.echo(asked, random), WRONG)
    yield lesson(random.choice([elsewhere, random.choice(spoiling.SHRUGS)]), WRONG)
    # The model answer decides, and not what the network believes of the world.
    yield lesson(right, CONTRADICTS | PARTLY | WRONG, spoiling.negated(reference, random))
    if question.corpus != SYNTHETIC and len(sentences) == 1:
        return
    # A point is made wherever in an answer it stands, and an answer that says both things has not chosen.
    yield lesson(_joined([right, elsewhere], random), RIGHT)
    if against := [answer.text for answer in question.answers if answer.verdicts == CONTRADICTS]:
        yield lesson(_joined([right, uncased(random.choice(against))], random, " or "), CONTRADICTS | PARTLY | WRONG)
    if len(long := [sentence for sentence in sentences if len(sentence.split()) > 3]) > 1:
        yield lesson(right, RIGHT, random.choice(long))
        yield lesson(random.choice(long), PARTLY)


def _joined(texts: list[str], random: Random, word: str = " and ") -> str:
    return random.choice([word, ". "]).join(text.rstrip(". ") for text in random.sample(texts, len(texts)))


def _varied(lesson: Lesson, random: Random) -> Lesson:
    if random.random() < _MISSPELT:
        return replace(lesson, answer=spoiling.misspelt(lesson.answer, random))
    is_whole = lesson.verdicts != WRONG and len(lesson.answer.split()) > 5
    return replace(lesson, question="") if is_whole and random.random() < _WITHOUT_QUESTION else lesson
