"""Writes an essay model's card."""

from gradecli.models.manifest import EssayManifest
from trainer.cards.findings import Findings
from trainer.corpora.splits import Split, grouped

_USE = """It suggests marks for a teacher to check. It must not decide a student's result alone.

- It does not check facts, detect writing by an AI, or notice that a child is in trouble.
- {reading}
- On a new assignment it ranks essays better than it places them on a scale. Align it with `--marks`.
- It has been measured only on the writing named below. Other ages, genres and countries may fare worse."""

_COUNTS = "It rewards length, as its raters did, and its traits mostly rise and fall together."
_READS = (
    "It misses most errors, and is often wrong about one sentence's part. It cannot tell a true reason from a false "
    "one, and, as its raters did, gives more to an essay that develops more."
)
_LESSONS = (
    "It also learnt from synthetic texts, and from students' sentences whose corrections are model-labelled: see "
    "`trainer/lessons/written/README.md`. Its inflections come from LemmInflect."
)
_RESOURCES = (
    "Its English word lists come from SCOWL (Kevin Atkinson), the CMU Pronouncing Dictionary, VADER's lexicon (Hutto "
    "and Gilbert) and NLTK's stop words, with words counted in PERSUADE and ELLIPSE."
)


def write_card(manifest: EssayManifest, split: Split, findings: Findings) -> str:
    recipe, encoder = manifest.recipe, manifest.recipe["encoder"]
    training = (
        f"Version {manifest.version}. Recipe `{recipe['name']}`, seed {manifest.seed}. Development essays chose epoch "
        f"{manifest.best_epoch} of {(encoder or recipe['training'])['epochs']}, and calibrated the ranges. "
        "`manifest.json` has every setting."
    )
    if recipe.get("start"):
        training = (
            f"It is the model {recipe['start']}, with only its traits fitted again: that model's card says how it was "
            "trained, and how well it finds parts and errors. Development essays calibrated the ranges."
        )
    if encoder:
        layers = f"the lowest {encoder['layers']} layers of " if encoder["layers"] else ""
        training += f" The encoder is {layers}`{encoder['name']}`."
        training += " Its own terms apply too."
    approximate = [name for name, trait in manifest.traits.items() if not trait.calibration.held_out]
    knows_parts = bool(manifest.reader and manifest.reader.part_weights)
    figures = findings.figures
    parts = [
        f"# {manifest.name}",
        f"{manifest.description} It reads {manifest.language}, and measures {', '.join(manifest.traits)}.",
        "## Intended use and limits",
        _USE.format(reading=_READS if knows_parts else _COUNTS)
        + (f"\n- The ranges of these are approximate: {', '.join(approximate)}." if approximate else ""),
        "## Data and terms",
        "\n".join(f"- {credit}" for credit in manifest.data),
        "The weights carry the terms of this data. ASAP, PERSUADE and ELLIPSE allow only non-commercial use.",
        _RESOURCES + " Its tagger learnt from NLTK's." * bool(manifest.network)
        if manifest.language == "English"
        else "",
        _LESSONS * knows_parts,
        _markdown(_data_table(split)),
        "## Training",
        training,
        "## Results",
        "`grade train` measured these on essays that the model was not trained on. The baseline from "
        "length is given the human marks' mean and spread, or the same curve as the model."
        if figures
        else "No essays were kept back to measure it. Train with `--cross-validate`, or run `grade evaluate` on "
        "other marked essays.",
        _markdown(findings.cells()) if figures else "",
        *(f"### {title}\n\n{_markdown(cells)}" for title, cells in findings.tables.items()),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _data_table(split: Split) -> list[list[str]]:
    parts = [grouped(part, lambda essay: essay.corpus.name) for part in (split.training, split.development, split.test)]
    rows = [[name, *(f"{len(part.get(name, ())):,}" for part in parts)] for name in parts[0]]
    return [["Essays", "Training", "Development", "Test"], *rows]


def _markdown(cells: list[list[str]]) -> str:
    rows = [cells[0], ["---"] * len(cells[0]), *cells[1:]]
    return "\n".join("| " + " | ".join(cell.replace("|", "/") for cell in row) + " |" for row in rows)
