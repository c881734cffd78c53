"""Reads PERSUADE and ELLIPSE, each marked to one rubric, and says which of their prompts are held out."""

from pathlib import Path

from gradecli.core.rubrics import BUILT_IN, Rubric
from gradecli.tables.table import parse_number, read_table
from trainer.corpora.corpus import Corpus, MarkedEssay

# One list for both, since they share five prompts and some essays.
DEVELOPMENT_PROMPTS = frozenset(
    (
        "Facial action coding system",
        "Phones and driving",
        "Career commitment",
        "Lunch menus",
        "Year-round school",
        "Places to visit",
    )
)
TEST_PROMPTS = frozenset(
    (
        "The Face on Mars",
        "Mandatory extracurricular activities",
        "Impact of technology",
        "Self-reliance",
        "Extended school day",
    )
)
PERSUADE = Corpus(
    "persuade",
    "PERSUADE 2.0 (Crossley et al., 2024; CC BY-NC-SA 4.0)",
    "argumentative essays by US students in grades 6 to 12",
    True,
    DEVELOPMENT_PROMPTS,
    TEST_PROMPTS,
)
ELLIPSE = Corpus(
    "ellipse",
    "ELLIPSE (Crossley et al., 2023; CC BY-NC-SA 4.0)",
    "argumentative essays by learners of English in US grades 8 to 12",
    True,
    DEVELOPMENT_PROMPTS,
    TEST_PROMPTS,
)
KNOWN: dict[str, tuple[Corpus, Rubric]] = {
    "persuade": (PERSUADE, BUILT_IN["overall"]),
    "ellipse": (ELLIPSE, BUILT_IN["language"]),
}
_GROUPS = (
    "gender",
    "race_ethnicity",
    "ell_status",
    "economically_disadvantaged",
    "student_disability_status",
    "economic_status",
)


def read_known(file: Path, corpus: Corpus, rubric: Rubric) -> list[MarkedEssay]:
    table = read_table(file)
    identity, prompt, text = map(table.column, ("essay_id", "prompt", "text"))
    columns = {str(criterion.trait): table.column(criterion.name) for criterion in rubric.criteria}
    scales = dict.fromkeys(columns, rubric.scale)
    groups = {name: at for name in _GROUPS if (at := table.find(name)) is not None}
    essays = []
    for cells in (row.cells for row in table.rows):
        marks = {trait: mark for trait, at in columns.items() if (mark := parse_number(cells[at])) is not None}
        belongs = {name: cells[at] for name, at in groups.items()}
        essays.append(MarkedEssay(cells[identity], corpus, cells[prompt], cells[text], marks, scales, groups=belongs))
    return [essay for essay in essays if essay.marks]
