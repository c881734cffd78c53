"""Recognises a text: by a short hash, or in a later draft."""

import hashlib
from itertools import pairwise

from gradecli.text.cleaning import WORD, plain_text

_KEPT = 0.5  # of a draft's pairs of words


def text_hash(text: str) -> str:
    """Twelve hex digits that survive a change of file format, white space or quote style."""
    return hashlib.sha256("".join(plain_text(text).split()).encode(errors="replace")).hexdigest()[:12]


def is_redraft(earlier: str, later: str) -> bool:
    """Whether most of the earlier wording lives on in the later text."""
    before, after = (set(pairwise(WORD.findall(text.lower()))) for text in (earlier, later))
    return len(before & after) > _KEPT * len(before)
