"""The text that a browser would show of a web page or a Markdown file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from lxml import etree

from gradecli.core.records import LeftOut
from gradecli.files import limits
from gradecli.intake.documents.document import PAGE_BREAK, Document

_NOT_TEXT = {"script", "style", "del", "rt"}
_UNSEEN = {"title", "template", "noscript", "nav", "footer", "svg", "button", "select", "iframe"}
_BLOCKS = {
    *("p", "div", "h1", "h2", "h3", "h4", "h5", "h6", "li", "dt", "dd", "td", "th", "tr", "caption", "pre", "hr"),
    *("blockquote", "section", "article", "main", "header", "aside", "address", "figcaption", "center", "ul", "ol"),
    *("table", "figure", "details", "summary", "legend", "textarea"),
}
_HIDING = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all|opacity\s*:\s*0\s*(;|$)", re.IGNORECASE
)
_APPARATUS = re.compile(r"mso-element\s*:\s*(comment|header|footer|footnote|endnote)", re.IGNORECASE)
_EDITORS_CLASSES = {
    *("msoDel", "MsoCommentReference", "MsoCommentText", "MsoFootnoteReference", "MsoEndnoteReference"),
    *("sdfootnoteanc", "sdfootnote", "sdendnoteanc", "sdendnote"),
}
_FONT_SIZE = re.compile(r"font-size\s*:\s*(?P<zero>0(px|pt|em)?\s*(;|$))?", re.IGNORECASE)
_NEW_PAGE = re.compile(r"break-before\s*:\s*(always|page)", re.IGNORECASE)
_CLASS_SELECTOR = re.compile(r"\w*\.([\w-]+)")
_EARLY_END = re.compile(r"</(body|html)\s*>", re.IGNORECASE)  # browsers show what follows, and lxml would not
_CHARSET = re.compile(rb"""<meta[^<>]{0,100}charset\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
_SPACE = re.compile(r"[ \t\r\n\f]+")
_DEEPEST_TAG = 10_000  # the parser looks through all the open tags at each stray closing one
_MANY_WORDS = 40


def stated_charset(page: bytes) -> str:
    found = _CHARSET.search(page[:4096])
    return found[1].decode("ascii") if found else ""


def read_html(page: str, *, mail: bool = False) -> Document:
    """With `mail`, the lines of a quoted message start with `>`, as in a plain email."""
    markup = _EARLY_END.sub("", page).replace("\0", "").encode(errors="replace")
    limits.check_tags(markup)
    reader: Any = _Reader(mail)
    warnings = []
    try:
        # As events, since lxml stops building a tree, without a word, once unclosed tags nest too deep.
        etree.fromstring(markup or b" ", etree.HTMLParser(target=reader, encoding="utf-8", huge_tree=True))
    except _TooDeep:
        warnings.append("The page has too many unclosed tags to be read to its end. Compare it with the original.")
    text, unseen = _tidy(reader.shown), _tidy(reader.unseen)
    if page.rfind("<!--") > page.rfind("-->"):
        unseen += page.rpartition("<!--")[2]
    if len(unseen.split()) > max(_MANY_WORDS, len(text.split()) / 2):
        warnings.append("Much of the page's text is hidden, and was not read. Compare it with the original.")
    return Document(
        text,
        tuple(warnings),
        (LeftOut("hidden text", unseen[: limits.ESSAY_CHARACTERS]),) if len(unseen.split()) > _MANY_WORDS else (),
        pictures=reader.has_pictures,
        heading=_tidy(reader.shown[slice(*reader.heading)]) if len(reader.heading) == 2 else "",
    )


def read_markdown(text: str) -> Document:
    from markdown_it import MarkdownIt

    text = re.sub(r"\A---\r?\n(\w[\w -]*:.*\n)+---\r?\n", "", text.replace("\0", ""))  # front matter
    text = re.sub(r"(?m)^( *\d+)([.)] )", r"\1\\\2", text)  # the numbers of a list were typed, so they stay
    # Students indent paragraphs, which Markdown would take for code.
    return read_html(MarkdownIt("commonmark", {"breaks": True}).enable("table").disable("code").render(text))


class _TooDeep(Exception):
    pass


