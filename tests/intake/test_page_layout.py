import textwrap

import pytest

from benchmarks import essay_layouts
from gradecli.intake.documents.printed.ligatures import mend_ligatures

PARAGRAPHS = [
    "The footbridge over the canal has been shut since the winter before last. Everyone who lives on the far bank "
    "now walks an extra mile to school, along a road that has no pavement for most of the way there and no lamps "
    "at all.",
    "The council says that repairs would cost more than it can spare. Yet it pays every week for a bus that carries "
    "the youngest children round, and that bill will never come to an end while the bridge stays shut to them.",
    "A town is held together by small things that nobody notices until they break. We should mend this one before "
    "another winter comes, and before somebody is hurt on the road in the dark.",
]
TEXT = "\n\n".join(PARAGRAPHS)


def column(paragraphs=PARAGRAPHS, x=72, y=700, width=70, indent="   "):
    lines = [line for paragraph in paragraphs for line in textwrap.wrap(paragraph, width, initial_indent=indent)]
    return [(x + 6 * (len(line) - len(line.lstrip())), y - 12 * at, line.lstrip()) for at, line in enumerate(lines)]


def moved(lines, x=0, top=700):
    return [(left + x, y + top - lines[0][1], text) for left, y, text in lines]


@pytest.fixture
def printed(save, make, read):
    return lambda *pages: read(save("a.pdf", make.pdf(*pages)))["a"]


@pytest.mark.parametrize("indent", ["   ", ""])
@pytest.mark.parametrize("drawn_across", [False, True])
def test_columns(printed, indent, drawn_across):
    lines = column(width=36, indent=indent)
    page = lines[:9] + moved(lines[9:], x=240)
    work = printed(sorted(page, key=lambda line: -line[1]) if drawn_across else page)
    assert (work.text, work.flags) == (TEXT, ())


def test_a_line_past_the_margin(printed):
    lines, address = column(indent=""), "https://example.org/bridge"
    lines[1] = (*lines[1][:2], f"{lines[1][2]} {address}")
    assert printed(lines).text.replace(f" {address}", "") == TEXT


def test_a_heading_that_fills_its_line(printed):
    title = "Why the footbridge over the canal should open again this year"
    assert printed([(72, 712, title, 11.4), *column(indent="")]).text == f"{title}\n\n{TEXT}"


@pytest.mark.parametrize(
    "furniture",
    [
        [(300, 90, "1")],
        [(280, 130, "Page 1 of 1")],
        [(72, 724, "Running head: THE BRIDGE 1")],
        [(72, 724, "The bridge"), (490, 724, "1")],
        [(440, 724, "Okafor 1")],
    ],
)
def test_a_header_or_number_on_the_only_page(printed, furniture):
    assert printed(furniture + column()).text == TEXT


def test_a_sentence_goes_on_past_a_footnote_a_page_number_and_a_caption(printed):
    lines = column()
    x, y, text = lines[2]
    mark = (x + 6 * len(text), y + 4, "1", 6)
    note = [(72, 123, "1", 5), (76, 120, "The canal company owns it, and has done since", 8)]
    first = [*lines[:3], mark, *lines[3:5], *note, (300, 90, "1")]
    second = [(150, 600, "Figure 1: The bridge"), *moved(lines[5:], top=570), (72, 120, "it was built.", 8)]
    work = printed(first, [*second, (300, 90, "2")])
    assert work.text == TEXT
    assert {part.kind for part in work.left_out} == {"page header", "footnotes", "caption"}


def test_a_power_is_no_footnote(printed):
    work = printed([(72, 724, "It covers 40 m"), (156, 728, "2", 6), *column(), (72, 560, "2 lanes would do.")])
    assert work.text == f"It covers 40 m2\n\n{TEXT}\n\n2 lanes would do."


def test_an_accent_printed_over_its_letter(printed):
    acute = r"\302"
    assert printed([(72, 700, "The caf"), (114, 700, acute), (114, 700, "e is shut.")]).text == "The café is shut."


def test_a_drop_capital(printed):
    lines = column([PARAGRAPHS[0][1:], *PARAGRAPHS[1:]])
    assert printed([(60, 676, "T", 40), *lines]).text == TEXT


@pytest.mark.parametrize(
    ("extracted", "mended"),
    [
        ("The \0rst o\0ce can a\0ord it", "The first office can afford it"),
        ("ﬁne waﬄes", "fine waffles"),
        ("informa5on and a ques5on in 1955", "information and a question in 1955"),
        ("a \0at roof", "a \ufffdat roof"),
        ("write to me@home or you@work", "write to me@home or you@work"),
    ],
)
def test_ligatures(extracted, mended):
    assert mend_ligatures(extracted) == mended


def test_a_word_that_cannot_be_mended_is_flagged_and_located(printed):
    work = printed(column([TEXT.replace("footbridge", r"foot\001ridge")]))
    assert [work.text[start:end] for start, end in work.damaged] == ["foot\ufffdridge"]
    assert [flag.code for flag in work.flags] == ["extraction"]


@pytest.mark.parametrize(
    "typed",
    [
        "\r\n".join(f"\t{paragraph}  " for paragraph in PARAGRAPHS),
        "\n\n\n".join(textwrap.fill(paragraph, 72) for paragraph in PARAGRAPHS),
        "\n".join(textwrap.fill(paragraph, 60, initial_indent="    ") for paragraph in PARAGRAPHS),
    ],
)
def test_plain_text_however_it_marks_paragraphs(save, read, typed):
    assert read(save("a.txt", typed))["a"].text == TEXT


@pytest.mark.parametrize(("kind", "variety", "columns"), [("docx", 0, 1), ("odt", 0, 1), ("pdf", 2, 1), ("pdf", 3, 2)])
def test_a_report_reads_the_same_in_every_layout(save, read, libreoffice_writer, kind, variety, columns):
    source = save("a.fodt", essay_layouts.open_document(PARAGRAPHS * 6, variety, columns=columns, report=True))
    work = read(libreoffice_writer(source, kind))["a"]
    assert work.text.split("\n\n") == essay_layouts.with_headings(PARAGRAPHS * 6)
    assert (work.name, work.flags) == ("Ada Okafor", ())
