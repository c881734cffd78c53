"""Time and memory to write a large workbook, and to read it back once edited. Linux and macOS.

python -m benchmarks.report_cost class.graded.xlsx --essays 20000
"""

import argparse
import resource
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from gradecli.core.records import Result
from gradecli.core.run_info import RunInfo
from gradecli.reports.write import write_report
from gradecli.store.report import read_report


@dataclass(frozen=True)
class Repeated:
    """One class's results, over and over under new ids."""

    info: RunInfo
    results: list[Result]
    students: int

    def __iter__(self) -> Iterator[Result]:
        repeats = islice(cycle(self.results), self.students)
        return (replace(result, id=str(number)) for number, result in enumerate(repeats))

    def __len__(self) -> int:
        return self.students


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", type=Path, help="a report whose results are repeated")
    parser.add_argument("--essays", type=int, default=20_000)
    arguments = parser.parse_args()
    saved = read_report(arguments.report)
    graded = Repeated(saved.info, list(saved), arguments.essays)
    with TemporaryDirectory() as folder:
        path, start = Path(folder) / "large.xlsx", time.process_time()
        write_report(graded, path)
        size = path.stat().st_size / 2**20
        print(f"write: {time.process_time() - start:.1f} CPU s, peak {peak_megabytes():.0f} MB, file {size:.1f} MB")
        # Without its checksum the workbook counts as edited, so every sheet is searched for marks.
        with ZipFile(path, "a") as archive:
            archive.comment = b""
        start = time.process_time()
        read_report(path)
        print(f"read: {time.process_time() - start:.1f} CPU s, peak so far {peak_megabytes():.0f} MB")


if __name__ == "__main__":
    main()
