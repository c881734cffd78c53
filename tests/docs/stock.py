"""The small synthetic inputs that the docs' commands name. A page that names a new one needs a line in `INPUTS`."""

import csv
import random
import re
import shutil
from functools import cached_property

from tests.docs import corpora
from tests.docs.finding import ROOT
from tests.fixtures import intake

EXAMPLES = ROOT / "examples"
RECIPES_ENCODERS = " ".join(
    name
    for recipe in sorted(ROOT.glob("trainer/recipes/*.toml"))
    for name in re.findall(r'^name = "(.+/.+)"', recipe.read_text(encoding="utf-8"), re.MULTILINE)
)

# What a user would type in place of these words.
PLACEHOLDERS = {
    "DATA": "CORPORA",
    "INPUT": "essays.csv",
    "REPORT": "class.graded.xlsx",  # unmarked, or benchmarks.review_speed runs out of essays and waits for ever
    "N": "20",
    "NAME": "cts",
    "SAMPLE...": "essay.docx",
    "/usr/share/dict": "dict",
}
# Words that name a folder for the command to fill. `-o` and `--audit` name outputs too.
OUTPUTS = {"OUTPUT", "FOLDER", "WORK", "english"}


def table(rows):
    """In the format of the file's name. `rows` is a list, or takes the stock and gives one."""

    def write(stock, path):
        cells = rows(stock) if callable(rows) else rows
        if path.suffix == ".xlsx":
            return path.write_bytes(intake.xlsx(Sheet=cells))
        return stock.fixture("write_csv")(path, cells)

    return write


def copy(source):
    """`source` is a path, or takes the stock and gives one."""
    return lambda stock, path: copy_to(source(stock) if callable(source) else source, path)


def corpus(name):
    return copy(lambda stock: stock.corpora / name)


def graded(*words):
    """The report of `grade` on other inputs."""
    return lambda stock, path: stock.grade(*(stock.made(w) if w in MAKERS else w for w in words), "-o", path)


def download(stock, path):
    """As Moodle gives it."""
    files = {f"{name}_{id}_assignsubmission_file/essay.txt": text for id, name, text in stock.essays[1:]}
    path.write_bytes(intake.zipped(files))


