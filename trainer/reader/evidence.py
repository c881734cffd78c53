"""What an essay's marks are made from. Every sum and rate counts a sentence only as far as it says something."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from gradecli.core.records import PartKind
from gradecli.models.reader.sentences import ERRORS, FACTS
from trainer.reader.networks import Structure, StructureNetwork

_USUAL_WORDS = 380
_LEAST = 0.02  # of an empty sentence still counts, so that an essay of nothing else has rates too
_CLEAREST_ODDS = 6.0
# The share of words in the past tense from which an essay recounts more than it argues, and how gradually.
_RECOUNTS, _GRADUALLY = 0.055, 0.013
RECOUNTING = "recounting"
VECTORS = ("state", "state by amount", "context")


class Evidence(NamedTuple):
    named: dict[str, dict[str, Tensor]]  # by group and name, a number for each essay
    vectors: dict[str, Tensor]
    recounting: Tensor  # from 0 to 1
    weights: Tensor  # each sentence's part in the means
    structure: Structure

    def flat(self) -> Tensor:
        named = torch.stack([value for group in self.named.values() for value in group.values()], 1)
        return torch.cat([named, *(self.vectors[name] for name in VECTORS), self.recounting[:, None]], 1)

    def columns(self) -> list[tuple[str, str]]:
        """The group and name of each column of `flat`. Those that a teacher is not shown have no name."""
        named = [(group, name) for group, values in self.named.items() for name in values]
        vectors = [(group, "") for group in VECTORS for _ in range(self.vectors[group].shape[1])]
        return [*named, *vectors, (RECOUNTING, "")]


class EvidenceNetwork(nn.Module):
    """It never sees paragraphs, so that an essay is marked the same whether or not its file has kept them."""

    def __init__(self, structure: StructureNetwork, *, knows_substance: bool) -> None:
        super().__init__()
        self.structure, self.knows_substance = structure, knows_substance

    def forward(self, vectors: Tensor, facts: Tensor) -> Evidence:
        """Both are by essay and sentence. Past an essay's end the count of words is 0."""
        fact = dict(zip(FACTS, facts.unbind(2), strict=True))
        words = fact["words"]
        structure = self.structure(vectors, words, torch.zeros_like(words))
        says = 1 - structure.empty.sigmoid() * float(self.knows_substance)
        gate = (says * (1 - fact["nonsense"] / words.clamp(min=1)) * (1 - _LEAST) + _LEAST) * (words > 0)
        total, sentences = (gate * words).sum(1), gate.sum(1)
        weights = gate * words / total[:, None]
        amount = ((total + 10) / _USUAL_WORDS).log()
        scale = amount.clamp(-1.5, 1.0)

        def rate(name: str) -> Tensor:
            return (gate * fact[name]).sum(1) / total

        def mean(values: Tensor) -> Tensor:
            return (gate * values).sum(1) / sentences

        empty = 1 - total / words.sum(1)
        parts = structure.parts.softmax(2)
        in_parts = ((parts * (gate * words)[..., None]).sum(1) / 20 + 1).log().unbind(1)
        effectiveness = (weights * structure.effectiveness).sum(1)
        disorder = mean(structure.disorder).clamp(-_CLEAREST_ODDS, _CLEAREST_ODDS)
        follows = mean(structure.follows.sigmoid())
        errors = {name: rate(name) for name in (*ERRORS, "misspellings")}
        all_errors = torch.stack(list(errors.values())).sum(0)
        length = total / sentences
        named = {
            "amount": {
                "substance": amount,
                "substance, rooted": (amount.clamp(max=1.0) / 2).exp(),
                "substance, over the usual": scale.clamp(min=0),
                "sentences": (sentences + 1).log(),
                "distinct words": ((gate * fact["new_words"]).sum(1) + 5).log(),
                "empty": empty.clamp(max=0.5),
            },
            "argument": {
                **{f"words in {kind}": value for kind, value in zip((*PartKind, "no part"), in_parts, strict=True)},
                "effectiveness": effectiveness,
                "effectiveness by amount": effectiveness * scale,
            },
            "order": {
                "follows": follows,
                "follows by amount": follows * scale,
                "disorder odds": disorder,
                "disorder": disorder.sigmoid(),
                "disorder by amount": disorder.sigmoid() * scale,
            },
            "errors": {
                **{f"rate {name}": (value + 0.002).sqrt() for name, value in errors.items()},
                "log errors": (all_errors + 0.02).log(),
                "errors by amount": (all_errors + 0.02).log() * scale,
            },
            "words": {
                "word length": rate("letters"),
                "long words": rate("long_words"),
                "rarity": rate("rarity"),
                "rare words": rate("rare_words").sqrt(),
                "variety": rate("new_words") * total**0.3,
            },
            "sentences": {
                "sentence length": length.log(),
                "sentence spread": (mean((words - length[:, None]).square()) + 1).sqrt() / length,
                "overlong": (rate("continues") + 1e-4).sqrt(),
                "commas": (rate("commas") + 0.002).sqrt(),
                "quotations": (rate("quotes") + 0.002).sqrt(),
            },
        }
        state, context = ((weights[..., None] * values).sum(1) for values in (vectors, structure.context))
        pooled = dict(zip(VECTORS, (state, state * scale[:, None], context), strict=True))
        return Evidence(named, pooled, ((rate("past") - _RECOUNTS) / _GRADUALLY).sigmoid(), weights, structure)


@torch.no_grad()
def evidence_columns(width: int) -> list[tuple[str, str]]:
    """For an encoder of this width."""
    network = EvidenceNetwork(StructureNetwork(width), knows_substance=True)
    return network(torch.ones(1, 1, width), torch.ones(1, 1, len(FACTS))).columns()
