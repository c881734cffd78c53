"""The body of an email saved as .eml, or of a web page saved as one file."""

import email
import re
from collections.abc import Iterator
from email.message import Message
from email.policy import EmailPolicy
from typing import Any, cast

from gradecli.files.file import decode
from gradecli.intake.documents.document import Document
from gradecli.intake.documents.web import read_html, stated_charset

_FEW_WORDS = 50
_LONGEST_HEADER = 1000


class _ShortHeaders(EmailPolicy):
    """Parsing a header takes time by the square of its length, and none that is needed is long."""

    def header_fetch_parse(self, name: str, value: str) -> Any:
        return super().header_fetch_parse(name, value[:_LONGEST_HEADER])


def read_mail(data: bytes, *, is_mail: bool = True) -> Document:
    message = email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf"), policy=_ShortHeaders())
    bodies = list(_bodies(message, is_mail))
    text = "\n\n".join(body.text.strip("\r\n") for body in bodies)
    warnings = [warning for body in bodies for warning in body.warnings]
    if any(type(defect).__name__.endswith("BoundaryNotFoundDefect") for defect in message.defects):
        warnings.append("The email seems to have been cut off. Compare the scored text with the original.")
    senders = getattr(message["from"], "addresses", ()) if is_mail else ()
    # Beside a whole essay, a picture in the text is an illustration or a logo.
    files = [part for part in message.walk() if part.get_filename() or part.get_content_type() == "message/rfc822"]
    if len(text.split()) >= _FEW_WORDS:
        files = [part for part in files if part.get_content_maintype() != "image" or _is_attached(part)]
    return Document(
        text,
        tuple(warnings),
        is_mail=is_mail,
        author=senders[0].display_name or senders[0].addr_spec if senders else "",
        attachments=tuple(part.get_filename() or "(another email)" for part in files if is_mail),
    )


def _bodies(part: Message, is_mail: bool) -> Iterator[Document]:
    """Every part that a mail program shows. It starts a new one after each picture in the text."""
    kind = part.get_content_type()
    if kind in ("text/plain", "text/html"):
        yield _text(part, is_mail)
    elif kind.startswith("multipart/") and part.is_multipart():
        parts = cast("list[Message]", part.get_payload())
        shown = parts[:1] if kind == "multipart/related" else parts
        versions = [list(_bodies(each, is_mail)) for each in shown if not (_is_attached(each) or each.get_filename())]
        if kind == "multipart/alternative":
            # The plain version comes first. It may only say that the message is in the other.
            words = [sum(len(body.text.split()) for body in version) for version in versions]
            versions = [each for each, count in zip(versions, words, strict=True) if count >= 0.8 * max(words)][:1]
        yield from (body for version in versions for body in version)


def _is_attached(part: Message) -> bool:
    return part.get_content_disposition() == "attachment"


def _text(part: Message, is_mail: bool) -> Document:
    data, is_page = cast("bytes", part.get_payload(decode=True)), part.get_content_subtype() == "html"
    text = decode(data, part.get_content_charset() or (stated_charset(data) if is_page else ""))
    if is_page:
        return read_html(text, mail=is_mail)
    if str(part.get_param("format")).lower() == "flowed":  # a line that ends in a space goes on in the next
        joint = "" if str(part.get_param("delsp")).lower() == "yes" else " "
        text = re.sub(r"(?<!--) \r?\n(?![>\r\n])", joint, text)
    return Document(text)
