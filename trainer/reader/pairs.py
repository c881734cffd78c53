"""Essays beside spoilt copies. No corpus holds a shuffled or padded essay, so only these can teach either."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random

import numpy as np

from gradecli.text.edits import KEEP
from gradecli.text.prose import ProseReader
from trainer.corpora.corpus import MarkedEssay
from trainer.lessons import spoiling
from trainer.lessons.corrections import joined
from trainer.lessons.miswriting import Miswriter
from trainer.lessons.syllabus import Syllabus
from trainer.reader.stage import Encoded

# Essays for each kind of pair. All but the first need some encoding.
_MOST = {"disorder": 3000, "filler": 1200, "errors": 700, "device": 250}
_MOST_FILLER = 12  # sentences


@dataclass(frozen=True, eq=False)
class Pairs:
    """How the evidence moved from each essay to its copy, and how badly that was spoilt: 1 is thoroughly."""

    moves: np.ndarray
    severity: np.ndarray


def make_pairs(
    essays: Mapping[MarkedEssay, Encoded],
    syllabus: Syllabus,
    prose: ProseReader,
    encode: Callable[[str, Sequence[str]], list[Encoded]],
    evidence_of: Callable[[Sequence[Encoded]], np.ndarray],
) -> dict[str, Pairs]:
    """`encode` takes the kind of pair, and for "device" gives what a GPU would. `evidence_of` standardises."""
    random = Random(0)
    chosen = {kind: random.sample(list(essays), min(most, len(essays))) for kind, most in _MOST.items()}
    spoilt = {
        "disorder": [_disordered(essay, essays[essay], random) for essay in chosen["disorder"]],
        "device": [(copy, 1.0) for copy in encode("device", [essay.text for essay in chosen["device"]])],
    }
    # The encoder knows its own training filler by heart, and would make the task look easier than it is.
    if (filler := syllabus.development.filler) and (lexicon := prose.lexicon):
        texts = []
        for essay in chosen["filler"]:
            read, some = prose(essay.text), random.sample(filler, random.randint(2, _MOST_FILLER))
            texts.append(" ".join(spoiling.on_topic(template, read, lexicon, random) for template in some))
        added = encode("filler", texts)
        spoilt["filler"] = [_padded(essays[e], own, random) for e, own in zip(chosen["filler"], added, strict=True)]
    if prose.speller:
        corrected, usual = syllabus.training.corrected, defaultdict(list)
        for typed, meants in prose.speller.tables.known.items():
            usual[max(meants, key=meants.__getitem__)].append(typed)
        miswriter = Miswriter(corrected, prose.speller.tables)
        written = [_miswritten(essay.text, prose, miswriter, usual, random) for essay in chosen["errors"]]
        spoilt["errors"] = list(
            zip(encode("errors", [text for text, _ in written]), (n for _, n in written), strict=True)
        )
    pairs = {
        kind: Pairs(
            evidence_of([copy for copy, _ in copies]) - evidence_of([essays[essay] for essay in chosen[kind]]),
            np.array([severity for _, severity in copies]),
        )
        for kind, copies in spoilt.items()
    }
    if reasoned := syllabus.training.reasoned:
        # The corpora have no excellent short essay. Each is set beside the average essay, whose evidence is 0.
        pairs["brevity"] = Pairs(evidence_of(encode("brevity", reasoned)), np.ones(len(reasoned)))
    return pairs


def _disordered(essay: MarkedEssay, encoded: Encoded, random: Random) -> tuple[Encoded, float]:
    """A good essay has further to fall."""
    order = spoiling.disordered((encoded.paragraphs > 0).tolist(), random)
    moved = np.abs(np.array(order) - np.arange(len(order))).mean() * 3 / len(order)
    broken = np.mean(np.diff([-1, *order]) != 1)
    height = np.mean([essay.fraction(output) for output in essay.marks])
    return encoded[order], float((min(moved, 1) + broken) / 2 * min(0.3 + height, 1.2))


def _padded(encoded: Encoded, filler: Encoded, random: Random) -> tuple[Encoded, float]:
    order = spoiling.padded(range(len(encoded)), range(len(encoded), len(encoded) + len(filler)), random)
    return (encoded + filler)[order], min(3 * filler.words / (encoded.words + filler.words), 1.5)


def _miswritten(
    text: str, prose: ProseReader, miswriter: Miswriter, usual: Mapping[str, Sequence[str]], random: Random
) -> tuple[str, float]:
    """With errors of spelling or of grammar. One word in twenty is thorough."""
    read, by_spelling, times = prose(text), random.random() < 0.4, random.uniform(0.3, 1.3)
    spans = read.spans.tolist()
    words = [text[start:end] if spans[at - 1] != [start, end] else "" for at, (start, end) in enumerate(spans)]
    written, errors = [], 0
    for first, last in pairwise([*read.starts.tolist(), len(words)]):
        own = [word for word in words[first:last] if word]
        if by_spelling:
            spellable = [len(word) > 3 and word.isalpha() and word.islower() for word in own]
            new = [
                spoiling.misspelt(word, usual, random) if may and random.random() < 0.14 * times else word
                for word, may in zip(own, spellable, strict=True)
            ]
            errors += sum(a != b for a, b in zip(own, new, strict=True))
        else:
            tagged = miswriter(own, random, times)
            new, errors = tagged.words, errors + sum(edit != KEEP for edit in tagged.edits)
        written += new
    return joined(written), float(np.sqrt(1 + 60 * errors / len(words)) - 1)
