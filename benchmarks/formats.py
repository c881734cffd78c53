"""Checks that an essay reads, and scores, the same in every format.

    python -m benchmarks.formats CORPORA FOLDER [--essays 50] [--model NAME]

LibreOffice, Chromium and pdfLaTeX, where they are installed, write the documents into FOLDER, where they are kept
for the next run. Each has a name block or title page, a list of sources and, where it has pages, a header and page
numbers. The reference is the bare essay.
"""

import argparse
import csv
import io
import random
import re
import shutil
import subprocess
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.essay_layouts import NAME_BLOCK, SOURCES, latex, open_document, web_page, with_headings
from gradecli.core.settings import Settings
from gradecli.intake import read_submissions
from gradecli.tables.table import read_table
from gradecli.text.cleaning import plain_text

LONG_WORD = re.compile(r"(?<= )([a-z]{4})(?=[a-z]{3,}[ ,.])")  # gets a soft hyphen, so that lines end in split words
# What LibreOffice writes: the reference as tables, and each layout as documents.
TABLES = ("xlsx", "xls", "ods")
DOCUMENTS = {
    "essay": ("docx", "odt", "rtf", "pdf", "html"),
    "report": ("docx", "odt", "rtf", "pdf"),
    "columns": ("pdf",),
    "hyphenated": ("pdf",),
}


def sample_essays(corpora: Path, count: int) -> dict[str, str]:
    table = read_table(corpora / "persuade" / "essays.csv.gz")
    text = table.column("text")
    rows = random.Random(0).sample(list(table.rows), count)
    return {f"essay{number:03}": row.cells[text] for number, row in enumerate(rows)}


def paragraphs(essay: str) -> list[str]:
    return [" ".join(line.split()) for line in essay.splitlines() if line.strip()]


def write_sources(essays: dict[str, str], folder: Path) -> None:
    for number, (name, essay) in enumerate(essays.items()):
        body = paragraphs(essay)
        lines, page = [*NAME_BLOCK, *body, *SOURCES], web_page(body)
        hyphenated = [LONG_WORD.sub("\\1\u00ad", paragraph) for paragraph in body]
        versions = {
            f"source-essay/{name}.fodt": open_document(body, number).encode(),
            f"source-columns/{name}.fodt": open_document(body, number, columns=2).encode(),
            f"source-hyphenated/{name}.fodt": open_document(hyphenated, number).encode(),
            f"source-report/{name}.fodt": open_document(
                body, number, columns=1 + number // 2 % 2, report=True
            ).encode(),
            f"source-latex/{name}.tex": latex(body, columns=1 + number % 2).encode(),
            f"html/{name}.html": web_page(body, columns=1 + number % 2).encode(),
            f"txt-wrapped/{name}.txt": "\n\n".join(textwrap.fill(line, 72) for line in lines).encode(),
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
    table: list[str | Path] = ["--infilter=CSV:44,34,76", folder / "reference.csv"]
    batches: dict[str, Sequence[str | Path]] = dict.fromkeys(TABLES, table)
    for layout, kinds in DOCUMENTS.items():
        batches |= {f"{layout}-{kind}": sorted(folder.glob(f"source-{layout}/*")) for kind in kinds}
    for name, sources in batches.items():
        if shutil.which("soffice") and not (target := folder / f"libreoffice-{name}").exists():
            run(*office, "--convert-to", name.rpartition("-")[2], "--outdir", target, *sources)
    if shutil.which("chromium") and not (target := folder / "chromium-pdf").exists():
        target.mkdir()
        browser = ["chromium", "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking"]
        for page in sorted(folder.glob("html/*")):
            run(*browser, f"--print-to-pdf={target / page.stem}.pdf", page.resolve().as_uri())
    if shutil.which("pdflatex") and not (target := folder / "latex-report-pdf").exists():
        target.mkdir()
        for source in sorted(folder.glob("source-latex/*.tex")):
            run("pdflatex", "-interaction=batchmode", f"-output-directory={source.parent}", source, check=False)
            source.with_suffix(".pdf").rename(target / f"{source.stem}.pdf")


def run(*command: str | Path, check: bool = True) -> None:
    subprocess.run([str(word) for word in command], check=check, capture_output=True)


def versions(folder: Path) -> Iterator[Path]:
    return (path for path in sorted(folder.iterdir()) if not path.name.startswith(("profile", "source", "reference")))


def comparable(text: str) -> list[str]:
    """TeX curls straight quotation marks, and each the same way."""
    return [re.sub("['\"]+", "'", plain_text(paragraph)) for paragraph in paragraphs(text)]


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
    reports = ["\n\n".join(with_headings(paragraphs(text))) for text in reference]
    read = {path.name: texts(path) for path in versions(options.folder)}
    distinct = {text for found in (reference, reports, *read.values()) for text in found}
    raw = raw_scores(distinct, options.model) if options.model else {}
    for name, found in read.items():
        pairs = list(zip(reports if "report" in name else reference, found, strict=True))
        words = sum(" ".join(comparable(one)) == " ".join(comparable(other)) for one, other in pairs)
        same = sum(comparable(one) == comparable(other) for one, other in pairs)
        moved = [abs(raw[one][trait] - raw[other][trait]) for one, other in pairs if raw for trait in raw[one]]
        print(f"{name:28} of {len(pairs)}: same words {words}, same paragraphs too {same}", end="")
        print(f", raw moved by at most {max(moved):.3f}" if moved else "")


def raw_scores(texts: set[str], model: str) -> dict[str, dict[str, float]]:
    from gradecli.core.records import Submission
    from gradecli.pipeline.run import mark_submissions

    ordered = sorted(texts)
    submissions = (Submission(id=str(number), text=text) for number, text in enumerate(ordered))
    with mark_submissions(submissions, Settings(model=model)) as run:
        return {ordered[int(result.id)]: {name: score.raw for name, score in result.scores.items()} for result in run}


if __name__ == "__main__":
    main()
