"""A student's marks, comment and remarks as separate fields, so that changes from several places can be merged."""

from collections.abc import Mapping
from dataclasses import replace

from gradecli.core.given_marks import GivenMarks, joined_comments, joined_remarks
from gradecli.core.records import Result
from gradecli.core.remarks import Remark
from gradecli.store.databases.journal import Change, Value

COMMENT, MARK, REMARK = "comment", "mark:", "remark:"


def fields_of(result: Result) -> dict[str, Value]:
    fields: dict[str, Value] = {MARK + name: mark for name, mark in result.teacher_marks.items()}
    fields |= {REMARK + remark.key: remark for remark in result.remarks}
    return fields | ({COMMENT: result.comment} if result.comment else {})


def with_fields(result: Result, fields: Mapping[str, Value]) -> Result:
    values = (fields_of(result) | dict(fields)).items()
    given = replace(
        GivenMarks.of(result),
        marks={f.removeprefix(MARK): v for f, v in values if f.startswith(MARK) and isinstance(v, int | float | str)},
        comment=next((str(value or "") for field, value in values if field == COMMENT), ""),
        remarks=tuple(value for _, value in values if isinstance(value, Remark)),
    )
    return given.applied_to(result)


def merged(change: Change, now: Value) -> Change:
    """Where the field is no longer as its author saw it, both texts are kept, and two marks are left to settle."""
    after = change.after
    if now is None or now in (change.before, after):
        return replace(change, before=now)
    if change.field == COMMENT:
        after = joined_comments([str(now), str(after or "")])
    elif isinstance(now, Remark):
        after = joined_remarks([now, after])[0] if isinstance(after, Remark) else now
    elif after is None:
        after = now
    return Change(change.student, change.field, now, after, disputed=change.field.startswith(MARK) and after != now)
