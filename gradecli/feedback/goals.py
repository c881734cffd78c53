"""Things to try, which claim no fault and are useful whether or not the model has read the essay rightly."""

import re
from collections.abc import Iterator
from statistics import mean

from gradecli.core.records import Genre, PartKind
from gradecli.feedback import cues
from gradecli.feedback.gaps import Gap, StepKind, gap_at
from gradecli.feedback.outline import body, claims, conclusion, is_wish, main_line, position, restated, stems
from gradecli.feedback.quotations import BLANK, cites
from gradecli.feedback.writing import Span, Writing

_BRIEF_ESSAY, _FULL_ESSAY, _BRIEF_PARAGRAPH, _FULL_PARAGRAPH = 200, 280, 70, 120  # words
_EFFECTIVE = 0.3  # on average, of the parts
_SHORTER = 0.6  # than the longest paragraph
_MOSTLY_QUOTED, _QUOTATION = 0.35, BLANK * 45  # a share of the text, and what is too long to be a title
_MANY_LINES = 7
_BARE_QUOTATION = re.compile(
    rf"(?:\A|(?<=[.?!])\s+)({BLANK}{{45,}})\.?(?=\s+[A-Z]\w* (?!\w*\W* ?(?:said|says|states?|predicts|notes|explains)))"
)
_BROKEN, _SIMPLE = 1.2, 16  # errors in a sentence, and words
_QUOTATION_MARK = re.compile(r"[\"“”‘]|\s'|''")
_EXPLAINS = re.compile(r"(?i)\b(?:because|so|shows?|means?|proves?|why|therefore|which|result)\b")
_UNNAMED_SOURCE = re.compile(
    r"(?i)\b(?:stud(?:y|ies)|research|statistics|scientists|experts) (?:\w+ ){0,2}(?:show|prove|found|say)"
    r"|\bit(?: is|'?s| has been) (?:\w+ly )?proven\b"
)
_NAMES_SOURCE = re.compile(r"\b(?:[Aa]ccording|by|from|at) (?:\w+ ){0,2}[A-Z]|\(")
# A view may be on a matter of fact.
_DISPUTES = re.compile(
    r"(?i)\b(?:(?:is|was|it'?s|are) (?:just|only|nothing)|no (?:way|proof|such)|proves?|convince|I know)\b"
)
_NEW_REASON = re.compile(r"(?i)(?:(?:my|the) )?(?:another|second|next|third) reason")
_FACT = re.compile(r"[\d\"“]")
_RANKS = re.compile(r"(?i)\b(?:most important|above all|(?:main|biggest|best|strongest) reason)")
_JUMP = 0.6  # the probability under which a paragraph may not follow. Most that are so low are sound all the same
_LINKS = re.compile(
    r"(?i)\b(?:first|second|third|next|last|final|an?other|also|too|addition|further|more|however|but|besides|although"
    r"|while|this|these|that|such|similar|along|only|contin|conclu|reason|then|now|again|overall)"
)


def goals(writing: Writing, genre: Genre) -> Iterator[Gap]:
    is_argument = genre == Genre.ARGUMENT and bool(writing.result.parts)
    if is_argument:
        yield from _main_idea(writing)
    if is_argument and not writing.is_story:
        for finder in (_layout, _plain_case, _support, _use_of_sources, _bare_quotation, _stretch, _frame):
            yield from finder(writing)
    # Spares, for when the better steps are about one sentence.
    kind = StepKind.SCENE if genre == Genre.NARRATIVE else StepKind.DEVELOP
    yield from (
        gap_at(writing, kind, 0.45 if is_argument and not writing.is_story else 0.9, span)
        for span in _statements(writing)
    )
    yield gap_at(writing, StepKind.ENDING, 0.4, writing.full_sentences[-1])
    if writing.is_unclear:
        yield from (gap_at(writing, StepKind.PARTNER, 0.7, span) for span in _hardest_openings(writing))


def _main_idea(writing: Writing) -> Iterator[Gap]:
    """Work that retells its source, or a story, has no view anywhere."""
    signs = (
        cues.JUDGES.search(writing.own, 0, writing.full_sentences[:3][-1][1]),
        cues.JUDGES.search(writing.own, writing.full_sentences[-3:][0][0]),
        cues.STANCE.search(writing.own) or _DISPUTES.search(writing.own),
        position(writing) or restated(writing),
        claims(writing) or writing.parts(PartKind.POSITION, sure=0.4),
    )
    if not any(signs) and sum(part.effectiveness for part in writing.result.parts) <= 0:
        yield gap_at(writing, StepKind.MAIN_IDEA, 2.6, writing.full_sentences[0])


