"""One recipe on one set of essays, from the encoder to the trained scorer."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from torch import Tensor

from gradecli.text.counts.essay import Analyser
from gradecli.text.lexicon import Lexicon
from trainer.corpora.corpus import MarkedEssay, outputs_of
from trainer.corpora.splits import Split, split_essays
from trainer.essays.encoder_stage import encoder_stage
from trainer.essays.examples import Examples, make_examples
from trainer.essays.networks.per_trait import PerTraitScorer
from trainer.essays.recipe import Recipe
from trainer.essays.scorer_training import TrainedScorer, train_scorer
from trainer.essays.words import Words, read_vectors
from trainer.request import Request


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
    words: Words | None = None
    vectors: dict[str, Tensor] = field(default_factory=dict)

    @classmethod
    def prepare(cls, request: Request, recipe: Recipe, essays: list[MarkedEssay], english: Path | None) -> "Builder":
        analyser = Analyser(english)
        words = Words.of(essays, analyser) if recipe.network.vocabulary else None
        vectors = read_vectors(request.vectors, words.spellings) if words and request.vectors else {}
        if vectors:
            recipe = replace(recipe, network=replace(recipe.network, embedding=len(next(iter(vectors.values())))))
        examples = make_examples(essays, analyser, request.work / "examples.safetensors")
        return cls(request, recipe, examples, analyser.lexicon, words, vectors)

    def build(
        self, essays: list[MarkedEssay], seed: int, folder: Path, title: str, left_out: Sequence[MarkedEssay] = ()
    ) -> BuiltModel:
        """For a fold, where each trait has its own network, only those that `left_out` needs are trained."""
        split = for_encoder = split_essays(essays)
        if left_out and not self.recipe.training.folds_learn_from_others:
            corpora = {essay.corpus for essay in left_out}
            split = split.only(lambda essay: essay.corpus in corpora)
        files, wanted = None, outputs_of(left_out)
        examples, outputs = self._as_read(split), outputs_of(split.training)
        if self.recipe.encoder:
            everything = list(examples.rows)
            stage = encoder_stage(
                everything, for_encoder, self.recipe.encoder, self.lexicon, self.request.seed, self.request.work
            )
            examples, files = replace(examples, states=stage.states), stage.files
        train = partial(train_scorer, seed=seed, shared_scale=self.request.paper_protocol, vectors=self.vectors)
        if not self.recipe.network.model_per_trait:
            return BuiltModel(train(examples, split, self.recipe, outputs, folder=folder, title=title), split, files)
        outputs = [output for output in outputs if output in wanted] or outputs
        members = [
            train(
                examples,
                split.marked(output),
                self.recipe,
                [output],
                folder=folder / str(number),
                title=f"{title}, {output}",
            )
            for number, output in enumerate(outputs)
        ]
        network = PerTraitScorer([member.network for member in members])
        return BuiltModel(TrainedScorer(network, outputs, examples, members[0].history), split, files)

    def _as_read(self, split: Split) -> Examples:
        examples, network = self.examples, self.recipe.network
        if network.features != "all":
            examples = examples.with_paper_features()
        if self.request.paper_protocol:
            examples = examples.scaled_within_prompts()
        if self.words:
            examples = examples.with_words(*self.words.commonest(split.training, network.vocabulary))
        return examples if network.by_sentence else examples.without_sentences()
