"""An essay's argument. A line is given a job only where the model and the wording agree, and else only its place."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from gradecli.core.records import FlagCode, PartKind
from gradecli.feedback import cues
from gradecli.feedback.quotations import BLANK, cites
from gradecli.feedback.writing import LONG_REPEAT, Span, Writing

_LIKELY, _SURE = 0.5, 0.8  # the second needs no wording to vouch for it
_LONE_SENTENCE, _LONGEST_CLAIM, _SHORTEST_SUPPORT = 35, 45, 8  # words
_FEWEST_LINES, _MOST_PARAGRAPHS = 3, 9
_QUOTED_WORDS = {"position": 34, "opening": 34, "example": 14, "quotation": 14, "detail": 14}
_DETAIL = re.compile(rf"{cues.OWN_LIFE.pattern}|\d%|\b\d\d+ [a-z]")
_SHARED_WORDS, _SHARED_SHARE = 3, 0.4
_OWN_TURN = re.compile(r"(?i)\b(?:but|however),? I (?:\w+ )?(?:think|believe|(?:dis)?agree)")
_TAKES_SIDE = re.compile(r"(?i)agree|should|idea|against")
_WISH = re.compile(
    r"(?i)\bI(?: would|'?d|\b) (?:\w+ )?(?:(?:like|love|want|choose) to )?(?:visit|go|travel)\b|\bmy favou?rite"
)
_NAMES_REASON = re.compile(r"(?i)\b(?:first|second|third|another|next|last|final) reason")
_remembered = lru_cache(maxsize=1)  # every step asks for these, one essay at a time


@dataclass(frozen=True)
class Entry:
    kind: str  # a key of `advice.PARTS`: a job, or only where it stands if its job is not sure
    span: Span
    quotation: str


def outline(writing: Writing) -> tuple[Entry, ...]:
    """In the essay's own order. Where it has paragraphs, each has a line, so that none seems to do nothing."""
    if writing.is_unclear or writing.runs_on or writing.is_story or len(writing.paragraphs) > _MOST_PARAGRAPHS:
        return ()
    if not (main_line(writing) or restated(writing) or (claims(writing) and body(writing))):
        return ()
    view = other_side(writing)
    jobs = [
        *((span, PartKind.CLAIM) for span in claims(writing)),
        (view, PartKind.COUNTERCLAIM),
        (view and _answer(writing, view), PartKind.REBUTTAL),
        (conclusion(writing), PartKind.CONCLUSION),
        (position(writing), PartKind.POSITION),
    ]
    kinds: dict[Span, str] = {span: kind for span, kind in (*_places(writing), *jobs) if span}
    entries = (Entry(kinds[s], s, writing.quote(s, _QUOTED_WORDS.get(kinds[s], 24))) for s in sorted(kinds))
    return tuple(entries) if len(kinds) >= _FEWEST_LINES else ()


def _places(writing: Writing) -> Iterator[tuple[Span | None, str]]:
    """Lines under a name that anyone can check from the text."""
    paragraphs, main = body(writing), main_line(writing) or restated(writing)
    is_late = not main or main[1] > _opening_end(writing)
    yield writing.sentences_in(writing.paragraphs[0])[-1] if paragraphs and is_late else main, "opening"
    for paragraph in paragraphs:
        first, *rest = writing.sentences_in(paragraph)
        support = [(span, kind) for span in rest if (kind := _support(writing, span))]
        yield from [(first, "next"), *sorted(support, key=lambda line: line[1] == "detail")[:1]]
    if not paragraphs:
        yield from [(span, kind) for span in writing.sentences if (kind := _support(writing, span))][:2]
        yield None if conclusion(writing) else writing.full_sentences[-1], "last-line"
    elif not conclusion(writing) and paragraphs[-1][1] < writing.paragraphs[-1][1]:
        yield writing.sentence_at(writing.paragraphs[-1][0]), "last"


