"""Opens the XML inside Office and OpenDocument files. Entities are never resolved."""

import zipfile

from lxml import etree

from gradecli.files import limits
from gradecli.files.file import LOCKED

Element = etree._Element


def read_bytes(package: zipfile.ZipFile, name: str, limit: int = limits.MARKUP_BYTES) -> bytes:
    size = package.getinfo(name).file_size
    limits.check_size(size, limit, "The text in the file")
    with package.open(name) as part:
        return part.read(size)


def read_part(package: zipfile.ZipFile, name: str, limit: int = limits.MARKUP_BYTES) -> Element:
    markup = read_bytes(package, name, limit)
    limits.check_tags(markup, limit)
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    return etree.fromstring(markup, parser)


def local_name(element: Element) -> str:
    """The tag without its namespace, which differs between versions of a format. An entity has none."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def attribute(element: Element, name: str, default: str = "") -> str:
    return next((str(value) for title, value in element.items() if str(title).rpartition("}")[2] == name), default)


def check_open_document_unlocked(package: zipfile.ZipFile) -> None:
    manifest = "META-INF/manifest.xml"
    if manifest in package.namelist() and read_part(package, manifest).find(".//{*}encryption-data") is not None:
        raise limits.Unreadable(LOCKED)
