import io
import shlex
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.console import Console

from gradecli.core.commands import command_line
from gradecli.core.rubrics import BUILT_IN
from gradecli.core.run_info import Agreement
from gradecli.core.scale import Scale
from gradecli.reports.overview import MOST_BARS, bars
from gradecli.reports.terminal.summary import print_summary


def summary(run, report="essays.graded.xlsx", encoding="utf-8", warnings_console=None):
    stream = io.TextIOWrapper(io.BytesIO(), encoding)
    print_summary(run, Path(report), Console(file=stream, width=100), warnings_console)
    stream.seek(0)
    return stream.read()


def test_it_accounts_for_everyone_and_lists_the_most_urgent_first(make_run):
    shown = summary(make_run())
    assert "Scored 23 of 24" in shown
    assert "Model: essay   Device: cpu" in shown
    assert shown.index("(002)") < shown.index("(004)") < shown.index("(003)")


def test_it_ends_with_a_command_that_can_be_pasted(make_run):
    run = make_run(inputs=("Mr O'Neil's " + "long " * 30 + "class.csv", "train"), options=("--text", "Q2 $x"))
    words = shlex.split(summary(run, "my report.xlsx").splitlines()[-1])
    assert words == ["grade", run.info.inputs[0], "./train", "--text", "Q2 $x", "--marks", "my report.xlsx"]


def test_windows_gets_double_quotes():
    assert (
        command_line(["grade", r"C:\My class\a.csv", "-o", "b.csv"], windows=True)
        == r'grade "C:\My class\a.csv" -o b.csv'
    )


def test_after_aligning_it_gives_the_verdict_and_points_to_feedback(make_run):
    shown = summary(make_run(scale_kind="teacher", agreement={"overall": Agreement(12, 0.5, 1.1, "Close to you.")}))
    assert "Close to you." in shown
    assert "grade feedback essays.graded.xlsx" in shown


def test_a_warning_is_shown_once(make_run):
    run, errors = make_run(warnings=("These are very short.",)), Console(file=io.StringIO())
    assert summary(run).count("These are very short.") == 1
    assert "very short" not in summary(run, warnings_console=errors)
    assert "very short" in errors.file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "ascii"])
def test_a_name_stays_text_in_any_encoding(make_run, encoding):
    shown = summary(make_run().change("003", name="[/red]李\x1b[2J:smile:"), encoding=encoding)
    assert "\x1b" not in shown
    assert "[/red]" in shown
    assert ":smile:" in shown


def test_labels_are_counted_with_how_many_the_machine_took(make_run):
    run = make_run(rubric=BUILT_IN["politeness"], confidence_threshold=0.9)
    assert "The machine took 3 of 23 (13%) at confidence 0.9" in summary(run)


def test_a_criterion_without_a_trait_is_left_for_the_teacher(make_run, own_rubric):
    shown = summary(make_run(rubric=own_rubric, scale_kind="teacher"))
    assert "for you to mark" in shown
    assert "Mark Accuracy about the novel on the Marks sheet" in shown


@given(st.integers(1, 300), st.lists(st.floats(0, 1)))
def test_every_mark_is_in_one_of_a_few_bars(highest, fractions):
    scale = Scale(0, highest)
    drawn = bars(Counter(scale.at(fraction) for fraction in fractions), scale)
    assert len(drawn) <= MOST_BARS
    assert sum(students for _, students in drawn) == len(fractions)
