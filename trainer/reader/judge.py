"""The network that ships: sentence vectors and facts in, predictions and all that a teacher is shown out."""

from torch import Tensor, nn

from trainer.reader.evidence import EvidenceNetwork

FARTHEST = 6.0  # standard deviations that one piece of evidence can count for


class Judge(nn.Module):
    """For one essay. `weights` are by prediction, output and column of the evidence; `lead` is the overall mark's."""

    centre: Tensor
    spread: Tensor
    weights: Tensor
    lead: Tensor

    def __init__(self, evidence: EvidenceNetwork, named: int, **tensors: Tensor) -> None:
        super().__init__()
        self.evidence, self.named = evidence, named
        for name, tensor in tensors.items():
            self.register_buffer(name, tensor.float())

    def forward(self, vectors: Tensor, facts: Tensor, paragraphs: Tensor) -> tuple[Tensor, ...]:
        found = self.evidence(vectors[None], facts[None])
        standard = ((found.flat()[0] - self.centre) / self.spread).clamp(-FARTHEST, FARTHEST)
        named = standard[: self.named]
        # The state is a mean, so each sentence's part in the mark can be read off directly.
        direction = (self.lead / self.spread)[self.named : self.named + vectors.shape[1]]
        effects = found.weights[0] * ((vectors - found.vectors["state"]) * direction).sum(1)
        laid_out = self.evidence.structure(vectors[None], facts[None, :, 0], paragraphs[None])
        return (
            (self.weights * standard).sum(2),
            named.square().mean().sqrt(),
            named,
            effects,
            found.structure.empty[0].sigmoid(),
            found.structure.follows[0].sigmoid(),
            laid_out.parts[0].softmax(1),
            laid_out.effectiveness[0],
        )
