"""What is marked, and out of what."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, cast

from msgspec import Meta

from gradecli.core.scale import Scale, whole

ANSWER = "answer"  # the rubric, the trait and the bundled model for short answers


@dataclass(frozen=True)
class Criterion:
    """One column of marks. `trait` names what the model measures for it; without one it is left for the teacher."""

    name: str
    trait: str | None
    scale: Scale
    weight: int | float = 0  # its part in the total
    description: str = ""
    labels: tuple[str, ...] = ()  # where the mark is a label rather than a number
    cuts: tuple[float, ...] = ()  # the highest rating that each label but the last covers
    is_proposed: bool = False  # the trait, or the lack of one, was guessed from a grid's words and is not confirmed

    def label_of(self, rating: float) -> str:
        return self.labels[sum(rating > cut for cut in self.cuts)]

    def share(self, mark: float) -> float:
        """How much of its weight a mark earns. A grid's points count as on paper, where 1 of 4 is a quarter."""
        return mark / self.scale.high if self.scale.levels else self.scale.fraction(mark)

    @property
    def title(self) -> str:
        spaced = self.name.replace("_", " ")
        return spaced[:1].upper() + spaced[1:]


@dataclass(frozen=True)
class Band:
    """A grade, such as B, for totals of `lowest` and above."""

    label: str
    lowest: int | float
    description: str = ""


@dataclass(frozen=True)
class Rubric:
    """Criteria, and the `scale` and `bands` of their weighted total."""

    name: str
    criteria: Annotated[tuple[Criterion, ...], Meta(min_length=1)]
    scale: Scale
    bands: tuple[Band, ...] = ()
    description: str = ""
    notes: tuple[str, ...] = ()  # what the teacher should check in how their grid was read

    @property
    def lead(self) -> Criterion:
        """The criterion that stands for the whole: overall quality, else the weightiest that is measured."""
        measured = [criterion for criterion in self.criteria if criterion.trait] or list(self.criteria)
        return max(measured, key=lambda criterion: ((criterion.trait or "").endswith("overall"), criterion.weight))

    @property
    def is_grid(self) -> bool:
        """Whether criteria have levels of their own, with points or descriptors, which no other scale can replace."""
        scales = [criterion.scale for criterion in self.criteria]
        return any(level.descriptor or not scale.named for scale in scales for level in scale.levels)

    @property
    def marks_answers(self) -> bool:
        """Whether its criteria are questions, with short answers that are marked against a key."""
        return self.name == ANSWER and all(criterion.trait == ANSWER for criterion in self.criteria)

    @property
    def is_quiz(self) -> bool:
        return self.marks_answers and self.criteria[0].name != "overall"

    @property
    def keeps_points(self) -> bool:
        """Whether another scale changes only the total."""
        return self.is_grid or self.is_quiz

    @property
    def adds_points(self) -> bool:
        """Whether the total is a grid's points added up, which is not rounded to a step."""
        weights = sum(criterion.weight for criterion in self.criteria)
        is_sum = self.scale.low == 0 and abs(self.scale.high - weights) < 1e-6
        return self.keeps_points and not self.scale.levels and is_sum

    def total(self, marks: Mapping[str, float | str]) -> float | None:
        """The weighted total, or None while a criterion that counts toward it has no numeric mark."""
        earned = possible = 0.0
        for criterion in self.criteria:
            if criterion.weight:
                mark = marks.get(criterion.name)
                if mark is None or isinstance(mark, str):
                    return None
                earned += criterion.weight * criterion.share(mark)
                possible += criterion.weight
        counted = [criterion for criterion in self.criteria if criterion.weight]
        if [criterion.scale for criterion in counted] == [self.scale]:
            return cast(float, marks[counted[0].name])  # a teacher's 12.5 is not ours to round
        if self.adds_points:
            return whole(round(earned + 1e-9, 2))
        return self.scale.nearest(self.scale.at(earned / possible)) if possible else None

    def stored(self, marks: Mapping[str, float | str]) -> dict[str, float | str]:
        """With a name such as B in place of each number on a named scale."""
        scales = {criterion.name: criterion.scale for criterion in self.criteria}
        return {name: scales[name].stored(mark) if name in scales else mark for name, mark in marks.items()}

    def band(self, total: float) -> Band | None:
        return max((band for band in self.bands if band.lowest <= total), key=lambda band: band.lowest, default=None)

    def on_scale(self, scale: Scale) -> "Rubric":
        """The same rubric with its criteria, total and bands stretched to another scale. A grid keeps its levels."""
        if self.keeps_points and scale.named and not all(each.scale.named for each in self.criteria if each.weight):
            return replace(self, bands=self._bands_for(scale))
        criteria = self.criteria if self.keeps_points else tuple(replace(each, scale=scale) for each in self.criteria)
        bands = tuple(replace(band, lowest=round(scale.at(self.scale.fraction(band.lowest)), 6)) for band in self.bands)
        return replace(self, criteria=criteria, scale=scale, bands=bands)

    def _bands_for(self, grades: Scale) -> tuple[Band, ...]:
        """Points still add up. The top level throughout earns the best grade, the lowest the worst, and so between."""
        bands = [Band(grades.levels[0].name, self.scale.low)]
        for level in grades.levels[1:]:
            border = grades.fraction(level.points - 0.5)
            total = self.total({each.name: each.scale.at(border) for each in self.criteria})
            bands.append(Band(level.name, whole(round(total or 0, 2))))
        return tuple(reversed(bands))


