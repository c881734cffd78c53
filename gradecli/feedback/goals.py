"""Things to try, which are useful whether or not the model has read the essay rightly. Each quotes what it is about."""

import re
from collections.abc import Iterator

from gradecli.core.records import Genre, PartKind
from gradecli.feedback import cues
from gradecli.feedback.gaps import Gap, StepKind, gap_at
from gradecli.feedback.outline import (
    body,
    claims,
    conclusion,
    final_view,
    is_wish,
    main_line,
    may_be_view,
    other_side,
    position,
    stated_view,
)
from gradecli.feedback.quotations import BLANK, cites
from gradecli.feedback.sides import opposed_views
from gradecli.feedback.writing import SOME_SLIPS, WEAK, Span, Writing

_BRIEF_ESSAY, _FULL_ESSAY, _FULL_PARAGRAPH, _LONG_OPENING = 200, 280, 130, 110  # words
_LONG_ESSAY, _BARE_OPENING = 500, 45
_MOSTLY_QUOTED, _PARAGRAPH_QUOTED = 0.35, 0.6  # shares of the text
_QUOTATION, _MUCH_QUOTED = BLANK * 45, 300  # what is too long to be a title, and characters
_MANY_LINES, _MOST_LINES = 7, 0.6  # of one sentence each: a number, and a share
_MUCH_IN_LINES = 0.35  # of the words
_SHORTER = 0.8  # than the longest paragraph
_BROKEN = 1.2  # errors in a sentence
_MAY_BE = 0.4  # a part's confidence
_QUOTATION_MARK = re.compile(r"[\"“”‘]|\s'|''")
_EXPLAINS = re.compile(r"(?i)\b(?:because|so|shows?|means?|proves?|why|therefore|which|result)\b")
_UNNAMED_SOURCE = re.compile(
    r"(?i)\b(?:stud(?:y|ies)|research|statistics|scientists|experts) (?:\w+ ){0,2}(?:show|prove|found|say)"
    r"|\bit(?: is|'?s| has been) (?:\w+ly )?proven\b"
)
_NAMES_SOURCE = re.compile(r"\b(?:[Aa]ccording|by|from|at) (?:\w+ ){0,2}[A-Z]|\(")
# A view may be on a matter of fact.
_DISPUTES = re.compile(
    r"(?i)\b(?:(?:is|was|it'?s|are) (?:just|only|nothing|not an?)|no (?:way|proof|such)|proves?|convince|I know)\b"
)
_LESSON = re.compile(r"(?i)\b(?:important|learn|have to|must|shows?|always|never)")
_OWN_VOICE = re.compile(r"(?i)\b(?:impossible|wrong|never|I (?:would|don'?t|do not))\b")
_RANKS = re.compile(r"(?i)\b(?:most important|above all|(?:main|biggest|best|strongest) reason)")
_GIVES_REASONS = re.compile(r"(?i)\b(?:because|since|due to|as it)\b|,[^.?!]*,? and\b")
_VAGUE = re.compile(r"\b(?:and|or) (?:(?:many|all|more|other|that) ){0,3}(?:things|stuff)(?: like that)?(?=[.!])")
_PERSONAL = re.compile(r"(?i)\b(?:I|my|me|s?he|his|her|him)\b")
_LABEL = re.compile(r"(?im)^[^\S\n]*(?:(?:body )?paragraph \w+|thesis|intro(?:duction)?|conclusion|hook) *(?::|$)")


def goals(writing: Writing, genre: Genre) -> Iterator[Gap]:
    if writing.argues(genre) and writing.result.parts:
        for finder in (_view, _opening, _layout, _support, _use_of_sources, _weakest, _stretch, _sum_up, _wording):
            yield from finder(writing)
        yield gap_at(writing, StepKind.TELL_BACK, 0.5, stated_view(writing) or writing.full_sentences[0])
        return
    kind = StepKind.SCENE if genre == Genre.NARRATIVE else StepKind.DEVELOP
    yield from (gap_at(writing, kind, 0.9, span) for span in _statements(writing))
    if genre == Genre.ARGUMENT and writing.result.parts and not (main_line(writing) or _draws_a_lesson(writing)):
        yield gap_at(writing, StepKind.STORY, 2.2, writing.last_words)
    if len(writing.sentences) > 1:
        yield gap_at(writing, StepKind.ENDING, 0.4, writing.last_words)