@dataclass(frozen=True, slots=True)
class _Open:
    """An open tag, with what it inherits."""

    name: str = ""
    not_text: bool = False
    hidden: bool = False
    tiny: bool = False  # mail programs set a size of 0 around text that has a size of its own
    quoted: bool = False
    preformatted: bool = False


class _Reader:
    """Takes the parser's events."""

    def __init__(self, mail: bool) -> None:
        self.shown: list[str] = []
        self.unseen: list[str] = []
        self.heading: list[int] = []  # where the first starts and ends in `shown`
        self.has_pictures = False
        self._mail, self._open = mail, [_Open()]
        self._sheet: list[str] = []
        self._hidden_classes: set[str] = set()

    def start(self, name: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) > _DEEPEST_TAG:
            raise _TooDeep
        outer, style, classes = self._open[-1], attributes.get("style", ""), attributes.get("class", "").split()
        size = _FONT_SIZE.search(style)
        is_apparatus = (
            not _EDITORS_CLASSES.isdisjoint(classes)
            or attributes.get("title") in ("header", "footer")  # LibreOffice's page headers
            or bool(_APPARATUS.search(style))
        )
        is_hidden = "hidden" in attributes or bool(_HIDING.search(style) or self._hidden_classes.intersection(classes))
        self._open.append(
            _Open(
                name,
                outer.not_text or name in _NOT_TEXT or is_apparatus,
                outer.hidden or name in _UNSEEN or is_hidden,
                bool(size["zero"]) if size else outer.tiny,
                outer.quoted or (self._mail and _is_quoted_message(name, attributes)),
                outer.preformatted or name in ("pre", "textarea") or "pre-" in style,
            )
        )
        self.has_pictures |= name == "img"
        if name == "h1" and not self.heading:
            self.heading.append(len(self.shown))
        if name in _BLOCKS or name == "br":
            self._add(("\n" if name == "br" else "\n\n") + PAGE_BREAK * bool(_NEW_PAGE.search(style)))

    def end(self, name: str) -> None:
        closed = self._open.pop() if len(self._open) > 1 else self._open[0]
        if name in _BLOCKS and not (closed.hidden or closed.not_text):
            self._add("\n\n")
        if name == "h1" and len(self.heading) == 1:
            self.heading.append(len(self.shown))
        if name == "style":
            self._hidden_classes |= _hidden_classes("".join(self._sheet))
            self._sheet = []

    def data(self, text: str) -> None:
        if self._open[-1].name == "style":
            self._sheet.append(text)
        self._add(text if self._open[-1].preformatted else _SPACE.sub(" ", text))

    def close(self) -> None:
        """lxml calls this."""

    def _add(self, text: str) -> None:
        within = self._open[-1]
        if not within.not_text:
            pieces = self.unseen if within.hidden or (within.tiny and text.strip()) else self.shown
            pieces.append(text.replace("\n", "\n>") if within.quoted else text)


def _tidy(pieces: list[str]) -> str:
    lines = (re.sub("[ \t\r]+", " ", line).strip(" \xa0") for line in "".join(pieces).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join("" if line == ">" else line for line in lines)).strip()


def _is_quoted_message(name: str, attributes: Mapping[str, str]) -> bool:
    """Mail programs also use a blockquote, with no rule beside it, for what the writer indents."""
    classes, style = attributes.get("class", "").split(), attributes.get("style", "").replace(" ", "")
    is_indent = "margin" in style and "border-left" not in style and attributes.get("type") != "cite"
    return (name == "blockquote" and not is_indent) or "gmail_quote" in classes or "yahoo_quoted" in classes


def _hidden_classes(sheet: str) -> set[str]:
    """From a style sheet's simple rules. Those for printing or small screens are passed by."""
    hidden = set()
    for rule in sheet.partition("@media")[0].split("}"):
        selectors, _, declarations = rule.partition("{")
        size = _FONT_SIZE.search(declarations.strip())
        if _HIDING.search(declarations.strip()) or (size and size["zero"]):
            found = (_CLASS_SELECTOR.fullmatch(selector.strip()) for selector in selectors.split(","))
            hidden |= {selector[1] for selector in found if selector}
    return hidden
