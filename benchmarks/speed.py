"""Times the whole command against its limit and against what a user would otherwise run. Keep the machine idle.

python -m benchmarks.speed DATA [--scaling] [--card]

--card writes the figures into the bundled model's card.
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

import numpy as np
from tokenizers import Tokenizer

from gradecli.models.bundle import CARD_FILE, Bundle
from gradecli.models.encoder import TOKENIZER_FILE, open_encoder
from gradecli.models.essay_models import prose_reader
from gradecli.models.parallel import map_chunks
from gradecli.models.session import usable_cores
from gradecli.tables.table import read_table
from gradecli.text.tokens.packing import Packer

ESSAYS = 1000
CLASS_SIZES = (1, 150, ESSAYS)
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


def packed(texts: list[str]) -> list[dict[str, np.ndarray]]:
    bundle = Bundle.open("essay")
    prose, tokenizer = prose_reader(bundle.folder), Tokenizer.from_file(str(bundle.folder / TOKENIZER_FILE))
    packer = Packer(tokenizer, bundle.manifest.recipe["encoder"]["window"], prose.lexicon)
    return [packer(prose(text).sentences()).inputs for text in texts]


def bare_encoder(texts: list[str]) -> float:
    graph, essays = open_encoder(Bundle.open("essay").folder, "cpu"), packed(texts)
    return rate(lambda: list(map_chunks(lambda chunk: [len(graph.run(own)) for own in chunk], essays, 2)), len(texts))


def encoder_in_torch(texts: list[str]) -> float:
    """The same architecture in 32 bits. It leaves out the text work and the small network, which flatters torch."""
    import torch

    from trainer.reader.networks import SentenceEncoder

    settings = Bundle.open("essay").manifest.recipe["encoder"]
    encoder, essays = SentenceEncoder(settings["name"], settings["layers"]).eval(), packed(texts)
    with torch.inference_mode():
        return rate(lambda: [encoder(*map(torch.from_numpy, own.values())).shape for own in essays], len(texts))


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


def main(data: Path, scaling: bool, card: bool) -> None:
    table = read_table(data / "persuade" / "essays.csv.gz")
    texts = [row.cells[table.column("text")] for row in table.rows]
    random.Random(0).shuffle(texts)  # prompts differ in length, and the file is in their order
    lines = [f"{usable_cores()} cores. grade --help: {min(command('--help')[0] for _ in range(5)):.2f} s"]
    for count in (*CLASS_SIZES, *((20000,) if scaling else ())):
        seconds, megabytes = graded(texts, count)
        lines.append(f"grade, {count:,} essays to a workbook: {seconds:.1f} s, {megabytes:.0f} MB")
    measures: dict[str, Callable[[], float]] = {
        "whole command": lambda: ESSAYS / graded(texts, ESSAYS)[0],
        "bare encoder": lambda: bare_encoder(texts[:ESSAYS:4]),
        "encoder in torch": lambda: encoder_in_torch(texts[:ESSAYS:20]),
        "roberta-base": lambda: roberta(texts[:ESSAYS:40]),
    }
    rounds = [{title: measure() for title, measure in measures.items()} for _ in range(ROUNDS)]
    for title in measures:
        ratios = sorted(rates["whole command"] / rates[title] for rates in rounds)
        against = f"; the whole command is {median(ratios):.2f} times as fast ({ratios[0]:.2f} to {ratios[-1]:.2f})"
        speed = median(rates[title] for rates in rounds)
        lines.append(f"{title}: {speed:.1f} essays a second{against * (title != 'whole command')}")
    print(*lines, sep="\n")
    if card:
        path, heading = Bundle.open("essay").folder / CARD_FILE, "\n## Speed\n\n"
        method = f"From `benchmarks.speed` on PERSUADE's essays: the median of {ROUNDS} rounds, and their range.\n\n"
        before = path.read_text(encoding="utf-8").partition(heading)[0]
        path.write_text(before + heading + method + "".join(f"- {line}\n" for line in lines), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--scaling" in sys.argv, "--card" in sys.argv)
