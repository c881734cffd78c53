"""The English lexicon, tagger and word statistics that bundles carry."""

from pathlib import Path

from gradecli.models.bundle import Bundle
from gradecli.text.cleaning import WORD
from gradecli.text.counts.statistics import STATISTICS_FILE
from gradecli.text.counts.tagger import TAGGER_FILE
from gradecli.text.languages import known_share
from gradecli.text.lexicon import LEXICON_FILE, Lexicon

ENGLISH_FILES = (LEXICON_FILE, TAGGER_FILE, STATISTICS_FILE)
_FEWEST_KNOWN = 0.75


def english_resources(texts: list[str], rebuilt: Path | None = None) -> Path | None:
    """The folder to take them from, or None where the texts are not in English."""
    folder = rebuilt or Bundle.open("cts").folder
    words = [word for text in texts[:: max(len(texts) // 100, 1)] for word in WORD.findall(text) if len(word) > 3]
    return folder if known_share(words, Lexicon.load(folder)) >= _FEWEST_KNOWN else None
