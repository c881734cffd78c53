"""How often the bundled politeness model's feedback is right, by the verdicts in `email_feedback.tsv`.

python -m benchmarks.email_feedback

The emails are the synthetic development emails of odd situations: the model did not learn from them, and no rule was
fitted to them. The verdicts are model-labelled. A highlight is right if both its words and its reason are. Whatever has
no verdict yet is printed as a row to judge, with 1 or 0.
"""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from gradecli import grade_texts
from gradecli.feedback.emails.gaps import missing_parts
from gradecli.models.classifier import POLITENESS
from trainer.cards.findings import share
from trainer.politeness.rated import RatedText
from trainer.politeness.synthetic import synthetic_emails

VERDICTS = Path(__file__).with_suffix(".tsv")


def said_of(emails: list[RatedText]) -> Iterator[tuple[RatedText, str, str, str]]:
    """Each thing that a page would say: its email, kind, reason and words."""
    for email, result in zip(
        emails, grade_texts([e.text for e in emails], rubric="politeness", annotate=True), strict=True
    ):
        for each in result.annotations:
            yield email, each.kind, each.pattern or "", " ".join(result.text[each.start : each.end].split())
        is_rude = result.final_marks().get(POLITENESS.name) == POLITENESS.labels[0]
        yield from ((email, "missing", part, "") for part in missing_parts(result.text, is_rude=is_rude))


def main() -> None:
    emails = [email for email in synthetic_emails(development=True) if int(email.group.rpartition("-")[2]) % 2]
    rows = (line.split("\t") for line in VERDICTS.read_text(encoding="utf-8").splitlines())
    verdicts = {tuple(key): verdict == "1" for verdict, *key in rows}
    right, marked = defaultdict(list), set()
    for email, kind, reason, words in said_of(emails):
        key = (email.id, kind, reason, words)
        if key not in verdicts:
            print("?", *key, repr(email.text), sep="\t")
            continue
        marked.add((email, kind))
        for name in (kind, f"{kind}: {reason}"):
            right[name].append(verdicts[key])
    for name, hits in sorted(right.items()):
        print(
            "{}: {} of {}, {value:.2f} ({low:.2f} to {high:.2f})".format(
                name, sum(hits), len(hits), **vars(share(hits))
            )
        )
    for label, kind in zip(POLITENESS.labels, ("lowered", "raised"), strict=True):
        has = [(email, kind) in marked for email in emails if email.label == label]
        print(f"{label} emails with a phrase {kind}: {sum(has)} of {len(has)}")


if __name__ == "__main__":
    main()
