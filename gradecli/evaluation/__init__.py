"""Agreement with human marks, fairness and the rater audit."""
