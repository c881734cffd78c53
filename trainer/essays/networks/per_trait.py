"""A separate network for each trait, as in PAES and Hi att, behind the face of one."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from trainer.essays.networks.trait_scorer import Judgement


class PerTraitScorer(nn.Module):
    attends = False

    def __init__(self, members: Sequence[nn.Module]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)

    def forward(self, tags: Tensor, slots: Tensor, present: Tensor, features: Tensor) -> Judgement:
        judgements = [member(tags, slots, present, features) for member in self.members]
        return Judgement(torch.cat([judgement.quality for judgement in judgements], 2), judgements[0].novelty, None)
