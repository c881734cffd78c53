"""The paper's tables, by prompt, by trait and for the scarce traits, from out-of-fold predictions."""

from dataclasses import dataclass

import numpy as np

from gradecli.evaluation.measures.estimates import Estimate
from gradecli.evaluation.metrics import mean, quadratic_weighted_kappa
from trainer.cards.published import MEAN, SCARCE, SCARCE_PROMPT, SCARCE_TRAITS, published
from trainer.corpora.asap import ASAP
from trainer.corpora.corpus import MarkedEssay
from trainer.corpora.splits import grouped
from trainer.essays.cross_validation import Prediction


@dataclass(frozen=True)
class FoldTable:
    """`kappas` has, for each system and row, a QWK for each seed."""

    by: str
    kappas: dict[str, dict[str, list[float]]]

    def estimate(self, system: str) -> Estimate:
        """The mean over the rows, which are what is resampled: another prompt matters more than other essays."""
        return Estimate.of(mean, self._rows(system))

    def extent(self, system: str) -> str:
        return f"; {min(self._rows(system)):.3f} to {max(self._rows(system)):.3f} by {self.by}"

    def _rows(self, system: str) -> list[float]:
        return [mean(seeds) for row, seeds in self.kappas[system].items() if row != MEAN]

    def cells(self) -> list[list[str]]:
        rows = next(iter(self.kappas.values()))
        body = [[row, *(_written(column.get(row, [])) for column in self.kappas.values())] for row in rows]
        return [[self.by.capitalize(), *self.kappas], *body]


def fold_tables(
    predictions: list[tuple[MarkedEssay, Prediction]], recipe: str, *, paper_protocol: bool
) -> list[FoldTable]:
    systems = (
        {"Ours": "uncurved"}
        if paper_protocol
        else {"Curved": "curved", "Uncurved": "uncurved", "Length alone": "length"}
    )
    cells = grouped(predictions, lambda pair: (pair[1].seed, pair[1].fold, pair[1].trait))
    kappas = {
        title: {cell: _kappa(pairs, column) for cell, pairs in cells.items()} for title, column in systems.items()
    }
    system, figures = published(recipe)
    is_asap, traits = predictions[0][0].corpus == ASAP, {trait for _, _, trait in cells}
    scarce = [cell for cell in cells if is_asap and cell[1] == SCARCE_PROMPT and cell[2] in SCARCE_TRAITS]
    if len(traits) == 1:
        # A published mean over traits cannot stand beside a figure for one.
        figures = {"trait": {trait: figures["trait"].get(trait, np.nan) for trait in traits}}
    tables = []
    for by, position, shown in (("prompt", 1, list(cells)), ("trait", 2, list(cells)), (SCARCE, 2, scarce)):
        if shown:
            columns = {title: _averaged({c: values[c] for c in shown}, position) for title, values in kappas.items()}
            if is_asap and figures.get(by):
                columns[f"Published {system}"] = {row: [figure] for row, figure in figures[by].items()}
            tables.append(FoldTable(by, columns))
    return tables


def _kappa(pairs: list[tuple[MarkedEssay, Prediction]], column: str) -> float:
    marks = [essay.scales[prediction.trait].nearest(getattr(prediction, column)) for essay, prediction in pairs]
    return float(np.nan_to_num(quadratic_weighted_kappa([prediction.human for _, prediction in pairs], marks)))


def _averaged(kappas: dict[tuple[int, str, str], float], position: int) -> dict[str, list[float]]:
    rows = {
        str(row): [
            float(np.mean([kappas[cell] for cell in same])) for same in grouped(cells, lambda cell: cell[0]).values()
        ]
        for row, cells in grouped(kappas, lambda cell: cell[position]).items()
    }
    return rows | {MEAN: np.mean(list(rows.values()), 0).tolist()}


def _written(figures: list[float]) -> str:
    spread = f" ± {np.std(figures, ddof=1):.3f}" if len(figures) > 1 else ""
    return f"{np.mean(figures):.3f}{spread}" if figures else ""
