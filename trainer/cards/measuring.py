"""Measures a finished bundle on its test essays, through the same code that marks a teacher's."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from gradecli.core.records import Result, Submission
from gradecli.core.rubrics import BUILT_IN, Criterion
from gradecli.core.settings import Settings
from gradecli.evaluation.cases import Case
from gradecli.evaluation.human_marks import HumanMark
from gradecli.evaluation.measures.estimates import Estimate
from gradecli.evaluation.measures.fairness import measure_fairness
from gradecli.evaluation.measures.mark_agreement import measure_marks
from gradecli.evaluation.measures.uncertainty import measure_uncertainty
from gradecli.evaluation.metrics import correlation, quadratic_weighted_kappa
from gradecli.models.bundle import Bundle
from gradecli.models.manifest import EssayManifest
from gradecli.pipeline.run import mark_submissions
from trainer.cards.findings import Findings, grader
from trainer.cards.fold_tables import FoldTable
from trainer.cards.probes import probe
from trainer.corpora.corpus import MarkedEssay
from trainer.corpora.known import KNOWN, PERSUADE
from trainer.corpora.splits import Split, grouped
from trainer.messages import say

_SMALLEST_GROUP = 100
_LARGE_CLASS = 50
_RUBRICS = {"persuade": "traits", "ellipse": "language"}


def measure(
    folder: Path, split: Split, fold_tables: list[FoldTable], fold_protocol: str, data: Sequence[Path]
) -> Findings:
    findings, traits = Findings(), Bundle.open(folder).manifest_as(EssayManifest).traits
    for corpus, essays in grouped(split.test, lambda essay: essay.corpus).items():
        say(f"Measuring on {len(essays):,} test essays of {corpus.name}.")
        rubric = _RUBRICS[corpus.name] if corpus in (known for known, _ in KNOWN.values()) else None
        if rubric and any(criterion.trait not in traits for criterion in BUILT_IN[rubric].criteria):
            rubric = None
        submissions = (Submission(id=str(row), text=essay.text) for row, essay in enumerate(essays))
        with mark_submissions(submissions, Settings(model=folder, rubric=rubric, device="cpu")) as run:
            pairs, marked = list(zip(essays, run, strict=True)), run.info.rubric
        prompts = len({essay.prompt for essay in essays})
        source = f"{prompts} unseen prompts" if split.is_held_out(essays) else "prompts seen in training"
        protocol = f"{corpus.name}: {len(essays):,} essays on {source}, standard scale"
        _measure_lead(findings, _cases(pairs, marked.lead), marked.lead, protocol)
        if len(marked.criteria) > 1:
            _measure_traits(findings, pairs, list(marked.criteria), marked.lead, protocol)
        _measure_fairness(findings, _cases(pairs, marked.lead), marked.lead, list(essays[0].groups), protocol)
        if corpus == PERSUADE and split.is_held_out(essays) and any(result.parts for _, result in pairs):
            say("Probing it with spoilt essays, synthetic texts and corrected scripts.")
            probe(findings, grader(folder, rubric), pairs, data)
    for table in fold_tables:
        findings.tables[f"QWK by {table.by} ({fold_protocol})"] = table.cells()
    for system in ("Curved", "Uncurved", "Length alone") if fold_tables else ():
        findings.add(
            f"Mean trait QWK by prompt, {system.lower()}",
            fold_tables[0].estimate(system),
            fold_protocol + fold_tables[0].extent(system),
        )
    return findings


def _cases(pairs: list[tuple[MarkedEssay, Result]], criterion: Criterion) -> list[Case]:
    return [
        Case(
            HumanMark(mark, mark),
            result.scores.get(criterion.name),
            result.words,
            tuple(flag.code for flag in result.flags),
            essay.prompt,
            tuple(essay.groups.values()),
        )
        for essay, result in pairs
        if (mark := essay.marks.get(str(criterion.trait))) is not None
    ]


def _mean_kappa(columns: Sequence[Sequence[Case | None]]) -> Estimate:
    """The mean QWK of several columns of cases over the same essays, which are resampled together."""
    marks = np.array(
        [[(c.human.mark, c.score.mark) if c and c.score else (np.nan, np.nan) for c in cases] for cases in columns],
        float,
    )

    def mean(rows: np.ndarray) -> float:
        drawn = marks[:, np.asarray(rows, int)]
        return float(np.mean([quadratic_weighted_kappa(*own[~np.isnan(own[:, 0])].T) for own in drawn]))

    return Estimate.of(mean, np.arange(marks.shape[1]))


def _measure_lead(findings: Findings, everyone: list[Case], lead: Criterion, protocol: str) -> None:
    cases = [case for case in everyone if case.score]
    if len(cases) < 2:
        return
    marks, uncertainty = measure_marks(cases, lead.scale), measure_uncertainty(cases, lead)
    findings.add(f"QWK, {lead.name}", marks.pooled.qwk, protocol)
    findings.add("The same from length alone", marks.pooled.length_qwk, protocol)
    if marks.prompts and min(prompt.texts for prompt in marks.prompts) >= _LARGE_CLASS:
        within = _mean_kappa([[case if case.prompt == own.prompt else None for case in cases] for own in marks.prompts])
        findings.add(f"QWK within prompt, {lead.name}", within, protocol)
        findings.add("The same from length alone", marks.mean_length_qwk_within_prompt, protocol)
        findings.tables[f"QWK of {lead.name} by prompt ({protocol})"] = [
            ["Prompt", "Essays", "QWK (95% interval)", "Length alone"],
            *(
                [
                    p.prompt,
                    str(p.texts),
                    f"{p.qwk.value:.3f} ({p.qwk.low:.3f} to {p.qwk.high:.3f})",
                    f"{p.length_qwk:.3f}",
                ]
                for p in marks.prompts
            ),
        ]
    findings.add("r with length: the model's", marks.pooled.model_correlation_with_length, protocol)
    findings.add("r with length: people's", marks.pooled.human_correlation_with_length, protocol)
    findings.add("Mean confidence", uncertainty.mean_confidence, protocol)
    findings.add("Share really right", uncertainty.share_right, protocol)
    findings.add("Share of human marks in the range", uncertainty.range_coverage, protocol)
    findings.add("Mean width of the range", uncertainty.range_width, protocol)
    findings.add("Share flagged low-confidence", uncertainty.share_low_confidence, protocol)
    findings.add("Times as often wrong when flagged", uncertainty.times_as_often_wrong, protocol)


def _measure_traits(
    findings: Findings,
    pairs: list[tuple[MarkedEssay, Result]],
    criteria: list[Criterion],
    lead: Criterion,
    protocol: str,
) -> None:
    results = [result for _, result in pairs if result.scores]
    raw = {criterion.name: [result.scores[criterion.name].raw for result in results] for criterion in criteria}
    length, kappas = np.log1p([result.words for result in results]), []
    table = [["Criterion", "QWK", "QWK of length alone", "r with length", *(f"r with {name}" for name in raw)]]
    for criterion in criteria:
        cases = [case for case in _cases(pairs, criterion) if case.score]
        agreement = measure_marks(cases, criterion.scale).pooled if len(cases) > 1 else None
        figures = [agreement.qwk.value, agreement.length_qwk] if agreement else []
        kappas += [figures] if figures and criterion != lead else []
        written = [f"{figure:.3f}" for figure in figures] or ["no human marks", ""]
        table.append(
            [
                criterion.name,
                *written,
                *(f"{correlation(raw[criterion.name], other):.2f}" for other in (length.tolist(), *raw.values())),
            ]
        )
    findings.tables[f"How far the model's traits differ from each other and from length ({protocol})"] = table
    if kappas:
        judged = [c for c in criteria if c != lead and all(c.trait in essay.marks for essay, _ in pairs)]
        by_prompt = grouped(pairs, lambda pair: pair[0].prompt).values()
        ranged = [_mean_kappa([_cases(own, c) for c in judged]).value for own in by_prompt if judged]
        spread = f"; {min(ranged):.3f} to {max(ranged):.3f} by prompt" if len(ranged) > 1 else ""
        mean = _mean_kappa([_cases(pairs, c) for c in judged]) if len(judged) == len(kappas) else np.mean(kappas, 0)[0]
        findings.add(f"Mean QWK of {len(kappas)} traits", mean, protocol + spread)
        findings.add("The same from length alone", np.mean(kappas, 0)[1], protocol)


def _measure_fairness(
    findings: Findings, cases: list[Case], lead: Criterion, columns: list[str], protocol: str
) -> None:
    rows = [
        [
            f"{table.column}: {group.name}",
            str(group.texts),
            f"{group.difference:+.2f}",
            f"{group.against_whole.value:+.2f} ({group.against_whole.low:+.2f} to {group.against_whole.high:+.2f})",
            f"{group.share_low_confidence:.0%}",
            f"{group.share_other_flags:.1%}",
        ]
        for table in measure_fairness(cases, lead, columns, _SMALLEST_GROUP)
        for group in table.groups
        if group.name != "(blank)"
    ]
    if rows:
        headers = ["Group", "Essays", "Machine minus human", "Standardized, against the whole (95% interval)"]
        title = f"Fairness of {lead.name}, for groups of {_SMALLEST_GROUP} or more ({protocol})"
        findings.tables[title] = [[*headers, "Low-confidence", "Other flags"], *rows]
