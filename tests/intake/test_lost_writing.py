from email.message import EmailMessage

import pytest

from gradecli.intake.documents import read_text

LINKS = '<Relationships><Relationship Id="c" Type="x/aFChunk" Target="{}"/></Relationships>'
CHUNK = '<w:altChunk xmlns:r="r" r:id="c"/>'
ONE_FILE_PAGE = (
    'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n--b\n'
    'Content-Type: text/html; charset="utf-8"\n'
    "Content-Transfer-Encoding: quoted-printable\n\n<p>Caf=C3=A9</p>\n--b--\n"
)


def paragraph(text, settings=""):
    return f"<w:p><w:pPr>{settings}</w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>"


@pytest.mark.parametrize("suffix", ["html", "mht", "rtf", "txt", "docx"])
def test_a_file_embedded_in_word_is_read_in_its_place(save, make, read, suffix):
    inner = {
        "html": "<p>Café",
        "mht": ONE_FILE_PAGE,
        "rtf": r"{\rtf1 Caf\'e9}",
        "txt": "Café",
        "docx": make.docx("Café"),
    }
    parts = {"word/_rels/document.xml.rels": LINKS.format(f"/word/c.{suffix}"), f"word/c.{suffix}": inner[suffix]}
    work = read(save("a.docx", make.docx(paragraph("One") + CHUNK + paragraph("Two"), **parts)))["a"]
    assert (work.text, work.flags) == ("One\n\nCafé\n\nTwo", ())


def test_writing_that_word_keeps_elsewhere_is_flagged(save, make, read, essay):
    files = {
        "missing.docx": make.docx(paragraph(essay) + CHUNK),
        "object.docx": make.docx(essay, **{"word/embeddings/Document1.docx": make.docx(essay)}),
        "header.docx": make.docx("Title", **{"word/header1.xml": f"<hdr><t>{essay}</t></hdr>"}),
    }
    assert [len(work.flags) for work in read(save("class", files)).values()] == [1, 1, 1]


def test_a_drop_capital_and_an_emoji_in_word(save, make):
    emoji = "<mc:AlternateContent><mc:Choice/><mc:Fallback><w:t>😀</w:t></mc:Fallback></mc:AlternateContent>"
    body = paragraph("W", '<w:framePr w:dropCap="margin"/>') + f"<w:p><w:r><w:t>ell </w:t>{emoji}</w:r></w:p>"
    assert read_text(save("a.docx", make.docx(body))) == "Well 😀"


def test_an_essay_typed_into_the_contents_box_is_read(save, make, read, essay):
    gallery = '<w:sdtPr><w:docPartObj><w:docPartGallery w:val="Table of Contents"/></w:docPartObj></w:sdtPr>'
    entry = paragraph("The library 1", '<w:pStyle w:val="TOC1"/>')
    body = f"<w:sdt>{gallery}<w:sdtContent>{paragraph('Contents')}{entry}{paragraph(essay)}</w:sdtContent></w:sdt>"
    assert read(save("a.docx", make.docx(body)))["a"].text == essay


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (rb"One {\pict\bin5 }}\x{}two", "One two"),
        (rb"{\fonttbl{\f1\fcharset161 A;}{\f2\fcharset128 B;}}\'e9 {\f1 \'e1}\f2 \'83e\plain \'e9", "é αテé"),
        (rb"\ansicpg1251 \'e4\'e0", "да"),
        (rb"\u8212\emdash a\{b\}", "—a{b}"),
        (rb"One{\*\do\dptxbx{\dptxbxtext boxed}}\par", "One\n\nboxed"),
    ],
)
def test_rich_text(save, body, text):
    assert read_text(save("a.rtf", rb"{\rtf1 " + body + b"}\r\n\0")) == text


def test_rich_text_after_a_stray_brace_is_read_and_flagged(save, read):
    work = read(save("a.rtf", rb"{\rtf1 {\b One}} two\par three}"))["a"]
    assert (work.text, len(work.flags)) == ("One two\n\nthree", 1)


@pytest.mark.parametrize(
    "page",
    [
        "<p>One" + "<span>" * 3000 + "<p>Łódź",
        '<td style="font-size:0"><p style="font-size:12px">One</p><p style="font-size:1em">Łódź',
        '<meta charset="windows-1250"><p>One<p>Łódź'.encode("cp1250"),
        '<meta charset="iso-8859-1"><p>One<p>Łódź',
    ],
    ids=["unclosed", "spacer", "charset", "wrong charset"],
)
def test_web_pages(save, page):
    assert read_text(save("a.html", page)) == "One\n\nŁódź"


@pytest.mark.parametrize("opening", ["<b>" * 11_000, "<!--", "<button>", "<div hidden>"], ids=len)
def test_a_page_that_swallows_its_text_is_flagged(save, read, essay, opening):
    assert [flag.code for flag in read(save("a.html", f"<p>Title{opening}{essay}"))["a"].flags] == ["extraction"]


def test_an_email_is_read_past_its_pictures(save, read, essay):
    message = EmailMessage()
    message.set_content(essay)
    message.add_attachment(b"GIF89a", "image", "gif", disposition="inline", filename="map.gif")
    message.add_attachment("<p>The end.</p>", subtype="html", disposition="inline")
    work = read(save("a.eml", message.as_bytes()))["a"]
    assert (work.text, work.flags) == (f"{essay}\n\nThe end.", ())


def test_an_email_whose_plain_version_is_a_stub(save, read, essay):
    message = EmailMessage()
    message.set_content("Please use a mail program that shows HTML.")
    message.add_alternative(f'<blockquote style="margin:0 0 0 40px">{essay}</blockquote>', subtype="html")
    assert read(save("a.eml", message.as_bytes()))["a"].text == essay


@pytest.mark.parametrize(
    ("charset", "codec", "word"),
    [("windows-874", "cp874", "สวัสดี"), ("iso-8859-8-i", "iso8859-8", "שלום"), ("x-unknown", "utf-8", "café")],
)
def test_an_emails_charset(save, charset, codec, word):
    assert read_text(save("a.eml", f"Content-Type: text/plain; charset={charset}\n\n{word}".encode(codec))) == word


def test_a_forwarded_essay_is_flagged(save, read, essay):
    work = read(save("a.eml", f"Subject: Fwd\n\nHere it is.\n\n---------- Forwarded message ---------\n{essay}"))["a"]
    assert "forwarded" in work.flags[0].message
