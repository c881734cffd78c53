"""The text that a browser would show of a web page or a Markdown file."""

import re

from lxml import etree

from gradecli.files import limits
from gradecli.files.markup import Element, local_name
from gradecli.intake.documents.document import Document

_UNSEEN = {
    "head",
    "title",
    "script",
    "style",
    "template",
    "noscript",
    "del",
    "nav",
    "footer",
    "svg",
    "button",
    "rt",
    "",
}
_BLOCKS = {
    *("p", "div", "h1", "h2", "h3", "h4", "h5", "h6", "li", "dt", "dd", "td", "th", "tr", "caption", "pre", "hr"),
    *("blockquote", "section", "article", "main", "header", "aside", "address", "figcaption", "center", "ul", "ol"),
}
_HIDING = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all|mso-element\s*:\s*(comment|header|footer)"
    r"|(font-size|opacity)\s*:\s*0(px|pt|em)?\s*(;|$)",
    re.IGNORECASE,
)
_CLASS_SELECTOR = re.compile(r"\w*\.([\w-]+)")
_EDITORS_CLASSES = {"msoDel", "MsoCommentReference", "MsoCommentText", "sdfootnoteanc", "sdfootnote"}
_EARLY_END = re.compile(r"</(body|html)\s*>", re.IGNORECASE)  # browsers show what follows, and lxml would not
_SPACE = re.compile(r"[ \t\r\n\f]+")


def read_html(page: str, *, mail: bool = False) -> Document:
    """With `mail`, the lines of a quoted message start with `>`, as in a plain email."""
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, remove_comments=True, huge_tree=True)
    markup = _EARLY_END.sub("", page).encode(errors="replace")
    limits.check_tags(markup)
    root = etree.fromstring(markup or b" ", parser)
    if root is None:
        return Document("")
    hidden = _EDITORS_CLASSES | _hidden_classes(root)
    heading = next(root.iter("h1"), None)
    return Document(
        _text(root, hidden, mail),
        pictures=root.find(".//img") is not None,
        heading="" if heading is None else _text(heading, hidden, mail),
    )


def read_markdown(text: str) -> Document:
    from markdown_it import MarkdownIt

    text = re.sub(r"\A---\r?\n(\w[\w -]*:.*\n)+---\r?\n", "", text)  # front matter
    text = re.sub(r"(?m)^( *\d+)([.)] )", r"\1\\\2", text)  # the numbers of a list were typed, so they stay
    # Students indent paragraphs, which Markdown would take for code.
    return read_html(MarkdownIt("commonmark", {"breaks": True}).enable("table").disable("code").render(text))


def _text(root: Element, hidden_classes: set[str], mail: bool) -> str:
    """Walks with a stack, since unclosed tags nest deeper than Python recurses."""
    pieces = []
    pending: list[tuple[Element | str, bool, bool]] = [(root, False, False)]
    while pending:
        item, quoted, preformatted = pending.pop()
        if isinstance(item, str):
            pieces.append(item)
            continue
        if _is_hidden(item, hidden_classes):
            continue
        name = local_name(item)
        inner = quoted or (mail and _is_quoted_message(item))
        preformatted = preformatted or name == "pre" or "pre-" in item.get("style", "")
        edge = "\n\n" if name in _BLOCKS else "\n" if name == "br" else ""
        pieces += [edge + (">" if edge and inner else ""), _spaced(item.text, preformatted, inner)]
        pending.append((edge + (">" if quoted else "") if name in _BLOCKS else "", quoted, False))
        for child in reversed(item):
            pending += [(_spaced(child.tail, preformatted, inner), inner, False), (child, inner, preformatted)]
    lines = (_SPACE.sub(" ", line).strip() for line in "".join(pieces).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join("" if line == ">" else line for line in lines)).strip()


def _spaced(text: str | None, preformatted: bool, quoted: bool) -> str:
    if preformatted:
        return (text or "").replace("\n", "\n>" if quoted else "\n")
    return _SPACE.sub(" ", text or "")


def _is_hidden(element: Element, hidden_classes: set[str]) -> bool:
    return (
        local_name(element) in _UNSEEN
        or element.get("hidden") is not None
        or element.get("title") in ("header", "footer")  # LibreOffice's page headers
        or bool(_HIDING.search(element.get("style", "")))
        or not hidden_classes.isdisjoint(element.get("class", "").split())
    )


def _is_quoted_message(element: Element) -> bool:
    classes = element.get("class", "").split()
    return local_name(element) == "blockquote" or "gmail_quote" in classes or "yahoo_quoted" in classes


def _hidden_classes(root: Element) -> set[str]:
    """From the simple rules of the page's style sheets. Those for printing or small screens are passed by."""
    hidden = set()
    for sheet in root.iter("style"):
        for rule in (sheet.text or "").partition("@media")[0].split("}"):
            selectors, _, declarations = rule.partition("{")
            if _HIDING.search(declarations.strip()):
                found = (_CLASS_SELECTOR.fullmatch(selector.strip()) for selector in selectors.split(","))
                hidden |= {selector[1] for selector in found if selector}
    return hidden
