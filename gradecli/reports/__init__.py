"""Everything that a run prints or writes."""
