"""What a class most needs to be taught next."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from heapq import nlargest

from gradecli.core.records import FlagCode, Status
from gradecli.core.run_info import Graded
from gradecli.feedback.findings import Writing, faults, lacks_paragraphs

_EXAMPLES = 2
_NOTICEABLE = 1.0

_LESSONS = {
    "spelling": ("Spelling", "Go over the class's own misspellings, and leave time to proofread."),
    "long-sentence": ("Overlong sentences", "Read one aloud together, and mark where each new idea starts."),
    "overused": (
        "Leaning on general words",
        "Rewrite a few sentences together, naming the thing or the quality meant.",
    ),
    "capitals": ("Missing capital letters", "Have students check only sentence openings and “I” in one read-through."),
    "one-paragraph": ("No paragraphs", "Have students mark where each new reason begins, and break the text there."),
    "openings": ("Sentences that all open alike", "Have students try opening with a time, a reason or a condition."),
    "choppy": ("Runs of short sentences", "Have students join two sentences with because, although or which."),
    "repeated": ("Repeating instead of developing", "Show how to restate a point in new words, or add an example."),
}


@dataclass(frozen=True)
class Weakness:
    title: str
    students: int
    advice: str
    examples: tuple[tuple[str, str], ...]  # a student's id, and a sentence of theirs


def common_weaknesses(graded: Graded) -> list[Weakness]:
    """The commonest first. Each is something that can be seen in the text, not an inference from the marks."""
    students: Counter[str] = Counter()
    examples: dict[str, list[tuple[float, str, str]]] = defaultdict(list)
    words: dict[str, Counter[str]] = defaultdict(Counter)
    for result in graded:
        if result.status != Status.SCORED or any(flag.code == FlagCode.GIBBERISH for flag in result.flags):
            continue
        for finding in faults(Writing(result)):
            if finding.weight >= _NOTICEABLE:
                students[finding.kind] += 1
                example = (finding.weight, result.id, finding.quotation)
                examples[finding.kind] = nlargest(_EXAMPLES, [*examples[finding.kind], example])
        for kind in ("spelling", "overused"):
            notes = (note for note in result.annotations if note.kind == kind and note.note and "/" not in note.note)
            words[kind].update(
                {(n.note if kind == "spelling" else result.text[n.start : n.end]).lower() for n in notes}
            )
    if students["one-paragraph"] and lacks_paragraphs(graded):
        del students["one-paragraph"]
    return [
        Weakness(
            _LESSONS[kind][0],
            count,
            _LESSONS[kind][1] + _commonest(words[kind]),
            tuple((student, quotation) for _, student, quotation in examples[kind]),
        )
        for kind, count in students.most_common()
    ]


def _commonest(words: Counter[str]) -> str:
    ranked = sorted((word for word in words if words[word] >= 2), key=lambda word: (-words[word], word))[:6]
    listed = ", ".join(
        f"{'I' + word[1:] if word[:2] in ('i ', 'i' + chr(39)) else word} ({words[word]})" for word in ranked
    )
    return f" Start with these, by number of students: {listed}." if ranked else ""
