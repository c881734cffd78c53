"""What every reader of a document gives back."""

from dataclasses import dataclass

from gradecli.core.records import LeftOut


@dataclass(frozen=True)
class Document:
    text: str
    warnings: tuple[str, ...] = ()  # reasons to compare the text with the original
    left_out: tuple[LeftOut, ...] = ()
    pictures: bool = False
    heading: str = ""  # of a web page
    is_mail: bool = False
    author: str = ""  # of an email
    attachments: tuple[str, ...] = ()
