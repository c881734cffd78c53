"""The text of one document. The bytes choose the reader, since files are often given the wrong suffix."""

import io
import os
import re
import zipfile
from codecs import BOM_UTF8
from dataclasses import replace
from functools import partial
from pathlib import Path

from gradecli.core.errors import GradeError
from gradecli.files import limits
from gradecli.files.file import (
    COMPOUND_SIGNATURE,
    DAMAGED,
    LOCKED,
    ZIP_SIGNATURE,
    File,
    decode,
    is_locked_office_file,
    named_file,
    parsing,
)
from gradecli.files.limits import Unreadable
from gradecli.intake.documents.document import PAGE_BREAK, Document
from gradecli.intake.documents.mail import read_mail
from gradecli.intake.documents.opendocument import read_open_document
from gradecli.intake.documents.pdf import read_pdf
from gradecli.intake.documents.rich_text import read_rich_text
from gradecli.intake.documents.web import read_html, read_markdown, stated_charset
from gradecli.intake.documents.word import read_word

__all__ = ["PICTURE_SUFFIXES", "Document", "read_document", "read_text"]

PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".heic", ".heif", ".gif", ".bmp", ".tif", ".tiff", ".webp")

_PICTURE = "The work is a photo or scan, with no text to read. Ask for the typed document, or mark it yourself."
_OLD_WORD = "This is an old Word file (.doc). Open it in Word or LibreOffice, and save it as .docx."
_OTHER = "This kind of file cannot be read. Ask for the work as .docx, .pdf, .odt, .rtf or .txt."
_NAMED_AS_TEXTS = (".txt", ".md", ".docx", ".pdf", ".odt", ".rtf", ".html")
_ADVICE = {
    **dict.fromkeys(PICTURE_SUFFIXES, _PICTURE),
    **dict.fromkeys((".pages", ".rtfd"), "This is an Apple Pages or TextEdit file. Export it as Word (.docx) or PDF."),
    **dict.fromkeys(
        (".gdoc", ".gsheet", ".gslides"),
        "This is only a link to a Google Doc. Download the folder from Drive in a browser, which gives .docx files.",
    ),
    **dict.fromkeys((".url", ".webloc", ".lnk"), "This is only a link. Open it, and save the work as .docx."),
    **dict.fromkeys((".7z", ".rar", ".tar", ".gz", ".tgz"), "Only .zip archives are opened. Unpack this one first."),
    ".msg": "This is an Outlook message. Save it as .eml or as text.",
}
_PACKED = (".docx", ".docm", ".dotx", ".odt", ".pdf")
_TEXT = (".txt", ".text", ".md", ".markdown", ".html", ".htm", ".xhtml", ".eml", ".mht", ".mhtml", ".rtf", ".doc", "")
_WEB_PAGE = re.compile(r"\s*(<\?xml[^>]*>\s*)?<(!doctype html|html)\b", re.IGNORECASE)
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")
_CAPTION_WORDS = 25


def read_text(path: str | Path) -> str:
    """All the text of a file that the user named, such as the prompt."""
    try:
        return read_document(named_file(path)).text.replace(PAGE_BREAK, "").strip()
    except Unreadable as error:
        raise GradeError(f"{path}: {error}") from error


def text_or_file(given: str | Path, option: str) -> str:
    """What an option such as --prompt holds: the words themselves, or a file of them."""
    # Unlike pathlib, os.path copes with a text that is too long to be a file's name.
    if os.path.isfile(given):  # noqa: PTH113
        return read_text(given)
    if isinstance(given, Path) or (len(given.split()) == 1 and given.lower().endswith(_NAMED_AS_TEXTS)):
        raise GradeError(f"There is no file {given}. Give {option} a file, or the words themselves in quotes.")
    return given


def read_document(file: File) -> Document:
    if file.suffix in _ADVICE and not file.problem:
        raise Unreadable(_ADVICE[file.suffix])
    data = file.read(limits.MARKUP_BYTES if file.suffix in (".txt", ".md") else limits.DOCUMENT_BYTES)
    with parsing():
        document = _read(data, file.suffix)
    words = len(document.text[:2000].split())
    if document.pictures and not words:
        raise Unreadable(_PICTURE)
    if document.pictures and words < _CAPTION_WORDS:
        warning = "The document has a picture and little text. Any writing in the picture was not read."
        return replace(document, warnings=(*document.warnings, warning))
    return document


def _read(data: bytes, suffix: str, *, embedded: bool = False) -> Document:
    if data.startswith(ZIP_SIGNATURE):
        return _read_package(zipfile.ZipFile(io.BytesIO(data)), embedded)
    if data.startswith(COMPOUND_SIGNATURE):
        is_word = suffix == ".doc" or "WordDocument".encode("utf-16-le") in data
        raise Unreadable(LOCKED if is_locked_office_file(data) else _OLD_WORD if is_word else _OTHER)
    if data.startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in data[:1024]):
        return read_pdf(data)
    if data.startswith((b"\xff\xd8\xff", b"\x89PNG")):
        raise Unreadable(_PICTURE)
    if data.removeprefix(BOM_UTF8).lstrip().startswith(b"{\\rtf"):
        return read_rich_text(data[data.index(b"{") :])
    if suffix in _PACKED:
        raise Unreadable(DAMAGED if data else "The file is empty (0 bytes). Download it again, or ask for a new copy.")
    # A dot within a name, as in "J. Smith essay", does not make a suffix.
    if suffix not in _TEXT and suffix[1:].isalnum():
        raise Unreadable(_OTHER)
    if suffix in (".eml", ".mht", ".mhtml"):
        return read_mail(data, is_mail=suffix == ".eml")
    return _read_characters(data, suffix)


def _read_characters(data: bytes, suffix: str) -> Document:
    limits.check_size(len(data), limits.MARKUP_BYTES, "The file")
    is_page = suffix in (".html", ".htm", ".xhtml")
    text = decode(data, stated_charset(data) if is_page or suffix == ".doc" else "")
    if is_page or _WEB_PAGE.match(text):
        return read_html(text)
    if suffix == ".doc":
        raise Unreadable(_OLD_WORD)
    if len(_BINARY.findall(text[:4000])) > 10 + len(text[:4000]) / 25:
        raise Unreadable("The file does not hold readable text. Open it, and save it as .docx or as UTF-8 text.")
    is_markdown = suffix in (".md", ".markdown") and len(text) <= 2 * limits.ESSAY_CHARACTERS
    return read_markdown(text) if is_markdown else Document(text)


def _read_package(package: zipfile.ZipFile, embedded: bool) -> Document:
    names = package.namelist()
    if any(name.startswith("word/") for name in names):
        return read_word(package, None if embedded else partial(_read, embedded=True))
    if "content.xml" in names:
        return read_open_document(package)
    raise Unreadable(_ADVICE[".pages"] if "Index/Document.iwa" in names else _OTHER)