def grid_in_word(stock, path):
    import docx

    document, rows = docx.Document(), rows_of("grid.csv")
    grid = document.add_table(len(rows), len(rows[0]))
    for row, texts in zip(grid.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    document.save(path)


def rows_of(example):
    with (EXAMPLES / example).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def marked_essays(stock):
    rows = [[number, text, 1 + len(text) // 110, "FM"[number % 2]] for number, text in enumerate(stock.more_essays)]
    return [["id", "text", "overall", "gender"], *rows]


def rated_emails(stock):
    return [
        ["text", "label"],
        *([text, "impolite" if tone else "polite"] for text, tone in stock.fixture("emails")()[:40]),
    ]


def moodle_worksheet(stock):
    rows = [[f"Participant {id}", name, "Submitted", "", "20.00", "Yes", ""] for id, name, _ in stock.essays[1:]]
    return [
        ["Identifier", "Full name", "Status", "Grade", "Maximum Grade", "Grade can be changed", "Feedback comments"],
        *rows,
    ]


def canvas_gradebook(stock):
    return [[cell.replace("Empty lot essay", "Essay 1") for cell in row] for row in rows_of("canvas-gradebook.csv")]


MARKS = rows_of("marks.csv")
# Each name that the docs use, or several with spaces between, and how to make it.
INPUTS = {
    # Work to grade
    "essays.csv essays.xlsx": table(lambda stock: stock.essays),
    "essays.zip submissions.zip stories.zip draft-2.zip": download,
    "emails.xlsx": table(rows_of("emails.csv")[:5]),
    "quiz.csv answers.csv": table([["id", "What happens to the salt?"], [1, "It dissolves."], [2, "It burns."]]),
    "key.xlsx": table([["question", "answer"], ["What happens to the salt?", "It dissolves in the water."]]),
    "essay.docx": lambda stock, path: path.write_bytes(intake.docx(intake.ESSAY)),
    "examples": copy(EXAMPLES),
    # What a teacher adds
    "accommodations.csv": table([["id", "ignore"], ["4402", "spelling"], ["4403", "conventions"]]),
    "marks.csv": table(MARKS),
    "ana.xlsx": table(MARKS[:10]),
    "ben.csv": table([MARKS[0], *([id, max(int(mark) - 1, 1)] for id, mark in MARKS[4:])]),
    "grid.docx": grid_in_word,
    "gradebook.csv grades.csv": table(canvas_gradebook),
    "worksheet.csv": table(moodle_worksheet),
    # Reports from an earlier day
    "class.graded.xlsx": graded("essays.csv"),
    "essays.graded.xlsx": graded("essays.csv", "--marks", "marks.csv"),
    "submissions.graded.xlsx": graded("submissions.zip", "--scale", "0-20", "--marks", "marks.csv"),
    "draft-1.graded.xlsx": graded("draft-2.zip", "--marks", "marks.csv"),
    "quiz.graded.xlsx": graded("quiz.csv", "--rubric", "answer", "--key", "key.xlsx"),
    "emails.graded.xlsx": graded("emails.xlsx", "--rubric", "politeness"),
    # Work that people have marked
    "marked.csv marked.xlsx": table(marked_essays),
    "rated.csv": table(rated_emails),
    "essays.csv.gz": corpus("persuade/essays.csv.gz"),
    "CORPORA": corpus(""),
    **{name: corpus(name) for name in ("asap", "persuade", "ellipse", "errors", "answers", "politeness")},
    # What training starts from. A folder under an encoder's name is read in place of a download.
    "my-model": copy(ROOT / "bundled_models" / "cts"),
    "nltk_data": lambda stock, path: corpora.write_nltk_data(path),
    "dict": lambda stock, path: corpora.write_dictionaries(path, stock.words),
    f"{RECIPES_ENCODERS} FacebookAI/xlm-roberta-base FacebookAI/roberta-base": copy(lambda stock: stock.encoder),
    "sentence-transformers/all-MiniLM-L6-v2": copy(lambda stock: stock.encoder),
    "deepset/gbert-base google-bert/bert-base-german-cased": copy(lambda stock: stock.fixture("stand_in")),
    # The speed benchmark gives this one the bundled model's tokens.
    "sentence-transformers/all-MiniLM-L12-v2": copy(lambda stock: stock.fixture("write_encoder")(stock.words, 31_000)),
    # Scripts that write beside themselves
    **{script: copy(ROOT / script) for script in ("docs/commands.py", "tests/reference/generate.py")},
}
MAKERS = {name: maker for names, maker in INPUTS.items() for name in names.split()}


def copy_to(source, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    return shutil.copytree(source, path, dirs_exist_ok=True) if source.is_dir() else shutil.copyfile(source, path)


class Stock:
    """Makes each input once, when a command first needs it."""

    def __init__(self, folder, fixture):
        self.folder, self.fixture = folder, fixture

    def made(self, name):
        if not (path := self.folder / name).exists():
            MAKERS[name](self, path)
        return path

    def grade(self, *words):
        outcome = self.fixture("run_grade")(*words)
        assert outcome.status == 0, outcome.stderr

    @cached_property
    def essays(self):
        """The opening of each essay that marks.csv has a mark for, and of two more."""
        header, *rows = rows_of("essays.csv")
        ids = {id for id, _ in MARKS} | {"4407", "4410"}
        return [header, *([id, name, ". ".join(text.split(". ")[:4]) + "."] for id, name, text in rows if id in ids)]

    @cached_property
    def more_essays(self):
        chance = random.Random(0)
        return [self.fixture("write_essay")(number % 6 / 10, chance) for number in range(20)]

    @cached_property
    def words(self):
        return sorted(set(re.findall("[a-z]+", " ".join(self.fixture("example_essays").values()).lower())))

    @cached_property
    def encoder(self):
        return self.fixture("write_encoder")(self.words)

    @cached_property
    def corpora(self):
        return corpora.write_corpora(self.folder / "all", *map(self.fixture, ("write_essay", "asap_folder", "emails")))
