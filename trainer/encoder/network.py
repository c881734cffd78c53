"""A Hugging Face encoder that reads whole texts in windows."""

from collections.abc import Sequence
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from gradecli.core.errors import GradeError
from gradecli.text.tokens.windows import SHAPES, Windows, stack_windows


class WindowEncoder(nn.Module):
    """Gives a state for each token. `layers` keeps only the lowest layers, which know most about grammar."""

    def __init__(self, name: str, layers: int | None = None, dropout: float = 0.0) -> None:
        super().__init__()
        from transformers import AutoModel, AutoTokenizer, logging

        logging.set_verbosity_error()
        logging.disable_progress_bar()
        try:
            config = _read_config(name)
            _configure(config, layers, dropout)
            # On a CPU, fused attention trains faster than plain attention in 32 bits, and slower in 16.
            attention = "eager" if has_fast_bfloat16(torch.device("cpu")) else None
            self.transformer = AutoModel.from_pretrained(
                name, config=config, attn_implementation=attention, dtype=torch.float32
            )
            tokenizer = AutoTokenizer.from_pretrained(name, config=config)
            self.tokenizer = Tokenizer.from_str(tokenizer.backend_tokenizer.to_str())
        except (OSError, ValueError, AttributeError) as error:
            raise GradeError(
                f"The encoder '{name}' could not be loaded: {str(error).splitlines()[0]} "
                "Give --encoder a Hugging Face model's name (the first use needs a network) or a folder that holds one."
            ) from error
        if getattr(self.transformer, "pooler", None) is not None:
            self.transformer.pooler = None
        words = self.transformer.get_input_embeddings()
        words.weight.requires_grad_(False)  # words that training never meets must keep their meaning beside the rest
        self.shapes = nn.Embedding(SHAPES, words.embedding_dim)
        nn.init.zeros_(self.shapes.weight)
        self.width: int = config.hidden_size

    def forward(self, ids: Tensor, shapes: Tensor, mask: Tensor) -> Tensor:
        embedded = self.transformer.get_input_embeddings()(ids) + self.shapes(shapes)
        return self.transformer(inputs_embeds=embedded, attention_mask=mask).last_hidden_state

    def pool(self, texts: Sequence[Windows], layers: Sequence[int] = ()) -> Tensor:
        """The mean state over all of each text's tokens: of the last layer, or of `layers` side by side."""
        device = self.shapes.weight.device
        batch = stack_windows(texts)
        ids, shapes, mask = (torch.from_numpy(array).to(device) for array in (batch.ids, batch.shapes, batch.mask))
        with torch.autocast(device.type, torch.bfloat16, enabled=has_fast_bfloat16(device)):
            states = self._states_of(layers, ids, shapes, mask) if layers else self(ids, shapes, mask)
        sizes = [len(windows.ids) for windows in texts]
        sums = (states.float() * mask[..., None]).sum(1).split(sizes)
        return torch.stack([part.sum(0) / seen.sum() for part, seen in zip(sums, mask.split(sizes), strict=True)])

    def _states_of(self, layers: Sequence[int], ids: Tensor, shapes: Tensor, mask: Tensor) -> Tensor:
        embedded = self.transformer.get_input_embeddings()(ids) + self.shapes(shapes)
        states = self.transformer(inputs_embeds=embedded, attention_mask=mask, output_hidden_states=True).hidden_states
        return torch.cat([states[layer] for layer in layers], dim=-1)


def has_fast_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(getattr(torch.cpu, "_is_avx512_bf16_supported", bool)())


def _read_config(name: str) -> Any:
    import transformers

    stored, _ = transformers.PretrainedConfig.get_config_dict(name)
    # Older models, the paper's deepset/gbert-base among them, name their architecture and not their type.
    if "model_type" not in stored and stored.get("architectures"):
        return getattr(transformers, stored["architectures"][0]).config_class.from_dict(stored)
    return transformers.AutoConfig.from_pretrained(name)


def _configure(config: Any, layers: int | None, dropout: float) -> None:
    for name, value in list(vars(config).items()):
        if "dropout" in name and isinstance(value, float):
            setattr(config, name, dropout)
    if layers:
        config.num_hidden_layers = min(layers, config.num_hidden_layers)
        if kinds := getattr(config, "layer_types", None):
            config.layer_types = kinds[:layers]
