"""Cuts a DeBERTa down to what short answers need: most of its size is a vocabulary of 128,000 pieces."""

import json
from collections import Counter
from collections.abc import Iterable

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from trainer.encoder.network import WindowEncoder

_LEAST_USES = 2
_LAST_SYMBOL = "\u22ff"  # Latin, Greek and mathematics lie below it
_LEVELS = 16
_STEP = 0.335  # in standard deviations: the best for 16 even levels of a normal variable (Max, 1960)


class PackedEmbedding(nn.Module):
    """A table that does not learn, in 4 bits a number. The layers above it are tuned with the rounding in place."""

    centre: Tensor
    steps: Tensor
    packed: Tensor
    exact: Tensor

    def __init__(self, table: Tensor, special: int) -> None:
        super().__init__()
        self.register_buffer("exact", table[:special].clone())  # a few huge numbers in these would be clipped
        self.register_buffer("centre", table.mean(0))
        self.register_buffer("steps", _STEP * (table - self.centre).std(1))
        levels = ((table - self.centre) / self.steps[:, None] + _LEVELS / 2).floor().clamp(0, _LEVELS - 1)
        high, low = levels.chunk(2, 1)
        self.register_buffer("packed", (high * _LEVELS + low).to(torch.uint8))

    def forward(self, ids: Tensor) -> Tensor:
        both = self.packed[ids].float()
        high = (both / _LEVELS).floor()
        levels = torch.cat([high, both - high * _LEVELS], -1)
        rounded = (levels - (_LEVELS - 1) / 2) * self.steps[ids].unsqueeze(-1) + self.centre
        last = len(self.exact) - 1
        return torch.where(ids.unsqueeze(-1) <= last, self.exact[ids.clamp(max=last)], rounded)


def shrink_vocabulary(encoder: WindowEncoder, size: int, texts: Iterable[str]) -> None:
    """Keep the commonest pieces of uncased text, and those that `texts` use. Only a Unigram vocabulary is cut."""
    stored = json.loads(encoder.tokenizer.to_str())
    if stored["model"]["type"] != "Unigram":
        return
    pieces: list[tuple[str, float]] = stored["model"]["vocab"]
    uses = Counter(number for text in texts for number in encoder.tokenizer.encode(text).ids)
    in_any_case = dict(sorted(((piece.lower(), score) for piece, score in pieces), key=lambda entry: entry[1]))
    special = range(stored["model"]["unk_id"] + 1)

    def worth(number: int) -> tuple[bool, bool, float]:
        piece = pieces[number][0]
        letters = piece.removeprefix("▁")
        is_needed = number in special or (len(letters) <= 1 and letters <= _LAST_SYMBOL) or uses[number] >= _LEAST_USES
        return is_needed, piece == piece.lower() and letters.isascii(), in_any_case[piece.lower()]

    kept = sorted(sorted(range(len(pieces)), key=worth, reverse=True)[:size])
    stored["model"]["vocab"] = [(pieces[number][0], round(pieces[number][1], 2)) for number in kept]
    stored["added_tokens"] = [token for token in stored["added_tokens"] if token["id"] in special]
    stored["normalizer"] = None  # a large table, whose work `plain_text` has done
    encoder.tokenizer = Tokenizer.from_str(json.dumps(stored))
    table = encoder.transformer.get_input_embeddings().weight.detach()[kept]
    encoder.transformer.set_input_embeddings(PackedEmbedding(table, len(special)))


def shorten_reach(encoder: WindowEncoder, reach: int) -> None:
    """Tokens further apart than this count as just that far apart. Each distance told apart costs time."""
    layers = encoder.transformer.encoder
    if getattr(layers, "position_buckets", 0) < 2 * reach:
        return
    middle = layers.position_buckets
    layers.rel_embeddings = nn.Embedding.from_pretrained(layers.rel_embeddings.weight[middle - reach : middle + reach])
    for module in (layers, *(layer.attention.self for layer in layers.layer)):
        module.position_buckets, module.max_relative_positions, module.pos_ebd_size = -1, reach, reach
