"""What makes a long command short. All of its code still runs, on less."""

import tomllib
from dataclasses import dataclass, field
from itertools import islice

from tests.docs.stock import RECIPES_ENCODERS
from tests.fixtures.training import TINY


@dataclass(frozen=True)
class Small:
    options: str = ""  # typed after the documented ones, which they override
    constants: dict = field(default_factory=dict)  # by dotted name: a value, or a function of the present value
    inputs: str = ""  # what it reads without naming it on the command line


def first(count):
    return lambda function: lambda *arguments, **options: list(islice(function(*arguments, **options), count))


def few_texts(read_texts):
    """Two whole texts, or a dozen single sentences."""
    return lambda *arguments, **options: (texts := read_texts(*arguments, **options))[
        : 2 if len(texts[0]) > 300 else 12
    ]


def tiny(read_recipe):
    changes = tomllib.loads(TINY) | {
        "encoder": {"epochs": 1},
        "distillation": {"variants": 10, "unrated": 5, "rearranged": 10, "first_passes": 1},
    }

    def read(name):
        recipe = read_recipe(name)
        return recipe | {table: recipe[table] | values for table, values in changes.items() if table in recipe}

    return read


def press_ctrl_c(*_, **__):
    raise KeyboardInterrupt


PROBES = {"trainer.cards.probes.marks._ESSAYS": 2, "trainer.cards.probes.spoilers.read_texts": few_texts}
PAIRS = {"trainer.reader.pairs._MOST": lambda most: dict.fromkeys(most, 4)}
TRAINING = (
    PROBES
    | PAIRS
    | {
        "trainer.training.read_recipe": tiny,
        "trainer.answers.corpora.read_written": first(2),
        "trainer.essays.scorer_training._FEWEST_BATCHES": 1,
        "trainer.essays.built._CHECKED_ESSAYS": 4,
        "trainer.lessons.syllabus.written": few_texts,
        "trainer.politeness.synthetic._read": first(25),
    }
)
TOPIC = {
    "trainer.resources.topic.simulation._CLASS_SIZES": (0, 10, 10),
    "trainer.resources.topic.simulation._ROUNDS": {},
    "trainer.resources.topic.fitting._EPOCHS": 1,
}

SMALL = {
    "grade review": Small("--no-browser --port 0", {"waitress.wasyncore.loop": lambda _: press_ctrl_c}),
    "grade train": Small("", TRAINING, RECIPES_ENCODERS),
    "python -m benchmarks.annotations": Small("", {"benchmarks.annotations.ESSAYS": 4}),
    "python -m benchmarks.email_feedback": Small("", {"benchmarks.email_feedback.synthetic_emails": first(20)}),
    "python -m benchmarks.feedback_outlines": Small("--essays 6"),
    "python -m benchmarks.feedback_pages": Small("--essays 4"),
    "python -m benchmarks.formats": Small(
        "--essays 1",
        {
            "benchmarks.formats.TABLES": (),
            "benchmarks.formats.DOCUMENTS": {"essay": ("docx",)},
            "shutil.which": lambda which: lambda program: program != "chromium" and which(program),
        },
    ),
    "python -m benchmarks.fuzz_intake": Small("--seconds 0.1"),
    "python -m benchmarks.invariance": Small("", {"benchmarks.invariance.ESSAYS": 2}),
    "python -m benchmarks.politeness_german": Small(
        "", {"benchmarks.politeness_german.ENCODERS": lambda names: names[:1]}, "deepset/gbert-base"
    ),
    "python -m benchmarks.portuguese": Small("", TRAINING, "FacebookAI/xlm-roberta-base"),
    "python -m benchmarks.probes": Small("", PROBES),
    "python -m benchmarks.answers": Small("", {"benchmarks.answers.MARKS": (6,), "benchmarks.answers.DRAWS": 1}),
    "python -m benchmarks.review_speed": Small("--essays 14 --marks 2", {"benchmarks.review_speed._STARTS": 1}),
    "python -m benchmarks.seen_prompts": Small(
        "", PAIRS | {"benchmarks.seen_prompts.FOLDS": 3, "benchmarks.seen_prompts.read_asap": first(30)}
    ),
    "python -m benchmarks.speed": Small(
        "",
        {"benchmarks.speed.ESSAYS": 1, "benchmarks.speed.CLASS_SIZES": (1,), "benchmarks.speed.ROUNDS": 1},
        "sentence-transformers/all-MiniLM-L12-v2 FacebookAI/roberta-base",
    ),
    "python -m benchmarks.teacher_marks": Small(
        "--draws 1",
        {
            "benchmarks.marked_classes._SPOILT": 2,
            "benchmarks.teacher_marks._CLASS_SIZE": 30,
            "benchmarks.teacher_marks._PERSUADE_MARKS": (20, 28),
            "benchmarks.teacher_marks._ELLIPSE_MARKS": (20,),
            "benchmarks.teacher_marks._RESAMPLES": 5,
        },
    ),
    "python -m benchmarks.topic": Small("--essays 12"),
    "python -m benchmarks.tricks": Small("--essays 4"),
    "python -m trainer.resources": Small(
        "",
        TOPIC
        | {
            "trainer.resources.tagger_training._CHECKED_ESSAYS": 1,
            "trainer.resources.spelling_tables._STEPS": 2,
            "trainer.resources.topic.word_vectors._DIMENSIONS": 16,
        },
        "errors asap answers sentence-transformers/all-MiniLM-L6-v2",
    ),
    # It would replace a file of the package.
    "python -m trainer.resources.topic": Small(
        "", TOPIC | {"trainer.resources.topic.WITHOUT_VECTORS": lambda path: type(path)(path.name)}
    ),
    "python tests/reference/generate.py": Small(inputs="examples"),
}
