"""A model on disk: a folder of plain data, described by its manifest."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import msgspec

from gradecli.core.errors import GradeError
from gradecli.models.manifest import FORMAT_VERSION, Manifest, manifest_checksum, manifest_from_json

MANIFEST_FILE = "manifest.json"
CARD_FILE = "README.md"
HASHES_FILE = "training_hashes.bin"
_HASH_BYTES = 6

Kind = TypeVar("Kind", bound=Manifest)

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel has the models inside the package; a checkout has them beside it.
BUNDLED = _PACKAGE / "bundled_models" if (_PACKAGE / "bundled_models").is_dir() else _PACKAGE.parent / "bundled_models"


@dataclass(frozen=True, eq=False)
class Bundle:
    """`reference` is what `--model` takes to open it again."""

    reference: str
    folder: Path
    manifest: Manifest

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
            stored = json.loads((folder / MANIFEST_FILE).read_bytes())
            if stored["format_version"] > FORMAT_VERSION:
                raise GradeError(f"The model '{model}' was made by a newer version of grade. Upgrade grade to use it.")
            if verify and stored["checksum"] != manifest_checksum(stored):
                raise damaged(reference, f"{MANIFEST_FILE} has changed since it was made")
            bundle = cls(reference, folder, manifest_from_json(stored))
        except msgspec.ValidationError as error:
            raise damaged(reference, f"its {MANIFEST_FILE} is not valid ({error})") from error
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise damaged(reference, f"its {MANIFEST_FILE} cannot be read") from error
        if verify:
            bundle._verify_files()
        return bundle

    @property
    def kind(self) -> str:
        """`essay` for marks on a scale, `classifier` for labels, `answer` for short answers."""
        return str(self.manifest.__struct_config__.tag)

    @property
    def checksum(self) -> str:
        return self.manifest.checksum

    def manifest_as(self, kind: type[Kind]) -> Kind:
        """The manifest, for code that can run only one kind of model."""
        if not isinstance(self.manifest, kind):
            raise GradeError(f"The model '{self.reference}' is of the kind '{self.kind}'. Give --model another.")
        return self.manifest

    def training_hashes(self) -> frozenset[str]:
        """The `text_hash` of every text that the model was trained or tuned on."""
        stored = (self.folder / HASHES_FILE).read_bytes()
        return frozenset(stored[start : start + _HASH_BYTES].hex() for start in range(0, len(stored), _HASH_BYTES))

    def _verify_files(self) -> None:
        for name, expected in self.manifest.checksums.items():
            path = self.folder / Path(name).name
            if not path.is_file():
                raise damaged(self.reference, f"{name} is missing")
            if file_checksum(path) != expected:
                raise damaged(self.reference, f"{name} has changed since it was made")


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in BUNDLED.glob(f"*/{MANIFEST_FILE}"))


def file_checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def damaged(reference: str, problem: str) -> GradeError:
    remedy = (
        "Install grade again." if reference in bundled_names() else "Copy the whole folder again, or train it again."
    )
    return GradeError(f"The model '{reference}' is damaged: {problem}. {remedy}")
