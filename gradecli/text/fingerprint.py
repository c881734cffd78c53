"""Short hashes that recognise a text without holding it."""

import hashlib

from gradecli.text.cleaning import plain_text


def text_hash(text: str) -> str:
    """Twelve hex digits that survive a change of file format, white space or quote style."""
    return hashlib.sha256("".join(plain_text(text).split()).encode(errors="replace")).hexdigest()[:12]
