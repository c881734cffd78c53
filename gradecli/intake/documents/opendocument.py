"""The text of an OpenDocument file, as it reads with its tracked changes accepted."""

import zipfile

from gradecli.files.markup import attribute, check_open_document_unlocked, read_part
from gradecli.files.opendocument_text import paragraphs
from gradecli.intake.documents.document import Document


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
    text = "\n\n".join(paragraph for body in content.iterfind("{*}body") for paragraph in paragraphs(body, hidden))
    return Document(text, pictures=content.find(".//{*}image") is not None)
