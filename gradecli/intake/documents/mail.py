"""The body of an email saved as .eml."""

import email
import re
from typing import TYPE_CHECKING, cast

from gradecli.files.file import decode
from gradecli.intake.documents.document import Document
from gradecli.intake.documents.web import read_html

if TYPE_CHECKING:
    from email.message import EmailMessage


def read_mail(data: bytes) -> Document:
    from email.policy import default

    message = email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf"), policy=default)
    bodies = (message.get_body((kind,)) for kind in ("plain", "html"))
    text = next((text for body in bodies if body and (text := _text(cast("EmailMessage", body))).strip()), "")
    senders = message["from"].addresses if message["from"] else ()
    return Document(
        text,
        is_mail=True,
        author=senders[0].display_name or senders[0].addr_spec if senders else "",
        attachments=tuple(name for part in message.iter_attachments() if (name := part.get_filename())),
    )


def _text(body: "EmailMessage") -> str:
    declared = body.get_content_charset() not in (None, "us-ascii", "iso-8859-1", "unknown-8bit")
    text = body.get_content() if declared else decode(cast("bytes", body.get_payload(decode=True)))
    if body.get_content_subtype() == "html":
        return read_html(text, mail=True).text
    if str(body.get_param("format")).lower() == "flowed":  # a line that ends in a space goes on in the next
        joint = "" if str(body.get_param("delsp")).lower() == "yes" else " "
        return re.sub(r"(?<!--) \r?\n(?![>\r\n])", joint, text)
    return text
