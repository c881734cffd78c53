"""Agreement, fairness and the honesty of confidence, computed from cases."""
