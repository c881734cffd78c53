"""What a class most needs to be taught next, and who needs it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import nlargest

from gradecli.core.run_info import Graded
from gradecli.feedback.advice import RULES
from gradecli.feedback.gaps import ABOUT_FORM, NOTICEABLE, StepKind, find_gaps
from gradecli.feedback.patterns import MOST_PATTERNS, error_patterns
from gradecli.feedback.writing import Writing, is_advisable, lacks_paragraphs

MOST_NAMED = 40
_MOST_OF_EACH, _EXAMPLES, _MOST_WORDS = 3, 2, 6
_LESSONS: dict[str, tuple[str, str]] = {
    StepKind.POSITION: ("No clear position", "Have each student answer the question in one sentence, then place it."),
    StepKind.EVIDENCE: ("Claims with little evidence", "Build one paragraph together: claim, example, what it proves."),
    StepKind.EXPLAIN: ("Quotations left unexplained", "Have students follow each quotation with what it shows."),
    StepKind.COUNTERCLAIM: ("The other side is not heard", "Have pairs object to each other's view, then reply."),
    StepKind.REBUTTAL: (
        "The other side is not answered",
        "Model a reply: what is true in it, and why it fails.",
    ),
    StepKind.CONCLUSION: ("No conclusion", "Compare two endings: one that stops, and one that sums up."),
    StepKind.SHORT_ENDING: (
        "Very short conclusions",
        "Grow an ending together: view, reasons, why it matters.",
    ),
    StepKind.ECHO: ("Conclusions that copy the opening", "Restate one position together in three new ways."),
    StepKind.EMPTY: ("Sentences that say nothing", "Strike out what could be in any essay, and put in a fact."),
    StepKind.REPEATED: ("Repeating instead of developing", "Show how to restate a point, or add an example."),
    StepKind.DOUBLED: ("Work handed in with a second copy", "Have students read the file once before they hand it in."),
    StepKind.PARAGRAPHS: ("No paragraphs", "Have students mark where each new idea begins, and break the text there."),
    StepKind.LONG_PARAGRAPH: ("Overlong paragraphs", "Have students name each paragraph's one idea in its margin."),
    StepKind.LONG_SENTENCE: ("Overlong sentences", "Read one aloud together, and mark where each new idea starts."),
    StepKind.OVERUSED: ("Leaning on general words", "Rewrite a few sentences, naming the thing or the quality meant."),
}
# Where the quotation shows the place, and not the fault.
_CAPTIONS = {
    StepKind.POSITION: "It opens: ",
    StepKind.COUNTERCLAIM: "The view to test: ",
    StepKind.CONCLUSION: "It stops at: ",
    StepKind.PARAGRAPHS: "It opens: ",
    StepKind.LONG_PARAGRAPH: "The paragraph opens: ",
}


@dataclass
class Weakness:
    title: str
    advice: str
    students: int = 0
    named: list[str] = field(default_factory=list)  # the first few
    examples: list[tuple[float, str, str]] = field(default_factory=list)  # how telling, whose, and their words

    def add(self, student: str, weight: float, example: str) -> None:
        self.students += 1
        self.named += [student] * (len(self.named) < MOST_NAMED)
        self.examples = nlargest(_EXAMPLES, [*self.examples, (weight, student, example)])


@dataclass
class Section:
    """`name` is empty where the input has no sections."""

    name: str
    students: int = 0
    gaps: dict[str, Weakness] = field(default_factory=dict)
    errors: dict[str, Weakness] = field(default_factory=dict)
    misspelt: Counter[str] = field(default_factory=Counter)  # by number of students

    def commonest(self) -> Iterator[Weakness]:
        """Gaps in argument, then the commonest one of form, then kinds of error."""
        ideas = [weakness for kind, weakness in self.gaps.items() if kind not in ABOUT_FORM]
        form = [weakness for kind, weakness in self.gaps.items() if kind in ABOUT_FORM]
        for found, most in ((ideas, _MOST_OF_EACH), (form, 1), (list(self.errors.values()), _MOST_OF_EACH)):
            yield from nlargest(most, found, key=lambda weakness: weakness.students)


def common_weaknesses(graded: Graded) -> list[Section]:
    """Counts the same gaps and patterns that the students' pages draw on."""
    sections: dict[str, Section] = defaultdict(lambda: Section(""))
    paragraphs_kept = not lacks_paragraphs(graded)
    for result in filter(is_advisable, graded):
        section, writing, student = sections[result.class_name], Writing(result), result.name or result.id
        section.name, section.students = result.class_name, section.students + 1
        for gap in find_gaps(writing, graded.info.genre, paragraphs_kept=paragraphs_kept):
            if gap.weight >= NOTICEABLE:
                weakness = section.gaps.setdefault(gap.kind, Weakness(*_LESSONS[gap.kind]))
                weakness.add(student, gap.weight, f"{_CAPTIONS.get(gap.kind, '')}“{gap.quotation}”")
        for pattern in error_patterns(writing)[:MOST_PATTERNS]:
            example = pattern.example
            change = " → ".join(filter(None, (result.text[example.start : example.end], example.suggestion)))
            mended = f"“{pattern.quotation}”: {change}"
            weakness = section.errors.setdefault(pattern.name, Weakness(*RULES[pattern.name]))
            weakness.add(student, pattern.count, mended)
            if pattern.name == "spelling":
                section.misspelt.update({e.suggestion.lower() for e in (example, *pattern.others) if e.suggestion})
    for section in sections.values():
        if "spelling" in section.errors:
            section.errors["spelling"].advice = _spelling_lesson(section.misspelt)
    return [sections[name] for name in sorted(sections) if sections[name].gaps or sections[name].errors]


def _spelling_lesson(words: Counter[str]) -> str:
    ranked = sorted((word for word in words if words[word] >= 2), key=lambda word: (-words[word], word))[:_MOST_WORDS]
    listed = ", ".join(f"{word} ({words[word]})" for word in ranked)
    start = f" Start with these, by number of students: {listed}." * bool(ranked)
    return f"Go over the class's own misspellings, and leave time to proofread.{start}"
