"""A teacher's fitted scale, kept for the next class."""

from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from gradecli.core.errors import GradeError
from gradecli.core.rubrics import Rubric
from gradecli.core.run_info import ProfileLayout, RunInfo
from gradecli.marking.class_scale import TeacherFit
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
    learnt: dict[str, Conversion] = {}  # take the place of `conversions` for the model with this checksum
    rewarded: dict[str, str] = {}

    def __post_init__(self) -> None:
        if not all(conversion.weights for conversion in (*self.conversions.values(), *self.learnt.values())):
            raise ValueError("a criterion rests on no trait")

    @classmethod
    def of(cls, fit: TeacherFit, info: RunInfo) -> "SavedScale":
        about = (info.model, info.model_checksum, info.rubric)
        return cls(*about, fit.marks, fit.portable, learnt=fit.learnt, rewarded=fit.rewarded)

    def fit_for(self, checksum: str, layout: ProfileLayout) -> TeacherFit:
        """Another version of the model has other evidence and another state, so it gets what rests on the traits."""
        portable, learnt = (
            {name: each for name, each in conversions.items() if each.applies_to(layout)}
            for conversions in (self.conversions, self.learnt if checksum == self.model_checksum else {})
        )
        # What only shifts and stretches has the same weight on every trait that it uses.
        in_use = (portable | learnt).items()
        richer = {name for name, conversion in in_use if len(set(conversion.weights.values())) > 1 or conversion.state}
        rewarded = {name: said for name, said in self.rewarded.items() if name in richer}
        return TeacherFit(self.marks, portable, learnt, rewarded)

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
