"""Checks that an essay reads, and scores, the same in every format.

    python -m benchmarks.formats CORPORA FOLDER [--essays 50] [--model NAME]

LibreOffice and Chromium write the documents into FOLDER, where they are kept for the next run. Each has a name block,
a list of sources and, where it has pages, a header and page numbers. The reference is the bare essay in a csv file.
"""

import argparse
import csv
import html
import io
import random
import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

from gradecli.core.settings import Settings
from gradecli.intake import read_submissions
from gradecli.tables.table import read_table
from gradecli.text.cleaning import plain_text

NAME_BLOCK = ["Ada Okafor", "Ms. Rivera", "English 10", "3 March 2025"]
SOURCES = ["Works Cited", 'Lindqvist, Maren. "A Made-Up Article." Example Review, vol. 4, 2019, pp. 12-19.']
LONG_WORD = re.compile(r"(?<= )([a-z]{4})(?=[a-z]{3,}[ ,.])")  # gets a soft hyphen, so that lines end in split words
FLAT_DOCUMENT = """<?xml version="1.0" encoding="UTF-8"?>
<office:document xmlns:office="{ns}office:1.0" xmlns:text="{ns}text:1.0" xmlns:style="{ns}style:1.0"
 xmlns:fo="{ns}xsl-fo-compatible:1.0" office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.text">
<office:automatic-styles>
<style:style style:name="Body" style:family="paragraph">
<style:paragraph-properties fo:line-height="{spacing}%" fo:text-indent="0.5in" fo:text-align="{align}"/></style:style>
<style:style style:name="Right" style:family="paragraph"><style:paragraph-properties fo:text-align="end"/></style:style>
<style:page-layout style:name="Page"><style:page-layout-properties fo:margin="0.8in"/></style:page-layout>
</office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="Page"><style:header>
<text:p text:style-name="Right">Okafor <text:page-number>1</text:page-number></text:p>
</style:header></style:master-page></office:master-styles>
<office:body><office:text>{body}</office:text></office:body></office:document>"""


def sample_essays(corpora: Path, count: int) -> dict[str, str]:
    table = read_table(corpora / "persuade" / "essays.csv.gz")
    text = table.column("text")
    rows = random.Random(0).sample(list(table.rows), count)
    return {f"essay{number:03}": row.cells[text] for number, row in enumerate(rows)}


def paragraphs(essay: str) -> list[str]:
    return [*NAME_BLOCK, *(" ".join(line.split()) for line in essay.splitlines() if line.strip()), *SOURCES]


def write_sources(essays: dict[str, str], folder: Path) -> None:
    for number, (name, essay) in enumerate(essays.items()):
        lines = paragraphs(essay)
        escaped = [html.escape(line, quote=False) for line in lines]
        page = "<!doctype html><meta charset=utf-8><title>Essay</title>" + "".join(f"<p>{line}</p>" for line in escaped)
        body = "".join(f'<text:p text:style-name="Body">{line}</text:p>' for line in escaped)
        flat = FLAT_DOCUMENT.format(
            ns="urn:oasis:names:tc:opendocument:xmlns:",
            spacing=(100, 150, 200)[number % 3],
            align=("start", "justify")[number % 2],
            body=body,
        )
        versions = {
            f"fodt/{name}.fodt": flat.encode(),
            f"fodt-hyphenated/{name}.fodt": flat.replace(body, LONG_WORD.sub("\\1\u00ad", body)).encode(),
            f"html/{name}.html": page.encode(),
            f"md/{name}.md": "\n\n".join(lines).encode(),
            f"txt-utf16/{name}.txt": "\r\n".join(lines).encode("utf-16"),
            f"txt-cp1252/{name}.txt": "\r\n".join(lines).encode("cp1252", "replace"),
            f"moodle/Ada Okafor_{number + 1}_assignsubmission_onlinetext/onlinetext.html": page.encode(),
            f"canvas/okaforada{number}_{number + 1}_text.html": f"<h1>Essay 1: Ada Okafor</h1>{page}".encode(),
        }
        for path, data in versions.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)
    for name, separator, encoding in (("reference.csv", ",", "utf-8"), ("semicolons.csv", ";", "utf-16")):
        table = io.StringIO()
        csv.writer(table, delimiter=separator).writerows([("id", "text"), *essays.items()])
        (folder / name).write_bytes(table.getvalue().encode(encoding))


def convert(folder: Path) -> None:
    office = ["soffice", f"-env:UserInstallation={(folder / 'profile').resolve().as_uri()}", "--headless"]
    documents = sorted(folder.glob("fodt/*"))
    table: list[str | Path] = ["--infilter=CSV:44,34,76", folder / "reference.csv"]
    batches: list[tuple[str, Sequence[str | Path]]] = [
        *((kind, documents) for kind in ("docx", "odt", "rtf", "pdf", "html")),
        *((kind, table) for kind in ("xlsx", "xls", "ods")),
        ("hyphenated-pdf", sorted(folder.glob("fodt-hyphenated/*"))),
    ]
    for name, sources in batches:
        target, kind = folder / f"libreoffice-{name}", name.rpartition("-")[2]
        if not target.exists():
            command = [*office, "--convert-to", kind, "--outdir", target, *sources]
            subprocess.run([str(word) for word in command], check=True, capture_output=True)
    (folder / "chromium-pdf").mkdir(exist_ok=True)
    for page in sorted(folder.glob("html/*")):
        printed = folder / "chromium-pdf" / f"{page.stem}.pdf"
        if not printed.exists():
            browser = [shutil.which("chromium") or "google-chrome", "--headless", "--no-sandbox", "--disable-gpu"]
            options = ["--disable-background-networking", f"--print-to-pdf={printed}", page.resolve().as_uri()]
            subprocess.run([*browser, *options], check=True, capture_output=True)


def versions(folder: Path) -> Iterator[Path]:
    return (path for path in sorted(folder.iterdir()) if not path.name.startswith(("profile", "fodt", "reference")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--essays", type=int, default=50)
    parser.add_argument("--model", help="also compare `raw`, with this model")
    options = parser.parse_args()
    write_sources(sample_essays(options.corpora, options.essays), options.folder)
    convert(options.folder)

    def texts(path: Path) -> list[str]:
        return [work.text for work in read_submissions([path], Settings())]

    reference = texts(options.folder / "reference.csv")
    read = {path.name: texts(path) for path in versions(options.folder)}
    distinct = {text for found in (reference, *read.values()) for text in found}
    raw = raw_scores(distinct, options.model) if options.model else {}
    for name, found in read.items():
        pairs = list(zip(reference, found, strict=True))
        same = sum(plain_text(one) == plain_text(other) for one, other in pairs)
        moved = [abs(raw[one][trait] - raw[other][trait]) for one, other in pairs if raw for trait in raw[one]]
        print(
            f"{name:20} same text: {same} of {len(pairs)}", f"  raw moved by at most {max(moved):.3f}" if moved else ""
        )


def raw_scores(texts: set[str], model: str) -> dict[str, dict[str, float]]:
    from gradecli.core.records import Submission
    from gradecli.pipeline.run import mark_submissions

    ordered = sorted(texts)
    submissions = (Submission(id=str(number), text=text) for number, text in enumerate(ordered))
    with mark_submissions(submissions, Settings(model=model)) as run:
        return {ordered[int(result.id)]: {name: score.raw for name, score in result.scores.items()} for result in run}


if __name__ == "__main__":
    main()
