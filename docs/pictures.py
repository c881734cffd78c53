"""Draws the pictures from the synthetic class: python docs/pictures.py. Needs LibreOffice and Chromium."""

import io
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageChops, ImageOps
from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

DOCS = Path(__file__).resolve().parent
COMMAND = ["grade", "essays.csv", "--prompt", "prompt.txt"]
SHEETS = ("Summary", "Mark first", "Review")
STUDENT = "4406"


def run(folder: Path, *words: str | Path) -> str:
    colours = os.environ | {"FORCE_COLOR": "1", "TERM": "xterm-256color", "COLUMNS": "96"}
    return subprocess.run(words, cwd=folder, env=colours, check=True, capture_output=True, text=True).stdout


def save(image: Image.Image, name: str) -> None:
    image = image.convert("RGB")
    background = image.getpixel((0, 0))
    used = ImageChops.difference(image, Image.new("RGB", image.size, background)).getbbox()
    ImageOps.expand(image.crop(used), 16, background).quantize(128).save(DOCS / "pictures" / f"{name}.png")


def photograph(page: Path, name: str) -> None:
    shot = page.with_suffix(".png")
    options = ["--headless", "--no-sandbox", "--hide-scrollbars", "--window-size=980,2000", f"--screenshot={shot}"]
    run(page.parent, "chromium", *options, page.as_uri())
    save(Image.open(shot), name)


def terminal(folder: Path, printed: str) -> None:
    console = Console(record=True, width=96, file=io.StringIO())
    tables = Text.from_ansi(printed)
    console.print(f"$ {' '.join(COMMAND)}\n", tables[: tables.plain.index("About the input")], sep="", highlight=False)
    page = folder / "terminal.html"
    page.write_text(console.export_html(theme=MONOKAI), encoding="utf-8")
    photograph(page, "terminal")


def sheets(folder: Path) -> None:
    run(folder, "soffice", "--headless", "--convert-to", "pdf", "essays.graded.xlsx")
    pages = list(pypdfium2.PdfDocument(folder / "essays.graded.pdf"))
    for sheet in SHEETS:
        page = next(page for page in pages if f".xlsx: {sheet}" in page.get_textpage().get_text_range())
        save(page.render(scale=1.5, crop=(0, 45, 0, 0)).to_pil(), sheet.lower().replace(" ", "-"))


def main() -> None:
    (DOCS / "pictures").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(DOCS.parent / "examples", Path(scratch) / "class")
        terminal(folder, run(folder, sys.executable, "-m", "gradecli", *COMMAND[1:]))
        sheets(folder)
        run(folder, sys.executable, "-m", "gradecli", "feedback", "essays.graded.xlsx")
        photograph(next((folder / "essays.graded.feedback").glob(f"*{STUDENT}*.html")), "feedback")


if __name__ == "__main__":
    main()
