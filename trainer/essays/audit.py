"""Lists the training marks that out-of-fold predictions doubt most."""

import numpy as np

from gradecli.core.rubrics import Criterion
from gradecli.evaluation.audit import Suspect, mark_suspicion, rank_disagreements, write_audit_sheet
from gradecli.text.fingerprint import text_hash
from trainer.corpora.corpus import MarkedEssay
from trainer.corpora.splits import grouped
from trainer.essays.cross_validation import Prediction
from trainer.messages import say
from trainer.request import Request


def write_audit(predictions: list[tuple[MarkedEssay, Prediction]], request: Request) -> None:
    """A sheet has one scale for each criterion, so this is for corpora with one rubric."""
    pairs = [pair for pair in predictions if pair[0].corpus.one_rubric and pair[1].seed == request.seed]
    criteria, suspects = [], []
    for trait, marked in grouped(pairs, lambda pair: pair[1].trait).items():
        scale = marked[0][0].scales[trait]
        error = float(np.std([prediction.human - scale.clip(prediction.uncurved) for _, prediction in marked]))
        criteria.append(Criterion(trait, trait, scale))
        suspects += [
            Suspect(
                id=essay.id,
                text=essay.text,
                text_hash=text_hash(essay.text),
                criterion=trait,
                human=prediction.human,
                system=scale.nearest(prediction.uncurved),
                suspicion=mark_suspicion(prediction.human, scale.clip(prediction.uncurved), error, scale.step),
            )
            for essay, prediction in marked
        ]
    if ranked := rank_disagreements(suspects):
        sheet = write_audit_sheet(request.work / "audit.xlsx", ranked, criteria, request.output.name)
        say(f"{len(ranked):,} marks deserve a second look. Fill in {sheet}, and train again with --corrections.")
