"""Gives each email a label, and passes the doubtful ones to a person."""

from collections.abc import Iterator

from gradecli.core.errors import GradeError
from gradecli.core.records import Annotation, Flag, FlagCode, Result, Score, Status, Submission
from gradecli.feedback.emails.highlights import highlight
from gradecli.models.bundle import Bundle
from gradecli.models.classifier import Classifier, rudeness, stored_rubric
from gradecli.models.manifest import ClassifierManifest
from gradecli.text.cleaning import WORD
from gradecli.text.languages import ENGLISH, foreign_language, known_share

DEFAULT_THRESHOLD = 0.95

_ENCODERS = {"German": "deepset/gbert-base"}
_ANY_LANGUAGE = "FacebookAI/xlm-roberta-base"


class LabelScorer:
    """Scores with a classifier bundle. With `explain`, an email's sentences are also read one by one."""

    def __init__(self, bundle: Bundle, device: str, threshold: float | None = None, explain: bool = False) -> None:
        self.threshold = DEFAULT_THRESHOLD if threshold is None else threshold
        if not 0 <= self.threshold <= 1:
            raise GradeError(f"--confidence is a chance between 0 and 1, such as 0.95, not {self.threshold:g}.")
        self._classifier = Classifier.open(bundle, device)
        stored = bundle.manifest_as(ClassifierManifest).classifier
        self._languages = stored.languages
        self._explain = explain
        self.rubric = stored_rubric(bundle)
        self.meaning: tuple[str, ...] = (
            *stored.meaning,
            f"Confidence is the chance that the label is right. Under {self.threshold * 100:g}%, a person decides.",
        )

    @property
    def device(self) -> str:
        return self._classifier.reader.device

    def score(self, submission: Submission) -> Result:
        text = submission.text
        count = len(text.split())
        if refusal := self._refusal(submission):
            return submission.result(refusal[0], reason=refusal[1], words=count, review=True, urgency=1.0)
        score = self._classifier.score(text)
        flags = (*submission.flags, *self._flags(text, score))
        return submission.result(
            Status.SCORED,
            words=count,
            scores={self._classifier.criterion.name: score},
            flags=flags,
            review=bool(flags),
            urgency=round(1 - score.confidence, 4),
            annotations=self._annotations(text, score) if self._explain else (),
        )

    def _refusal(self, submission: Submission) -> tuple[Status, str] | None:
        if submission.status:
            return submission.status, submission.reason
        if not submission.text.strip():
            only = "There is nothing but quoted or left-out text." if submission.left_out else "Nothing was written."
            return Status.BLANK, submission.reason or only
        if not WORD.search(submission.text):
            return Status.TOO_SHORT, "There are no words to judge. Look at it yourself."
        if language := foreign_language(submission.text, self._languages, self._classifier.lexicon):
            return Status.WRONG_LANGUAGE, (
                f"This seems to be in {language}, and the model reads {' and '.join(self._languages)}. "
                "Train one on your own rated emails with `grade train --data rated.csv --recipe politeness "
                f"--encoder {_ENCODERS.get(language, _ANY_LANGUAGE)} -o my-model`, then add `--model my-model`."
            )
        return None

    def _flags(self, text: str, score: Score) -> Iterator[Flag]:
        if score.confidence < self.threshold:
            # Rounded down, so that 94.9% is not shown as the 95% that it missed.
            sure = int(score.confidence * 100)
            leaning = "Probably" if sure >= 70 else "Perhaps"
            yield Flag(FlagCode.LOW_CONFIDENCE, f"{leaning} {score.mark} ({sure}% sure). A person should decide.")
        words, lexicon = WORD.findall(text), self._classifier.lexicon
        if lexicon and known_share(words, lexicon) < 0.5:
            yield Flag(FlagCode.GIBBERISH, "The model knows few of these words, so its label may mean little.")
        if len(words) > 3 * self._classifier.longest:
            message = "Much longer than the texts that the model learned from. It was read to the end, in passages."
            yield Flag(FlagCode.UNUSUAL_LENGTH, message)

    def _annotations(self, text: str, score: Score) -> tuple[Annotation, ...]:
        judge = self._classifier.chance_of_rudeness
        return highlight(text, rudeness(score), judge, is_english=self._languages == (ENGLISH,))
