"""Runs a command from the docs in this process, in the current folder, as a reader would."""

import ast
import contextlib
import importlib
import inspect
import io
import pkgutil
import re
import runpy
import sys
from itertools import pairwise
from pathlib import Path

import pytest

from gradecli.cli import main
from gradecli.core.commands import COMMANDS
from tests.conftest import Teacher
from tests.docs.sizes import SMALL, Small
from tests.docs.stock import MAKERS, OUTPUTS, PLACEHOLDERS, copy_to

_FILE = re.compile(r"[\w./-]+(\.[a-z]{2,5}|/)|[\w.-]+/[\w./-]+")
# What a command leaves where it is not given `-o`.
_USUAL_OUTPUTS = {"grade": "*.graded*", "grade feedback": "*.feedback", "grade train": "*-model"}


def follow(command, stock):
    assert command.words[0] in ("grade", "python"), (
        f"`{command}` is neither grade nor python. Add it to NOT_RUN in tests/docs/finding.py, with the reason."
    )
    if command.is_mention:
        offered = re.findall(r"-[\w-]+", _run([*command.name.split(), "--help"]))
        for option in (word for word in command.arguments if word.startswith("-")):
            assert option in offered, f"`{command.name}` has no option {option}."
        return
    small = SMALL.get(command.name, Small())
    words = [PLACEHOLDERS.get(word, word) for word in command.words]
    outputs = [word for before, word in pairwise(words) if before in ("-o", "--audit") or word in OUTPUTS]
    for name in (*_inputs(words, outputs), *small.inputs.split()):
        _supply(name, stock, command)
    _do_the_teachers_part(words)
    earlier = _files()
    with pytest.MonkeyPatch.context() as patch:
        _shrink(small.constants, patch)
        printed = _run([*words, *small.options.split()])
    written = {part for file, _ in _files() - earlier for part in (file, *file.parents)}
    outputs += [word for word in re.split(r"[, ]+", command.comment) if word.endswith("/")]
    if not outputs and not {"--dry-run", "--paper-protocol"} & {*words}:
        outputs += _USUAL_OUTPUTS.get(command.name, "").split()
    for name in outputs:
        assert any(path.match(name) for path in written), f"`{command}` did not write {name}:\n{printed}"
    assert written or printed.strip() or command.name == "python -c", f"`{command}` did nothing."


def _inputs(words, outputs):
    """The words that name a file or a folder. In Python, the strings that do."""
    if words[1] == "-c":
        words = [node.value for node in ast.walk(ast.parse(words[2])) if isinstance(node, ast.Constant)]
    elif words[1] in ("-m", *COMMANDS):
        words = words[2 + (words[1] == "-m") :]
    for before, word in zip(["", *words], map(str, words), strict=False):
        is_placeholder = word.isalpha() and word.isupper()
        is_known = word in MAKERS and before not in ("--rubric", "--recipe")
        if word not in outputs and (is_known or is_placeholder or _FILE.fullmatch(word)):
            yield word.rstrip("/")


def _supply(name, stock, command):
    """What an earlier command of the page wrote is kept."""
    known = next((str(path) for path in (Path(name), *Path(name).parents) if path.as_posix() in MAKERS), None)
    if known and not Path(known).exists():
        copy_to(stock.made(Path(known).as_posix()), Path(known))
    assert Path(name).exists(), (
        f"`{command}` needs {name}, which no earlier command of its page wrote. Add it to INPUTS in "
        "tests/docs/stock.py, or to PLACEHOLDERS or OUTPUTS there."
    )


def _do_the_teachers_part(words):
    """A report that is given to `--marks` has been marked."""
    for before, word in pairwise(words):
        if before == "--marks" and word.endswith(".graded.xlsx"):
            book = Teacher(Path(word))
            for number, student in enumerate(book.ids("Mark first") if "Mark first" in book.book else ()):
                book.type("Mark first", student, "Overall: My mark", 2 + number % 4)
            book.save()


def _shrink(constants, patch):
    # Everything is imported before anything is changed, so that no module keeps a changed value.
    try:
        present = {name: pkgutil.resolve_name(name) for name in constants}
    except (AttributeError, ImportError) as error:
        pytest.fail(f"Correct the name in tests/docs/sizes.py: {error}")
    for name, value in constants.items():
        patch.setattr(name, value(present[name]) if callable(value) else value)


def _files():
    return {(path, path.stat().st_mtime_ns) for path in Path().rglob("*") if path.is_file() and path.stat().st_size}


def _run(words):
    out, err = io.StringIO(), io.StringIO()
    try:
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err), pytest.MonkeyPatch.context() as patch:
            patch.setattr(sys, "argv", words[{"grade": 0, "python": 1}[words[0]] + (words[1] == "-m") :])
            _start(*words)
    except SystemExit as stopped:
        if stopped.code:
            raise AssertionError(f"`{' '.join(words)}` ended with {stopped.code}:\n{err.getvalue()}") from None
    except Exception as error:
        error.add_note(f"From `{' '.join(words)}`. If it needs more data, add that to tests/docs/corpora.py.")
        raise
    return out.getvalue()


def _start(program, *words):
    if program == "grade":
        main(words)
    elif words[0] == "-c":
        exec(words[1], {"__name__": "__main__"})
    elif words[0] != "-m":
        runpy.run_path(words[0], run_name="__main__")
    elif hasattr(module := importlib.import_module(words[1]), "__path__"):
        runpy.run_module(words[1], run_name="__main__")
    else:
        # runpy would define the module's constants afresh, so only its last statement, the main guard, is run.
        guard = ast.parse(inspect.getsource(module)).body[-1]
        exec(compile(ast.Module(guard.body, []), module.__file__, "exec"), vars(module))
