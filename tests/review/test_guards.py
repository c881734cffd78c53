import socket

import pytest

from gradecli.core.errors import GradeError
from gradecli.review.server import Server

ORIGIN = "http://127.0.0.1:8000"
MARK = [{"type": "mark", "criterion": "overall", "typed": "1"}]


def test_no_address_answers_without_the_token(desk):
    stranger = desk.app.test_client()
    stranger.set_cookie("grade-8000", "guess", domain="127.0.0.1")
    paths = ["/", "/?token=", "/?token=sécret", "/work/1", "/class", "/bank", "/finish", "/static/main.js", "/nowhere"]
    for path in paths:
        for method in ("GET", "POST", "HEAD", "OPTIONS"):
            reply = stranger.open(path, method=method, base_url=ORIGIN, headers={"Origin": ORIGIN})
            assert (reply.status_code, "Set-Cookie" in reply.headers) == (403, False), path


def test_the_token_sets_a_cookie_that_scripts_and_other_sites_cannot_use(desk):
    reply = desk.app.test_client().get("/?token=secret", base_url=ORIGIN)
    assert reply.status_code == 200
    assert {"HttpOnly", "SameSite=Strict"} <= set(reply.headers["Set-Cookie"].split("; "))
    assert "secret" not in reply.text


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "school.example:8000", "Origin": "http://school.example:8000"},
        {"Host": "127.0.0.1:8001", "Origin": "http://127.0.0.1:8001"},
        {"Origin": "http://school.example"},
        {"Origin": "http://127.0.0.1:8001"},
        {"Origin": "null"},
    ],
)
def test_another_host_or_origin_is_refused_even_with_the_token(desk, headers):
    assert desk.client.get("/work/1?token=secret", base_url=ORIGIN, headers=headers).status_code == 403
    assert desk.client.post("/work/1?token=secret", base_url=ORIGIN, headers=headers, json=MARK).status_code == 403
    assert desk.work(1)["marks"] == {}


def test_the_cookie_counts_only_from_the_page_itself(desk):
    assert desk.client.post("/work/1", base_url=ORIGIN, json=MARK).status_code == 403
    assert desk.client.get("/work/1", base_url=ORIGIN, headers={"Sec-Fetch-Site": "same-site"}).status_code == 403


@pytest.mark.parametrize("path", ["/", "/work/1", "/static/main.js", "/nowhere", "/work/1/page"])
def test_every_reply_has_a_strict_policy_and_is_not_cached(desk, path):
    headers = desk.get(path).headers
    assert headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert ("unsafe" in headers["Content-Security-Policy"]) == ("sandbox" in headers["Content-Security-Policy"])
    assert (headers["Cache-Control"], headers["X-Content-Type-Options"]) == ("no-store", "nosniff")


def test_only_files_that_the_page_wrote_can_be_downloaded(desk, report):
    (report.parent / "private.txt").write_text("mine")
    desk.get("/finish")
    assert desk.get(f"/finish/file/{report.name}").data == report.read_bytes()
    assert desk.get("/finish/file/private.txt").status_code == 404


def test_a_tab_from_another_class_changes_nothing(desk):
    headers = {"Origin": ORIGIN, "X-Work": "another"}
    assert desk.client.post("/work/1", base_url=ORIGIN, headers=headers, json=MARK).status_code == 409
    assert desk.work(1)["marks"] == {}


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        ({"type": "mark", "criterion": "overall", "typed": "7"}, "Give 1 to 6"),
        ({"type": "mark", "criterion": "style", "typed": "1"}, "no such criterion"),
        ({"type": "comment", "text": "x" * 20_001}, "Shorten it"),
        ({"type": "note", "start": 5, "end": 5000, "text": "Hm."}, "Select some"),
        ({"type": "note", "start": 0, "end": 7, "text": " "}, "Write something"),
        ({"type": "judge", "key": "step:none", "verdict": "accepted"}, "no longer"),
        ({"type": "other"}, "type"),
    ],
)
def test_a_bad_change_is_refused_whole(desk, edit, said):
    reply = desk.post("/work/1", [*MARK, edit])
    assert (reply.status_code, desk.marking.ledger.actions) == (400, [])
    assert said in reply.json["error"]
    assert desk.get("/work/99").status_code == desk.get("/work/0").status_code == 404


def test_a_port_in_use_is_named(desk, bank):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(GradeError, match="Give --port another"):
        Server(desk.marking, taken.getsockname()[1], bank)
