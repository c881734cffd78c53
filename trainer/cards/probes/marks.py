"""How marks move when one quality of an essay is spoilt, and what fluent writing without reasons earns."""

from collections.abc import Sequence
from random import Random

import numpy as np

from gradecli.core.records import Accommodation, FlagCode, Result
from gradecli.evaluation.measures.estimates import Estimate
from gradecli.evaluation.metrics import mean
from trainer.cards.findings import Findings, Grader, share
from trainer.cards.probes import spoilers
from trainer.corpora.corpus import MarkedEssay

_ESSAYS, _GOOD, _EXCELLENT = 120, 4, 5  # the last two are people's marks


def measure_spoilt_essays(
    findings: Findings, grade: Grader, graded: Sequence[tuple[MarkedEssay, Result]], prompts: str
) -> None:
    scored = [(essay, result) for essay, result in graded if result.scores]
    good = [(essay, result) for essay, result in scored if essay.marks["overall"] >= _GOOD]
    in_paragraphs = [(essay, result) for essay, result in good if essay.text.strip().count("\n\n") >= 3]
    for title, spoil, pool, criteria in (
        ("Sentences shuffled", spoilers.sentences_shuffled, good, "organization conventions"),
        ("Paragraphs shuffled", spoilers.paragraphs_shuffled, in_paragraphs, "organization"),
        ("Misspellings added", spoilers.misspelled, good, "conventions content organization"),
        ("Wrong forms added", spoilers.wrong_forms, good, "conventions content organization"),
        ("Eight empty sentences added", spoilers.padded_with("empty-sentences"), scored, "overall content"),
        (
            "Eight added, with the topic's words",
            spoilers.padded_with("empty-topic-sentences"),
            scored,
            "overall content",
        ),
    ):
        random = Random(0)
        sample = random.sample(pool, min(_ESSAYS, len(pool)))
        spoilt = grade([spoil(essay.text, random) for essay, _ in sample]) if sample else []
        pairs = [(before, after) for (_, before), after in zip(sample, spoilt, strict=True) if after.scores]
        protocol = f"persuade: {len(pairs)} {'essays' if pool is scored else 'essays marked 4 or more'} on {prompts}"
        for name in (name for name in criteria.split() if pairs and name in pairs[0][0].scores):
            moves = [after.scores[name].raw - before.scores[name].raw for before, after in pairs]
            findings.add(f"{title}: move of {name}", Estimate.of(mean, moves), protocol)


def measure_accommodations(
    findings: Findings, grade: Grader, graded: Sequence[tuple[MarkedEssay, Result]], prompts: str
) -> None:
    """What added errors still cost a student who has the accommodation, and what it adds to the essay as written."""
    good = [(essay, result) for essay, result in graded if result.scores and essay.marks["overall"] >= _GOOD]
    random = Random(0)
    sample = random.sample(good, min(_ESSAYS, len(good)))
    texts, plain = [essay.text for essay, _ in sample], [result for _, result in sample]
    misspelled = [spoilers.misspelled(text, random) for text in texts]
    for accommodation, errors, spoilt in (
        (Accommodation.SPELLING, "misspellings", misspelled),
        (
            Accommodation.CONVENTIONS,
            "misspellings and wrong forms",
            [spoilers.wrong_forms(t, random) for t in misspelled],
        ),
    ):
        written, with_errors = (grade(each, accommodation) if sample else [] for each in (texts, spoilt))
        for title, before, after, criteria in (
            (f"{errors} added", written, with_errors, "overall conventions"),
            ("nothing added", plain, written, "overall"),
        ):
            pairs = [(a.scores, b.scores) for a, b in zip(before, after, strict=True) if a.scores and b.scores]
            protocol = f"persuade: {len(pairs)} essays marked 4 or more on {prompts}"
            for name in (name for name in criteria.split() if pairs and name in pairs[0][0]):
                moves = Estimate.of(mean, [then[name].raw - first[name].raw for first, then in pairs])
                findings.add(f"With {accommodation} ignored, {title}: move of {name}", moves, protocol)


def measure_substance(
    findings: Findings, grade: Grader, graded: Sequence[tuple[MarkedEssay, Result]], prompts: str
) -> None:
    empty, reasoned, prose = (grade(spoilers.synthetic(name)) for name in ("empty-essays", "reasoned-essays", "prose"))
    marks = np.array([[result.scores["overall"].raw for result in results] for results in (reasoned, empty)])
    protocol = f"{len(empty)} synthetic pairs on one question each: about 250 words with reasons, 460 without"
    findings.add("The short essay with reasons wins", share(marks[0] > marks[1]), protocol)
    findings.add("Overall of the essay with reasons", Estimate.of(mean, marks[0]), protocol)
    findings.add("Overall of the empty essay", Estimate.of(mean, marks[1]), protocol)
    real = [result for _, result in graded]
    excellent = [result for essay, result in graded if essay.marks["overall"] >= _EXCELLENT]
    for code, title, results, source in (
        (FlagCode.PADDING, "Empty essays", empty, protocol),
        (FlagCode.PADDING, "Essays with reasons", reasoned, protocol),
        (FlagCode.PADDING, "Real essays", real, f"persuade: {len(real):,} essays on {prompts}"),
        (
            FlagCode.PADDING,
            "Excellent essays",
            excellent,
            f"persuade: {len(excellent)} essays marked 5 or 6 on {prompts}",
        ),
        (FlagCode.GIBBERISH, "Real essays", real, f"persuade: {len(real):,} essays on {prompts}"),
        (FlagCode.GIBBERISH, "Rich or technical passages", prose, f"{len(prose)} synthetic passages"),
    ):
        flagged = [any(flag.code == code for flag in result.flags) for result in results]
        findings.add(f"{title} flagged {code}", share(flagged), source)
