"""The first pass: all that can be said about an essay on its own."""

from collections.abc import Sequence
from dataclasses import replace

from gradecli.checks.screening import Screened, Screener, with_nonsense_noticed
from gradecli.checks.substance import padding_flags, read_nonsense
from gradecli.core.records import FlagCode, Result, Status, Submission
from gradecli.core.rubrics import Rubric
from gradecli.feedback.annotations import Annotator, with_slips
from gradecli.feedback.reasons import area_of, reasons
from gradecli.models.accommodating import read_accommodated
from gradecli.models.bundle import Bundle
from gradecli.models.essay_models import open_essay_model, prose_reader
from gradecli.models.manifest import EssayManifest
from gradecli.models.reading import Reading
from gradecli.text.cleaning import WORD, count_words
from gradecli.text.languages import known_share
from gradecli.text.reading_level import reading_level

# Of the commonest training words, a text in another language has under this share of what training texts have.
_FOREIGN_SHARE = 0.4
_FEWEST_KNOWN = 0.65


class EssayScorer:
    def __init__(self, bundle: Bundle, rubric: Rubric, device: str, prompt: str, annotate: bool) -> None:
        manifest = bundle.manifest_as(EssayManifest)
        self.traits = manifest.traits
        lead = self.traits[rubric.lead.trait] if rubric.lead.trait else next(iter(self.traits.values()))
        self.population = manifest.populations[lead.population]
        self.language = manifest.language
        self.common_words, self.common_share = frozenset(manifest.common_words.split()), manifest.common_share
        self.prose, self._layout, self._rubric = prose_reader(bundle.folder), manifest.reader, rubric
        self.model = open_essay_model(bundle, device, self.prose)
        self.screener = Screener(None if self._layout and self._layout.nonsense else bundle.folder, prompt)
        self.annotator = Annotator(self.prose, self._layout.error_thresholds if self._layout else {})
        self._annotates = annotate

    def read(self, submissions: Sequence[Submission]) -> list[tuple[Result, Reading | None]]:
        """Results that still lack their marks, each with what the model found where it was scored."""
        results = [self._screen(submission) for submission in submissions]
        readings = iter(self._read([result for result in results if result.status == Status.SCORED]))
        return [
            self._with_reading(submission, result, next(readings)) if result.status == Status.SCORED else (result, None)
            for submission, result in zip(submissions, results, strict=True)
        ]

    def _read(self, results: Sequence[Result]) -> list[Reading]:
        plain = iter(self.model.read([result.text for result in results if not result.accommodation]))
        return [
            read_accommodated(self.model, self.prose, r.text, r.accommodation) if r.accommodation else next(plain)
            for r in results
        ]

    def _screen(self, submission: Submission) -> Result:
        words = count_words(submission.text)
        if submission.status:
            return submission.result(submission.status)
        if not words:
            return submission.result(Status.BLANK, reason=submission.reason or "There is no writing in it.")
        shortest = self.population.shortest_scored
        # Some scripts put no spaces between words, so length alone cannot call a long text short.
        if (words >= shortest or len(submission.text) > 10 * shortest) and self._is_foreign(submission.text):
            reason = f"It does not read as {self.language}, which is all that this model knows. Mark it yourself."
            return submission.result(Status.WRONG_LANGUAGE, words=words, reason=reason)
        if words < shortest:
            reason = f"It has {words} word{'s' * (words != 1)}, and the model needs {shortest}. Mark it yourself."
            return submission.result(Status.TOO_SHORT, words=words, reason=reason)
        screened = self.screener.screen(submission.text)
        result = submission.result(
            Status.SCORED,
            text=screened.text,
            words=count_words(screened.text) if screened.left_out else words,
            flags=submission.flags + tuple(screened.flags),
            left_out=submission.left_out + tuple(screened.left_out),
        )
        if result.words < shortest:
            reason = (
                "Too little is left without what it repeats, pastes or does not put in sentences. Mark it yourself."
            )
            return replace(result, status=Status.TOO_SHORT, reason=reason)
        return result

    def _is_foreign(self, text: str) -> bool:
        words = WORD.findall(text.lower())
        if sum(map(self.common_words.__contains__, words)) > _FOREIGN_SHARE * self.common_share * len(words):
            return False
        lexicon = self.prose.lexicon
        return not lexicon or known_share([word for word in words if len(word) > 3], lexicon) < _FEWEST_KNOWN

    def _with_reading(self, submission: Submission, result: Result, reading: Reading) -> tuple[Result, Reading]:
        result, reading = self._without_nonsense(result, reading)
        flags = result.flags
        if self._layout and self._layout.padding:
            flags += padding_flags(result.text, reading.passages, self._layout.padding)
        result = replace(
            result, flags=flags, evidence=reading.passages, parts=reading.parts, missing_parts=reading.missing_parts
        )
        # Where something was left out, the damaged stretches are no longer where they were.
        damaged = submission.damaged if result.text == submission.text or not submission.damaged else None
        wanted = self._annotates or reading.evidence
        errors = self.annotator.errors(result, reading.prose, reading.words, damaged) if wanted else None
        if reading.evidence:
            lines = reasons(result, reading, errors)
            areas = {criterion.name: area_of(criterion.trait) for criterion in self._rubric.criteria if criterion.trait}
            result = replace(result, reasons={name: lines[area] for name, area in areas.items() if area in lines})
        if self._annotates:
            result = result if errors is None else with_slips(result, reading)
            result = replace(result, annotations=self.annotator.annotate(result, errors or (), reading))
        if self.prose.lexicon:  # the formula is for English
            result = replace(result, reading_level=reading_level(result.text))
        return result, reading

    def _without_nonsense(self, result: Result, reading: Reading) -> tuple[Result, Reading]:
        """A reader sees nonsense only as it reads, so where some is left out it reads the rest again."""
        limits = self._layout and self._layout.nonsense
        nonsense = limits and reading.prose and reading.words and read_nonsense(reading.prose, reading.words, limits)
        if not nonsense:
            return result, reading
        # What intake left out has its place in the text as handed in, and the checks' cuts have theirs in this one.
        own = tuple(part for part in result.left_out if part.kind in set(FlagCode))
        screened = with_nonsense_noticed(Screened(result.text, own, result.flags), nonsense)
        if screened.text != result.text:
            left_out = (*(part for part in result.left_out if part not in own), *screened.left_out)
            result = replace(result, text=screened.text, words=count_words(screened.text), left_out=left_out)
            reading = self._read([result])[0]
        return replace(result, flags=screened.flags), reading
