"""The area of writing that each trait belongs to."""

# What each trait is mostly about, which decides the evidence that it is judged on.
AREAS = {
    "content": "ideas", "response_content": "ideas", "prompt_adherence": "ideas",
    "organization": "order", "narrativity": "order", "cohesion": "order",
    "word_choice": "words", "vocabulary": "words", "phraseology": "words",
    "sentence_fluency": "sentences", "syntax": "sentences",
    "conventions": "accuracy", "learner_conventions": "accuracy", "language": "accuracy", "grammar": "accuracy",
}  # fmt: skip
