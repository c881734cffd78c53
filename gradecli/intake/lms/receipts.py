"""Blackboard's receipts, which name the student and hold anything that was typed in."""

import re
from dataclasses import dataclass

from gradecli.files import limits
from gradecli.files.file import File, decode
from gradecli.intake.documents.web import read_html

_STUDENT = re.compile(r"\A[^:\n]{1,20}: *(.{1,200}) \(([^()\n]+)\) *$", re.MULTILINE)
# The headings are in the site's language. The first is for what was typed, and the last two for comments and files.
_HEADING = re.compile(r"(?<=\n\n)[^\n:]{1,40}:[ \t]*$", re.MULTILINE)
_ENGLISH_HEADING = re.compile(r"^(Submission Field|Comments|Files):", re.MULTILINE)
_UPLOAD = re.compile(r"^(?:[ \t]*+Filename|\t[^\n:]{1,40}): (.+)$", re.MULTILINE)
_PLACEHOLDER_WORDS = 15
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
    student, is_english = _STUDENT.search(text), "Submission Field:" in text
    headings = list((_ENGLISH_HEADING if is_english else _HEADING).finditer(text))
    # From the right, since an essay may itself have a line that reads "Comments:".
    end = headings[max(len(headings) - 2, 1)].start() if len(headings) > 1 else len(text)
    typed = text[headings[0].end() : end].replace(_NOTHING_TYPED, "").strip() if headings else ""
    uploads = tuple(upload.strip() for upload in _UPLOAD.findall(text[end:] or text))
    if uploads and not is_english and len(typed.split()) <= _PLACEHOLDER_WORDS:
        typed = ""
    if _MARKUP.search(typed):
        typed = read_html(_ATTACHMENT_LINK.sub("", typed)).text
    name, username = student.groups() if student else ("", "")
    return Receipt(name, username, typed, uploads)
