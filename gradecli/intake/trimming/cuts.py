"""Finds what surrounds an essay: the name block, the word count and the list of sources. In doubt, text stays."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from gradecli.core.records import LeftOut
from gradecli.tables.headers import key

NAME_BLOCK, WORKS_CITED, WORD_COUNT = "name block", "works cited", "word count"

_BLOCK_LINES = 8
_BLOCK_LINE_WORDS = 12
_ESSAY_WORDS = 20  # with less than this left, there is no essay to trim around

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"\d{1,2}(st|nd|rd|th)?"
_DATE = re.compile(
    rf"([a-z]{{3,6}}day,? )?({_DAY} (of )?{_MONTH},? \d{{4}}|{_MONTH} {_DAY},? ?\d{{4}}"
    r"|\d{1,2}[/.-]\d{1,2}[/.-]\d{2,4}|\d{4}-\d\d-\d\d)\.?",
    re.IGNORECASE,
)
_NAME_LABEL = re.compile(r"(?:(?:student|full|your)(?:'s)? )?(?:name|student|author) ?: ?(.*)", re.IGNORECASE)
_LABEL = re.compile(
    r"(date|due( date)?|class|course|period|section|block|teacher|instructor|professor|subject|assignment|grade"
    r"|(student|candidate) (id|number|no\.?)|id|e-?mail|word count|submitted (by|to)) ?[:#].*",
    re.IGNORECASE,
)
_CAPITALISED = r"[A-ZÀ-ÖØ-Þ][\w'’.-]*"
_PERSON = re.compile(rf"{_CAPITALISED},?( ({_CAPITALISED}|de|la|del|van|von|der|da|bin|al)){{1,4}}(?<!\w\w\.)")
_BYLINE = re.compile(rf"(?:[Ww]ritten b|[Bb])y:? ({_PERSON.pattern})")
_TEACHER = re.compile(rf"(Mrs?|Ms|Miss|Mx|Dr|Prof|Professor|Coach)\.?( {_CAPITALISED}){{1,3}}(?<!\.)")
_COURSE = re.compile(
    r"((ap|ib|honors|gcse|advanced|us|world|american) )*(english|eng|engl|ela|esl|language arts|history|literature|lit"
    r"|composition|writing|social studies|period|per\.|block|section|grade|year|class)"
    r"( (language|literature|lang|honors))?[ -]?(\d{1,4}[a-z]?|i{1,3}|iv)\b([,:/( -].{0,25})?"
    r"|\d{1,2}(st|nd|rd|th) (period|hour|block|grade)( \w+)?"
    r"|(ap|ib|honors|gcse) (english|lang|lit|history|us|world).{0,30}",
    re.IGNORECASE,
)
_SALUTATION = re.compile(r"(dear|to whom|hello|hi|good (morning|afternoon))\b", re.IGNORECASE)
_SMALL_WORD = re.compile(r"\b(the|of|and|in|on|to|for|is|are|my|why|how|what|should|not|essay)\b", re.IGNORECASE)
_SENTENCE_END = re.compile(r" \S+ [a-z']+\.[\"”]?$")
_COUNT = re.compile(r"[(\[]?((total )?(word count|words) ?[:=-]? ?[\d,]+( words)?|[\d,]+ words)[)\].]?", re.IGNORECASE)

_CERTAIN_HEADINGS = {"workscited", "workcited", "workssited", "worksconsulted", "bibliography", "referencelist"}
_LIKELY_HEADINGS = {"references", "reference", "sources", "sourcescited", "sourcesused", "citations"}
_CITATION = re.compile(
    r"https?://|www\.|\bdoi\b|\.(com|org|gov|edu)\b|\((\d{4}[a-z]?|n\.d\.)[,)]|[,.] \d{4}[.,]?$"
    r"|\d{4}, pp?\.|\bvol\. ?\d"
    rf"|\b(Print|Web)\.|\bAccessed \w|^(\W*\d+\W+)?{_CAPITALISED}, {_CAPITALISED}( {_CAPITALISED})?(\.|, et al)"
)


@dataclass(frozen=True)
class Cut:
    kind: str
    start: int
    end: int


@dataclass(frozen=True)
class Line:
    text: str  # with its white space evened out
    start: int
    end: int


def filled_lines(text: str) -> list[Line]:
    lines = (Line(" ".join(found[0].split()), *found.span()) for found in re.finditer(r"[^\n]+\n*", text))
    return [line for line in lines if line.text]


def merged(cuts: Iterable[Cut], text: str) -> list[Cut]:
    """Joins neighbouring cuts of one kind."""
    joined: list[Cut] = []
    for cut in cuts:
        if joined and joined[-1].kind == cut.kind and not text[joined[-1].end : cut.start].strip():
            cut = Cut(cut.kind, joined.pop().start, cut.end)
        joined.append(cut)
    return joined


def find_trimmings(text: str, student: str = "") -> list[Cut]:
    lines = filled_lines(text)
    kinds = dict.fromkeys(_works_cited(lines), WORKS_CITED) | dict.fromkeys(_name_block(lines, student), NAME_BLOCK)
    last = next((line for line in reversed(lines) if line not in kinds), None)
    if last and last is not lines[0] and _COUNT.fullmatch(last.text):
        kinds[last] = WORD_COUNT
    return merged((Cut(kinds[line], line.start, line.end) for line in lines if line in kinds), text)


def written_name(left_out: Iterable[LeftOut]) -> str:
    """The student's name, where the name block gives it."""
    lines = [line.text for part in left_out if part.kind == NAME_BLOCK for line in filled_lines(part.text)]
    for line in lines:
        if (found := _NAME_LABEL.fullmatch(line) or _BYLINE.fullmatch(line)) and _is_person(found[1]):
            return found[1]
    # Above a lone date, two capitalised words could as well be a title.
    return next((line for line in lines if len(lines) > 2 and _is_person(line) and not _is_detail(line)), "")


