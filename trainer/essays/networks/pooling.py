"""Mean pooling, and attention pooling (Dong, Zhang and Yang 2017), with padding masked."""

from torch import Tensor, nn


class MeanPooling(nn.Module):
    def weights(self, states: Tensor, present: Tensor) -> Tensor:
        return present[..., None].to(states.dtype)

    def forward(self, states: Tensor, present: Tensor) -> Tensor:
        """Pools the second dimension of padded sequences."""
        weights = self.weights(states, present)
        return (weights * states).sum(1) / weights.sum(1)

    def by_slot(self, states: Tensor, present: Tensor, slots: Tensor, count: int) -> Tensor:
        """Pools sequences that lie end to end, with no padding, into `count` slots."""
        weights = self.weights(states, present)
        sums, totals = (
            part.new_zeros(count, part.shape[1]).scatter_add(0, slots[:, None].expand_as(part), part)
            for part in (weights * states, weights)
        )
        return sums / totals.clamp(min=1e-12)


class AttentionPooling(MeanPooling):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, width)
        self.query = nn.Linear(width, 1, bias=False)
        nn.init.normal_(self.query.weight, std=0.01)

    def weights(self, states: Tensor, present: Tensor) -> Tensor:
        """A softmax's numerators. The clamp replaces subtracting a maximum, which would depend on the batch."""
        return self.query(self.project(states).tanh()).clamp(-20, 20).exp() * present[..., None]
