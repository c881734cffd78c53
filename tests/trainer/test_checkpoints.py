from pathlib import Path

import pytest
import torch

from trainer.checkpoints import load_tensors, save_tensors

MAPPED = Path("/proc/self/maps")


@pytest.mark.skipif(not MAPPED.exists(), reason="needs a list of mapped files")
def test_a_loaded_checkpoint_is_not_mapped_since_windows_could_not_replace_it(tmp_path):
    path = tmp_path / "last.safetensors"
    save_tensors(path, {"weights": torch.ones(5000)}, {"epoch": 2})
    tensors, state = load_tensors(path)
    assert (tensors["weights"].sum(), state) == (5000, {"epoch": 2})
    assert str(path) not in MAPPED.read_text()
