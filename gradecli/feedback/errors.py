"""Marks the errors that a reading is sure of, each on as few words as it can, with a correction where that is sure."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from gradecli.core.records import Annotation, AnnotationKind
from gradecli.feedback.quotations import BLANK
from gradecli.models.reading import WordReadings
from gradecli.text.edits import edited
from gradecli.text.prose import Prose
from gradecli.text.spelling.speller import Speller

SPELLING, GRAMMAR, PUNCTUATION = AnnotationKind.SPELLING, AnnotationKind.GRAMMAR, AnnotationKind.PUNCTUATION
# Each pattern of error, with its kind and a plain word on it.
RULES = {
    "spelling": (SPELLING, "Check the spelling."),
    "one-word": (SPELLING, "This is written as one word."),
    "confused": (GRAMMAR, "This word is easy to mix up with another that sounds like it."),
    "agreement": (GRAMMAR, "The verb must match its subject: one or more than one."),
    "number": (GRAMMAR, "Check whether this is one or more than one."),
    "verb-form": (GRAMMAR, "The verb needs another form here."),
    "word-form": (GRAMMAR, "The word needs another ending here."),
    "article": (GRAMMAR, "Check “a”, “an” or “the” here."),
    "preposition": (GRAMMAR, "Check the small linking word here."),
    "missing-word": (GRAMMAR, "A word is missing."),
    "extra-word": (GRAMMAR, "There is a word too many."),
    "word-order": (GRAMMAR, "These words are the wrong way round."),
    "wrong-word": (GRAMMAR, "This does not seem to be the right word."),
    "capital": (PUNCTUATION, "This needs a capital letter."),
    "needless-capital": (PUNCTUATION, "This needs no capital letter."),
    "apostrophe": (PUNCTUATION, "Check the apostrophe."),
    "comma": (PUNCTUATION, "A comma is needed here."),
    "run-on": (PUNCTUATION, "Two sentences run together here."),
    "punctuation": (PUNCTUATION, "Check the punctuation here."),
}
_BY_ACTION = {
    "capital": "capital", "lower": "needless-capital", "join": "one-word", "swap": "word-order",
    "possessive": "apostrophe", "possessives": "apostrophe", "unpossessive": "apostrophe",
    "before": "missing-word", "delete": "extra-word",
}  # fmt: skip
_GROUPS = {
    "article": "a an the",
    "preposition": "to of in on at for with from by about as into through during",
    "agreement": "am is are|was were|has have|does do|doesn't don't|isn't aren't|wasn't weren't|hasn't haven't",
    "confused": "their there they're|your you're|its it's|to too two|then than|affect effect|affects effects"
    "|accept except|lose loose|whose who's|know no now|knew new|where were we're|whether weather|hear here|write right"
    "|through throw|passed past|advice advise|quite quiet|principal principle|sense since|our are|of off|by buy"
    "|though thought|choose chose|break brake|whole hole|college collage|want won't",
}
_SETS = {name: [frozenset(group.split()) for group in groups.split("|")] for name, groups in _GROUPS.items()}
_HEADING = re.compile(r"(?m)^[^\n]{1,70}(?<![.?!\"”’')\s])[^\S\n]*(?=\n\s*[A-Z\"“]|\Z)")
# Only where the letter settles the sound. "A" is left alone, since it may be a grade or a label.
_WRONG_ARTICLE = re.compile(
    r"(?<!\S)(?:(a)(?= (?:(?!on[ce]|eu|ew|(?:and|are|again|also|about|any|ever|into)\b)"
    r"[aeio][a-z]{2}|hour|honest|hono|heir))"
    r"|([Aa]n)(?= (?!(?:the[ny]?|we|she|so|to|that|this|my)\b)[bcdfgjklmnpqrstvwz][a-z]*[aeiouy][a-z]*\b))"
)
_CASES, _JOINING, _OPENING = ("delete", "before", "replace"), ("and", "or", "but", "so"), 6
_RULE_IS_RIGHT, BY_RULE = 0.97, "by rule"
_WORTH_WEIGHING = 0.2
_SURE_SPELLING, _SURE_CORRECTION, _SURE_EDIT = 0.8, 0.65, 0.8
# In edited prose a doubtful word is a rare one. From a writer who misspells others, it is nearly always misspelt too.
_LIKELY_SPELLING, _OFTEN_MISSPELT = 0.4, 3
_STILL_WRONG = 0.6  # that the speller's word does not fit its sentence either


@dataclass(frozen=True)
class Error:
    annotation: Annotation
    probability: float
    correction: float = 1.0  # the chance that its edit is the right one
    case: str = ""  # people mark some cases of a pattern far more readily than others

    @property
    def key(self) -> str:
        return f"{self.annotation.pattern} {self.case}".strip()


def sure_errors(errors: list[Error], thresholds: Mapping[str, float]) -> list[Annotation]:
    """`thresholds` are by key, and one that is absent is never shown. Where two overlap, the likelier stays."""
    misspellings = sum(error.key == "spelling" and error.probability >= _SURE_SPELLING for error in errors)
    spelling = _LIKELY_SPELLING if misspellings >= _OFTEN_MISSPELT else _SURE_SPELLING
    least = {"spelling": spelling, f"article {BY_RULE}": 0, **thresholds}
    sure = [error for error in errors if error.probability >= least.get(error.key, 2)]
    kept: list[Error] = []
    for error in sorted(sure, key=lambda error: error.annotation.start):
        if not kept or kept[-1].annotation.end <= error.annotation.start:
            kept.append(error)
        elif error.probability > kept[-1].probability:
            kept[-1] = error
    return [replace(e.annotation, confidence=round(float(e.probability * e.correction), 2)) for e in kept]


class Proofreader:
    def __init__(self, speller: Speller) -> None:
        self._lexicon, self._tables = speller.lexicon, speller.tables
        regular = re.compile(r"our|is[eia]|yse|tre|ence")
        self._british = {us: gb for gb, us in self._lexicon.american.items() if regular.search(gb) and len(us) > 4}

    def possible_errors(self, prose: Prose, readings: WordReadings | None, own: str) -> list[Error]:
        """`own` is the text with quotations blanked out: they are someone else's writing."""
        found = list(self._misspellings(prose, readings))
        if readings:
            found += _wrong_articles(prose)
            found += filter(None, (self._error(prose, readings, at) for at in _worth_weighing(prose, readings)))
        return [error for error in found if BLANK not in own[error.annotation.start : error.annotation.end]]

    def _misspellings(self, prose: Prose, readings: WordReadings | None) -> Iterator[Error]:
        british = (
            len(self._lexicon.american.keys() & re.findall(r"\w+", prose.text)) >= 2 if prose.misspellings else False
        )
        for at, found in prose.misspellings.items():
            start, end = prose.spans[at].tolist()
            # A capitalised word may be a name, unless it follows none and students often make that slip in lower case.
            if prose.text[start].isupper() and (
                self._lexicon.counts.get(prose.text[start:end].lower(), 0) < 4
                or prose.masked[at - 1] != prose.words[at - 1]
            ):
                continue
            fits = not readings or readings.wrong[at] < _STILL_WRONG or _keeps_word(readings.edits[at])
            meant = self._british.get(found.likeliest, found.likeliest) if british else found.likeliest
            meant = "English" if meant == "english" else meant  # which the word list has for the spin on a ball
            suggestion = meant if found.confidence >= _SURE_CORRECTION and fits else None
            annotation = Annotation(SPELLING, start, end, suggestion or "", suggestion, "spelling")
            yield Error(annotation, found.probability, found.confidence)

    def _error(self, prose: Prose, readings: WordReadings, at: int) -> Error | None:
        word, edit = prose.words[at], readings.edits[at]
        action = edit.partition(" ")[0]
        new = edited(word, edit, self._tables)
        # A word is taken out together with the word after it, and a mark with the word before.
        is_mark, is_run_on = not word[0].isalnum(), _parts_sentences(prose, at, edit)
        pattern = "run-on" if is_run_on else self._pattern(word.lower(), action, edit.partition(" ")[2])
        first = at - (is_mark and action in ("delete", "replace"))
        last = at + (action in ("join", "swap") or (action == "delete" and not is_mark) or is_run_on)
        if first < 0 or last >= len(prose.words) or new == [word] or prose.misspellings.keys() & {first, last}:
            return None
        start, end = int(prose.spans[first, 0]), int(prose.spans[last, 1])
        if "\n" in prose.text[start:end] or not prose.masked[first]:
            return None
        kind, note = RULES[pattern]
        annotation = Annotation(kind, start, end, note, pattern=pattern)
        if readings.confidence[at] >= _SURE_EDIT:
            annotation = replace(annotation, suggestion=self._suggestion(prose, at, edit))
        if kind == SPELLING:
            annotation = replace(annotation, note=annotation.suggestion or "")
        case = _comma_case(prose, at) if pattern == "comma" else action if action in _CASES else ""
        return Error(annotation, float(readings.wrong[at]), float(readings.confidence[at]), case)

    def _suggestion(self, prose: Prose, at: int, edit: str) -> str | None:
        """Made from the words as the student wrote them, which may be British or have curly apostrophes."""
        before, word, after = (
            prose.text[slice(*prose.spans[min(max(n, 0), len(prose.words) - 1)])] for n in (at - 1, at, at + 1)
        )
        action, _, argument = edit.partition(" ")
        opens = at in prose.starts and word[:1].isupper()
        if _parts_sentences(prose, at, edit):
            return f"{word if action == 'after' else before}. {after[0].upper()}{after[1:]}"
        if action in ("join", "swap"):
            swapped = f"{after.capitalize()} {_lowered(word, prose, at)}" if opens else f"{after} {word}"
            return (
                swapped if action == "swap" else word + after if self._lexicon.is_spelled_right(word + after) else None
            )
        if not word[0].isalnum():
            return {"delete": before, "replace": before + argument}.get(action) if not argument.isalpha() else None
        if action == "delete":
            return after[0].upper() + after[1:] if opens else after
        if action == "before":
            return f"{argument.capitalize()} {_lowered(word, prose, at)}" if opens else f"{argument} {word}"
        if argument == "-" or (action == "replace" and not argument[0].isalpha()):
            return None
        new = edited(word.replace("’", "'"), edit, self._tables)
        return "".join(new) if new and new != [word] else None

    def _pattern(self, word: str, action: str, argument: str) -> str:
        if (argument and not argument[0].isalpha()) or not word[0].isalnum():
            return "comma" if (action, argument) == ("after", ",") else "punctuation"
        if action == "form":
            return self._form_pattern(word, argument)
        changed = {"before": {argument}, "delete": {word}, "replace": {word, argument}}.get(action, set())
        for name, sets in _SETS.items() if changed else ():
            if (action == "replace" or name in ("article", "preposition")) and any(changed <= own for own in sets):
                return name
        if action == "replace" and argument.lower().replace("'", "") == word.replace("'", ""):
            return "apostrophe"
        return _BY_ACTION.get(action, "wrong-word")

    def _form_pattern(self, word: str, form: str) -> str:
        is_verb = any(self._tables.inflect(word, other) for other in ("past", "ing"))
        if form == "adverb" or word.endswith("ly"):
            return "word-form"
        if form == "s" or (form == "base" and word.endswith("s")):
            # Many words are both noun and verb, and the note must hold for either.
            return "agreement" if word in ("have", "has", "do", "does") else "number"
        return "verb-form" if is_verb else "number"


