import os
import shutil
import threading
from pathlib import Path

import pytest
from werkzeug.serving import WSGIRequestHandler, make_server

from gradecli.core.questions import Answer, Question
from gradecli.core.records import Flag, FlagCode, Result, Score, Status
from gradecli.pipeline.questions import answer_rubric
from gradecli.review.app import create_app
from gradecli.review.marking import Marking
from gradecli.store.databases.comment_bank import CommentBank

PORT, TOKEN = 8000, "secret"
ORIGIN = f"http://127.0.0.1:{PORT}"
AXE = Path(os.environ.get("AXE_SCRIPT", Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"))
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# A message that fades, or a refit after a pause, would otherwise come at a point that depends on the machine's speed.
NO_LONG_TIMERS = "{ const later = setTimeout; window.setTimeout = (task, ms) => ms > 1000 ? 0 : later(task, ms); }"


class Desk:
    """The server as the page uses it, without a browser. Students are numbered from 1."""

    def __init__(self, report, bank):
        self.marking = Marking(Path(report))
        self.app = create_app(self.marking, bank, PORT, TOKEN)
        self.client = self.app.test_client()
        self.get(f"/?token={TOKEN}")

    def get(self, path):
        return self.client.get(path, base_url=ORIGIN)

    def post(self, path, json=None, **form):
        sent = {"data": form} if form else {"json": json}
        return self.client.post(path, base_url=ORIGIN, headers={"Origin": ORIGIN}, **sent)

    def work(self, number=""):
        return self.get(f"/work/{number}".rstrip("/")).json

    def edit(self, number, type, then="", **fields):
        reply = self.post(f"/work/{number}{then}", [{"type": type, **fields}])
        assert reply.status_code == 200, reply.json
        return reply.json

    def mark(self, number, typed, criterion="overall", **fields):
        before = self.work(number)["marks"].get(criterion)
        return self.edit(number, "mark", **{"criterion": criterion, "typed": str(typed), "before": before} | fields)

    def judge(self, number, title, verdict, text=""):
        piece = next(each for each in self.work(number)["proposals"] if title in each["key"])
        before = piece["remark"] if piece["is_judged"] else None
        return self.edit(number, "judge", key=piece["key"], verdict=verdict, text=text, before=before)

    def mark_first(self, typed=4):
        for position in self.marking.first.positions:
            self.mark(position + 1, typed)

    def finish(self):
        reply = self.post("/finish/report", {})
        assert reply.status_code == 200, reply.json
        return self.marking.path


@pytest.fixture
def bank(tmp_path):
    return CommentBank(tmp_path / "data" / "comments.sqlite")


@pytest.fixture
def open_desk(bank):
    return lambda report: Desk(report, bank)


@pytest.fixture
def report(make_run, written):
    return written(make_run())


@pytest.fixture
def desk(open_desk, report):
    """Past the blind stage."""
    desk = open_desk(report)
    desk.post("/skip-first", {})
    return desk


@pytest.fixture
def quiz(make_run, written):
    """Q1 has two sure groups. Q2 has one that is doubtful, in two wordings."""
    questions = (Question("Q1", "Why do we see the Moon?", ("It reflects sunlight.",)), Question("Q2", "Name a gas."))
    run = make_run(0, answer_rubric(questions, None), questions=questions, model="answer")
    given = [("It reflects light", 1, "Oxygen", 1), ("It reflects light", 1, "Oxygen", 1), ("It is big", 2, "Ox", 2)]
    for number, (first, group, second, wording) in enumerate(given, 1):
        result = Result(
            id=str(number),
            status=Status.SCORED,
            text=f"Q1: {first}\n\nQ2: {second}",
            answers={"Q1": Answer(first, group, 1), "Q2": Answer(second, 1, wording)},
            scores={"Q1": Score(2 * (group == 1), 1, 0, 2, 0.9), "Q2": Score(2, 2, 0, 2, 0.5)},
            flags=(Flag(FlagCode.LOW_CONFIDENCE, "Q2: Perhaps 2 / 2 (50% sure).", "Q2"),),
        )
        run.results.append(result)
    return written(run)


@pytest.fixture(scope="module")
def context():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium, such as from `apt install chromium`")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        context = browser.new_context(viewport={"width": 1366, "height": 768})
        context.add_init_script(NO_LONG_TIMERS)
        context.new_page()  # keeps the window open, since making one costs more than most tests
        yield context


class Tab:
    def __init__(self, page, address):
        self.page, self.errors, self.requests = page, [], []
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("console", lambda said: "Content Security Policy" in said.text and self.errors.append(said.text))
        page.on("request", lambda request: self.requests.append(request.url))
        page.goto(address)
        page.wait_for_selector(".screen:not([hidden])")

    def settle(self):
        """Until every request, and every one that it led to, has been answered."""
        self.page.evaluate(
            "import('/static/server.js').then(async (m) => { for (const _ of 'abc') await m.inTurn(() => {}) })"
        )

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def type(self, text):
        self.page.keyboard.insert_text(text)

    def click(self, selector):
        self.page.locator(selector).first.click()
        self.settle()

    def text(self, selector):
        return " ".join(self.page.locator(selector).first.inner_text().split())

    def faults(self):
        """What axe finds, at WCAG 2.2 AA and its own best practice."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text("utf-8"))
        options = {"iframes": False, "resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}}
        found = self.page.evaluate("(options) => axe.run(options).then((found) => found.violations)", options)
        return [(fault["id"], [node["target"] for node in fault["nodes"]]) for fault in found]


@pytest.fixture
def axe():
    if not AXE.is_file():
        pytest.skip("needs axe-core: run `npm install --no-save axe-core`, or set AXE_SCRIPT")


class _Silent(WSGIRequestHandler):
    def log(self, *_):
        pass


@pytest.fixture
def open_tab(context, bank):
    """Given a report, it serves that. Given an address, it only goes there."""
    servers, tabs = [], []

    def visit(place):
        marking = None
        if isinstance(place, Path):
            servers.append(
                server := make_server("127.0.0.1", 0, lambda *_: None, request_handler=_Silent, threaded=True)
            )
            app, turn = create_app(marking := Marking(place), bank, server.port, TOKEN), threading.Lock()

            def one_at_a_time(*request):
                with turn:
                    return app(*request)

            server.app = one_at_a_time
            threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
            place = f"http://127.0.0.1:{server.port}/?token={TOKEN}"
        tabs.append(tab := Tab(context.new_page(), place))
        tab.marking, tab.address = marking, place
        return tab

    yield visit
    for tab in tabs:
        tab.page.close()
    for server in servers:
        server.shutdown()
    assert [error for tab in tabs for error in tab.errors] == []
    assert [url for tab in tabs for url in tab.requests if not url.startswith(tab.address.partition("?")[0])] == []
