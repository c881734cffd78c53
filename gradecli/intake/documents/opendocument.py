"""The text of an OpenDocument file, as it reads with its tracked changes accepted."""

import zipfile

from gradecli.files.markup import attribute, check_open_document_unlocked, local_name, read_part
from gradecli.files.opendocument_text import paragraphs
from gradecli.intake.documents.document import PAGE_BREAK, Document

_XML_PAGE_BREAK = "\ufdd0"  # XML cannot hold a form feed


def read_open_document(package: zipfile.ZipFile) -> Document:
    check_open_document_unlocked(package)
    content = read_part(package, "content.xml")
    styled = [content, *([read_part(package, "styles.xml")] if "styles.xml" in package.namelist() else [])]
    hidden = {
        attribute(style, "name")
        for part in styled
        for style in part.iter("{*}style")
        if any(attribute(properties, "display") == "none" for properties in style)
    }
    new_page = {
        attribute(style, "name")
        for style in content.iter("{*}style")
        if any(attribute(properties, "break-before") == "page" for properties in style)
    }
    for paragraph in content.iter("{*}p", "{*}h"):
        is_pushed_over = len(paragraph) and not paragraph.text and local_name(paragraph[0]) == "soft-page-break"
        if is_pushed_over or attribute(paragraph, "style-name") in new_page:
            paragraph.text = _XML_PAGE_BREAK + (paragraph.text or "")
    text = "\n\n".join(paragraph for body in content.iterfind("{*}body") for paragraph in paragraphs(body, hidden))
    text = text.replace(_XML_PAGE_BREAK, PAGE_BREAK)
    return Document(text, pictures=content.find(".//{*}image") is not None)
