"""Opens an ONNX graph on the device asked for, and tells the truth about which one it got."""

import contextlib
import ctypes
import io
import os
import sys
import threading
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from gradecli.core.errors import GradeError
from gradecli.models.bundle import damaged

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

DEVICES = ("auto", "cpu", "cuda")
_CUDA = "CUDAExecutionProvider"
# In one call, and a GPU takes one call at a time. That bounds its memory, whatever the class and the cores.
GPU_TOKENS = 16_384


def open_session(path: Path, device: str, cuda_path: Path | None = None) -> "InferenceSession":
    """`cuda_path` is a graph to use instead on a GPU. Each session uses one thread: callers give each core a text."""
    if device not in DEVICES:
        raise GradeError(f"There is no device '{device}'. Give --device auto, cpu or cuda.")
    if device != "cpu":
        problem = _prepare_cuda()
        if not problem:
            # Asking for CUDA falls back to the CPU without raising, so only the session knows.
            with contextlib.suppress(GradeError):
                session = _create(cuda_path or path, [_CUDA, "CPUExecutionProvider"])
                if device_of(session) == "cuda":
                    return session
            problem = "NVIDIA's libraries did not load. Install grade again with its cuda extra, and update the driver"
        if device == "cuda":
            raise GradeError(f"CUDA cannot be used: {problem}. Use --device cpu.")
    return _create(path, ["CPUExecutionProvider"])


class Graph:
    """A session that outlives its GPU: under `auto`, a failure in mid-run hands the same graph to the CPU."""

    def __init__(self, path: Path, device: str, cuda_path: Path | None = None) -> None:
        self.session = open_session(path, device, cuda_path)
        self._may_move, self._cuda_path = device == "auto", cuda_path or path
        self._lock = threading.Lock()

    @property
    def device(self) -> str:
        return device_of(self.session)

    def run(self, inputs: dict[str, Any], outputs: list[str] | None = None) -> list[Any]:
        session = self.session
        try:
            with self._lock if device_of(session) == "cuda" else contextlib.nullcontext():
                return session.run(outputs, inputs)
        except Exception as error:  # onnxruntime's exceptions share no narrower base
            if device_of(session) != "cuda":
                raise
            if not self._may_move:
                raise GradeError("The GPU failed, or ran out of memory. Run it again with --device cpu.") from error
        with self._lock:
            if self.session is session:
                self.session = open_session(self._cuda_path, "cpu")
        return self.session.run(outputs, inputs)

    def run_in_parts(self, inputs: dict[str, np.ndarray], tokens: int) -> list[np.ndarray]:
        """As many rows at a time as make about that many tokens, which bounds memory."""
        rows, width = next(iter(inputs.values())).shape
        step = max(tokens // width, 1)
        parts = [self.run({name: a[at : at + step] for name, a in inputs.items()}) for at in range(0, rows, step)]
        return parts[0] if len(parts) == 1 else [np.concatenate(outputs) for outputs in zip(*parts, strict=True)]


def device_of(session: "InferenceSession") -> str:
    return "cuda" if session.get_providers()[0] == _CUDA else "cpu"


def usable_cores() -> int:
    """The cores that this process may use, which in a container can be fewer than the machine has."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with contextlib.suppress(OSError, ValueError):
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
        cores = min(cores, -(-int(quota) // int(period)))
    return cores


@cache
def _prepare_cuda() -> str:
    """Load NVIDIA's libraries, or say why CUDA is out of reach."""
    try:
        ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return "no NVIDIA driver was found. It needs an NVIDIA card, its driver, and grade's cuda extra"
    import onnxruntime

    if _CUDA not in onnxruntime.get_available_providers():
        return "this onnxruntime has no GPU support. Uninstall onnxruntime and onnxruntime-gpu, then install the latter"
    with contextlib.redirect_stdout(io.StringIO()):
        onnxruntime.preload_dlls()
    return ""


def _create(path: Path, providers: list[str]) -> "InferenceSession":
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    onnxruntime.set_default_logger_severity(4)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # it would keep a plan for every length of text
    options.log_severity_level = 4
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            return onnxruntime.InferenceSession(str(path), options, providers=providers)
    except Exception as error:  # onnxruntime's exceptions share no narrower base
        raise damaged(str(path.parent), f"onnxruntime cannot load {path.name}") from error
