"""How soon `grade review` opens a large report in Chromium, and how soon the next essay appears.

python -m benchmarks.review_speed class.graded.xlsx --essays 2000
"""

import argparse
import os
import random
import shutil
import statistics
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from benchmarks.report_cost import Repeated
from gradecli.reports.write import write_report
from gradecli.store.report import read_report

_STARTS = 3
_BETWEEN_KEYS = 200  # ms
# Each time ends once the frame that shows it has been drawn.
_STOPWATCH = """async () => {
  const shown = await import("/static/work.js"), address = location.hash;
  const until = async (isSo) => {
    do await new Promise(requestAnimationFrame); while (!isSo());
    await new Promise((drawn) => setTimeout(drawn));
    return performance.now();
  };
  const enter = new Promise((done) => addEventListener("keydown", (e) => e.key === "Enter" && done(e.timeStamp)));
  window.lap = enter.then(async (start) => [
    (await until(() => location.hash !== address)) - start, (await until(() => shown.work.is_fitted)) - start,
  ]);
}"""


@contextmanager
def opened(page: Page, report: Path) -> Iterator[float]:
    """The seconds from starting the command to the first essay."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "gradecli", "review", str(report), "--no-browser", "--port", "0"]
    # An installed program has its modules compiled, and the comment bank must not be the user's own.
    own = {"PYTHONDONTWRITEBYTECODE": "", "XDG_DATA_HOME": str(report.parent)}
    with Popen(command, stdout=PIPE, stderr=DEVNULL, text=True, env=os.environ | own) as server:
        try:
            page.goto(next(iter(server.stdout or ())).strip())
            page.wait_for_selector("#text p")
            yield time.perf_counter() - start
        finally:
            server.terminate()


def opening(page: Page, report: Path) -> str:
    """The first start is not counted, since it may compile the program."""
    times = []
    for _ in range(1 + _STARTS):
        with opened(page, report) as seconds:
            times.append(seconds)
    return f"{statistics.median(times[1:]):.1f} s ({min(times[1:]):.1f} to {max(times[1:]):.1f})"


def lap(page: Page, mark: str) -> list[float]:
    """Milliseconds from Enter to the next essay, and to its new suggestion. Without a `mark`, Enter keeps one."""
    page.evaluate(_STOPWATCH)
    if mark:
        page.keyboard.press(mark)
        page.wait_for_timeout(_BETWEEN_KEYS)
    page.keyboard.press("Enter")
    return page.evaluate("window.lap")


def summary(laps: Sequence[float]) -> str:
    return f"median {statistics.median(laps):.0f} ms, 95% within {statistics.quantiles(laps, n=20)[-1]:.0f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", type=Path, help="an unmarked report on 1 to 6, whose results are repeated")
    parser.add_argument("--essays", type=int, default=2_000)
    parser.add_argument("--marks", type=int, default=140, help="how many to mark")
    arguments = parser.parse_args()
    if arguments.marks >= arguments.essays:
        parser.error("--marks must be fewer than --essays, or there would be no next essay to wait for.")
    saved, draw = read_report(arguments.report), random.Random(0)
    scored = [result for result in saved if result.scores]
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        write_report(Repeated(saved.info, scored, arguments.essays), report := Path(folder) / "large.graded.xlsx")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        print(f"{arguments.essays:,} essays open in {opening(page, report)}")
        with opened(page, report):
            marks = [draw.choice("2345") if turn < 12 or turn % 2 else "" for turn in range(arguments.marks)]
            appearing, refitting = zip(*(lap(page, mark) for mark in marks), strict=True)
            print(f"the next essay appears: {summary(appearing)}")
            print(f"its suggestion has followed that mark: {summary(refitting)}")
        print(f"with {arguments.marks} marks in the journal, they open in {opening(page, report)}")


if __name__ == "__main__":
    main()