@_remembered
def position(writing: Writing) -> Span | None:
    """The writer's own view: not a question, a reason, or what someone else thinks."""
    if PartKind.POSITION in writing.result.missing_parts or not writing.result.parts:
        return None
    for part in writing.parts(PartKind.POSITION):
        spans = [span for span in writing.sentences_in((part.start, part.end)) if _may_be_view(writing, span)]
        stated = [span for span in spans if cues.OWN_VIEW.search(writing.own, *span)]
        stated += [span for span in spans if cues.STANCE.search(writing.own, *span) and part.confidence >= _LIKELY]
        stated += [span for span in spans if span == restated(writing) and cues.JUDGES.search(writing.own, *span)]
        if stated or (len(spans) == 1 and part.confidence >= _SURE):
            return (stated or spans)[0]
    stated = [
        s for s in _first_sentences(writing) if cues.OWN_VIEW.search(writing.own, *s) and _may_be_view(writing, s)
    ]
    if stated and _TAKES_SIDE.search(writing.text, *stated[0]):
        return stated[0]
    again = restated(writing)
    return again if again and _may_be_view(writing, again) and cues.JUDGES.search(writing.own, *again) else None


@_remembered
def main_line(writing: Writing) -> Span | None:
    """The position, or else a line of the opening that passes a judgement, and may well be it."""
    if (stand := position(writing)) or not writing.result.parts or PartKind.POSITION in writing.result.missing_parts:
        return stand
    judging = [s for s in _first_sentences(writing) if cues.JUDGES.search(writing.own, *s) and _may_be_view(writing, s)]
    read = [span for span in judging if any(p.start <= span[0] < p.end for p in writing.parts(PartKind.POSITION))]
    reasoned = [span for span in judging if " because " in writing.said(span)]
    return next(iter(read or reasoned or judging[-1:]), None)


def is_wish(writing: Writing) -> bool:
    """Nobody can argue with "I would like to visit Peru"."""
    return bool(_WISH.search(writing.text, 0, _first_sentences(writing)[-1][1])) and "should" not in writing.text


@_remembered
def claims(writing: Writing) -> list[Span]:
    """Sentences that open a reason for the writer's own side."""
    if not writing.result.parts:
        return []
    if len(writing.paragraphs) >= 3:
        openings = [writing.sentence_at(start) for start, _ in body(writing)]
    else:
        openings = [span for span in writing.sentences[1:] if cues.SIGNPOST.match(writing.text, span[0])]
    return [span for span in openings if _is_claim(writing, span) and span != position(writing)]


@_remembered
def other_side(writing: Writing) -> Span | None:
    """Not in the opening, where "some say this and others that" only puts the question."""
    spans = (writing.sentence_at(writing.opening(p)[0]) for p in writing.parts(PartKind.COUNTERCLAIM, sure=_LIKELY))
    first = writing.paragraphs[0][1] if len(writing.paragraphs) >= 3 else writing.sentences[0][1]
    return next((s for s in spans if s[0] >= first and cues.RAISES_OTHER_SIDE.match(writing.text, s[0])), None)


@_remembered
def conclusion(writing: Writing) -> Span | None:
    """The start of an ending that the essay closes with. A long repeat that was left out may have been the real one."""
    if any(p.kind == FlagCode.REPETITION and len(p.text.split()) >= LONG_REPEAT for p in writing.result.left_out):
        return None
    parts, last = writing.parts(PartKind.CONCLUSION), writing.paragraphs[-1]
    if not any(part.end > max(writing.full_sentences[-2:][0][0], last[0]) for part in parts):
        return None
    starts = [start for start, _ in writing.paragraphs[1:][-2:]] if len(writing.paragraphs) >= 3 else []
    said = [start for start, _ in writing.sentences[1:] if cues.SUMS_UP.match(writing.text, start)]
    for start in [at for at in said if at in starts or (not starts and len(said) == 1)]:
        if any(part.start <= start < part.end for part in parts):
            return writing.sentence_at(start)
    is_sure = any(part.start <= last[0] < part.end and part.confidence >= _SURE for part in parts)
    first = writing.sentence_at(last[0])
    return first if starts and is_sure and not _NAMES_REASON.search(writing.text, *first) else None


@_remembered
def body(writing: Writing) -> list[Span]:
    """The paragraphs between the opening and the ending. A sentence on a line of its own joins its neighbour."""
    if len(writing.paragraphs) < 3:
        return []
    closing, last, found = conclusion(writing), writing.paragraphs[-1], list[Span]()
    goes_on = cues.SIGNPOST.match(writing.text, last[0]) or PartKind.CONCLUSION in writing.result.missing_parts
    stop, heading = closing[0] if closing else len(writing.text) if goes_on else last[0], None
    for start, end in (span for span in writing.paragraphs if _opening_end(writing) <= span[0] < stop):
        is_lone = len(writing.sentences_in((start, end))) == 1 and writing.words((start, end)) < _LONE_SENTENCE
        if heading is not None and not _is_claim(writing, writing.sentence_at(start)):
            found[-1], heading = (heading, end), None
        elif found and (is_lone or cues.EXAMPLE.match(writing.text, start)) and not _is_claim(writing, (start, end)):
            found[-1] = (found[-1][0], end)
        else:
            found.append((start, end))
            heading = start if is_lone else None
    return found


