"""How often work on another topic is flagged, and honest work: python -m benchmarks.topic CORPORA

It runs the topic check alone, without the essay network. The tricks of one student are those of `benchmarks.tricks`,
each beside its original in a class of 100. Then, in classes of 30, ten students append passages on one other topic.
The distant sets are CommonLit's summaries, on literature and history, to which nothing was fitted.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from scipy.stats import binomtest

from benchmarks.tricked_essays import TRICKS, Materials, with_other_topic
from gradecli.checks.classmates import Classmates
from gradecli.core.records import FlagCode, Result, Status
from gradecli.models.bundle import BUNDLED
from trainer.corpora.essay_sets import DEVELOPMENT, TEST, EssaySet, read_answers, read_sets

ALONE = [name for name, (code, _) in TRICKS.items() if code == FlagCode.OFF_TOPIC]
SHARED, HONEST, BYSTANDER = "ten append one other topic", "honest", "honest, beside those ten"
LARGE_CLASS, SMALL_CLASS, SHARING = 100, 30, 10

Class = list[tuple[str, str]]  # each essay's trick and text


def classes(essays: EssaySet, donors: list[EssaySet], most: int) -> Iterator[Class]:
    chance = random.Random(0)
    texts = chance.sample(essays.texts, min(len(essays.texts), most))
    using = Materials(chance, "", [text for donor in donors for text in donor.texts], [])
    for honest in _split(texts, LARGE_CLASS):
        tricks = [ALONE[place % len(ALONE)] for place in range(len(honest))]
        tricked = [(trick, TRICKS[trick][1](text, using)) for trick, text in zip(tricks, honest, strict=True)]
        yield [(HONEST, text) for text in honest] + tricked
    for honest in _split(texts, SMALL_CLASS):
        using = Materials(chance, "", chance.choice(donors).texts, [])
        padded = [(SHARED, with_other_topic(text, using)) for text in honest[:SHARING]]
        yield padded + [(BYSTANDER, text) for text in honest[SHARING:]]


def _split(texts: list[str], size: int) -> list[list[str]]:
    return [texts[start : start + size] for start in range(0, len(texts) - size + 1, size)] or [texts]


def off_topic(texts: list[str], folder: Path, prompt: str) -> list[bool]:
    classmates = Classmates(folder, prompt)
    results = [Result(id=str(number), status=Status.SCORED, text=text) for number, text in enumerate(texts)]
    for result in results:
        classmates.add(result)
    flags = classmates.flags(results)
    return [any(flag.code == FlagCode.OFF_TOPIC for flag in flags.get(result.id, ())) for result in results]


def share(flagged: list[bool]) -> str:
    low, high = binomtest(sum(flagged), len(flagged)).proportion_ci(method="wilson")
    return f"{sum(flagged) / len(flagged):.1%} ({100 * low:.1f}-{100 * high:.1f}) of {len(flagged)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--model", default="essay", help="a bundled model's name, or a folder")
    parser.add_argument("--sets", choices=["test", "development", "distant"], default="test")
    parser.add_argument("--prompt", choices=["none", "line", "assignment", "passage"], default="assignment")
    parser.add_argument("--essays", type=int, default=300, help="the most to take from one prompt")
    options = parser.parse_args()
    if options.sets == "distant":
        sets = read_answers(options.corpora, "commonlit")
    else:
        names = TEST if options.sets == "test" else DEVELOPMENT
        sets = [s for s in read_sets(options.corpora, "persuade", "ellipse", "asap") if s.prompt in names]
    sets = [s for s in sets if len(s.texts) >= SMALL_CLASS]
    flagged: dict[tuple[str, str], list[bool]] = defaultdict(list)
    for essays in sets:
        full = essays.assignment
        prompts = {"none": "", "line": essays.one_line, "assignment": full, "passage": f"{essays.passage}\n\n{full}"}
        donors = [s for s in sets if s.corpus != "asap" and s.is_other_topic(essays)]
        for members in classes(essays, donors, options.essays):
            found = off_topic([text for _, text in members], BUNDLED / options.model, prompts[options.prompt].strip())
            for (trick, _), is_flagged in zip(members, found, strict=True):
                flagged[trick, essays.corpus].append(is_flagged)
    corpora = list(dict.fromkeys(s.corpus for s in sets))
    print(f"{'flagged (95% interval)':28}" + "".join(f"{corpus:>30}" for corpus in corpora))
    for trick in [*ALONE, SHARED, HONEST, BYSTANDER]:
        print(f"{trick:28}" + "".join(f"{share(flagged[trick, corpus]):>30}" for corpus in corpora))


if __name__ == "__main__":
    main()
