"""Finds the name block or title page above an essay. The title stays, and so does whatever is in doubt."""

import re
from collections.abc import Iterable
from itertools import pairwise, takewhile

from gradecli.core.records import LeftOut
from gradecli.intake.trimming.cuts import CAPITALISED, WORD_COUNT_LINE, Line, filled_lines
from gradecli.tables.headers import key

NAME_BLOCK, TITLE_PAGE = "name block", "title page"

_BLOCK_LINES = 8
_BLOCK_LINE_WORDS = 12
_PAGE_LINES = 30
_PAGE_WORDS = 150
_PROSE_WORDS = 25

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
_PERSON = re.compile(rf"{CAPITALISED},?( ({CAPITALISED}|de|la|del|van|von|der|da|bin|al)){{1,4}}(?<!\w\w\.)")
_BYLINE = re.compile(rf"(?i:(?:written |submitted |prepared )?by):? ({_PERSON.pattern})")
_TEACHER = re.compile(rf"(Mrs?|Ms|Miss|Mx|Dr|Prof|Professor|Coach)\.?( {CAPITALISED}){{1,3}}(?<!\.)")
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
_SAYS_BY = re.compile(
    r"((written|submitted|prepared|presented) )?by:?|(author|student|name|candidate):?", re.IGNORECASE
)
_KIND = r"(School|College|Universit\w+|Academy|Institute|Polytechnic|Gymnasium)"
_INSTITUTION = re.compile(rf" {_KIND}(,.*)?$|\b({_KIND}|Department|Faculty) of |^{_KIND} College\b", re.IGNORECASE)
_SUBJECT = re.compile(r"(the )?(electoral college|(high|middle|summer|online|home) school)", re.IGNORECASE)
_FORMULA = re.compile(
    r"((an?|this) (\w+ ){1,3})?(submitted|presented|prepared) (in|to|for|as|on|by)\b.*|in partial fulfil.*"
    r"|(an? )?((persuasive|argumentative|narrative|expository|analytical|reflective|research|term|final|extended"
    r"|bachelor'?s?|master'?s?) )+(essay|paper|thesis|project)|an? (essay|paper|thesis|report)( by)?"
    rf"|((spring|summer|fall|autumn|winter|{_MONTH})( (term|semester|quarter))?,? |(term|semester) \d,? )"
    r"\d{4}([/–-]\d{2,4})?|(academic|school) year.{0,12}|\d{4}([/–-]\d{2,4})?"
    r"|(supervis(or|ed by)|advis[eo]r|tutor|examiner|lecturer|module( code)?|programme|course (code|title))( ?:.*)?"
    r"|(?-i:[A-Z]{2,5}) ?\d{3,4}[a-z]?\b.{0,60}|(author'?s? )note|declaration.{0,20}|\S+@\S+|\d{5,10}",
    re.IGNORECASE,
)
_DECLARATION = re.compile(r"I (hereby )?(declare|certify|confirm|pledge|affirm)\b|On my hono")


def find_front_matter(lines: list[Line], student: str, first_page: int) -> dict[Line, str]:
    """`first_page` is the number of lines before the first page break, or 0 where there is none."""
    if page := _title_page(lines, student, first_page):
        return dict.fromkeys(page, TITLE_PAGE)
    return dict.fromkeys(_name_block(lines, student), NAME_BLOCK)


def written_name(left_out: Iterable[LeftOut]) -> str:
    """The student's name, where the name block or title page gives it."""
    parts = [part for part in left_out if part.kind in (NAME_BLOCK, TITLE_PAGE)]
    lines = [line.text for part in parts for line in filled_lines(part.text)]
    for above, line in zip(["", *lines], lines, strict=False):
        if (found := _NAME_LABEL.fullmatch(line) or _BYLINE.fullmatch(line)) and _is_person(found[1]):
            return found[1]
        if _SAYS_BY.fullmatch(above) and _is_person(line):
            return line
    # Above a lone date, two capitalised words could as well be a title.
    people = [line for line in lines if len(lines) > 2 and _is_person(line) and not _is_formal(line)]
    if people and parts[0].kind == TITLE_PAGE and people[0] == lines[0] and len(people) == 2:
        return people[1]  # below a title that is repeated on the next page
    return people[0] if len(people) == 1 or (people and parts[0].kind == NAME_BLOCK) else ""


