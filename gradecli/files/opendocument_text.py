"""The visible paragraphs of an OpenDocument element, be it a document or a cell."""

from collections.abc import Collection, Iterator

from gradecli.files.markup import Element, attribute, local_name

_UNSEEN = {
    *("tracked-changes", "annotation", "note", "hidden-text", "page-number", "page-count", "table-of-content"),
    *("title", "desc", "binary-data", "forms", "number", "ruby-text", ""),
}
_SPACING = {"s": " ", "tab": "\t", "line-break": "\n"}


def paragraphs(element: Element, hidden_styles: Collection[str] = ()) -> Iterator[str]:
    for child in element:
        if not _is_seen(child, hidden_styles):
            continue
        if local_name(child) in ("p", "h"):
            boxes: list[str] = []
            yield _inline(child, hidden_styles, boxes)
            yield from boxes
        else:
            yield from paragraphs(child, hidden_styles)


def _inline(element: Element, hidden_styles: Collection[str], boxes: list[str]) -> str:
    """A paragraph's own text. Text boxes anchored in it go to `boxes`, so that they do not split a sentence."""
    pieces = [element.text or ""]
    for child in element:
        if local_name(child) in _SPACING:
            pieces.append(_SPACING[local_name(child)])
        elif ":drawing:" in str(child.tag):
            boxes += paragraphs(child, hidden_styles)
        elif _is_seen(child, hidden_styles):
            pieces.append(_inline(child, hidden_styles, boxes))
        pieces.append(child.tail or "")
    return "".join(pieces)


def _is_seen(element: Element, hidden_styles: Collection[str]) -> bool:
    hidden = attribute(element, "display") == "none" or attribute(element, "style-name") in hidden_styles
    return not hidden and local_name(element) not in _UNSEEN
