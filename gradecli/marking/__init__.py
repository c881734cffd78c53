"""From a model's predictions to marks: scales, confidence and the review queue."""
