"""Rebuilds the English resources, for `grade train --resources`."""

from pathlib import Path

import typer

from trainer.corpora import read_essays
from trainer.corpora.splits import split_essays
from trainer.messages import say
from trainer.request import Request
from trainer.resources.tagger_training import write_tagger
from trainer.resources.word_lists import build_lexicon
from trainer.resources.word_statistics import write_word_statistics

_TAGGED_ONE_IN = 8


def main(persuade: Path, ellipse: Path, nltk_data: Path, dictionaries: Path, output: Path) -> None:
    """DICTIONARIES holds the lists of Debian's wamerican, wamerican-large and wbritish-large."""
    texts = [essay.text for essay in split_essays(read_essays(Request((persuade, ellipse), output))).training]
    output.mkdir(parents=True, exist_ok=True)
    lexicon = build_lexicon(dictionaries, nltk_data, texts)
    lexicon.save(output)
    write_word_statistics(texts, output)
    agreement = write_tagger(texts[::_TAGGED_ONE_IN], lexicon, nltk_data, output)
    say(f"The tagger agrees with NLTK's on {agreement:.1%} of the tokens in essays that it did not learn from.")


typer.run(main)
