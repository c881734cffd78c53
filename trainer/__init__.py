"""Trains and exports model bundles. Needs the `train` extra."""

import os

import gradecli  # noqa: F401  (turns onnxruntime's telemetry off before anything can import it)

os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
