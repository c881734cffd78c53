"""What quiz exports put beside an answer: other questions' rows, and the names of attached files."""

import re

from gradecli.core.errors import GradeError
from gradecli.tables.headers import key
from gradecli.tables.table import Table

_WRITTEN = ("WR", "LA")  # Brightspace's written response, once called long answer
_SIZE = r" \(\d[\d.,]*\s?[^\W\d]{1,7}\)"
_FILES = re.compile(rf"([A-Z][a-zà-ÿ]+( [a-zà-ÿ]+)?|[^\W\d]+)\s?: (?P<files>[^\n:]+{_SIZE})\s*\Z")
_FILE = re.compile(rf"(?:^|, )(.+?\.\w{{1,8}}){_SIZE}")


def rows_of_one_question(table: Table, wanted: str | None) -> set[int] | None:
    """The numbers of the rows to grade, in an export that has a row for each question. None in any other."""
    if not {"q", "qtype", "attempt"} <= set(table.meanings):
        return None
    number, kind = table.meanings.index("q"), table.meanings.index("qtype")
    # Questions may be shuffled, so a question is known by its wording.
    asked = [at for at, title in enumerate(table.meanings) if title in ("question", "qtext")]
    questions: dict[str, set[int]] = {}
    numbers: dict[str, str] = {}
    for row in table.rows:
        if row.cells[kind] in _WRITTEN:
            wording = " ".join(row.cells[at] for at in asked) or row.cells[number]
            questions.setdefault(wording, set()).add(row.number)
            numbers.setdefault(wording, row.cells[number])
    chosen = list(questions)
    if wanted and len(chosen) > 1:
        chosen = [each for each in chosen if numbers[each] == wanted] or [e for e in chosen if key(wanted) in key(e)]
    if len(chosen) != 1 and questions:
        listed = ", ".join(f'{numbers[wording]} "{wording[:60]}"' for wording in list(questions)[:10])
        raise GradeError(
            f"{table.name} has several written questions: {listed}. "
            "Choose one with --assignment, by its number or a few of its words."
        )
    return questions[chosen[0]] if chosen else None


def split_attachments(answer: str) -> tuple[str, list[str]]:
    """Moodle ends a response with "Attachments: plan.docx (14.2 KB)", in the site's language."""
    start = max(answer.rfind("\n", 0, len(answer.rstrip())), len(answer) - 1000, 0)
    found = _FILES.search(answer, start) if answer.rstrip().endswith(")") else None
    if not found or not (files := _FILE.findall(found["files"])):
        return answer, []
    return answer[: found.start()].rstrip(), files
