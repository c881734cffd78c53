"""A model on disk: a folder of plain data, described by its manifest."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gradecli.core.errors import GradeError

FORMAT_VERSION = 1
MANIFEST_FILE = "manifest.json"
CARD_FILE = "README.md"
HASHES_FILE = "training_hashes.bin"
_HASH_BYTES = 6

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel has the models inside the package; a checkout has them beside it.
BUNDLED = _PACKAGE / "bundled_models" if (_PACKAGE / "bundled_models").is_dir() else _PACKAGE.parent / "bundled_models"


@dataclass(frozen=True, eq=False)
class Bundle:
    """`reference` is what `--model` takes to open it again. docs/formats.md describes the manifest."""

    reference: str
    folder: Path
    manifest: dict[str, Any]

    @classmethod
    def open(cls, model: str | Path, *, verify: bool = True) -> "Bundle":
        """Open a bundled model by name, or any other by its folder."""
        if model in bundled_names():
            reference, folder = str(model), BUNDLED / model
        else:
            folder = Path(model).expanduser().resolve()
            reference = str(folder)
        if not (folder / MANIFEST_FILE).is_file():
            raise GradeError(
                f"'{model}' is not a model: it has no {MANIFEST_FILE}. "
                f"Give --model one of {', '.join(bundled_names())}, or a folder that `grade train` wrote."
            )
        try:
            bundle = cls(reference, folder, json.loads((folder / MANIFEST_FILE).read_bytes()))
            if bundle.manifest["format_version"] > FORMAT_VERSION:
                raise GradeError(f"The model '{model}' was made by a newer version of grade. Upgrade grade to use it.")
            if verify:
                bundle._verify()
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise damaged(reference, f"its {MANIFEST_FILE} cannot be read") from error
        return bundle

    @property
    def kind(self) -> str:
        """`essay` for marks on a scale, `classifier` for labels."""
        return self.manifest["kind"]

    @property
    def checksum(self) -> str:
        return self.manifest["checksum"]

    def training_hashes(self) -> frozenset[str]:
        """The `text_hash` of every text that the model was trained or tuned on."""
        stored = (self.folder / HASHES_FILE).read_bytes()
        return frozenset(stored[start : start + _HASH_BYTES].hex() for start in range(0, len(stored), _HASH_BYTES))

    def _verify(self) -> None:
        if self.checksum != manifest_checksum(self.manifest):
            raise damaged(self.reference, f"{MANIFEST_FILE} has changed since it was made")
        for name, expected in self.manifest["checksums"].items():
            path = self.folder / Path(name).name
            if not path.is_file():
                raise damaged(self.reference, f"{name} is missing")
            if file_checksum(path) != expected:
                raise damaged(self.reference, f"{name} has changed since it was made")


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in BUNDLED.glob(f"*/{MANIFEST_FILE}"))


def manifest_checksum(manifest: dict[str, Any]) -> str:
    """Identifies everything that decides a mark. The card and its figures are not part of it."""
    decisive = {name: value for name, value in manifest.items() if name not in ("figures", "checksum")}
    return hashlib.sha256(json.dumps(decisive, sort_keys=True).encode()).hexdigest()[:12]


def file_checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def damaged(reference: str, problem: str) -> GradeError:
    remedy = (
        "Install grade again." if reference in bundled_names() else "Copy the whole folder again, or train it again."
    )
    return GradeError(f"The model '{reference}' is damaged: {problem}. {remedy}")
