"""Makes a bundle smaller by dropping the tokens that its emails will not need."""

import json
from collections.abc import Collection, Iterable

from tokenizers import Tokenizer
from torch import nn

from trainer.encoder.network import WindowEncoder


def prune_vocabulary(encoder: WindowEncoder, words: Collection[str], texts: Iterable[str]) -> None:
    """Keep what `texts` use, `words`, and the pieces to spell anything else. Mostly names and other scripts go.

    Only a WordPiece vocabulary is pruned: the merges of other kinds depend on every token.
    """
    stored = json.loads(encoder.tokenizer.to_str())
    if stored["model"]["type"] != "WordPiece":
        return
    used = {number for text in texts for number in encoder.tokenizer.encode(text).ids}
    last_special = max(token["id"] for token in stored["added_tokens"])  # their numbers must not change
    kept = {
        token: number
        for token, number in sorted(stored["model"]["vocab"].items(), key=lambda entry: entry[1])
        if number <= last_special
        or number in used
        or token.lower() in words
        or (token.isascii() and (len(token) <= 2 or token.startswith("##") or token.isdigit()))
    }
    stored["model"]["vocab"] = {token: number for number, token in enumerate(kept)}
    encoder.tokenizer = Tokenizer.from_str(json.dumps(stored))
    table = encoder.transformer.get_input_embeddings().weight[list(kept.values())]
    encoder.transformer.set_input_embeddings(nn.Embedding.from_pretrained(table))
