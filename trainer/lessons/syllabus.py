"""Gathers all that a reader can learn from the folders given to `--data`."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from gradecli.text.prose import ProseReader
from trainer.corpora import is_error_folder
from trainer.corpora.known import DEVELOPMENT_PROMPTS, KNOWN, TEST_PROMPTS
from trainer.lessons.arguments import Argument, read_arguments
from trainer.lessons.corrections import read_corrected, read_flagged
from trainer.lessons.tagging import Aligned, align
from trainer.lessons.written import written
from trainer.messages import say


@dataclass(frozen=True, eq=False)
class Lessons:
    arguments: list[Argument] = field(default_factory=list)
    corrected: list[Aligned] = field(default_factory=list)
    flawless: list[list[str]] = field(default_factory=list)  # sentences
    filler: list[str] = field(default_factory=list)  # sentences that say nothing, some with slots for the topic
    empty_essays: list[str] = field(default_factory=list)
    reasoned: list[str] = field(default_factory=list)  # short and excellent essays
    passages: list[str] = field(default_factory=list)  # flawless prose of other kinds
    flagged: list[tuple[str, set[int]]] = field(default_factory=list)  # sentences, and where their wrong words start


@dataclass(frozen=True, eq=False)
class Syllabus:
    """Both are empty for a user's own table, from which a reader learns marks and order alone."""

    training: Lessons = field(default_factory=Lessons)
    development: Lessons = field(default_factory=Lessons)

    def on_prompts(self, prompts: Collection[str]) -> "Syllabus":
        """A fold must not learn the parts of the essays that it leaves out."""
        arguments = [argument for argument in self.training.arguments if argument.prompt in prompts]
        return replace(self, training=replace(self.training, arguments=arguments))

    @classmethod
    def read(cls, data: Sequence[Path], reader: ProseReader) -> "Syllabus":
        corpora = [path for path in data if path.is_dir() and path.resolve().name.lower() in KNOWN]
        errors = next(filter(is_error_folder, data), None)
        if not reader.speller:
            return cls()
        arguments = [a for folder in corpora for a in read_arguments(folder) if a.prompt not in TEST_PROMPTS]
        corrected = read_corrected(errors, corpora) if errors else []
        if arguments or corrected:
            say(f"It also learns from {len(arguments):,} arguments' parts and {len(corrected):,} corrected sentences.")
        parts = []
        for development in (False, True):
            filler, empty, reasoned, prose = (
                written(name, development=development) if arguments else []
                for name in ("empty-sentences", "empty-essays", "reasoned-essays", "prose")
            )
            flawless = [sentence for text in (*reasoned, *prose) for sentence in reader(text).sentences()]
            own = [argument for argument in arguments if (argument.prompt in DEVELOPMENT_PROMPTS) == development]
            aligned = [align(s, reader, reader.speller.tables) for s in corrected if s.development == development]
            flagged = list(read_flagged(errors)) if errors and development else []
            parts.append(Lessons(own, aligned, flawless, filler, empty, reasoned, prose, flagged))
        return cls(*parts)