def _first_sentences(writing: Writing) -> list[Span]:
    return writing.sentences_in(writing.paragraphs[0]) if len(writing.paragraphs) > 2 else writing.full_sentences[:2]


@_remembered
def restated(writing: Writing) -> Span | None:
    """The sentence of the opening that the ending comes back to."""
    if not (ending := conclusion(writing)):
        return None
    closing = [stems(writing.said(span)) for span in writing.sentences_in((ending[0], len(writing.text)))]
    opening = {s: stems(writing.said(s)) for s in _first_sentences(writing) if "?" not in writing.said(s)}
    alike = [
        (len(own & other) / (len(own) * len(other)) ** 0.5, span)
        for span, own in opening.items()
        for other in closing
        if len(own & other) >= _SHARED_WORDS
    ]
    close = [(bool(cues.JUDGES.search(writing.own, *s)), share, s) for share, s in alike if share >= _SHARED_SHARE]
    return max(close)[2] if close else None


def stems(words: str) -> set[str]:
    return {word[:5] for word in re.findall(r"\w{4,}", words.lower())}


def _opening_end(writing: Writing) -> int:
    """An introduction may go on into a second paragraph, to put the question or to give the writer's view."""
    first, second, stand = writing.paragraphs[0], writing.paragraphs[:2][-1], position(writing)
    sentences = writing.sentences_in(second)
    asks = len(writing.sentences_in(first)) == 1 and "?" in writing.own[slice(*second)]
    return second[1] if len(writing.paragraphs) > 3 and (asks or stand in sentences[-2:]) else first[1]


def _support(writing: Writing, span: Span) -> str:
    if writing.words(span) < _SHORTEST_SUPPORT:
        return ""
    if cues.EXAMPLE.match(writing.text, span[0]) or cites(writing.own[slice(*span)]):
        return "example" if cues.EXAMPLE.match(writing.text, span[0]) else "quotation"
    is_evidence = any(part.start <= span[0] < part.end for part in writing.parts(PartKind.EVIDENCE, sure=_SURE))
    return "detail" * bool(is_evidence and _DETAIL.search(writing.own, *span))


def _answer(writing: Writing, view: Span) -> Span | None:
    after = writing.sentences_in((view[1], writing.paragraph_at(view[0])[1]))[:3]
    parts = writing.parts(PartKind.REBUTTAL, sure=_LIKELY)
    turns = [span for span in after if cues.TURNS.match(writing.text, span[0])]
    return next((span for span in turns if any(part.start <= span[0] < part.end for part in parts)), None)


def _may_be_view(writing: Writing, span: Span) -> bool:
    said = writing.said(span)
    stance = cues.STANCE.search(said)
    return bool(
        writing.words(span) >= 5
        and "?" not in said
        and not said.lower().startswith(
            ("and ", "should ", "for example", "also", "not only", "this is my", "but that")
        )
        and not cues.SIGNPOST.match(said)
        and (_OWN_TURN.search(said) or not cues.REPORTS.search(said, 0, stance.start() if stance else len(said)))
        and not re.search(
            r"(?i)\b(?:what|if|why|ther) I (?:think|agree)|\bor not\b|\bI will (?:support|give|tell)", said
        )
    )


def _is_claim(writing: Writing, span: Span) -> bool:
    said = writing.said(span)
    chance = max((p.confidence for p in writing.parts(PartKind.CLAIM) if span[0] <= p.start < span[1]), default=0)
    is_signposted = cues.SIGNPOST.match(said) or cues.ADDS.match(said)
    return (
        bool(chance >= _SURE or (chance and is_signposted) or _NAMES_REASON.search(said, 0, 30))
        and 6 <= writing.words(span) <= _LONGEST_CLAIM
        and "?" not in said
        and BLANK * 30 not in writing.own[slice(*span)]
        and not (cues.TURNS.match(said) or cues.RAISES_OTHER_SIDE.match(said) or cues.ANNOUNCES.search(said))
    )