def _title_page(lines: list[Line], student: str, first_page: int) -> list[Line]:
    """All of it but the title. Without a page break, it has to say more than a name block does."""
    top = list(takewhile(lambda line: not _is_prose(line.text), lines[:_PAGE_LINES]))
    is_page = 1 < first_page <= len(top) and sum(len(line.text.split()) for line in lines[first_page:]) > _PROSE_WORDS
    page = top[:first_page] if is_page else top
    known = [line for line in page if _is_formal(line.text) or _gives_name(line.text, student)]
    while known and not is_page and _is_institution(known[-1].text):  # just above the essay, it may be the title
        known.pop()
    if len(top) == len(lines) or sum(len(line.text.split()) for line in page) > _PAGE_WORDS:
        return []
    ceremony = [line for line in known if not _is_detail(line.text) and not _gives_name(line.text, student)]
    if not (is_page and (known or len(page) > 3)) and not (ceremony and len(known) > 2):
        return []
    named = [line for above, line in pairwise(page) if _SAYS_BY.fullmatch(above.text) or above.text.endswith(":")]
    last = max((page.index(line) for line in known + [line for line in named if _is_person(line.text)]), default=0)
    page, rest = (page, top[first_page:]) if is_page else (page[: last + 1], page[last + 1 :])
    others = [line for line in page if line not in known and line not in named]
    titles = [line for line in others if not _is_person(line.text)] or others[:-1] or (others if named else [])
    if len(others) > 1 and _is_person(others[0].text) and any(_is_person(line.text) for line in others[1:]):
        titles = others  # "Open Late" looks like a name, but the name comes after it
    # APA repeats the title above the essay.
    title = next(iter(titles), None)
    is_repeated = title and any(key(line.text) == key(title.text) for line in rest)
    return [line for line in page if line is not title or is_repeated]


def _is_prose(line: str) -> bool:
    if _DECLARATION.match(line) or (_FORMULA.fullmatch(line) and len(line.split()) < 2 * _PROSE_WORDS):
        return False
    return len(line.split()) > _PROSE_WORDS or bool(_SALUTATION.match(line)) or _is_sentence(line)


def _is_formal(line: str) -> bool:
    """What only a title page or a name block says."""
    if _is_detail(line) or _SAYS_BY.fullmatch(line) or _FORMULA.fullmatch(line) or _DECLARATION.match(line):
        return True
    return _is_institution(line)


def _is_institution(line: str) -> bool:
    """As "Example High School" and "University of Example" are, but not "Why We Go to School"."""
    words = [word for word in line.split() if word.lower() not in ("of", "the", "and", "at", "for", "&")]
    is_name = not any(word.islower() or _SMALL_WORD.fullmatch(word) for word in words)
    return is_name and bool(_INSTITUTION.search(line)) and not _SUBJECT.fullmatch(line)


def _gives_name(line: str, student: str) -> bool:
    byline = _BYLINE.fullmatch(line)
    return bool(
        _NAME_LABEL.fullmatch(line)
        or (byline and _is_person(byline[1]) and len(byline[1].split()) < 4)
        or sorted(map(key, line.split())) == sorted(map(key, student.split()))
        or (len(student) > 5 and key(student) in (key(line), key("".join(reversed(line.split())))))
    )


def _name_block(lines: list[Line], student: str) -> list[Line]:
    """Among the short lines at the top, those that give a name, teacher, class or date. A title stays."""
    top: list[Line] = []
    for line in lines[:_BLOCK_LINES]:
        if len(line.text.split()) > _BLOCK_LINE_WORDS or _SALUTATION.match(line.text) or _is_sentence(line.text):
            break
        top.append(line)
    named = [line for line in top if _gives_name(line.text, student)]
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
    return any(pattern.fullmatch(line) for pattern in (_LABEL, _DATE, _TEACHER, WORD_COUNT_LINE))