def _draws_a_lesson(writing: Writing) -> bool:
    start = writing.full_sentences[-3:][0][0]
    return any(cue.search(writing.text, start) for cue in (cues.JUDGES, cues.CLOSES, _LESSON))


def _view(writing: Writing) -> Iterator[Gap]:
    """Whether there is one, whether it holds, and whether it comes early."""
    stand, last = main_line(writing), final_view(writing)
    if opposed := opposed_views(writing):
        yield gap_at(writing, StepKind.TWO_VIEWS, 3, opposed[1], other=writing.quote(opposed[0], 18))
    elif found := cues.WAVERS.search(writing.own):
        yield gap_at(writing, StepKind.ONE_SIDE, 2.5, writing.sentence_at(found.start()))
    if stand or _may_open_with_view(writing) or is_wish(writing):
        return
    early = [part for part in writing.parts(PartKind.POSITION, PartKind.CLAIM) if part.start < len(writing.text) / 4]
    # A practised writer's view seldom has words that give it away.
    if writing.effectiveness >= WEAK and any(part.start < writing.paragraphs[0][1] for part in early):
        return
    if last:
        yield gap_at(writing, StepKind.LATE_VIEW, 2, last)
    else:
        is_nowhere = not (_judges(writing, writing.sentences) or _DISPUTES.search(writing.own))
        is_beginner = writing.is_unclear and writing.length < _FULL_ESSAY
        is_retold = is_nowhere and cues.SOURCE.search(writing.text) and not _OWN_VOICE.search(writing.own)
        kind = StepKind.ARGUE if is_retold else StepKind.PLAN if is_beginner else StepKind.MAIN_IDEA
        if early and kind == StepKind.MAIN_IDEA:  # there may well be one, in words that give nothing away
            yield gap_at(writing, StepKind.SHARPEN, 1.3, writing.full_sentences[0])
        else:
            yield gap_at(writing, kind, 2.8 if is_nowhere else 1.9, writing.full_sentences[0])


def _may_open_with_view(writing: Writing) -> bool:
    end = max(writing.paragraphs[0][1] * (len(writing.paragraphs) > 2), writing.full_sentences[:3][-1][1])
    opening = [span for span in writing.sentences_in((0, end)) if may_be_view(writing, span)]
    read = writing.parts(PartKind.POSITION, PartKind.CLAIM, sure=_MAY_BE)
    is_read = any(part.start < span[1] and span[0] < part.end for part in read for span in opening)
    return is_read or _judges(writing, opening) or any(cues.LISTS.search(writing.text, *span) for span in opening)


def _judges(writing: Writing, spans: list[Span]) -> bool:
    return any(cues.JUDGES.search(writing.own, *span) and may_be_view(writing, span) for span in spans)


def _opening(writing: Writing) -> Iterator[Gap]:
    first, stand = writing.full_sentences[0], position(writing)
    if cues.STARTS_REASONS.match(writing.text, first[0]):
        yield gap_at(writing, StepKind.OPENING, 2.2, first)
    elif (
        stand
        and stand[1] <= writing.paragraphs[0][1]
        and body(writing)
        and not cues.STANCE.search(writing.own, 0, stand[0])
        and (count := writing.words((first[0], stand[0]))) >= _LONG_OPENING
    ):
        yield gap_at(writing, StepKind.LONG_OPENING, 1.25, stand, count=count)
    elif stand and stand[1] == writing.paragraphs[0][1] and len(claims(writing)) >= 2:
        gives_reasons = _GIVES_REASONS.search(writing.text, *writing.paragraphs[0])
        yield from [gap_at(writing, StepKind.PREVIEW, 1.0, stand)] * (not gives_reasons)
    elif (
        stand == first
        and cues.STANCE.search(writing.own, *first)
        and writing.words(writing.paragraphs[0]) < _BARE_OPENING
    ):
        yield gap_at(writing, StepKind.LEAD_IN, 0.78, first)


