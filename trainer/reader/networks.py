"""The encoder, which reads each sentence alone, and the small network that reads the sentences in order."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from gradecli.text.tokens.packing import WORD_SHAPES, Packed
from trainer.encoder.network import WindowEncoder, has_fast_bfloat16
from trainer.lessons.arguments import NO_PART
from trainer.lessons.tagging import EDITS

UNITS = 128
_LINK = 48
_APART = -1e4  # added to the attention between sentences


class SentenceEncoder(WindowEncoder):
    """Gives each token a state, the log odds of each edit, and the log odds that it stands in nonsense."""

    def __init__(self, name: str, layers: int | None) -> None:
        super().__init__(name, layers)
        self.shapes = nn.Embedding(WORD_SHAPES, self.shapes.embedding_dim)
        # Errors that were written in are not spread as real ones are, so real ones have a layer of their own on top.
        self.edits, self.real_edits = nn.Linear(self.width, len(EDITS)), nn.Linear(self.width, len(EDITS), bias=False)
        self.nonsense = nn.Linear(self.width, 1)
        for weight in (self.shapes.weight, self.edits.weight, self.edits.bias, self.real_edits.weight):
            nn.init.zeros_(weight)
        nn.init.constant_(self.edits.bias[1:], -8.0)
        nn.init.constant_(self.nonsense.bias, -4.0)
        embeddings = self.transformer.embeddings
        self._first_position = getattr(embeddings, "padding_idx", -1) + 1  # RoBERTa counts from after its padding
        embeddings.register_forward_hook(_in_working_precision)

    def forward(self, ids: Tensor, shapes: Tensor, sentences: Tensor, positions: Tensor) -> Tensor:  # type: ignore[override]
        embedded = self.transformer.get_input_embeddings()(ids) + self.shapes(shapes)
        apart = (sentences[:, None, :, None] != sentences[:, None, None, :]).float() * _APART
        return self.transformer(
            inputs_embeds=embedded,
            attention_mask=_in_working_precision(self, (), apart),
            position_ids=positions + self._first_position,
        ).last_hidden_state

    def read(self, packed: Packed) -> tuple[Tensor, Tensor]:
        """The mean state of each sentence, and the state of each word's first token."""
        device = self.shapes.weight.device
        # Few distinct shapes, since the CPU's kernels are prepared anew for each.
        inputs = {n: nn.functional.pad(torch.from_numpy(a), (0, -a.shape[1] % 4)) for n, a in packed.inputs.items()}
        with torch.autocast(device.type, torch.bfloat16, enabled=has_fast_bfloat16(device)):
            states = self(**{name: tensor.to(device) for name, tensor in inputs.items()})
        states = states[:, : packed.inputs["ids"].shape[1]].float().flatten(0, 1)
        tokens, lengths, words = (torch.from_numpy(a).to(device) for a in (packed.tokens, packed.lengths, packed.words))
        owners = torch.repeat_interleave(lengths)
        sums = states.new_zeros(len(lengths), self.width).index_add(0, owners, states.index_select(0, tokens))
        return sums / lengths[:, None], states.index_select(0, words.clamp(min=0))


def _in_working_precision(module: nn.Module, inputs: tuple, output: Tensor) -> Tensor:
    """Autocast alone would keep the residual stream in 32 bits, and convert it for every product."""
    return output.bfloat16() if torch.is_autocast_enabled(output.device.type) else output


class Structure(NamedTuple):
    """By essay and sentence. All but `effectiveness` and `context` are log odds."""

    parts: Tensor
    effectiveness: Tensor
    follows: Tensor  # that it follows from the sentence before
    disorder: Tensor  # that the essay is out of order
    empty_alone: Tensor  # that it says nothing, judged alone
    empty: Tensor  # the same, judged in its place
    context: Tensor


class StructureNetwork(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.narrow = nn.Sequential(nn.Dropout(0.1), nn.Linear(width, 2 * UNITS), nn.GELU())
        self.links = nn.Linear(width, 3 * _LINK)
        self.mix = nn.Sequential(nn.Linear(2 * UNITS + 3 * _LINK + 5, 2 * UNITS), nn.LayerNorm(2 * UNITS))
        self.layers = nn.ModuleList(BothWays(2 * UNITS) for _ in range(2))
        self.dropout = nn.Dropout(0.1)
        self.empty_alone = nn.Linear(2 * UNITS, 1)
        self.heads = nn.Linear(2 * UNITS, NO_PART + 5)

    def forward(self, vectors: Tensor, words: Tensor, paragraphs: Tensor) -> Structure:
        """`words` is 0 past an essay's end. `paragraphs` is 1 where one opens, else -1, and 0 where none is known."""
        present = (words > 0).float()
        count = present.sum(1, keepdim=True)
        own = self.narrow(vectors)
        topic, asks, answers = self.links(vectors).split(_LINK, 2)
        centred = topic - (topic * present[..., None]).sum(1, keepdim=True) / count[..., None]
        links = [centred * _previous(centred), asks * _previous(answers), centred.square()]
        place = present.cumsum(1)
        last = (place == count).float()
        facts = [(words + 1).log() - 3, paragraphs, place / count * 2 - 1, (place == 1).float(), last]
        context = self.mix(torch.cat([own, *(link.tanh() for link in links), torch.stack(facts, 2)], 2))
        backward = reversal(words)
        for layer in self.layers:
            context = context + layer(self.dropout(context), backward)
        heads, alone = self.heads(self.dropout(context)), self.empty_alone(own)[..., 0]
        effectiveness, follows, disorder, empty = heads[..., NO_PART + 1 :].unbind(2)
        return Structure(heads[..., : NO_PART + 1], effectiveness, follows, disorder, alone, alone + empty, context)


class BothWays(nn.Module):
    """Two LSTMs, with each essay reversed for the second. Padding comes last for both, so it reaches no sentence."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.onward, self.backward = (nn.LSTM(width, width // 2, batch_first=True) for _ in range(2))

    def forward(self, sentences: Tensor, backward: Tensor) -> Tensor:
        def reverse(tensor: Tensor) -> Tensor:
            return tensor.gather(1, backward[..., None].expand_as(tensor))

        return torch.cat([self.onward(sentences)[0], reverse(self.backward(reverse(sentences))[0])], 2)


def reversal(words: Tensor) -> Tensor:
    """The order of sentences that turns each essay round and leaves its padding last."""
    present = (words > 0).float()
    count = present.sum(1, keepdim=True)
    return torch.where(words > 0, count - present.cumsum(1), count).clamp(max=count.max() - 1).long()


def _previous(tensor: Tensor) -> Tensor:
    return torch.cat([torch.zeros_like(tensor[:, :1]), tensor[:, :-1]], 1)
