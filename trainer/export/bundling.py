"""Finishes a bundle: checksums, manifest and card, moved into place in one step."""

import json
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from gradecli.core.errors import GradeError
from gradecli.models.bundle import (
    CARD_FILE,
    HASHES_FILE,
    MANIFEST_FILE,
    Bundle,
    file_checksum,
)
from gradecli.models.manifest import Manifest, manifest_checksum, manifest_to_json
from gradecli.text.fingerprint import text_hash


def check_destination(output: Path) -> None:
    """Refuse, before any training, a folder that holds anything but an earlier bundle."""
    if not output.exists():
        return
    try:
        own = {MANIFEST_FILE, CARD_FILE, *json.loads((output / MANIFEST_FILE).read_bytes())["checksums"]}
    except (OSError, ValueError, KeyError, TypeError):
        own = set()
    if not output.is_dir() or {path.name for path in output.iterdir()} - own:
        raise GradeError(f"{output} already holds other files. Give -o a new folder.")


@contextmanager
def new_bundle(output: Path) -> Iterator[Path]:
    """An empty folder that replaces `output` only if the block finishes."""
    check_destination(output)
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output.parent, prefix=f".{output.name}-") as scratch:
        folder = Path(scratch) / "new"
        folder.mkdir()
        yield folder
        if output.exists():
            shutil.move(output, Path(scratch) / "old")
        shutil.move(folder, output)


def finish_bundle(
    folder: Path, manifest: Manifest, card: str, training_texts: Iterable[str], start: Bundle | None = None
) -> None:
    """Call once every data file is in `folder`. What the model that it started from has seen, it has seen."""
    hashes = sorted({text_hash(text) for text in training_texts}.union(start.training_hashes() if start else ()))
    (folder / HASHES_FILE).write_bytes(bytes.fromhex("".join(hashes)))
    files = sorted(path for path in folder.iterdir() if path.name not in (MANIFEST_FILE, CARD_FILE))
    checksums = {path.name: file_checksum(path) for path in files}
    whole = manifest_to_json(manifest) | {"checksums": checksums}
    whole["checksum"] = manifest_checksum(json.loads(json.dumps(whole)))
    (folder / MANIFEST_FILE).write_text(json.dumps(whole, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
    (folder / CARD_FILE).write_text(card, encoding="utf-8")
