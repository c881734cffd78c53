"""Blackboard's receipts, which name the student and hold anything that was typed in."""

import re
from dataclasses import dataclass

from gradecli.files import limits
from gradecli.files.file import File, decode
from gradecli.intake.documents.web import read_html

_STUDENT = re.compile(r"\A[^:\n]{1,20}: *(.{1,200}) \(([^()\n]+)\) *$", re.MULTILINE)
_TYPED = re.compile(r"^Submission Field:(.*)", re.MULTILINE | re.DOTALL)
_UPLOAD = re.compile(r"^[ \t]*Filename: (.+)$", re.MULTILINE)
_NOTHING_TYPED = "There is no student submission text data for this assignment."
_MARKUP = re.compile(r"<(p|div|br|span|a|h\d)\b[^<>]*>")
_ATTACHMENT_LINK = re.compile(r"<a\b[^<>]*(?:data-bbfile|bbcswebdav)[^<>]*>[^<>]*</a>")


@dataclass(frozen=True)
class Receipt:
    name: str
    username: str
    typed: str
    uploads: tuple[str, ...]


def read_receipt(file: File) -> Receipt:
    text = decode(file.read(limits.MARKUP_BYTES)).replace("\r\n", "\n")
    student, field = _STUDENT.search(text), _TYPED.search(text)
    typed = field[1] if field else ""
    # From the right, since an essay may itself have a line that reads "Comments:".
    for heading in ("\nFiles:", "\nComments:"):
        typed = typed.rpartition(heading)[0] if heading in typed else typed
    typed = typed.replace(_NOTHING_TYPED, "").strip()
    if _MARKUP.search(typed):
        typed = read_html(_ATTACHMENT_LINK.sub("", typed)).text
    name, username = student.groups() if student else ("", "")
    return Receipt(name, username, typed, tuple(upload.strip() for upload in _UPLOAD.findall(text)))
