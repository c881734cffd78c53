"""What a sentence does for an argument, where its wording shows it."""

import re

# The more demanding come first.
MOVES = {
    "other-side": r"\b(?:some|other|many|critics|opponents)(?: \w+)? (?:may|might|would|could|will) "
    r"(?:say|argue|claim|object|disagree)\b|\b(?:critics|opponents) (?:say|argue|claim)\b",
    "example": r"\bfor (?:example|instance)\b",
    "contrast": r"^(?:although|even though|on the other hand|however,)|, (?:although|whereas|yet) ",
    "reason": r"\b\w+ \w+ \w+,? because \w+ \w+ \w+ \w+",
    "signpost": r"^(?:(?:first|second|third)(?:ly|,| of all)|finally,|another reason|in conclusion|in addition\b)",
    "position": r"\bI (?:think|believe|ask|urge)\b.{0,80}\b(?:should|must|to)\b|\bin my opinion\b",
}
DESCRIPTIONS = {
    "other-side": "raises another view",
    "example": "gives an example",
    "contrast": "draws a contrast",
    "reason": "gives a reason",
    "signpost": "guides the reader",
    "position": "takes a position",
}


def move_of(sentence: str) -> str | None:
    return next((kind for kind, pattern in MOVES.items() if re.search(pattern, sentence, re.IGNORECASE)), None)
