"""The English word lists and tables that bundles carry."""

import shutil
from pathlib import Path

from gradecli.checks.topic.stored import TOPIC_FILE
from gradecli.models.bundle import BUNDLED
from gradecli.text.cleaning import WORD
from gradecli.text.counts.statistics import STATISTICS_FILE
from gradecli.text.counts.tagger import TAGGER_FILE
from gradecli.text.languages import known_share
from gradecli.text.lexicon import LEXICON_FILE, Lexicon
from gradecli.text.spelling.tables import SPELLING_FILE

_FEWEST_KNOWN = 0.75


def english_resources(texts: list[str], rebuilt: Path | None = None) -> Path | None:
    """The folder to take them from, or None where the texts are not in English."""
    folder = rebuilt or BUNDLED / "cts"
    words = [word for text in texts[:: max(len(texts) // 100, 1)] for word in WORD.findall(text) if len(word) > 3]
    return folder if known_share(words, Lexicon.load(folder)) >= _FEWEST_KNOWN else None


def copy_resources(english: Path, folder: Path, *, reads: bool) -> None:
    """A reader needs the speller, and a model that counts the tagger. What `english` lacks is the default model's."""
    for name in (LEXICON_FILE, STATISTICS_FILE, TOPIC_FILE, SPELLING_FILE if reads else TAGGER_FILE):
        shutil.copyfile((english if (english / name).exists() else BUNDLED / "essay") / name, folder / name)
