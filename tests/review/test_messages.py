import ast
import re
from pathlib import Path

import pytest

import gradecli
from gradecli.review.finishing import _IN_THE_PAGES_WORDS, in_the_pages_words


@pytest.fixture(scope="module")
def messages():
    """Every string in the product outside the marking page, with a stand-in for each blank."""
    paths = [path for path in Path(gradecli.__file__).parent.rglob("*.py") if path.parent.name != "review"]
    nodes = [node for path in paths for node in ast.walk(ast.parse(path.read_bytes()))]
    pieces = [node.values if isinstance(node, ast.JoinedStr) else [node] for node in nodes]
    return "\n".join("".join(str(p.value) if isinstance(p, ast.Constant) else "x" for p in own) for own in pieces)


@pytest.mark.parametrize("pattern", _IN_THE_PAGES_WORDS)
def test_no_command_has_reworded_a_message_that_the_page_puts_in_its_own_words(messages, pattern):
    assert re.search(pattern, messages)


def test_an_option_becomes_its_box():
    assert in_the_pages_words("Add --rescale.") == "Tick “Convert to the column's maximum”."
