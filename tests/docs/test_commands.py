"""Every command in the docs is run on small synthetic data: each page in a folder of its own, in order."""

import os
import shutil

import pytest

from gradecli.models.bundle import bundled_names
from tests.docs.finding import commands_by_page, commands_in
from tests.docs.running import follow
from tests.docs.stock import EXAMPLES, copy_to

COMMANDS = commands_by_page()
FOLLOWED_IN_EXAMPLES = ("docs/guide.md", "examples/README.md")
NEED_CHROMIUM = ("python -m benchmarks.review_speed",)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, offline, frugal):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def measured():
    """Benchmarks need nothing of their page, so one that several pages name is run once."""
    return set()


@pytest.mark.parametrize("page", COMMANDS)
def test_a_page_can_be_followed(page, stock, measured, tmp_path, tmp_path_factory):
    if page in FOLLOWED_IN_EXAMPLES:
        copy_to(EXAMPLES, tmp_path)
    left = [command for command in COMMANDS[page] if command.name in NEED_CHROMIUM and not shutil.which("chromium")]
    left += [command for command in COMMANDS[page] if "answer" in command.words and "answer" not in bundled_names()]
    for command in COMMANDS[page]:
        if page == "docs/commands.md":  # each example in the help stands alone
            os.chdir(tmp_path_factory.mktemp("example"))
        if command not in measured and command not in left:
            follow(command, stock)
        if command.name.startswith("python -m benchmarks."):
            measured.add(command)
    if left:
        pytest.skip(f"`{left[0]}` needs Chromium or the answer model; the page's other commands ran")


def test_commands_are_found_however_a_page_gives_them():
    page = """Run `grade evaluate a.csv`, or `grade export --comments` and `python -m benchmarks.NAME CORPORA`.

| Command |
|---|
| `topic --essays 9` |

```sh
python3 -m venv .venv && .venv/bin/pip install . && .venv/bin/grade a.csv \\
  --prompt "Why not?"    # a remark
```

```text
  grade models     show what is installed
  Example: grade models mine
```

```python
import gradecli
```
"""
    assert [(command.words, command.is_mention) for command in commands_in(page)] == [
        (("grade", "evaluate", "a.csv"), False),
        (("grade", "export", "--comments"), True),
        (("python", "-m", "benchmarks.topic", "CORPORA", "--essays", "9"), False),
        (("grade", "a.csv", "--prompt", "Why not?"), False),
        (("grade", "models", "mine"), False),
        (("python", "-c", "import gradecli\n"), False),
    ]


@pytest.mark.parametrize(
    ("page", "message"),
    [
        ("`grade unheard-of.csv`", "needs unheard-of.csv, .* Add it to INPUTS"),
        ("`grade rubric tarits`", "ended with 1"),
        ("`grade export --gone`", "has no option --gone"),
        ("```sh\ngrade rubric traits  # writes rubrics/\n```", "did not write rubrics/"),
        ("```sh\ncurl elsewhere\n```", "neither grade nor python"),
    ],
)
def test_a_broken_page_fails(page, message, stock):
    with pytest.raises(AssertionError, match=message):
        follow(*commands_in(page), stock)
