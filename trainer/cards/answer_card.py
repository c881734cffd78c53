"""The card of a short-answer model."""

from collections.abc import Iterable, Sequence

from gradecli.models.manifest import AnswerManifest, Figure
from trainer.answers import figures

_LIMITS = """\
- It compares an answer with the key, and knows little of the world. A right answer that takes another route than the
  model answer is often marked wrong: give a model answer for each route.
- It reads English. It does not do sums or algebra, and knows only that 1/2 is 0.5 and twelve is 12.
- The real answers that it learned from are American, in school science and university computing. Other subjects are
  known only through synthetic answers.
- No real corpus here says which answers are partly right, so the line between 0 and 1 rests on synthetic labels.
- Keep the weights to non-commercial use: one corpus states no licence."""


def meaning(found: Sequence[Figure]) -> tuple[str, ...]:
    value = {figure.measure: figure.value for figure in found}
    return (
        "An answer is right if it says what a model answer says, in any words. Spelling does not count.",
        f"On children's answers in science subjects that it had not seen, it told right from not right as people did "
        f"{value[figures.ACCURACY]:.0%} of the time, and {value[figures.RIGHT_WHEN_TAKEN]:.0%} of the time on the "
        f"{value[figures.TAKEN]:.0%} that it did not pass to a person.",
    )


def write_card(manifest: AnswerManifest, probes: Iterable[tuple[str, int, int, int]], answers: int) -> str:
    encoder = manifest.recipe["encoder"]
    measured = [
        (each.measure, f"{each.value:.3f}", "{:.3f} to {:.3f}".format(*each.interval or ()))
        for each in manifest.figures
    ]
    sections = {
        f"# {manifest.name}": " ".join([manifest.description, *manifest.answers.meaning]),
        "## Use": f"    grade quiz.csv --rubric answer --key key.xlsx --model {manifest.name}",
        "## Figures": f"{manifest.figures[0].protocol}. Intervals resample questions.\n\n"
        + _table(("Measure", "Figure", "95% interval"), measured),
        "## Probes": "Synthetic answers, written apart from its training texts. The first four kinds are right. "
        '"Unnoticed" counts those that are misjudged as right or not right, and not passed to a person.\n\n'
        + _table(("Answer", "Probes", "Full marks", "Unnoticed"), probes),
        "## Training": f"Version {manifest.version}. Recipe `{manifest.recipe['name']}`, seed {manifest.seed}. "
        f"`{encoder['name']}` was tuned (epochs: {encoder['epochs']}) on samples of {answers:,} answers and on spoilt "
        "copies of right ones, and is stored in 8 bits. Its verdicts were then combined with counts of shared words, "
        "and calibrated, on development questions.",
        "## Data": "\n".join(f"- {credit}" for credit in manifest.data),
        "## Limits": _LIMITS,
    }
    return "\n\n".join(f"{title}\n\n{body}" for title, body in sections.items()) + "\n"


def _table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (headers, ["---"] * len(headers), *rows))
