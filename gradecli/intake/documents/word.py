"""The text of a Word document, as it reads with its tracked changes accepted."""

import zipfile

from gradecli.files.markup import Element, attribute, local_name, read_part
from gradecli.intake.documents.document import Document

# A text box is stored twice: once for Word, and once as a fallback for older programs.
_UNSEEN = {"del", "moveFrom", "Fallback", "pPr", "rPr", "rt"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_FEW_WORDS = 15


def read_word(package: zipfile.ZipFile) -> Document:
    main = next(
        attribute(link, "Target").lstrip("/")
        for link in read_part(package, "_rels/.rels")
        if attribute(link, "Type").endswith("/officeDocument")
    )
    document = read_part(package, main)
    walk = _Walk(_hidden_styles(package))
    text = walk.text(document)
    warnings: list[str] = []
    if document.find(".//{*}altChunk") is not None:
        warnings.append("Part of the document is an embedded file, which was not read. Save it again in Word.")
    if sum(len(walk.text(run).split()) for run in document.iter("{*}r") if _is_faint(run)) > _FEW_WORDS:
        warnings.append("Some of the scored text is white or tiny, and may not show. Compare it with the original.")
    pictures = any("/media/" in f"/{name}" for name in package.namelist())
    return Document(text, tuple(warnings), pictures=pictures)


class _Walk:
    def __init__(self, hidden_styles: set[str]) -> None:
        self._hidden_styles = hidden_styles
        self._boxes: list[str] = []

    def text(self, element: Element) -> str:
        name = local_name(element)
        if name == "t":
            return element.text or ""
        if name in _UNSEEN or self._is_hidden(element, name):
            return ""
        if name in _CHARACTERS:
            return _CHARACTERS[name]
        if name == "txbxContent":
            self._boxes.append("".join(map(_Walk(self._hidden_styles).text, element)))
            return ""
        text = "".join(map(self.text, element))
        if name != "p":
            return text
        # Boxes follow the paragraph that anchors them, so that they do not split a sentence.
        boxes, self._boxes = "".join(self._boxes), []
        joined = element.find("{*}pPr/{*}rPr/{*}del") is not None and not boxes
        return text if joined else f"{text}\n\n{boxes}"

    def _is_hidden(self, element: Element, name: str) -> bool:
        if name == "sdt":
            contents = element.find("{*}sdtPr/{*}docPartObj/{*}docPartGallery")
            generated = contents is not None and attribute(contents, "val") == "Table of Contents"
            return generated or _is_on(element.find("{*}sdtPr/{*}showingPlcHdr"))
        if name == "tr":
            return element.find("{*}trPr/{*}del") is not None
        if name == "r" and (vanish := element.find("{*}rPr/{*}vanish")) is not None:
            return _is_on(vanish)
        if name in ("r", "p") and self._hidden_styles:
            style = element.find("{*}rPr/{*}rStyle" if name == "r" else "{*}pPr/{*}pStyle")
            return style is not None and attribute(style, "val") in self._hidden_styles
        return False


def _hidden_styles(package: zipfile.ZipFile) -> set[str]:
    if "word/styles.xml" not in package.namelist():
        return set()
    styles = read_part(package, "word/styles.xml").iterfind("{*}style")
    return {attribute(style, "styleId") for style in styles if _is_on(style.find("{*}rPr/{*}vanish"))}


def _is_faint(run: Element) -> bool:
    """White text may stand on a dark ground, so it is flagged and not left out."""
    looks = {(local_name(look), attribute(look, "val").upper()) for look in run.iterfind("{*}rPr/*")}
    return not looks.isdisjoint({("color", "FFFFFF"), *(("sz", str(half_points)) for half_points in range(1, 7))})


def _is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch, "val") not in ("0", "false", "off")
