"""Plans a run, and takes it through its stages in order."""
