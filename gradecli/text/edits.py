"""The edits that a reader can ask for at a word, as in GECToR (Omelianchuk et al., 2020).

An edit is an action, and for some a word or form: "keep", "before the", "after ,", "replace their", "form past".
"""

from gradecli.text.spelling.tables import SpellingTables

KEEP = "keep"
UNCORRECTED = "uncorrected"  # wrong, in a way that no other edit mends


def edited(word: str, edit: str, tables: SpellingTables) -> list[str] | None:
    """What stands in the word's place after the edit, if it can be made. "join" and "swap" need the next word too."""
    action, _, argument = edit.partition(" ")
    capitalised = word[:1].isupper() and word.partition("'")[0] != "I"
    stem = word.lower().replace("'", "")
    new = {
        KEEP: [word],
        "delete": [],
        "capital": [word[:1].upper() + word[1:]],
        "lower": [word.lower()],
        "before": [argument, word],
        "after": [word, argument],
        "possessive": [f"{word[:-1]}'s" if word.endswith("s") and "'" not in word else f"{word}'s"],
        "possessives": [f"{stem}'"],
        "unpossessive": [word.replace("'", "")],
    }.get(action)
    if action in ("replace", "form"):
        other = argument if action == "replace" else tables.inflect(word.lower(), argument)
        return [other[0].upper() + other[1:] if capitalised else other] if other else None
    return new
