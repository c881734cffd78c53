"""Everything that an evaluation finds, computed apart from how it is shown."""

from collections.abc import Iterator
from dataclasses import dataclass

from gradecli.core import wording
from gradecli.core.errors import GradeError
from gradecli.core.rubrics import Criterion
from gradecli.core.run_info import RunInfo
from gradecli.evaluation.audit.suspects import Suspect, rank_disagreements
from gradecli.evaluation.disagreements import find_suspects
from gradecli.evaluation.human_marks import MarkColumns
from gradecli.evaluation.measures.fairness import Fairness, measure_fairness
from gradecli.evaluation.measures.label_agreement import LabelFigures, measure_labels
from gradecli.evaluation.measures.mark_agreement import MarkFigures, measure_marks
from gradecli.evaluation.measures.uncertainty import Uncertainty, measure_uncertainty
from gradecli.evaluation.request import SMALLEST_GROUP
from gradecli.evaluation.sample import Counts, Sample

_FEW_TEXTS = 50
_OTHER_STANDARD = 0.5  # standard deviations between the model's mean and the humans'


@dataclass(frozen=True)
class CriterionFigures:
    """One of `marks` and `labels` is set."""

    criterion: Criterion
    human_columns: list[str]
    marks: MarkFigures | None
    labels: LabelFigures | None
    doubt: Uncertainty
    fairness: list[Fairness]


@dataclass(frozen=True)
class Evaluation:
    info: RunInfo
    counts: Counts
    criteria: list[CriterionFigures]  # the rubric's leading criterion first
    warnings: list[str]
    suspects: list[Suspect]  # most suspicious first

    @classmethod
    def of(cls, sample: Sample, info: RunInfo, smallest_group: int = SMALLEST_GROUP) -> "Evaluation":
        criteria = [
            _measure(sample, columns, info, smallest_group)
            for columns in sorted(sample.marks, key=lambda columns: columns.criterion != info.rubric.lead)
            if any(case.score for case in sample.cases.get(columns.criterion.name, ()))
        ]
        if not criteria:
            raise nothing_to_judge(sample.counts)
        warnings = [*_warnings(sample.counts, criteria[0], info), *info.warnings]
        suspects = (
            suspect
            for criterion in (figures.criterion for figures in criteria)
            for suspect in find_suspects(
                sample.cases[criterion.name], criterion, sample.texts, info.confidence_threshold
            )
        )
        return cls(info, sample.counts, criteria, warnings, rank_disagreements(suspects, least=0))


def counted_work(number: int, info: RunInfo) -> str:
    return wording.counted(number, "text" if info.rubric.lead.labels or info.questions else "essay")


def left_out(counts: Counts) -> list[str]:
    """How many rows were not judged, for each reason."""
    reasons = {
        "with no human mark": counts.without_human_mark,
        "whose marks were given with --marks": counts.given_with_marks,
        "that the model was trained on": counts.skipped_as_trained,
        **{f"not scored ({status})": number for status, number in counts.not_scored.items()},
    }
    return [f"{number:,} {reason}" for reason, number in reasons.items() if number]


def nothing_to_judge(counts: Counts) -> GradeError:
    reasons = ", ".join(left_out(counts)) or "the table has no rows"
    return GradeError(f"No text has both a human mark and the model's, so there is nothing to judge: {reasons}.")


def _measure(sample: Sample, columns: MarkColumns, info: RunInfo, smallest_group: int) -> CriterionFigures:
    criterion = columns.criterion
    everyone = sample.cases[criterion.name]
    cases = [case for case in everyone if case.score]
    return CriterionFigures(
        criterion,
        columns.headers,
        None if criterion.labels else measure_marks(cases, criterion.scale, curved=info.scale_kind == "curve"),
        measure_labels(cases, criterion, info.confidence_threshold) if criterion.labels else None,
        measure_uncertainty(cases, criterion),
        measure_fairness(everyone, criterion, sample.group_headers, smallest_group),
    )


def _warnings(counts: Counts, lead: CriterionFigures, info: RunInfo) -> Iterator[str]:
    judged = counted_work(counts.judged, info)
    if counts.in_training:
        yield (
            f"The model's training data holds {counts.in_training:,} of the {judged}. These figures flatter it, and "
            "an audit will miss wrong marks that it has learned. Add --skip-trained to judge only the others."
        )
    if counts.judged < _FEW_TEXTS:
        yield f"With only {judged} the figures are rough. Read the intervals rather than the figures."
    gap = lead.marks.pooled.model_mean - lead.marks.pooled.human_mean if lead.marks else 0
    if lead.marks and abs(lead.marks.pooled.standardized_mean_difference.value) > _OTHER_STANDARD:
        yield (
            f"The model's marks are {abs(gap):.1f} {'above' if gap > 0 else 'below'} the human marks on average, which "
            f"lowers QWK however well it ranks. If those are not out of {wording.allowed_marks(lead.criterion)}, give "
            "--scale. If they follow another standard, align to a few of them with --marks."
        )
