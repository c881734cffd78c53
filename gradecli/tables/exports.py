"""The exports of form and quiz tools. In these, a student who appears twice has made two attempts."""

from dataclasses import dataclass

from gradecli.tables.table import Table


@dataclass(frozen=True)
class Export:
    """Titles are written as `headers.key` gives them."""

    name: str
    signature: tuple[str, ...]  # titles that together give it away
    order: tuple[str, ...] = ()  # the columns that tell which attempt is later, best first
    counter: str = ""  # looks like an id, but numbers the responses
    no_answer: str = ""
    text: str = ""  # the column of writing, where it is always the same
    lists_files: bool = False  # an answer ends with the names of its attachments


EXPORTS = (
    Export("Microsoft Forms", ("id", "starttime", "completiontime"), ("completiontime",), counter="id"),
    Export("Canvas quiz", ("submitted", "ncorrect"), ("attempt", "submitted")),
    Export("Moodle quiz", ("state", "startedon", "response1"), ("startedon",), no_answer="-", lists_files=True),
    Export("Moodle quiz", ("status", "started", "response1"), ("started",), no_answer="-", lists_files=True),
    Export("Moodle grading worksheet", ("identifier", "gradecanbechanged"), text="onlinetext"),
    Export("Brightspace quiz", ("attempt", "q", "qtype"), ("attempt",), text="answer"),
    Export("Qualtrics", ("startdate", "enddate", "responseid"), ("enddate",), counter="responseid"),
    Export("Google Forms", ("timestamp",), ("timestamp",)),
)


def recognise_export(table: Table) -> Export | None:
    titles = table.meanings
    export = next((export for export in EXPORTS if set(export.signature) <= set(titles)), None)
    # Any table may have a timestamp. A form's comes first, and no form has a bare `id` beside a bare `text`.
    if export and export.signature == ("timestamp",) and (titles[0] != "timestamp" or {"id", "text"} <= set(titles)):
        return None
    return export