def _wrong_articles(prose: Prose) -> Iterator[Error]:
    """Surer by rule than by the encoder, which is not told how a word sounds."""
    for match in _WRONG_ARTICLE.finditer(prose.text):
        yield Error(
            Annotation(GRAMMAR, *match.span(), RULES["article"][1], "an" if match[1] else match[2][0], "article"),
            _RULE_IS_RIGHT,
            case=BY_RULE,
        )


def _worth_weighing(prose: Prose, readings: WordReadings) -> list[int]:
    """Not in a title or greeting, nor where one meets its sentence, nor where a long sentence was cut."""
    fair = readings.wrong >= _WORTH_WEIGHING
    fair &= readings.nonsense < 0
    cuts = prose.starts[prose.continues]
    fair[cuts] = fair[cuts - 1] = False
    for heading in _HEADING.finditer(prose.text) if "\n" in prose.text else ():
        first, last = np.searchsorted(prose.spans[:, 0], heading.span()).tolist()
        fair[first : last + 1] = False
    return np.flatnonzero(fair).tolist()


def _parts_sentences(prose: Prose, at: int, edit: str) -> bool:
    """The edit is mostly a semicolon, which is one step. A student is better served by a full stop and a capital."""
    is_stop = edit in ("after ;", "after .") or (edit in ("replace ;", "replace .") and prose.words[at] == ",")
    if not is_stop or at + 1 == len(prose.words) or at + 1 in prose.starts:
        return False
    return prose.words[at + 1][0].isalpha() and "\n" not in prose.text[prose.spans[at, 1] : prose.spans[at + 1, 0]]


def _comma_case(prose: Prose, at: int) -> str:
    place = at - prose.starts[np.searchsorted(prose.starts, at, "right") - 1]
    following = "".join(prose.words[at + 1 : at + 2]).lower()
    return "joining" if following in _JOINING else "opening" if place < _OPENING else "inside"


def _keeps_word(edit: str) -> bool:
    return edit.partition(" ")[0] in ("before", "after", "capital", "lower")


def _lowered(word: str, prose: Prose, at: int) -> str:
    return word if prose.masked[at] != prose.words[at] or word.partition("'")[0] == "I" else word.lower()
