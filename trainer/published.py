"""The figures of Ridley et al. (2021): QWK on ASAP, each prompt unseen, the mean of five seeds."""

from trainer.corpora.asap import OUTPUTS

_BY_PROMPT = {
    "cts": (0.623, 0.540, 0.592, 0.623, 0.613, 0.548, 0.384, 0.504, 0.553),
    "cts-no-attention": (0.619, 0.539, 0.585, 0.616, 0.616, 0.544, 0.363, 0.461, 0.543),
}
_BY_TRAIT = {
    "cts": (0.670, 0.555, 0.458, 0.557, 0.545, 0.412, 0.565, 0.536, 0.608, 0.545),
    "cts-no-attention": (0.659, 0.541, 0.424, 0.558, 0.544, 0.387, 0.561, 0.539, 0.605, 0.535),
}
MEAN = "Mean"


def published(recipe: str) -> tuple[str, dict[str, dict[str, float]]]:
    """The system to compare a recipe with, and its figures by prompt and by trait."""
    system = recipe if recipe in _BY_PROMPT else "cts"
    return system, {
        "prompt": dict(zip([*"12345678", MEAN], _BY_PROMPT[system], strict=True)),
        "trait": dict(zip([*OUTPUTS, MEAN], _BY_TRAIT[system], strict=True)),
    }
