"""What `grade models` shows."""

from typing import Any

import msgspec
from rich.console import Console

from gradecli.core.rubrics import ANSWER, BUILT_IN
from gradecli.models.bundle import CARD_FILE, Bundle
from gradecli.models.manifest import EssayManifest
from gradecli.pipeline.plan import DEFAULT_MODEL
from gradecli.reports.terminal.printing import new_table, plain, show

_TRAITS = {"classifier": "politeness", "answer": ANSWER}


def describe(bundle: Bundle) -> dict[str, Any]:
    manifest = bundle.manifest
    traits = set(manifest.traits) if isinstance(manifest, EssayManifest) else {_TRAITS[bundle.kind]}
    return {
        "name": bundle.reference,
        "default": bundle.reference == DEFAULT_MODEL,
        "version": manifest.version,
        "description": manifest.description,
        "language": manifest.language,
        "data": manifest.data,
        "figures": msgspec.to_builtins(manifest.figures),
        "rubrics": [name for name, rubric in BUILT_IN.items() if all(c.trait in traits for c in rubric.criteria)],
        "megabytes": round(sum(path.stat().st_size for path in bundle.folder.iterdir()) / 1e6, 1),
        "checksum": bundle.checksum,
        "card": str(bundle.folder / CARD_FILE),
    }


def print_models(models: list[dict[str, Any]], console: Console) -> None:
    listing = new_table("Models", "Name", "What it is", "Rubrics", "Language", "MB")
    for model in models:
        name = model["name"] + " (default)" * model["default"]
        rubrics = ", ".join(model["rubrics"]) or "its own"
        listing.add_row(*map(plain, (name, model["description"], rubrics, model["language"], str(model["megabytes"]))))
    show(console, listing)
    for model in models:
        figures = new_table(
            f"How good {model['name']} (version {model['version']}) is", "Measure", "Figure", "Measured on"
        )
        for figure in model["figures"]:
            figures.add_row(plain(figure["measure"]), plain(f"{figure['value']:.3f}"), plain(figure["protocol"]))
        show(
            console, figures if model["figures"] else plain(f"{model['name']} has not been measured on held-out work.")
        )
        show(console, plain(f"Its data, terms and limits: {model['card']}"), wrap=False)
