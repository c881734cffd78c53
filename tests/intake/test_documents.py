from email.message import EmailMessage

import pytest

from gradecli.core.errors import GradeError
from gradecli.intake.documents import read_text
from gradecli.intake.documents.printed import hyphens

OFFICE = "urn:oasis:names:tc:opendocument:xmlns:"
EDITED = f"""<?xml version="1.0" encoding="UTF-8"?>
<office:document xmlns:office="{OFFICE}office:1.0" xmlns:text="{OFFICE}text:1.0"
 xmlns:style="{OFFICE}style:1.0" xmlns:draw="{OFFICE}drawing:1.0" xmlns:table="{OFFICE}table:1.0"
 xmlns:svg="{OFFICE}svg-compatible:1.0" xmlns:xlink="http://www.w3.org/1999/xlink"
 xmlns:dc="http://purl.org/dc/elements/1.1/"
 office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.text">
<office:automatic-styles><style:style style:name="H" style:family="text"><style:text-properties text:display="none"/>
</style:style><style:page-layout style:name="P"/></office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="P">
<style:header><text:p>HEADER</text:p></style:header></style:master-page></office:master-styles>
<office:body><office:text><text:tracked-changes>
<text:changed-region text:id="d"><text:deletion><office:change-info><dc:creator>A</dc:creator>
<dc:date>2025-03-03T09:00:00</dc:date></office:change-info><text:p>DELETED</text:p></text:deletion></text:changed-region>
<text:changed-region text:id="i"><text:insertion><office:change-info><dc:creator>A</dc:creator>
<dc:date>2025-03-03T09:00:00</dc:date></office:change-info></text:insertion></text:changed-region>
</text:tracked-changes>
<text:p>Zoë’s <text:change text:change-id="d"/><text:change-start text:change-id="i"/>inserted<text:change-end
 text:change-id="i"/> <text:span text:style-name="H">HIDDEN</text:span><office:annotation><text:p>COMMENT</text:p>
</office:annotation><text:a xlink:href="https://example.org/">link</text:a><text:line-break/>broken 😀<draw:frame
 text:anchor-type="char" svg:width="2in"><draw:text-box><text:p>boxed</text:p></draw:text-box></draw:frame></text:p>
<table:table><table:table-column table:number-columns-repeated="2"/>
<table:table-row><table:table-cell><text:p>left</text:p>
</table:table-cell><table:table-cell><text:p>right</text:p></table:table-cell></table:table-row></table:table>
</office:text></office:body></office:document>"""


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


@pytest.mark.parametrize("kind", ["docx", "odt", "rtf"])
def test_an_edited_document_saved_by_libreoffice(save, libreoffice_writer, kind):
    words = read_text(libreoffice_writer(save("edited.fodt", EDITED), kind)).split()
    assert words == ["Zoë’s", "inserted", "link", "broken", "😀", "boxed", "left", "right"]


def test_word_counts_what_shows_once(save, make):
    box = f"<w:txbxContent><w:p>{run('boxed')}</w:p></w:txbxContent>"
    body = (
        f"<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>{run('One')}<w:ins>{run(' two')}</w:ins>"
        f"<w:del>{run('NO')}</w:del>"
        f"<w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice>"
        f"<mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>"
        f"<w:moveFrom>{run('NO')}</w:moveFrom><w:moveTo>{run(' three')}</w:moveTo>{run('NO', '<w:vanish/>')}"
        + run(" four", '<w:vanish w:val="0"/>')
        + "<w:r><w:instrText>HYPERLINK NO</w:instrText><w:br/></w:r>"
        f"<w:sdt><w:sdtContent>{run('five')}</w:sdtContent></w:sdt>"
        f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{run('NO')}</w:sdtContent></w:sdt></w:p>"
    )
    assert read_text(save("a.docx", make.docx(body))) == "One two three four\nfive\n\nboxed"


def test_entities_are_not_resolved(save, make):
    other = save("other.txt", "OUTSIDE")
    prolog = f'<!DOCTYPE d [<!ENTITY a "INSIDE"><!ENTITY b SYSTEM "{other.as_uri()}">]>'
    assert read_text(save("a.docx", make.docx("Mine&a;&b;", prolog))) == "Mine"


def test_rich_text(save):
    data = rb"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 A;}}{\*\x X}Caf\'e9 {\v NO}{\deleted NO}\u8220?a\'94\par b}"
    assert read_text(save("a.rtf", data)) == "Café “a”\n\nb"


def test_html(save):
    page = (
        "<title>NO</title><style>.x{display:none}</style><script>NO</script><p>One <b>t</b>wo\nthree<br>four"
        '<span class="x">NO</span><del>NO</del><!-- NO --><i hidden>NO</i> &amp; <p style="display: none">NO<p>five'
        "</body></html>" + "<font>" * 400 + " six"
    )
    assert read_text(save("a.html", page)) == "One two three\nfour &\n\nfive six"


def test_markdown(save):
    text = "---\ntitle: NO\n---\n# Title\n\n    A *good* [link](https://example.org).\n\n2. Two\n\n- Point"
    assert read_text(save("a.md", text)) == "Title\n\nA good link.\n\n2. Two\n\nPoint"


