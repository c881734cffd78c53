"""Synthetic emails that part courteous form from courteous substance. Their ratings are model-labelled."""

import random
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path

from gradecli.models.classifier import POLITENESS
from gradecli.text.sentences import sentence_spans
from trainer.politeness.rated import RatedText

SOURCE = "synthetic"
CREDIT = "Synthetic emails, model-written and model-labelled (trainer/politeness/synthetic.toml)."

_CIVIL, _ASKED, _COURTEOUS, _RUDE = 3.2, 3.6, 4.3, 1.3
# What each greeting, opening, closing or signature adds. Round an insult it adds next to nothing.
_ORNAMENT, _ORNAMENT_ON_RUDE = 0.3, 0.08
_MOST = 4.8
_INSERTIONS = 120


def synthetic_emails(rated: Sequence[RatedText], seed: int) -> list[RatedText]:
    """Each sentence bare and in courteous dress, and some of the polite emails in `rated` with an insult put in."""
    parts = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    chance = random.Random(seed)
    cores = list(_cores(parts, chance))
    emails = [*cores]
    for text, rating in cores:
        emails += [_dressed(text, rating, parts, chance) for _ in range(2 if rating == _RUDE else 1)]
    insults = [text for text, rating in cores if rating == _RUDE]
    polite = [text.text for text in rated if (text.rating or 0) >= _ASKED and len(text.text.split()) < 60]
    for text in chance.sample(polite, min(_INSERTIONS, len(polite))):
        place = chance.choice([end for _, end in sentence_spans(text, paragraphs=False)] or [0])
        emails.append((f"{text[:place]} {chance.choice(insults)} {text[place:]}", _RUDE + 0.5))
    return [
        RatedText(f"{SOURCE}-{number}", text, POLITENESS.label_of(rating), rating, source=SOURCE)
        for number, (text, rating) in enumerate(emails, 1)
    ]


def _cores(parts: dict[str, list[str]], chance: random.Random) -> Iterator[tuple[str, float]]:
    def asked(order: str) -> str:
        return chance.choice(parts["askings"]).format(order)

    yield from ((text, _ASKED if "lease" in text or "hanks" in text else _CIVIL) for text in parts["civil"])
    yield from ((text, _COURTEOUS) for text in parts["courteous"])
    yield from ((asked(request), _ASKED) for request in parts["requests"] * 2)
    yield from ((text, _RUDE) for text in parts["rude"])
    yield from ((asked(order), _RUDE) for order in parts["orders"] * 2)
    yield from ((asked(f"{chance.choice(parts['requests'])}, {name}"), _RUDE) for name in parts["names"] * 2)


def _dressed(text: str, rating: float, parts: dict[str, list[str]], chance: random.Random) -> tuple[str, float]:
    places = ["greetings", "openings", "closings", "signatures"]
    worn = chance.sample(places, chance.randint(1, len(places)))
    pieces = [chance.choice(parts[place]) if place in worn else "" for place in places]
    business = [chance.choice(parts["civil"])] if chance.random() < 0.3 else []
    body = chance.sample([text, *business], 1 + len(business))
    gain = len(worn) * (_ORNAMENT_ON_RUDE if rating == _RUDE else _ORNAMENT)
    return " ".join(filter(None, [*pieces[:2], *body, *pieces[2:]])), min(rating + gain, _MOST)
