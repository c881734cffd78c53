"""Draws the pictures from the synthetic class: python docs/pictures.py. Needs LibreOffice and Chromium."""

import csv
import io
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageChops, ImageOps
from playwright.sync_api import Page, sync_playwright
from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

from gradecli.store.report import read_report

DOCS = Path(__file__).resolve().parent
COMMAND = ["grade", "essays.csv", "--prompt", "prompt.txt"]
SHEETS = ("Summary", "Mark first", "Review")
STUDENT = "4406"
NOTED = slice(0, 6)  # words
SETTLED = "import('/static/server.js').then((server) => server.inTurn(() => {}))"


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


def mark_class(page: Page, folder: Path) -> None:
    """The dozen get the marks in marks.csv, or else the model's."""
    with (folder / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        given = {row["id"]: row["overall"] for row in csv.DictReader(file)}
    results = list(read_report(folder / "essays.graded.xlsx"))

    def press(*keys: str) -> None:
        for key in keys:
            page.keyboard.press(key)
            page.evaluate(SETTLED)

    for _ in range(12):
        result = results[int(page.url.partition("#")[2]) - 1]
        press(given.get(result.id, str(result.scores["overall"].mark)), "Enter")
    press("/")
    page.keyboard.insert_text(STUDENT)
    press("Enter", "s")
    page.keyboard.insert_text(" ".join(next(each for each in results if each.id == STUDENT).text.split()[NOTED]))
    press("Enter")
    page.keyboard.insert_text("Good: you say at once where you stand.")
    press("Enter", "w")
    page.keyboard.insert_text("Your reasons are clear. Now give each one an example.")
    press("Escape")
    page.wait_for_selector("#said:empty", state="attached")
    page.screenshot(path=DOCS / "pictures" / "marking.png")
    press("q")
    page.screenshot(path=DOCS / "pictures" / "finish.png")


def marking_page(folder: Path) -> None:
    command = [sys.executable, "-m", "gradecli", "review", "essays.graded.xlsx", "--no-browser"]
    own_bank = os.environ | {"HOME": str(folder), "XDG_DATA_HOME": str(folder)}
    with subprocess.Popen(command, cwd=folder, env=own_bank, stdout=subprocess.PIPE, text=True) as server:
        try:
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(viewport={"width": 1366, "height": 768})
                page.goto(next(iter(server.stdout or ())).strip())
                page.wait_for_selector("#text p")
                mark_class(page, folder)
        finally:
            server.terminate()


def main() -> None:
    (DOCS / "pictures").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(DOCS.parent / "examples", Path(scratch) / "class")
        terminal(folder, run(folder, sys.executable, "-m", "gradecli", *COMMAND[1:]))
        sheets(folder)
        run(folder, sys.executable, "-m", "gradecli", "feedback", "essays.graded.xlsx")
        photograph(next((folder / "essays.graded.feedback").glob(f"*{STUDENT}*.html")), "feedback")
        marking_page(folder)


if __name__ == "__main__":
    main()
