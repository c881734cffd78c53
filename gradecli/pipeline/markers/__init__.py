"""For each kind of model, what takes a class from submissions to results."""
