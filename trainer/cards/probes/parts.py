"""How well the parts of an argument agree with those that people marked."""

import re
from collections.abc import Sequence

import numpy as np

from gradecli.core.records import PartKind, Result
from gradecli.evaluation.measures.estimates import Estimate
from trainer.cards.findings import Findings, share
from trainer.corpora.corpus import MarkedEssay
from trainer.lessons.arguments import Argument

_KINDS = list(PartKind)


def measure_parts(
    findings: Findings, graded: Sequence[tuple[MarkedEssay, Result]], arguments: Sequence[Argument], prompts: str
) -> None:
    """An essay counts unless something was left out of it, which would move its offsets."""
    by_id = {argument.id: argument for argument in arguments}
    pairs = [
        (by_id[e.id], r) for e, r in graded if e.id in by_id and r.scores and r.text.strip() == by_id[e.id].text.strip()
    ]
    if not any(result.parts for _, result in pairs):
        return
    counts = np.array([_counts(argument, result) for argument, result in pairs])
    protocol = f"persuade: {len(pairs)} essays on {prompts}"
    macro = Estimate.of(lambda rows: float(_f1(counts[np.asarray(rows, int)]).mean()), np.arange(len(pairs)))
    findings.add("Parts of the argument: macro F1 by word", macro, protocol)
    people, found = (counts[:, side, _KINDS.index(PartKind.COUNTERCLAIM)] > 0 for side in (1, 2))
    findings.add("Where it finds no counterclaim, people did", share(people[~found]), protocol)
    findings.add("Where people found a counterclaim, it finds none", share(~found[people]), protocol)
    table = [["Part", "F1 by word", "Said to be missing from", "People agree in"]]
    for at, (kind, f1) in enumerate(zip(_KINDS, _f1(counts), strict=True)):
        missing = counts[[kind in result.missing_parts for _, result in pairs], 1, at] == 0
        table.append(
            [kind.value, f"{f1:.2f}", f"{len(missing)} essays", f"{missing.mean():.0%}" if len(missing) else ""]
        )
    findings.tables[f"Parts of the argument ({protocol})"] = table


def _counts(argument: Argument, result: Result) -> np.ndarray:
    """For each kind: the words that both gave it, that people did, and that the model did."""
    own = Argument("", "", result.text, [(p.start, p.end, _KINDS.index(p.kind), 0) for p in result.parts])
    people, found = (
        side.labels(np.array([word.end() - 1 for word in re.finditer(r"\S*\w", side.text)]))[0]
        for side in (argument, own)
    )
    tallies = (people[people == found], people, found)
    return np.array([np.bincount(tally, minlength=len(_KINDS) + 1)[: len(_KINDS)] for tally in tallies])


def _f1(counts: np.ndarray) -> np.ndarray:
    both, people, found = counts.sum(0)
    return 2 * both / np.maximum(people + found, 1)
