"""An essay's argument. A line is given a job only where the model and the wording agree, and else only its place."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import inf

from gradecli.core.records import FlagCode, PartKind
from gradecli.feedback import cues
from gradecli.feedback.advice import SUPPORTING
from gradecli.feedback.quotations import BLANK, cites
from gradecli.feedback.writing import LONG_REPEAT, MOST_PARAGRAPHS, Span, Writing

_LIKELY, _SURE = 0.5, 0.8  # the second needs no wording to vouch for it
_LIKELY_VIEW, _SURE_VIEW = -1.2, 0.0  # log odds
_LONE_SENTENCE, _LONGEST_CLAIM, _SHORTEST_SUPPORT, _SHORTEST_LINE = 35, 45, 8, 4  # words
_FEWEST_LINES, _MOST_LINES = 3, 6
_QUOTED_WORDS = {"position": 34, "opening": 34, "example": 14, "quotation": 14, "detail": 14}
_DETAIL = re.compile(rf"{cues.OWN_LIFE.pattern}|\d%|\b\d\d+ [a-z]")
_SHARED_WORDS, _SHARED_SHARE = 3, 0.4
_OWN_TURN = re.compile(
    r"(?i)(?:\b(?:but|however),?|^(?:although|while|even though)\b.*,) I (?:\w+ )?(?:think|believe|(?:dis)?agree)"
)
_POINTS_BACK = re.compile(r"(?i)(?:it|that|however|but|also)\b")
_TURNS_NEXT = re.compile(r"(?i) +(?:however|but|yet|on the other)\b")
_WISH = re.compile(
    r"(?i)\bI(?: would|'?d|\b) (?:\w+ )?(?:(?:like|love|want|choose) to )?(?:visi?t|go|travel)\b|\bmy favou?rite"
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
    main = main_line(writing)
    if writing.struggles or writing.is_story or not main or len(writing.paragraphs) > MOST_PARAGRAPHS:
        return ()
    view = other_side(writing)
    jobs = [
        *((span, PartKind.CLAIM) for span in claims(writing)),
        (view, PartKind.COUNTERCLAIM),
        (view and _answer(writing, view), PartKind.REBUTTAL),
        (conclusion(writing), PartKind.CONCLUSION),
        (position(writing), PartKind.POSITION),
    ]
    kinds: dict[Span, str] = {span: kind for span, kind in (*_places(writing), *jobs) if span and span >= main}
    if len(kinds) > _MOST_LINES:
        kinds = {span: kind for span, kind in kinds.items() if kind not in SUPPORTING}
    entries = (Entry(kinds[s], s, writing.quote(s, _QUOTED_WORDS.get(kinds[s], 24))) for s in sorted(kinds))
    is_whole = all(writing.words(span) >= _SHORTEST_LINE and writing.starts_sentence(span) for span in kinds)
    return tuple(entries) if is_whole and _FEWEST_LINES <= len(kinds) <= _MOST_LINES else ()


def _places(writing: Writing) -> Iterator[tuple[Span | None, str]]:
    """Lines under a name that anyone can check from the text."""
    paragraphs = body(writing)
    yield main_line(writing), "opening"
    for paragraph in paragraphs:
        first, *rest = writing.sentences_in(paragraph)
        support = [(span, kind) for span in rest if (kind := _support(writing, span))]
        yield from [(first, "next"), *sorted(support, key=lambda line: line[1] == "detail")[:1]]
    if not paragraphs:
        yield from [(span, kind) for span in writing.sentences if (kind := _support(writing, span))][:2]
        yield None if conclusion(writing) else writing.full_sentences[-1], "last-line"
    elif writing.is_whole and not conclusion(writing) and paragraphs[-1][1] < writing.paragraphs[-1][1]:
        last = writing.sentence_at(writing.paragraphs[-1][0])
        yield last if last in writing.full_sentences else None, "last"


def position(writing: Writing) -> Span | None:
    """The writer's own view, in the opening: not a question, a concession, or what someone else thinks."""
    odds, span = _likeliest_view(writing)
    return span if odds >= _SURE_VIEW else None


def main_line(writing: Writing) -> Span | None:
    """The position, or else a line of the opening that may well be it."""
    odds, span = _likeliest_view(writing)
    return span if odds >= _LIKELY_VIEW else None


