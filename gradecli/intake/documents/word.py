"""The text of a Word document, as it reads with its tracked changes accepted."""

import posixpath
import re
import zipfile
from collections.abc import Callable, Iterator
from itertools import takewhile
from pathlib import PurePosixPath
from urllib.parse import unquote

from gradecli.files import limits
from gradecli.files.markup import Element, attribute, local_name, read_bytes, read_part
from gradecli.intake.documents.document import PAGE_BREAK, Document

ReadEmbedded = Callable[[bytes, str], Document]  # from a file's bytes and suffix

_UNSEEN = {"del", "moveFrom", "pPr", "rPr", "rt"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_CONTENTS_STYLE = re.compile(r"TOC ?(\d|Heading)|TableofFigures", re.IGNORECASE)
_CONTENTS_ENTRY_WORDS = 25
_BESIDE_THE_BODY = re.compile(r"word/(header|footer|footnotes|endnotes|diagrams/data)\d*\.xml")
_EMBEDDED_DOCUMENT = re.compile(r"word/embeddings/.*\.doc[xm]?")
_FEW_WORDS = 15
_MOST_EMBEDDED = 100
_WIDEST_TABLE = 63  # Word's own limit
_NOT_READ = "Part of the document is another file within it, which was not read. Paste its text into the document."


def read_word(package: zipfile.ZipFile, read_embedded: ReadEmbedded | None) -> Document:
    main = _main_part(package)
    document = read_part(package, main)
    embedded = _embedded(package, main, document, read_embedded)
    walk = _Walk(_hidden_styles(package), {name: part.text for name, part in embedded.items()})
    text = walk.text(document)
    warnings = [warning for part in embedded.values() for warning in part.warnings]
    if document.find(".//{*}subDoc") is not None or any(map(_EMBEDDED_DOCUMENT.fullmatch, package.namelist())):
        warnings.append(_NOT_READ)
    faint = (run for run in document.iter("{*}r") if _is_faint(run))
    if sum(len((piece.text or "").split()) for run in faint for piece in run.iterfind("{*}t")) > _FEW_WORDS:
        warnings.append("Some of the scored text is white or tiny, and may not show. Compare it with the original.")
    if walk.hidden_words + _words_beside_the_body(package) > max(3 * _FEW_WORDS, len(text.split())):
        warnings.append("Most of the writing is hidden, or in notes, headers or diagrams, and was not read.")
    pictures = any("/media/" in f"/{name}" for name in package.namelist())
    return Document(text, tuple(dict.fromkeys(warnings)), pictures=pictures)


def read_word_tables(package: zipfile.ZipFile) -> list[tuple[str, list[list[str]]]]:
    """The line above each table that holds no other, and its rows. A merged cell's text fills all that it covers."""
    walk, tables = _Walk(_hidden_styles(package), {}), []
    for table in read_part(package, _main_part(package)).iter("{*}tbl"):
        rows: list[list[str]] = []
        for row in table.iter("{*}tr") if table.find(".//{*}tbl") is None else ():
            cells = [""] * _columns(row.find("{*}trPr/{*}gridBefore"), 0)
            for cell in row.iter("{*}tc"):
                merge, above = cell.find("{*}tcPr/{*}vMerge"), rows[-1][len(cells) :] if rows else []
                is_continued = merge is not None and attribute(merge, "val") != "restart" and above
                text = above[0] if is_continued else walk.text(cell).replace(PAGE_BREAK, "")
                cells += [text] * _columns(cell.find("{*}tcPr/{*}gridSpan"), 1)
            rows += [] if _is_withdrawn(row, "tr") else [cells]
        before = takewhile(lambda element: local_name(element) != "tbl", table.itersiblings(preceding=True))
        caption = next(filter(None, (" ".join(walk.text(element).split()) for element in before)), "")
        tables += [(caption, rows)] if rows else []
    return tables


def _columns(span: Element | None, default: int) -> int:
    return default if span is None else min(int(attribute(span, "val")), _WIDEST_TABLE)


def _main_part(package: zipfile.ZipFile) -> str:
    return next(target for _, kind, target in _links(package, "") if kind.endswith("/officeDocument"))


def _links(package: zipfile.ZipFile, part: str) -> Iterator[tuple[str, str, str]]:
    """The id, type and target of each of a part's relationships."""
    folder, name = posixpath.split(part)
    if (links := posixpath.join(folder, "_rels", f"{name}.rels")) in package.namelist():
        for link in read_part(package, links):
            target = posixpath.normpath(posixpath.join(folder, unquote(attribute(link, "Target")))).lstrip("/")
            yield attribute(link, "Id"), attribute(link, "Type"), target


def _embedded(package: zipfile.ZipFile, main: str, document: Element, read: ReadEmbedded | None) -> dict[str, Document]:
    """Web editors save a .docx whose text is a web page inside it, which Word converts on opening."""
    names = list(dict.fromkeys(attribute(chunk, "id") for chunk in document.iter("{*}altChunk")))
    targets = {name: target for name, _, target in _links(package, main)} if names else {}
    parts, room = dict.fromkeys(names, Document("", (_NOT_READ,))), limits.MARKUP_BYTES
    for name in names[:_MOST_EMBEDDED]:
        if read and targets.get(name) in package.namelist() and package.getinfo(targets[name]).file_size <= room:
            data = read_bytes(package, targets[name])
            room -= len(data)
            try:
                parts[name] = read(data, PurePosixPath(targets[name]).suffix.lower())
            except limits.Unreadable:
                continue
    return parts


class _Walk:
    def __init__(self, hidden_styles: set[str], embedded: dict[str, str]) -> None:
        self._hidden_styles, self._embedded = hidden_styles, embedded
        self._boxes: list[str] = []
        self.hidden_words = 0

    def text(self, element: Element) -> str:
        name = local_name(element)
        if name == "t":
            return element.text or ""
        if name in _UNSEEN or _is_withdrawn(element, name):
            return ""
        if self._is_hidden(element, name):
            self.hidden_words += _count_words(element)
            return ""
        if name in _CHARACTERS:
            return _CHARACTERS[name] + PAGE_BREAK * (attribute(element, "type") == "page")
        if name == "altChunk":
            return self._embedded.pop(attribute(element, "id"), "") + "\n\n"
        if name == "AlternateContent":
            return self._first_version(element)
        if name == "txbxContent":
            self._boxes.append("".join(map(_Walk(self._hidden_styles, {}).text, element)))
            return ""
        text = "".join(map(self.text, element))
        return self._paragraph(element, text) if name == "p" else text

    def _first_version(self, versions: Element) -> str:
        """A text box is stored twice, for Word and for older programs. An emoji is text only in the second."""
        boxes = len(self._boxes)
        return next((text for version in versions if (text := self.text(version)) or len(self._boxes) > boxes), "")

    def _paragraph(self, paragraph: Element, text: str) -> str:
        # Boxes follow the paragraph that anchors them, so that they do not split a sentence.
        boxes, self._boxes = "".join(self._boxes), []
        settings = {local_name(setting): setting for setting in paragraph.iterfind("{*}pPr/*")}
        if _is_contents_entry(paragraph, settings) and len(text.split()) <= _CONTENTS_ENTRY_WORDS:
            text = PAGE_BREAK * (PAGE_BREAK in text)
        if "framePr" in settings and attribute(settings["framePr"], "dropCap", "none") != "none":
            return text
        if paragraph.find("{*}pPr/{*}rPr/{*}del") is not None and not boxes:
            return text
        new_page = _is_on(settings.get("pageBreakBefore")) or _starts_page(paragraph)
        return f"{PAGE_BREAK * new_page}{text}\n\n{boxes}{PAGE_BREAK * ('sectPr' in settings)}"

    def _is_hidden(self, element: Element, name: str) -> bool:
        if name == "r" and (vanish := element.find("{*}rPr/{*}vanish")) is not None:
            return _is_on(vanish)
        if name in ("r", "p") and self._hidden_styles:
            style = element.find("{*}rPr/{*}rStyle" if name == "r" else "{*}pPr/{*}pStyle")
            return style is not None and attribute(style, "val") in self._hidden_styles
        return name == "sdt" and _is_on(element.find("{*}sdtPr/{*}showingPlcHdr"))


def _is_withdrawn(element: Element, name: str) -> bool:
    return name == "tr" and element.find("{*}trPr/{*}del") is not None


def _starts_page(paragraph: Element) -> bool:
    """As Word last laid it out, which shows a title page that is filled up with empty lines."""
    first = next(paragraph.iter("{*}t", "{*}lastRenderedPageBreak"), None)
    return first is not None and local_name(first) != "t"


def _is_contents_entry(paragraph: Element, settings: dict[str, Element]) -> bool:
    """Not all that is in the list's box, since it is easy to go on typing an essay there."""
    if "pStyle" in settings and _CONTENTS_STYLE.fullmatch(attribute(settings["pStyle"], "val")):
        return True
    links = paragraph.iterfind("{*}hyperlink")
    return any(attribute(link, "anchor").startswith(("_Toc", "__RefHeading")) for link in links) and (
        paragraph.find("{*}r/{*}t") is None
    )


def _count_words(element: Element) -> int:
    return sum(len((piece.text or "").split()) for piece in element.iter("{*}t"))


def _words_beside_the_body(package: zipfile.ZipFile) -> int:
    names = list(filter(_BESIDE_THE_BODY.fullmatch, package.namelist()))
    return sum(_count_words(read_part(package, name)) for name in names[:_MOST_EMBEDDED])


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