# Every trait that a bundled model measures, by the name that a rubric file uses for it.
TRAITS = {
    "overall": "The essay as a whole.",
    "content": "Ideas, and how fully they are developed.",
    "organization": "Order, opening, ending and transitions.",
    "word_choice": "Range and precision of words.",
    "sentence_fluency": "Variety and flow of sentences.",
    "conventions": "Spelling, punctuation, capitals and grammar.",
    "response_overall": "The answer as a whole.",
    "response_content": "How fully the answer is developed.",
    "prompt_adherence": "How far it reads like an answer that keeps to its question.",
    "language": "Grammar and spelling in a short answer.",
    "narrativity": "How well the sentences link up.",
    "learner_overall": "Command of written English as a whole.",
    "cohesion": "Linking of ideas and sentences.",
    "syntax": "Control and range of sentence structure.",
    "vocabulary": "Range and accuracy of words.",
    "phraseology": "Natural phrases and word partnerships.",
    "grammar": "Tense, agreement and word forms.",
    "learner_conventions": "Spelling, capitals and punctuation.",
}


def _built_in(name: str, description: str, scale: Scale, traits: str) -> Rubric:
    criteria = tuple(
        Criterion(
            trait.removeprefix("response_").removeprefix("learner_"),
            trait,
            scale,
            int(trait.endswith("overall")),
            TRAITS[trait],
        )
        for trait in traits.split()
    )
    return Rubric(name, criteria, scale, description=description)


_POLITENESS = Criterion(
    "politeness", "politeness", Scale(1, 5), 1, "How courteous it is.", ("impolite", "polite"), (2.5,)
)

BUILT_IN = {
    rubric.name: rubric
    for rubric in (
        _built_in(
            "traits",
            "Essays: overall and five traits.",
            Scale(1, 6),
            "overall content organization word_choice sentence_fluency conventions",
        ),
        _built_in("overall", "Essays: one mark.", Scale(1, 6), "overall"),
        _built_in(
            "response",
            "Answers about a passage, as writing. For right or wrong, use answer.",
            Scale(0, 4),
            "response_overall response_content prompt_adherence language narrativity",
        ),
        _built_in(
            "language",
            "Essays by learners of English.",
            Scale(1, 5, 0.5),
            "learner_overall cohesion syntax vocabulary phraseology grammar learner_conventions",
        ),
        Rubric(
            ANSWER,
            (Criterion("overall", ANSWER, Scale(0, 2), 1, "0 wrong, 1 partly right, 2 right."),),
            Scale(0, 2),
            description="Short answers, against your model answer.",
        ),
        Rubric("politeness", (_POLITENESS,), Scale(1, 5), description="Emails: polite or impolite."),
    )
}
