"""The synthetic emails, whose ratings are model-labelled, and the lessons that their minimal sets allow."""

import random
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from gradecli.models.classifier import POLITENESS
from gradecli.text.cleaning import WORD
from gradecli.text.sentences import sentence_spans
from trainer.politeness.rated import RatedText, groups_of

FOLDER = Path(__file__).with_name("emails")
CREDIT = "Synthetic emails, model-written and model-labelled (trainer/politeness/emails)."

_TEST = "test"
_ONE_IN = 10  # situations is kept for development
# They are rated about 2 or about 3.8. A model that is torn between the two should land on the cut, and not above it.
_FURTHER_DOWN = 0.4
_ALIKE = 0.6  # of a sentence's words
_FEWEST_WORDS = 4  # in a sentence that is neither a greeting nor a name
_PLAIN = 3.2  # the rating of a bare, civil note


def synthetic_emails(*, development: bool) -> list[RatedText]:
    paths = sorted(path for path in FOLDER.glob("*.tsv") if path.stem != _TEST)
    emails = (email for path in paths for email in _read(path))
    return [email for email in emails if (zlib.crc32(email.group.encode()) % _ONE_IN == 0) == development]


def held_apart() -> list[RatedText]:
    """Students' emails by a writer that saw none of the others. Nothing is trained or tuned on them."""
    return [email for path in FOLDER.glob(f"{_TEST}.tsv") for email in _read(path)]


def as_taught(emails: Sequence[RatedText]) -> list[RatedText]:
    return [replace(e, rating=max((e.rating or 0) - _FURTHER_DOWN, 1)) if _is_rude(e) else e for e in emails]


def rearranged(emails: Sequence[RatedText], count: int, chance: random.Random) -> list[RatedText]:
    """What sets an email apart from its civil twins, alone or put into another civil email.

    The first teaches the model to judge one sentence, and the second to find it among courteous ones.
    """
    cores = [core for situation in groups_of(emails) for core in _cores(situation)]
    hosts = [email for email in emails if (email.rating or 0) >= _PLAIN and len(_sentences(email.text)) > 1]
    made = []
    for core in chance.choices(cores, k=count) if cores and hosts else ():
        if chance.random() < 0.6:
            made.append(core)
            continue
        host = chance.choice(hosts)
        sentences = _sentences(host.text)
        sentences[chance.randrange(1, len(sentences)) - (len(sentences) > 2 and chance.random() < 0.3)] += (
            " " + core.text
        )
        made.append(replace(core if _is_rude(core) else host, text=" ".join(sentences)))
    return made


def _cores(situation: Sequence[RatedText]) -> Iterator[RatedText]:
    """Of a rude email, all that its twins do not say. Of a civil one, any one sentence."""
    civil = [email for email in situation if not _is_rude(email)]
    said = [_words(email.text) for email in civil]
    for email in filter(_is_rude, situation):
        sentences = _sentences(email.text)
        own = [s for s in sentences if all(len(_words(s) & words) <= _ALIKE * len(_words(s)) for words in said)]
        # A rude sentence in its twin's words cannot be told from the rest, so the email then stays whole.
        if sum(len(_words(sentence)) for sentence in own) >= 2 * _FEWEST_WORDS - 2:
            yield replace(email, text=" ".join(own))
    for email in civil:
        sentences = [sentence for sentence in _sentences(email.text) if len(_words(sentence)) >= _FEWEST_WORDS]
        if len(sentences) > 1:
            sentence = sentences[zlib.crc32(email.text.encode()) % len(sentences)]
            yield replace(email, text=sentence, rating=(_PLAIN + (email.rating or 0)) / 2, weight=0.5)


def _read(path: Path) -> Iterator[RatedText]:
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        rating, situation, text = line.split("\t")
        label, group = POLITENESS.label_of(float(rating)), f"{path.stem}-{situation}"
        yield RatedText(f"{path.stem}:{number}", text.replace(r"\n", "\n"), label, float(rating), group, path.stem)


def _is_rude(email: RatedText) -> bool:
    return email.label == POLITENESS.labels[0]


def _sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def _words(text: str) -> set[str]:
    return set(WORD.findall(text.lower()))
