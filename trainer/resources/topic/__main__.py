"""Refits the topic network for bundles without word vectors: python -m trainer.resources.topic CORPORA"""

import typer

from trainer.resources.topic import write_model_without_vectors

typer.run(write_model_without_vectors)
