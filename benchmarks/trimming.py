"""Measures what intake cuts from real essays and emails, and whether it finds what it should.

    python -m benchmarks.trimming CORPORA [--show]

Each text is trimmed as it stands, and again wrapped at 72 columns. Then a name block and a list of sources are added
to it, and trimming has to give back what it gave before. `--show` prints every cut, to be read.
"""

import argparse
import textwrap
from collections import Counter
from pathlib import Path

from gradecli.core.records import Submission
from gradecli.intake.documents import Document
from gradecli.intake.trimming.student_words import student_words
from gradecli.tables.columns import text_column
from gradecli.tables.table import read_table

CORPORA = {
    "asap/training_set_rel3.tsv": False,
    "persuade/essays.csv.gz": False,
    "ellipse/essays.csv.gz": False,
    "essay_br/essays.csv.gz": False,
    "politeness/popquorn.csv.gz": True,
    "politeness/stanford_wiki.csv.gz": True,
    "politeness/de_merlin.csv.gz": True,
}
NAME_BLOCK = "Ada Okafor\nMs. Rivera\nEnglish 10\n3 March 2025\n\n"
SOURCES = '\n\nWorks Cited\nLindqvist, Maren. "A Made-Up Article." Example Review, vol. 4, 2019, pp. 12-19.\n'
EVERY = 10  # of the essays, for the two slower checks


def trim(text: str, emails: bool) -> Submission:
    return student_words(Submission(id=""), Document(text), emails=emails)


def measure(path: Path, emails: bool, show: bool) -> Counter[str]:
    table = read_table(path)
    column = text_column(table, None)
    counts: Counter[str] = Counter()
    for index, row in enumerate(table.rows):
        text = row.cells[column]
        work = trim(text, emails)
        counts.update({"texts": 1, "words": len(text.split()), "texts cut": bool(work.left_out)})
        for part in work.left_out:
            counts["words cut"] += len(part.text.split())
            if show:
                print(f"  {row.cells[0]} {part.kind}: {part.text!r}")
        if not emails and index % EVERY == 0 and len(text.split()) > 30:
            wrapped = "\n".join(textwrap.fill(line, 72, break_on_hyphens=False) for line in text.splitlines())
            counts["sampled"] += 1
            counts["cut when wrapped"] += len(trim(wrapped, emails).left_out) > len(work.left_out)
            counts["recovered"] += trim(NAME_BLOCK + work.text + SOURCES, emails).text == work.text
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    for name, emails in CORPORA.items():
        print(name, dict(measure(options.corpora / name, emails, options.show)))


if __name__ == "__main__":
    main()
