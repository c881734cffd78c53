"""Times the whole command against its limit and against what a user would otherwise run. Keep the machine idle.

python -m benchmarks.speed DATA [--scaling]
"""

import csv
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from gradecli.models.bundle import Bundle
from gradecli.models.encoder import Encoder
from gradecli.models.manifest import EssayManifest
from gradecli.models.parallel import map_chunks
from gradecli.models.session import usable_cores
from gradecli.tables.table import read_table

ESSAYS = 1000
ROUNDS = 3  # a shared machine's speed drifts, so each is timed in turn, several times


def command(*words: str | Path) -> tuple[float, float]:
    """Seconds, and peak megabytes as Linux reports them, which is never less than this process holds."""
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "gradecli", *words], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"grade {words} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def graded(texts: list[str], count: int) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        with (Path(folder) / "essays.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([("id", "text"), *enumerate(islice(cycle(texts), count))])
        return command(Path(folder) / "essays.csv", "--device", "cpu")


def rate(work: Callable[[], object], essays: int) -> float:
    start = time.perf_counter()
    work()
    return essays / (time.perf_counter() - start)


def bare_encoder(texts: list[str]) -> float:
    bundle = Bundle.open("essay")
    window = bundle.manifest_as(EssayManifest).network.window
    assert window
    encoder = Encoder(bundle.folder, window, "cpu")
    windows = [encoder.windower(text) for text in texts]
    return rate(lambda: list(map_chunks(lambda chunk: [encoder.run(w).shape for w in chunk], windows, 2)), len(texts))


def encoder_in_torch(texts: list[str]) -> float:
    """The same architecture in 32 bits. It leaves out the features and the small network, which flatters torch."""
    import torch

    from gradecli.text.windows import Windower
    from trainer.encoder.network import WindowEncoder

    settings = Bundle.open("essay").manifest.recipe["encoder"]
    encoder = WindowEncoder(settings["name"], settings["layers"]).eval()
    windows = map(Windower(encoder.tokenizer, settings["window"]), texts)
    with torch.inference_mode():
        return rate(
            lambda: [encoder(*map(torch.from_numpy, (w.ids, w.shapes, w.mask))).shape for w in windows], len(texts)
        )


def roberta(texts: list[str]) -> float:
    """As a user would write it, reading only the first 512 tokens."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer, model = (kind.from_pretrained("FacebookAI/roberta-base") for kind in (AutoTokenizer, AutoModel))
    with torch.inference_mode():
        return rate(
            lambda: [model(**tokenizer(text, truncation=True, return_tensors="pt"))[0].shape for text in texts],
            len(texts),
        )


def main(data: Path, scaling: bool) -> None:
    table = read_table(data / "persuade" / "essays.csv.gz")
    texts = [row.cells[table.column("text")] for row in table.rows]
    random.Random(0).shuffle(texts)  # prompts differ in length, and the file is in their order
    print(f"{usable_cores()} cores. grade --help: {min(command('--help')[0] for _ in range(5)):.2f} s")
    for count in (1, 150, *((300, 3000, 2000, 20000) if scaling else ())):
        seconds, megabytes = graded(texts, count)
        print(f"grade, {count:,} essays to a workbook: {seconds:.1f} s, {megabytes:.0f} MB")
    measures: dict[str, Callable[[], float]] = {
        "whole command": lambda: ESSAYS / graded(texts, ESSAYS)[0],
        "bare encoder": lambda: bare_encoder(texts[:ESSAYS:2]),
        "encoder in torch": lambda: encoder_in_torch(texts[:ESSAYS:10]),
        "roberta-base": lambda: roberta(texts[:ESSAYS:40]),
    }
    rounds = [{title: measure() for title, measure in measures.items()} for _ in range(ROUNDS)]
    for title in measures:
        ratios = sorted(rates["whole command"] / rates[title] for rates in rounds)
        print(
            f"{title}: {median(rates[title] for rates in rounds):.1f} essays a second; the whole command is "
            f"{median(ratios):.2f} times as fast ({ratios[0]:.2f} to {ratios[-1]:.2f})"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--scaling" in sys.argv)
