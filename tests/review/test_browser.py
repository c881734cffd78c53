"""The page in Chromium. Every test also fails on a script error, or on a request to anywhere else."""

import os
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from gradecli.core.levels import Level
from gradecli.core.records import Flag, FlagCode, LeftOut, Part, PartKind
from gradecli.core.rubrics import BUILT_IN, Criterion, Rubric
from gradecli.core.scale import Scale
from gradecli.store.report import read_report

MARKUP = '<img src="x" onerror="document.title = 1"><script>document.title = 1</script> & more'
GRID = Scale.of_levels([Level("Weak", 0, "No view."), Level("Fair", 5, "A view."), Level("Good", 10, "It is argued.")])


def marks_of(tab):
    return {result.id: result.teacher_marks for result in tab.marking if result.teacher_marks}


def sighted(open_tab, report):
    tab = open_tab(report)
    tab.click("text=Show suggestions now")
    return tab


def test_an_evening_from_the_keyboard_alone(open_tab, report, bank):
    tab = open_tab(report)
    tab.press("Enter")
    assert (tab.text("#work-title"), "token" in tab.page.url) == ("Essay 1 of 12", False)
    for position in tab.marking.first.positions:
        tab.press(str(2 + position // 6), "Enter")
    assert tab.text("#work-title") == "Student 4"
    suggested = tab.page.locator(".row").first.get_attribute("data-suggested")
    tab.press("w")
    tab.type("Keep to the question.")
    tab.press("Control+Enter", "3", ".", "5", "Enter")
    assert tab.text("#work-title") == "Student 2"
    tab.press("ArrowLeft", "j", "2", "u", "i")
    tab.type("question")
    tab.press("Enter", "Escape", "/")
    tab.type("student 17")
    tab.press("Enter", "6", "Delete", "q")
    tab.page.locator("#write-report").press("Enter")
    tab.settle()
    assert "essays.graded-2.xlsx has all your marks" in tab.text("[data-region=report]")
    found = {result.id: result for result in read_report(report.with_name("essays.graded-2.xlsx"))}
    assert [found[id].teacher_marks for id in ("004", "003", "017")] == [
        {"overall": int(suggested)},
        {"overall": 3.5},
        {},
    ]
    assert [found["004"].comment, found["003"].comment] == ["Keep to the question."] * 2
    assert bank.comments() == ["Keep to the question."]


def test_a_key_never_marks_an_essay_that_has_not_appeared(open_tab, report):
    tab = sighted(open_tab, report)
    tab.page.evaluate(
        """() => { for (const key of ["5", "Enter", "1", "Enter"])
          document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })); }"""
    )
    tab.settle()
    tab.page.locator("body").dispatch_event("keydown", {"key": "Enter", "repeat": True})
    tab.settle()
    assert list(marks_of(tab).values()) == [{"overall": 5}]


def test_a_hidden_notice_stays_hidden_and_the_keys_are_never_trapped(open_tab, make_run, written):
    tab = open_tab(written(make_run(warnings=("Trust it less.",))))
    tab.click(".notice >> text=Hide")
    tab.press("4", "Enter", "/", "x", "Escape", "m", "ArrowRight")
    assert (tab.text("#work-title"), tab.page.locator(".notice").is_visible()) == ("Essay 3 of 12", False)
    tab.press("?")
    tab.page.go_back()
    tab.page.wait_for_selector("#work-title:has-text('Essay 2'):focus")


def test_a_selection_counts_code_points_and_markup_stays_text(open_tab, make_run, written):
    text = f"🐕🐕 𝒜 dog {MARKUP}\n\nIt 🐕 barks at night, and it bites."
    parts = (Part(PartKind.CLAIM, text.index("barks"), len(text)),)
    run = make_run().change("003", text=text, name=MARKUP, annotations=(), parts=parts, comment=MARKUP)
    run.change("003", flags=(Flag(FlagCode.OFF_TOPIC, MARKUP),), left_out=(LeftOut("title", MARKUP, 0),))
    tab = sighted(open_tab, written(run))
    tab.page.goto(tab.page.url.partition("#")[0] + "#3")
    tab.page.wait_for_selector("#text :text('barks')")
    tab.page.evaluate(
        """() => { const runs = [...document.querySelectorAll("#text [data-start]")].map((run) => run.firstChild);
          const [from, to] = ["🐕 ", "barks"].map((words) => runs.findLast((run) => run.data.includes(words)));
          getSelection().setBaseAndExtent(from, from.data.indexOf("🐕"), to, to.data.indexOf("barks") + 5); }"""
    )
    tab.press("s")
    tab.type(MARKUP)
    tab.press("Enter", "s")
    tab.type("it")
    tab.press("Enter")
    tab.type("Which?")
    tab.press("Enter")
    assert "Type more of them" in tab.page.locator("#words").evaluate("(box) => box.validationMessage")
    tab.page.fill("#words", "𝒜  DOG")
    tab.press("Enter")
    remarks = tab.marking.ledger.results[2].remarks
    assert [(text[each.start : each.end], each.text) for each in remarks] == [("🐕 barks", MARKUP), ("𝒜 dog", "Which?")]
    assert MARKUP in tab.text("#text")
    tab.press("v")
    assert MARKUP in tab.page.frame_locator("iframe").locator("h1").inner_text()
    tab.press("Escape", "l", "q")
    assert tab.page.locator("img, main script").count() == 0


def test_highlights_and_steps_are_judged_by_key_or_click(open_tab, report):
    tab = sighted(open_tab, report)
    tab.press("n", "x", "r", "Control+a")
    tab.type("I before E.")
    tab.press("Enter", "Escape")
    tab.click(".advice >> text=Accept")
    [result] = [result for result in tab.marking if result.remarks]
    assert [(each.kind or each.subject, each.verdict) for each in result.remarks] == [
        ("strong", "dismissed"),
        ("spelling", "written"),
        ("strength", "accepted"),
    ]
    assert "I before E." in tab.text(".note")


def test_a_grid_takes_keys_row_by_row_and_a_long_mark_in_its_box(open_tab, make_run, written):
    criteria = (Criterion("Ideas", "content", GRID, 10), Criterion("Sources", None, GRID, 10))
    tab = sighted(open_tab, written(make_run(rubric=Rubric("grid", criteria, Scale(0, 20)))))
    title = tab.text("#work-title")
    tab.press("5", "Enter")
    assert (tab.text("#work-title"), "Sources first" in tab.text("#said")) == (title, True)
    tab.press("1", "1", "Enter")
    assert "Not saved" in tab.text("#failure")
    tab.press("Enter")
    assert (tab.text("#work-title"), tab.page.input_value("#row-2-box")) == (title, "11")
    tab.press("1", "0", "Enter")
    assert list(marks_of(tab).values()) == [{"Ideas": 5, "Sources": 10}]
    assert (tab.text("#work-title") != title, tab.text("#failure")) == (True, "")


def test_an_email_takes_one_key(open_tab, make_run, written):
    tab = open_tab(written(make_run(rubric=BUILT_IN["politeness"], model="politeness", confidence_threshold=0.95)))
    tab.press("2", "1", "Enter")
    assert marks_of(tab) == {"004": {"politeness": "polite"}, "003": {"politeness": "impolite"}}
    assert tab.page.locator("#finish").is_visible()


def test_a_group_of_answers_takes_one_key_and_one_can_be_marked_apart(axe, open_tab, quiz):
    tab = open_tab(quiz)
    assert (tab.text("#work-title"), tab.faults()) == ("Q2: group 1 of 1", [])
    tab.press("j", "j", "0", "2", "Enter", "1")
    marks = [{"Q1": 2, "Q2": 2}, {"Q1": 2, "Q2": 2}, {"Q1": 1, "Q2": 0}]
    assert (list(marks_of(tab).values()), tab.page.locator("#finish").is_visible()) == (marks, True)


def test_two_tabs_keep_both_comments(open_tab, report):
    first = open_tab(report)
    second = open_tab(first.address)
    second.page.route("**/work/*", lambda route: route.continue_() if route.request.post_data else route.abort())
    for tab, comment in ((first, "From one."), (second, "From two.")):
        tab.page.fill("#comment", comment)
        tab.press("Escape")
    assert second.page.input_value("#comment") == "From one.\nFrom two."
    first.page.evaluate("dispatchEvent(new Event('focus'))")
    first.settle()
    assert first.page.input_value("#comment") == "From one.\nFrom two."


@contextmanager
def killed_afterwards(report, port=0):
    command = [sys.executable, "-m", "gradecli", "review", report, "--no-browser", "--port", str(port)]
    home = dict.fromkeys(("HOME", "XDG_DATA_HOME"), str(report.parent))
    root = Path(__file__).parents[2]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=root, env=os.environ | home) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.kill()


def test_a_killed_process_costs_no_edit(open_tab, report):
    with killed_afterwards(report) as address:
        assert address.startswith("http://127.0.0.1:")
        tab = open_tab(address)
        tab.press("5")
        assert tab.text("#saved") == "✓ Saved"
    tab.page.keyboard.press("Enter")
    tab.page.wait_for_selector("#failure:has-text('Not saved')")
    tab.page.fill("#comment", "Typed while it was down.")
    with killed_afterwards(report, int(address.split(":")[2].split("/")[0])) as again:
        assert again != address
        other = open_tab(again)
        tab.page.wait_for_selector("#saved:has-text('✓ Saved')")
        other.page.goto(tab.page.url)
        other.page.reload()
        assert other.text(".row [aria-pressed=true]") == "5"
        assert other.page.input_value("#comment") == "Typed while it was down."


@pytest.mark.parametrize("size", [(1366, 768), (683, 384)], ids=["laptop", "200% zoom"])
def test_every_screen_passes_axe_and_fits_the_window(axe, open_tab, make_run, written, size):
    copy = (Flag(FlagCode.NEAR_DUPLICATE, "Shares much of its wording."),)
    criteria = (*BUILT_IN["overall"].criteria, Criterion("Ideas", "content", GRID))
    run = make_run(students=16, rubric=replace(BUILT_IN["overall"], criteria=criteria), warnings=("Trust it less.",))
    sources = (LeftOut("works cited", "A book."), LeftOut("name block", "Ms Rivera"))
    tab = open_tab(written(run.change("003", flags=copy).change("004", flags=copy, left_out=sources)))
    tab.page.set_viewport_size({"width": size[0], "height": size[1]})
    faults = {"blind": tab.faults()}
    tab.click("text=Show suggestions now")
    tab.page.goto(tab.page.url.partition("#")[0] + "#4")
    tab.page.wait_for_selector("#to-beside")
    for key in "3nsiov?lq":
        tab.press("Escape", key)
        faults[key] = tab.faults() + ["too wide"] * tab.page.evaluate(
            "document.documentElement.scrollWidth > innerWidth"
        )
    assert {screen: found for screen, found in faults.items() if found} == {}