def _layout(writing: Writing) -> Iterator[Gap]:
    lines = [writing.sentences_in(line.span()) for line in re.finditer(r".*\S.*", writing.text)]
    lone = [line[0] for line in lines if len(line) == 1 and "\n" not in writing.said(line[0])]
    lone = [span for span in lone if span in writing.full_sentences]
    is_much = sum(map(writing.words, lone)) >= _MUCH_IN_LINES * writing.length
    if is_much and len(lone) >= max(_MANY_LINES, _MOST_LINES * sum(bool(line) for line in lines) - 2):
        yield from (gap_at(writing, StepKind.GROUP, 3, span) for span in lone[2:4])
    if len(labels := list(_LABEL.finditer(writing.text))) > 1:
        yield Gap(StepKind.LABELS, 3.2, labels[0].span(), labels[0][0].strip())
    if len(writing.paragraphs) < 3 and writing.length < _FULL_ESSAY:
        yield gap_at(writing, StepKind.SHAPE, 1.1, writing.last_words)


def _support(writing: Writing) -> Iterator[Gap]:
    """A case is asked only of a paragraph that has nothing exact in it, and first of the shortest."""
    paragraphs, is_brief = body(writing), writing.length < _BRIEF_ESSAY
    own = list(_own_paragraphs(writing))
    for span in own if not is_wish(writing) else ():
        first, *rest = writing.sentences_in(span)
        is_bare = not any(cue.search(writing.text, *span) for cue in (cues.CONCRETE, cues.GRAVE))
        if writing.words(span) < _FULL_PARAGRAPH and is_bare:
            weight = 1.2 + 0.2 * is_brief + 0.3 * (first in claims(writing)) - writing.words(span) / 500
            yield gap_at(writing, StepKind.SUPPORT, weight, first)
        if rest and cues.EXAMPLE.match(writing.text, rest[-1][0]) and not _EXPLAINS.search(writing.text, *rest[-1]):
            yield gap_at(writing, StepKind.SO_WHAT, 1.2, rest[-1])
    if len(own) > 1 and writing.is_whole:
        least = min(own, key=writing.words)
        is_short = writing.words(least) < min(_SHORTER * max(map(writing.words, own)), _FULL_PARAGRAPH)
        if is_short and all(writing.sentence_at(start) in claims(writing) for start, _ in own if start >= least[0]):
            yield gap_at(writing, StepKind.SHORT_PARAGRAPH, 0.95, writing.sentence_at(least[0]))
    if len(paragraphs) < 2 and writing.length < _FULL_ESSAY and (stand := stated_view(writing)):
        is_one = bool(paragraphs) and len(writing.paragraphs) == 3
        yield gap_at(writing, StepKind.SECOND_REASON if is_one else StepKind.REASON, 1.55 if is_brief else 1.15, stand)


def _own_paragraphs(writing: Writing) -> Iterator[Span]:
    """Those of the body that do not give the other side, and whose first sentence can stand for them."""
    for span in body(writing):
        first = writing.said(writing.sentence_at(span[0]))
        doubts = cues.TURNS.match(first) or cues.OTHER_SIDE.search(first) or cues.ANNOUNCES.search(first)
        closes = any(part.start <= span[0] + 9 < part.end for part in writing.parts(PartKind.CONCLUSION))
        if (
            not (closes or doubts or cues.CONCEDES.search(first) or cues.SUMS_UP.match(first) or "?" in first)
            and len(first.split()) > 5
        ):
            yield span


def _use_of_sources(writing: Writing) -> Iterator[Gap]:
    quoted = [(writing.own.count(BLANK, *span), span) for span in writing.paragraphs]
    is_heavy = any(count >= max(_MUCH_QUOTED, _PARAGRAPH_QUOTED * (end - start)) for count, (start, end) in quoted)
    if (is_heavy or writing.own.count(BLANK) >= _MOSTLY_QUOTED * len(writing.text)) and (
        cites(writing.own) or cues.SOURCE.search(writing.text)
    ):
        most = max(writing.sentences_in(max(quoted)[1]), key=lambda span: writing.own.count(BLANK, *span))
        yield gap_at(writing, StepKind.OWN_WORDS, 2.1, most)
    elif cues.SOURCE.search(writing.text):
        marks = len(_QUOTATION_MARK.findall(writing.text, writing.full_sentences[0][1]))
        if not cites(writing.own) and _QUOTATION not in writing.own and marks < 2:
            later = cues.SOURCE.search(writing.text, writing.full_sentences[:2][-1][1])
            if later and not re.search(r"\d\d|\bnot\b", writing.said(span := writing.sentence_at(later.start()))):
                yield gap_at(writing, StepKind.QUOTE, 1.52, span)
            yield from [gap_at(writing, StepKind.CITE, 1.5, stand)] if (stand := stated_view(writing)) else ()
    elif found := _UNNAMED_SOURCE.search(writing.own):
        span = writing.sentence_at(found.start())
        if not _NAMES_SOURCE.search(writing.text, *writing.paragraph_at(span[0])) and BLANK * 20 not in writing.own:
            yield gap_at(writing, StepKind.SOURCE, 1.22, span)


