"""The marking page: a small server on the teacher's own machine, its templates and its scripts."""
