"""Everything that the docs have offered keeps importing from where they said."""

from importlib import import_module
from importlib.util import find_spec

import pytest

OFFERED = {
    "gradecli": "grade grade_texts GradeError Result Score Flag Status FlagCode __version__",
    "gradecli.evaluation.evaluate": "evaluate",
    "gradecli.evaluation.metrics": "quadratic_weighted_kappa",
    "gradecli.evaluation.request": "Request",
    "gradecli.reports.saved": "read_report",
    "gradecli.settings": "Settings",
}


@pytest.mark.parametrize("module", OFFERED)
def test_a_public_name_stays_at_its_address(module):
    assert [name for name in OFFERED[module].split() if not hasattr(import_module(module), name)] == []


@pytest.mark.parametrize("package", ["gradecli", "trainer.resources"])
def test_a_package_still_runs_as_a_program(package):
    assert find_spec(f"{package}.__main__")
