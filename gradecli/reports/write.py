"""Writes a report in the format that its name asks for."""

from pathlib import Path

from gradecli.core.run_info import Graded
from gradecli.reports.csv_report import write_csv
from gradecli.reports.jsonl_report import write_jsonl
from gradecli.store.destination import atomic_write, refuse_to_replace


def write_report(graded: Graded, path: Path) -> None:
    with atomic_write(path) as temporary:
        match path.suffix.lower():
            case ".jsonl":
                write_jsonl(graded, temporary)
            case ".csv":
                write_csv(graded, temporary)
            case _:
                from gradecli.reports.workbook.book import write_workbook

                write_workbook(graded, temporary, path)
        # Someone may have opened or edited an earlier report while the essays were being scored.
        refuse_to_replace(path)
