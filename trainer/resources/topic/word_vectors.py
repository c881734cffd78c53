"""Distils a sentence encoder into a table of word vectors, in the manner of model2vec."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np
import snowballstemmer
import torch
from numpy.typing import NDArray

from gradecli.checks.topic.vocabulary import Rows, Vocabulary, WordVectors, unit
from gradecli.text.counts.statistics import Floats, StemCounts
from gradecli.text.hashed_words import Hashes, Words, look_up
from gradecli.text.lexicon import Lexicon
from trainer.encoder.network import has_fast_bfloat16

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_DIMENSIONS = 120
_STEP = 0.9  # standard deviations. In a file of one size, many coarse dimensions tell more than a few fine ones
_LENGTH = np.array(np.sqrt(_DIMENSIONS) / _STEP, np.float32)
_BATCH = 128


def distil_vectors(lexicon: Lexicon, general: StemCounts, essays: Iterable[str]) -> WordVectors:
    """The words are the dictionary's and the encoder's, so the table knows subjects that `essays` never touch."""
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(ENCODER)
    known = {word.lower() for word in lexicon.words | lexicon.proper} | set(tokenizer.get_vocab())
    words = sorted(word for word in known if len(word) > 2 and word.isascii() and word.isalpha())
    tokens = dict(zip(words, tokenizer(words)["input_ids"], strict=True))
    # The encoder's tokens are numbered from the commonest, and a rare word takes several.
    words.sort(key=lambda word: (len(tokens[word]), max(tokens[word])))
    rows, headwords = _share_rows(words, {word for word in words if len(tokens[word]) == len(tokens[words[0]])})
    hashed, encoded = Words(" ".join(words)), _encode([tokens[word] for word in headwords])
    stems, stem_rows = _sorted(hashed.stems, rows)
    listed = stem_rows[look_up(stems, hashed.stems)] != rows  # the others find their row by their stem
    table = WordVectors(*_sorted(hashed.hashes[listed], rows[listed]), stems, stem_rows, np.zeros(0, np.int8), _LENGTH)
    vectors = np.round(_whitened(encoded, _usage(Vocabulary(general, table), essays, len(encoded))) * _LENGTH)
    return replace(table, vectors=np.pad(vectors, ((1, 0), (0, 0))).astype(np.int8))


def _share_rows(words: list[str], common: set[str]) -> tuple[Rows, list[str]]:
    """Each word's row, from 1, and each row's word. A rare word takes the row of a commoner form, if it has one."""
    rows, headwords = [], []
    by_stem: dict[str, int] = {}
    for word, stem in zip(words, snowballstemmer.stemmer("english").stemWords(words), strict=True):
        if word in common or stem not in by_stem:
            headwords.append(word)
            by_stem.setdefault(stem, len(headwords))
        rows.append(len(headwords) if word in common else by_stem[stem])
    return np.array(rows, np.uint32), headwords


def _sorted(hashes: Hashes, rows: Rows) -> tuple[NDArray[np.uint32], Rows]:
    distinct, first = np.unique(hashes, return_index=True)
    return distinct.astype(np.uint32), rows[first]


def _encode(words: Sequence[list[int]]) -> Floats:
    """The encoder reads each word as if it were a sentence."""
    from transformers import AutoModel

    dtype = torch.bfloat16 if has_fast_bfloat16(torch.device("cpu")) else torch.float32
    encoder = AutoModel.from_pretrained(ENCODER, dtype=dtype)
    batches = (batch for _, alike in groupby(words, len) for batch in torch.tensor(list(alike)).split(_BATCH))
    with torch.inference_mode():
        return unit(np.vstack([encoder(batch).last_hidden_state.float().mean(1).numpy() for batch in batches]))


def _usage(vocabulary: Vocabulary, essays: Iterable[str], rows: int) -> Floats:
    """How much each row counts: by its weight in students' essays, and by Zipf's law for all other subjects."""
    used = np.zeros(rows + 1)
    for terms in map(vocabulary.terms, map(Words, essays)):
        np.add.at(used, terms.rows, vocabulary.weights(terms.stems))
    by_rank = 1 / (np.arange(rows) + 300)
    return ((2 * used[1:] / used[1:].sum() + by_rank / by_rank.sum()) / 3).astype(np.float32)


def _whitened(vectors: Floats, usage: Floats) -> Floats:
    """The principal components, each with the same variance, so that what all essays share makes none alike."""
    centred = vectors - usage @ vectors
    variances, components = np.linalg.eigh((centred * usage[:, None]).T @ centred)
    return unit(centred @ (components[:, -_DIMENSIONS:] / np.sqrt(variances[-_DIMENSIONS:])))
