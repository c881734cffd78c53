"""Opens whichever kind of essay model a bundle holds."""

from pathlib import Path

from gradecli.models.bundle import BUNDLED, Bundle
from gradecli.models.essay_network import EssayNetwork
from gradecli.models.manifest import EssayManifest, ReaderLayout
from gradecli.models.reader.essay_reader import EssayReader
from gradecli.models.reading import EssayModel
from gradecli.text.lexicon import LEXICON_FILE, Lexicon
from gradecli.text.prose import ProseReader
from gradecli.text.spelling.speller import Speller
from gradecli.text.spelling.tables import SPELLING_FILE


def open_essay_model(bundle: Bundle, device: str, prose: ProseReader) -> EssayModel:
    layout = bundle.manifest_as(EssayManifest).layout
    if isinstance(layout, ReaderLayout):
        return EssayReader(bundle, layout, device, prose)
    return EssayNetwork(bundle, layout, device)


def prose_reader(folder: Path | None) -> ProseReader:
    """An English bundle without a speller borrows the default model's. It moves no mark there, only highlights."""
    if not folder or not (folder / LEXICON_FILE).exists():
        return ProseReader(None)
    lexicon = Lexicon.load(folder)
    return ProseReader(
        lexicon, Speller.load(folder if (folder / SPELLING_FILE).exists() else BUNDLED / "essay", lexicon)
    )
