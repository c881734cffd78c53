"""The public English corpora: POPQUORN's emails, and the Stanford requests on the same scale."""

import statistics
from collections.abc import Iterator
from pathlib import Path

from gradecli.models.classifier import POLITENESS
from gradecli.tables.table import read_table
from trainer.politeness.rated import RatedSet, RatedText

POPQUORN, WIKIPEDIA, STACK_EXCHANGE = "popquorn", "stanford_wiki", "stanford_se"
ORIGINAL = "enron"  # POPQUORN's other emails are politer rewrites of these

_POPQUORN_CREDIT = (
    "POPQUORN politeness ratings of Enron emails (Pei and Jurgens 2023); called open source by its authors, "
    "with no licence found."
)
_STANFORD_CREDIT = "Stanford Politeness Corpus (Danescu-Niculescu-Mizil et al. 2013); CC BY 4.0."
# A request has five raters to an email's seven, and is not an email.
_REQUEST_WEIGHT = 0.6
_REQUEST_SPREAD = 0.9  # that of the original Enron emails' ratings


def has_corpus(folder: Path, name: str = POPQUORN) -> bool:
    return (folder / f"{name}.csv.gz").is_file()


def corpus_rows(folder: Path, name: str) -> Iterator[dict[str, str]]:
    table = read_table(folder / f"{name}.csv.gz")
    return (dict(zip(table.headers, row.cells, strict=False)) for row in table.rows)


def read_corpora(folder: Path) -> RatedSet:
    """The Stanford files are optional. TyDiP's test requests are left out, for comparing with published figures."""
    emails = [
        _rated(row["id"], row["text"], float(row["score"]), group=row["group"], source=row["source"])
        for row in corpus_rows(folder, POPQUORN)
    ]
    requests = _wikipedia_requests(folder) if has_corpus(folder, WIKIPEDIA) else []
    unrated = [row["text"] for row in corpus_rows(folder, STACK_EXCHANGE)] if has_corpus(folder, STACK_EXCHANGE) else []
    credits = [_POPQUORN_CREDIT, *([_STANFORD_CREDIT] if requests or unrated else [])]
    return RatedSet(emails, POLITENESS, credits, requests, [_without_markup(text) for text in unrated])


def _wikipedia_requests(folder: Path) -> list[RatedText]:
    """The corpus parts polite from impolite at its average request, so that is put on our own cut."""
    rows = list(corpus_rows(folder, WIKIPEDIA))
    held_out = {row["text"] for row in rows if row["tydip_split"] == "test"}
    rows = [row for row in rows if row["text"] not in held_out]
    scores = statistics.NormalDist.from_samples(float(row["score"]) for row in rows)
    return [
        _rated(
            row["id"],
            _without_markup(row["text"]),
            POLITENESS.scale.clip(POLITENESS.cuts[0] + _REQUEST_SPREAD * scores.zscore(float(row["score"]))),
            source=WIKIPEDIA,
            weight=_REQUEST_WEIGHT,
        )
        for row in rows
    ]


def _rated(name: str, text: str, rating: float, *, source: str, group: str = "", weight: float = 1.0) -> RatedText:
    return RatedText(name, text, POLITENESS.label_of(rating), rating, group, source, weight)


def _without_markup(text: str) -> str:
    return text.replace("<url>", "website").replace("`", "")
