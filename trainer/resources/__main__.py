"""Rebuilds the English resources, for `grade train --resources`."""

from pathlib import Path

import typer

from trainer.corpora import is_error_folder, read_essays
from trainer.corpora.splits import split_essays
from trainer.lessons.corrections import read_corrected, read_misspellings
from trainer.messages import say
from trainer.request import Request
from trainer.resources.spelling_tables import write_spelling_tables
from trainer.resources.tagger_training import write_tagger
from trainer.resources.topic import write_topic_model
from trainer.resources.word_lists import build_lexicon
from trainer.resources.word_statistics import write_word_statistics

_TAGGED_ONE_IN = 8


def main(persuade: Path, ellipse: Path, nltk_data: Path, dictionaries: Path, output: Path) -> None:
    """DICTIONARIES holds Debian's wamerican, its small, large and huge lists, and wbritish's large and huge.

    The speller and the topic model are rebuilt only where their corpora lie beside PERSUADE's folder.
    """
    texts = [essay.text for essay in split_essays(read_essays(Request((persuade, ellipse), output))).training]
    output.mkdir(parents=True, exist_ok=True)
    lexicon = build_lexicon(dictionaries, nltk_data, texts)
    lexicon.save(output)
    write_word_statistics(texts, output)
    if is_error_folder(errors := persuade.parent / "errors"):
        corrected = read_corrected(errors, (persuade, ellipse))
        write_spelling_tables(corrected, read_misspellings(errors), dictionaries, output)
    if all((persuade.parent / name).is_dir() for name in ("asap", "answers")):
        write_topic_model(persuade.parent, output)
    agreement = write_tagger(texts[::_TAGGED_ONE_IN], lexicon, nltk_data, output)
    say(f"The tagger agrees with NLTK's on {agreement:.1%} of the tokens in essays that it did not learn from.")


typer.run(main)
