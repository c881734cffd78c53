"""A line on each trait's mark, from the evidence that the trait was judged on."""

from collections import Counter
from collections.abc import Sequence

from gradecli.core import wording
from gradecli.core.records import Accommodation, Annotation, AnnotationKind, PartKind, Result
from gradecli.feedback.traits import AREAS
from gradecli.models.reading import Reading, empty_words

_NOTABLE = 0.6  # standard deviations from the training essays
_DISORDERED = 2.0
_MANY_EMPTY = 0.12


def reasons(result: Result, reading: Reading, errors: Sequence[Annotation] | None) -> dict[str, str]:
    """By area, as `AREAS` names them, and for `overall`. `errors` is None where they were not looked for."""
    evidence = reading.evidence
    ideas, accuracy = _ideas(result, reading), _accuracy(reading, errors)
    level = _level(evidence["effectiveness"], "weakly argued", "", "convincingly argued") if reading.parts else ""
    flow = _flow(evidence, "hard to follow", "", "clearly ordered")
    slips = (
        _level(-evidence["log errors"], "more errors than most", "", "fewer errors than most")
        if errors is not None
        else ""
    )
    return {
        "overall": _sentence(", ".join(filter(None, [_substance(result, reading), level, flow, slips]))),
        "ideas": _sentence(ideas),
        "order": _sentence(_order(reading)),
        "words": _sentence(_words(evidence)),
        "sentences": _sentence(_sentences(result, reading, errors or ())),
    } | ({} if result.accommodation is Accommodation.CONVENTIONS else {"accuracy": _sentence(accuracy)})


def area_of(trait: str) -> str:
    """A trait of a user's own model is judged on all the evidence, as the overall mark is."""
    return AREAS.get(trait, "overall")


def _substance(result: Result, reading: Reading) -> str:
    empty, total = empty_words(result.text, reading.passages)
    if empty > _MANY_EMPTY * total:
        return f"about {total - empty} of its {total} words say something"
    return _level(reading.evidence["substance"], "briefly developed", "of middling development", "fully developed")


def _ideas(result: Result, reading: Reading) -> str:
    found = Counter(part.kind for part in reading.parts)
    names = [
        "a position" * (PartKind.POSITION in found),
        wording.counted(found[PartKind.CLAIM], "claim") * (PartKind.CLAIM in found),
        f"{wording.counted(found[PartKind.EVIDENCE], 'passage')} of evidence" * (PartKind.EVIDENCE in found),
        "the other side" * any(p.kind == PartKind.COUNTERCLAIM and p.confidence > 0.5 for p in reading.parts),
    ]
    listed = ", ".join(filter(None, names))
    return "; ".join(filter(None, [_substance(result, reading), listed and f"it seems to give {listed}"]))


def _order(reading: Reading) -> str:
    flow = _flow(
        reading.evidence,
        "its sentences often do not follow from one another",
        "its sentences mostly follow from one another",
        "its sentences follow clearly from one another",
    )
    kinds = [part.kind for part in reading.parts]
    frame = [
        "it states its position early" * (PartKind.POSITION in kinds[:2]),
        "it ends with a conclusion" * (kinds[-1:] == [PartKind.CONCLUSION]),
        "no conclusion was found" * (PartKind.CONCLUSION in reading.missing_parts),
    ]
    return "; ".join(filter(None, [flow, *frame]))


def _words(evidence: dict[str, float]) -> str:
    rarity = _level(evidence["rarity"], "mostly everyday words", "words of a usual range", "many less common words")
    variety = _level(evidence["variety"], "often repeated", "", "seldom repeated")
    misused = _level(evidence["rate wrong_words"], "", "", "some of them misused")
    return ", ".join(filter(None, [rarity, variety, misused]))


def _sentences(result: Result, reading: Reading, errors: Sequence[Annotation]) -> str:
    count = int((~reading.prose.continues).sum()) if reading.prose else 1
    spread = _level(reading.evidence["sentence spread"], ", all much alike in length", "", ", of very uneven length")
    run_ons = sum(error.pattern == "run-on" for error in errors)
    ending = f"; sentences run together in {wording.counted(run_ons, 'place')}" * bool(run_ons)
    return f"{wording.counted(count, 'sentence')} of about {round(result.words / count)} words{spread}{ending}"


def _accuracy(reading: Reading, errors: Sequence[Annotation] | None) -> str:
    level = _level(-reading.evidence["log errors"], "more errors than", "about as many errors as", "fewer errors than")
    line = f"{level} most essays have for their length"
    kinds = Counter(error.kind for error in errors or ())
    order = (AnnotationKind.SPELLING, AnnotationKind.GRAMMAR, AnnotationKind.PUNCTUATION)
    counts = ", ".join(f"{kinds[kind]} in {kind}" for kind in order if kinds[kind])
    return line + f"; marked are {counts}" * bool(counts)


def _level(standing: float, low: str, middling: str, high: str) -> str:
    return low if standing < -_NOTABLE else high if standing > _NOTABLE else middling


def _flow(evidence: dict[str, float], low: str, middling: str, high: str) -> str:
    """Many sound essays show some sign of disorder, so that takes more to be said."""
    return low if evidence["disorder"] > _DISORDERED else _level(-evidence["disorder odds"], middling, middling, high)


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."
