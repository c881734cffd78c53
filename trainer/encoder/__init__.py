"""Pretrained encoders: reading, tuning and pruning them."""
