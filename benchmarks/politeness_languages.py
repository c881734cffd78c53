"""Counts the texts of each corpus that the bundled politeness model turns away as not English.

python -m benchmarks.politeness_languages CORPORA/politeness
"""

import sys
from collections import Counter
from pathlib import Path

from gradecli.models.bundle import BUNDLED
from gradecli.text.languages import ENGLISH, foreign_language
from gradecli.text.lexicon import Lexicon
from trainer.politeness.corpora import corpus_rows


def main(corpora: Path) -> None:
    lexicon = Lexicon.load(BUNDLED / "politeness")
    for name in ("popquorn", "stanford_wiki", "stanford_se", "de_cocoa", "de_merlin", "tydip"):
        refused = Counter(bool(foreign_language(row["text"], [ENGLISH], lexicon)) for row in corpus_rows(corpora, name))
        print(f"{name}: {refused[True]:,} of {refused.total():,}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
