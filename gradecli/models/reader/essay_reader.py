"""Runs a reader's bundle: text in; predictions, parts and errors out."""

from collections.abc import Sequence

import numpy as np

from gradecli.core.records import Part, PartKind, Passage
from gradecli.models.bundle import Bundle
from gradecli.models.essay_network import NETWORK_FILE
from gradecli.models.manifest import ReaderLayout
from gradecli.models.reader import parts
from gradecli.models.reader.ridges import RidgeWeights, novelty, predict
from gradecli.models.reader.sentences import FACTS, SentenceReader, Sentences
from gradecli.models.reading import Reading
from gradecli.models.session import open_session
from gradecli.text.prose import Prose, ProseReader

OUTPUTS = ("evidence", "shares", "emptiness", "follows", "parts", "effectiveness")


class EssayReader:
    def __init__(
        self, bundle: Bundle, layout: ReaderLayout, device: str, prose: ProseReader, *, floats: bool = False
    ) -> None:
        self.layout, self.prose = layout, prose
        self.sentences = SentenceReader(
            bundle.folder, layout.window, layout.edits, device, prose.lexicon, floats=floats
        )
        # Beside the encoder this network is too small to be worth a trip to the GPU.
        self.session = open_session(bundle.folder / NETWORK_FILE, "cpu")
        self.ridges = RidgeWeights.load(bundle.folder)

    @property
    def device(self) -> str:
        return self.sentences.graph.device

    def read(self, texts: Sequence[str]) -> list[Reading]:
        essays = list(map(self.prose, texts))
        return list(map(self.judge, essays, self.sentences(essays)))

    def judge(self, prose: Prose, sentences: Sentences) -> Reading:
        layout, inputs = self.layout, {"vectors": sentences.vectors, "facts": sentences.facts}
        inputs["paragraphs"] = paragraph_signs(prose)
        found = dict(zip(OUTPUTS, self.session.run(list(OUTPUTS), inputs), strict=True))
        named, state = found["evidence"][: len(layout.evidence)], found["shares"] @ sentences.vectors
        # The state is a mean, so each sentence's part in the mark can be read off directly.
        direction = (self.ridges.lead / self.ridges.spread)[len(named) : len(named) + len(state)]
        columns = [found["shares"] * ((sentences.vectors - state) @ direction), found["emptiness"], found["follows"]]
        passages = tuple(
            Passage(start, end, round(effect, 4), round(empty, 2) if layout.padding else None, round(follows, 2))
            for (start, end), effect, empty, follows in zip(
                prose.sentence_spans.tolist(), *(column.tolist() for column in columns), strict=True
            )
        )
        argument: tuple[Part, ...] = ()
        missing: tuple[PartKind, ...] = ()
        if layout.part_weights:
            kinds = parts.choose_kinds(found["parts"], layout.part_weights, layout.unlikely_parts)
            argument = tuple(parts.find_parts(prose, kinds, found["parts"], found["effectiveness"]))
            missing = parts.missing_kinds(found["parts"], kinds, layout.unlikely_parts)
        return Reading(
            predict(found["evidence"], self.ridges.weights),
            {name: float(value) for name, value in describe(sentences.facts.sum(0)).items()}
            | {"novelty": float(novelty(named))},
            passages,
            prose,
            sentences.words,
            argument,
            missing,
            dict(zip(layout.evidence, named.tolist(), strict=True)),
            state,
        )


def paragraph_signs(prose: Prose) -> np.ndarray:
    """1 where a paragraph opens and -1 elsewhere; all 0 where the breaks may have been lost."""
    opens = prose.opens_paragraph
    return (opens * 2 - 1).astype(np.float32) * opens[1:].any()


def describe(totals: np.ndarray) -> dict[str, np.ndarray]:
    """From the facts summed over an essay, or a row for each of many."""
    column = dict(zip(FACTS, totals.T, strict=True))
    words = np.maximum(column["words"], 1)
    rates = {"word_length": "letters", "rate past": "past", "rate first_person": "first_person"}
    return {"words": words} | {name: column[fact] / words for name, fact in rates.items()}
