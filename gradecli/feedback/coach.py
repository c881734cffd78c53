"""Chooses each student's one strength and two next steps."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from gradecli.core.records import AnnotationKind, Result
from gradecli.core.rubrics import Rubric
from gradecli.feedback import advice
from gradecli.feedback.findings import Finding, Span, Writing, faults
from gradecli.feedback.quotations import BLANK
from gradecli.feedback.strengths import strength
from gradecli.feedback.traits import AREAS, trait_profile

STEPS = 2
_BRIEF_ESSAY = 200
_GENERAL_CLAIM = re.compile(r"\b(?:good|bad|better|important|helps?|helpful|things|fun|shows)\b")
_AREA_OF_STEP = {
    "spelling": "accuracy", "capitals": "accuracy", "long-sentence": "sentences", "openings": "sentences",
    "choppy": "sentences", "overused": "words", "one-paragraph": "order", "ending": "order", "opening": "order",
    "repeated": "ideas", "weak": "ideas",
}  # fmt: skip


@dataclass(frozen=True)
class Coaching:
    strength: str
    next_steps: tuple[str, ...]


class Coach:
    """One for a class: it takes each point's wordings in turn, so that none is on more than a quarter of the pages."""

    def __init__(self, rubric: Rubric, *, paragraphs_kept: bool = True) -> None:
        self._rubric, self._paragraphs_kept = rubric, paragraphs_kept
        self._given: Counter[str] = Counter()

    def advise(self, result: Result) -> Coaching:
        writing, profile = Writing(result), trait_profile(result, self._rubric)
        best = strength(writing)
        praise = self._word(best, advice.STRENGTHS)
        if profile.strongest:
            praise = f"{advice.STRONG_TRAIT.format(trait=profile.strongest.title)} {praise}"
        weak_area = AREAS.get(profile.weakest.trait or "", "ideas") if profile.weakest else None
        steps = []
        for finding in self._choose(writing, best, weak_area):
            step = self._word(finding, advice.NEXT_STEPS)
            if profile.weakest and _area(finding) == weak_area:
                step = advice.WEAK_TRAIT.format(trait=profile.weakest.title) + step[0].lower() + step[1:]
            steps.append(step)
        return Coaching(praise, tuple(steps))

    def _choose(self, writing: Writing, best: Finding, weak_area: str | None) -> list[Finding]:
        """The weightiest points, from different areas and, where there is a choice, about different sentences."""
        found = [fault for fault in faults(writing) if self._paragraphs_kept or fault.kind != "one-paragraph"]
        found += _goals(writing, best, weak_area)
        chosen: list[Finding] = []
        for _ in range(STEPS):
            taken = {best.span, *(finding.span for finding in chosen)}
            open_areas = [finding for finding in found if _area(finding) not in map(_area, chosen)]
            chosen.append(
                max(open_areas, key=lambda f: f.weight + 5 * (_area(f) == weak_area) - 0.8 * (f.span in taken))
            )
        return chosen

    def _word(self, finding: Finding, wordings: Mapping[str, tuple[str, ...]]) -> str:
        own = wordings[finding.kind]
        wording = own[self._given[own[0]] % len(own)]
        self._given[own[0]] += 1
        runs_on = not wording.endswith("“{quotation}”")
        quotation = finding.quotation.removesuffix(".").rstrip() if runs_on else finding.quotation
        return wording.format(quotation=quotation, **finding.details)


def _area(finding: Finding) -> str:
    return _AREA_OF_STEP.get(finding.kind, finding.kind)


def _goals(writing: Writing, best: Finding, weak_area: str | None) -> Iterator[Finding]:
    """Things to try, which claim no fault. They fill the page of an essay in which none was found."""
    full = writing.full_sentences
    statements = [
        (start, end)
        for start, end in full[1:-1]
        if (start, end) != best.span and BLANK not in writing.own[start:end] and writing.text[end - 1] != "?"
    ] or full
    for note in writing.annotations[AnnotationKind.WEAK]:
        yield writing.finding("weak", 1.3, note.start)
    yield writing.finding("ideas", 2.2 if writing.length < _BRIEF_ESSAY else 0.7, _least_developed(writing, statements))
    yield writing.finding("ending", 0.6, full[-1][0])
    yield writing.finding("opening", 0.55, full[0][0])
    for area in sorted({"words", weak_area or "words"} - {"ideas"}):
        yield writing.finding(area, 0.65 if area == weak_area else 0.3, statements[len(statements) // 2][0])


def _least_developed(writing: Writing, statements: list[Span]) -> int:
    """Where a point is left: at the end of the shortest body paragraph, or else at a general claim."""
    text = writing.text
    body = range(text.find("\n", writing.full_sentences[0][1]), text.rfind("\n", 0, writing.full_sentences[-1][0]))
    closing = [
        (start, end) for start, end in statements if start in body and text[end : end + 3].lstrip(" ")[:1] == "\n"
    ]
    if closing:
        return min(closing, key=lambda span: span[1] - text.rfind("\n", 0, span[0]))[0]
    claims = [span for span in statements if _GENERAL_CLAIM.search(text, *span)] or statements
    return claims[len(claims) // 2][0]
