"""The essay models, from examples to a calibrated scorer."""
