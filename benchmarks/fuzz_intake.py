"""Feeds intake cut and mutated files, each in a folder with one good essay.

    python -m benchmarks.fuzz_intake SAMPLE... [--seconds 60] [--seed 0]

A run fails on any exception, a file that takes over five seconds, or a student without a row. In zipped formats,
half of the mutations change the XML inside, so that they get past the checksums. A failing file is kept.
"""

import argparse
import io
import random
import shutil
import sys
import tempfile
import time
import traceback
import zipfile
from collections import Counter
from pathlib import Path

from gradecli.core.settings import Settings
from gradecli.intake import read_submissions
from gradecli.tables.table import is_table

SLOW_SECONDS = 5
GOOD = "A good essay."
AWKWARD = (b'"', b"\n", b"\r", b"\0", b"\xff\xfe", b"{", b"}", b"\\", b"<", b">", b"99999999", b"-", b",", b"&a;", b" ")


def mutate(data: bytes, chance: random.Random) -> bytes:
    for _ in range(chance.choice((1, 1, 3, 20))):
        at, length = chance.randrange(len(data) + 1), chance.choice((1, 4, 100))
        head, tail = data[:at], data[at:]
        data = chance.choices(
            (
                head,
                head + tail[length:],
                head + chance.randbytes(length) + tail[length:],
                head + chance.choice(AWKWARD) * chance.choice((1, 1, 1, 5000)) + tail,
                head + tail[:length] * 50 + tail,
            ),
            weights=(1, 3, 6, 4, 2),
        )[0]
    return data


def mutate_inside(data: bytes, chance: random.Random) -> bytes:
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(changed, "w") as target:
        parts = source.infolist()
        (victim,) = chance.choices(parts, weights=[part.file_size + 1 for part in parts])
        for part in parts:
            target.writestr(part.filename, mutate(source.read(part), chance) if part is victim else source.read(part))
    return changed.getvalue()


def try_folder(folder: Path, name: str, emails: bool) -> str:
    started = time.process_time()
    intake = read_submissions([folder], Settings(), emails=emails)
    works = list(intake)
    others = [work for work in works if work.source != "good.txt"]
    if len({work.id for work in works}) != intake.expected or GOOD not in [work.text for work in works]:
        raise AssertionError("rows were lost")
    if not others and not (is_table(name) and any(name in note for note in intake.notes)):
        raise AssertionError("the file has neither a row nor a note")
    if time.process_time() - started > SLOW_SECONDS:
        raise AssertionError("too slow")
    return "refused" if all(work.status for work in others) else "read"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path, nargs="+")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance, outcomes = random.Random(options.seed), Counter[str]()
    deadline = time.monotonic() + options.seconds
    while time.monotonic() < deadline:
        sample = chance.choice(options.samples)
        data = sample.read_bytes()
        data = mutate_inside(data, chance) if data[:2] == b"PK" and chance.random() < 0.5 else mutate(data, chance)
        folder = Path(tempfile.mkdtemp(prefix="fuzz-intake-"))
        (folder / "good.txt").write_text(GOOD)
        (folder / sample.name).write_bytes(data)
        try:
            outcomes[try_folder(folder, sample.name, emails=chance.random() < 0.3)] += 1
        except Exception:
            outcomes["failed"] += 1
            print(folder, traceback.format_exc(limit=-2))
        else:
            shutil.rmtree(folder)
    print(f"{outcomes.total():,} files:", dict(outcomes))
    sys.exit(bool(outcomes["failed"]))


if __name__ == "__main__":
    main()
