"""What every reader of a document gives back."""

import re
from dataclasses import dataclass

from gradecli.core.records import LeftOut

PAGE_BREAK = "\f"  # readers put it where a new page starts a paragraph, which helps to tell a title page
BULLET = re.compile("[•◦▪●○■‣\uf0b7\uf0a7\uf0d8] *")
CAPTION = re.compile(
    r"(?i:figure|fig\.|table|chart|graph|image|picture|photo|illustration|diagram|exhibit) ?\d{1,2}(\.\d{1,2})?[a-z]?"
    r"(?:[.:]?$|[.:] | ?[–—-] ?[A-Z]| (?=[A-Z]))"
)


@dataclass(frozen=True)
class Document:
    text: str
    warnings: tuple[str, ...] = ()  # reasons to compare the text with the original
    left_out: tuple[LeftOut, ...] = ()
    is_damaged: bool = False  # throughout, so that no error in it is certainly the student's
    pictures: bool = False
    heading: str = ""  # of a web page
    is_mail: bool = False
    author: str = ""  # of an email
    attachments: tuple[str, ...] = ()
