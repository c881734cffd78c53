"""Pages as one self-contained HTML file, which loads nothing and runs nothing."""

from collections.abc import Iterable

from jinja2 import Environment, PackageLoader, StrictUndefined

from gradecli.feedback.advice import OUTLINE
from gradecli.pages import answers
from gradecli.pages.page import NOTES, ORIGIN, Page

_TEMPLATES = Environment(
    loader=PackageLoader("gradecli.pages"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)


def render_html(pages: Iterable[Page], title: str) -> bytes:
    template = _TEMPLATES.get_template("document.html")
    return template.render(
        pages=pages, title=title, origin=ORIGIN, about_outline=OUTLINE, about_notes=NOTES, answers_origin=answers.ORIGIN
    ).encode()