def _layout(writing: Writing) -> Iterator[Gap]:
    lone = [span for span in writing.paragraphs if len(writing.sentences_in(span)) == 1]
    if len(lone) >= max(_MANY_LINES, 0.7 * len(writing.paragraphs)):
        yield gap_at(writing, StepKind.GROUP, 2.2, lone[2])
    for paragraph in writing.paragraphs[1:-1] if len(writing.paragraphs) == 3 else ():
        inner = (span for span in writing.sentences_in(paragraph)[1:] if _NEW_REASON.match(writing.text, span[0]))
        yield from (gap_at(writing, StepKind.OWN_PARAGRAPH, 1.6, span) for span in inner)
    if len(writing.paragraphs) < 3 and writing.length < _FULL_ESSAY and len(writing.full_sentences) > 2:
        yield gap_at(writing, StepKind.SHAPE, 1.1, writing.full_sentences[-1])


def _plain_case(writing: Writing) -> Iterator[Gap]:
    """For a writer who is hard to follow, the step about ideas is to say them simply."""
    if not writing.struggles:
        return
    openings = [writing.sentence_at(start) for start, _ in body(writing)]
    tangled = [span for span in openings if writing.slips(span) >= _BROKEN * (1 + (writing.words(span) < _SIMPLE))]
    for span in (span for span in tangled if "?" not in writing.said(span)):
        if not cues.OTHER_SIDE.search(writing.text, *span) and not cues.TURNS.match(writing.text, span[0]):
            yield gap_at(writing, StepKind.POINT, 1.15 + min(writing.slips(span), 4) / 20, span)
    if writing.is_unclear and len(openings) < 2:
        for span in (position(writing) or writing.full_sentences[0], writing.full_sentences[-1]):
            yield gap_at(writing, StepKind.PLAN, 2.3 if writing.length < _BRIEF_ESSAY else 1, span)


def _support(writing: Writing) -> Iterator[Gap]:
    """More is asked of a paragraph only where it has nothing exact in it, or is much the shortest."""
    paragraphs, is_brief = body(writing), writing.length < _BRIEF_ESSAY
    own = [span for span in paragraphs if _argues_for(writing, span)]
    for span in own:
        first, words = writing.sentence_at(span[0]), writing.words(span)
        if words < _FULL_PARAGRAPH and not cues.CONCRETE.search(writing.text, *span):
            weight = 1.6 if is_brief else 1.4 - words / 200
            yield gap_at(writing, StepKind.SUPPORT, weight, first)
        elif words < min(_SHORTER * max(map(writing.words, paragraphs)), _BRIEF_PARAGRAPH) and writing.is_whole:
            yield gap_at(writing, StepKind.SHORT_PARAGRAPH, 1.5 if is_brief else 1, first)
        last = writing.sentences_in(span)[-1]
        if last != first and cues.EXAMPLE.match(writing.text, last[0]) and not _EXPLAINS.search(writing.text, *last):
            yield gap_at(writing, StepKind.SO_WHAT, 1.2, last)
    if len(paragraphs) < 2 and (stand := main_line(writing)):
        is_one = bool(paragraphs) and len(writing.paragraphs) == 3 and writing.length < _FULL_ESSAY
        yield gap_at(writing, StepKind.SECOND_REASON if is_one else StepKind.REASON, 1.55 if is_brief else 0.9, stand)


def _use_of_sources(writing: Writing) -> Iterator[Gap]:
    paragraphs = [span for span in body(writing) if _argues_for(writing, span)]
    if writing.own.count(BLANK) >= _MOSTLY_QUOTED * len(writing.text) and _QUOTATION in writing.own:
        most = max(writing.sentences, key=lambda span: writing.own.count(BLANK, *span))
        yield gap_at(writing, StepKind.OWN_WORDS, 2.1, most)
    elif cues.SOURCE.search(writing.text):
        bare = [span for span in paragraphs if not _QUOTATION_MARK.search(writing.text, *span)]
        has_quoted = cites(writing.own) or _QUOTATION in writing.own
        openings = [writing.sentence_at(start) for start, _ in bare if not cues.SOURCE.search(writing.text, start, _)]
        if not has_quoted and not paragraphs and len(_QUOTATION_MARK.findall(writing.text)) <= 2:
            openings = list(filter(None, [main_line(writing)]))
        yield from (gap_at(writing, StepKind.CITE, 1.1 if has_quoted else 1.58, span) for span in openings)
    elif found := _UNNAMED_SOURCE.search(writing.own):
        span = writing.sentence_at(found.start())
        if not _NAMES_SOURCE.search(writing.text, *span):
            yield gap_at(writing, StepKind.SOURCE, 1.22, span)