def _weakest(writing: Writing) -> Iterator[Gap]:
    """The plain last statement of the paragraph whose support the model finds least effective."""
    if not position(writing) or is_wish(writing):
        return
    endings = [own[-1] for own in map(writing.sentences_in, body(writing)) if len(own) > 1]
    fit = [span for span in endings if _is_plain(writing, span) and not _PERSONAL.search(writing.text, *span)]
    for part in sorted(writing.parts(PartKind.EVIDENCE), key=lambda part: part.effectiveness):
        if inside := [span for span in fit if part.start <= span[0] < part.end]:
            yield gap_at(writing, StepKind.WEAKEST, 0.7, inside[-1])
            return


def _stretch(writing: Writing) -> Iterator[Gap]:
    if writing.length < _BRIEF_ESSAY or is_wish(writing):
        return
    stand, heard = stated_view(writing), writing.parts(PartKind.COUNTERCLAIM, sure=_MAY_BE)
    if view := other_side(writing):
        is_backed = cues.CONCRETE.search(writing.text, view[1], writing.paragraph_at(view[0])[1])
        yield from [gap_at(writing, StepKind.REBUTTAL, 1.4, view)] * (not is_backed)
    elif stand and not heard and not cues.RAISES_OTHER_SIDE.search(writing.text):
        yield gap_at(writing, StepKind.CHALLENGE, 0.9 if cues.OTHER_SIDE.search(writing.text) else 1.3, stand)
    if (ending := conclusion(writing)) and len(body(writing)) >= 2 and not _RANKS.search(writing.text):
        yield gap_at(writing, StepKind.WEIGH, 0.75, ending)


def _sum_up(writing: Writing) -> Iterator[Gap]:
    """A last paragraph that starts no new point may well be a summing-up that the model has missed."""
    last, start = writing.full_sentences[-2:], writing.paragraphs[-1][0]
    ends_on_reason = len(writing.paragraphs) >= 3 and cues.SIGNPOST.match(writing.text, start)
    closes = any(part.end > last[0][0] for part in writing.parts(PartKind.CONCLUSION))
    closes = closes or bool(cues.STANCE.search(writing.text, last[0][0]) or cues.CLOSES.search(writing.text, start))
    if ends_on_reason and writing.is_whole and not closes:
        yield gap_at(writing, StepKind.SUM_UP, 1.9, writing.last_words)


def _wording(writing: Writing) -> Iterator[Gap]:
    longest = max(body(writing), key=writing.words, default=None)
    if longest and writing.length >= _LONG_ESSAY and (count := writing.words(longest)) >= _FULL_PARAGRAPH:
        # An answer to the other side, or a story from life, is mostly the best part.
        is_precious = any(cue.search(writing.text, *longest) for cue in (cues.OWN_LIFE, cues.RAISES_OTHER_SIDE))
        if writing.slip_rate < SOME_SLIPS and not is_precious:
            yield gap_at(writing, StepKind.TRIM, 0.82, writing.sentence_at(longest[0]), count=count)
    for found in _VAGUE.finditer(writing.own, writing.paragraphs[0][1] * (len(writing.paragraphs) > 2)):
        span = writing.around(found.span(), 14)
        yield gap_at(writing, StepKind.VAGUE, 0.85, span, word=found[0])
        return


def _statements(writing: Writing) -> list[Span]:
    """Two from the essay's middle."""
    fit = [span for span in writing.full_sentences if _is_plain(writing, span)] or writing.full_sentences
    return fit[(len(fit) - 1) // 2 :][:2]


def _is_plain(writing: Writing, span: Span) -> bool:
    """A sentence that a reader could want more of, and can follow."""
    start, end = span
    return (
        7 <= writing.words(span) <= 40
        and not _QUOTATION_MARK.search(writing.text, start, end)
        and writing.text[start].isupper()
        and not cues.TURNS.match(writing.text, start)
        and writing.text[end - 1] in ".!"
        and not _EXPLAINS.search(writing.text, start, end)
        and writing.slips(span) < _BROKEN
    )