def test_pdf_paragraphs_hyphens_and_page_headers(save, make, monkeypatch):
    monkeypatch.setattr(hyphens, "is_word", {"library", "well", "read"}.__contains__)
    first = [(72, 700, "The town should keep its fine old li-"), (72, 688, "brary open, since a town that is well-")]
    first += [(72, 676, "read is rich."), (72, 664, "It costs little to run, and it will go")]
    second = [(72, 700, "on for years.")]
    pages = [[(400, 750, f"Okafor {n}"), *lines, (300, 40, f"- {n} -")] for n, lines in ((1, first), (2, second))]
    assert read_text(save("a.pdf", make.pdf(*pages))) == (
        "The town should keep its fine old library open, since a town that is well-read is rich.\n\n"
        "It costs little to run, and it will go on for years."
    )


def test_a_one_page_pdf_loses_its_header_and_keeps_its_headings(save, make):
    lines = [
        "Dear Senator-",
        "A first line that runs up to the margin",
        "and a second line that does so as well",
        "Works Cited",
    ]
    page = [(72, 748, "Riverside School"), *((72, 700 - 12 * at, line) for at, line in enumerate(lines))]
    assert read_text(save("a.pdf", make.pdf(page))) == "{}\n\n{} {}\n\n{}".format(*lines)


def test_white_text_is_flagged(save, make, read, essay):
    white = run(essay, '<w:color w:val="ffffff"/>')
    assert "white" in read(save("a.docx", make.docx(f"<w:p>{run(essay)}{white}</w:p>")))["a"].flags[0].message


def test_the_bytes_choose_the_reader(save, make):
    assert read_text(save("a.pdf", make.docx("Word"))) == "Word"
    assert read_text(save("a.doc", rb"{\rtf1 Rich}")) == "Rich"


def test_every_unreadable_file_gets_a_row_and_advice(save, make, read, essay):
    compound = b"\xd0\xcf\x11\xe0" + bytes(100)
    cases = {
        "scan.pdf": (make.pdf([]), "scan"),
        "photo.HEIC": (b"x", "photo"),
        "pasted.docx": (make.docx("<w:p/>", **{"word/media/image1.png": "x"}), "photo"),
        "mac.pages": (make.zip({"Index/Document.iwa": "x"}), "Export it"),
        "old.doc": (compound, "save it as .docx"),
        "stub.gdoc": (b'{"doc_id": "1"}', "Drive in a browser"),
        "locked.docx": (compound + "EncryptedPackage".encode("utf-16-le"), "password"),
        "cut.docx": (make.docx(essay)[:200], "cut off"),
        "half.pdf": (make.pdf([(72, 700, "Text")])[:300], "cut off"),
        "short.rtf": (rb"{\rtf1 Text", "cut off"),
        "noise.txt": (bytes(range(256)), "readable text"),
        "slides.pptx": (make.zip({"ppt/a.xml": "x"}), "kind of file"),
        "swollen.docx": (make.docx("a" * 21 * 2**20), "limit"),
        "dense.html": ("<p>" * 700_000, "limit"),
        "denser.rtf": (rb"{\rtf1 " + rb"\b" * 700_000 + b"}", "limit"),
        "broken.zip": (b"PK\x03\x04", "damaged"),
    }
    found = read(save("class", {"good.txt": essay} | {name: data for name, (data, _) in cases.items()}))
    assert found.pop("good").text == essay
    assert len(found) == len(cases)
    for work in found.values():
        assert work.status == "unreadable"
        assert cases[work.source][1] in work.reason


def test_garbled_text_is_flagged(save, read, essay):
    assert read(save("a.txt", essay.replace("e", "\ufffd")))["a"].flags[0].code == "extraction"


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(GradeError, match=r"no file .*gone\.txt"):
        read_text(tmp_path / "gone.txt")


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        ("plain", "Dear Zoë,\n\nYes.\n\nOn 3 March 2025, Zoë wrote:\n> Will you?\n"),
        ("html", "<p>Dear Zoë,<p>Yes.<div>On 3 March 2025, Zoë wrote:</div><blockquote><p>Will<br>you?</blockquote>"),
        ("html", '<p>Dear Zoë,<p>Yes.<div class="gmail_quote"><div>Zoë:</div><blockquote>Will you?</blockquote></div>'),
        (
            "html",
            "<p>Dear Zoë,<p>Yes.<hr><div><b>From:</b> Zoë<br><b>Sent:</b> Monday<br><b>To:</b> Ada</div>Will you?",
        ),
    ],
)
def test_an_email_is_read_without_what_it_quotes(save, read, kind, body):
    message = EmailMessage()
    message["From"], message["Subject"] = "Ada Okafor <ada@example.org>", "Re: Monday"
    message.set_content(body, subtype=kind, cte="base64")
    work = read(save("a.eml", message.as_bytes()), emails=True)["a"]
    assert (work.text, work.name) == ("Dear Zoë,\n\nYes.", "Ada Okafor")
    assert [(part.kind, "you?" in part.text) for part in work.left_out] == [("quoted reply", True)]
