"""Trains the model that reads: an encoder of sentences, a network over the essay, and marks from their evidence."""