@_remembered
def _likeliest_view(writing: Writing) -> tuple[float, Span | None]:
    """With its log odds. The weights began as a logistic regression on the development prompts."""
    if PartKind.POSITION in writing.result.missing_parts or not writing.result.parts:
        return -inf, None
    opening, found = _first_sentences(writing), []
    closing = [stems(writing.said(span)) for span in _last_sentences(writing) if span not in opening]
    views = [span for span in opening if may_be_view(writing, span) and not _is_taken_back(writing, span)]
    for span in views:
        takes_side = bool(cues.STANCE.search(writing.own, *span))
        own, judges = stems(writing.said(span)), bool(cues.JUDGES.search(writing.own, *span))
        signs = (
            (4.3, _chance(writing, span, PartKind.POSITION)),
            (1.5, _chance(writing, span, PartKind.CLAIM) * judges),
            (-0.4, _chance(writing, span, PartKind.LEAD)),
            (2.0, max((len(own & other) / max(len(own) * len(other), 9) ** 0.5 for other in closing), default=0)),
            (0.7, takes_side),
            (1.2, judges),
            (0.9, " because " in writing.said(span)),
            (0.4, span == opening[-1] and len(writing.paragraphs) > 2),
            (-1.0, writing.words(span) < 8 and not takes_side),
            (-1.0, not judges and any(cues.STANCE.search(writing.own, *other) for other in views)),
            (-1.0, bool(_POINTS_BACK.match(writing.text, span[0]))),
        )
        found.append((sum(weight * sign for weight, sign in signs) - 3.8, span))
    return max(found, default=(-inf, None))


@_remembered
def final_view(writing: Writing) -> Span | None:
    """Where the ending says in so many words what the writer thinks."""
    opening = _first_sentences(writing)
    spans = [span for span in _last_sentences(writing) if span not in opening]
    spans = [span for span in spans if may_be_view(writing, span) and not _is_taken_back(writing, span)]
    stated = [
        span for span in spans if cues.STANCE.search(writing.own, *span) and writing.words(span) <= _LONGEST_CLAIM
    ]
    verdicts = [span for span in stated if cues.VERDICT.search(writing.own, *span)]
    return next(iter(verdicts or [span for span in stated if span == conclusion(writing)]), None)


def stated_view(writing: Writing) -> Span | None:
    """The best line to argue with."""
    line = main_line(writing)
    return (
        position(writing) or final_view(writing) or (line if line and cues.JUDGES.search(writing.own, *line) else None)
    )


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
    """An opening of a line or two often runs on into the next paragraph."""
    inside = [span for span in writing.full_sentences if span[0] < writing.paragraphs[0][1]]
    is_whole = len(writing.paragraphs) > 2 and (
        len(inside) > 2 or cues.STANCE.search(writing.own, *writing.paragraphs[0])
    )
    return inside if is_whole and inside else writing.full_sentences[: 3 if len(writing.paragraphs) > 2 else 4]


def _last_sentences(writing: Writing) -> list[Span]:
    start = ending[0] if (ending := conclusion(writing)) else writing.full_sentences[-3:][0][0]
    return [span for span in writing.full_sentences if span[0] >= start]


def _chance(writing: Writing, span: Span, kind: PartKind) -> float:
    return max((p.confidence for p in writing.parts(kind) if p.start < span[1] - 3 and p.end > span[0] + 3), default=0)


def _is_taken_back(writing: Writing, span: Span) -> bool:
    return bool(_TURNS_NEXT.match(writing.text, span[1]))


def is_restated(writing: Writing) -> bool:
    """Whether the ending comes back to the position."""
    own = stems(writing.said(stand)) if (stand := position(writing)) and conclusion(writing) else set()
    shared = (own & stems(writing.said(span)) for span in _last_sentences(writing))
    return any(len(words) >= max(_SHARED_WORDS, _SHARED_SHARE * len(own)) for words in shared)


def stems(words: str) -> set[str]:
    return {word[:5] for word in re.findall(r"\w{4,}", words.lower())}


def _opening_end(writing: Writing) -> int:
    """An introduction may go on into a second paragraph, to put the question or to give the writer's view."""
    first, second, stand = writing.paragraphs[0], writing.paragraphs[:2][-1], main_line(writing)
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
    turns = [span for span in after if writing.text.startswith(("However", "But", "Yet"), span[0])]
    return next((span for span in turns if any(part.start <= span[0] < part.end for part in parts)), None)


def may_be_view(writing: Writing, span: Span) -> bool:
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
        and not cues.CONCEDES.search(said)
    )
