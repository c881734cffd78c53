"""A teacher's fitted scale, kept for the next class."""

from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from gradecli.core.errors import GradeError
from gradecli.core.rubrics import Rubric
from gradecli.core.run_info import RunInfo
from gradecli.marking.class_scale import TeacherFit
from gradecli.marking.profiles import Subject
from gradecli.marking.scales import Conversion
from gradecli.store.portable import located_model

FORMAT_VERSION = 2
_LARGEST = 1_000_000


class SavedScale(Struct, frozen=True, tag_field="kind", tag="grade scale"):
    model: str  # what `--model` takes
    model_checksum: str
    rubric: Rubric
    marks: Annotated[int, Meta(ge=1)]  # how many of the teacher's marks it rests on
    conversions: dict[str, Conversion]
    # As in the model's manifest. The first release stored neither.
    model_name: str = ""
    model_version: int = 1
    format_version: int = FORMAT_VERSION
    learnt: dict[str, Conversion] = {}  # take the place of `conversions` for the same checksum and subject
    rewarded: dict[str, str] = {}
    subject: Subject | None = None

    def __post_init__(self) -> None:
        if not all(conversion.weights for conversion in (*self.conversions.values(), *self.learnt.values())):
            raise ValueError("a criterion rests on no trait")

    @classmethod
    def of(cls, fit: TeacherFit, info: RunInfo) -> "SavedScale":
        about = (info.model, info.model_checksum, info.rubric)
        return cls(*about, fit.marks, fit.portable, learnt=fit.learnt, rewarded=fit.rewarded, subject=fit.subject)

    @property
    def fit(self) -> TeacherFit:
        return TeacherFit(self.marks, self.conversions, self.learnt, self.rewarded, self.subject)

    def to_json(self) -> dict[str, Any]:
        return msgspec.to_builtins(self, enc_hook=float)  # fitting gives numpy's numbers

    @classmethod
    def from_json(cls, stored: Any, source: Path | str = "the report") -> "SavedScale":
        try:
            if msgspec.convert(stored, _Versioned).format_version > FORMAT_VERSION:
                raise GradeError(f"The scale in {source} was saved by a newer version of grade. Upgrade to use it.")
            return msgspec.convert(stored, cls)
        except msgspec.ValidationError as error:
            raise _damaged(source, error) from error

    @classmethod
    def read(cls, path: Path) -> "SavedScale":
        with path.open("rb") as file:
            content = file.read(_LARGEST).removeprefix(b"\xef\xbb\xbf")  # Notepad's byte order mark
        try:
            saved = cls.from_json(msgspec.json.decode(content), path)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise _damaged(path, error) from error
        return msgspec.structs.replace(saved, model=located_model(saved.model, path))


class _Versioned(Struct):
    """All that a later format is sure to have."""

    format_version: int


def is_scale_file(path: Path) -> bool:
    return path.suffix.lower() == ".json"


def _damaged(source: Path | str, error: Exception) -> GradeError:
    return GradeError(
        f"There is no scale that --save-scale wrote in {source}, or it is damaged ({error}). Save it again."
    )
