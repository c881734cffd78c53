"""The `.xlsx` report. Each sheet has a module; `layout`, `record` and `edits` also serve reading it back."""