def _bare_quotation(writing: Writing) -> Iterator[Gap]:
    """One that is a sentence by itself, with no word on either side of whose it is."""
    for found in _BARE_QUOTATION.finditer(writing.own) if cues.SOURCE.search(writing.text) else ():
        around = writing.sentence_at(found.start() - 1)[0], writing.sentence_at(found.end() + 3)[1]
        if writing.text[found.start(1)] in '"“' and not re.search(
            r"(?i)\b(?:say|said|state|accord|quot|paragr|artic|text|passage)", writing.own[slice(*around)]
        ):
            yield gap_at(writing, StepKind.LEAD_IN, 1.35, found.span(1))


def _stretch(writing: Writing) -> Iterator[Gap]:
    points, ending, main = claims(writing), conclusion(writing), main_line(writing) or restated(writing)
    is_effective = ending and mean(part.effectiveness for part in writing.result.parts) >= _EFFECTIVE
    if writing.length < _BRIEF_ESSAY or not (points or main or is_effective or cues.STANCE.search(writing.own)):
        return
    opening = stems(writing.said(writing.paragraphs[0]))
    for paragraph in (span for span in body(writing) if _argues_for(writing, span)):
        first = writing.sentence_at(paragraph[0])
        if _FACT.search(writing.text, *first):
            continue
        if not is_wish(writing) and not cues.RAISES_OTHER_SIDE.search(writing.text, *paragraph):
            yield gap_at(writing, StepKind.CHALLENGE, 0.88 if first in points else 0.6, first)
        if first not in points and not stems(writing.said(first)) & opening:
            yield gap_at(writing, StepKind.TIE, 0.92, first)
    if ending and len(body(writing)) >= 2 and not _RANKS.search(writing.text):
        yield gap_at(writing, StepKind.WEIGH, 0.85, ending)
    follows = {passage.start: passage.follows for passage in writing.result.evidence if passage.follows is not None}
    for span in (writing.sentence_at(start) for start, _ in body(writing)[1:]):
        if follows.get(span[0], 1) < _JUMP and not _LINKS.search(writing.text, *span):
            yield gap_at(writing, StepKind.LINK, 0.7, span)


def _frame(writing: Writing) -> Iterator[Gap]:
    stand, last = position(writing), writing.full_sentences[-2:]
    if stand and stand[0] <= writing.sentences[0][0]:
        yield gap_at(writing, StepKind.OPENING, 0.8, stand)
    has_reasons = (main := main_line(writing)) and re.search(r" because |,.*,", writing.said(main))
    if not (stand or has_reasons or restated(writing)) and len(writing.paragraphs) >= 3:
        yield gap_at(writing, StepKind.THESIS, 0.75, writing.sentences_in(writing.paragraphs[0])[-1])
    ends_on_reason = len(writing.paragraphs) >= 3 and cues.SIGNPOST.match(writing.text, writing.paragraphs[-1][0])
    closes = any(part.end > last[0][0] for part in writing.parts(PartKind.CONCLUSION))
    closes = closes or bool(cues.STANCE.search(writing.text, last[0][0]))
    # A last paragraph that starts no new point may well be a summing-up that the model has missed.
    closes = closes or (len(writing.paragraphs) >= 3 and not ends_on_reason)
    if (
        not closes
        and writing.is_whole
        and not cues.CLOSES.search(writing.text, min(last[0][0], writing.paragraphs[-1][0]))
    ):
        yield gap_at(writing, StepKind.SUM_UP, 1.9 if ends_on_reason else 0.87, last[-1])


def _argues_for(writing: Writing, paragraph: Span) -> bool:
    """Whether its first sentence can stand for a point of the writer's own."""
    first = writing.said(writing.sentence_at(paragraph[0]))
    doubts = cues.TURNS.match(first) or cues.RAISES_OTHER_SIDE.match(first) or cues.ANNOUNCES.search(first)
    return not doubts and "?" not in first and len(first.split()) >= 5


def _statements(writing: Writing) -> list[Span]:
    """Two sentences from the essay's middle that a reader could want more of, and can follow."""
    fit = [
        (start, end)
        for start, end in writing.full_sentences
        if 7 <= writing.words((start, end)) <= 40
        and not _QUOTATION_MARK.search(writing.text, start, end)
        and writing.text[start].isupper()
        and not cues.TURNS.match(writing.text, start)
        and writing.text[end - 1] in ".!"
        and not _EXPLAINS.search(writing.text, start, end)
        and writing.slips((start, end)) < _BROKEN
    ] or writing.full_sentences
    return fit[(len(fit) - 1) // 2 :][:2]


def _hardest_openings(writing: Writing) -> list[Span]:
    hardest = sorted(writing.paragraphs, key=lambda span: -writing.slips(span) / (writing.words(span) + 40))
    return [first for start, _ in hardest[:3] if writing.slips(first := writing.sentence_at(start)) >= 0.5]
