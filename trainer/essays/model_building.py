"""One of the paper's systems on one set of essays."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from torch import Tensor

from gradecli.text.counts.essay import Analyser
from trainer.corpora.corpus import MarkedEssay, outputs_of
from trainer.corpora.splits import Split, split_essays
from trainer.essays.built import BuiltModel
from trainer.essays.examples import Examples, make_examples
from trainer.essays.networks.per_trait import PerTraitScorer
from trainer.essays.recipe import Recipe
from trainer.essays.scorer_training import train_scorer
from trainer.essays.words import Words, read_vectors
from trainer.request import Request


@dataclass(frozen=True, eq=False)
class ScorerBuilder:
    request: Request
    recipe: Recipe
    examples: Examples
    words: Words | None = None
    vectors: dict[str, Tensor] = field(default_factory=dict)

    @classmethod
    def prepare(
        cls, request: Request, recipe: Recipe, essays: list[MarkedEssay], english: Path | None
    ) -> "ScorerBuilder":
        analyser = Analyser(english)
        words = Words.of(essays, analyser) if recipe.network.vocabulary else None
        vectors = read_vectors(request.vectors, words.spellings) if words and request.vectors else {}
        if vectors:
            recipe = replace(recipe, network=replace(recipe.network, embedding=len(next(iter(vectors.values())))))
        examples = make_examples(essays, analyser, request.work / "examples.safetensors")
        return cls(request, recipe, examples, words, vectors)

    def build(
        self, essays: list[MarkedEssay], seed: int, folder: Path, title: str, left_out: Sequence[MarkedEssay] = ()
    ) -> BuiltModel:
        """For a fold, where each trait has its own network, only those that `left_out` needs are trained."""
        split = split_essays(essays)
        if left_out and not self.recipe.training.folds_learn_from_others:
            corpora = {essay.corpus for essay in left_out}
            split = split.only(lambda essay: essay.corpus in corpora)
        wanted = outputs_of(left_out)
        examples, outputs = self._as_read(split), outputs_of(split.training)
        train = partial(train_scorer, seed=seed, shared_scale=self.request.paper_protocol, vectors=self.vectors)
        if not self.recipe.network.model_per_trait:
            return BuiltModel(train(examples, split, self.recipe, outputs, folder=folder, title=title), split)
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
        return BuiltModel(replace(members[0], network=network, outputs=outputs), split)

    def _as_read(self, split: Split) -> Examples:
        examples, network = self.examples, self.recipe.network
        if network.features != "all":
            examples = examples.with_paper_features()
        if self.request.paper_protocol:
            examples = examples.scaled_within_prompts()
        if self.words:
            examples = examples.with_words(*self.words.commonest(split.training, network.vocabulary))
        return examples if network.by_sentence else examples.without_sentences()
