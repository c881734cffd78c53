"""Makes a bundle smaller by dropping the tokens that its emails will not need."""

import json
from collections.abc import Collection, Iterable

from tokenizers import Tokenizer
from torch import nn

from trainer.encoder.network import WindowEncoder


def prune_vocabulary(
    encoder: WindowEncoder, words: Collection[str], texts: Iterable[str], most: int | None = None
) -> None:
    """Keep what `texts` use, `words`, and the pieces to spell anything else. Mostly names and other scripts go.

    Only a WordPiece vocabulary is pruned: the merges of other kinds depend on every token. Where that leaves more
    than `most`, the rarest of the tokens that no text used go too, and their words are spelt in pieces.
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
    # A vocabulary lists its commonest tokens first. Any letter can still begin a word or continue one.
    spare = [t for t, number in kept.items() if number > last_special and number not in used and len(t.lstrip("#")) > 2]
    for token in spare[::-1][: max(len(kept) - (most or len(kept)), 0)]:
        del kept[token]
    stored["model"]["vocab"] = {token: number for number, token in enumerate(kept)}
    encoder.tokenizer = Tokenizer.from_str(json.dumps(stored))
    table = encoder.transformer.get_input_embeddings().weight[list(kept.values())]
    encoder.transformer.set_input_embeddings(nn.Embedding.from_pretrained(table))
