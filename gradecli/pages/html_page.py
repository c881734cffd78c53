"""Pages as one self-contained HTML file, which loads nothing and runs nothing."""

from collections.abc import Iterable, Iterator
from functools import cache
from html import escape
from pathlib import Path

from gradecli.pages.page import ORIGIN, Page, Run


def render_html(pages: Iterable[Page], title: str) -> bytes:
    head = (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">\n"""
        f"<title>{escape(title)}</title>\n<style>\n{_stylesheet()}</style>\n</head>\n<body>"
    )
    return "\n".join([head, *("\n".join(_article(page)) for page in pages), "</body>\n</html>\n"]).encode()


@cache
def _stylesheet() -> str:
    return Path(__file__).with_name("page.css").read_text(encoding="utf-8")


def _article(page: Page) -> Iterator[str]:
    yield f"<article>\n<header>{_element('h1', page.title)}{_element('p', page.subtitle)}</header>"
    if page.marks:
        boxes = "".join(f"<div>{_element('dt', name)}{_element('dd', mark)}</div>" for name, mark in page.marks)
        yield f"<dl>{boxes}</dl>{_element('p', page.band)}"
    if page.comment:
        yield f'<h2>From your teacher</h2>\n<p class="comment" dir="auto">{escape(page.comment, quote=False)}</p>'
    if page.coaching:
        yield f"<h2>What went well</h2>\n{_element('p', page.coaching.strength)}"
        yield f"<h2>Next steps</h2>\n<ol>{''.join(_element('li', step) for step in page.coaching.next_steps)}</ol>"
    yield "<h2>Your writing</h2>" + _element("p", page.notice)
    if page.legend:
        keys = " ".join(f'<span class="{kind}">{label}</span>' for kind, label in page.legend.items())
        yield f'<p class="legend"><span>Key:</span> {keys}</p>'
    yield '<div class="essay">'
    yield from (f'<p dir="auto">{"".join(map(_run, paragraph))}</p>' for paragraph in page.paragraphs)
    yield f"</div>\n{_element('footer', ORIGIN if page.coaching else '')}\n</article>"


def _element(tag: str, text: str) -> str:
    return f"<{tag}>{escape(text, quote=False)}</{tag}>" if text else ""


def _run(run: Run) -> str:
    text = escape(run.text, quote=False)
    if run.kinds:
        text = f'<span class="{" ".join(run.kinds)}">{text}</span>'
    return text + (
        f' <span class="suggestion">[{escape(run.suggestion, quote=False)}]</span>' if run.suggestion else ""
    )
