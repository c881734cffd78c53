"""Tells a page as it was written from one that someone has edited: each ends with a checksum of itself."""

from hashlib import sha256
from pathlib import Path

_TRAILER = "<!-- grade page 1 {} -->\n"
_LENGTH = len(_TRAILER.format(sha256().hexdigest()))


def with_checksum(content: bytes, suffix: str) -> bytes:
    if suffix.lower() in (".docx", ".zip"):
        # A zip file ends with the length of its comment, and then the comment, which word processors ignore.
        content = content[:-2] + _LENGTH.to_bytes(2, "little")
    return content + _checksum(content)


def may_replace(path: Path) -> bool:
    if not path.exists():
        return True
    content = path.read_bytes() if path.is_file() else b""
    return content[-_LENGTH:] == _checksum(content[:-_LENGTH])


def _checksum(content: bytes) -> bytes:
    return _TRAILER.format(sha256(content).hexdigest()).encode()
