import csv
import random
from functools import partial
from pathlib import Path

import pytest

from gradecli.checks.classmates import Classmates
from gradecli.checks.screening import Screener
from gradecli.core.records import Result, Status
from gradecli.models.bundle import BUNDLED

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


@pytest.fixture(scope="session")
def english():
    return BUNDLED / "cts"


@pytest.fixture(scope="session")
def prompt():
    return (EXAMPLES / "prompt.txt").read_text(encoding="utf-8").strip()


@pytest.fixture(scope="session")
def examples():
    with (EXAMPLES / "essays.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["id"]: row["text"] for row in csv.DictReader(file)}


@pytest.fixture(scope="session")
def honest(examples):
    """The synthetic class without its blank, off-topic, too short and repetitive work."""
    return {key: text for key, text in examples.items() if key not in ("4408", "4413", "4415", "4417")}


@pytest.fixture(scope="session")
def essay(examples):
    return examples["4414"]


@pytest.fixture(scope="session")
def screen(english):
    return lambda text, prompt="": Screener(english, prompt).screen(text)


@pytest.fixture(scope="session")
def checker():
    """For a bundle's folder, a function that gives each id's flags by code, for those that have any."""

    def check(folder, texts, prompt=""):
        screener, classmates = Screener(folder, prompt), Classmates(folder, prompt)
        results = [Result(id=key, status=Status.SCORED, **vars(screener.screen(text))) for key, text in texts.items()]
        for result in results:
            classmates.add(result)
        return {key: {flag.code: flag.message for flag in flags} for key, flags in classmates.flags(results).items()}

    return lambda folder: partial(check, folder)


@pytest.fixture(scope="session")
def check_class(checker, english):
    return checker(english)


@pytest.fixture
def chance():
    return random.Random(0)
