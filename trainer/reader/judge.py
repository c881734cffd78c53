"""The network that ships: sentence vectors and facts in, evidence and all that a teacher is shown out."""

from torch import Tensor, nn

from trainer.reader.evidence import EvidenceNetwork
from trainer.reader.outlining import OutlineNetwork

FARTHEST = 6.0  # standard deviations that one piece of evidence can count for


class Judge(nn.Module):
    """For one essay."""

    centre: Tensor
    spread: Tensor

    def __init__(self, evidence: EvidenceNetwork, outline: OutlineNetwork, centre: Tensor, spread: Tensor) -> None:
        super().__init__()
        self.evidence, self.outline = evidence, outline
        self.register_buffer("centre", centre.float())
        self.register_buffer("spread", spread.float())

    def forward(self, vectors: Tensor, facts: Tensor, paragraphs: Tensor) -> tuple[Tensor, ...]:
        found = self.evidence(vectors[None], facts[None])
        return (
            ((found.flat()[0] - self.centre) / self.spread).clamp(-FARTHEST, FARTHEST),
            found.weights[0],
            found.structure.empty[0].sigmoid(),
            found.structure.follows[0].sigmoid(),
            self.outline(vectors[None], facts[None, :, 0], paragraphs[None])[0].softmax(1),
            found.structure.effectiveness[0],
        )
