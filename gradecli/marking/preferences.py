"""Says in words what a teacher's marks reward, beyond what the standard scale does."""

import numpy as np

from gradecli.core.rubrics import TRAITS, Criterion
from gradecli.marking.learner import Learnt
from gradecli.marking.profiles import Profiles

# What a teacher would call a trait or a piece of evidence. A model may have any of them, or none.
_TRAITS = {
    "content": "ideas",
    "organization": "organization",
    "vocabulary": "vocabulary",
    "syntax": "sentence structure",
    "grammar": "grammar",
    "learner_conventions": "spelling and punctuation",
}
_EVIDENCE = {
    "substance": ("how much is said", 1),
    "words in evidence": ("evidence and examples", 1),
    "words in counterclaim": ("the other side's view", 1),
    "words in conclusion": ("a full conclusion", 1),
    "quotations": ("quotations", 1),
    "long words": ("long words", 1),
    "sentence length": ("long sentences", 1),
    "rate misspellings": ("spelling", -1),
    "rate grammar": ("grammar", -1),
}
_SURE = 3.2  # standard errors, since a dozen things are tried and one would often pass 2 by luck
_MOST_NAMED = 2
_AS_GOOD, _ALIKE = 6.0, 0.5  # a difference of squared t, and a partial correlation


def what_is_rewarded(criterion: Criterion, profiles: Profiles, prior: np.ndarray, learnt: Learnt) -> str:
    """Only what the marks themselves show, and the fit follows, is named."""
    aspects, known = _aspects(profiles, criterion), [np.ones(len(prior)), prior]
    named: dict[bool, list[str]] = {True: [], False: []}
    for _ in range(_MOST_NAMED):
        found = sorted(((_sureness(v, known, learnt), name, v) for name, v in aspects), key=lambda each: -abs(each[0]))
        if not found or abs(found[0][0]) < _SURE:
            break
        sureness, name, values = found[0]
        # Qualities go together, so the marks may fit a second almost as well.
        rivals = [
            other
            for almost, other, like in found
            if other != name and almost * sureness > 0 and sureness**2 - almost**2 < _AS_GOOD
            if _correlation(values, like, np.column_stack(known)) > _ALIKE
        ]
        named[sureness > 0].append(" or ".join([name, *rivals[:1]]))
        known.append(values)
        aspects = [aspect for aspect in aspects if aspect[0] not in (name, *rivals[:1])]
    more, less = named[True], named[False]
    if not more and not less:
        return "It also follows a slight pattern in your marks, which no one trait accounts for."
    usual = "the standard scale does" if criterion.trait else "a general mark for the writing would"
    if not more:
        return f"You weigh {' and '.join(less)} less than {usual}."
    return f"You weigh {', and '.join(more)} more than {usual}{''.join(f', and {name} less' for name in less)}."


def _aspects(profiles: Profiles, criterion: Criterion) -> list[tuple[str, np.ndarray]]:
    """The traits of a user's own model go by their own names."""
    names = {trait: trait.replace("_", " ") for trait in profiles.fractions if trait not in TRAITS} | _TRAITS
    traits = [(names[t], values) for t, values in profiles.fractions.items() if t in names and t != criterion.trait]
    evidence = zip(profiles.layout.evidence, profiles.table["evidence"].T.astype(float), strict=True)
    return traits + [(_EVIDENCE[name][0], _EVIDENCE[name][1] * value) for name, value in evidence if name in _EVIDENCE]


def _sureness(aspect: np.ndarray, known: list[np.ndarray], learnt: Learnt) -> float:
    """Student's t for the aspect's part in the marks, beside what is `known`. 0 where the fit goes the other way."""
    columns = np.column_stack(known)
    marked = _correlation(aspect[learnt.rows], learnt.given, columns[learnt.rows])
    if marked * _correlation(aspect, learnt.mean, columns) <= 0:
        return 0.0
    return marked * float(np.sqrt(max(len(learnt.rows) - len(known) - 1, 0) / max(1 - marked**2, 1e-9)))


def _correlation(first: np.ndarray, second: np.ndarray, held: np.ndarray) -> float:
    """Partial, with the columns of `held` held still."""
    pair = np.column_stack([first, second])
    pair = pair - held @ np.linalg.lstsq(held, pair)[0]
    sizes = np.linalg.norm(pair, axis=0)
    return float(pair[:, 0] @ pair[:, 1] / sizes.prod()) if sizes.min() > 1e-6 else 0.0
