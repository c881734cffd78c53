"""Requests in and screens out."""

from typing import Any, TypeVar

import msgspec
from flask import Response, get_template_attribute, request

T = TypeVar("T")


def body(kind: type[T]) -> T:
    return msgspec.json.decode(request.get_data(), type=kind)


def regions(template: str, names: str, *arguments: Any) -> dict[str, str]:
    """Each region is a macro of the template. The bar at the top goes with every screen."""
    own = {name: str(get_template_attribute(template, name)(*arguments)) for name in names.split()}
    return own | {name: str(get_template_attribute("progress.html", name)()) for name in ("stages", "notices")}


def reply(**fields: Any) -> Response:
    return Response(msgspec.json.encode(fields), mimetype="application/json")
