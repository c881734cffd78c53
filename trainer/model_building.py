"""One recipe on one set of essays, from the encoder to the trained scorer."""

from dataclasses import dataclass, replace
from pathlib import Path

from gradecli.text.lexicon import Lexicon
from trainer.corpora.corpus import MarkedEssay
from trainer.encoder_stage import encoder_stage
from trainer.examples import Examples
from trainer.recipe import Recipe
from trainer.request import Request
from trainer.scorer_training import TrainedScorer, train_scorer
from trainer.splits import Split, split_essays


@dataclass(frozen=True, eq=False)
class BuiltModel:
    scorer: TrainedScorer
    split: Split
    encoder_files: Path | None


@dataclass(frozen=True, eq=False)
class Builder:
    """What the final model and every fold have in common."""

    request: Request
    recipe: Recipe
    examples: Examples
    lexicon: Lexicon | None

    def build(self, essays: list[MarkedEssay], seed: int, folder: Path, title: str) -> BuiltModel:
        split, examples, files = split_essays(essays), self.examples, None
        if self.recipe.network.features != "all":
            examples = examples.with_paper_features()
        if self.request.paper_protocol:
            examples = examples.scaled_within_prompts()
        if self.recipe.encoder:
            everything = list(examples.rows)
            stage = encoder_stage(
                everything, split, self.recipe.encoder, self.lexicon, self.request.seed, self.request.work
            )
            examples, files = replace(examples, states=stage.states), stage.files
        scorer = train_scorer(
            examples,
            split,
            self.recipe,
            seed=seed,
            folder=folder,
            title=title,
            shared_scale=self.request.paper_protocol,
        )
        return BuiltModel(scorer, split, files)
