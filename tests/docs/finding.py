"""Finds the commands in a page of the docs."""

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt

from gradecli.core.commands import COMMANDS

ROOT = Path(__file__).resolve().parents[2]
PAGES = [
    path
    for pattern in ("*.md", "docs/*.md", "examples/*.md", "bundled_models/**/*.md")
    for path in sorted(ROOT.glob(pattern))
]
BENCHMARKS = {
    path.stem for path in ROOT.glob("benchmarks/*.py") if '__name__ == "__main__"' in path.read_text(encoding="utf-8")
}
# How a command that is not run begins, and why.
NOT_RUN = {
    "python3 -m venv ": ".ci/run makes an environment in the same way",
    "pip install ": "it needs the network, and .ci/run installs both the source and the wheel",
    "pytest": "it would run this test again",
    ".ci/run": "it would run this test again",
}
_SHORTHAND = "python -m benchmarks.NAME CORPORA"  # a page that has this gives benchmarks by their names alone
_OURS = re.compile(r"(grade|python3?)( |$)")


@dataclass(frozen=True)
class Command:
    """`words` are as typed. An example in Python is `python -c CODE`."""

    words: tuple[str, ...]
    comment: str = ""
    is_mention: bool = False  # a sentence names a command or an option, without the files to run it on

    @property
    def name(self):
        """Such as `grade`, `grade train` or `python -m benchmarks.speed`."""
        return " ".join(self.words[: len(self.words) - len(self.arguments)])

    @property
    def arguments(self):
        program, first = (*self.words, "")[:2]
        return self.words[3 if first == "-m" else 2 if program == "python" or first in COMMANDS else 1 :]

    def __str__(self):
        return shlex.join(self.words)


def commands_by_page():
    """A benchmark that no page runs is run as its own docstring says, without the options in brackets."""
    found = {page.relative_to(ROOT).as_posix(): commands_in(page.read_text(encoding="utf-8")) for page in PAGES}
    run = {command.name for commands in found.values() for command in commands if not command.is_mention}
    for name in sorted(name for name in BENCHMARKS if f"python -m benchmarks.{name}" not in run):
        path = f"benchmarks/{name}.py"
        usage = re.search(rf'python -m benchmarks\.{name}[^\n["]*', (ROOT / path).read_text(encoding="utf-8"))
        assert usage, f"Neither a page nor its docstring says how to run {path}."
        found[path] = [Command(tuple(usage[0].split()))]
    return {page: commands for page, commands in found.items() if commands}


def commands_in(page):
    """In the page's order. One that a sentence repeats is given once."""
    found = []
    for token in MarkdownIt().enable("table").parse(page):
        if token.type == "fence" and token.info == "python":
            found.append(Command(("python", "-c", token.content)))
        elif token.type in ("fence", "code_block"):
            found += _in_block(token.content, is_shell=token.info in ("sh", "bash", "shell"))
        for span in (child for child in token.children or () if child.type == "code_inline"):
            found += [command for command in _in_sentence(span.content, _SHORTHAND in page) if command not in found]
    return found


def _in_block(block, *, is_shell):
    """Every line of a shell's block counts, so that a program that is new here fails and is not passed over."""
    for line in block.replace("\\\n", " ").splitlines():
        typed, _, comment = line.strip().removeprefix("Example: ").removeprefix("$ ").partition("# ")
        for part in (part.strip().removeprefix(".venv/bin/") for part in typed.split("&&")):
            is_listing = not is_shell and re.match(r"grade \w+  ", part)  # the help's list of commands
            if part and (is_shell or _OURS.match(part)) and not part.startswith((*NOT_RUN,)) and not is_listing:
                yield Command(tuple(shlex.split(part)), comment)


def _in_sentence(span, has_shorthand):
    name, _, rest = span.removeprefix("benchmarks.").partition(" ")
    if name in BENCHMARKS and (has_shorthand or span.startswith("benchmarks.")):
        span = f"python -m benchmarks.{name} {'CORPORA ' * (not rest or rest.startswith('-'))}{rest}"
    if _OURS.match(span) and not span.startswith((*NOT_RUN,)) and " " in span and span != _SHORTHAND:
        command = Command(tuple(shlex.split(span)))
        has_files = command.arguments and not command.arguments[0].startswith("-")
        is_whole = has_files or "--data" in command.words or command.name.endswith(".py")
        yield Command(command.words, is_mention=not is_whole)