def _name_block(lines: list[Line], student: str) -> list[Line]:
    """Among the short lines at the top, those that give a name, teacher, class or date. A title stays."""
    top: list[Line] = []
    for line in lines[:_BLOCK_LINES]:
        if len(line.text.split()) > _BLOCK_LINE_WORDS or _SALUTATION.match(line.text) or _is_sentence(line.text):
            break
        top.append(line)
    own_name = sorted(map(key, student.split()))
    named = [
        line
        for line in top
        if _NAME_LABEL.fullmatch(line.text)
        or ((byline := _BYLINE.fullmatch(line.text)) and _is_person(byline[1]) and len(byline[1].split()) < 4)
        or sorted(map(key, line.text.split())) == own_name
        or (len(student) > 5 and key(student) in (key(line.text), key("".join(reversed(line.text.split())))))
    ]
    details = [line for line in top if _is_detail(line.text)]
    if details and not named:
        named = [line for line in top[: top.index(details[0])] if _is_person(line.text)][-1:]
    block = [line for line in top if line in named or line in details]
    if len(block) == 1 and _TEACHER.fullmatch(block[0].text):  # alone, it opens a letter
        return []
    # A short line between two lines of the block, such as a course or school, belongs to it.
    between = top[top.index(block[0]) : top.index(block[-1])] if len(block) > 2 else []
    return block + [line for line in between if len(line.text.split()) <= 5]


def _is_sentence(line: str) -> bool:
    """Also a line of dialogue, such as "Teacher: Sit down!", which would otherwise pass for a label."""
    spoken = bool(_NAME_LABEL.match(line) or _LABEL.match(line)) and line[-1] in "?!"
    return spoken or bool(_SENTENCE_END.search(line))


def _is_person(line: str) -> bool:
    return bool(_PERSON.fullmatch(line)) and not _SMALL_WORD.search(line)


def _is_detail(line: str) -> bool:
    if _COURSE.fullmatch(line):
        return not _SMALL_WORD.search(line) or line.lower().startswith(("ap ", "ib "))
    return any(pattern.fullmatch(line) for pattern in (_LABEL, _DATE, _TEACHER, _COUNT))


def _works_cited(lines: list[Line]) -> list[Line]:
    """From the heading to the end of the list. Prose after the list stays."""
    words = 0
    for index, line in enumerate(lines):
        heading = key(line.text) if len(line.text) < 30 else ""
        if words >= _ESSAY_WORDS and heading in _CERTAIN_HEADINGS | _LIKELY_HEADINGS:
            entries = _entries(lines[index + 1 : index + 300])
            cited = sum(bool(_CITATION.search(entry.text)) for entry in entries)
            if heading in _CERTAIN_HEADINGS or (entries and cited * 2 >= len(entries)):
                return [line, *entries]
        words += len(line.text.split())
    return []


def _entries(lines: list[Line]) -> list[Line]:
    """Ends at a paragraph of prose, or where prose is wrapped into short lines, at a run with no citation in it."""
    last_cited, uncited_words = 0, 0
    for index, line in enumerate(lines):
        words = line.text.split()
        lower_case = sum(word.isalpha() and word.islower() for word in words)
        if _CITATION.search(line.text) and lower_case < 35:
            last_cited, uncited_words = index + 1, 0
        elif (uncited_words := uncited_words + lower_case) > 18:
            return lines[:last_cited]
    return lines[:last_cited] + [line for line in lines[last_cited:] if not _reads_as_prose(line.text)]


def _reads_as_prose(line: str) -> bool:
    words = line.split()
    return len(words) > 5 and sum(word.islower() for word in words) > 0.7 * len(words)
