"""The short-answer model: its corpora, lessons, network and figures."""
