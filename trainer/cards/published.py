"""The figures of Ridley et al. (2021): QWK on ASAP, each prompt unseen, the mean of five seeds."""

from trainer.corpora.asap import OUTPUTS

_BY_PROMPT = {
    "cts": (0.623, 0.540, 0.592, 0.623, 0.613, 0.548, 0.384, 0.504, 0.553),
    "cts-no-attention": (0.619, 0.539, 0.585, 0.616, 0.616, 0.544, 0.363, 0.461, 0.543),
    "paes": (0.605, 0.522, 0.575, 0.606, 0.634, 0.545, 0.356, 0.447, 0.536),
    "aes-aug": (0.330, 0.518, 0.299, 0.477, 0.341, 0.399, 0.162, 0.200, 0.341),
    "hi-att": (0.315, 0.478, 0.317, 0.478, 0.375, 0.357, 0.205, 0.265, 0.349),
}
_BY_TRAIT = {
    "cts": (0.670, 0.555, 0.458, 0.557, 0.545, 0.412, 0.565, 0.536, 0.608, 0.545),
    "cts-no-attention": (0.659, 0.541, 0.424, 0.558, 0.544, 0.387, 0.561, 0.539, 0.605, 0.535),
    "paes": (0.657, 0.539, 0.414, 0.531, 0.536, 0.357, 0.570, 0.531, 0.605, 0.527),
    "aes-aug": (0.402, 0.342, 0.256, 0.402, 0.432, 0.239, 0.331, 0.313, 0.377, 0.344),
    "hi-att": (0.453, 0.348, 0.243, 0.416, 0.428, 0.244, 0.309, 0.293, 0.379, 0.346),
}
# With prompt 2 left out, under a quarter of the training essays have these traits.
SCARCE_PROMPT, SCARCE_TRAITS = "2", ("word_choice", "sentence_fluency")
SCARCE = "scarce trait of prompt 2"
_SCARCE = {"cts": (0.534, 0.567), "cts-no-attention": (0.544, 0.567), "paes": (0.480, 0.534)}
MEAN = "Mean"


def published(recipe: str) -> tuple[str, dict[str, dict[str, float]]]:
    """The system to compare a recipe with, and its figures for each table."""
    system = recipe if recipe in _BY_PROMPT else "cts"
    return system, {
        "prompt": dict(zip([*"12345678", MEAN], _BY_PROMPT[system], strict=True)),
        "trait": dict(zip([*OUTPUTS, MEAN], _BY_TRAIT[system], strict=True)),
        SCARCE: dict(zip(SCARCE_TRAITS, _SCARCE.get(system, ()), strict=False)),
    }
